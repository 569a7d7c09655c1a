package lookup

import (
	"slices"

	"moddrift/internal/lists"
	"moddrift/surface"
)

// Narrow keeps the arms that can pass a test.
func (v *View) Narrow(from Place, test *surface.Test) Place {
	to := from
	selectsTool := test.Selects() && test.Field == surface.ToolField
	if selectsTool {
		to.tools = test.Values
	}
	switch {
	case from.owner != "":
		return from
	case test.Check == surface.Either:
		to.Arms, to.surfaces = v.passingAny(from, test.Options), nil
	case test.Check == surface.Supplies:
		// return { deny: 'no' } can only be the form of result that needs nothing but deny.
		isSupplied := func(name string) bool { return slices.Contains(test.Values, surface.Literal(name)) }
		if whole := from.Arms.Where(func(arm *surface.Type) bool { return arm.Kind == surface.Object && !arm.Lacks(isSupplied) }); whole != nil {
			to.Arms = whole
		}
	case test.Check == surface.Undeclared:
		if from.Arms.Fields(test.Field) != nil {
			to.Arms = nil
		}
	case from.surfaces != nil && test.Field == surface.SurfaceField:
		// if (e.surface === 'terminal') $.ui.resolve(e): the tables have no such field, but go by name.
		to.Arms, to.surfaces = nil, nil
		for i, name := range from.surfaces {
			if passes(&surface.Type{Kind: surface.String, Literal: surface.Quote(name)}, test) {
				to.Arms, to.surfaces = append(to.Arms, from.Arms[i]), append(to.surfaces, name)
			}
		}
	case test.Field == "":
		to.Arms, to.surfaces = Passing(from.Arms, test), nil
	default:
		to.Arms, to.surfaces = v.narrowByField(from.Arms, test), nil
	}
	switch {
	case len(to.Arms) == 0:
		return Place{Status: RuledOut}
	case selectsTool:
		to.Arms, to.Members = v.withToolInputs(to.Arms, test.Values), nil
	case test.Selects() && test.Field == surface.SiteField && len(test.Values) == 1:
		if site := v.Member(surface.Sites, test.Values[0].Text()); site != nil {
			to.Members = []*surface.Member{site}
		}
	}
	return to
}

func (v *View) passingAny(from Place, options [][]*surface.Test) (arms surface.Arms) {
	for _, option := range options {
		at := from
		for _, test := range option {
			at = v.Narrow(at, test)
		}
		arms = v.addArms(arms, at.Arms...)
	}
	return arms
}

// Passing keeps the arms that can pass a test of the value itself. After
// x === 'a', a string is cut down to that one value.
func Passing(arms surface.Arms, test *surface.Test) (kept surface.Arms) {
	for _, arm := range arms {
		switch {
		case !passes(arm, test):
		case test.Check == surface.Equals && !test.Negated && arm.Kind.IsPrimitive():
			for _, value := range lists.Keep(test.Values, arm.Admits) {
				kept = append(kept, &surface.Type{Kind: arm.Kind, Literal: value})
			}
		default:
			kept = append(kept, arm)
		}
	}
	return kept
}

func (v *View) narrowByField(arms surface.Arms, test *surface.Test) surface.Arms {
	declaring := len(arms.Fields(test.Field))
	kept := arms.Where(func(arm *surface.Type) bool {
		field := arm.Fields[test.Field]
		switch {
		case field == nil && (arm.Kind.IsOpaque() || arm.Index != nil || arm.Kind == surface.Builtin):
			return true
		case field == nil && arm.Kind.HasBuiltin(test.Field): // typeof body.trim === 'function'
			own := builtinType(test.Field)
			if own == surface.OpaqueType {
				own = &surface.Type{Kind: surface.Function}
			}
			return test.Check == surface.Has && !test.Negated || test.Check != surface.Has && passes(own, test)
		case test.Check == surface.Has: // 'deny' in result
			return (field != nil) != test.Negated || field != nil && field.Optional
		case field == nil || field.Optional && passes(surface.UndefinedType, test):
			return passes(surface.UndefinedType, test)
		}
		values := v.Arms(field.Type)
		if test.Check == surface.Truthy && test.Negated && declaring < len(arms) && !values.MayBeNullish() && !values.Has(surface.Boolean) {
			return false // if (!result.deny) tells the arms apart, and is not about empty text
		}
		return values.Any(func(value *surface.Type) bool { return passes(value, test) })
	})
	// In if (e.mode === 'old') e.text, a stale 'old' must not hide what became of e.text.
	if len(kept) == 0 && test.Check != surface.Has && test.Check != surface.TypeOf && (declaring == 0 || len(arms) == 1) && !surface.IsBuiltin(test.Field) {
		return arms
	}
	return kept
}

// passes reports whether some value of the arm passes the test.
func passes(arm *surface.Type, test *surface.Test) bool {
	only := arm.Literal
	switch {
	case arm.Kind.IsOpaque():
		return true
	case arm.Kind == surface.Null:
		only = "null"
	case arm.Kind.IsNullish():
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
