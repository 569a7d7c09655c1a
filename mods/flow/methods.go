package flow

import (
	"slices"
	"strings"

	"moddrift/surface"
)

// callMethod handles a call to one of JavaScript's own methods. It reports false
// for any other, which is then read from the receiver and called.
func (b builtin) callMethod(receiver *Value, name string) (Values, bool) {
	if name == "call" || name == "apply" || name == "bind" {
		if receiver.Kind == Function || receiver.Kind == Class && name == "bind" || receiver.Kind == Standard && receiver.isStandardFunction() || receiver.OnCall != nil || b.traits(receiver).IsMethod {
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
		return b.callArrayMethod(receiver, name), true // an iterator has next, and an array's map and filter
	case Array:
		return b.noteArrayMethod(receiver, name, b.callArrayMethod(receiver, name)), true
	case Primitive, Regexp:
		return b.callTextMethod(receiver, name), true
	case Unknown:
		return b.callOnUnknown(receiver, name), true
	case Object:
		if surface.Object.HasBuiltin(name) && !b.Field(Values{receiver}, name, b.Callee).Has(Function) {
			return Anything, true // options.hasOwnProperty(name)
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

// harmlessMethods keep no argument and call none, whatever they are called on. So do those of a string or a number.
var harmlessMethods = strings.Fields("test exec has delete get join format encode decode")

// callOnUnknown goes by the method's name, as for what JSON.parse gives.
func (b builtin) callOnUnknown(receiver *Value, name string) Values {
	isText := surface.String.HasBuiltin(name) && name != "concat" && name != "at" || surface.Number.HasBuiltin(name)
	switch {
	case b.Trace != nil && isText && name != "slice":
		return b.callTextMethod(receiver, name)
	case b.Trace != nil && !receiver.isUntraced && name != "join" && name != "has" && slices.Contains(harmlessMethods, name): // pattern.exec(text)
		return b.deriveCall(Anything, b.Call, name, Values{receiver})
	case isText && !slices.ContainsFunc(b.Args, func(given Values) bool { return given.Has(Function) }), receiver.shared() == inert[0],
		!receiver.isUntraced && slices.Contains(harmlessMethods, name):
		b.NoteAdded(receiver, b.Arg(0)) // bytes.set(others)
		return b.partOf(receiver, name).From(b.Args...)
	case isText:
		return b.callTextMethod(receiver, name)
	case name == "set" && b.receiver.Has(Map) && !receiver.isUntraced:
		return Values{receiver} // the program's own map stands for both
	case surface.Promise.HasBuiltin(name):
		return b.callPromiseMethod(receiver, name)
	case surface.Array.HasBuiltin(name) || name == "add":
		return b.callArrayMethod(receiver, name)
	}
	return b.unfollowedOn(receiver).From(Values{receiver})
}

// unfollowedOn is the default, for a method of one of the receivers.
func (b builtin) unfollowedOn(receiver *Value) Values {
	b.receiver = Values{receiver}
	return b.deriveCall(b.unfollowed(b.Call), b.Call, "", b.receiver)
}

// callOnExternal goes by the method's name, since the value's type is not known
// here. The read of that name is what claims a string, an array or a promise.
func (b builtin) callOnExternal(receiver *Value, name string) Values {
	switch b.Read(receiver, name, b.Callee); {
	case name == "hasOwnProperty":
		return b.boolean(b.hasKey(b.Arg(0), Values{receiver}, b.ArgNode(0)))
	case surface.Object.HasBuiltin(name): // x.toString()
		b.Treat(Values{receiver}, surface.AsText, b.Callee)
		return b.deriveCall(AnyString.From(Values{receiver}), b.Call, name, Values{receiver})
	case name == "concat" && slices.ContainsFunc(b.Args, func(given Values) bool { return given.Has(Object) || given.Has(Array) }):
		return b.callArrayMethod(receiver, name)
	case name == "concat" && slices.ContainsFunc(b.Args, func(given Values) bool { return given.Has(External) }):
		// Two strings or two lists: the result is of the receiver's kind, and has the items of both.
		joined := b.Root(b.Node, receiver.Path)
		for _, argument := range b.Args {
			b.keepOnExternal(joined, "", b.Node, b.flat(argument).Plus(b.AddedItems(receiver)))
		}
		return Values{joined}.Plus(b.concatenated(receiver))
	case name == "concat" && b.Trace != nil:
		return Values{receiver}.Plus(b.concatenated(receiver))
	case name == "slice" || name == "concat":
		return Values{receiver}.From(Values{receiver}) // the same kind, be it a string or an array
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

func (b builtin) callTextMethod(receiver *Value, name string) Values {
	text := b.deriveCall(AnyString, b.Call, name, Values{receiver})
	result := text
	switch name {
	case "test", "includes", "startsWith", "endsWith":
		result = anyBoolean
	case "indexOf", "lastIndexOf", "search", "localeCompare":
		result = anyNumber
	case "charCodeAt", "codePointAt":
		result = b.deriveCall(anyNumber, b.Call, name, Values{receiver})
	case "split":
		result = b.array(text.From(Values{receiver}))
	case "exec", "match", "matchAll":
		result = b.deriveCall(Anything, b.Call, name, Values{receiver})
	default:
		if receiver.Kind == Primitive && receiver.Result != nil {
			result = Values{receiver} // JSON.stringify(data).replace(...) may still be parsed
			if b.Trace != nil && len(b.Args) > 1 {
				result = result.Plus(text)
			}
		}
	}
	for i, argument := range b.Args {
		if b.Treat(argument, surface.AsText, b.ArgNode(i)); argument.Has(Function) {
			// text.replace(/a/, (match) => ...)
			matched := b.Derive(AnyString, b.Node, "matched", Values{receiver})
			replacement := b.callBack(i, "replacer", matched, matched)
			b.Treat(replacement, surface.AsText, b.ArgNode(i))
			b.NoteAdded(text[0], replacement)
		}
	}
	return result.From(b.Args...).From(Values{receiver})
}
