package loading

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/moddrift"
)

// The loader sees TypeScript with its types erased, and no brackets. These helpers
// show the tree in the same way.

func isWrapper(node *tsgo.Node) bool {
	switch node.Kind {
	case tsgo.KindParenthesizedExpression, tsgo.KindAsExpression, tsgo.KindSatisfiesExpression,
		tsgo.KindNonNullExpression, tsgo.KindTypeAssertionExpression, tsgo.KindExpressionWithTypeArguments:
		return true
	}
	return false
}

// inner turns ($ as any) into $. It passes nil on.
func inner(node *tsgo.Node) *tsgo.Node {
	for node != nil && isWrapper(node) {
		node = node.Expression()
	}
	return node
}

// outer turns $ into the ($ as any) around it.
func outer(node *tsgo.Node) *tsgo.Node {
	for isWrapper(node.Parent) {
		node = node.Parent
	}
	return node
}

// around is the node that uses an expression's value.
func around(node *tsgo.Node) *tsgo.Node { return outer(node).Parent }

func is(node *tsgo.Node, kinds ...tsgo.Kind) bool {
	return node != nil && slices.Contains(kinds, node.Kind)
}

func isNamed(node *tsgo.Node, name string) bool {
	return is(node, tsgo.KindIdentifier) && node.Text() == name
}

func isFunctionLiteral(node *tsgo.Node) bool {
	return is(node, tsgo.KindArrowFunction, tsgo.KindFunctionExpression)
}

func isAsync(function *tsgo.Node) bool {
	return tsgo.GetFunctionFlags(function)&tsgo.FunctionFlagsAsync != 0
}

func isGenerator(function *tsgo.Node) bool {
	return tsgo.GetFunctionFlags(function)&tsgo.FunctionFlagsGenerator != 0
}

// memberOn returns the node.name around a node, or nil. Neither node?.name nor node[name] counts.
func memberOn(node *tsgo.Node) *tsgo.Node {
	if access := around(node); access.Kind == tsgo.KindPropertyAccessExpression && access.QuestionDotToken() == nil {
		return access
	}
	return nil
}

// callOf returns the node(...) around a node, or nil. node?.(...) does not count.
func callOf(node *tsgo.Node) *tsgo.Node {
	if call := around(node); isPlainCall(call) && inner(call.Expression()) == node {
		return call
	}
	return nil
}

func isPlainCall(node *tsgo.Node) bool {
	return node.Kind == tsgo.KindCallExpression && node.QuestionDotToken() == nil
}

// argument is nil if the call has none there.
func argument(call *tsgo.Node, position int) *tsgo.Node {
	if arguments := call.Arguments(); position < len(arguments) {
		return inner(arguments[position])
	}
	return nil
}

func hasSpread(call *tsgo.Node) bool {
	return slices.ContainsFunc(call.Arguments(), func(given *tsgo.Node) bool { return given.Kind == tsgo.KindSpreadElement })
}

// parameters leaves out TypeScript's this.
func parameters(function *tsgo.Node) []*tsgo.Node {
	all := function.Parameters()
	if len(all) > 0 && isNamed(all[0].Name(), "this") {
		return all[1:]
	}
	return all
}

func isRest(binding *tsgo.Node) bool {
	if binding.Kind == tsgo.KindParameter {
		return binding.AsParameterDeclaration().DotDotDotToken != nil
	}
	return binding.AsBindingElement().DotDotDotToken != nil
}

// isPlain reports whether a parameter, or a part of a pattern, is just a name.
func isPlain(binding *tsgo.Node) bool {
	return is(binding.Name(), tsgo.KindIdentifier) && binding.Initializer() == nil && !isRest(binding)
}

func isConst(declaration *tsgo.Node) bool {
	return declaration.Kind == tsgo.KindVariableDeclaration && declaration.Parent.Flags&tsgo.NodeFlagsBlockScoped == tsgo.NodeFlagsConst
}

func isVar(declaration *tsgo.Node) bool {
	return declaration.Kind == tsgo.KindVariableDeclaration && declaration.Parent.Kind == tsgo.KindVariableDeclarationList &&
		declaration.Parent.Flags&tsgo.NodeFlagsBlockScoped == 0
}

func operatorOf(node *tsgo.Node) tsgo.Kind {
	if node.Kind != tsgo.KindBinaryExpression {
		return node.Kind
	}
	return node.AsBinaryExpression().OperatorToken.Kind
}

// isShortCircuit reports whether a node's right side may not be evaluated.
func isShortCircuit(node *tsgo.Node) bool {
	switch operatorOf(node) {
	case tsgo.KindAmpersandAmpersandToken, tsgo.KindBarBarToken, tsgo.KindQuestionQuestionToken,
		tsgo.KindAmpersandAmpersandEqualsToken, tsgo.KindBarBarEqualsToken, tsgo.KindQuestionQuestionEqualsToken:
		return true
	}
	return false
}

// functionAround is nil at the top of a file.
func functionAround(node *tsgo.Node) *tsgo.Node {
	for node = node.Parent; node != nil && !tsgo.IsFunctionLike(node); {
		node = node.Parent
	}
	return node
}

// ownNodes lists the nodes of some kinds under a node, but not those of nested functions.
func ownNodes(node *tsgo.Node, kinds ...tsgo.Kind) (found []*tsgo.Node) {
	var visit func(node *tsgo.Node) bool
	visit = func(node *tsgo.Node) bool {
		if is(node, kinds...) {
			found = append(found, node)
		}
		return !tsgo.IsFunctionLike(node) && node.ForEachChild(visit)
	}
	visit(node)
	return found
}

// keyOf is false for a spread, and for a computed key.
func keyOf(property *tsgo.Node) (key string, isWritten bool) {
	if name := property.Name(); is(name, tsgo.KindIdentifier, tsgo.KindStringLiteral, tsgo.KindNumericLiteral) {
		return name.Text(), true
	}
	return "", false
}

// valueOf a method or an accessor is the property itself.
func valueOf(property *tsgo.Node) *tsgo.Node {
	switch property.Kind {
	case tsgo.KindPropertyAssignment:
		return inner(property.Initializer())
	case tsgo.KindShorthandPropertyAssignment:
		return property.Name()
	case tsgo.KindSpreadAssignment:
		return inner(property.Expression())
	}
	return property
}

// propertiesOf is nil for anything but an object literal.
func propertiesOf(object *tsgo.Node) []*tsgo.Node {
	if !is(object, tsgo.KindObjectLiteralExpression) {
		return nil
	}
	return object.Properties()
}

// field is the value that an object literal last gives a key, or nil.
func field(object *tsgo.Node, wanted string) *tsgo.Node {
	for _, property := range slices.Backward(propertiesOf(object)) {
		if key, _ := keyOf(property); key == wanted {
			return valueOf(property)
		}
	}
	return nil
}

// isSpelledOut is true of an object literal with no spread and no computed key.
func isSpelledOut(object *tsgo.Node) bool {
	return is(object, tsgo.KindObjectLiteralExpression) && !slices.ContainsFunc(object.Properties(), func(property *tsgo.Node) bool {
		_, isWritten := keyOf(property)
		return !isWritten
	})
}

// oneOrMore lists an array literal's items, or else the node itself.
func oneOrMore(node *tsgo.Node) []*tsgo.Node {
	switch {
	case node == nil:
		return nil
	case node.Kind == tsgo.KindArrayLiteralExpression:
		return node.Elements()
	}
	return []*tsgo.Node{node}
}
