package judge

import (
	"moddrift/drift"
	"moddrift/internal/lists"
	"moddrift/internal/typo"
	"moddrift/surface"
	"slices"
)

// explainMistake words a use that fits no release.
func (e *explanation) explainMistake() {
	at, problem := e.fails.Resolve(e.path), e.on(e.target).problem
	suggest := func(name string, known []string) {
		if e.Replacement, _ = typo.Nearest(name, known); e.Replacement != "" {
			e.Remedy = "Did you mean " + e.Replacement + "?"
		}
	}
	switch owner := e.path.Parent; {
	case e.why.Lacks != nil:
		e.say("%s requires %s in every known release", e.Member, drift.List(e.why.Lacks, "and"))
		e.Remedy = "Add it"
	case e.Action == surface.Invoke && problem == drift.ArgumentsChanged:
		e.say("%s does not take %s in any known release", e.Member, drift.Count(e.path.Count, "argument"))
		e.Remedy = "It takes " + describeParameters(e.fails.Resolve(owner).Arms)
	case e.Action == surface.Invoke:
		e.Member, at = e.fails.Plain(owner).String(), e.fails.Resolve(owner)
		e.say("%s is %s, not a function", e.Member, describeKinds(at.Arms))
	case e.Action == surface.Treat:
		e.say("%s is %s, but is used as %s", e.Member, describeKinds(at.Arms), e.As)
	case problem == drift.Removed:
		at = e.fails.Resolve(owner)
		e.say("%s is in no known release", e.Member)
		if names := at.Arms.FieldNames(); names != nil && !at.Arms.Has(surface.Promise) {
			e.Remedy = "The fields there are " + drift.List(names, "and")
			suggest(e.path.Name, names)
		} else {
			e.say("%s is %s, which has no %s", e.fails.Plain(owner), describeKinds(at.Arms), e.path.Name)
		}
	case problem == drift.ToolGone:
		e.say("No known release has a tool %s", e.Value.Literal)
		suggest(e.Value.Literal.Text(), e.fails.Names(surface.Tools))
	default:
		value := surface.Arms{typeOf(e.Value)}
		if e.from != nil {
			value = e.fails.Resolve(e.from).Arms.NonNullish()
		}
		e.say("%s cannot be %s in any known release", e.Member, drift.DescribeValues(value))
		e.Remedy = "It can be " + drift.DescribeValues(at.Arms)
		if e.Value.Literal.Kind() == surface.String {
			suggest(e.Value.Literal.Text(), lists.Map(at.Arms, func(arm *surface.Type) string { return arm.Literal.Text() }))
		}
		at.Arms = slices.Concat(at.Arms, value)
	}
	if at.Arms.Has(surface.Promise) && e.Action != surface.Write {
		e.Remedy = awaitIt
	}
}
