package known

import (
	"slices"
	"strings"

	"moddrift/internal/lists"
	"moddrift/snapshots/advisories"
	"moddrift/surface"
)

// An Advice is an advisory, placed in the history.
type Advice struct {
	advisories.Advisory
	// Release is the index of the release that made the change.
	Release int
	// Holds says, for each release, whether the old story is true there.
	Holds []bool
	// Cause is the start of a finding's message.
	Cause string
	// Subjects are the advisory's members.
	Subjects []Subject
	// Topic is TopicWords in lower case, and Keywords lead to any sentence that tells StaleAnywhere.
	Topic, Keywords []string
}

// Name is its first member, or its id if it has none.
func (a *Advice) Name() string {
	if len(a.Subjects) == 0 {
		return a.ID
	}
	return a.Subjects[0].Name
}

// Unattached are the advisories whose story needs no member near it.
type Unattached struct {
	All []*Advice
	// byInitial has their keywords under the first byte.
	byInitial [256][]keyword
}

type keyword struct {
	text    string
	release int
}

func (x *Index) unattached() *Unattached {
	u := &Unattached{All: x.adviceHaving("stale-anywhere")}
	for _, advice := range u.All {
		for _, text := range advice.Keywords {
			u.byInitial[text[0]] = append(u.byInitial[text[0]], keyword{text, advice.Release})
		}
	}
	return u
}

// MayStart reports whether a word starts with a keyword of an advisory that came after a release.
func (u *Unattached) MayStart(word string, after int) bool {
	for _, k := range u.byInitial[word[0]] {
		if k.release > after && strings.HasPrefix(word, k.text) {
			return true
		}
	}
	return false
}

// A Subject is one member of an advisory, as a doc would name it.
type Subject struct {
	// Name is the advisory's, and Top that of the Member which it is, or lies under.
	Name, Top string
	// Field is empty for the Member itself.
	Field string
}

// subjectOf takes ui.render:e[component=Pane].props.title apart into Pane and title.
// It works on the text, so that advisories on other members need not be parsed.
func subjectOf(name string) Subject {
	top, rest := name, ""
	if _, site, isSite := strings.Cut(name, "["+surface.SiteField+"="); isSite {
		top, rest, _ = strings.Cut(site, "]")
	} else if name != "" {
		ends := ":([" // of a method or an event
		if strings.HasPrefix(name, surface.Module) || name[0] < 'a' && name[0] != '$' || strings.HasPrefix(name, surface.HookNext) || strings.HasPrefix(name, surface.HookBudget) {
			ends = ".(["
		}
		if end := strings.IndexAny(name, ends); end >= 0 {
			top, rest = name[:end], name[end:]
		}
	}
	subject := Subject{Name: name, Top: top}
	if dot := strings.LastIndexByte(rest, '.'); dot >= 0 {
		subject.Field = strings.TrimRight(rest[dot+1:], "[]()*")
	}
	return subject
}

func (x *Index) adviceOn(m *Member) []*Advice {
	isNamed := func(name string) bool { return strings.Contains(name, m.Name) && subjectOf(name).Top == m.Name }
	return x.adviceFrom(func(version string) []advisories.Advisory { return advisories.Mentioning(version, isNamed) })
}

func (x *Index) adviceHaving(key string) []*Advice {
	return x.adviceFrom(func(version string) []advisories.Advisory { return advisories.Having(version, key) })
}

func (x *Index) adviceFrom(selected func(version string) []advisories.Advisory) (all []*Advice) {
	for i, release := range x.History {
		// A file that is named as a build may be a second copy of a release.
		if i > 0 && release.Version == x.History[i-1].Version {
			continue
		}
		for _, advisory := range selected(release.Version) {
			all = append(all, x.advice.Get(advisory.ID, func() *Advice { return x.place(advisory, i) }))
		}
	}
	return all
}

func (x *Index) place(advisory advisories.Advisory, release int) *Advice {
	undone := slices.IndexFunc(x.History, func(r *surface.Release) bool { return advisory.Until != "" && r.Version == advisory.Until })
	holds := make([]bool, len(x.History))
	for i := range holds {
		holds[i] = i < release || undone >= 0 && i >= undone
	}
	cause := "Changed in " + x.History[release].Version + ": " + strings.TrimSuffix(advisory.Summary, ".")
	return &Advice{
		advisory, release, holds, cause, lists.Map(advisory.Members(), subjectOf),
		lists.Map(advisory.TopicWords, strings.ToLower), lists.Union(lists.Map(advisory.StaleAnywhere, advisories.Story.Keywords)...),
	}
}
