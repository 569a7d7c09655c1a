package claims

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"moddrift/drift"
	"moddrift/internal/lists"
	"moddrift/notes/blocks"
	"moddrift/notes/cues"
	"moddrift/notes/known"
	"moddrift/notes/mentions"
	"moddrift/surface"
)

// minBare is the least number that is taken for a limit without a unit.
const minBare = 1000

// inThousands reads 10k or 10 000, with the unit after it if there is one.
func inThousands(text string, number blocks.Span) surface.StatedLimit {
	digits := strings.Replace(strings.ToLower(strings.Join(strings.Fields(text[number.Start:number.End]), "")), "k", "000", 1)
	if found := surface.FindLimits(digits + text[number.End:min(len(text), number.End+blocks.ContextWidth)]); len(found) > 0 && found[0].Start == 0 {
		return surface.StatedLimit{Limit: found[0].Limit, Start: number.Start, End: number.End + found[0].End - len(digits)}
	}
	value, _ := strconv.ParseFloat(digits, 64) // it is all digits
	return surface.StatedLimit{Limit: surface.Limit{Value: value}, Start: number.Start, End: number.End}
}

// quantities lists the numbers in a sentence that could be limits.
func (r *reading) quantities(s *mentions.Sentence) []surface.StatedLimit {
	text := strings.ReplaceAll(r.At(s.Span), "\n", " ")
	var found []surface.StatedLimit
	for i := 0; i < len(text) && len(found) < maxFarMembers; i++ {
		if blocks.IsDigit(text[i]) && (i == 0 || !blocks.IsNamePart(text[i-1])) && blocks.ContainsAny(text[i:min(len(text), i+len("100 000")+2)], "k", "K", "00") {
			if at := cues.Thousands.Find(text[i:min(len(text), i+blocks.ContextWidth)]); at != nil {
				found = append(found, inThousands(text, blocks.Between(i, i+at[1])))
				i += at[1]
			}
		}
	}
	for _, written := range found {
		text = text[:written.Start] + strings.Repeat(" ", written.End-written.Start) + text[written.End:]
	}
	withUnit := surface.FindLimits(text)
	found = append(found, withUnit...)
	for i := 0; i < len(text); i++ {
		if !blocks.IsDigit(text[i]) {
			continue
		}
		start := i
		for i < len(text) && (blocks.IsNamePart(text[i]) || strings.IndexByte(",.", text[i]) >= 0 && i+1 < len(text) && blocks.IsDigit(text[i+1])) {
			i++
		}
		for len(withUnit) > 0 && withUnit[0].End <= start {
			withUnit = withUnit[1:]
		}
		if i-start < 4 || len(withUnit) > 0 && withUnit[0].Start <= start || start > 0 && blocks.IsNamePart(text[start-1]) {
			continue
		}
		value, err := strconv.Atoi(strings.ReplaceAll(strings.ReplaceAll(text[start:i], ",", ""), "_", ""))
		if err == nil && value >= minBare {
			found = append(found, surface.StatedLimit{Limit: surface.Limit{Value: float64(value)}, Start: start, End: i})
		}
	}
	return found
}

// states reports whether a limit is the written one, in whatever unit.
func states(limit, written surface.Limit) bool {
	if limit.Unit == "" || written.Unit == "" {
		return limit.InBaseUnit().Value == written.InBaseUnit().Value
	}
	// People write MB for MiB.
	return limit.InBaseUnit() == written.InBaseUnit() || limit.Value == written.Value && strings.Replace(limit.Unit, "iB", "B", 1) == written.Unit
}

func capOf(caps []known.Capped, written surface.Limit) int {
	return slices.IndexFunc(caps, func(c known.Capped) bool {
		return slices.ContainsFunc(c.Limits, func(limit surface.Limit) bool { return states(limit, written) })
	})
}

// readLimits finds a number that the nearest topic stated once, and no longer does.
func (r *reading) readLimits(s *mentions.Sentence) {
	members := r.limitTopics(s)
	if !slices.ContainsFunc(members, func(m *known.Member) bool { return len(m.Inventory().Numbers) > 0 }) {
		return
	}
	for _, written := range r.quantities(s) {
		at := blocks.Between(s.Start+written.Start, s.Start+written.End)
		for _, target := range r.Targets {
			change := r.changeAmong(members, written.Limit, target)
			if change == nil || r.isOfAnotherField(s, at, change.path) || s.StanceOn(at) == mentions.Disowned {
				continue
			}
			if isBeside := written.Unit != "" && slices.Contains(s.Topics, change.member); !isBeside && s.Block.Kind != blocks.TableRow && !cues.Bound.In(s.Around(at)) {
				continue
			}
			r.claims = append(r.claims, Claim{at, s.Place(), change.holds, drift.Warning, func(_, changed int) drift.Finding {
				name, old := change.path.String(), strings.Join(strings.Fields(r.At(at)), " ")
				return drift.Finding{
					Rule: drift.StaleLimit, Member: name, Replacement: change.now,
					Cause: fmt.Sprintf("The limit of %s is %s on %s, not %s. It changed %s", name, change.now, target.Label(), old, r.dating(changed)),
				}
			}})
			break
		}
	}
}

// limitTopics are the members whose limits a sentence may be stating.
func (r *reading) limitTopics(s *mentions.Sentence) mentions.Topics {
	var members mentions.Topics
	for ring, near := range s.Place().Setting() {
		if ring != mentions.InSection && !slices.ContainsFunc(members, func(m *known.Member) bool { return m.Section != surface.Hook }) {
			members = members.Plus(near)
		}
	}
	if cues.OfAHook.In(r.lower[s.Start:s.End]) {
		members = members.With(r.Member(surface.Hook, surface.HookBudget))
	}
	return members
}

// isOfAnotherField reports whether the clause with a number names fields, but not
// the one with the limit.
func (r *reading) isOfAnotherField(s *mentions.Sentence, number blocks.Span, field *surface.Path) bool {
	before, after := s.Before(number.Start), s.After(number.End)
	start, end := number.Start-len(before)+strings.LastIndexByte(before, ';'), number.End+strings.IndexByte(after+";", ';')
	namesField := false
	for _, m := range s.Mentions[s.MentionAt(start):s.MentionAt(end)] {
		if m.Use.Path.Name == field.Name {
			return false
		}
		namesField = namesField || m.Member == nil && m.Use.Action == surface.Read
	}
	return namesField && !field.IsMethod() && field.Op == surface.Field
}

// A limitChange is a number that a member stated on some releases, but not on a target.
type limitChange struct {
	member *known.Member
	path   *surface.Path
	now    string
	// holds says, for each release, whether it has the number.
	holds []bool
}

type limitKey struct {
	member  *known.Member
	written surface.Limit
	target  *surface.Release
}

// changeAmong returns nil if the number is still a limit of one of the members.
func (c *Reader) changeAmong(members mentions.Topics, written surface.Limit, target *surface.Release) *limitChange {
	for _, m := range members {
		if numbers := m.Inventory().Numbers; !numbers[written.Value] && !numbers[written.InBaseUnit().Value] || capOf(m.VocabularyOn(target).Caps, written) >= 0 {
			continue
		}
		change := c.limitChanges.Get(limitKey{m, written, target}, func() *limitChange { return c.changeTo(m, written, target) })
		if change != nil && !slices.ContainsFunc(members, func(other *known.Member) bool { return capOf(other.VocabularyOn(target).Caps, written) >= 0 }) {
			return change
		}
	}
	return nil
}

func (c *Reader) changeTo(m *known.Member, written surface.Limit, target *surface.Release) *limitChange {
	all, now, at := m.Vocabularies(), m.VocabularyOn(target).Caps, slices.Index(c.History, target)
	isStated := lists.Map(all, func(vocabulary *known.Vocabulary) bool { return capOf(vocabulary.Caps, written) >= 0 })
	then := c.History.Nearest(at, func(release int) bool { return isStated[release] })
	if then < 0 {
		return nil
	}
	old := all[then].Caps[capOf(all[then].Caps, written)]
	same := slices.IndexFunc(now, func(c known.Capped) bool { return c.Path.String() == old.Path.String() })
	if same < 0 {
		return nil
	}
	went, came := surface.ChangedLimits(old.Limits, now[same].Limits)
	if capOf([]known.Capped{{Limits: went}}, written) < 0 {
		return nil
	}
	return &limitChange{m, old.Path, strings.TrimSpace(drift.DescribeLimits(came)), isStated}
}
