//go:build real

package effects

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"moddrift/snapshots"
)

type question struct{ place, misfit string }

// An observation is one misfit that was tried. Its steps start with the method, event or element.
type observation struct {
	question
	effect string
	steps  []string
}

// tableOf writes the fewest rows from which EffectOf gives back every observation.
func tableOf(version string, observations []observation) string {
	var defaults, exceptions, agreeing []string
	for asked, all := range groupBy(observations, func(o observation) question { return o.question }) {
		row := func(member, effect string) string {
			return strings.Join([]string{asked.place, member, asked.misfit, effect}, "\t") + "\n"
		}
		ofMembers := map[string]string{}
		for member, own := range groupBy(all, func(o observation) string { return o.steps[0] }) {
			if effect := effectOfMember(own); effect != snapshots.UnseenEffect {
				ofMembers[member] = effect
			} else if !slices.ContainsFunc(own, func(o observation) bool { return o.effect != effect }) {
				continue
			}
			for part, effect := range exceptionsIn(own, cmp.Or(ofMembers[member], snapshots.UnseenEffect)) {
				exceptions = append(exceptions, row(part, effect))
			}
		}
		usual := commonest(slices.Collect(maps.Values(ofMembers)))
		defaults = append(defaults, row(snapshots.AnyMember, usual))
		for member, effect := range ofMembers {
			if effect == usual {
				agreeing = append(agreeing, row(member, effect))
			} else {
				exceptions = append(exceptions, row(member, effect))
			}
		}
	}
	sorted := func(rows []string) string { return strings.Join(slices.Sorted(slices.Values(rows)), "") }
	return "# What Claude Code " + version + " does with a misfit: place, member, misfit, effect.\n" +
		"# Written by: go test -tags real ./internal/testsupport/effects -update\n" +
		"\n# Defaults: the effect on most measured members. A member that has no row below was not measured.\n" + sorted(defaults) +
		"\n# Exceptions: members that differ from the default, and parts that differ from what holds them.\n" +
		"# \"unseen\": the test kit cannot tell, so the default applies.\n" + sorted(exceptions) +
		"\n# Measured, and the same as the default.\n" + sorted(agreeing)
}

// effectOfMember is that on most of its parts, but for an unknown field, that on its outermost object.
func effectOfMember(own []observation) string {
	outermost := slices.MinFunc(own, func(a, b observation) int { return len(a.steps) - len(b.steps) })
	isAboutObjects := outermost.misfit == snapshots.UnknownField || outermost.misfit == snapshots.UndefinedField
	var effects []string
	for _, o := range own {
		if o.effect != snapshots.UnseenEffect && (!isAboutObjects || len(o.steps) == len(outermost.steps)) {
			effects = append(effects, o.effect)
		}
	}
	return commonest(effects)
}

// exceptionsIn finds the parts of one member whose effect is not that of what holds them.
func exceptionsIn(own []observation, ofMember string) map[string]string {
	parts := groupBy(own, func(o observation) string { return strings.Join(o.steps, "") })
	exceptions := map[string]string{}
	// Sorted, a part comes after what holds it.
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		first, inherited := parts[name][0], ofMember
		for i := range first.steps {
			inherited = cmp.Or(exceptions[strings.Join(first.steps[:i], "")], inherited)
		}
		effect := first.effect
		// The arms of a union can differ, and a name does not say which is meant.
		if slices.ContainsFunc(parts[name], func(o observation) bool { return o.effect != effect }) {
			effect = snapshots.UnseenEffect
		}
		if effect != inherited && len(first.steps) > 1 {
			exceptions[name] = effect
		}
	}
	return exceptions
}

func commonest(effects []string) string {
	counts := groupBy(effects, func(effect string) string { return effect })
	best := snapshots.UnseenEffect
	for _, effect := range slices.Sorted(maps.Keys(counts)) {
		if len(counts[effect]) > len(counts[best]) {
			best = effect
		}
	}
	return best
}

func groupBy[T any, K comparable](items []T, keyOf func(T) K) map[K][]T {
	groups := map[K][]T{}
	for _, item := range items {
		groups[keyOf(item)] = append(groups[keyOf(item)], item)
	}
	return groups
}
