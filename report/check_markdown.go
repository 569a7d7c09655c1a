package report

import (
	"fmt"
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/internal/lists"
	"moddrift/internal/workspace"
	"moddrift/jobs"
)

// commentSize leaves a caller some room in the 65,536 characters that GitHub
// allows an issue or a comment.
const commentSize = 60_000

// shownPlaces is how many further places of one advisory are listed.
const shownPlaces = 50

func checkMarkdown(out *Writer, c *Check) error {
	_, err := out.WriteString(c.Markdown(commentSize))
	return err
}

// A section is left out when none of its items is shown.
type section struct {
	opening, closing string
	items            []string
}

// Markdown is the report in at most size bytes, of which the heading and the
// summary are never cut. What matters least comes last, and goes first.
func (c *Check) Markdown(size int) string {
	return fitSections(fmt.Sprintf("## moddrift: %s\n\n%s\n", c.verdict(), markdownText(c.Summary())), "check", size, c.sections())
}

func fitSections(heading, command string, size int, sections []section) string {
	cutNote := "\nThis report is cut short by %s. `moddrift " + command + "` prints all of it.\n"
	var page strings.Builder
	page.WriteString(heading)
	cut := 0
	for _, s := range sections {
		room, shown := size-page.Len()-len(s.opening)-len(s.closing)-len(cutNote)-len("9999999 items"), 0
		for cut == 0 && shown < len(s.items) && len(s.items[shown]) <= room {
			room -= len(s.items[shown])
			shown++
		}
		if cut += len(s.items) - shown; shown > 0 {
			page.WriteString(s.opening + strings.Join(s.items[:shown], "") + s.closing)
		}
	}
	if cut > 0 {
		fmt.Fprintf(&page, cutNote, drift.Count(cut, "item"))
	}
	return page.String()
}

func (c *Check) verdict() string {
	switch tally := drift.TallyOf(c.Findings); {
	case tally.Errors > 0:
		return drift.Count(tally.Errors, "error")
	case len(c.Problems) > 0:
		return "not complete"
	case tally.Warnings > 0:
		return drift.Count(tally.Warnings, "warning")
	}
	return "no break found"
}

func (c *Check) sections() []section {
	var findings [drift.Error + 1][]string
	for _, group := range byAdvisory(c.Findings) {
		findings[group[0].Severity] = append(findings[group[0].Severity], c.markdownFinding(*group[0], group[1:]))
	}
	problems := lists.Map(c.Problems, markdownProblem)
	var gaps []string
	if c.Coverage != nil {
		gaps = lists.Map(c.Coverage.Missing, func(g jobs.Gap) string {
			return "- " + markdownCode(g.Member) + ", added in " + markdownText(addedIn(g)) + "\n"
		})
	}
	sections := []section{
		{opening: "\n### Not checked\n\n", items: problems},
		{opening: "\n### Errors\n\n", items: findings[drift.Error]},
		{opening: "\n### Warnings\n\n", items: findings[drift.Warning]},
	}
	if c.leadsWithTable() {
		sections = slices.Insert(sections, 0, c.tableSection())
	} else {
		sections = append(sections, c.tableSection())
	}
	return append(sections,
		folded(drift.Count(drift.TallyOf(c.Findings).Notices, "notice"), findings[drift.Notice]),
		folded(drift.Count(len(gaps), "member")+" in no doc", gaps),
	)
}

func markdownProblem(p workspace.Problem) string {
	return "- " + markdownCode(p.Path) + ": " + markdownText(p.Message) + "\n"
}

func folded(title string, items []string) section {
	return section{opening: "\n<details><summary>" + title + "</summary>\n\n", items: items, closing: "\n</details>\n"}
}

func (c *Check) markdownFinding(f drift.Finding, alike []*drift.Finding) string {
	item := "- " + markdownCode(where(f.At)) + ": " + markdownText(c.describe(f)) + " (" + f.Rule.ID + ")"
	if before, after := clip(f.At); f.Severity > drift.Notice {
		item += "\\\n  " + markdownCode(before+after)
		for _, line := range f.Shape {
			item += "\\\n  Shape: " + markdownCode(line)
		}
	}
	item += markdownSentences(c.Sentences[f.Comment])
	// An item is shown whole or not at all, so it must stay small.
	for _, other := range alike[:min(len(alike), shownPlaces)] {
		item += "\n  - also at " + markdownCode(where(other.At))
	}
	if len(alike) > shownPlaces {
		item += "\n  - and at " + drift.Count(len(alike)-shownPlaces, "more place") + ", which `moddrift check` lists"
	}
	return item + "\n"
}
