package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/surface"
)

// An outcome is a tested expression: its value, and what each answer proves.
type outcome struct {
	value   Values
	yes, no []proof
	// ifYes and ifNo are open on the releases where the test can give that answer.
	ifYes, ifNo *surface.Gate
	isVersion   bool
}

func (o outcome) negated() outcome {
	o.yes, o.no, o.ifYes, o.ifNo = o.no, o.yes, o.ifNo, o.ifYes
	return o
}

// after is the context in which a test has passed.
func (c Context) after(o outcome) Context {
	c.facts, c.gate, c.isCertain = c.facts.with(o.yes...), c.gate.And(o.ifYes), o.ifYes != nil && o.ifNo != nil
	return c
}

var isNullish = surface.Test{Values: []surface.Literal{"null", "undefined"}}

// asBoolean gives an outcome a value that remembers it, for a test that is kept or returned:
//
//	const isText = x.kind === 'text'; if (isText) ...
func (f *Frame) asBoolean(o outcome, node *tsgo.Node) outcome {
	if o.value = anyBoolean; len(o.yes)+len(o.no) > 0 || o.ifYes != nil || o.ifNo != nil {
		answer := f.Make(node, "test", Primitive)
		answer.Type, answer.tested = surface.Boolean, &outcome{yes: o.yes, no: o.no, ifYes: o.ifYes, ifNo: o.ifNo}
		o.value = Values{answer}
	}
	if o.isVersion {
		o.value = o.value.Plus(fromVersion)
	}
	return o
}

// TypeGuard is a boolean whose being true shows that external values pass a test.
func (f *Frame) TypeGuard(given Values, test surface.Test, node *tsgo.Node) Values {
	var o outcome
	for _, v := range given.Only(External) {
		o.yes = append(o.yes, proves(Values{v}, test).yes[0])
	}
	return f.asBoolean(o, node).value
}

// test evaluates an expression whose truth decides a branch.
func (a *Analysis) test(node *tsgo.Node) outcome {
	if node = Unwrap(node); isNot(node) {
		return a.asBoolean(a.test(node.AsPrefixUnaryExpression().Operand).negated(), node)
	}
	if node.Kind == tsgo.KindBinaryExpression && tsgo.IsLogicalBinaryOperator(node.AsBinaryExpression().OperatorToken.Kind) {
		return a.logical(node, true)
	}
	return a.withVersionGate(a.singleTest(node), node, nil)
}

// singleTest evaluates a test that is not made of others.
func (a *Analysis) singleTest(node *tsgo.Node) outcome {
	if node.Kind == tsgo.KindBinaryExpression {
		binary := node.AsBinaryExpression()
		switch operator := binary.OperatorToken.Kind; operator {
		case tsgo.KindEqualsEqualsEqualsToken, tsgo.KindEqualsEqualsToken:
			return a.asBoolean(a.equality(a.operand(binary.Left), a.operand(binary.Right), operator != tsgo.KindEqualsEqualsToken), node)
		case tsgo.KindExclamationEqualsEqualsToken, tsgo.KindExclamationEqualsToken:
			return a.asBoolean(a.equality(a.operand(binary.Left), a.operand(binary.Right), operator != tsgo.KindExclamationEqualsToken).negated(), node)
		case tsgo.KindInKeyword:
			return a.asBoolean(a.hasKey(a.Eval(binary.Left), a.Eval(binary.Right), binary.Left), node)
		case tsgo.KindInstanceOfKeyword:
			return a.asBoolean(instanceOf(a.Eval(binary.Left), a.Eval(binary.Right)), node)
		}
	}
	return a.truth(a.Eval(node), node)
}

func instanceOf(given, class Values) outcome {
	isObject := proves(given, surface.Test{Check: surface.TypeOf, Values: []surface.Literal{"'object'"}})
	if class.IsOne(Standard) {
		switch class[0].name {
		case "Promise":
			return proves(given, surface.Test{Check: surface.IsPromise})
		case "Array":
			return proves(given, surface.Test{Check: surface.IsArray})
		case "Object":
			return isObject
		}
	}
	return outcome{yes: isObject.yes} // what is no Error may still be an object
}

// truth tests values for being truthy.
func (a *Analysis) truth(given Values, node *tsgo.Node) outcome {
	a.noteInspection(ForTruth, given, nil)
	a.guard(given, surface.Defaulted)
	// A promise is always true, so "if (api.exists(path))" breaks when the method turns async.
	a.Treat(given.Without(func(v *Value) bool { return a.traits(v).IsMethod }), surface.AsSettled, node)
	o := proves(given, surface.Test{Check: surface.Truthy})
	o.value = given
	if i := slices.IndexFunc(given, func(v *Value) bool { return v.tested != nil }); i >= 0 {
		othersAre := func(isFalsy bool) bool {
			return !given.Any(func(v *Value) bool { return v != given[i] && (v.Literal == "" || v.Literal.IsFalsy() != isFalsy) })
		}
		// Only the test can be the true of "if (!x) return false; return x.kind === 'a'".
		if othersAre(true) {
			o.yes, o.ifYes = given[i].tested.yes, given[i].tested.ifYes
		}
		// A flag counts as its test both ways: "let isA = false; ...; isA = x.kind === 'a'".
		isFlag := len(given) == 2 && othersAre(true) && given[1-i].Node.Parent.Kind != tsgo.KindReturnStatement
		if isFlag || othersAre(false) {
			o.no, o.ifNo = given[i].tested.no, given[i].tested.ifNo
		}
	}
	return a.withFlagGates(o, given, node, func(literal surface.Literal) bool { return !literal.IsFalsy() })
}

// proves is what a test shows of the external values among these.
func proves(given Values, test surface.Test) outcome {
	o := outcome{isVersion: given.hasVersion()}
	for _, v := range given.Only(External) {
		for _, side := range []*[]proof{&o.yes, &o.no} {
			own := prove(v, test)
			if len(given) == 1 {
				own.condition = v.Path.Where(own.test)
			}
			*side = append(*side, own)
			// x.kind === 'a' also tells which arm x is.
			if read := v.unnarrowed(); read.Path.Op == surface.Field && read.parent != nil && test.Field == "" {
				ofParent := test
				ofParent.Field = read.Path.Name
				*side = append(*side, prove(read.parent, ofParent))
			}
			// next.event === 'a' tells which event's input a value is.
			if named := v.Identity.Names; named != nil && test.Check == surface.Equals && test.Field == "" && !test.Negated {
				*side = append(*side, proves(Values{named}, surface.Test{Check: surface.IsEvent, Values: test.Values}).yes[0])
			}
			test.Negated = !test.Negated
		}
	}
	return o
}

// An operand is one side of a comparison. Of "typeof x", the value is x's.
type operand struct {
	node     *tsgo.Node
	value    Values
	isTypeOf bool
}

func (a *Analysis) operand(node *tsgo.Node) operand {
	given := a.Eval(node)
	if subject := given.typeOfWhat(); subject != nil {
		return operand{node, a.Refine(subject), true}
	}
	return operand{node, given, false}
}

// typeOf evaluates "typeof x". The text remembers x, for a test that comes later:
//
//	const kind = typeof body; if (kind === 'string') ...
func (a *Analysis) typeOf(node *tsgo.Node) Values {
	given := a.Eval(node.Expression())
	if a.guard(given, surface.Probed); !given.Has(External) {
		return AnyString.From(given)
	}
	text := a.Make(node, "typeof", Primitive)
	text.Type, text.typeOf = surface.String, given
	return Values{text}
}

// typeOfWhat is x, if the set is just the result of "typeof x".
func (set Values) typeOfWhat() Values {
	if len(set) != 1 {
		return nil
	}
	return set[0].typeOf
}

func (a *Analysis) equality(left, right operand, isStrict bool) outcome {
	if right.isTypeOf || !left.isTypeOf && left.value.Literals() != nil && (right.value.Literals() == nil || Unwrap(left.node).Kind == tsgo.KindStringLiteral) {
		left, right = right, left // 'a' === x.kind
	}
	literals := right.value.Literals()
	switch {
	case literals == nil || right.isTypeOf:
		a.noteInspection(ForContent, left.value, right.value)
		// In seen !== version, the two were read at different times.
		return outcome{isVersion: left.value.hasVersion() != right.value.hasVersion()}
	case left.isTypeOf && len(literals) == 1:
		return proves(left.value, surface.Test{Check: surface.TypeOf, Values: literals})
	case left.isTypeOf:
		return outcome{}
	case len(literals) == 1 && literals[0].Kind().IsNullish():
		a.noteInspection(ForTruth, left.value, nil)
		test := surface.Test{Values: literals}
		if a.guard(left.value, surface.Defaulted); !isStrict {
			test = isNullish // x == null
		}
		return a.withFlagGates(proves(left.value, test), left.value, left.node, func(literal surface.Literal) bool { return slices.Contains(test.Values, literal) })
	}
	o := a.oneOf(left.value, right.value, right.node)
	if len(literals) > 1 {
		o.no = nil // in x !== (ok ? 'a' : 'b'), x may still be either
	} else {
		o = a.withFlagGates(o, left.value, left.node, func(literal surface.Literal) bool { return literal == literals[0] })
	}
	return a.withTags(o, left.node, literals)
}

// oneOf tests whether values are among some literals, and records each comparison.
func (a *Analysis) oneOf(given, candidates Values, node *tsgo.Node) outcome {
	if subject := given.typeOfWhat(); subject != nil { // ['string', 'number'].includes(typeof x)
		return a.isOfTypes(subject, candidates.Literals())
	}
	a.noteInspection(ForEquality, given, nil)
	for _, v := range given.Only(External) {
		for _, candidate := range candidates {
			if candidate.Literal == "" || candidate.IsNullish() {
				continue
			}
			if candidate.Type == surface.Boolean {
				a.guard(Values{v}, surface.Defaulted) // "=== true" is a test of truth
			}
			origin := candidate.At // of a constant; a literal is in sight already
			if candidate.Node != nil && candidate.Node.Parent == node.Parent {
				origin = v.Origin()
			}
			a.Record(surface.Use{
				Path: v.unnarrowed().Path, Action: surface.Compare, Value: surface.Value{Kind: candidate.Type, Literal: candidate.Literal},
				At: a.Position(node), Origin: origin,
			})
		}
	}
	if literals := candidates.Literals(); literals != nil {
		return proves(given, surface.Test{Values: literals})
	}
	return outcome{isVersion: given.hasVersion()}
}

func (a *Analysis) isOfTypes(given Values, types []surface.Literal) (o outcome) {
	for i := range types {
		one := proves(a.Refine(given), surface.Test{Check: surface.TypeOf, Values: types[i : i+1]})
		if i > 0 {
			one.yes, one.no = eitherUnlike(o.yes, one.yes), slices.Concat(o.no, one.no)
		}
		o = one
	}
	return o
}

// hasKey is the test "key in given".
func (a *Analysis) hasKey(key, given Values, node *tsgo.Node) outcome {
	a.noteInspection(ForContent, key, given.Only(External))
	names := texts(key)
	if len(names) != 1 {
		return outcome{}
	}
	for _, v := range given.Only(External) {
		a.Record(surface.Use{Path: v.Path.Dot(names[0]), At: a.Position(node), Guards: surface.Probed})
	}
	return proves(given, surface.Test{Check: surface.Has, Field: names[0]})
}

// logical evaluates &&, || and ??. As a condition, its last operand is tested too.
func (a *Analysis) logical(node *tsgo.Node, isCondition bool) outcome {
	binary := node.AsBinaryExpression()
	operator := binary.OperatorToken.Kind
	isAnd := operator == tsgo.KindAmpersandAmpersandToken || operator == tsgo.KindAmpersandAmpersandEqualsToken
	var left, right outcome
	if operator == tsgo.KindQuestionQuestionToken || operator == tsgo.KindQuestionQuestionEqualsToken {
		given := a.Eval(binary.Left)
		a.guard(given, surface.Defaulted)
		left = proves(given, isNullish).negated()
		left.value = given
	} else {
		left = a.test(binary.Left)
	}
	reachesRight := left
	if !isAnd {
		reachesRight = left.negated()
		reachesRight.yes = slices.Concat(a.lacksField(binary.Left, binary.Right), left.no)
	}
	a.branch(reachesRight, func() bool {
		if isCondition || isTest(binary.Right) {
			right = a.test(binary.Right)
		} else {
			right.value = a.Eval(binary.Right)
		}
		return true
	}, func() bool { return true })

	o := outcome{isVersion: left.isVersion || right.isVersion}
	if isAnd {
		o.yes, o.no = slices.Concat(left.yes, right.yes), eitherUnlike(left.no, right.no)
		o.ifYes, o.ifNo = left.ifYes.And(right.ifYes), left.ifNo.Or(right.ifNo)
		o.value = right.value.From(left.value) // a falsy left is not worth following
	} else {
		o.yes, o.no = eitherUnlike(left.yes, right.yes), slices.Concat(left.no, right.no)
		o.ifYes, o.ifNo = left.ifYes.Or(right.ifYes), left.ifNo.And(right.ifNo)
		o.value = notReplaced(left.value.Without((*Value).IsNullish), isNullish).Plus(right.value)
		if left.ifYes != nil && left.isVersion { // major > 2 || atLeast(patch) is neither operand alone
			o.value = o.value.Plus(fromVersion)
		}
		a.noteFallback(left.value, right.value)
	}
	o.yes, o.no = o.yes[max(0, len(o.yes)-maxFacts):], o.no[max(0, len(o.no)-maxFacts):]
	if isTest(binary.Right) && (isAnd || isTest(binary.Left)) {
		return a.asBoolean(o, node)
	}
	return o
}

// lacksField is what holds on the right of "r.text ?? r" and "ok ? r.text : String(r)":
// that side is for the releases on which r has no such field.
func (a *Analysis) lacksField(left, right *tsgo.Node) (proofs []proof) {
	if left, right = Unwrap(left), Unwrap(right); right.Kind == tsgo.KindCallExpression && len(right.Arguments()) == 1 && IsNamed(right.Expression(), "String") {
		right = Unwrap(right.Arguments()[0])
	}
	if left.Kind == tsgo.KindPropertyAccessExpression && right.Kind == tsgo.KindIdentifier && IsNamed(Unwrap(left.Expression()), right.Text()) {
		for _, v := range a.Eval(right).Only(External) {
			proofs = append(proofs, prove(v, surface.Test{Check: surface.Undeclared, Field: left.Name().Text()}))
		}
	}
	return proofs
}

func isNot(node *tsgo.Node) bool {
	return node.Kind == tsgo.KindPrefixUnaryExpression && node.AsPrefixUnaryExpression().Operator == tsgo.KindExclamationToken
}

// isTest reports whether an expression is a boolean by its form.
func isTest(node *tsgo.Node) bool {
	if node = Unwrap(node); node.Kind != tsgo.KindBinaryExpression {
		return isNot(node)
	}
	operator := node.AsBinaryExpression().OperatorToken.Kind
	return tsgo.IsEqualityOperator(operator) || operator == tsgo.KindInKeyword || tsgo.IsLogicalBinaryOperator(operator) && isTest(node.AsBinaryExpression().Right)
}
