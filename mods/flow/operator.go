package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/surface"
)

func (a *analysis) conditional(node *tsgo.Node) values {
	ternary := node.AsConditionalExpression()
	var then, otherwise values
	outcome := a.test(ternary.Condition)
	outcome.no = slices.Concat(a.olderShape(ternary.WhenTrue, ternary.WhenFalse), outcome.no)
	a.branch(outcome, func() bool { then = a.eval(ternary.WhenTrue); return true }, func() bool { otherwise = a.eval(ternary.WhenFalse); return true })
	// "x ? x : y" is a fallback, like "x || y".
	if len(then) == 1 && len(outcome.given) == 1 && then[0].kind == apiKind && then[0].identity == outcome.given[0].identity {
		a.chain(union(then, outcome.given), otherwise)
	}
	return derived(union(then, otherwise), outcome.given)
}

func (a *analysis) prefix(node *tsgo.Node) values {
	unary := node.AsPrefixUnaryExpression()
	switch {
	case unary.Operator == tsgo.KindExclamationToken:
		return a.test(node).given
	case unary.Operator == tsgo.KindMinusToken && unary.Operand.Kind == tsgo.KindNumericLiteral:
		return a.constant(node, surface.Literal("-"+unary.Operand.Text()))
	case unary.Operator == tsgo.KindPlusToken:
		operand := a.eval(unary.Operand)
		a.treat(operand, surface.AsText, unary.Operand)
		return derived(anyNumber, operand)
	}
	return a.arithmetic(unary.Operand)
}

// arithmetic evaluates operands that must be numbers.
func (a *analysis) arithmetic(operands ...*tsgo.Node) values {
	result := anyNumber
	for _, operand := range operands {
		given := a.eval(operand)
		a.treat(given, surface.AsNumber, operand)
		result = derived(result, given)
		if parent := operand.Parent; parent.Kind != tsgo.KindBinaryExpression && tsgo.IsAssignmentTarget(operand) {
			a.assign(operand, result)
		}
	}
	return result
}

func (a *analysis) binary(node *tsgo.Node) values {
	binary := node.AsBinaryExpression()
	left, right := binary.Left, binary.Right
	var result values
	switch operator := binary.OperatorToken.Kind; operator {
	case tsgo.KindCommaToken:
		a.eval(left)
		return a.eval(right)
	case tsgo.KindEqualsToken:
		result = a.eval(right)
	case tsgo.KindAmpersandAmpersandToken, tsgo.KindBarBarToken, tsgo.KindQuestionQuestionToken,
		tsgo.KindAmpersandAmpersandEqualsToken, tsgo.KindBarBarEqualsToken, tsgo.KindQuestionQuestionEqualsToken:
		result = a.logical(node, false).given
	case tsgo.KindEqualsEqualsEqualsToken, tsgo.KindEqualsEqualsToken, tsgo.KindExclamationEqualsEqualsToken, tsgo.KindExclamationEqualsToken,
		tsgo.KindInKeyword, tsgo.KindInstanceOfKeyword:
		return a.test(node).given
	case tsgo.KindPlusToken, tsgo.KindPlusEqualsToken:
		result = a.plus(node, a.textual(left), a.textual(right))
	case tsgo.KindLessThanToken, tsgo.KindLessThanEqualsToken, tsgo.KindGreaterThanToken, tsgo.KindGreaterThanEqualsToken:
		return derived(anyBoolean, a.textual(left), a.textual(right))
	default:
		result = a.arithmetic(left, right)
	}
	if tsgo.IsAssignmentOperator(binary.OperatorToken.Kind) {
		a.assign(left, result)
	}
	return result
}

// textual evaluates an operand that may be a string or a number, but no object.
func (a *analysis) textual(node *tsgo.Node) values {
	given := a.eval(node)
	a.treat(given, surface.AsText, node)
	return given
}

func (a *analysis) plus(node *tsgo.Node, left, right values) values {
	isAll := func(given values, kind surface.Kind) bool {
		for _, v := range given {
			if v.primitive != kind {
				return false
			}
		}
		return len(given) > 0
	}
	l, r := left.literals(), right.literals()
	switch isText := isAll(left, surface.String) || isAll(right, surface.String); {
	case isText && len(l) == 1 && len(r) == 1 && len(l[0])+len(r[0]) < maxConstant && node.AsBinaryExpression().OperatorToken.Kind == tsgo.KindPlusToken:
		return a.computed(node, l[0].Text()+r[0].Text())
	case isText:
		return derived(anyString, left, right)
	case isAll(left, surface.Number) && isAll(right, surface.Number):
		return anyNumber
	}
	return derived(unknown, left, right)
}
