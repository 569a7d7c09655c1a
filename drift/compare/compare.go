// Package compare lists what differs between two surfaces (Diff), or what has
// happened to one member (Log).
package compare

import (
	"cmp"
	"slices"

	"moddrift/drift"
	"moddrift/internal/lists"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

// A comparison walks two surfaces side by side, breadth first, so that a type
// which many paths share is reported once, under the shortest.
type comparison struct {
	old, new *lookup.View
	queue    []pair
	// postponed are members that are better met by another path first.
	postponed []func()
	// drawn holds what elements return, which is better named as what a render hook does.
	drawn []pair
	// tables are the surfaces' element tables, once they have been compared.
	tables surface.Arms
	// visited is by the first arm on each side.
	visited map[[2]*surface.Type][]visit
	// isUnchanged says it of each named type that was asked about, with all that it refers to.
	isUnchanged map[string]bool
	changes     []*Change
	byKey       map[string]*Change
	// listed holds the sites and events that came or went. Unions of their names follow them.
	listed map[surface.Literal]bool
}

// A cursor is where in the walk something is being compared.
type cursor struct {
	path *surface.Path
	direction
	// key names the declaration, whichever path leads to it.
	key string
}

func (at cursor) then(step surface.Step, key string) cursor {
	path := at.path.Then(step)
	return cursor{path, at.along(path), key}
}

func newComparison(old, new *surface.Release) *comparison {
	return &comparison{
		old: lookup.On(old), new: lookup.On(new), isUnchanged: map[string]bool{},
		visited: map[[2]*surface.Type][]visit{}, byKey: map[string]*Change{}, listed: map[surface.Literal]bool{},
	}
}

// Releases lists what differs between two releases, without dates or likely renames.
func Releases(old, new *surface.Release) []*Change {
	c := newComparison(old, new)
	c.compareSection(surface.Sites)
	c.queue = nil // a site's props are compared where a mod reads them, under the render event
	c.compareElements()
	// A change shows under the first path that leads to it, so the likeliest come first.
	for _, sections := range [][]surface.Section{{surface.Events, surface.Methods}, {surface.Nouns, surface.Hook, surface.Tools, surface.Globals, surface.Exports}} {
		for _, section := range sections {
			c.compareSection(section)
			c.drain()
		}
		for _, compare := range c.postponed {
			compare()
		}
		c.postponed = nil
		c.drain()
	}
	c.queue, c.drawn, c.tables = c.drawn, nil, nil
	c.drain()
	return c.changes
}

func (c *comparison) allNames(section surface.Section) []string {
	return lists.Union(c.old.Names(section), c.new.Names(section))
}

func (c *comparison) compareSection(section surface.Section) {
	for _, name := range c.allNames(section) {
		old, new, path := c.old.Member(section, name), c.new.Member(section, name), surface.PathOf(section, name)
		either := cmp.Or(old, new)
		switch cameOrWent := old == nil || new == nil; {
		case either.Incidental && (cameOrWent || new.Incidental):
			continue
		case !cameOrWent:
		case section == surface.Sites || section == surface.Events:
			c.listed[surface.Quote(name)] = true
		case section == surface.Nouns || !c.cameOrWent(path): // a noun comes and goes with its methods
			continue
		}
		at := cursor{path, rootDirection(section, name, either), string(section) + " " + name}
		if at.isType || either.Answers {
			c.postponed = append(c.postponed, func() { c.compareTopLevel(at, old, new) })
		} else {
			c.compareTopLevel(at, old, new)
		}
	}
}

func (c *comparison) compareTopLevel(at cursor, old, new *surface.Member) {
	if old != nil && new != nil {
		c.reportRequirement(at, old.Optional && !new.Optional, !old.Optional && new.Optional)
	}
	c.compareMembers(at, present(old), present(new))
}

// cameOrWent is false for a member that one release does not list, but may have all the same.
func (c *comparison) cameOrWent(path *surface.Path) bool {
	old, new := c.old.Presence(path), c.new.Presence(path)
	return (old == lookup.Present) != (new == lookup.Present) && old != lookup.Unknown && new != lookup.Unknown
}

func present(member *surface.Member) []*surface.Member {
	if member == nil {
		return nil
	}
	return []*surface.Member{member}
}

// compareElements takes all surfaces together, and then each for what it alone gained or lost.
func (c *comparison) compareElements() {
	root := cursor{path: surface.ElementsPath, direction: direction{ceiling: drift.Error}}
	old, new := c.old.Resolve(root.path).Arms, c.new.Resolve(root.path).Arms
	c.drawn = []pair{}
	c.compareArms(root, old, new)
	c.drain()
	for _, name := range c.allNames(surface.Elements) {
		at := cursor{root.path.Select(surface.SurfaceField, surface.Quote(name)), root.direction, "elements " + name}
		if old, new := c.old.Member(surface.Elements, name), c.new.Member(surface.Elements, name); old != nil && new != nil {
			c.compareArms(at, c.old.Arms(old.Type), c.new.Arms(new.Type))
		} else {
			c.compareMembers(at, present(old), present(new))
			c.listed[surface.Quote(name)] = true
		}
	}
	c.drain()
	c.tables = slices.Concat(old, new)
}

// report records a change, graded for a mod that reads the value and for one that
// hands it over. Where a change with any of the same keys is known, it gains the path.
func (c *comparison) report(at cursor, change Change, ifRead, ifGiven drift.Severity, keys ...string) {
	change.Path, change.Severity = at.path, at.severity(ifRead, ifGiven)
	if len(keys) == 0 {
		keys = []string{at.key}
	}
	if at.path.IsUnder(surface.Hook) {
		keys = append(keys, at.path.String()+change.Detail) // each kind of next declares its members again
	}
	var known *Change
	for i, key := range keys {
		keys[i] = change.Rule.ID + "\x00" + key
		known = cmp.Or(known, c.byKey[keys[i]])
	}
	switch {
	case known == nil:
		known = &change
		c.changes = append(c.changes, known)
	case at.ceiling != drift.Error: // a path that no mod runs through is not worth listing
	case change.Severity > known.Severity:
		change.Also = append([]*surface.Path{known.Path}, known.Also...)
		*known = change
	case !at.path.IsUnder(surface.Elements) || at.path.Prefixes()[1].Op != surface.Narrow: // Input says it for Input[surface=mobile]
		known.Also = append(known.Also, at.path)
	}
	for _, key := range keys {
		c.byKey[key] = known
	}
}
