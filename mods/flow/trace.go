package flow

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/files"
	"moddrift/surface"
)

// To judge uses, one computed string is as good as another, so all share one value.
// An analysis that traces gives each its own, which remembers what it was made from.
// Once the run has settled, these links lead from any value back to where its content came in.

// A Derivation is how a value was made from others.
type Derivation struct {
	// Operation is one of the constants below, or the name of a method or a function,
	// such as "trim" or "String.fromCharCode". It is empty where code was not followed.
	Operation string
	// Operands are a call's receiver and then its arguments, or the parts of a text in order.
	Operands []Values
	// Added is what the program has put in the value since.
	Added Values

	node *tsgo.Node
	file *File
	// like is the shared value that this one stands in for.
	like *Value
}

// The operations that are no call.
const (
	Concatenation = "+"
	Arithmetic    = "arithmetic"
	// Elements makes an array. Each operand is an element, or all the items of a spread.
	Elements = "elements"
	// Piece is one character of a literal.
	Piece = "piece"
	// Pattern is a regular expression, whose text is at the derivation's position.
	Pattern = "pattern"
)

// At is where the value was made.
func (d *Derivation) At() files.Position { return d.file.Position(d.node) }

// IsSpread reports whether an operand of Elements is a spread.
func (d *Derivation) IsSpread(i int) bool { return isSpread(d.node.Elements()[i]) }

// Operand is nil if there are not so many.
func (d *Derivation) Operand(i int) Values {
	if i >= len(d.Operands) {
		return nil
	}
	return d.Operands[i]
}

// An Inspection is one look that the program takes at values, in order to decide something.
type Inspection struct {
	Kind   InspectionKind
	Values Values
}

// An InspectionKind is a way of looking at values.
type InspectionKind uint8

// The kinds.
const (
	ForTruth    InspectionKind = iota // if (x)
	ForEquality                       // x === 'a', list.includes(x)
	ForContent                        // /a/.test(x), x < 1, table[x]
)

// A Trace is what an analysis that traces has noted, beside the derivations.
type Trace struct {
	// Derived are the values that have a derivation, in the order that they were made.
	Derived Values
	// Inspections are this pass's, in order.
	Inspections []Inspection
	// SilentEnds counts the calls that may throw, or that only sometimes return a value.
	SilentEnds int
	// InPlace are this pass's changes to external values, or to copies of them.
	InPlace []surface.Use

	bySite map[derivedSite]*Value
	edits  map[*Value][]*Edit
	edited Values
}

type derivedSite struct {
	frame     *Frame
	node      *tsgo.Node
	operation string
	like      *Value
}

// StartTracing is for an analysis that has run nothing.
func (a *Analysis) StartTracing() {
	a.Trace = &Trace{bySite: map[derivedSite]*Value{}, edits: map[*Value][]*Edit{}}
	a.earned += tracingSteps
}

// tracingSteps pays for the larger sets that tracing makes.
const tracingSteps = 4 * minSteps

// Derive gives the shared strings, numbers and unknowns in a result their own values, made from some operands.
func (a *Analysis) Derive(result Values, node *tsgo.Node, operation string, operands ...Values) Values {
	if a.Trace == nil {
		return result
	}
	return result.Each(func(v *Value) Values {
		if v.Node != nil || v.Derivation != nil || v.IsVersion || v.Type == surface.Boolean || v.Kind != Primitive && v.Kind != Unknown && v.Kind != Regexp {
			return Values{v}
		}
		site := derivedSite{a.Frame, node, operation, v}
		own := a.Trace.bySite[site]
		if own == nil {
			own = &Value{Kind: v.Kind, Type: v.Type, name: v.name, isUntraced: v.isUntraced}
			a.Trace.bySite[site] = own
		}
		a.NoteMade(own, node, operation, operands...)
		own.Derivation.like = v
		return Values{own}
	})
}

// NoteMade records what a value that belongs to this analysis is made from.
func (a *Analysis) NoteMade(v *Value, node *tsgo.Node, operation string, operands ...Values) {
	if a.Trace == nil {
		return
	}
	if v.Derivation == nil {
		v.Derivation = &Derivation{Operation: operation, node: node, file: a.File}
		a.Trace.Derived = append(a.Trace.Derived, v)
	}
	d := v.Derivation
	for i, operand := range operands {
		if i == len(d.Operands) {
			d.Operands = append(d.Operands, nil)
		}
		d.Operands[i] = d.Operands[i].Plus(operand)
	}
}

// noteElements keeps the order in which an array was written, which a spread or an edit would lose.
func (a *Analysis) noteElements(array Values, elements []Values) Values {
	if a.Trace != nil && len(elements) <= maxTuple {
		a.NoteMade(array[0], array[0].Node, Elements, elements...)
	}
	return array
}

// deriveCall is Derive, for what a call gives.
func (a *Analysis) deriveCall(result Values, c Call, name string, receiver Values) Values {
	if a.Trace == nil {
		return result
	}
	return a.Derive(result, c.Node, name, append([]Values{receiver}, c.Args...)...)
}

// deriveGlobal leaves numbers alone, since nothing of a text is left in Number(text).
func (a *Analysis) deriveGlobal(result Values, c Call, name string) Values {
	if a.Trace == nil || len(result) > 0 && result[0].Type == surface.Number {
		return result
	}
	return a.deriveCall(result, c, name, nil)
}

// deriveNumber follows arithmetic only on the codes of characters and on bytes: text.charCodeAt(i) ^ 42
func (a *Analysis) deriveNumber(result Values, node *tsgo.Node, left, right Values) Values {
	isCode := func(v *Value) bool {
		return v.Derivation != nil && v.Type != surface.String || v.Kind == External && v.Path.Start().Section == surface.Globals
	}
	if a.Trace == nil || !left.Any(isCode) && !right.Any(isCode) {
		return result
	}
	return a.Derive(result, node, Arithmetic, left, right)
}

// concatenated is what concat gives on an external value, which may be a string or a list.
func (b builtin) concatenated(receiver *Value) Values {
	if b.Trace == nil {
		return nil
	}
	return b.deriveCall(Anything, b.Call, Concatenation, Values{receiver})
}

// derivedPart is a part of a value that stands for all its parts, or nil if the value is not such.
func (a *Analysis) derivedPart(v *Value) Values {
	switch {
	case a.Trace == nil:
		return nil
	case v.Derivation != nil && v.Node == nil:
		return Values{v}
	case v.Type == surface.String && v.Node != nil:
		saved := a.Frame
		defer func() { a.Frame = saved }()
		a.Frame = v.Frame
		return a.Derive(Anything, v.Node, Piece, Values{v})
	}
	return nil
}

// NoteAdded records that the program puts values in one whose contents are not followed:
//
//	url.searchParams.set('key', key)
func (a *Analysis) NoteAdded(target *Value, given Values) {
	for ; a.Trace != nil && target != nil; target = target.parent {
		if d := target.Derivation; d != nil {
			d.Added = d.Added.Plus(given)
			return
		}
	}
}

// shared is the value that an analysis which does not trace has in this one's place.
func (v *Value) shared() *Value {
	if v.Derivation != nil && v.Derivation.like != nil {
		return v.Derivation.like
	}
	return v
}

func (a *Analysis) noteInspection(kind InspectionKind, first, second Values) {
	if a.Trace != nil {
		a.Trace.Inspections = append(a.Trace.Inspections, Inspection{kind, first.Plus(second)})
	}
}

// noteMethod records a call of one of JavaScript's own methods, if it asks a question.
func (a *Analysis) noteMethod(c Call, name string, receiver *Value) {
	if a.Trace == nil {
		return
	}
	switch name {
	case "includes", "has":
		if receiver.Kind == Array { // oneOf has noted it
			return
		}
	case "test", "startsWith", "endsWith", "indexOf", "lastIndexOf", "search", "match", "matchAll", "exec", "get", "delete", "hasOwnProperty":
	default:
		return
	}
	if receiver.Kind == Map || receiver.Kind == Array || receiver.Kind == Object {
		a.noteInspection(ForContent, c.Arg(0), nil)
	} else {
		a.noteInspection(ForContent, Values{receiver}, c.Arg(0))
	}
}

// noteEnding carries a function's mark to its caller, if it is on every way out.
func (a *Analysis) noteEnding(f *Frame, caller *Context, fallsThrough bool) {
	if a.Trace == nil {
		return
	}
	if f.throws || len(f.Exits) > 0 && (fallsThrough || len(f.plain) > 0) {
		a.Trace.SilentEnds++
	}
	if a.IsMarked && len(f.plain) == 0 && !slices.ContainsFunc(f.Exits, func(exit Exit) bool { return !exit.Context.IsMarked }) {
		caller.IsMarked = true
	}
}

// InspectionCount is how many inspections this pass has made so far.
func (a *Analysis) InspectionCount() int {
	if a.Trace == nil {
		return 0
	}
	return len(a.Trace.Inspections)
}

// Conditions lists the tests of external values that hold here. Each path ends in its test.
func (c Context) Conditions() []*surface.Path { return c.facts.conditions() }

// Parent is the external value that this one is a field, an item or a result of, or nil.
func (v *Value) Parent() *Value { return v.parent }

// Contents is everything that one of the program's own containers, or JSON text, holds directly.
func (h *Heap) Contents(v *Value) (held Values) {
	for _, p := range v.properties {
		held = held.Plus(p.Cell.held).Plus(p.key)
	}
	for _, cell := range []*Cell{v.Items, v.Result} {
		if cell != nil {
			held = held.Plus(cell.held)
		}
	}
	return held.Plus(h.added(v))
}

// Keys are what a computed property is stored under.
func (p *Property) Keys() Values { return p.key }

// Rows lists an array's items one by one. It is nil if their order is not known.
func (h *Heap) Rows(array *Value) []Values { return h.rows(array) }

// LeavesOut reports whether an object is a copy from which fields were taken:
//
//	const { http, ...rest } = whole
func (v *Value) LeavesOut() bool {
	if v.isBusy || v.Kind != Object {
		return false
	}
	v.isBusy = true
	defer func() { v.isBusy = false }()
	return len(v.deletions) > 0 || slices.ContainsFunc(v.properties, func(p *Property) bool {
		return p.Role == Spread && (len(p.omitted) > 0 || p.Cell.held.Any((*Value).LeavesOut))
	})
}

// WasMadeBy reports whether a value is the result of a method with one of some names.
func (v *Value) WasMadeBy(names string) bool {
	if v.Node == nil || v.Node.Kind != tsgo.KindCallExpression {
		return false
	}
	callee := Unwrap(v.Node.Expression())
	return callee.Kind == tsgo.KindPropertyAccessExpression && slices.Contains(strings.Fields(names), callee.Name().Text())
}
