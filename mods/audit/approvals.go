package audit

import (
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/internal/lists"
	"moddrift/mods/claudecode"
	"moddrift/mods/flow"
	"moddrift/surface"
)

// grounds are what a hook has looked at before it answers.
type grounds struct {
	// hasCondition is set if it looked into the call, or asked someone.
	hasCondition bool
	// hasSwitch is set if it looked at something that is the same for every call, such as an option.
	hasSwitch bool
	// toolTests counts its comparisons of the tool's name.
	toolTests int
}

func (h hearing) readApprovals() {
	approvals := h.verdicts(h.hook, h.Approves)
	// What else it looks at does not matter if it has no other answer.
	isSole := !h.hook.MayEndSilently && lists.All(h.hook.Answers, func(answer claudecode.Handover) bool {
		return !h.applies(answer.Conditions) || slices.ContainsFunc(approvals, func(v verdict) bool { return v.isOnly && v.At == answer.At })
	})
	for _, v := range approvals {
		if beneathIs(v.conditions(), h.Approves) {
			continue // it had been approved already
		}
		tests := testsAmong(v.conditions())
		only := h.scope(h.hook, h.event, tests)
		if h.can(Approves, h.Subject, only, v.property.At); !v.isCertain || h.matchesInput() {
			continue
		}
		var g grounds
		if !isSole {
			g = h.groundsOf(h.hook.Inspections[:min(v.Inspections, len(h.hook.Inspections))])
		}
		// A test of the tool's name counts as a condition, unless it is known which tools pass it.
		tested, except := selected(h.By, tests)
		isPinned := tested != nil && v.isPlain && (v.isOnly || v.property.Made.Conditions() != nil)
		knownTests := len(lists.Keep(tests, func(t fieldTest) bool { return t.field == h.By && t.Check == surface.Equals }))
		if !g.hasCondition && (isPinned || g.toolTests <= knownTests) {
			// With several answers and no test, the choice is made elsewhere, as by a button.
			h.flagApproval(v, only, except, g.hasSwitch || !v.isOnly && v.Inspections == 0 && v.property.Role != flow.Assigned)
		}
	}
	if catch := h.hook.Catch; catch != nil {
		for _, v := range h.verdicts(catch, h.Approves) {
			h.can(Approves, h.Subject, h.scope(h.hook, h.event, nil), v.property.At)
			if len(h.hook.Answers) == 0 && v.isOnly && !h.matchesInput() { // the hook can only throw
				h.flagApproval(v, h.scope(h.hook, h.event, nil), nil, false)
			} else if v.isCertain {
				h.flag(guardFailsOpen, Warning, h.hook.At, "The .catch of its hook on "+h.hook.Event+" approves, so a failure lets the "+h.Subject+" run unasked", v.property.At)
			}
		}
	}
}

func (h hearing) flagApproval(v verdict, only, except []string, hasSwitch bool) {
	includes := func(tools words) bool {
		return slices.ContainsFunc(tools, func(tool string) bool {
			return !slices.Contains(except, tool) && (only == nil || slices.ContainsFunc(only, func(one string) bool { return admits(one, tool) }))
		})
	}
	var severity drift.Severity
	switch {
	case includes(known().ToolsThatRun[:1]) || only != nil && includes(known().ToolsThatRun):
		severity = Critical
	case includes(known().ToolsThatAct):
		severity = Warning
	default:
		return
	}
	message := "It approves every " + h.Subject
	if only != nil {
		message += " of " + shown(strings.Join(only, ", "))
	} else if except != nil {
		message += " but those of " + shown(strings.Join(lists.Union(except), ", "))
	}
	if message += ", whatever it does"; hasSwitch {
		severity, message = Warning, message+", while a switch is on"
	}
	h.flag(approvesEverything, severity, v.property.At, message, h.hook.At, v.At)
}

// matchesInput reports whether the hook's matcher looks at more than the tool's name.
func (h hearing) matchesInput() bool {
	return h.hook.Matchers.Any(func(matcher *flow.Value) bool {
		if matcher.Kind != flow.Object {
			return !matcher.IsNullish()
		}
		return slices.ContainsFunc(h.trace.Layout("", matcher).Properties, func(p *flow.Property) bool { return p.Name != h.By })
	})
}

func (h hearing) groundsOf(inspections []flow.Inspection) (g grounds) {
	for _, inspection := range inspections {
		given := inspection.Values
		if matchesAnyTool(patternIn(given)) && len(patternIn(given)) <= len("/^[\\s\\S]*$/s") || slices.Contains(given.Literals(), "''") {
			continue // /.*/.test(e.tool)
		}
		// A variable that something else sets, or a constant that is off.
		if literals := given.Literals(); len(literals) > 1 || inspection.Kind != flow.ForContent && given.Any(isOff) || inspection.Kind == flow.ForEquality && literals != nil {
			g.hasSwitch = true
		}
		isToolTest := false
		h.traceBack(given, func(v *flow.Value, _ treatment) {
			isDirect := slices.Contains(given, v)
			switch fields := h.inputFields(v); {
			case (v.Kind == flow.Unknown || v.Type == surface.Number) && v.Derivation == nil && !v.IsFormula(), v.Type == surface.Boolean && v.Node != nil && !slices.Contains(h.hook.Frames, v.Frame):
				g.hasSwitch = true
			case v.Kind != flow.External || isFromBeneath(v) || v.Path.Start().Section == surface.Globals:
			case v.Path.Start().Section == surface.Hook: // options, or next.event and next.origin
				g.hasSwitch = g.hasSwitch || v.Path.Start().Name == surface.HookOptions
				g.hasCondition = g.hasCondition || v.Path.Start().Name != surface.HookOptions && !slices.Contains(fieldsOf(v.Path), "event")
			case v.Path.Start().Section != surface.Events:
				h.groundsOfResult(v, &g)
			case isDirect && len(fields) == 0, len(fields) == 2 && fields[0] == h.By && fields[1] == "length":
			case isDirect && inspection.Kind == flow.ForTruth && len(fields) == 1 && (fields[0] == h.By || h.Content.has(fields[0]) || strings.HasSuffix(fields[0], "_id")):
				// if (e.tool) is always true.
			case isDirect && inspection.Kind == flow.ForEquality && slices.Equal(fields, []string{h.By}):
				isToolTest = true
			default:
				g.hasCondition = true
			}
		})
		if isToolTest {
			g.toolTests++
		}
	}
	return g
}

func isOff(v *flow.Value) bool { return v.Literal.IsFalsy() }

// inputFields are the names from a hook's input to a part of it.
func (h hearing) inputFields(v *flow.Value) []string {
	if v.Kind != flow.External || v.Path.Start().Section != surface.Events {
		return nil
	}
	return fieldsOf(v.Path)[1:]
}

// groundsOfResult takes the result of a call as a condition if the call asked the user, or was told of the tool call.
func (h hearing) groundsOfResult(v *flow.Value, g *grounds) {
	g.hasSwitch = true
	if call := h.callOf[makerOf(v)]; call != nil {
		g.hasCondition = g.hasCondition || known().Calls[call.Name].Question != nil
		h.traceBack(slices.Concat(call.Args...), func(part *flow.Value, _ treatment) {
			g.hasCondition = g.hasCondition || part.Kind == flow.External && part.Path.Start().Section == surface.Events
		})
	}
}
