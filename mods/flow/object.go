package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/files"
	"moddrift/surface"
)

// A Property is one place that sets a field of an object, or spreads into it.
type Property struct {
	Role Role
	Name string
	Node *tsgo.Node
	At   files.Position
	// Made is what held on the property's line.
	Made Context
	Cell *Cell
	// omitted are the fields that a rest pattern took out of a spread.
	omitted []string
}

// A Role is the way in which a property came to be.
type Role uint8

// The roles.
const (
	Written  Role = iota // { a: 1 }, which hides an earlier a
	Assigned             // x.a = 1, which may not have run
	Computed             // x[key] = 1, where the key is not known
	Spread               // { ...x }
	Getter               // { get a() {} }
)

// Set adds values to the property that a node makes.
func (a *Analysis) Set(object *Value, role Role, name string, node *tsgo.Node, given Values) *Property {
	named := object.byName.get(name)
	i := slices.IndexFunc(named, func(p *Property) bool { return p.Node == node })
	if i < 0 {
		i, named = len(named), object.byName.set(name, append(named, &Property{Role: role, Name: name, Node: node, At: a.Position(node), Cell: &Cell{}}))
		object.properties, object.isIrregular = append(object.properties, named[i]), object.isIrregular || role == Spread || role == Computed
		a.isDirty = a.isDirty || object.readPass == a.pass
	}
	named[i].Made = a.Context
	a.Put(named[i].Cell, given)
	return named[i]
}

// ObjectWith is an object with one field, which a call at a node makes.
func (a *Analysis) ObjectWith(node *tsgo.Node, role, name string, given Values) Values {
	object := a.Make(node, role, Object)
	a.Set(object, Assigned, name, node, given)
	return Values{object}
}

// EvalObject evaluates the members of an object literal or an enum, or an element's attributes.
func (a *Analysis) EvalObject(node *tsgo.Node, members []*tsgo.Node) Values {
	object := Values{a.Make(node, "", Object)}
	for _, member := range members {
		switch name := member.Name(); {
		case member.Kind == tsgo.KindSpreadAssignment || member.Kind == tsgo.KindJsxSpreadAttribute:
			given := a.Eval(member.Expression())
			a.Treat(given, surface.AsSettled, member.Expression())
			if Unwrap(member.Expression()).Kind == tsgo.KindBinaryExpression {
				given = given.Plus(anyBoolean) // ...(ok && { a }) may be nothing, so it hides nothing
			}
			a.Set(object[0], Spread, "", member, given)
		case member.Kind == tsgo.KindShorthandPropertyAssignment:
			a.setNamed(object, Written, name, a.Eval(name))
		case member.Kind == tsgo.KindGetAccessor:
			a.setNamed(object, Getter, name, a.closure(member, a.Frame))
		case tsgo.IsFunctionLike(member):
			a.setNamed(object, Written, name, a.closure(member, a.Frame))
		case name.Kind == tsgo.KindJsxNamespacedName:
			a.Eval(member.Initializer())
		case member.Initializer() != nil:
			a.setNamed(object, Written, name, a.Eval(member.Initializer()))
		case member.Kind == tsgo.KindJsxAttribute: // <Text bold>
			a.setNamed(object, Written, name, a.Constant(member, "true"))
		default: // enum Level { Low }
			a.setNamed(object, Written, name, anyNumber)
		}
	}
	return object
}

// setNamed sets the field that a node names, as in "a" or "[key]".
func (a *Analysis) setNamed(targets Values, role Role, name *tsgo.Node, given Values) {
	if text, isPlain := PlainName(name); isPlain {
		a.setField(targets, role, []string{text}, name, given)
	} else if name != nil && name.Kind == tsgo.KindComputedPropertyName {
		a.setField(targets, Assigned, texts(a.Eval(name.Expression())), name, given)
	}
}

// setField sets a field by one of some names, or by a name that is not known.
func (a *Analysis) setField(targets Values, role Role, names []string, node *tsgo.Node, given Values) {
	if role == Assigned {
		given = a.asVersionFlag(given)
	}
	for _, target := range targets {
		switch target.Kind {
		case Object, Class, Function:
			for _, name := range names {
				a.Set(target, role, name, node, given)
			}
			if names == nil {
				a.Set(target, Computed, "", node, given)
			}
		case Array:
			if a.resize(target); !slices.Contains(names, "length") {
				a.addItems(target, given)
			}
		case External:
			for _, name := range names {
				a.Record(surface.Use{Path: target.Path.Dot(name), Action: surface.Write, At: a.Position(node)})
				a.host.Give(given, target.Path.Dot(name), a.Position(node))
			}
		case Unknown, Standard:
			a.Lose(given, node)
		}
	}
}

// A Layout is some objects with their spreads of other objects opened up.
type Layout struct {
	// Properties run from the last written to the first, without those that are hidden.
	Properties []*Property
	// Spreads are the external values that are spread in.
	Spreads Values
	// IsOpen is set if there may be fields that are not known.
	IsOpen bool
	// widest is the largest set of spread values that has been opened.
	widest Values
}

// Layout lists the properties of objects that may have a name, or all if it is empty.
func (h *Heap) Layout(name string, objects ...*Value) (l Layout) {
	h.epoch++
	for _, object := range objects {
		h.open(&l, object, name, nil)
	}
	return l
}

// open goes through an object from last to first, and returns the names now hidden.
func (h *Heap) open(l *Layout, object *Value, name string, hidden []string) []string {
	// A value with no node may be shared by all analyses, and must not be marked.
	if object.Node == nil || object.visited == h.epoch {
		return hidden
	}
	object.visited, object.readPass = h.epoch, h.pass
	properties := object.properties
	if name != "" && !object.isIrregular {
		properties = object.byName.get(name)
	}
	for _, p := range slices.Backward(properties) {
		switch h.Step(); {
		case p.Role == Spread:
			hidden = h.openSpread(l, p, name, hidden)
		case p.Role == Computed:
			l.Properties, l.IsOpen = append(l.Properties, p), true
		case (name == "" || p.Name == name) && !slices.Contains(hidden, p.Name):
			if l.Properties = append(l.Properties, p); p.Role != Assigned && len(hidden) < maxValues {
				hidden = append(slices.Clip(hidden), p.Name)
			}
		}
		if name != "" && slices.Contains(hidden, name) {
			break
		}
	}
	return hidden
}

func (h *Heap) openSpread(l *Layout, p *Property, name string, hidden []string) []string {
	sources, inner := h.Get(p.Cell), append(slices.Clip(hidden), p.omitted...)
	// With "state = { ...state }" at many places, every one spreads the same set.
	if name != "" && slices.Contains(inner, name) || len(sources) > 1 && isPrefix(sources, l.widest) {
		return hidden
	}
	if len(sources) > len(l.widest) {
		l.widest = sources
	}
	l.IsOpen = l.IsOpen || len(sources) == 0 || sources.Has(Unknown)
	for _, source := range sources {
		if source.Kind == External {
			l.Spreads = l.Spreads.Plus(Values{source})
		} else if after := h.open(l, source, name, inner); len(sources) == 1 && p.omitted == nil {
			hidden = after // only what is certain to be spread hides anything
		}
	}
	return hidden
}

// OwnField looks into the program's own objects, and records no use.
func (h *Heap) OwnField(given Values, name string) (held Values) {
	for _, object := range given.Only(Object) {
		for _, p := range h.Layout(name, object).Properties {
			if p.Role != Computed {
				held = held.Plus(h.Get(p.Cell))
			}
		}
	}
	return held
}
