package drift

import (
	"slices"

	"moddrift/surface"
)

// A reach says whether code behind a test runs on a release.
type reach uint8

const (
	reached reach = iota
	// idle code waits for a member or a value that the release does not have.
	// That excuses what is too new, but not what has been removed.
	idle
	// excluded code is on the other side of a test of what the value is.
	excluded
)

// reach judges a condition: a path that ends in a test.
func (v *view) reach(condition *surface.Path) reach {
	test := condition.Test
	if test.Check == surface.IsEvent {
		if v.resolve(condition).status != found {
			return idle
		}
		return reached
	}
	subject := v.resolve(condition.Parent)
	if bare := v.resolve(condition.Parent.Unnarrowed()); bare.status == absent {
		subject = bare
	}
	if test.Check == surface.Either {
		if subject.status == found && v.narrow(subject, test).status == ruledOut {
			return excluded
		}
		return reached
	}
	if test.Check == surface.Has {
		own := v.resolve(condition.Parent.Dot(test.Field))
		if test.Negated && own.status == found && !slices.ContainsFunc(own.arms, isNullish) || !test.Negated && own.status == absent {
			return excluded
		}
		return reached
	}
	if subject.status == absent {
		subject.arms = []*surface.Type{undefined}
	} else if subject.status != found {
		return reached
	}
	switch {
	case len(passing(subject.arms, test)) > 0:
		return reached
	case test.Check == surface.TypeOf || test.Check == surface.IsArray || test.Check == surface.IsPromise:
		return excluded
	case subject.status == absent || test.Check == surface.Equals && !test.Values[0].Kind().IsNullish():
		return idle
	}
	return excluded
}
