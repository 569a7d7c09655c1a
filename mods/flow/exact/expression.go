// Package exact works out the one value of an expression, where package flow has
// only the set of what it can be. It knows as much JavaScript as comparing two
// versions takes, has no effects, and gives up on anything else.
package exact

import (
	"regexp"
	"strconv"
	"strings"

	tsgo "github.com/microsoft/typescript-go/moddrift"
)

// Surroundings give the value of a name that is declared outside the code being run.
type Surroundings func(name *tsgo.Node) Value

// A Machine evaluates expressions, within one budget for them all.
type Machine struct {
	steps int
	// isLost is set once it is not known what the code would do next.
	isLost bool
	// tries counts the open try blocks, in which any unknown call may change the course.
	tries int
}

// maxSteps is many times what parsing and comparing two versions takes.
const maxSteps = 10_000

// Evaluate returns the value of an expression, or nil.
func (m *Machine) Evaluate(node *tsgo.Node, around Surroundings) Value {
	return m.apart(func() Value { return m.eval(node, &scope{around: around}) })
}

// Destructure returns what a pattern, given a value, binds to a name.
func (m *Machine) Destructure(target *tsgo.Node, given Value, name string, around Surroundings) Value {
	return m.apart(func() Value {
		in := &scope{around: around}
		m.bind(target, given, in)
		return in.variables[name]
	})
}

// apart keeps a run that gets lost from spoiling the one that asked for it.
func (m *Machine) apart(run func() Value) Value {
	wasLost, tries := m.isLost, m.tries
	defer func() { m.isLost, m.tries = wasLost, tries }()
	m.tries = 0
	if result := run(); !m.isLost {
		return result
	}
	return nil
}

// step counts one unit of work, and reports whether the run can go on.
func (m *Machine) step() bool {
	m.steps++
	m.isLost = m.isLost || m.steps > maxSteps
	return !m.isLost
}

func (m *Machine) giveUp() Value {
	m.isLost = true
	return nil
}

// holds is the truth of a value that decides what runs next.
func (m *Machine) holds(v Value) bool {
	m.isLost = m.isLost || v == nil
	return !m.isLost && IsTruthy(v)
}

func (m *Machine) eval(node *tsgo.Node, in *scope) Value {
	if node == nil {
		return Undefined
	}
	if !m.step() {
		return nil
	}
	switch node = tsgo.SkipOuterExpressions(node, tsgo.OEKAll); node.Kind {
	case tsgo.KindIdentifier:
		if owner := in.find(node.Text()); owner != nil {
			return owner.variables[node.Text()]
		}
		return in.around(node)
	case tsgo.KindStringLiteral, tsgo.KindNoSubstitutionTemplateLiteral:
		return textOf(node.Text())
	case tsgo.KindNumericLiteral:
		return operate("-", Text(node.Text()), Number(0))
	case tsgo.KindTrueKeyword, tsgo.KindFalseKeyword:
		return Boolean(node.Kind == tsgo.KindTrueKeyword)
	case tsgo.KindNullKeyword:
		return Null
	case tsgo.KindRegularExpressionLiteral:
		return compile(node.Text())
	case tsgo.KindTemplateExpression:
		text := textOf(node.AsTemplateExpression().Head.Text())
		for _, span := range node.AsTemplateExpression().TemplateSpans.Nodes {
			text = operate("+", operate("+", text, m.eval(span.Expression(), in)), Text(span.AsTemplateSpan().Literal.Text()))
		}
		return text
	case tsgo.KindArrayLiteralExpression:
		return arrayOf(m.evalAll(node.Elements(), in)...)
	case tsgo.KindObjectLiteralExpression:
		return m.evalObject(node, in)
	case tsgo.KindArrowFunction, tsgo.KindFunctionExpression:
		return &closure{node, in}
	case tsgo.KindAwaitExpression: // a promise is taken for its value
		return m.eval(node.Expression(), in)
	case tsgo.KindPropertyAccessExpression, tsgo.KindElementAccessExpression:
		owner := m.eval(node.Expression(), in)
		if isCutShort(node, owner) {
			return Undefined
		}
		return field(owner, m.keyOf(node, in))
	case tsgo.KindCallExpression, tsgo.KindNewExpression:
		return m.evalCall(node, in)
	case tsgo.KindConditionalExpression:
		ternary := node.AsConditionalExpression()
		if m.holds(m.eval(ternary.Condition, in)) {
			return m.eval(ternary.WhenTrue, in)
		}
		return m.eval(ternary.WhenFalse, in)
	case tsgo.KindBinaryExpression:
		return m.evalBinary(node, in)
	case tsgo.KindPrefixUnaryExpression:
		_, after := m.evalUnary(node.AsPrefixUnaryExpression().Operator, node.AsPrefixUnaryExpression().Operand, in)
		return after
	case tsgo.KindPostfixUnaryExpression:
		before, _ := m.evalUnary(node.AsPostfixUnaryExpression().Operator, node.AsPostfixUnaryExpression().Operand, in)
		return before
	case tsgo.KindTypeOfExpression:
		if v := m.eval(node.Expression(), in); v != nil {
			return Text(v.typeOf())
		}
	case tsgo.KindVoidExpression:
		m.eval(node.Expression(), in)
		return Undefined
	}
	return nil
}

// isCutShort is true of match?.[1], where nothing matched.
func isCutShort(node *tsgo.Node, owner Value) bool {
	return node.Flags&tsgo.NodeFlagsOptionalChain != 0 && isNothing(owner)
}

// compile reads /source/flags. What Go's syntax lacks, such as a lookahead, is not known.
func compile(literal string) Value {
	end := strings.LastIndex(literal, "/")
	source, flags := literal[1:max(1, end)], literal[end+1:]
	if strings.Contains(flags, "i") {
		source = "(?i)" + source
	}
	compiled, err := regexp.Compile(source)
	if err != nil || strings.Contains(flags, "y") {
		return nil
	}
	return &pattern{compiled, strings.Contains(flags, "g")}
}

func (m *Machine) evalAll(nodes []*tsgo.Node, in *scope) (values []Value) {
	for _, node := range nodes {
		if node.Kind == tsgo.KindSpreadElement {
			values = append(values, m.itemsOf(m.eval(node.Expression(), in))...)
		} else {
			values = append(values, m.eval(node, in))
		}
	}
	return values
}

func (m *Machine) itemsOf(v Value) []Value {
	if array, isObject := v.(*object); isObject && array.isArray {
		return array.items
	}
	m.giveUp()
	return nil
}

func (m *Machine) evalObject(node *tsgo.Node, in *scope) Value {
	made := &object{fields: map[string]Value{}}
	for _, property := range node.Properties() {
		if property.Kind != tsgo.KindShorthandPropertyAssignment && property.Kind != tsgo.KindPropertyAssignment {
			return nil
		}
		name, isPlain := tsgo.TryGetTextOfPropertyName(property.Name())
		switch {
		case !isPlain:
			return nil
		case property.Kind == tsgo.KindShorthandPropertyAssignment:
			made.fields[name] = m.eval(property.Name(), in)
		default:
			made.fields[name] = m.eval(property.Initializer(), in)
		}
	}
	return made
}

func (m *Machine) keyOf(access *tsgo.Node, in *scope) Value {
	if access.Kind == tsgo.KindPropertyAccessExpression {
		return Text(access.Name().Text())
	}
	return m.eval(access.AsElementAccessExpression().ArgumentExpression, in)
}

// evalUnary returns the operand's value and the result.
func (m *Machine) evalUnary(operator tsgo.Kind, operand *tsgo.Node, in *scope) (before, after Value) {
	before = m.eval(operand, in)
	switch text := tsgo.TokenToString(operator); text {
	case "!":
		if before != nil {
			after = Boolean(!IsTruthy(before))
		}
	case "+":
		after = operate("-", before, Number(0))
	case "-":
		after = operate("-", Number(0), before)
	case "++", "--":
		after = operate(text[:1], operate("-", before, Number(0)), Number(1))
		m.assign(operand, after, in)
	}
	return before, after
}

func (m *Machine) evalBinary(node *tsgo.Node, in *scope) (result Value) {
	binary := node.AsBinaryExpression()
	operator, assigns := tsgo.TokenToString(binary.OperatorToken.Kind), tsgo.IsAssignmentOperator(binary.OperatorToken.Kind)
	if assigns {
		operator = strings.TrimSuffix(operator, "=")
	}
	if operator != "" {
		result = m.eval(binary.Left, in)
	}
	switch operator {
	case "", ",":
		result = m.eval(binary.Right, in)
	case "&&", "||":
		if m.holds(result) == (operator == "&&") {
			result = m.eval(binary.Right, in)
		}
	case "??":
		if isNothing(result) {
			result = m.eval(binary.Right, in)
		}
	default:
		result = operate(operator, result, m.eval(binary.Right, in))
	}
	if assigns {
		m.assign(binary.Left, result, in)
	}
	return result
}

// assign changes only what this run has made. The surroundings already know of all that is assigned to them.
func (m *Machine) assign(target *tsgo.Node, given Value, in *scope) {
	switch {
	case target.Kind == tsgo.KindIdentifier:
		if owner := in.find(target.Text()); owner != nil {
			owner.variables[target.Text()] = given
		}
	case tsgo.IsAccessExpression(target):
		owner, isOwn := m.eval(target.Expression(), in).(*object)
		if !isOwn {
			return
		}
		name, isKnown := toText(m.keyOf(target, in))
		switch index, err := strconv.Atoi(name); {
		case isKnown && !owner.isArray:
			owner.fields[name] = given
		case err == nil && index >= 0 && index < len(owner.items):
			owner.items[index] = given
		default:
			m.giveUp()
		}
	default:
		m.giveUp()
	}
}

func (m *Machine) evalCall(node *tsgo.Node, in *scope) Value {
	callee := tsgo.SkipOuterExpressions(node.Expression(), tsgo.OEKAll)
	if !tsgo.IsAccessExpression(callee) {
		return m.call(m.eval(callee, in), m.evalAll(node.Arguments(), in)...)
	}
	owner, key := m.eval(callee.Expression(), in), m.keyOf(callee, in)
	if isCutShort(node, owner) {
		return Undefined
	}
	name, _ := toText(key)
	return m.callMethod(owner, name, m.evalAll(node.Arguments(), in))
}

func (m *Machine) call(callee Value, args ...Value) (result Value) {
	switch callee := callee.(type) {
	case *closure:
		return m.enter(callee, args)
	case Global:
		result = callGlobal(string(callee), args)
	case *Foreign:
		if callee.Call != nil {
			result = callee.Call()
		}
	}
	if result == nil && m.tries > 0 {
		m.giveUp()
	}
	return result
}
