package notes

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"moddrift/drift"
	"moddrift/drift/judge"
	"moddrift/internal/files"
	"moddrift/notes/known"
	"moddrift/snapshots"
	"moddrift/surface"
)

// Which lines get a finding is tested by the doc cases of cmd/moddrift.

func checkerFor(t testing.TB, versions ...string) *Checker {
	t.Helper()
	chain, err := snapshots.Shipped()
	if err != nil {
		t.Fatal(err)
	}
	history := chain.History()
	var targets []*surface.Release
	for _, version := range versions {
		targets = append(targets, history.Find(version))
	}
	return NewChecker(judge.New(history), targets)
}

// stale lists a text's errors and warnings.
func stale(c *Checker, text string) []drift.Finding {
	findings := c.Read(&files.Source{Path: "guide.md", Text: text}).Findings(c.History.AtOrBefore(surface.Launch))
	return slices.DeleteFunc(findings, func(f drift.Finding) bool { return f.Severity == drift.Notice })
}

func TestPositionsAndMessages(t *testing.T) {
	c := checkerFor(t, "2.1.358")
	for text, want := range map[string]string{
		"😀 é `$.fs.readFile`":                              "1:7 $.fs.readFile was removed in 2.1.267. Likely replacement: $.fs.read.",
		"a | b\n-|-\n`x\\|y` | $.fs.readFile":              "3:10 $.fs.readFile was removed in 2.1.267. Likely replacement: $.fs.read.",
		"> - ```js\n>   a()\n>   \t$.fs.readFile('a')":     "3:11 $.fs.readFile was removed in 2.1.267, so this throws and the hook is skipped. Likely replacement: $.fs.read.",
		"`$.ui.place` was added in 2.1.300.":               "1:27 $.ui.place was added in 2.1.314, not in 2.1.300.",
		"A mod's `Code` takes 10,000\ncharacters.":         "1:22 The limit of Code.source is 100000 characters on 2.1.358, not 10,000 characters. It changed in 2.1.290.",
		"`$.model` has `complete`, `fork` and `classify`.": "1:16 This list of the methods of $.model lacks stream, added in 2.1.333.",
		"A mod has no `$.fs.copy`.":                        "1:15 This says that there is no $.fs.copy, which was added in 2.1.333.",
		"In a mod, `$.fs` has 6 methods; see `$.fs.read`.": "1:22 The number of methods of $.fs is 9 on 2.1.358, not 6. That leaves out copy, remove and rename. It first changed in 2.1.333.",
		"---\r\na: b\r\n---\r\nCall `$.fs.raed(path)`.":    "4:7 $.fs.raed is in no known release. Did you mean $.fs.read?",
	} {
		var got []string
		for _, f := range stale(c, text) {
			got = append(got, fmt.Sprintf("%d:%d %s", f.At.Line(), f.At.Column(), f.Message()))
		}
		if len(got) != 1 || got[0] != want {
			t.Errorf("%q:\n got %q\nwant %q", text, got, want)
		}
	}
}

// A fix must land on the file's own bytes, wherever the code stands and however its lines end.
func TestPositionsAreTheFilesOwn(t *testing.T) {
	c := checkerFor(t, "2.1.358")
	for _, text := range []string{
		"Call `$.fs.readFile`, then `$.fs.readFile` again.\n",
		"```diff\n-await $.fs.old('a')\n+await $.fs.readFile('a')\n```\n",
		"```sh\ncat > a.ts <<EOF\nawait \\$.fs.readFile('a')\nEOF\n```\n",
		"> Paste:\n> on('session.start', async ($) => {\n>   await $.fs.readFile('é')\n> })\n",
	} {
		for _, text := range []string{"# A mod\n\n" + text, strings.ReplaceAll("# A mod\n\n"+text, "\n", "\r\n")} {
			findings := stale(c, text)
			if len(findings) != 1 || findings[0].At.Source.Text != text || findings[0].At.End().Offset != strings.Index(text, "readFile")+len("readFile") {
				t.Errorf("%q: want one finding that ends with the name, got %+v", text, findings)
			}
		}
	}
}

func TestBareNameOnSeveralTargets(t *testing.T) {
	findings := stale(checkerFor(t, "2.1.306", "2.1.358"), "# `tool.check`\n\nReturn a `decision` and a `decider`.")
	if len(findings) != 1 || !slices.Equal(findings[0].Targets, []string{"2.1.358"}) {
		t.Errorf("want one finding, on 2.1.358 alone; got %+v", findings)
	}
}

// awkward are pieces that, repeated, would make a careless reader quadratic.
var awkward = []string{
	"> ", "- ", "    ", "`", "` ``", "<!-- ", "[[", "](", "<a ", "<code>", "%%x ", "://", "a.", "$.", "`$.ui.backdrop` ", "`$.ui.open({ id })` ",
	"`tool.check` `decider` ", "since 2.1.300 ", "tested on 2.1.300, ", "`Code` 10,000 characters ", "| `ui.backdrop` | 2.1.300 ", "`ui.backdrop`\n",
	"| a |\n|-|\n", "# `Pane`\n", "<!-- moddrift-ignore a: b --> ", "```js\n$.ui.backdrop()\n```\n", "<a>\n    b\n",
	"`$.fs.read`, ", "a (", "`{ a, b ", "- `$.fs.read`\n", "on('tool.call', {\n\n", "no `$.fs` copy ", "`Image` terminal only, ", "15 render sites ",
	"/plugin-types ", "early access. ", "```sh\ncat <<A\n", "`Pane` `placement` is `dock` or `inline`. ", "`reason`, `clear`, ",
}

func TestTimeIsLinear(t *testing.T) {
	const small, factor, slack = 16 << 10, 16, 5
	c := checkerFor(t, "2.1.358")
	fastest := func(piece string, size int, enough time.Duration) time.Duration {
		text, best := "A mod.\n\n"+strings.Repeat(piece, size/len(piece)), time.Hour
		for try := 0; try < 3 && best > enough; try++ {
			start := time.Now()
			stale(c, text)
			best = min(best, time.Since(start))
		}
		return best
	}
	for _, piece := range awkward {
		allowed := max(fastest(piece, small, 0)*factor*slack, 2*time.Second)
		if took := fastest(piece, small*factor, allowed); took > allowed {
			t.Errorf("%q: %d times the text took %v, more than %v", piece, factor, took, allowed)
		}
	}
}

// TestJumbles reads random mixes of markup, whose findings must not depend on line endings.
func TestJumbles(t *testing.T) {
	pieces := append(strings.Split("\n|\n\n|\t|---\n|title: |. |: |/|(|)|'|</code>|-->|]]|~~|```ts\n|```\n|Text|`Text.mono`|`e.a`|`id`|`next.error`|"+
		"`$.theme.set`|`fs.listDir`| was added in 2.1.290| (since 2.1.300)|2.1.300 added |10_000|。|é|{ id: 1 }|!!! note\n|<tr>|$|_", "|"), awkward...)
	pieces = append(pieces, "| A | Since |\n|-|-|\n| ", " | ")
	c, random := checkerFor(t, "2.1.358"), rand.New(rand.NewPCG(3, 4))
	places := func(text string) (found []string) {
		for _, f := range stale(c, text) {
			found = append(found, fmt.Sprint(f.At.Line(), ":", f.At.Column(), " ", f.Member))
		}
		return found
	}
	for range 5000 {
		text := "A mod here.\n\n"
		for range 1 + random.IntN(10) {
			text += pieces[random.IntN(len(pieces))]
		}
		if plain, windows := places(text), places(strings.ReplaceAll(text, "\n", "\r\n")); !slices.Equal(plain, windows) {
			t.Errorf("%q: %v, but with CRLF %v", text, plain, windows)
		}
	}
}

func TestASetOutlastsAPromiseAroundIt(t *testing.T) {
	c := checkerFor(t, "2.1.358")
	// It gave a promise of the elements, and later the elements themselves.
	sets := slices.DeleteFunc(slices.Clone(c.Member(surface.Methods, "$.ui.resolve").Sets()), func(set *known.Set) bool { return set.Member != "$.ui.resolve()" })
	if len(sets) != 1 {
		t.Fatalf("got %d sets for its result, want 1", len(sets))
	}
	if rosters := sets[0].Rosters(); !rosters[0].Has("Box") || !rosters[len(rosters)-1].Has("Box") {
		t.Errorf("the first release has %v and the last %v, want Box in both", rosters[0].Names, rosters[len(rosters)-1].Names)
	}
}
