package claudecode

import (
	"strings"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/mods/flow"
	"moddrift/surface"
)

const (
	// nounResult is the type of the result of an event that a plugin's own noun raises.
	nounResult = surface.Module + ":NounEventResult"
	// hookStream is the type of what next gives for an event that streams.
	hookStream = surface.Module + ":HookStream"
)

// A next is one hook's place in an event's chain: what it passes down, gets back and answers.
type next struct {
	*host
	event *surface.Path
	input *flow.Value
	// traced is nil unless the analysis traces.
	traced *Hook
}

// value makes a native value the hook's third parameter.
func (n next) value(v *flow.Value) flow.Values {
	v.Path, v.Behaviour = n.event, flow.Behaviour{OnCall: n.call, OnMethod: n.callMethod, OnField: n.field}
	return flow.Values{v}
}

// call is next(e): it hands over an input, and gives the event's result and chunks.
func (n next) call(c flow.Call) flow.Values {
	if len(c.Args) == 0 { // next(), with no e
		n.Record(surface.Use{Path: n.input.Path, Action: surface.Give, Value: surface.Value{Kind: surface.Undefined}, At: n.Position(c.Callee)})
	}
	input, given := n.input.Path, c.Arg(0)
	if given.IsOne(flow.Object) {
		// next({ ...e, command }) is for the same arm as e is here.
		if given = n.Refine(n.Layout("", given[0]).Spreads); len(given) == 1 && given[0].Identity == n.input.Identity {
			input = given[0].Path
		}
	}
	n.Give(c.Arg(0), input, n.Position(c.ArgNode(0)))
	n.tracePass(c)
	event := n.eventFor(given)
	pending := n.Make(c.Node, "beneath "+event.Key(), flow.Promise)
	if event.Start().Name == surface.CreateEvent {
		n.Put(pending.Result, n.engine)
	} else {
		n.Put(pending.Result, flow.Values{n.Root(c.Node, event.Dot(surface.EventResult))})
		n.Put(pending.Items, flow.Values{n.Root(c.Node, event.Dot(surface.EventChunk))})
	}
	pending.OnField = func(name string, node *tsgo.Node) (flow.Values, bool) {
		if name == "result" { // const stream = next(e); ...; await stream.result
			n.Record(surface.Use{Path: surface.NewPath(surface.Exports, hookStream).Dot(name), At: n.Position(node)})
		}
		return flow.Values{pending}, name == "result"
	}
	return flow.Values{pending}
}

// eventFor is the event that an input is known to be of, narrowed to its tools:
//
//	if (e.tool === 'Bash') return next(e) // gives Bash's result
func (n next) eventFor(input flow.Values) *surface.Path {
	event := n.event
	if input = n.Refine(input); input.IsOne(flow.External) {
		for _, path := range input[0].Path.Prefixes() {
			switch test := path.Test; {
			case path.Op != surface.Narrow:
			case test.Check == surface.IsEvent && len(test.Values) == 1 && surface.IsGlob(n.event.Start().Name):
				event = surface.NewPath(surface.Events, test.Values[0].Text())
			case test.Selects() && test.Field == surface.ToolField:
				event = event.Start().Where(test)
			}
		}
	}
	return event
}

// field reads a member of next.
func (n next) field(name string, node *tsgo.Node) (flow.Values, bool) {
	path := n.path()
	field := n.Read(n.Root(node, path), name, node)
	if name == surface.NextEvent && path.Name != surface.HookNext && len(field) == 1 { // if (next.event === 'tool.call') narrows e
		field[0].Identity.Names = n.input
	}
	return field, true
}

// path is next's own, whose type depends on the pattern that was hooked.
func (n next) path() *surface.Path {
	member := surface.HookNext
	if pattern := n.event.Start().Name; pattern == "*" {
		member = surface.HookStarNext
	} else if surface.IsGlob(pattern) {
		member = surface.HookGlobNext
	}
	return surface.NewPath(surface.Hook, member)
}

func (n next) callMethod(name string, c flow.Call) (flow.Values, bool) {
	if name != "to" && name != surface.NextIs {
		return nil, false
	}
	methods, _ := n.field(name, c.Callee)
	if name == "to" { // next.to(e, tier) is next(e), with more arguments
		n.traceSkip(c)
		for _, method := range methods {
			n.giveArguments(method, c, len(c.Args), 0)
		}
		return n.call(c), true
	}
	for _, method := range methods {
		if !c.HasSpread {
			n.Record(surface.Use{Action: surface.Invoke, Path: method.Path.Then(surface.Step{Op: surface.Call, Count: len(c.Args)}), At: n.Position(c.Callee)})
			n.giveArguments(method, c, len(c.Args), 0, 1)
		}
	}
	// if (next.is('tool.call', e)) compares the event's name, and narrows e.
	for _, pattern := range c.Arg(0) {
		if pattern.Literal != "" {
			n.Record(primitiveUse(pattern, surface.Use{Path: n.path().Dot(surface.NextEvent), Action: surface.Compare, At: n.Position(c.ArgNode(0))}))
		}
	}
	patterns, input := c.Arg(0).Literals(), c.Arg(1)
	if len(patterns) != 1 {
		input = nil
	}
	return n.TypeGuard(input, surface.Test{Check: surface.IsEvent, Values: patterns}, c.Node), true
}

// takeExits takes each return and yield of a hook, under the tests that hold at it.
func (n next) takeExits(exits []flow.Exit) {
	saved := n.Context
	for _, exit := range exits {
		if n.Context = exit.Context; exit.IsYield {
			n.take(exit.Values, surface.EventChunk, exit.Node)
		} else {
			exit.Values = n.Await(exit.Values, exit.Node)
			n.traceAnswer(exit)
			n.take(exit.Values, surface.EventResult, exit.Node)
		}
	}
	n.Context = saved
}

// take takes what a hook gives as its event's result or chunk.
func (n next) take(given flow.Values, part string, node *tsgo.Node) {
	name := n.event.Start().Name
	if name == surface.CreateEvent {
		n.noteProvided(given)
		return
	}
	// Returning nothing, or the stream beneath, makes no claim about the result.
	given = given.Without(func(v *flow.Value) bool { return v.Type == surface.Undefined || v.Kind == flow.Generator })
	n.Give(given, n.eventFor(flow.Values{n.input}).Dot(part), n.Position(node))
	// No release declares the events of the mod's own noun, but all their results have one type.
	if noun, _, _ := strings.Cut(name, "."); part == surface.EventResult && n.Get(n.ownNouns.at(surface.Literal(noun))) != nil {
		n.Give(given.Only(flow.Object), surface.NewPath(surface.Exports, nounResult), n.Position(node))
	}
}

// noteProvided records the nouns and methods in what an engine.create hook returns:
//
//	return { ...(await next(e)), notes: { add() {} } }
func (n next) noteProvided(engines flow.Values) {
	for _, engine := range engines {
		for _, noun := range n.Layout("", engine).Properties {
			isExtended := false // as in fs: { ...built.fs, add() {} }
			for _, object := range n.Get(noun.Cell) {
				methods := n.Layout("", object)
				isExtended = isExtended || methods.Spreads != nil || object.Kind == flow.External
				for _, method := range methods.Properties {
					n.found.Provides = append(n.found.Provides, noun.Name+"."+method.Name)
				}
			}
			if !isExtended {
				n.found.Provides = append(n.found.Provides, noun.Name)
				n.Put(n.ownNouns.at(surface.Literal(noun.Name)), flow.Anything.Plus(n.Get(noun.Cell)))
			}
		}
	}
}
