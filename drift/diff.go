package drift

import (
	"cmp"
	"slices"
	"strings"

	"moddrift/internal/parallel"
	"moddrift/surface"
)

// Diff lists what changes from one release of the history to another, in either
// direction, the worst first. Each change is dated with the release that made it.
func Diff(history surface.History, from, to *surface.Release) []*Change {
	var changes []*Change
	parallel.Do(func() { changes = Compare(from.Surface, to.Surface) }, func() { load(to.Surface); load(from.Surface) })
	first, last := slices.Index(history, from), slices.Index(history, to)
	first, last = min(first, last), max(first, last)
	parallel.Each(len(changes), func(i int) { date(changes[i], history, first, last) })
	sortChanges(changes)
	return changes
}

// load has a surface's members decoded, from the end that a comparison reaches last.
func load(s *surface.Surface) {
	for _, section := range slices.Backward(surface.Sections) {
		for _, name := range slices.Backward(s.Names(section)) {
			s.Get(surface.Key{Section: section, Name: name})
		}
	}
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
		total += rewordedBy(history[i], strings.Fields(docs[i-1]), strings.Fields(docs[i]))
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
