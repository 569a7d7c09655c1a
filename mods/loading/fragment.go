package loading

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/files"
	"moddrift/internal/workspace"
	"moddrift/surface"
)

// fragmentRules need no more of a mod than a sample shows. In a sample, a name that is
// not declared is a placeholder, and two hooks on one event may be alternatives.
var fragmentRules = []*Rule{
	dollarAsValue, dollarMemberAsValue, dollarParameter, dollarShadowed, nextRenamed, nextShadowed,
	matcherValue, matcherRegexState, matcherRegexNested, createValueEscapes, createCatch,
}

// FragmentForms returns the forms in a doc's code that are refused whatever surrounds it.
// Their offsets count from the start of the code.
func FragmentForms(source *files.Source, tree *tsgo.SourceFile) []surface.Form {
	if len(tree.Diagnostics()) > 0 {
		return nil // where code is left out, the tree is the parser's guess
	}
	s := newScan(Mod{IsLoneScript: true, IsManaged: func() bool { return true }})
	s.isFragment = true
	in := newScript(workspace.File{}, source, tree)
	if in.ownExports().named["register"] != nil {
		s.followRegister(in)
	}
	for _, read := range in.read[surface.HookOn] {
		if call := callOf(read); call != nil && in.declarationOf(read) == nil {
			s.readRegistration(in, call, functionAround(call))
		}
	}
	// Other libraries have an on too, and their events are not noun.event.
	if !slices.ContainsFunc(s.registrations, func(r registration) bool { return !patternSyntax().MatchString(r.event) }) {
		s.checkRegistrations()
		s.checkHooks()
	}
	s.checkFreeProbes(in)
	return slices.DeleteFunc(s.found(), func(form surface.Form) bool {
		return !slices.ContainsFunc(fragmentRules, func(rule *Rule) bool { return rule.ID == form.Rule })
	})
}

// checkFreeProbes is for the lines of a hook that is not shown. A bare $.ui.toast may only
// name a method, and $ may be jQuery, so only a test of a noun that the release has counts.
func (s *scan) checkFreeProbes(in *script) {
	for _, read := range in.read["$"] {
		noun := memberOn(read)
		if noun == nil || in.declarationOf(read) != nil {
			continue
		}
		reached := noun
		if memberOn(noun) != nil {
			reached = memberOn(noun)
		}
		user := around(reached)
		isOptional := is(user, tsgo.KindCallExpression, tsgo.KindPropertyAccessExpression) && user.QuestionDotToken() != nil && inner(user.Expression()) == reached
		isTested := is(user, tsgo.KindTypeOfExpression, tsgo.KindIfStatement) || operatorOf(user) == tsgo.KindInKeyword
		if name := noun.Name().Text(); name != identityNoun && (isOptional || isTested) {
			s.reportIf(func(release *surface.Surface) bool { return hasNoun(release, name) },
				dollarMemberAsValue, in.at(reached), "", in.quote(reached)+" is used as a value")
		}
	}
}
