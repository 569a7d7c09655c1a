//go:build real

package site

import (
	"flag"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"testing"
)

var screenshots = flag.String("screenshots", "", "save a picture of each view in this folder")

func TestSearchByKeyboard(t *testing.T) {
	b := openPage(t, shippedPage(t))
	for query, want := range map[string]string{
		"$.fs.read": "$.fs.read", "tool.check": "tool.check", "tool.check decider": "tool.check:result.decider",
		"aboveprompt": "ui.render:e[component=AbovePrompt]", "text mono": "Text.mono", "307": "2.1.307",
	} {
		b.visit("")
		b.press(strings.Split("/"+query, "")...)
		if got := evaluate[string](b, "document.querySelector('main a').textContent"); got != want {
			t.Errorf("%q finds %q first, want %q", query, got, want)
		}
	}
	b.visit("")
	b.press(strings.Split("/ui.backdrop", "")...)
	b.press("ArrowDown", "ArrowUp")
	b.await("document.activeElement.id === 'search'")
	b.press("Enter")
	b.shows("h1.name", "ui.backdrop")
	b.shows(".lead", "removed It was in 2.1.317 – 2.1.318")
	evaluate[bool](b, "history.back(), true")
	b.await("document.querySelector('#search').value === 'ui.backdrop'")
	evaluate[bool](b, "history.back(), true")
	b.shows("h1", "could break a mod")
}

func TestTimelineByKeyboard(t *testing.T) {
	b := openPage(t, shippedPage(t))
	b.visit("#release=2.1.306")
	for tabs := 0; !evaluate[bool](b, "document.activeElement.matches('.chart a')"); tabs++ {
		if b.press("Tab"); tabs > 20 {
			t.Fatal("Tab does not reach the timeline")
		}
	}
	b.press("ArrowRight")
	b.shows(".readout", "2.1.307")
	b.press("Enter")
	b.shows("[data-group=error] li", "tool.check:result.decider was removed")
	b.await("document.activeElement.matches('.chart .chosen') && document.activeElement.querySelector('.error')")
	b.press("Tab")
	b.await("!document.activeElement.matches('.chart a')")
}

func TestDeepLinks(t *testing.T) {
	b := openPage(t, shippedPage(t))
	for _, link := range []struct{ fragment, selector, text string }{
		{"", ".release", "tool.check:result.decider"},
		{"#member=$.clock.now", ".era", "() => Promise<number>"},
		{"#member=Text.bold", ".lead", "deprecated"},
		{"#member=tool:Bash", ".era", "so unknown"},
		{"#member=decider", "li", "tool.check:result.decider"},
		{"#release=2.1.267", "[data-group=error] li", "likely renamed to $.fs.read"},
		{"#release=2.1.259", ".lead", "first known release"},
		{"#release=2.1.262", "h1", "no release “2.1.262”"},
		{"#from=2.1.316&to=2.1.319", "[data-group=error] li", "$.ui.backdrop was removed"},
		{"#from=2.1.326&to=2.1.322", ".lead", "Going back undoes each"},
		{"#from=2.1.300&to=2.1.300", ".lead", "no changes"},
		{"#from=2.1.300&to=latest", "[data-group=error] li", "decider was removed"},
		{"#release=2.1.299", "[data-group=behaviour] li", "turn.start"},
		{"#member=turn.start", "li.behaviour", "2.1.299, 2026-10-14"},
		{"#list=removed", "li", "$.fs.readFile"},
		{"#list=sites", "li", "component=Pane"},
	} {
		b.visit(link.fragment)
		b.shows(link.selector, link.text)
	}
}

func TestComparePicker(t *testing.T) {
	b := openPage(t, shippedPage(t))
	b.visit("#from=2.1.318&to=2.1.318")
	evaluate[bool](b, "document.querySelector('#to').focus(), true")
	b.press("ArrowUp")
	b.shows("[data-group=error] li", "$.ui.backdrop was removed")
	b.await("location.hash === '#from=2.1.318&to=2.1.319' && document.activeElement.id === 'to'")
	b.press("Tab", "Enter")
	b.shows("h1", "From 2.1.319 back to 2.1.318")
	b.shows(".lead", "Going back undoes each")
}

func TestEveryViewFitsInBothSchemes(t *testing.T) {
	b := openPage(t, shippedPage(t))
	for name, fragment := range map[string]string{
		"home": "", "release": "#release=2.1.323", "compare": "#from=2.1.300&to=2.1.330", "search": "#q=backdrop",
		"member": "#member=tool.check", "field": "#member=$.theme.set(%231).backdrop.id", "releases": "#list=releases", "methods": "#list=methods",
	} {
		b.visit(fragment)
		for _, width := range []int{375, 1200} {
			b.resize(width, 900)
			if got := evaluate[int](b, "document.documentElement.scrollWidth"); got > width {
				t.Errorf("%s is %d px wide on a screen of %d", name, got, width)
			}
			for _, scheme := range []string{"light", "dark"} {
				b.prefer(scheme)
				red := evaluate[int](b, `Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)[0])`)
				if (red < 128) != (scheme == "dark") {
					t.Errorf("%s has a background with red at %d when %s is preferred", name, red, scheme)
				}
				if *screenshots != "" {
					b.screenshot(filepath.Join(*screenshots, fmt.Sprintf("%s-%d-%s.png", name, width, scheme)))
				}
			}
		}
	}
}

func TestHostileTextStaysText(t *testing.T) {
	page, err := Render(hostileHistory())
	must(t, err)
	b := openPage(t, page)
	isInert := func() {
		t.Helper()
		b.await("document.scripts.length === 2 && !document.querySelector('img, b')")
	}
	for name, shown := range hostileNames {
		b.visit("#release=1.0.1")
		b.shows("li a", shown)
		isInert()
		evaluate[bool](b, "[...document.querySelectorAll('li a')].find((a) => a.textContent === "+b.quote(shown)+").click(), true")
		b.shows("h1.name", shown)
		b.visit(evaluate[string](b, "location.hash"))
		b.shows("h1.name", shown)
		isInert()
		for _, key := range []string{"q", "member", "release", "from"} {
			b.visit("#" + key + "=" + url.QueryEscape("absent "+name))
			b.shows("h1", "absent "+name)
			isInert()
		}
	}
	for _, fragment := range []string{"#%", "#q=%E0%A4%A", "#list=__proto__", "#member=constructor", "#<img src=x>", "#from=&to=", "#q=(((["} {
		b.visit(fragment)
		isInert()
	}
}
