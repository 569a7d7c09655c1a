// Package known indexes the history by what a doc can write: members by name, the
// fields and values near each, the sets that a list or a count can be of, and the
// advisories. Everything is worked out when a doc first needs it, and then shared.
package known

import (
	"slices"
	"sync"

	"moddrift/drift/judge"
	"moddrift/internal/lists"
	"moddrift/internal/parallel"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

// An Index may be used from several goroutines.
type Index struct {
	*judge.Judge
	Targets []*surface.Release
	// Surfaces are the names of the surfaces that any release has.
	Surfaces func() []string
	// Sets are those that do not lie under one member.
	Sets func() *Sets
	// Retired and Unattached are the advisories that a doc can meet without naming a member.
	Retired    func() []*Advice
	Unattached func() *Unattached

	members    parallel.Memo[surface.Key, *Member]
	keys       parallel.Memo[surface.Key, bool]
	capitals   parallel.Memo[string, *Member]
	typos      parallel.Memo[string, string]
	indexes    parallel.Memo[string, int]
	advice     parallel.Memo[string, *Advice]
	elements   func() []string
	plainWords func() map[string]bool
}

// NewIndex takes at least one target, each of them in the judge's history.
func NewIndex(j *judge.Judge, targets []*surface.Release) *Index {
	x := &Index{Judge: j, Targets: targets}
	x.Surfaces = sync.OnceValue(func() []string { return j.History.Names(surface.Elements) })
	x.Sets = sync.OnceValue(x.topSets)
	x.Retired = sync.OnceValue(func() []*Advice { return x.adviceHaving("retired") })
	x.Unattached = sync.OnceValue(x.unattached)
	x.elements = sync.OnceValue(func() []string { return lists.Union(lookup.Across(j.History, elementNames)...) })
	x.plainWords = sync.OnceValue(func() map[string]bool { return plainWords(j.History.Newest()) })
	return x
}

func elementNames(v *lookup.View) []string { return v.Resolve(surface.ElementsPath).Arms.FieldNames() }

// IndexOf places a version in the history, at the release in force then.
func (x *Index) IndexOf(version string) int {
	return x.indexes.Get(version, func() int { return slices.Index(x.History, x.History.AtOrBefore(version)) })
}

// A Member is a top-level part of the API that a doc can name, and that a
// passage can be about. Each has one *Member in a run.
type Member struct {
	Section surface.Section
	Name    string
	// Use claims that it exists. It has no position.
	Use surface.Use
	// Root is what its fields are under.
	Root *surface.Path
	// Answers is set on the event that a $ call raises for itself.
	Answers bool
	// IsOriginal is set where the oldest release has it.
	IsOriginal bool

	Inventory func() *Inventory
	// Vocabularies has one for each release.
	Vocabularies func() []*Vocabulary
	// Sets are the fields of each object under it, and the values of each field.
	Sets func() []*Set
	// Advice is that of every release.
	Advice func() []*Advice

	history   surface.History
	onTargets parallel.Memo[*surface.Release, *Vocabulary]
	called    parallel.Memo[string, []*surface.Path]
}

// VocabularyOn is quicker than Vocabularies.
func (m *Member) VocabularyOn(target *surface.Release) *Vocabulary {
	return m.onTargets.Get(target, func() *Vocabulary { return vocabularyOf(lookup.On(target), m.Root) })
}

// Input is the e of a hook on the member, or nil.
func (m *Member) Input() *surface.Path {
	switch m.Section {
	case surface.Events:
		return m.Root.Dot(surface.EventInput)
	case surface.Sites:
		return m.Root
	}
	return nil
}

// Member returns nil unless some release has the name. Names are looked up as
// docs use them, so a short README costs next to nothing.
func (x *Index) Member(section surface.Section, name string) *Member {
	key := surface.Key{Section: section, Name: name}
	return x.members.Get(key, func() *Member {
		m := &Member{Section: section, Name: name, Root: surface.PathOf(section, name), history: x.History}
		has := func(release *surface.Release) bool {
			declared := release.Get(key)
			m.Answers = declared != nil && declared.Answers
			return declared != nil
		}
		switch m.Use.Path = m.Root; section {
		case surface.Sites:
			m.Use = ValueUse(m.Root.Parent.Dot(surface.SiteField), surface.Match, surface.Quote(name))
		case surface.Elements:
			m.Use.Path = surface.ElementsPath.Dot(name)
			m.Root = m.Use.Path.Argument(0)
			has = func(release *surface.Release) bool { return lookup.On(release).Has(m.Use.Path) }
		}
		if m.IsOriginal = has(x.History[0]); !slices.ContainsFunc(x.Targets, has) && !slices.ContainsFunc(x.History, has) {
			return nil
		}
		m.Inventory = sync.OnceValue(func() *Inventory { return inventoryOf(x.History, m.Root) })
		m.Vocabularies = sync.OnceValue(func() []*Vocabulary {
			return lookup.Across(x.History, func(v *lookup.View) *Vocabulary { return vocabularyOf(v, m.Root) })
		})
		m.Sets = sync.OnceValue(m.sets)
		m.Advice = sync.OnceValue(func() []*Advice { return x.adviceOn(m) })
		return m
	})
}

// ValueUse claims that a path can have a value.
func ValueUse(path *surface.Path, action surface.Action, value surface.Literal) surface.Use {
	return surface.Use{Path: path, Action: action, Value: surface.Value{Kind: value.Kind(), Literal: value}}
}

// Has reports whether any release has a top-level member.
func (x *Index) Has(key surface.Key) bool {
	return x.keys.Get(key, func() bool {
		return slices.ContainsFunc(x.History, func(release *surface.Release) bool { return release.Get(key) != nil })
	})
}

// Capitalised finds the render site, element or type of a name.
func (x *Index) Capitalised(name string) *Member {
	return x.capitals.Get(name, func() *Member {
		if site := x.Member(surface.Sites, name); site != nil {
			return site
		}
		if slices.Contains(x.elements(), name) {
			return x.Member(surface.Elements, name)
		}
		for _, module := range []string{surface.Module, surface.TestingModule} {
			if exported := x.Member(surface.Exports, module+":"+name); exported != nil {
				return exported
			}
		}
		return nil
	})
}

// MemberOf is the member that a use in code is about, or nil.
func (x *Index) MemberOf(use *surface.Use) *Member {
	path := use.Named()
	if path == nil {
		return nil
	}
	switch root := path.Start(); {
	case path.IsMethod():
		return x.Member(surface.Methods, path.MethodName())
	case path.Op == surface.Narrow && path.Test.Field == surface.SiteField && path.Test.Selects():
		return x.Member(surface.Sites, path.Test.Values[0].Text())
	case root.Section == surface.Elements && path.Depth() == 1:
		return x.Member(surface.Elements, path.Unnarrowed().Name)
	case root.Section == surface.Events && path == root, root.Section == surface.Hook && root.Name == surface.HookNext:
		return x.Member(root.Section, root.Name)
	}
	return nil
}

// IsEverydayWord reports whether the newest release has a field or a value of that name anywhere.
func (x *Index) IsEverydayWord(name string) bool { return x.plainWords()[name] }

func plainWords(release *surface.Release) map[string]bool {
	words := map[string]bool{}
	var collect func(t *surface.Type)
	collect = func(t *surface.Type) {
		words[t.Literal.Text()] = true
		for name := range t.Fields {
			words[name] = true
		}
		for _, part := range t.Parts() {
			collect(part)
		}
	}
	for _, section := range []surface.Section{surface.Events, surface.Methods, surface.Types, surface.Tools} {
		for _, name := range release.Names(section) {
			collect(release.Get(surface.Key{Section: section, Name: name}).Type)
		}
	}
	return words
}
