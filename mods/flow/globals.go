package flow

import (
	"cmp"
	"slices"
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
		AggregateError Atomics BigInt64Array BigUint64Array EvalError FinalizationRegistry Iterator ReferenceError
		SharedArrayBuffer URIError escape eval unescape console decodeURI decodeURIComponent encodeURI encodeURIComponent globalThis isFinite isNaN parseFloat parseInt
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
	case "arguments":
		return a.Get(a.frameWithThis().arguments)
	case "structuredClone":
		a.host.Global(name, node) // it is the web's and not the language's, so a host may lack it
	}
	if standard, isStandard := standardGlobals[name]; isStandard {
		return standard
	}
	// globalThis.cache ??= new Map()
	if own := a.Get(obtain(&a.assignedGlobals, name)); len(own) > 0 {
		return own
	}
	return a.Refine(a.host.Global(name, node))
}

// standardMember is a value named "Math.max" or "Object.prototype.hasOwnProperty.call".
func (a *Analysis) standardMember(owner *Value, name string, node *tsgo.Node) Values {
	if owner.name == "globalThis" {
		return a.global(name, node)
	}
	if strings.Count(owner.name, ".") > 1 {
		return Anything
	}
	if name = owner.name + "." + name; a.singletons[name] == nil {
		a.singletons[name] = &Value{Kind: Standard, name: name}
	}
	return Values{a.singletons[name]}
}

// isStandardFunction tells Object.keys.call(...) from Reflect.apply(...).
func (v *Value) isStandardFunction() bool { return v.name != "Reflect" && v.name != "globalThis" }

func isError(v *Value) bool { return v.Kind == Standard && strings.HasSuffix(v.name, "Error") }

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
	"RegExp": anyRegexp, "Date": inert, "BigInt": Anything,
}

// harmlessGlobals are the rest of those that keep no argument and call none, each with all its
// members. They print, compare or count. Any function that is not listed or followed loses its arguments.
var harmlessGlobals = strings.Fields(`console Intl Date Number String BigInt Symbol RegExp Error isFinite isNaN escape unescape
	ArrayBuffer DataView Float32Array Float64Array Int8Array Int16Array Int32Array Uint8Array Uint8ClampedArray Uint16Array Uint32Array`)

func (b builtin) callGlobal(name string) Values {
	first := b.Arg(0)
	owner, member, _ := strings.Cut(name, ".")
	if method, isMethod := strings.CutPrefix(member, "prototype."); isMethod {
		return b.callPrototypeMethod(owner, method)
	}
	switch owner {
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
	case "structuredClone":
		b.TreatAsData(first, b.ArgNode(0))
		return first
	case "Proxy":
		return first.Plus(b.unfollowed(b.Call))
	case "Symbol", "Symbol.for":
		symbol := b.Make(b.Node, "", Primitive)
		if symbol.Type, symbol.name = surface.Symbol, b.Name+strconv.Itoa(b.Node.Pos()); member != "" {
			symbol.name = strings.Join(texts(first), "")
		}
		return Values{symbol}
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
		items := b.Await(b.itemsOf(first, b.Node).Without(isExternal), b.Node).Plus(b.itemsOf(first, b.Node).Only(External))
		if len(b.Args) > 1 {
			items = b.Await(b.callBack(1, "from", items, anyNumber), b.Node)
		}
		return b.PromiseOf(b.Node, b.array(items))
	case "Set", "WeakSet":
		return b.array(b.list())
	case "Array":
		return b.array(slices.Concat(b.Args...).Without(func(v *Value) bool { return len(b.Args) == 1 && v.Kind != Object }))
	case "Array.of":
		return b.tupleOf(b.Node, "", b.Args...)
	case "Map", "WeakMap":
		table := b.Make(b.Node, "", Map)
		b.eachEntry(func(keys, given Values) { b.setEntry(table, keys, given, b.Node) })
		return Values{table}
	case "Map.groupBy":
		table, items := b.Make(b.Node, "", Map), b.list()
		b.setEntry(table, b.callBack(1, name, items), b.array(items), b.Node)
		return Values{table}
	case "JSON.stringify":
		return b.stringify()
	case "JSON.parse":
		return b.parse()
	case "Date.now":
		return anyNumber
	}
	if result, takesText := textFunctions[name]; takesText {
		b.Treat(first, surface.AsText, b.ArgNode(0))
		return result.From(first)
	}
	switch {
	case member == "" && strings.HasSuffix(owner, "Error"):
		return b.newError()
	case slices.Contains(harmlessGlobals, owner):
		return inert.From(b.Args...)
	}
	b.receiver = nil
	return b.unfollowed(b.Call)
}

// callPrototypeMethod is Array.prototype.slice.call(list), with the list as the receiver by now.
func (b builtin) callPrototypeMethod(owner, name string) Values {
	switch {
	case name == "hasOwnProperty":
		return b.boolean(b.hasKey(b.Arg(0), b.receiver, b.ArgNode(0)))
	case owner == "Object" || slices.Contains(harmlessGlobals, owner) || name == "toString":
		return Anything
	}
	return b.receiver.Each(func(receiver *Value) Values {
		if result, isBuiltin := b.callMethod(receiver, name); isBuiltin && receiver.Kind != Standard {
			return result
		}
		return b.unfollowedOn(receiver)
	})
}

// stringify gives text that remembers its data, so that JSON.parse(JSON.stringify(data)) is a copy.
func (b builtin) stringify() Values {
	data := b.Arg(0)
	b.TreatAsData(data, b.ArgNode(0))
	b.Treat(data.Without((*Value).IsCallResult), surface.AsSettled, b.ArgNode(0))
	text := b.Make(b.Node, "json", Primitive)
	text.Type, text.Result = surface.String, cmp.Or(text.Result, &Cell{})
	b.Put(text.Result, data)
	return Values{text}
}

// parse gives back the data of text from stringify. Other text gives an unknown value
// that stands for all its own parts, and keeps what the program puts in them.
func (b builtin) parse() Values {
	b.Treat(b.Arg(0), surface.AsText, b.ArgNode(0))
	parsed := b.Make(b.Node, "", Unknown)
	parsed.Identity = cmp.Or(parsed.Identity, &Identity{})
	b.NoteMade(parsed, b.Node, "JSON.parse", nil, b.Arg(0))
	data := b.Arg(0).Each(func(text *Value) Values {
		switch {
		case text.Kind == Primitive && text.Result != nil:
			return b.Get(text.Result)
		case text.isUntraced:
			return Untraced
		}
		return Values{parsed}
	})
	if len(data) == 0 {
		data = Values{parsed}
	}
	if b.Arg(1).Has(Function) { // a reviver
		return data.Plus(b.unfollowed(b.Call))
	}
	return data
}

// newError keeps an error's cause. A plain one holds nothing to follow.
func (b builtin) newError() Values {
	b.Treat(b.Arg(0), surface.AsText, b.ArgNode(0))
	if len(b.Args) < 2 && Parent(b.Node).Kind == tsgo.KindThrowStatement {
		return Anything
	}
	failure := Values{b.Make(b.Node, "", Object)}
	b.addClasses(failure[0], standardGlobals["Error"])
	if len(b.Args) > 1 {
		b.assignAll(failure, b.Args[len(b.Args)-1], b.Node)
	}
	return failure
}
