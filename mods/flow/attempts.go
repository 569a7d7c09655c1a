package flow

import (
	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/surface"
)

// An attemptSite is a try, or a call with a .catch, in one frame.
type attemptSite struct {
	*Frame
	node *tsgo.Node
}

// A keptAttempt lasts across passes, since a flag may be tested before the try that sets it.
type keptAttempt struct {
	surface.Attempt
	pass int
}

// A chain is api.call().then(f).catch(g), as the frame that it is written in evaluates it.
type chain struct {
	frame *Frame
	// around is the attempt that the whole chain is in.
	around *surface.Attempt
}

// Try takes the uses from here on into the attempt that a node stands for.
func (a *Analysis) Try(node *tsgo.Node) *surface.Attempt {
	kept := obtain(&a.attempts, attemptSite{a.Frame, node})
	if kept.pass != a.pass {
		kept.pass, kept.Uses = a.pass, nil
	}
	if !a.attempt.IsInside(&kept.Attempt) {
		kept.Outer = a.attempt
	}
	a.attempt, a.chain = &kept.Attempt, nil
	return a.attempt
}

// Catch takes it that the code from here on runs only if an attempt has failed.
func (c *Context) Catch(attempt *surface.Attempt) {
	c.gate, c.isCertain = c.gate.And(failureOf(attempt)), true
}

// caughtAt is what one catch receives. It is a value of its own, which keeps the gate of the catch:
//
//	try { await modern() } catch (error) { failure = error }
//	if (failure) await old()
func (a *Analysis) caughtAt(node *tsgo.Node) Values {
	failure := a.Make(node, "caught", Unknown)
	failure.isCaught = true
	a.noteMaking(failure)
	return Values{failure}.Plus(a.Get(&a.thrown))
}

func failureOf(attempt *surface.Attempt) *surface.Gate {
	return &surface.Gate{Kind: surface.FailureGate, Attempt: attempt}
}

// LeaveAttempts is for code that runs later, when every try that is open here has ended.
func (c *Context) LeaveAttempts() {
	c.Guards, c.attempt, c.chain = c.Guards&^(surface.Caught|surface.Handled), nil, nil
}

// joinAttempt adds a use to the attempt that it is in.
func (a *Analysis) joinAttempt(use *surface.Use) {
	if use.Attempt = a.attempt; a.attempt == nil || a.IsTentative {
		return
	}
	a.attempt.Uses = append(a.attempt.Uses, use)
	// In api.absent().catch(f), the call throws before there is a promise, so the try around it gets that.
	if a.chain != nil && a.chain.frame == a.Frame && use.Action == surface.Read && a.host.Traits(use.Path).IsMethod {
		if use.Attempt = a.chain.around; use.Attempt != nil {
			use.Attempt.Uses = append(use.Attempt.Uses, use)
		}
	}
}

// catchesRejection is true of the calls p.catch(f) and p.then(f, g).
func catchesRejection(call *tsgo.Node) bool {
	access := Unwrap(call.Expression())
	if access.Kind != tsgo.KindPropertyAccessExpression {
		return false
	}
	name := access.Name().Text()
	return name == "catch" || name == "then" && len(call.Arguments()) > 1
}

// HasCatchHandler reports whether a chain such as f().then(g).catch(h) follows a call.
func HasCatchHandler(call *tsgo.Node) bool {
	for access := Parent(call); access.Kind == tsgo.KindPropertyAccessExpression && access.Parent.Kind == tsgo.KindCallExpression; access = Parent(access.Parent) {
		if catchesRejection(access.Parent) {
			return true
		}
	}
	return false
}

// receiverOf evaluates what a method is called on. Before a .catch, that is an attempt.
func (a *Analysis) receiverOf(call, access *tsgo.Node) Values {
	if !catchesRejection(call) {
		return a.evalReceiver(access)
	}
	saved, whole := a.passage, a.chain
	if whole == nil || whole.frame != a.Frame {
		whole = &chain{a.Frame, a.attempt}
	}
	a.Try(call)
	a.chain = whole
	given := a.evalReceiver(access)
	saved.IsMarked = a.IsMarked
	a.passage = saved
	return given
}

// onRejection calls the argument that handles a promise's failure.
func (b builtin) onRejection(i int) Values {
	saved := b.passage
	if kept := b.attempts.get(attemptSite{b.Frame, b.Node}); kept != nil {
		b.Catch(&kept.Attempt)
	}
	result := b.callBack(i, "catch", b.caughtAt(b.Node))
	b.passage = saved
	return result
}

// isRetried is true of a try that ends its loop if it succeeds:
//
//	for (const form of forms) try { await send(form); break } catch {}
func isRetried(try *tsgo.Node) bool {
	loop, statements := try.Parent, try.AsTryStatement().TryBlock.Statements()
	if loop.Kind == tsgo.KindBlock {
		loop = loop.Parent
	}
	if loop.Kind != tsgo.KindForOfStatement && loop.Kind != tsgo.KindForStatement || len(statements) == 0 {
		return false
	}
	last := statements[len(statements)-1].Kind
	return last == tsgo.KindBreakStatement || last == tsgo.KindReturnStatement
}
