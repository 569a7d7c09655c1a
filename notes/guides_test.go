//go:build real

package notes

import (
	"cmp"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"moddrift/drift"
	"moddrift/internal/files"
	"moddrift/internal/testsupport/realbuild"
	"moddrift/notes/blocks"
)

// knownStale is every member that a guide is known to name after it went.
var knownStale = []string{"next.error.cause", "next.error[kind=re-entry]"}

// plantings is how many places in each guide get a removed member.
const plantings = 100

var removedMembers = []string{"`$.ui.backdrop`", "$.fs.readFile", "`$.session.turnCount()`", "`ui.backdrop`", "`UiBackdropArgs`"}

// TestGuides checks the authoring guide that each build embeds. MODDRIFT_TEST_GUIDES
// names other builds, separated by spaces.
func TestGuides(t *testing.T) {
	newest := checkerFor(t, realbuild.Newest)
	for version := range strings.FieldsSeq(cmp.Or(os.Getenv("MODDRIFT_TEST_GUIDES"), "2.1.288 2.1.323 "+realbuild.Newest)) {
		guides := realbuild.Assets(t, version, "reference-*")
		if len(guides) == 0 {
			t.Fatalf("%s embeds no guide", version)
		}
		for _, guide := range guides {
			for _, f := range slices.Concat(stale(checkerFor(t, version), guide), stale(newest, guide)) {
				// An older guide's lists and denials go stale by design, and even a new one may leave a field out.
				isOutgrown := f.Rule == drift.StaleList || f.Targets[0] != version && (f.Rule == drift.StaleDenial || f.Rule == drift.StaleCount)
				if t.Logf("%s line %d on %v: %s", version, f.At.Line(), f.Targets, f.Message()); !isOutgrown && !slices.Contains(knownStale, f.Member) {
					t.Errorf("%s: %s is not known to be stale", version, f.Member)
				}
			}
			starts, gaps := plantingSites(guide)
			inSentence, inGap := plant(t, newest, guide, starts, "Then use ", " too. "), plant(t, newest, guide, gaps, "", " ")
			t.Logf("%s: of %d planted, found %d as a sentence and %d between two words", version, plantings, inSentence, inGap)
			if inSentence < plantings || inGap < plantings*95/100 {
				t.Errorf("%s: planted members were missed", version)
			}
		}
	}
}

// plantingSites lists where a sentence starts, and where a word does, outside code.
func plantingSites(guide string) (starts, gaps []int) {
	p := blocks.Parse(&files.Source{Text: guide})
	for _, b := range p.Blocks {
		for i := b.Start + 2; i < b.End && b.Kind != blocks.Code; i++ {
			if guide[i-1] != ' ' || p.Text[i] <= ' ' || blocks.AnyHolds(b.Quoted, i) || blocks.AnyHolds(b.Quoted, i-1) {
				continue
			}
			if gaps = append(gaps, i); guide[i-2] == '.' {
				starts = append(starts, i)
			}
		}
	}
	return starts, gaps
}

func plant(t *testing.T, c *Checker, guide string, sites []int, before, after string) (found int) {
	t.Helper()
	random := rand.New(rand.NewPCG(uint64(len(guide)), 0))
	for i := range plantings {
		at, planted := sites[random.IntN(len(sites))], before+removedMembers[i%len(removedMembers)]+after
		if slices.ContainsFunc(stale(c, guide[:at]+planted+guide[at:]), func(f drift.Finding) bool { return blocks.Between(at, at+len(planted)).Holds(f.At.Offset) }) {
			found++
		} else {
			t.Logf("missed: %q", guide[max(0, at-blocks.ContextWidth):at]+planted+guide[at:min(len(guide), at+blocks.ContextWidth)])
		}
	}
	return found
}
