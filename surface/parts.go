package surface

import (
	"maps"
	"slices"
)

// EachPart visits the places that hold the types directly inside this one. A part
// that a damaged snapshot left out is nil.
func (t *Type) EachPart(visit func(part **Type)) {
	for i := range t.Arms {
		visit(&t.Arms[i])
	}
	if t.Kind == Array || t.Kind == Promise || t.Kind == Stream {
		visit(&t.Item)
	}
	if t.Kind == Stream {
		visit(&t.Result)
	}
	if t.Index != nil {
		visit(&t.Index)
	}
	for _, field := range t.Fields {
		if field == nil {
			field = &Member{}
		}
		visit(&field.Type)
	}
	for i := range t.Calls {
		for j := range t.Calls[i].Parameters {
			visit(&t.Calls[i].Parameters[j].Type)
		}
		visit(&t.Calls[i].Result)
	}
}

// Parts lists the types directly inside this one, in no fixed order.
func (t *Type) Parts() []*Type {
	var parts []*Type
	t.EachPart(func(part **Type) { parts = append(parts, *part) })
	return parts
}

// Map returns a copy of the type with each of its parts replaced.
func (t *Type) Map(replace func(*Type) *Type) *Type {
	mapped := *t
	mapped.Arms, mapped.Fields, mapped.Calls = slices.Clone(t.Arms), maps.Clone(t.Fields), slices.Clone(t.Calls)
	for name, field := range t.Fields {
		mapped.Fields[name] = new(*field)
	}
	for i, call := range t.Calls {
		mapped.Calls[i].Parameters = slices.Clone(call.Parameters)
	}
	mapped.EachPart(func(part **Type) { *part = replace(*part) })
	return &mapped
}

// Equal reports whether two types are spelled the same, comments aside.
// References are compared by name.
func (t *Type) Equal(other *Type) bool {
	if t == other || t == nil || other == nil {
		return t == other
	}
	return t.Kind == other.Kind && t.Literal == other.Literal && t.Name == other.Name && t.MinItems == other.MinItems &&
		t.Item.Equal(other.Item) && t.Result.Equal(other.Result) && t.Index.Equal(other.Index) &&
		slices.EqualFunc(t.Arms, other.Arms, (*Type).Equal) &&
		maps.EqualFunc(t.Fields, other.Fields, func(a, b *Member) bool { return a.Optional == b.Optional && a.Type.Equal(b.Type) }) &&
		slices.EqualFunc(t.Calls, other.Calls, func(a, b Signature) bool {
			return a.Result.Equal(b.Result) && slices.EqualFunc(a.Parameters, b.Parameters, func(a, b Parameter) bool {
				return a.Optional == b.Optional && a.Rest == b.Rest && a.Type.Equal(b.Type)
			})
		})
}
