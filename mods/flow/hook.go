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
