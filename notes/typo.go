package notes

import (
	"strings"

	"moddrift/drift"
	"moddrift/internal/lists"
	"moddrift/internal/typo"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

// noteUnknown warns of an event or a method that no release has, if it is a near
// miss under one of Claude Code's own nouns. Any other is not about Claude Code.
func (r *reading) noteUnknown(name string, at span) {
	if meant := r.typos.Get(name, func() string { return r.meantBy(name) }); meant != "" {
		r.warn(at, drift.Finding{
			Rule: drift.UnknownMember, Member: name, Dating: drift.Dating{Version: r.labels[0]}, Targets: r.labels,
			Replacement: meant, Cause: name + " is in no known release", Remedy: "Did you mean " + meant + "?",
		})
	}
}

func (c *Checker) meantBy(name string) string {
	event, isMethod := strings.CutPrefix(name, "$.")
	noun, word, _ := strings.Cut(event, ".")
	onTestEngine := surface.NewPath(surface.Exports, surface.TestEngine).Dot(noun).Dot(word)
	if len(word) < 3 || len(word) > contextWidth || !c.judge.IsOwnNoun(noun) || c.member(surface.Events, event) != nil || lookup.On(c.judge.History.Newest()).Has(onTestEngine) {
		return ""
	}
	section, owner := surface.Events, name[:len(name)-len(word)]
	if isMethod {
		section = surface.Methods
	}
	siblings := lists.Keep(surface.History(c.targets).Names(section), func(other string) bool { return strings.HasPrefix(other, owner) })
	// A method may have a word too many, as readText has. For an event, that is another library's name.
	if meant, isSure := typo.Nearest(name, siblings); isSure && (isMethod || len(name) <= len(meant)+2) {
		return meant
	}
	return ""
}
