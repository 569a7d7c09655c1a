package site

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/go-json-experiment/json"

	"moddrift/drift/reference"
	"moddrift/snapshots"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// shippedHistory ends at a fixed release, so that a new one cannot change what is expected.
func shippedHistory(t *testing.T) surface.History {
	t.Helper()
	chain, err := snapshots.Shipped()
	must(t, err)
	history := chain.History()
	return history[:slices.Index(history, history.Find("2.1.358"))+1]
}

var shipped struct {
	once sync.Once
	page []byte
	err  error
}

func shippedPage(t *testing.T) []byte {
	t.Helper()
	shipped.once.Do(func() { shipped.page, shipped.err = Render(shippedHistory(t)) })
	must(t, shipped.err)
	return shipped.page
}

// dataIn reads the data as a browser does: up to the first end tag.
func dataIn(t *testing.T, page []byte) (data pageData) {
	t.Helper()
	_, text, _ := strings.Cut(string(page), `type="application/json">`)
	text, _, _ = strings.Cut(text, "</script")
	must(t, json.Unmarshal([]byte(text), &data))
	return data
}

// hostileNames maps names to how the page shows them.
var hostileNames = map[string]string{
	"</script><script>alert(1)</script>":    "</script><script>alert(1)</script>",
	`<!--<script><img src=x onerror="x()">`: `<!--<script><img src=x onerror="x()">`,
	"<b>100%25|a::b&q=c+d#'":                "<b>100%25|a::b&q=c+d#'",
	"{{data}}<script></script>":             "{{data}}<script></script>",
	"red\x1b[31m\nline\u202e":               `red\x1b[31m\nline\u202e`,
}

// hostileHistory adds an event of each hostile name in its second release.
func hostileHistory() surface.History {
	events := surface.Table{}
	for name := range hostileNames {
		events[surface.Key{Section: surface.Events, Name: name}] = &surface.Member{Type: &surface.Type{Kind: surface.String, Literal: surface.Quote(name)}}
	}
	return surface.History{
		{Surface: &surface.Surface{Version: "1.0.0", Members: surface.Table{}}},
		{Surface: &surface.Surface{Version: "1.0.1", Members: events}},
	}
}

func TestNamesStayData(t *testing.T) {
	page, err := Render(hostileHistory())
	must(t, err)
	data := dataIn(t, page)
	for _, shown := range hostileNames {
		if !slices.ContainsFunc(data.Members, func(m member) bool { return m.Name == shown }) {
			t.Errorf("no member is named %q", shown)
		}
	}
	for text, want := range map[string]int{"<script": 2, "</script": 2, "<!--": 0, "<img": 0, "\x1b": 0, "\u202e": 0} {
		if got := bytes.Count(page, []byte(text)); got != want {
			t.Errorf("%q occurs %d times, want %d", text, got, want)
		}
	}
}

func TestPolicyAllowsOnlyThePagesOwnCode(t *testing.T) {
	page, err := Render(hostileHistory())
	must(t, err)
	inside := func(tag string) string {
		return string(regexp.MustCompile(`(?s)<` + tag + `>(.+?)</` + tag + `>`).FindSubmatch(page)[1])
	}
	for _, want := range []string{"default-src 'none'", "style-src " + hashSource(inside("style")), "script-src " + hashSource(inside("script"))} {
		if !bytes.Contains(page, []byte(want)) {
			t.Errorf("the policy lacks %s", want)
		}
	}
}

func TestSameHistoryGivesSameBytes(t *testing.T) {
	render := func() []byte {
		history := shippedHistory(t)
		page, err := Render(history[len(history)-8:])
		must(t, err)
		return page
	}
	if first, second := render(), render(); !bytes.Equal(first, second) {
		t.Error("two renderings differ")
	}
}

func TestLives(t *testing.T) {
	data := dataIn(t, shippedPage(t))
	for name, want := range map[string][]string{
		"$.ui.backdrop":             {"2.1.259 absent", "2.1.317 present", "2.1.319 absent"},
		"$.clock.now":               {"2.1.259 present () => number", "2.1.271 present () => Promise<number>"},
		"$.process.hookEnv":         {"2.1.259 absent", "2.1.326 present"},
		"tool:Bash":                 {"2.1.259 unknown", "2.1.323 present"},
		"tool.check:result.decider": {"2.1.259 ownerless", "2.1.269 absent", "2.1.300 present 'host' |", "2.1.304 present 'host' | 'person'", "2.1.307 absent"},
	} {
		i := slices.IndexFunc(data.Members, func(m member) bool { return m.Name == name })
		if i < 0 {
			t.Fatalf("%s is not listed", name)
		}
		var got []string
		for _, r := range data.Lives[data.Members[i].Life] {
			got = append(got, data.Releases[r.From].Version+" "+string(r.Presence)+" "+r.Shape)
		}
		if !slices.EqualFunc(got, want, strings.Contains) {
			t.Errorf("%s has the life %q, want %q", name, got, want)
		}
	}
}

func TestArticlesAreWhatShowPrints(t *testing.T) {
	data, history := dataIn(t, shippedPage(t)), shippedHistory(t)
	for _, m := range data.Members {
		if m.Section != "" && (m.Article == nil || len(m.Article.Lines) == 0) {
			t.Errorf("%s has no article", m.Name)
		}
	}
	for name, version := range map[string]string{"tool.call": "2.1.358", "Box": "2.1.358", "$.ui.backdrop": "2.1.318"} {
		article := data.Members[slices.IndexFunc(data.Members, func(m member) bool { return m.Name == name })].Article
		book := &reference.Book{History: history, At: slices.Index(history, history.Find(version))}
		want := book.Describe(lookup.Find(history, name)[0]).TypeScript()
		if !slices.EqualFunc(article.Lines, want, func(i int, l reference.Line) bool { return data.Lines[i].Code == l.Code }) || article.At != book.At {
			t.Errorf("the article on %s is not what show prints for %s", name, version)
		}
	}
}

func TestNothingIsRemovedButByAChange(t *testing.T) {
	data := dataIn(t, shippedPage(t))
	for _, m := range data.Members {
		life := data.Lives[m.Life]
		if strings.HasPrefix(m.Name, "on(#3)(#") && slices.ContainsFunc(life, func(r run) bool { return r.Presence == lookup.Absent && r.From > 2 }) {
			t.Errorf("%s is shown as removed, though the type of a hook only became generic", m.Name)
		}
	}
}

func TestOwnersComeFirstAndMembersExist(t *testing.T) {
	data := dataIn(t, shippedPage(t))
	for i, m := range data.Members {
		if m.Owner != nil && *m.Owner >= i {
			t.Errorf("%s comes before its owner", m.Name)
		}
		if !slices.ContainsFunc(data.Lives[m.Life], func(r run) bool { return r.Presence == lookup.Present }) {
			t.Errorf("no release has %s", m.Name)
		}
	}
}
