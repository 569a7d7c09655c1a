package mentions

import (
	"path"
	"slices"
	"strings"

	"moddrift/internal/lists"
	"moddrift/notes/blocks"
	"moddrift/notes/cues"
	"moddrift/surface"
)

// IsChangelog reports whether a file is, by its name, a record of the past.
func IsChangelog(path string) bool {
	return blocks.ContainsAny(strings.ToLower(path), "change", "release") && cues.ChangelogName.In(path)
}

// Present lists the blocks outside any section that is a changelog. A file named
// HISTORY or NEWS is one if a version or a date heads a section, and is otherwise a guide.
func Present(path string, page *blocks.Page) []*blocks.Block {
	isEntry := func(b *blocks.Block) bool { return b.Kind == blocks.Heading && cues.LogEntry.In(page.Opening(b.Span)) }
	if blocks.ContainsAny(strings.ToLower(path), "changes", "history", "news", "releases") && cues.LogName.In(path) && slices.ContainsFunc(page.Blocks, isEntry) {
		return nil
	}
	present := make([]*blocks.Block, 0, len(page.Blocks))
	var changelog *blocks.Block
	for _, b := range page.Blocks {
		if b.Kind == blocks.Heading && (changelog == nil || b.Level <= changelog.Level) {
			title := page.Opening(b.Span)
			if changelog = nil; blocks.ContainsAny(blocks.Lower(title), "log", "notes", "history") && cues.ChangelogHeading.In(title) {
				changelog = b
			}
		}
		if changelog == nil {
			present = append(present, b)
		}
	}
	return present
}

// A Section is a heading and what it passes down to the blocks under it.
type Section struct {
	// Subjects are the heading's topics or, if it has none, those of an opening block that names few.
	Subjects Topics

	level int
	// own are the heading's topics, outer those of the headings above it, and topics those of its blocks.
	own, outer, topics Topics
	releases           []Release
}

func (r *reader) readSections() {
	present := Present(r.Source.Path, r.Page)
	r.Passages = make([]Passage, len(present))
	for i, b := range present {
		r.Passages[i].Block = b
	}
	open := []*Section{{level: -1, own: r.titleTopics(r.Source.Path)}}
	for rest := r.Passages; len(rest) > 0; {
		length := 1
		for length < len(rest) && rest[length].Kind != blocks.Heading {
			length++
		}
		here := open[0]
		if first := &rest[0]; first.Kind == blocks.Heading {
			for open[len(open)-1].level >= first.Level {
				open = open[:len(open)-1]
			}
			above := open[len(open)-1]
			here = &Section{level: first.Level, outer: above.outer.Plus(above.own), releases: above.releases}
		}
		// The members come first, since a bare word may stand before the member that it belongs to.
		r.findMembers(here, rest[:length])
		r.settleSection(here, rest[:length])
		open, rest = append(open, here), rest[length:]
	}
}

// titleTopics reads the file's name, which is a note's title in a vault.
func (f *Finder) titleTopics(file string) Topics {
	name := path.Base(file)
	name = strings.TrimPrefix(strings.TrimSuffix(name, path.Ext(name)), "$.")
	switch noun, _, isDotted := strings.Cut(name, "."); {
	case isDotted && f.IsOwnNoun(noun):
		return Topics{}.With(f.Member(surface.Events, name), f.Member(surface.Methods, "$."+name))
	case !isDotted && blocks.HasHump(name):
		return Topics{}.With(f.Capitalised(name))
	}
	return nil
}

// maxOpeningTopics tells an opening that names its subject from one that lists many things.
const maxOpeningTopics = 2

// findMembers scans a section's blocks, and notes what the section as a whole is about.
func (r *reader) findMembers(here *Section, passages []Passage) {
	for i := range passages {
		p := &passages[i]
		if p.Section = here; passages[0].Kind == blocks.Heading {
			p.Heading = &passages[0]
		}
		if p.Kind != blocks.Code {
			r.scanProse(p)
		}
	}
	here.Subjects = here.own
	var before Topics
	for i := range passages {
		p := &passages[i]
		switch p.Kind {
		case blocks.Heading:
			if r.isAboutMods() && strings.Contains(blocks.Lower(r.At(p.Span)), surface.HookBudget) {
				p.Topics = p.Topics.With(r.Member(surface.Hook, surface.HookBudget))
			}
			here.own, here.Subjects = p.Topics, p.Topics
			if len(p.Sentences) > 0 && len(p.Sentences[0].Releases) > 0 && cues.ChangeHeading.In(r.At(p.Span)) {
				// "Changes since 2.1.N" heads a history too.
				here.releases = lists.Map(p.Sentences[0].Releases, func(release Release) Release { return Release{Number: release.Number} })
			}
			continue
		case blocks.Code:
			about := Setting{InLeadIn: before, InHeading: here.Subjects, InSection: here.topics, InOuterHeadings: here.outer}
			r.scanCode(p, &about, passages[max(0, i-1):min(len(passages), i+2)])
			r.scanPlainBlock(p)
		}
		before, here.topics = p.Topics, here.topics.Plus(p.Topics)
		// Under a heading in plain words, the opening block says what the section is about.
		if i == 1 && p.Heading != nil && !p.IsListed && len(here.own) == 0 && len(p.Topics) <= maxOpeningTopics {
			here.Subjects = p.Topics
		}
	}
}

func (r *reader) scanProse(p *Passage) {
	if cap(r.sentences) == 0 {
		r.sentences = make([]Sentence, 0, min(len(r.Passages), 64))
	}
	for found := range r.Sentences(p.Block) {
		r.sentences = append(r.sentences, Sentence{Sentence: found, Passage: p})
	}
	p.Sentences, r.sentences = slices.Clip(r.sentences), r.sentences[len(r.sentences):]
	for i := range p.Sentences {
		s := &p.Sentences[i]
		r.scan(s)
		s.Releases = r.releasesOf(s)
		p.Topics = p.Topics.Plus(s.Topics)
	}
}

// settleSection gives each passage its lead-in and its releases, and then its bare words their meaning.
func (r *reader) settleSection(here *Section, passages []Passage) {
	var leadIn *Passage
	for i := range passages {
		p := &passages[i]
		p.Releases, p.LeadIn = here.releases, leadIn
		if leadIn != nil && (p.IsListed || p.Kind == blocks.Code) && len(leadIn.Sentences) > 0 && r.EndsInColon(leadIn.Block) { // Before 2.1.N you wrote:
			p.Releases = slices.Concat(p.Releases, leadIn.Sentences[len(leadIn.Sentences)-1].Releases)
		}
		if p.Header != nil {
			p.Releases = slices.Concat(p.Releases, r.releasesIn(blocks.Between(p.Header.Start, min(p.Header.End, p.Header.Start+maxStanza))))
		}
		for i := range p.Sentences {
			r.settle(&p.Sentences[i])
		}
		if p.Kind != blocks.Heading && (!p.IsListed || leadIn == nil && p.Kind == blocks.Paragraph && r.EndsInColon(p.Block)) {
			leadIn = p
		}
	}
}

func (r *reader) settle(s *Sentence) {
	about := s.Place().Setting()
	for _, w := range s.words {
		if m := r.resolve(s, w, &about); m != nil {
			m.In, s.Mentions, s.Topics = s.Place(), append(s.Mentions, m), s.Topics.With(w.under)
		}
	}
	slices.SortStableFunc(s.Mentions, func(a, b *Mention) int { return a.Start - b.Start })
	about[InSentence] = s.Topics
	for _, snippet := range s.snippets {
		if r.isAboutMods() {
			s.InCode = append(s.InCode, r.readCode(snippet, about.input(), s.Place())...)
		}
	}
	r.Mentions = append(append(r.Mentions, s.Mentions...), s.InCode...)
}
