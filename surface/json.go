package surface

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// In JSON a type with no parts is one word ("string", "'ask'", "#Name") and a
// union is a list, which keeps snapshots short enough to read.

var (
	wordKinds     = []Kind{String, Number, Boolean, BigInt, Symbol, Null, Undefined, Never, Void, Any, Generic, Unmodelled}
	compoundKinds = []Kind{Object, Function, Array, Promise, Stream, Builtin}
)

// compound is Type without its methods, for the default encoding.
type compound Type

// MarshalJSONTo implements json.MarshalerTo.
func (t *Type) MarshalJSONTo(encoder *jsontext.Encoder) error {
	switch {
	case t.Kind == Union:
		return json.MarshalEncode(encoder, t.Arms)
	case t.Kind == Ref:
		return encoder.WriteToken(jsontext.String("#" + t.Name))
	case t.Literal != "":
		return encoder.WriteToken(jsontext.String(string(t.Literal)))
	case slices.Contains(wordKinds, t.Kind):
		return encoder.WriteToken(jsontext.String(string(t.Kind)))
	}
	return json.MarshalEncode(encoder, (*compound)(t))
}

// IsCompound reports whether JSON spells a type of the kind as an object.
func (k Kind) IsCompound() bool { return slices.Contains(compoundKinds, k) }

// ParseWord reads a type that JSON spells as one word.
func ParseWord(word string) (*Type, error) {
	if name, isRef := strings.CutPrefix(word, "#"); isRef {
		return &Type{Kind: Ref, Name: name}, nil
	}
	if i := slices.Index(wordKinds, Kind(word)); i >= 0 {
		return &Type{Kind: wordKinds[i]}, nil
	}
	t := &Type{Kind: Literal(word).Kind(), Literal: Literal(word)}
	if t.Kind == Number || word == "" {
		if _, err := strconv.ParseFloat(word, 64); err != nil {
			return nil, fmt.Errorf("%q is not a type", word)
		}
	}
	return t, nil
}
