package notes

import (
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/surface"
)

// topics are the members that some stretch of a doc is about.
type topics []*member

// maxTopics keeps the work on each word constant. A stretch that names more is
// about its latest ones.
const maxTopics = 24

func (t topics) with(members ...*member) topics {
	for _, m := range members {
		if m != nil && !slices.Contains(t, m) {
			t = append(slices.Clip(t[max(0, len(t)-maxTopics+1):]), m)
		}
	}
	return t
}

// A setting is what a sentence may be about, nearest first.
type setting [6]topics

// The rings of a setting.
const (
	inSentence = iota
	inBlock
	inLeadIn
	inHeading
	inSection
	inOuterHeadings
)

// input is the e that the nearest ring with an event or a site is about, or nil
// if that is not clear.
func (s *setting) input() *member {
	for _, ring := range s {
		for _, section := range []surface.Section{surface.Sites, surface.Events} {
			var found topics
			for _, m := range ring {
				if m.section == section {
					found = append(found, m)
				}
			}
			if len(found) == 1 {
				return found[0]
			} else if len(found) > 1 {
				return nil
			}
		}
	}
	return nil
}

// resolve gives a bare word the meaning that the nearest topic has, or had, for
// it. It returns nil if there is none, or if the word is too common to tell.
func (r *reading) resolve(w word, in *setting) *mention {
	if w.under != nil {
		in = &setting{inSentence: {w.under}}
	}
	for ring, members := range in {
		if found := r.methodAmong(w, members); found != nil && ring <= inHeading {
			use := found.use
			use.At = r.position(w.offset)
			return &mention{span: w.span, use: use, member: found}
		}
		term, isCurrent, current := r.termAmong(w, members)
		if term.Path == nil {
			continue
		}
		if former := r.formerSibling(w, members, current); isCurrent && ring <= inHeading && former.Path != nil {
			term, isCurrent, current = former, false, nil
		}
		if !isCurrent && !r.isMeant(w, term, in, ring) {
			return nil
		}
		use := surface.Use{Path: term.Path}
		for _, other := range current {
			use.Or = append(use.Or, other.Path)
		}
		if term.Value != "" {
			use = valueUse(term.Path, surface.Compare, term.Value)
		}
		use.At = r.position(w.offset)
		// A far or ambiguous match is enough to clear a word, but not to remark on it.
		isFar := ring > inHeading || ring > inSentence && len(in[inSentence]) > 0
		return &mention{span: w.span, use: use, isDoubtful: isCurrent && (isFar || r.isAmbiguous(w, term, current))}
	}
	return nil
}

// formerSibling settles a word that the target has only under some other field
// than the one that the text speaks of, as in "the backdrop's id".
func (r *reading) formerSibling(w word, members topics, current []drift.Term) drift.Term {
	isNested := func(term drift.Term) bool {
		return term.Value == "" && term.Path.Parent.Unnarrowed().Op == surface.Field && term.Path.Depth() > 2
	}
	if w.owner != "" || len(current) == 0 || slices.ContainsFunc(current, func(term drift.Term) bool { return !isNested(term) }) {
		return drift.Term{}
	}
	start := max(0, w.start-reach)
	start += strings.LastIndexByte(r.text[start:w.start], '\n') + 1
	var former drift.Term
	for _, stretch := range []span{r.heading, {start, w.start}} {
		for t := range r.tokens(stretch, false) {
			w.owner = strings.ToLower(t.text)
			if slices.ContainsFunc(current, func(term drift.Term) bool { return ownerOf(term.Path) == w.owner }) {
				return drift.Term{}
			}
			if !slices.ContainsFunc(members, func(m *member) bool { return m.inventory().Names[w.owner] }) {
				continue
			}
			if term, isCurrent, _ := r.termAmong(w, members); !isCurrent && term.Path != nil && ownerOf(term.Path) == w.owner {
				former = term
			}
		}
	}
	return former
}

// isAmbiguous reports whether another term is as likely: a field that is as near,
// or a value of a field that is named close by.
func (r *reading) isAmbiguous(w word, term drift.Term, others []drift.Term) bool {
	after, _, _ := strings.Cut(r.text[w.end:min(len(r.text), w.end+reach)], "\n")
	nearby := r.text[max(0, w.start-2*reach) : w.end+len(after)]
	return slices.ContainsFunc(others, func(other drift.Term) bool {
		return other.Path.Key() != term.Path.Key() && other.Path.Depth() <= term.Path.Depth() &&
			(other.Value == "" || strings.Contains(nearby, other.Path.Name))
	})
}

// isMeant decides whether a word that a target lacks really means that term.
func (r *reading) isMeant(w word, term drift.Term, in *setting, ring int) bool {
	isQualified := w.under != nil || w.owner != "" && w.owner == ownerOf(term.Path)
	if isQualified {
		return true
	}
	// Another topic in sight that still has the word may be the one meant.
	rivals := in[min(ring+1, inHeading+1) : inHeading+1]
	if ring == inSentence {
		rivals = nil
	}
	for _, members := range rivals {
		if _, isCurrent, _ := r.termAmong(w, members); isCurrent {
			return false
		}
	}
	isNear := ring <= inHeading || ring == inOuterHeadings && len(in[inHeading])+len(in[inSection]) == 0
	isOthers := properNoun.matches(r.text[max(0, w.start-reach):w.start]) && ring > inSentence
	return w.owner == "" && isNear && !isOthers || !r.isCommon(w.name)
}

// methodAmong finds .write after $.fs.read, and write under $.fs.
func (r *reading) methodAmong(w word, members topics) *member {
	for _, m := range members {
		noun := m.name
		if m.section == surface.Methods && w.isMethod {
			noun = noun[:strings.LastIndexByte(noun, '.')]
		} else if m.section != surface.Nouns || w.owner != "" || w.isValue {
			continue
		}
		if method := r.member(surface.Methods, noun+"."+w.name); method != nil {
			return method
		}
	}
	return nil
}

// termAmong looks a word up on each target, and in the history if a target lacks
// it. others are all that the word can be on the targets.
func (r *reading) termAmong(w word, members topics) (term drift.Term, isCurrent bool, others []drift.Term) {
	isCurrent = true
	for _, target := range r.targets {
		known := len(others)
		for _, m := range members {
			if !m.inventory().Names[w.name] {
				continue
			}
			vocabulary := m.vocabularyOn.get(target, func() *drift.Vocabulary { return drift.VocabularyOn(target, m.root) })
			for _, found := range w.among(vocabulary) {
				if others = append(others, found); term.Path == nil {
					term = found
				}
			}
		}
		isCurrent = isCurrent && len(others) > known
	}
	for _, m := range members {
		if term.Path == nil && m.inventory().Names[w.name] {
			term = m.formerTerms.get(w.spelling, func() drift.Term { return w.latestIn(m.vocabularies()) })
		}
	}
	return term, isCurrent, others
}

func (w spelling) latestIn(vocabularies []*drift.Vocabulary) drift.Term {
	for _, vocabulary := range slices.Backward(vocabularies) {
		if found := w.among(vocabulary); len(found) > 0 {
			return found[0]
		}
	}
	return drift.Term{}
}

// among lists the terms that the word can be, given how it is written.
func (w spelling) among(vocabulary *drift.Vocabulary) []drift.Term {
	terms := vocabulary.Terms[w.name]
	if len(terms) == 0 || !w.isValue && w.owner == "" {
		return terms
	}
	// An owner that is no field is a variable, which says nothing.
	isOwned := len(vocabulary.Terms[w.owner]) > 0
	return slices.DeleteFunc(slices.Clone(terms), func(term drift.Term) bool {
		return w.isValue != (term.Value != "") || isOwned && ownerOf(term.Path) != w.owner
	})
}

// ownerOf names the field that a field is in.
func ownerOf(path *surface.Path) string {
	for path = path.Parent; path != nil; path = path.Parent {
		if path.Op == surface.Field {
			return path.Name
		}
	}
	return ""
}
