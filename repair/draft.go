package repair

import (
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/internal/files"
)

// A Draft is a text with edits made in it, some of them in the text of earlier ones. It keeps
// them all as changes to the original, which is how they are written and reported.
type Draft struct {
	Original *files.Source
	// Changes are in order, and neither overlap nor touch.
	Changes []Change
}

// A Change is one span of the original, with what stands there now.
type Change struct {
	files.Splice
	// Owner is the caller's number for the first repair that made it.
	Owner int
}

// Edit is the change as a report gives it.
func (d *Draft) Edit(c Change) drift.Edit {
	return drift.Edit{At: files.Position{Source: d.Original, Offset: c.Start, Length: c.End - c.Start}, Text: c.Text}
}

// Text is the original with the changes made.
func (d *Draft) Text() string { return d.between(0, len(d.Original.Text), d.Changes) }

func (d *Draft) between(start, end int, changes []Change) string {
	var text strings.Builder
	for _, c := range changes {
		text.WriteString(d.Original.Text[start:c.Start] + c.Text)
		start = c.End
	}
	return text.String() + d.Original.Text[start:end]
}

func (c Change) growth() int { return len(c.Text) - (c.End - c.Start) }

// OriginOf is where an offset of the present text was in the original. New text was at the start of its change.
func (d *Draft) OriginOf(offset int) int {
	for _, c := range d.Changes {
		if offset < c.Start+len(c.Text) {
			return min(offset, c.Start)
		}
		offset -= c.growth()
	}
	return offset
}

// Make makes an edit whose offsets are those of the present text.
func (d *Draft) Make(edit files.Splice, owner int) {
	// The changes from first to last overlap or touch the edit, and become one with it.
	first, before := 0, 0
	for ; first < len(d.Changes) && d.Changes[first].Start+before+len(d.Changes[first].Text) < edit.Start; first++ {
		before += d.Changes[first].growth()
	}
	last, upTo := first, before
	for ; last < len(d.Changes) && d.Changes[last].Start+upTo <= edit.End; last++ {
		upTo += d.Changes[last].growth()
	}
	merged := Change{files.Splice{Start: edit.Start - before, End: edit.End - upTo}, owner}
	if last > first {
		merged.Start, merged.End, merged.Owner = min(merged.Start, d.Changes[first].Start), max(merged.End, d.Changes[last-1].End), d.Changes[first].Owner
	}
	present, start := d.between(merged.Start, merged.End, d.Changes[first:last]), merged.Start+before
	merged.Text = present[:edit.Start-start] + edit.Text + present[edit.End-start:]
	d.Changes = slices.Replace(d.Changes, first, last, merged)
}

// Moved finds a place in another copy of its text, whose lines may end differently.
func Moved(at files.Position, to *files.Source) files.Position {
	if len(at.Source.Text) == len(to.Text) {
		return files.Position{Source: to, Offset: at.Offset, Length: at.Length}
	}
	offsetOf := func(at files.Position) int {
		before, _ := at.Around()
		return to.LineStart(at.Line()) + len(before)
	}
	return files.Position{Source: to, Offset: offsetOf(at), Length: offsetOf(at.End()) - offsetOf(at)}
}
