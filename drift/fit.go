package drift

import (
	"slices"

	"moddrift/surface"
	"moddrift/surface/lookup"
)

// This file alone decides whether a value of one type will do where another is
// wanted. diff asks it of a member's old and new types, in both directions; check
// of a mod's value and the type that takes it; a notice of --from and the target.

// A Gap is how one arm falls short of what is wanted, parts aside. Nearer ones come first.
type Gap uint8

// The gaps.
const (
	NoGap           Gap = iota
	WiderValue          // any string, where only 'ask' or 'deny' will do
	OtherValue          // 'maybe', where only 'ask' or 'deny' will do
	TooFewItems         // [], where [string, ...string[]] is wanted
	TooFewArguments     // (a, b) => ..., as a callback that is passed only a
	OtherKind           // a number, where a string is wanted
)

// GapOf is the gap between an arm and the nearest of the wanted ones.
func GapOf(given *surface.Type, wanted surface.Arms) Gap {
	gap := OtherKind
	for _, arm := range wanted {
		gap = min(gap, gapBetween(given, arm))
	}
	if gap == WiderValue && given.Kind == surface.Boolean && wanted.Admits("true") && wanted.Admits("false") {
		return NoGap
	}
	return gap
}

// Outside lists the given arms that have one of some gaps.
func Outside(given, wanted surface.Arms, gaps ...Gap) surface.Arms {
	return given.Where(func(arm *surface.Type) bool { return slices.Contains(gaps, GapOf(arm, wanted)) })
}

func gapBetween(given, wanted *surface.Type) Gap {
	isNothing := func(t *surface.Type) bool { return t.Kind == surface.Undefined || t.Kind == surface.Void }
	switch {
	case wanted.Kind == surface.Any || isNothing(given) && isNothing(wanted):
		return NoGap
	case given.Kind != wanted.Kind || wanted.Name != "" && wanted.Name != given.Name:
		return OtherKind
	case wanted.Literal != "" && (given.Literal == "" || !wanted.Admits(given.Literal)):
		if given.Literal == "" || given.Literal.IsPattern() {
			return WiderValue
		}
		return OtherValue
	case given.MinItems < wanted.MinItems:
		return TooFewItems
	case len(given.Calls) == 1 && len(wanted.Calls) == 1 && given.Calls[0].Required() > 0 && wanted.Calls[0].At(given.Calls[0].Required()-1) == nil:
		return TooFewArguments
	}
	return NoGap
}

// An Outcome says whether a value fits. The worst comes last.
type Outcome uint8

// The outcomes.
const (
	Fits Outcome = iota
	// Undecided neither fails a release nor counts as fitting it.
	Undecided
	// Doubtful values fit only sometimes, such as a computed string where few are accepted.
	Doubtful
	Misfits
)

// A Fit is an outcome, and for any but Fits the reason.
type Fit struct {
	Outcome Outcome
	Gap     Gap
	// Steps lead from the value to the part of it that does not fit.
	Steps []surface.Step
	// Lacks are the required fields that this part does not have.
	Lacks []string
}

// FitOf judges a value, with all its parts, on one release. Every given arm must
// fit, unless the value is known to be just one of them.
func FitOf(v *lookup.View, given, wanted surface.Arms, isOneOf bool) Fit {
	f := &fitting{View: v}
	if isOneOf {
		return best(given, func(arm *surface.Type) Fit { return f.arm(arm, wanted) })
	}
	return f.all(given, wanted)
}

type fitting struct {
	*lookup.View
	// judged holds each pair of objects. While one is in hand it counts as fitting, which ends a recursive type.
	judged map[[2]*surface.Type]Fit
}

func best(arms surface.Arms, judge func(*surface.Type) Fit) Fit {
	least := judge(arms[0])
	for _, arm := range arms[1:] {
		if least.Outcome == Fits {
			break
		}
		if fit := judge(arm); fit.Outcome < least.Outcome {
			least = fit
		}
	}
	return least
}

func (f *fitting) all(given, wanted surface.Arms) (worst Fit) {
	for _, arm := range given {
		if fit := f.arm(arm, wanted); fit.Outcome > worst.Outcome {
			worst = fit
		}
	}
	return worst
}

func (f *fitting) arm(given *surface.Type, wanted surface.Arms) Fit {
	takesAnyValue := func(t *surface.Type) bool { return t.Kind == surface.Object && len(t.Fields) == 0 && t.Index == nil } // the type {}
	if given.Kind.IsOpaque() || wanted.IsOpaque() {
		return Fit{Outcome: Undecided}
	}
	switch gap := GapOf(given, wanted); {
	case slices.Contains(wanted, given) || !given.Kind.IsNullish() && wanted.Any(takesAnyValue):
		return Fit{}
	case gap == WiderValue:
		return Fit{Outcome: Doubtful, Gap: gap}
	case gap != NoGap:
		return Fit{Outcome: Misfits, Gap: gap}
	case given.Item == nil && given.Kind != surface.Object:
		return Fit{}
	}
	alike := wanted.Where(func(arm *surface.Type) bool { return gapBetween(given, arm) == NoGap })
	return best(alike, func(arm *surface.Type) Fit { return f.parts(given, arm) })
}

func (f *fitting) parts(given, wanted *surface.Type) (fit Fit) {
	if given.Item == surface.OpaqueType || given.Index != nil {
		return fit // the mod's own list or object, whose parts are uses of their own; or a record
	}
	pair := [2]*surface.Type{given, wanted}
	if known, isKnown := f.judged[pair]; isKnown {
		return known
	}
	if f.judged == nil {
		f.judged = map[[2]*surface.Type]Fit{}
	}
	f.judged[pair] = fit
	defer func() { f.judged[pair] = fit }()

	if given.Item != nil {
		step := surface.Step{Op: surface.Item}
		if given.Kind == surface.Promise {
			step.Op = surface.Await
		}
		return f.part(step, given.Item, wanted.Item)
	}
	if lacks := wanted.Lacking(given.Declares); lacks != nil {
		return Fit{Outcome: Misfits, Lacks: lacks}
	}
	if lacks := wanted.Lacking(given.Requires); lacks != nil {
		fit = Fit{Outcome: Doubtful, Lacks: lacks}
	}
	// $.ui.open(await $.ui.place()): each field that both know must fit too.
	for _, name := range given.FieldNames() {
		if field := wanted.Fields[name]; field != nil {
			part := f.part(surface.Step{Op: surface.Field, Name: name}, given.Fields[name].Type, field.Type)
			if part.Outcome > max(fit.Outcome, Undecided) {
				fit = part
			}
		}
	}
	return fit
}

// part passes over null and undefined, since the mod has often tested for them where we cannot see it.
func (f *fitting) part(step surface.Step, given, wanted *surface.Type) Fit {
	fit := f.all(f.Arms(given).NonNullish(), f.Arms(wanted))
	if fit.Outcome >= Doubtful {
		fit.Steps = append([]surface.Step{step}, fit.Steps...)
	}
	return fit
}
