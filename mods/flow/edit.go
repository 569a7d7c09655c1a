package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/files"
	"moddrift/surface"
)

// An Edit is one change to an array or to an external value, which an analysis that traces notes:
//
//	argv[0] = 'sh'; argv.splice(1, 0, '-c'); url.hostname = other
type Edit struct {
	// Method is an array's, or Assignment.
	Method string
	// Key is the field or the index that is assigned. It is empty if that is not known.
	Key       string
	Args      []Values
	HasSpread bool
	// Of are the arrays that this one is an edited copy of, as in argv.slice(1).
	Of Values

	node  *tsgo.Node
	frame *Frame
}

// Assignment is the method of target[key] = value, whose one argument is the value.
const Assignment = "="

// Edits lists a value's changes in the order that they were met. Any of them may not have run.
func (t *Trace) Edits(v *Value) []*Edit {
	if v.isEscaped {
		return append(slices.Clip(t.edits[v]), &Edit{Method: Assignment, Args: []Values{Untraced}})
	}
	return t.edits[v]
}

// Edited lists the values that have edits.
func (t *Trace) Edited() Values { return t.edited }

func (a *Analysis) noteEdit(target *Value, node *tsgo.Node, edit Edit) {
	if a.Trace == nil {
		return
	}
	for target.parent != nil && (target.Path.Op == surface.Narrow || target.Path.Op == surface.Await) {
		target = target.parent
	}
	edits := a.Trace.edits[target]
	if a.spend(len(edits) / 8); edits == nil {
		a.Trace.edited = append(a.Trace.edited, target)
	}
	for _, known := range edits {
		if known.node == node && known.frame == a.Frame && known.Key == edit.Key && len(known.Args) == len(edit.Args) {
			for i, argument := range edit.Args {
				known.Args[i] = known.Args[i].Plus(argument)
			}
			known.Of = known.Of.Plus(edit.Of)
			return
		}
	}
	noted := edit
	noted.Args, noted.node, noted.frame = slices.Clone(edit.Args), node, a.Frame
	a.Trace.edits[target] = append(edits, &noted)
}

func (a *Analysis) noteAssignment(target *Value, key string, node *tsgo.Node, given Values) {
	if a.Trace != nil && (target.Kind == Array || target.Kind == External) {
		a.noteEdit(target, node, Edit{Method: Assignment, Key: key, Args: []Values{given}})
	}
}

// noteArrayMethod records a call that changes an array, or that gives a changed copy.
func (b builtin) noteArrayMethod(array *Value, name string, result Values) Values {
	if b.Trace == nil {
		return result
	}
	edit := Edit{Method: name, Args: b.Args, HasSpread: b.HasSpread}
	switch name {
	case "push", "pop", "shift", "unshift", "splice", "fill", "reverse", "sort", "copyWithin":
		b.noteEdit(array, b.Node, edit)
	}
	switch name {
	case "slice", "with", "toSpliced", "toReversed", "toSorted", "reverse", "sort", "copyWithin":
		edit.Of = Values{array}
		b.noteEdit(result[0], b.Callee, edit)
	}
	return result
}

// noteInPlace records that the program changes what is at a path, and builds no new value around it.
func (a *Analysis) noteInPlace(target *Value, name string, at files.Position) {
	if a.Trace == nil {
		return
	}
	path := target.Path
	if name != "" {
		path = path.Dot(name)
	}
	a.Trace.InPlace = append(a.Trace.InPlace, surface.Use{Path: path, Action: surface.Write, At: at, When: a.Conditions()})
}
