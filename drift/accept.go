package drift

import (
	"slices"
	"strings"

	"moddrift/surface"
)

// judgeValue judges a value that a mod hands over.
func (v *view) judgeValue(value surface.Value, wanted []*surface.Type) verdict {
	given := place{status: found, arms: []*surface.Type{{Kind: value.Kind, Literal: value.Literal, Item: opaque, Index: opaque}}}
	if value.From != nil {
		given = v.resolve(value.From)
		given.arms = keep(given.arms, func(t *surface.Type) bool { return !isNullish(t) })
	}
	if given.status != found || len(given.arms) == 0 || given.arms[0].Kind == "" {
		return verdict{}
	}
	result := verdict{outcome: v.acceptsAll(wanted, given.arms, given.loose, 0), problem: ValueRejected}
	if result.outcome == misfits && value.From != nil && !slices.ContainsFunc(given.arms, func(t *surface.Type) bool { return t.Literal != "" }) {
		result.problem = KindChanged
	}
	return result
}

func (v *view) acceptsAll(wanted, given []*surface.Type, loose bool, depth int) outcome {
	outcomes := make([]outcome, len(given))
	for i, arm := range given {
		outcomes[i] = v.accepts(wanted, arm, depth)
	}
	worstFirst := []outcome{misfits, doubtful, undecided}
	if loose {
		worstFirst = []outcome{fits, undecided, doubtful, misfits}
	}
	for _, candidate := range worstFirst {
		if slices.Contains(outcomes, candidate) {
			return candidate
		}
	}
	return fits
}

// maxAcceptDepth ends the comparison of arrays that hold themselves.
const maxAcceptDepth = 3

// accepts judges one arm of a value against the arms that are wanted.
func (v *view) accepts(wanted []*surface.Type, given *surface.Type, depth int) outcome {
	if isOpaque(given) || slices.ContainsFunc(wanted, isOpaque) {
		return undecided
	}
	best := misfits
	for _, arm := range wanted {
		switch result := v.armAccepts(arm, given, depth); {
		case result == fits:
			return fits
		case result != misfits:
			best = result
		}
	}
	return best
}

func (v *view) armAccepts(arm, given *surface.Type, depth int) outcome {
	switch {
	case arm == given || given.Literal != "" && !given.Literal.IsPattern() && arm.Admits(given.Literal):
		return fits
	case given.Kind == surface.Undefined && arm.Kind == surface.Void:
		return fits
	case arm.Kind == surface.Object && len(arm.Fields) == 0 && arm.Index == nil && !isNullish(given):
		return fits // the type {}
	case arm.Kind != given.Kind:
		return misfits
	case arm.Literal != "" && (given.Literal == "" || given.Literal.IsPattern() && given.Literal != arm.Literal):
		return doubtful
	case arm.Literal != "" && arm.Literal != given.Literal:
		return misfits
	case (arm.Kind == surface.Array || arm.Kind == surface.Promise) && given.Item != opaque && depth < maxAcceptDepth:
		return v.acceptsAll(v.arms(nil, arm.Item), v.arms(nil, given.Item), false, depth+1)
	case arm.Kind == surface.Object && given.Index == nil && len(lacking(arm, func(name string) bool { return given.Fields[name] != nil })) > 0:
		return misfits
	case arm.Kind == surface.Object && given.Index == nil && len(lacking(arm, func(name string) bool { return !given.Fields[name].Optional })) > 0:
		return doubtful
	}
	return fits
}

// lacking lists the required fields of an object type that are not supplied.
func lacking(arm *surface.Type, isSupplied func(name string) bool) []string {
	var names []string
	for name, field := range arm.Fields {
		if !field.Optional && !isSupplied(name) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// judgeObject judges an object literal by the arms that know most of its fields.
func (v *view) judgeObject(value surface.Value, wanted []*surface.Type) verdict {
	var spread []*surface.Type
	for _, path := range value.Spreads {
		at := v.resolve(path)
		if at.status != found || slices.ContainsFunc(at.arms, isOpaque) {
			return verdict{}
		}
		spread = append(spread, at.arms...)
	}
	isSupplied := func(name string) bool {
		return slices.Contains(value.Fields, name) ||
			slices.ContainsFunc(spread, func(arm *surface.Type) bool { return arm.Fields[name] != nil || arm.Index != nil })
	}
	var missing []string
	mostKnown := -1
	for _, arm := range wanted {
		if arm.Kind != surface.Object {
			continue
		}
		known := len(keep(value.Fields, func(name string) bool { return arm.Fields[name] != nil }))
		if names := lacking(arm, isSupplied); known > mostKnown || known == mostKnown && len(names) < len(missing) {
			mostKnown, missing = known, names
		}
	}
	switch {
	case mostKnown < 0:
		return misfit(ValueRejected)
	case len(missing) > 0:
		return verdict{outcome: misfits, problem: MissingRequired, missing: strings.Join(missing, ", ")}
	}
	return verdict{outcome: fits}
}
