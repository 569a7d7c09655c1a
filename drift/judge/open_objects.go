package judge

import (
	"moddrift/drift"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

// An open object, such as a tool call, declares some fields and may have any other. So a name that it does
// not declare is no fault, unless it once did and the field has surely been renamed:
//
//	on('tool.call', ($, e, next) => log(e.old))

// isUndeclared reports whether a use names a field that an open object leaves unsaid.
func isUndeclared(v *lookup.View, use *surface.Use) bool {
	if use.Path.Op != surface.Field {
		return false
	}
	arms := v.Resolve(use.Path.Parent).Arms
	return arms.Fields(use.Path.Name) == nil && arms.Any(func(arm *surface.Type) bool { return arm.Index != nil && len(arm.Fields) > 0 })
}

// markRenames makes a misfit of each undeclared name, from the release that renamed its field on.
func (c *claim) markRenames() {
	isRenamed := false
	for i := 1; i < len(c.timeline); i++ {
		if !c.timeline[i].isUndeclared {
			isRenamed = false
			continue
		}
		if c.timeline[i-1].outcome == drift.Fits {
			isRenamed = drift.RenameOf(lookup.On(c.history[i-1]), lookup.On(c.history[i]), c.Path).IsCertain
		}
		if isRenamed {
			c.timeline[i] = fitsIf(false, drift.Removed)
		}
	}
}
