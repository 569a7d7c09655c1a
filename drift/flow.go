package drift

import (
	"strings"

	"moddrift/surface"
)

// A flow says which way values ordinarily go at a path. A diff has no mod to
// look at, and this is what decides whether a change breaks one.
type flow struct {
	// isGiven is set where the mod hands the value over, and clear where it reads it.
	isGiven bool
	// isTwoWay is set where some mods go the other way: they rebuild e, answer a
	// $ call, or replace a noun. What breaks only those is a warning.
	isTwoWay bool
	// isAnswer is set in the event of a $ call, which few hooks answer themselves.
	isAnswer bool
	// isType is set in an exported type, which has no direction and does not run.
	isType  bool
	ceiling Severity
}

func rootFlow(section surface.Section, name string, member *surface.Member) flow {
	f := flow{ceiling: Error, isAnswer: member != nil && member.Answers, isType: member != nil && member.TypeOnly && name != surface.TestEngine}
	f.isTwoWay = section == surface.Events || section == surface.Methods || section == surface.Tools
	if f.isType || strings.HasPrefix(name, surface.TestingModule+":") {
		f.ceiling = Warning
	}
	return f
}

// along is the flow at the end of a path, given the flow one step earlier.
func (f flow) along(path *surface.Path) flow {
	isEventPart := path.Op == surface.Field && path.Parent.Unnarrowed().Op == surface.Root && path.Start().Section == surface.Events
	switch {
	case path.Op == surface.Argument:
		f.isGiven = !f.isGiven
	case isEventPart && path.Name != surface.EventInput:
		if f.isGiven = true; f.isAnswer {
			f.ceiling = Warning
		}
	}
	return f
}

func (v *view) flowAt(path *surface.Path) flow {
	if path.Op != surface.Root {
		return v.flowAt(path.Parent).along(path)
	}
	return rootFlow(path.Section, path.Name, v.get(path.Section, path.Name))
}

func (f flow) severity(ifRead, ifGiven Severity) Severity {
	ordinary, reverse := ifRead, ifGiven
	if f.isGiven {
		ordinary, reverse = ifGiven, ifRead
	}
	if f.isType {
		return min(ifRead, ifGiven, f.ceiling) // only what breaks every use of it
	}
	if f.isTwoWay && reverse == Error {
		ordinary = max(ordinary, Warning)
	}
	return min(ordinary, f.ceiling)
}

func (f flow) isRuntime() bool { return f.ceiling == Error }

func (at spot) then(step surface.Step, key string) spot {
	path := at.path.Then(step)
	return spot{path: path, flow: at.flow.along(path), key: key}
}
