package jobs

import (
	"context"
	"slices"

	"moddrift/drift"
	"moddrift/drift/judge"
	"moddrift/internal/lists"
	"moddrift/internal/workspace"
	"moddrift/mods"
	"moddrift/mods/audit"
	"moddrift/surface"
)

// An analysed mod is ready to be judged.
type analysed struct {
	*mods.Mod
	*mods.Analysis
	// provided holds what it and its dependencies add to $.
	provided []string
}

// isForCheck is false of a comment that names one of the audit's rules.
func isForCheck(ignore drift.Ignore) bool { return audit.RuleNamed(ignore.Member) == nil }

func (m analysed) subject(uses []*surface.Use, role judge.Role) judge.Subject {
	subject := judge.Subject{Uses: uses, Role: role, Ignores: m.Ignores, Provided: m.provided, OwnReads: m.OwnReads.Places}
	if role == judge.Mod {
		subject.Forms, subject.Lost, subject.Imports = m.Forms, m.Lost, m.Imports
	}
	return subject
}

// eachMod analyses every mod and passes it to work. A mod is let go as soon as
// that is done, unless it must wait to learn what its dependencies provide.
func eachMod[Result any](ctx context.Context, w *workspace.Workspace, withTests bool, work func(analysed) Result) ([]Result, error) {
	type progress struct {
		name                   string
		provides, dependencies []string
		waiting                *analysed
		result                 Result
	}
	var openers []func() *mods.Mod
	for _, plugin := range w.Plugins {
		openers = append(openers, func() *mods.Mod { return mods.Open(plugin) })
	}
	for _, script := range w.Scripts {
		openers = append(openers, func() *mods.Mod { return mods.OpenScript(script) })
	}
	all, err := inParallel(ctx, openers, func(open func() *mods.Mod) *progress {
		mod := open()
		if mod == nil {
			return nil
		}
		analysis := mod.Analyse(withTests)
		p, m := &progress{name: mod.Name, provides: analysis.Provides, dependencies: mod.Dependencies}, analysed{mod, analysis, analysis.Provides}
		if len(p.dependencies) > 0 {
			p.waiting = &m
		} else {
			p.result = work(m)
		}
		return p
	})
	if err != nil {
		return nil, err
	}
	all = slices.DeleteFunc(all, func(p *progress) bool { return p == nil })
	byName := map[string][]*progress{}
	for _, p := range all {
		byName[p.name] = append(byName[p.name], p)
	}
	return inParallel(ctx, all, func(p *progress) Result {
		if p.waiting == nil {
			return p.result
		}
		provided, names := slices.Clone(p.provides), slices.Clone(p.dependencies)
		for i := 0; i < len(names); i++ {
			for _, dependency := range byName[names[i]] {
				provided = append(provided, dependency.provides...)
				names = append(names, slices.DeleteFunc(slices.Clone(dependency.dependencies), func(name string) bool { return slices.Contains(names, name) })...)
			}
		}
		p.waiting.provided = provided
		return work(*p.waiting)
	})
}

// A ModInfo is what every command says of a mod.
type ModInfo struct {
	Path, Name string
	Problems   []workspace.Problem
}

func (m ModInfo) info() ModInfo { return m }

func (m analysed) info() ModInfo { return ModInfo{m.Path(), m.Name, m.Problems} }

// forMods does the work on each mod in some places, and gathers the problems.
func forMods[Result interface{ info() ModInfo }](ctx context.Context, places Places, withTests bool, work func(analysed) Result) ([]Result, []workspace.Problem, error) {
	w, err := places.find()
	if err != nil {
		return nil, nil, err
	}
	defer w.Close()
	return forModsIn(ctx, w, withTests && !places.IsInstalled, work)
}

func forModsIn[Result interface{ info() ModInfo }](ctx context.Context, w *workspace.Workspace, withTests bool, work func(analysed) Result) ([]Result, []workspace.Problem, error) {
	results, err := eachMod(ctx, w, withTests, work)
	return results, problemsOf(w, lists.Map(results, Result.info)), err
}

// problemsOf gathers the walk's problems and the mods', and adds one for each path that has no mod.
func problemsOf(w *workspace.Workspace, all []ModInfo) []workspace.Problem {
	problems, found := w.Problems, []string{}
	for _, mod := range all {
		found, problems = append(found, mod.Path), append(problems, mod.Problems...)
	}
	return append(problems, nothingUnder(w, found, "mod")...)
}
