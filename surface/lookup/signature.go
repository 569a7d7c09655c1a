package lookup

import (
	"strings"

	"moddrift/internal/lists"
	"moddrift/surface"
)

// signatureDepth reaches the items in () => Promise<Array<string>>, and ends a recursive type.
const signatureDepth = 3

// Signature spells the type at a place in TypeScript's notation, with objects left closed.
func (v *View) Signature(at Place) string { return v.spell(at.Arms, signatureDepth) }

// spell sorts the arms, since their order means nothing.
func (v *View) spell(arms surface.Arms, depth int) string {
	if len(arms) == 0 {
		return string(surface.Never)
	}
	var values, nullish []string
	for _, arm := range arms {
		if arm.Kind.IsNullish() {
			nullish = append(nullish, string(arm.Kind))
		} else {
			values = append(values, v.spellArm(arm, depth)...)
		}
	}
	return strings.Join(append(lists.Union(values), lists.Union(nullish)...), " | ")
}

// spellArm gives one spelling for each overload of a function, and one for anything else.
func (v *View) spellArm(arm *surface.Type, depth int) []string {
	inner := func(t *surface.Type) string { return v.spell(v.Arms(t), depth-1) }
	switch kind := string(arm.Kind); {
	case arm.Literal != "":
		return []string{string(arm.Literal)}
	case arm.Kind == surface.Builtin:
		return []string{arm.Name}
	case depth > 0 && arm.Item != nil:
		return []string{strings.ToUpper(kind[:1]) + kind[1:] + "<" + inner(arm.Item) + ">"}
	case depth < signatureDepth || len(arm.Calls) == 0:
		return []string{kind}
	}
	return lists.Map(arm.Calls, func(call surface.Signature) string { return Parameters(call) + " => " + inner(call.Result) })
}

// Parameters spells an overload's parameters: (path, options?).
func Parameters(call surface.Signature) string {
	return "(" + strings.Join(lists.Map(call.Parameters, func(parameter surface.Parameter) string {
		switch {
		case parameter.Rest:
			return "..." + parameter.Name
		case parameter.Optional:
			return parameter.Name + "?"
		}
		return parameter.Name
	}), ", ") + ")"
}
