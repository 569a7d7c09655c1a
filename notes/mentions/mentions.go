// Package mentions is the second stage of checking a doc: it finds where the blocks name
// the API, in prose and in code, with the evidence for each and what each passage is about.
package mentions

import (
	"slices"

	"moddrift/internal/files"
	"moddrift/internal/parallel"
	"moddrift/notes/blocks"
	"moddrift/notes/known"
	"moddrift/notes/stated"
	"moddrift/surface"
)

// A Finder reads docs. It may be used from several goroutines.
type Finder struct {
	*known.Index
	snippets parallel.Memo[fragmentKey, analysis]
}

// A Doc is a page with what it names.
type Doc struct {
	*blocks.Page
	Source    *files.Source
	Relevance Relevance
	// Passages are in order, and leave out any section that is a changelog.
	Passages []Passage
	Mentions []*Mention
	// Members are all that it names.
	Members []*known.Member
	// Unknown are the names, spelled as events or methods are, that no release has.
	Unknown []Unknown
	// Forms are what a loader may refuse in its samples.
	Forms []surface.Form
	// Problems are the parts that could not be read.
	Problems []string
}

// Position places a span in the source.
func (d *Doc) Position(at blocks.Span) files.Position {
	return files.Position{Source: d.Source, Offset: at.Start, Length: at.End - at.Start}
}

// PlaceAt has no Passage where the offset is in none.
func (d *Doc) PlaceAt(offset int) Place {
	at, _ := slices.BinarySearchFunc(d.Passages, offset, func(p Passage, offset int) int { return p.End - offset - 1 })
	if at == len(d.Passages) || !d.Passages[at].Holds(offset) {
		return Place{}
	}
	p := &d.Passages[at]
	if at, _ := slices.BinarySearchFunc(p.Sentences, offset, func(s Sentence, offset int) int { return s.End - offset - 1 }); at < len(p.Sentences) {
		return p.Sentences[at].Place()
	}
	return Place{Passage: p}
}

// A Passage is a block with what was found in it.
type Passage struct {
	*blocks.Block
	// Sentences is empty in a code block, unless that is only an object.
	Sentences []Sentence
	// IsModCode is set on a code block that was analysed.
	IsModCode bool
	// Topics are the members that it names.
	Topics  Topics
	Section *Section
	// Heading opens its section, and LeadIn is the paragraph or code before it, or before its list. Both may be nil.
	Heading, LeadIn *Passage
	// Releases are those that a heading, a table's header or a lead-in names for it.
	Releases []Release
}

// Title is the start of its section's heading, and is empty if there is none.
func (p *Passage) Title() blocks.Span {
	if p.Heading == nil {
		return blocks.Span{}
	}
	return blocks.Between(p.Heading.Start, min(p.Heading.End, p.Heading.Start+blocks.ContextWidth))
}

// A Sentence is one with what was found in it.
type Sentence struct {
	blocks.Sentence
	Passage *Passage
	// Mentions are in order of position. InCode are those of its code spans that were analysed as code.
	Mentions, InCode []*Mention
	Topics           Topics
	// Releases are the versions that it names, but for what the doc was tested on.
	Releases []Release

	// words are the bare names that only a topic can give a meaning.
	words []word
	// snippets are the code spans that are analysed as code.
	snippets []blocks.Span
}

// MentionAt is the index of the first mention from an offset on.
func (s *Sentence) MentionAt(offset int) int {
	at, _ := slices.BinarySearchFunc(s.Mentions, offset, func(m *Mention, offset int) int { return m.Start - offset })
	return at
}

// Place is the sentence as a place.
func (s *Sentence) Place() Place { return Place{s.Passage, s} }

// A Place is where something stands in a doc. It has no Sentence in a code block.
type Place struct {
	Passage  *Passage
	Sentence *Sentence
}

// Setting is what the text there may be about.
func (p Place) Setting() Setting {
	section := p.Passage.Section
	setting := Setting{InBlock: p.Passage.Topics, InHeading: section.Subjects, InSection: section.topics, InOuterHeadings: section.outer}
	if p.Sentence != nil {
		setting[InSentence] = p.Sentence.Topics
	}
	if leadIn := p.Passage.LeadIn; leadIn != nil {
		setting[InLeadIn] = leadIn.Topics
	}
	return setting
}

// A Mention is one place where a doc names part of the API.
type Mention struct {
	// Span covers the whole code span that the name is in, if it is in one.
	blocks.Span
	In  Place
	Use *surface.Use
	// Member is nil for a field or a value.
	Member *known.Member
	// IsDoubtful marks a name that is as likely something else, such as Node's.
	// It sets a topic, but is not judged.
	IsDoubtful bool
}

// An Unknown is a name that may be a slip.
type Unknown struct {
	Name string
	// At is the name, and Extent its code span.
	At, Extent blocks.Span
	In         Place
}

// A reader makes one pass over one doc.
type reader struct {
	*Finder
	*Doc
	// statements are the versions that the doc states for itself.
	statements []stated.Statement
	// sentences is room for those still to be read, so that a block needs no allocation of its own.
	sentences []Sentence
}

// Find reads the blocks of a page that speak of the present.
func (f *Finder) Find(source *files.Source, page *blocks.Page, relevance Relevance, statements []stated.Statement) *Doc {
	r := &reader{Finder: f, Doc: &Doc{Page: page, Source: source, Relevance: relevance}, statements: statements}
	r.readSections()
	for _, m := range r.Mentions {
		if m.Member != nil && !slices.Contains(r.Members, m.Member) {
			r.Members = append(r.Members, m.Member)
		}
	}
	return r.Doc
}

// isAboutMods lets names count that other libraries share: Text, e.key, store.get.
func (r *reader) isAboutMods() bool { return r.Relevance >= Likely }
