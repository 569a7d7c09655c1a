package flow

import (
	tsgo "github.com/microsoft/typescript-go/moddrift"
)

// A map keeps each entry as a property. One with a literal key is named by that
// literal, and any other is Computed, and so may be found under any key.

func (a *Analysis) setEntry(table *Value, keys, given Values, node *tsgo.Node) {
	a.Put(table.Keys, keys)
	a.Put(table.Items, given)
	if len(keys) == 0 {
		keys = Anything
	}
	for _, key := range keys {
		role, held := Assigned, given
		if key.Literal == "" {
			role = Computed
		} else if key.keyed != nil {
			held = a.valuesForKey(key, given)
		}
		a.Set(table, role, string(key.Literal), node, held).addKey(key)
	}
}

func (a *Analysis) getEntry(table *Value, keys Values) Values {
	found := setBuilder{Values: a.changedOutOfSight(table)}
	a.spend(len(table.properties) * len(keys) / 8)
	for _, p := range table.properties {
		if a.mayBeUnder(p, keys) {
			found.add(a.Get(p.Cell))
		}
	}
	return a.Refine(found.Values)
}

// mapEntries is the [key, value] pairs of a map. In a small one, each key stays with its value.
func (a *Analysis) mapEntries(table *Value, node *tsgo.Node) Values {
	entries := a.changedOutOfSight(table)
	if len(table.properties) > maxTuple {
		return entries.Plus(a.tupleOf(node, "entry", a.Get(table.Keys), a.Get(table.Items)))
	}
	for _, p := range table.properties {
		entries = entries.Plus(a.tupleOf(node, "entry "+p.Name, p.key, a.Get(p.Cell)))
	}
	return entries
}

// eachEntry visits the [key, value] pairs in the first argument.
func (b builtin) eachEntry(visit func(keys, given Values)) {
	for _, entry := range b.list() {
		visit(b.itemAt(Values{entry}, 0, b.Node), b.itemAt(Values{entry}, 1, b.Node))
	}
}

func (b builtin) callMapMethod(table *Value, name string) Values {
	keys := func() Values { return b.Get(table.Keys).Plus(b.changedOutOfSight(table)) }
	items := func() Values { return b.Get(table.Items).Plus(b.changedOutOfSight(table)) }
	switch name {
	case "set":
		b.setEntry(table, b.Arg(0), b.Arg(1), b.ArgNode(0))
		return Values{table}
	case "get":
		return b.getEntry(table, b.Arg(0))
	case "values":
		return b.array(items())
	case "keys":
		return b.array(keys())
	case "entries":
		return b.array(b.mapEntries(table, b.Node))
	case "forEach":
		c := b.Callback(name, items(), keys(), Values{table})
		c.receiver = b.Arg(1)
		b.Invoke(b.Arg(0), c)
		return nil
	case "has", "delete", "clear":
		return anyBoolean
	}
	return b.unfollowedOn(table)
}
