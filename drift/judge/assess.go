package judge

import (
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/surface"
)

// A fault is a use that does not work on a target, for a reason worth reporting.
type fault struct {
	use *surface.Use
	faultKey
}

// A faultKey is all that decides how a fault is worded.
type faultKey struct {
	*claim
	rule     *drift.Rule
	severity drift.Severity
	guards   surface.Guard
	// hasFallback is set where other code does the job, as b does in a ?? b.
	hasFallback bool
	// isUsedAtOnce is set for the trim in x.trim() and the a in x.a.b, which throw if they are undefined.
	isUsedAtOnce bool
	// lacking is the claim of the object that a field is in, if that lacks a field too.
	lacking *claim
	// fit is the release nearest to the target that the use fits, or -1.
	target, fit int
}

func (f faultKey) isTooNew() bool              { return f.fit > f.target }
func (f faultKey) is(guard surface.Guard) bool { return f.guards&guard != 0 }

// assess decides whether a use is at fault on a target. One that fits another
// release is, unless the mod guards it. One that fits none is if the analysis is sure of it.
func (t *trial) assess(use *surface.Use, c *claim, target int) (fault, bool) {
	result := c.on(target)
	f := fault{use, faultKey{claim: c, rule: result.problem, severity: drift.Error, guards: use.Guards, target: target, fit: -1}}
	switch {
	case result.problem == drift.Unmodelled && use.Action == surface.Read:
		f.severity = drift.Warning
		return f, true
	case result.outcome != drift.Misfits || t.provides(use.Path):
		return f, false
	}
	f.fit = c.nearestFit(target)
	branch := runs
	if use.Path.IsRootOf(surface.Events) {
		f.guards = 0 // events are read from the source, before any of it runs
	} else {
		branch, f.hasFallback = t.branchAt(use, target, f.fit), t.hasFallback(f)
		if opening := t.openingFor(use, target); opening == shut {
			branch = skipped
		} else if opening == unread && f.isTooNew() {
			f.guards |= surface.VersionTested
		}
	}
	switch noun, _, isNamed := splitName(use.Path); {
	case f.fit < 0 && !isNamed && (f.isExcused() || branch != runs) && t.isMisspelt(f):
		f.rule, f.severity, f.guards, f.hasFallback = drift.NeverFits, drift.Warning, 0, false
	case branch == skipped || branch == waits && f.isTooNew():
		return f, false
	case f.hasFallback: // the mod works, but its author may like to know of a name that is gone
		f.severity = drift.Notice
		return f, f.fit >= 0 && !f.isTooNew() && f.rule == drift.Removed && use.Action == surface.Read
	case f.fit >= 0:
		f.rule, f.severity = t.grade(f)
	case t.Role == Doc || branch == waits || f.is(surface.Skimmed):
		return f, false
	case !isNamed || use.Action != surface.Read:
		if !t.isMistake(f) {
			return f, false
		}
		f.rule, f.isUsedAtOnce = drift.NeverFits, t.isUsedAtOnce(use)
		if effect, _ := f.unguardedEffect(); !isRefusal(effect) {
			f.severity = drift.Warning
		}
	case t.IsOwnNoun(noun):
		f.rule = drift.UnknownMember
	default:
		f.rule, f.severity = drift.UnknownNoun, drift.Warning
	}
	if t.Role == Test {
		f.severity = min(f.severity, drift.Warning)
	}
	return f, true
}

// grade gives drift its rule and severity.
func (t *trial) grade(f fault) (*drift.Rule, drift.Severity) {
	rule, isAbsent := f.rule, f.rule == drift.Removed
	if isAbsent && t.parentChangedKind(f) {
		rule = drift.KindChanged
	} else if f.isTooNew() && (isAbsent || rule == drift.ValueRejected || rule == drift.ValueGone || rule == drift.ToolGone) {
		rule = drift.NotYet
	}
	switch {
	case isAbsent && f.is(surface.Probed), // 'scene' in props
		f.is(surface.Annotated): // a type that no longer compiles, around code that runs
		return rule, drift.Notice
	case f.Path.IsRootOf(surface.Exports) && t.view(f.fit).Member(surface.Exports, f.Path.Name).TypeOnly:
		return drift.TypeMissing, drift.Warning
	case f.isTooNew() && (f.Action == surface.Compare && rule == drift.NotYet || f.rule == drift.ToolGone): // case 'new-kind':
		return rule, drift.Notice
	case rule == drift.ValueGone || rule == drift.ToolGone: // a branch or a hook that is now idle
		return rule, drift.Warning
	case f.is(surface.Defaulted) && f.isTooNew() && (f.Action == surface.Give ||
		isAbsent && f.Action == surface.Read && (rule != drift.KindChanged || t.handlesOtherKind(f))): // e.agentId ?? 'main'
		return rule, drift.Notice
	case f.isTooNew() && (f.isCaught() || f.is(surface.Handled|surface.VersionTested)): // try { $.new.method() } catch {}
		return rule, drift.Warning
	}
	return rule, drift.Error
}

// isCaught reports whether a catch in the mod sees the use fail.
func (f fault) isCaught() bool {
	switch {
	case f.Action == surface.Match, f.isResult(): // Claude Code looks at these when the try is over
		return false
	case f.is(surface.Caught):
		return true
	}
	// In $.a.b(x).catch(h), an x that is refused rejects the promise. An absent b throws before there is one.
	return f.use.Attempt != nil && f.Action != surface.Read && f.Path.IsUnder(surface.Methods)
}

// isResult reports whether the claim is of what a hook returns.
func (c *claim) isResult() bool {
	return c.isHandedOver() && partOfEvent(c.Path) == surface.EventResult
}

// partOfEvent is e, result or chunk, for a path that goes through one of them.
func partOfEvent(path *surface.Path) string {
	for path.Depth() > 1 {
		path = path.Parent
	}
	if path.Depth() == 0 || !path.IsUnder(surface.Events) {
		return ""
	}
	return path.Unnarrowed().Name
}

// isCalled reports whether the claim is of a $ method or noun, whose absence throws.
func (c *claim) isCalled() bool {
	return c.Action == surface.Read && c.Path.IsUnder(surface.Methods) && c.Path.Depth() <= 2
}

// parentChangedKind tells "a string has no .text" from "this object has no .text".
func (j *Judge) parentChangedKind(f fault) bool {
	if f.Path.Op != surface.Field || f.isCalled() {
		return false
	}
	then, now := j.view(f.fit).Resolve(f.Path.Parent).Arms, j.view(f.target).Resolve(f.Path.Parent).Arms.NonNullish()
	return len(drift.Outside(now, then, drift.OtherKind)) == len(now)
}

// splitName splits the name of an event or a method. The rest is empty for a bare noun.
func splitName(path *surface.Path) (noun, rest string, ok bool) {
	switch {
	case path.IsRootOf(surface.Events):
		noun, rest, _ = strings.Cut(strings.TrimPrefix(path.Name, "!"), ".")
		return noun, rest, true
	case path.Op != surface.Field || !path.IsUnder(surface.Methods) || path.Depth() > 2:
		return "", "", false
	case path.Depth() == 1:
		return path.Name, "", true
	}
	return path.Parent.Unnarrowed().Name, path.Name, path.Parent.Unnarrowed().Op == surface.Field
}

func (s Subject) provides(path *surface.Path) bool {
	noun, rest, ok := splitName(path)
	return ok && (slices.Contains(s.Provided, noun) || slices.Contains(s.Provided, noun+"."+rest))
}
