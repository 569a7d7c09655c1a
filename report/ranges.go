package report

import (
	"moddrift/drift"
	"moddrift/drift/judge"
	"moddrift/internal/lists"
	"moddrift/internal/workspace"
	"moddrift/surface"
)

// RangeFormats are the formats of range.
var RangeFormats = Formats[*Ranges]{"text": rangesText, "json": rangesJSON}

// Ranges is what range found.
type Ranges struct {
	// Oldest and Newest are the ends of the history that was searched.
	Oldest, Newest string
	Mods           []Range
	Problems       []workspace.Problem
}

// A Range is the releases that one mod works on.
type Range struct {
	Path, Name string
	judge.Span
	// Written is the engines range that --write left in the manifest.
	Written string
	// Previous is the range that was there before, or nil.
	Previous *string
	Lost     int
	Problems []workspace.Problem
}

func rangesText(out *Writer, ranges *Ranges) error {
	for _, r := range ranges.Mods {
		name := r.Path
		if name == "." {
			name = r.Name
		}
		out.line(out.bold(Plain(name)), ": ", r.phrase())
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

func (r Range) phrase() string {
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

func rangesJSON(out *Writer, ranges *Ranges) error {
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
	}{schema, ranges.Oldest, ranges.Newest, lists.Map(ranges.Mods, func(r Range) jsonRange {
		return jsonRange{r.Path, r.Name, version(r.Min), version(r.Max), bound(r.Below), bound(r.Above), r.Written, r.Previous, r.Lost, len(r.Problems) == 0}
	}), problemsJSON(ranges.Problems)})
}
