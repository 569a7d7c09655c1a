package repair

import (
	"errors"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/drift"
	"moddrift/mods/flow"
)

// addAwait awaits the call of a name: a function's, or the last of a.b.c.
func (s *script) addAwait(name *tsgo.Node) ([]drift.Edit, error) {
	call := tsgo.FindAncestor(name, func(node *tsgo.Node) bool { return node.Kind == tsgo.KindCallExpression })
	switch {
	case call == nil || call.Expression().End() != name.End() || flow.Parent(call).Kind == tsgo.KindAwaitExpression || isInsideChain(call):
		return nil, errUnknownForm
	case !canAwait(call):
		return nil, errors.New("its function is not async, and making it so would change what its callers get")
	case bindsTighterThanAwait(call):
		return []drift.Edit{s.before(call, s.opening(call)+"await "), s.after(call, ")")}, nil
	}
	return []drift.Edit{s.before(call, "await ")}, nil
}

// canAwait is true in the body of an async function, and not in its parameters or in a class's fields.
func canAwait(node *tsgo.Node) bool {
	for ; node.Parent != nil; node = node.Parent {
		if around := node.Parent; tsgo.IsFunctionLike(around) {
			return around.Body() == node && tsgo.GetFunctionFlags(around)&tsgo.FunctionFlagsAsync != 0
		} else if tsgo.IsClassLike(around) {
			return false
		}
	}
	return false
}

// bindsTighterThanAwait is true of f() in f().x, f()[0], f()(), f()! and f() ** 2.
func bindsTighterThanAwait(call *tsgo.Node) bool {
	switch around := call.Parent; around.Kind {
	case tsgo.KindPropertyAccessExpression, tsgo.KindElementAccessExpression, tsgo.KindCallExpression, tsgo.KindNonNullExpression:
		return around.Expression() == call
	case tsgo.KindTaggedTemplateExpression:
		return true
	case tsgo.KindBinaryExpression:
		return around.AsBinaryExpression().Left == call && tsgo.TokenToString(around.AsBinaryExpression().OperatorToken.Kind) == "**"
	}
	return false
}
