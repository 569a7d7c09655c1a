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

// UnmarshalJSONFrom implements json.UnmarshalerFrom.
func (t *Type) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	switch decoder.PeekKind() {
	case '[':
		t.Kind = Union
		return json.UnmarshalDecode(decoder, &t.Arms)
	case '"':
		token, err := decoder.ReadToken()
		if err != nil {
			return err
		}
		return t.parseWord(token.String())
	}
	if err := json.UnmarshalDecode(decoder, (*compound)(t)); err != nil {
		return err
	}
	if !slices.Contains(compoundKinds, t.Kind) {
		return fmt.Errorf("%q is not a kind of type", t.Kind)
	}
	return nil
}

func (t *Type) parseWord(word string) error {
	if name, isRef := strings.CutPrefix(word, "#"); isRef {
		t.Kind, t.Name = Ref, name
		return nil
	}
	if slices.Contains(wordKinds, Kind(word)) {
		t.Kind = Kind(word)
		return nil
	}
	t.Literal = Literal(word)
	t.Kind = t.Literal.Kind()
	if t.Kind == Number || word == "" {
		if _, err := strconv.ParseFloat(word, 64); err != nil {
			return fmt.Errorf("%q is not a type", word)
		}
	}
	return nil
}
