// Package claims is the third stage of checking a doc: it reads what the doc asserts beyond
// its names. Each claim says on which releases it is true, and that is all that judging needs.
package claims

import (
	"slices"

	"moddrift/drift"
	"moddrift/internal/parallel"
	"moddrift/notes/blocks"
	"moddrift/notes/known"
	"moddrift/notes/mentions"
)

// A Claim is something that a doc says, and that is true on some release.
type Claim struct {
	At blocks.Span
	In mentions.Place
	// Holds says, for each release, whether it is true there.
	Holds []bool
	// Severity is a warning, or a notice where the doc may mean something else.
	Severity drift.Severity
	// Explain words the finding for a release on which it does not hold. changed is
	// the release that made the difference. The finding has no place, severity or targets.
	Explain func(target, changed int) drift.Finding
}

// A Mistake is something that a doc says, and that was never true.
type Mistake struct {
	At      blocks.Span
	Finding drift.Finding
}

// A Reader reads claims. It may be used from several goroutines.
type Reader struct {
	*known.Index
	limitChanges parallel.Memo[limitKey, *limitChange]
	resultHolds  parallel.Memo[resultKey, []bool]
}

// A reading is one pass over one doc.
type reading struct {
	*Reader
	*mentions.Doc
	// from is the index of the release that the author last saw.
	from int
	// storiesFrom is the release after which a change makes its old story stale.
	storiesFrom int
	// lower is the text in lower case.
	lower string
	// spareItems is a buffer for the names of a list.
	spareItems []item
	// told are the advisories that have a claim.
	told     map[*known.Advice]bool
	claims   []Claim
	mistakes []Mistake
}

// Read lists a doc's claims, and its mistakes. A doc that is undated may be older than from.
func (c *Reader) Read(doc *mentions.Doc, from int, isUndated bool) ([]Claim, []Mistake) {
	r := &reading{Reader: c, Doc: doc, from: from, lower: blocks.Lower(doc.Text), told: map[*known.Advice]bool{}}
	if !isUndated {
		r.storiesFrom = from
	}
	var lastNamed []*mentions.Mention
	for i := range doc.Passages {
		p := &doc.Passages[i]
		if lastNamed = nil; p.Heading != nil && len(p.Heading.Sentences) > 0 {
			lastNamed = p.Heading.Sentences[0].Mentions
		}
		for i := range p.Sentences {
			s := &p.Sentences[i]
			r.readReleases(s, lastNamed)
			if len(s.Mentions) > 0 {
				lastNamed = s.Mentions
			}
			if doc.Relevance >= mentions.Likely {
				r.readSentence(s)
			}
		}
	}
	if doc.Relevance >= mentions.Likely {
		r.readBlockLists()
		r.readRetired()
		r.readTopics()
	}
	return r.claims, r.mistakes
}

// readSentence looks at each word once, and reads on only where a kind of claim can be.
func (r *reading) readSentence(s *mentions.Sentence) {
	seen := r.survey(s)
	for _, number := range seen.numbers {
		r.readCount(s, number)
	}
	if seen.hasDigits {
		r.readLimits(s)
	}
	if seen.hasKeyword {
		r.readUnattached(s)
	}
	if seen.hasNegation {
		r.readDenials(s)
		r.readDeniedFields(s)
	}
	r.readResult(s)
	r.readSurfaces(s)
	r.readStories(s)
	// Names that are not in backticks make a list only beside a member, or if there are many.
	if len(s.Quoted) > 0 || len(s.Mentions) > 0 || seen.commas >= longList-1 {
		r.readLists(s)
	}
}

// holdsSinceFrom reports whether the author can have seen the claim to be true.
func (r *reading) holdsSinceFrom(holds []bool) bool { return slices.Contains(holds[r.from:], true) }

func (r *reading) dating(release int) drift.Dating { return drift.DatingOf(r.History, release) }
