package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/files"
	"moddrift/surface"
)

// A Value stands for everything that one place in the program can make. Values
// are made once and kept across passes, so they compare by pointer.
type Value struct {
	Kind Kind
	// IsVersion marks what is worked out from the host's version. A test of
	// such a value is a gate.
	IsVersion bool
	// isBusy is set while the value is being looked into, which ends a cycle.
	isBusy bool
	// isEscaped is set once code out of sight has the value. isUntraced marks Untraced.
	isEscaped, isUntraced bool
	// isCaught marks the unknown value that a catch receives.
	isCaught bool
	// isInspected is set once the program has looked at a key from Object.keys, as to leave some out.
	isInspected bool
	// isResized is set once an array may have gained or lost an item.
	isResized bool
	// isIrregular is set if an object has a spread or a computed name.
	isIrregular, hasSetter bool
	// Node, At and Frame say where the value was made or read.
	Node  *tsgo.Node
	At    files.Position
	Frame *Frame
	Behaviour
	making making
	// Derivation is set only in an analysis that traces.
	Derivation *Derivation

	// A primitive.
	Type    surface.Kind
	Literal surface.Literal
	// keyed is the object or the external value that a string from Object.keys is a key of.
	keyed *Value
	// tested is the test whose answer a boolean holds.
	tested *outcome
	// typeOf is the operand of the typeof that gave a string.
	typeOf Values

	// An external value. A host may give its own values a Path too, so that their loss is recorded.
	Path     *surface.Path
	Identity *Identity
	parent   *Value
	children table[childKey, *Value]

	// A function: what held where it was made. It is nil for one that is hoisted.
	made *Context

	// A container. Items are what a loop gets, and Result is what await gets, or what
	// JSON text parses to. Keys are a map's, or what a promise rejects with.
	Items, Keys, Result *Cell
	// tuple tells apart the items of a short array.
	tuple []*Cell

	// An object, with its properties in the order written.
	properties                  []*Property
	byName                      table[string, []*Property]
	readPass, visited, lostPass int
	deletions                   []deletion
	// Classes are an instance's own, or those that a class extends.
	Classes, instances Values

	// name is a standard global's ("Math.max"), a symbol's, a string's prefix, or the key of the test that narrowed an external value.
	name string
}

// A Kind is a sort of value.
type Kind uint8

// The kinds.
const (
	Unknown Kind = iota
	Primitive
	// External values come from outside the program, by a Path.
	External
	Object
	// Array stands for sets too.
	Array
	Map
	Promise
	Generator
	Function
	Class
	Regexp
	// Namespace is what "import * as" gives for one of the program's own files.
	Namespace
	// Standard is one of JavaScript's own globals.
	Standard
	// Native values do only what their Behaviour says.
	Native
)

// A Behaviour is written in Go, for a value that the program did not write. Any part may be nil.
type Behaviour struct {
	OnCall func(c Call) Values
	// OnMethod and OnField report false for a name that they do not know.
	OnMethod func(name string, c Call) (Values, bool)
	OnField  func(name string, node *tsgo.Node) (Values, bool)
}

// IsClosure reports whether the value is a function that the program wrote.
func (v *Value) IsClosure() bool { return v.Kind == Function && v.OnCall == nil }

// IsNullish reports whether the value is null or undefined.
func (v *Value) IsNullish() bool { return v.Type.IsNullish() }

// Values is a set. It is never changed in place. Empty means that nothing is known to flow.
type Values []*Value

// The values of which only a kind is known. All analyses share them.
var (
	Anything    = Values{{Kind: Unknown}}
	AnyString   = Values{{Kind: Primitive, Type: surface.String}}
	anyNumber   = Values{{Kind: Primitive, Type: surface.Number}}
	anyBoolean  = Values{{Kind: Primitive, Type: surface.Boolean}}
	anyRegexp   = Values{{Kind: Regexp}}
	fromVersion = Values{{Kind: Unknown, IsVersion: true}}
)

// Past these sizes a set or a cell stops growing, and holds Untraced in place of the rest.
const (
	maxPrimitives = 192
	maxValues     = 256
)

// A setBuilder joins sets, and copies none while one holds all the others.
type setBuilder struct {
	Values
	// index is made once a search of the list would cost more.
	index map[*Value]bool
}

func (s *setBuilder) add(added Values) {
	if len(s.Values) == 0 || isPrefix(s.Values, added) {
		s.Values, s.index = slices.Clip(added), nil
		return
	}
	if s.index == nil && len(s.Values) > 16 && len(added) > 4 {
		s.index = make(map[*Value]bool, 2*len(s.Values))
		for _, v := range s.Values {
			s.index[v] = true
		}
	}
	for _, v := range added {
		if s.has(v) {
			continue
		}
		if len(s.Values) >= maxPrimitives && v.Kind == Primitive {
			if v = Untraced[0]; s.has(v) {
				continue
			}
		}
		if s.Values = append(s.Values, v); s.index != nil {
			s.index[v] = true
		}
	}
}

func (s *setBuilder) has(v *Value) bool {
	return s.index[v] || s.index == nil && slices.Contains(s.Values, v)
}

func isPrefix(short, long Values) bool {
	return len(short) <= len(long) && (&short[0] == &long[0] || slices.Equal(short, long[:len(short)]))
}

// Plus is the union of two sets.
func (set Values) Plus(other Values) Values {
	if len(other) == 0 {
		return set
	}
	joined := setBuilder{Values: slices.Clip(set)}
	joined.add(other)
	return joined.Values
}

// Each maps every value to a set, and joins the sets.
func (set Values) Each(convert func(*Value) Values) Values {
	var joined setBuilder
	for _, v := range set {
		joined.add(convert(v))
	}
	return joined.Values
}

// Any reports whether some value passes a test.
func (set Values) Any(test func(*Value) bool) bool { return slices.ContainsFunc(set, test) }

// Has reports whether some value is of a kind.
func (set Values) Has(kind Kind) bool {
	return set.Any(func(v *Value) bool { return v.Kind == kind })
}

// Without leaves out the values that pass a test.
func (set Values) Without(test func(*Value) bool) Values {
	if !set.Any(test) {
		return set
	}
	return slices.DeleteFunc(slices.Clone(set), test)
}

// Only keeps the values of a kind.
func (set Values) Only(kind Kind) Values {
	if !set.Has(kind) {
		return nil
	}
	return set.Without(func(v *Value) bool { return v.Kind != kind })
}

// IsOne reports whether the set is a single value, of a kind.
func (set Values) IsOne(kind Kind) bool { return len(set) == 1 && set[0].Kind == kind }

// Literals is nil unless every value is a literal.
func (set Values) Literals() (literals []surface.Literal) {
	for _, v := range set {
		if v.Literal == "" {
			return nil
		}
		if !slices.Contains(literals, v.Literal) {
			literals = append(literals, v.Literal)
		}
	}
	return literals
}

func (set Values) hasVersion() bool { return set.Any(func(v *Value) bool { return v.IsVersion }) }

// From is the set as the result of an operation that is not followed. It keeps
// only whether an operand came from the version, as in Number(version.split('.')[2]).
func (set Values) From(operands ...Values) Values {
	if slices.ContainsFunc(operands, Values.hasVersion) {
		return set.Plus(fromVersion)
	}
	return set
}

func isExternal(v *Value) bool { return v.Kind == External }

// isSame also holds for one external value under different tests.
func (v *Value) isSame(other *Value) bool {
	return v == other || v.Identity != nil && v.Identity == other.Identity
}
