package loading

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/surface"
)

// checkCreated is for what next(e) gives in an engine.create hook, or a name for that.
// It is a $, which may also be returned, spread into an object, or put in a const.
func (s *scan) checkCreated(h *hook, created *tsgo.Node) {
	in, value := h.in, awaited(created)
	switch user := around(value); {
	case s.checkMember(in, value, createValueEscapes):
	case is(user, tsgo.KindSpreadAssignment, tsgo.KindReturnStatement, tsgo.KindArrowFunction):
	case !isConst(user) || user.Name().Kind == tsgo.KindArrayBindingPattern:
		s.report(createValueEscapes, in.at(created), "%s is a $, and is used as a value", in.quote(created))
	case user.Name().Kind == tsgo.KindIdentifier:
		s.followCreated(h, user)
	default:
		for _, part := range user.Name().Elements() {
			switch {
			case isRest(part) && is(part.Name(), tsgo.KindIdentifier):
				s.followCreated(h, part)
			case !isPlain(part) || is(part.PropertyName(), tsgo.KindComputedPropertyName):
				s.report(createValueEscapes, in.at(part), "A $ is taken apart into more than plain names")
			default:
				for _, read := range within(h.node, in.read[part.Name().Text()]) {
					s.report(createValueEscapes, in.at(read), "%s is a noun taken out of a $, and is read", read.Text())
				}
			}
		}
	}
}

func (s *scan) followCreated(h *hook, declaration *tsgo.Node) {
	key := parameter{function: declaration, holds: "$"}
	if s.followed[key] {
		return
	}
	s.followed[key] = true
	s.checkShadows(h.expression, declaration.Name(), dollarPosition, dollarShadowed, "$")
	for _, read := range h.in.readsOf(declaration) {
		s.checkCreated(h, read)
	}
}

// checkCreateHooks looks at what hooks do to $.
func (s *scan) checkCreateHooks() {
	isFirst := true
	for _, r := range s.registrations {
		switch {
		case r.hook.node == nil:
		case r.event == surface.CreateEvent:
			s.checkSpelling(r, isFirst)
			isFirst = false
			if s.runsOf(r.in, r.call).count > 0 {
				s.checkNouns(r.hook)
			}
		case !strings.HasPrefix(r.event, "!") && surface.Selects(r.event, surface.CreateEvent):
			for _, noun := range propertiesOf(s.lastResult(r.hook)) {
				methods := propertiesOf(valueOf(noun))
				isData := func(method *tsgo.Node) bool { return !tsgo.IsFunctionLike(valueOf(method)) }
				if key, isWritten := keyOf(noun); isWritten && len(methods) > 0 && !slices.ContainsFunc(methods, isData) {
					s.report(createByGlob, r.hook.in.at(noun.Name()), "The noun %s is added by a hook on %s", key, r.event)
				}
			}
		}
	}
}

// lastReturned is the expression that a function ends by returning, or nil.
func lastReturned(function *tsgo.Node) *tsgo.Node {
	body := function.Body()
	if body.Kind != tsgo.KindBlock {
		return inner(body)
	}
	if statements := body.Statements(); len(statements) > 0 && statements[len(statements)-1].Kind == tsgo.KindReturnStatement {
		return inner(statements[len(statements)-1].Expression())
	}
	return nil
}

// lastResult also looks through const result = { ... }; return result.
func (s *scan) lastResult(function expression) *tsgo.Node {
	result := lastReturned(function.node)
	if declaration := function.in.declarationOf(result); declaration != nil && isConst(declaration) {
		return inner(declaration.Initializer())
	}
	return result
}

func (s *scan) checkNouns(function expression) {
	in, result := function.in, s.lastResult(function)
	s.checkWithheld(function, result)
	nouns := propertiesOf(result)
	// A noun that comes before the spread gives way to the engine's.
	for _, noun := range nouns[slices.IndexFunc(nouns, isSpread)+1:] {
		key, isWritten := keyOf(noun)
		if !isWritten {
			continue
		}
		s.reportIf(func(release *surface.Surface) bool { return hasNoun(release, key) },
			createReplaces, in.at(noun.Name()), "$."+key, "The mod adds $."+key+", which is the engine's own noun")
		if value := valueOf(noun); isPrimitive(value) || isFunctionLiteral(value) || value.Kind == tsgo.KindMethodDeclaration {
			s.report(createNounValue, in.at(noun.Name()), "The noun %s is not an object", key)
		}
		for _, member := range propertiesOf(valueOf(noun)) {
			if value := valueOf(member); !isSpread(member) && (isPrimitive(value) || is(value, tsgo.KindObjectLiteralExpression, tsgo.KindArrayLiteralExpression)) {
				s.report(createNounValue, in.at(member), "A member of the noun %s is not a function", key)
			}
		}
	}
}

func (s *scan) checkWithheld(function expression, result *tsgo.Node) {
	in := function.in
	if isSpelledOut(result) && !s.IsManaged() {
		s.report(createWithholds, in.at(result), "The hook returns none of the engine's nouns")
	}
	passed := []*tsgo.Node{result}
	for _, property := range propertiesOf(result) {
		if isSpread(property) {
			passed = append(passed, valueOf(property))
		}
	}
	for _, name := range passed {
		// const { fs, ...rest } = await next(e)
		rest := in.declarationOf(name)
		if !s.followed[parameter{function: rest, holds: "$"}] || rest.Kind != tsgo.KindBindingElement {
			continue
		}
		for _, part := range rest.Parent.Elements() {
			if key := part.PropertyNameOrName(); part != rest && is(key, tsgo.KindIdentifier) && key.Text() != identityNoun && !s.IsManaged() {
				s.reportIf(func(release *surface.Surface) bool { return hasNoun(release, key.Text()) },
					createWithholds, in.at(part), "$."+key.Text(), "The hook leaves $."+key.Text()+" out")
			}
		}
	}
}

// checkSpelling is for the validator, which tells what the hook does to $ from one shape of it.
func (s *scan) checkSpelling(r registration, isFirst bool) {
	switch {
	case !isFirst:
		s.report(createSpelling, r.at(), "This is a second hook on %s", r.event)
	case r.matcher != nil:
		s.report(createSpelling, r.in.at(r.matcher), "The hook on %s has a matcher", r.event)
	default:
		if part, fault := misspelling(r.hook); part != nil {
			s.report(createSpelling, r.hook.in.at(part), "The hook on %s %s", r.event, fault)
		}
	}
}

func misspelling(function expression) (part *tsgo.Node, fault string) {
	in, all, result := function.in, parameters(function.node), lastReturned(function.node)
	if index := slices.IndexFunc(all, func(each *tsgo.Node) bool { return !isPlain(each) }); index >= 0 {
		return all[index], "has a parameter that is not a plain name"
	}
	returns := ownNodes(function.node.Body(), tsgo.KindReturnStatement)
	switch {
	case len(returns) > 1 || len(returns) == 1 && result == nil:
		return returns[0], "returns before its last statement"
	case result == nil:
		return function.node, "returns nothing"
	case len(all) <= nextPosition:
		return misspelledNouns(result, nil)
	}
	calls := slices.DeleteFunc(in.readsOf(all[nextPosition]), func(read *tsgo.Node) bool { return memberOn(read) != nil && memberOn(read).Name().Text() != "to" })
	if len(calls) != 1 || callOf(calls[0]) == nil || in.declarationOf(argument(callOf(calls[0]), 0)) != all[eventPosition] {
		return all[nextPosition], "does not call next just once, as next(e)"
	}
	beneath := awaited(callOf(calls[0]))
	isBeneath := func(node *tsgo.Node) bool { return node == beneath }
	if holder := around(beneath); isConst(holder) && holder.Parent.Parent.Parent == function.node.Body() && beneath.Kind == tsgo.KindAwaitExpression {
		isBeneath = func(node *tsgo.Node) bool {
			declaration := in.declarationOf(node)
			return declaration != nil && rootOf(declaration) == holder
		}
	} else if beneath != result && beneath.Kind != tsgo.KindAwaitExpression {
		return beneath, "does not await next(e)"
	}
	if isBeneath(result) {
		return nil, ""
	}
	return misspelledNouns(result, isBeneath)
}

// misspelledNouns checks the returned object. isBeneath is nil for a hook with no next.
func misspelledNouns(result *tsgo.Node, isBeneath func(*tsgo.Node) bool) (part *tsgo.Node, fault string) {
	if result.Kind != tsgo.KindObjectLiteralExpression {
		return result, "returns neither an object literal nor what next(e) gave"
	}
	hasBeneath := false
	for _, noun := range result.Properties() {
		_, isWritten := keyOf(noun)
		switch value := valueOf(noun); {
		case isSpread(noun) && (hasBeneath || isBeneath == nil || !isBeneath(value)):
			return noun, "spreads more than what next(e) gave"
		case isSpread(noun):
			hasBeneath = true
		case !isWritten:
			return noun, "computes a noun's name"
		case !is(value, tsgo.KindObjectLiteralExpression, tsgo.KindCallExpression, tsgo.KindNewExpression, tsgo.KindIdentifier,
			tsgo.KindPropertyAccessExpression, tsgo.KindElementAccessExpression, tsgo.KindAwaitExpression):
			return noun, "gives a noun that is no object, name or call"
		}
	}
	if isBeneath != nil && !hasBeneath {
		return result, "does not spread what next(e) gave"
	}
	return nil, ""
}
