package surface

import (
	"strings"
)

// A Kind is the broad shape of a value.
type Kind string

// The kinds that a value can have.
const (
	String    Kind = "string"
	Number    Kind = "number"
	Boolean   Kind = "boolean"
	BigInt    Kind = "bigint"
	Symbol    Kind = "symbol"
	Null      Kind = "null"
	Undefined Kind = "undefined"
	Object    Kind = "object"
	Function  Kind = "function"
	Array     Kind = "array"
	Promise   Kind = "promise"
	Stream    Kind = "stream"
	// Builtin is a class of JavaScript's own, such as RegExp.
	Builtin Kind = "builtin"
)

// The kinds that only a type can have.
const (
	Union Kind = "union"
	Ref   Kind = "ref"
	Never Kind = "never"
	Void  Kind = "void"
	// Any is a declared any or unknown.
	Any Kind = "any"
	// Generic depends on the caller's own types, so the surface makes no claim.
	Generic Kind = "generic"
	// Unmodelled is a construct that moddrift could not resolve.
	Unmodelled Kind = "unmodelled"
)

// IsNullish reports whether the kind stands for no value.
func (k Kind) IsNullish() bool { return k == Null || k == Undefined || k == Void }

// IsOpaque reports whether nothing is known about a value of the kind.
func (k Kind) IsOpaque() bool { return k == Any || k == Generic || k == Unmodelled }

// IsPrimitive reports whether a value of the kind reads well as text.
func (k Kind) IsPrimitive() bool { return k == String || k == Number || k == Boolean || k == BigInt }

// A Type is a resolved type. Named types are reached through a Ref, so a
// recursive type is finite. Types are immutable and freely shared.
type Type struct {
	Kind Kind `json:"kind"`
	// Literal narrows a string, number or boolean to one value or pattern.
	Literal Literal `json:"-"`
	// Name is a Ref's target in the Types section, or a Builtin's class.
	Name string  `json:"name,omitzero"`
	Arms []*Type `json:"-"`
	// Item is what an array holds, a promise resolves to, or a stream yields.
	Item     *Type `json:"item,omitzero"`
	MinItems int   `json:"minItems,omitzero"`
	// Result is what a stream returns at its end.
	Result *Type              `json:"result,omitzero"`
	Fields map[string]*Member `json:"fields,omitempty"`
	// Excludes are the fields declared as "x?: never", which can be read but are absent.
	Excludes []string `json:"excludes,omitempty"`
	// Index is the type of every field that Fields does not name.
	Index *Type `json:"index,omitzero"`
	// Calls holds a function's overloads, or a class's constructors.
	Calls []Signature `json:"calls,omitempty"`
}

// A Signature is one overload of a function.
type Signature struct {
	Parameters []Parameter `json:"parameters,omitempty"`
	Result     *Type       `json:"result"`
}

// A Parameter is one position of a signature. A rest parameter has the type of
// each argument, not of their array.
type Parameter struct {
	Name     string `json:"name"`
	Type     *Type  `json:"type"`
	Optional bool   `json:"optional,omitzero"`
	Rest     bool   `json:"rest,omitzero"`
}

// FieldNames is sorted.
func (t *Type) FieldNames() []string { return Arms{t}.FieldNames() }

// Required is the number of arguments that a call must pass.
func (s Signature) Required() int {
	required := 0
	for i, parameter := range s.Parameters {
		if !parameter.Optional && !parameter.Rest {
			required = i + 1
		}
	}
	return required
}

// At returns the parameter that takes argument i, or nil.
func (s Signature) At(i int) *Parameter {
	last := len(s.Parameters) - 1
	switch {
	case i <= last:
		return &s.Parameters[i]
	case last >= 0 && s.Parameters[last].Rest:
		return &s.Parameters[last]
	}
	return nil
}

// A Literal is one value: 'ask', 42, true, null or undefined. In a type it may
// also be a pattern of strings in backquotes, where * is any text.
type Literal string

// Quote makes the literal of a string.
func Quote(text string) Literal { return Literal("'" + text + "'") }

// Kind is the kind of the literal's value.
func (l Literal) Kind() Kind {
	switch {
	case l == "":
		return ""
	case l[0] == '\'' || l[0] == '`':
		return String
	case l == "true" || l == "false":
		return Boolean
	case l == "null":
		return Null
	case l == "undefined":
		return Undefined
	}
	return Number
}

// Text is the literal without its quotes.
func (l Literal) Text() string {
	if l.Kind() == String && len(l) >= 2 {
		return string(l[1 : len(l)-1])
	}
	return string(l)
}

// IsPattern reports whether the literal stands for many strings.
func (l Literal) IsPattern() bool { return l != "" && l[0] == '`' }

// IsFalsy reports whether JavaScript takes the value as false.
func (l Literal) IsFalsy() bool {
	return l == "''" || l == "0" || l == "false" || l.Kind().IsNullish()
}

// Admits reports whether the value is one of this arm's.
func (t *Type) Admits(value Literal) bool {
	switch {
	case t.Kind.IsOpaque():
		return true
	case t.Kind == Void:
		return value == "undefined"
	case t.Kind != value.Kind():
		return false
	case t.Literal.IsPattern():
		return matchesPattern(t.Literal.Text(), value.Text())
	}
	return t.Literal == "" || t.Literal == value
}

func matchesPattern(pattern, text string) bool {
	parts := strings.Split(pattern, "*")
	rest, ok := strings.CutPrefix(text, parts[0])
	if len(parts) == 1 {
		return ok && rest == ""
	}
	for _, part := range parts[1 : len(parts)-1] {
		if ok {
			_, rest, ok = strings.Cut(rest, part)
		}
	}
	return ok && strings.HasSuffix(rest, parts[len(parts)-1])
}
