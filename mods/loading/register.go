package loading

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/files"
	"moddrift/surface"
)

// A parameter is a place where a function receives on or $.
type parameter struct {
	function *tsgo.Node
	position int
	holds    string
}

// A registration is a call of on, with an event that can be read.
type registration struct {
	in            *script
	call, matcher *tsgo.Node
	event         string
	// hook has no node if the loader cannot find the function.
	hook expression
}

func (r registration) at() files.Position { return r.in.at(argument(r.call, 0)) }

// followRegister starts from the entry's own register. The loader follows no re-export to it.
func (s *scan) followRegister(entry *script) {
	const name = "register"
	written, found := entry.ownExports().named[name], s.exported(entry, name)
	switch {
	case written == nil && s.IsLoneScript: // it may be any file of a mod
	case written == nil:
		s.report(registerMissing, files.Position{Source: entry.source}, "The file itself exports no register")
	case found.isReexported || found.node == nil || functionIn(found.node) == nil || entry.assigned[found.node.Name().Text()]:
		s.report(registerMissing, entry.at(written.Name()), "register is neither a function declaration of this file nor a const with a function written in it")
	default:
		s.register = functionIn(found.node)
		s.followOn(expression{entry, s.register}, 0)
	}
}

// receiver returns the name under which a function gets on or $. It is nil if there
// is none, or if that parameter has been checked already.
func (s *scan) receiver(function expression, position int, holds string, rule *Rule) *tsgo.Node {
	key, in, all := parameter{function.node, position, holds}, function.in, parameters(function.node)
	if s.followed[key] {
		return nil
	}
	s.followed[key] = true
	for _, read := range within(function.node, in.read["arguments"]) {
		owner := functionAround(read)
		for is(owner, tsgo.KindArrowFunction) {
			owner = functionAround(owner)
		}
		if owner == function.node {
			s.report(rule, in.at(read), "arguments is read in a function that receives %s", holds)
		}
	}
	if last := len(all) - 1; last >= 0 && position > last && isRest(all[last]) {
		position = last
	}
	switch {
	case position >= len(all):
	case isPlain(all[position]):
		return all[position].Name()
	default:
		s.report(rule, in.at(all[position]), "The parameter that receives %s is not a plain name", holds)
	}
	return nil
}

// followOn checks each mention of on in a function that receives it.
func (s *scan) followOn(function expression, position int) {
	in, name := function.in, s.receiver(function, position, surface.HookOn, onAsValue)
	if name == nil {
		return
	}
	for _, other := range within(function.node, in.declared[name.Text()]) {
		if other != name {
			s.report(onShadowed, in.at(other), "%s is declared again, in the function that receives on under that name", name.Text())
		}
	}
	for _, read := range in.readsOf(name.Parent) {
		switch call := around(read); {
		case callOf(read) != nil:
			s.readRegistration(in, call, function.node)
		case !isPlainCall(call):
			s.report(onAsValue, in.at(read), "%s is used as a value", name.Text())
		case !is(inner(call.Expression()), tsgo.KindIdentifier) || hasSpread(call):
			s.report(onAsValue, in.at(read), "%s is handed to %s, which is no plain call of a top-level function", name.Text(), in.quote(call.Expression()))
		default:
			s.checkDropped(in, call, function.node)
			if helper := s.functionNamed(in, inner(call.Expression()), onAsValue); helper.node != nil {
				if helper.in != in {
					s.importedCalls[helper.node] = append(s.importedCalls[helper.node], expression{in, call})
				}
				s.followOn(helper, slices.Index(call.Arguments(), outer(read)))
			}
		}
	}
}

// readRegistration checks how one on(...) is written. holder is the function that received on.
func (s *scan) readRegistration(in *script, call, holder *tsgo.Node) {
	count := len(call.Arguments())
	if count < 2 || count > 3 || hasSpread(call) {
		s.report(onArguments, in.at(call.Expression()), "on is not called with two or three plain arguments")
		return
	}
	event, isLiteral := in.literal(argument(call, 0))
	if !isLiteral {
		s.report(eventNotLiteral, in.at(argument(call, 0)), "The event %s is not a string literal", in.quote(argument(call, 0)))
	}
	r := registration{in: in, call: call, event: event}
	if count == 3 {
		r.matcher = argument(call, 1)
	}
	if r.hook = s.readHook(r, argument(call, count-1)); isLiteral {
		s.registrations = append(s.registrations, r)
	}
	last := call
	if member := memberOn(call); member != nil && member.Name().Text() == catchMethod && callOf(member) != nil {
		switch last = callOf(member); {
		case event == surface.CreateEvent:
			s.report(createCatch, in.at(member.Name()), "The %s hook has a .catch", event)
		case len(last.Arguments()) != 1 || hasSpread(last):
			s.report(onArguments, in.at(member.Name()), ".catch is not called with one plain argument")
		default:
			s.readHook(r, argument(last, 0))
		}
	}
	s.checkDropped(in, last, holder)
}

// readHook finds the function that is given as a hook, or as its .catch handler.
func (s *scan) readHook(r registration, given *tsgo.Node) (function expression) {
	switch {
	case isFunctionLiteral(given):
		function = expression{r.in, given}
	case given.Kind == tsgo.KindIdentifier:
		function = s.functionNamed(r.in, given, hookNotNamed)
	default:
		s.report(hookNotNamed, r.in.at(given), "The hook %s is neither a function nor the name of one", r.in.quote(given))
	}
	if function.node == nil {
		return function
	}
	s.checkStreaming(r, function.node)
	if s.hookOf[function.node] == nil {
		s.hookOf[function.node] = &hook{expression: function}
		s.hooks = append(s.hooks, s.hookOf[function.node])
	}
	s.hookOf[function.node].creates = s.hookOf[function.node].creates || r.event == surface.CreateEvent
	return function
}

// checkDropped is for the result of on, which must go unused. The holder may return it,
// but no function inside may: names.forEach(name => on(...)) is refused.
func (s *scan) checkDropped(in *script, call, holder *tsgo.Node) {
	value := outer(call)
	for passesOn(value.Parent, value) {
		value = outer(value.Parent)
	}
	user := value.Parent
	isReturned := is(user, tsgo.KindReturnStatement, tsgo.KindArrowFunction)
	if user.Kind == tsgo.KindExpressionStatement || isReturned && functionAround(value) == holder {
		return
	}
	place, fault := call.Expression(), "is used"
	if is(place, tsgo.KindPropertyAccessExpression) {
		place = place.Name()
	}
	if isReturned {
		fault = "is returned from a nested function"
	}
	var holds func(*surface.Surface) bool
	if member := memberOn(call); member != nil {
		holds = isNoStandIn(afterOn(member.Name().Text()), afterOn(catchMethod))
	}
	s.reportIf(holds, registrationKept, in.at(place), "", "The result of "+in.quote(place)+"(...) "+fault)
}

// passesOn reports whether a parent does nothing with a child's value but have it as its own, or drop it.
func passesOn(parent, child *tsgo.Node) bool {
	switch operatorOf(parent) {
	case tsgo.KindAwaitExpression, tsgo.KindVoidExpression, tsgo.KindCommaToken:
		return true
	case tsgo.KindAmpersandAmpersandToken, tsgo.KindBarBarToken, tsgo.KindQuestionQuestionToken:
		return child == parent.AsBinaryExpression().Right
	case tsgo.KindConditionalExpression:
		return child != parent.AsConditionalExpression().Condition
	}
	return false
}
