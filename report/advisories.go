package report

import (
	"fmt"
	"strings"

	"moddrift/drift"
	"moddrift/internal/lazy"
	"moddrift/internal/lists"
	"moddrift/jobs"
)

// advisoryText has no remedy for one who goes back to before the change.
func advisoryText(advisory jobs.Advisory, isUndone bool) string {
	sentences := []string{advisory.Summary}
	if !isUndone && advisory.Remedy != "" {
		sentences = append(sentences, advisory.Remedy)
	}
	if advisory.Until != "" {
		sentences = append(sentences, advisory.Until+" undid this.")
	}
	return strings.Join(sentences, " ")
}

func (out *Writer) advisory(advisory jobs.Advisory, isUndone bool) {
	out.line("  ", out.bySeverity(advisory.Level(), fmt.Sprintf("%-7s", advisory.Level())), " ", Plain(advisoryText(advisory, isUndone)),
		out.faint(" ["+drift.BehaviourChanged.ID+"]"))
}

func (out *Writer) advisoryItem(advisory jobs.Advisory, isUndone bool) {
	out.line("- ", markdownProse(advisoryText(advisory, isUndone)))
}

// codeName finds what a review's prose, which is plain text, would have in backticks.
var codeName = lazy.Regexp(strings.Join([]string{
	`(\$|\b[A-Za-z]\w*)(\.[A-Za-z]\w+)+(\([^()]*\))?`, // $.ui.open, turn.start
	`\b[a-z]\w*\([^()]*\)`,                            // next(e)
	`\b[A-Za-z][a-z]+[A-Z][a-z]\w*|\b\w+_\w+`,         // agentId, AbovePrompt, tool_use_id
	`\B'[^' ]+'\B`, // 'engine'
	`\B(/|--)[a-z][\w-]*|\bclaude (-p|plugin \w+)`, // commands and flags
}, "|"))

func markdownProse(text string) string {
	var page strings.Builder
	done := 0
	for _, span := range codeName().FindAllStringIndex(text, -1) {
		page.WriteString(markdownText(text[done:span[0]]) + markdownCode(text[span[0]:span[1]]))
		done = span[1]
	}
	return page.String() + markdownText(text[done:])
}

type jsonAdvisory struct {
	ID       string   `json:"id"`
	Version  string   `json:"version"`
	Until    string   `json:"until,omitzero"`
	Severity string   `json:"severity"`
	Summary  string   `json:"summary"`
	Remedy   string   `json:"remedy"`
	Members  []string `json:"members"`
	Evidence []string `json:"evidence"`
}

func advisoriesJSON(list []jobs.Advisory) []jsonAdvisory {
	return lists.Map(list, func(a jobs.Advisory) jsonAdvisory {
		return jsonAdvisory{a.ID, a.Version, a.Until, a.Severity, a.Summary, a.Remedy, a.Members(), a.Evidence}
	})
}
