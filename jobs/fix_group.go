package jobs

import (
	"slices"

	"moddrift/drift"
	"moddrift/internal/workspace"
)

// A group is mods and docs whose edits must be checked together: a mod and its README, mods that
// share a file, and a mod with those that it depends on. No two groups read the same file.
type group struct {
	// checker sees only the group, and holds each mod to every release that it admits.
	checker
	// files are all that it reads, by their shown paths.
	files map[string]workspace.File
	// mendsOnlyTargets is set where the user did not ask about the other releases. They must just not get worse.
	mendsOnlyTargets bool
}

// groupsToFix parts what was checked into groups, and keeps those with something to repair.
func (c *checker) groupsToFix(results []result) (groups []*group) {
	if !slices.ContainsFunc(results, result.isRepairable) {
		return nil
	}
	leaderOf, byLeader := joinByTies(results), map[int]*group{}
	for i, r := range results {
		if leader := leaderOf(i); r.isRepairable() && byLeader[leader] == nil {
			g := &group{*c, map[string]workspace.File{}, !c.holdsToEngines}
			g.workspace, g.holdsToEngines = &workspace.Workspace{}, true
			groups, byLeader[leader] = append(groups, g), g
		}
	}
	plugins := map[workspace.File]*workspace.Plugin{}
	for _, plugin := range c.workspace.Plugins {
		plugins[plugin.Folder] = plugin
	}
	for i, r := range results {
		g := byLeader[leaderOf(i)]
		if g == nil {
			continue
		}
		for _, file := range r.files() {
			g.files[file.Shown()] = file
		}
		switch w := g.workspace; {
		case r.subject.Kind == DocKind:
			w.Docs = append(w.Docs, r.file)
		case r.subject.Path == r.file.Shown():
			w.Plugins = append(w.Plugins, plugins[r.file])
		default:
			w.Scripts = append(w.Scripts, r.mod.Entries()[0])
		}
	}
	return groups
}

func (r result) isRepairable() bool {
	return slices.ContainsFunc(r.findings, func(f drift.Finding) bool { return len(repairsOf(f)) > 0 })
}

// files are those that were read for a result.
func (r result) files() []workspace.File {
	if r.mod == nil {
		return []workspace.File{r.file}
	}
	return slices.Concat(r.sources, r.mod.Beside, []workspace.File{r.file.Join(workspace.ManifestFile)})
}

// joinByTies returns the function that gives results which are tied, directly or not, the same number.
func joinByTies(results []result) (leaderOf func(int) int) {
	leaders, firstWith := make([]int, len(results)), map[string]int{}
	leaderOf = func(i int) int {
		for leaders[i] != i {
			i, leaders[i] = leaders[i], leaders[leaders[i]]
		}
		return i
	}
	isNeeded := map[string]bool{}
	for i, r := range results {
		if leaders[i] = i; r.mod != nil {
			for _, name := range r.mod.Dependencies {
				isNeeded[name] = true
			}
		}
	}
	for i, r := range results {
		var ties []string
		for _, file := range r.files() {
			target, _ := file.Real()
			ties = append(ties, target.Path())
		}
		if r.mod != nil {
			if ties = append(ties, r.mod.Dependencies...); isNeeded[r.mod.Name] {
				ties = append(ties, r.mod.Name)
			}
		}
		for _, tie := range ties {
			if first, isShared := firstWith[tie]; isShared {
				leaders[leaderOf(i)] = leaderOf(first)
			} else {
				firstWith[tie] = i
			}
		}
	}
	return leaderOf
}
