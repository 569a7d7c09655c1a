package flow

import (
	"errors"
	"moddrift/internal/files"
	"moddrift/surface"
	"slices"
)

// An analysis first follows every call. That is cheap on code that people write, and
// can take gigabytes on a bundled library. So it soon gives up, and a frugal one takes
// its place. That one follows the trunk of the program whole: the functions that the
// host calls or that are handed the host's entry points, and those written inside them.
// Any other call has an allowance, and past it loses its values.
const (
	// Following every call may take some steps, and more for code that people write, as
	// opposed to bundle: TypeScript, a short file, and the functions of the trunk.
	maxPasses         = 20
	minSteps          = 30_000
	stepsPerByte      = 5
	maxWrittenBytes   = 12 << 10
	stepsPerTrunkByte = 15

	// The limits of a frugal analysis.
	maxFrugalPasses = 6
	// callAllowance is the steps for one call from the trunk.
	callAllowance = 3000
	// A top level's calls get as much, until a pass has had a step for every few bytes.
	bytesPerStep   = 16
	leastAllowance = 100

	// What takes memory counts as several steps.
	useCost   = 2
	valueCost = 2
)

// ErrOverBudget ends an analysis that follows every call. A frugal one never gives it.
var ErrOverBudget = errors.New("following every call takes too long")

// A budget counts work against the size of the files that have been run.
type budget struct {
	isFrugal, isLastPass bool
	// steps are this pass's.
	size, steps, allSteps int
	// earned is what following every call may take, beyond minSteps.
	earned int
	// deadline is the step at which the running call's allowance ends. It is zero in the trunk.
	deadline int
	// allowedAt is the call that was given the allowance. What is lost under it is lost there, in the mod's own code.
	allowedAt files.Position
	// reentered is the size of the functions that were entered again, for another call.
	reentered int
}

// BeFrugal is for an analysis that has run nothing, after another gave ErrOverBudget.
func (b *budget) BeFrugal() { b.isFrugal = true }

// Step counts one unit of work.
func (b *budget) Step() { b.spend(1) }

func (b *budget) spend(steps int) {
	b.steps, b.allSteps = b.steps+steps, b.allSteps+steps
	if !b.isFrugal && b.allSteps > minSteps+b.earned {
		panic(ErrOverBudget)
	}
}

func (b *budget) addFile(file *File) {
	size := len(file.Source.Text)
	if b.size += size; file.isJavaScript() {
		size = min(size, maxWrittenBytes)
	}
	b.earned += stepsPerByte * size
}

// earnFor adds to the budget, the first time that a function is handed an entry point.
func (a *Analysis) earnFor(function *Value, c Call) {
	if account := a.calls.of(function.Node); !account.hasEarned && a.hasEntryPoint(c) {
		account.hasEarned = true
		a.earned += stepsPerTrunkByte * min(function.Node.End()-function.Node.Pos(), maxWrittenBytes)
	}
}

func (h *Heap) isOutOfPasses() bool {
	if !h.isFrugal && h.pass > maxPasses {
		panic(ErrOverBudget)
	}
	return h.isFrugal && h.pass == maxFrugalPasses
}

// hasEntryPoint reports whether a call is handed one of the values at which the host's paths start.
func (a *Analysis) hasEntryPoint(c Call) bool {
	isEntryPoint := func(v *Value) bool {
		return v.Path != nil && v.Path.Start().Section != surface.Globals && (v.Path.Depth() == 0 || a.traits(v).IsNamespace)
	}
	return slices.ContainsFunc(c.Args, func(given Values) bool { return given.Any(isEntryPoint) })
}

// callWithinBudget calls a closure or a class, unless a frugal analysis cannot afford to.
func (a *Analysis) callWithinBudget(function *Value, c Call) Values {
	if !a.isFrugal || (function.Frame.isTrunk || a.hasEntryPoint(c)) && !a.isTrunkSpent() {
		return a.callOwn(function, c)
	}
	outer, outerAt, allowance := a.deadline, a.allowedAt, callAllowance
	if outer != 0 {
		allowance = (outer - a.steps) / 2 // the rest is for the caller's later calls
	} else if a.isTrunkSpent() || !a.isTrunk && a.steps > callAllowance+a.size/bytesPerStep {
		allowance = leastAllowance
	}
	// A recursion would share a frame, and mix the values of all its callers.
	if account := a.calls.of(function.Node); allowance < leastAllowance/4 || account.isRunning(function) || account.entries >= maxEntries && a.callees.get(calleeKey{function, c.Node, c.role}) == nil {
		a.Lose(Values{function}, c.Callee)
		a.unfollowed(c)
		return a.deriveCall(Untraced, c, "", c.receiver)
	}
	if c.isBranch, a.deadline = true, a.steps+allowance; outer == 0 {
		a.allowedAt = a.Position(c.Callee)
	}
	result := a.callOwn(function, c)
	a.deadline, a.allowedAt = outer, outerAt
	return result
}

// isTrunkSpent is true only of a program whose own code is out of all proportion.
func (b *budget) isTrunkSpent() bool { return b.steps > minSteps+stepsPerByte*b.size }
