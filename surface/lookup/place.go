package lookup

import (
	"slices"

	"moddrift/surface"
)

// A Place is where a path leads on one release.
type Place struct {
	Status Status
	// Arms are the types that a value there can have.
	Arms surface.Arms
	// Members are the declarations that the last name in the path refers to.
	Members []*surface.Member
	// Holders counts the arms that declare the field which the path ends in, and Others the objects that do not.
	Holders, Others int
	// IsOneOf is set where the arms come from several overloads, events or tools.
	// The mod gets only one of them, and may know which.
	IsOneOf bool
	// IsBuiltin is set where the last name is one of JavaScript's own, like length.
	IsBuiltin bool

	// owner is "$" or a noun such as "$.fs", while the path is still inside $.
	owner string
	// surfaces names each arm, at the Elements root.
	surfaces []string
	// tools are the tools that tests on the way have selected.
	tools []surface.Literal
	// types are the declared types that the last step went into.
	types []*surface.Type
}

// A Status says how the last step of a path went.
type Status uint8

// The statuses.
const (
	// Undecided is no evidence either way. It also follows a failure earlier in
	// the path, since the use at that step reports it.
	Undecided Status = iota
	Found
	Missing
	// WrongKind is a step that the value's kind does not have, like .trim on an object.
	WrongKind
	// RuledOut is a test that no arm passes.
	RuledOut
)

// IsFound reports whether code could take every step of the path.
func (p Place) IsFound() bool { return p.Status == Found }

// IsTyped reports whether the path leads to a value whose type is known.
func (p Place) IsTyped() bool { return p.IsFound() && !p.Arms.IsOpaque() }

// IsDeprecated asks it of every arm's member, since the mod may mean any of them.
func (p Place) IsDeprecated() bool {
	return len(p.Members) > 0 && p.Members[0].Deprecated &&
		!slices.ContainsFunc(p.Members, func(m *surface.Member) bool { return !m.Deprecated && m.In != "" })
}

// Limits are those that the members' comments state.
func (p Place) Limits() (limits []surface.Limit) {
	for _, member := range p.Members {
		limits = append(limits, member.Limits...)
	}
	return limits
}

// Docs are the distinct hashes of the members' comments.
func (p Place) Docs() (docs []string) {
	for _, member := range p.Members {
		if member.Doc != "" && !slices.Contains(docs, member.Doc) {
			docs = append(docs, member.Doc)
		}
	}
	return docs
}

// NamedTypes lists the names that some types are spelled with, through unions and other names.
func (v *View) NamedTypes(names []string, types []*surface.Type) []string {
	for _, t := range types {
		if target := v.Definition(t); target != nil && !slices.Contains(names, t.Name) {
			names = v.NamedTypes(append(names, t.Name), []*surface.Type{target.Type})
		}
		names = v.NamedTypes(names, t.Arms)
	}
	return names
}

// WithTypeComments adds, to a place's members, the named types that its value can have.
func (v *View) WithTypeComments(at Place) Place {
	for _, name := range v.NamedTypes(nil, at.types) {
		at.Members = append(slices.Clip(at.Members), v.Member(surface.Types, name))
	}
	return at
}
