package compare

import (
	"cmp"
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/internal/parallel"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

// Diff lists what changes from one release of the history to another, in either
// direction, the worst first. Each change is dated with the release that made it.
func Diff(history surface.History, from, to *surface.Release) []*Change {
	changes := Sorted(Releases(from, to))
	Date(changes, history, from, to)
	return changes
}

// Date dates those of the changes between two releases that have no date yet.
func Date(changes []*Change, history surface.History, from, to *surface.Release) {
	first, last := slices.Index(history, from), slices.Index(history, to)
	parallel.Each(len(changes), func(i int) {
		if changes[i].Version == "" {
			changes[i].date(history, min(first, last), max(first, last))
		}
	})
}

// date finds which release after first, up to last, made the change, and adds what only that one shows.
func (c *Change) date(history surface.History, first, last int) {
	at := last
	if last-first > 1 {
		final := c.state(lookup.On(history[last]), c.Path)
		at = first + 1 + lookup.Since(history[first+1:last+1], func(v *lookup.View) bool { return c.state(v, c.Path) == final })
	}
	c.Dating = drift.DatingOf(history, at)
	switch {
	case c.Rule == drift.DocChanged && at == first+1:
		c.Words = max(history[at].Reworded[c.New.Doc], history[at].Reworded[c.Old.Doc])
	case c.Rule == drift.DocChanged:
		c.Words, _ = drift.Rewording(history[first:at+1], func(v *lookup.View) []string { return docsAt(v, c.Path) })
	case c.Rule == drift.Removed && c.Path.Op != surface.Narrow:
		// Only what that one release added is evidence of a rename.
		has, lacks := lookup.On(history[at-1]), lookup.On(history[at])
		if !has.Has(c.Path) {
			has, lacks = lacks, has
		}
		c.Replacement = drift.RenameOf(has, lacks, c.Path).String()
	}
}

// Sorted puts the worst first, in place, and lists each of a change's paths once.
func Sorted(changes []*Change) []*Change {
	names := map[*Change]string{}
	for _, change := range changes {
		names[change] = change.Path.String()
		seen := map[string]bool{names[change]: true}
		change.Also = slices.DeleteFunc(change.Also, func(path *surface.Path) bool {
			name := path.String()
			defer func() { seen[name] = true }()
			return seen[name]
		})
	}
	slices.SortStableFunc(changes, func(a, b *Change) int {
		return cmp.Or(int(b.Severity)-int(a.Severity), strings.Compare(names[a], names[b]))
	})
	return changes
}
