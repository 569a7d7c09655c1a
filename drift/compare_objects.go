package drift

import (
	"fmt"
	"slices"
	"strings"

	"moddrift/surface"
)

// compareObjects compares fields. Where a tag tells the arms of a union apart,
// it compares each arm with the one that has the same tag.
func (c *comparison) compareObjects(at spot, old, new []*surface.Type) {
	c.enqueue(at.then(surface.Step{Op: surface.Entry}, at.key+"[*]"), indexesOf(old), indexesOf(new))
	names := fieldNames(old, new)
	tag, groups := c.groupByTag(old, new, names)
	shared := keep(names, func(name string) bool {
		return groups == nil || name == tag || isUniform(old, name) && isUniform(new, name)
	})
	c.compareFields(at, old, new, shared)
	for _, group := range groups {
		own := keep(fieldNames(group.old, group.new), func(name string) bool { return !slices.Contains(shared, name) })
		c.compareFields(at.then(surface.Step{Op: surface.Narrow, Test: selecting(tag, group.tags...)}, at.key), group.old, group.new, own)
	}
}

func indexesOf(arms []*surface.Type) []*surface.Type {
	var indexes []*surface.Type
	for _, arm := range arms {
		if arm.Index != nil {
			indexes = append(indexes, arm.Index)
		}
	}
	return indexes
}

func fieldNames(old, new []*surface.Type) []string {
	var names []string
	for _, arm := range slices.Concat(old, new) {
		for name := range arm.Fields {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func fieldsNamed(arms []*surface.Type, name string) []*surface.Member {
	var members []*surface.Member
	for _, arm := range arms {
		if field := arm.Fields[name]; field != nil {
			members = append(members, field)
		}
	}
	return members
}

// isUniform reports whether all arms have the same field, or none has it.
func isUniform(arms []*surface.Type, name string) bool {
	fields := fieldsNamed(arms, name)
	return len(fields) == 0 || len(fields) == len(arms) && !slices.ContainsFunc(fields, func(m *surface.Member) bool {
		return m.Doc != fields[0].Doc || m.Optional != fields[0].Optional || !m.Type.Equal(fields[0].Type)
	})
}

// minTellingFields is how many field names make it unlikely that two objects are alike by chance.
const minTellingFields = 6

func (c *comparison) compareFields(at spot, oldArms, newArms []*surface.Type, names []string) {
	required, optional := newlyRequired(oldArms, newArms), newlyRequired(newArms, oldArms)
	for _, name := range names {
		old, new := fieldsNamed(oldArms, name), fieldsNamed(newArms, name)
		if slices.Equal(old, new) && len(oldArms) == len(newArms) && !slices.ContainsFunc(typesOf(old), hasReference) {
			continue // the very same fields, shared by both releases
		}
		owner := slices.Concat(new, old)[0].In
		if owner == "" {
			// A generated tool repeats its types, so go by the fields beside this one.
			owner = strings.Join(names, ",")
			if len(names) < minTellingFields {
				owner = at.key
			}
		}
		field := at.then(surface.Step{Op: surface.Field, Name: name}, owner+"."+name)
		if len(old) == 0 || len(new) == 0 {
			// Only what a mod builds can lack a field; nobody builds a table of functions.
			c.reportPresence(field, old, new, slices.Contains(required, name) && (at.flow.isGiven || !c.isFunction(new)))
			continue
		}
		if at.path.Op != surface.Root || at.path.Section != surface.Elements { // each surface is compared on its own
			c.reportRequirement(field, slices.Contains(required, name), slices.Contains(optional, name))
		}
		c.compareMembers(field, old, new)
	}
}

func (c *comparison) isFunction(members []*surface.Member) bool {
	return len(members) > 0 && hasKind(c.new.arms(nil, members[0].Type), surface.Function)
}

func (c *comparison) reportRequirement(at spot, isRequired, isOptional bool) {
	path := at.path
	state := func(v *view) string {
		place := v.resolve(path)
		return fmt.Sprint(place.status == found, slices.Contains(place.arms, undefined))
	}
	if isRequired {
		c.report(at, Change{Rule: NowRequired, state: state}, Notice, Error)
	}
	if isOptional {
		c.report(at, Change{Rule: NowOptional, state: state}, Warning, Notice)
	}
}

// newlyRequired lists the fields that a value of some old arm may lack, and must
// now have: to be the arm that its own became, or else to be any arm at all.
func newlyRequired(old, new []*surface.Type) []string {
	var names []string
	for _, before := range old {
		if slices.Contains(new, before) {
			continue
		}
		wasRequired := func(name string) bool { return before.Fields[name] != nil && !before.Fields[name].Optional }
		if slices.ContainsFunc(new, func(after *surface.Type) bool {
			return len(lacking(after, wasRequired)) == 0 && len(lacking(before, func(name string) bool { return after.Fields[name] != nil })) == 0
		}) {
			continue
		}
		if after := mostAlike(before, new); after != nil && mostAlike(after, old) == before {
			names = append(names, lacking(after, wasRequired)...)
		} else if len(new) > 0 {
			names = append(names, keep(lacking(new[0], wasRequired), func(name string) bool {
				fields := fieldsNamed(new, name)
				return len(fields) == len(new) && !slices.ContainsFunc(fields, func(m *surface.Member) bool { return m.Optional })
			})...)
		}
	}
	return names
}

// mostAlike is the arm that shares most with another, or nil if none shares a field.
func mostAlike(arm *surface.Type, others []*surface.Type) *surface.Type {
	var best *surface.Type
	most := 0
	for _, other := range others {
		points := 0
		for name, field := range arm.Fields {
			if shared := other.Fields[name]; shared != nil && shared.In == field.In {
				points += 2
			} else if shared != nil {
				points++
			}
		}
		if points > most {
			best, most = other, points
		}
	}
	return best
}

type armGroup struct {
	tags     []surface.Literal
	old, new []*surface.Type
}

// groupByTag finds the field whose literal values best tell the arms apart.
func (c *comparison) groupByTag(old, new []*surface.Type, names []string) (tag string, groups []armGroup) {
	if len(old) == 1 && len(new) == 1 {
		return "", nil
	}
	best := 2
	var oldByTag, newByTag map[surface.Literal][]*surface.Type
	for _, name := range names {
		before, oldCount := c.old.byTag(old, name)
		after, newCount := c.new.byTag(new, name)
		if before != nil && after != nil && oldCount+newCount > best {
			best, tag, oldByTag, newByTag = oldCount+newCount, name, before, after
		}
	}
	var values []surface.Literal
	for value := range oldByTag {
		if newByTag[value] != nil {
			values = append(values, value)
		}
	}
	slices.Sort(values)
	for _, value := range values {
		before, after := oldByTag[value], newByTag[value]
		if i := slices.IndexFunc(groups, func(g armGroup) bool { return slices.Equal(g.old, before) && slices.Equal(g.new, after) }); i >= 0 {
			groups[i].tags = append(groups[i].tags, value)
		} else {
			groups = append(groups, armGroup{[]surface.Literal{value}, before, after})
		}
	}
	return tag, groups
}

// byTag sorts arms by the values of a field, and counts the distinct sets of
// arms. It returns nil unless the field is a literal in every arm.
func (v *view) byTag(arms []*surface.Type, name string) (map[surface.Literal][]*surface.Type, int) {
	sorted := map[surface.Literal][]*surface.Type{}
	for _, arm := range arms {
		field := arm.Fields[name]
		if field == nil || field.Optional {
			return nil, 0
		}
		for _, value := range v.arms(nil, field.Type) {
			if value.Literal == "" || value.Literal.IsPattern() {
				return nil, 0
			}
			sorted[value.Literal] = append(sorted[value.Literal], arm)
		}
	}
	var distinct [][]*surface.Type
	for _, group := range sorted {
		if !slices.ContainsFunc(distinct, func(other []*surface.Type) bool { return slices.Equal(group, other) }) {
			distinct = append(distinct, group)
		}
	}
	return sorted, len(distinct)
}
