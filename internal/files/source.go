package files

import (
	"cmp"
	"sort"
	"strings"
	"sync"
	"unicode/utf16"
)

// A Source is the text of a file that is being checked.
type Source struct {
	// Path is relative to the working directory, with slashes.
	Path string
	Text string

	once       sync.Once
	lineStarts []int
	// units[i] is the number of UTF-16 units before byte i*stride, so that a
	// column on a very long line costs no more than one on a short line.
	units []int
}

// A Position is a place in a source. The zero Position is nowhere.
type Position struct {
	Source *Source
	// Offset counts bytes of the source's text.
	Offset int
	// Length is the number of bytes that the place covers, or 0 if only its start is known.
	Length int
}

// Start is the place without its length. It is the key under which "a.b" and "a.b.c" are one place.
func (p Position) Start() Position { return Position{Source: p.Source, Offset: p.Offset} }

const stride = 1024

func (s *Source) index() {
	s.lineStarts = make([]int, 1, 1+strings.Count(s.Text, "\n"))
	for i := range len(s.Text) {
		if c := s.Text[i]; c == '\n' || c == '\r' && !strings.HasPrefix(s.Text[i+1:], "\n") {
			s.lineStarts = append(s.lineStarts, i+1)
		}
	}
	s.units = []int{0}
	for end := stride; end <= len(s.Text); end += stride {
		s.units = append(s.units, s.units[len(s.units)-1]+countUnits(s.Text[end-stride:end]))
	}
}

// countUnits counts by leading bytes, so text may start or end inside a character.
func countUnits(text string) int {
	count := 0
	for i := range len(text) {
		switch c := text[i]; {
		case c >= 0xf0:
			count += utf16.RuneLen(0x10000)
		case c&0xc0 != 0x80:
			count++
		}
	}
	return count
}

func (s *Source) unitsBefore(offset int) int {
	return s.units[offset/stride] + countUnits(s.Text[offset/stride*stride:offset])
}

// Line counts from 1.
func (p Position) Line() int {
	p.Source.once.Do(p.Source.index)
	return sort.SearchInts(p.Source.lineStarts, p.Offset+1)
}

// Column counts UTF-16 units from 1, as editors and SARIF do.
func (p Position) Column() int {
	start := p.Source.lineStartOf(p)
	return p.Source.unitsBefore(p.Offset) - p.Source.unitsBefore(start) + 1
}

func (s *Source) lineStartOf(p Position) int { return s.LineStart(p.Line()) }

// LineStart is the offset of a line, which counts from 1.
func (s *Source) LineStart(line int) int {
	s.once.Do(s.index)
	return s.lineStarts[min(line, len(s.lineStarts))-1]
}

// Around returns the position's line, split at the position.
func (p Position) Around() (before, after string) {
	line, end := p.Line(), len(p.Source.Text)
	if line < len(p.Source.lineStarts) {
		end = p.Source.lineStarts[line]
	}
	return p.Source.Text[p.Source.lineStartOf(p):p.Offset], strings.TrimRight(p.Source.Text[p.Offset:end], "\r\n")
}

// Compare orders positions by file, then by place in it.
func (p Position) Compare(other Position) int {
	if order := strings.Compare(p.Source.Path, other.Source.Path); order != 0 {
		return order
	}
	if p.Source != other.Source { // either may be an excerpt
		return cmp.Or(p.Line()-other.Line(), p.Column()-other.Column())
	}
	return p.Offset - other.Offset
}

// Text is what the position covers.
func (p Position) Text() string { return p.Source.Text[p.Offset : p.Offset+p.Length] }

// End is the place just after it.
func (p Position) End() Position { return Position{Source: p.Source, Offset: p.Offset + p.Length} }
