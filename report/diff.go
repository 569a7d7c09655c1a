package report

import (
	"fmt"
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/drift/compare"
	"moddrift/internal/lists"
	"moddrift/jobs"
	"moddrift/surface"
)

// DiffFormats are the formats of diff.
var DiffFormats = Formats[*Diff]{"text": diffText, "json": diffJSON, "markdown": diffMarkdown}

// Diff is what diff found, and how to show it.
type Diff struct {
	*jobs.DiffResult
	// ShowsAll unfolds the additions and rewordings in text.
	ShowsAll bool
}

type changeGroup struct {
	title   string
	changes []*compare.Change
}

// The groups of a diff, in order.
const (
	breaking = iota
	mayBreak
	other
	additions
	reworded
)

func (d *Diff) groups() []changeGroup {
	groups := []changeGroup{{title: "Breaks mods"}, {title: "May break some mods"}, {title: "Other changes"}, {title: "Added"}, {title: "Reworded doc comments"}}
	for _, change := range d.Changes {
		group := other
		switch {
		case change.Severity == drift.Error:
			group = breaking
		case change.Severity == drift.Warning:
			group = mayBreak
		case change.Rule == drift.Added || change.Rule == drift.ValueAdded:
			group = additions
		case change.Rule == drift.DocChanged:
			group = reworded
		}
		groups[group].changes = append(groups[group].changes, change)
	}
	slices.SortStableFunc(groups[reworded].changes, func(a, b *compare.Change) int { return b.Words - a.Words })
	// New events and methods are what readers look for first.
	slices.SortStableFunc(groups[additions].changes, func(a, b *compare.Change) int { return prominence(a) - prominence(b) })
	return groups
}

func prominence(change *compare.Change) int {
	switch path := change.Path; {
	case change.Rule == drift.Added && (path.IsMethod() || path.Op == surface.Root && path.Section == surface.Events):
		return 0
	case path.Start().Section == surface.Exports || path.Start().Section == surface.Tools:
		return 2
	}
	return 1
}

func (d *Diff) when(change *compare.Change) string {
	if surface.CompareVersions(d.From.Version, d.To.Version) > 0 && d.From.Version != "" {
		return " (undoing a change " + change.Dating.String() + ")"
	}
	return ", " + change.Dating.String()
}

func (d *Diff) summary() string {
	if len(d.Changes) == 0 {
		return "no changes"
	}
	return drift.TallyOf(lists.Map(d.Changes, func(c *compare.Change) drift.Finding { return drift.Finding{Severity: c.Severity} })).String()
}

// toolNote says what a diff cannot know.
func (d *Diff) toolNote() string {
	if d.From.ToolList == surface.CompleteTools && d.To.ToolList == surface.CompleteTools {
		return ""
	}
	return " Built-in tools were compared only where both builds list them."
}

const foldedLines = 10

func diffText(out *Writer, d *Diff) error {
	for i, group := range d.groups() {
		if len(group.changes) == 0 {
			continue
		}
		out.line(out.bold(fmt.Sprintf("%s (%d)", group.title, len(group.changes))))
		shown := group.changes
		if !d.ShowsAll && (i == additions || i == other || i == reworded && d.Docs == nil) && len(shown) > foldedLines+1 {
			shown = shown[:foldedLines]
		}
		for _, change := range shown {
			out.change(change, d.when(change), d.Docs)
		}
		if folded := len(group.changes) - len(shown); folded > 0 {
			out.line(out.faint(fmt.Sprintf("  and %d more, which --all lists", folded)))
		}
		out.line()
	}
	out.line(Plain(fmt.Sprintf("From %s to %s: %s.%s", d.From, d.To, d.summary(), d.toolNote())))
	return nil
}

func diffMarkdown(out *Writer, d *Diff) error {
	out.line("# Claude Code's mod API, from ", markdownText(d.From.Label()), " to ", markdownText(d.To.Label()))
	out.line()
	out.line(strings.ToUpper(d.summary()[:1]), d.summary()[1:], ".", d.toolNote())
	for _, group := range d.groups() {
		if len(group.changes) > 0 {
			out.line("\n## ", group.title, "\n")
		}
		for _, change := range group.changes {
			out.changeItem(change, d.when(change), d.Docs)
		}
	}
	return nil
}

func diffJSON(out *Writer, d *Diff) error {
	return writeJSON(out, struct {
		Schema     int          `json:"schema"`
		From       string       `json:"from"`
		To         string       `json:"to"`
		FromOrigin string       `json:"fromOrigin"`
		ToOrigin   string       `json:"toOrigin"`
		Changes    []jsonChange `json:"changes"`
	}{schema, d.From.Label(), d.To.Label(), d.From.Origin, d.To.Origin, changesJSON(d.Changes, d.Docs)})
}
