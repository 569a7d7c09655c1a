package judge

import (
	"moddrift/surface"
	"moddrift/surface/lookup"
)

// A branch says what becomes of code behind a test, on one release.
type branch uint8

const (
	runs branch = iota
	// waits is code that is idle for want of a member or a value, as in
	// if (e.agentId) ... That excuses what is too new, but not what has been removed.
	waits
	// skipped is code on the other side of a test of what a value is, as in
	// if (typeof reply === 'string') ... where reply is an object.
	skipped
)

// branchAt is how far the tests around a use keep it from running on the target.
// fit is a release that the use fits, or -1.
func (j *Judge) branchAt(use *surface.Use, target, fit int) (worst branch) {
	for _, condition := range use.When {
		timeline := j.branches.Get(condition.Key(), func() []branch {
			return lookup.Across(j.History, func(v *lookup.View) branch { return branchOn(v, condition) })
		})
		// A test guards the use only if it turns out otherwise where the use works.
		if fit < 0 || timeline[fit] != timeline[target] {
			worst = max(worst, timeline[target])
		}
	}
	return worst
}

// branchOn judges a condition: a path that ends in a test.
func branchOn(v *lookup.View, condition *surface.Path) branch {
	test, subject := condition.Test, v.Resolve(condition.Parent)
	if bare := v.Resolve(condition.Parent.Unnarrowed()); bare.Status == lookup.Missing {
		subject = bare
	}
	switch test.Check {
	case surface.IsEvent: // if (next.is('ui.fault', e))
		if !v.Resolve(condition).IsFound() {
			return waits
		}
		return runs
	case surface.Either: // if (typeof x === 'string' || Array.isArray(x))
		if subject.IsFound() && v.Narrow(subject, test).Status == lookup.RuledOut {
			return skipped
		}
		return runs
	case surface.Has: // if ('scene' in props)
		own := v.Resolve(condition.Parent.Dot(test.Field))
		if test.Negated && own.IsFound() && !own.Arms.MayBeNullish() || !test.Negated && own.Status == lookup.Missing {
			return skipped
		}
		return runs
	}
	isMissing := subject.Status == lookup.Missing
	if isMissing {
		subject.Arms = surface.Arms{surface.UndefinedType}
	}
	switch {
	case !isMissing && !subject.IsFound(), len(lookup.Passing(subject.Arms, test)) > 0:
		return runs
	case test.Check == surface.TypeOf || test.Check == surface.IsArray || test.Check == surface.IsPromise:
		return skipped
	case isMissing || test.Check == surface.Equals && !test.Values[0].Kind().IsNullish():
		return waits
	}
	return skipped
}
