package report

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"moddrift/drift"
	"moddrift/internal/lists"
)

// Freshness is how far a doc has fallen behind.
type Freshness struct {
	TestedOn string `json:"testedOn,omitzero"`
	// Behind counts the releases after TestedOn, up to the target.
	Behind int `json:"releasesBehind"`
	// StaleLines have an error or a warning.
	StaleLines []int `json:"staleLines"`
	// Reread are the members that it names and that have a notice, most reworded first.
	Reread []string `json:"reread"`
	// isRelevant is unset for a doc that says nothing of Claude Code.
	isRelevant bool
}

// FreshnessOf sums up a doc's findings.
func FreshnessOf(findings []drift.Finding, isRelevant bool) *Freshness {
	f := &Freshness{isRelevant: isRelevant || len(findings) > 0}
	for _, finding := range slices.SortedStableFunc(slices.Values(findings), func(a, b drift.Finding) int { return b.Words - a.Words }) {
		if finding.Severity > drift.Notice {
			f.StaleLines = append(f.StaleLines, finding.At.Line())
		} else if !slices.Contains(f.Reread, finding.Member) {
			f.Reread = append(f.Reread, finding.Member)
		}
	}
	slices.Sort(f.StaleLines)
	f.StaleLines = slices.Compact(f.StaleLines)
	return f
}

func (out *Writer) docTable(c *Check) {
	rows, others := [][]string{{"Doc", "Tested on", "Behind", "Stale lines", "Re-read"}}, 0
	for _, doc := range c.subjectsOf(DocKind) {
		switch f := doc.Doc; {
		case f == nil:
			rows = append(rows, []string{doc.Path, "not checked", "", "", ""})
		case !f.isRelevant && !c.ShowsAll:
			others++
		default:
			tested, behind := "not stated", "-"
			if f.TestedOn != "" {
				tested, behind = f.TestedOn, drift.Count(f.Behind, "release")
			}
			reread := firstFew(f.Reread, 3)
			if len(f.Reread) > 0 && doc.From != f.TestedOn {
				reread += " (since " + doc.From + ")"
			}
			rows = append(rows, []string{doc.Path, tested, behind, firstFew(lists.Map(f.StaleLines, strconv.Itoa), 5), reread})
		}
	}
	if len(rows) == 1 {
		return
	}
	if out.table(rows); others > 0 {
		out.line(out.faint("Not shown: " + drift.Count(others, "doc") + " with no event, method or version in them."))
	}
	out.line()
}

func firstFew(items []string, shown int) string {
	if len(items) > shown {
		return strings.Join(items[:shown], ", ") + " and " + strconv.Itoa(len(items)-shown) + " more"
	}
	return cmp.Or(strings.Join(items, ", "), "none")
}

// Coverage is what the docs leave out of one release.
type Coverage struct {
	Target string `json:"target"`
	// Total counts its events and methods.
	Total int `json:"total"`
	// Missing is newest first.
	Missing []Gap `json:"missing"`
}

// A Gap is an event or a method that no doc mentions.
type Gap struct {
	Member string `json:"member"`
	// Version added it, or is the oldest known release.
	Version  string `json:"version"`
	IsOldest bool   `json:"orEarlier,omitzero"`
}

func (g Gap) addedIn() string {
	if g.IsOldest {
		return g.Version + " or earlier"
	}
	return g.Version
}

func (out *Writer) coverage(c *Coverage) {
	if c == nil {
		return
	}
	if len(c.Missing) > 0 {
		rows := [][]string{{"In no doc", "Added in"}}
		for _, gap := range c.Missing {
			rows = append(rows, []string{gap.Member, gap.addedIn()})
		}
		out.table(rows)
	}
	out.line("The docs mention ", strconv.Itoa(c.Total-len(c.Missing)), " of the ", strconv.Itoa(c.Total), " events and methods in ", Plain(c.Target), ".")
	out.line()
}
