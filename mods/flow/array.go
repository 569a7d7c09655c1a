package flow

import (
	"moddrift/surface"
	"slices"
	"strconv"

	tsgo "github.com/microsoft/typescript-go/moddrift"
)

const maxFlatDepth = 8

// callArrayMethod serves arrays, sets, and external values that are used as arrays.
func (b builtin) callArrayMethod(array *Value, name string) Values {
	items := b.itemsOf(Values{array}, b.Node)
	each := func() Values { return b.callOnItems(name, items, array) }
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
		items = b.flat(items)
		for depth := 1; len(b.Args) > 0 && depth < maxFlatDepth && (items.Has(Array) || items.Has(Unknown)); depth++ { // flat(Infinity)
			items = items.Only(External).Plus(b.flat(items.Without(isExternal)))
		}
		return b.array(items)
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
		return b.reduce(array, items, name)
	case "sort", "toSorted":
		// The two are different items, so a test on one says nothing of the other.
		if b.callBack(0, name, items, b.itemsOf(Values{array}, b.Callee)); name == "sort" {
			b.shuffle(array)
		}
		return b.array(items)
	case "reverse", "copyWithin":
		b.shuffle(array)
		return b.array(items)
	case "at":
		return items
	case "pop", "shift":
		if name == "shift" {
			b.shuffle(array)
		}
		b.resize(array)
		return items
	case "push", "unshift":
		if b.grow(array, b.Args); name == "unshift" {
			b.shuffle(array)
		}
		return anyNumber
	case "add", "fill":
		b.grow(array, []Values{b.Arg(0)})
		return Values{array}
	case "splice":
		b.grow(array, b.Args[min(2, len(b.Args)):])
		b.shuffle(array)
		return b.array(items)
	case "with":
		return b.array(items.Plus(b.Arg(1)))
	case "toSpliced":
		return b.array(items.Plus(slices.Concat(b.Args[min(2, len(b.Args)):]...)))
	case "concat":
		for _, argument := range b.Args {
			items = items.Plus(b.flat(argument))
		}
		return b.array(items)
	case "next", "return", "throw":
		return b.iteratorResult(array)
	case "includes", "has":
		return b.boolean(b.oneOf(b.Arg(0), items, b.ArgNode(0)))
	case "join":
		b.Treat(items, surface.AsText, b.Callee)
		return b.deriveCall(AnyString.From(items), b.Call, name, Values{array})
	case "entries":
		if array.Node != nil && array.Node.Kind == tsgo.KindNewExpression && IsNamed(array.Node.Expression(), "Set") {
			return b.array(b.tupleOf(b.Node, "", items, items))
		}
		return b.array(b.tupleOf(b.Node, "", anyNumber, items))
	case "slice", "toReversed", "values", "keys", "take", "drop", "toArray":
		return b.array(items)
	case "indexOf", "lastIndexOf":
		return anyNumber
	case "toString", "toLocaleString":
		return b.deriveCall(Anything, b.Call, name, Values{array})
	case "delete", "clear":
		return Anything
	}
	return b.unfollowedOn(array)
}

// callOnItems calls the callback of map, filter and their like, whose second argument is its "this".
func (b builtin) callOnItems(role string, items Values, array *Value) Values {
	c := b.Callback(role, items, anyNumber, Values{array})
	c.receiver = b.Arg(1)
	return b.Invoke(b.Arg(0), c)
}

func (b builtin) reduce(array *Value, items Values, name string) Values {
	// On a short list each step gets the result of the one before: [trim, parse].reduce((v, f) => f(v), text).
	if rows := b.rows(array); rows != nil && len(b.Args) > 1 && name == "reduce" {
		total := b.Arg(1)
		for i, row := range rows {
			total = b.callBack(0, "row"+strconv.Itoa(i), total, row, anyNumber, Values{array})
		}
		return total
	}
	total := b.Make(b.Node, "total", Native).Result
	if b.Put(total, b.Arg(1)); len(b.Args) < 2 {
		b.Put(total, items)
	}
	b.Put(total, b.callBack(0, name, b.Get(total), items, anyNumber, Values{array}))
	return b.Get(total)
}

// flat is what values add to a flattened list: an array's items, or else the value itself.
func (b builtin) flat(given Values) Values {
	return given.Each(func(v *Value) Values {
		if v.Kind != External {
			if v.Kind == Unknown {
				return Values{v}.Plus(b.partOf(v, ""))
			}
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
		return b.callOnItems("map", items, array)
	}
	for i, row := range array.tuple {
		result = result.Plus(b.callOnItems("row"+strconv.Itoa(i), b.Get(row), array))
	}
	return result
}

func (b builtin) grow(array *Value, added []Values) {
	b.resize(array)
	for _, items := range added {
		switch array.Kind {
		case Array:
			b.addItems(array, items)
		case External:
			b.noteInPlace(array, "", b.Position(b.Callee))
			b.keepOnExternal(array, "", b.Node, items)
		default:
			b.storeOutOfSight(b.receiver, array, "", b.Node, items)
		}
	}
}
