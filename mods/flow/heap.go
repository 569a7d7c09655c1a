package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/moddrift"
)

// A Heap reads and writes the cells that outlast a pass, and notices when a
// write comes too late for a read, so that the program must run again.
type Heap struct {
	Log
	budget
	pass    int
	isDirty bool
	// epoch numbers the walks through objects, so that each is opened once in a walk.
	epoch int
}

// A Cell holds everything that a variable, a field or a container ever held.
type Cell struct {
	held     Values
	readPass int
	// isShared is set once a function other than its own assigns a variable.
	isShared bool
}

// Get reads a cell, which may be nil.
func (h *Heap) Get(c *Cell) Values {
	if c == nil {
		return nil
	}
	c.readPass = h.pass
	return c.held
}

// Put adds to a cell, and asks for another pass if this one has already read less.
func (h *Heap) Put(c *Cell, added Values) {
	before := len(c.held)
	if c.held = c.held.Plus(added); len(c.held) > before && c.readPass == h.pass {
		h.isDirty = true
	}
	if len(c.held) <= maxValues {
		return
	}
	if i := slices.IndexFunc(added, func(v *Value) bool { return v.Kind == External && v.Node != nil && !slices.Contains(c.held, v) }); i >= 0 {
		h.LosePath(added[i].Path, added[i].At)
	}
}

// Tuple lists the items of a short array one by one, and is nil for any other value.
func (h *Heap) Tuple(array *Value) (items []Values) {
	for _, item := range array.tuple {
		items = append(items, h.Get(item))
	}
	return items
}

// Flatten puts the items of each array in its place.
func (h *Heap) Flatten(given Values) Values {
	return given.Each(func(v *Value) Values {
		if v.Kind == Array {
			return h.Get(v.Items)
		}
		return Values{v}
	})
}

// addItems adds to every position of a tuple, since push and splice move items.
func (h *Heap) addItems(array *Value, given Values) {
	h.resize(array)
	h.Put(array.Items, given)
	for _, item := range array.tuple {
		h.Put(item, given)
	}
}

func (h *Heap) resize(array *Value) {
	if array.Kind == Array && !array.isResized {
		array.isResized, h.isDirty = true, h.isDirty || array.readPass == h.pass
	}
}

// Length is known for an array literal that has no spread, and that nothing adds to or takes from.
func (h *Heap) Length(array *Value) (count int, isKnown bool) {
	array.readPass = h.pass
	if array.isResized || array.Node.Kind != tsgo.KindArrayLiteralExpression || slices.ContainsFunc(array.Node.Elements(), isSpread) {
		return 0, false
	}
	return len(array.Node.Elements()), true
}

func isSpread(element *tsgo.Node) bool { return element.Kind == tsgo.KindSpreadElement }

// ArrayOf is the array that a node makes.
func (a *Analysis) ArrayOf(node *tsgo.Node, role string, items Values) Values {
	array := a.Make(node, role, Array)
	a.Put(array.Items, items)
	return Values{array}
}

func (a *Analysis) tupleOf(node *tsgo.Node, role string, items ...Values) Values {
	tuple := a.Make(node, "tuple "+role, Array)
	for i, item := range items {
		if i == len(tuple.tuple) {
			tuple.tuple = append(tuple.tuple, &Cell{})
		}
		a.Put(tuple.tuple[i], item)
		a.Put(tuple.Items, item)
	}
	return Values{tuple}
}

// PromiseOf is the promise that a node makes.
func (a *Analysis) PromiseOf(node *tsgo.Node, result Values) Values {
	promise := a.Make(node, "", Promise)
	a.Put(promise.Result, a.Await(result, node))
	return Values{promise}
}

// A table is a map that is cheap while it is small, as nearly all here are.
type table[K comparable, V any] struct {
	few  []entry[K, V]
	many map[K]V
}

type entry[K comparable, V any] struct {
	key   K
	value V
}

func (t *table[K, V]) get(key K) V {
	for i := range t.few {
		if t.few[i].key == key {
			return t.few[i].value
		}
	}
	return t.many[key]
}

func (t *table[K, V]) set(key K, value V) V {
	switch i := slices.IndexFunc(t.few, func(e entry[K, V]) bool { return e.key == key }); {
	case i >= 0:
		t.few[i].value = value
	case len(t.few) < 8:
		t.few = append(t.few, entry[K, V]{key, value})
	case t.many == nil:
		t.many = map[K]V{key: value}
	default:
		t.many[key] = value
	}
	return value
}

// obtain returns what a table holds for a key, which starts as a zero value.
func obtain[K comparable, V any](t *table[K, *V], key K) *V {
	if known := t.get(key); known != nil {
		return known
	}
	return t.set(key, new(V))
}
