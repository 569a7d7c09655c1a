package advisories

import (
	"slices"
	"strings"

	"moddrift/internal/parallel"
)

// Affecting returns those of a release's advisories that have a condition on a member which
// passes a test, or on no member. Parsing every file takes longer than checking a mod, and a mod
// meets few advisories, so the rest are passed over as text. A test holds the files to the layout
// that this needs: "- id:" starts an advisory's first line, "  - " a condition's, and "about" is one line.
func Affecting(version string, isUsed func(member string) bool) []Advisory {
	return parseSome(version, func(e entry) bool { return slices.ContainsFunc(e.members, isUsed) })
}

// Mentioning is Affecting, for the members that an advisory is only about as well.
func Mentioning(version string, isNamed func(member string) bool) []Advisory {
	return parseSome(version, func(e entry) bool {
		return slices.ContainsFunc(e.members, isNamed) || slices.ContainsFunc(e.about, isNamed)
	})
}

// Having returns those of a release's advisories that have a field, such as "retired".
func Having(version, field string) []Advisory {
	key := "\n  " + field + ":"
	if text, _ := textOf(version); !strings.Contains(text, key) {
		return nil
	}
	return parseSome(version, func(e entry) bool { return strings.Contains(e.text, key) })
}

func parseSome(version string, isWanted func(entry) bool) (found []Advisory) {
	for _, entry := range entriesOf(version) {
		if isWanted(entry) {
			found = append(found, parse(version, "advisories:"+entryStart+entry.text).Advisories...)
		}
	}
	return found
}

const entryStart = "\n- id: "

// An entry is the text of one advisory, the member of each of its conditions, and its other members.
type entry struct {
	text           string
	members, about []string
	hasRecipes     bool
}

var entries parallel.Memo[string, []entry]

func entriesOf(version string) []entry {
	return entries.Get(version, func() (all []entry) {
		file, _ := textOf(version)
		for _, text := range strings.Split(file, entryStart)[1:] {
			e := entry{text: text, hasRecipes: strings.Contains(text, "\n  recipes:")}
			for _, condition := range strings.Split(text, "\n  - ")[1:] {
				if strings.HasPrefix(condition, "member: ") { // a recipe
					continue
				}
				var pattern Pattern
				line, _, _ := strings.Cut(condition, "\n")
				if uses, ok := strings.CutPrefix(line, "uses: "); ok {
					_ = pattern.UnmarshalText([]byte(uses)) // parse reports a fault
				}
				e.members = append(e.members, pattern.Member)
			}
			if _, rest, ok := strings.Cut(text, "\n  about: [\""); ok {
				list, _, _ := strings.Cut(rest, "\"]\n")
				e.about = strings.Split(list, `", "`)
			}
			all = append(all, e)
		}
		return all
	})
}
