package drift

import (
	"cmp"
	"runtime"
	"slices"
	"strings"

	"moddrift/internal/parallel"
	"moddrift/surface"
)

// Diff lists what changes from one release of the history to another, in either
// direction, the worst first. Each change is dated with the release that made it.
func Diff(history surface.History, from, to *surface.Release) []*Change {
	changes := Compare(from.Surface, to.Surface)
	first, last := slices.Index(history, from), slices.Index(history, to)
	first, last = min(first, last), max(first, last)
	parallel.Each(len(changes), func(i int) { date(changes[i], history, first, last) })
	sortChanges(changes)
	return changes
}

// date finds where the run of releases that are like the later one begins.
func date(change *Change, history surface.History, first, last int) {
	at := last
	if last-first > 1 {
		final := change.state(&view{Surface: history[last].Surface})
		at = first + 1 + runStart(history[first+1:last+1], func(v *view) bool { return change.state(v) == final })
	}
	change.Dating = DatingOf(history, at)
	switch {
	case change.Rule == DocChanged && at == first+1:
		change.Words = max(history[at].Reworded[change.New.Doc], history[at].Reworded[change.Old.Doc])
	case change.Rule == DocChanged:
		change.Words = wordsOver(history[first:at+1], change.state)
	case change.Rule == Removed && change.Path.Op != surface.Narrow:
		// What else a long span added is no evidence of a rename.
		has, lacks := &view{Surface: history[at-1].Surface}, &view{Surface: history[at].Surface}
		if has.resolve(change.Path).status != found {
			has, lacks = lacks, has
		}
		change.Replacement = replacement(has, lacks, change.Path)
	}
}

// wordsOver adds up the words that each release after the first changed in some comments.
func wordsOver(history surface.History, docsOf func(*view) string) int {
	total, docs := 0, across(history, docsOf)
	for i := 1; i < len(docs); i++ {
		for doc := range strings.FieldsSeq(docs[i]) {
			if !strings.Contains(docs[i-1], doc) {
				total += history[i].Reworded[doc]
			}
		}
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
