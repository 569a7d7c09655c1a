package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/surface"
)

// An outcome is a tested expression: its values, and what each answer proves.
type outcome struct {
	given     values
	yes, no   []proof
	isVersion bool
}

func (o outcome) negated() outcome {
	o.yes, o.no = o.no, o.yes
	return o
}

func (a *analysis) assume(o outcome, answer bool) {
	if !answer {
		o = o.negated()
	}
	a.facts = a.facts.with(o.yes...)
	if o.isVersion {
		a.guards |= surface.VersionTested
	}
}

// mark notes that the reads which gave these values allow for an absent member.
func (a *analysis) mark(given values, guard surface.Guard) {
	for _, v := range given {
		if v.isRead() {
			a.tested[v.node] |= guard
		}
	}
}

// asBoolean makes a value that remembers the outcome, for a test kept in a
// variable or returned from a helper.
func (a *analysis) asBoolean(o outcome, node *tsgo.Node) outcome {
	o.given = anyBoolean
	if len(o.yes)+len(o.no) > 0 {
		carrier := a.made(node, "test", primitiveKind)
		carrier.primitive, carrier.yes, carrier.no = surface.Boolean, o.yes, o.no
		o.given = values{carrier}
	}
	if o.isVersion {
		o.given = union(o.given, fromVersion)
	}
	return o
}

// test evaluates an expression whose truth decides a branch.
func (a *analysis) test(node *tsgo.Node) outcome {
	node = unwrap(node)
	if node.Kind == tsgo.KindPrefixUnaryExpression && node.AsPrefixUnaryExpression().Operator == tsgo.KindExclamationToken {
		return a.asBoolean(a.test(node.AsPrefixUnaryExpression().Operand).negated(), node)
	}
	if node.Kind != tsgo.KindBinaryExpression {
		return a.truth(a.eval(node), node)
	}
	binary := node.AsBinaryExpression()
	switch operator := binary.OperatorToken.Kind; operator {
	case tsgo.KindAmpersandAmpersandToken, tsgo.KindBarBarToken:
		return a.logical(node, true)
	case tsgo.KindEqualsEqualsEqualsToken, tsgo.KindEqualsEqualsToken:
		return a.asBoolean(a.equality(a.subjectOf(binary.Left), a.subjectOf(binary.Right), operator != tsgo.KindEqualsEqualsToken), node)
	case tsgo.KindExclamationEqualsEqualsToken, tsgo.KindExclamationEqualsToken:
		return a.asBoolean(a.equality(a.subjectOf(binary.Left), a.subjectOf(binary.Right), operator != tsgo.KindExclamationEqualsToken).negated(), node)
	case tsgo.KindInKeyword:
		key := a.eval(binary.Left)
		return a.asBoolean(a.presence(a.eval(binary.Right), key, binary.Left), node)
	case tsgo.KindInstanceOfKeyword:
		given := a.eval(binary.Left)
		class := a.eval(binary.Right)
		return a.asBoolean(a.instanceOf(given, class), node)
	}
	return a.truth(a.eval(node), node)
}

func (a *analysis) instanceOf(given, class values) outcome {
	isObject := a.proves(given, surface.Test{Check: surface.TypeOf, Values: []surface.Literal{"'object'"}})
	if len(class) == 1 && class[0].kind == globalKind {
		switch class[0].name {
		case "Promise":
			return a.proves(given, surface.Test{Check: surface.IsPromise})
		case "Array":
			return a.proves(given, surface.Test{Check: surface.IsArray})
		case "Object":
			return isObject
		}
	}
	return outcome{yes: isObject.yes}
}

// truth tests values for being truthy.
func (a *analysis) truth(given values, node *tsgo.Node) outcome {
	a.mark(given, surface.Defaulted)
	a.treat(slices.DeleteFunc(slices.Clone(given), func(v *value) bool { return methodName(v) != "" }), surface.AsSettled, node)
	o := a.proves(given, surface.Test{Check: surface.Truthy})
	o.given = given
	// A helper that returns false, or else a test, proves by true what the test does.
	if i := slices.IndexFunc(given, func(v *value) bool { return v.yes != nil || v.no != nil }); i >= 0 {
		allOthers := func(isFalsy bool) bool {
			return !slices.ContainsFunc(given, func(v *value) bool { return v != given[i] && (v.literal == "" || v.literal.IsFalsy() != isFalsy) })
		}
		if allOthers(true) {
			o.yes = given[i].yes
		}
		// A flag that starts as false, and is then set by the test, counts as the test.
		isFlag := len(given) == 2 && allOthers(true) && given[1-i].node.Parent.Kind != tsgo.KindReturnStatement
		if isFlag || allOthers(false) {
			o.no = given[i].no
		}
	}
	return o
}

// proves is what a test on API values shows, of each and of the object it was read from.
func (a *analysis) proves(given values, test surface.Test) outcome {
	o := outcome{isVersion: given.hasVersion()}
	for _, v := range given {
		if v.kind != apiKind {
			continue
		}
		for _, side := range []*[]proof{&o.yes, &o.no} {
			own := prove(v, test)
			if len(given) == 1 {
				own.condition = v.path.Where(own.test)
			}
			*side = append(*side, own)
			if read := v.bare(); read.path.Op == surface.Field && read.parent != nil && test.Field == "" {
				ofParent := test
				ofParent.Field = read.path.Name
				*side = append(*side, prove(read.parent, ofParent))
			}
			test.Negated = !test.Negated
		}
	}
	return o
}

// A subject is one side of a comparison.
type subject struct {
	node     *tsgo.Node
	given    values
	isTypeOf bool
}

func (a *analysis) subjectOf(node *tsgo.Node) subject {
	if inner := unwrap(node); inner.Kind == tsgo.KindTypeOfExpression {
		given := a.eval(inner.Expression())
		a.mark(given, surface.Probed)
		return subject{node, given, true}
	}
	return subject{node: node, given: a.eval(node)}
}

func (s subject) isConstantTrue() bool { return s.node.Kind == tsgo.KindTrueKeyword }

func (a *analysis) equality(left, right subject, isStrict bool) outcome {
	if right.isTypeOf || !left.isTypeOf && left.given.literals() != nil {
		left, right = right, left
	}
	literals := right.given.literals()
	switch {
	case literals == nil || right.isTypeOf:
		return outcome{isVersion: left.given.hasVersion() || right.given.hasVersion()}
	case left.isTypeOf && len(literals) == 1:
		return a.proves(left.given, surface.Test{Check: surface.TypeOf, Values: literals})
	case left.isTypeOf:
		return outcome{}
	case len(literals) == 1 && literals[0].Kind().IsNullish():
		a.mark(left.given, surface.Defaulted)
		if !isStrict {
			literals = []surface.Literal{"null", "undefined"}
		}
		return a.proves(left.given, surface.Test{Values: literals})
	}
	o := a.oneOf(left.given, right.given, right.node)
	if len(literals) > 1 {
		o.no = nil // it was only one of them that the value differed from
	}
	return o
}

// oneOf tests whether values are among some literals, and records each comparison.
func (a *analysis) oneOf(given, candidates values, node *tsgo.Node) outcome {
	for _, v := range given {
		if v.kind != apiKind {
			continue
		}
		for _, candidate := range candidates {
			if candidate.literal == "" || candidate.primitive.IsNullish() {
				continue
			}
			if candidate.primitive == surface.Boolean {
				a.mark(values{v}, surface.Defaulted) // "=== true" is a test of truth
			}
			a.record(surface.Use{
				Path: v.bare().path, Action: surface.Compare, Value: surface.Value{Kind: candidate.primitive, Literal: candidate.literal},
				At: a.position(node), Origin: candidate.at,
			})
		}
	}
	literals := candidates.literals()
	if literals == nil {
		return outcome{isVersion: given.hasVersion()}
	}
	return a.proves(given, surface.Test{Values: literals})
}

// presence is the test "key in given".
func (a *analysis) presence(given, key values, node *tsgo.Node) outcome {
	names := texts(key)
	if len(names) != 1 {
		return outcome{}
	}
	for _, v := range given {
		if v.kind == apiKind {
			a.record(surface.Use{Path: v.path.Dot(names[0]), At: a.position(node), Guards: surface.Probed})
		}
	}
	return a.proves(given, surface.Test{Check: surface.Has, Field: names[0]})
}

// logical evaluates &&, || and ??. As a condition, its last operand is tested too.
func (a *analysis) logical(node *tsgo.Node, isCondition bool) outcome {
	binary := node.AsBinaryExpression()
	operator := binary.OperatorToken.Kind
	isAnd := operator == tsgo.KindAmpersandAmpersandToken || operator == tsgo.KindAmpersandAmpersandEqualsToken
	var left, right outcome
	if operator == tsgo.KindQuestionQuestionToken || operator == tsgo.KindQuestionQuestionEqualsToken {
		given := a.eval(binary.Left)
		a.mark(given, surface.Defaulted)
		left = a.proves(given, surface.Test{Values: []surface.Literal{"null", "undefined"}}).negated()
		left.given = given
	} else {
		left = a.test(binary.Left)
	}
	goesOn := left // the answer on which the right operand runs is yes
	if !isAnd {
		goesOn = left.negated()
		goesOn.yes = slices.Concat(a.olderShape(binary.Left, binary.Right), goesOn.yes)
	}
	a.branch(goesOn, func() bool {
		if isCondition || isTest(binary.Right) {
			right = a.test(binary.Right)
		} else {
			right.given = a.eval(binary.Right)
		}
		return true
	}, func() bool { return true })

	o := outcome{isVersion: left.isVersion || right.isVersion}
	if isAnd {
		o.yes, o.no = slices.Concat(left.yes, right.yes), oneOrOther(left.no, right.no)
	} else {
		o.yes, o.no = oneOrOther(left.yes, right.yes), slices.Concat(left.no, right.no)
		a.chain(left.given, right.given)
	}
	o.yes, o.no = o.yes[max(0, len(o.yes)-maxFacts):], o.no[max(0, len(o.no)-maxFacts):]
	switch {
	case isTest(binary.Right) && (isAnd || isTest(binary.Left)):
		return a.asBoolean(o, node)
	case isAnd:
		o.given = derived(right.given, left.given) // a falsy left is not worth following
	default:
		o.given = union(withoutNullish(left.given), right.given)
	}
	return o
}

func withoutNullish(given values) values {
	return slices.DeleteFunc(slices.Clone(given), func(v *value) bool { return v.primitive.IsNullish() })
}

// isTest reports whether an expression is a boolean by its form.
func isTest(node *tsgo.Node) bool {
	switch node = unwrap(node); node.Kind {
	case tsgo.KindPrefixUnaryExpression:
		return node.AsPrefixUnaryExpression().Operator == tsgo.KindExclamationToken
	case tsgo.KindBinaryExpression:
		switch binary := node.AsBinaryExpression(); binary.OperatorToken.Kind {
		case tsgo.KindEqualsEqualsEqualsToken, tsgo.KindEqualsEqualsToken, tsgo.KindExclamationEqualsEqualsToken, tsgo.KindExclamationEqualsToken, tsgo.KindInKeyword:
			return true
		case tsgo.KindAmpersandAmpersandToken, tsgo.KindBarBarToken:
			return isTest(binary.Right)
		}
	}
	return false
}
