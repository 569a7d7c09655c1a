// Package reference says what a member is, for an author who has to write code
// against it: its shape on one release, and with each part since when it exists.
// The command show, the shape in a finding and the history page all come from here.
package reference

import (
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

// A Book is the reference for one release of a history. It may be shared between goroutines.
type Book struct {
	History surface.History
	// At is the index of the release that is described.
	At int
	// Range lists, in order, the releases on all of which a part must be usable to be shown. It may be empty.
	Range []int
	// Comments maps the hashes of doc comments to their text. It may be nil.
	Comments map[string]string
}

// A Kind is the part that a member plays.
type Kind string

// The kinds of member.
const (
	Event   Kind = "event"
	Site    Kind = "render site"
	Noun    Kind = "noun"
	Method  Kind = "method"
	Element Kind = "element"
	Tool    Kind = "built-in tool"
	Import  Kind = "import"
	Type    Kind = "type"
	Global  Kind = "global"
	// Given is what register, a hook or a Client module is passed, such as next.
	Given Kind = "hook parameter"
	// Part is a field, a prop, an argument or a result of any of the others.
	Part Kind = "part"
)

// A Status says whether a member can be used on a book's release, and on its range.
type Status string

// The statuses. An entry has a shape only where it is Present or Undeclared.
const (
	Present Status = "present"
	Removed Status = "removed"
	NotYet  Status = "not-yet"
	// Partial is there on the release, but not on all of the range.
	Partial Status = "partial"
	// Undeclared may be there, as a tool is on a release that lists none. Its shape is that of the nearest release to declare it.
	Undeclared Status = "undeclared"
)

// An Entry is what the reference says of one member.
type Entry struct {
	Path   *surface.Path
	Kind   Kind
	Status Status
	Facts  Facts
	// Lifetimes are all the runs of releases that have the member.
	Lifetimes []Lifetime
	// Replacement is the member that Facts.Replacement names, if it is one.
	Replacement *surface.Path
	IsOptional  bool
	// Shape is, for an event, a site or a tool, an object of its parts.
	Shape       *Shape
	Definitions []Definition
	// LeftOut counts the parts that only some releases of the range have.
	LeftOut int
	// parameters are those of an event's hook.
	parameters []*surface.Type
	// floor is the release up to which a part's age goes without saying.
	floor string
}

// Describe looks up a member that some release of the history has.
func (b *Book) Describe(path *surface.Path) *Entry {
	t := b.trackOf(path)
	entry := b.head(path, t)
	switch {
	case entry.Status == Present:
		b.addShape(entry, t)
	case entry.Status == Undeclared && entry.Lifetimes != nil:
		(&Book{History: b.History, At: t[t.home(b.At)].first, Comments: b.Comments}).addShape(entry, t)
	}
	return entry
}

// Head is Describe without the shape.
func (b *Book) Head(path *surface.Path) *Entry { return b.head(path, b.trackOf(path)) }

func (b *Book) head(path *surface.Path, t track) *Entry {
	if t.home(b.At) < 0 {
		return &Entry{Path: path, Kind: Part, Status: Undeclared}
	}
	home := t[t.home(b.At)]
	entry := &Entry{Path: path, Kind: kindOf(path, home), Status: Present, Facts: b.factsOf(t), IsOptional: home.isOptional}
	for i, state := range t {
		if !state.isUnknown && !t.has(state.first-1) {
			entry.Lifetimes = append(entry.Lifetimes, b.lifetimeAround(t, i))
		}
	}
	switch {
	case t.has(b.At) && b.coverage(t) < len(b.Range):
		entry.Status = Partial
	case t.has(b.At):
	case slices.ContainsFunc(t, func(e era) bool { return e.first <= b.At && b.At <= e.last }):
		entry.Status = Undeclared
	case home.last < b.At:
		entry.Status = Removed
		b.addRename(entry, home.last, home.last+1)
	default:
		entry.Status = NotYet
		b.addRename(entry, home.first, home.first-1)
	}
	if entry.Replacement == nil && entry.Facts.Replacement != "" {
		entry.Replacement = ReplacementOf(b.History[b.At], path, entry.Facts.Replacement)
	}
	b.dateReplacement(&entry.Facts, path)
	// An element that some surface lacks is not optional: its surfaces say that.
	entry.Facts.Surfaces, entry.IsOptional = b.surfacesOf(path), entry.IsOptional && entry.Kind != Element
	return entry
}

// dateReplacement keeps a deprecation from sending the author to what only part of the range has.
func (b *Book) dateReplacement(facts *Facts, deprecated *surface.Path) {
	if b.Range == nil || facts.DeprecatedIn == "" || facts.Replacement == "" {
		return
	}
	if path := ReplacementOf(b.History[b.At], deprecated, facts.Replacement); path != nil {
		if t := b.trackOf(path); b.coverage(t) < len(b.Range) {
			facts.ReplacementSince = b.lifetimeOf(t).Since
		}
	}
}

// addRename looks for what one release has in place of a member, or of its owner, that its neighbour has.
func (b *Book) addRename(entry *Entry, has, lacks int) {
	path, without := entry.Path, lookup.On(b.History[lacks])
	for path.Parent != nil && without.Presence(path) == lookup.Ownerless {
		path = path.Parent
	}
	if path.Op == surface.Narrow {
		return
	}
	if name := drift.RenameOf(lookup.On(b.History[has]), without, path).String(); name != "" {
		entry.Facts.Replacement, entry.Replacement = name, ReplacementOf(b.History[lacks], path, name)
	}
}

// ReplacementOf finds the member that a rename or a deprecation of another names, or nil.
func ReplacementOf(release *surface.Release, replaced *surface.Path, name string) *surface.Path {
	name, _, _ = strings.Cut(name, ", beside ")
	var candidates []*surface.Path
	if field := replaced.Unnarrowed(); field.Op == surface.Field {
		candidates = append(candidates, field.Parent.Dot(name))
		if holder := field.Parent.Unnarrowed(); holder.Op == surface.Field { // it may have moved out of its object
			candidates = append(candidates, holder.Parent.Dot(name))
		}
	}
	for _, spelling := range []string{name, surface.Module + ":" + name} {
		if path, err := surface.ParseMember(spelling); err == nil {
			candidates = append(candidates, path)
		}
	}
	candidates = append(candidates, surface.NewPath(replaced.Start().Section, name))
	v := lookup.On(release)
	if i := slices.IndexFunc(candidates, func(path *surface.Path) bool {
		return path.Depth()+len(path.Start().Name) > 0 && v.Has(path) && isNamed(path, name)
	}); i >= 0 {
		return candidates[i]
	}
	return nil
}

// isNamed is false for $ or the table of elements, which a root of any name leads to.
func isNamed(path *surface.Path, name string) bool {
	return path.Op != surface.Root || path.Section != surface.Methods && path.Section != surface.Elements && strings.HasSuffix(path.Name, name)
}

func kindOf(path *surface.Path, home era) Kind {
	switch {
	case path.IsMethod() && path.Op == surface.Field:
		return Method
	case path.IsUnder(surface.Methods) && path.Depth() == 1:
		return Noun
	case path.IsUnder(surface.Elements) && path.Depth() == 1:
		return Element
	case SiteOf(path) != "":
		return Site
	case path.Op != surface.Root:
		return Part
	case path.Section == surface.Types || len(home.members) > 0 && home.members[0].TypeOnly:
		return Type
	}
	return map[surface.Section]Kind{surface.Events: Event, surface.Tools: Tool, surface.Exports: Import, surface.Globals: Global, surface.Hook: Given}[path.Section]
}

// SiteOf is the render site that a path is, or empty.
func SiteOf(path *surface.Path) string {
	if path.Op == surface.Narrow && len(path.Test.Values) == 1 {
		if name := path.Test.Values[0].Text(); path.Key() == surface.PathOf(surface.Sites, name).Key() {
			return name
		}
	}
	return ""
}

// surfacesOf lists the surfaces that have an element or a prop, on the release and on all of the range.
func (b *Book) surfacesOf(path *surface.Path) (found []OnSurface) {
	steps := path.Prefixes()[1:]
	if !path.IsUnder(surface.Elements) || len(steps) == 0 || steps[0].Op == surface.Narrow {
		return nil
	}
	for _, name := range b.History[b.At].Names(surface.Elements) {
		there := surface.ElementsPath.Select(surface.SurfaceField, surface.Quote(name))
		for _, step := range steps {
			there = there.Then(step.Step)
		}
		if t := b.trackOf(there); t.has(b.At) && b.coverage(t) == len(b.Range) {
			found = append(found, OnSurface{name, b.lifetimeOf(t)})
		}
	}
	return found
}

// ShortName is the word that a mod writes for the member.
func (e *Entry) ShortName() string {
	switch path := e.Path; {
	case e.Kind == Site:
		return SiteOf(path)
	case e.Kind == Method || e.Kind == Noun:
		return path.String()
	case path.Op == surface.Field:
		return path.Name
	case path.IsRootOf(surface.Types):
		return identifier(path.Name)
	case path.IsRootOf(surface.Exports):
		return path.Name[strings.LastIndex(path.Name, ":")+1:]
	case path.Op == surface.Root:
		name, _, _ := strings.Cut(path.Name, " of ")
		return name
	}
	return "Value"
}
