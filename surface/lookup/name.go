package lookup

import (
	"slices"

	"moddrift/surface"
)

// Plain drops the tests that make no difference to where a path leads, so that
// under { tool: 'Bash' }, e.tool_use_id is named as it is for any tool.
func (v *View) Plain(path *surface.Path) *surface.Path {
	withTools, without := v.simplify(path, true), v.simplify(path, false)
	if withTools.Key() == without.Key() || path.Op == surface.Narrow {
		return withTools
	}
	if a, b := v.Resolve(withTools), v.Resolve(without); b.IsFound() && slices.EqualFunc(a.Arms, b.Arms, (*surface.Type).Equal) {
		return without
	}
	return withTools
}

func (v *View) simplify(path *surface.Path, keepsTools bool) *surface.Path {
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
		before, after := v.Resolve(parent), v.Resolve(parent.Then(path.Step))
		namesTool := keepsTools && path.Test.Field == surface.ToolField && before.tools == nil && !before.Arms.Has(surface.Function) && parent.IsUnder(surface.Events)
		if !namesTool && !before.Arms.Any(func(t *surface.Type) bool { return t.Kind == surface.Object && !slices.Contains(after.Arms, t) }) {
			return parent
		}
	}
	return parent.Then(path.Step)
}
