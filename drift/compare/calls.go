package compare

import (
	"fmt"
	"slices"

	"moddrift/drift"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

// compareCalls takes each argument over all overloads, since a call fits if any
// accepts it, and each result overload by overload, since a call gets only one.
func (c *comparison) compareCalls(at cursor, oldArms, newArms surface.Arms) {
	old, new := oldArms.Overloads(), newArms.Overloads()
	positions := 0
	for _, call := range slices.Concat(old, new) {
		positions = max(positions, len(call.Parameters))
	}
	for i := range positions {
		argument := at.then(surface.Step{Op: surface.Argument, Position: i, Count: surface.AnyCount}, fmt.Sprint(at.key, "#", i))
		before, after := parametersAt(old, i), parametersAt(new, i)
		wasRequired, isRequired := requires(old, i), requires(new, i)
		switch {
		case len(before) == 0 && len(after) == 0:
		case len(before) == 0 || len(after) == 0:
			// A callback need not take what it is passed.
			c.reportPresence(argument, before, after, isRequired && argument.isGiven)
		default:
			c.reportRequirement(argument, isRequired && !wasRequired, wasRequired && !isRequired)
			c.enqueue(argument, typesOf(before), typesOf(after))
		}
	}
	pairs, oldRest, newRest := pairOverloads(old, new)
	for _, both := range pairs {
		count := surface.AnyCount
		if len(pairs) > 1 || len(oldRest)+len(newRest) > 0 {
			count = max(both[0].Required(), both[1].Required())
		}
		result := at.then(surface.Step{Op: surface.Call, Count: count}, at.key+"()")
		before, after := []*surface.Type{both[0].Result}, []*surface.Type{both[1].Result}
		if c.drawn != nil && c.tables == nil && at.path.Depth() == 1 {
			c.drawn = append(c.drawn, pair{result, before, after})
		} else {
			c.enqueue(result, before, after)
		}
	}
	state := func(v *lookup.View, path *surface.Path) string {
		return fmt.Sprint(len(v.Resolve(path).Arms.Overloads()))
	}
	if len(newRest) > 0 && len(oldArms) == len(newArms) {
		c.report(at, Change{Rule: drift.Widened, Detail: "by an overload", state: state}, drift.Notice, drift.Notice, at.key+" overload")
	}
	if len(oldRest) > 0 && len(oldArms) == len(newArms) {
		c.report(at, Change{Rule: drift.Narrowed, Detail: "by an overload", state: state}, drift.Notice, drift.Notice, at.key+" overload")
	}
}

func parametersAt(calls []surface.Signature, position int) []*surface.Member {
	var members []*surface.Member
	for _, call := range calls {
		if parameter := call.At(position); parameter != nil {
			members = append(members, &surface.Member{Type: parameter.Type})
		}
	}
	return members
}

func requires(calls []surface.Signature, position int) bool {
	return !slices.ContainsFunc(calls, func(call surface.Signature) bool { return call.Required() <= position })
}

// pairOverloads pairs the most alike overloads first.
func pairOverloads(old, new []surface.Signature) (pairs [][2]surface.Signature, oldRest, newRest []surface.Signature) {
	old, new = slices.Clone(old), slices.Clone(new)
	for len(old) > 0 && len(new) > 0 {
		bestOld, bestNew, best := 0, 0, -1
		for i, before := range old {
			for j, after := range new {
				if points := overloadLikeness(before, after); points > best {
					bestOld, bestNew, best = i, j, points
				}
			}
		}
		pairs = append(pairs, [2]surface.Signature{old[bestOld], new[bestNew]})
		old, new = slices.Delete(old, bestOld, bestOld+1), slices.Delete(new, bestNew, bestNew+1)
	}
	return pairs, old, new
}

func overloadLikeness(a, b surface.Signature) int {
	points := 0
	if a.Required() == b.Required() {
		points += 4
	}
	if a.Result.Equal(b.Result) {
		points += 3
	}
	if len(a.Parameters) == len(b.Parameters) {
		points++
	}
	for i := range min(len(a.Parameters), len(b.Parameters)) {
		if a.Parameters[i].Type.Equal(b.Parameters[i].Type) {
			points += 2
		}
	}
	return points
}
