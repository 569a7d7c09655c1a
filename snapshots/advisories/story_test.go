package advisories

import "testing"

func TestStories(t *testing.T) {
	for _, c := range []struct {
		story, sentence string
		want            bool
	}{
		{"subagent* + not ~ turn.start", "Subagents don't raise `turn.start`.", true},
		{"subagent* + not ~ turn.start", "A subagent fires **no** `turn.start`", true},
		{"subagent* + not ~ turn.start", "`turn.start` is not for a subagent.", false},
		{"subagent + !also", "It also fires for a subagent.", false},
		{"agent", "A subagent.", false},
		{"can not draw|10,000", "It can’t draw.", true},
		{"can not draw|10,000", "Up to 10,000, then none.", true},
		{"only ~ main", "It only fires, after a good long wait and much else, for the main loop.", false},
	} {
		var story Story
		if err := story.UnmarshalText([]byte(c.story)); err != nil {
			t.Fatal(err)
		}
		if got := story.IsToldIn(WordsOf(c.sentence)); got != c.want {
			t.Errorf("%q in %q: got %v", c.story, c.sentence, got)
		}
	}
	for _, bad := range []string{"", "a + ", "!a + b", "a*b"} {
		if new(Story).UnmarshalText([]byte(bad)) == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}
