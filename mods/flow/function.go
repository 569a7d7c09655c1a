package flow

import (
	"slices"
	"strconv"
	"strings"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/surface"
)

// Each call gets a frame of its own, within these limits. Past them, and in a
// recursion, calls share one, which is as sound but less exact.
const (
	maxEntries = 400
	// entryCostFactor bounds the size of all re-entered functions, as a multiple of the program's.
	entryCostFactor = 12
	// maxReentry is how often a wrapper may be inside itself, as in safely(safely(f)).
	maxReentry = 4
	// maxRuns is how often a shared frame runs in one pass.
	maxRuns = 6
	// maxSharedValues bounds a shared frame's arguments. A recursion can make up paths without end.
	maxSharedValues = 48
)

// calls keeps account of which functions there are, and how they have been entered.
type calls struct {
	// closures are all so far, in the order that they were made.
	closures Values
	byNode   table[*tsgo.Node, *activity]
}

// An activity is the account of one written function or class, over all its closures.
type activity struct {
	entries, lastPass int
	running           *Frame
}

func (c *calls) of(node *tsgo.Node) *activity { return obtain(&c.byNode, node) }

type calleeKey struct {
	function *Value
	node     *tsgo.Node
	role     string
}

// closure is the function or class that a node makes in a frame.
func (a *Analysis) closure(node *tsgo.Node, in *Frame) Values {
	kind := Function
	if tsgo.IsClassLike(node) {
		kind = Class
	}
	v := in.sites.get(site{node: node, kind: kind})
	if v == nil {
		v = in.Make(node, "", kind)
		a.calls.closures = append(a.calls.closures, v)
	}
	// A declared function is hoisted, so the tests around its line say nothing about it.
	if in == a.Frame && node.Kind != tsgo.KindFunctionDeclaration {
		v.made = a.Context
	}
	return Values{v}
}

func (a *Analysis) frameFor(function *Value, c Call) (f *Frame, isShared bool) {
	account := a.calls.of(function.Node)
	if running := account.running; running != nil && (running.outer == function.Frame || running.depth >= maxReentry) {
		return running, true
	}
	owner, key := a.Frame, calleeKey{function, c.Node, c.role}
	if owner.callees.get(key) == nil {
		cost := function.Node.End() - function.Node.Pos()
		if account.entries++; account.entries > 1 {
			a.reentered += cost
		}
		if isShared = account.entries > maxEntries || a.reentered > minSteps/20+entryCostFactor*a.size; isShared {
			a.reentered -= cost
			owner, key = function.Frame, calleeKey{function: function}
		}
	}
	f = obtain(&owner.callees, key)
	f.Module, f.Scope, f.outer = function.Frame.Module, function.Node, function.Frame
	return f, isShared
}

// Enter runs a closure's body for a call.
func (a *Analysis) Enter(function *Value, c Call) *Frame {
	f, isShared := a.frameFor(function, c)
	account := a.calls.of(f.Scope)
	hasGrown, running := a.passArguments(f, c, isShared), account.running
	if f.lastPass != a.pass {
		f.runs = 0
	}
	// A shared frame runs again for new arguments, or they would move one call in each pass.
	if running == f || isShared && f.runs > 0 && (!hasGrown || f.runs >= maxRuns) {
		return f
	}
	if f.depth = 0; running != nil {
		f.depth = running.depth + 1
	}
	saved := a.Context
	// A shared frame serves many callers, so no caller's tests hold in it.
	if a.Context = (Context{Frame: f}); !isShared {
		a.Guards, a.facts = calleeGuards(function, c, saved.Guards), saved.facts
		a.Inherit(function.made)
	}
	f.runs, f.lastPass, f.Exits, account.running, account.lastPass = f.runs+1, a.pass, nil, f, a.pass
	a.bindParameters(c.isUncalled)
	if body := f.Scope.Body(); body == nil || body.Kind == tsgo.KindBlock {
		a.exec(body)
	} else {
		a.leave(body)
	}
	a.Context, account.running = saved, running
	return f
}

// calleeGuards says whether a failure in a function is caught. An async
// function's goes to its promise, and not to the try around the call.
func calleeGuards(function *Value, c Call, guards surface.Guard) surface.Guard {
	if function.is(tsgo.FunctionFlagsAsync) && c.Node.Kind == tsgo.KindCallExpression && c.role == "" {
		switch around := Parent(c.Node); {
		case hasCatchHandler(c.Node): // save().catch(ignore)
			return guards | surface.Caught
		case around.Kind == tsgo.KindExpressionStatement || around.Kind == tsgo.KindVoidExpression: // try { save() } catch {}
			return guards &^ surface.Caught
		}
	}
	return guards
}

func (v *Value) is(flag tsgo.FunctionFlags) bool { return tsgo.GetFunctionFlags(v.Node)&flag != 0 }

// IsGenerator reports whether a closure is written with a star.
func (v *Value) IsGenerator() bool { return v.is(tsgo.FunctionFlagsGenerator) }

// IsAsync reports whether a closure is written with async.
func (v *Value) IsAsync() bool { return v.is(tsgo.FunctionFlagsAsync) }

// NeededArguments counts a closure's parameters, up to the last that it counts on.
// Of (a, _b, c = 1, ...d), that is a.
func (v *Value) NeededArguments() (count int) {
	for i, parameter := range Parameters(v.Node) {
		name, _ := PlainName(parameter.Name())
		if parameter.Initializer() == nil && parameter.QuestionToken() == nil && tsgo.RestIndicator(parameter) == nil && !strings.HasPrefix(name, "_") {
			count = i + 1
		}
	}
	return count
}

// Parameters leaves out TypeScript's "this", which takes no argument.
func Parameters(function *tsgo.Node) []*tsgo.Node {
	parameters := function.Parameters()
	if len(parameters) > 0 && IsNamed(parameters[0].Name(), "this") {
		return parameters[1:]
	}
	return parameters
}

func (a *Analysis) passArguments(f *Frame, c Call, isShared bool) (hasGrown bool) {
	a.Put(&f.this, c.receiver)
	for i, parameter := range Parameters(f.Scope) {
		if i == len(f.parameters) {
			f.parameters = append(f.parameters, &Cell{})
		}
		given, cell := c.Arg(i), f.parameters[i]
		if tsgo.RestIndicator(parameter) != nil {
			// (...rest) keeps its arguments apart, unless their number is not known.
			role := c.role + strconv.Itoa(i)
			if given = a.tupleOf(c.Node, role, c.Args[min(i, len(c.Args)):]...); c.HasSpread {
				given = a.ArrayOf(c.Node, role, a.itemsOf(given, c.Node).Plus(c.Arg(i)))
			}
		}
		before := len(cell.held)
		if isShared {
			given = a.limitShared(cell, given, c.ArgNode(i))
		}
		a.Put(cell, given)
		hasGrown = hasGrown || len(cell.held) > before
	}
	return hasGrown
}

// limitShared drops the deep external values that a shared parameter has no room
// for, as in "function walk(v) { walk(v.left); walk(v.right) }".
func (a *Analysis) limitShared(parameter *Cell, given Values, node *tsgo.Node) Values {
	room := maxSharedValues - len(parameter.held)
	if len(given) <= room {
		return given
	}
	var dropped Values
	kept := slices.DeleteFunc(slices.Clone(given), func(v *Value) bool {
		if v.Kind != External || v.Path.Depth() < 2 || slices.Contains(parameter.held, v) {
			return false
		}
		if room--; room < 0 {
			dropped = Values{v}
		}
		return room < 0
	})
	a.Lose(dropped, node)
	return kept
}

func (a *Analysis) bindParameters(isUncalled bool) {
	for i, parameter := range Parameters(a.Scope) {
		given, name := a.Get(a.parameters[i]), parameter.Name()
		if isUncalled && len(given) == 0 {
			given = a.host.Parameter(name)
		}
		given = a.host.Annotate(a.orDefault(given, parameter.Initializer()), parameter.Type())
		if a.assign(name, given); parameter.ModifierFlags()&tsgo.ModifierFlagsParameterPropertyModifier != 0 {
			a.setNamed(a.Get(&a.this), Assigned, name, given) // constructor(private api)
		}
	}
}

// leave returns an expression from the current function.
func (a *Analysis) leave(node *tsgo.Node) {
	given := a.Eval(node)
	if tsgo.IsFunctionLike(a.Scope) {
		a.host.Annotate(given, a.Scope.Type())
	}
	a.Put(&a.returned, a.asVersionFlag(given))
	a.Exits = append(a.Exits, Exit{a.Context, node, given, false})
}

func (a *Analysis) yield(node *tsgo.Node) Values {
	given, result := a.Eval(node.Expression()), Anything
	if node.AsYieldExpression().AsteriskToken != nil {
		// yield* passes on a stream's items, and gives what the stream returns.
		a.Treat(given, surface.AsStream, node)
		result = given.Each(func(v *Value) Values {
			if v.Kind == External {
				return a.Child(v, surface.Step{Op: surface.Ending}, node)
			}
			return a.Get(v.Result)
		})
		given = a.itemsOf(given, node)
	}
	a.Put(&a.yields, given)
	a.Exits = append(a.Exits, Exit{a.Context, node, given, true})
	return result
}

// resultOf is what a call gets back from a frame.
func (a *Analysis) resultOf(f *Frame, c Call) Values {
	returned, kind := a.Get(&f.returned), Promise
	// atLeast(version, '2.1.319') mostly returns a plain true or false, yet it tests the version.
	if len(returned) > 0 && !returned.Has(External) && !returned.Has(Object) {
		returned = returned.From(c.Args...)
	}
	if flags := tsgo.GetFunctionFlags(f.Scope); flags&tsgo.FunctionFlagsGenerator != 0 {
		kind = Generator
	} else if flags&tsgo.FunctionFlagsAsync == 0 {
		return returned
	}
	pending := a.Make(c.Node, "result"+c.role, kind)
	a.Put(pending.Items, a.Get(&f.yields))
	a.Put(pending.Result, a.Await(returned, c.Node))
	return Values{pending}
}

// runUncalled enters the functions that nothing was seen to call, since they may
// use external values that they close over, or have annotations to go by.
func (a *Analysis) runUncalled() {
	// Running one may make more.
	for i := 0; i < len(a.calls.closures); i++ {
		function := a.calls.closures[i]
		isStale := function.Frame.lastPass != a.pass && function.Frame.outer != nil
		if isStale || a.calls.of(function.Node).lastPass == a.pass {
			continue
		}
		a.Context = Context{Frame: function.Frame}
		c := NewCall(function.Node, "uncalled")
		if c.isUncalled = true; function.Kind == Class {
			a.instantiate(function, c)
		} else if !a.host.Adopt(function) {
			if class := function.Node.Parent; tsgo.IsClassLike(class) {
				c.receiver = a.closure(class, function.Frame)[0].instances
			}
			a.Enter(function, c)
		}
	}
}
