//go:build real

package site

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"moddrift/drift"
	"moddrift/surface"
)

var stride = flag.Int("stride", 11, "compare the page with diff on every pair of each Nth release")

// A difference is a member added or removed, by all its names.
type difference struct {
	Rule  string
	Names []string
}

func (d difference) matches(other difference) bool {
	return d.Rule == other.Rule && slices.ContainsFunc(d.Names, func(name string) bool { return slices.Contains(other.Names, name) })
}

// isInsideImport marks what the page may list differently. Whether diff reaches a
// field of an imported type depends on what it has already seen elsewhere, and it
// passes over a module's incidental helper types.
func (d difference) isInsideImport(ends ...*surface.Release) bool {
	path, err := surface.ParseMember(d.Names[0])
	if err != nil || path.Start().Section != surface.Exports {
		return false
	}
	return path.Depth() > 0 || slices.ContainsFunc(ends, func(end *surface.Release) bool {
		export := end.Get(surface.Key{Section: surface.Exports, Name: path.Name})
		return export != nil && export.Incidental
	})
}

func diffDifferences(history surface.History, from, to int) []difference {
	var differences []difference
	for _, change := range drift.Diff(history, history[from], history[to]) {
		if isPresenceChange(change) {
			d := difference{Rule: change.Rule.ID}
			for _, path := range pathsOf(change) {
				d.Names = append(d.Names, path.String())
			}
			differences = append(differences, d)
		}
	}
	return differences
}

func TestComparisonAgreesWithDiff(t *testing.T) {
	history := shippedHistory(t)
	b := openPage(t, shippedPage(t))
	b.visit("")
	total, insideImports := 0, 0
	for from := 0; from < len(history); from += *stride {
		for to := 0; to < len(history); to += *stride {
			want := diffDifferences(history, from, to)
			got := evaluate[[]difference](b, fmt.Sprintf(`compare(releases[%d], releases[%d]).net
				.filter(({rule}) => rule === 'added' || rule === 'removed')
				.map(({rule, members}) => ({rule, names: members.map(({name}) => name)}))`, from, to))
			only := func(side string, these, others []difference) {
				for _, d := range these {
					switch {
					case slices.ContainsFunc(others, d.matches):
					case d.isInsideImport(history[from], history[to]):
						insideImports++
					default:
						t.Errorf("%s to %s: only %s has %s %s", history[from].Version, history[to].Version, side, d.Rule, d.Names[0])
					}
				}
			}
			only("diff", want, got)
			only("the page", got, want)
			total += len(want)
		}
	}
	t.Logf("compared %d additions and removals; %d differ inside imports", total, insideImports)
	if insideImports*100 >= total {
		t.Error("1% or more differ")
	}
}
