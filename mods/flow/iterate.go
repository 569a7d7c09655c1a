package flow

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/surface"
)

// itemsOf is what a loop over the values gets.
func (a *Analysis) itemsOf(given Values, node *tsgo.Node) Values {
	return given.Each(func(v *Value) Values {
		switch a.Step(); {
		case v.Kind == External:
			return a.Child(v, surface.Step{Op: surface.Item}, node).Plus(a.AddedItems(v))
		case v.Kind == Map:
			return a.mapEntries(v, node)
		case v.Kind == Array || v.Kind == Generator || v.Kind == Promise: // a host's promise may stream too
			return a.Get(v.Items).Plus(a.changedOutOfSight(v))
		case v.Kind == Object:
			return a.itemsOfObject(v, node)
		case v.IsNullish():
			return nil
		}
		return a.partOf(v, "")
	})
}

// iterate is itemsOf, for code that throws unless the values are lists.
func (a *Analysis) iterate(given Values, node *tsgo.Node) Values {
	a.Treat(given, surface.AsList, node)
	return a.itemsOf(given, node)
}

func (a *Analysis) itemAt(given Values, index int, node *tsgo.Node) Values {
	return given.Each(func(v *Value) Values {
		if index < len(v.tuple) {
			return a.Get(v.tuple[index]).Plus(a.changedOutOfSight(v))
		}
		return a.itemsOf(Values{v}, node)
	})
}

// isIteratorKey is true of Symbol.iterator and Symbol.asyncIterator.
func isIteratorKey(key *tsgo.Node) bool {
	return key.Kind == tsgo.KindPropertyAccessExpression && IsNamed(key.Expression(), "Symbol") && strings.HasSuffix(key.Name().Text(), "terator")
}

// callField calls the method of a name, if an object has one.
func (a *Analysis) callField(object *Value, name string, node *tsgo.Node, args ...Values) Values {
	methods := a.Field(Values{object}, name, node).Without(func(v *Value) bool { return v.Kind != Function && !v.isUntraced })
	return a.Invoke(methods, Call{Node: node, Callee: node, role: name, Args: args, receiver: Values{object}})
}

// iteratorsOf is what [Symbol.iterator]() gives. Only an object's is not the value itself.
func (a *Analysis) iteratorsOf(given Values, node *tsgo.Node) Values {
	return given.Each(func(v *Value) Values {
		switch v.Kind {
		case Object:
			return a.callField(v, symbolPrefix+"Symbol.iterator", node).Plus(a.callField(v, symbolPrefix+"Symbol.asyncIterator", node))
		case Map:
			return a.ArrayOf(node, "iterator", a.mapEntries(v, node))
		}
		return Values{v}
	})
}

// itemsOfObject runs an iterator that the program wrote.
func (a *Analysis) itemsOfObject(object *Value, node *tsgo.Node) Values {
	if object.isBusy {
		return nil
	}
	object.isBusy = true
	defer func() { object.isBusy = false }()
	items := a.iteratorsOf(Values{object}, node).Each(func(iterator *Value) Values {
		if iterator.Kind != Object {
			return a.itemsOf(Values{iterator}, node)
		}
		return a.Field(a.Await(a.callField(iterator, "next", node), node), "value", node)
	})
	if len(items) == 0 { // Array.from({ length: 2, 0: first })
		return Anything.Plus(a.heldBy(slices.DeleteFunc(a.Layout("", object).Properties, func(p *Property) bool { return !isIndex(p.Name) })))
	}
	return items
}

// sentToGenerator names, among what is out of sight, the values of next(value) and throw(value).
const sentToGenerator = "\x00sent"

// iteratorResult is the { value } that an iterator's next() gives, awaited or not.
func (b builtin) iteratorResult(iterator *Value) Values {
	if b.Lose(b.Arg(0), b.ArgNode(0)) {
		b.Put(obtain(&b.outOfSight, sentToGenerator), Untraced)
	}
	step := b.ObjectWith(b.Node, "step", "value", b.itemsOf(Values{iterator}, b.Node).Plus(b.Get(iterator.Result)))
	if around := Parent(b.Node); around.Kind == tsgo.KindPropertyAccessExpression && around.Name().Text() == "then" {
		return b.PromiseOf(b.Node, step)
	}
	return step
}
