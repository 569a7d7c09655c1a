package claims

import (
	"fmt"
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/internal/lists"
	"moddrift/notes/blocks"
	"moddrift/notes/cues"
	"moddrift/notes/known"
	"moddrift/notes/mentions"
	"moddrift/surface"
)

// A surfaceGroup is some surfaces that are named together: "the terminal and VS Code".
type surfaceGroup struct {
	blocks.Span
	names []string
}

// surfacesIn finds the surfaces in a stretch. A name may be written as two words.
func (r *reading) surfacesIn(in blocks.Span) (groups []surfaceGroup) {
	var last blocks.Token
	isOpen := false
	for word := range r.words(in) {
		name, _, _ := strings.Cut(word.Text, "-") // terminal-only
		at := blocks.Between(word.Start, word.Start+len(name))
		if len(last.Text) == len("vs") && slices.Contains(r.Surfaces(), last.Text+name) {
			name, at.Start = last.Text+name, last.Start
		}
		switch last = word; {
		case !slices.Contains(r.Surfaces(), name):
			isOpen = isOpen && slices.Contains([]string{"and", "or", "nor", "the", "app", "vs"}, name)
		case isOpen && !strings.ContainsAny(r.Text[groups[len(groups)-1].End:at.Start], ".:;()"):
			group := &groups[len(groups)-1]
			group.End, group.names = at.End, append(group.names, name)
		default:
			groups, isOpen = append(groups, surfaceGroup{at, []string{name}}), true
		}
	}
	return groups
}

// readSurfaces finds on which surfaces a sentence says that an element is missing.
func (r *reading) readSurfaces(s *mentions.Sentence) {
	if s.Block.Header != nil {
		r.readSurfaceCells(s)
	}
	elements := lists.Keep(s.Mentions, isElement)
	if near := r.subjectsIfAny(s); len(elements) == 0 && len(near) == 1 && near[0].Section == surface.Elements { // ## `Image` … Terminal only.
		elements = []*mentions.Mention{{Span: blocks.Between(s.Start, s.Start), Member: near[0]}}
	}
	if len(elements) == 0 {
		return
	}
	groups := r.surfacesIn(s.Span)
	for i, group := range groups[:min(len(groups), maxFarMembers)] {
		clause := r.clauseAround(s, group.Span)
		before, after := r.Text[clause.Start:group.Start], r.Text[group.End:clause.End]
		// A cell that is nothing but surfaces lists all of them.
		isCell := s.Block.Header != nil && cues.OnlyMarks.In(before+after) && s.Block.CellAt(group.Start) > 0
		addsNext := cues.AddsNext.In(after)
		said, isOfNext := notOn, addsNext || cues.LacksNext.In(after)
		if isCell || cues.OnlyOn.In(before) || cues.OnlyAfter.In(after) {
			said = onlyOn
		} else if addsNext {
			said = hintedOnly
		}
		if strings.HasSuffix(before, "` (") && strings.HasPrefix(after, ")") { // `Image` (terminal)
			if at := slices.IndexFunc(elements, func(m *mentions.Mention) bool { return m.End == group.Start-len("` (") }); at >= 0 {
				r.claimSurfaces(s, group.Span, elements[at].Member, group.names, hintedOnly)
			}
		}
		if said == notOn && !isOfNext && !cues.NotOn.In(before) {
			continue
		}
		// The elements are those since the last surfaces, or else those up to the next.
		start, end := clause.Start, clause.End
		if i > 0 && cues.OnlyAfter.In(r.Opening(blocks.Between(groups[i-1].End, s.End))) {
			start = max(start, groups[i-1].End)
		}
		if i+1 < len(groups) {
			end = min(end, groups[i+1].Start)
		}
		meant := lists.Keep(elements, func(m *mentions.Mention) bool { return start <= m.Start && m.Start <= group.Start })
		if isOfNext || meant == nil {
			meant = lists.Keep(elements, func(m *mentions.Mention) bool { return group.End <= m.Start && m.Start < end })
		}
		if meant == nil && !isOfNext {
			meant = lists.Keep(elements, func(m *mentions.Mention) bool {
				return len(elements) == 1 && s.MentionAt(clause.Start) == s.MentionAt(clause.End) || s.Block.Header != nil && s.Block.CellAt(m.Start) == 0
			})
		}
		for _, element := range meant {
			r.claimSurfaces(s, group.Span, element.Member, group.names, said)
		}
	}
}

func isElement(m *mentions.Mention) bool {
	return m.Member != nil && m.Member.Section == surface.Elements
}

// subjectsIfAny is subjects, and is quick where no element is in sight.
func (r *reading) subjectsIfAny(s *mentions.Sentence) mentions.Topics {
	hasElement := func(topics mentions.Topics) bool {
		return slices.ContainsFunc(topics, func(m *known.Member) bool { return m.Section == surface.Elements })
	}
	if !hasElement(s.Passage.Topics) && !hasElement(s.Passage.Section.Subjects) {
		return nil
	}
	return r.subjects(s)
}

// noCells lists the cells of a row that say no.
func (r *reading) noCells(row *blocks.Block) (cells []int) {
	const longest = 20
	hasMarks := func(cell blocks.Span) bool { return blocks.ContainsAny(r.At(cell), "✓", "✔", "✅", "●") }
	for i, cell := range row.Cells[:min(len(row.Cells), len(row.Header.Cells))] {
		// Beside ticks, an empty cell is a no.
		if text := r.At(cell); i > 0 && len(text) <= longest && (cues.NoCell.In(text) || strings.TrimSpace(text) == "" && slices.ContainsFunc(row.Cells, hasMarks)) {
			cells = append(cells, i)
		}
	}
	return cells
}

// readSurfaceCells takes a table of elements against surfaces, either way round.
func (r *reading) readSurfaceCells(s *mentions.Sentence) {
	row, header := s.Block, s.Block.Header
	if !slices.ContainsFunc(s.Mentions, isElement) && len(r.surfacesIn(row.Cells[0])) == 0 {
		return
	}
	for _, cell := range r.noCells(row) {
		for _, labels := range [][2]blocks.Span{{row.Cells[0], header.Cells[cell]}, {header.Cells[cell], row.Cells[0]}} {
			for _, group := range r.surfacesIn(labels[1]) {
				for t := range r.Tokens(labels[0], true) {
					if element := r.Capitalised(t.Text); element != nil && element.Section == surface.Elements {
						r.claimSurfaces(s, row.Cells[cell], element, group.names, notOn)
					}
				}
			}
		}
	}
}

// An availability is what a doc says of an element and some surfaces.
type availability uint8

const (
	notOn availability = iota
	onlyOn
	// hintedOnly may just name the surfaces that matter to the author.
	hintedOnly
)

// claimSurfaces says that an element is on none of some surfaces, or on just those.
func (r *reading) claimSurfaces(s *mentions.Sentence, at blocks.Span, element *known.Member, named []string, said availability) {
	isOnly := said != notOn
	if r.Relevance != mentions.Sure && !slices.Contains(s.Topics, element) {
		return
	}
	drawnOn := func(release int) []string {
		return lists.Keep(r.Surfaces(), func(name string) bool {
			return r.Sets().Of(known.Elements, name)[0].Rosters()[release].Has(element.Name)
		})
	}
	denied := func(release int) []string {
		return lists.Keep(drawnOn(release), func(name string) bool { return slices.Contains(named, name) != isOnly })
	}
	holds, wasSo := make([]bool, len(r.History)), false
	for i := range holds {
		on := drawnOn(i)
		holds[i] = denied(i) == nil
		// Before the element came, any such claim was true for no reason.
		wasSo = wasSo || holds[i] && len(on) > 0 && (!isOnly || len(on) == len(named))
	}
	if !wasSo || said == hintedOnly && !r.holdsSinceFrom(holds) {
		return
	}
	r.claims = append(r.claims, Claim{at, s.Place(), holds, drift.Warning, func(target, changed int) drift.Finding {
		since := "since a change made " + r.dating(changed).String()
		return drift.Finding{Rule: drift.StaleDenial, Member: element.Name, Cause: fmt.Sprintf("%s is on %s too, %s", element.Name, drift.List(denied(target), "and"), since)}
	}})
}
