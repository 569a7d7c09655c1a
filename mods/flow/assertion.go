package flow

import (
	tsgo "github.com/microsoft/typescript-go/moddrift"
)

// endings is how a frame's latest run ended, as far as its Exits do not say.
type endings struct {
	throws bool
	// plain holds what is known at each return with no value, and at the end of a function that throws.
	plain []Context
	// thrower is the last function that this frame called which may throw, and throwerCall is that call.
	thrower     *Frame
	throwerCall *tsgo.Node
}

// afterCall carries what a function has made sure of into its caller, and reports
// whether it returns at all. The node is any expression that is a whole statement.
//
//	function assertText(v) { if (typeof v !== 'string') throw new Error('not text') }
//	assertText(body); body.trim()
func (a *Analysis) afterCall(node *tsgo.Node) bool {
	callee := a.thrower
	if callee == nil {
		return true
	}
	a.thrower, node = nil, Unwrap(node)
	isAwaited := node.Kind == tsgo.KindAwaitExpression
	if isAwaited {
		node = Unwrap(node.Expression())
	}
	flags := tsgo.GetFunctionFlags(callee.Scope)
	if node != a.throwerCall || flags&tsgo.FunctionFlagsGenerator != 0 || flags&tsgo.FunctionFlagsAsync != 0 && !isAwaited || !a.hasOneCallee(node) {
		return true
	}
	a.throws = true
	ends := callee.plain
	for _, exit := range callee.Exits {
		ends = append(ends, exit.Context)
	}
	if len(ends) == 0 {
		return false // if (!isText(body)) fail('not text')
	}
	after := ends[0]
	for _, end := range ends[1:] {
		after = a.join(after, end)
	}
	a.facts, a.gate = after.facts, after.gate
	return true
}

// hasOneCallee reports whether a call is of a name that stands for just one function.
func (a *Analysis) hasOneCallee(call *tsgo.Node) bool {
	if call.Kind != tsgo.KindCallExpression || call.Expression().Kind != tsgo.KindIdentifier {
		return false
	}
	symbol, owner := a.resolve(call.Expression())
	return symbol != nil && len(a.variable(symbol, owner)) == 1
}
