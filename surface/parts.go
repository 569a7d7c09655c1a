package surface

import (
	"maps"
	"slices"
)

// Parts lists the types directly inside this one, in a fixed order. A part that
// a damaged snapshot left out is nil.
func (t *Type) Parts() []*Type {
	var parts []*Type
	t.Map(func(part *Type) *Type {
		parts = append(parts, part)
		return part
	})
	return parts
}

// Map returns the type with each of its parts replaced.
func (t *Type) Map(replace func(*Type) *Type) *Type {
	if t.Arms == nil && !slices.Contains(compoundKinds, t.Kind) {
		return t
	}
	mapped := *t
	mapped.Arms, mapped.Fields, mapped.Calls = slices.Clone(t.Arms), maps.Clone(t.Fields), slices.Clone(t.Calls)
	for i, arm := range t.Arms {
		mapped.Arms[i] = replace(arm)
	}
	if t.Kind == Array || t.Kind == Promise || t.Kind == Stream {
		mapped.Item = replace(t.Item)
	}
	if t.Kind == Stream {
		mapped.Result = replace(t.Result)
	}
	if t.Index != nil {
		mapped.Index = replace(t.Index)
	}
	for _, name := range t.FieldNames() {
		var field Member
		if t.Fields[name] != nil {
			field = *t.Fields[name]
		}
		field.Type = replace(field.Type)
		mapped.Fields[name] = &field
	}
	for i, call := range t.Calls {
		parameters := slices.Clone(call.Parameters)
		for j := range parameters {
			parameters[j].Type = replace(parameters[j].Type)
		}
		mapped.Calls[i] = Signature{parameters, replace(call.Result)}
	}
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
