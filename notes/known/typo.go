package known

import (
	"strings"

	"moddrift/internal/lists"
	"moddrift/internal/typo"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

// MeantBy is the event or method that an unknown name is a near miss of, under one
// of Claude Code's own nouns. It is empty for any other, which is not about Claude Code.
func (x *Index) MeantBy(name string) string {
	return x.typos.Get(name, func() string {
		const shortest, longest = 3, 80
		event, isMethod := strings.CutPrefix(name, "$.")
		noun, word, _ := strings.Cut(event, ".")
		onTestEngine := surface.NewPath(surface.Exports, surface.TestEngine).Dot(noun).Dot(word)
		if len(word) < shortest || len(word) > longest || !x.IsOwnNoun(noun) || x.Member(surface.Events, event) != nil || lookup.On(x.History.Newest()).Has(onTestEngine) {
			return ""
		}
		section, owner := surface.Events, name[:len(name)-len(word)]
		if isMethod {
			section = surface.Methods
		}
		siblings := lists.Keep(surface.History(x.Targets).Names(section), func(other string) bool { return strings.HasPrefix(other, owner) })
		// A method may have a word too many, as readText has. For an event, that is another library's name.
		if meant, isSure := typo.Nearest(name, siblings); isSure && (isMethod || len(name) <= len(meant)+2) {
			return meant
		}
		return ""
	})
}
