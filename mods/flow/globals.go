package flow

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/surface"
)

// standardGlobals are JavaScript's own. Any other free name is Claude Code's, if anything.
var standardGlobals = func() map[string]*value {
	globals := map[string]*value{}
	for name := range strings.FieldsSeq(`Array ArrayBuffer BigInt Boolean DataView Date Error Float32Array Float64Array
		Function Int8Array Int16Array Int32Array Intl JSON Map Math Number Object Promise Proxy RangeError Reflect RegExp
		Set String Symbol SyntaxError TypeError Uint8Array Uint8ClampedArray Uint16Array Uint32Array WeakMap WeakRef WeakSet
		arguments console decodeURI decodeURIComponent encodeURI encodeURIComponent globalThis isFinite isNaN parseFloat parseInt`) {
		globals[name] = &value{kind: globalKind, name: name}
	}
	return globals
}()

// followedGlobals are Claude Code's, and carry values from their arguments to their result.
var followedGlobals = map[string]*value{"h": {kind: globalKind, name: "h"}, "structuredClone": {kind: globalKind, name: "structuredClone"}}

// free evaluates a name that nothing declares.
func (a *analysis) free(node *tsgo.Node) values {
	name := node.Text()
	switch name {
	case "undefined":
		return a.constant(node, "undefined")
	case "NaN", "Infinity":
		return anyNumber
	case "":
		return nil
	}
	if global := standardGlobals[name]; global != nil {
		return values{global}
	}
	if a.fragment != nil {
		if given := a.byConvention(node); given != nil {
			return a.refine(given)
		}
	}
	return a.environment(name, node)
}

// environment reads a global that Claude Code may declare.
func (a *analysis) environment(name string, node *tsgo.Node) values {
	path := surface.NewPath(surface.Globals, name)
	if global := followedGlobals[name]; global != nil || a.fragment == nil || a.fragment.isGlobal(name) {
		a.record(surface.Use{Path: path, At: a.position(node)}).node = node
		if global != nil {
			return values{global}
		}
		read := a.root(node, path)
		read.identity = a.singleton(apiKind, path)[0].identity
		return a.refine(values{read})
	}
	return unknown
}

func (a *analysis) globalMember(global *value, name string, node *tsgo.Node) values {
	if global.name == "globalThis" {
		if standard := standardGlobals[name]; standard != nil {
			return values{standard}
		}
		return a.environment(name, node)
	}
	if strings.Count(global.name, ".") > 2 {
		return unknown
	}
	member := a.singleton(globalKind, surface.NewPath("", global.name+"."+name))[0]
	member.name, member.path = global.name+"."+name, nil
	return values{member}
}

func (a *analysis) callGlobal(name string, c call) values {
	first := c.argument(0)
	owner, _, _ := strings.Cut(name, ".")
	switch owner {
	case "h":
		return a.callH(c)
	case "Object", "Reflect":
		return a.callObjectFunction(strings.TrimPrefix(name, owner+"."), c)
	case "Promise":
		return a.callPromiseFunction(name, c)
	case "Math":
		for i, argument := range c.arguments {
			a.treat(argument, surface.AsNumber, c.nodeOf(i))
		}
		return derived(anyNumber, c.arguments...)
	}
	switch name {
	case "structuredClone":
		return first
	case "Boolean":
		return a.asBoolean(a.truth(first, c.nodeOf(0)), c.node).given
	case "Array.isArray":
		return a.asBoolean(a.proves(first, surface.Test{Check: surface.IsArray}), c.node).given
	case "Array.from":
		items := a.itemsOf(first, c.node)
		if len(c.arguments) > 1 {
			items = a.call(c.argument(1), c.with("from", items, anyNumber))
		}
		return a.arrayOf(c.node, "", items)
	case "Array.fromAsync":
		return a.promiseOf(c.node, a.arrayOf(c.node, "", a.itemsOf(first, c.node)))
	case "Set", "WeakSet":
		return a.arrayOf(c.node, "", a.iterate(first, c.nodeOf(0)))
	case "Array":
		return a.arrayOf(c.node, "", nil)
	case "Array.of":
		return a.tupleOf(c.node, "", c.arguments...)
	case "Map", "WeakMap":
		table, entries := a.made(c.node, "", mapKind), a.iterate(first, c.nodeOf(0))
		a.put(table.keys, a.itemAt(entries, 0, c.node))
		a.put(table.items, a.itemAt(entries, 1, c.node))
		return values{table}
	case "JSON.stringify":
		a.treat(first, surface.AsSettled, c.nodeOf(0))
		return anyString
	case "Proxy":
		return first
	}
	if result, takesText := textFunctions[name]; takesText {
		a.treat(first, surface.AsText, c.nodeOf(0))
		return derived(result, first)
	}
	if name == "Date.now" {
		return anyNumber
	}
	return derived(unknown, c.arguments...)
}

// textFunctions make nonsense of an object. Each is listed with its result.
var textFunctions = map[string]values{
	"String": anyString, "encodeURI": anyString, "encodeURIComponent": anyString, "decodeURI": anyString, "decodeURIComponent": anyString,
	"Number": anyNumber, "parseInt": anyNumber, "parseFloat": anyNumber, "Number.parseInt": anyNumber, "Number.parseFloat": anyNumber, "Date.parse": anyNumber,
	"RegExp": anyRegexp, "JSON.parse": unknown, "Date": unknown, "BigInt": unknown, "Error": unknown,
}

func (a *analysis) callObjectFunction(name string, c call) values {
	first := c.argument(0)
	switch name {
	case "freeze", "seal", "create", "Object":
		return first
	case "keys", "values", "entries":
		a.treat(first, surface.AsSettled, c.nodeOf(0))
		list := map[string]func(values, *tsgo.Node) values{"keys": a.keysOf, "values": a.anyField, "entries": a.entriesOf}[name]
		return a.arrayOf(c.node, "", list(first, c.node))
	case "hasOwn", "has", "prototype.hasOwnProperty.call":
		return a.asBoolean(a.presence(first, c.argument(1), c.nodeOf(1)), c.node).given
	case "get":
		return a.keyed(first, c.argument(1), c.nodeOf(1))
	case "assign":
		for _, target := range first {
			for i := 1; i < len(c.arguments) && target.kind == objectKind; i++ {
				a.setPart(target, spread, "", c.nodeOf(i), union(c.arguments[i], anyBoolean))
			}
		}
		return first
	case "fromEntries":
		object := a.made(c.node, "", objectKind)
		a.setPart(object, computed, "", c.node, a.itemAt(a.iterate(first, c.nodeOf(0)), 1, c.node))
		return values{object}
	case "groupBy":
		items, object := a.iterate(first, c.nodeOf(0)), a.made(c.node, "", objectKind)
		a.call(c.argument(1), c.with(name, items))
		a.setPart(object, computed, "", c.node, a.arrayOf(c.node, "", items))
		return values{object}
	}
	a.loseArguments(c)
	return unknown
}

func (a *analysis) callPromiseFunction(name string, c call) values {
	first := c.argument(0)
	switch name {
	case "Promise":
		promise, resolve := a.made(c.node, "promise", promiseKind), a.made(c.node, "resolve", resolverKind)
		resolve.result = promise.result
		a.call(first, c.with("executor", values{resolve}, values{a.made(c.node, "reject", resolverKind)}))
		return values{promise}
	case "Promise.resolve":
		return a.promiseOf(c.node, first)
	case "Promise.race", "Promise.any":
		return a.promiseOf(c.node, a.iterate(first, c.nodeOf(0)))
	case "Promise.all", "Promise.allSettled":
		settle := func(given values, role string) values {
			if given = a.await(given, c.node); name == "Promise.all" {
				return given
			}
			settled := a.made(c.node, "settled"+role, objectKind)
			a.setPart(settled, assigned, "value", c.node, given)
			return values{settled}
		}
		if len(first) != 1 || first[0].tuple == nil {
			return a.promiseOf(c.node, a.arrayOf(c.node, "", settle(a.iterate(first, c.nodeOf(0)), "")))
		}
		var elements []values
		for i, element := range slices.Clone(first[0].tuple) {
			elements = append(elements, settle(a.get(element), string(rune('A'+i))))
		}
		return a.promiseOf(c.node, a.tupleOf(c.node, "", elements...))
	}
	return a.promiseOf(c.node, nil)
}
