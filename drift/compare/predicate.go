package compare

import (
	"strings"

	"moddrift/drift"
	"moddrift/surface"
)

var predicates = map[*drift.Rule]string{
	drift.Removed: "was removed", drift.Deprecated: "was deprecated", drift.Undeprecated: "is no longer deprecated",
	drift.Widened: "was widened", drift.Narrowed: "was narrowed", drift.NowRequired: "is now required", drift.NowOptional: "is now optional",
	drift.DocChanged: "had its doc comment reworded", drift.LimitChanged: "had its stated limit changed",
	drift.Unmodelled: "has a type that moddrift cannot resolve, so it was",
}

// Predicate is Message as the rest of a sentence that starts with the member: "was removed,
// and likely renamed to scene." Names pass through code, and the rest through text.
func (c *Change) Predicate(text, code func(string) string) string {
	words := strings.TrimSpace(c.verb() + " " + c.Detail)
	switch {
	case c.Rule == drift.ValueAdded || c.Rule == drift.ValueRemoved:
		return text(c.verb()+" ") + code(c.Detail) + "."
	case c.Rule == drift.Added && c.Detail == "required":
		words = c.verb() + ", and is required"
	case c.Rule == drift.Added && c.Detail != "":
		words = c.verb() + ", and " + c.Detail
	case c.Words > 0:
		words += " (" + drift.Count(c.Words, "word") + ")"
	}
	name, _, _ := strings.Cut(c.Replacement, ", ") // "scene, beside backdrop"
	switch {
	case name == "":
		return text(words + ".")
	case c.Rule == drift.Removed:
		words += ", and likely renamed to "
	default:
		words += " in favour of "
	}
	return text(words) + code(name) + text(c.Replacement[len(name):]+".")
}

func (c *Change) verb() string {
	if c.Rule == drift.Added {
		return "is " + c.novelty()
	}
	if verb, differs := predicates[c.Rule]; differs {
		return verb
	}
	return verbs[c.Rule]
}

// novelty says what kind of member was added.
func (c *Change) novelty() string {
	switch path, section := c.Path, c.Path.Start().Section; {
	case path.IsMethod():
		return "a new method"
	case path.Op == surface.Root && section == surface.Events:
		return "a new event"
	case path.Op == surface.Root && section == surface.Tools:
		return "a new built-in tool"
	case path.Op == surface.Root && section == surface.Exports:
		return "a new export"
	case path.Op == surface.Field && section == surface.Elements && path.Depth() == 1:
		return "a new element"
	case path.Op == surface.Field:
		return "a new field"
	case path.Op == surface.Narrow:
		return "a new case"
	case path.Op == surface.Argument:
		return "a new argument"
	}
	return "new"
}
