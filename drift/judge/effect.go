package judge

import (
	"moddrift/drift"
	"moddrift/surface"
)

// effect is what happens at run time, as data and in words.
func (f faultKey) effect() (drift.Effect, string) {
	effect, words := f.unguardedEffect()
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
	return effect, words
}

func (f faultKey) unguardedEffect() (drift.Effect, string) {
	isRead, isResult := f.Action == surface.Read, f.Path.IsUnder(surface.Events)
	switch {
	case f.Action == surface.Handle && f.rule == drift.ArgumentsChanged:
		return drift.Throws, "the hook gets the wrong values"
	case f.Path.IsRootOf(surface.Events), f.Path.IsRootOf(surface.Exports):
		return drift.ModuleRefused, "Claude Code refuses the whole module"
	case f.Action == surface.Match:
		return drift.NeverMatches, "the matcher never selects it"
	case f.Action == surface.Compare:
		return drift.NeverMatches, "this comparison is never true"
	case isRead && f.severity == drift.Notice:
		return drift.WrongValue, "it reads as undefined"
	case f.isCalled() && f.is(surface.Caught):
		return drift.Throws, "the call throws and the catch hides it"
	case f.isCalled(), isRead && (f.Path.IsUnder(surface.Globals) || f.Path.IsUnder(surface.Elements)), f.rule == drift.KindChanged && f.Action == surface.Invoke:
		return drift.Throws, "this throws and the hook is skipped"
	case f.rule == drift.KindChanged:
		return drift.WrongValue, "this throws or gives a wrong value"
	case isRead:
		return drift.WrongValue, "it reads as undefined"
	case f.Path.IsUnder(surface.Elements):
		return drift.TreeRefused, "Claude Code refuses the whole tree"
	case f.Action == surface.Write:
		return drift.Ignored, "Claude Code ignores the field, or refuses the value"
	case isResult:
		return drift.HookSkipped, "Claude Code may refuse it"
	}
	return drift.Throws, "Claude Code may refuse it"
}
