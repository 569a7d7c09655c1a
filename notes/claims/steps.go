package claims

import (
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/notes/blocks"
	"moddrift/notes/cues"
	"moddrift/notes/known"
	"moddrift/notes/mentions"
)

// readRetired finds set-up steps, in any kind of block. As with a removed member, the doc's version is no excuse.
func (r *reading) readRetired() {
	if r.Relevance != mentions.Sure {
		return
	}
	for _, advice := range r.Retired() {
		for _, name := range advice.Retired {
			for offset := range blocks.Occurrences(r.Text, name) {
				if in := r.PlaceAt(offset); in.Passage != nil {
					at := blocks.Between(offset, offset+len(name))
					if severity := r.stepSeverity(advice, at, in); severity > 0 {
						r.claimAdvice(advice, name, at, in, severity)
					}
				}
			}
		}
	}
}

// stepSeverity is none where the step's own words dismiss it, and a notice where those around it do.
func (r *reading) stepSeverity(advice *known.Advice, at blocks.Span, in mentions.Place) drift.Severity {
	const reach = 4 * blocks.ContextWidth
	dismisses := func(text blocks.Span, offset int) bool {
		words := r.Text[max(text.Start, min(offset, text.End)-reach):min(text.End, max(offset, text.Start)+reach)]
		return cues.Dismissed.In(words) || cues.Ignored.In(words) && !cues.Unless.In(words)
	}
	p := in.Passage
	around := []blocks.Span{p.Title()}
	if s := in.Sentence; s != nil {
		extent := at
		if i := slices.IndexFunc(s.Quoted, func(quote blocks.Span) bool { return quote.Holds(at.Start) }); i >= 0 {
			extent = s.Quoted[i]
		}
		if dismisses(s.Span, at.Start) || cues.DisownedBefore.In(s.Before(extent.Start)) || cues.DisownedAfter.In(s.After(extent.End)) {
			return 0
		}
		if cues.OldBefore.In(s.Before(extent.Start)) || cues.Negated.In(s.Before(extent.Start)) {
			return drift.Notice
		}
		for _, offset := range []int{s.Start - 1, s.End} {
			if next := r.PlaceAt(offset); next.Passage == p && next.Sentence != nil {
				around = append(around, next.Sentence.Span)
			}
		}
	} else if line, comment := r.Stanza(p.Block, at.Start); dismisses(line, at.Start) || dismisses(comment, at.Start) {
		return 0
	} else if intro := p.LeadIn; intro != nil && len(intro.Sentences) > 0 {
		last := &intro.Sentences[len(intro.Sentences)-1]
		// "Up to 2.1.N, turn them on first." dates the code after it, colon or not.
		if slices.ContainsFunc(last.Releases, func(release mentions.Release) bool {
			return !release.IsOpenEnded && r.IndexOf(release.Version) <= advice.Release
		}) {
			return drift.Notice
		}
		if r.EndsInColon(intro.Block) || !strings.Contains(r.At(last.Span), r.At(at)) {
			around = append(around, last.Span)
		}
	}
	if slices.ContainsFunc(around, func(text blocks.Span) bool { return dismisses(text, at.Start) }) {
		return drift.Notice
	}
	return drift.Warning
}
