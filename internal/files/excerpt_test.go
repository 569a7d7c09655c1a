package files

import (
	"strings"
	"testing"
)

func TestExcerptKeepsPlacesAndDropsTheRest(t *testing.T) {
	for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
		source := &Source{Path: "a.js", Text: strings.Join([]string{"unwanted", "é one two", "unwanted", "", "three"}, lineEnd)}
		var before []Position
		for _, word := range []string{"three", "one", "two"} {
			before = append(before, Position{source, strings.Index(source.Text, word), len(word)})
		}
		after := append([]Position{}, before...)
		Excerpt([]*Position{&after[0], &after[1], &after[2], {}})
		for i, at := range after {
			if was := before[i]; at.Line() != was.Line() || at.Column() != was.Column() || at.Text() != was.Text() || at.Compare(was) != 0 {
				t.Errorf("%q: %q is at %d:%d", lineEnd, at.Text(), at.Line(), at.Column())
			}
			if strings.Contains(at.Source.Text, "unwanted") {
				t.Errorf("%q: the excerpt is %q", lineEnd, at.Source.Text)
			}
		}
	}
}
