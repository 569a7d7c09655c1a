package flow

import (
	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/surface"
)

// callObjectFunction serves Object and Reflect, whose names do not clash.
func (b builtin) callObjectFunction(name string) Values {
	first := b.Arg(0)
	listed := func(list func(Values, *tsgo.Node) Values) Values {
		b.Treat(first, surface.AsSettled, b.ArgNode(0))
		return b.array(list(first, b.Node))
	}
	switch name {
	case "", "freeze", "seal", "preventExtensions":
		return first
	case "is", "isFrozen", "isSealed", "isExtensible":
		return anyBoolean
	case "getPrototypeOf": // mostly only compared. An object of the program's stands for its own prototype.
		return Anything.Plus(first.Without(isExternal))
	case "keys", "getOwnPropertyNames", "ownKeys":
		return listed(b.keysOf)
	case "values":
		return listed(b.anyField)
	case "entries":
		return listed(b.entriesOf)
	case "hasOwn", "has":
		return b.boolean(b.hasKey(b.Arg(1), first, b.ArgNode(1)))
	case "get":
		return b.keyed(first, b.Arg(1), b.ArgNode(1))
	case "set":
		b.setKeyed(first, Assigned, b.Arg(1), b.ArgNode(1), b.Arg(2))
		return anyBoolean
	case "deleteProperty":
		b.deleteKeys(first, b.Arg(1), b.Node)
		return anyBoolean
	case "assign":
		for i := 1; i < len(b.Args); i++ {
			b.assignAll(first, b.Args[i], b.ArgNode(i))
		}
		return first
	case "create":
		if len(b.Args) > 1 {
			break
		}
		object := b.Make(b.Node, "", Object)
		if inherited := first.Without((*Value).IsNullish); len(inherited) > 0 {
			b.spread(object, b.Node, inherited)
		}
		return Values{object}
	case "defineProperty":
		b.defineProperty(first, b.Arg(1), b.Arg(2))
		return first
	case "apply":
		inner := b.Callback(name)
		inner.receiver = b.Arg(1)
		b.spreadInto(&inner, b.Arg(2), b.ArgNode(2))
		return b.Invoke(first, inner)
	case "fromEntries":
		object := Values{b.Make(b.Node, "", Object)}
		b.eachEntry(func(keys, given Values) { b.setKeyed(object, Assigned, keys, b.Node, given) })
		return object
	case "groupBy":
		object, items := Values{b.Make(b.Node, "", Object)}, b.list()
		b.callBack(1, name, items)
		b.Set(object[0], Computed, "", b.Node, b.array(items))
		return object
	}
	return b.unfollowed(b.Call)
}

func (b builtin) defineProperty(targets, key, descriptors Values) {
	if held := b.OwnField(descriptors, "value"); len(held) > 0 {
		b.setKeyed(targets, Assigned, key, b.ArgNode(1), held)
	}
	getters, setters, names := b.OwnField(descriptors, "get"), b.OwnField(descriptors, "set"), keyNames(key)
	isPlain := func(v *Value) bool { return v.Kind == Object || v.Kind == Function || v.Kind == Class }
	switch {
	case len(getters)+len(setters) == 0 && !descriptors.Has(Unknown):
	case descriptors.Has(Unknown) || len(names) != 1 || len(targets.Without(isPlain)) > 0:
		b.unfollowed(b.Call)
	default:
		b.setField(targets, Getter, names[0], b.ArgNode(1), getters)
		b.setField(targets, Setter, names[0], b.ArgNode(2), setters)
	}
}
