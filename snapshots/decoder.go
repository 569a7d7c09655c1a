package snapshots

import (
	"fmt"
	"strings"

	"github.com/mailru/easyjson/jlexer"

	"moddrift/surface"
)

// A decoder reads members from JSON, for snapshots and the history alike. Every command spends
// much of its time here, and reflection takes three times as long. Its strings point into the text.
type decoder struct {
	jlexer.Lexer
	// inPlaceOf gives the type that stands for a reference, or nil to keep the reference.
	inPlaceOf func(name string) *surface.Type
}

func newDecoder(text []byte, inPlaceOf func(name string) *surface.Type) *decoder {
	return &decoder{jlexer.Lexer{Data: text}, inPlaceOf}
}

// finish returns the first error, and gives one for text that is left over.
func (d *decoder) finish() error {
	d.Consumed()
	return d.Error()
}

// fields calls read with each name of an object, for it to read the value.
func (d *decoder) fields(read func(name string)) {
	for d.Delim('{'); !d.IsDelim('}'); d.WantComma() {
		name := d.UnsafeFieldName(false)
		d.WantColon()
		read(name)
	}
	d.Delim('}')
}

func listOf[Item any](d *decoder, read func(*decoder) Item) (items []Item) {
	for d.Delim('['); !d.IsDelim(']'); d.WantComma() {
		items = append(items, read(d))
	}
	d.Delim(']')
	return items
}

func (d *decoder) member() *surface.Member {
	m := &surface.Member{}
	d.fields(func(name string) {
		switch name {
		case "type":
			m.Type = d.anyType()
		case "doc":
			m.Doc = d.UnsafeString()
		case "in":
			m.In = d.UnsafeString()
		case "optional":
			m.Optional = d.Bool()
		case "typeOnly":
			m.TypeOnly = d.Bool()
		case "incidental":
			m.Incidental = d.Bool()
		case "answers":
			m.Answers = d.Bool()
		case "deprecated":
			m.Deprecated = d.Bool()
		case "successor":
			m.Successor = d.UnsafeString()
		case "limits":
			m.Limits = listOf(d, (*decoder).limit)
		default:
			d.SkipRecursive()
		}
	})
	return m
}

func (d *decoder) limit() (limit surface.Limit) {
	d.fields(func(name string) {
		switch name {
		case "value":
			limit.Value = d.Float64()
		case "unit":
			limit.Unit = d.UnsafeString()
		default:
			d.SkipRecursive()
		}
	})
	return limit
}

// anyType reads a word, a list of arms or an object.
func (d *decoder) anyType() *surface.Type {
	switch {
	case !d.Ok():
		return nil
	case d.IsDelim('['):
		return &surface.Type{Kind: surface.Union, Arms: listOf(d, (*decoder).anyType)}
	case d.IsDelim('{'):
		return d.compoundType()
	}
	word := d.UnsafeString()
	if name, isRef := strings.CutPrefix(word, "#"); isRef {
		if t := d.inPlaceOf(name); t != nil {
			return t
		}
	}
	t, err := surface.ParseWord(word)
	if err != nil {
		d.AddError(err)
	}
	return t
}

func (d *decoder) compoundType() *surface.Type {
	t := &surface.Type{}
	d.fields(func(name string) {
		switch name {
		case "kind":
			t.Kind = surface.Kind(d.UnsafeString())
		case "name":
			t.Name = d.UnsafeString()
		case "item":
			t.Item = d.anyType()
		case "minItems":
			t.MinItems = d.Int()
		case "result":
			t.Result = d.anyType()
		case "fields":
			t.Fields = map[string]*surface.Member{}
			d.fields(func(name string) { t.Fields[name] = d.member() })
		case "excludes":
			t.Excludes = listOf(d, (*decoder).UnsafeString)
		case "index":
			t.Index = d.anyType()
		case "calls":
			t.Calls = listOf(d, (*decoder).signature)
		default:
			d.SkipRecursive()
		}
	})
	if !t.Kind.IsCompound() {
		d.AddError(fmt.Errorf("%q is not a kind of type", t.Kind))
	}
	return t
}

func (d *decoder) signature() (s surface.Signature) {
	d.fields(func(name string) {
		switch name {
		case "parameters":
			s.Parameters = listOf(d, (*decoder).parameter)
		case "result":
			s.Result = d.anyType()
		default:
			d.SkipRecursive()
		}
	})
	return s
}

func (d *decoder) parameter() (p surface.Parameter) {
	d.fields(func(name string) {
		switch name {
		case "name":
			p.Name = d.UnsafeString()
		case "type":
			p.Type = d.anyType()
		case "optional":
			p.Optional = d.Bool()
		case "rest":
			p.Rest = d.Bool()
		default:
			d.SkipRecursive()
		}
	})
	return p
}
