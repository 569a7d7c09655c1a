package compare

import (
	"runtime"
	"slices"
	"strings"

	"moddrift/internal/parallel"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

// Log lists the changes to the member at a path and to everything under it, oldest first.
func Log(history surface.History, path *surface.Path) []*Change {
	stretches := make([][]*Change, runtime.GOMAXPROCS(0)) // of the history, one for each core
	bound := func(stretch int) int { return 1 + stretch*(len(history)-1)/len(stretches) }
	parallel.Each(len(stretches), func(i int) { stretches[i] = changesAt(path, history, bound(i), bound(i+1)) })
	return slices.Concat(stretches...)
}

// changesAt lists what the releases from first up to end changed under a path.
func changesAt(path *surface.Path, history surface.History, first, end int) (changes []*Change) {
	var unchanged *lookup.View
	for i := first; i < end; i++ {
		if unchanged != nil && unchanged.HoldsFor(history[i]) {
			continue
		}
		c := newComparison(history[i-1], history[i])
		c.compareAt(path)
		for _, change := range c.changes {
			change.date(history, i-1, i)
		}
		changes = append(changes, Sorted(c.changes)...)
		if unchanged = c.new; len(c.changes) > 0 {
			unchanged = nil // the view has not looked into what was added
		}
	}
	return changes
}

func (c *comparison) compareAt(path *surface.Path) {
	old, new := c.old.Resolve(path), c.new.Resolve(path)
	hadIt, hasIt := c.old.Has(path), c.new.Has(path)
	at := cursor{path, directionAt(c.old, path), path.Key()}
	if hasIt {
		at.direction = directionAt(c.new, path)
	}
	whole := func(p lookup.Place, isPresent bool) []*surface.Member {
		if !isPresent {
			return nil
		}
		return []*surface.Member{{Type: &surface.Type{Kind: surface.Union, Arms: p.Arms}}}
	}
	hasMembers := hadIt && hasIt && len(old.Members) > 0 && len(new.Members) > 0
	switch {
	case (!hadIt || !hasIt) && !c.cameOrWent(path):
	case path.IsUnder(surface.Methods) && path.Depth() < 2: // $ or a noun
		for _, name := range c.allNames(surface.Methods) {
			if strings.HasPrefix(name, path.String()+".") {
				c.compareAt(surface.PathOf(surface.Methods, name))
			}
		}
	case path.Op == surface.Field && !path.IsMethod() && c.old.Has(path.Parent) && c.new.Has(path.Parent):
		// Whether a field is required shows only beside the other fields.
		holders := func(v *lookup.View) surface.Arms {
			return v.Resolve(path.Parent).Arms.Where(func(t *surface.Type) bool { return len(t.Fields) > 0 })
		}
		c.compareFields(cursor{path: path.Parent, direction: directionAt(c.new, path.Parent)}, holders(c.old), holders(c.new), []string{path.Name})
	case hasMembers && path.Op != surface.Narrow:
		c.compareTopLevel(at, old.Members[0], new.Members[0])
	default:
		if hasMembers {
			c.compareComments(at, old.Members[0], new.Members[0], "")
		}
		c.compareMembers(at, whole(old, hadIt), whole(new, hasIt))
	}
	c.drain()
}
