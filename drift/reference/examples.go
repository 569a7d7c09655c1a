package reference

import (
	_ "embed"
	"slices"
	"strings"

	"moddrift/internal/lists"
)

// examples holds code for the members whose types depend on the mod's own, so that their
// shapes say too little. A line "== a, b" starts the example of those members.
//
//go:embed examples.txt
var examples string

// Example is a few lines that use the member, or nil.
func (e *Entry) Example() []Line {
	for _, example := range strings.Split(examples, "\n== ")[1:] {
		members, code, _ := strings.Cut(example, "\n")
		if e.Shape != nil && slices.Contains(strings.Split(members, ", "), e.Path.String()) {
			return lists.Map(strings.Split(strings.TrimSpace(code), "\n"), func(line string) Line { return Line{Code: line} })
		}
	}
	return nil
}
