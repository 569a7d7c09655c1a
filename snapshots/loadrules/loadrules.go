// Package loadrules holds what was measured of each load rule: on which releases
// the loader refuses its form, and on which only the validator does.
package loadrules

import (
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"sort"
	"strings"
	"sync"

	"moddrift/surface"
)

// A Refuser is the part of a build that refuses a form. The validator is named only where the loader accepts.
type Refuser string

// The refusers, as the file spells them.
const (
	Nobody    Refuser = "nobody"
	Validator Refuser = "validator"
	Loader    Refuser = "loader"
)

// A Span lasts from a release until the next span of its rule.
type Span struct {
	From    string
	Refuser Refuser
}

// A Table is all that was measured.
type Table struct {
	// Sampled are the releases on which every rule was run, oldest first.
	Sampled []string
	// Spans has each rule's, oldest first.
	Spans map[string][]Span
}

//go:embed spans.tsv
var shipped string

// Shipped is the table inside the binary.
var Shipped = sync.OnceValue(func() *Table {
	table, err := Parse(shipped)
	if err != nil {
		panic(err) // a test parses the same file
	}
	return table
})

// Refuser says who refuses a rule's form on a release. One that was not measured takes
// the verdict of the release before it, and one with no version that of the newest.
func (t *Table) Refuser(rule, version string) Refuser {
	spans := t.Spans[rule]
	begun := sort.Search(len(spans), func(i int) bool { return version != "" && surface.CompareVersions(spans[i].From, version) > 0 })
	if begun == 0 {
		return Nobody
	}
	return spans[begun-1].Refuser
}

// RefuserOf says who refuses a form on a build.
func (t *Table) RefuserOf(form surface.Form, build *surface.Surface) Refuser {
	if form.Holds != nil && !form.Holds(build) {
		return Nobody
	}
	return t.Refuser(form.Rule, build.Version)
}

// A Basis says how a release's load rules are known.
type Basis string

const (
	// Measured is for a release on which every rule was run.
	Measured Basis = "measured"
	// Interpolated is for one between two such. A rule that differs between those was bisected.
	Interpolated Basis = "interpolated"
	// Inherited is for one after the newest such, whose rules it is taken to have.
	Inherited Basis = "inherited"
)

// Basis also returns the newest release that was measured.
func (t *Table) Basis(version string) (basis Basis, newest string) {
	switch newest = t.Sampled[len(t.Sampled)-1]; {
	case slices.Contains(t.Sampled, version):
		return Measured, newest
	case version == "" || surface.CompareVersions(version, newest) > 0:
		return Inherited, newest
	}
	return Interpolated, newest
}

const (
	header      = "# Written by internal/testsupport/probes/measure. docs/loading.md describes it.\n"
	sampledLine = "sampled"
)

// Parse reads what String writes.
func Parse(text string) (*Table, error) {
	table := &Table{Spans: map[string][]Span{}}
	for line := range strings.Lines(text) {
		switch cells := strings.Fields(line); {
		case len(cells) == 0 || cells[0] == "#":
		case len(cells) == 2 && cells[0] == sampledLine:
			table.Sampled = append(table.Sampled, cells[1])
		case len(cells) == 3 && slices.Contains([]Refuser{Nobody, Validator, Loader}, Refuser(cells[2])):
			table.Spans[cells[0]] = append(table.Spans[cells[0]], Span{cells[1], Refuser(cells[2])})
		default:
			return nil, fmt.Errorf("%q is not a line of the load rules' spans", line)
		}
	}
	return table, nil
}

func (t *Table) String() string {
	var text strings.Builder
	text.WriteString(header)
	for _, version := range t.Sampled {
		fmt.Fprintf(&text, "%s\t%s\n", sampledLine, version)
	}
	for _, rule := range slices.Sorted(maps.Keys(t.Spans)) {
		for _, span := range t.Spans[rule] {
			fmt.Fprintf(&text, "%s\t%s\t%s\n", rule, span.From, span.Refuser)
		}
	}
	return text.String()
}
