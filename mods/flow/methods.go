package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/surface"
)

// callMethod handles a call to one of JavaScript's own methods. It reports false
// for any other, which is then read from the receiver and called.
func (a *analysis) callMethod(receiver *value, name string, c call) (values, bool) {
	switch receiver.kind {
	case nextKind, registrationKind:
		return a.callHookMethod(receiver, name, c)
	case functionKind, onKind:
		return a.callFunctionMethod(receiver, name, c)
	case mapKind:
		return a.callMapMethod(receiver, name, c), true
	case promiseKind, generatorKind:
		if surface.Promise.HasBuiltin(name) {
			return a.callPromiseMethod(receiver, name, c), true
		}
		return a.stepOf(receiver, c), true
	case arrayKind:
		return a.callArrayMethod(receiver, name, c), true
	case primitiveKind, regexpKind:
		return a.callTextMethod(receiver, name, c), true
	case unknownKind:
		if surface.IsBuiltin(name) || name == "test" || name == "has" {
			// The receiver is no API value, so only what the callbacks close over matters.
			return derived(derived(unknown, c.arguments...), values{receiver}), true
		}
	case apiKind:
		return a.callOnAPIValue(receiver, name, c)
	}
	return nil, false
}

// callOnAPIValue goes by the method's name, since the value's type is not known
// here. The read of that name is what claims a string, an array or a promise.
func (a *analysis) callOnAPIValue(receiver *value, name string, c call) (values, bool) {
	root, depth := receiver.path.Start(), receiver.path.Depth()
	isTable := depth < 2 && (root.Section == surface.Methods || root.Name == surface.TestEngine) ||
		depth == 0 && root.Section != surface.Exports || root.Section == surface.Globals
	switch {
	case name == "call" || name == "apply" || name == "bind":
		if methodName(receiver) == "" {
			return nil, false
		}
		return a.callFunctionMethod(receiver, name, c)
	case isTable || !surface.IsBuiltin(name) || name == "find" && c.argument(0).has(objectKind):
		return nil, false
	}
	a.read(receiver, name, c.name)
	switch {
	case name == "hasOwnProperty":
		return a.asBoolean(a.presence(values{receiver}, c.argument(0), c.nodeOf(0)), c.node).given, true
	case surface.Object.HasBuiltin(name):
		a.treat(values{receiver}, surface.AsText, c.name)
		return derived(anyString, values{receiver}), true
	case name == "concat" && slices.ContainsFunc(c.arguments, func(given values) bool { return given.has(objectKind) || given.has(arrayKind) }):
		return a.callArrayMethod(receiver, name, c), true
	case name == "slice" || name == "concat":
		return values{receiver}, true // the same kind, be it a string or an array
	case surface.Promise.HasBuiltin(name):
		return a.callPromiseMethod(receiver, name, c), true
	case surface.Stream.HasBuiltin(name):
		return a.stepOf(receiver, c), true
	case surface.Array.HasBuiltin(name) && name != "includes":
		return a.callArrayMethod(receiver, name, c), true
	}
	return a.callTextMethod(receiver, name, c), true
}

func (a *analysis) callFunctionMethod(function *value, name string, c call) (values, bool) {
	inner := c.with(name)
	inner.this = c.argument(0)
	switch name {
	case "call":
		skip := min(1, len(c.arguments))
		inner.arguments, inner.nodes, inner.hasSpread = c.arguments[skip:], c.nodes[min(skip, len(c.nodes)):], c.hasSpread
	case "apply":
		a.spreadInto(&inner, c.argument(1), c.nodeOf(1))
	case "bind":
		bound := a.made(c.node, "bound", functionKind)
		if bound.result == nil {
			bound.result = &cell{}
		}
		bound.tuple = a.tupleOf(c.node, "bound", c.arguments...)[0].tuple
		a.put(bound.result, values{function})
		return values{bound}, true
	default:
		return nil, false
	}
	return a.call(values{function}, inner), true
}

func (a *analysis) callPromiseMethod(promise *value, name string, c call) values {
	settled, saved := a.await(values{promise}, c.node), a.context
	if hasCatchHandler(c.node) {
		a.guards |= surface.Caught
	}
	switch name {
	case "then":
		settled = union(a.call(c.argument(0), c.with("then", settled)), a.call(c.argument(1), c.with("catch", unknown)))
	case "catch":
		settled = union(settled, a.call(c.argument(0), c.with("catch", unknown)))
	case "finally":
		a.call(c.argument(0), c.with("finally"))
	}
	a.context = saved
	return a.promiseOf(c.node, settled)
}

// stepOf is what an iterator's next() gives, awaited or not.
func (a *analysis) stepOf(iterator *value, c call) values {
	step := a.made(c.node, "step", objectKind)
	a.setPart(step, assigned, "value", c.node, union(a.itemsOf(values{iterator}, c.node), a.get(iterator.result)))
	return values{step}
}

func (a *analysis) callTextMethod(receiver *value, name string, c call) values {
	result := anyString
	switch name {
	case "test", "includes", "startsWith", "endsWith":
		result = anyBoolean
	case "indexOf", "lastIndexOf", "search", "localeCompare", "charCodeAt", "codePointAt":
		result = anyNumber
	case "split":
		result = a.arrayOf(c.node, "", derived(anyString, values{receiver}))
	case "exec", "match", "matchAll":
		result = unknown
	}
	for i, argument := range c.arguments {
		if receiver.kind != apiKind || name != "includes" {
			a.treat(argument, surface.AsText, c.nodeOf(i))
		}
		if argument.has(functionKind) {
			a.treat(a.call(argument, c.with("replacer", anyString, anyString)), surface.AsText, c.nodeOf(i))
		}
	}
	if receiver.kind == apiKind && name == "includes" {
		a.compareItems(receiver, c)
	}
	return derived(derived(result, c.arguments...), values{receiver})
}

// compareItems records list.includes('x'), which says nothing where the list is a string.
func (a *analysis) compareItems(list *value, c call) {
	a.oneOf(a.itemsOf(values{list}, c.node), c.argument(0), c.nodeOf(0))
}

// callArrayMethod serves arrays, sets, and API values that are used as arrays.
func (a *analysis) callArrayMethod(array *value, name string, c call) values {
	items := a.itemsOf(values{array}, c.node)
	each := func() values { return a.call(c.argument(0), c.with(name, items, anyNumber, values{array})) }
	flatten := func(given values) values {
		return given.each(func(v *value) values {
			if v.kind == arrayKind || v.kind == apiKind {
				return union(a.flatItem(v, c.node), a.get(v.items))
			}
			return values{v}
		})
	}
	switch name {
	case "map":
		return a.arrayOf(c.node, "", a.mapItems(items, array, c))
	case "flatMap":
		return a.arrayOf(c.node, "", flatten(each()))
	case "flat":
		return a.arrayOf(c.node, "", flatten(items))
	case "filter":
		return a.arrayOf(c.node, "", a.passing(items, each(), c))
	case "find", "findLast":
		return a.passing(items, each(), c)
	case "forEach":
		a.mapItems(items, array, c)
		return nil
	case "some", "every":
		return derived(anyBoolean, a.truth(each(), c.nodeOf(0)).given)
	case "findIndex", "findLastIndex":
		return derived(anyNumber, a.truth(each(), c.nodeOf(0)).given)
	case "reduce", "reduceRight":
		total := a.made(c.node, "total", promiseKind).result
		if a.put(total, c.argument(1)); len(c.arguments) < 2 {
			a.put(total, items)
		}
		a.put(total, a.call(c.argument(0), c.with(name, a.get(total), items, anyNumber)))
		return a.get(total)
	case "sort", "toSorted":
		// The two are different items, so a test on one says nothing of the other.
		a.call(c.argument(0), c.with(name, items, a.itemsOf(values{array}, c.name)))
		return a.arrayOf(c.node, "", items)
	case "at", "pop", "shift":
		return items
	case "push", "unshift", "add", "fill", "splice":
		return a.growArray(array, name, items, c)
	case "concat", "with", "toSpliced":
		for _, argument := range c.arguments {
			items = union(items, flatten(argument))
		}
		return a.arrayOf(c.node, "", items)
	case "includes", "has":
		return a.asBoolean(a.oneOf(c.argument(0), items, c.nodeOf(0)), c.node).given
	case "join":
		a.treat(items, surface.AsText, c.name)
		return derived(anyString, items)
	case "entries":
		return a.arrayOf(c.node, "", a.tupleOf(c.node, "", anyNumber, items))
	case "slice", "reverse", "toReversed", "values", "keys":
		return a.arrayOf(c.node, "", items)
	case "indexOf", "lastIndexOf":
		return anyNumber
	}
	return unknown
}

// flatItem is an API value in a list that is flattened: itself if it is no array,
// else its items.
func (a *analysis) flatItem(v *value, node *tsgo.Node) values {
	if v.kind != apiKind {
		return nil
	}
	isArray, isNot := &surface.Test{Check: surface.IsArray}, &surface.Test{Check: surface.IsArray, Negated: true}
	return union(values{v.narrowed(isNot, isNot.Key())}, a.itemsOf(values{v.narrowed(isArray, isArray.Key())}, node))
}

// mapItems calls a callback row by row where the array is a short table, so that
// the values of one row stay together.
func (a *analysis) mapItems(items values, array *value, c call) values {
	isTable := len(array.tuple) > 1 && !slices.ContainsFunc(items, func(v *value) bool { return v.kind == apiKind || v.kind == unknownKind })
	if !isTable {
		return a.call(c.argument(0), c.with("map", items, anyNumber, values{array}))
	}
	var result values
	for i, row := range array.tuple {
		result = union(result, a.call(c.argument(0), c.with(string(rune('A'+i)), a.get(row), anyNumber, values{array})))
	}
	return result
}

// passing narrows items by what a predicate's being true proves.
func (a *analysis) passing(items, answers values, c call) values {
	inside := context{facts: (*fact)(nil).with(a.truth(answers, c.nodeOf(0)).yes...)}
	return inside.refine(withoutNullish(items))
}

func (a *analysis) growArray(array *value, name string, items values, c call) values {
	added := c.arguments
	if name == "splice" {
		added = added[min(2, len(added)):]
	}
	for _, argument := range added {
		if array.kind == arrayKind {
			a.addItems(array, argument)
		}
	}
	switch name {
	case "push", "unshift":
		return anyNumber
	case "splice":
		return a.arrayOf(c.node, "", items)
	}
	return values{array}
}

func (a *analysis) callMapMethod(table *value, name string, c call) values {
	switch name {
	case "set":
		a.put(table.keys, c.argument(0))
		a.put(table.items, c.argument(1))
		return values{table}
	case "get":
		return a.get(table.items)
	case "values":
		return a.arrayOf(c.node, "", a.get(table.items))
	case "keys":
		return a.arrayOf(c.node, "", a.get(table.keys))
	case "entries":
		return a.arrayOf(c.node, "", a.itemsOf(values{table}, c.node))
	case "forEach":
		a.call(c.argument(0), c.with(name, a.get(table.items), a.get(table.keys)))
		return nil
	}
	return anyBoolean
}
