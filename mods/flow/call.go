package flow

import (
	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/surface"
)

// A call is one call site, with its arguments evaluated.
type call struct {
	node *tsgo.Node
	// name is the callee's last name, where a finding on the call belongs.
	name      *tsgo.Node
	this      values
	arguments []values
	// nodes are the arguments as written, where they are.
	nodes []*tsgo.Node
	// hasSpread is set if the number of arguments is not known.
	hasSpread bool
	// role tells apart the calls that the analysis makes at one node.
	role string
	// isUncalled is set for a function that nothing is seen to call.
	isUncalled bool
}

func (c call) argument(i int) values {
	switch {
	case i >= 0 && i < len(c.arguments):
		return c.arguments[i]
	case c.hasSpread && len(c.arguments) > 0:
		return c.arguments[len(c.arguments)-1]
	}
	return nil
}

func (c call) nodeOf(i int) *tsgo.Node {
	if i >= 0 && i < len(c.nodes) {
		return c.nodes[i]
	}
	return c.node
}

// with is a call that this one makes to a callback.
func (c call) with(role string, arguments ...values) call {
	return call{node: c.node, name: c.name, role: c.role + role, arguments: arguments}
}

func (a *analysis) evalCall(node *tsgo.Node) values {
	callee := unwrap(node.Expression())
	c := call{node: node, name: callee}
	isMember := callee.Kind == tsgo.KindPropertyAccessExpression || callee.Kind == tsgo.KindElementAccessExpression
	var functions values
	switch {
	case isMember:
		c.this = a.receiver(callee)
	case callee.Kind != tsgo.KindSuperKeyword:
		functions = a.eval(callee)
	}
	a.evalArguments(&c, node.Arguments())
	var result values
	switch {
	case callee.Kind == tsgo.KindSuperKeyword:
		a.construct(a.this(), a.superclasses(), c)
		return nil
	case callee.Kind == tsgo.KindPropertyAccessExpression && callee.Expression().Kind == tsgo.KindSuperKeyword:
		c.name = callee.Name()
		functions = a.method(nil, a.superclasses(), c.name.Text(), c.name)
	case callee.Kind == tsgo.KindPropertyAccessExpression:
		c.name = callee.Name()
		var others values
		for _, receiver := range c.this {
			if returned, isBuiltin := a.callMethod(receiver, c.name.Text(), c); isBuiltin {
				result = union(result, returned)
			} else {
				others = append(others, receiver)
			}
		}
		functions, c.this = a.member(callee, others), others
	case isMember:
		functions = a.member(callee, c.this)
	}
	if node.Kind == tsgo.KindCallExpression && node.QuestionDotToken() != nil {
		a.mark(functions, surface.Defaulted)
	}
	if len(functions) == 0 && (!isMember || len(c.this) > 0) {
		a.loseArguments(c)
	}
	return union(result, a.call(functions, c))
}

func (a *analysis) evalArguments(c *call, nodes []*tsgo.Node) {
	for _, node := range nodes {
		if node.Kind != tsgo.KindSpreadElement {
			c.arguments, c.nodes = append(c.arguments, a.eval(node)), append(c.nodes, node)
			continue
		}
		a.spreadInto(c, a.eval(node.Expression()), node)
	}
}

func (a *analysis) spreadInto(c *call, lists values, node *tsgo.Node) {
	if len(lists) == 1 && lists[0].tuple != nil {
		for _, element := range lists[0].tuple {
			c.arguments, c.nodes = append(c.arguments, a.get(element)), append(c.nodes, node)
		}
		return
	}
	c.arguments, c.nodes, c.hasSpread = append(c.arguments, a.iterate(lists, node)), append(c.nodes, node), true
}

func (a *analysis) loseArguments(c call) {
	for i, argument := range c.arguments {
		a.lose(argument, c.nodeOf(i))
	}
}

// call calls every value that a callee can be.
func (a *analysis) call(functions values, c call) values {
	return functions.each(func(callee *value) values {
		switch callee.kind {
		case functionKind:
			if callee.node.Kind == tsgo.KindCallExpression {
				return a.callBound(callee, c)
			}
			return a.resultOf(a.enter(callee, c), c)
		case classKind:
			return a.instantiate(callee, c)
		case apiKind:
			return a.callAPI(callee, c)
		case globalKind:
			return a.callGlobal(callee.name, c)
		case onKind:
			return a.callOn(c)
		case nextKind:
			return a.callNext(callee, c)
		case resolverKind:
			a.put(callee.result, a.await(c.argument(0), c.node))
			return nil
		case unknownKind:
			a.loseArguments(c)
			return derived(derived(unknown, c.arguments...), values{callee})
		}
		return nil
	})
}

// callLater calls functions as the engine will: outside any try that is open here.
func (a *analysis) callLater(functions values, node *tsgo.Node, role string, arguments ...values) {
	saved := a.context
	a.guards &^= surface.Caught
	a.call(functions, call{node: node, name: node, role: role, arguments: arguments})
	a.context = saved
}

// hasCatchHandler reports whether a chain such as f().then(g).catch(h) follows a call.
func hasCatchHandler(node *tsgo.Node) bool {
	for {
		access := holder(node)
		if access.Kind != tsgo.KindPropertyAccessExpression || access.Parent.Kind != tsgo.KindCallExpression {
			return false
		}
		node = access.Parent
		if name := access.Name().Text(); name == "catch" || name == "then" && len(node.Arguments()) > 1 {
			return true
		}
	}
}

// callBound calls the result of f.bind(this, ...arguments).
func (a *analysis) callBound(bound *value, c call) values {
	if bound.isBusy {
		return nil
	}
	bound.isBusy = true
	defer func() { bound.isBusy = false }()
	var leading []values
	for _, argument := range bound.tuple {
		leading = append(leading, a.get(argument))
	}
	if len(leading) > 0 {
		c.this, c.arguments, c.nodes = leading[0], append(leading[1:], c.arguments...), nil
	}
	return a.call(a.get(bound.result), c)
}
