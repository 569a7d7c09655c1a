package loading

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/moddrift"
)

// A hook is a function that is given to on or to .catch.
type hook struct {
	expression
	// creates is true of one on engine.create, where what next gives is a $ too.
	creates bool
}

// The places of a hook's parameters.
const (
	dollarPosition = iota
	eventPosition
	nextPosition
)

func (s *scan) checkHooks() {
	for _, h := range s.hooks {
		all := parameters(h.node)
		for position, each := range all {
			defaults := slices.DeleteFunc(ownNodes(each, tsgo.KindParameter, tsgo.KindBindingElement), func(part *tsgo.Node) bool { return part.Initializer() == nil })
			if len(defaults) > 0 {
				s.report(dollarParameter, h.in.at(defaults[0]), "A hook's parameter has a default value")
			} else if position <= nextPosition && isRest(each) {
				s.report(dollarParameter, h.in.at(each), "A hook has a rest parameter")
			}
		}
		s.followDollar(h.expression, dollarPosition, h.in)
		if len(all) > nextPosition {
			s.checkNext(h, all[nextPosition])
		}
	}
}

// checkShadows reports each other declaration of a name in a function, in whatever scope.
func (s *scan) checkShadows(function expression, name *tsgo.Node, position int, rule *Rule, holds string) {
	in := function.in
	for _, other := range within(function.node, in.declared[name.Text()]) {
		switch {
		case other == name:
		case s.isInNestedHook(other, function.node, position):
			s.report(nestedHookNames, in.at(other), "A hook inside a hook names its %s %s too", holds, name.Text())
		default:
			s.report(rule, in.at(other), "%s is declared again, in the function that has %s under that name", name.Text(), holds)
		}
	}
}

// isInNestedHook reports whether a name is in a hook, inside the outer function, whose own parameter has that name.
func (s *scan) isInNestedHook(name, outerFunction *tsgo.Node, position int) bool {
	for function := functionAround(name); function != nil && function != outerFunction; function = functionAround(function) {
		if all := parameters(function); s.hookOf[function] != nil && position < len(all) && isNamed(all[position].Name(), name.Text()) {
			return true
		}
	}
	return false
}

// checkNext looks for any way to next.to but the plain one. next itself may be passed around.
func (s *scan) checkNext(h *hook, received *tsgo.Node) {
	in, name := h.in, received.Name()
	switch {
	case name.Kind != tsgo.KindIdentifier && h.creates:
		s.report(createValueEscapes, in.at(name), "next is not a plain name")
		return
	case name.Kind != tsgo.KindIdentifier:
		s.checkNextPattern(in, name)
		return
	}
	s.checkShadows(h.expression, name, nextPosition, nextShadowed, "next")
	for _, read := range in.readsOf(received) {
		switch user := around(read); {
		case callOf(read) != nil:
			if h.creates {
				s.checkCreated(h, user)
			}
		case user.Kind == tsgo.KindPropertyAccessExpression:
			if user.Name().Text() == "to" {
				s.checkNextTo(h, user)
			}
		case user.Kind == tsgo.KindElementAccessExpression && inner(user.Expression()) == read:
			if key, isLiteral := in.literal(user.AsElementAccessExpression().ArgumentExpression); !isLiteral || key == "to" {
				s.report(nextRenamed, in.at(user), "A member of next is computed")
			}
		case h.creates:
			s.report(createValueEscapes, in.at(read), "next is used as a value")
		case user.Kind == tsgo.KindVariableDeclaration && user.Name().Kind != tsgo.KindIdentifier:
			s.checkNextPattern(in, user.Name())
		case user.Kind == tsgo.KindVariableDeclaration,
			tsgo.IsAssignmentOperator(operatorOf(user)) && inner(user.AsBinaryExpression().Right) == read:
			s.report(nextRenamed, in.at(read), "next is given another name")
		}
	}
}

// checkNextPattern allows const { signal } = next.
func (s *scan) checkNextPattern(in *script, pattern *tsgo.Node) {
	mayHoldTo := func(part *tsgo.Node) bool {
		key := part.PropertyNameOrName()
		return isRest(part) || key.Kind != tsgo.KindIdentifier || key.Text() == "to"
	}
	if pattern.Kind != tsgo.KindObjectBindingPattern || slices.ContainsFunc(pattern.Elements(), mayHoldTo) {
		s.report(nextRenamed, in.at(pattern), "next is taken apart in a way that may reach next.to")
	}
}

func (s *scan) checkNextTo(h *hook, to *tsgo.Node) {
	in, call := h.in, callOf(to)
	if call == nil || to.QuestionDotToken() != nil || len(call.Arguments()) != 2 || hasSpread(call) {
		s.report(nextRenamed, in.at(to), "next.to is not called with an event and a tier")
		return
	}
	if tier, _ := in.literal(argument(call, 1)); !slices.Contains(laterTiers, tier) {
		s.report(nextRenamed, in.at(argument(call, 1)), "%s is not a later tier, written as a string literal", in.quote(argument(call, 1)))
		return
	}
	if !s.IsManaged() {
		s.report(nextToUnmanaged, in.at(to), "Only a mod that an organisation installs may call next.to")
	}
	if h.creates {
		s.checkCreated(h, call)
	}
}
