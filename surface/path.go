package surface

import (
	"slices"
	"strconv"
)

// A Path is how a mod reaches a member: a root, then steps. It is immutable.
type Path struct {
	// Parent is nil at the root.
	Parent *Path
	Step
	key   string
	root  *Path
	depth int
}

// A Step is one move along a path.
type Step struct {
	Op Op
	// Name is a field's name, or the root's.
	Name string
	// Section is where a root starts.
	Section Section
	// Position is the index of an argument.
	Position int
	// Count is how many arguments a call passes, or AnyCount.
	Count int
	Test  *Test
}

// AnyCount stands for a call whose number of arguments is not known.
const AnyCount = -1

// An Op is a kind of step.
type Op uint8

// The steps.
const (
	Root     Op = iota
	Field       // .name
	Item        // an item of an array or a chunk of a stream
	Entry       // [key], where the key is not known
	Await       // what a promise resolves to; anything else stays as it is
	Call        // a call's result
	Argument    // what a call is passed, or a callback receives
	Ending      // what a stream returns
	Narrow      // the arms that pass a test
)

// A Test is something that code has found out about a value or one of its fields.
type Test struct {
	// Field is empty where the test is on the value itself.
	Field   string
	Check   Check
	Negated bool
	// Values are the alternatives of Equals, or the one word of TypeOf.
	Values []Literal
	// Options are the lists of tests of Either, of which one passes whole.
	Options [][]*Test
}

// A Check is a kind of test.
type Check uint8

// The tests.
const (
	Equals Check = iota
	TypeOf
	IsArray
	Has
	Truthy
	IsPromise
	Either
	// Supplies keeps the arms that need no field beyond Values, if there are any such.
	Supplies
	// Undeclared passes only on a release where no arm has the field.
	Undeclared
	// IsEvent is next.is: the value is the input of the events that a pattern selects.
	IsEvent
)

// Engine is the path of $.
var Engine = NewPath(Methods, "$")

// NewPath starts a path. An event's name may be a glob, and the Elements root
// has no name: it is the tables of all surfaces.
func NewPath(section Section, name string) *Path {
	root := &Path{Step: Step{Section: section, Name: name}, key: string(section) + " " + name}
	root.root = root
	return root
}

// usualKeySize is room on the stack to put a key together in.
const usualKeySize = 256

// Then extends the path.
func (p *Path) Then(step Step) *Path {
	key := append(append(append(make([]byte, 0, usualKeySize), p.key...), byte(step.Op)), step.Name...)
	switch step.Op {
	case Argument, Call:
		key = strconv.AppendInt(append(strconv.AppendInt(key, int64(step.Position), 10), '/'), int64(step.Count), 10)
	case Narrow:
		key = step.Test.appendKey(key)
	}
	next := &Path{Parent: p, Step: step, key: string(key), root: p.root, depth: p.depth}
	if step.Op != Narrow {
		next.depth++
	}
	return next
}

// Dot extends the path by a field.
func (p *Path) Dot(name string) *Path { return p.Then(Step{Op: Field, Name: name}) }

// Where extends the path by a test.
func (p *Path) Where(test *Test) *Path { return p.Then(Step{Op: Narrow, Test: test}) }

// Key is equal for paths that are the same in every step.
func (p *Path) Key() string { return p.key }

// Key is equal for tests that are the same.
func (t *Test) Key() string { return string(t.appendKey(make([]byte, 0, usualKeySize))) }

func (t *Test) appendKey(key []byte) []byte {
	key = append(append(key, t.Field...), 0)
	key = strconv.AppendBool(strconv.AppendInt(key, int64(t.Check), 10), t.Negated)
	for _, value := range t.Values {
		key = append(append(key, 0), value...)
	}
	for _, option := range t.Options {
		key = append(key, 0, '|')
		for _, test := range option {
			key = append(append(append(key, '('), test.Key()...), ')')
		}
	}
	return key
}

// Selects reports whether the test picks arms by the value of a field, as a
// matcher does. Only such tests are part of a member's name.
func (t *Test) Selects() bool {
	return t.Check == Equals && !t.Negated && t.Field != "" && len(t.Values) > 0 && !t.Values[0].Kind().IsNullish()
}

// Start is the path's root.
func (p *Path) Start() *Path { return p.root }

// Prefixes lists the root, each path on the way, and the path itself.
func (p *Path) Prefixes() []*Path {
	var prefixes []*Path
	for ; p != nil; p = p.Parent {
		prefixes = append(prefixes, p)
	}
	slices.Reverse(prefixes)
	return prefixes
}

// Unnarrowed is the path without the tests at its end.
func (p *Path) Unnarrowed() *Path {
	for p.Op == Narrow {
		p = p.Parent
	}
	return p
}

// Depth is the number of steps after the root, tests aside.
func (p *Path) Depth() int { return p.depth }

// SameMember reports whether two paths take the same steps, tests aside.
func (p *Path) SameMember(other *Path) bool {
	for p.depth == other.depth {
		if p, other = p.Unnarrowed(), other.Unnarrowed(); p.Step != other.Step || p.Parent == nil {
			return p.Step == other.Step
		}
		p, other = p.Parent, other.Parent
	}
	return false
}

// IsMethod reports whether the path is $.noun.method.
func (p *Path) IsMethod() bool { return p.Start().Section == Methods && p.Depth() == 2 }

// MethodName is the $.noun.method that the path is, without its tests, or empty.
func (p *Path) MethodName() string {
	method := p.Unnarrowed()
	if method.Op != Field || !p.IsMethod() {
		return ""
	}
	return "$." + method.Parent.Unnarrowed().Name + "." + method.Name
}
