package jobs

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/drift/reference"
	"moddrift/internal/lists"
	"moddrift/internal/parallel"
	"moddrift/mods"
	"moddrift/releases"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

// A ShowRequest says what to look up, and where.
type ShowRequest struct {
	// Member is empty for the index.
	Member string
	// At is a BUILD. Without one, it is the newest release of the range that is known here.
	At string
	// Range is in the grammar of a manifest's engines. It may be empty.
	Range    string
	WithDocs bool
}

// A ShowResult is the reference for each member that a name can mean, or an index.
type ShowResult struct {
	Outcome
	Build releases.Build
	// Range is as it was asked for, and InRange the known releases that it admits.
	Range   string
	InRange surface.History
	Entries []Shown
	// Index lists members: all, those of one noun or module, or those that go with an entry.
	Index []reference.Listed
	// Unreviewed are the releases up to the build that may have changed behaviour unnoticed.
	Unreviewed []string
}

// A Shown is an entry, and the advisories that hold for it on the build.
type Shown struct {
	*reference.Entry
	Advisories []Advisory
	// SeeAlso is another member that the name could have meant.
	SeeAlso []*surface.Path
}

// Show says what a member is, or what can be used.
func Show(ctx context.Context, catalog *releases.Catalog, request ShowRequest) (*ShowResult, error) {
	book, result, err := openBook(ctx, catalog, request)
	if err != nil {
		return nil, err
	}
	name := strings.TrimSpace(request.Member)
	if index, isGroup := indexOf(book, name); isGroup {
		result.Index = index
		return result, nil
	}
	paths := lookup.Find(book.History, name)
	if paths == nil {
		return nil, unknownMember(book.History, name)
	}
	if request.WithDocs {
		if book.Comments, err = catalog.AllComments(ctx, result.Build); err != nil {
			return nil, err
		}
	}
	result.Entries = showAll(book, paths)
	for _, shown := range result.Entries {
		if next := shown.Replacement; next != nil && shown.Shape == nil && len(paths) == 1 {
			result.Entries = append(result.Entries, showAll(book, []*surface.Path{next})...)
		}
		if name := shown.Path.String(); len(paths) == 1 && (name == surface.RenderEvent || name == surface.ResolveMethod) {
			result.Index = book.Index(reference.Element)
		}
	}
	if len(paths) == 1 {
		result.Entries[0].SeeAlso = namesakes(result.Build.Release, name, paths[0])
	}
	return result, nil
}

func openBook(ctx context.Context, catalog *releases.Catalog, request ShowRequest) (*reference.Book, *ShowResult, error) {
	admitted := mods.ParseRange(request.Range)
	if !admitted.IsRange() {
		return nil, nil, fmt.Errorf("--range: %q is not a range in npm's grammar, such as '>=%s' or '>=%s <2.2'", request.Range, surface.Launch, surface.Launch)
	}
	admits := func(release *surface.Release) bool { return admitted.Admits(release.Version) }
	result := &ShowResult{Range: strings.TrimSpace(request.Range)}
	known := lists.Keep(catalog.History(), admits)
	if request.At == "" && known == nil {
		return nil, nil, fmt.Errorf("--range: no release known here is in %q: they run from %s to %s, and moddrift sync adds newer ones",
			request.Range, catalog.History()[0].Version, catalog.History().Newest().Version)
	}
	if request.At == "" {
		request.At = known.Newest().Version
	}
	var err error
	catalog.Offline = catalog.Offline || !request.WithDocs // an author asks often, and must never wait for npm
	if result.Build, err = catalog.Resolve(ctx, request.At); errors.Is(err, releases.ErrOffline) && !request.WithDocs {
		return nil, nil, fmt.Errorf("--at: %s is not known here, and show does not ask npm: run moddrift sync, or name a release from %s to %s",
			request.At, catalog.History()[0].Version, catalog.History().Newest().Version)
	} else if err != nil {
		return nil, nil, err
	}
	if !admits(result.Build.Release) {
		return nil, nil, fmt.Errorf("--at names %s, which is not in the range %q: leave one of them out", result.Build.Label(), request.Range)
	}
	book := &reference.Book{History: catalog.History().With(result.Build.Release)}
	book.At = slices.Index(book.History, result.Build.Release)
	for i, release := range book.History {
		if result.Range != "" && admits(release) {
			book.Range, result.InRange = append(book.Range, i), append(result.InRange, release)
		}
	}
	result.Unreviewed = unreviewedIn(book.History[:book.At+1])
	return book, result, nil
}

// groupWords name the parts of the index.
var groupWords = map[string]reference.Kind{
	"events": reference.Event, "methods": reference.Method, "$": reference.Method, "sites": reference.Site, "elements": reference.Element,
	"tools": reference.Tool, "imports": reference.Import, "globals": reference.Global, "types": reference.Type,
}

// indexOf lists everything, one kind, or the members of a module or a glob, if the name asks for that.
func indexOf(book *reference.Book, name string) (index []reference.Listed, isGroup bool) {
	switch kind, isKind := groupWords[name]; {
	case name == "":
		return book.Index(reference.IndexKinds[:len(reference.IndexKinds)-1]...), true // hundreds of type names would bury the rest
	case isKind:
		return book.Index(kind), true
	case surface.IsGlob(name):
		index = lists.Keep(book.Index(reference.Event), func(l reference.Listed) bool { return surface.Selects(name, l.Path.Name) })
	case strings.HasPrefix(name, surface.Module) && !strings.Contains(name, ":"):
		index = lists.Keep(book.Index(reference.Import, reference.Type), func(l reference.Listed) bool { return l.Group == name })
	}
	return index, index != nil
}

func unknownMember(history surface.History, name string) error {
	hint := "put it in single quotes if it has a $, and run moddrift sync if it is new"
	if near := lookup.Suggest(history, name); near != nil {
		hint = "did you mean " + drift.List(near, "or") + "?"
	}
	return fmt.Errorf("no known release has a member %q: %s", name, hint)
}

// showAll reads the advisories while it describes the members.
func showAll(book *reference.Book, paths []*surface.Path) []Shown {
	var known []Advisory
	shown := make([]Shown, len(paths))
	parallel.Each(1+len(paths), func(i int) {
		if i == 0 {
			known = advisoriesOn(book, paths)
		} else {
			shown[i-1].Entry = book.Describe(paths[i-1])
		}
	})
	for i, path := range paths {
		shown[i].Advisories = about(known, path)
	}
	return shown
}

// advisoriesOn lists what has changed in some members' behaviour, by the release or within the range. The newest is first.
func advisoriesOn(book *reference.Book, paths []*surface.Path) []Advisory {
	oldest, newest := book.At, book.At
	if len(book.Range) > 0 {
		oldest, newest = book.Range[0], book.Range[len(book.Range)-1]
	}
	span := slices.Clone(book.History[:newest+1])
	slices.Reverse(span)
	return slices.DeleteFunc(advisoriesAbout(span, paths...), func(advisory Advisory) bool { return advisory.isUndoneBy(book.History[oldest]) })
}

// namesakes are the method, site or tool that go by the same short name as a member.
func namesakes(release *surface.Release, name string, meant *surface.Path) (others []*surface.Path) {
	for _, key := range []surface.Key{{Section: surface.Methods, Name: "$." + name}, {Section: surface.Sites, Name: name}, {Section: surface.Tools, Name: name}} {
		if path := surface.PathOf(key.Section, key.Name); release.Get(key) != nil && path.Key() != meant.Key() {
			others = append(others, path)
		}
	}
	return others
}
