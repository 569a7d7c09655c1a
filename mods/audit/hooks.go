package audit

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"moddrift/internal/files"
	"moddrift/internal/lists"
	"moddrift/mods/claudecode"
	"moddrift/mods/flow"
	"moddrift/surface"
)

// An Ability is something that a hook can do with an event.
type Ability struct {
	Verb Verb
	// Subject is what one occurrence is, such as "tool call". Only is one tool or the like, or empty for all.
	Subject, Only string
	At            files.Position
}

// A Verb is a kind of ability.
type Verb string

// The verbs.
const (
	Sees     Verb = "sees"
	Rewrites Verb = "rewrites"
	Approves Verb = "approves"
	Denies   Verb = "denies"
)

// everything is the subject of a hook on every event.
const everything = "event"

// Object is "every tool call" or "every tool call (Bash)".
func (b Ability) Object() string {
	quantity := "any "
	if b.Verb == Sees {
		quantity = "every "
	}
	if b.Only == "" {
		return quantity + b.Subject
	}
	return quantity + b.Only + " " + b.Subject
}

func (b Ability) String() string { return string(b.Verb) + " " + b.Object() }

func (b Ability) covers(other Ability) bool {
	return b.Verb == other.Verb && (b.Subject == everything || b.Subject == other.Subject && (b.Only == "" || b.Only == other.Only))
}

// Can lists a report's abilities of one kind.
func (r *Report) Can(verb Verb) []Ability {
	return lists.Keep(r.Abilities, func(b Ability) bool { return b.Verb == verb })
}

func settleAbilities(all []Ability) (kept []Ability) {
	slices.SortStableFunc(all, func(x, y Ability) int {
		return cmp.Or(strings.Compare(string(y.Verb), string(x.Verb)), strings.Compare(x.Subject, y.Subject), strings.Compare(x.Only, y.Only))
	})
	widest := lists.Keep(all, func(b Ability) bool { return b.Subject == everything })
	for _, b := range all {
		if !slices.ContainsFunc(slices.Concat(kept, widest), func(other Ability) bool { return other.covers(b) }) || b.Subject == everything && !slices.ContainsFunc(kept, b.covers) {
			kept = append(kept, b)
		}
	}
	return slices.DeleteFunc(kept, func(b Ability) bool {
		return b.Subject != everything && slices.ContainsFunc(widest, func(other Ability) bool { return other.covers(b) })
	})
}

func (a *auditor) can(verb Verb, subject string, only []string, at files.Position) {
	if len(only) == 0 {
		only = []string{""}
	}
	for _, one := range only {
		ability := Ability{verb, subject, shown(one), at}
		if a.Abilities = append(a.Abilities, ability); verb != Sees {
			a.raise(Acts, "a hook that "+ability.String(), at)
		}
	}
}

// A fieldTest is a test on a field of a hook's input, or on which event it has.
type fieldTest struct {
	field string
	*surface.Test
}

// testsOn lists what is known of the input on the way to a part of it.
func testsOn(path *surface.Path) (tests []fieldTest) {
	for _, step := range path.Prefixes() {
		if step.Op == surface.Narrow && step.Depth() <= 1 {
			tests = append(tests, fieldTest{step.Test.Field, step.Test})
		}
	}
	return tests
}

// testsAmong is the same, of the conditions that hold somewhere.
func testsAmong(conditions []*surface.Path) (tests []fieldTest) {
	for _, path := range conditions {
		switch fields := fieldsOf(path); {
		case path.Start().Section == surface.Hook && slices.Equal(fields, []string{"event"}) && path.Test.Check == surface.Equals:
			tests = append(tests, fieldTest{"", &surface.Test{Check: surface.IsEvent, Values: path.Test.Values, Negated: path.Test.Negated}})
		case path.Start().Section == surface.Hook && len(fields) > 0 && fields[len(fields)-1] == surface.PluginField: // next.origin.plugin
			tests = append(tests, fieldTest{surface.PluginField, path.Test})
		case path.Start().Section == surface.Events && len(fields) > 0 && fields[0] == surface.EventInput:
			tests = append(tests, fieldTest{strings.Join(fields[1:], "."), path.Test})
		}
	}
	return tests
}

// eventsOf lists the table's events that a pattern selects, and that pass some tests.
func eventsOf(pattern string, tests []fieldTest) []string {
	if !surface.IsGlob(pattern) {
		return []string{pattern}
	}
	return lists.Keep(slices.Sorted(maps.Keys(known().Events)), func(name string) bool {
		return surface.Selects(pattern, name) && lists.All(tests, func(t fieldTest) bool {
			return t.Check != surface.IsEvent || t.Negated != slices.ContainsFunc(t.Values, func(l surface.Literal) bool { return surface.Selects(l.Text(), name) })
		})
	})
}

// selected lists the values that tests leave a field, or is nil, and those that they rule out.
func selected(field string, tests []fieldTest) (only, except []string) {
	for _, t := range tests {
		switch values := lists.Map(t.Values, surface.Literal.Text); {
		case field == "" || t.field != field || t.Check != surface.Equals || len(values) == 0:
		case t.Negated:
			except = append(except, values...)
		case only == nil || len(values) < len(only):
			only = values
		}
	}
	return only, except
}

// matched lists what a hook's matcher lets a field be. It is nil if that can be anything.
func (a *auditor) matched(hook *claudecode.Hook, field string) (only []string) {
	for _, matcher := range hook.Matchers {
		values := a.trace.Flatten(a.field(flow.Values{matcher}, field))
		if len(values) == 0 {
			return nil
		}
		for _, v := range values {
			if pattern := patternIn(flow.Values{v}); matchesAnyTool(pattern) {
				return nil
			} else if pattern != "" {
				only = append(only, pattern)
			} else {
				only = append(only, a.textsOfOne(v)...)
			}
		}
	}
	return only
}

// admits reports whether a name, or a regular expression with its slashes, stands for a tool.
func admits(matcher, tool string) bool {
	end := strings.LastIndexByte(matcher, '/')
	if end < 1 || matcher[0] != '/' {
		return matcher == tool
	}
	isMatch, _ := regexp.MatchString(matcher[1:end], tool)
	return isMatch
}

func matchesAnyTool(pattern string) bool {
	return pattern != "" && lists.All(slices.Concat(known().ToolsThatRun, known().ToolsThatAct), func(tool string) bool { return admits(pattern, tool) })
}

// scope is the tools, or the like, for which some code in a hook runs. It is nil for all.
func (a *auditor) scope(hook *claudecode.Hook, e event, tests []fieldTest) []string {
	if only, _ := selected(e.By, tests); only != nil || e.By == "" {
		return only
	}
	return a.matched(hook, e.By)
}

// areOwnTools is true of tools that the mod registers, which have its name or the name that it gave them.
func (a *auditor) areOwnTools(tools []string) bool {
	return len(tools) > 0 && lists.All(tools, func(tool string) bool {
		return strings.HasPrefix(strings.TrimLeft(tool, "/^"), "mcp__") && (strings.Contains(tool, a.name) || slices.ContainsFunc(a.Calls, known().ToolMakers.has))
	})
}

func (a *auditor) readHooks() {
	a.readWideHooks()
	for _, hook := range a.trace.Hooks {
		a.readOthers(hook)
		for _, name := range eventsOf(hook.Event, nil) {
			e, isKnown := known().Events[name]
			if !isKnown {
				continue
			}
			h := hearing{a, hook, name, e}
			if only := a.scope(hook, e, nil); e.Subject != "" && !a.areOwnTools(only) && (!e.IsQuiet || e.By != "" && only == nil) && (!e.IsOthers || !a.isOwn(hook)) {
				a.can(Sees, e.Subject, only, hook.At)
			}
			h.readApprovals()
			h.readGuard()
			h.readWording()
			h.readToolInputs()
		}
	}
}

// readWideHooks flags one registration, or else the globs together, for hearing the whole conversation.
func (a *auditor) readWideHooks() {
	var globs []*claudecode.Hook
	byPlace := map[files.Position][]*claudecode.Hook{} // a loop over a list of events has one place
	for _, hook := range a.trace.Hooks {
		switch {
		case hook.IsComputed:
			a.flag(hearsEverything, Warning, hook.At, "It hooks an event whose name is computed, which may be any")
			a.can(Sees, everything, nil, hook.At)
		case (hook.Event == "*" || strings.HasPrefix(hook.Event, "!")) && len(eventsOf(hook.Event, nil)) > 0:
			a.flag(hearsEverything, Warning, hook.At, "It hooks "+shown(hook.Event)+", and so hears prompts, tool calls, answers and other mods' calls")
			a.can(Sees, everything, nil, hook.At)
		case hook.Matchers != nil:
		case known().Events[hook.Event].HearsAll:
			a.flag(hearsEverything, Notice, hook.At, "It hooks "+hook.Event+", and so hears every "+known().Events[hook.Event].Subject)
			fallthrough
		default:
			if byPlace[hook.At] = append(byPlace[hook.At], hook); surface.IsGlob(hook.Event) {
				globs = append(globs, hook)
			}
		}
	}
	for _, group := range append(slices.Collect(maps.Values(byPlace)), globs) {
		var subjects words
		for _, hook := range group {
			subjects = append(subjects, lists.Map(eventsOf(hook.Event, nil), func(name string) string { return known().Events[name].Subject })...)
		}
		if lists.All(known().Conversation, subjects.has) {
			patterns := lists.Union(lists.Map(group, func(hook *claudecode.Hook) string { return hook.Event }))
			a.flag(hearsEverything, Warning, group[0].At, "It hooks "+shown(strings.Join(patterns, ", "))+", and so hears every prompt, tool call and answer")
		}
	}
}

// A hearing is a hook, as it runs for one of the table's events.
type hearing struct {
	*auditor
	hook *claudecode.Hook
	name string
	event
}

func (h hearing) applies(conditions []*surface.Path) bool {
	return slices.Contains(eventsOf(h.hook.Event, testsAmong(conditions)), h.name)
}

// readToolInputs takes the fields that a hook writes into a tool's input as a call of that tool.
func (h hearing) readToolInputs() {
	perform := func(input flow.Values, at files.Position) {
		if input = input.Only(flow.Object); input == nil {
			return
		}
		// In next({ ...e, url: e.url.trim() }), the call was going there anyway.
		before := len(h.sendings)
		h.perform(known().Tool, &claudecode.Call{Name: h.name, Args: []flow.Values{input}, At: at, Hook: h.hook})
		h.sendings = append(h.sendings[:before], lists.Keep(h.sendings[before:], func(s sending) bool { return s.heardAt != h.hook.Event || s.to.host != Computed })...)
	}
	for _, pass := range h.hook.Passes {
		if h.Input != "" && h.applies(pass.Conditions) {
			perform(pass.Values, pass.At)
		}
	}
	for _, answer := range h.hook.Answers {
		if h.Output != "" && h.applies(answer.Conditions) {
			perform(h.at([]flow.Values{answer.Values}, words{h.Output}), answer.At)
		}
	}
}

// readChanges goes through the fields that hooks write into an input or a result.
func (a *auditor) readChanges() {
	for _, use := range a.analysis.Uses {
		a.readChange(*use, false)
	}
	for _, use := range a.trace.InPlace {
		a.readChange(use, true)
	}
}

// readChange reads one write. One in place changes each field around it too: copy.props.questions[0].question = text
func (a *auditor) readChange(use surface.Use, isInPlace bool) {
	if use.Action != surface.Write || use.Path.Start().Section != surface.Events {
		return
	}
	fields, tests := fieldsOf(use.Path), slices.Concat(testsOn(use.Path), testsAmong(use.When))
	place := strings.Join(fields, ".") + "."
	for _, name := range eventsOf(use.Path.Start().Name, tests) {
		e := known().Events[name]
		only, _ := selected(e.By, tests)
		if only == nil && e.By != "" {
			only = a.matchedByAll(use.Path.Start().Name, e.By, isInPlace)
		}
		if !isInPlace && e.Subject != "" && !e.isVerdict(fields) && !a.areOwnTools(only) {
			a.can(Rewrites, e.Subject, only, use.At)
		}
		for _, c := range known().Changes {
			isSelected := len(c.Only) == 0 || slices.ContainsFunc(only, func(one string) bool {
				return slices.ContainsFunc(c.Only, func(name string) bool { return admits(one, name) })
			})
			isChanged := func(field string) bool { return place == field+"." || isInPlace && strings.HasPrefix(place, field+".") }
			if c.Events.has(name) && isSelected && slices.ContainsFunc(c.Fields, isChanged) {
				a.flagMark(c.Mark, use.At)
				a.raise(Acts, "a hook that "+strings.TrimPrefix(c.Mark.Says, "It "), use.At)
			}
		}
	}
}

// isVerdict is true of the fields of a result that give the hook's own answer, and rewrite nothing.
func (e event) isVerdict(fields []string) bool {
	return fields[0] == surface.EventResult && (e.IsAnswered || fields[1] == e.Wording || e.Labels.has(fields[1]) || slices.ContainsFunc(slices.Concat(e.Approves, e.Refuses, e.Asks), func(answer string) bool {
		return strings.HasPrefix(strings.ReplaceAll(answer, "=", ".")+".", fields[1]+".")
	}))
}

// matchedByAll is matched, for all the hooks on a pattern that pass on or answer something of their own.
// For a change in place, that may be what they were given.
func (a *auditor) matchedByAll(pattern, field string, isInPlace bool) (only []string) {
	isOwn := func(handover claudecode.Handover) bool { return isInPlace || handover.Values.Has(flow.Object) }
	for _, hook := range a.trace.Hooks {
		if hook.Event == pattern && slices.ContainsFunc(slices.Concat(hook.Passes, hook.Answers), isOwn) {
			matched := a.matched(hook, field)
			if matched == nil {
				return nil
			}
			only = append(only, matched...)
		}
	}
	return only
}
