package flow

import (
	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/files"
	"moddrift/surface"
)

// An Identity is one run-time value from outside, however often it is read and
// narrowed. A test of x.kind in one place then tells about x in another.
type Identity struct {
	fields table[string, *Identity]
	// Names is set if this value is the name of an event, and is that event's input.
	Names *Value
	// extras holds what the program has put in the value: fields as properties, and items as Items.
	extras *Value
	// readPass is when extras was last looked for.
	readPass int
}

func (h *Heap) extrasOf(external *Value) *Value {
	external.Identity.readPass = h.pass
	return external.Identity.extras
}

func (a *Analysis) makeExtras(external *Value, node *tsgo.Node) *Value {
	if id := external.Identity; id.extras == nil {
		id.extras = &Value{Kind: Object, Node: node, At: a.Position(node), Frame: a.Frame, Items: &Cell{}}
		a.isDirty = a.isDirty || id.readPass == a.pass
	}
	return external.Identity.extras
}

// keepOnExternal lets "result.mine = value" be read back. An empty name is not known.
func (a *Analysis) keepOnExternal(external *Value, name string, node *tsgo.Node, given Values) {
	a.NoteAdded(external, given)
	isKept := func(v *Value) bool { return v.isWorthFollowing() || a.Trace != nil && v.Literal != "" }
	if given = given.Without(func(v *Value) bool { return !isKept(v) }); len(given) == 0 {
		return
	}
	if extras := a.makeExtras(external, node); name == "" || isIndex(name) {
		a.Put(extras.Items, given)
	} else {
		a.Set(extras, Assigned, name, node, given)
	}
}

// AddedItems are the items that the program has put in an external list.
func (h *Heap) AddedItems(external *Value) Values {
	if extras := h.extrasOf(external); extras != nil {
		return h.Get(extras.Items)
	}
	return nil
}

// HasAdded reports whether the program has put its values in an external or a parsed one.
func (h *Heap) HasAdded(v *Value) bool { return h.added(v) != nil }

// added is all that it has put there, as one object.
func (h *Heap) added(v *Value) Values {
	if v.Identity == nil || h.extrasOf(v) == nil {
		return nil
	}
	return Values{v.Identity.extras}
}

// Field is the identity of one of the value's fields.
func (id *Identity) Field(name string) *Identity { return obtain(&id.fields, name) }

// Root is the external value at a path, as this frame meets it at a node.
func (f *Frame) Root(node *tsgo.Node, path *surface.Path) *Value {
	v := f.Make(node, path.Key(), External)
	if v.Path == nil {
		v.Path, v.Identity = path, &Identity{}
	}
	return v
}

// Singleton is an external value that is the same wherever it is met.
func (a *Analysis) Singleton(path *surface.Path) Values {
	if a.singletons[path.Key()] == nil {
		a.singletons[path.Key()] = &Value{Kind: External, Path: path, Identity: &Identity{}}
	}
	return Values{a.singletons[path.Key()]}
}

// MaxPathDepth is far beyond the deepest member that a program names.
const MaxPathDepth = 20

type childKey struct {
	node  *tsgo.Node
	frame *Frame
	op    surface.Op
	count int32
	// name is a field's, or the key of a test.
	name string
}

// Child takes one step from an external value. It returns nothing where a loop
// or a recursion comes round to the same step, as in "x = x.parent": what lies deeper has
// been seen one level up.
func (f *Frame) Child(v *Value, step surface.Step, node *tsgo.Node) Values {
	key := childKey{node: node, op: step.Op, count: int32(step.Count), name: step.Name}
	// A field is the same on every read, but each call or item is another value.
	if step.Op != surface.Field && step.Op != surface.Await {
		key.frame = f
	}
	if known := v.children.get(key); known != nil {
		return Values{known}
	}
	for earlier := v; earlier != nil && step.Op != surface.Await; earlier = earlier.parent {
		if earlier.Node == node && earlier.Frame == f && earlier.Path.Op == step.Op && earlier.Path.Name == step.Name {
			return nil
		}
	}
	if v.Path.Depth() > MaxPathDepth {
		f.analysis.LosePath(v.Path, f.Position(node))
		return nil
	}
	f.analysis.spend(valueCost)
	child := &Value{Kind: External, Node: node, At: f.Position(node), Frame: f, parent: v, Path: v.Path.Then(step), IsVersion: v.IsVersion}
	switch step.Op {
	case surface.Field:
		child.Identity = v.Identity.Field(step.Name)
	case surface.Await:
		child.Identity = v.Identity.Field("\x00await")
	default:
		child.Identity = &Identity{}
	}
	return Values{v.children.add(key, child)}
}

// Where is the external value, known to pass a test.
func (v *Value) Where(test *surface.Test) *Value { return v.narrowed(test, test.Key()) }

func (v *Value) narrowed(test *surface.Test, testKey string) *Value {
	// In a loop, the same tests would pile up without end.
	count := 0
	for earlier := v; earlier.Path.Op == surface.Narrow && earlier.parent != nil; earlier = earlier.parent {
		if count++; earlier.name == testKey || count >= 3*maxTests {
			return v
		}
	}
	key := childKey{op: surface.Narrow, name: testKey}
	if known := v.children.get(key); known != nil {
		return known
	}
	return v.children.add(key, &Value{
		Kind: External, Node: v.Node, At: v.At, parent: v, Path: v.Path.Where(test), Identity: v.Identity, IsVersion: v.IsVersion, name: testKey,
	})
}

// withParent is the same field or test, on a parent that more is known about.
func (v *Value) withParent(parent *Value) *Value {
	if v.Path.Op == surface.Narrow {
		return parent.narrowed(v.Path.Test, v.name)
	}
	key := childKey{node: v.Node, op: surface.Field, name: v.Path.Name}
	if known := parent.children.get(key); known != nil {
		return known
	}
	moved := *v
	moved.parent, moved.Path, moved.children = parent, parent.Path.Then(v.Path.Step), table[childKey, *Value]{}
	return parent.children.add(key, &moved)
}

// unnarrowed is the external value as it was read, before any test.
func (v *Value) unnarrowed() *Value {
	for v.Path.Op == surface.Narrow && v.parent != nil {
		v = v.parent
	}
	return v
}

// isRead reports whether the value is an external member, not a result or an item of one.
func (v *Value) isRead() bool {
	return v.Kind == External && v.Node != nil && (v.Path.Unnarrowed().Op == surface.Field || v.Path.Unnarrowed().Op == surface.Root)
}

// Origin is where an external value came in: the call that returned it, or the
// place that received it. Any other value has none.
func (v *Value) Origin() files.Position {
	if v == nil || v.Kind != External {
		return files.Position{}
	}
	for v.parent != nil && v.Path.Op != surface.Call {
		v = v.parent
	}
	return v.At
}

// traits has none set for the program's own values.
func (a *Analysis) traits(v *Value) Traits {
	if v.Kind != External {
		return Traits{}
	}
	return a.host.Traits(v.Path)
}

// Read takes a field of an external value, and records the use.
func (a *Analysis) Read(v *Value, name string, node *tsgo.Node) Values {
	field := a.Child(v, surface.Step{Op: surface.Field, Name: name}, node)
	if field == nil {
		return nil
	}
	switch access, traits := node.Parent, a.traits(field[0]); {
	case traits.IsNamespace && access != nil && access.Parent != nil && access.Parent.Kind == tsgo.KindPropertyAccessExpression && access.Parent.Expression() == access:
		// In "api.group.method", the use of the method speaks for the group.
	case traits.IsMethod:
		a.RecordRead(field[0].Path, node, nil) // where the namespace came from explains nothing
	default:
		a.RecordRead(field[0].Path, node, v)
	}
	if extras := a.extrasOf(v); extras != nil {
		field = field.Plus(a.heldBy(a.Layout(name, extras).Properties))
	}
	return a.Refine(field)
}

// Await waits for promises, external or the program's own.
func (a *Analysis) Await(given Values, node *tsgo.Node) Values {
	return given.Each(func(v *Value) Values {
		switch {
		case v.Kind == Promise:
			a.Put(&a.thrown, a.Get(v.Keys))
			return a.Get(v.Result).Plus(a.changedOutOfSight(v))
		case v.Kind == Object && (v.Classes != nil || v.byName.get("then") != nil):
			return a.awaitThenable(v, node)
		case v.Kind == External && v.Path.Depth() > 0 && v.unnarrowed().Path.Op != surface.Await && v.parent != nil:
			// Only a release's types can tell whether it is a promise.
			return a.Child(v, surface.Step{Op: surface.Await}, node)
		}
		return Values{v}
	})
}

// IsCallResult is true of what an external function returned, before any await.
func (v *Value) IsCallResult() bool {
	return v.Kind == External && v.Path.Unnarrowed().Op == surface.Call
}
