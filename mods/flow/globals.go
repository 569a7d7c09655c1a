package flow

import (
	"strconv"
	"strings"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/surface"
)

// standardGlobals are JavaScript's own. Any other free name is the host's, if anything.
var standardGlobals = func() map[string]Values {
	globals := map[string]Values{"NaN": anyNumber, "Infinity": anyNumber, "": nil}
	for name := range strings.FieldsSeq(`Array ArrayBuffer BigInt Boolean DataView Date Error Float32Array Float64Array
		Function Int8Array Int16Array Int32Array Intl JSON Map Math Number Object Promise Proxy RangeError Reflect RegExp
		Set String Symbol SyntaxError TypeError Uint8Array Uint8ClampedArray Uint16Array Uint32Array WeakMap WeakRef WeakSet
		arguments console decodeURI decodeURIComponent encodeURI encodeURIComponent globalThis isFinite isNaN parseFloat parseInt
		structuredClone`) {
		globals[name] = Values{{Kind: Standard, name: name}}
	}
	return globals
}()

// global evaluates a name that nothing declares.
func (a *Analysis) global(name string, node *tsgo.Node) Values {
	switch name {
	case "undefined":
		return a.Constant(node, "undefined")
	case "structuredClone":
		a.host.Global(name, node) // it is the web's and not the language's, so a host may lack it
	}
	if standard, isStandard := standardGlobals[name]; isStandard {
		return standard
	}
	return a.Refine(a.host.Global(name, node))
}

// standardMember is a value named "Math.max" or "Object.prototype.hasOwnProperty.call".
func (a *Analysis) standardMember(owner *Value, name string, node *tsgo.Node) Values {
	if owner.name == "globalThis" {
		return a.global(name, node)
	}
	if strings.Count(owner.name, ".") > 2 {
		return Anything
	}
	if name = owner.name + "." + name; a.singletons[name] == nil {
		a.singletons[name] = &Value{Kind: Standard, name: name}
	}
	return Values{a.singletons[name]}
}

// A builtin is one call into JavaScript's standard library.
type builtin struct {
	*Analysis
	Call
}

// array is the array that the call returns.
func (b builtin) array(items Values) Values { return b.ArrayOf(b.Node, "", items) }

// list is the items of the first argument, which must be a list.
func (b builtin) list() Values { return b.iterate(b.Arg(0), b.ArgNode(0)) }

// callBack calls one of the arguments.
func (b builtin) callBack(i int, role string, args ...Values) Values {
	return b.Invoke(b.Arg(i), b.Callback(role, args...))
}

// boolean is the call's result, where the call is a test.
func (b builtin) boolean(o outcome) Values { return b.asBoolean(o, b.Node).value }

// textFunctions make nonsense of an object. Each is listed with its result.
var textFunctions = map[string]Values{
	"String": AnyString, "encodeURI": AnyString, "encodeURIComponent": AnyString, "decodeURI": AnyString, "decodeURIComponent": AnyString,
	"Number": anyNumber, "parseInt": anyNumber, "parseFloat": anyNumber, "Number.parseInt": anyNumber, "Number.parseFloat": anyNumber, "Date.parse": anyNumber,
	"RegExp": anyRegexp, "JSON.parse": Anything, "Date": Anything, "BigInt": Anything, "Error": Anything,
}

func (b builtin) callGlobal(name string) Values {
	first := b.Arg(0)
	switch owner, member, _ := strings.Cut(name, "."); owner {
	case "Object", "Reflect":
		return b.callObjectFunction(member)
	case "Promise":
		return b.callPromiseFunction(member)
	case "Math":
		for i, argument := range b.Args {
			b.Treat(argument, surface.AsNumber, b.ArgNode(i))
		}
		return anyNumber.From(b.Args...)
	}
	switch name {
	case "structuredClone", "Proxy":
		return first
	case "Boolean":
		return b.boolean(b.truth(first, b.ArgNode(0)))
	case "Array.isArray":
		return b.boolean(proves(first, surface.Test{Check: surface.IsArray}))
	case "Array.from":
		items := b.itemsOf(first, b.Node)
		if len(b.Args) > 1 {
			items = b.callBack(1, "from", items, anyNumber)
		}
		return b.array(items)
	case "Array.fromAsync":
		return b.PromiseOf(b.Node, b.array(b.itemsOf(first, b.Node)))
	case "Set", "WeakSet":
		return b.array(b.list())
	case "Array":
		return b.array(nil)
	case "Array.of":
		return b.tupleOf(b.Node, "", b.Args...)
	case "Map", "WeakMap":
		table, entries := b.Make(b.Node, "", Map), b.list()
		b.Put(table.Keys, b.itemAt(entries, 0, b.Node))
		b.Put(table.Items, b.itemAt(entries, 1, b.Node))
		return Values{table}
	case "JSON.stringify":
		b.Treat(first, surface.AsSettled, b.ArgNode(0)) // a promise would give "{}"
		return AnyString
	case "Date.now":
		return anyNumber
	}
	if result, takesText := textFunctions[name]; takesText {
		b.Treat(first, surface.AsText, b.ArgNode(0))
		return result.From(first)
	}
	return Anything.From(b.Args...)
}

func (b builtin) callObjectFunction(name string) Values {
	first := b.Arg(0)
	listed := func(list func(Values, *tsgo.Node) Values) Values {
		b.Treat(first, surface.AsSettled, b.ArgNode(0))
		return b.array(list(first, b.Node))
	}
	keyedBy := func(fields Values) Values {
		object := b.Make(b.Node, "", Object)
		b.Set(object, Computed, "", b.Node, fields)
		return Values{object}
	}
	switch name {
	case "", "freeze", "seal", "create":
		return first
	case "keys":
		return listed(b.keysOf)
	case "values":
		return listed(b.anyField)
	case "entries":
		return listed(b.entriesOf)
	case "hasOwn", "has", "prototype.hasOwnProperty.call":
		return b.boolean(b.hasKey(b.Arg(1), first, b.ArgNode(1)))
	case "get":
		return b.keyed(first, b.Arg(1), b.ArgNode(1))
	case "assign":
		for _, target := range first.Only(Object) {
			for i := 1; i < len(b.Args); i++ {
				// The call may not have run yet, so the boolean keeps it from hiding a field.
				b.Set(target, Spread, "", b.ArgNode(i), b.Args[i].Plus(anyBoolean))
			}
		}
		return first
	case "fromEntries":
		return keyedBy(b.itemAt(b.list(), 1, b.Node))
	case "groupBy":
		items := b.list()
		b.callBack(1, name, items)
		return keyedBy(b.array(items))
	}
	b.loseArguments(b.Call)
	return Anything
}

func (b builtin) callPromiseFunction(name string) Values {
	var result Values
	switch first := b.Arg(0); name {
	case "":
		// new Promise((resolve, reject) => ...)
		promise, resolve := b.Make(b.Node, "", Promise), b.Make(b.Node, "resolve", Native)
		resolve.OnCall = func(c Call) Values {
			b.Put(promise.Result, b.Await(c.Arg(0), c.Node))
			return nil
		}
		b.callBack(0, "executor", Values{resolve}, Values{b.Make(b.Node, "reject", Native)})
	case "resolve":
		result = first
	case "race", "any":
		result = b.list()
	case "all", "allSettled":
		settle := func(given Values, role string) Values {
			if given = b.Await(given, b.Node); name == "all" {
				return given
			}
			return b.ObjectWith(b.Node, "settled"+role, "value", given)
		}
		if len(first) != 1 || first[0].tuple == nil {
			result = b.array(settle(b.list(), ""))
			break
		}
		// const [a, b] = await Promise.all([f(), g()]) keeps a and b apart.
		items := b.Tuple(first[0])
		for i := range items {
			items[i] = settle(items[i], strconv.Itoa(i))
		}
		result = b.tupleOf(b.Node, "", items...)
	}
	return b.PromiseOf(b.Node, result)
}
