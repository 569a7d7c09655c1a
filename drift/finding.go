// Package drift holds what comparing two surfaces and judging a use have in
// common: findings, rules, and the one relation that says what fits where.
// Nothing here or beneath reads a file or parses source.
package drift

import (
	"slices"
	"strings"

	"moddrift/internal/files"
	"moddrift/surface"
)

// A Finding is one thing to tell the author, at one place.
type Finding struct {
	At files.Position
	// Origin is where the value came from, or went to, if that is on another line.
	Origin files.Position
	// Related are the other places that the same cause breaks.
	Related  []files.Position
	Severity Severity
	Rule     *Rule
	Member   string
	Dating
	// Targets are the checked releases that the finding holds for.
	Targets []string
	Effect  Effect
	// Replacement is the name or value that probably takes the member's place.
	Replacement string
	// Shape is a line or two of TypeScript: what the replacement, or the member, is on the target.
	Shape []string
	// Repairs say what would mend it, one for each place. They are worked out only on request.
	Repairs []Repair
	// Edits mend it. In a result they are those that have passed a second check, and that --fix makes.
	Edits []Edit
	// Unfixed says why a repair that is known was not made.
	Unfixed string
	// Advisory is the id of the advisory that the finding comes from.
	Advisory string
	// Words is how many words of a doc comment changed.
	Words int
	// Comment is set on the notice that a doc comment was reworded.
	Comment *CommentChange

	// The parts of the message, with no full stops. Only Cause is always there.
	Cause, Consequence, Remedy string
	// Further are sentences on other changes to the same member.
	Further []string
}

// A CommentChange says where to find the two wordings of a member's doc comment.
type CommentChange struct {
	Path     *surface.Path
	From, To *surface.Release
	// UnreviewedAfter is the last release that the reviews account for. It is nil
	// unless the comment has changed since.
	UnreviewedAfter *surface.Release
}

// IsReviewedRewording is true of a notice that says nothing but that reviewed releases reworded a comment.
func (f Finding) IsReviewedRewording() bool {
	return f.Comment != nil && f.Comment.UnreviewedAfter == nil
}

// Message words the finding: "Cause, so Consequence. Remedy."
func (f Finding) Message() string {
	if f.Consequence != "" {
		f.Cause += ", so " + f.Consequence
	}
	sentences := slices.DeleteFunc(append([]string{f.Cause, f.Remedy}, f.Further...), func(part string) bool { return part == "" })
	for i, sentence := range sentences {
		if !strings.HasSuffix(sentence, "?") {
			sentences[i] += "."
		}
	}
	return strings.Join(sentences, " ")
}

// An Effect is what Claude Code does with the code. It is empty where none applies, as in prose.
type Effect string

// The effects.
const (
	ModuleRefused Effect = "module-refused"
	ValidateFails Effect = "validate-fails"
	Throws        Effect = "throws"
	HookSkipped   Effect = "hook-skipped"
	TreeRefused   Effect = "tree-refused"
	Ignored       Effect = "ignored"
	NeverMatches  Effect = "never-matches"
	WrongValue    Effect = "wrong-value"
	Differs       Effect = "differs"
)
