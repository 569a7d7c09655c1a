package compare

import (
	"slices"
	"strings"

	"moddrift/internal/lists"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

// compareObjects compares fields. Where a tag tells the arms of a union apart,
// it compares each arm with the one that has the same tag.
func (c *comparison) compareObjects(at cursor, old, new surface.Arms) {
	c.enqueueParts(at, surface.Entry, "[*]", old, new, func(t *surface.Type) *surface.Type { return t.Index })
	tag, groups := lookup.GroupByTag(c.old, c.new, old, new)
	shared := lists.Keep(slices.Concat(old, new).FieldNames(), func(name string) bool {
		return groups == nil || name == tag || old.Agree(name) && new.Agree(name)
	})
	c.compareFields(at, old, new, shared)
	for _, group := range groups {
		own := lists.Keep(slices.Concat(group.Old, group.New).FieldNames(), func(name string) bool { return !slices.Contains(shared, name) })
		c.compareFields(cursor{at.path.Select(tag, group.Values...), at.direction, at.key}, group.Old, group.New, own)
	}
}

// minTellingFields is how many field names make it unlikely that two objects are alike by chance.
const minTellingFields = 6

func (c *comparison) compareFields(at cursor, oldArms, newArms surface.Arms, names []string) {
	if len(names) == 0 {
		return
	}
	required, optional := newlyRequired(oldArms, newArms), newlyRequired(newArms, oldArms)
	for _, name := range names {
		old, new := oldArms.Fields(name), newArms.Fields(name)
		if slices.Equal(old, new) && len(oldArms) == len(newArms) && lists.All(typesOf(old), c.hasSameNamedTypes) {
			continue // the very same fields, shared by both releases
		}
		owner := slices.Concat(new, old)[0].In
		if owner == "" {
			// A tool's types are spelled out wherever they are used, so go by the fields beside this one.
			if owner = strings.Join(names, ","); len(names) < minTellingFields {
				owner = at.key
			}
		}
		field := at.then(surface.Step{Op: surface.Field, Name: name}, owner+"."+name)
		if len(old) == 0 || len(new) == 0 {
			// A new method breaks nobody who reads the object, since nobody builds one to pass on.
			isMethod := len(new) > 0 && c.new.Arms(new[0].Type).Has(surface.Function)
			c.reportPresence(field, old, new, slices.Contains(required, name) && (at.isGiven || !isMethod))
			continue
		}
		if !at.path.IsRootOf(surface.Elements) { // each surface is compared on its own
			c.reportRequirement(field, slices.Contains(required, name), slices.Contains(optional, name))
		}
		c.compareMembers(field, old, new)
	}
}

// newlyRequired lists the fields that a value of some old arm may lack, and must
// now have: to be the arm that its own became, or else to be any arm at all.
func newlyRequired(old, new surface.Arms) (names []string) {
	for _, before := range old {
		stillFits := slices.Contains(new, before) || new.Any(func(after *surface.Type) bool {
			return !after.Lacks(before.Requires) && !before.Lacks(after.Declares)
		})
		if stillFits || len(new) == 0 {
			continue
		}
		if after := mostAlike(before, new); after != nil && mostAlike(after, old) == before {
			names = append(names, after.Lacking(before.Requires)...)
		} else {
			names = append(names, lists.Keep(new[0].Lacking(before.Requires), func(name string) bool {
				return lists.All(new, func(arm *surface.Type) bool { return arm.Requires(name) })
			})...)
		}
	}
	return names
}

// mostAlike is the arm that shares most with another, or nil if none shares a field.
func mostAlike(arm *surface.Type, others surface.Arms) (best *surface.Type) {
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
