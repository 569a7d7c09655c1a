package report

import (
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/internal/lists"
	"moddrift/jobs"
	"moddrift/mods/audit"
)

// AuditFormats are the formats of audit.
var AuditFormats = Formats[*Audit]{"text": auditText, "json": auditJSON, "markdown": auditMarkdown, "sarif": auditSARIF}

// Audit is what audit found, and how to show it.
type Audit struct {
	*jobs.AuditResult
	// FromRoot turns a path from the working directory into one from its repository's root.
	FromRoot    func(path string) string
	ToolVersion string
}

// auditCaveat ends every report that a person reads.
const auditCaveat = "An audit shows what it found in the source. It cannot show that a mod does no harm."

func (a *Audit) summary() string {
	var flags []audit.Flag
	var partial, ignored, grown int
	for _, mod := range a.Mods {
		flags, ignored = append(flags, mod.Flags...), ignored+mod.Ignored
		if mod.IsPartial() {
			partial++
		}
		if len(mod.Added) > 0 {
			grown++
		}
	}
	summary := "Audited " + drift.Count(len(a.Mods), "mod") + ": " + flagCounts(flags, "no flag found") + "."
	if a.Against != "" {
		summary += " " + drift.Count(grown, "mod") + " can do more than in " + a.Against + "."
	}
	if ignored > 0 {
		summary += " The mods' own comments hid " + drift.Count(ignored, "flag") + "."
	}
	if partial > 0 {
		summary += " The answer is partial for " + drift.Count(partial, "mod") + "."
	}
	if len(a.Remote) > 0 {
		summary += " Not audited, since the code is elsewhere: " + drift.Count(len(a.Remote), "plugin") + "."
	}
	return summary
}

func flagCounts(flags []audit.Flag, ifNone string) string {
	var counts []string
	for _, severity := range []drift.Severity{audit.Critical, audit.Warning, audit.Notice} {
		noun := audit.SeverityName(severity)
		if severity == audit.Critical {
			noun += " flag"
		}
		if n := len(lists.Keep(flags, func(f audit.Flag) bool { return f.Severity == severity })); n > 0 {
			counts = append(counts, drift.Count(n, noun))
		}
	}
	return listOr(counts, ifNone)
}

func listOr(items []string, ifNone string) string {
	if len(items) == 0 {
		return ifNone
	}
	return strings.Join(items, ", ")
}

// brief keeps a table's cell short. The detail has the whole list.
func brief(items []string) string {
	const widest = 40
	if len(items) == 0 {
		return "-"
	}
	text := items[0]
	if len(text) > widest {
		text = strings.ToValidUTF8(text[:widest], "") + "…"
	}
	for i, item := range items[1:] {
		if len(text)+len(item) > widest {
			return text + ", " + drift.Count(len(items)-1-i, "other")
		}
		text += ", " + item
	}
	return text
}

// powers lists what a mod's hooks can do besides seeing.
func powers(r *audit.Report) (verbs []string) {
	for _, verb := range []audit.Verb{audit.Approves, audit.Denies, audit.Rewrites} {
		if r.Can(verb) != nil {
			verbs = append(verbs, string(verb))
		}
	}
	return verbs
}

func objects(r *audit.Report, verb audit.Verb) []string {
	return lists.Map(r.Can(verb), audit.Ability.Object)
}

// overview has a heading and one row for each mod, the worst first.
func (a *Audit) overview() [][]string {
	rows := [][]string{{"Mod", "Reach", "Flags", "Sees", "Can", "Hosts", "Programs"}}
	if a.Against != "" {
		rows[0] = slices.Insert(rows[0], 2, "Added")
	}
	for _, mod := range a.worstFirst() {
		flags, can := flagCounts(mod.Flags, "none found"), powers(mod.Report)
		switch {
		case len(mod.Problems) > 0 && len(mod.Flags) == 0:
			flags = "not read in full"
		case mod.IsPartial():
			flags += " (partial)"
		}
		if len(mod.Spends) > 0 {
			can = append(can, "spends")
		}
		row := []string{brief([]string{mod.Name}), mod.Level(), flags, brief(objects(mod.Report, audit.Sees)), listOr(can, "-"), brief(mod.Hosts), brief(mod.Programs)}
		if a.Against != "" {
			row = slices.Insert(row, 2, addedCount(mod))
		}
		rows = append(rows, row)
	}
	return rows
}

func addedCount(mod jobs.ModAudit) string {
	switch {
	case mod.IsNew:
		return "new mod"
	case len(mod.Added) == 0:
		return "none found"
	}
	return drift.Count(len(mod.Added), "thing")
}

func (a *Audit) worstFirst() []jobs.ModAudit {
	rank := func(mod jobs.ModAudit) int {
		return 8*min(len(mod.Added), 1) + 2*int(mod.Worst()) + 3*min(len(mod.Problems), 1)
	}
	return slices.SortedStableFunc(slices.Values(a.Mods), func(x, y jobs.ModAudit) int { return rank(y) - rank(x) })
}

// A fact is one line of a mod's detail.
type fact struct {
	label string
	items []string
}

func reachOf(r *audit.Report) string {
	reach := r.Reach.String() + ", " + r.Reach.Meaning()
	if r.ReachedBy.At.Source != nil {
		reach += ", by " + r.ReachedBy.Text + " at " + where(r.ReachedBy.At)
	}
	if len(r.Unrated) > 0 {
		reach = r.Level() + "; nobody has rated " + listOr(r.Unrated, "") + "; the rest is " + reach
	}
	return reach
}

func factsOf(mod jobs.ModAudit) []fact {
	facts := []fact{{"reach", []string{reachOf(mod.Report)}}}
	for _, verb := range []audit.Verb{audit.Sees, audit.Rewrites, audit.Approves, audit.Denies} {
		facts = append(facts, fact{string(verb), objects(mod.Report, verb)})
	}
	facts = append(facts,
		fact{"spends usage", lists.Map(mod.Spends, func(s audit.Spending) string { return s.Call + " on " + s.Trigger })},
		fact{"hosts", mod.Hosts}, fact{"programs", mod.Programs}, fact{"paths", mod.Paths}, fact{"environment", mod.Variables})
	for _, part := range mod.Parts {
		facts = append(facts, fact{string(part.Kind), []string{strings.TrimPrefix(part.String(), string(part.Kind)+" ")}})
	}
	return lists.Keep(facts, func(f fact) bool { return len(f.items) > 0 })
}

// shownGaps is how many of the places where a value was lost are listed for a person.
const shownGaps = 5

func gapsOf(mod jobs.ModAudit) []string {
	gaps := lists.Map(mod.Gaps[:min(len(mod.Gaps), shownGaps)], func(gap audit.Place) string { return where(gap.At) + ": " + gap.Text })
	if len(mod.Gaps) > shownGaps {
		gaps = append(gaps, "and at "+drift.Count(len(mod.Gaps)-shownGaps, "more place")+", which --format json lists")
	}
	return gaps
}

func ignoreText(f audit.Flag) string {
	return strings.TrimSuffix("moddrift-ignore "+f.Ignore.Member+": "+f.Ignore.Reason, ": ")
}

func auditText(out *Writer, a *Audit) error {
	if len(a.Mods) > 0 {
		out.table(a.overview())
		out.line()
	}
	for _, mod := range a.worstFirst() {
		out.line(out.bold(Plain(strings.TrimSpace(mod.Name+" "+mod.Version))), " (", Plain(mod.Path), ")")
		for _, added := range mod.Added {
			out.line("  ", out.bySeverity(audit.Warning, "added"), ": ", Plain(added))
		}
		for _, f := range factsOf(mod) {
			out.line("  ", f.label, ": ", Plain(listOr(f.items, "")))
		}
		for _, gap := range gapsOf(mod) {
			out.line("  partial: ", Plain(gap))
		}
		for _, f := range mod.Flags {
			out.line()
			out.line(where(f.At), ": ", out.bySeverity(f.Severity, audit.SeverityName(f.Severity)), ": ", Plain(f.Message), " ", out.faint("["+f.Rule.ID+"]"))
			out.excerpt(f.At, f.Severity)
			for _, at := range f.Related {
				before, after := clip(at)
				out.line("  see ", out.faint(where(at)), ": ", Plain(before+after))
			}
			if f.Ignore != nil {
				out.line("  the mod's own comment says: ", Plain(ignoreText(f)))
			}
		}
		out.line()
	}
	for _, remote := range a.Remote {
		out.line(Plain(remote.Path), ": not audited: the code of ", Plain(remote.Name), " is elsewhere")
	}
	out.problems(a.Problems)
	out.line(Plain(a.summary()))
	out.line(auditCaveat)
	return nil
}
