package notes

import (
	"slices"
	"strings"
	"sync"

	"moddrift/internal/parallel"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

// A member is a top-level part of the API that a doc can name, and that a
// passage can be about. Each has one *member in a run.
type member struct {
	section surface.Section
	name    string
	// use claims that it exists. It has no position.
	use surface.Use
	// root is what its fields are under.
	root *surface.Path
	// answers is set on the event that a $ call raises for itself.
	answers bool

	onTargets    parallel.Memo[*surface.Release, *vocabulary]
	limitChanges parallel.Memo[limitKey, *limitChange]
	formerTerms  parallel.Memo[spelling, term]
	inventory    func() *inventory
	vocabularies func() []*vocabulary
}

func (m *member) vocabularyOn(target *surface.Release) *vocabulary {
	return m.onTargets.Get(target, func() *vocabulary { return vocabularyOf(lookup.On(target), m.root) })
}

// input is the e of a hook on the member, or nil.
func (m *member) input() *surface.Path {
	switch m.section {
	case surface.Events:
		return m.root.Dot(surface.EventInput)
	case surface.Sites:
		return m.root
	}
	return nil
}

// member returns nil unless some release has the name. Names are looked up as
// docs use them, so a short README costs next to nothing.
func (c *Checker) member(section surface.Section, name string) *member {
	key := surface.Key{Section: section, Name: name}
	return c.members.Get(key, func() *member {
		m := &member{section: section, name: name, root: surface.PathOf(section, name)}
		has := func(release *surface.Release) bool {
			declared := release.Get(key)
			m.answers = declared != nil && declared.Answers
			return declared != nil
		}
		switch m.use.Path = m.root; section {
		case surface.Sites:
			m.use = valueUse(m.root.Parent.Dot(surface.SiteField), surface.Match, surface.Quote(name))
		case surface.Elements:
			m.use.Path = surface.ElementsPath.Dot(name)
			m.root = m.use.Path.Argument(0)
			has = func(release *surface.Release) bool { return lookup.On(release).Has(m.use.Path) }
		}
		history := c.judge.History
		if !slices.ContainsFunc(c.targets, has) && !slices.ContainsFunc(history, has) {
			return nil
		}
		m.inventory = sync.OnceValue(func() *inventory { return inventoryOf(history, m.root) })
		m.vocabularies = sync.OnceValue(func() []*vocabulary {
			return lookup.Across(history, func(v *lookup.View) *vocabulary { return vocabularyOf(v, m.root) })
		})
		return m
	})
}

func valueUse(path *surface.Path, action surface.Action, value surface.Literal) surface.Use {
	return surface.Use{Path: path, Action: action, Value: surface.Value{Kind: value.Kind(), Literal: value}}
}

func (c *Checker) has(key surface.Key) bool {
	return c.keys.Get(key, func() bool {
		return slices.ContainsFunc(c.judge.History, func(release *surface.Release) bool { return release.Get(key) != nil })
	})
}

// capitalised finds the render site, element or type of a name.
func (c *Checker) capitalised(name string) *member {
	return c.capitals.Get(name, func() *member {
		if site := c.member(surface.Sites, name); site != nil {
			return site
		}
		if slices.Contains(c.elements(), name) {
			return c.member(surface.Elements, name)
		}
		for _, module := range []string{surface.Module, surface.TestingModule} {
			if exported := c.member(surface.Exports, module+":"+name); exported != nil {
				return exported
			}
		}
		return nil
	})
}

// memberOf is the member that a use in code is about, or nil.
func (c *Checker) memberOf(use *surface.Use) *member {
	path := use.Named()
	if path == nil {
		return nil
	}
	switch root := path.Start(); {
	case path.IsMethod():
		return c.member(surface.Methods, path.String())
	case path.Op == surface.Narrow && path.Test.Field == surface.SiteField && path.Test.Selects():
		return c.member(surface.Sites, path.Test.Values[0].Text())
	case root.Section == surface.Elements && path.Depth() == 1:
		return c.member(surface.Elements, path.Unnarrowed().Name)
	case root.Section == surface.Events && path == root, root.Section == surface.Hook && root.Name == surface.HookNext:
		return c.member(root.Section, root.Name)
	}
	return nil
}

// isCommon reports whether a name could as well mean something else: it is a
// plain word, and the target has it under some member.
func (c *Checker) isCommon(name string) bool {
	return !hasHump(name) && !strings.Contains(name, "-") && c.plainWords()[name]
}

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
