package claims

import (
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

// smallCount is the least that is not an everyday number.
const smallCount = 10

// A counted is what a number counts: "classic events".
type counted struct {
	// noun is the last word, and owner a noun of $ or a surface that comes before it.
	noun, owner string
	// isRendered is set by "render", as in "render sites".
	isRendered bool
}

// readCount takes a number that was exactly a set's size on some release as the claim that it is.
func (r *reading) readCount(s *mentions.Sentence, n number) {
	what, isLabel := r.countedAfter(s, n), false
	if r.ByteAt(n.Start-1) == '(' && r.ByteAt(n.End) == ')' { // ## Render sites (15)
		what, isLabel = r.countedBefore(s, n), true
	}
	if what.noun == "" || r.ByteAt(n.Start-1) == ',' || r.ByteAt(n.Start-1) == '.' {
		return
	}
	sets, isParticular := r.setsCounted(s, what)
	if len(sets) == 0 || cues.RoughCount.In(s.Before(n.Start)) {
		return
	}
	isWhole := isLabel || cues.WholeCount.In(s.Before(n.Start))
	if !isWhole && (n.value < smallCount || !isParticular && len(s.Mentions) == 0 && !strings.Contains(s.Text(), "`$`")) {
		return
	}
	sizesOf := func(set *known.Set) []bool {
		return lists.Map(set.Rosters(), func(roster known.Roster) bool {
			return len(roster.Names) == n.value || len(roster.Names)-len(roster.Deprecated) == n.value
		})
	}
	// The number may be of any of the sets, so it holds wherever it fits one.
	var meant *known.Set
	holds := make([]bool, len(r.History))
	for _, set := range sets {
		fits := sizesOf(set)
		// What was no longer the whole on the author's release is likely a part, unless the words leave no doubt.
		if meant == nil && (r.holdsSinceFrom(fits) || isParticular && n.value >= smallCount && slices.Contains(fits, true)) {
			meant = set
		}
		for i := range holds {
			holds[i] = holds[i] || fits[i]
		}
	}
	if meant == nil {
		return
	}
	r.claims = append(r.claims, Claim{n.Span, s.Place(), holds, drift.Warning, func(target, _ int) drift.Finding {
		fits, rosters := sizesOf(meant), meant.Rosters()
		then := r.History.Nearest(target, func(release int) bool { return fits[release] })
		f := drift.Finding{
			Rule: drift.StaleCount, Member: meant.Member, Dating: r.dating(ChangeBetween(then, target)),
			Cause: fmt.Sprintf("The number of %s is %d on %s, not %d", strings.TrimPrefix(meant.Title, "the "), len(rosters[target].Names), r.History[target].Label(), n.value),
		}
		f.Further = []string{"It changed " + f.Dating.String()}
		if missing := rosters[target].Lacking(rosters[then].Names); missing != nil {
			f.Further = []string{"That leaves out " + drift.List(missing, "and") + ". It first changed " + f.Dating.String()}
		}
		return f
	}})
}

// ChangeBetween is the release that made the difference between the nearest on which a claim holds, and a target.
func ChangeBetween(holds, target int) int {
	if holds < target {
		return holds + 1
	}
	return holds
}

func (r *reading) countedAfter(s *mentions.Sentence, n number) (what counted) {
	const mostWords, widestGap = 3, 12
	count, end := 0, n.End
	for word := range r.words(blocks.Between(n.End, min(s.End, n.End+blocks.ContextWidth))) {
		if count++; count > mostWords || word.Start-end > widestGap || strings.ContainsAny(r.Text[end:word.Start], ",.;:|()") || !r.note(word.Text, &what) {
			break
		}
		end = word.End
	}
	return what
}

func (r *reading) countedBefore(s *mentions.Sentence, n number) (what counted) {
	for word := range r.words(blocks.Between(max(s.Start, n.Start-blocks.ContextWidth), n.Start)) {
		if what.noun != "" {
			what = counted{}
		}
		r.note(word.Text, &what)
	}
	return what
}

// note takes the next word of a count, and reports whether more can follow.
func (r *reading) note(word string, what *counted) bool {
	word, what.isRendered = strings.TrimPrefix(word, "render-"), what.isRendered || strings.HasPrefix(word, "render")
	switch owner := strings.TrimPrefix(word, "$."); {
	case slices.Contains(cues.CountFillers, word):
	case r.IsOwnNoun(owner) || slices.Contains(r.Surfaces(), word):
		what.owner = owner
	case strings.HasSuffix(word, "s") || what.isRendered:
		what.noun = strings.TrimSuffix(word, "s")
		return false
	default:
		return false
	}
	return true
}

// setsCounted lists what a count can be of. It is particular where its words could be about nothing but mods.
func (r *reading) setsCounted(s *mentions.Sentence, what counted) (sets []*known.Set, isParticular bool) {
	switch top := r.Sets(); what.noun {
	case "site", "component":
		return top.Of(known.Sites, ""), what.isRendered
	case "namespace", "noun":
		return top.Of(known.Nouns, ""), true
	case "surface":
		return top.Of(known.Surfaces, ""), false
	case "element":
		if sets = top.Of(known.Elements, what.owner); what.owner == "" && len(r.surfacesIn(s.Span)) > 0 {
			sets = lists.Keep(top.All, func(set *known.Set) bool { return set.Kind == known.Elements })
		}
		return sets, false
	case "event":
		if sets = top.Of(known.Events, what.owner); len(sets) > 0 && what.owner != "" {
			return sets, true
		}
		// "33 events, such as `classic.Stop`"
		sets = top.Of(known.Events, "")
		for _, m := range s.Topics {
			if noun, _, _ := strings.Cut(m.Name, "."); m.Section == surface.Events {
				sets = append(sets, top.Of(known.Events, noun)...)
			}
		}
		return sets, false
	case "method", "verb", "call", "function":
		for _, m := range r.subjects(s) {
			if m.Section == surface.Nouns && what.owner == "" {
				sets = append(sets, top.Of(known.Methods, strings.TrimPrefix(m.Name, "$."))...)
			}
		}
		return append(sets, top.Of(known.Methods, what.owner)...), what.owner != ""
	}
	// "five reasons", "`reason` has five values", "six props"
	for _, m := range r.subjects(s) {
		isOfValues := what.noun == "value" || what.noun == "kind"
		if m.Section == surface.Nouns || !isOfValues && !m.Inventory().Names[what.noun] && !m.Inventory().Names[what.noun+"s"] {
			continue
		}
		sets = append(sets, lists.Keep(m.Sets(), func(set *known.Set) bool {
			return set.Kind == known.Values && (set.Owner == what.noun || isOfValues && blocks.ContainsAny(s.Text(), "`"+set.Owner+"`", "."+set.Owner+"`")) ||
				set.Kind == known.Fields && set.Owner == what.noun+"s"
		})...)
	}
	return sets, false
}

// maxSubjects tells a paragraph or a heading that is about some members from one that lists many.
const maxSubjects = 3

// subjects are the members that a sentence speaks of: those that it names, else those of its paragraph or heading.
func (r *reading) subjects(s *mentions.Sentence) (members mentions.Topics) {
	members = s.Topics
	for _, found := range [][]*mentions.Mention{s.Mentions, s.InCode} {
		for _, m := range found {
			members = members.With(m.Member)
		}
	}
	// next and a noun go with whatever else is spoken of.
	isOwn := func(m *known.Member) bool { return m.Section != surface.Hook && m.Section != surface.Nouns }
	for _, near := range []mentions.Topics{s.Passage.Topics, s.Passage.Section.Subjects} {
		if !slices.ContainsFunc(members, isOwn) && len(near) <= maxSubjects {
			members = members.Plus(near)
		}
	}
	return members
}
