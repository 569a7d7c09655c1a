package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/surface"
)

// A part is one property or spread of an object.
type part struct {
	role partRole
	name string
	node *tsgo.Node
	at   surface.Position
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
	key := childKey{node: node, test: name}
	if object.index[key] == nil {
		added := &part{role: role, name: name, node: node, at: a.position(node)}
		if object.index == nil {
			object.index, object.byName = map[childKey]*part{}, map[string][]*part{}
		}
		object.byName[name], object.isIrregular = append(object.byName[name], added), object.isIrregular || role == spread || role == computed
		object.index[key], object.parts = added, append(object.parts, added)
		a.isDirty = a.isDirty || object.readPass == a.pass
	}
	found := object.index[key]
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

// A layout is an object with its spreads of other objects opened up.
type layout struct {
	parts []*part
	// spreads are the API values spread into it.
	spreads values
	// isOpen is set if it may have fields that are not known.
	isOpen bool
	// widest is the largest set of spread values that has been opened.
	widest values
}

// layoutOf lists an object's parts: all of them, or those that may have one name.
func (a *analysis) layoutOf(object *value, name string) layout {
	return a.layoutOfAll(values{object}, name)
}

func (a *analysis) layoutOfAll(objects values, name string) layout {
	a.epoch++
	var l layout
	for _, object := range objects {
		a.open(&l, object, name, nil)
	}
	return l
}

// open goes through the parts from last to first, and returns the names now hidden.
func (a *analysis) open(l *layout, object *value, name string, hidden []string) []string {
	if object.visited == a.epoch {
		return hidden
	}
	object.visited, object.readPass = a.epoch, a.pass
	parts := object.parts
	if name != "" && !object.isIrregular {
		parts = object.byName[name]
	}
	for _, p := range slices.Backward(parts) {
		a.step()
		switch {
		case p.role == spread:
			hidden = a.openSpread(l, p, name, hidden)
		case p.role == computed:
			l.parts, l.isOpen = append(l.parts, p), true
		case (name == "" || p.name == name) && !slices.Contains(hidden, p.name):
			if l.parts = append(l.parts, p); p.role != assigned && len(hidden) < maxValues {
				hidden = append(hidden[:len(hidden):len(hidden)], p.name)
			}
		}
		if name != "" && slices.Contains(hidden, name) {
			break
		}
	}
	return hidden
}

func (a *analysis) openSpread(l *layout, p *part, name string, hidden []string) []string {
	sources, inner := a.get(&p.cell), hidden
	if p.omitted != nil {
		inner = slices.Concat(hidden, p.omitted)
	}
	if name != "" && slices.Contains(inner, name) {
		return hidden
	}
	// In "state = { ...state }" at many places, every one spreads the same set.
	if len(sources) > 1 && len(l.widest) >= len(sources) && isPrefix(sources, l.widest) {
		return hidden
	}
	if len(sources) > len(l.widest) {
		l.widest = sources
	}
	l.isOpen = l.isOpen || len(sources) == 0 || sources.has(unknownKind)
	for _, source := range sources {
		if source.kind == apiKind {
			l.spreads = union(l.spreads, values{source})
		} else if after := a.open(l, source, name, inner); len(sources) == 1 && p.omitted == nil {
			hidden = after
		}
	}
	return hidden
}

// field reads a field of any values.
func (a *analysis) field(given values, name string, node *tsgo.Node) values {
	// Objects that spread each other are opened together, each once.
	var spreading values
	result := given.each(func(v *value) values {
		switch v.kind {
		case apiKind:
			return a.read(v, name, node)
		case objectKind, classKind, functionKind:
			if v.isIrregular && v.classes == nil {
				spreading = append(spreading, v)
				return nil
			}
			return a.objectField(values{v}, name, node)
		case namespaceKind:
			return a.namespaceMember(v, name, node)
		case globalKind:
			return a.globalMember(v, name, node)
		case nextKind:
			return a.read(a.root(node, surface.NewPath(surface.Hook, nextOf(v.path.Start().Name))), name, node)
		case promiseKind:
			if name == "result" {
				a.record(surface.Use{Path: surface.NewPath(surface.Exports, surface.HookStream).Dot(name), At: a.position(node)})
				return values{v}
			}
		case primitiveKind:
			if v.primitive.IsNullish() {
				return nil
			}
		}
		if name == "length" || name == "size" && v.kind != unknownKind {
			return derived(anyNumber, values{v})
		}
		return derived(unknown, values{v})
	})
	if spreading != nil {
		result = union(result, a.objectField(spreading, name, node))
	}
	return result
}

func (a *analysis) objectField(objects values, name string, node *tsgo.Node) values {
	if name == "" {
		return unknown
	}
	l := a.layoutOfAll(objects, name)
	var found collection
	isOwn := false
	for _, p := range l.parts {
		held := a.get(&p.cell)
		if isOwn = isOwn || p.role != computed; p.role == getter {
			held = a.call(held, call{node: node, name: node, this: objects})
		}
		found.add(held)
	}
	result := found.values
	if !isOwn || len(objects) > 1 {
		result = union(result, a.field(a.refine(l.spreads), name, node))
		result = union(result, a.method(objects[0], objects[0].classes, name, node))
	}
	if l.isOpen && len(result) == 0 {
		return unknown
	}
	return a.refine(result)
}

// ownField looks into the program's own objects, and records no use.
func (a *analysis) ownField(given values, name string) values {
	return given.each(func(v *value) values {
		var result values
		if v.kind == objectKind {
			for _, p := range a.layoutOf(v, name).parts {
				if p.role != computed {
					result = union(result, a.get(&p.cell))
				}
			}
		}
		return result
	})
}

// anyField reads a field whose name is not known.
func (a *analysis) anyField(given values, node *tsgo.Node) values {
	return given.each(func(v *value) values {
		switch v.kind {
		case apiKind:
			if root := v.path.Start().Section; root == surface.Methods && v.path.Depth() < 2 || root == surface.Elements {
				a.lose(values{v}, node)
				return unknown
			}
			return a.child(v, surface.Step{Op: surface.Entry}, node)
		case objectKind:
			l := a.layoutOf(v, "")
			result := a.anyField(l.spreads, node)
			for _, p := range l.parts {
				result = union(result, a.get(&p.cell))
			}
			return result
		case namespaceKind:
			return a.keysOf(values{v}, node).each(func(key *value) values { return a.namespaceMember(v, key.literal.Text(), node) })
		}
		return a.itemsOf(values{v}, node)
	})
}

// keysOf is what Object.keys gives.
func (a *analysis) keysOf(given values, node *tsgo.Node) values {
	return given.each(func(v *value) values {
		var keys values
		switch {
		case v.kind == namespaceKind && v.module != nil:
			for _, name := range sortedKeys(v.module.exports) {
				keys = union(keys, a.nameValue(node, name, a.position(node)))
			}
		case v.kind == namespaceKind:
		case v.kind != objectKind:
			return anyString
		default:
			l := a.layoutOf(v, "")
			if l.isOpen || l.spreads != nil {
				keys = anyString
			}
			for _, p := range l.parts {
				if p.role != computed {
					key := a.nameValue(node, p.name, p.at)
					key[0].keyOf, keys = p.node.Parent, union(keys, key)
				}
			}
		}
		return keys
	})
}

func (a *analysis) nameValue(node *tsgo.Node, name string, at surface.Position) values {
	key := a.made(node, "key "+name, primitiveKind)
	key.primitive, key.literal, key.at = surface.String, surface.Quote(name), at
	return values{key}
}

// entriesOf is what Object.entries gives: a pair for each known key.
func (a *analysis) entriesOf(given values, node *tsgo.Node) values {
	return given.each(func(v *value) values {
		return a.keysOf(values{v}, node).each(func(key *value) values {
			if key.literal == "" {
				return a.tupleOf(node, "entry", anyString, a.anyField(values{v}, node))
			}
			return a.tupleOf(node, string(key.literal), values{key}, a.field(values{v}, key.literal.Text(), node))
		})
	})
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
