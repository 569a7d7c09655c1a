package mentions

import (
	"slices"
	"strings"

	"moddrift/notes/blocks"
	"moddrift/notes/cues"
	"moddrift/notes/known"
	"moddrift/surface"
)

// Topics are the members that some stretch of a doc is about.
type Topics []*known.Member

// maxTopics keeps the work on each word constant. A stretch that names more is
// about its latest ones.
const maxTopics = 24

// With adds members, and leaves the list that it was called on as it is.
func (t Topics) With(members ...*known.Member) Topics {
	for _, m := range members {
		if m != nil && !slices.Contains(t, m) {
			t = append(slices.Clip(t[max(0, len(t)-maxTopics+1):]), m)
		}
	}
	return t
}

// Plus joins two lists. Most stretches name nothing of their own, and then share the other's.
func (t Topics) Plus(other Topics) Topics {
	if len(t) == 0 {
		return other
	}
	return t.With(other...)
}

// A Setting is what a sentence may be about, nearest first.
type Setting [6]Topics

// The rings of a setting.
const (
	InSentence = iota
	InBlock
	InLeadIn
	InHeading
	InSection
	InOuterHeadings
)

// input is the e that the nearest ring with an event or a site is about, or nil
// if that is not clear.
func (s *Setting) input() *known.Member {
	for _, ring := range s {
		for _, section := range []surface.Section{surface.Sites, surface.Events} {
			var found Topics
			for _, m := range ring {
				if m.Section == section {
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
func (r *reader) resolve(s *Sentence, w word, in *Setting) *Mention {
	if w.under != nil {
		in = &Setting{InSentence: {w.under}}
	}
	for ring, members := range in {
		if found := r.methodAmong(w, members); found != nil && ring <= InHeading {
			use := found.Use
			use.At = r.Position(blocks.Between(w.offset, w.offset+len(w.name)))
			return &Mention{Span: w.Span, Use: &use, Member: found}
		}
		meaning, isCurrent, current := r.termAmong(w, members)
		if meaning.Path == nil {
			continue
		}
		if former := r.formerSibling(s, w, members, current); isCurrent && ring <= InHeading && former.Path != nil {
			meaning, isCurrent, current = former, false, nil
		}
		if !isCurrent && !r.isMeant(w, meaning, in, ring) {
			return nil
		}
		use := surface.Use{Path: meaning.Path}
		for _, other := range current {
			use.Or = append(use.Or, other.Path)
		}
		if meaning.Value != "" {
			use = known.ValueUse(meaning.Path, surface.Compare, meaning.Value)
		}
		use.At = r.Position(blocks.Between(w.offset, w.offset+len(w.name)))
		// A far or ambiguous match is enough to clear a word, but not to remark on it.
		isFar := ring > InHeading || ring > InSentence && len(in[InSentence]) > 0
		return &Mention{Span: w.Span, Use: &use, IsDoubtful: isCurrent && (isFar || r.isAmbiguous(w, meaning, current))}
	}
	return nil
}

// formerSibling settles a word that the target has only under some other field
// than the one that the text speaks of, as in "the backdrop's id".
func (r *reader) formerSibling(s *Sentence, w word, members Topics, current []known.Term) known.Term {
	isNested := func(meaning known.Term) bool {
		return meaning.Value == "" && meaning.Path.Parent.Unnarrowed().Op == surface.Field && meaning.Path.Depth() > 2
	}
	if w.owner != "" || len(current) == 0 || slices.ContainsFunc(current, func(meaning known.Term) bool { return !isNested(meaning) }) {
		return known.Term{}
	}
	start := max(0, w.Start-blocks.ContextWidth)
	start += strings.LastIndexByte(r.Text[start:w.Start], '\n') + 1
	var former known.Term
	for _, stretch := range []blocks.Span{s.Passage.Title(), blocks.Between(start, w.Start)} {
		for t := range r.Tokens(stretch, false) {
			w.owner = strings.ToLower(t.Text)
			if slices.ContainsFunc(current, func(meaning known.Term) bool { return ownerOf(meaning.Path) == w.owner }) {
				return known.Term{}
			}
			if !slices.ContainsFunc(members, func(m *known.Member) bool { return m.Inventory().Names[w.owner] }) {
				continue
			}
			if meaning, isCurrent, _ := r.termAmong(w, members); !isCurrent && meaning.Path != nil && ownerOf(meaning.Path) == w.owner {
				former = meaning
			}
		}
	}
	return former
}

// isAmbiguous reports whether another known.Term is as likely: a field that is as near,
// or a value of a field that is named close by.
func (r *reader) isAmbiguous(w word, meaning known.Term, others []known.Term) bool {
	after, _, _ := strings.Cut(r.Text[w.End:min(len(r.Text), w.End+blocks.ContextWidth)], "\n")
	nearby := r.Text[max(0, w.Start-2*blocks.ContextWidth) : w.End+len(after)]
	return slices.ContainsFunc(others, func(other known.Term) bool {
		return other.Path.Key() != meaning.Path.Key() && other.Path.Depth() <= meaning.Path.Depth() &&
			(other.Value == "" || strings.Contains(nearby, other.Path.Name))
	})
}

// isMeant decides whether a word that a target lacks really means that term.
func (r *reader) isMeant(w word, meaning known.Term, in *Setting, ring int) bool {
	isQualified := w.under != nil || w.owner != "" && w.owner == ownerOf(meaning.Path)
	if isQualified {
		return true
	}
	// Another topic in sight that still has the word may be the one meant.
	rivals := in[min(ring+1, InHeading+1) : InHeading+1]
	if ring == InSentence {
		rivals = nil
	}
	for _, members := range rivals {
		if _, isCurrent, _ := r.termAmong(w, members); isCurrent {
			return false
		}
	}
	isNear := ring <= InHeading || ring == InOuterHeadings && len(in[InHeading])+len(in[InSection]) == 0
	isOthers := cues.ProperNoun.In(r.Text[max(0, w.Start-blocks.ContextWidth):w.Start]) && ring > InSentence
	return w.owner == "" && isNear && !isOthers || !r.isCommon(w.name)
}

// methodAmong finds .write after $.fs.read, and write under $.fs.
func (r *reader) methodAmong(w word, members Topics) *known.Member {
	for _, m := range members {
		noun := m.Name
		if m.Section == surface.Methods && w.isMethod {
			noun = noun[:strings.LastIndexByte(noun, '.')]
		} else if m.Section != surface.Nouns || w.owner != "" || w.isValue {
			continue
		}
		if method := r.Member(surface.Methods, noun+"."+w.name); method != nil {
			return method
		}
	}
	return nil
}

// termAmong looks a word up on each target, and in the history if a target lacks
// it. others are all that the word can be on the targets.
func (r *reader) termAmong(w word, members Topics) (meaning known.Term, isCurrent bool, others []known.Term) {
	isCurrent = true
	for _, target := range r.Targets {
		count := len(others)
		for _, m := range members {
			if !m.Inventory().Names[w.name] {
				continue
			}
			for _, found := range w.among(m.VocabularyOn(target)) {
				if others = append(others, found); meaning.Path == nil {
					meaning = found
				}
			}
		}
		isCurrent = isCurrent && len(others) > count
	}
	for _, m := range members {
		if meaning.Path == nil && m.Inventory().Names[w.name] {
			meaning = w.latestIn(m.Vocabularies())
		}
	}
	return meaning, isCurrent, others
}

func (w spelling) latestIn(vocabularies []*known.Vocabulary) known.Term {
	for _, vocabulary := range slices.Backward(vocabularies) {
		if found := w.among(vocabulary); len(found) > 0 {
			return found[0]
		}
	}
	return known.Term{}
}

// among lists the terms that the word can be, given how it is written.
func (w spelling) among(vocabulary *known.Vocabulary) []known.Term {
	terms := vocabulary.Terms[w.name]
	if len(terms) == 0 || !w.isValue && w.owner == "" {
		return terms
	}
	// An owner that is no field is a variable, which says nothing.
	isOwned := len(vocabulary.Terms[w.owner]) > 0
	return slices.DeleteFunc(slices.Clone(terms), func(meaning known.Term) bool {
		return w.isValue != (meaning.Value != "") || isOwned && ownerOf(meaning.Path) != w.owner
	})
}

// ownerOf names the field that a field is in.
func ownerOf(path *surface.Path) string { return known.LastField(path.Parent) }

// isCommon reports whether a name could as well mean something else: it is a
// plain word, and the target has it under some member.
func (r *reader) isCommon(name string) bool {
	return !blocks.HasHump(name) && !strings.Contains(name, "-") && r.IsEverydayWord(name)
}
