package drift

import (
	"slices"
	"strings"

	"moddrift/surface"
)

// A fault is a use that does not work on a target, for a reason worth reporting.
type fault struct {
	use      *surface.Use
	claim    *claim
	rule     *Rule
	severity Severity
	target   int
	// fit is the nearest release that the use fits, or -1.
	fit int
}

func (f fault) isTooNew() bool { return f.fit > f.target }

// assess decides whether a use is at fault on a target. Only drift is: the use
// must fit some other release, or name an event or a method that never was.
func (j *Judge) assess(subject Subject, use *surface.Use, c *claim, target int) (fault, bool) {
	result := j.verdict(c, target)
	f := fault{use: use, claim: c, rule: result.problem, severity: Error, target: target}
	switch {
	case result.outcome == unread && use.Action == surface.Read:
		f.rule, f.severity, f.fit = Unmodelled, Warning, -1
		return f, true
	case result.outcome != misfits || isProvided(subject, use.Path):
		return f, false
	}
	f.fit = nearestFit(j.timeline(c), target)
	reach := j.reach(use, target, f.fit)
	if reach == excluded || reach == idle && f.isTooNew() {
		return f, false
	}
	if j.hasWorkingFallback(use, target) {
		// The mod works. Its author may still like to know of a name that is gone.
		f.severity = Notice
		return f, f.fit >= 0 && !f.isTooNew() && f.rule == Removed && use.Action == surface.Read
	}
	if f.fit < 0 {
		noun, _, isNamed := nameUnderNoun(use)
		if !isNamed || subject.Role == Doc || reach == idle || use.Guards&surface.Probed != 0 {
			return f, false
		}
		if f.rule = UnknownMember; !j.IsOwnNoun(noun) {
			f.rule, f.severity = UnknownNoun, Warning
		}
	} else {
		f.rule, f.severity = j.grade(f, result.problem)
	}
	if subject.Role == Test {
		f.severity = min(f.severity, Warning)
	}
	return f, true
}

// nearestFit prefers an earlier release, since that is what the author had.
func nearestFit(timeline []verdict, target int) int {
	for i := target - 1; i >= 0; i-- {
		if timeline[i].outcome == fits {
			return i
		}
	}
	if later := slices.IndexFunc(timeline[target:], func(v verdict) bool { return v.outcome == fits }); later >= 0 {
		return target + later
	}
	return -1
}

// grade gives drift its rule and severity.
func (j *Judge) grade(f fault, problem *Rule) (*Rule, Severity) {
	use := f.use
	isAbsent := problem == Removed
	if isAbsent && j.parentChangedKind(f) {
		problem = KindChanged
	} else if f.isTooNew() && (isAbsent || problem == ValueRejected || problem == ValueGone || problem == ToolGone) {
		problem = NotYet
	}
	root := use.Path.Start()
	switch {
	case isAbsent && use.Guards&surface.Probed != 0, use.Guards&surface.Annotated != 0:
		return problem, Notice
	case root.Section == surface.Exports && j.isTypeOnly(root, f.fit) && use.Path == root:
		return TypeMissing, Warning
	case use.Action == surface.Compare && problem == NotYet, j.verdict(f.claim, f.target).problem == ToolGone && f.isTooNew():
		return problem, Notice
	case problem == ValueGone || problem == ToolGone:
		return problem, Warning
	case use.Guards&surface.Defaulted != 0 && f.isTooNew() && (isAbsent && use.Action == surface.Read || use.Action == surface.Give):
		return problem, Notice
	case problem == NotYet && isCalled(use) && use.Guards&surface.Caught != 0, use.Guards&surface.VersionTested != 0:
		return problem, Warning
	}
	return problem, Error
}

// isCalled reports whether the use is of a $ method or noun, whose absence throws.
func isCalled(use *surface.Use) bool {
	return use.Action == surface.Read && use.Path.Start().Section == surface.Methods && use.Path.Depth() <= 2
}

func (j *Judge) viewOf(release int) *view { return &view{Surface: j.History[release].Surface} }

func (j *Judge) isTypeOnly(root *surface.Path, release int) bool {
	member := j.viewOf(release).get(root.Section, root.Name)
	return member != nil && member.TypeOnly
}

// parentChangedKind tells "a string has no .text" from "this object has no .text".
func (j *Judge) parentChangedKind(f fault) bool {
	path := f.use.Path
	if path.Op != surface.Field || isCalled(f.use) {
		return false
	}
	then, now := j.viewOf(f.fit).resolve(path.Parent), j.viewOf(f.target).resolve(path.Parent)
	return !slices.ContainsFunc(now.arms, func(arm *surface.Type) bool { return !isNullish(arm) && hasKind(then.arms, arm.Kind) })
}

// reach is how far the tests around a use keep it from running on the target.
func (j *Judge) reach(use *surface.Use, target, fit int) reach {
	worst := reached
	for _, condition := range use.When {
		timeline := j.conditions.get(condition.Key(), func() []reach {
			return across(j.History, func(v *view) reach { return v.reach(condition) })
		})
		// A test that goes the same way where the use fits is not there for the use's sake.
		if fit < 0 || timeline[fit] != timeline[target] {
			worst = max(worst, timeline[target])
		}
	}
	return worst
}

func (j *Judge) hasWorkingFallback(use *surface.Use, target int) bool {
	return slices.ContainsFunc(use.Or, func(other *surface.Path) bool {
		timeline := j.timeline(j.claim(&surface.Use{Path: other}))
		return timeline[target].outcome == fits
	})
}

// nameUnderNoun splits an event or a method that a use names. The rest is empty
// for a bare noun.
func nameUnderNoun(use *surface.Use) (noun, rest string, ok bool) {
	if use.Action != surface.Read {
		return "", "", false
	}
	return splitName(use.Path)
}

func splitName(path *surface.Path) (noun, rest string, ok bool) {
	switch root := path.Start(); {
	case root.Section == surface.Events && path == root:
		noun, rest, _ = strings.Cut(strings.TrimPrefix(root.Name, "!"), ".")
		return noun, rest, true
	case root.Section == surface.Methods && path.Op == surface.Field && path.Depth() == 2:
		return path.Parent.Unnarrowed().Name, path.Name, path.Parent.Unnarrowed().Op == surface.Field
	case root.Section == surface.Methods && path.Op == surface.Field && path.Depth() == 1:
		return path.Name, "", true
	}
	return "", "", false
}

func isProvided(subject Subject, path *surface.Path) bool {
	noun, rest, ok := splitName(path)
	return ok && subject.Provides != nil && (subject.Provides(noun) || subject.Provides(noun+"."+rest))
}
