package jobs

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"moddrift/drift/judge"
	"moddrift/internal/workspace"
	"moddrift/report"
	"moddrift/surface"
)

// Uses lists each mod's uses of the API, and its footprint.
func Uses(ctx context.Context, w *workspace.Workspace, history surface.History) (*report.Uses, error) {
	j := judge.New(history)
	found, err := eachMod(ctx, w, true, func(m analysed) report.ModUses {
		r := report.ModUses{Path: m.Path(), Name: m.Name, Footprint: m.Footprint(), Problems: m.Problems}
		r.Uses = slices.Concat(named(j, m.Uses, false), named(j, m.TestUses, true))
		slices.SortFunc(r.Uses, func(a, b report.Use) int { return cmp.Or(a.At.Compare(b.At), strings.Compare(a.Member, b.Member)) })
		r.Uses = slices.CompactFunc(r.Uses, func(a, b report.Use) bool { return a.At.Start() == b.At.Start() && a.Member == b.Member })
		for _, lost := range m.Lost {
			r.Lost = append(r.Lost, report.Use{At: lost.At, Member: cmp.Or(j.Name(lost.Path), lost.Path.String())})
		}
		return r
	})
	if err != nil {
		return nil, err
	}
	result := &report.Uses{Mods: found, Problems: w.Problems}
	var paths []string
	for _, r := range found {
		paths, result.Problems = append(paths, r.Path), append(result.Problems, r.Problems...)
	}
	result.Problems = append(result.Problems, nothingUnder(w, paths, "mod")...)
	return result, nil
}

// named keeps the uses that name a member.
func named(j *judge.Judge, uses []*surface.Use, isTest bool) []report.Use {
	var list []report.Use
	for _, use := range uses {
		if path := use.Named(); path != nil && use.Guards&surface.Annotated == 0 {
			if member := j.Name(path); member != "" {
				list = append(list, report.Use{At: use.At, Member: member, IsTest: isTest})
			}
		}
	}
	return list
}
