//go:build real

package oracle

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"testing"

	"moddrift/internal/parallel"
	"moddrift/internal/testsupport/realbuild"
	"moddrift/jobs"
	"moddrift/surface/declarations"
)

var renames = flag.Int("renames", 20, "how many renames to repair")

// A repaired mutation is what the compiler says of a mod on either side of --fix.
type repaired struct {
	title         string
	before, after map[string]string
	// left has moddrift's own word on what it did not mend.
	left []string
	err  error
}

// isWorse is true where a line has an error that it did not have. No repair of a rename adds or removes a line.
func (r repaired) isWorse() bool {
	for place := range r.after {
		if r.before[place] == "" {
			return true
		}
	}
	return false
}

func TestRenamesAreRepaired(t *testing.T) {
	text := realbuild.Declarations(t, realbuild.Newest)
	subjects := subjectsOf(t, text)
	results := make([]repaired, *renames)
	parallel.Each(len(results), func(i int) { results[i] = repairRename(t, *firstSeed+i, text, subjects) })
	var broken, mended, worse int
	for _, r := range results {
		must(t, r.err)
		switch broken += min(1, len(r.before)); {
		case r.isWorse():
			worse++
			t.Logf("WORSE %s: %v; before: %v", r.title, r.after, r.before)
		case len(r.after) > 0:
			t.Logf("LEFT %s: %v; %v", r.title, r.after, r.left)
		case len(r.before) > 0:
			mended++
		}
	}
	t.Logf("%d renames, of which %d gave a compiler error. Repaired: %d. Made worse: %d", len(results), broken, mended, worse)
	if worse > 0 || mended*10 < broken*9 || broken == 0 {
		t.Error("want at least 90% repaired, and none made worse")
	}
}

func repairRename(t *testing.T, seed int, text declarations.Text, subjects []subject) (r repaired) {
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	s, m := pick(random, subjects)
	for m.kind != "rename" {
		s, m = pick(random, subjects)
	}
	text = s.mutated(text, m)
	r.title = fmt.Sprintf("seed %d, %s: %s", seed, s.name, m.word)
	checked, err := checkOn(t, text, s.name, jobs.PreviewEdits)
	if r.err = err; err != nil {
		return r
	}
	for _, f := range checked.Findings {
		r.left = append(r.left, fmt.Sprintf("%s:%d: %s (%s)", f.At.Source.Path, f.At.Line(), f.Cause, f.Unfixed))
	}
	edited, declared := maps.Clone(s.sources), compile(text, s.sources)
	for _, file := range checked.Fixes.Files {
		edited[file.Path] = file.After
	}
	r.before, r.after = declared.errors(), declared.with(edited).errors()
	return r
}
