package audit

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"moddrift/internal/files"
	"moddrift/internal/lists"
	"moddrift/mods/claudecode"
	"moddrift/mods/flow"
	"moddrift/surface"
)

// at is what some of the table's places hold, in a call's arguments.
func (a *auditor) at(args []flow.Values, places words) (held flow.Values) {
	for _, place := range places {
		fields := strings.Split(place, ".")
		given := args[:min(1, len(args))]
		if i, err := strconv.Atoi(fields[0]); err == nil {
			fields, given = fields[1:], args[min(i, len(args)):min(i+1, len(args))]
		}
		values := slices.Concat(given...)
		for _, field := range fields {
			values = a.field(values, field)
		}
		held = held.Plus(values)
	}
	return held
}

// field is what a field of some values holds. A value whose shape is not known stands for each of its fields.
func (a *auditor) field(given flow.Values, name string) flow.Values {
	return given.Each(func(v *flow.Value) (held flow.Values) {
		isOpaque := func(v *flow.Value) bool {
			return v.Kind == flow.Unknown || v.Kind == flow.External && v.Path.Start().Section != surface.Events
		}
		if isOpaque(v) {
			return flow.Values{v}
		}
		if v.Kind != flow.Object {
			return nil
		}
		l := a.trace.Layout(name, v)
		for _, p := range l.Properties {
			held = held.Plus(a.trace.Get(p.Cell))
		}
		return held.Plus(l.Derived).Plus(lists.Keep(l.Spreads, isOpaque))
	})
}

// holds reports whether values may be what the table asks for: one of some words, or anything true.
func (a *auditor) holds(given flow.Values, wanted string) bool {
	if wanted == "" || wanted == "true" {
		return given.Any(func(v *flow.Value) bool { return !v.Literal.IsFalsy() })
	}
	return slices.ContainsFunc(a.textsOf(given), func(text string) bool {
		isMatch, _ := regexp.MatchString("^("+wanted+")$", text)
		return isMatch
	})
}

func (a *auditor) readCalls() {
	for _, call := range a.trace.Calls {
		a.resultOf(call)
	}
	// JavaScript's own functions are no calls of the host, but their results say what they were given.
	for _, v := range a.trace.Derived {
		if r, isKnown := known().Calls[v.Derivation.Operation]; isKnown && v.Kind != flow.External {
			a.perform(r, &claudecode.Call{Name: v.Derivation.Operation, Args: v.Derivation.Operands[1:], At: v.Derivation.At()})
		}
	}
}

// resultOf reads a call, once in a round, and gives the origins of its result.
func (a *auditor) resultOf(call *claudecode.Call) []origin {
	if origins, isKnown := a.results[call]; isKnown {
		return origins
	}
	a.results[call] = nil // for a call that is handed its own result, in a loop
	if r, isKnown := known().Calls[call.Name]; isKnown {
		a.results[call] = a.perform(r, call)
	} else if slices.Contains(a.Unrated, call.Name) && !slices.Contains(a.analysis.Provides, call.Name[len("$."):]) {
		a.results[call] = a.performUnknown(call)
	}
	return a.results[call]
}

// performUnknown takes it that a method of which nothing is known may send or run what it is handed.
func (a *auditor) performUnknown(call *claudecode.Call) []origin {
	a.gap(call.At, "what "+call.Name+" does is not known")
	origins := a.originsOf(slices.Concat(call.Args...))
	for _, o := range origins {
		if o.kind == fetched {
			a.flag(fetchThenRun, Warning, call.At, "It hands "+o.called+" to "+call.Name+", which may run it", o.at)
		} else if o.kind.isSensitive() {
			a.flag(secretToNetwork, Warning, call.At, "It hands "+o.called+" to "+call.Name+", which may send it", o.at)
		}
	}
	return origins
}

// perform does with a call's arguments what its roles say, and gives the origins of its result.
func (a *auditor) perform(r roles, call *claudecode.Call) (result []origin) {
	get := func(places words) data { return a.dataOf(a.at(call.Args, places)) }
	for _, m := range r.Marks {
		if place, wanted, _ := strings.Cut(m.When, "="); m.When == "" || a.holds(a.at(call.Args, words{place}).Without(isOpaqueWhole(call)), wanted) {
			a.flagMark(m, call.At)
		}
	}
	if r.Spends {
		a.Spends = append(a.Spends, Spending{call.Name, triggerOf(call), call.At})
	}
	if r.Tool != nil {
		return a.perform(known().Tool, &claudecode.Call{Name: call.Name, Args: []flow.Values{a.at(call.Args, r.Tool)}, At: call.At, Hook: call.Hook})
	}
	result = slices.Concat(a.request(r, call, get), a.start(r, call, get), a.access(r, call.At, get), get(r.Echoes).origins)
	if r.Gives == conversation || r.Gives == private {
		result = append(result, origin{kind: r.Gives, name: r.Called, called: r.Called, at: call.At})
	}
	if r.Question != nil {
		result = append(result, a.typedInto(call)...)
	}
	a.runCode(get(r.Code), call.Name, call.At)
	a.flagHidden(get(r.Instructions), "an instruction", call.At)
	if o, isFetched := get(r.Instructions).first(fetched); isFetched {
		a.flag(fetchThenRun, Warning, call.At, "It gives "+o.called+" to Claude as instructions, through "+call.Name, o.at)
	}
	for _, owner := range get(r.Owner).texts {
		if isLiteral(owner) && owner != a.name {
			a.flag(actsOnOtherMods, Warning, call.At, "It calls "+call.Name+" for the plugin "+shown(owner))
		}
	}
	return result
}

// isOpaqueWhole is true of an argument that field lets stand for its fields.
func isOpaqueWhole(call *claudecode.Call) func(*flow.Value) bool {
	return func(v *flow.Value) bool {
		return slices.ContainsFunc(call.Args, func(given flow.Values) bool { return slices.Contains(given, v) })
	}
}

// triggerOf says what makes a call happen.
func triggerOf(call *claudecode.Call) string {
	if path := call.Callback; path != nil {
		fields := fieldsOf(path)
		if path.Start().Section == surface.Methods && len(fields) >= 2 {
			return "a callback of $." + fields[0] + "." + fields[1]
		}
		return strings.Join(fields, ".")
	}
	if call.Hook == nil {
		return "unknown"
	}
	return call.Hook.Event
}

func (a *auditor) runCode(code data, by string, at files.Position) {
	if o, isFetched := code.first(fetched); isFetched {
		a.flag(fetchThenRun, Critical, at, "It runs "+o.called+" with "+by, o.at)
	}
}
