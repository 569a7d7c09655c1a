package drift

import (
	"cmp"
	"slices"
	"strings"

	"moddrift/surface"
)

// Diff lists what changes from one release of the history to another, in either
// direction, the worst first. Each change is dated with the release that made it.
func Diff(history surface.History, from, to *surface.Release) []*Change {
	changes := Compare(from.Surface, to.Surface)
	first, last := slices.Index(history, from), slices.Index(history, to)
	first, last = min(first, last), max(first, last)
	for _, change := range changes {
		date(change, history, first, last)
	}
	sortChanges(changes)
	return changes
}

// date finds where the run of releases that are like the later one begins.
func date(change *Change, history surface.History, first, last int) {
	at := last
	if last-first > 1 {
		states := across(history[first+1:last+1], change.state)
		for at > first+1 && states[at-first-2] == states[len(states)-1] {
			at--
		}
		if change.Rule == DocChanged {
			change.Words = wordsOver(states, history[first+1:last+1], change.state(&view{Surface: history[first].Surface}))
		}
	} else if change.Rule == DocChanged {
		change.Words = max(history[last].Reworded[change.New.Doc], history[last].Reworded[change.Old.Doc])
	}
	change.Dating = DatingOf(history, at)
	if change.Rule == Removed && change.Path.Op != surface.Narrow && last-first > 1 {
		// What else a long span added is no evidence of a rename.
		has, lacks := &view{Surface: history[at-1].Surface}, &view{Surface: history[at].Surface}
		if has.resolve(change.Path).status != found {
			has, lacks = lacks, has
		}
		change.Replacement = replacement(has, lacks, change.Path)
	}
}

func wordsOver(docs []string, releases surface.History, before string) int {
	total := 0
	for i, release := range releases {
		for doc := range strings.FieldsSeq(docs[i]) {
			if !strings.Contains(before, doc) {
				total += release.Reworded[doc]
			}
		}
		before = docs[i]
	}
	return total
}

func sortChanges(changes []*Change) {
	names := map[*Change]string{}
	for _, change := range changes {
		names[change] = change.Path.String()
		seen := []string{names[change]}
		change.Also = slices.DeleteFunc(change.Also, func(path *surface.Path) bool {
			seen = append(seen, path.String())
			return slices.Contains(seen[:len(seen)-1], seen[len(seen)-1])
		})
	}
	slices.SortStableFunc(changes, func(a, b *Change) int {
		return cmp.Or(int(b.Severity)-int(a.Severity), strings.Compare(names[a], names[b]))
	})
}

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
	var seen *view
	for i := 1; i < len(history); i++ {
		if seen != nil && seen.holdsFor(history[i].Surface) {
			continue
		}
		c := newComparison(history[i-1].Surface, history[i].Surface)
		c.compareAt(path)
		for _, change := range c.changes {
			date(change, history, i-1, i)
		}
		sortChanges(c.changes)
		life.Changes = append(life.Changes, c.changes...)
		if seen = c.new; len(c.changes) > 0 {
			seen = nil // what was added has not been looked at yet
		}
	}
	return life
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
