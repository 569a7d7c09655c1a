package judge

import (
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/internal/typo"
	"moddrift/surface"
)

// This file finds the code that does the job of a use, on the releases where the use cannot.

// hasFallback reports whether other code takes over from a faulty use.
func (t *trial) hasFallback(f fault) bool {
	// e.props.scene ?? e.props.id
	if slices.ContainsFunc(f.use.Or, func(other *surface.Path) bool { return t.fitsOn(&surface.Use{Path: other}, f.target) }) {
		return true
	}
	return f.fit >= 0 && (t.hasBothNames(f.use, f.claim, f.target, f.fit) || t.isAlsoWhereItMoved(f) || !f.isTooNew() && f.use.Attempt != nil && (f.isCaught() || f.is(surface.Handled)) && t.catchTakesOver(f))
}

func (j *Judge) fitsOn(use *surface.Use, release int) bool {
	return j.claimOf(use).on(release).outcome == drift.Fits
}

// hasBothNames reports whether a field is given under its other name too, as in
// { scene, id }.
func (j *Judge) hasBothNames(use *surface.Use, c *claim, target, fit int) bool {
	if use.Action != surface.Write || len(use.Beside) < 2 || !isTolerated(use, c, target) {
		return false
	}
	return slices.ContainsFunc(use.Beside, func(name string) bool {
		other := j.claimOf(&surface.Use{Path: use.Path.Parent.Dot(name), Action: surface.Write})
		if other.on(target).outcome != drift.Fits || other.on(fit).outcome != drift.Misfits {
			return false
		}
		// A rename is easier to see from the side with fewer candidates.
		return j.renameOf(c, target, fit).Name == name || j.renameOf(other, fit, target).Name == use.Path.Name
	})
}

// isTolerated reports whether Claude Code goes on when it meets a field that it does not know.
func isTolerated(write *surface.Use, c *claim, target int) bool {
	effect, _ := c.measuredEffect(target)
	return !write.IsProp && !isRefusal(effect)
}

// isAlsoWhereItMoved is true of colorScheme in { backdrop: { colorScheme }, overrideColorScheme }.
func (t *trial) isAlsoWhereItMoved(f fault) bool {
	if f.Action != surface.Write || f.isTooNew() || !isTolerated(f.use, f.claim, f.target) {
		return false
	}
	moved := t.renameOf(f.claim, f.target, f.fit)
	return moved.Beside != "" && slices.ContainsFunc(t.Uses, func(use *surface.Use) bool {
		return use.Origin == f.use.Origin && use.Action == surface.Write && use.Path.Name == moved.Name && t.fitsOn(use, f.target)
	})
}

type changeKey struct {
	*claim
	fit, broken int
}

// renameOf is what became of a member on the target's side of a change.
func (j *Judge) renameOf(c *claim, target, fit int) drift.Rename {
	broken := c.brokenNear(fit, target)
	return j.renames.Get(changeKey{c, fit, broken}, func() drift.Rename { return drift.RenameOf(j.view(fit), j.view(broken), c.Path) })
}

// brokenNear is the first release that the claim does not fit, going from one that it fits to a target that it does not.
func (c *claim) brokenNear(fit, target int) int {
	step := 1
	if target < fit {
		step = -1
	}
	for fit != target && c.on(fit).outcome != drift.Misfits {
		fit += step
	}
	return fit
}

// catchTakesOver tells a fallback for what is gone from a catch that only hides it:
//
//	try { await $.ui.backdrop(x) } catch { await $.theme.set({ backdrop: x }) }
//	try { await $.ui.backdrop(x) } catch { $.ui.log('no backdrop') }
//
// A fallback works on the target, and is there from the release that broke the use,
// but is not there on all that the use fits: if it were, it would need no try.
func (t *trial) catchTakesOver(f fault) bool {
	broken := f.brokenNear(f.fit, f.target)
	isSuccessor := func(use *surface.Use) bool {
		if !f.isCalled() && memberOf(use.Path) != memberOf(f.Path) {
			return false // a handler that only reports next.error does not stand in for a field
		}
		timeline := t.claimOf(use).onAll()
		if timeline[f.target].outcome != drift.Fits || timeline[broken].outcome != drift.Fits || t.openingFor(use, f.target) == shut {
			return false
		}
		for release, result := range f.onAll() {
			if result.outcome == drift.Fits && timeline[release].outcome == drift.Misfits {
				return true
			}
		}
		return false
	}
	attempt := f.use.Attempt
	others := t.usesBehind(attempt)
	if slices.ContainsFunc(others, func(use *surface.Use) bool { return use.Attempt == attempt.Outer && t.throws(use, f.target) }) {
		return false
	}
	if attempt.IsRetried { // for (const call of [old, current]) try { return await call() } catch {}
		others = slices.Concat(others, attempt.Uses)
	}
	return slices.ContainsFunc(others, isSuccessor) && t.hasCounterpart(attempt, f.claim, f.target)
}

// memberOf names the method, event or element that a path lies under.
func memberOf(path *surface.Path) string {
	for _, prefix := range path.Prefixes() {
		if name := prefix.MethodName(); name != "" {
			return name
		}
	}
	return path.Start().Name
}

// hasCounterpart reports whether the other side of an attempt has a method's other name or,
// if it has none, a method of the same noun that not every release has.
// Without that, the two sides do different jobs:
//
//	try { await $.fs.read(path) } catch { await $.fs.writeFile(path, '') }
func (t *trial) hasCounterpart(attempt *surface.Attempt, c *claim, target int) bool {
	if !c.isCalled() || c.on(target).outcome != drift.Misfits {
		return true
	}
	name := t.renameOf(c, target, c.nearestFit(target)).Name
	if name == "" && c.nearestFit(target) > target {
		return true // too new, and so not yet anything's old name
	}
	noun, _ := typo.SplitLast(c.Path.MethodName())
	isCounterpart := func(use *surface.Use) bool {
		other := use.Path.MethodName()
		if name != "" {
			return other == name
		}
		isMissing := func(result verdict) bool { return result.outcome == drift.Misfits }
		return other != c.Path.MethodName() && strings.HasPrefix(other, noun) &&
			(use.Attempt == attempt || !use.Attempt.IsInside(attempt)) && slices.ContainsFunc(t.claimOf(use).onAll(), isMissing)
	}
	return slices.ContainsFunc(attempt.Uses, isCounterpart) || slices.ContainsFunc(t.usesBehind(attempt), isCounterpart) ||
		slices.ContainsFunc(t.Uses, func(use *surface.Use) bool { return use.Attempt.IsInside(attempt) && isCounterpart(use) })
}

// handlesOtherKind reports whether the mod also uses a value as the kind that it is
// on the target. Without that, if (reply.isAnswered) is just never true of a string.
func (t *trial) handlesOtherKind(f fault) bool {
	return slices.ContainsFunc(t.Uses, func(use *surface.Use) bool {
		return use.Origin == f.use.Origin && t.fitsOn(use, f.target) && !t.fitsOn(use, f.fit)
	})
}

// deadFallback is the notice on a use that is only there for releases older than
// all that the mod admits. On each of those it does not fit, and is excused.
func (t *trial) deadFallback(use *surface.Use, c *claim, admitted []*surface.Release) (drift.Finding, bool) {
	maySpan := use.Gate != nil || use.Attempt != nil || len(use.Beside) > 1 || use.Or != nil
	if len(admitted) == 0 || t.Role == Test || !maySpan || use.Named() == nil {
		return drift.Finding{}, false
	}
	oldest := slices.Index(t.History, admitted[0])
	if c.on(oldest).outcome != drift.Misfits {
		return drift.Finding{}, false
	}
	fit := c.nearestFit(oldest)
	isNeeded := func(other *surface.Release) bool {
		release := slices.Index(t.History, other)
		f, isFault := t.assess(use, c, release)
		return c.on(release).outcome != drift.Misfits || isFault && !f.hasFallback
	}
	if fit < 0 || fit > oldest || t.provides(use.Path) || slices.ContainsFunc(admitted, isNeeded) {
		return drift.Finding{}, false
	}
	member, dating := t.view(fit).Plain(use.Path).String(), drift.DatingOf(t.History, c.brokenNear(fit, oldest))
	return drift.Finding{
		At: use.At, Severity: drift.Notice, Rule: drift.DeadFallback, Member: member, Dating: dating,
		Cause:       member + " was removed " + dating.String() + ", and engines admits nothing before " + admitted[0].Label(),
		Consequence: "this fallback can go",
	}, true
}
