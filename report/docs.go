package report

import (
	"cmp"
	"strconv"
	"strings"

	"moddrift/drift"
	"moddrift/internal/lists"
	"moddrift/jobs"
)

func (out *Writer) docTable(c *Check) {
	rows, others := [][]string{{"Doc", "Tested on", "Behind", "Stale lines", "Re-read"}}, 0
	for _, doc := range c.subjectsOf(jobs.DocKind) {
		switch f := doc.Doc; {
		case f == nil:
			rows = append(rows, []string{doc.Path, "not checked", "", "", ""})
		case !f.IsRelevant && !c.ShowsAll:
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

func addedIn(g jobs.Gap) string {
	if g.IsOldest {
		return g.Version + " or earlier"
	}
	return g.Version
}

func (out *Writer) coverage(c *jobs.Coverage) {
	if c == nil {
		return
	}
	if len(c.Missing) > 0 {
		rows := [][]string{{"In no doc", "Added in"}}
		for _, gap := range c.Missing {
			rows = append(rows, []string{gap.Member, addedIn(gap)})
		}
		out.table(rows)
	}
	out.line("The docs mention ", strconv.Itoa(c.Total-len(c.Missing)), " of the ", strconv.Itoa(c.Total), " events and methods in ", Plain(c.Target), ".")
	out.line()
}
