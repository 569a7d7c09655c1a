package judge

import (
	"cmp"
	"slices"

	"moddrift/drift"
	"moddrift/internal/lists"
	"moddrift/snapshots"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

// effect is what happens at run time, as data and in words.
func (f faultKey) effect() (drift.Effect, string) {
	effect, isMeasured := f.unguardedEffect()
	switch {
	case f.is(surface.Probed) && f.severity == drift.Notice:
		return "", "this test is false"
	case f.is(surface.VersionTested):
		return effect, "this fails unless the test of the version keeps it from running"
	case f.hasFallback:
		return "", "only its fallback is left"
	case f.rule == drift.TypeMissing, f.is(surface.Annotated):
		return "", "this does not compile, though it runs"
	}
	engine, afterwards := "Claude Code ", "the hook is skipped"
	if !isMeasured {
		engine += "probably "
	}
	if f.is(surface.Handled) {
		afterwards = "the hook's .catch handler answers"
	}
	switch isRead := f.Action == surface.Read; {
	case effect == drift.ModuleRefused:
		return effect, "Claude Code refuses the whole module"
	case effect == drift.NeverMatches && f.Action == surface.Match:
		return effect, "the matcher never selects it"
	case effect == drift.NeverMatches:
		return effect, "this comparison is never true"
	case effect == drift.TreeRefused:
		return effect, engine + "refuses the whole tree"
	case effect == drift.HookSkipped:
		return effect, engine + "refuses it and " + afterwards
	case effect == drift.Ignored && f.Action == surface.Write:
		return effect, engine + "ignores the field"
	case effect == drift.Ignored:
		return effect, engine + "ignores it"
	case effect == drift.Throws && f.is(surface.Caught):
		return effect, "the call throws and the catch hides it"
	case effect == drift.Throws && isMeasured:
		return effect, "this throws and " + afterwards
	case effect == drift.Throws:
		return effect, "this probably throws, and then " + afterwards
	case f.Action == surface.Handle:
		return effect, "the hook gets the wrong values"
	case f.isHandedOver():
		return effect, engine + "passes the wrong value on unchecked"
	case isRead && (f.rule != drift.KindChanged || f.is(surface.Defaulted)):
		return effect, "it reads as undefined"
	case f.rule == drift.KindChanged:
		return effect, "this throws or gives a wrong value"
	}
	return effect, "this gives a wrong value"
}

func isRefusal(effect drift.Effect) bool {
	return effect == drift.ModuleRefused || effect == drift.Throws || effect == drift.HookSkipped || effect == drift.TreeRefused
}

// unguardedEffect is what JavaScript does with what a mod reads, and what Claude Code does with the rest.
func (f faultKey) unguardedEffect() (effect drift.Effect, isMeasured bool) {
	switch {
	case f.Action == surface.Handle && f.rule == drift.ArgumentsChanged:
		return drift.WrongValue, true
	case f.Path.IsRootOf(surface.Events), f.Path.IsRootOf(surface.Exports):
		return drift.ModuleRefused, true
	case f.Action == surface.Match || f.Action == surface.Compare:
		return drift.NeverMatches, true
	case f.Action == surface.Invoke && f.Path.Parent.Name == surface.NextIs && f.rule == drift.NeverFits:
		return drift.Ignored, true // next.is('tool.call') works: its e is only there for the compiler
	case f.Action == surface.Invoke && f.on(f.target).problem == drift.KindChanged:
		return drift.Throws, true
	case f.Action == surface.Read && f.severity != drift.Notice && (f.isUsedAtOnce || f.isCalled() || f.Path.IsUnder(surface.Globals) || f.Path.IsUnder(surface.Elements)):
		return drift.Throws, true
	case !f.isHandedOver():
		return drift.WrongValue, true
	}
	// The id in { id } may be ignored, but the scene that it stands for is missed.
	if effect, isMeasured = f.measuredEffect(f.target); f.lacking != nil && !isRefusal(effect) {
		if other, isMeasured := f.lacking.measuredEffect(f.target); isRefusal(other) {
			return other, isMeasured
		}
	}
	return effect, isMeasured
}

func (c *claim) isHandedOver() bool {
	return c.Action == surface.Write || c.Action == surface.Give || c.Action == surface.Build || c.Action == surface.Invoke
}

// measuredEffect looks up what a real build did with such a misfit, there or in the nearest place above.
func (c *claim) measuredEffect(target int) (drift.Effect, bool) {
	misfit, path := c.misfitOn(lookup.On(c.history[target]), c.on(target))
	var members []string
	plain := path.Start()
	for _, step := range path.Prefixes() {
		if step.Op != surface.Root && step.Op != surface.Narrow {
			plain = plain.Then(step.Step)
		}
		members = append(members, plain.String())
	}
	place := places[partOfEvent(path)]
	if path.IsUnder(surface.Elements) {
		place = snapshots.InProp
	}
	slices.Reverse(members)
	effect, isMeasured := snapshots.EffectOf(place, misfit, members...)
	return cmp.Or(drift.Effect(effect), drift.WrongValue), isMeasured
}

var places = map[string]string{
	"": snapshots.InArgument, surface.EventInput: snapshots.InInput, surface.EventResult: snapshots.InResult, surface.EventChunk: snapshots.InChunk,
}

// misfitOn names how a value that is handed over fails, and where.
func (c *claim) misfitOn(v *lookup.View, result verdict) (misfit string, path *surface.Path) {
	var why drift.Fit
	if result.why != nil {
		why = *result.why
	}
	switch path = into(c.Path, why.Steps); {
	case c.Action == surface.Write:
		return snapshots.UnknownField, path.Parent
	case c.Action == surface.Invoke && lists.All(v.Resolve(path.Parent).Arms.Overloads(), func(call surface.Signature) bool { return call.Required() > path.Count }):
		return snapshots.TooFewArguments, path.Parent
	case c.Action == surface.Invoke:
		return snapshots.TooManyArguments, path.Parent
	case why.Lacks != nil:
		return snapshots.MissingField, path.Dot(why.Lacks[0])
	case why.Gap == drift.OtherValue || why.Gap == drift.TooFewItems:
		return snapshots.WrongValue, path
	case c.Value.Kind == surface.Promise || c.Value.From != nil && v.Resolve(c.Value.From).Arms.Has(surface.Promise):
		return snapshots.PromiseForValue, path
	}
	return snapshots.WrongKind, path
}
