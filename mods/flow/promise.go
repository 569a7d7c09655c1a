package flow

import (
	"strconv"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/surface"
)

func (b builtin) callPromiseFunction(name string) Values {
	var result Values
	switch first := b.Arg(0); name {
	case "":
		// new Promise((resolve, reject) => ...)
		resolve, reject := b.resolvers(b.Make(b.Node, "", Promise), b.Node)
		b.callBack(0, "executor", resolve, reject)
	case "withResolvers":
		promise := b.PromiseOf(b.Node, nil)
		resolve, reject := b.resolvers(promise[0], b.Node)
		b.ObjectWith(b.Node, "", "resolve", resolve)
		b.ObjectWith(b.Node, "", "reject", reject)
		return b.ObjectWith(b.Node, "", "promise", promise)
	case "reject":
		b.Put(&b.thrown, worthCatching(first))
	case "try":
		result = b.callBack(0, name, b.Args[min(1, len(b.Args)):]...)
	case "resolve":
		result = first
	case "race", "any":
		if result = b.list(); name == "any" { // its failures come wrapped in an error
			b.Await(result, b.Node)
			if b.Lose(b.Get(&b.thrown), b.Node) {
				b.Put(&b.thrown, Untraced)
			}
		}
	case "all", "allSettled":
		settle := func(given Values, role string) Values {
			if given = b.Await(given, b.Node); name == "all" {
				return given
			}
			b.ObjectWith(b.Node, "settled"+role, "reason", b.caught())
			return b.ObjectWith(b.Node, "settled"+role, "value", given)
		}
		if len(first) != 1 || b.rows(first[0]) == nil {
			result = b.array(settle(b.list(), ""))
			break
		}
		// const [a, b] = await Promise.all([f(), g()]) keeps a and b apart.
		items := b.Tuple(first[0])
		for i := range items {
			items[i] = settle(items[i], strconv.Itoa(i))
		}
		result = b.tupleOf(b.Node, "", items...)
	default:
		return b.unfollowed(b.Call)
	}
	return b.PromiseOf(b.Node, result)
}

func (b builtin) callPromiseMethod(promise *Value, name string) Values {
	settled, saved := b.Await(Values{promise}, b.Node), b.Context
	if HasCatchHandler(b.Node) {
		b.Guards |= surface.Caught
	}
	switch name {
	case "then":
		if len(b.Arg(0).Without((*Value).IsNullish)) == 0 { // then(null, handle)
			settled = settled.Plus(b.onRejection(1))
			break
		}
		settled = b.callBack(0, "then", settled).Plus(b.onRejection(1))
	case "catch":
		settled = settled.Plus(b.onRejection(0))
	case "finally":
		b.callBack(0, "finally")
	}
	b.Context = saved
	return b.PromiseOf(b.Node, settled)
}

// resolvers are the resolve and reject functions of a promise.
func (a *Analysis) resolvers(promise *Value, node *tsgo.Node) (resolve, reject Values) {
	resolve, reject = Values{a.Make(node, "resolve", Native)}, Values{a.Make(node, "reject", Native)}
	resolve[0].OnCall = func(c Call) Values {
		a.Put(promise.Result, a.Await(c.Arg(0), c.Node))
		return nil
	}
	reject[0].OnCall = func(c Call) Values {
		a.Put(promise.Keys, worthCatching(c.Arg(0)))
		return nil
	}
	return resolve, reject
}

// awaitThenable waits for an object, which is itself unless it has a then method.
func (a *Analysis) awaitThenable(object *Value, node *tsgo.Node) Values {
	if object.isBusy || !a.Field(Values{object}, "then", node).Has(Function) {
		return Values{object}
	}
	promise := a.Make(node, "thenable", Promise)
	resolve, reject := a.resolvers(promise, node)
	object.isBusy = true
	a.callField(object, "then", node, resolve, reject)
	object.isBusy = false
	return a.Await(Values{promise}, node)
}

func worthCatching(given Values) Values {
	return given.Without(func(v *Value) bool { return !v.isWorthFollowing() })
}

// caught is what a catch in this frame may get.
func (a *Analysis) caught() Values { return Anything.Plus(a.Get(&a.thrown)) }
