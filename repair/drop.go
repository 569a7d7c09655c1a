package repair

import (
	"errors"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/drift"
)

// dropField takes a field out of its object, with one comma. The comments around it stay.
func (s *script) dropField(name *tsgo.Node, old string) ([]drift.Edit, error) {
	field := name.Parent
	switch {
	case !says(name, old) || !isField(field) || field.Name() != name:
		return nil, errUnknownForm
	case s.hasComment(field):
		return nil, errors.New("there is a comment inside it")
	case s.mayHaveEffect(field):
		return nil, errors.New("working out its value may have a side effect")
	}
	start, end, fields := s.start(field), field.End(), field.Parent.Properties()
	var commas []drift.Edit
	if before := strings.TrimRight(s.Source.Text[:start], " \t"); len(before) == field.Pos() && startsLine(s.Source.Text, field.Pos()-1, ',') {
		start = field.Pos() - 1 // , old: 1
	} else if comma := s.commaAfter(field); comma == end {
		end++
	} else if comma >= 0 { // old: 1 /* why */,
		commas = append(commas, s.edit(comma, comma+1, ""))
	} else if i := slices.Index(fields, field); i > 0 && field.Kind != tsgo.KindJsxAttribute { // the last one, with no comma of its own
		comma = s.commaAfter(fields[i-1])
		commas = append(commas, s.edit(comma, comma+1, ""))
	}
	start, end = s.withSpace(start, end)
	return append(commas, s.edit(start, end, "")), nil
}

// startsLine reports whether a mark stands at an offset, with only spaces before it on its line.
func startsLine(text string, offset int, mark byte) bool {
	return text[offset] == mark && strings.HasSuffix(strings.TrimRight(text[:offset], " \t"), "\n")
}

// commaAfter is the offset of the comma that follows a field, or -1.
func (s *script) commaAfter(field *tsgo.Node) int {
	if next := tsgo.SkipTrivia(s.Source.Text, field.End()); strings.HasPrefix(s.Source.Text[next:], ",") {
		return next
	}
	return -1
}

// withSpace widens a span that is to go: to its whole lines if it is alone on them, or else by the spaces on one side.
func (s *script) withSpace(start, end int) (int, int) {
	text := s.Source.Text
	before, after := strings.TrimRight(text[:start], " \t"), strings.TrimLeft(text[end:], " \t")
	if !strings.HasSuffix(before, "\n") && !strings.HasSuffix(before, "\r") {
		if strings.HasSuffix(before, "{") && strings.HasPrefix(after, "}") {
			return len(before), len(text) - len(after)
		} else if len(before) < start {
			return len(before), end
		}
	} else if rest := strings.TrimPrefix(strings.TrimPrefix(after, "\r"), "\n"); rest != after {
		return len(before), len(text) - len(rest)
	}
	return start, len(text) - len(after)
}

func (s *script) hasComment(node *tsgo.Node) bool {
	start, text := s.start(node), s.text(node)
	for i := range len(text) {
		if (strings.HasPrefix(text[i:], "//") || strings.HasPrefix(text[i:], "/*")) && s.IsInComment(start+i) {
			return true
		}
	}
	return false
}
