package loading

import (
	tsgo "github.com/microsoft/typescript-go/moddrift"
)

// A mod is judged as it is installed, with each option at its default. That decides
// tests such as if (options.isOff) return, and so what runs as the mod loads.

// A constant is a JavaScript primitive, spelled as in JSON, or undefined.
type constant string

const undefined constant = "undefined"

func (c constant) isTrue() bool {
	return !c.isNullish() && c != "false" && c != "0" && c != `""`
}

func (c constant) isNullish() bool { return c == undefined || c == "null" }

func truth(isTrue bool) constant {
	if isTrue {
		return "true"
	}
	return "false"
}

// optionDefault is the value of options.name, where options is register's second parameter.
func (s *scan) optionDefault(in *script, access *tsgo.Node) (value constant, isKnown bool) {
	if s.register == nil || s.IsLoneScript || !s.plugin.isRead || len(parameters(s.register)) < 2 {
		return "", false
	}
	if options := inner(access.Expression()); in.declarationOf(options) != parameters(s.register)[1] || in.assigned[options.Text()] {
		return "", false
	}
	option := field(s.plugin.options, access.Name().Text())
	switch preset := field(option, "default"); {
	case option == nil:
		return undefined, true
	case preset != nil:
		return s.evaluate(in, preset, 0)
	}
	return "", false // the user may be asked for it
}

func (s *scan) evaluate(in *script, node *tsgo.Node, steps int) (value constant, isKnown bool) {
	if node = inner(node); node == nil || steps > maxValueSteps {
		return "", false
	}
	switch node.Kind {
	case tsgo.KindTrueKeyword, tsgo.KindFalseKeyword:
		return truth(node.Kind == tsgo.KindTrueKeyword), true
	case tsgo.KindNullKeyword:
		return "null", true
	case tsgo.KindStringLiteral:
		return constant(`"` + node.Text() + `"`), true
	case tsgo.KindNumericLiteral:
		return constant(node.Text()), true
	case tsgo.KindPropertyAccessExpression:
		return s.optionDefault(in, node)
	case tsgo.KindIdentifier:
		declaration := in.declarationOf(node)
		if declaration != nil && isConst(declaration) {
			return s.evaluate(in, declaration.Initializer(), steps+1)
		}
		return undefined, declaration == nil && node.Text() == string(undefined)
	case tsgo.KindPrefixUnaryExpression:
		operand, isKnown := s.evaluate(in, node.AsPrefixUnaryExpression().Operand, steps+1)
		return truth(!operand.isTrue()), isKnown && node.AsPrefixUnaryExpression().Operator == tsgo.KindExclamationToken
	case tsgo.KindBinaryExpression:
		left, isLeftKnown := s.evaluate(in, node.AsBinaryExpression().Left, steps+1)
		right, isRightKnown := s.evaluate(in, node.AsBinaryExpression().Right, steps+1)
		switch operator := operatorOf(node); {
		case operator == tsgo.KindEqualsEqualsEqualsToken || operator == tsgo.KindExclamationEqualsEqualsToken:
			return truth((left == right) == (operator == tsgo.KindEqualsEqualsEqualsToken)), isLeftKnown && isRightKnown
		case goesRight(operator, left):
			return right, isLeftKnown && isRightKnown
		}
		return left, isLeftKnown && isShortCircuit(node)
	}
	return "", false
}

// goesRight reports whether &&, || or ?? evaluates its right side.
func goesRight(operator tsgo.Kind, left constant) bool {
	return operator == tsgo.KindAmpersandAmpersandToken && left.isTrue() || operator == tsgo.KindBarBarToken && !left.isTrue() ||
		operator == tsgo.KindQuestionQuestionToken && left.isNullish()
}

// isBranchTaken reports whether a child is the branch that its parent is sure to take.
func (s *scan) isBranchTaken(in *script, parent, child *tsgo.Node) bool {
	switch parent.Kind {
	case tsgo.KindIfStatement:
		test, isKnown := s.evaluate(in, parent.Expression(), 0)
		return isKnown && test.isTrue() == (child == parent.AsIfStatement().ThenStatement)
	case tsgo.KindBinaryExpression:
		left, isKnown := s.evaluate(in, parent.AsBinaryExpression().Left, 0)
		return isKnown && goesRight(operatorOf(parent), left)
	}
	return false
}

// isSkipped is true of an if with no else, whose test is sure to fail.
func (s *scan) isSkipped(in *script, statement *tsgo.Node) bool {
	return statement.Kind == tsgo.KindIfStatement && statement.AsIfStatement().ElseStatement == nil && s.isBranchTaken(in, statement, nil)
}
