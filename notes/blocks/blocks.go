// Package blocks is the first stage of checking a doc: it divides Markdown into
// blocks, sentences and tokens, and finds the JavaScript in it. It knows nothing of the API.
package blocks

import (
	"slices"
	"strings"
)

// A Span is a range of bytes in the doc.
type Span struct{ Start, End int }

// Between makes a span.
func Between(start, end int) Span { return Span{start, end} }

// Holds reports whether an offset is in the span.
func (s Span) Holds(offset int) bool { return s.Start <= offset && offset < s.End }

// AnyHolds takes spans that are in order and do not overlap.
func AnyHolds(spans []Span, offset int) bool {
	at := firstEndingAfter(spans, offset)
	return at < len(spans) && spans[at].Holds(offset)
}

func firstEndingAfter(spans []Span, offset int) int {
	at, _ := slices.BinarySearchFunc(spans, offset, func(s Span, offset int) int { return s.End - offset - 1 })
	return at
}

// A Kind is what sort of block one is.
type Kind uint8

// The kinds.
const (
	Paragraph Kind = iota
	Heading
	TableRow
	Code
)

// A Block is a run of text that Markdown does not divide further.
type Block struct {
	Span
	Kind Kind
	// IsListed is set inside a list or a table, which the block before introduces.
	IsListed bool
	// List numbers the list of which the block opens an item. It is 0 for any other block.
	List int
	// Level is a heading's. A title in the frontmatter has level 0.
	Level int
	// Language is a code block's, in lower case.
	Language string
	// Scripts are the parts of a code block that may be JavaScript.
	Scripts []Script
	// Quoted are the insides of its code spans.
	Quoted []Span
	Cells  []Span
	// Header is the first row of a later row's table.
	Header *Block
}

// CellAt is the index of the cell that an offset is in, or of the next.
func (b *Block) CellAt(offset int) int { return firstEndingAfter(b.Cells, offset) }

// A Page is a parsed doc. Its text is the source with all that a reader does not
// see turned into spaces, so an offset in one is the same offset in the other.
type Page struct {
	Text     string
	Blocks   []*Block
	Comments []Span
}

// At is the text of a span.
func (p *Page) At(s Span) string { return p.Text[s.Start:s.End] }

// ByteAt is a space outside the text.
func (p *Page) ByteAt(offset int) byte {
	if offset < 0 || offset >= len(p.Text) {
		return ' '
	}
	return p.Text[offset]
}

// BlockAt is nil between blocks.
func (p *Page) BlockAt(offset int) *Block {
	at, _ := slices.BinarySearchFunc(p.Blocks, offset, func(b *Block, offset int) int { return b.End - offset - 1 })
	if at < len(p.Blocks) && p.Blocks[at].Holds(offset) {
		return p.Blocks[at]
	}
	return nil
}

// Opening is the start of a span, as far as wording is read.
func (p *Page) Opening(s Span) string { return p.Text[s.Start:min(s.End, s.Start+ContextWidth)] }

// EndsInColon reports whether a block introduces the next.
func (p *Page) EndsInColon(b *Block) bool {
	text := strings.TrimRight(p.Text[max(b.Start, b.End-ContextWidth):b.End], " \r\n*_")
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
}
