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
	// spilled are the values that this pass had no room for, or that came too late for the last.
	spilled Values
}

// A Cell holds everything that a variable, a field or a container ever held.
type Cell struct {
	held     Values
	readPass int
	// isShared is set once a function other than its own assigns a variable.
	isShared bool
	// tested has an identity for each of a variable's values that a test of a tag rules out somewhere.
	tested map[*Value]*Identity
}

// Get reads a cell, which may be nil.
func (h *Heap) Get(c *Cell) Values {
	if c == nil {
		return nil
	}
	c.readPass = h.pass
	h.steps, h.allSteps = h.steps+len(c.held)/4, h.allSteps+len(c.held)/4 // what is done with a set grows with it
	return c.held
}

// Put adds to a cell, and asks for another pass if this one has already read less.
func (h *Heap) Put(c *Cell, added Values) {
	if len(added) == 0 {
		return
	}
	before, grown := len(c.held), c.held.Plus(added)
	if h.spend((len(added) + before) / 16); len(grown) > maxValues {
		kept := max(before, maxValues)
		h.spilled = append(h.spilled, grown[kept:]...)
		grown = grown[:kept].Plus(Untraced)
	}
	if c.held = grown; len(grown) > before && c.readPass == h.pass {
		h.noteLate(grown[before:])
	}
}

// noteLate asks for another pass, for values that came after a read. If there is none, they are lost.
func (h *Heap) noteLate(given Values) {
	if h.isDirty = true; h.isLastPass {
		h.spilled = append(h.spilled, given...)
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
			return h.Get(v.Items).Plus(h.changedOutOfSight(v))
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

// shuffle lets any item of an array stand at any position.
func (h *Heap) shuffle(array *Value) {
	for _, item := range array.tuple {
		h.Put(item, h.Get(array.Items))
	}
}

func (h *Heap) resize(array *Value) {
	if array.Kind == Array && !array.isResized {
		array.isResized, h.isDirty = true, h.isDirty || array.readPass == h.pass
	}
}

// rows lists the items of a short array that still has them as they were written.
func (h *Heap) rows(array *Value) []Values {
	if array.Kind != Array {
		return nil
	}
	if array.readPass = h.pass; array.isResized {
		return nil
	}
	return h.Tuple(array)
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
	a.Put(promise.Keys, a.thrown.held)
	return Values{promise}
}
