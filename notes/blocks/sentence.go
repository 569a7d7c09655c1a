package blocks

import (
	"iter"
	"slices"
	"strings"
)

// A Sentence is the unit that can speak of the past or make a claim. A table row
// is one, and so is a heading.
type Sentence struct {
	Span
	Quoted []Span
	Block  *Block
	page   *Page
}

var abbreviations = []string{"e.g", "i.e", "vs", "cf", "ver"}

// wideStop ends a sentence in Chinese and Japanese. Its first byte is 0xe3.
const wideStop = "。"

var mayEndSentence = [256]bool{'.': true, '!': true, '?': true, sentenceBreak: true, 0xe3: true}

// Sentences divides a block.
func (p *Page) Sentences(in *Block) iter.Seq[Sentence] {
	return func(yield func(Sentence) bool) {
		start, first, next := in.Start, 0, 0
		for i := in.Start; i < in.End && in.Kind == Paragraph; i++ {
			if !mayEndSentence[p.Text[i]] {
				continue
			}
			for next < len(in.Quoted) && in.Quoted[next].End <= i {
				next++
			}
			if next < len(in.Quoted) && in.Quoted[next].Holds(i) {
				continue
			}
			if length := p.stopAt(start, i, in.End); length > 0 {
				if !yield(Sentence{Span{start, i + length}, in.Quoted[first:next], in, p}) {
					return
				}
				start, first = i+length, next
			}
		}
		if start < in.End {
			yield(Sentence{Span{start, in.End}, in.Quoted[first:], in, p})
		}
	}
}

// stopAt is the length of the mark that ends a sentence at an offset, or 0.
func (p *Page) stopAt(start, stop, limit int) int {
	switch {
	case p.Text[stop] == sentenceBreak:
		return 1
	case strings.HasPrefix(p.Text[stop:limit], wideStop):
		return len(wideStop)
	case p.Text[stop] == wideStop[0]:
		return 0
	}
	after := strings.TrimLeft(p.Text[stop+1:min(limit, stop+5)], `*_)"'`)
	before := p.Text[max(start, stop-4):stop]
	if after == "" || after[0] > ' ' || slices.Contains(abbreviations, before[strings.LastIndexAny(before, " (\n")+1:]) {
		return 0
	}
	return 1
}

// ContextWidth is how far before or after a name its wording is read, in bytes.
const ContextWidth = 80

// Text is the whole sentence.
func (s *Sentence) Text() string { return s.page.At(s.Span) }

// Before is the sentence's text just ahead of an offset.
func (s *Sentence) Before(offset int) string {
	return s.page.Text[min(offset, max(s.Start, offset-ContextWidth)):offset]
}

// After is the sentence's text from an offset on.
func (s *Sentence) After(offset int) string {
	return s.page.Text[offset:max(offset, min(s.End, offset+ContextWidth))]
}

// Around is the text near a span, in lower case.
func (s *Sentence) Around(at Span) string { return Lower(s.Before(at.Start) + " " + s.After(at.End)) }

// Column is the heading of the column that an offset is in, in lower case.
func (s *Sentence) Column(offset int) string {
	header, at := s.Block.Header, s.Block.CellAt(offset)
	if header == nil || at >= len(header.Cells) {
		return ""
	}
	return Lower(strings.Trim(s.page.Opening(header.Cells[at]), " *_`"))
}
