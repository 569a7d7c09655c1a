package flow

import (
	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/files"
	"moddrift/surface"
)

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

func (a *analysis) nameValue(node *tsgo.Node, name string, at files.Position) values {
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
