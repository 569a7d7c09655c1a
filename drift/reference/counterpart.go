package reference

import (
	"slices"

	"moddrift/internal/lists"
	"moddrift/internal/parallel"
	"moddrift/surface"
)

// The arms of a union and the overloads of a function have no names. To say since
// when one exists, this file finds what stands for it on another release.

// closest is the index of the candidate that is most like one of some peers, or -1.
// A candidate that is more like another peer is that one's.
func closest[T any](one T, peers, candidates []T, likeness func(a, b T) int) int {
	points := lists.Map(candidates, func(candidate T) int { return likeness(one, candidate) })
	for len(points) > 0 && slices.Max(points) > 0 {
		best := slices.Index(points, slices.Max(points))
		if !slices.ContainsFunc(peers, func(peer T) bool { return likeness(peer, candidates[best]) > points[best] }) {
			return best
		}
		points[best] = 0
	}
	return -1
}

// counterparts lists the arms of another release that stand for some of a union's.
func counterparts(these, union, other surface.Arms) (found surface.Arms) {
	if len(these) == 1 {
		return counterpart(these[0], union, other)
	}
	for _, arm := range these {
		for _, match := range counterpart(arm, union, other) {
			if !slices.Contains(found, match) {
				found = append(found, match)
			}
		}
	}
	return found
}

func counterpart(arm *surface.Type, union, other surface.Arms) surface.Arms {
	if i := slices.IndexFunc(other, arm.Equal); i >= 0 {
		return other[i : i+1 : i+1]
	}
	alike := other.Where(func(t *surface.Type) bool {
		switch {
		case arm.Literal != "" && !arm.Literal.IsPattern():
			return !t.Kind.IsOpaque() && t.Admits(arm.Literal)
		case arm.Kind == surface.Void || arm.Kind == surface.Undefined:
			return t.Kind == surface.Void || t.Kind == surface.Undefined
		}
		return t.Kind == arm.Kind && t.Name == arm.Name && (t.Literal == "" || t.Literal == arm.Literal)
	})
	peers, likeness := union.OfKind(arm.Kind), formLikeness
	if arm.Kind == surface.Function {
		likeness = functionLikeness
	} else if arm.Kind != surface.Object {
		return alike
	}
	if len(alike) == 1 && len(peers) == 1 {
		return alike
	}
	if i := closest(arm, peers, alike, likeness); i >= 0 {
		return alike[i : i+1]
	}
	return nil
}

// formLikeness counts shared fields. It is 0 for { kind: 'a' } and { kind: 'b' }.
func formLikeness(a, b *surface.Type) int {
	if len(a.Fields) == 0 && len(b.Fields) == 0 {
		return 1
	}
	points, unmatched := 0, 0
	for name, field := range a.Fields {
		switch other := b.Fields[name]; {
		case other == nil:
			unmatched += rank(!field.Optional)
		case field.Optional != other.Optional:
			points, unmatched = points+1, unmatched+rank(!field.Optional)
		case field.Optional:
			points += 2
		case field.Type.Literal == "" || other.Type.Literal == "":
			points += 8
		case field.Type.Literal != other.Type.Literal:
			return 0
		default:
			points += 32
		}
	}
	if points == 0 {
		return 0
	}
	return max(1, points-2*(unmatched+len(b.Lacking(a.Requires))))
}

func functionLikeness(a, b *surface.Type) int {
	if len(a.Calls) == 0 || len(b.Calls) == 0 {
		return 1
	}
	return overloadLikeness(a.Calls[0], b.Calls[0])
}

// An element's props are hundreds of fields, and the same two are met for each surface.
var oneForms parallel.Memo[[2]*surface.Type, bool]

func areOneForm(a, b *surface.Type) bool {
	return oneForms.Get([2]*surface.Type{a, b}, func() bool { return formLikeness(a, b) > 0 })
}

// overloadLikeness is never 0: a function's only overload is the same one, however it changed.
func overloadLikeness(a, b surface.Signature) int {
	points := 1
	if a.Required() == b.Required() {
		points++
	}
	if a.Result.Equal(b.Result) {
		points++
	}
	for i, parameter := range a.Parameters[:min(len(a.Parameters), len(b.Parameters))] {
		switch other := b.Parameters[i]; {
		case parameter.Name != other.Name:
		case parameter.Type.Equal(other.Type):
			points += 6
		case parameter.Type.Kind == surface.Object && areOneForm(parameter.Type, other.Type):
			points += 4
		default:
			points += 2
		}
	}
	return points
}

// overloadsOf lists the distinct overloads: each surface declares an element's again.
func overloadsOf(arms surface.Arms) (distinct []surface.Signature) {
	function := func(call surface.Signature) *surface.Type { return &surface.Type{Calls: []surface.Signature{call}} }
	for _, call := range arms.Overloads() {
		if !slices.ContainsFunc(distinct, func(other surface.Signature) bool { return function(call).Equal(function(other)) }) {
			distinct = append(distinct, call)
		}
	}
	return distinct
}
