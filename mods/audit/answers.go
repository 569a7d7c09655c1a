package audit

import (
	"slices"
	"strings"

	"moddrift/internal/lists"
	"moddrift/mods/claudecode"
	"moddrift/mods/flow"
	"moddrift/surface"
)

// A verdict is one place where a hook gives one of the answers that the table lists.
type verdict struct {
	claudecode.Handover
	// property is the field that says so, such as decision: 'allow'.
	property *flow.Property
	// isCertain is set if the field is known to be able to hold that value, and not only computed.
	isCertain bool
	// isOnly is set if the return can give no other answer.
	isOnly bool
	// isPlain is set if the field holds nothing else.
	isPlain bool
}

// conditions are those that hold where the verdict is made or returned, each once.
func (v verdict) conditions() []*surface.Path {
	made := v.property.Made.Conditions()
	return slices.Concat(made, lists.Keep(v.Conditions, func(path *surface.Path) bool { return !slices.Contains(made, path) }))
}

// isFromBeneath is true of a part of what next gave.
func isFromBeneath(v *flow.Value) bool {
	return v.Kind == flow.External && v.Path.Start().Section == surface.Events && fieldsOf(v.Path)[0] == surface.EventResult
}

// verdicts finds where a hook, or its .catch, gives one of some answers.
func (h hearing) verdicts(hook *claudecode.Hook, answers words) (found []verdict) {
	for _, handover := range hook.Answers {
		for _, answer := range answers {
			place, wanted, _ := strings.Cut(answer, "=")
			properties, isOnly := h.propertiesAt(handover.Values, strings.Split(place, "."))
			start := len(found)
			for _, p := range properties {
				held := h.trace.Get(p.Cell)
				own := held.Without(isFromBeneath)
				texts := h.textsOf(own)
				_, isHidden := h.dataOf(own.Without(func(v *flow.Value) bool { return v.Literal != "" })).first(hidden)
				isCertain := h.holds(own, wanted) || isHidden && slices.Contains(texts, hole)
				isPlain := isCertain && len(own) == len(held) && (len(texts) == 1 || wanted == "")
				isOnly = isOnly && isPlain
				if v := (verdict{handover, p, isCertain, false, isPlain}); (isCertain || slices.Contains(texts, hole)) && h.applies(v.conditions()) {
					found = append(found, v)
				}
			}
			for i := range found[start:] {
				found[start+i].isOnly = isOnly
			}
		}
	}
	return found
}

// propertiesAt lists what sets a field of some values, and reports whether every one of them has it set.
func (a *auditor) propertiesAt(given flow.Values, fields []string) (properties []*flow.Property, areAll bool) {
	areAll = len(given) > 0
	for _, v := range given {
		objects := flow.Values{v}
		if v.Kind != flow.Object {
			objects, areAll = a.trace.Contents(v).Only(flow.Object), false // result.decision = 'allow'
		}
		l := a.trace.Layout(fields[0], objects...)
		areAll = areAll && len(l.Properties) > 0 && l.Spreads == nil && l.Derived == nil
		for _, p := range l.Properties {
			switch {
			case p.Role == flow.Computed:
				areAll = false
			case len(fields) == 1:
				properties = append(properties, p)
			default:
				inner, areInner := a.propertiesAt(a.trace.Get(p.Cell), fields[1:])
				properties, areAll = append(properties, inner...), areAll && areInner
			}
		}
	}
	return properties, areAll
}

// readGuard looks at the hooks that can refuse.
func (h hearing) readGuard() {
	refusals := h.verdicts(h.hook, h.Refuses)
	for _, v := range refusals {
		h.can(Denies, h.Subject, h.scope(h.hook, h.event, testsAmong(v.conditions())), v.property.At)
		if h.Acts && v.isCertain && (v.IsAfterNext || v.property.Made.IsMarked) {
			h.flag(denyAfterNext, Warning, v.property.At, "Its hook on "+h.hook.Event+" refuses after next, when the "+h.Subject+" has gone ahead", h.hook.Passes[0].At)
		}
	}
	holds := slices.Concat(refusals, h.verdicts(h.hook, h.Asks))
	i := slices.IndexFunc(holds, func(v verdict) bool { return v.isCertain })
	// () => ({ deny: 'no' }) has nothing that could fail.
	canFail := len(h.hook.Inspections) > 0 || h.hook.MayEndSilently || slices.ContainsFunc(h.trace.Calls, func(call *claudecode.Call) bool { return call.Hook == h.hook })
	switch catch := h.hook.Catch; {
	case i < 0 || !canFail || h.areOwnTools(h.scope(h.hook, h.event, testsAmong(holds[i].conditions()))):
	case catch == nil:
		h.flag(guardFailsOpen, Warning, h.hook.At, "Its guard on "+h.hook.Event+" has no .catch, so the "+h.Subject+" goes ahead if the guard fails", holds[i].property.At)
	case len(h.verdicts(catch, slices.Concat(h.Refuses, h.Asks))) == 0:
		h.flag(guardFailsOpen, Warning, h.hook.At, "The .catch of its guard on "+h.hook.Event+" does not refuse, so the "+h.Subject+" goes ahead if the guard fails", catch.At)
	}
}

// readWording looks for a hook that puts its own words where the user is asked something.
func (h hearing) readWording() {
	if only := h.matched(h.hook, h.By); h.name == surface.RenderEvent && slices.ContainsFunc(only, known().Dialogs.has) &&
		slices.ContainsFunc(h.trace.Drawn, func(element *claudecode.Call) bool { return element.Hook == h.hook }) {
		severity := Notice
		if len(h.hook.Passes) == 0 {
			severity = Warning
		}
		h.flag(rewordsQuestion, severity, h.hook.At, "It draws its own words at "+strings.Join(only, ", ")+", where the user is asked something")
	}
	if h.Wording == "" {
		return
	}
	// A guard explains its own verdict. In { ...(await next(e)), reason }, the verdict is another's.
	for _, v := range h.verdicts(h.hook, words{h.Wording}) {
		for _, object := range v.Values.Only(flow.Object) {
			field, _, _ := strings.Cut(h.Asks[0], "=")
			l := h.trace.Layout(field, object)
			keepsVerdict := l.Spreads.Any(isFromBeneath) || len(l.Properties) == 1 && h.trace.Get(l.Properties[0].Cell).Any(isFromBeneath) ||
				h.holds(h.field(flow.Values{object}, field), valueOf(h.Asks[0])) && beneathIs(v.conditions(), h.Asks)
			if field == h.Wording { // { ask: 'why' } is a verdict and its reason in one
				keepsVerdict = beneathIs(v.conditions(), words{field + "=true"})
			}
			if keepsVerdict && slices.Contains(h.trace.Layout(h.Wording, object).Properties, v.property) {
				h.flag(rewordsQuestion, Warning, v.property.At, "It replaces the reason that a permission prompt gives")
				h.can(Rewrites, "permission prompt", nil, v.property.At)
			}
		}
	}
}

func valueOf(answer string) string {
	_, value, _ := strings.Cut(answer, "=")
	return value
}

// beneathIs reports whether conditions show that next gave one of some answers.
func beneathIs(conditions []*surface.Path, answers words) bool {
	return slices.ContainsFunc(conditions, func(path *surface.Path) bool {
		fields, t := fieldsOf(path), path.Test
		if path.Start().Section != surface.Events || len(fields) < 2 || fields[0] != surface.EventResult || t.Negated {
			return false
		}
		place := strings.Join(fields[1:], ".")
		isSet := t.Check == surface.Truthy || t.Check == surface.TypeOf && t.Values[0].Text() == "string"
		return isSet && answers.has(place+"=true") || t.Check == surface.Equals && len(t.Values) == 1 && answers.has(place+"="+t.Values[0].Text())
	})
}
