package flow

import (
	"strconv"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/surface"
)

// eval returns what an expression can be, and records the uses in it.
func (a *analysis) eval(node *tsgo.Node) values {
	if node == nil {
		return nil
	}
	a.step()
	switch node.Kind {
	case tsgo.KindIdentifier:
		return a.identifier(node)
	case tsgo.KindThisKeyword, tsgo.KindSuperKeyword:
		return a.this()
	case tsgo.KindStringLiteral, tsgo.KindNoSubstitutionTemplateLiteral:
		return a.constant(node, surface.Quote(node.Text()))
	case tsgo.KindNumericLiteral:
		return a.constant(node, surface.Literal(node.Text()))
	case tsgo.KindTrueKeyword, tsgo.KindFalseKeyword:
		return a.constant(node, surface.Literal(strconv.FormatBool(node.Kind == tsgo.KindTrueKeyword)))
	case tsgo.KindNullKeyword:
		return a.constant(node, "null")
	case tsgo.KindRegularExpressionLiteral:
		return anyRegexp
	case tsgo.KindTemplateExpression:
		return a.template(node)
	case tsgo.KindParenthesizedExpression, tsgo.KindNonNullExpression, tsgo.KindExpressionWithTypeArguments, tsgo.KindJsxExpression:
		return a.eval(node.Expression())
	case tsgo.KindAsExpression, tsgo.KindSatisfiesExpression, tsgo.KindTypeAssertionExpression:
		return a.annotate(a.eval(node.Expression()), node.Type())
	case tsgo.KindPropertyAccessExpression, tsgo.KindElementAccessExpression:
		return a.member(node, a.receiver(node))
	case tsgo.KindCallExpression, tsgo.KindNewExpression:
		return a.evalCall(node)
	case tsgo.KindObjectLiteralExpression:
		return values{a.object(node, node.Properties())}
	case tsgo.KindArrayLiteralExpression:
		return a.array(node)
	case tsgo.KindArrowFunction, tsgo.KindFunctionExpression:
		return a.closure(node, a.frame)
	case tsgo.KindClassExpression:
		return a.defineClass(node)
	case tsgo.KindAwaitExpression:
		return a.refine(a.await(a.eval(node.Expression()), node))
	case tsgo.KindYieldExpression:
		return a.yield(node)
	case tsgo.KindConditionalExpression:
		return a.conditional(node)
	case tsgo.KindBinaryExpression:
		return a.binary(node)
	case tsgo.KindPrefixUnaryExpression:
		return a.prefix(node)
	case tsgo.KindPostfixUnaryExpression:
		return a.arithmetic(node.AsPostfixUnaryExpression().Operand)
	case tsgo.KindTypeOfExpression:
		a.mark(a.eval(node.Expression()), surface.Probed)
		return anyString
	case tsgo.KindVoidExpression:
		a.eval(node.Expression())
		return a.constant(node, "undefined")
	case tsgo.KindDeleteExpression:
		a.mark(a.eval(node.Expression()), surface.Probed)
		return anyBoolean
	case tsgo.KindJsxElement, tsgo.KindJsxSelfClosingElement, tsgo.KindJsxFragment:
		return a.jsx(node)
	case tsgo.KindTaggedTemplateExpression:
		return a.taggedTemplate(node)
	}
	return unknown
}

// receiver evaluates what stands before a dot or a bracket.
func (a *analysis) receiver(access *tsgo.Node) values {
	given := a.eval(access.Expression())
	if access.QuestionDotToken() != nil {
		a.mark(given, surface.Defaulted)
	}
	return given
}

// member reads a.b or a[b].
func (a *analysis) member(access *tsgo.Node, receiver values) values {
	var result values
	if access.Kind == tsgo.KindPropertyAccessExpression {
		result = a.field(receiver, access.Name().Text(), access.Name())
	} else {
		key := access.AsElementAccessExpression().ArgumentExpression
		result = a.keyed(receiver, a.eval(key), key)
	}
	if access.Flags&tsgo.NodeFlagsOptionalChain != 0 {
		// The author expects undefined from a?.b, but a?.b() throws where b is absent,
		// unless it is a noun of $ that is asked about.
		isCalled := access.Parent.Kind == tsgo.KindCallExpression && access.Parent.Expression() == access
		isNoun := len(receiver) == 1 && receiver[0].kind == apiKind && receiver[0].path.Start() == surface.Engine && receiver[0].path.Depth() == 1
		if !isCalled || isNoun {
			a.mark(result, surface.Defaulted)
		}
	}
	return result
}

// named reads the field that a pattern names.
func (a *analysis) named(given values, name *tsgo.Node) values {
	if text, isPlain := plainName(name); isPlain {
		return a.field(given, text, name)
	}
	if name == nil || name.Kind != tsgo.KindComputedPropertyName {
		return nil
	}
	return a.keyed(given, a.eval(name.Expression()), name)
}

// texts is nil unless every value is a literal.
func texts(given values) []string {
	var names []string
	for _, literal := range given.literals() {
		names = append(names, literal.Text())
	}
	return names
}

func (a *analysis) keyed(receiver, key values, node *tsgo.Node) values {
	literals := key.literals()
	if literals == nil {
		a.treat(key, surface.AsText, node)
		return a.anyField(receiver, node)
	}
	var result values
	for _, literal := range literals {
		if index, err := strconv.Atoi(string(literal)); err == nil && index >= 0 {
			result = union(result, receiver.each(func(v *value) values {
				if v.kind == objectKind {
					return a.field(values{v}, literal.Text(), node)
				}
				a.treat(values{v}, surface.AsList, node)
				return a.itemAt(values{v}, index, node)
			}))
		} else {
			result = union(result, a.field(receiver, literal.Text(), node))
		}
	}
	return result
}

func (a *analysis) array(node *tsgo.Node) values {
	var elements []values
	var items values
	isTuple := len(node.Elements()) <= maxTuple
	for _, element := range node.Elements() {
		var given values
		if element.Kind == tsgo.KindSpreadElement {
			given, isTuple = a.iterate(a.eval(element.Expression()), element.Expression()), false
		} else {
			given = a.eval(element)
		}
		elements, items = append(elements, given), union(items, given)
	}
	if isTuple {
		return a.tupleOf(node, "", elements...)
	}
	return a.arrayOf(node, "", items)
}

// maxTuple is the longest array whose items are told apart.
const maxTuple = 32

// template works out a string whose parts are all constants.
func (a *analysis) template(node *tsgo.Node) values {
	template := node.AsTemplateExpression()
	text, isConstant, result := template.Head.Text(), true, anyString
	for _, span := range template.TemplateSpans.Nodes {
		part := a.eval(span.Expression())
		a.treat(part, surface.AsText, span.Expression())
		if literals := part.literals(); isConstant && len(literals) == 1 && len(text) < maxConstant {
			text += literals[0].Text() + span.AsTemplateSpan().Literal.Text()
		} else {
			isConstant, result = false, derived(result, part)
		}
	}
	if isConstant {
		return a.computed(node, text)
	}
	return result
}

const maxConstant = 200

// computed is a string that this frame worked out. One that keeps changing, as
// in a loop, is just a string.
func (a *analysis) computed(node *tsgo.Node, text string) values {
	v := a.made(node, "", primitiveKind)
	if v.literal == "" {
		v.primitive, v.literal = surface.String, surface.Quote(text)
	}
	if v.literal != surface.Quote(text) {
		return anyString
	}
	return values{v}
}

func (a *analysis) taggedTemplate(node *tsgo.Node) values {
	tagged := node.AsTaggedTemplateExpression()
	c := call{node: node, name: tagged.Tag, arguments: []values{a.arrayOf(node, "", anyString)}}
	if tagged.Template.Kind == tsgo.KindTemplateExpression {
		for _, span := range tagged.Template.AsTemplateExpression().TemplateSpans.Nodes {
			c.arguments = append(c.arguments, a.eval(span.Expression()))
		}
	}
	return a.call(a.eval(tagged.Tag), c)
}

func (a *analysis) yield(node *tsgo.Node) values {
	given, result := a.eval(node.Expression()), unknown
	if node.AsYieldExpression().AsteriskToken != nil {
		a.treat(given, surface.AsStream, node)
		result = given.each(func(v *value) values {
			if v.kind == apiKind {
				return a.child(v, surface.Step{Op: surface.Ending}, node)
			}
			return a.get(v.result)
		})
		given = a.itemsOf(given, node)
	}
	a.put(&a.frame.yields, given)
	a.frame.exits = append(a.frame.exits, exit{context: a.context, node: node, given: given, isYield: true})
	return result
}
