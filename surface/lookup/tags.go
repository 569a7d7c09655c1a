package lookup

import (
	"maps"
	"slices"

	"moddrift/internal/lists"
	"moddrift/surface"
)

// A Group is the arms of a union that have the same values of its tag, on each of two releases.
type Group struct {
	Values   []surface.Literal
	Old, New surface.Arms
}

// GroupByTag finds the field whose literal values best tell the arms apart, as
// component does for the inputs of a render hook. It is empty if there is none.
func GroupByTag(oldView, newView *View, old, new surface.Arms) (tag string, groups []Group) {
	if len(old) <= 1 && len(new) <= 1 {
		return "", nil
	}
	best := 2
	var oldByTag, newByTag map[surface.Literal]surface.Arms
	for _, name := range old[0].FieldNames() {
		before, oldCount := oldView.byTag(old, name)
		after, newCount := before, oldCount
		if before != nil && (oldView != newView || !slices.Equal(old, new)) {
			after, newCount = newView.byTag(new, name)
		}
		if before != nil && after != nil && oldCount+newCount > best {
			best, tag, oldByTag, newByTag = oldCount+newCount, name, before, after
		}
	}
	for _, value := range slices.Sorted(maps.Keys(oldByTag)) {
		before, after := oldByTag[value], newByTag[value]
		if i := slices.IndexFunc(groups, func(g Group) bool { return slices.Equal(g.Old, before) && slices.Equal(g.New, after) }); i >= 0 {
			groups[i].Values = append(groups[i].Values, value)
		} else if after != nil {
			groups = append(groups, Group{[]surface.Literal{value}, before, after})
		}
	}
	return tag, groups
}

// byTag sorts arms by the values of a field, and counts the distinct sets of
// arms. It returns nil unless the field is a literal in every arm.
func (v *View) byTag(arms surface.Arms, name string) (map[surface.Literal]surface.Arms, int) {
	if !lists.All(arms, func(arm *surface.Type) bool { return arm.Requires(name) }) {
		return nil, 0
	}
	sorted := map[surface.Literal]surface.Arms{}
	for _, arm := range arms {
		for _, value := range v.Arms(arm.Fields[name].Type) {
			if value.Literal == "" || value.Literal.IsPattern() {
				return nil, 0
			}
			sorted[value.Literal] = append(sorted[value.Literal], arm)
		}
	}
	var distinct []surface.Arms
	for _, group := range sorted {
		if !slices.ContainsFunc(distinct, func(other surface.Arms) bool { return slices.Equal(group, other) }) {
			distinct = append(distinct, group)
		}
	}
	return sorted, len(distinct)
}
