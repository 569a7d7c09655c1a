package drift

import (
	"slices"

	"moddrift/surface"
)

// Name is the member's name without the tests that select nothing, or empty if
// the path is nothing that a release declares, such as .length or Math.
func (j *Judge) Name(path *surface.Path) string {
	return j.names.get(path.Key(), func() string {
		last := len(j.History) - 1
		at := j.viewOf(last).resolve(path)
		if at.status == absent {
			if earlier := nearestFit(j.timeline(j.claim(&surface.Use{Path: path})), last); earlier >= 0 {
				last, at = earlier, j.viewOf(earlier).resolve(path)
			}
		}
		if _, _, isNamed := splitName(path); !isNamed && (at.builtin || at.status != found) {
			return ""
		}
		return j.viewOf(last).plain(path).String()
	})
}

// plain drops the tests that make no difference to where a path leads, such as
// a matcher on a plain string.
func (v *view) plain(path *surface.Path) *surface.Path {
	withTools, without := v.simplify(path, true), v.simplify(path, false)
	if withTools.Key() == without.Key() || path.Op == surface.Narrow {
		return withTools
	}
	if a, b := v.resolve(withTools), v.resolve(without); b.status == found && slices.EqualFunc(a.arms, b.arms, (*surface.Type).Equal) {
		return without
	}
	return withTools
}

func (v *view) simplify(path *surface.Path, keepsTools bool) *surface.Path {
	if path.Op == surface.Root {
		return path
	}
	if path.Op == surface.Narrow && path.Test.Check == surface.IsEvent {
		return surface.NewPath(surface.Events, path.Test.Values[0].Text()).Dot(surface.EventInput)
	}
	parent := v.simplify(path.Parent, keepsTools)
	if path.Op == surface.Narrow {
		if !path.Test.Selects() {
			return parent
		}
		before, after := v.resolve(parent), v.resolve(parent.Then(path.Step))
		namesTool := keepsTools && path.Test.Field == surface.ToolField && before.tools == nil && !hasKind(before.arms, surface.Function) &&
			parent.Start().Section == surface.Events
		if !namesTool && !slices.ContainsFunc(before.arms, func(t *surface.Type) bool { return t.Kind == surface.Object && !slices.Contains(after.arms, t) }) {
			return parent
		}
	}
	return parent.Then(path.Step)
}
