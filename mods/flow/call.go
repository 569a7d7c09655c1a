package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/surface"
)

// A Call is one call site, with its arguments evaluated.
type Call struct {
	Node *tsgo.Node
	// Callee is the callee's last name, where a finding on the call belongs.
	Callee *tsgo.Node
	Args   []Values
	// HasSpread is set if the number of arguments is not known.
	HasSpread bool

	receiver Values
	// written are the arguments' nodes, where they have any.
	written []*tsgo.Node
	// role tells apart the calls that the analysis makes at one node.
	role string
	// isUncalled is set for a function that nothing is seen to call.
	isUncalled bool
	isNew      bool
	// isBranch is set for a call that runs on an allowance.
	isBranch bool
}

// NewCall is a call that is not written in the program, and is counted as made at a node.
func NewCall(node *tsgo.Node, role string, args ...Values) Call {
	return Call{Node: node, Callee: node, role: role, Args: args}
}

// Callback is a call that this one makes in turn.
func (c Call) Callback(role string, args ...Values) Call {
	return Call{Node: c.Node, Callee: c.Callee, role: c.role + role, Args: args}
}

// Arg is what an argument can be. In f(a, ...rest), every one after a is an item of rest.
func (c Call) Arg(i int) Values {
	if c.HasSpread {
		i = min(i, len(c.Args)-1)
	}
	if i < 0 || i >= len(c.Args) {
		return nil
	}
	return c.Args[i]
}

// ArgNode is an argument as written, or else the whole call.
func (c Call) ArgNode(i int) *tsgo.Node {
	if i >= 0 && i < len(c.written) {
		return c.written[i]
	}
	return c.Node
}

func (c *Call) add(argument Values, node *tsgo.Node) {
	c.Args, c.written = append(c.Args, argument), append(c.written, node)
}

func (a *Analysis) evalCall(node *tsgo.Node) (result Values) {
	callee := Unwrap(node.Expression())
	c := Call{Node: node, Callee: callee, isNew: node.Kind == tsgo.KindNewExpression}
	isMember := tsgo.IsAccessExpression(callee)
	var functions Values
	if isMember {
		c.receiver = a.receiverOf(node, callee)
	} else {
		functions = a.Eval(callee)
	}
	c.Args, c.written = slices.Grow(c.Args, len(node.Arguments())), slices.Grow(c.written, len(node.Arguments()))
	for _, argument := range node.Arguments() {
		if argument.Kind == tsgo.KindSpreadElement {
			a.spreadInto(&c, a.Eval(argument.Expression()), argument)
		} else {
			c.add(a.Eval(argument), argument)
		}
	}
	switch {
	case callee.Kind == tsgo.KindSuperKeyword:
		a.construct(a.thisValues(callee), a.superclasses(), c)
		return nil
	case callee.Kind == tsgo.KindElementAccessExpression:
		key := callee.AsElementAccessExpression().ArgumentExpression
		if isIteratorKey(key) { // list[Symbol.iterator]()
			return a.iteratorsOf(c.receiver, node)
		}
		functions = a.member(callee, c.receiver)
	case isMember && callee.Expression().Kind == tsgo.KindSuperKeyword:
		c.Callee = callee.Name()
		functions = a.inherited(c.receiver, a.superclasses(), c.Callee.Text(), c.Callee)
	case isMember:
		// In x.map(f), x may be an array on one run and an object with its own map on another.
		c.Callee = callee.Name()
		var others Values
		for _, receiver := range c.receiver {
			if returned, isBuiltin := (builtin{a, c}).callMethod(receiver, c.Callee.Text()); isBuiltin {
				a.noteMethod(c, c.Callee.Text(), receiver)
				result = result.Plus(returned)
			} else {
				others = append(others, receiver)
			}
		}
		functions, c.receiver = a.member(callee, others), others
	}
	if node.Kind == tsgo.KindCallExpression && node.QuestionDotToken() != nil {
		a.guard(functions, surface.Defaulted) // f?.()
	} else if len(functions) == 0 && (!isMember || len(c.receiver) > 0) {
		a.loseArguments(c)
	}
	return result.Plus(a.Invoke(functions, c))
}

func (a *Analysis) spreadInto(c *Call, lists Values, node *tsgo.Node) {
	if len(lists) != 1 || a.rows(lists[0]) == nil {
		c.add(a.iterate(lists, node), node)
		c.HasSpread = true
		return
	}
	// f(...[a, b]) is f(a, b).
	for _, item := range a.Tuple(lists[0]) {
		c.add(item, node)
	}
}

// loseArguments is for a callee of which nothing is known. It may yet turn up in a later
// pass, so only the external values are lost, which leaves no mark.
func (a *Analysis) loseArguments(c Call) {
	for i, argument := range c.Args {
		a.Lose(argument.Without(func(v *Value) bool { return v.Path == nil }), c.ArgNode(i))
	}
}

// Invoke calls every value that a callee can be.
func (a *Analysis) Invoke(functions Values, c Call) Values {
	return functions.Each(func(callee *Value) Values {
		if a.Step(); callee.OnCall != nil {
			return callee.OnCall(c)
		}
		switch callee.Kind {
		case Function, Class:
			return a.callWithinBudget(callee, c)
		case External:
			return a.host.Call(callee, c)
		case Standard:
			return a.deriveGlobal(builtin{a, c}.callGlobal(callee.name), c, callee.name)
		case Unknown:
			return a.deriveCall(a.unfollowed(c).Plus(callee.unknownPart()), c, "", Values{callee})
		}
		return nil
	})
}
