package surface

import (
	"slices"

	"moddrift/internal/lists"
)

// Arms are the alternatives of a type, with no union or reference left among them.
type Arms []*Type

// Types with no parts, for everyone to share.
var (
	OpaqueType    = &Type{Kind: Generic}
	UndefinedType = &Type{Kind: Undefined}
	StringType    = &Type{Kind: String}
	NumberType    = &Type{Kind: Number}
)

// Where keeps the arms that pass a test.
func (a Arms) Where(test func(*Type) bool) Arms { return lists.Keep(a, test) }

// Any reports whether some arm passes a test.
func (a Arms) Any(test func(*Type) bool) bool { return slices.ContainsFunc(a, test) }

// OfKind keeps the arms of one kind.
func (a Arms) OfKind(kind Kind) Arms { return a.Where(func(t *Type) bool { return t.Kind == kind }) }

// Has reports whether some arm is of a kind.
func (a Arms) Has(kind Kind) bool { return a.Any(func(t *Type) bool { return t.Kind == kind }) }

// NonNullish leaves out null and undefined.
func (a Arms) NonNullish() Arms { return a.Where(func(t *Type) bool { return !t.Kind.IsNullish() }) }

// MayBeNullish reports whether null or undefined is among the arms.
func (a Arms) MayBeNullish() bool { return a.Any(func(t *Type) bool { return t.Kind.IsNullish() }) }

// IsOpaque reports whether nothing is known of some arm, and so nothing sure of the whole.
func (a Arms) IsOpaque() bool { return a.Any(func(t *Type) bool { return t.Kind.IsOpaque() }) }

// Admits reports whether some arm has the value.
func (a Arms) Admits(value Literal) bool { return a.Any(func(t *Type) bool { return t.Admits(value) }) }

// Fields lists each arm's field of a name, where it has one.
func (a Arms) Fields(name string) (fields []*Member) {
	for _, arm := range a {
		if field := arm.Fields[name]; field != nil {
			fields = append(fields, field)
		}
	}
	return fields
}

// FieldNames lists, in order, the fields that any arm has.
func (a Arms) FieldNames() []string {
	count := 0
	for _, arm := range a {
		count += len(arm.Fields)
	}
	names := make([]string, 0, count)
	for _, arm := range a {
		for name := range arm.Fields {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Agree reports whether all arms have the same field of a name, or none has it.
func (a Arms) Agree(name string) bool {
	fields := a.Fields(name)
	return len(fields) == 0 || len(fields) == len(a) && lists.All(fields, func(m *Member) bool {
		return m.Doc == fields[0].Doc && m.Optional == fields[0].Optional && m.Type.Equal(fields[0].Type)
	})
}

// Overloads lists the signatures of the arms that are functions.
func (a Arms) Overloads() (calls []Signature) {
	for _, arm := range a {
		calls = append(calls, arm.Calls...)
	}
	return calls
}

// Lacking lists, in order, the required fields of an object type that are not supplied.
func (t *Type) Lacking(isSupplied func(name string) bool) (names []string) {
	for name, field := range t.Fields {
		if !field.Optional && !isSupplied(name) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// Lacks reports whether Lacking would list any.
func (t *Type) Lacks(isSupplied func(name string) bool) bool {
	for name, field := range t.Fields {
		if !field.Optional && !isSupplied(name) {
			return true
		}
	}
	return false
}

// Declares reports whether the type has a field of that name.
func (t *Type) Declares(name string) bool { return t.Fields[name] != nil }

// Requires reports whether every value of the type has a field of that name.
func (t *Type) Requires(name string) bool { return t.Declares(name) && !t.Fields[name].Optional }

// Takes reports whether a call may pass that many arguments.
func (s Signature) Takes(count int) bool {
	return count == AnyCount || count >= s.Required() && (count == 0 || s.At(count-1) != nil)
}
