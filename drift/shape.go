package drift

import (
	"slices"
	"strings"

	"moddrift/surface"
)

// shapeDepth reaches the items in () => Promise<Array<string>>, and ends a recursive type.
const shapeDepth = 3

// shape spells a type. Its arms are sorted, since their order means nothing.
func (v *view) shape(arms []*surface.Type, depth int) string {
	var values, nullish []string
	for _, arm := range arms {
		if isNullish(arm) {
			nullish = append(nullish, string(arm.Kind))
		} else {
			values = append(values, v.armShapes(arm, depth)...)
		}
	}
	slices.Sort(values)
	slices.Sort(nullish)
	if len(arms) == 0 {
		return string(surface.Never)
	}
	return strings.Join(slices.Compact(append(values, nullish...)), " | ")
}

// armShapes has one shape for each overload of a function, and one for anything else.
func (v *view) armShapes(arm *surface.Type, depth int) []string {
	inner := func(t *surface.Type) string { return v.shape(v.arms(nil, t), depth-1) }
	switch {
	case arm.Literal != "":
		return []string{string(arm.Literal)}
	case arm.Kind == surface.Builtin:
		return []string{arm.Name}
	case depth > 0 && arm.Item != nil:
		kind := string(arm.Kind)
		return []string{strings.ToUpper(kind[:1]) + kind[1:] + "<" + inner(arm.Item) + ">"}
	case depth < shapeDepth || len(arm.Calls) == 0:
		return []string{string(arm.Kind)}
	}
	var overloads []string
	for _, call := range arm.Calls {
		parameters := make([]string, len(call.Parameters))
		for i, parameter := range call.Parameters {
			if parameters[i] = parameter.Name; parameter.Rest {
				parameters[i] = "..." + parameter.Name
			} else if parameter.Optional {
				parameters[i] += "?"
			}
		}
		overloads = append(overloads, "("+strings.Join(parameters, ", ")+") => "+inner(call.Result))
	}
	return overloads
}
