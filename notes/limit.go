package notes

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"moddrift/drift"
	"moddrift/internal/stated"
	"moddrift/surface"
)

// minBare is the least number that is taken for a limit without a unit.
const minBare = 1000

// quantities lists the numbers in a sentence that could be limits.
func (r *reading) quantities(s *sentence) []surface.StatedLimit {
	text := r.at(s.span)
	if !strings.ContainsAny(text, "0123456789") {
		return nil
	}
	found := surface.FindLimits(text)
	withUnit := found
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
	return limit.InBaseUnit() == written.InBaseUnit()
}

func capOf(caps []drift.Cap, written surface.Limit) int {
	return slices.IndexFunc(caps, func(c drift.Cap) bool {
		return slices.ContainsFunc(c.Limits, func(limit surface.Limit) bool { return states(limit, written) })
	})
}

// checkLimits finds a number that the nearest topic stated once, and no longer does.
func (r *reading) checkLimits(in *block, s *sentence, about *setting, inherited []stated.Number) {
	quantities := r.quantities(s)
	if len(quantities) == 0 {
		return
	}
	ring := slices.IndexFunc(about[:], func(members topics) bool { return len(members) > 0 })
	var members topics
	if ring >= 0 && ring != inSection {
		members = about[ring]
	}
	if ring == inSentence && !slices.ContainsFunc(members, func(m *member) bool { return m.section != surface.Hook }) {
		members = members.with(about[inHeading]...)
	}
	if r.isAboutMods && containsAny(strings.ToLower(r.at(s.span)), surface.HookBudget, "a hook has", "a hook gets", "each hook") {
		members = members.with(r.member(surface.Hook, surface.HookBudget))
	}
	for _, written := range quantities {
		at := span{s.start + written.Start, s.start + written.End}
		for i, target := range r.targets {
			change, isChanged := r.changeTo(written.Limit, members, target, slices.Concat(s.releases, inherited))
			if isChanged && (in.kind == tableRow || ring == inSentence && written.Unit != "" || boundWords.MatchString(r.around(s, at))) && !r.isDenied(s, at) {
				name := change.path.String()
				r.remark(at.start, drift.StaleLimit, name, change.dating, r.labels[i:i+1],
					fmt.Sprintf("The limit of %s is %s on %s, not %s. It changed %s.", name, change.now, target.Label(), strings.Join(strings.Fields(r.at(at)), " "), change.dating))
			}
		}
	}
}

type limitChange struct {
	path   *surface.Path
	now    string
	dating drift.Dating
}

func (r *reading) changeTo(written surface.Limit, members topics, target *surface.Release, named []stated.Number) (limitChange, bool) {
	capsOf := func(m *member) []drift.Cap {
		return m.capsOn.get(target, func() []drift.Cap { return drift.CapsOn(target, m.root) })
	}
	history := r.judge.History
	for _, m := range members {
		now := capsOf(m)
		if len(now) == 0 {
			continue
		}
		then, broken := nearestStating(m.caps(), written, slices.Index(history, target))
		if then < 0 || slices.ContainsFunc(members, func(other *member) bool { return capOf(capsOf(other), written) >= 0 }) {
			continue
		}
		isDated := slices.ContainsFunc(named, func(release stated.Number) bool {
			at := r.indexOf(release.Version)
			return capOf(m.caps()[at], written) >= 0 || at == broken
		})
		old := m.caps()[then][capOf(m.caps()[then], written)]
		same := slices.IndexFunc(now, func(c drift.Cap) bool { return c.Path.String() == old.Path.String() })
		if isDated || same < 0 {
			continue
		}
		if went, came := drift.ChangedLimits(old.Limits, now[same].Limits); capOf([]drift.Cap{{Limits: went}}, written) == 0 {
			return limitChange{old.Path, strings.TrimSpace(drift.DescribeLimits(came)), drift.DatingOf(history, max(then, broken))}, true
		}
	}
	return limitChange{}, false
}

// nearestStating finds the release nearest the target that states a limit,
// earlier ones first, and its neighbour on the target's side. It gives -1 if
// there is none.
func nearestStating(caps [][]drift.Cap, written surface.Limit, target int) (then, neighbour int) {
	for i := target - 1; i >= 0; i-- {
		if capOf(caps[i], written) >= 0 {
			return i, i + 1
		}
	}
	for i := target + 1; i < len(caps); i++ {
		if capOf(caps[i], written) >= 0 {
			return i, i - 1
		}
	}
	return -1, -1
}
