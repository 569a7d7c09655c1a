package claims

import (
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/notes/blocks"
	"moddrift/notes/cues"
	"moddrift/notes/known"
	"moddrift/notes/mentions"
	"moddrift/snapshots/advisories"
)

// readAdvice finds the passages that tell an advisory's old story, and the steps that one has retired.
// A doc that only names an advisory's member gets one notice.
func (r *reading) readAdvice() {
	first := len(r.claims)
	told := map[*known.Advice]bool{}
	if r.Relevance == mentions.Sure {
		r.readRetired()
		r.readUnattached(told)
	}
	for i := range r.Passages {
		for j := range r.Passages[i].Sentences {
			r.readStories(&r.Passages[i].Sentences[j], told)
		}
	}
	isNew := func(a *known.Advice) bool { return a.Release > r.from && !told[a] }
	for _, m := range r.Mentions {
		if m.Member == nil || m.IsDoubtful {
			continue
		}
		for _, advice := range m.Member.Advice() {
			if subject, isMeant := r.subjectAt(m, advice, isNew); isMeant {
				told[advice] = true
				r.claimAdvice(advice, subject, blocks.Between(m.Use.At.Offset, m.Use.At.End().Offset), m.In, drift.Notice)
			}
		}
	}
	slices.SortStableFunc(r.claims[first:], func(a, b Claim) int { return a.At.Start - b.At.Start })
}

// subjectAt finds the advisory's member at a mention. One that only names a much used member, such
// as ui.render, need not hear of each lesser change to it, so for those it takes a word on the topic.
func (r *reading) subjectAt(m *mentions.Mention, advice *known.Advice, isWanted func(*known.Advice) bool) (string, bool) {
	isLesser := advice.Severity == drift.Notice.String()
	if isLesser && len(advice.TopicWords) == 0 || !isWanted(advice) {
		return "", false
	}
	const reach = 4 * blocks.ContextWidth
	near := m.In.Passage.Span
	if m.In.Sentence != nil {
		near = m.In.Sentence.Span
	} else if isLesser {
		near, _ = r.Stanza(m.In.Passage.Block, m.Use.At.Offset)
	}
	near = blocks.Between(max(near.Start, m.Use.At.Offset-reach), min(near.End, m.Use.At.Offset+reach))
	if isLesser && !blocks.ContainsAny(r.lower[near.Start:near.End], advice.Topic...) {
		return "", false
	}
	for _, subject := range advice.Subjects {
		if subject.Top == m.Member.Name && strings.Contains(r.At(near), subject.Field) {
			return subject.Name, true
		}
	}
	return "", false
}

func (r *reading) readStories(s *mentions.Sentence, told map[*known.Advice]bool) {
	if p := s.Passage; len(s.Mentions)+len(s.InCode)+len(p.Setting[mentions.InBlock])+len(p.Setting[mentions.InHeading]) == 0 {
		return
	}
	var words advisories.Words
	var found []*known.Advice
	for _, member := range r.subjects(s) {
		for _, advice := range member.Advice() {
			if advice.Release <= r.from || advice.StaleWords == nil || slices.Contains(found, advice) {
				continue
			}
			if words == "" {
				words = r.wordsOf(s)
			}
			if tells(advice.StaleWords, words) {
				at := s.Span
				if i := slices.IndexFunc(s.Mentions, func(m *mentions.Mention) bool { return m.Member == member }); i >= 0 {
					at = s.Mentions[i].Span
				}
				subject := advice.Subjects[slices.IndexFunc(advice.Subjects, func(s known.Subject) bool { return s.Top == member.Name })]
				found, told[advice] = append(found, advice), true
				r.claimStory(advice, subject.Name, at, s)
			}
		}
	}
}

func tells(stories []advisories.Story, words advisories.Words) bool {
	return slices.ContainsFunc(stories, func(story advisories.Story) bool { return story.IsToldIn(words) })
}

// wordsOf spells out a row's cells that say no, so that a story can match them: "not mobile".
func (r *reading) wordsOf(s *mentions.Sentence) advisories.Words {
	text := s.Text()
	if header := s.Block.Header; header != nil && len(r.surfacesIn(header.Span)) > 0 {
		for _, cell := range r.noCells(s.Block) {
			text += " not " + r.Opening(header.Cells[cell])
		}
	}
	return advisories.WordsOf(text)
}

// readUnattached finds the stories that need no member, by a word that each must have.
func (r *reading) readUnattached(told map[*known.Advice]bool) {
	for _, advice := range r.Unattached() {
		if advice.Release <= r.from {
			continue
		}
		var tried []*mentions.Sentence
		for _, keyword := range advice.Keywords {
			for from := 0; len(tried) < maxFarMembers; {
				found := strings.Index(r.lower[from:], keyword)
				if found < 0 {
					break
				}
				at := blocks.Between(from+found, from+found+len(keyword))
				from = at.End
				if s := r.PlaceAt(at.Start).Sentence; s != nil && !blocks.IsLower(r.ByteAt(at.Start-1)) && !slices.Contains(tried, s) {
					if tried = append(tried, s); tells(advice.StaleAnywhere, r.wordsOf(s)) {
						told[advice] = true
						r.claimStory(advice, advice.Name(), at, s)
					}
				}
			}
		}
	}
}

// claimStory lowers a story that may be told as history, or in a doc that may be about something else.
func (r *reading) claimStory(advice *known.Advice, member string, at blocks.Span, s *mentions.Sentence) {
	severity := drift.Warning
	namesChange := slices.ContainsFunc(s.Releases, func(release mentions.Release) bool { return r.IndexOf(release.Version) >= advice.Release })
	if namesChange || r.Relevance != mentions.Sure || cues.UsedTo.In(s.Text()) {
		severity = drift.Notice
	}
	r.claimAdvice(advice, member, at, s.Place(), severity)
}

func (r *reading) claimAdvice(advice *known.Advice, member string, at blocks.Span, in mentions.Place, severity drift.Severity) {
	r.claims = append(r.claims, Claim{at, in, advice.Holds, severity, func(int, int) drift.Finding {
		return drift.Finding{Rule: drift.BehaviourChanged, Member: member, Advisory: advice.ID, Dating: drift.Dating{Version: r.History[advice.Release].Version}, Cause: advice.Cause}
	}})
}

// readRetired finds set-up steps, in any kind of block. As with a removed member, the doc's version is no excuse.
func (r *reading) readRetired() {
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
