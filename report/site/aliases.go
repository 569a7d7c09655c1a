package site

import (
	"cmp"
	"slices"

	"moddrift/drift"
	"moddrift/surface"
)

// A diff names a shared declaration under the first paths that reach it, and
// which those are depends on both its ends. Diffing every pair of releases would
// take minutes, so this file fills in what the steps between neighbours leave out.

// spanCount is how many releases, evenly spread, are diffed with the newest.
const spanCount = 4

// longSpans returns the additions and removals of a few long diffs, both ways.
func longSpans(history surface.History) []*drift.Change {
	spans := make([]step, min(spanCount, len(history)-1))
	inParallel(len(spans), func(i int) { spans[i] = stepBetween(history, history[i*len(history)/len(spans)], history.Newest()) })
	var changes []*drift.Change
	for _, span := range spans {
		changes = append(changes, span.both()...)
	}
	return slices.DeleteFunc(changes, func(change *drift.Change) bool { return !isPresenceChange(change) })
}

// addAliases adds a path, wherever its member comes or goes, to the step's change to the same declaration.
func addAliases(history surface.History, steps []step, path *surface.Path, life []run) {
	if path.Start().Section == surface.Methods && path.Depth() == 1 {
		return // a noun comes and goes with its methods
	}
	for i, after := range life[1:] {
		var holder *surface.Release
		switch before := life[i]; {
		case before.Presence == drift.Absent && after.Presence == drift.Present:
			holder = history[after.From]
		case before.Presence == drift.Present && after.Presence == drift.Absent:
			holder = history[after.From-1]
		default:
			continue
		}
		declaredIn, came := drift.DeclaredIn(holder, path), after.Presence == drift.Present
		addAlias(steps[after.From].upgrade, came, path, declaredIn)
		addAlias(steps[after.From].downgrade, !came, path, declaredIn)
	}
}

func addAlias(changes []*drift.Change, isAdded bool, path *surface.Path, declaredIn string) {
	rule := drift.Removed
	if isAdded {
		rule = drift.Added
	}
	if declaredIn == "" || reports(changes, rule, path) {
		return
	}
	for _, change := range changes {
		if change.Rule == rule && change.Path.Name == path.Name && cmp.Or(change.Old, change.New).In == declaredIn {
			change.Also = append(change.Also, path)
			return
		}
	}
}

// unreported keeps the long spans' changes that no step has under their path.
func unreported(history surface.History, steps []step, spans []*drift.Change) (kept []*drift.Change) {
	for _, change := range spans {
		if !reports(slices.Concat(steps[madeAt(history, change)].both(), kept), change.Rule, change.Path) {
			kept = append(kept, change)
		}
	}
	return kept
}

func reports(changes []*drift.Change, rule *drift.Rule, path *surface.Path) bool {
	isSame := func(other *surface.Path) bool { return other.Name == path.Name && other.String() == path.String() }
	return slices.ContainsFunc(changes, func(change *drift.Change) bool {
		return change.Rule == rule && (isSame(change.Path) || slices.ContainsFunc(change.Also, isSame))
	})
}

func isPresenceChange(change *drift.Change) bool {
	return change.Rule == drift.Added || change.Rule == drift.Removed
}

func madeAt(history surface.History, change *drift.Change) int {
	return slices.IndexFunc(history, func(r *surface.Release) bool { return r.Label() == change.Version })
}
