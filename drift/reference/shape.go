package reference

import "moddrift/surface"

// A Shape is a type as an author meets it: what the surface's Type holds on one
// release, and with each part what the other releases say of it.
type Shape struct {
	Kind    surface.Kind    `json:"kind"`
	Literal surface.Literal `json:"literal,omitzero"`
	// Name is that of a Definition, or of one of JavaScript's own classes.
	Name string `json:"name,omitzero"`
	// Lifetime is set on the arms of a union.
	Lifetime Lifetime `json:",embed"`
	Arms     []*Shape `json:"forms,omitempty"`
	Item     *Shape   `json:"item,omitzero"`
	Result   *Shape   `json:"result,omitzero"`
	Fields   []*Field `json:"fields,omitempty"`
	// Shared holds further fields, which many other shapes have too.
	Shared *Shape `json:"shared,omitzero"`
	Index  *Shape `json:"index,omitzero"`
	Calls  []Call `json:"overloads,omitempty"`
	// Conflicts are the fields that some releases of the range require and others refuse.
	Conflicts []*Field `json:"conflicts,omitempty"`
	// Folded is set on a shape that was too large to spell out, and is the member that does.
	Folded string `json:"folded,omitzero"`
	// FoldedNames are the fields of a folded object.
	FoldedNames []string `json:"foldedNames,omitempty"`
}

// A Field is a field of an object, a prop of an element or a parameter.
type Field struct {
	Name       string `json:"name"`
	Member     string `json:"member"`
	Shape      *Shape `json:"type,omitzero"`
	IsOptional bool   `json:"optional,omitzero"`
	IsRest     bool   `json:"rest,omitzero"`
	Facts      Facts  `json:",embed"`
}

// A Call is one overload.
type Call struct {
	Parameters []*Field `json:"parameters"`
	Result     *Shape   `json:"result"`
	Lifetime   Lifetime `json:",embed"`
}

// A Definition is a shape that is spelled once and then called by its name.
type Definition struct {
	Name  string `json:"name"`
	Shape *Shape `json:"type"`
	// IsImported is set where a mod can import the type by this name, and so look it up by it.
	IsImported bool `json:"importable,omitzero"`
}

// A Lifetime is a run of releases that have something.
type Lifetime struct {
	Since string `json:"since,omitzero"`
	// OrEarlier is set where nothing is known of the release before Since.
	OrEarlier bool `json:"orEarlier,omitzero"`
	// RemovedIn is the first later release without it, if there is one.
	RemovedIn string `json:"removedIn,omitzero"`
}

// Facts are what is known of a member beside its type.
type Facts struct {
	Lifetime Lifetime `json:",embed"`
	// Surfaces are those that have an element or a prop.
	Surfaces []OnSurface `json:"surfaces,omitempty"`
	// DeprecatedIn is the release that deprecated the member, if one has.
	DeprecatedIn string `json:"deprecatedIn,omitzero"`
	// Replacement is what a deprecation points to, or the likely new name of what is absent.
	Replacement string `json:"replacement,omitzero"`
	// ReplacementSince is set where only part of the range has the replacement.
	ReplacementSince string          `json:"replacementSince,omitzero"`
	Limits           []surface.Limit `json:"limits,omitempty"`
	// Comment is the doc comment's text, where that was asked for.
	Comment string `json:"doc,omitzero"`
}

// OnSurface says when one surface has a member.
type OnSurface struct {
	Name     string   `json:"name"`
	Lifetime Lifetime `json:",embed"`
}

// eachPart visits the shapes directly inside this one.
func (s *Shape) eachPart(visit func(*Shape)) {
	parts := append([]*Shape{s.Item, s.Result, s.Shared, s.Index}, s.Arms...)
	for _, field := range s.Fields {
		parts = append(parts, field.Shape)
	}
	for _, call := range s.Calls {
		for _, parameter := range call.Parameters {
			parts = append(parts, parameter.Shape)
		}
		parts = append(parts, call.Result)
	}
	for _, part := range parts {
		if part != nil {
			visit(part)
		}
	}
}
