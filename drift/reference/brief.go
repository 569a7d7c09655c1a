package reference

import (
	"strings"

	"moddrift/surface"
)

const (
	// briefWidth is the longest that a line of a brief grows by having its names spelled out.
	briefWidth = 150
	// briefLevels is how many names deep that goes.
	briefLevels = 3
	briefLines  = 2
)

// Brief is a member's shape on one release in a line or two, without dates, for a finding to print.
// It is nil if the release lacks the member, or if its type says nothing.
func Brief(release *surface.Release, path *surface.Path) []string {
	entry := (&Book{History: surface.History{release}}).Describe(path)
	if entry.Shape == nil || entry.Shape.Kind.IsOpaque() {
		return nil
	}
	w := &writer{isOneLine: true, definitions: entry.Definitions}
	lines := w.deepestThatFits(func() { w.declaration(entry) })
	// Where the line has room for nothing but names, the first of them gets a line of its own.
	if len(lines) < briefLines && w.levels == 0 && len(entry.Definitions) > 0 && entry.Definitions[0].Shape.Folded == "" {
		first := entry.Definitions[0]
		lines = append(lines, w.deepestThatFits(func() {
			w.line("type " + first.Name + " = ")
			w.shape(first.Shape)
		})...)
	}
	return lines[:min(len(lines), briefLines)]
}

// deepestThatFits writes with as many levels of names spelled out as leave each line short.
func (w *writer) deepestThatFits(write func()) (lines []string) {
	for w.levels = briefLevels; ; w.levels-- {
		w.lines, lines = nil, nil
		write()
		fits := true
		for _, line := range w.lines {
			fits, lines = fits && len(line.Code) <= briefWidth, append(lines, clipped(line.Code))
		}
		if fits || w.levels == 0 {
			return lines
		}
	}
}

// clipped ends a long line after a whole field or value.
func clipped(code string) string {
	if len(code) <= briefWidth {
		return code
	}
	head := code[:briefWidth]
	if end := max(strings.LastIndex(head, "; "), strings.LastIndex(head, "| ")); end > 0 {
		return head[:end+2] + "…"
	}
	return strings.ToValidUTF8(head, "") + "…"
}
