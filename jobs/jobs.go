// Package jobs runs the jobs that take paths: it finds the mods and docs,
// works on them in parallel, and gathers a report.
package jobs

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"moddrift/drift/judge"
	"moddrift/internal/parallel"
	"moddrift/internal/workspace"
	"moddrift/mods"
	"moddrift/surface"
)

// inParallel maps items to results, in order, on every core.
func inParallel[Item, Result any](ctx context.Context, items []Item, work func(Item) Result) ([]Result, error) {
	results := parallel.Map(items, func(item Item) (result Result) {
		if ctx.Err() == nil {
			result = work(item)
		}
		return result
	})
	return results, ctx.Err()
}

// An analysed mod is ready to be judged.
type analysed struct {
	*mods.Mod
	*mods.Analysis
	// provided holds what it and its dependencies add to $.
	provided []string
}

func (m analysed) subject(uses []*surface.Use, role judge.Role) judge.Subject {
	return judge.Subject{Uses: uses, Role: role, Ignores: m.Ignores, Provided: m.provided}
}

// eachMod analyses every mod and passes it to judge. A mod is let go as soon as
// it is judged, unless it must wait to learn what its dependencies provide.
func eachMod[Result any](ctx context.Context, w *workspace.Workspace, withTests bool, work func(analysed) Result) ([]Result, error) {
	type progress struct {
		mod      *mods.Mod
		provides []string
		waiting  *mods.Analysis
		result   Result
	}
	var openers []func() *mods.Mod
	for _, plugin := range w.Plugins {
		openers = append(openers, func() *mods.Mod { return mods.Open(plugin) })
	}
	for _, script := range w.Scripts {
		openers = append(openers, func() *mods.Mod { return mods.OpenScript(script) })
	}
	all, err := inParallel(ctx, openers, func(open func() *mods.Mod) (p progress) {
		if p.mod = open(); p.mod == nil {
			return p
		}
		analysis := p.mod.Analyse(withTests)
		if p.provides = analysis.Provides; len(p.mod.Dependencies) > 0 {
			p.waiting = analysis
		} else {
			p.result = work(analysed{p.mod, analysis, p.provides})
		}
		return p
	})
	if err != nil {
		return nil, err
	}
	all = slices.DeleteFunc(all, func(p progress) bool { return p.mod == nil })
	byName := map[string][]progress{}
	for _, p := range all {
		byName[p.mod.Name] = append(byName[p.mod.Name], p)
	}
	return inParallel(ctx, all, func(p progress) Result {
		if p.waiting == nil {
			return p.result
		}
		provided, names := slices.Clone(p.provides), slices.Clone(p.mod.Dependencies)
		for i := 0; i < len(names); i++ {
			for _, dependency := range byName[names[i]] {
				provided = append(provided, dependency.provides...)
				names = append(names, slices.DeleteFunc(slices.Clone(dependency.mod.Dependencies), func(name string) bool { return slices.Contains(names, name) })...)
			}
		}
		return work(analysed{p.mod, p.waiting, provided})
	})
}

// nothingUnder reports each path that holds none of the things found, since a
// mistyped path must not pass as clean.
func nothingUnder(w *workspace.Workspace, found []string, what string) []workspace.Problem {
	var problems []workspace.Problem
	for _, named := range w.Named {
		folder := named.Shown()
		isRelated := func(path string) bool {
			return path == folder || folder == "." && !strings.HasPrefix(path, "../") || strings.HasPrefix(path, folder+"/") ||
				path == named.Plugin || strings.HasSuffix(folder, "..") && !strings.HasPrefix(path, folder+"/..")
		}
		if !slices.ContainsFunc(found, isRelated) && !slices.ContainsFunc(w.Problems, func(p workspace.Problem) bool { return isRelated(p.Path) }) {
			problems = append(problems, named.Problem(fmt.Errorf("there is no %s here (a mod has a %s with \"modules\"); name another path", what, workspace.HooksFile)))
		}
	}
	return problems
}
