package compare

import (
	"fmt"
	"slices"

	"moddrift/drift"
	"moddrift/internal/lists"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

// compareArms compares the values that each side can have, and then their parts.
func (c *comparison) compareArms(at cursor, old, new surface.Arms) {
	if !c.compareOutlines(at, old, new) {
		return
	}
	item := func(t *surface.Type) *surface.Type { return t.Item }
	for _, kind := range []surface.Kind{surface.Array, surface.Promise, surface.Stream, surface.Function, surface.Object} {
		before, after := old.OfKind(kind), new.OfKind(kind)
		switch {
		case len(before) == 0 || len(after) == 0:
			continue
		case kind == surface.Function:
			c.compareCalls(at, before, after)
		case kind == surface.Promise:
			c.enqueueParts(at, surface.Await, "[]", before, after, item)
		case kind != surface.Object:
			c.enqueueParts(at, surface.Ending, "(end)", before, after, func(t *surface.Type) *surface.Type { return t.Result })
			c.enqueueParts(at, surface.Item, "[]", before, after, item)
		}
		c.compareObjects(at, before, after)
	}
}

// compareOutlines reports each gap between the two sides: what was lost is what a
// mod can no longer hand over, and what was gained is what it may now have to read.
// It returns false where too little is known to compare.
func (c *comparison) compareOutlines(at cursor, old, new surface.Arms) bool {
	if new.Has(surface.Unmodelled) != old.Has(surface.Unmodelled) {
		state := func(v *lookup.View, path *surface.Path) string {
			return fmt.Sprint(v.Resolve(path).Arms.Has(surface.Unmodelled))
		}
		c.report(at, Change{Rule: drift.Unmodelled, Detail: "not compared", state: state}, drift.Warning, drift.Warning)
	}
	if old.Has(surface.Generic) || new.Has(surface.Generic) || old.Has(surface.Unmodelled) || new.Has(surface.Unmodelled) {
		return false
	}
	if slices.Equal(old, new) {
		return true
	}
	c.compareKinds(at, old, new)
	for _, kind := range []surface.Kind{surface.String, surface.Number, surface.Boolean} {
		c.compareValues(at, old.OfKind(kind), new.OfKind(kind))
	}
	c.compareLengths(at, old.OfKind(surface.Array), new.OfKind(surface.Array))
	return true
}

// gapsOf dates a change by which of some arms a release has room for.
func gapsOf(arms surface.Arms, gaps ...drift.Gap) func(*lookup.View, *surface.Path) string {
	return func(v *lookup.View, path *surface.Path) string {
		now := v.Resolve(path).Arms
		return fmt.Sprint(len(now) > 0, lists.Map(arms, func(arm *surface.Type) bool { return slices.Contains(gaps, drift.GapOf(arm, now)) }))
	}
}

// compareKinds reports the kinds that a value gained or lost.
//
//	$.clock.now() - started    // read: number became Promise
//	e.init.body.trim()         // read: string became string or object
//	$.ui.log(42)               // given: number is no longer accepted
func (c *comparison) compareKinds(at cursor, old, new surface.Arms) {
	gained, lost := drift.Outside(new, old, drift.OtherKind), drift.Outside(old, new, drift.OtherKind)
	change := Change{Rule: drift.KindChanged, state: gapsOf(slices.Concat(gained, lost), drift.OtherKind)}
	switch {
	case gained == nil && lost == nil:
		return
	case lost == nil:
		change.Rule = drift.Widened
	case gained == nil:
		change.Rule = drift.Narrowed
	}
	before, after := old.NonNullish(), new.NonNullish()
	isAllNew := len(drift.Outside(after, old, drift.OtherKind)) == len(after) && !new.Has(surface.Any)
	// Code reads an object's fields, which a new arm only makes undefined. It calls a string's methods.
	wasUsedAsKind := len(before.OfKind(surface.Object)) < len(before)
	ifRead, ifGiven := drift.Warning, drift.Notice
	switch {
	case before == nil || gained == nil:
		ifRead = drift.Notice
	case isAllNew || wasUsedAsKind && gained.NonNullish().Any(func(t *surface.Type) bool { return !t.Kind.IsOpaque() }):
		ifRead = drift.Error
	}
	if lost != nil && (before != nil || at.isGiven && !old.Has(surface.Void)) {
		ifGiven = drift.Error
	}
	change.Detail = "from " + drift.DescribeKinds(old) + " to " + drift.DescribeKinds(new)
	c.report(at, change, ifRead, ifGiven, at.key+change.Detail)
}

// compareValues reports the values that a string, number or boolean gained or lost.
//
//	<Text wrap="clip">                 // given: no longer accepted
//	if (error.kind === 're-entry')     // read: a dead branch
func (c *comparison) compareValues(at cursor, old, new surface.Arms) {
	report := func(these, others surface.Arms, whole, some *drift.Rule, ifRead, ifGiven drift.Severity) {
		values := drift.Outside(these, others, drift.WiderValue, drift.OtherValue).Where(func(t *surface.Type) bool { return !c.listed[t.Literal] })
		if values.Any(func(t *surface.Type) bool { return t.Literal == "" }) {
			detail := "from " + drift.DescribeValues(old) + " to " + drift.DescribeValues(new)
			c.report(at, Change{Rule: whole, Detail: detail, state: gapsOf(values[:1], drift.NoGap)}, drift.Notice, ifGiven)
			return
		}
		for i, value := range values {
			keys := []string{at.key + string(value.Literal)}
			if len(old)+len(new) > 4 { // one union that is spelled out in several places
				keys = append(keys, fmt.Sprint(lists.Map(slices.Concat(old, new), func(t *surface.Type) surface.Literal { return t.Literal }), value.Literal))
			}
			c.report(at, Change{Rule: some, Detail: string(value.Literal), state: gapsOf(values[i:i+1], drift.NoGap)}, ifRead, ifGiven, keys...)
		}
	}
	report(new, old, drift.Widened, drift.ValueAdded, drift.Notice, drift.Notice)
	report(old, new, drift.Narrowed, drift.ValueRemoved, drift.Warning, drift.Error)
}

// compareLengths reports an array that must, or may, have another number of items.
func (c *comparison) compareLengths(at cursor, old, new surface.Arms) {
	report := func(short surface.Arms, rule *drift.Rule, ifRead, ifGiven drift.Severity) {
		least := func(arms surface.Arms) int {
			return slices.Min(lists.Map(arms, func(t *surface.Type) int { return t.MinItems }))
		}
		if short != nil {
			detail := fmt.Sprintf("from at least %d items to at least %d", least(old), least(new))
			c.report(at, Change{Rule: rule, Detail: detail, state: gapsOf(short, drift.NoGap)}, ifRead, ifGiven)
		}
	}
	report(drift.Outside(old, new, drift.TooFewItems), drift.Narrowed, drift.Notice, drift.Error)
	report(drift.Outside(new, old, drift.TooFewItems), drift.Widened, drift.Warning, drift.Notice)
}
