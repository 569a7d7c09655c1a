package repair

import (
	"testing"

	"pgregory.net/rapid"

	"moddrift/internal/files"
)

func TestADraftKeepsEditsAsChangesToTheOriginal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const original = "abcdefghijklmnop"
		d, want := &Draft{Original: &files.Source{Text: original}}, original
		for range rapid.IntRange(1, 6).Draw(t, "edits") {
			start := rapid.IntRange(0, len(want)).Draw(t, "start")
			edit := files.Splice{Start: start, End: rapid.IntRange(start, min(start+4, len(want))).Draw(t, "end"), Text: rapid.StringMatching("[A-Z]{0,3}").Draw(t, "text")}
			d.Make(edit, 0)
			want = want[:edit.Start] + edit.Text + want[edit.End:]
		}
		if got := d.Text(); got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
		for i, c := range d.Changes[1:] {
			if c.Start <= d.Changes[i].End {
				t.Fatalf("two changes touch: %v", d.Changes)
			}
		}
		for offset, letter := range []byte(want) {
			if letter >= 'a' && original[d.OriginOf(offset)] != letter {
				t.Fatalf("%c in %s is taken to come from %d", letter, want, d.OriginOf(offset))
			}
		}
	})
}
