package drift

import (
	"fmt"
	"slices"
	"strconv"

	"moddrift/surface"
)

// A pair is the types at one path on each side, waiting to be compared.
type pair struct {
	at       spot
	old, new []*surface.Type
}

func (c *comparison) enqueue(at spot, old, new []*surface.Type) {
	if len(old) == 0 || len(new) == 0 {
		return
	}
	isSame := slices.EqualFunc(old, new, func(a, b *surface.Type) bool {
		return (a == b || a.Kind.IsPrimitive() && a.Equal(b)) && !hasReference(a)
	})
	if !isSame {
		c.queue = append(c.queue, pair{at, old, new})
	}
}

func hasReference(t *surface.Type) bool {
	found := t.Kind == surface.Ref
	t.EachPart(func(part **surface.Type) { found = found || hasReference(*part) })
	return found
}

func (c *comparison) drain() {
	for i := 0; i < len(c.queue); i++ {
		next := c.queue[i]
		var old, new []*surface.Type
		for _, t := range next.old {
			old = c.old.arms(old, t)
		}
		for _, t := range next.new {
			new = c.new.arms(new, t)
		}
		isTables := len(c.tables) > 0 && !slices.ContainsFunc(slices.Concat(old, new), func(t *surface.Type) bool { return !slices.Contains(c.tables, t) })
		if !isTables && c.isFirstVisit(next.at.flow, old, new) {
			c.compareDefinitions(&next.at, next.old, next.new)
			c.compareArms(next.at, old, new)
		}
	}
	c.queue = nil
}

func (c *comparison) isFirstVisit(f flow, old, new []*surface.Type) bool {
	var key []byte
	for _, t := range slices.Concat(old, []*surface.Type{nil}, new) {
		if c.ids[t] == 0 {
			c.ids[t] = len(c.ids) + 1
		}
		key = append(strconv.AppendInt(key, int64(c.ids[t]), 36), ' ')
	}
	flows := c.visited[string(key)]
	f.isAnswer = false
	if slices.Contains(flows, f) || f.isType && flows != nil {
		return false
	}
	c.visited[string(key)] = append(flows, f)
	return true
}

// compareDefinitions compares the comments of the named types on both sides.
func (c *comparison) compareDefinitions(at *spot, old, new []*surface.Type) {
	before, after := c.old.references(nil, old), c.new.references(nil, new)
	for _, name := range after {
		if slices.Contains(before, name) {
			named := *at
			if at.path.Op == surface.Field {
				named.about = "on its type"
			}
			c.compareComments(named, c.old.get(surface.Types, name), c.new.get(surface.Types, name))
		}
	}
	if len(new) == 1 && new[0].Kind == surface.Ref {
		at.key = new[0].Name
	}
}

func (v *view) references(names []string, types []*surface.Type) []string {
	for _, t := range types {
		if target := v.definition(t); target != nil && !slices.Contains(names, t.Name) {
			names = v.references(append(names, t.Name), []*surface.Type{target.Type})
		}
		names = v.references(names, t.Arms)
	}
	return names
}

func (c *comparison) compareArms(at spot, old, new []*surface.Type) {
	if hasKind(new, surface.Unmodelled) != hasKind(old, surface.Unmodelled) {
		path := at.path
		state := func(v *view) string { return fmt.Sprint(hasKind(v.resolve(path).arms, surface.Unmodelled)) }
		c.report(at, Change{Rule: Unmodelled, Detail: "not compared", state: state}, Warning, Warning)
	}
	if both := slices.Concat(old, new); hasKind(both, surface.Generic) || hasKind(both, surface.Unmodelled) {
		return
	}
	c.compareKinds(at, old, new)
	for _, kind := range []surface.Kind{surface.String, surface.Number, surface.Boolean, surface.Array, surface.Promise, surface.Stream, surface.Function, surface.Object} {
		isOfKind := func(t *surface.Type) bool { return t.Kind == kind }
		before, after := keep(old, isOfKind), keep(new, isOfKind)
		switch {
		case len(before) == 0 || len(after) == 0:
			continue
		case kind.IsPrimitive():
			if !slices.EqualFunc(before, after, (*surface.Type).Equal) {
				c.compareValues(at, before, after)
			}
			continue
		case kind == surface.Function:
			c.compareCalls(at, before, after)
		case kind != surface.Object:
			c.compareContents(at, before, after)
		}
		c.compareObjects(at, before, after)
	}
}

func (c *comparison) compareContents(at spot, old, new []*surface.Type) {
	parts := func(arms []*surface.Type, part func(*surface.Type) *surface.Type) []*surface.Type {
		types := make([]*surface.Type, len(arms))
		for i, arm := range arms {
			types[i] = part(arm)
		}
		return types
	}
	item, op := func(t *surface.Type) *surface.Type { return t.Item }, surface.Item
	switch old[0].Kind {
	case surface.Promise:
		op = surface.Await
	case surface.Stream:
		result := func(t *surface.Type) *surface.Type { return t.Result }
		c.enqueue(at.then(surface.Step{Op: surface.Ending}, at.key+"(end)"), parts(old, result), parts(new, result))
	default:
		c.compareLengths(at, old, new)
	}
	c.enqueue(at.then(surface.Step{Op: op}, at.key+"[]"), parts(old, item), parts(new, item))
}

func leastItems(arms []*surface.Type) int {
	least := -1
	for _, arm := range arms {
		if arm.Kind == surface.Array && (least < 0 || arm.MinItems < least) {
			least = arm.MinItems
		}
	}
	return least
}

func (c *comparison) compareLengths(at spot, old, new []*surface.Type) {
	path, before, after := at.path, leastItems(old), leastItems(new)
	change := Change{
		Detail: fmt.Sprintf("from at least %d items to at least %d", before, after),
		state:  func(v *view) string { return strconv.Itoa(leastItems(v.resolve(path).arms)) },
	}
	if change.Rule = Narrowed; after > before {
		c.report(at, change, Notice, Error)
	} else if change.Rule = Widened; after < before {
		c.report(at, change, Warning, Notice)
	}
}

// covers reports whether the arms have a value of t's kind.
func covers(arms []*surface.Type, t *surface.Type) bool {
	return slices.ContainsFunc(arms, func(arm *surface.Type) bool {
		return arm.Kind == surface.Any || arm.Name == t.Name && typeKind(arm) == typeKind(t)
	})
}

func typeKind(t *surface.Type) surface.Kind {
	if t.Kind == surface.Void {
		return surface.Undefined
	}
	return t.Kind
}

// compareKinds reports the kinds that a value gained or lost.
//
//	$.clock.now() - started    // read: number became Promise
//	e.init.body.trim()         // read: string became string or object
//	$.ui.log(42)               // given: number is no longer accepted
func (c *comparison) compareKinds(at spot, old, new []*surface.Type) {
	gained := keep(new, func(t *surface.Type) bool { return !covers(old, t) })
	lost := keep(old, func(t *surface.Type) bool { return !covers(new, t) })
	if len(gained) == 0 && len(lost) == 0 {
		return
	}
	path, differing := at.path, slices.Concat(gained, lost)
	change := Change{
		Detail: "from " + either(old, describeKind) + " to " + either(new, describeKind),
		state: func(v *view) string {
			arms := v.resolve(path).arms
			return fmt.Sprint(len(arms) > 0, keepIndexes(differing, func(t *surface.Type) bool { return covers(arms, t) }))
		},
	}
	hadValue := slices.ContainsFunc(old, func(t *surface.Type) bool { return !isNullish(t) })
	ifRead, ifGiven := Notice, Notice
	switch usedAsKind := slices.ContainsFunc(old, func(t *surface.Type) bool { return !isNullish(t) && t.Kind != surface.Object }); {
	case !hadValue || len(gained) == 0:
	case !slices.ContainsFunc(new, func(t *surface.Type) bool { return !isNullish(t) && covers(old, t) }) && !hasKind(new, surface.Any),
		usedAsKind && slices.ContainsFunc(gained, func(t *surface.Type) bool { return !isNullish(t) && !isOpaque(t) }):
		ifRead = Error
	default:
		ifRead = Warning
	}
	if len(lost) > 0 && (hadValue || at.flow.isGiven && !hasKind(old, surface.Void)) {
		ifGiven = Error
	}
	switch {
	case len(lost) == 0:
		change.Rule = Widened
	case len(gained) == 0:
		change.Rule = Narrowed
	default:
		change.Rule = KindChanged
	}
	c.report(at, change, ifRead, ifGiven, at.key+change.Detail)
}

func keepIndexes(arms []*surface.Type, test func(*surface.Type) bool) []int {
	var indexes []int
	for i, arm := range arms {
		if test(arm) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// coversValues reports whether the arms have every value of t, an arm of their kind.
func coversValues(arms []*surface.Type, t *surface.Type) bool {
	if t.Literal == "" && t.Kind == surface.Boolean {
		return admits(arms, "true") && admits(arms, "false")
	}
	return slices.ContainsFunc(arms, func(arm *surface.Type) bool {
		return arm.Kind == t.Kind && (arm.Literal == "" || t.Literal != "" && arm.Admits(t.Literal))
	})
}

// compareValues reports the values that a string, number or boolean gained or lost.
//
//	<Text wrap="clip">                 // given: no longer accepted
//	if (error.kind === 're-entry')     // read: a dead branch
func (c *comparison) compareValues(at spot, old, new []*surface.Type) {
	path := at.path
	report := func(values []*surface.Type, whole, some *Rule, ifRead, ifGiven Severity) {
		values = keep(values, func(t *surface.Type) bool { return !c.listed[t.Literal] })
		if slices.ContainsFunc(values, func(t *surface.Type) bool { return t.Literal == "" }) {
			state := func(v *view) string { return fmt.Sprint(coversValues(v.resolve(path).arms, values[0])) }
			c.report(at, Change{Rule: whole, Detail: "from " + describeArms(old) + " to " + describeArms(new), state: state}, Notice, ifGiven)
			return
		}
		var union string
		for _, arm := range slices.Concat(old, new) {
			union += string(arm.Literal)
		}
		for _, value := range values {
			state := func(v *view) string { return fmt.Sprint(coversValues(v.resolve(path).arms, value)) }
			// The same union, gaining the same value, is one change wherever it is spelled out.
			keys := []string{at.key + string(value.Literal)}
			if len(old)+len(new) > 4 {
				keys = append(keys, union+string(value.Literal))
			}
			c.report(at, Change{Rule: some, Detail: string(value.Literal), state: state}, ifRead, ifGiven, keys...)
		}
	}
	report(keep(new, func(t *surface.Type) bool { return !coversValues(old, t) }), Widened, ValueAdded, Notice, Notice)
	report(keep(old, func(t *surface.Type) bool { return !coversValues(new, t) }), Narrowed, ValueRemoved, Warning, Error)
}
