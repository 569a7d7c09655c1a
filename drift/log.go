package drift

import (
	"runtime"
	"slices"
	"strings"

	"moddrift/internal/parallel"
	"moddrift/surface"
)

// A Life is one member's history.
type Life struct {
	Path *surface.Path
	// Exists says, for each release of the history, whether it has the member.
	Exists []bool
	// IsUnknown marks the releases that cannot say, as they list no tools.
	IsUnknown []bool
	// Changes are to the member and everything under it, oldest first.
	Changes []*Change
}

// Log follows the member at a path through the history.
func Log(history surface.History, path *surface.Path) Life {
	life := Life{Path: path, Exists: across(history, func(v *view) bool { return v.resolve(path).status == found })}
	life.IsUnknown = across(history, func(v *view) bool { return v.isUnlisted(path) })
	// Each core takes a stretch of the history.
	stretches := make([][]*Change, runtime.GOMAXPROCS(0))
	bound := func(stretch int) int { return 1 + stretch*(len(history)-1)/len(stretches) }
	parallel.Each(len(stretches), func(i int) { stretches[i] = changesAt(path, history, bound(i), bound(i+1)) })
	life.Changes = slices.Concat(stretches...)
	return life
}

// changesAt lists what the releases from first up to end changed under a path.
func changesAt(path *surface.Path, history surface.History, first, end int) []*Change {
	var changes []*Change
	var seen *view
	for i := first; i < end; i++ {
		if seen != nil && seen.holdsFor(history[i].Surface) {
			continue
		}
		c := newComparison(history[i-1].Surface, history[i].Surface)
		c.compareAt(path)
		for _, change := range c.changes {
			date(change, history, i-1, i)
		}
		sortChanges(c.changes)
		changes = append(changes, c.changes...)
		if seen = c.new; len(c.changes) > 0 {
			seen = nil // what was added has not been looked at yet
		}
	}
	return changes
}

func (c *comparison) compareAt(path *surface.Path) {
	old, new := c.old.resolve(path), c.new.resolve(path)
	at := spot{path: path, flow: c.new.flowAt(path)}
	if new.status != found {
		at.flow = c.old.flowAt(path)
	}
	whole := func(p place) []*surface.Member {
		if p.status != found {
			return nil
		}
		return []*surface.Member{{Type: &surface.Type{Kind: surface.Union, Arms: p.arms}}}
	}
	isUnlisted := c.old.isUnlisted(path) || c.new.isUnlisted(path)
	switch {
	case old.status != found && new.status != found, old.status != new.status && isUnlisted:
	case old.table != "" || new.table != "":
		for _, name := range c.allNames(surface.Methods) {
			if strings.HasPrefix(name, path.String()+".") {
				c.compareAt(MethodPath(name))
			}
		}
	case path.Op == surface.Field && !path.IsMethod() && c.old.resolve(path.Parent).status == found && c.new.resolve(path.Parent).status == found:
		parent := spot{path: path.Parent, flow: c.new.flowAt(path.Parent)}
		isHolder := func(t *surface.Type) bool { return len(t.Fields) > 0 }
		c.compareFields(parent, keep(c.old.resolve(path.Parent).arms, isHolder), keep(c.new.resolve(path.Parent).arms, isHolder), []string{path.Name})
	case old.status == found && new.status == found && len(old.members) > 0 && len(new.members) > 0 && path.Op != surface.Narrow:
		c.compareMembers(at, old.members[:1], new.members[:1])
	default:
		if len(old.members) > 0 && len(new.members) > 0 {
			c.compareComments(at, old.members[0], new.members[0])
		}
		c.compareMembers(at, whole(old), whole(new))
	}
	c.drain()
}

// isUnlisted reports whether the path is in a tool, on a release that does not list them all.
func (v *view) isUnlisted(path *surface.Path) bool {
	return v.ToolList != surface.CompleteTools && slices.ContainsFunc(path.Prefixes(), func(prefix *surface.Path) bool {
		return prefix.Section == surface.Tools || prefix.Op == surface.Narrow && prefix.Test.Field == surface.ToolField
	})
}
