//go:build real

package site

import (
	"flag"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"moddrift/surface"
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
	b.shows(".lead", "Removed in 2.1.319")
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
		{"#member=Text.bold", ".lead", "Deprecated in 2.1.299"},
		{"#member=Text.bold", ".lead a.name", "Text.weight"},
		{"#member=Text.bold", ".code .chosen", "bold?: boolean"},
		{"#member=tool.call", ".reference > div", "| { deny: string }"},
		{"#member=Box", ".reference > div:nth-child(3)", "alignItems?"},
		{"#member=$.ui", "li.member", "$.ui.open"},
		{"#member=Image", ".lead", "terminal; desktop, mobile and vscode since 2.1.337"},
		{"#member=Image", ".era.partial", "2.1.275 – 2.1.336on terminal"},
		{"#member=http.fetch:e.init.body", ".reference", "base64: string"},
		{"#member=$.ui.backdrop", ".reference", "$.ui.backdrop("},
		{"#member=$.ui.backdrop", ".lead a.name", "$.theme.set"},
		{"#member=$.ui.opne", "li a", "$.ui.open"},
		{"#member=$.fs.readText", "li a", "$.fs.read"},
		{"#release=v2.1.323", "h1", "2.1.323 2026"},
		{"#release=2.1.267", "[data-group=error] li a + a", "$.fs.read"},
		{"#list=deprecated", ".fate", "Deprecated in 2.1.299, 2026-10-14. Use Text.weight."},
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
	b.press("ArrowUp", "Enter")
	b.shows("[data-group=error] li", "$.ui.backdrop was removed")
	b.await("location.hash === '#from=2.1.318&to=2.1.319' && document.activeElement.id === 'to'")
	b.press("Tab", "Tab", "Enter")
	b.shows("h1", "From 2.1.319 back to 2.1.318")
	b.shows(".lead", "Going back undoes each")
}

func TestTypingInAPickerLandsOnWhatWasTyped(t *testing.T) {
	b := openPage(t, shippedPage(t))
	b.visit("")
	evaluate[bool](b, "document.querySelector('#from').focus(), true")
	b.press(strings.Split("2.1.300", "")...)
	b.await("location.hash === '' && document.querySelector('#from').value === '2.1.300'")
	b.press("Enter")
	b.shows("h1", "From 2.1.300 to 2.1.358")
}

// openAll opens every folded list, which may hold further ones.
const openAll = "document.querySelectorAll('.more').forEach((more) => more.click()), true"

func TestAComparisonListsRemovedToolsAsSuch(t *testing.T) {
	b := openPage(t, shippedPage(t))
	removedTools := func(from string) string {
		b.visit("#from=" + from + "&to=latest")
		evaluate[bool](b, openAll)
		return evaluate[string](b, `[...document.querySelectorAll('[data-group=warning] li')].map((li) => li.textContent).filter((text) => /^warning: tool:[\w-]+ was removed/.test(text)).join()`)
	}
	if before, after := removedTools("2.1.300"), removedTools("2.1.323"); before != after || after == "" {
		t.Errorf("from before tools were listed: %q\nfrom after: %q", before, after)
	}
}

func TestRemovedAndDeprecatedHaveTheNewestFirst(t *testing.T) {
	b := openPage(t, shippedPage(t))
	for _, list := range []string{"removed", "deprecated"} {
		b.visit("#list=" + list)
		versions := evaluate[[]string](b, "[...document.querySelectorAll('.fate')].map((fate) => fate.querySelector('a').textContent)")
		if len(versions) < 2 || !slices.IsSortedFunc(versions, func(a, b string) int { return surface.CompareVersions(b, a) }) {
			t.Errorf("%s has the releases %v", list, versions)
		}
	}
}

func TestBackReturnsToThePlaceThatWasLeft(t *testing.T) {
	b := openPage(t, shippedPage(t))
	const place = "[Math.round(scrollY), document.querySelectorAll('li').length, document.querySelectorAll('details[open]').length, document.activeElement?.href].join()"
	for _, fragment := range []string{"", "#release=2.1.323", "#list=events", "#member=tool.check", "#q=backdrop"} {
		b.visit(fragment)
		evaluate[bool](b, openAll)
		evaluate[bool](b, "document.querySelector('summary')?.click(), true")
		for try := range 6 {
			// Half the tries leave in the same frame as they scroll, which is what a quick hand does.
			evaluate[bool](b, fmt.Sprintf("(links => links[links.length - 1 - %d])([...document.querySelectorAll('main li a.name')].filter((a) => a.hash !== location.hash && a.checkVisibility())).focus(), true", try))
			time.Sleep(time.Duration(try%2) * 50 * time.Millisecond)
			left := evaluate[string](b, "(left => (document.activeElement.click(), left))("+place+")")
			if strings.HasPrefix(left, "0,") {
				t.Fatalf("%q was not scrolled", fragment)
			}
			b.await("scrollY === 0 && document.activeElement.matches('h1')")
			evaluate[bool](b, "history.back(), true")
			b.await(place + " === " + b.quote(left))
		}
	}
	left := evaluate[string](b, place)
	b.do("Page.reload", nil)
	b.await("performance.getEntriesByType('navigation')[0]?.type === 'reload' && " + place + " === " + b.quote(left))
}

func TestFocusShowsAfterFollowingALink(t *testing.T) {
	b := openPage(t, shippedPage(t))
	b.visit("#list=methods")
	for _, link := range []string{"#navigation a:nth-child(2)", "main li a", ".reference a", ".brand"} {
		before := evaluate[string](b, "document.querySelector("+b.quote(link)+").focus(), location.hash")
		b.press("Enter")
		b.await("location.hash !== " + b.quote(before) + " && document.activeElement.matches('main h1')")
		b.await("(style => style.outlineStyle === 'solid' && parseFloat(style.outlineWidth) >= 2)(getComputedStyle(document.activeElement))")
	}
	b.press("Tab")
	b.await("document.activeElement.matches('main a')")
}

func TestTheWholeMenuShowsOnAPhone(t *testing.T) {
	b := openPage(t, shippedPage(t))
	b.visit("")
	for _, width := range []int{320, 390} {
		b.resize(width, 800)
		inSight := "(a) => (box => a === document.elementFromPoint(box.left + 1, box.top + 5) && a === document.elementFromPoint(box.right - 1, box.top + 5))(a.getBoundingClientRect())"
		if got := evaluate[int](b, "[...document.querySelectorAll('#navigation a')].filter("+inSight+").length"); got != 9 {
			t.Errorf("%d menu items are in sight at %d px", got, width)
		}
	}
}

func TestEveryViewFitsInBothSchemes(t *testing.T) {
	b := openPage(t, shippedPage(t))
	for name, fragment := range map[string]string{
		"home": "", "release": "#release=2.1.323", "compare": "#from=2.1.300&to=2.1.330", "search": "#q=backdrop",
		"member": "#member=tool.check", "field": "#member=$.theme.set(%231).backdrop.id", "releases": "#list=releases", "methods": "#list=methods",
		"event": "#member=tool.call", "element": "#member=Image", "method": "#member=$.ui.open", "removed": "#list=removed", "deprecated": "#list=deprecated",
		"elements": "#list=elements", "unknown": "#member=$.ui.opne",
	} {
		b.visit(fragment)
		for _, width := range []int{390, 1200} {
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
