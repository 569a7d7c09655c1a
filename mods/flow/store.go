package flow

import (
	"strings"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/files"
	"moddrift/surface"
)

// setNamed sets the field that a node names, as in "a" or "[key]".
func (a *Analysis) setNamed(targets Values, role Role, name *tsgo.Node, given Values) {
	if text, isPlain := PlainName(name); isPlain {
		a.setField(targets, role, text, name, given)
	} else if name != nil && name.Kind == tsgo.KindComputedPropertyName {
		if role == Written {
			role = Assigned // the key may be one of several
		}
		a.setKeyed(targets, role, a.Eval(name.Expression()), name, given)
	}
}

// setKeyed is targets[key] = given.
func (a *Analysis) setKeyed(targets Values, role Role, keys Values, node *tsgo.Node, given Values) {
	if len(keys) == 0 {
		keys = Anything
	}
	a.spend(len(keys) * len(targets))
	for _, key := range keys {
		name, isKnown := key.asKey()
		switch {
		case isKnown && key.keyed != nil:
			a.copyField(targets, key, node, a.valuesForKey(key, given))
		case isKnown:
			a.setField(targets, role, name, node, given)
		case key.keyed != nil && given.Any(key.keyed.hasEntry):
			// for (const name in external) copy[name] = external[name]
			for _, target := range targets.Only(Object) {
				a.Set(target, Spread, "", node.Parent, Values{key.keyed}.Plus(anyBoolean))
			}
			if others := given.Without(key.keyed.hasEntry); len(others) > 0 {
				a.setUnknownField(targets, key, node, others)
			}
		default:
			a.setUnknownField(targets, key, node, given)
		}
	}
}

// hasEntry reports whether another value is v[key], for a key that is not known.
func (v *Value) hasEntry(other *Value) bool {
	return other.Kind == External && other.Path.Unnarrowed().Op == surface.Entry && other.unnarrowed().parent != nil && other.unnarrowed().parent.Identity == v.Identity
}

// valuesForKey leaves out what belongs to the other keys of the same object, since a loop runs for all at once:
//
//	for (const [name, value] of Object.entries(options)) copy[name] = value
func (a *Analysis) valuesForKey(key *Value, given Values) Values {
	if len(given) < 2 || len(key.keyed.properties) > maxTuple {
		return given
	}
	properties := a.Layout("", key.keyed).Properties
	a.spend(len(given) * len(properties) / 8)
	return given.Without(func(v *Value) (isAnothers bool) {
		for _, p := range properties {
			if p.Cell.held.Any(v.isSame) {
				if p.Name == key.Literal.Text() {
					return false
				}
				isAnothers = true
			}
		}
		return isAnothers
	})
}

// copyField sets a field under a key from Object.keys. A finding on it belongs where that key was written.
func (a *Analysis) copyField(targets Values, key *Value, node *tsgo.Node, given Values) {
	key.readPass = a.pass
	a.setField(targets.Without(func(v *Value) bool { return v.Kind == Object }), Assigned, key.Literal.Text(), node, given)
	for _, target := range targets.Only(Object) {
		p := a.Set(target, Assigned, key.Literal.Text(), node, given)
		p.At, p.IsDoubtful = key.At, key.isInspected
	}
}

// noteInspected marks keys that are used for more than a look-up, as in "if (name !== 'a') copy[name] = value".
func (a *Analysis) noteInspected(given Values, node *tsgo.Node) Values {
	if len(given) == 0 || given[0].keyed == nil {
		return given
	}
	switch Parent(node).Kind {
	case tsgo.KindElementAccessExpression, tsgo.KindComputedPropertyName, tsgo.KindArrayLiteralExpression:
		return given
	}
	for _, key := range given {
		a.inspect(key)
	}
	return given
}

func (h *Heap) inspect(key *Value) {
	if key.keyed != nil && key.Literal != "" && !key.isInspected {
		key.isInspected, h.isDirty = true, h.isDirty || key.readPass == h.pass
	}
}

// setField sets a field whose name is known.
func (a *Analysis) setField(targets Values, role Role, name string, node *tsgo.Node, given Values) {
	for _, target := range targets {
		switch a.noteAssignment(target, name, node, given); {
		case target.Kind == Object || target.Kind == Class || target.Kind == Function:
			if role != Assigned || !a.callSetters(target, name, node, given) {
				a.settledForField(given, target, name, node)
				a.Set(target, role, name, node, given)
			}
		case target.Kind == Array && name == "length":
			a.resize(target)
		case target.Kind == Array && isIndex(name):
			a.addItems(target, given)
		case target.Kind == External:
			a.writeExternal(target, name, a.Position(node), given)
			a.keepOnExternal(target, name, node, given)
		case target.Kind == Standard && target.name == "globalThis":
			a.Put(obtain(&a.assignedGlobals, name), given)
		default:
			a.storeOutOfSight(targets, target, name, node, given)
		}
	}
}

func isIndex(name string) bool { return name != "" && strings.Trim(name, "0123456789") == "" }

func (a *Analysis) setUnknownField(targets Values, key *Value, node *tsgo.Node, given Values) {
	for _, target := range targets {
		switch a.noteAssignment(target, "", node, given); target.Kind {
		case Object, Class, Function:
			p := a.Set(target, Computed, "", node, given)
			p.addKey(key)
			p.IsDoubtful = p.IsDoubtful || key.mayBeAnyName()
		case Array:
			a.addItems(target, given)
		case External:
			a.noteInPlace(target, "", a.Position(node))
			a.keepOnExternal(target, "", node, given)
			if key.mayBeAnyName() {
				a.Lose(Values{target}, node)
			}
		default:
			a.storeOutOfSight(targets, target, "", node, given)
		}
	}
}

// storeOutOfSight puts values in something whose contents are not known. An empty name is an item.
func (a *Analysis) storeOutOfSight(targets Values, target *Value, name string, node *tsgo.Node, given Values) {
	switch a.NoteAdded(target, given); {
	case target.Kind == Primitive:
	case target.Identity != nil: // const log = JSON.parse(text); log.push(entry)
		a.keepOnExternal(target, name, node, given)
	case target.shared() == Anything[0] && (targets.Has(Object) || targets.Has(Array) || targets.Has(Map)):
		// In "(saved ?? []).push(v)", the program's own array stands for both.
	case !a.Lose(given, node) || target.isUntraced:
	case target.Node != nil:
		a.Lose(Values{target}, node)
	default:
		// All unknown values are one, so any of them may now have it.
		a.Put(obtain(&a.outOfSight, name), Untraced)
	}
}

// partOf is a field of a value whose contents are not known. An empty name is an item.
func (a *Analysis) partOf(v *Value, name string) Values {
	if isIndex(name) {
		name = ""
	}
	switch part := a.derivedPart(v); {
	case part != nil:
		return part
	case v.Kind == Unknown && v.Identity != nil:
		if extras := a.extrasOf(v); extras != nil && name != "" {
			return Values{v}.Plus(a.heldBy(a.Layout(name, extras).Properties))
		}
		return Values{v}.Plus(a.AddedItems(v))
	case v.Node != nil:
		v.readPass = a.pass
	case v.Kind != Primitive:
		return v.unknownPart().Plus(a.Get(obtain(&a.outOfSight, name)))
	}
	return v.unknownPart()
}

func (a *Analysis) writeExternal(target *Value, name string, at files.Position, given Values) {
	if !IsSymbol(name) {
		a.noteInPlace(target, name, at)
		a.Record(surface.Use{Path: target.Path.Dot(name), Action: surface.Write, At: at})
		a.host.Give(given, target.Path.Dot(name), at)
	}
}

// callSetters runs the setters that an object has for a name, and reports whether it has any.
func (a *Analysis) callSetters(object *Value, name string, node *tsgo.Node, given Values) (hasAny bool) {
	holders := Values{object}
	for i := 0; i < len(holders) && i < maxTuple; i++ {
		holder := holders[i]
		for _, class := range holder.Classes {
			if class.Kind == Class || class.IsClosure() {
				holders = holders.Plus(Values{class}).Plus(a.prototypeOf(class))
			}
		}
		if !holder.hasSetter {
			continue
		}
		for _, p := range holder.byName.get(name) {
			if p.Role == Setter {
				hasAny = true
				a.Invoke(a.Get(p.Cell), Call{Node: node, Callee: node, Args: []Values{given}, receiver: Values{object}})
			}
		}
	}
	return hasAny
}

// assignAll is Object.assign(targets, sources).
func (a *Analysis) assignAll(targets, sources Values, node *tsgo.Node) {
	for _, target := range targets {
		switch target.Kind {
		case Object, Function, Class:
			// The call may not have run yet, so the boolean keeps it from hiding a field.
			a.spread(target, node, sources.Plus(anyBoolean))
		case External:
			l := a.Layout("", sources.Only(Object)...)
			for _, p := range l.Properties {
				held := a.ValuesOf(p, sources, node)
				a.noteAssignment(target, p.Name, node, held)
				if a.keepOnExternal(target, p.Name, node, held); p.IsDoubtful {
					a.Lose(Values{target}, node)
				} else if p.Role != Computed {
					a.writeExternal(target, p.Name, p.At, held)
				}
			}
			if unknown := l.Spreads.Plus(l.Derived).Plus(sources.Only(External)).Plus(sources.Only(Unknown)); len(unknown) > 0 {
				a.noteAssignment(target, "", node, unknown)
			}
			if a.Lose(l.Spreads.Plus(sources.Only(External)), node); l.IsUntraced || sources.IsUntraced() {
				a.Lose(Values{target}, node)
			}
		default:
			a.noteAssignment(target, "", node, sources)
			for _, p := range a.Layout("", sources.Only(Object)...).Properties {
				a.storeOutOfSight(targets, target, p.Name, node, a.ValuesOf(p, sources, node))
			}
			a.Lose(sources.Only(External), node)
		}
	}
}
