package flow

import (
	"moddrift/surface"
)

// The functions that keep a mod's own values and hand them back.
const (
	stateGet = "$.state.get"
	stateSet = "$.state.set"
	storeGet = "$.store.get"
	storeSet = "$.store.set"
	library  = surface.Module + ":"
)

// callState follows values into state and out again, key by key.
func (a *analysis) callState(name string, callee *value, c call, result values) (values, bool) {
	count := result[0].path.Count
	switch name {
	case library + "atom":
		a.giveArguments(callee, c, count, 1)
		atom := a.made(c.node, "", atomKind)
		a.put(atom.keys, a.keysIn(c.argument(0)))
		a.keep("state", a.get(atom.keys), c.argument(1))
		return values{atom}, true
	case library + "memberOf":
		a.giveArguments(callee, c, count, 0)
		return c.argument(0), true
	case library + "derive":
		var sources []values
		for _, list := range c.argument(0) {
			for _, source := range list.tuple {
				sources = append(sources, a.stateOf(a.get(source)))
			}
		}
		derived := a.made(c.node, "", atomKind)
		a.put(derived.result, a.call(c.argument(1), c.with("derive", sources...)))
		return values{derived}, true
	case library + "read":
		a.implied = append(a.implied, stateGet)
		return a.promiseOf(c.node, a.stateOf(c.argument(1))), true
	case library + "update":
		a.implied = append(a.implied, stateGet, stateSet)
		a.giveArguments(callee, c, count, 0, 1, 2)
		updated := a.call(c.argument(2), c.with("update", a.stateOf(c.argument(1))))
		a.keep("state", a.keysIn(c.argument(1)), updated)
		return a.promiseOf(c.node, updated), true
	case stateGet:
		a.giveArguments(callee, c, count)
		read := a.made(c.node, "read", objectKind)
		a.setPart(read, assigned, "value", c.node, a.stateOf(c.argument(0)))
		return union(result, a.promiseOf(c.node, values{read})), true
	case stateSet:
		a.giveArguments(callee, c, count, 1)
		a.keep("state", a.keysIn(c.argument(0)), c.argument(1))
		return result, true
	case storeGet:
		a.giveArguments(callee, c, count)
		if kept := a.kept("store", c.argument(0)); len(kept) > 0 && len(c.arguments) == 1 {
			return union(result, a.promiseOf(c.node, kept)), true
		}
		return result, true
	case storeSet:
		a.giveArguments(callee, c, count, 1)
		a.keep("store", c.argument(0), c.argument(1))
		return result, true
	}
	return nil, false
}

// keysIn lists the keys of atoms and references.
func (a *analysis) keysIn(references values) values {
	return references.each(func(reference *value) values {
		if reference.kind == atomKind {
			return a.get(reference.keys)
		}
		return a.ownField(values{reference}, "key")
	})
}

// stateOf always includes unknown, since other plugins and runs write state too.
func (a *analysis) stateOf(references values) values {
	held := a.kept("state", a.keysIn(references))
	for _, reference := range references {
		if reference.kind == atomKind {
			held = union(held, a.get(reference.result))
		}
	}
	return union(held, unknown)
}

func (a *analysis) slot(table string, key *value) *cell {
	// Keys that are computed share one slot.
	name := table + string(key.literal)
	if a.stored[name] == nil {
		a.stored[name] = &cell{}
	}
	return a.stored[name]
}

func (a *analysis) keep(table string, keys, given values) {
	for _, key := range keys {
		a.put(a.slot(table, key), given)
	}
}

func (a *analysis) kept(table string, keys values) values {
	return keys.each(func(key *value) values { return a.get(a.slot(table, key)) })
}
