package jobs

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"moddrift/drift/judge"
	"moddrift/internal/files"
	"moddrift/internal/lists"
	"moddrift/mods"
	"moddrift/mods/audit"
	"moddrift/releases"
	"moddrift/surface"
)

// A UsesResult is what Uses found.
type UsesResult struct {
	Outcome
	Mods []ModUses
}

// ModUses are one mod's.
type ModUses struct {
	Path, Name string
	*audit.Report
	Uses []Use
	// Lost are the API values that the analysis could not follow.
	Lost []Use
}

// A Use is a member, named at a place.
type Use struct {
	At     files.Position
	Member string
	IsTest bool
}

// Uses lists each mod's uses of the API, and its footprint.
func Uses(ctx context.Context, catalog *releases.Catalog, places Places) (*UsesResult, error) {
	w, err := places.find()
	if err != nil {
		return nil, err
	}
	defer w.Close()
	j := judge.New(catalog.History())
	found, err := eachPlugin(ctx, w, func(mod *mods.Mod, isMod bool) (ModUses, bool) {
		if !isMod {
			return ModUses{}, false
		}
		m := mod.Trace(true) // its reach depends on what its hooks answer
		r := ModUses{Path: mod.Path(), Name: mod.Name, Report: audit.Module(mod, m), Uses: slices.Concat(named(j, m.Uses, false), named(j, m.TestUses, true))}
		slices.SortFunc(r.Uses, func(a, b Use) int { return cmp.Or(a.At.Compare(b.At), strings.Compare(a.Member, b.Member)) })
		r.Uses = slices.CompactFunc(r.Uses, func(a, b Use) bool { return a.At.Start() == b.At.Start() && a.Member == b.Member })
		for _, lost := range m.Lost {
			r.Lost = append(r.Lost, Use{At: lost.At, Member: cmp.Or(j.Name(lost.Path), lost.Path.String())})
		}
		return r, true
	})
	infos := lists.Map(found, func(mod ModUses) ModInfo { return ModInfo{mod.Path, mod.Name, mod.Problems} })
	return &UsesResult{Outcome{Problems: problemsOf(w, infos)}, found}, err
}

// named keeps the uses that name a member.
func named(j *judge.Judge, uses []*surface.Use, isTest bool) []Use {
	var list []Use
	for _, use := range uses {
		if path := use.Named(); path != nil && use.Guards&surface.Annotated == 0 {
			if member := j.Name(path); member != "" {
				list = append(list, Use{At: use.At, Member: member, IsTest: isTest})
			}
		}
	}
	return list
}
