package flow

import (
	"cmp"
	"slices"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/files"
	"moddrift/surface"
)

// Untraced is what comes back from code that is not followed, when that code was
// handed more than text and numbers. It may be any of those values, or made from them.
var Untraced = Values{{Kind: Unknown, isUntraced: true}}

// inert is a date, a formatter or a buffer: an object whose methods keep nothing and call nothing.
var inert = Values{{Kind: Unknown}}

// IsUntraced reports whether the set may stand for values that were lost.
func (set Values) IsUntraced() bool { return set.Any(func(v *Value) bool { return v.isUntraced }) }

// unknownPart is a field, an item or a result of a value, where the analysis keeps none.
func (v *Value) unknownPart() Values {
	if v.isUntraced || v.isEscaped {
		return Untraced
	}
	return Anything.From(Values{v})
}

// unfollowed is the one default for a call that is not followed: all that it is
// handed is lost, and may come back in its result.
func (a *Analysis) unfollowed(c Call) Values {
	isAnyLost := a.Lose(c.receiver, c.Callee)
	for i, argument := range c.Args {
		isAnyLost = a.Lose(argument, c.ArgNode(i)) || isAnyLost
	}
	if isAnyLost {
		return Untraced.From(c.Args...)
	}
	return Anything.From(c.Args...)
}

// Lose records that values go out of sight at a node, with all that they hold.
// It reports whether there was anything to lose.
func (a *Analysis) Lose(given Values, node *tsgo.Node) bool {
	return given.Any((*Value).isWorthFollowing) && a.loseAt(given, a.Position(node))
}

func (v *Value) isWorthFollowing() bool {
	if v.Path != nil {
		return v.Path.Start().Section != surface.Globals // most free names are not the host's at all
	}
	return v.isUntraced || v.Node != nil && (v.Kind != Primitive || v.Result != nil) && (v.Kind != Unknown || v.Identity != nil && v.Identity.extras != nil)
}

func (a *Analysis) loseAt(given Values, at files.Position) (isAnyLost bool) {
	for _, v := range given {
		if !v.isWorthFollowing() {
			continue
		}
		if isAnyLost = true; v.Path != nil {
			a.LosePath(v.Path, at)
			a.loseAt(a.added(v), at)
		} else if v.Node != nil && v.lostPass != a.pass {
			a.escape(v, at)
		}
	}
	return isAnyLost
}

// escape notes that code out of sight has one of the program's own values, and may read, change or call it.
func (a *Analysis) escape(v *Value, at files.Position) {
	a.spend(1 + len(v.properties))
	a.resize(v)
	a.isDirty = a.isDirty || !v.isEscaped && v.readPass == a.pass
	v.isEscaped, v.lostPass, v.readPass = true, a.pass, a.pass
	for _, p := range v.properties {
		a.loseAt(a.Get(p.Cell), at)
	}
	for _, cell := range []*Cell{v.Items, v.Keys, v.Result} {
		a.loseAt(a.Get(cell), at)
	}
	switch a.loseAt(v.Classes.Plus(a.added(v)), at); {
	case v.Kind == Namespace:
		a.loseAt(a.anyField(Values{v}, a.Scope), at)
	case v.Kind == Function || v.Kind == Class || v.OnCall != nil:
		a.escaped = append(a.escaped, escapedFunction{v, at})
	}
}

// An escapedFunction went out of sight at a place, so anything may call it.
type escapedFunction struct {
	*Value
	at files.Position
}

// runEscaped calls a function as code out of sight might, and loses what it returns.
func (a *Analysis) runEscaped(function escapedFunction) {
	a.Context = Context{Frame: function.Frame}
	if a.isFrugal && function.OnCall == nil && !function.Frame.isTrunk {
		a.loseCaptured(function.Value)
		return
	}
	c := NewCall(function.Node, "escaped", Untraced)
	c.HasSpread, c.receiver = true, Untraced
	if class := function.Node.Parent; function.Kind == Class {
		for _, member := range function.Node.Members() {
			if tsgo.IsFunctionLike(member) && member.Body() != nil {
				a.loseAt(a.closure(member, function.Frame), function.at)
			}
		}
	} else if tsgo.IsClassLike(class) {
		c.receiver = a.closure(class, function.Frame)[0].instances.Plus(Untraced)
	}
	a.loseAt(a.Invoke(Values{function.Value}, c), function.at)
}

// loseCaptured stands in for running a function: the outer variables that it
// names are lost, and those that it assigns may hold anything.
func (a *Analysis) loseCaptured(function *Value) {
	for _, name := range a.calls.of(function.Node).capturedBy(function.Node) {
		a.Step()
		symbol, owner := function.Frame.resolve(name)
		if a.Lose(a.variable(symbol, owner), name); tsgo.IsAssignmentTarget(name) {
			variable := obtain(&owner.variables, symbol)
			a.share(variable)
			a.Put(variable, Untraced)
		}
	}
}

// capturedBy lists the names in a function that mean variables outside it: one for
// each variable that is read, and one for each that is assigned.
func (account *activity) capturedBy(function *tsgo.Node) []*tsgo.Node {
	if account.captured != nil {
		return account.captured
	}
	type mention struct {
		symbol     *tsgo.Symbol
		isAssigned bool
	}
	var seen table[mention, bool]
	var visit func(node *tsgo.Node) bool
	visit = func(node *tsgo.Node) bool {
		if node.Kind != tsgo.KindIdentifier {
			return node.ForEachChild(visit)
		}
		if node.Parent.Name() == node && node.Parent.Kind != tsgo.KindShorthandPropertyAssignment {
			return false // a field or a declaration
		}
		if symbol, scope := lookUp(node, tsgo.SymbolFlagsValue); symbol != nil && (scope.Pos() < function.Pos() || scope.End() > function.End() || scope.Kind == tsgo.KindSourceFile) {
			if key := (mention{symbol, tsgo.IsAssignmentTarget(node)}); !seen.get(key) {
				seen.set(key, true)
				account.captured = append(account.captured, node)
			}
		}
		return false
	}
	account.captured = []*tsgo.Node{}
	function.ForEachChild(visit)
	return account.captured
}

// LosePath records that what lies under a path cannot be followed from a place.
func (h *Heap) LosePath(path *surface.Path, at files.Position) {
	if h.deadline != 0 {
		at = h.allowedAt
	}
	if path.Start().Section != surface.Globals && !h.IsTentative {
		h.lost = append(h.lost, surface.Loss{At: at, Path: path})
	}
}

// distinctLosses sorts losses by place, and drops those that lie under another at the same place.
func distinctLosses(lost []surface.Loss) (kept []surface.Loss) {
	slices.SortStableFunc(lost, func(x, y surface.Loss) int {
		return cmp.Or(x.At.Start().Compare(y.At.Start()), x.Path.Depth()-y.Path.Depth(), len(x.Path.Key())-len(y.Path.Key()))
	})
	first := 0 // of those kept at this place
	for _, loss := range lost {
		if first < len(kept) && kept[first].At.Start() != loss.At.Start() {
			first = len(kept)
		}
		above := loss.Path.Prefixes()
		if !slices.ContainsFunc(kept[max(first, len(kept)-maxValues):], func(other surface.Loss) bool { return slices.ContainsFunc(above, other.Path.SameMember) }) {
			kept = append(kept, loss)
		}
	}
	return kept
}

// changedOutOfSight is what code that is not followed may have put in a container.
func (h *Heap) changedOutOfSight(container *Value) Values {
	if container.readPass = h.pass; container.isEscaped {
		return Untraced
	}
	return nil
}
