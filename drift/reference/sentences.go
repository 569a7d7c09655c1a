package reference

import (
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/internal/lists"
	"moddrift/surface"
)

// String is such as "added in 2.1.317, removed in 2.1.319".
func (l Lifetime) String() string {
	text := "since " + l.Since
	if l.RemovedIn != "" {
		text = "added in " + l.Since
	}
	if l.OrEarlier {
		text += " or earlier"
	}
	if l.RemovedIn != "" {
		text += ", removed in " + l.RemovedIn
	}
	return text
}

// Sentences say when and where the member can be used. Release is the one that the book describes.
func (e *Entry) Sentences(release string) []string {
	if e.Lifetimes == nil {
		return []string{"No release known here declares it."}
	}
	lives := strings.Join(lists.Map(e.Lifetimes, Lifetime.String), "; back ") + "."
	lives = strings.ReplaceAll(strings.ToUpper(lives[:1])+lives[1:], "back added", "back")
	var sentences []string
	switch e.Status {
	case Present:
		sentences = []string{lives}
	case Removed:
		sentences = []string{"Not on " + release + ".", lives}
	case NotYet:
		sentences = []string{"Not on " + release + ": it comes in " + e.Facts.Lifetime.Since + "."}
		if len(e.Lifetimes) > 1 || e.Facts.Lifetime.RemovedIn != "" {
			sentences = append(sentences, lives)
		}
	case Partial:
		sentences = []string{"Not on every release of the range.", lives}
	case Undeclared:
		sentences = []string{release + " does not declare it, but may have it.", "This is its shape on the nearest release that does.", lives}
	}
	if e.Facts.DeprecatedIn != "" {
		sentences = append(sentences, "Deprecated in "+e.Facts.DeprecatedIn+".")
	}
	if replacement := e.ReplacementName(); replacement != "" {
		lead := map[Status]string{Removed: "Likely replacement: ", NotYet: "Before that it was likely "}[e.Status]
		if lead == "" {
			lead = "Use "
		}
		sentences = append(sentences, lead+replacement+e.Facts.replacementCaveat()+".")
	} else if e.Status == Removed {
		sentences = append(sentences, "Nothing new in that release looks like a replacement.")
	}
	return append(sentences, e.Remarks()...)
}

func (f Facts) replacementCaveat() string {
	if f.ReplacementSince == "" {
		return ""
	}
	return " only if the range may start at " + f.ReplacementSince
}

// Remarks are the sentences on a member's surfaces and limits.
func (e *Entry) Remarks() (sentences []string) {
	if e.Shape == nil {
		return nil
	}
	if e.Facts.Surfaces != nil {
		sentences = append(sentences, "Surfaces: "+describeSurfaces(e.Facts.Surfaces, Lifetime{Since: e.floor, RemovedIn: e.Facts.Lifetime.RemovedIn})+".")
	}
	if e.Facts.Limits != nil {
		sentences = append(sentences, "Its doc comment mentions a limit: "+drift.DescribeLimits(e.Facts.Limits)+".")
	}
	return sentences
}

// ReplacementName is the replacement's whole name if it is a member, and else as the deprecation gives it.
func (e *Entry) ReplacementName() string {
	if e.Replacement != nil {
		return e.Replacement.String()
	}
	return e.Facts.Replacement
}

// describeSurfaces groups surfaces by how their lifetimes differ from the member's own: "terminal; desktop since 2.1.337".
func describeSurfaces(surfaces []OnSurface, member Lifetime) string {
	var order []string
	names := map[string][]string{}
	for _, on := range slices.SortedStableFunc(slices.Values(surfaces), func(a, b OnSurface) int {
		return surface.CompareVersions(a.Lifetime.Since, b.Lifetime.Since)
	}) {
		when := strings.Join(on.Lifetime.notes(member), ", ")
		if names[when] = append(names[when], on.Name); len(names[when]) == 1 {
			order = append(order, when)
		}
	}
	return strings.Join(lists.Map(order, func(when string) string {
		return strings.TrimSpace(drift.List(lists.Union(names[when]), "and") + " " + when)
	}), "; ")
}

// Notes say what an index has room for: an element's surfaces, and dates that are later than a floor.
func (l Listed) Notes(floor Lifetime) string {
	brief := Facts{Lifetime: l.Facts.Lifetime, DeprecatedIn: l.Facts.DeprecatedIn, Replacement: l.Facts.Replacement}
	notes := brief.notes(floor)
	if l.Facts.Surfaces != nil {
		if surface.CompareVersions(brief.Lifetime.Since, floor.Since) > 0 {
			floor = brief.Lifetime
		}
		notes = append(notes, describeSurfaces(l.Facts.Surfaces, floor))
	}
	return strings.Join(notes, "; ")
}
