package jobs

import (
	"context"

	"moddrift/drift/judge"
	"moddrift/internal/workspace"
	"moddrift/report"
	"moddrift/surface"
)

// RangeOptions say what to do with each range.
type RangeOptions struct {
	// Writes narrows each manifest's range to the minimum, and WritesUpper to the maximum too.
	Writes, WritesUpper bool
}

// Ranges finds the releases that each mod works on.
func Ranges(ctx context.Context, w *workspace.Workspace, history surface.History, options RangeOptions) (*report.Ranges, error) {
	j := judge.New(history)
	ranges, err := eachMod(ctx, w, false, func(m analysed) report.Range {
		r := report.Range{Path: m.Path(), Name: m.Name, Lost: len(m.Lost), Problems: m.Problems}
		if len(m.Problems) > 0 {
			return r // a range from part of a mod would be too wide
		}
		r.Span = j.Range(m.subject(m.Uses, judge.Mod))
		if options.Writes && r.Min != nil {
			maximum := ""
			if options.WritesUpper && r.Max != nil {
				maximum = r.Max.Version
			}
			if m.Engines.IsRange() {
				r.Previous = &m.Engines.Text
			}
			var err error
			if r.Written, err = m.NarrowEngines(r.Min.Version, maximum); err != nil {
				r.Written, r.Problems = "", append(r.Problems, workspace.Problem{Path: m.Path(), Message: err.Error()})
			}
		}
		return r
	})
	if err != nil {
		return nil, err
	}
	result := &report.Ranges{Oldest: history[0].Version, Newest: history.Newest().Version, Mods: ranges, Problems: w.Problems}
	var found []string
	for _, r := range ranges {
		found, result.Problems = append(found, r.Path), append(result.Problems, r.Problems...)
	}
	result.Problems = append(result.Problems, nothingUnder(w, found, "mod")...)
	return result, nil
}
