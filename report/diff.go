package report

import (
	"fmt"
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/jobs"
	"moddrift/surface"
)

// DiffFormats are the formats of diff.
var DiffFormats = Formats[*Diff]{"text": diffText, "json": diffJSON, "markdown": diffMarkdown}

// Diff is what diff found, and how to show it.
type Diff struct {
	*jobs.DiffResult
	// ShowsAll unfolds text, and adds the comments that reviewed releases reworded.
	ShowsAll bool
}

func (d *Diff) notes() *releaseNotes {
	isUndoing := surface.CompareVersions(d.From.Version, d.To.Version) > 0 && d.From.Version != ""
	return (&releaseNotes{history: d.History, docs: d.Docs, isUndoing: isUndoing, date: d.Date}).add(d.Changes, d.Reviews, d.ShowsAll)
}

// isOneRelease is true where To is the release right after From, so that one date serves for all.
func (d *Diff) isOneRelease() bool {
	at := slices.Index(d.History, d.To.Release)
	return at > 0 && d.History[at-1] == d.From.Release && drift.DatingOf(d.History, at).After == ""
}

// summary counts the changes or, with none, says what was compared. Then it says what a diff cannot know.
func (d *Diff) summary(n *releaseNotes) string {
	summary := n.tally() + "."
	if n.tally() == "" {
		summary = "no changes to the declared names, types, limits or doc comments"
		if n.leftOut > 0 {
			summary = "no changes to the declared names, types or limits"
		}
		if len(d.Unreviewed) == 0 {
			summary += ", and no advisory on behaviour"
		}
		if summary += "."; n.leftOut > 0 {
			summary += " The wording of " + drift.Count(n.leftOut, "doc comment") + " changed, which --all lists."
		}
	}
	if len(d.Unreviewed) > 0 {
		summary += " " + unreviewedText(d.Unreviewed)
	}
	if d.From.ToolList != surface.CompleteTools || d.To.ToolList != surface.CompleteTools {
		summary += " Built-in tools were compared only where both builds list them."
	}
	return summary
}

func (d *Diff) releasedOn() string {
	if d.To.Published == "" || !d.isOneRelease() {
		return ""
	}
	return d.To.Label() + " was released on " + d.To.Published + "."
}

func diffText(out *Writer, d *Diff) error {
	n := d.notes()
	if d.releasedOn() != "" {
		out.line(Plain(d.releasedOn()), "\n")
	}
	n.writeText(out, d.isOneRelease(), !d.ShowsAll)
	out.line(Plain(fmt.Sprintf("From %s to %s: %s", d.From, d.To, d.summary(n))))
	return nil
}

func diffMarkdown(out *Writer, d *Diff) error {
	n := d.notes()
	summary := d.summary(n)
	out.line("# Claude Code's mod API, from ", markdownText(d.From.Label()), " to ", markdownText(d.To.Label()))
	out.line("\n", markdownText(strings.TrimSpace(d.releasedOn()+" "+strings.ToUpper(summary[:1])+summary[1:])))
	n.writeMarkdown(out, d.isOneRelease())
	return nil
}

func diffJSON(out *Writer, d *Diff) error {
	d.Date(d.Changes)
	return writeJSON(out, struct {
		Schema     int               `json:"schema"`
		From       string            `json:"from"`
		To         string            `json:"to"`
		FromOrigin string            `json:"fromOrigin"`
		ToOrigin   string            `json:"toOrigin"`
		Changes    []jsonChange      `json:"changes"`
		Advisories []jsonAdvisory    `json:"advisories"`
		Additions  map[string]string `json:"additions"`
		Unreviewed []string          `json:"unreviewed"`
	}{schema, d.From.Label(), d.To.Label(), d.From.Origin, d.To.Origin, changesJSON(d.Changes, d.Docs), advisoriesJSON(d.Advisories), d.Additions, d.Unreviewed})
}
