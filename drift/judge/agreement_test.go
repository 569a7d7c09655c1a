package judge_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"moddrift/drift"
	"moddrift/drift/compare"
	"moddrift/drift/judge"
	"moddrift/internal/testsupport/fakebuild"
	"moddrift/internal/testsupport/witness"
	"moddrift/snapshots"
	"moddrift/surface"
)

// wantWitnesses requires, for each error of a diff, a mod that check passes on the
// old release and fails on the new one. It returns how many errors there were.
func wantWitnesses(t rapid.TB, old, new *surface.Release) (count int) {
	history := surface.History{old, new}
	j := judge.New(history)
	for _, change := range compare.Diff(history, old, new) {
		if change.Severity != drift.Error {
			continue
		}
		count++
		var tried []string
		isWitness := func(mod string) bool {
			subject := subjectOf(t, mod)
			errorsOn := func(target *surface.Release) []drift.Finding {
				return slices.DeleteFunc(j.Check(subject, judge.Scope{From: old, Targets: []*surface.Release{target}}), func(f drift.Finding) bool { return f.Severity != drift.Error })
			}
			tried = append(tried, mod)
			return len(errorsOn(new)) > 0 && len(errorsOn(old)) == 0
		}
		if !slices.ContainsFunc(witness.Mods(old, change.Path), isWitness) {
			t.Errorf("%s: diff says that %s: %s, and check fails none of:\n%s", new.Version, change.Path, change.Message(), strings.Join(tried[:min(len(tried), 4)], "\n"))
		}
	}
	return count
}

func TestEveryErrorOfAnEditHasAModThatCheckFails(t *testing.T) {
	total := 0
	fakebuild.Seeded(t, func(t *rapid.T) {
		old, new := fakebuild.OneEditApart(t)
		total += wantWitnesses(t, old, new)
	})
	if total < 30 {
		t.Errorf("the edits gave only %d errors", total)
	}
}

func TestEveryErrorInTheHistoryHasAModThatCheckFails(t *testing.T) {
	chain, err := snapshots.Shipped()
	if err != nil {
		t.Fatal(err)
	}
	history, total := chain.History(), 0
	for i := 1; i <= slices.Index(history, history.Find("2.1.358")); i++ {
		total += wantWitnesses(t, history[i-1], history[i])
	}
	t.Logf("%d errors", total)
}
