package flow

import (
	"moddrift/surface"
)

// eventOf is a next's event, narrowed to the tools that the input is known to be for.
func (a *analysis) eventOf(next *value, input values) *surface.Path {
	event := next.path
	if len(input) == 1 && input[0].kind == objectKind {
		input = a.layoutOf(input[0], "").spreads
	}
	if input = a.refine(input); len(input) != 1 || input[0].kind != apiKind {
		return event
	}
	for path := input[0].path; path.Op == surface.Narrow; path = path.Parent {
		if path.Test.Selects() && path.Test.Field == surface.ToolField {
			return event.Start().Where(path.Test)
		}
	}
	return event
}

// nextOf names the kind of next that hooks on a pattern get.
func nextOf(pattern string) string {
	switch {
	case pattern == "*":
		return surface.HookStarNext
	case surface.IsGlob(pattern):
		return surface.HookGlobNext
	}
	return surface.HookNext
}

// callNext is next(e): it hands over an input, and gives the event's result and chunks.
func (a *analysis) callNext(next *value, c call) values {
	input := next.parent.path
	if given := c.argument(0); len(given) == 1 && given[0].kind == objectKind {
		// A rebuilt e is for the same arm as the e that it spreads.
		if spreads := a.refine(a.layoutOf(given[0], "").spreads); len(spreads) == 1 && spreads[0].identity == next.parent.identity {
			input = spreads[0].path
		}
	}
	a.give(c.argument(0), input, a.position(c.nodeOf(0)))
	event := a.eventOf(next, c.argument(0))
	pending := a.made(c.node, "beneath "+event.Key(), promiseKind)
	if event.Start().Name == surface.CreateEvent {
		a.put(pending.result, a.engine())
	} else {
		a.put(pending.result, values{a.root(c.node, event.Dot(surface.EventResult))})
		a.put(pending.items, values{a.root(c.node, event.Dot(surface.EventChunk))})
	}
	return values{pending}
}

// callHookMethod handles next.to, next.is and a registration's catch.
func (a *analysis) callHookMethod(receiver *value, name string, c call) (values, bool) {
	switch {
	case receiver.kind == registrationKind:
		catch := surface.NewPath(surface.Hook, surface.HookOn).Then(surface.Step{Op: surface.Call, Count: surface.AnyCount}).Dot(name)
		a.record(surface.Use{Path: catch, At: a.position(c.name)})
		a.runHooks(c.argument(0), receiver, c.node)
		return nil, true
	case name == "to":
		for _, to := range a.field(values{receiver}, name, c.name) {
			a.giveArguments(to, c, len(c.arguments), 0)
		}
		return a.callNext(receiver, c), true
	case name == "is":
		a.field(values{receiver}, name, c.name)
		var o outcome
		for _, input := range c.argument(1) {
			if patterns := c.argument(0).literals(); input.kind == apiKind && len(patterns) == 1 {
				o.yes = append(o.yes, a.proves(values{input}, surface.Test{Check: surface.IsEvent, Values: patterns}).yes[0])
			}
		}
		return a.asBoolean(o, c.node).given, true
	}
	return nil, false
}
