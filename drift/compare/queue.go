package compare

import (
	"slices"

	"moddrift/internal/lists"
	"moddrift/surface"
)

// A pair is the types at one path on each side, waiting to be compared.
type pair struct {
	at       cursor
	old, new []*surface.Type
}

func (c *comparison) enqueue(at cursor, old, new []*surface.Type) {
	if len(old) > 0 && len(new) > 0 && !slices.EqualFunc(old, new, c.isSame) {
		c.queue = append(c.queue, pair{at, old, new})
	}
}

// enqueueParts takes one part, such as the item, of each arm that has it.
func (c *comparison) enqueueParts(at cursor, op surface.Op, spelling string, old, new surface.Arms, part func(*surface.Type) *surface.Type) {
	parts := func(arms surface.Arms) []*surface.Type {
		return lists.Map(arms.Where(func(arm *surface.Type) bool { return part(arm) != nil }), part)
	}
	if before := parts(old); len(before) > 0 {
		c.enqueue(at.then(surface.Step{Op: op}, at.key+spelling), before, parts(new))
	}
}

func (c *comparison) drain() {
	for i := 0; i < len(c.queue); i++ {
		next := c.queue[i]
		old, new := c.old.Arms(next.old...), c.new.Arms(next.new...)
		isTable := func(t *surface.Type) bool { return slices.Contains(c.tables, t) }
		if len(c.tables) > 0 && lists.All(old, isTable) && lists.All(new, isTable) {
			continue
		}
		// Fields that share a named type share its changes. One that went from a plain
		// number or string to that type has changed itself.
		if len(next.new) == 1 && next.new[0].Kind == surface.Ref && (next.old[0].Kind == surface.Ref || !old.Any(func(t *surface.Type) bool { return t.Kind.IsPrimitive() })) {
			next.at.key = next.new[0].Name
		}
		if c.isFirstVisit(next.at.direction, old, new) {
			c.compareTypeComments(next)
			c.compareArms(next.at, old, new)
		} else if !next.at.isType {
			c.compareOutlines(next.at, old, new) // so that a change names each field that has the type
		}
	}
	c.queue = nil
}

// A visit is two lists of arms that have been compared.
type visit struct {
	direction
	old, new surface.Arms
}

func (c *comparison) isFirstVisit(d direction, old, new surface.Arms) bool {
	var first [2]*surface.Type
	copy(first[:1], old)
	copy(first[1:], new)
	d.isAnswer = false
	if slices.ContainsFunc(c.visited[first], func(earlier visit) bool {
		return (d.isType || earlier.direction == d) && slices.Equal(earlier.old, old) && slices.Equal(earlier.new, new)
	}) {
		return false
	}
	c.visited[first] = append(c.visited[first], visit{d, old, new})
	return true
}

// compareTypeComments compares the comments of the named types that both sides have.
func (c *comparison) compareTypeComments(p pair) {
	before, whose := c.old.NamedTypes(nil, p.old), ""
	if p.at.path.Op == surface.Field {
		whose = "on its type"
	}
	for _, name := range c.new.NamedTypes(nil, p.new) {
		if slices.Contains(before, name) {
			c.compareComments(p.at, c.old.Member(surface.Types, name), c.new.Member(surface.Types, name), whose)
		}
	}
}
