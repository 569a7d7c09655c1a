package flow

import (
	"cmp"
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
	minEntryCost    = 100_000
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
	hasEarned         bool
	captured          []*tsgo.Node
}

// isRunning reports whether calling a closure now would be a recursion.
func (account *activity) isRunning(function *Value) bool {
	return account.running != nil && (account.running.outer == function.Frame || account.running.depth >= maxReentry)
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
		v.made = new(a.Context)
	}
	return Values{v}
}

func (a *Analysis) frameFor(function *Value, c Call) (f *Frame, isShared bool) {
	account := a.calls.of(function.Node)
	if account.isRunning(function) {
		return account.running, true
	}
	owner, key := a.Frame, calleeKey{function, c.Node, c.role}
	if owner.callees.get(key) == nil {
		cost := function.Node.End() - function.Node.Pos()
		if account.entries++; account.entries > 1 {
			a.reentered += cost
		}
		if isShared = account.entries > maxEntries || !c.isBranch && a.reentered > minEntryCost+entryCostFactor*a.size; isShared {
			a.reentered -= cost
			owner, key = function.Frame, calleeKey{function: function}
		}
	}
	a.spend(valueCost)
	f = obtain(&owner.callees, key)
	f.Module, f.Scope, f.outer = function.Frame.Module, function.Node, function.Frame
	return f, isShared
}

// Enter runs a closure's body for a call.
func (a *Analysis) Enter(function *Value, c Call) *Frame {
	a.earnFor(function, c)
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
	saved, deadline := a.Context, a.deadline
	if f.isTrunk = !c.isBranch; f.isTrunk {
		a.deadline = 0
	}
	// A shared frame serves many callers, so no caller's tests hold in it.
	if a.Context = (Context{Frame: f}); !isShared {
		a.Guards, a.facts, a.passage = saved.Guards, saved.facts, saved.passage
		if a.enterAsync(function, c); function.made != nil {
			a.Inherit(*function.made)
		}
	}
	f.runs, f.lastPass, f.Exits, account.running, account.lastPass = f.runs+1, a.pass, nil, f, a.pass
	f.endings = endings{}
	a.bindParameters(c.isUncalled)
	fallsThrough := false
	if body := f.Scope.Body(); body == nil || body.Kind == tsgo.KindBlock {
		if fallsThrough = a.exec(body); fallsThrough && f.throws {
			f.plain = append(f.plain, a.Context)
		}
	} else {
		a.leave(body)
	}
	a.noteEnding(f, &saved, fallsThrough)
	a.Context, a.deadline, account.running = saved, deadline, running
	if f.throws && !isShared && c.role == "" {
		a.thrower, a.throwerCall = f, c.Node
	}
	return f
}

// enterAsync decides whether a failure in a function is caught. An async
// function's goes to its promise, and not to the try around the call.
func (c *Context) enterAsync(function *Value, call Call) {
	if function.IsAsync() && call.Node.Kind == tsgo.KindCallExpression && call.role == "" {
		switch around := Parent(call.Node); {
		case HasCatchHandler(call.Node): // save().catch(ignore)
			c.Guards |= surface.Caught
		case around.Kind == tsgo.KindExpressionStatement || around.Kind == tsgo.KindVoidExpression: // try { save() } catch {}
			c.LeaveAttempts()
		}
	}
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

// UsualArguments is how many arguments to pass a function that does not say how many it reads.
const UsualArguments = 3

// ReachedArguments is how many arguments a closure can get at.
func (v *Value) ReachedArguments() int {
	parameters := Parameters(v.Node)
	if v.Frame.readsArguments.get(v.Node) || len(parameters) > 0 && tsgo.RestIndicator(parameters[len(parameters)-1]) != nil {
		return max(len(parameters), UsualArguments)
	}
	return len(parameters)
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
	if f.readsArguments.get(f.Scope) {
		f.arguments = cmp.Or(f.arguments, &Cell{})
		a.Put(f.arguments, a.argumentsFrom(c, 0))
	}
	for i, parameter := range Parameters(f.Scope) {
		if i == len(f.parameters) {
			f.parameters = append(f.parameters, &Cell{})
		}
		given, cell := c.Arg(i), f.parameters[i]
		if tsgo.RestIndicator(parameter) != nil {
			given = a.argumentsFrom(c, i)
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

// argumentsFrom is the array that (...rest) gets. It keeps the arguments apart, unless their number is not known.
func (a *Analysis) argumentsFrom(c Call, first int) Values {
	role := c.role + strconv.Itoa(first)
	rest := a.tupleOf(c.Node, role, c.Args[min(first, len(c.Args)):]...)
	if c.HasSpread {
		return a.ArrayOf(c.Node, role, a.itemsOf(rest, c.Node).Plus(c.Arg(first)))
	}
	return rest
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
			dropped = append(dropped, v)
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
		given = a.annotate(a.orDefault(given, parameter.Initializer()), parameter.Type(), name)
		if a.assign(name, given); parameter.ModifierFlags()&tsgo.ModifierFlagsParameterPropertyModifier != 0 {
			a.setNamed(a.Get(&a.this), Assigned, name, given) // constructor(private api)
		}
	}
}

// leave returns an expression from the current function.
func (a *Analysis) leave(node *tsgo.Node) {
	wasMarked := a.IsMarked
	given := a.Eval(node)
	if tsgo.IsFunctionLike(a.Scope) {
		a.annotate(given, a.Scope.Type(), node)
	}
	a.Put(&a.returned, given)
	a.Exits = append(a.Exits, Exit{a.Context, node, given, false, wasMarked, a.InspectionCount()})
}

func (a *Analysis) yield(node *tsgo.Node) Values {
	sent := a.Get(obtain(&a.outOfSight, sentToGenerator))
	a.Put(&a.thrown, sent)
	given, result := a.Eval(node.Expression()), Anything.Plus(sent)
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
	a.Exits = append(a.Exits, Exit{Context: a.Context, Node: node, Values: given, IsYield: true})
	return result
}

// callOwn calls a closure or a class, with or without new.
func (a *Analysis) callOwn(function *Value, c Call) Values {
	if function.Kind == Class || c.isNew {
		return a.instantiate(function, c)
	}
	return a.resultOf(a.Enter(function, c), c)
}

// resultOf is what a call gets back from a frame.
func (a *Analysis) resultOf(f *Frame, c Call) Values {
	returned, kind := a.Get(&f.returned), Promise
	a.Put(&a.thrown, a.Get(&f.thrown))
	if flags := tsgo.GetFunctionFlags(f.Scope); flags&tsgo.FunctionFlagsGenerator != 0 {
		kind = Generator
	} else if flags&tsgo.FunctionFlagsAsync == 0 {
		return returned
	}
	pending := a.Make(c.Node, "result"+c.role, kind)
	a.Put(pending.Items, a.Get(&f.yields))
	a.Put(pending.Keys, a.Get(&f.thrown))
	a.Put(pending.Result, a.Await(returned, c.Node))
	return Values{pending}
}

// runUncalled enters the functions that nothing was seen to call, since they may
// use external values that they close over, or have annotations to go by.
func (a *Analysis) runUncalled() {
	// Running one may make more, or lose more.
	for made, escaped := 0, 0; ; {
		switch {
		case len(a.spilled) > 0:
			v := a.spilled[0]
			a.spilled = a.spilled[1:]
			a.loseAt(Values{v}, cmp.Or(v.At, a.Position(a.Tree.AsNode())))
		case escaped < len(a.escaped):
			a.runEscaped(a.escaped[escaped])
			escaped++
		case made < len(a.calls.closures):
			a.runIfUncalled(a.calls.closures[made])
			made++
		default:
			return
		}
	}
}

func (a *Analysis) runIfUncalled(function *Value) {
	isStale := function.Frame.lastPass != a.pass && function.Frame.outer != nil
	// Most of a bundled library is never called. A bundle has no types.
	isSpare := a.isFrugal && !function.Frame.isTrunk && function.Frame.isJavaScript()
	if isStale || isSpare || a.calls.of(function.Node).lastPass == a.pass {
		return
	}
	a.Context = Context{Frame: function.Frame}
	c := NewCall(function.Node, "uncalled")
	if c.isUncalled = true; function.Kind == Class || !a.host.Adopt(function) {
		if class := function.Node.Parent; function.Kind != Class && tsgo.IsClassLike(class) {
			c.receiver = a.closure(class, function.Frame)[0].instances
		}
		a.callWithinBudget(function, c)
	}
}
