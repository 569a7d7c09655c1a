package judge

import (
	"math"
	"slices"

	"moddrift/drift"
	"moddrift/internal/lists"
	"moddrift/internal/typo"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

// A verdict is how one use fares on one release.
type verdict struct {
	outcome drift.Outcome
	// problem is the rule that a misfit breaks, or Unmodelled if that is why nothing is decided.
	problem *drift.Rule
	// why is set where a value was held against a type, and does not fit.
	why *drift.Fit
	// isUndeclared is set for a field that an open object does not declare.
	isUndeclared bool
}

var undecided = verdict{outcome: drift.Undecided}

func fitsIf(ok bool, problem *drift.Rule) verdict {
	if ok {
		return verdict{}
	}
	return verdict{outcome: drift.Misfits, problem: problem}
}

func verdictOn(v *lookup.View, use *surface.Use) verdict {
	if use.Action == surface.Invoke {
		return judgeCall(v.Resolve(use.Path.Parent), use.Path.Count)
	}
	if namesEvent(use) {
		return fitsIf(v.Resolve(surface.NewPath(surface.Events, use.Value.Literal.Text())).IsFound(), drift.ValueGone)
	}
	at := v.Resolve(use.Path)
	switch {
	case at.Arms.Has(surface.Unmodelled):
		return verdict{outcome: drift.Undecided, problem: drift.Unmodelled}
	case use.Named() == use.Path:
		return judgePresence(v, use, at)
	case !at.IsTyped() || use.As == surface.AsCase:
		return undecided
	case use.Action == surface.Treat:
		return judgeTreatment(use.As, at)
	case use.Action == surface.Handle:
		return judgeHook(v, use, at)
	case use.Action == surface.Build:
		return judgeObject(v, use.Value, at.Arms)
	case namesTool(use, at):
		if isListed := v.Member(surface.Tools, use.Value.Literal.Text()) != nil; isListed || v.ListsAllTools() {
			return fitsIf(isListed, drift.ToolGone)
		}
		return undecided
	case use.Action == surface.Match: // { tags: 'x' } also matches an array that holds 'x'
		items := v.Resolve(use.Path.Then(surface.Step{Op: surface.Item})).Arms
		return fitsIf(at.Arms.Admits(use.Value.Literal) || at.Arms.Has(surface.Array) && items.Admits(use.Value.Literal), drift.ValueRejected)
	case use.Action == surface.Compare:
		gap := drift.GapOf(typeOf(use.Value), at.Arms)
		if gap == drift.OtherKind {
			return fitsIf(false, drift.KindChanged)
		}
		return fitsIf(gap == drift.NoGap, drift.ValueGone)
	}
	result := judgeValue(v, use.Value, at.Arms)
	if result.outcome == drift.Misfits && picksAnotherArm(v, use) {
		return verdict{}
	}
	return result
}

// picksAnotherArm is true of { to: 'collector' } where the arm with that tag needs more
// fields than the object has. The value is right, and the object's Build says what it lacks.
func picksAnotherArm(v *lookup.View, use *surface.Use) bool {
	owner := use.Path.Parent
	if use.Value.Literal == "" || use.Path.Op != surface.Field || owner.Op != surface.Narrow || owner.Test.Check != surface.Supplies {
		return false
	}
	return v.Resolve(owner.Parent.Dot(use.Path.Name)).Arms.Any(func(t *surface.Type) bool { return t.Literal == use.Value.Literal })
}

func judgePresence(v *lookup.View, use *surface.Use, at lookup.Place) verdict {
	switch {
	case at.Status == lookup.WrongKind:
		return fitsIf(false, drift.KindChanged)
	case at.Status == lookup.Missing && use.Action == surface.Write && !v.Resolve(use.Path.Parent).Arms.Has(surface.Object):
		return undecided // the object as a whole is refused, and its Build says so
	case at.Status == lookup.Missing || at.IsFound():
		return fitsIf(at.IsFound(), drift.Removed)
	case use.Action == surface.Match:
		// Any key may be some tool's, but { toool: 'Bash' } is surely meant for a key that is declared.
		if meant, isTypo := typo.Nearest(use.Path.Name, v.Resolve(use.Path.Parent).Arms.FieldNames()); isTypo && meant == surface.ToolField {
			return fitsIf(false, drift.Removed)
		}
	}
	return verdict{outcome: drift.Undecided, isUndeclared: isUndeclared(v, use)}
}

func judgeCall(callee lookup.Place, count int) verdict {
	switch {
	case !callee.IsTyped():
		return undecided
	case !callee.Arms.Has(surface.Function):
		return fitsIf(false, drift.KindChanged)
	}
	return fitsIf(slices.ContainsFunc(callee.Arms.Overloads(), func(call surface.Signature) bool { return call.Takes(count) }), drift.ArgumentsChanged)
}

// judgeHook holds ($, e, next) => ... against what the event passes its hooks.
func judgeHook(v *lookup.View, use *surface.Use, event lookup.Place) verdict {
	passed, usual := v.Member(surface.Hook, surface.HookPrefix+use.Path.Name).Type.Calls[0], surface.UsualHook.Type.Calls[0]
	for i, expected := range usual.Parameters[:min(use.Value.Count, len(usual.Parameters))] {
		if passed.At(i) == nil || drift.GapOf(passed.At(i).Type, surface.Arms{expected.Type}) != drift.NoGap {
			return fitsIf(false, drift.ArgumentsChanged)
		}
	}
	return fitsIf(event.Arms[0].Declares(surface.EventChunk) == (use.Value.Kind == surface.Stream), drift.HookForm)
}

// namesTool is true of { tool: 'Bash' }, which the type takes as any string, and the list of tools may not.
func namesTool(use *surface.Use, at lookup.Place) bool {
	field := use.Path.Unnarrowed()
	return field.Op == surface.Field && field.Name == surface.ToolField && use.Value.Literal.Kind() == surface.String &&
		drift.GapOf(surface.StringType, at.Arms) == drift.NoGap
}

// namesEvent is true of next.event === 'tool.call' and next.is('tool.*', e), whose types leave the name open.
func namesEvent(use *surface.Use) bool {
	field := use.Path.Unnarrowed()
	return use.Action == surface.Compare && use.Value.Literal.Kind() == surface.String &&
		field.IsUnder(surface.Hook) && field.Depth() == 1 && field.Name == surface.NextEvent
}

func kinds(kinds ...surface.Kind) surface.Arms {
	return lists.Map(kinds, func(kind surface.Kind) *surface.Type { return &surface.Type{Kind: kind} })
}

// suited are the values that each treatment works on.
var suited = map[surface.Treatment]surface.Arms{
	surface.AsNumber: kinds(surface.Number),
	surface.AsText:   kinds(surface.String, surface.Number, surface.Boolean, surface.BigInt),
	surface.AsList:   kinds(surface.Array, surface.String, surface.Builtin),
	surface.AsStream: kinds(surface.Stream, surface.Array),
	surface.AsSettled: kinds(surface.String, surface.Number, surface.Boolean, surface.BigInt, surface.Symbol,
		surface.Object, surface.Function, surface.Array, surface.Stream, surface.Builtin),
}

func judgeTreatment(as surface.Treatment, at lookup.Place) verdict {
	arms := at.Arms.NonNullish()
	if arms == nil {
		return fitsIf(as == surface.AsSettled, drift.KindChanged)
	}
	unsuited := drift.Outside(arms, suited[as], drift.OtherKind)
	return fitsIf(unsuited == nil || at.IsOneOf && len(unsuited) < len(arms), drift.KindChanged)
}

// typeOf is the type of a value that the mod made. Its parts are uses of their own, and so are left open.
func typeOf(value surface.Value) *surface.Type {
	t := &surface.Type{Kind: value.Kind, Literal: value.Literal, Item: surface.OpaqueType, Index: surface.OpaqueType, MinItems: math.MaxInt}
	switch {
	case value.Kind == surface.Function:
		t.Calls = []surface.Signature{{Parameters: make([]surface.Parameter, value.Count)}}
	case value.IsCounted:
		t.MinItems = value.Count
	}
	return t
}

// judgeValue judges a value that a mod hands over: its own, or one of the API's that it passes on.
func judgeValue(v *lookup.View, value surface.Value, wanted surface.Arms) verdict {
	given, problem := lookup.Place{Status: lookup.Found, Arms: surface.Arms{typeOf(value)}}, drift.ValueRejected
	if value.From != nil {
		given = v.Resolve(value.From)
		given.Arms = given.Arms.NonNullish()
	}
	if !given.IsFound() || len(given.Arms) == 0 || given.Arms[0].Kind == "" || wanted.Has(surface.Void) && len(wanted) == 1 {
		return undecided // void is what a callback returns when anything will do
	}
	fit := drift.FitOf(v, given.Arms, wanted, given.IsOneOf)
	switch {
	case fit.Outcome < drift.Doubtful:
		return verdict{outcome: fit.Outcome}
	case fit.Lacks != nil:
		problem = drift.MissingRequired
	case fit.Gap == drift.TooFewArguments:
		problem = drift.ArgumentsChanged
	case fit.Gap == drift.OtherKind && value.From != nil && !given.Arms.Any(func(t *surface.Type) bool { return t.Literal != "" }):
		problem = drift.KindChanged
	}
	return verdict{outcome: fit.Outcome, problem: problem, why: &fit}
}

// judgeObject judges an object literal by the arms that know most of its fields.
func judgeObject(v *lookup.View, value surface.Value, wanted surface.Arms) verdict {
	var spread surface.Arms
	for _, path := range value.Spreads {
		at := v.Resolve(path)
		if !at.IsTyped() {
			return undecided
		}
		spread = append(spread, at.Arms...)
	}
	isSupplied := func(name string) bool {
		return slices.Contains(value.Fields, name) || spread.Any(func(arm *surface.Type) bool { return arm.Declares(name) || arm.Index != nil })
	}
	var lacks []string
	mostKnown := -1
	for _, arm := range wanted.OfKind(surface.Object) {
		known := len(lists.Keep(value.Fields, arm.Declares))
		if names := arm.Lacking(isSupplied); known > mostKnown || known == mostKnown && len(names) < len(lacks) {
			mostKnown, lacks = known, names
		}
	}
	if lacks != nil {
		return verdict{outcome: drift.Misfits, problem: drift.MissingRequired, why: &drift.Fit{Lacks: lacks}}
	}
	return fitsIf(mostKnown >= 0 || wanted.Has(surface.Void) && len(wanted) == 1, drift.ValueRejected)
}
