package claims

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"moddrift/notes/blocks"
	"moddrift/notes/cues"
	"moddrift/notes/mentions"
)

// words yields the words of a span, in lower case.
func (r *reading) words(in blocks.Span) iter.Seq[blocks.Token] {
	page := blocks.Page{Text: r.lower}
	return page.Tokens(in, false)
}

// A number is one that could be a count.
type number struct {
	blocks.Span
	value int
}

// A survey is what one look at a sentence's words found.
type survey struct {
	numbers                []number
	hasDigits, hasNegation bool
	// hasKeyword is set by a word that may start a story with no member.
	hasKeyword bool
	commas     int
}

func (r *reading) survey(s *mentions.Sentence) (seen survey) {
	text, unattached := r.lower[:s.End], r.Unattached()
	for i := s.Start; i < len(text); i++ {
		c := text[i]
		if !blocks.IsNamePart(c) {
			if c == ',' {
				seen.commas++
			}
			// Other scripts have no words to look at, so a sentence with a name in it is tried.
			seen.hasNegation = seen.hasNegation || c >= 0xe3 && len(s.Mentions) > 0
			continue
		}
		start := i
		i = blocks.NameEnd(text, i)
		word := text[start:i]
		i--
		if value := countOf(word); value > 1 && r.Relevance == mentions.Sure {
			seen.numbers = append(seen.numbers, number{blocks.Between(start, i+1), value})
		}
		seen.hasDigits = seen.hasDigits || blocks.IsDigit(c) && strings.Count(word, ".") < 2 // not a version
		seen.hasNegation = seen.hasNegation || cues.IsNegation(word)
		seen.hasKeyword = seen.hasKeyword || unattached.MayStart(word, r.storiesFrom)
	}
	return seen
}

// countOf reads 15, fifteen and twenty-one. It is 0 for any other word.
func countOf(word string) int {
	const longest = 3
	switch {
	case blocks.IsDigit(word[0]) && len(word) <= longest:
		value, _ := strconv.Atoi(word)
		return value
	case !cues.MayBeNumber(word):
		return 0
	}
	first, second, _ := strings.Cut(word, "-")
	if tens := slices.Index(cues.Tens, first); tens > 0 {
		return 10*tens + max(0, slices.Index(cues.Units, second))
	}
	return max(0, slices.Index(cues.Units, word))
}

// clauseAround is the part of a sentence between semicolons, and within one cell of a row.
func (r *reading) clauseAround(s *mentions.Sentence, at blocks.Span) blocks.Span {
	const reach = 3 * blocks.ContextWidth
	clause := s.Span
	if cell := s.Block.CellAt(at.Start); cell < len(s.Block.Cells) {
		clause = s.Block.Cells[cell]
	}
	start, end := min(at.Start, max(clause.Start, at.Start-reach)), max(at.End, min(clause.End, at.End+reach))
	start += strings.LastIndexByte(r.Text[start:at.Start], ';') + 1
	if stop := strings.IndexByte(r.Text[at.End:end], ';'); stop >= 0 {
		end = at.End + stop
	}
	return blocks.Between(start, end)
}
