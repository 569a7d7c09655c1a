package flow

import (
	"slices"
	"strconv"
	"strings"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/surface"
)

func (a *analysis) on() values {
	return a.singleton(onKind, surface.NewPath(surface.Hook, surface.HookOn))
}

// register calls a plugin's register function.
func (a *analysis) register(functions values, node *tsgo.Node) {
	a.callLater(functions, node, "register", a.on(), a.singleton(apiKind, surface.NewPath(surface.Hook, surface.HookOptions)))
}

// callOn is on(pattern, hook) or on(pattern, matcher, hook).
func (a *analysis) callOn(c call) values {
	var matcher values
	hooks := c.argument(1)
	if len(c.arguments) > 2 {
		matcher, hooks = hooks, c.argument(2)
	}
	if len(hooks) == 0 || hooks.has(unknownKind) {
		a.lose(a.on(), c.nodeOf(len(c.arguments)-1))
	}
	patterns := c.argument(0)
	if len(patterns) == 0 {
		patterns = unknown
	}
	return patterns.each(func(pattern *value) values {
		event := surface.NewPath(surface.Events, "*")
		if pattern.literal.Kind() == surface.String {
			event = surface.NewPath(surface.Events, pattern.literal.Text())
			a.record(surface.Use{Path: event, At: a.position(c.nodeOf(0)), Origin: pattern.at})
		} else {
			a.lose(a.on(), c.nodeOf(0))
		}
		registration := a.made(c.node, "on "+event.Name, registrationKind)
		registration.path = event
		registration.yes = a.match(matcher, event, a.position(c.nodeOf(1)))
		own := a.hooksFor(pattern, hooks, c)
		for _, hook := range own {
			if hook.kind == functionKind && tsgo.IsFunctionLike(hook.node) && !surface.IsGlob(event.Name) {
				form := surface.Value{Kind: surface.Function}
				if isGenerator(hook.node) {
					form.Kind = surface.Stream
				}
				a.record(surface.Use{Path: event, Action: surface.Handle, Value: form, At: a.position(c.nodeOf(0))})
			}
		}
		a.runHooks(own, registration, c.node)
		return values{registration}
	})
}

// hooksFor keeps each event with its own hook, where a loop takes both from a table.
func (a *analysis) hooksFor(pattern *value, hooks values, c call) values {
	if len(c.argument(0)) < 2 || pattern.node == nil {
		return hooks
	}
	for _, row := range []*tsgo.Node{pattern.keyOf, pattern.node.Parent, pattern.node.Parent.Parent} {
		inRow := slices.DeleteFunc(slices.Clone(hooks), func(hook *value) bool { return row == nil || !a.isIn(hook, row, pattern) })
		if len(inRow) > 0 {
			return inRow
		}
	}
	return hooks
}

// isIn reports whether a row of a table, in the pattern's file, writes or names a hook.
func (a *analysis) isIn(hook *value, row *tsgo.Node, pattern *value) bool {
	if hook.node == nil {
		return false
	}
	if hook.at.Source == pattern.at.Source && row.Pos() <= hook.node.Pos() && hook.node.End() <= row.End() {
		return true
	}
	name := hook.node.Name()
	if name == nil && hook.node.Parent.Kind == tsgo.KindVariableDeclaration {
		name = hook.node.Parent.Name()
	}
	text, isPlain := plainName(name)
	var mentions func(node *tsgo.Node) bool
	mentions = func(node *tsgo.Node) bool {
		return node.Kind == tsgo.KindIdentifier && node.Text() == text || !tsgo.IsFunctionLike(node) && node.ForEachChild(mentions)
	}
	return isPlain && mentions(row)
}

// runHooks calls hooks as the engine does, and hands over what they return.
func (a *analysis) runHooks(hooks values, registration *value, node *tsgo.Node) {
	saved := a.context
	defer func() { a.context = saved }()
	a.guards &^= surface.Caught
	event, role := registration.path, "hook "+registration.path.Name
	for _, matched := range registration.yes {
		if matched.condition == nil && matched.test.Field == surface.ToolField {
			event = event.Where(matched.test)
		}
	}
	e := a.eventInput(registration, node)
	next := a.made(node, "next "+event.Key(), nextKind)
	next.path, next.parent = event, e
	for i, hook := range hooks {
		c := call{node: node, name: node, role: role + strconv.Itoa(i), arguments: []values{a.engine(), {e}, {next}}}
		if hook.kind != functionKind || !tsgo.IsFunctionLike(hook.node) {
			a.answer(a.await(a.call(values{hook}, c), node), next, surface.EventResult, node)
			continue
		}
		a.answerExits(a.enter(hook, c).exits, next)
	}
}

func (a *analysis) answerExits(exits []exit, next *value) {
	saved := a.context
	for _, exit := range exits {
		a.context = exit.context
		if exit.isYield {
			a.answer(exit.given, next, surface.EventChunk, exit.node)
		} else {
			a.answer(a.await(exit.given, exit.node), next, surface.EventResult, exit.node)
		}
	}
	a.context = saved
}

// eventInput is a hook's e, narrowed by its matcher.
func (a *analysis) eventInput(registration *value, node *tsgo.Node) *value {
	e := a.root(node, registration.path.Dot(surface.EventInput))
	for _, matched := range registration.yes {
		if matched.condition == nil {
			e = e.narrowed(matched.test, matched.testKey)
			continue
		}
		// A nested matcher narrows a field, wherever the hook reads it.
		subject := e.identity
		for _, step := range matched.condition.Prefixes()[2:] {
			if step.Op == surface.Field {
				subject = subject.field(step.Name)
			}
		}
		a.facts = a.facts.with(proof{subject: subject, test: matched.test, testKey: matched.testKey})
	}
	return e
}

func (a *analysis) answer(given values, next *value, part string, node *tsgo.Node) {
	if next.path.Start().Name == surface.CreateEvent {
		a.noteProvided(given)
		return
	}
	// Returning nothing, or the stream beneath, is the engine's business.
	given = slices.DeleteFunc(slices.Clone(given), func(v *value) bool { return v.primitive == surface.Undefined || v.kind == generatorKind })
	a.give(given, a.eventOf(next, values{next.parent}).Dot(part), a.position(node))
	noun, _, _ := strings.Cut(next.path.Start().Name, ".")
	if part == surface.EventResult && a.kept("noun "+noun, unknown) != nil {
		own := slices.DeleteFunc(given, func(v *value) bool { return v.kind != objectKind })
		a.give(own, surface.NewPath(surface.Exports, surface.NounResult), a.position(node))
	}
}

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

// noteProvided records the nouns and methods in what an engine.create hook returns.
func (a *analysis) noteProvided(engines values) {
	for _, engine := range engines {
		for _, noun := range a.layoutOf(engine, "").parts {
			extendsOwn := false
			for _, object := range a.get(&noun.cell) {
				methods := a.layoutOf(object, "")
				extendsOwn = extendsOwn || methods.spreads != nil || object.kind == apiKind
				for _, method := range methods.parts {
					a.provides = append(a.provides, noun.name+"."+method.name)
				}
			}
			if !extendsOwn {
				a.provides = append(a.provides, noun.name)
				a.keep("noun "+noun.name, unknown, unknown)
			}
		}
	}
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

// match records a matcher's uses, and returns the tests that it implies. A test
// on a nested field has that field's path as its condition.
func (a *analysis) match(matchers values, event *surface.Path, at surface.Position) []proof {
	var proofs []proof
	for _, matcher := range matchers {
		if matcher.kind == objectKind {
			found := a.matchObject(matcher, event.Dot(surface.EventInput), 0)
			if len(matchers) == 1 {
				proofs = found
			}
		} else if matcher.kind == unknownKind {
			a.lost = append(a.lost, Lost{at, event})
		}
	}
	return proofs
}

func (a *analysis) matchObject(matcher *value, path *surface.Path, depth int) []proof {
	parts := a.layoutOf(matcher, "").parts
	slices.Reverse(parts)
	alternatives := func(p *part) values {
		return a.get(&p.cell).each(func(v *value) values {
			if v.kind == arrayKind {
				return a.get(v.items)
			}
			return values{v}
		})
	}
	var own, nested []proof
	for _, p := range parts {
		if literals := alternatives(p).literals(); literals != nil && p.role == property {
			test := &surface.Test{Field: p.name, Values: literals}
			own = append(own, proof{test: test, testKey: test.Key()})
		}
	}
	for _, p := range parts {
		if p.role == computed {
			continue
		}
		owner := path
		for _, sibling := range own {
			if sibling.test.Field != p.name {
				owner = owner.Where(sibling.test)
			}
		}
		field := owner.Dot(p.name)
		a.record(surface.Use{Path: field, Action: surface.Match, At: p.at})
		for _, v := range alternatives(p) {
			if v.kind == objectKind && depth < maxGiveDepth {
				nested = append(nested, a.matchObject(v, field, depth+1)...)
			} else if v.literal != "" && !v.primitive.IsNullish() {
				use := surface.Use{Path: field, Action: surface.Match, Value: surface.Value{Kind: v.primitive, Literal: v.literal}}
				use.At, use.Origin = placeOf(v, p.node.Parent, p.at)
				a.record(use)
			}
		}
	}
	for i := range own {
		if depth > 0 {
			own[i].condition = path
		}
	}
	return append(own, nested...)
}
