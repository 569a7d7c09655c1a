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

// receiver evaluates what stands before a dot or a bracket.
func (a *Analysis) receiver(access *tsgo.Node) Values {
	given := a.Eval(access.Expression())
	if access.QuestionDotToken() != nil {
		a.guard(given, surface.Defaulted)
	}
	return given
}

// member reads a.b or a[b].
func (a *Analysis) member(access *tsgo.Node, receiver Values) (result Values) {
	if access.Kind == tsgo.KindPropertyAccessExpression {
		result = a.Field(receiver, access.Name().Text(), access.Name())
	} else {
		key := access.AsElementAccessExpression().ArgumentExpression
		result = a.keyed(receiver, a.Eval(key), key)
	}
	if access.Flags&tsgo.NodeFlagsOptionalChain != 0 {
		// The author expects undefined from a?.b, but a?.b() throws where b is absent.
		// In api.group?.method(), the test of the group stands for its methods.
		isCalled := access.Parent.Kind == tsgo.KindCallExpression && access.Parent.Expression() == access
		if !isCalled || len(receiver) == 1 && a.traits(receiver[0]).IsNamespace && receiver[0].Path.Depth() > 0 {
			a.guard(result, surface.Defaulted)
		}
	}
	return result
}

// Field reads a field of any values.
func (a *Analysis) Field(given Values, name string, node *tsgo.Node) Values {
	// Objects that may spread each other are opened together, so that each is opened once.
	var spreading Values
	result := given.Each(func(v *Value) Values {
		if v.OnField != nil {
			if field, isKnown := v.OnField(name, node); isKnown {
				return field
			}
		}
		switch {
		case v.Kind == External:
			return a.Read(v, name, node)
		case v.isIrregular && v.Classes == nil:
			spreading = append(spreading, v)
			return nil
		case v.Kind == Object || v.Kind == Class || v.Kind == Function:
			return a.objectField(Values{v}, name, node)
		case v.Kind == Namespace:
			return v.Frame.Export(name)
		case v.Kind == Standard:
			return a.standardMember(v, name, node)
		case v.IsNullish():
			return nil
		case name == "length" || name == "size" && v.Kind != Unknown:
			return anyNumber.From(Values{v})
		}
		return Anything.From(Values{v})
	})
	if spreading != nil {
		result = result.Plus(a.objectField(spreading, name, node))
	}
	return result
}

func (a *Analysis) objectField(objects Values, name string, node *tsgo.Node) Values {
	if name == "" {
		return Anything
	}
	l, isOwn := a.Layout(name, objects...), false
	var found setBuilder
	for _, p := range l.Properties {
		held := a.Get(p.Cell)
		if isOwn = isOwn || p.Role != Computed; p.Role == Getter {
			held = a.Invoke(held, Call{Node: node, Callee: node, receiver: objects})
		}
		found.add(held)
	}
	result := found.Values
	// In { ...external, a: 1 }, a is the object's own, and any other field is the external value's.
	if !isOwn || len(objects) > 1 {
		result = result.Plus(a.Field(a.Refine(l.Spreads), name, node)).Plus(a.method(objects[:1:1], objects[0].Classes, name, node))
	}
	if l.IsOpen && len(result) == 0 {
		return Anything
	}
	return a.Refine(result)
}

// texts is nil unless every value is a literal.
func texts(given Values) (names []string) {
	for _, literal := range given.Literals() {
		names = append(names, literal.Text())
	}
	return names
}

// keyed reads receiver[key].
func (a *Analysis) keyed(receiver, key Values, node *tsgo.Node) (result Values) {
	literals := key.Literals()
	if literals == nil {
		a.Treat(key, surface.AsText, node)
		return a.anyField(receiver, node)
	}
	for _, literal := range literals {
		index, err := strconv.Atoi(string(literal))
		if err != nil || index < 0 {
			result = result.Plus(a.Field(receiver, literal.Text(), node))
			continue
		}
		result = result.Plus(receiver.Each(func(v *Value) Values {
			if v.Kind == Object {
				return a.Field(Values{v}, literal.Text(), node) // { 404: 'missing' }[404]
			}
			a.Treat(Values{v}, surface.AsList, node)
			return a.itemAt(Values{v}, index, node)
		}))
	}
	return result
}

// anyField reads a field whose name is not known.
func (a *Analysis) anyField(given Values, node *tsgo.Node) Values {
	return given.Each(func(v *Value) Values {
		switch {
		case a.traits(v).NeedsKnownKey:
			a.Lose(Values{v}, node)
			return Anything
		case v.Kind == External:
			return a.Child(v, surface.Step{Op: surface.Entry}, node)
		case v.Kind == Object:
			l := a.Layout("", v)
			result := a.anyField(l.Spreads, node)
			for _, p := range l.Properties {
				result = result.Plus(a.Get(p.Cell))
			}
			return result
		case v.Kind == Namespace:
			return a.keysOf(Values{v}, node).Each(func(key *Value) Values { return v.Frame.Export(key.Literal.Text()) })
		}
		return a.itemsOf(Values{v}, node)
	})
}

// keysOf is what Object.keys gives.
func (a *Analysis) keysOf(given Values, node *tsgo.Node) Values {
	key := func(name string, at files.Position) Values {
		v := a.Make(node, "key "+name, Primitive)
		v.Type, v.Literal, v.At = surface.String, surface.Quote(name), at
		return Values{v}
	}
	return given.Each(func(v *Value) (keys Values) {
		if v.Kind == Namespace {
			for _, name := range slices.Sorted(maps.Keys(v.Frame.exports)) {
				if !strings.HasPrefix(name, tsgo.InternalSymbolNamePrefix) {
					keys = keys.Plus(key(name, a.Position(node)))
				}
			}
			return keys
		}
		if v.Kind != Object {
			return AnyString
		}
		l := a.Layout("", v)
		if l.IsOpen || l.Spreads != nil {
			keys = AnyString
		}
		for _, p := range l.Properties {
			if p.Role != Computed {
				keys = keys.Plus(key(p.Name, p.At))
			}
		}
		return keys
	})
}

// entriesOf is what Object.entries gives: a pair for each known key, so that it stays with its value.
func (a *Analysis) entriesOf(given Values, node *tsgo.Node) Values {
	return given.Each(func(v *Value) Values {
		return a.keysOf(Values{v}, node).Each(func(key *Value) Values {
			if key.Literal == "" {
				return a.tupleOf(node, "entry", AnyString, a.anyField(Values{v}, node))
			}
			return a.tupleOf(node, string(key.Literal), Values{key}, a.Field(Values{v}, key.Literal.Text(), node))
		})
	})
}

// itemsOf is what a loop over the values gets.
func (a *Analysis) itemsOf(given Values, node *tsgo.Node) Values {
	return given.Each(func(v *Value) Values {
		switch {
		case v.Kind == External:
			return a.Child(v, surface.Step{Op: surface.Item}, node)
		case v.Kind == Map:
			return a.tupleOf(node, "entry", a.Get(v.Keys), a.Get(v.Items))
		case v.Kind == Array || v.Kind == Generator || v.Kind == Promise: // a host's promise may stream too
			return a.Get(v.Items)
		case v.IsNullish():
			return nil
		}
		return Anything.From(Values{v})
	})
}

// iterate is itemsOf, for code that throws unless the values are lists.
func (a *Analysis) iterate(given Values, node *tsgo.Node) Values {
	a.Treat(given, surface.AsList, node)
	return a.itemsOf(given, node)
}

func (a *Analysis) itemAt(given Values, index int, node *tsgo.Node) Values {
	return given.Each(func(v *Value) Values {
		if index < len(v.tuple) {
			return a.Get(v.tuple[index])
		}
		return a.itemsOf(Values{v}, node)
	})
}
