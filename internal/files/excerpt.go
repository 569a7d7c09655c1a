package files

import "strings"

// Excerpt moves places into copies of their sources in which all other lines are empty, so that the
// whole texts can be let go. Their lines and columns stay the same, and their offsets do not.
func Excerpt(places []*Position) {
	bySource := map[*Source][]*Position{}
	for _, at := range places {
		if at.Source != nil {
			bySource[at.Source] = append(bySource[at.Source], at)
		}
	}
	for source, places := range bySource {
		isKept := map[int]bool{}
		for _, at := range places {
			for line := at.Line(); line <= at.End().Line(); line++ {
				isKept[line] = true
			}
		}
		var text strings.Builder
		shifts := map[int]int{}
		for i, start := range source.lineStarts {
			if len(shifts) == len(isKept) {
				break
			}
			if !isKept[i+1] {
				text.WriteString(" \n") // with no space, a lone CR before it would make one line break of two
				continue
			}
			end := len(source.Text)
			if i+1 < len(source.lineStarts) {
				end = source.lineStarts[i+1]
			}
			shifts[i+1] = text.Len() - start
			text.WriteString(source.Text[start:end])
		}
		excerpt := &Source{Path: source.Path, Text: strings.Clone(text.String())}
		for _, at := range places {
			at.Source, at.Offset = excerpt, at.Offset+shifts[at.Line()]
		}
	}
}
