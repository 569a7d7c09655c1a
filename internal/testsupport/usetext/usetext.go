// Package usetext spells uses in one line each, for tests of the analysis.
package usetext

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"moddrift/surface"
)

// Check holds lines against what is wanted: items parted by "; ", of which each
// must be a line. After "no ", an item must be part of none.
func Check(t *testing.T, source string, lines []string, want string) {
	t.Helper()
	for item := range strings.SplitSeq(want, "; ") {
		holds := slices.Contains(lines, item)
		if unwanted, isNegated := strings.CutPrefix(item, "no "); isNegated {
			holds = !strings.Contains(strings.Join(lines, "\n"), unwanted)
		}
		if !holds {
			t.Errorf("%s\nwant: %s\n got: %s", source, item, strings.Join(lines, "; "))
		}
	}
}

// Use spells a use as its action, path, value, guards and fallbacks.
func Use(use *surface.Use) string {
	words := []string{strings.Fields("read call write give build match compare treat handle")[use.Action], Path(use.Path)}
	switch value := use.Value; {
	case value.From != nil:
		words = append(words, Path(value.From))
	case use.Action == surface.Build:
		words = append(words, "{"+strings.Join(value.Fields, ",")+"}")
	default:
		words = append(words, cmp.Or(string(value.Literal), string(value.Kind), string(use.As)))
	}
	for i, guard := range strings.Fields("caught versioned defaulted probed annotated handled skimmed") {
		if use.Guards&(1<<i) != 0 {
			words = append(words, "#"+guard)
		}
	}
	for _, other := range use.Or {
		words = append(words, "or", Path(other))
	}
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")
}

// Path spells every step, and the tests that compare a field with literals.
func Path(path *surface.Path) string {
	var text strings.Builder
	for _, step := range path.Prefixes() {
		switch step.Op {
		case surface.Root:
			text.WriteString(cmp.Or(step.Name, string(step.Section)))
		case surface.Field:
			text.WriteString("." + step.Name)
		case surface.Argument:
			fmt.Fprintf(&text, "(%d)", step.Position)
		case surface.Narrow:
			if test := step.Test; test.Check == surface.IsEvent || test.Check == surface.Equals && test.Field != "" {
				fmt.Fprintf(&text, "{%s%s%s}", test.Field, map[bool]string{false: "=", true: "!="}[test.Negated], strings.Trim(fmt.Sprint(test.Values), "[]"))
			}
		default:
			text.WriteString(map[surface.Op]string{surface.Item: "[]", surface.Entry: "[?]", surface.Await: "!", surface.Call: "()", surface.Ending: "[end]"}[step.Op])
		}
	}
	return text.String()
}
