package loading

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/moddrift"
)

// followDollar checks each mention of $ in a function that receives it. hookFile is
// where the hook is that $ came from.
func (s *scan) followDollar(function expression, position int, hookFile *script) {
	in, name := function.in, s.receiver(function, position, "$", dollarParameter)
	if name == nil {
		return
	}
	s.checkShadows(function, name, dollarPosition, dollarShadowed, "$")
	for _, read := range in.readsOf(name.Parent) {
		value := awaited(read)
		switch call := around(value); {
		case s.checkMember(in, value, dollarMemberAsValue):
		case value != read || !isPlainCall(call) || callOf(read) != nil:
			s.report(dollarAsValue, in.at(read), "%s is used as a value", name.Text())
		default:
			s.followDollarInto(in, call, read, hookFile)
		}
	}
}

// awaited turns x into the await x around it.
func awaited(node *tsgo.Node) *tsgo.Node {
	for around(node).Kind == tsgo.KindAwaitExpression {
		node = around(node)
	}
	return node
}

// checkMember reports whether a member of $ is taken. If so, it must be $.noun.method(...), or a fact under $.plugin.
func (s *scan) checkMember(in *script, dollar *tsgo.Node, rule *Rule) (isTaken bool) {
	first := around(dollar)
	if !is(first, tsgo.KindPropertyAccessExpression, tsgo.KindElementAccessExpression) || inner(first.Expression()) != dollar {
		return false
	}
	refuse := func(reached *tsgo.Node) {
		user := around(reached)
		isIndirect := is(user, tsgo.KindPropertyAccessExpression, tsgo.KindElementAccessExpression, tsgo.KindCallExpression) &&
			inner(user.Expression()) == reached && (user.Kind == tsgo.KindElementAccessExpression || user.QuestionDotToken() != nil)
		if isIndirect {
			s.report(rule, in.at(reached), "%s is followed by ?. or by brackets", in.quote(reached))
		} else {
			s.report(rule, in.at(reached), "%s is used as a value", in.quote(reached))
		}
	}
	switch noun := memberOn(dollar); {
	case noun == nil:
		refuse(dollar)
	case memberOn(noun) == nil:
		refuse(noun)
	case noun.Name().Text() == identityNoun:
	case callOf(memberOn(noun)) == nil:
		refuse(memberOn(noun))
		s.forms[len(s.forms)-1].Holds = isNoIdentityFact("$." + noun.Name().Text() + "." + memberOn(noun).Name().Text())
	default:
		method := memberOn(noun)
		s.checkArguments(in, noun.Name().Text()+"."+method.Name().Text(), callOf(method))
	}
	return true
}

// followDollarInto is for helper($).
func (s *scan) followDollarInto(in *script, call, dollar *tsgo.Node, hookFile *script) {
	callee, position := inner(call.Expression()), slices.Index(call.Arguments(), outer(dollar))
	switch library := libraryFunction(in, call); {
	case readsState(library) && position == 0:
		return
	case library != "" || callee.Kind != tsgo.KindIdentifier || hasSpread(call):
		s.report(dollarToUnknownFunction, in.at(dollar), "%s is handed to %s, which is no plain call of a top-level function", dollar.Text(), in.quote(callee))
		return
	}
	helper := s.functionNamed(in, callee, dollarToUnknownFunction)
	switch {
	case helper.node == nil:
		return
	case helper.node.Kind != tsgo.KindFunctionDeclaration && (helper.in != hookFile || in != hookFile):
		s.report(dollarToImportedExpression, in.at(callee), "%s is handed to %s, which is outside the hook's file and no function declaration", dollar.Text(), callee.Text())
	case helper.in != in:
		s.report(dollarAcrossImport, in.at(callee), "%s is handed to the imported function %s", dollar.Text(), callee.Text())
	}
	s.followDollar(helper, position, hookFile)
}
