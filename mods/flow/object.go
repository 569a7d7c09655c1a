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
	// IsDoubtful is set where the name came from a key that is not fully followed.
	IsDoubtful bool
	// key is what a map's entry, or a Computed property, is stored under.
	key Values
}

func (p *Property) addKey(key *Value) { p.key = p.key.Plus(Values{key}) }

// A Role is the way in which a property came to be.
type Role uint8

// The roles.
const (
	Written  Role = iota // { a: 1 }, which hides an earlier a
	Assigned             // x.a = 1, which may not have run
	Computed             // x[key] = 1, where the key is not known
	Spread               // { ...x }
	Getter               // { get a() {} }
	Setter               // { set a(value) {} }
)

// Set adds values to the property that a node makes.
func (a *Analysis) Set(object *Value, role Role, name string, node *tsgo.Node, given Values) *Property {
	named := object.byName.get(name)
	// Each call of a helper has its own unknown key. See isAnotherCalls.
	i := slices.IndexFunc(named, func(p *Property) bool {
		return p.Node == node && (role != Computed || p.Made.Frame == a.Frame || len(named) > maxTuple)
	})
	if a.spend(1 + len(named)/8); i < 0 {
		i, named = len(named), object.byName.set(name, append(named, &Property{Role: role, Name: name, Node: node, At: a.Position(node), Cell: &Cell{}}))
		object.hasSetter = object.hasSetter || role == Setter
		object.properties, object.isIrregular = append(object.properties, named[i]), object.isIrregular || role == Spread || role == Computed
		if object.readPass == a.pass {
			a.noteLate(given)
		}
	}
	named[i].Made, object.deletions = a.Context, slices.DeleteFunc(object.deletions, func(d deletion) bool { return d.name == name })
	a.Put(named[i].Cell, given)
	return named[i]
}

// ValuesOf reads a property of a receiver, which may run a getter.
func (a *Analysis) ValuesOf(p *Property, receiver Values, node *tsgo.Node) Values {
	switch p.Role {
	case Setter:
		return nil
	case Getter:
		return a.Invoke(a.Get(p.Cell), Call{Node: node, Callee: node, receiver: receiver})
	}
	return a.Get(p.Cell)
}

// heldBy is what properties hold, short of running a getter.
func (h *Heap) heldBy(properties []*Property) (held Values) {
	for _, p := range properties {
		if p.Role == Written || p.Role == Assigned {
			held = held.Plus(h.Get(p.Cell))
		}
	}
	return held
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
			a.spread(object[0], member, given)
		case member.Kind == tsgo.KindShorthandPropertyAssignment:
			a.setNamed(object, Written, name, a.Eval(name))
		case tsgo.IsFunctionLike(member):
			a.setNamed(object, roleOf(member), name, a.closure(member, a.Frame))
		case name.Kind == tsgo.KindJsxNamespacedName:
			a.Eval(member.Initializer())
		case member.Kind == tsgo.KindPropertyAssignment && IsNamed(name, "__proto__"):
			a.spread(object[0], member, a.Eval(member.Initializer()))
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

// spread copies the fields of values into an object.
func (a *Analysis) spread(object *Value, node *tsgo.Node, given Values) {
	// { ...list } and { ...module } have no properties to go by.
	if a.Lose(given.Without(func(v *Value) bool {
		return v.Kind != Array && v.Kind != Namespace && (v.Kind != Unknown || !a.HasAdded(v))
	}), node) {
		given = given.Plus(Untraced)
	}
	a.Set(object, Spread, "", node, given)
}
