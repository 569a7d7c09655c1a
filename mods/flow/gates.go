package flow

import (
	"cmp"
	"slices"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/surface"
)

// A passage is the part of a context that says on which releases of the host the code runs.
type passage struct {
	gate    *surface.Gate
	attempt *surface.Attempt
	// chain is set while the attempt is a chain of calls that ends in a .catch.
	chain *chain
	// isCertain is set where the code runs on every release that its gate is open on.
	isCertain bool
	// IsMarked is for a host to set in a call. It then holds wherever that call is sure to have been made.
	IsMarked bool
}

// A making is on which releases a literal or an object is made, over all its evaluations in one pass.
type making struct {
	gate      *surface.Gate
	pass      int32
	isCertain bool
	// wasGated is set once it has had a gate, in any pass.
	wasGated bool
}

// noteMaking records the gate behind which a value is written, which goes with it:
//
//	$.theme.set({ backdrop: isNew ? { scene } : { id } })
func (a *Analysis) noteMaking(v *Value) {
	now := making{a.gate, int32(a.pass), a.isCertain, v.making.wasGated}
	if a.attempt != nil && v.Literal != "" && marksSuccess(v.Node) {
		now.gate, now.isCertain = now.gate.And(failureOf(a.attempt).Not()), true
	}
	if now.gate != nil && !now.wasGated {
		now.wasGated, a.isDirty = true, a.isDirty || v.readPass == a.pass // it has been tested as if it had no gate
	}
	if v.making.pass == now.pass {
		now.gate, now.isCertain = now.gate.Or(v.making.gate), now.isCertain && v.making.isCertain
	}
	v.making = now
}

// marksSuccess is true of the literal in try { ...; isDone = true } and try { ...; return true }.
func marksSuccess(literal *tsgo.Node) bool {
	statement := Parent(literal)
	if statement.Kind == tsgo.KindBinaryExpression && statement.AsBinaryExpression().OperatorToken.Kind == tsgo.KindEqualsToken {
		statement = statement.Parent
	} else if statement.Kind != tsgo.KindReturnStatement {
		return false
	}
	block := statement.Parent
	return block.Kind == tsgo.KindBlock && block.Parent.Kind == tsgo.KindTryStatement && block.Parent.AsTryStatement().CatchClause != nil &&
		block.Parent.AsTryStatement().TryBlock == block && block.Statements()[0] != statement
}

type choice struct {
	*Frame
	*Value
}

// noteChoice records that, in this frame, values made elsewhere are picked behind a gate:
//
//	$.theme.set(isNew ? BY_SCENE : BY_ID)
func (a *Analysis) noteChoice(given Values, gate *surface.Gate, others Values) {
	for _, v := range given {
		if gate != nil && (v.Kind == Object || v.Literal != "") && !slices.Contains(others, v) {
			if a.choices == nil {
				a.choices = map[choice]*surface.Gate{}
			}
			a.choices[choice{a.Frame, v}] = gate
		}
	}
}

// GateOf is open on the releases where a value can have got here.
func (a *Analysis) GateOf(v *Value) *surface.Gate {
	return v.making.gate.And(a.choices[choice{a.Frame, v}])
}

// Pass takes it that the code from here on runs only where a gate is open.
func (c *Context) Pass(gate *surface.Gate) { c.gate = c.gate.And(gate) }

// RunsWith reports whether this point of the program is known to run on every release that another does.
func (c Context) RunsWith(other Context) bool { return c.gate.Or(other.gate) == c.gate }

// withFlagGates makes a test of a flag stand for the gates that it was set behind:
//
//	let hasThemes = false; if (patch >= 319) hasThemes = true
//	let isDone = false; try { ...; isDone = true } catch {}
func (a *Analysis) withFlagGates(o outcome, given Values, node *tsgo.Node, passes func(surface.Literal) bool) outcome {
	if given.Any(func(v *Value) bool { return v.isCaught }) { // what the program throws came with that
		given = given.Without(func(v *Value) bool { return slices.Contains(a.Get(&a.thrown), v) && !v.isCaught })
	}
	if given.Any(func(v *Value) bool { return v.Literal == "" && !v.IsFormula() && !v.isCaught }) {
		return o
	}
	var passing, failing Values
	for _, v := range given {
		if v.Kind != Primitive && !v.isCaught {
			continue
		}
		// What is caught is taken to be an error, which is true and equals no literal.
		if v.readPass = a.pass; passes(cmp.Or(v.Literal, anError)) {
			passing = append(passing, v)
		} else {
			failing = append(failing, v)
		}
	}
	if !given.Any(func(v *Value) bool { return v.making.gate != nil }) {
		return o
	}
	o.ifYes = o.ifYes.And(sideOfFlag(passing, failing, passes("undefined"), node))
	o.ifNo = o.ifNo.And(sideOfFlag(failing, passing, !passes("undefined"), node))
	return o
}

const anError surface.Literal = "Error"

// sideOfFlag is open where a flag can have one of its own values, and none of the others.
// mayBeUnset is set for the side that a flag is on before anything is assigned to it.
func sideOfFlag(own, others Values, mayBeUnset bool, test *tsgo.Node) *surface.Gate {
	set := own.Without(isInitial)
	if len(set) == len(own) && (!mayBeUnset || len(set) > 0 && areCertain(set, test)) {
		return anyGateOf(set)
	}
	// It keeps its first value on the releases where nothing else is assigned.
	assigned := anyGateOf(others)
	if assigned == nil || !areCertain(others, test) {
		return nil
	}
	if len(set) == 0 {
		return assigned.Not()
	}
	return assigned.Not().Or(anyGateOf(set))
}

func anyGateOf(given Values) (gate *surface.Gate) {
	for i, v := range given {
		if i == 0 {
			gate = v.making.gate
		}
		gate = gate.Or(v.making.gate)
	}
	return gate
}

// isInitial is true of the false in let isNew = false, and in const state = { isNew: false }.
func isInitial(v *Value) bool {
	kind := Parent(v.Node).Kind
	return kind == tsgo.KindVariableDeclaration || kind == tsgo.KindPropertyAssignment && v.making.gate == nil || kind == tsgo.KindPropertyDeclaration
}

// areCertain reports whether values are sure to have been made before a test, where
// their gates are open. That is not so of if (!isDone) { ... }; isDone = true.
func areCertain(given Values, test *tsgo.Node) bool {
	function := tsgo.FindAncestor(test, isFrame)
	return !given.Any(func(v *Value) bool {
		return !v.making.isCertain || v.Node.Pos() > test.Pos() && tsgo.FindAncestor(v.Node, isFrame) == function
	})
}
