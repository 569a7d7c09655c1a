package flow

import (
	"slices"
	"strconv"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/surface"
)

type calleeKey struct {
	function *value
	node     *tsgo.Node
	role     string
}

// closure is the function or class that a node makes in a frame.
func (a *analysis) closure(node *tsgo.Node, in *frame) values {
	key := site{node: node}
	v := in.sites.get(key)
	if v == nil {
		v = &value{kind: functionKind, node: node, at: in.file.position(node), frame: in}
		if tsgo.IsClassLike(node) {
			v.kind = classKind
		}
		in.sites.set(key, v)
		a.functions = append(a.functions, v)
	}
	if in == a.frame && node.Kind != tsgo.KindFunctionDeclaration {
		v.made = a.context
	}
	return values{v}
}

// frameFor gives each call its own frame, within a budget. Past it, and in a
// recursion, calls share one, which is as sound but less exact.
func (a *analysis) frameFor(function *value, c call) (f *frame, isShared bool) {
	if running := a.active[function.node]; running != nil && (running.outer == function.frame || running.depth >= maxReentry) {
		return running, true
	}
	owner, key := a.frame, calleeKey{function, c.node, c.role}
	if owner.callees[key] == nil {
		cost := function.node.End() - function.node.Pos()
		if a.entries[function.node]++; a.entries[function.node] > 1 {
			a.spent += cost
		}
		if isShared = a.entries[function.node] > maxEntries || a.spent > minSteps/20+entryCostFactor*a.size; isShared {
			a.spent -= cost
			owner, key = function.frame, calleeKey{function: function}
		}
	}
	if owner.callees[key] == nil {
		if owner.callees == nil {
			owner.callees = map[calleeKey]*frame{}
		}
		owner.callees[key] = &frame{node: function.node, file: function.frame.file, module: function.frame.module, outer: function.frame}
	}
	return owner.callees[key], isShared
}

// maxRuns is how often a shared frame runs in one pass.
const maxRuns = 6

// maxReentry is how often one wrapper may be inside itself, around different functions.
const maxReentry = 4

// enter runs a function's body for a call.
func (a *analysis) enter(function *value, c call) *frame {
	f, isShared := a.frameFor(function, c)
	hasGrown, running := a.passArguments(f, c, isShared), a.active[f.node]
	if f.pass != a.pass {
		f.runs = 0
	}
	// A shared frame runs again for new arguments, or they would move one call in each pass.
	if running == f || isShared && f.runs > 0 && (!hasGrown || f.runs >= maxRuns) {
		return f
	}
	f.runs++
	saved := a.context
	if isShared {
		a.context = context{}
	} else {
		a.context = a.calleeContext(function, c)
	}
	if f.depth = 0; running != nil {
		f.depth = running.depth + 1
	}
	a.frame, f.pass, f.exits, a.active[f.node], a.called[f.node] = f, a.pass, nil, f, a.pass
	a.bindParameters(f, c.isUncalled)
	if body := f.node.Body(); body != nil && body.Kind == tsgo.KindBlock {
		a.exec(body)
	} else if body != nil {
		a.leave(body, a.eval(body))
	}
	a.context, a.active[f.node] = saved, running
	return f
}

// calleeContext is what holds at a call, and what held where the function was made.
func (a *analysis) calleeContext(function *value, c call) context {
	inner := context{guards: a.guards | function.made.guards&surface.VersionTested, facts: a.facts.with(function.made.facts.since(a.facts)...)}
	if isAsync(function.node) && c.node.Kind == tsgo.KindCallExpression && c.role == "" {
		switch around := holder(c.node); {
		case hasCatchHandler(c.node):
			inner.guards |= surface.Caught
		case around.Kind == tsgo.KindExpressionStatement || around.Kind == tsgo.KindVoidExpression:
			inner.guards &^= surface.Caught // nothing waits for it, so its failure passes the try by
		}
	}
	return inner
}

func isAsync(function *tsgo.Node) bool {
	return tsgo.GetFunctionFlags(function)&tsgo.FunctionFlagsAsync != 0
}

func isGenerator(function *tsgo.Node) bool {
	return tsgo.GetFunctionFlags(function)&tsgo.FunctionFlagsGenerator != 0
}

func parametersOf(function *tsgo.Node) []*tsgo.Node {
	parameters := function.Parameters()
	if len(parameters) > 0 && parameters[0].Name().Kind == tsgo.KindIdentifier && parameters[0].Name().Text() == "this" {
		return parameters[1:]
	}
	return parameters
}

func (a *analysis) passArguments(f *frame, c call, isShared bool) (hasGrown bool) {
	a.put(&f.this, c.this)
	for i, parameter := range parametersOf(f.node) {
		if i == len(f.parameters) {
			f.parameters = append(f.parameters, &cell{})
		}
		given := c.argument(i)
		if parameter.AsParameterDeclaration().DotDotDotToken != nil {
			rest, role := c.arguments[min(i, len(c.arguments)):], c.role+strconv.Itoa(i)
			if given = a.tupleOf(c.node, role, rest...); c.hasSpread {
				given = a.arrayOf(c.node, role, union(a.itemsOf(given, c.node), c.argument(i)))
			}
		}
		before := len(f.parameters[i].held)
		if isShared {
			given = a.fitInto(f.parameters[i], given, c.nodeOf(i))
		}
		a.put(f.parameters[i], given)
		hasGrown = hasGrown || len(f.parameters[i].held) > before
	}
	return hasGrown
}

// maxSharedValues bounds the data that a shared frame works on. A recursion can
// make up paths without end.
const maxSharedValues = 48

func (a *analysis) fitInto(parameter *cell, given values, node *tsgo.Node) values {
	room := maxSharedValues - len(parameter.held)
	if len(given) <= room {
		return given
	}
	var dropped values
	kept := slices.DeleteFunc(slices.Clone(given), func(v *value) bool {
		if v.kind != apiKind || v.path.Depth() < 2 || slices.Contains(parameter.held, v) {
			return false
		}
		if room--; room < 0 {
			dropped = values{v}
		}
		return room < 0
	})
	a.lose(dropped, node)
	return kept
}

func (a *analysis) bindParameters(f *frame, isUncalled bool) {
	for i, parameter := range parametersOf(f.node) {
		given := a.get(f.parameters[i])
		if isUncalled && len(given) == 0 {
			given = a.guessParameter(parameter)
		}
		given = a.annotate(a.orDefault(given, parameter.Initializer()), parameter.Type())
		a.bind(parameter.Name(), given)
		if parameter.ModifierFlags()&tsgo.ModifierFlagsParameterPropertyModifier != 0 && parameter.Name().Kind == tsgo.KindIdentifier {
			a.setField(a.get(&f.this), []string{parameter.Name().Text()}, parameter.Name(), given)
		}
	}
}

// resultOf is what a call gets back from a frame.
func (a *analysis) resultOf(f *frame, c call) values {
	returned := a.get(&f.returned)
	// A comparison of versions mostly returns plain true and false.
	if len(returned) > 0 && !returned.has(apiKind) && !returned.has(objectKind) {
		returned = derived(returned, c.arguments...)
	}
	switch {
	case isGenerator(f.node):
		generator := a.made(c.node, "generator"+c.role, generatorKind)
		a.put(generator.items, a.get(&f.yields))
		a.put(generator.result, a.await(returned, c.node))
		return values{generator}
	case isAsync(f.node):
		promise := a.made(c.node, "async"+c.role, promiseKind)
		a.put(promise.result, a.await(returned, c.node))
		return values{promise}
	}
	return returned
}

// runUncalled enters the functions that nothing was seen to call, since they
// may use the $ that they close over, or have annotations to go by.
func (a *analysis) runUncalled() {
	for i := 0; i < len(a.functions); i++ {
		function := a.functions[i]
		if a.called[function.node] == a.pass || function.frame.pass != a.pass && function.frame.outer != nil {
			continue
		}
		a.context = context{frame: function.frame}
		c := call{node: function.node, name: function.node, role: "uncalled", isUncalled: true}
		if function.kind == classKind {
			a.instantiate(function, c)
		} else if !a.callAsAnnotated(function) {
			if tsgo.IsClassLike(function.node.Parent) {
				c.this = a.instancesOf(function)
			}
			a.enter(function, c)
		}
	}
}
