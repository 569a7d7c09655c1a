package reference

import (
	"slices"
	"strings"

	"moddrift/internal/lists"
	"moddrift/internal/parallel"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

// A Listed is one member in an index.
type Listed struct {
	Path *surface.Path
	Kind Kind
	// Group is what the member shares with its neighbours, such as its noun or its module. It may be empty.
	Group string
	// Name is what follows the group.
	Name  string
	Facts Facts
}

// IndexKinds are the kinds that an index has, in its order.
var IndexKinds = []Kind{Event, Method, Site, Element, Given, Tool, Import, Global, Type}

// Index lists the top-level members of some kinds that can be used on the release, and on all of the range.
func (b *Book) Index(kinds ...Kind) []Listed {
	return slices.Concat(parallel.Map(kinds, func(kind Kind) []Listed {
		if kind == Element {
			return b.elements()
		}
		return b.section(kind)
	})...)
}

var sections = map[Kind]surface.Section{
	Event: surface.Events, Method: surface.Methods, Site: surface.Sites, Given: surface.Hook,
	Tool: surface.Tools, Import: surface.Exports, Type: surface.Exports, Global: surface.Globals,
}

func (b *Book) section(kind Kind) (listed []Listed) {
	section, release := sections[kind], b.History[b.At]
	for _, name := range release.Names(section) {
		key := surface.Key{Section: section, Name: name}
		member := release.Get(key)
		if member.TypeOnly != (kind == Type) || member.Incidental || strings.Contains(name, " of ") {
			continue
		}
		t := b.presenceOf(key)
		if b.coverage(t) < len(b.Range) {
			continue
		}
		item := Listed{Path: surface.PathOf(section, name), Kind: kind, Name: name, Facts: Facts{Lifetime: b.lifetimeOf(t)}}
		if member.Deprecated {
			item.Facts = b.factsOf(b.trackOf(item.Path))
		}
		if at := strings.LastIndexAny(name, ".:"); at >= 0 {
			item.Group, item.Name = name[:at], name[at+1:]
		}
		listed = append(listed, item)
	}
	slices.SortStableFunc(listed, func(a, b Listed) int { return strings.Compare(a.Group, b.Group) })
	return listed
}

// presenceOf is a track that says only which releases have a top-level member.
func (b *Book) presenceOf(key surface.Key) track {
	return track(nil).across(b.History, 0, len(b.History)-1, func(v *lookup.View) (era, bool) {
		isThere := v.Member(key.Section, key.Name) != nil
		isUnknown := !isThere && key.Section == surface.Tools && !v.ListsAllTools()
		return era{isUnknown: isUnknown}, isThere || isUnknown
	})
}

func (b *Book) elements() []Listed {
	names := lookup.On(b.History[b.At]).Resolve(surface.ElementsPath).Arms.FieldNames()
	return lists.Keep(lists.Map(names, func(name string) Listed {
		path := surface.ElementsPath.Dot(name)
		return Listed{Path: path, Kind: Element, Name: name, Facts: b.Head(path).Facts}
	}), func(element Listed) bool { return element.Facts.Surfaces != nil })
}
