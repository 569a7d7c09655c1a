package compare

import (
	"strings"

	"moddrift/drift"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

// A direction says which way values ordinarily go at a path. A diff has no mod to
// look at, and this is what decides whether a change breaks one.
type direction struct {
	// isGiven is set where the mod hands the value over, and clear where it reads it.
	isGiven bool
	// isTwoWay is set where some mods go the other way: they rebuild e, answer a
	// $ call, or replace a noun. What breaks only those is a warning.
	isTwoWay bool
	// isAnswer is set in the event of a $ call, which few hooks answer themselves.
	isAnswer bool
	// isType is set in an exported type, which has no direction and does not run.
	isType bool
	// ceiling is the worst that a change here can be.
	ceiling drift.Severity
}

func rootDirection(section surface.Section, name string, member *surface.Member) direction {
	d := direction{
		ceiling: drift.Error, isGiven: section == surface.Hook && strings.HasPrefix(name, surface.HookPrefix),
		isAnswer: member != nil && member.Answers, isType: member != nil && member.TypeOnly && name != surface.TestEngine,
		isTwoWay: section == surface.Events || section == surface.Methods || section == surface.Tools,
	}
	if d.isType || strings.HasPrefix(name, surface.TestingModule+":") {
		d.ceiling = drift.Warning
	}
	return d
}

// along is the direction at the end of a path, given that one step earlier.
func (d direction) along(path *surface.Path) direction {
	switch {
	case path.Op == surface.Argument: // a method's arguments are given, and a callback's are read
		d.isGiven = !d.isGiven
	case path.Op == surface.Field && path.Parent.Unnarrowed().IsRootOf(surface.Events) && path.Name != surface.EventInput:
		if d.isGiven = true; d.isAnswer {
			d.ceiling = drift.Warning
		}
	}
	return d
}

func directionAt(v *lookup.View, path *surface.Path) direction {
	if path.Op != surface.Root {
		return directionAt(v, path.Parent).along(path)
	}
	return rootDirection(path.Section, path.Name, v.Member(path.Section, path.Name))
}

func (d direction) severity(ifRead, ifGiven drift.Severity) drift.Severity {
	ordinary, reverse := ifRead, ifGiven
	if d.isGiven {
		ordinary, reverse = ifGiven, ifRead
	}
	if d.isType {
		return min(ifRead, ifGiven, d.ceiling) // only what breaks every use of it
	}
	if d.isTwoWay && reverse == drift.Error {
		ordinary = max(ordinary, drift.Warning)
	}
	return min(ordinary, d.ceiling)
}
