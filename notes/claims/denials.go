package claims

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/internal/lists"
	"moddrift/notes/blocks"
	"moddrift/notes/cues"
	"moddrift/notes/known"
	"moddrift/notes/mentions"
	"moddrift/surface"
)

// readDenials finds "there is no X", for a name that some release has.
func (r *reading) readDenials(s *mentions.Sentence) {
	for _, m := range s.Mentions {
		if m.Member == nil || !m.Member.IsOriginal {
			r.readDenial(s, m.Span, m.Use, m.Member == nil)
		}
		if m.Member != nil && m.Member.Section == surface.Nouns {
			r.readDeniedMethods(s, m)
		}
	}
	for _, quote := range s.Quoted { // no `theme` noun
		if name := r.At(quote); r.IsOwnNoun(name) && cues.NounAfter.In(s.After(quote.End)) {
			if noun := r.Member(surface.Nouns, "$."+name); noun != nil {
				r.readDenial(s, quote, &noun.Use, false)
			}
		}
	}
	for _, m := range s.InCode {
		if m.Use.Action == surface.Read && m.Member == nil && m.Use.At.End().Offset == m.End { // `e.agentId`
			r.readDenial(s, m.Span, m.Use, true)
		}
	}
}

// readDeniedMethods takes plain words after a noun: "`$.fs` has no rename or copy".
func (r *reading) readDeniedMethods(s *mentions.Sentence, noun *mentions.Mention) {
	bySpelling := r.Sets().BySpelling
	for word := range r.words(blocks.Between(max(s.Start, noun.Start-blocks.ContextWidth), min(s.End, noun.End+2*blocks.ContextWidth))) {
		if name := noun.Member.Name + "." + word.Text; len(bySpelling[name]) > 0 && !blocks.AnyHolds(s.Quoted, word.Start) {
			if method := r.Member(surface.Methods, name); method != nil && !method.IsOriginal {
				r.readDenial(s, word.Span, &method.Use, false)
			}
		}
	}
}

// readDeniedFields takes plain words for a field: "`$.http.fetch` has no timeout option".
func (r *reading) readDeniedFields(s *mentions.Sentence) {
	text := r.lower[s.Start:s.End]
	if !strings.Contains(text, "no ") || !cues.NoField.In(text) {
		return
	}
	cue := cues.NoField.Find(text)
	phrase := blocks.Between(s.Start+cue[0], s.Start+cue[1])
	members := lists.Keep(r.subjects(s), func(m *known.Member) bool { return m.Section != surface.Nouns && m.Section != surface.Hook })
	if len(members) > maxSubjects || cues.OneOccasion.In(r.At(r.clauseAround(s, phrase))) || cues.OwnMod.In(s.Before(phrase.Start)) {
		return
	}
	if text[cue[0]] == ',' && !cues.ClauseEnd.In(s.After(phrase.End)) { // "`$.a.b`, with no x option, gives…"
		return
	}
	isOfArgument := cues.ArgumentLast.In(r.At(phrase))
	phrase.Start += strings.LastIndex(r.lower[phrase.Start:phrase.End], "no ") + 1
	phrase.End = phrase.Start + strings.LastIndexAny(r.At(phrase), " \n")
	for word := range r.words(blocks.Between(phrase.Start, max(phrase.Start, phrase.End))) {
		hasIt := func(m *known.Member) bool { return m.FieldCalled(word.Text)[r.from] != nil }
		if len(word.Text) <= len("nor") || blocks.AnyHolds(s.Quoted, word.Start) || slices.ContainsFunc(members, hasIt) {
			continue
		}
		for _, m := range members {
			fields := m.FieldCalled(word.Text)
			field := fields[len(fields)-1]
			if field == nil || !r.Fits(&m.Use)[r.from] ||
				isOfArgument && m.Section == surface.Methods && !slices.ContainsFunc(field.Prefixes(), func(p *surface.Path) bool { return p.Op == surface.Argument }) {
				continue
			}
			r.claimAbsent(s, word.Span, field.String(), lists.Map(fields, func(field *surface.Path) bool { return field == nil }))
		}
	}
}

func (r *reading) claimAbsent(s *mentions.Sentence, at blocks.Span, name string, holds []bool) {
	r.claims = append(r.claims, Claim{at, s.Place(), holds, drift.Warning, func(_, changed int) drift.Finding {
		return drift.Finding{Rule: drift.StaleDenial, Member: name, Cause: fmt.Sprintf("This says that there is no %s, which was added %s", name, r.dating(changed))}
	}})
}

func (r *reading) readDenial(s *mentions.Sentence, at blocks.Span, use *surface.Use, isField bool) {
	before, after := s.Before(at.Start), s.After(at.End)
	isSure := cues.NoSuch.In(before) || cues.DoesNotExist.In(after) || cues.HasNo.In(before) && cues.ExistsAfter.In(after)
	if !isSure && (!cues.HasNo.In(before) || cues.OwnMod.In(before) || !cues.EndsPhrase.In(after)) {
		return
	}
	clause := r.clauseAround(s, at)
	if len(r.surfacesIn(clause)) > 0 || (isField || !isSure) && cues.OneOccasion.In(r.At(clause)) || use.Path.IsUnder(surface.Elements) && r.Relevance != mentions.Sure && !isField {
		return
	}
	holds := lists.Map(r.Fits(use), func(fits bool) bool { return !fits })
	// With the name there on the author's release, "has no" is about a value at run time.
	if !holds[0] || (isField || !isSure) && !r.holdsSinceFrom(holds[:max(r.from, slices.Index(holds, false))+1]) {
		return
	}
	r.claimAbsent(s, at, nameOf(use), holds)
}

// nameOf spells what a use names, with its value if it is of one.
func nameOf(use *surface.Use) string {
	name := cmp.Or(use.Named(), use.Path).String()
	if use.Action == surface.Compare {
		name += " " + string(use.Value.Literal)
	}
	return name
}
