package report

import (
	"bufio"
	"strings"

	"moddrift/drift"
	"moddrift/jobs"
)

// hookTextSize leaves room for the last lines in the 10,000 characters that Claude Code takes from a hook.
const hookTextSize = 8000

// HookAnswer writes what a PostToolUse hook answers to put errors before Claude, or nothing if there are none.
func HookAnswer(out *Writer, r *jobs.EditResult) error {
	if len(r.Errors)+len(r.Problems) == 0 {
		return nil
	}
	var items []string
	for i := range r.Problems {
		items = append(items, textOf(func(item *Writer) { item.problems(r.Problems[i : i+1]) }))
	}
	for _, f := range r.Errors {
		items = append(items, textOf(func(item *Writer) { item.finding(f, nil, onTargets(f, r.Target)) }))
	}
	reason := "The edit was saved, but moddrift finds that the mod in " + Plain(r.Folder) + " does not work as it stands.\n\n"
	for i, item := range items {
		if len(reason)+len(item) > hookTextSize {
			reason += "And " + drift.Count(len(items)-i, "more finding") + ", which moddrift check lists.\n"
			break
		}
		reason += item
	}
	reason += "Checked against Claude Code " + r.Target + ", and any releases that the mod's engines range admits."
	if r.Running != "" && r.Running != r.Target {
		reason += " You run " + Plain(r.Running) + ", which moddrift sync would add."
	}
	reason += " moddrift show MEMBER gives a member's shape, and moddrift check --fix makes the edits that are certain."
	return writeJSON(out, struct {
		Decision string `json:"decision"`
		Reason   string `json:"reason"`
	}{"block", reason})
}

func textOf(write func(*Writer)) string {
	var text strings.Builder
	out := &Writer{Writer: bufio.NewWriter(&text)}
	write(out)
	_ = out.Flush() // a strings.Builder cannot fail
	return text.String()
}
