package flow

import (
	"slices"
	"strconv"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/surface"
)

// evalReceiver evaluates what stands before a dot or a bracket.
func (a *Analysis) evalReceiver(access *tsgo.Node) Values {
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
		result = a.noteInspected(a.keyed(receiver, a.Eval(key), key), access)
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
		if a.Step(); v.OnField != nil {
			if field, isKnown := v.OnField(name, node); isKnown {
				return field
			}
		}
		switch {
		case v.Kind == External && IsSymbol(name):
			a.Lose(Values{v}, node)
			return Untraced
		case v.Kind == External:
			return a.Read(v, name, node)
		case name == "prototype" && (v.Kind == Class || v.IsClosure()):
			return a.prototypeOf(v).Plus(a.heldBy(a.Layout(name, v).Properties))
		case name == "constructor" && v.Kind == Object && v.Classes != nil:
			return v.Classes
		case name == "constructor" && v.Kind == Function && a.Trace != nil: // (() => {}).constructor(code)
			return standardGlobals["Function"]
		case v.Kind == Array && isIndex(name):
			return a.itemsOf(Values{v}, node)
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
		return a.partOf(v, name)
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
		if isOwn = isOwn || p.Role != Computed; p.Role != Computed || !a.isAnotherCalls(p) {
			found.add(a.ValuesOf(p, objects, node))
			a.noteOwnRead(p, node)
		}
	}
	result := found.Values.Plus(l.Derived)
	// In { ...external, a: 1 }, a is the object's own, and any other field is the external value's.
	if !isOwn || len(objects) > 1 {
		result = result.Plus(a.Field(a.Refine(l.Spreads), name, node)).Plus(a.inherited(objects[:1:1], objects[0].Classes, name, node))
	}
	if l.IsUntraced && (!isOwn || !result.Has(Function)) { // code out of sight is taken to leave methods alone
		result = result.Plus(Untraced)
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
	names := keyNames(key)
	if names == nil {
		a.noteInspection(ForContent, key, nil)
		if a.Treat(key, surface.AsText, node); key.Any((*Value).mayBeAnyName) {
			a.Lose(receiver.Only(External), node)
		}
		return a.fieldUnder(receiver, key, node)
	}
	for _, name := range names {
		index, err := strconv.Atoi(name)
		if err != nil || index < 0 {
			result = result.Plus(a.Field(receiver, name, node))
			continue
		}
		result = result.Plus(receiver.Each(func(v *Value) Values {
			if v.Kind == Object {
				return a.Field(Values{v}, name, node) // { 404: 'missing' }[404]
			}
			a.Treat(Values{v}, surface.AsList, node)
			return a.itemAt(Values{v}, index, node)
		}))
	}
	return result
}

// anyField reads a field whose name is not known.
func (a *Analysis) anyField(given Values, node *tsgo.Node) Values {
	return a.fieldUnder(given, nil, node)
}

// fieldUnder reads a field by keys of which at most the start is known.
func (a *Analysis) fieldUnder(given, keys Values, node *tsgo.Node) Values {
	return given.Each(func(v *Value) Values {
		switch {
		case a.traits(v).NeedsKnownKey:
			a.Lose(Values{v}, node)
			return Untraced
		case v.Kind == External:
			return a.Child(v, surface.Step{Op: surface.Entry}, node).Plus(a.AddedItems(v))
		case v.Kind == Object || v.Kind == Class || v.Kind == Function:
			l := a.Layout("", v)
			result := setBuilder{Values: slices.Clip(a.anyField(l.Spreads, node).Plus(l.Derived))}
			if node.Parent != nil && node.Parent.Kind == tsgo.KindElementAccessExpression { // this[name](), but not Object.values(this)
				methods, _ := a.inheritedProperties(v.Classes, "", v.Kind == Class)
				l.Properties = append(l.Properties, methods...)
			}
			for _, p := range l.Properties {
				if a.mayBeUnder(p, keys) {
					result.add(a.ValuesOf(p, Values{v}, node))
					a.noteOwnRead(p, node)
				}
			}
			if l.IsUntraced {
				result.add(Untraced)
			}
			return result.Values
		case v.Kind == Namespace:
			return a.keysOf(Values{v}, node).Each(func(key *Value) Values { return v.Frame.Export(key.Literal.Text()) })
		}
		return a.itemsOf(Values{v}, node)
	})
}
