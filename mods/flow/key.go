package flow

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/files"
	"moddrift/surface"
)

// isAnotherCalls reports whether another call of the running function stored a property
// under a key that is not known. Each call of such a helper gets back its own:
//
//	function cached(key, make) { return (cache[key] ??= make()) }
func (f *Frame) isAnotherCalls(p *Property) bool {
	return p.Role == Computed && p.Made.Scope == f.Scope && p.Made.Frame != f && p.Made.outer == f.outer &&
		!slices.ContainsFunc(f.parameters, func(parameter *Cell) bool { return len(parameter.held) == 0 }) // cached(key) only reads
}

// symbolPrefix starts the name that a symbol has as a key.
const symbolPrefix = "\x00symbol "

// IsSymbol reports whether a property's name stands for a symbol.
func IsSymbol(name string) bool { return strings.HasPrefix(name, symbolPrefix) }

// asKey is the name of the field that a literal or a symbol picks.
func (v *Value) asKey() (name string, isKnown bool) {
	switch {
	case v.Type == surface.Symbol, v.Kind == Standard && strings.HasPrefix(v.name, "Symbol."):
		return symbolPrefix + v.name, true
	case v.Literal != "":
		return v.Literal.Text(), true
	}
	return "", false
}

// mayBeAnyName is true of a key that the program worked out in a way that is not followed, as by 'a.b'.split('.').
func (v *Value) mayBeAnyName() bool {
	return v.isUntraced || v.Type == surface.String && v.Literal == "" && v.keyed == nil
}

// keyNames is nil unless every key is known.
func keyNames(keys Values) (names []string) {
	for _, key := range keys {
		name, isKnown := key.asKey()
		if !isKnown {
			return nil
		}
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// keysOf is what Object.keys gives.
func (a *Analysis) keysOf(given Values, node *tsgo.Node) Values {
	return given.Each(func(v *Value) Values {
		var keys setBuilder
		add := func(owner *Value, name string, at files.Position) *Value {
			// Two objects may have a key of one name.
			role := "key " + strconv.Itoa(owner.At.Offset) + " " + name
			key := a.Make(node, role, Primitive)
			if key.Type, key.At, key.keyed = surface.String, at, owner; owner.Kind != External {
				key.Literal = surface.Quote(name)
			}
			keys.add(Values{key})
			return key
		}
		switch v.Kind {
		case Namespace:
			for _, name := range slices.Sorted(maps.Keys(v.Frame.exports)) {
				if !strings.HasPrefix(name, tsgo.InternalSymbolNamePrefix) {
					add(v, name, a.Position(node))
				}
			}
		case External:
			add(v, v.Path.Key(), v.At)
		case Object, Function, Class:
			l := a.LayoutAt(v, a.Position(node))
			if keys.add(a.keysOf(l.Spreads, node)); l.IsOpen {
				keys.add(unknownKey)
			}
			if l.IsUntraced {
				keys.add(Untraced)
			}
			for _, p := range l.Properties {
				switch {
				case p.Role == Computed && p.IsDoubtful:
					keys.add(Untraced)
				case p.Role != Computed && !IsSymbol(p.Name):
					if key := add(v, p.Name, p.At); l.MayLack(p) {
						a.inspect(key)
					}
				}
			}
		default:
			if v.isUntraced || a.HasAdded(v) {
				return Untraced
			}
			return unknownKey
		}
		return keys.Values
	})
}

// unknownKey is a key of an object whose keys are not known.
var unknownKey = Values{{Kind: Primitive, Type: surface.String, keyed: Anything[0]}}

// entriesOf is what Object.entries gives: a pair for each known key, so that it stays with its value.
func (a *Analysis) entriesOf(given Values, node *tsgo.Node) Values {
	return given.Each(func(v *Value) Values {
		return a.keysOf(Values{v}, node).Each(func(key *Value) Values {
			if key.Literal == "" {
				if key.keyed != nil && key.keyed.Kind == External {
					return a.tupleOf(node, key.keyed.Path.Key(), Values{key}, a.anyField(Values{key.keyed}, node))
				}
				return a.tupleOf(node, "entry", Values{key}, a.anyField(Values{v}, node))
			}
			return a.tupleOf(node, string(key.Literal), Values{key}, a.Field(Values{v}, key.Literal.Text(), node))
		})
	})
}

// withPrefix remembers how a string starts, if it may be a key such as `user:${id}` or 'user:' + id.
func (m *Module) withPrefix(text Values, node, start *tsgo.Node) Values {
	if !slices.Equal(text, AnyString) || start.Kind != tsgo.KindStringLiteral && start.Kind != tsgo.KindTemplateHead || start.Text() == "" || strings.ContainsAny(start.Text(), " \n") {
		return text
	}
	if m.constants[node] == nil {
		m.constants[node] = Values{{Kind: Primitive, Type: surface.String, name: start.Text()}}
	}
	return m.constants[node]
}

// Prefix is the text that a key is known to start with.
func (v *Value) Prefix() string {
	if v.Literal != "" {
		return v.Literal.Text()
	} else if v.Type == surface.String {
		return v.name
	}
	return ""
}

// mayBeUnder reports whether a property may be found under one of some keys. With no keys, any may.
func (f *Frame) mayBeUnder(p *Property, keys Values) bool {
	mayEqual := func(key *Value) bool {
		if len(p.key) == 0 {
			return p.Role == Computed || strings.HasPrefix(p.Name, key.Prefix())
		}
		return p.key.Any(func(stored *Value) bool {
			if key.Literal != "" && stored.Literal != "" {
				return key.Literal == stored.Literal
			}
			return strings.HasPrefix(key.Prefix(), stored.Prefix()) || strings.HasPrefix(stored.Prefix(), key.Prefix())
		})
	}
	return !f.isAnotherCalls(p) && (len(keys) == 0 || keys.Any(mayEqual))
}
