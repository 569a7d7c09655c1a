package reference

import (
	"slices"

	"moddrift/surface"
	"moddrift/surface/lookup"
)

// A track is one place in the API, followed through the history. It has an era for
// each distinct state, oldest first, and none for the releases that lack the place.
// Every step down is taken once for each era, never once for each release.
type track []era

// An era is a run of releases that agree on a place.
type era struct {
	first, last int
	// isUnknown is set where the releases may have the place without declaring it.
	isUnknown bool
	// types are as declared, and arms are the same with names and unions resolved.
	types      []*surface.Type
	arms       surface.Arms
	members    []*surface.Member
	isOptional bool
}

// across appends an era for each stretch of releases, from first to last, that answer alike.
func (t track) across(history surface.History, first, last int, ask func(*lookup.View) (era, bool)) track {
	for first <= last {
		v := lookup.On(history[first])
		state, isThere := ask(v)
		for state.first, state.last = first, first; state.last < last && v.HoldsFor(history[state.last+1]); {
			state.last++
		}
		if first = state.last + 1; isThere {
			t = append(t, state)
		}
	}
	return t
}

// trackOf follows a path from its root.
func (b *Book) trackOf(path *surface.Path) track {
	return b.joined(track(nil).across(b.History, 0, len(b.History)-1, func(v *lookup.View) (era, bool) {
		if presence := v.Presence(path); presence != lookup.Present {
			return era{isUnknown: true}, presence == lookup.Unknown
		}
		// Under { tool: 'Bash' }, a release that lists no tools says nothing of e.
		if slices.ContainsFunc(path.Prefixes(), func(p *surface.Path) bool {
			return p.Op == surface.Narrow && p.Test.Field == surface.ToolField && v.Presence(surface.NewPath(surface.Tools, p.Test.Values[0].Text())) == lookup.Unknown
		}) {
			return era{isUnknown: true}, true
		}
		at := v.Resolve(path)
		state := era{arms: at.Arms, members: at.Members}
		// The path leads to undefined where the member may be left out, which "?" says better.
		isDeclared := slices.ContainsFunc(at.Members, func(m *surface.Member) bool { return v.Arms(m.Type).Has(surface.Undefined) })
		if path.Op == surface.Field && at.Arms.Has(surface.Undefined) && !isDeclared {
			state.isOptional, state.arms = true, at.Arms.Where(func(t *surface.Type) bool { return t.Kind != surface.Undefined })
		}
		state.types = state.arms
		return state, true
	}))
}

// step takes each era one level down. Pick fills in what it finds under an era's arms, if anything.
func (b *Book) step(from track, pick func(from era, to *era)) track {
	to := make(track, 0, len(from))
	for _, above := range from {
		state := era{first: above.first, last: above.last, isUnknown: above.isUnknown}
		if !above.isUnknown {
			pick(above, &state)
		}
		switch {
		case state.isUnknown || state.types != nil && !slices.ContainsFunc(state.types, isCompound):
			state.arms = state.types
			to = append(to, state)
		case state.types != nil: // a named type changes on releases of its own
			to = to.across(b.History, state.first, state.last, func(v *lookup.View) (era, bool) {
				state.arms = v.Arms(state.types...)
				return state, true
			})
		}
	}
	return b.joined(to)
}

// joined makes one era of neighbours that differ only in what is beside the place, such as another field.
func (b *Book) joined(t track) track {
	isSame := func(a, b *surface.Type) bool {
		return a == b || isSimple(a) && a.Kind == b.Kind && a.Literal == b.Literal
	}
	kept := t[:min(1, len(t))]
	for _, state := range t[len(kept):] {
		last := &kept[len(kept)-1]
		switch {
		case last.last+1 != state.first || last.isUnknown != state.isUnknown || last.isOptional != state.isOptional ||
			last.isDeprecated() != state.isDeprecated() || !slices.EqualFunc(last.arms, state.arms, isSame):
			kept = append(kept, state)
		case state.first <= b.At: // the limits and the comment are those of the release described
			state.first = last.first
			*last = state
		default:
			last.last = state.last
		}
	}
	return kept
}

func (e era) isDeprecated() bool { return lookup.Place{Members: e.members}.IsDeprecated() }

func isCompound(t *surface.Type) bool {
	return t.Kind == surface.Ref || t.Kind == surface.Union || t.Kind == surface.Never
}

func (b *Book) field(from track, name string) track {
	return b.step(from, func(from era, to *era) {
		to.members = from.arms.Fields(name)
		for _, member := range to.members {
			to.types, to.isOptional = append(to.types, member.Type), to.isOptional || member.Optional
		}
		to.isUnknown = to.members == nil && from.arms.Any(func(t *surface.Type) bool { return t.Index != nil && t.Index.Kind.IsOpaque() })
	})
}

// content steps to an array's item, a stream's result or a record's entry.
func (b *Book) content(from track, of func(*surface.Type) *surface.Type) track {
	return b.step(from, func(from era, to *era) {
		for _, arm := range from.arms {
			if part := of(arm); part != nil {
				to.types = append(to.types, part)
			}
		}
	})
}

// keeping cuts each era down to some of its arms, and drops one that is left with none.
func (t track) keeping(choose func(surface.Arms) surface.Arms) track {
	kept := make(track, 0, len(t))
	for _, state := range t {
		if !state.isUnknown {
			chosen := choose(state.arms)
			if state.isUnknown = chosen == nil; state.isUnknown && !state.arms.IsOpaque() {
				continue
			}
			state.arms, state.types = chosen, chosen
		}
		kept = append(kept, state)
	}
	return kept
}

// home is the index of the era that is described: the one at a release or, failing
// that, the last before it, or the first of all. It is -1 if none is known.
func (t track) home(release int) int {
	home := -1
	for i, state := range t {
		if !state.isUnknown && (state.first <= release || home < 0) {
			home = i
		}
	}
	return home
}

// has reports whether a release declares the place.
func (t track) has(release int) bool {
	return slices.ContainsFunc(t, func(e era) bool { return !e.isUnknown && e.first <= release && release <= e.last })
}

// run widens an era to its unbroken neighbours that pass a test.
func (t track) run(home int, passes func(era) bool) (first, last int) {
	for first = home; first > 0 && t[first-1].last+1 == t[first].first && passes(t[first-1]); {
		first--
	}
	for last = home; last+1 < len(t) && t[last].last+1 == t[last+1].first && passes(t[last+1]); {
		last++
	}
	return first, last
}

// lifetimeAround is that of the run which one era belongs to.
func (b *Book) lifetimeAround(t track, home int) Lifetime {
	first, last := t.run(home, func(e era) bool { return !e.isUnknown })
	widestFirst, widestLast := t.run(home, func(era) bool { return true })
	life := Lifetime{Since: b.History[t[first].first].Label(), OrEarlier: t[first].first == 0 || widestFirst < first}
	if end := t[last].last + 1; end < len(b.History) && widestLast == last {
		life.RemovedIn = b.History[end].Label()
	}
	return life
}

func (b *Book) lifetimeOf(t track) Lifetime { return b.lifetimeAround(t, t.home(b.At)) }

func (b *Book) factsOf(t track) Facts {
	home := t.home(b.At)
	place := lookup.Place{Members: t[home].members}
	facts := Facts{Lifetime: b.lifetimeAround(t, home)}
	for _, limit := range place.Limits() {
		if !slices.Contains(facts.Limits, limit) {
			facts.Limits = append(facts.Limits, limit)
		}
	}
	if place.IsDeprecated() {
		first, _ := t.run(home, era.isDeprecated)
		facts.DeprecatedIn, facts.Replacement = b.History[t[first].first].Label(), place.Members[0].Successor
	}
	if docs := place.Docs(); docs != nil {
		facts.Comment = b.Comments[docs[0]]
	}
	return facts
}

// inRange counts the releases of the range that an era covers. It is 0 where there is no range.
func (b *Book) inRange(state era) int {
	from, _ := slices.BinarySearch(b.Range, state.first)
	to, _ := slices.BinarySearch(b.Range, state.last+1)
	return to - from
}

func (b *Book) coverage(t track) (releases int) {
	for _, state := range t {
		releases += b.inRange(state)
	}
	return releases
}

// anyInRange reports whether some release of the range, or the one described, passes a test.
func (b *Book) anyInRange(t track, test func(era) bool) bool {
	return test(t[t.home(b.At)]) || slices.ContainsFunc(t, func(e era) bool { return !e.isUnknown && b.inRange(e) > 0 && test(e) })
}
