package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/files"
	"moddrift/surface"
)

// A part is one property or spread of an object.
type part struct {
	role partRole
	name string
	node *tsgo.Node
	at   files.Position
	// made is the context of the part's line, whose guards go with it.
	made context
	cell cell
	// omitted are the fields that a rest pattern took out of a spread.
	omitted []string
}

type partRole uint8

const (
	// property is in the literal, and hides what came before it.
	property partRole = iota
	// assigned is set later, on some runs.
	assigned
	// computed has a name that is not known.
	computed
	spread
	getter
)

// setPart adds values to the part that a node makes.
func (a *analysis) setPart(object *value, role partRole, name string, node *tsgo.Node, given values) *part {
	named := object.byName.get(name)
	at := slices.IndexFunc(named, func(p *part) bool { return p.node == node })
	if at < 0 {
		at, named = len(named), append(named, &part{role: role, name: name, node: node, at: a.position(node)})
		object.byName.set(name, named)
		object.parts, object.isIrregular = append(object.parts, named[at]), object.isIrregular || role == spread || role == computed
		a.isDirty = a.isDirty || object.readPass == a.pass
	}
	found := named[at]
	found.made = a.context
	a.put(&found.cell, given)
	return found
}

// object evaluates an object literal, or an element's attributes.
func (a *analysis) object(node *tsgo.Node, properties []*tsgo.Node) *value {
	object := a.made(node, "", objectKind)
	for _, member := range properties {
		role, name := property, member.Name()
		var given values
		switch member.Kind {
		case tsgo.KindSpreadAssignment, tsgo.KindJsxSpreadAttribute:
			given = a.eval(member.Expression())
			a.treat(given, surface.AsSettled, member.Expression())
			if isConditional(member.Expression()) {
				given = union(given, anyBoolean) // may be nothing, so it hides nothing
			}
			a.setPart(object, spread, "", member, given)
			continue
		case tsgo.KindShorthandPropertyAssignment:
			given = a.eval(name)
		case tsgo.KindPropertyAssignment:
			given = a.eval(member.Initializer())
		case tsgo.KindJsxAttribute:
			if given = a.constantIfNone(member); name.Kind != tsgo.KindIdentifier {
				continue
			}
		case tsgo.KindGetAccessor:
			role, given = getter, a.closure(member, a.frame)
		default:
			given = a.closure(member, a.frame)
		}
		a.setNamed(object, role, name, given)
	}
	return object
}

func (a *analysis) constantIfNone(attribute *tsgo.Node) values {
	if attribute.Initializer() == nil {
		return a.constant(attribute, "true")
	}
	return a.eval(attribute.Initializer())
}

func isConditional(node *tsgo.Node) bool { return unwrap(node).Kind == tsgo.KindBinaryExpression }

func (a *analysis) setNamed(object *value, role partRole, name *tsgo.Node, given values) {
	if text, isPlain := plainName(name); isPlain {
		a.setPart(object, role, text, name, given)
	} else if name != nil && name.Kind == tsgo.KindComputedPropertyName {
		a.setField(values{object}, texts(a.eval(name.Expression())), name, given)
	}
}

// setField assigns to a field by one of some names, or by a name that is not known.
func (a *analysis) setField(targets values, names []string, node *tsgo.Node, given values) {
	given = a.withVersion(given)
	for _, target := range targets {
		switch target.kind {
		case objectKind, classKind, functionKind:
			for _, name := range names {
				a.setPart(target, assigned, name, node, given)
			}
			if names == nil {
				a.setPart(target, computed, "", node, given)
			}
		case arrayKind:
			if !slices.Contains(names, "length") {
				a.addItems(target, given)
			}
		case apiKind:
			for _, name := range names {
				a.record(surface.Use{Path: target.path.Dot(name), Action: surface.Write, At: a.position(node)})
				a.give(given, target.path.Dot(name), a.position(node))
			}
		case unknownKind, globalKind:
			a.lose(given, node)
		}
	}
}

func (a *analysis) addItems(array *value, given values) {
	a.put(array.items, given)
	for _, element := range array.tuple {
		a.put(element, given)
	}
}

// rest is the object that "...rest" gets in a pattern.
func (a *analysis) rest(given values, element *tsgo.Node, pattern []*tsgo.Node) values {
	object := a.made(element, "", objectKind)
	remainder := a.setPart(object, spread, "", element, given)
	remainder.omitted = nil
	for _, other := range pattern {
		if name, isPlain := plainName(other.PropertyNameOrName()); isPlain && other != element {
			remainder.omitted = append(remainder.omitted, name)
		}
	}
	return values{object}
}

func (a *analysis) defineEnum(node *tsgo.Node) {
	object := a.made(node, "", objectKind)
	for _, member := range node.Members() {
		given := anyNumber
		if member.Initializer() != nil {
			given = a.eval(member.Initializer())
		}
		a.setNamed(object, property, member.Name(), given)
	}
	a.setVariable(node.Name(), values{object})
}
