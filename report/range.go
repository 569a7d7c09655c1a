package report

import (
	"moddrift/drift"
	"moddrift/drift/judge"
	"moddrift/internal/lists"
	"moddrift/jobs"
	"moddrift/surface"
)

// RangeFormats are the formats of range.
var RangeFormats = Formats[*jobs.RangeResult]{"text": rangesText, "json": rangesJSON}

func rangesText(out *Writer, ranges *jobs.RangeResult) error {
	for _, r := range ranges.Mods {
		name := r.Path
		if name == "." {
			name = r.Name
		}
		out.line(out.bold(Plain(name)), ": ", describeSpan(r.Span))
		for _, bound := range []*drift.Finding{r.Below, r.Above} {
			if bound != nil {
				out.line("  not ", bound.Targets[0], ": ", where(bound.At), ": ", Plain(bound.Message()))
				out.excerpt(bound.At, drift.Error)
			}
		}
		if r.Lost > 0 {
			out.line("  could not follow ", drift.Count(r.Lost, "API value"), ", which moddrift uses lists")
		}
		switch {
		case r.Written == "":
		case r.Previous == nil:
			out.line(`  engines["claude-code"] was not set, and is now "`, Plain(r.Written), `"`)
		case *r.Previous == r.Written:
			out.line(`  engines["claude-code"] stays "`, Plain(r.Written), `"`)
		default:
			out.line(`  engines["claude-code"] was "`, Plain(*r.Previous), `", and is now "`, Plain(r.Written), `"`)
		}
		out.line()
	}
	out.problems(ranges.Problems)
	out.line("Judged ", drift.Count(len(ranges.Mods), "mod"), " on the known releases from ", ranges.Oldest, " to ", ranges.Newest, ".")
	return nil
}

func describeSpan(r judge.Span) string {
	switch {
	case r.Min == nil && r.Above == nil:
		return "not checked"
	case r.Min == nil:
		return "no known release"
	case r.Max == nil:
		return r.Min.Version + " or later"
	case r.Max == r.Min:
		return r.Min.Version + " only"
	}
	return r.Min.Version + " to " + r.Max.Version
}

func rangesJSON(out *Writer, ranges *jobs.RangeResult) error {
	type jsonRange struct {
		Path       string       `json:"path"`
		Name       string       `json:"name"`
		Min        *string      `json:"min"`
		Max        *string      `json:"max"`
		MinSetBy   *jsonFinding `json:"minSetBy"`
		MaxSetBy   *jsonFinding `json:"maxSetBy"`
		Written    string       `json:"written,omitzero"`
		Previous   *string      `json:"previous,omitzero"`
		Lost       int          `json:"unfollowed"`
		IsComplete bool         `json:"complete"`
	}
	version := func(release *surface.Release) *string {
		if release == nil {
			return nil
		}
		return &release.Version
	}
	bound := func(finding *drift.Finding) *jsonFinding {
		if finding == nil {
			return nil
		}
		return new(findingJSON(*finding))
	}
	return writeJSON(out, struct {
		Schema   int           `json:"schema"`
		Oldest   string        `json:"oldest"`
		Newest   string        `json:"newest"`
		Mods     []jsonRange   `json:"mods"`
		Problems []jsonProblem `json:"problems"`
	}{schema, ranges.Oldest, ranges.Newest, lists.Map(ranges.Mods, func(r jobs.ModRange) jsonRange {
		return jsonRange{r.Path, r.Name, version(r.Min), version(r.Max), bound(r.Below), bound(r.Above), r.Written, r.Previous, r.Lost, len(r.Problems) == 0}
	}), problemsJSON(ranges.Problems)})
}
