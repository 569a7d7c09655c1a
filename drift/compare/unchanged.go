package compare

import (
	"slices"

	"moddrift/internal/lists"
	"moddrift/internal/parallel"
	"moddrift/surface"
)

// isSame spares the walk of a type in which nothing can differ. Releases of one
// history share what they have not changed, so most of it is told by pointers.
func (c *comparison) isSame(old, new *surface.Type) bool {
	return (old == new || (old.Kind.IsPrimitive() || old.Kind == surface.Ref) && old.Equal(new)) && c.hasSameNamedTypes(old)
}

// hasSameNamedTypes reports whether both releases share every named type that can be reached from a type.
func (c *comparison) hasSameNamedTypes(t *surface.Type) bool {
	var assumed []string // while a type is being looked into, a cycle back to it changes nothing
	var isUnchanged func(name string) bool
	isUnchanged = func(name string) bool {
		if known, isKnown := c.isUnchanged[name]; isKnown {
			return known
		}
		c.isUnchanged[name], assumed = true, append(assumed, name)
		member := c.new.Member(surface.Types, name)
		c.isUnchanged[name] = member != nil && member == c.old.Member(surface.Types, name) && lists.All(referencesOf(member), isUnchanged)
		return c.isUnchanged[name]
	}
	if lists.All(addReferences(nil, t), isUnchanged) {
		return true
	}
	for _, name := range assumed {
		if c.isUnchanged[name] {
			delete(c.isUnchanged, name)
		}
	}
	return false
}

var references parallel.Memo[*surface.Member, []string]

func referencesOf(named *surface.Member) []string {
	return references.Get(named, func() []string { return addReferences(nil, named.Type) })
}

func addReferences(names []string, t *surface.Type) []string {
	if t.Kind == surface.Ref && !slices.Contains(names, t.Name) {
		return append(names, t.Name)
	}
	t.EachPart(func(part **surface.Type) { names = addReferences(names, *part) })
	return names
}
