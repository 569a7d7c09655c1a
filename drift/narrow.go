package drift

import (
	"slices"

	"moddrift/surface"
)

// narrow keeps the arms that can pass a test.
func (v *view) narrow(from place, test *surface.Test) place {
	to := from
	if test.Selects() && test.Field == surface.ToolField {
		to.tools = test.Values
	}
	switch {
	case from.table != "":
		return from
	case test.Check == surface.Either:
		to.arms, to.surfaces = v.passingAny(from, test.Options), nil
	case test.Check == surface.Supplies:
		isSupplied := func(name string) bool { return slices.Contains(test.Values, surface.Literal(name)) }
		if whole := keep(from.arms, func(arm *surface.Type) bool { return arm.Kind == surface.Object && lacking(arm, isSupplied) == nil }); whole != nil {
			to.arms = whole
		}
	case test.Check == surface.Undeclared:
		if len(fieldsNamed(from.arms, test.Field)) > 0 {
			to.arms = nil
		}
	case from.surfaces != nil && test.Field == surface.SurfaceField:
		to.arms, to.surfaces = nil, nil
		for i, name := range from.surfaces {
			if passes(&surface.Type{Kind: surface.String, Literal: surface.Quote(name)}, test) {
				to.arms, to.surfaces = append(to.arms, from.arms[i]), append(to.surfaces, name)
			}
		}
	case test.Field == "":
		to.arms, to.surfaces = passing(from.arms, test), nil
	default:
		to.arms, to.surfaces = v.narrowByField(from.arms, test), nil
	}
	if len(to.arms) == 0 {
		return place{status: ruledOut}
	}
	if test.Selects() && test.Field == surface.ToolField {
		to.arms, to.members = v.withToolInputs(to.arms, test.Values), nil
	}
	if test.Selects() && test.Field == surface.SiteField && len(test.Values) == 1 {
		if site := v.get(surface.Sites, test.Values[0].Text()); site != nil {
			to.members = []*surface.Member{site}
		}
	}
	return to
}

func (v *view) passingAny(from place, options [][]*surface.Test) []*surface.Type {
	var arms []*surface.Type
	for _, option := range options {
		at := from
		for _, test := range option {
			at = v.narrow(at, test)
		}
		for _, arm := range at.arms {
			arms = v.arms(arms, arm)
		}
	}
	return arms
}

// passing also cuts a whole kind down to the values that an equality names.
func passing(arms []*surface.Type, test *surface.Test) []*surface.Type {
	var kept []*surface.Type
	for _, arm := range arms {
		switch {
		case !passes(arm, test):
		case test.Check == surface.Equals && !test.Negated && arm.Kind.IsPrimitive():
			for _, value := range keep(test.Values, arm.Admits) {
				kept = append(kept, &surface.Type{Kind: arm.Kind, Literal: value})
			}
		default:
			kept = append(kept, arm)
		}
	}
	return kept
}

func (v *view) narrowByField(arms []*surface.Type, test *surface.Test) []*surface.Type {
	declaring := keep(arms, func(arm *surface.Type) bool { return arm.Fields[test.Field] != nil })
	kept := keep(arms, func(arm *surface.Type) bool {
		field := arm.Fields[test.Field]
		switch {
		case field == nil && (isOpaque(arm) || arm.Index != nil || arm.Kind == surface.Builtin):
			return true
		case field == nil && arm.Kind.HasBuiltin(test.Field):
			own := &surface.Type{Kind: surface.Function}
			if builtinType(test.Field) != opaque {
				own = builtinType(test.Field)
			}
			return test.Check == surface.Has && !test.Negated || test.Check != surface.Has && passes(own, test)
		case test.Check == surface.Has:
			return (field != nil) != test.Negated || field != nil && field.Optional
		case field == nil || field.Optional && passes(undefined, test):
			return passes(undefined, test)
		}
		values := v.arms(nil, field.Type)
		if test.Check == surface.Truthy && test.Negated && len(declaring) < len(arms) && !slices.ContainsFunc(values, isNullish) && !hasKind(values, surface.Boolean) {
			return false // "if (result.deny)" tells the arms apart, and is not about empty text
		}
		return slices.ContainsFunc(values, func(value *surface.Type) bool { return passes(value, test) })
	})
	// A comparison on a field that tells no arms apart leaves the value what it is.
	if len(kept) == 0 && test.Check != surface.Has && test.Check != surface.TypeOf && (len(declaring) == 0 || len(arms) == 1) && !surface.IsBuiltin(test.Field) {
		return arms
	}
	return kept
}

// passes reports whether some value of the arm passes the test.
func passes(arm *surface.Type, test *surface.Test) bool {
	if isOpaque(arm) {
		return true
	}
	only := arm.Literal
	switch {
	case arm.Kind == surface.Null:
		only = "null"
	case isNullish(arm):
		only = "undefined"
	case only.IsPattern():
		only = ""
	}
	switch test.Check {
	case surface.Equals:
		if test.Negated {
			return !slices.Contains(test.Values, only)
		}
		return slices.ContainsFunc(test.Values, arm.Admits)
	case surface.TypeOf:
		return (typeOf(arm.Kind) == test.Values[0].Text()) != test.Negated
	case surface.IsArray:
		return (arm.Kind == surface.Array) != test.Negated
	case surface.IsPromise:
		return (arm.Kind == surface.Promise) != test.Negated
	case surface.Truthy:
		if only != "" {
			return only.IsFalsy() == test.Negated
		}
		return arm.Kind.IsPrimitive() || !test.Negated
	}
	return true
}

func typeOf(kind surface.Kind) string {
	switch kind {
	case surface.Null, surface.Array, surface.Promise, surface.Stream, surface.Builtin:
		return "object"
	case surface.Void:
		return "undefined"
	}
	return string(kind)
}
