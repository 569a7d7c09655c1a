package report

import (
	"fmt"
	"strings"

	"github.com/fatih/color"

	"moddrift/drift"
	"moddrift/drift/compare"
	"moddrift/internal/lists"
	"moddrift/jobs"
	"moddrift/surface"
)

func alsoAt(change *compare.Change) string {
	switch len(change.Also) {
	case 0:
		return ""
	case 1:
		return "also " + change.Also[0].String()
	}
	return fmt.Sprintf("also %s and %d more", change.Also[0], len(change.Also)-1)
}

func (out *Writer) change(change *compare.Change, docs jobs.WordDiffs) {
	also := ""
	if len(change.Also) > 0 {
		also = out.faint(" (" + Plain(alsoAt(change)) + ")")
	}
	out.line("  ", out.bySeverity(change.Severity, fmt.Sprintf("%-7s", change.Severity)), " ", out.bold(Plain(change.Path.String())), " ",
		change.Predicate(Plain, Plain), also, out.faint(" ["+change.Rule.ID+"]"))
	if runs := docs[change]; runs != nil {
		out.line("          ", wordDiff(runs, Plain,
			func(text string) string { return out.paint("[-"+text+"-]", color.FgRed) },
			func(text string) string { return out.paint("{+"+text+"+}", color.FgGreen) }))
	}
}

// contextWords is how many unchanged words are shown beside a change.
const contextWords = 8

func wordDiff(runs []compare.Run, escape, removed, added func(string) string) string {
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

func (out *Writer) changeItem(change *compare.Change, more string, docs jobs.WordDiffs) {
	also := ""
	// One who looks for what broke may know the member by another path.
	if len(change.Also) > 0 && change.Severity > drift.Notice {
		if also = " The same goes for " + markdownCode(change.Also[0].String()); len(change.Also) > 1 {
			also += " and " + drift.Count(len(change.Also)-1, "other path")
		}
		also += "."
	}
	out.line("- ", markdownCode(change.Path.String()), " ", change.Predicate(markdownText, markdownCode), also, markdownText(more))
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

func changesJSON(changes []*compare.Change, docs jobs.WordDiffs) []jsonChange {
	return lists.Map(changes, func(c *compare.Change) jsonChange {
		return jsonChange{
			c.Severity.String(), c.Rule.ID, c.Path.String(), c.Version, c.After, c.Message(), c.Replacement,
			lists.Map(c.Also, (*surface.Path).String), c.Words,
			wordDiff(docs[c], strings.Clone, func(text string) string { return "[-" + text + "-]" }, func(text string) string { return "{+" + text + "+}" }),
		}
	})
}
