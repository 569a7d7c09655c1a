package notes

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"moddrift/drift"
	"moddrift/internal/lists"
	"moddrift/notes/stated"
	"moddrift/surface"
)

// minBare is the least number that is taken for a limit without a unit.
const minBare = 1000

// hasQuantity is a quick look for a digit that starts a number, and not a version.
func hasQuantity(text string) bool {
	for i := 0; i < len(text); i++ {
		if !isDigit(text[i]) {
			continue
		}
		start := i
		for i < len(text) && (isDigit(text[i]) || text[i] == '.') {
			i++
		}
		if strings.Count(strings.TrimRight(text[start:i], "."), ".") < 2 {
			return true
		}
	}
	return false
}

// thousands are the spellings that people use and the declarations do not: 10k, 10 000.
var thousands = regexp.MustCompile(`\b\d{1,3}(?:[kK]|(?:[ \x{a0}\x{2009}\x{202f}]\d00)+)\b`)

// inThousands reads such a number, with the unit after it if there is one.
func inThousands(text string, number span) surface.StatedLimit {
	digits := strings.Replace(strings.ToLower(strings.Join(strings.Fields(text[number.start:number.end]), "")), "k", "000", 1)
	if found := surface.FindLimits(digits + text[number.end:min(len(text), number.end+contextWidth)]); len(found) > 0 && found[0].Start == 0 {
		return surface.StatedLimit{Limit: found[0].Limit, Start: number.start, End: number.end + found[0].End - len(digits)}
	}
	value, _ := strconv.ParseFloat(digits, 64) // it is all digits
	return surface.StatedLimit{Limit: surface.Limit{Value: value}, Start: number.start, End: number.end}
}

// quantities lists the numbers in a sentence that could be limits.
func (r *reading) quantities(s *sentence) []surface.StatedLimit {
	if !strings.ContainsAny(r.at(s.span), "0123456789") {
		return nil
	}
	text := strings.ReplaceAll(r.at(s.span), "\n", " ")
	var found []surface.StatedLimit
	for _, at := range thousands.FindAllStringIndex(text, maxTopics) {
		found = append(found, inThousands(text, span{at[0], at[1]}))
	}
	for _, written := range found {
		text = text[:written.Start] + strings.Repeat(" ", written.End-written.Start) + text[written.End:]
	}
	withUnit := surface.FindLimits(text)
	found = append(found, withUnit...)
	for i := 0; i < len(text); i++ {
		if !isDigit(text[i]) {
			continue
		}
		start := i
		for i < len(text) && (isNamePart(text[i]) || strings.IndexByte(",.", text[i]) >= 0 && i+1 < len(text) && isDigit(text[i+1])) {
			i++
		}
		for len(withUnit) > 0 && withUnit[0].End <= start {
			withUnit = withUnit[1:]
		}
		if i-start < 4 || len(withUnit) > 0 && withUnit[0].Start <= start || start > 0 && isNamePart(text[start-1]) {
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

func capOf(caps []capped, written surface.Limit) int {
	return slices.IndexFunc(caps, func(c capped) bool {
		return slices.ContainsFunc(c.limits, func(limit surface.Limit) bool { return states(limit, written) })
	})
}

// checkLimits finds a number that the nearest topic stated once, and no longer does.
func (r *reading) checkLimits(in *block, s *sentence, about *setting, inherited []stated.Number) {
	if !r.isAboutMods || !hasQuantity(r.at(s.span)) {
		return
	}
	members := r.limitTopics(s, about)
	if !slices.ContainsFunc(members, func(m *member) bool { return len(m.inventory().numbers) > 0 }) {
		return
	}
	for _, written := range r.quantities(s) {
		for i, target := range r.targets {
			at := span{s.start + written.Start, s.start + written.End}
			change := r.changeAmong(members, written.Limit, target)
			if change == nil || r.isOfAnotherField(s, at, change.path) || r.isDenied(s, at) || r.isLimitDated(change, slices.Concat(s.releases, inherited)) {
				continue
			}
			isBeside := written.Unit != "" && slices.Contains(s.topics, change.member)
			if isBeside || in.kind == tableRow || boundWords.matches(r.around(s, at)) {
				name, old := change.path.String(), strings.Join(strings.Fields(r.at(at)), " ")
				r.warn(at, drift.Finding{
					Rule: drift.StaleLimit, Member: name, Dating: change.dating, Targets: r.labels[i : i+1], Replacement: change.now,
					Cause: fmt.Sprintf("The limit of %s is %s on %s, not %s. It changed %s", name, change.now, target.Label(), old, change.dating),
				})
			}
		}
	}
}

// limitTopics are the members whose limits a sentence may be stating.
func (r *reading) limitTopics(s *sentence, about *setting) topics {
	var members topics
	for ring, near := range about {
		if ring != inSection && !slices.ContainsFunc(members, func(m *member) bool { return m.section != surface.Hook }) {
			members = members.with(near...)
		}
	}
	if containsAny(strings.ToLower(r.at(s.span)), surface.HookBudget, "hook ", "hooks ", "handler") {
		members = members.with(r.member(surface.Hook, surface.HookBudget))
	}
	return members
}

// isOfAnotherField reports whether the clause with a number names fields, but not
// the one with the limit.
func (r *reading) isOfAnotherField(s *sentence, number span, field *surface.Path) bool {
	before, after := r.before(s, number.start), r.after(s, number.end)
	start, end := number.start-len(before)+strings.LastIndexByte(before, ';'), number.end+strings.IndexByte(after+";", ';')
	namesField := false
	for _, m := range s.mentions[s.mentionAt(start):s.mentionAt(end)] {
		if m.use.Path.Name == field.Name {
			return false
		}
		namesField = namesField || m.member == nil && m.use.Action == surface.Read
	}
	return namesField && !field.IsMethod() && field.Op == surface.Field
}

// A limitChange is a number that a member stated on some releases, but not on a target.
type limitChange struct {
	member *member
	path   *surface.Path
	now    string
	dating drift.Dating
	// isStated says, for each release, whether it has the number or was the one to change it.
	isStated []bool
}

type limitKey struct {
	written surface.Limit
	target  *surface.Release
}

// changeAmong returns nil if the number is still a limit of one of the members.
func (c *Checker) changeAmong(members topics, written surface.Limit, target *surface.Release) *limitChange {
	for _, m := range members {
		if numbers := m.inventory().numbers; !numbers[written.Value] && !numbers[written.InBaseUnit().Value] || capOf(m.vocabularyOn(target).caps, written) >= 0 {
			continue
		}
		change := m.limitChanges.Get(limitKey{written, target}, func() *limitChange { return c.changeTo(m, written, target) })
		if change != nil && !slices.ContainsFunc(members, func(other *member) bool { return capOf(other.vocabularyOn(target).caps, written) >= 0 }) {
			return change
		}
	}
	return nil
}

func (c *Checker) changeTo(m *member, written surface.Limit, target *surface.Release) *limitChange {
	all, now, at := m.vocabularies(), m.vocabularyOn(target).caps, slices.Index(c.judge.History, target)
	isStated := lists.Map(all, func(known *vocabulary) bool { return capOf(known.caps, written) >= 0 })
	then := c.judge.History.Nearest(at, func(release int) bool { return isStated[release] })
	if then < 0 {
		return nil
	}
	changed := then // the release that made the difference
	if then < at {
		changed++
	}
	old := all[then].caps[capOf(all[then].caps, written)]
	same := slices.IndexFunc(now, func(c capped) bool { return c.path.String() == old.path.String() })
	if same < 0 {
		return nil
	}
	went, came := surface.ChangedLimits(old.limits, now[same].limits)
	if capOf([]capped{{limits: went}}, written) < 0 {
		return nil
	}
	isStated[changed] = true
	return &limitChange{m, old.path, strings.TrimSpace(drift.DescribeLimits(came)), drift.DatingOf(c.judge.History, changed), isStated}
}

func (c *Checker) isLimitDated(change *limitChange, releases []stated.Number) bool {
	return slices.ContainsFunc(releases, func(release stated.Number) bool { return change.isStated[c.indexOf(release.Version)] })
}
