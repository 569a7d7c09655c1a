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

// readTopics gives one notice for an advisory whose member the doc names without telling the old story.
func (r *reading) readTopics() {
	for _, m := range r.Mentions {
		if m.Member == nil || m.IsDoubtful {
			continue
		}
		for _, advice := range m.Member.Advice() {
			if advice.Release <= r.from || r.told[advice] {
				continue
			}
			if subject, isMeant := r.subjectAt(m, advice); isMeant {
				r.claimAdvice(advice, subject, blocks.Between(m.Use.At.Offset, m.Use.At.End().Offset), m.In, drift.Notice)
			}
		}
	}
}

// subjectAt finds the advisory's member at a mention. One that only names a much used member, such
// as ui.render, need not hear of each lesser change to it, so for those it takes a word on the topic.
func (r *reading) subjectAt(m *mentions.Mention, advice *known.Advice) (string, bool) {
	isLesser := advice.Severity == drift.Notice.String()
	if isLesser && len(advice.TopicWords) == 0 {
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

// readStories finds the sentences that tell the old story of a member which they speak of.
func (r *reading) readStories(s *mentions.Sentence) {
	if p := s.Passage; len(s.Mentions)+len(s.InCode)+len(p.Topics)+len(p.Section.Subjects) == 0 {
		return
	}
	var words advisories.Words
	var found []*known.Advice
	for _, member := range r.subjects(s) {
		for _, advice := range member.Advice() {
			if advice.Release <= r.storiesFrom || advice.StaleWords == nil || slices.Contains(found, advice) {
				continue
			}
			if words == "" {
				words = r.wordsOf(s)
			}
			if tells(advice.StaleWords, words) {
				at := r.opening(s)
				if i := slices.IndexFunc(s.Mentions, func(m *mentions.Mention) bool { return m.Member == member }); i >= 0 {
					at = s.Mentions[i].Span
				}
				subject := advice.Subjects[slices.IndexFunc(advice.Subjects, func(s known.Subject) bool { return s.Top == member.Name })]
				found = append(found, advice)
				r.claimStory(advice, subject.Name, at, s)
			}
		}
	}
}

func tells(stories []advisories.Story, words advisories.Words) bool {
	for _, story := range stories {
		if story.IsToldIn(words) {
			return true
		}
	}
	return false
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

// readUnattached finds the stories that need no member.
func (r *reading) readUnattached(s *mentions.Sentence) {
	if r.Relevance != mentions.Sure {
		return
	}
	words := r.wordsOf(s)
	for _, advice := range r.Unattached().All {
		if advice.Release > r.storiesFrom && tells(advice.StaleAnywhere, words) {
			r.claimStory(advice, advice.Name(), r.keywordIn(s, advice), s)
		}
	}
}

// keywordIn places a story in a sentence, which may run over several lines.
func (r *reading) keywordIn(s *mentions.Sentence, advice *known.Advice) blocks.Span {
	for word := range r.words(s.Span) {
		if slices.ContainsFunc(advice.Keywords, func(keyword string) bool { return strings.HasPrefix(word.Text, keyword) }) {
			return word.Span
		}
	}
	return r.opening(s)
}

// opening is a sentence's first line.
func (r *reading) opening(s *mentions.Sentence) blocks.Span {
	text := strings.TrimLeft(s.Text(), " \t\n")
	line, _, _ := strings.Cut(text, "\n")
	return blocks.Between(s.End-len(text), s.End-len(text)+len(strings.TrimSpace(line)))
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
	r.told[advice] = true
	r.claims = append(r.claims, Claim{at, in, advice.Holds, severity, func(int, int) drift.Finding {
		return drift.Finding{Rule: drift.BehaviourChanged, Member: member, Advisory: advice.ID, Dating: drift.Dating{Version: r.History[advice.Release].Version}, Cause: advice.Cause}
	}})
}
