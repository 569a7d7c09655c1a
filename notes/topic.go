package notes

import (
	"slices"
	"strings"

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
			use.At = r.position(span{w.offset, w.offset + len(w.name)})
			return &mention{span: w.span, use: use, member: found}
		}
		meaning, isCurrent, current := r.termAmong(w, members)
		if meaning.path == nil {
			continue
		}
		if former := r.formerSibling(w, members, current); isCurrent && ring <= inHeading && former.path != nil {
			meaning, isCurrent, current = former, false, nil
		}
		if !isCurrent && !r.isMeant(w, meaning, in, ring) {
			return nil
		}
		use := surface.Use{Path: meaning.path}
		for _, other := range current {
			use.Or = append(use.Or, other.path)
		}
		if meaning.value != "" {
			use = valueUse(meaning.path, surface.Compare, meaning.value)
		}
		use.At = r.position(span{w.offset, w.offset + len(w.name)})
		// A far or ambiguous match is enough to clear a word, but not to remark on it.
		isFar := ring > inHeading || ring > inSentence && len(in[inSentence]) > 0
		return &mention{span: w.span, use: use, isDoubtful: isCurrent && (isFar || r.isAmbiguous(w, meaning, current))}
	}
	return nil
}

// formerSibling settles a word that the target has only under some other field
// than the one that the text speaks of, as in "the backdrop's id".
func (r *reading) formerSibling(w word, members topics, current []term) term {
	isNested := func(meaning term) bool {
		return meaning.value == "" && meaning.path.Parent.Unnarrowed().Op == surface.Field && meaning.path.Depth() > 2
	}
	if w.owner != "" || len(current) == 0 || slices.ContainsFunc(current, func(meaning term) bool { return !isNested(meaning) }) {
		return term{}
	}
	start := max(0, w.start-contextWidth)
	start += strings.LastIndexByte(r.text[start:w.start], '\n') + 1
	var former term
	for _, stretch := range []span{r.heading, {start, w.start}} {
		for t := range r.tokens(stretch, false) {
			w.owner = strings.ToLower(t.text)
			if slices.ContainsFunc(current, func(meaning term) bool { return ownerOf(meaning.path) == w.owner }) {
				return term{}
			}
			if !slices.ContainsFunc(members, func(m *member) bool { return m.inventory().names[w.owner] }) {
				continue
			}
			if meaning, isCurrent, _ := r.termAmong(w, members); !isCurrent && meaning.path != nil && ownerOf(meaning.path) == w.owner {
				former = meaning
			}
		}
	}
	return former
}

// isAmbiguous reports whether another term is as likely: a field that is as near,
// or a value of a field that is named close by.
func (r *reading) isAmbiguous(w word, meaning term, others []term) bool {
	after, _, _ := strings.Cut(r.text[w.end:min(len(r.text), w.end+contextWidth)], "\n")
	nearby := r.text[max(0, w.start-2*contextWidth) : w.end+len(after)]
	return slices.ContainsFunc(others, func(other term) bool {
		return other.path.Key() != meaning.path.Key() && other.path.Depth() <= meaning.path.Depth() &&
			(other.value == "" || strings.Contains(nearby, other.path.Name))
	})
}

// isMeant decides whether a word that a target lacks really means that term.
func (r *reading) isMeant(w word, meaning term, in *setting, ring int) bool {
	isQualified := w.under != nil || w.owner != "" && w.owner == ownerOf(meaning.path)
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
	isOthers := properNoun.matches(r.text[max(0, w.start-contextWidth):w.start]) && ring > inSentence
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
func (r *reading) termAmong(w word, members topics) (meaning term, isCurrent bool, others []term) {
	isCurrent = true
	for _, target := range r.targets {
		known := len(others)
		for _, m := range members {
			if !m.inventory().names[w.name] {
				continue
			}
			for _, found := range w.among(m.vocabularyOn(target)) {
				if others = append(others, found); meaning.path == nil {
					meaning = found
				}
			}
		}
		isCurrent = isCurrent && len(others) > known
	}
	for _, m := range members {
		if meaning.path == nil && m.inventory().names[w.name] {
			meaning = m.formerTerms.Get(w.spelling, func() term { return w.latestIn(m.vocabularies()) })
		}
	}
	return meaning, isCurrent, others
}

func (w spelling) latestIn(vocabularies []*vocabulary) term {
	for _, known := range slices.Backward(vocabularies) {
		if found := w.among(known); len(found) > 0 {
			return found[0]
		}
	}
	return term{}
}

// among lists the terms that the word can be, given how it is written.
func (w spelling) among(known *vocabulary) []term {
	terms := known.terms[w.name]
	if len(terms) == 0 || !w.isValue && w.owner == "" {
		return terms
	}
	// An owner that is no field is a variable, which says nothing.
	isOwned := len(known.terms[w.owner]) > 0
	return slices.DeleteFunc(slices.Clone(terms), func(meaning term) bool {
		return w.isValue != (meaning.value != "") || isOwned && ownerOf(meaning.path) != w.owner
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
