package reference

import (
	"slices"
	"strings"
	"testing"

	"moddrift/snapshots"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

// bookAt ends at a fixed release, so that a new one cannot change what is expected.
func bookAt(t *testing.T, version, rangeFrom string) *Book {
	t.Helper()
	chain, err := snapshots.Shipped()
	if err != nil {
		t.Fatal(err)
	}
	history := chain.History()
	history = history[:slices.Index(history, history.Find("2.1.358"))+1]
	book := &Book{History: history, At: slices.Index(history, history.Find(version))}
	for i := slices.Index(history, history.Find(rangeFrom)); i >= 0 && i <= book.At; i++ {
		book.Range = append(book.Range, i)
	}
	return book
}

func eachField(entry *Entry, visit func(*Field)) {
	var walk func(*Shape)
	walk = func(s *Shape) {
		for _, field := range s.Fields {
			visit(field)
		}
		s.eachPart(walk)
	}
	walk(entry.Shape)
	for _, d := range entry.Definitions {
		walk(d.Shape)
	}
}

func TestEveryMemberIsShortAndPointsOnlyAtMembers(t *testing.T) {
	for _, book := range []*Book{bookAt(t, "2.1.358", ""), bookAt(t, "2.1.358", surface.Launch), bookAt(t, "2.1.259", "")} {
		view := lookup.On(book.History[book.At])
		for _, listed := range book.Index(IndexKinds...) {
			entry := book.Describe(listed.Path)
			lines := entry.TypeScript()
			if entry.Status != Present || len(lines) == 0 || len(lines) > 400 && listed.Kind != Tool && listed.Kind != Type {
				t.Errorf("%s is %s, in %d lines", listed.Path, entry.Status, len(lines))
			}
			depth := 0
			for _, line := range lines {
				depth += strings.Count(line.Code, "{") - strings.Count(line.Code, "}")
				if line.Folded == "" || line.Folded == string(surface.Elements) {
					continue
				}
				if path, err := surface.ParseMember(line.Folded); err != nil || !view.Has(path) || line.Folded == listed.Path.String() {
					t.Errorf("%s points at %s, which shows nothing more (%v)", listed.Path, line.Folded, err)
				}
			}
			if depth != 0 {
				t.Errorf("the braces of %s do not pair up", listed.Path)
			}
		}
	}
}

// lookup knows nothing of forms, so it can only find a field older than the reference does, never younger.
func TestNoFieldIsOlderThanLookupFindsIt(t *testing.T) {
	book, exact, all := bookAt(t, "2.1.358", ""), 0, 0
	for _, listed := range book.Index(Event, Method, Site, Element) {
		entry := book.Describe(listed.Path)
		var own []*Field
		eachField(&Entry{Shape: entry.Shape}, func(f *Field) { own = append(own, f) })
		for _, field := range own {
			path, err := surface.ParseMember(field.Member)
			if err != nil {
				t.Fatal(err)
			}
			since := lookup.Since(book.History, func(v *lookup.View) bool { return v.Has(path) })
			if since == len(book.History) {
				t.Fatalf("%s is not on the release", field.Member)
			}
			switch all++; surface.CompareVersions(field.Facts.Lifetime.Since, book.History[since].Version) {
			case 0:
				exact++
			case -1:
				if !strings.Contains(field.Member, "=") && listed.Kind != Site { // a form may be older than its tag, and a result than its site
					t.Errorf("%s is said to be since %s, but is since %s", field.Member, field.Facts.Lifetime.Since, book.History[since].Version)
				}
			}
		}
	}
	if exact < all*9/10 {
		t.Errorf("only %d of %d fields are dated as lookup dates them", exact, all)
	}
}

func TestWhatIsHandedOverInARangeIsOnAllOfIt(t *testing.T) {
	book, fields := bookAt(t, "2.1.358", surface.Launch), 0
	for _, listed := range book.Index(Method, Element) {
		eachField(book.Describe(listed.Path), func(field *Field) {
			path, err := surface.ParseMember(field.Member)
			if err != nil || !isGiven(path) {
				return
			}
			fields++
			if life := lookup.Life(book.History, path); slices.Contains(life[book.Range[0]:], lookup.Absent) {
				t.Errorf("%s is shown, but some release of the range lacks it", field.Member)
			}
		})
	}
	if fields < 300 {
		t.Errorf("only %d fields were tried", fields)
	}
}

func TestCommentsStandAboveTheirFields(t *testing.T) {
	field := &surface.Member{Type: surface.StringType, Doc: "hash"}
	event := &surface.Type{Kind: surface.Object, Fields: map[string]*surface.Member{
		surface.EventInput:  {Type: &surface.Type{Kind: surface.Object, Fields: map[string]*surface.Member{"odd-name": field}}},
		surface.EventResult: {Type: surface.UndefinedType},
	}}
	release := &surface.Release{Surface: &surface.Surface{Version: "1.0.0", Members: surface.Table{{Section: surface.Events, Name: "a.b"}: {Type: event}}}}
	book := &Book{History: surface.History{release}, Comments: map[string]string{"hash": "Ends */ early."}}
	var code []string
	for _, line := range book.Describe(surface.NewPath(surface.Events, "a.b")).TypeScript() {
		code = append(code, line.Code)
	}
	if got, want := strings.Join(code, "\n"), "type Input = {\n  /** Ends *\\/ early. */\n  \"odd-name\": string\n}"; !strings.Contains(got, want) {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestExamplesAreOfMembers(t *testing.T) {
	book := bookAt(t, "2.1.358", surface.Launch)
	for _, example := range strings.Split(examples, "\n== ")[1:] {
		members, _, _ := strings.Cut(example, "\n")
		for name := range strings.SplitSeq(members, ", ") {
			if paths := lookup.Find(book.History, name); len(paths) != 1 || book.Describe(paths[0]).Example() == nil {
				t.Errorf("%s does not show its example", name)
			}
		}
	}
}
