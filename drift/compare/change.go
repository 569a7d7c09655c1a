package compare

import (
	"moddrift/drift"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

// A Change is one difference between two surfaces: one rule, at one declaration.
type Change struct {
	Rule     *drift.Rule
	Severity drift.Severity
	Path     *surface.Path
	// Also lists other paths that lead to the same declaration.
	Also []*surface.Path
	// Detail completes the rule's name: "from a string to an object".
	Detail string
	// Replacement is a removed member's likely new name, or a deprecated one's successor.
	Replacement string
	// Old and New are the member on each side, where the change is to a member.
	Old, New *surface.Member
	drift.Dating
	// Words is how many words of a doc comment changed.
	Words int

	// state spells what the change altered, as any release has it. The change is
	// dated by the release from which that is as it ends up.
	state func(v *lookup.View, path *surface.Path) string
}

var verbs = map[*drift.Rule]string{
	drift.Removed: "removed", drift.Added: "added", drift.Deprecated: "deprecated", drift.Undeprecated: "no longer deprecated",
	drift.KindChanged: "changed", drift.Widened: "widened", drift.Narrowed: "narrowed",
	drift.ValueAdded: "gained the value", drift.ValueRemoved: "lost the value",
	drift.NowRequired: "now required", drift.NowOptional: "now optional",
	drift.DocChanged: "doc comment reworded", drift.LimitChanged: "limit changed", drift.Unmodelled: "has a type that moddrift cannot resolve,",
}

// Message says what happened to the member: "removed, likely renamed to scene".
func (c *Change) Message() string {
	text := verbs[c.Rule]
	switch {
	case c.Rule == drift.Added && c.Detail != "":
		text += " (" + c.Detail + ")"
	case c.Detail != "":
		text += " " + c.Detail
	}
	if c.Words > 0 {
		text += " (" + drift.Count(c.Words, "word") + ")"
	}
	switch {
	case c.Replacement == "":
	case c.Rule == drift.Removed:
		text += ", likely renamed to " + c.Replacement
	default:
		text += ", use " + c.Replacement
	}
	return text
}
