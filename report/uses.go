package report

import (
	"slices"

	"moddrift/internal/lists"
	"moddrift/jobs"
	"moddrift/mods/audit"
)

// UsesFormats are the formats of uses.
var UsesFormats = Formats[*jobs.UsesResult]{"text": usesText, "json": usesJSON}

func usesText(out *Writer, uses *jobs.UsesResult) error {
	orNone := func(names []string) string { return Plain(listOr(names, "none")) }
	if len(uses.Mods) > 1 {
		rows := [][]string{{"Mod", "Reach", "Can", "Hooks", "Calls"}}
		for _, mod := range uses.Mods {
			rows = append(rows, []string{brief([]string{mod.Name}), mod.Level(), listOr(powers(mod.Report), "-"), brief(mod.Hooks), brief(mod.Calls)})
		}
		out.table(rows)
		out.line()
	}
	for _, mod := range uses.Mods {
		out.line(out.bold(Plain(mod.Name)), " (", Plain(mod.Path), ")")
		for _, use := range mod.Uses {
			out.line("  ", out.faint(where(use.At)), "  ", Plain(use.Member))
		}
		for _, lost := range mod.Lost {
			out.line("  ", out.faint(where(lost.At)), "  not followed from here: ", Plain(lost.Member))
		}
		out.line("  hooks: ", orNone(mod.Hooks))
		out.line("  calls: ", orNone(mod.Calls))
		reach := mod.Reach.String() + ", " + mod.Reach.Meaning()
		if len(mod.Unrated) > 0 {
			reach = mod.Level() + "; nobody has rated " + orNone(mod.Unrated)
			if mod.Reach > audit.Draws {
				reach += "; the other calls reach " + mod.Reach.String()
			}
		}
		out.line("  reach: ", reach)
		if can := slices.Concat(mod.Can(audit.Approves), mod.Can(audit.Rewrites)); len(can) > 0 {
			out.line("  It ", orNone(lists.Map(can, audit.Ability.String)), ". For more, run: moddrift audit ", Plain(mod.Path))
		}
		out.line()
	}
	out.problems(uses.Problems)
	return nil
}

func usesJSON(out *Writer, uses *jobs.UsesResult) error {
	type jsonUse struct {
		At     jsonPosition `json:",embed"`
		Member string       `json:"member"`
		Mod    string       `json:"mod"`
		IsTest bool         `json:"test,omitzero"`
	}
	type jsonMod struct {
		Path       string   `json:"path"`
		Name       string   `json:"name"`
		Hooks      []string `json:"hooks"`
		Calls      []string `json:"calls"`
		Reach      string   `json:"reach"`
		Unrated    []string `json:"unrated"`
		IsComplete bool     `json:"complete"`
	}
	var all, lost []jsonUse
	for _, mod := range uses.Mods {
		one := func(use jobs.Use) jsonUse { return jsonUse{positionJSON(use.At), use.Member, mod.Path, use.IsTest} }
		all, lost = append(all, lists.Map(mod.Uses, one)...), append(lost, lists.Map(mod.Lost, one)...)
	}
	return writeJSON(out, struct {
		Schema   int           `json:"schema"`
		Mods     []jsonMod     `json:"mods"`
		Uses     []jsonUse     `json:"uses"`
		Lost     []jsonUse     `json:"unfollowed"`
		Problems []jsonProblem `json:"problems"`
	}{schema, lists.Map(uses.Mods, func(m jobs.ModUses) jsonMod {
		return jsonMod{m.Path, m.Name, m.Hooks, m.Calls, m.Level(), m.Unrated, len(m.Problems) == 0}
	}), all, lost, problemsJSON(uses.Problems)})
}
