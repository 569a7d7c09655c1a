package judge

import (
	"fmt"
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/internal/lists"
	"moddrift/internal/typo"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

// findingOf says of a fault what changed, when, what the engine does, and what to do.
func (j *Judge) findingOf(f fault) drift.Finding {
	finding, at := j.explanations.Get(f.faultKey, func() drift.Finding { return j.explain(f.faultKey) }), f.use.At
	if origin := f.use.Origin; origin.Source != nil && (origin.Source != at.Source || origin.Line() != at.Line()) {
		finding.Origin = origin
	}
	finding.At = at
	return finding
}

const awaitIt = "Await it"

// An explanation is a finding being worded, with the releases on either side of the change.
type explanation struct {
	faultKey
	drift.Finding
	works, fails *lookup.View
	// path and from are the claim's Path and Value.From, down to the part that does not fit.
	path, from *surface.Path
	why        drift.Fit
}

func (j *Judge) explain(f faultKey) drift.Finding {
	e := explanation{faultKey: f, Finding: drift.Finding{Severity: f.severity, Rule: f.rule}, path: f.Path, from: f.Value.From}
	if f.fit < 0 {
		e.Member, e.Version, e.fails = f.Path.String(), j.History[f.target].Label(), j.view(f.target)
		e.explainUnknown()
		return e.Finding
	}
	// The change lies between the release that fits and the nearest that does not.
	broken := f.brokenNear(f.fit, f.target)
	e.goToMisfit(broken)
	e.works, e.fails, e.Dating = j.view(f.fit), j.view(broken), drift.DatingOf(j.History, max(f.fit, broken))
	e.Member = e.works.Plain(e.path).String()
	e.explainChange()
	if e.isTooNew() && e.Remedy == "" && e.severity == drift.Error {
		e.Remedy = "Require " + e.Version + " or later"
	}
	e.Effect, e.Consequence = f.effect()
	return e.Finding
}

func (e *explanation) goToMisfit(release int) {
	if why := e.on(release).why; why != nil {
		e.why = *why
		e.path, e.from = into(e.path, why.Steps), into(e.from, why.Steps)
	}
}

func into(path *surface.Path, steps []surface.Step) *surface.Path {
	for _, step := range steps {
		path = path.Then(step)
	}
	return path
}

func (e *explanation) say(format string, parts ...any) { e.Cause = fmt.Sprintf(format, parts...) }

func (e *explanation) replaceWith(replacement string) {
	e.Replacement, e.Remedy = replacement, "Likely replacement: "+replacement
}

func (e *explanation) explainUnknown() {
	switch e.rule {
	case drift.Unmodelled:
		e.say("%s has a type in %s that moddrift cannot resolve", e.Member, e.Version)
		e.Consequence, e.Remedy = "its use was not checked", "Update moddrift"
	case drift.NeverFits:
		e.goToMisfit(e.target)
		e.Member = e.fails.Plain(e.path).String()
		e.explainMistake()
		e.Effect, e.Consequence = e.effect()
	case drift.UnknownNoun:
		e.say("%s is under a noun that no release has and no plugin here adds", e.Member)
		e.Remedy = "If a plugin adds it, list that under dependencies and check the two together"
	default:
		e.say("%s is in no known release", e.Member)
		e.Effect, e.Consequence = e.effect()
		if e.Replacement, _ = typo.Nearest(e.Member, e.fails.Names(e.Path.Start().Section)); e.Replacement != "" {
			e.Remedy = "Did you mean " + e.Replacement + "?"
		}
	}
}

func (e *explanation) explainChange() {
	switch lacks := strings.Join(e.why.Lacks, ", "); {
	case e.rule == drift.KindChanged:
		e.explainKind()
	case e.rule == drift.MissingRequired && e.isTooNew():
		e.say("%s requires %s before %s", e.Member, lacks, e.Version)
		e.Remedy = "Add it"
	case e.rule == drift.MissingRequired && e.from != nil && e.works.Has(e.from.Dot(e.why.Lacks[0])) && !e.fails.Has(e.from.Dot(e.why.Lacks[0])):
		e.say("%s requires %s, which %s lost %s", e.Member, lacks, e.works.Plain(e.from), e.Dating)
		e.Member, e.Remedy = e.works.Plain(e.from.Dot(e.why.Lacks[0])).String(), "Add it"
	case e.rule == drift.MissingRequired:
		e.explainRequirement()
	case e.rule == drift.ArgumentsChanged:
		e.explainArguments()
	case e.rule == drift.HookForm && (e.Value.Kind == surface.Stream) == e.isTooNew():
		e.say("%s began to stream %s", e.Member, e.Dating)
		e.Remedy = "Its hook is an async generator from then on, and a plain function before"
	case e.rule == drift.HookForm:
		e.say("%s stopped streaming %s", e.Member, e.Dating)
		e.Remedy = "Its hook is a plain function from then on, and an async generator before"
	case namesEvent(&e.Use):
		e.path = surface.NewPath(surface.Events, e.Value.Literal.Text())
		e.Member = e.path.Name
		e.explainPresence()
	case e.Value.Kind != "" || e.from != nil:
		e.explainValue()
	default:
		e.explainPresence()
	}
}

func (e *explanation) explainRequirement() {
	if old, renamed := drift.RenameInForm(e.works, e.fails, e.path, e.Value.Fields); old != "" {
		e.say("This form of %s lost %s %s", e.Member, old, e.Dating)
		e.Member += "." + old
		e.replaceWith(renamed)
		return
	}
	e.say("%s began to require %s %s", e.Member, strings.Join(e.why.Lacks, ", "), e.Dating)
	e.Member, e.Remedy = e.Member+"."+e.why.Lacks[0], "Add it, or spread the value that the mod was given"
}

func (e *explanation) explainPresence() {
	rename := drift.RenameOf(e.works, e.fails, e.path)
	switch {
	case e.isTooNew():
		e.say("%s was only added %s", e.Member, e.Dating)
		if rename.Name != "" && e.severity == drift.Error {
			e.Remedy = "Require " + e.Version + " or later; before that it was probably " + rename.String()
		} else if rename.Name != "" {
			e.Remedy = "Before that it was probably " + rename.String()
		}
		return
	case rename.Name == "":
		e.Remedy = "Nothing new in that release looks like a replacement: remove it"
	default:
		e.Replacement, e.Remedy = rename.Name, "Likely replacement: "+rename.String()
	}
	e.say("%s was removed %s", e.Member, e.Dating)
}

func (e *explanation) explainArguments() {
	count := drift.Count(e.path.Count, "argument")
	switch {
	case e.Action == surface.Handle:
		passed := e.fails.Member(surface.Hook, surface.HookPrefix+e.path.Name).Type.Calls[0].Parameters
		e.say("%s changed what it passes its hooks %s", e.Member, e.Dating)
		e.Remedy = "On this target that is, in order: " + strings.Join(lists.Map(passed, func(p surface.Parameter) string { return "the " + p.Type.Name }), ", ")
	case e.Action == surface.Give: // a callback
		e.say("%s is passed %s only on one side of a change made %s", e.Member, drift.Count(e.Value.Count, "argument"), e.Dating)
		e.Remedy = "On this target it is passed " + describeParameters(e.fails.Resolve(e.path).Arms)
	case e.isTooNew():
		e.say("%s takes %s only from %s", e.Member, count, e.Version)
	default:
		e.say("%s stopped taking %s %s", e.Member, count, e.Dating)
		e.Remedy = "It takes " + describeParameters(e.fails.Resolve(e.path.Parent).Arms)
	}
}

func describeParameters(functions surface.Arms) string {
	return drift.List(lists.Map(functions.Overloads(), lookup.Parameters), "or")
}

func (e *explanation) explainValue() {
	name, value := e.Member, drift.DescribeValues(surface.Arms{typeOf(e.Value)})
	switch field := e.path.Unnarrowed(); {
	case e.from != nil:
		value = "every value of " + e.works.Plain(e.from).String()
	case e.why.Gap == drift.TooFewItems:
		value = "an array of " + drift.Count(e.Value.Count, "item")
	case e.Action != surface.Give && e.Value.Literal.Kind() == surface.String && field.Op == surface.Field:
		e.Member = e.works.Plain(field.Parent).Select(field.Name, e.Value.Literal).String() // { component: 'Pane' } names a site
	}
	then, now := e.works.Resolve(e.path).Arms, e.fails.Resolve(e.path).Arms
	switch gained := gainedValues(then, now); {
	case e.isTooNew():
		e.say("%s can be %s only from %s", name, value, e.Version)
		return
	case e.rule == drift.ToolGone:
		e.say("The tool %s was removed %s", value, e.Dating)
		return
	case e.why.Gap == drift.TooFewItems:
		e.Remedy = "It needs at least " + drift.Count(now.OfKind(surface.Array)[0].MinItems, "item")
	case len(gained) == 1:
		e.replaceWith(string(gained[0].Literal))
	default:
		e.Remedy = "It can be " + drift.DescribeValues(now)
	}
	e.say("%s can no longer be %s, a change made %s", name, value, e.Dating)
}

// gainedValues are the literals that a value can be now, and could not be then.
func gainedValues(then, now surface.Arms) surface.Arms {
	return now.Where(func(t *surface.Type) bool {
		return t.Literal != "" && !then.IsOpaque() && drift.GapOf(t, then) != drift.NoGap
	})
}

func (e *explanation) explainKind() {
	changed := e.path
	switch {
	case e.from != nil && differInKind(e.works.Resolve(e.from).Arms, e.fails.Resolve(e.from).Arms):
		changed = e.from
	case e.Action == surface.Read || e.Action == surface.Write || e.Action == surface.Invoke:
		changed = e.path.Parent // in reply.trim(), it is reply that changed
	}
	e.Member = e.works.Plain(changed).String()
	then, now := e.works.Resolve(changed).Arms, e.fails.Resolve(changed).Arms
	if e.isTooNew() {
		e.say("%s is %s before %s, not %s", e.Member, describeKinds(now), e.Version, describeKinds(then))
		return
	}
	e.say("%s changed from %s to %s %s", e.Member, describeKinds(then), describeKinds(now), e.Dating)
	// A string became { text: string }.
	holdsOldValue := func(name string) bool {
		return slices.ContainsFunc(now.Fields(name), func(field *surface.Member) bool {
			values := e.fails.Arms(field.Type)
			return !field.Optional && len(values) == 1 && values[0].Literal == "" && then.Has(values[0].Kind)
		})
	}
	switch holders := lists.Keep(now.FieldNames(), holdsOldValue); {
	case now.Has(surface.Promise) && !then.Has(surface.Promise):
		e.Remedy = awaitIt
	case !haveNoKindInCommon(then, now):
		e.Remedy = "Test its type first"
	case holders != nil:
		e.Replacement, e.Remedy = e.Member+"."+holders[0], "Likely replacement: its field "+holders[0]
	}
}

// The next three pass over null and undefined.

func describeKinds(arms surface.Arms) string {
	if values := arms.NonNullish(); values != nil {
		arms = values
	}
	return drift.DescribeKinds(arms)
}

func differInKind(a, b surface.Arms) bool {
	return drift.Outside(a.NonNullish(), b, drift.OtherKind) != nil || drift.Outside(b.NonNullish(), a, drift.OtherKind) != nil
}

func haveNoKindInCommon(a, b surface.Arms) bool {
	return len(drift.Outside(a.NonNullish(), b, drift.OtherKind)) == len(a.NonNullish())
}
