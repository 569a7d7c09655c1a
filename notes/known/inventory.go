package known

import (
	"moddrift/surface"
	"moddrift/surface/lookup"
)

// An Inventory is every name and number that any release has had near a member.
// It may hold too much, and is far cheaper than a vocabulary for each release,
// so it can turn most words of a doc away.
type Inventory struct {
	Names map[string]bool
	// Numbers are limits in their base units, and as they are written.
	Numbers map[float64]bool

	history surface.History
	// followed is how many fields deep each type, and each named type, was followed.
	followed   map[*surface.Type]int
	referenced map[string]int
}

// inventoryOf takes stock under a member.
func inventoryOf(history surface.History, root *surface.Path) *Inventory {
	i := &Inventory{map[string]bool{}, map[float64]bool{}, history, map[*surface.Type]int{}, map[string]int{}}
	start, depth := nearby(root)
	lookup.Across(history, func(v *lookup.View) bool {
		for _, arm := range v.Resolve(start).Arms {
			i.add(arm, depth)
		}
		i.addLimits(v.Resolve(root).Limits())
		return true
	})
	return i
}

func (i *Inventory) addLimits(limits []surface.Limit) {
	for _, limit := range limits {
		i.Numbers[limit.Value], i.Numbers[limit.InBaseUnit().Value] = true, true
	}
}

func (i *Inventory) add(t *surface.Type, depth int) {
	if followed, isSeen := i.followed[t]; isSeen && followed >= depth {
		return
	}
	i.followed[t] = depth
	switch {
	case t.Literal.Kind() == surface.String:
		i.Names[t.Literal.Text()] = true
	case t.Literal.Kind() == surface.Number:
		i.addLimits([]surface.Limit{numberOf(t.Literal)})
	case t.Kind == surface.Ref:
		i.addNamed(t.Name, depth)
	case t.Fields == nil || t.Calls != nil || t.Index != nil:
		for _, part := range t.Parts() {
			i.add(part, depth)
		}
	}
	for name, field := range t.Fields {
		if depth > 0 {
			i.Names[name] = true
			i.addLimits(field.Limits)
			i.add(field.Type, depth-1)
		}
	}
}

// addNamed takes in every state that a named type has had.
func (i *Inventory) addNamed(name string, depth int) {
	if followed, isSeen := i.referenced[name]; isSeen && followed >= depth {
		return
	}
	i.referenced[name] = depth
	var last *surface.Member
	for _, release := range i.history {
		if named := release.Get(surface.Key{Section: surface.Types, Name: name}); named != nil && named != last {
			last = named
			i.addLimits(named.Limits)
			i.add(named.Type, depth)
		}
	}
}
