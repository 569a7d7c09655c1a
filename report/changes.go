package report

import (
	"fmt"
	"strings"

	"github.com/fatih/color"

	"moddrift/drift"
	"moddrift/surface"
)

// WordDiffs holds, for --docs, each reworded comment.
type WordDiffs map[*drift.Change][]drift.Run

var verbs = map[*drift.Rule]string{
	drift.Removed: "removed", drift.Added: "added", drift.Deprecated: "deprecated", drift.Undeprecated: "no longer deprecated",
	drift.KindChanged: "changed", drift.Widened: "widened", drift.Narrowed: "narrowed",
	drift.ValueAdded: "gained the value", drift.ValueRemoved: "lost the value",
	drift.NowRequired: "now required", drift.NowOptional: "now optional",
	drift.DocChanged: "doc comment reworded", drift.LimitChanged: "limit changed", drift.Unmodelled: "has a type that moddrift cannot resolve,",
}

// Describe says what happened to a change's member: "removed, likely renamed to scene".
func Describe(change *drift.Change) string {
	text := verbs[change.Rule]
	switch {
	case change.Rule == drift.Added && change.Detail != "":
		text += " (" + change.Detail + ")"
	case change.Detail != "":
		text += " " + change.Detail
	}
	if change.Words > 0 {
		text += " (" + count(change.Words, "word") + ")"
	}
	switch {
	case change.Replacement == "":
	case change.Rule == drift.Removed:
		text += ", likely renamed to " + change.Replacement
	default:
		text += ", use " + change.Replacement
	}
	return text
}

func alsoAt(change *drift.Change) string {
	switch len(change.Also) {
	case 0:
		return ""
	case 1:
		return "also " + change.Also[0].String()
	}
	return fmt.Sprintf("also %s and %d more", change.Also[0], len(change.Also)-1)
}

func (out *Writer) change(change *drift.Change, when string, docs WordDiffs) {
	also := ""
	if len(change.Also) > 0 {
		also = out.faint(" (" + Plain(alsoAt(change)) + ")")
	}
	out.line("  ", out.bySeverity(change.Severity, fmt.Sprintf("%-7s", change.Severity)), " ", out.bold(Plain(change.Path.String())), ": ",
		Plain(Describe(change)+when), also, out.faint(" ["+change.Rule.ID+"]"))
	if runs := docs[change]; runs != nil {
		out.line("          ", wordDiff(runs, Plain,
			func(text string) string { return out.paint("[-"+text+"-]", color.FgRed) },
			func(text string) string { return out.paint("{+"+text+"+}", color.FgGreen) }))
	}
}

// contextWords is how many unchanged words are shown beside a change.
const contextWords = 8

func wordDiff(runs []drift.Run, escape, removed, added func(string) string) string {
	parts := make([]string, len(runs))
	for i, run := range runs {
		words := strings.Fields(run.Text)
		switch {
		case run.Removed:
			parts[i] = removed(escape(run.Text))
		case run.Added:
			parts[i] = added(escape(run.Text))
		case len(words) <= 2*contextWords:
			parts[i] = escape(run.Text)
		default:
			var shown []string
			if i > 0 {
				shown = append(shown, words[:contextWords]...)
			}
			if shown = append(shown, "…"); i < len(runs)-1 {
				shown = append(shown, words[len(words)-contextWords:]...)
			}
			parts[i] = escape(strings.Join(shown, " "))
		}
	}
	return strings.Join(parts, " ")
}

func (out *Writer) changeItem(change *drift.Change, when string, docs WordDiffs) {
	also := ""
	if len(change.Also) > 0 {
		also = " (" + markdownText(alsoAt(change)) + ")"
	}
	out.line("- ", markdownCode(change.Path.String()), ": ", markdownText(Describe(change)+when), also)
	if runs := docs[change]; runs != nil {
		out.line("  > ", wordDiff(runs, markdownText,
			func(text string) string { return "<del>" + text + "</del>" }, func(text string) string { return "<ins>" + text + "</ins>" }))
	}
}

type jsonChange struct {
	Severity    string   `json:"severity"`
	Rule        string   `json:"rule"`
	Member      string   `json:"member"`
	Version     string   `json:"version"`
	After       string   `json:"after,omitzero"`
	Message     string   `json:"message"`
	Replacement string   `json:"replacement,omitzero"`
	Also        []string `json:"also"`
	Words       int      `json:"words,omitzero"`
	WordDiff    string   `json:"wordDiff,omitzero"`
}

func changesJSON(changes []*drift.Change, docs WordDiffs) []jsonChange {
	return convert(changes, func(c *drift.Change) jsonChange {
		return jsonChange{
			c.Severity.String(), c.Rule.ID, c.Path.String(), c.Version, c.After, Describe(c), c.Replacement,
			convert(c.Also, (*surface.Path).String), c.Words,
			wordDiff(docs[c], strings.Clone, func(text string) string { return "[-" + text + "-]" }, func(text string) string { return "{+" + text + "+}" }),
		}
	})
}
