package flow

import (
	"slices"
	"strconv"

	"moddrift/surface"
)

// callMethod handles a call to one of JavaScript's own methods. It reports false
// for any other, which is then read from the receiver and called.
func (b builtin) callMethod(receiver *Value, name string) (Values, bool) {
	if name == "call" || name == "apply" || name == "bind" {
		if receiver.Kind == Function || receiver.OnCall != nil || b.traits(receiver).IsMethod {
			return b.callFunctionMethod(receiver, name), true
		} else if receiver.Kind == External {
			return nil, false // as in api.group.call(...), where it is only a name
		}
	}
	switch receiver.Kind {
	case Native:
		if receiver.OnMethod != nil {
			return receiver.OnMethod(name, b.Call)
		}
	case Map:
		return b.callMapMethod(receiver, name), true
	case Promise, Generator:
		if surface.Promise.HasBuiltin(name) {
			return b.callPromiseMethod(receiver, name), true
		}
		return b.iteratorResult(receiver), true
	case Array:
		return b.callArrayMethod(receiver, name), true
	case Primitive, Regexp:
		return b.callTextMethod(receiver, name), true
	case Unknown:
		// A method such as includes keeps no argument, so nothing is lost to it.
		if surface.IsBuiltin(name) || name == "test" || name == "has" {
			return Anything.From(b.Args...).From(Values{receiver}), true
		}
	case External:
		// An array's find takes a function, so x.find({ key }) is the host's own.
		isOwn := b.traits(receiver).HasNoBuiltins || name == "find" && b.Arg(0).Has(Object)
		if !isOwn && surface.IsBuiltin(name) {
			return b.callOnExternal(receiver, name), true
		}
	}
	return nil, false
}

// callOnExternal goes by the method's name, since the value's type is not known
// here. The read of that name is what claims a string, an array or a promise.
func (b builtin) callOnExternal(receiver *Value, name string) Values {
	switch b.Read(receiver, name, b.Callee); {
	case name == "hasOwnProperty":
		return b.boolean(b.hasKey(b.Arg(0), Values{receiver}, b.ArgNode(0)))
	case surface.Object.HasBuiltin(name): // x.toString()
		b.Treat(Values{receiver}, surface.AsText, b.Callee)
		return AnyString.From(Values{receiver})
	case name == "concat" && slices.ContainsFunc(b.Args, func(given Values) bool { return given.Has(Object) || given.Has(Array) }):
		return b.callArrayMethod(receiver, name)
	case name == "slice" || name == "concat":
		return Values{receiver} // the same kind, be it a string or an array
	case surface.Promise.HasBuiltin(name):
		return b.callPromiseMethod(receiver, name)
	case surface.Stream.HasBuiltin(name):
		return b.iteratorResult(receiver)
	case name == "includes":
		// x.includes('a') compares the items of a list. A string has none, so it fits.
		b.oneOf(b.itemsOf(Values{receiver}, b.Node), b.Arg(0), b.ArgNode(0))
		return anyBoolean.From(b.Args...).From(Values{receiver})
	case surface.Array.HasBuiltin(name):
		return b.callArrayMethod(receiver, name)
	}
	return b.callTextMethod(receiver, name)
}

func (b builtin) callFunctionMethod(function *Value, name string) Values {
	inner := b.Callback(name)
	switch inner.receiver = b.Arg(0); name {
	case "call":
		inner.Args, inner.written, inner.HasSpread = b.Args[min(1, len(b.Args)):], b.written[min(1, len(b.written)):], b.HasSpread
	case "apply":
		b.spreadInto(&inner, b.Arg(1), b.ArgNode(1))
	case "bind":
		bound, parts := b.Make(b.Node, "bound", Function), b.tupleOf(b.Node, "bound", append([]Values{{function}}, b.Args...)...)
		bound.OnCall = func(c Call) Values { return b.callBound(parts[0], c) }
		return Values{bound}
	}
	return b.Invoke(Values{function}, inner)
}

// callBound calls the result of f.bind(this, ...arguments), whose parts are in a tuple.
func (a *Analysis) callBound(tuple *Value, c Call) Values {
	if tuple.isBusy {
		return nil // f = f.bind(x)
	}
	tuple.isBusy = true
	defer func() { tuple.isBusy = false }()
	parts := a.Tuple(tuple)
	if len(parts) > 1 {
		c.receiver, c.Args, c.written = parts[1], append(parts[2:], c.Args...), nil
	}
	return a.Invoke(parts[0], c)
}

func (b builtin) callPromiseMethod(promise *Value, name string) Values {
	settled, saved := b.Await(Values{promise}, b.Node), b.Context
	if hasCatchHandler(b.Node) {
		b.Guards |= surface.Caught
	}
	switch name {
	case "then":
		settled = b.callBack(0, "then", settled).Plus(b.callBack(1, "catch", Anything))
	case "catch":
		settled = settled.Plus(b.callBack(0, "catch", Anything))
	case "finally":
		b.callBack(0, "finally")
	}
	b.Context = saved
	return b.PromiseOf(b.Node, settled)
}

// iteratorResult is the { value } that an iterator's next() gives, awaited or not.
func (b builtin) iteratorResult(iterator *Value) Values {
	return b.ObjectWith(b.Node, "step", "value", b.itemsOf(Values{iterator}, b.Node).Plus(b.Get(iterator.Result)))
}

func (b builtin) callTextMethod(receiver *Value, name string) Values {
	result := AnyString
	switch name {
	case "test", "includes", "startsWith", "endsWith":
		result = anyBoolean
	case "indexOf", "lastIndexOf", "search", "localeCompare", "charCodeAt", "codePointAt":
		result = anyNumber
	case "split":
		result = b.array(AnyString.From(Values{receiver}))
	case "exec", "match", "matchAll":
		result = Anything
	}
	for i, argument := range b.Args {
		if b.Treat(argument, surface.AsText, b.ArgNode(i)); argument.Has(Function) {
			// text.replace(/a/, (match) => ...)
			b.Treat(b.callBack(i, "replacer", AnyString, AnyString), surface.AsText, b.ArgNode(i))
		}
	}
	return result.From(b.Args...).From(Values{receiver})
}

// callArrayMethod serves arrays, sets, and external values that are used as arrays.
func (b builtin) callArrayMethod(array *Value, name string) Values {
	items := b.itemsOf(Values{array}, b.Node)
	each := func() Values { return b.callBack(0, name, items, anyNumber, Values{array}) }
	passing := func() Values {
		// list.filter((x) => x.kind === 'a') narrows the items, as an if would.
		inside := Context{}.after(b.truth(each(), b.ArgNode(0)))
		return inside.Refine(items.Without((*Value).IsNullish))
	}
	switch name {
	case "map":
		return b.array(b.mapItems(items, array))
	case "flatMap":
		return b.array(b.flat(each()))
	case "flat":
		return b.array(b.flat(items))
	case "filter":
		return b.array(passing())
	case "find", "findLast":
		return passing()
	case "forEach":
		b.mapItems(items, array)
		return nil
	case "some", "every":
		return anyBoolean.From(b.truth(each(), b.ArgNode(0)).value)
	case "findIndex", "findLastIndex":
		return anyNumber.From(b.truth(each(), b.ArgNode(0)).value)
	case "reduce", "reduceRight":
		total := b.Make(b.Node, "total", Native).Result
		if b.Put(total, b.Arg(1)); len(b.Args) < 2 {
			b.Put(total, items)
		}
		b.Put(total, b.callBack(0, name, b.Get(total), items, anyNumber))
		return b.Get(total)
	case "sort", "toSorted":
		// The two are different items, so a test on one says nothing of the other.
		b.callBack(0, name, items, b.itemsOf(Values{array}, b.Callee))
		return b.array(items)
	case "at":
		return items
	case "pop", "shift":
		b.resize(array)
		return items
	case "push", "unshift":
		b.grow(array, b.Args)
		return anyNumber
	case "add", "fill":
		b.grow(array, b.Args)
		return Values{array}
	case "splice":
		b.grow(array, b.Args[min(2, len(b.Args)):])
		return b.array(items)
	case "concat", "with", "toSpliced":
		for _, argument := range b.Args {
			items = items.Plus(b.flat(argument))
		}
		return b.array(items)
	case "includes", "has":
		return b.boolean(b.oneOf(b.Arg(0), items, b.ArgNode(0)))
	case "join":
		b.Treat(items, surface.AsText, b.Callee)
		return AnyString.From(items)
	case "entries":
		return b.array(b.tupleOf(b.Node, "", anyNumber, items))
	case "slice", "reverse", "toReversed", "values", "keys":
		return b.array(items)
	case "indexOf", "lastIndexOf":
		return anyNumber
	}
	return Anything
}

// flat is what values add to a flattened list: an array's items, or else the value itself.
func (b builtin) flat(given Values) Values {
	return given.Each(func(v *Value) Values {
		if v.Kind != External {
			return b.Flatten(Values{v})
		}
		list := v.Where(&surface.Test{Check: surface.IsArray})
		return Values{v.Where(&surface.Test{Check: surface.IsArray, Negated: true})}.Plus(b.itemsOf(Values{list}, b.Node))
	})
}

// mapItems calls a callback row by row on a short table, so that the values of one row stay together:
//
//	[['a', first], ['b', second]].forEach(([name, run]) => ...)
func (b builtin) mapItems(items Values, array *Value) (result Values) {
	if len(array.tuple) < 2 || items.Has(External) || items.Has(Unknown) {
		return b.callBack(0, "map", items, anyNumber, Values{array})
	}
	for i, row := range array.tuple {
		result = result.Plus(b.callBack(0, "row"+strconv.Itoa(i), b.Get(row), anyNumber, Values{array}))
	}
	return result
}

func (b builtin) grow(array *Value, added []Values) {
	b.resize(array)
	for _, items := range added {
		if array.Kind == Array {
			b.addItems(array, items)
		}
	}
}

// callMapMethod does not tell keys apart: get gives whatever was ever set.
func (b builtin) callMapMethod(table *Value, name string) Values {
	switch name {
	case "set":
		b.Put(table.Keys, b.Arg(0))
		b.Put(table.Items, b.Arg(1))
		return Values{table}
	case "get":
		return b.Get(table.Items)
	case "values":
		return b.array(b.Get(table.Items))
	case "keys":
		return b.array(b.Get(table.Keys))
	case "entries":
		return b.array(b.itemsOf(Values{table}, b.Node))
	case "forEach":
		b.callBack(0, name, b.Get(table.Items), b.Get(table.Keys))
		return nil
	}
	return anyBoolean
}
