package known

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"moddrift/internal/lists"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

// A SetKind is what a set's names are, as a message calls them.
type SetKind string

// The kinds.
const (
	Methods  SetKind = "methods"
	Nouns    SetKind = "nouns"
	Events   SetKind = "events"
	Sites    SetKind = "render sites"
	Elements SetKind = "elements"
	Surfaces SetKind = "surfaces"
	Fields   SetKind = "fields"
	Values   SetKind = "values"
)

// A Set is something that a doc can list or count, such as the methods of $.fs.
type Set struct {
	Kind SetKind
	// Member is what a finding is about, and Title how its message names the set.
	Member, Title string
	// Owner is the word that says whose names these are: fs, placement, mobile. It may be empty.
	Owner string
	// Rosters has one for each release.
	Rosters func() []Roster
	// ever holds the names of all releases, in a set under a member.
	ever []string
}

// A Roster is a set on one release. Both lists are in order.
type Roster struct {
	Names []string
	// Deprecated are those of the names that a whole list may leave out.
	Deprecated []string
}

// Lacking lists the names that a list must add to be whole.
func (r Roster) Lacking(listed []string) []string {
	return lists.Keep(r.Names, func(name string) bool { return !slices.Contains(listed, name) && !slices.Contains(r.Deprecated, name) })
}

// Is reports whether a list is exactly the roster.
func (r Roster) Is(listed []string) bool {
	return len(listed) <= len(r.Names) && len(listed) >= len(r.Names)-len(r.Deprecated) && r.Lacking(listed) == nil && lists.All(listed, r.Has)
}

// Has reports whether a name is on the roster.
func (r Roster) Has(name string) bool { _, has := slices.BinarySearch(r.Names, name); return has }

// EverHad reports whether any release has a name in a set that lies under a member.
func (s *Set) EverHad(name string) bool { _, had := slices.BinarySearch(s.ever, name); return had }

// Sets are the top-level sets.
type Sets struct {
	All []*Set
	// BySpelling has the sets that a name can be in, for each way that it is written: read, fs.read, $.fs.read.
	BySpelling map[string][]Entry
	// ByPlainWord has the spellings that are a word with a capital: Pane for pane.
	ByPlainWord map[string]string
}

// An Entry is a name as its set has it.
type Entry struct {
	Set  *Set
	Name string
}

// Of lists the sets of a kind and an owner.
func (s *Sets) Of(kind SetKind, owner string) []*Set {
	return lists.Keep(s.All, func(set *Set) bool { return set.Kind == kind && set.Owner == owner })
}

// topSets reads only names. A set's rosters wait until a list or a count needs them.
func (x *Index) topSets() *Sets {
	sets := &Sets{BySpelling: map[string][]Entry{}, ByPlainWord: map[string]string{}}
	add := func(set Set, roster func(*lookup.View) Roster, names []string, prefixes ...string) {
		set.Rosters = sync.OnceValue(func() []Roster { return lookup.Across(x.History, roster) })
		sets.All = append(sets.All, &set)
		for _, name := range names {
			for _, prefix := range prefixes {
				sets.BySpelling[prefix+name] = append(sets.BySpelling[prefix+name], Entry{&set, name})
			}
		}
	}
	every := func(string, *surface.Member) bool { return true }
	// The event that a $ call raises for itself is listed as the call.
	raised := func(_ string, event *surface.Member) bool { return !event.Answers }
	nouns, methods, events := under(x.History.Names(surface.Nouns), "$."), x.History.Names(surface.Methods), x.History.Names(surface.Events)

	add(Set{Kind: Nouns, Member: "$", Title: "the nouns of $"}, rosterOf(surface.Nouns, "$.", every), nouns, "", "$.")
	add(Set{Kind: Methods, Member: "$", Title: "the methods of $"}, rosterOf(surface.Methods, "$.", every), nil)
	for _, noun := range nouns {
		prefix := "$." + noun + "."
		add(Set{Kind: Methods, Member: "$." + noun, Title: "the methods of $." + noun, Owner: noun}, rosterOf(surface.Methods, prefix, every), under(methods, prefix), "", noun+".", prefix)
	}
	for _, noun := range slices.Compact(lists.Map(events, nounOf)) {
		prefixes := []string{noun + ".", ""}
		add(Set{Kind: Events, Member: noun + ".*", Title: "the " + noun + " events", Owner: noun}, rosterOf(surface.Events, noun+".", raised), under(events, noun+"."), prefixes...)
	}
	// People count the events with or without those of $ calls, and those that settings hooks have, which start with a capital.
	isOwn := func(name string, _ *surface.Member) bool { return strings.ToLower(name) == name }
	for _, reading := range []struct {
		title string
		keep  func(string, *surface.Member) bool
	}{
		{"the engine events", func(name string, event *surface.Member) bool { return isOwn(name, event) && raised(name, event) }},
		{"the events of $ calls", func(name string, event *surface.Member) bool { return !raised(name, event) }},
		{"the events (settings hooks aside)", isOwn},
		{"the events ($ calls aside)", raised},
		{"the events", every},
	} {
		add(Set{Kind: Events, Member: "*", Title: reading.title}, rosterOf(surface.Events, "", reading.keep), events, "")
	}
	add(Set{Kind: Sites, Member: surface.RenderEvent, Title: "the render sites"}, rosterOf(surface.Sites, "", every), x.History.Names(surface.Sites), "")
	add(Set{Kind: Surfaces, Member: surface.RenderEvent, Title: "the surfaces"}, rosterOf(surface.Elements, "", every), x.Surfaces(), "")
	add(Set{Kind: Elements, Member: surface.ResolveMethod, Title: "the elements"}, func(v *lookup.View) Roster { return Roster{Names: elementNames(v)} }, x.elements(), "")
	for _, name := range x.Surfaces() {
		add(Set{Kind: Elements, Member: surface.ResolveMethod, Title: "the elements on " + name, Owner: name}, func(v *lookup.View) (roster Roster) {
			if table := v.Member(surface.Elements, name); table != nil {
				roster.Names = v.Arms(table.Type).FieldNames()
			}
			return roster
		}, x.elements(), "")
	}
	for spelling := range sets.BySpelling {
		if word := strings.ToLower(spelling); word != spelling && word[1:] == spelling[1:] {
			sets.ByPlainWord[word] = spelling
		}
	}
	return sets
}

func nounOf(event string) string {
	noun, _, _ := strings.Cut(event, ".")
	return noun
}

// under lists the names that have a prefix, without it.
func under(names []string, prefix string) (found []string) {
	for _, name := range names {
		if rest, ok := strings.CutPrefix(name, prefix); ok {
			found = append(found, rest)
		}
	}
	return found
}

func rosterOf(section surface.Section, prefix string, keep func(string, *surface.Member) bool) func(*lookup.View) Roster {
	return func(v *lookup.View) (roster Roster) {
		for _, name := range under(v.Names(section), prefix) {
			if member := v.Member(section, prefix+name); keep(name, member) {
				if roster.Names = append(roster.Names, name); member.Deprecated {
					roster.Deprecated = append(roster.Deprecated, name)
				}
			}
		}
		return roster
	}
}

// sets follows each object and each union of strings under the member through the history.
func (m *Member) sets() []*Set {
	// A place goes by its name, which stays the same where a result becomes a promise of it.
	paths := map[string]*surface.Path{}
	byRelease := lookup.Across(m.history, func(v *lookup.View) map[string]surface.Arms {
		byName := map[string]surface.Arms{}
		walkNear(v, m.Root, func(node lookup.Node) {
			if node.Arms.Any(func(arm *surface.Type) bool { return len(arm.Fields) > 0 || isWord(arm) }) {
				name := node.Path.String()
				byName[name], paths[name] = node.Arms, node.Path
			}
		})
		return byName
	})
	var sets []*Set
	for name, path := range paths {
		arms := lists.Map(byRelease, func(byName map[string]surface.Arms) surface.Arms { return byName[name] })
		sets = append(sets, setOf(Fields, path, arms, fieldsOf), setOf(Values, path, arms, valuesOf))
	}
	sets = slices.DeleteFunc(sets, func(set *Set) bool { return len(set.ever) == 0 })
	// The shortest path is the likeliest to be meant.
	slices.SortFunc(sets, func(a, b *Set) int {
		return cmp.Or(len(a.Member)-len(b.Member), strings.Compare(a.Member, b.Member), cmp.Compare(a.Kind, b.Kind))
	})
	return sets
}

// setOf takes a path's arms on each release. They change a few times, and its rosters wait until a list needs them.
func setOf(kind SetKind, path *surface.Path, arms []surface.Arms, rosterOf func(surface.Arms) Roster) *Set {
	member, states := path.String(), slices.CompactFunc(slices.Clone(arms), slices.Equal)
	return &Set{
		Kind: kind, Member: member, Title: "the " + string(kind) + " of " + member, Owner: LastField(path),
		Rosters: sync.OnceValue(func() []Roster { return lists.Map(arms, rosterOf) }),
		ever:    rosterOf(slices.Concat(states...)).Names,
	}
}

func isWord(arm *surface.Type) bool {
	return arm.Literal.Kind() == surface.String && !arm.Literal.IsPattern()
}

func fieldsOf(arms surface.Arms) Roster {
	objects := arms.OfKind(surface.Object)
	names := objects.FieldNames()
	return Roster{names, lists.Keep(names, func(name string) bool { return objects.Fields(name)[0].Deprecated })}
}

func valuesOf(arms surface.Arms) (roster Roster) {
	for _, arm := range arms {
		if isWord(arm) {
			roster.Names = append(roster.Names, arm.Literal.Text())
		}
	}
	roster.Names = lists.Union(roster.Names)
	return roster
}

// LastField is the name of the last field on a path, or empty.
func LastField(path *surface.Path) string {
	for ; path != nil; path = path.Parent {
		if path.Op == surface.Field {
			return path.Name
		}
	}
	return ""
}
