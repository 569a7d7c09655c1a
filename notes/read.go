package notes

import (
	"path"
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/internal/files"
	"moddrift/notes/stated"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

// A reading is one pass over one doc.
type reading struct {
	*Checker
	*page
	*Doc
	// isAboutMods lets names count that other libraries share: Text, e.key, store.get.
	isAboutMods bool
	// heading is the start of the heading of the section being read.
	heading    span
	isTestedAt map[int]bool
	// dating are the sentences with a member in them, whose minimums are that member's.
	dating []span
	// reasoned are the minimums among those that come before the member: "Needs N, for X".
	reasoned []int
}

func (r *reading) position(at span) files.Position {
	return files.Position{Source: r.source, Offset: at.start, Length: at.end - at.start}
}

// warn reports a claim that the history does not bear out.
func (r *reading) warn(at span, finding drift.Finding) {
	finding.At, finding.Severity = r.position(at), drift.Warning
	r.refuted = append(r.refuted, finding)
}

// looksAboutMods looks for any sure sign of the subject.
func (r *reading) looksAboutMods() bool {
	if containsAny(r.text, "Claude Code", " mod ", " mods ", " claude ", "render site") || len(r.titleTopics()) > 0 && strings.Count(path.Base(r.source.Path), ".") > 1 {
		return true
	}
	speaksOfHooks := containsAny(r.text, "ook", "vent", "on(")
	for t := range r.tokens(span{0, len(r.text)}, true) {
		noun, rest, isDotted := strings.Cut(t.text, ".")
		switch {
		case noun == "$":
			if noun, _, hasMethod := strings.Cut(rest, "."); hasMethod && r.member(surface.Nouns, "$."+noun) != nil {
				return true
			}
		case noun == surface.HookNext && isDotted:
			// Anyone may call a variable next, so it takes two of its fields.
			outer, inner, _ := strings.Cut(rest, ".")
			if next := r.member(surface.Hook, noun); next != nil && inner != "" && lookup.On(r.judge.History.Newest()).Has(next.root.Dot(outer)) && next.inventory().names[inner] {
				return true
			}
		case isDotted && !slices.Contains(nodeModules, noun) && r.byteAt(t.end) != '(' && r.member(surface.Events, t.text) != nil:
			// An event that only answers a $ call has a name like store.get, which anyone may use.
			if speaksOfHooks || !r.member(surface.Events, t.text).answers {
				return true
			}
		case slices.ContainsFunc(modWords, func(word string) bool { return strings.EqualFold(word, t.text) }),
			strings.HasPrefix(t.text, "e.props"), t.text == surface.HookNext && strings.HasPrefix(r.text[t.end:], "(e)"):
			return true
		}
	}
	return false
}

var modWords = []string{"mod", "mods", surface.Module, "claude"}

// A section is a heading and what it passes down to the blocks under it.
type section struct {
	level int
	// own are the heading's topics, and outer those of the headings above it.
	own, outer topics
	mentions   []*mention
	releases   []stated.Number
}

// A passage is a block with what was found in it.
type passage struct {
	*block
	sentences []*sentence
	topics    topics
	// mentions are those of a code block.
	mentions []*mention
}

func (r *reading) read() {
	open := []section{{level: -1, own: r.titleTopics()}}
	for blocks := r.present(); len(blocks) > 0; {
		length := 1 + slices.IndexFunc(blocks[1:], func(b *block) bool { return b.kind == heading })
		if length == 0 {
			length = len(blocks)
		}
		here := open[0]
		if first := blocks[0]; first.kind == heading {
			for open[len(open)-1].level >= first.level {
				open = open[:len(open)-1]
			}
			above := open[len(open)-1]
			here = section{level: first.level, outer: above.outer.with(above.own...), releases: above.releases}
		}
		r.readSection(&here, blocks[:length])
		open, blocks = append(open, here), blocks[length:]
	}
}

// titleTopics reads the file's name, which is a note's title in a vault.
func (r *reading) titleTopics() topics {
	name := path.Base(r.source.Path)
	name = strings.TrimPrefix(strings.TrimSuffix(name, path.Ext(name)), "$.")
	switch {
	case strings.Contains(name, "."):
		return topics{}.with(r.member(surface.Events, name), r.member(surface.Methods, "$."+name))
	case hasHump(name):
		return topics{}.with(r.capitalised(name))
	}
	return nil
}

// maxOpeningTopics tells an opening that names its subject from one that lists many things.
const maxOpeningTopics = 2

// readSection finds the members first, since a bare word may come before the
// member that it belongs to.
func (r *reading) readSection(here *section, blocks []*block) {
	if r.heading = (span{}); blocks[0].kind == heading {
		r.heading = span{blocks[0].start, min(blocks[0].end, blocks[0].start+contextWidth)}
	}
	passages := make([]passage, len(blocks))
	about := setting{inHeading: here.own, inOuterHeadings: here.outer}
	for i, b := range blocks {
		p := &passages[i]
		if p.block = b; b.kind == codeBlock {
			r.scanCode(p, &about)
		} else {
			r.scanProse(p)
		}
		if b.kind == heading {
			if r.isAboutMods && strings.Contains(strings.ToLower(r.at(b.span)), surface.HookBudget) {
				p.topics = p.topics.with(r.member(surface.Hook, surface.HookBudget))
			}
			here.own, here.mentions, about[inHeading] = p.topics, r.mentionsOf(p), p.topics
			if len(p.sentences) > 0 && len(p.sentences[0].releases) > 0 && changeHead.matches(r.at(b.span)) {
				here.releases = p.sentences[0].releases
			}
		} else {
			about[inLeadIn], about[inSection] = p.topics, about[inSection].with(p.topics...)
		}
		// Under a heading in plain words, the opening block says what the section is about.
		if i == 1 && blocks[0].kind == heading && !b.isListed && len(here.own) == 0 && len(p.topics) <= maxOpeningTopics {
			about[inHeading] = p.topics
		}
	}
	var leadIn *passage
	for i := range passages {
		p := &passages[i]
		about[inBlock], about[inLeadIn] = p.topics, nil
		inherited := here.releases
		if leadIn != nil {
			about[inLeadIn] = leadIn.topics
			if p.isListed || p.kind == codeBlock {
				inherited = slices.Concat(inherited, r.introducedReleases(leadIn))
			}
		}
		if p.header != nil {
			inherited = slices.Concat(inherited, r.releasesIn(span{p.header.start, min(p.header.end, p.header.start+maxStanza)}))
		}
		r.settle(p, &about, here, inherited)
		if p.kind != heading && (!p.isListed || leadIn == nil && p.kind == paragraph && r.endsInColon(p.block)) {
			leadIn = p
		}
	}
}

func (r *reading) mentionsOf(p *passage) []*mention {
	var mentions []*mention
	for _, s := range p.sentences {
		mentions = append(mentions, s.mentions...)
	}
	return mentions
}

func (r *reading) endsInColon(b *block) bool {
	return strings.HasSuffix(strings.TrimRight(r.text[max(b.start, b.end-contextWidth):b.end], " \r\n*_"), ":")
}

// introducedReleases are those of "Before 2.1.N you wrote:".
func (r *reading) introducedReleases(leadIn *passage) []stated.Number {
	if len(leadIn.sentences) == 0 || !r.endsInColon(leadIn.block) {
		return nil
	}
	if last := leadIn.sentences[len(leadIn.sentences)-1]; len(last.releases) > 0 && !openEnded.matches(r.before(last, last.releases[0].Start)+r.after(last, last.releases[0].Start)) {
		return last.releases
	}
	return nil
}

func (r *reading) scanProse(p *passage) {
	p.sentences = r.sentences(p.block)
	for _, s := range p.sentences {
		r.scan(p.block, s)
		s.releases = slices.DeleteFunc(r.releasesIn(s.span), func(release stated.Number) bool {
			return testedColumn.matches(r.column(p.block, release.Start))
		})
		p.topics = p.topics.with(s.topics...)
	}
}

func (r *reading) scanCode(p *passage, about *setting) {
	switch {
	case !r.isAboutMods || !r.isScript(p.block):
	case isShape(r.at(p.span)):
		p.quoted = []span{p.span}
		r.scanProse(p)
	default:
		p.mentions = r.readCode(p.span, about.input(), false)
		for _, m := range p.mentions {
			p.topics = p.topics.with(m.member)
		}
	}
}

// settle gives a passage's bare words their meaning, and checks its claims.
func (r *reading) settle(p *passage, about *setting, here *section, inherited []stated.Number) {
	for _, m := range p.mentions {
		r.places = append(r.places, place{m, p.block, nil, inherited})
	}
	fallback := here.mentions
	for _, s := range p.sentences {
		about[inSentence] = s.topics
		for _, w := range s.words {
			if m := r.resolve(w, about); m != nil {
				s.mentions, s.topics = append(s.mentions, m), s.topics.with(w.under)
			}
		}
		about[inSentence] = s.topics
		slices.SortStableFunc(s.mentions, func(a, b *mention) int { return a.start - b.start })
		all := s.mentions
		for _, snippet := range s.snippets {
			if r.isAboutMods {
				all = append(all, r.readCode(snippet, about.input(), true)...)
			}
		}
		for _, m := range all {
			r.places = append(r.places, place{m, p.block, s, inherited})
		}
		r.checkClaims(p.block, s, fallback)
		r.checkLimits(p.block, s, about, inherited)
		if len(s.mentions) > 0 {
			fallback, r.dating = s.mentions, append(r.dating, s.span)
			if len(s.releases) > 0 && s.mentionAt(s.releases[0].Start) == 0 && needs.matches(r.before(s, s.releases[0].Start)) {
				r.reasoned = append(r.reasoned, s.releases[0].Start)
			}
		}
	}
	about[inSentence] = nil
}
