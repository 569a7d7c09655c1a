package flow

import (
	"slices"
	"strconv"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/surface"
)

// Eval returns what an expression can be, and records the uses in it.
func (a *Analysis) Eval(node *tsgo.Node) Values {
	if node == nil {
		return nil
	}
	versionSteps := a.versionSteps
	given := a.evalByKind(node)
	if len(given) == 1 && given[0].Node == node && given[0].Kind != External {
		a.noteMaking(given[0])
	}
	if a.hasVersion {
		return a.withFormula(node, given, versionSteps)
	}
	return given
}

func (a *Analysis) evalByKind(node *tsgo.Node) Values {
	switch a.Step(); node.Kind {
	case tsgo.KindIdentifier:
		if symbol, owner := a.resolve(node); symbol != nil {
			return a.noteInspected(a.Refine(a.variable(symbol, owner)), node)
		}
		return a.global(node.Text(), node)
	case tsgo.KindThisKeyword, tsgo.KindSuperKeyword:
		return a.thisValues(node)
	case tsgo.KindStringLiteral, tsgo.KindNoSubstitutionTemplateLiteral:
		return a.Constant(node, surface.Quote(node.Text()))
	case tsgo.KindNumericLiteral:
		return a.Constant(node, surface.Literal(node.Text()))
	case tsgo.KindTrueKeyword, tsgo.KindFalseKeyword:
		return a.Constant(node, surface.Literal(strconv.FormatBool(node.Kind == tsgo.KindTrueKeyword)))
	case tsgo.KindNullKeyword:
		return a.Constant(node, "null")
	case tsgo.KindRegularExpressionLiteral:
		return a.Derive(anyRegexp, node, Pattern)
	case tsgo.KindTemplateExpression:
		return a.template(node)
	case tsgo.KindParenthesizedExpression, tsgo.KindNonNullExpression, tsgo.KindExpressionWithTypeArguments, tsgo.KindJsxExpression:
		return a.Eval(node.Expression())
	case tsgo.KindAsExpression, tsgo.KindSatisfiesExpression, tsgo.KindTypeAssertionExpression:
		return a.host.Annotate(a.Eval(node.Expression()), node.Type())
	case tsgo.KindPropertyAccessExpression, tsgo.KindElementAccessExpression:
		return a.member(node, a.evalReceiver(node))
	case tsgo.KindCallExpression, tsgo.KindNewExpression:
		return a.evalCall(node)
	case tsgo.KindObjectLiteralExpression:
		return a.EvalObject(node, node.Properties())
	case tsgo.KindArrayLiteralExpression:
		return a.arrayLiteral(node)
	case tsgo.KindArrowFunction, tsgo.KindFunctionExpression:
		return a.closure(node, a.Frame)
	case tsgo.KindClassExpression:
		return a.defineClass(node)
	case tsgo.KindAwaitExpression:
		return a.Refine(a.Await(a.Eval(node.Expression()), node))
	case tsgo.KindYieldExpression:
		return a.yield(node)
	case tsgo.KindConditionalExpression:
		return a.conditional(node)
	case tsgo.KindBinaryExpression:
		return a.binary(node)
	case tsgo.KindPrefixUnaryExpression:
		return a.prefix(node)
	case tsgo.KindPostfixUnaryExpression:
		return a.increment(node.AsPostfixUnaryExpression().Operand)
	case tsgo.KindTypeOfExpression:
		return a.typeOf(node)
	case tsgo.KindVoidExpression:
		a.Eval(node.Expression())
		return a.Constant(node, "undefined")
	case tsgo.KindDeleteExpression:
		a.evalDelete(node.Expression())
		return anyBoolean
	case tsgo.KindJsxElement, tsgo.KindJsxSelfClosingElement, tsgo.KindJsxFragment:
		return a.host.JSX(node)
	case tsgo.KindTaggedTemplateExpression:
		return a.taggedTemplate(node)
	}
	return Anything
}

// evalAs evaluates an operand that must be of a kind.
func (a *Analysis) evalAs(node *tsgo.Node, as surface.Treatment) Values {
	given := a.Eval(node)
	a.Treat(given, as, node)
	return given
}

const (
	// maxTuple is the longest array whose items are told apart.
	maxTuple = 32
	// maxConstant is the longest string that is worked out.
	maxConstant = 200
)

func (a *Analysis) arrayLiteral(node *tsgo.Node) Values {
	var tuple []Values
	var items Values
	isTuple := len(node.Elements()) <= maxTuple
	for _, element := range node.Elements() {
		var given Values
		if element.Kind == tsgo.KindSpreadElement {
			given, isTuple = a.iterate(a.Eval(element.Expression()), element.Expression()), false
		} else {
			given = a.Eval(element)
		}
		tuple, items = append(tuple, given), items.Plus(given)
	}
	if isTuple {
		return a.noteElements(a.tupleOf(node, "", tuple...), tuple)
	}
	return a.noteElements(a.ArrayOf(node, "", items), tuple)
}

// template works out a string whose parts are all constants, such as `${GROUP}.start`.
func (a *Analysis) template(node *tsgo.Node) Values {
	template := node.AsTemplateExpression()
	text, isConstant, result := template.Head.Text(), true, AnyString
	var parts []Values
	if a.Trace != nil {
		parts = append(parts, a.Constant(template.Head, surface.Quote(text)))
	}
	for _, span := range template.TemplateSpans.Nodes {
		part := a.evalAs(span.Expression(), surface.AsText)
		if after := span.AsTemplateSpan().Literal; a.Trace != nil {
			parts = append(parts, part, a.Constant(span, surface.Quote(after.Text())))
		}
		if literals := part.Literals(); isConstant && len(literals) == 1 && len(text) < maxConstant {
			text += literals[0].Text() + span.AsTemplateSpan().Literal.Text()
		} else {
			isConstant, result = false, result.From(part)
		}
	}
	if isConstant {
		result = a.computedString(node, text)
	}
	return a.Derive(a.withPrefix(result, node, template.Head), node, Concatenation, parts...)
}

// computedString is a string that this frame worked out. One that keeps changing,
// as in a loop, is just a string.
func (f *Frame) computedString(node *tsgo.Node, text string) Values {
	v := f.Make(node, "", Primitive)
	if v.Literal == "" {
		v.Type, v.Literal = surface.String, surface.Quote(text)
	}
	if v.Literal != surface.Quote(text) {
		return AnyString
	}
	return Values{v}
}

func (a *Analysis) taggedTemplate(node *tsgo.Node) Values {
	tagged := node.AsTaggedTemplateExpression()
	c := Call{Node: node, Callee: tagged.Tag, Args: []Values{a.ArrayOf(node, "", AnyString)}}
	if tagged.Template.Kind == tsgo.KindTemplateExpression {
		for _, span := range tagged.Template.AsTemplateExpression().TemplateSpans.Nodes {
			c.Args = append(c.Args, a.Eval(span.Expression()))
		}
	}
	if tag := Unwrap(tagged.Tag); tsgo.IsAccessExpression(tag) {
		c.receiver = a.evalReceiver(tag)
		return a.Invoke(a.member(tag, c.receiver), c)
	}
	return a.Invoke(a.Eval(tagged.Tag), c)
}

func (a *Analysis) conditional(node *tsgo.Node) Values {
	ternary := node.AsConditionalExpression()
	var then, otherwise Values
	o := a.test(ternary.Condition)
	o.no = slices.Concat(a.lacksField(ternary.WhenTrue, ternary.WhenFalse), o.no)
	a.branch(o, func() bool { then = a.Eval(ternary.WhenTrue); return true }, func() bool { otherwise = a.Eval(ternary.WhenFalse); return true })
	a.noteChoice(then, o.ifYes, otherwise)
	a.noteChoice(otherwise, o.ifNo, then)
	// "x ? x : y" is a fallback, like "x || y".
	if then.IsOne(External) && len(o.value) == 1 && then[0].Identity == o.value[0].Identity {
		a.noteFallback(then.Plus(o.value), otherwise)
	}
	return then.Plus(otherwise).From(o.value)
}

func (a *Analysis) prefix(node *tsgo.Node) Values {
	switch unary := node.AsPrefixUnaryExpression(); {
	case unary.Operator == tsgo.KindExclamationToken:
		return a.test(node).value
	case unary.Operator == tsgo.KindMinusToken && unary.Operand.Kind == tsgo.KindNumericLiteral:
		return a.Constant(node, surface.Literal("-"+unary.Operand.Text()))
	case unary.Operator == tsgo.KindPlusToken: // +'12' is how text is made a number
		return anyNumber.From(a.evalAs(unary.Operand, surface.AsText))
	default:
		return a.increment(unary.Operand)
	}
}

// increment evaluates ++ and --, and also - and ~, which do not assign.
func (a *Analysis) increment(operand *tsgo.Node) Values {
	result := anyNumber.From(a.evalAs(operand, surface.AsNumber))
	if tsgo.IsAssignmentTarget(operand) {
		a.assign(operand, result)
	}
	return result
}

func (a *Analysis) binary(node *tsgo.Node) (result Values) {
	binary := node.AsBinaryExpression()
	left, operator, right := binary.Left, binary.OperatorToken.Kind, binary.Right
	switch {
	case operator == tsgo.KindCommaToken:
		a.Eval(left)
		return a.Eval(right)
	case operator == tsgo.KindEqualsToken:
		result = a.Eval(right)
	case tsgo.IsLogicalOrCoalescingBinaryOperator(operator) || tsgo.IsLogicalOrCoalescingAssignmentOperator(operator):
		result = a.logical(node, false).value
	case tsgo.IsEqualityOperator(operator) || operator == tsgo.KindInKeyword || operator == tsgo.KindInstanceOfKeyword:
		return a.test(node).value
	case operator == tsgo.KindPlusToken || operator == tsgo.KindPlusEqualsToken:
		// Like <, it takes a string or a number, and makes nonsense of an object.
		l, r := a.evalAs(left, surface.AsText), a.evalAs(right, surface.AsText)
		if result = a.withPrefix(a.plus(node, l, r), node, left); result[0].Type == surface.Number {
			result = a.deriveNumber(result, node, l, r)
		} else {
			result = a.Derive(result, node, Concatenation, l, r)
		}
	case tsgo.IsRelationalOperator(operator):
		l, r := a.evalAs(left, surface.AsText), a.evalAs(right, surface.AsText)
		a.noteInspection(ForContent, l, r)
		return anyBoolean.From(l, r)
	default:
		l, r := a.evalAs(left, surface.AsNumber), a.evalAs(right, surface.AsNumber)
		result = a.deriveNumber(anyNumber.From(l, r), node, l, r)
	}
	if tsgo.IsAssignmentOperator(operator) {
		a.assign(left, result)
	}
	return result
}

func (f *Frame) plus(node *tsgo.Node, left, right Values) Values {
	isAll := func(given Values, kind surface.Kind) bool {
		return len(given) > 0 && !given.Any(func(v *Value) bool { return v.Type != kind })
	}
	l, r := left.Literals(), right.Literals()
	switch isText := isAll(left, surface.String) || isAll(right, surface.String); {
	case isText && len(l) == 1 && len(r) == 1 && len(l[0])+len(r[0]) < maxConstant && node.AsBinaryExpression().OperatorToken.Kind == tsgo.KindPlusToken:
		return f.computedString(node, l[0].Text()+r[0].Text())
	case isText:
		return AnyString.From(left, right)
	case isAll(left, surface.Number) && isAll(right, surface.Number):
		return anyNumber
	}
	return Anything.From(left, right)
}
