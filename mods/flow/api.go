package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/files"
	"moddrift/surface"
)

// An identity is one run-time value of the API, however often it is read and
// narrowed. A test on e.tool in one place then tells about e in another.
type identity struct {
	fields table[string, *identity]
}

func (id *identity) field(name string) *identity {
	field := id.fields.get(name)
	if field == nil {
		field = &identity{}
		id.fields.set(name, field)
	}
	return field
}

type childKey struct {
	node  *tsgo.Node
	frame *frame
	step  surface.Step
	test  string
}

// root is the API value at the start of a path, as met at a node.
func (a *analysis) root(node *tsgo.Node, path *surface.Path) *value {
	v := a.made(node, path.Key(), apiKind)
	if v.path == nil {
		v.path, v.identity = path, &identity{}
	}
	return v
}

// engine is $, which is the same value wherever it is met.
func (a *analysis) engine() values { return a.singleton(apiKind, surface.Engine) }

func (a *analysis) singleton(kind valueKind, path *surface.Path) values {
	if a.roots[path.Key()] == nil {
		a.roots[path.Key()] = &value{kind: kind, path: path, identity: &identity{}}
	}
	return values{a.roots[path.Key()]}
}

// maxPathDepth is far beyond the deepest member that a mod names.
const maxPathDepth = 20

// child takes one step from an API value. It returns nothing where a loop or a
// recursion comes round to the same step again.
func (a *analysis) child(v *value, step surface.Step, node *tsgo.Node) values {
	key := childKey{node: node, step: step}
	if step.Op != surface.Field && step.Op != surface.Await {
		key.frame = a.frame
	}
	if known := v.children.get(key); known != nil {
		return values{known}
	}
	for earlier := v; earlier != nil; earlier = earlier.parent {
		if earlier.node == node && earlier.path.Op == step.Op && earlier.path.Name == step.Name && step.Op != surface.Await || v.path.Depth() > maxPathDepth {
			return nil
		}
	}
	next := &value{kind: apiKind, node: node, at: a.position(node), parent: v, path: v.path.Then(step), isVersion: v.isVersion}
	switch step.Op {
	case surface.Field:
		next.identity = v.identity.field(step.Name)
	case surface.Await:
		next.identity = v.identity.field("\x00await")
	default:
		next.identity = &identity{}
	}
	next.isVersion = next.isVersion || step.Op == surface.Call && isMethod(v, surface.VersionMethod)
	return values{v.adopt(key, next)}
}

func (v *value) adopt(key childKey, child *value) *value {
	v.children.set(key, child)
	return child
}

// narrowed is the API value, known to pass a test.
func (v *value) narrowed(test *surface.Test, testKey string) *value {
	count := 0
	for earlier := v; earlier.path.Op == surface.Narrow && earlier.parent != nil; earlier = earlier.parent {
		if count++; earlier.name == testKey || count >= 3*maxTests {
			return v
		}
	}
	key := childKey{test: testKey}
	if known := v.children.get(key); known != nil {
		return known
	}
	return v.adopt(key, &value{
		kind: apiKind, node: v.node, at: v.at, parent: v, path: v.path.Where(test), identity: v.identity, isVersion: v.isVersion, name: testKey,
	})
}

// under is the same field or test, on a parent that more is known about.
func (v *value) under(parent *value) *value {
	if v.path.Op == surface.Narrow {
		return parent.narrowed(v.path.Test, v.name)
	}
	key := childKey{node: v.node, step: v.path.Step}
	if known := parent.children.get(key); known != nil {
		return known
	}
	moved := *v
	moved.parent, moved.path, moved.children = parent, parent.path.Then(v.path.Step), table[childKey, *value]{}
	return parent.adopt(key, &moved)
}

// bare is the API value as it was read, before any test.
func (v *value) bare() *value {
	for v.path.Op == surface.Narrow && v.parent != nil {
		v = v.parent
	}
	return v
}

// isRead reports whether the value is a member as read, not a result or an item of one.
func (v *value) isRead() bool {
	if v.kind != apiKind || v.node == nil {
		return false
	}
	op := v.path.Unnarrowed().Op
	return op == surface.Field || op == surface.Root
}

// origin is where the value left the API: the call that returned it, or the
// hook that received it.
func (v *value) origin() files.Position {
	for v.parent != nil && v.path.Op != surface.Call {
		v = v.parent
	}
	return v.at
}

// methodName is the $.noun.method that the value is, or empty.
func methodName(v *value) string {
	if v.kind != apiKind {
		return ""
	}
	return v.path.MethodName()
}

func isMethod(v *value, name string) bool { return methodName(v) == name }

// read takes a field of an API value, and records the use.
func (a *analysis) read(v *value, name string, node *tsgo.Node) values {
	field := a.child(v, surface.Step{Op: surface.Field, Name: name}, node)
	if field == nil {
		return nil
	}
	// In $.noun.method the method speaks for the noun.
	access := node.Parent
	isNounOfMethod := v.path.Unnarrowed() == surface.Engine && access != nil && access.Parent != nil &&
		access.Parent.Kind == tsgo.KindPropertyAccessExpression && access.Parent.Expression() == access
	if !isNounOfMethod {
		use := surface.Use{Path: field[0].path, At: field[0].at}
		if !use.Path.IsMethod() {
			use.Origin = v.origin()
		}
		a.record(use).node = node
	}
	return a.refine(field)
}

// await waits for promises, the API's and the program's own.
func (a *analysis) await(given values, node *tsgo.Node) values {
	return given.each(func(v *value) values {
		switch {
		case v.kind == promiseKind:
			return a.get(v.result)
		case v.kind == apiKind && v.path.Depth() > 0 && v.bare().path.Op != surface.Await && v.parent != nil:
			return a.child(v, surface.Step{Op: surface.Await}, node)
		}
		return values{v}
	})
}

// itemsOf is what a loop over the values gets.
func (a *analysis) itemsOf(given values, node *tsgo.Node) values {
	return given.each(func(v *value) values {
		switch v.kind {
		case apiKind:
			return a.child(v, surface.Step{Op: surface.Item}, node)
		case mapKind:
			return a.tupleOf(node, "entry", a.get(v.keys), a.get(v.items))
		case arrayKind, generatorKind, promiseKind:
			return a.get(v.items)
		case primitiveKind:
			if v.primitive.IsNullish() {
				return nil
			}
		}
		return derived(unknown, values{v})
	})
}

// iterate is itemsOf, for code that throws unless the values are lists.
func (a *analysis) iterate(given values, node *tsgo.Node) values {
	a.treat(given, surface.AsList, node)
	return a.itemsOf(given, node)
}

// callAPI calls a function of the API, and hands over the arguments.
func (a *analysis) callAPI(callee *value, c call) values {
	count := len(c.arguments)
	if c.hasSpread {
		count = surface.AnyCount
	}
	if isElement(callee) {
		return a.draw(callee, c.argument(0), c.name)
	}
	// The tool named in an argument also decides the result.
	if tools := a.ownField(c.argument(0), surface.ToolField).literals(); tools != nil && callee.path.Start().Section != surface.Globals {
		test := &surface.Test{Field: surface.ToolField, Values: tools}
		callee = callee.narrowed(test, test.Key())
	}
	result := a.child(callee, surface.Step{Op: surface.Call, Count: count}, c.name)
	if result == nil {
		return nil
	}
	a.record(surface.Use{Path: result[0].path, Action: surface.Invoke, At: a.position(c.name)})
	a.noteImplied(methodName(callee), c)
	if special, isSpecial := a.callSpecial(callee, c, result); isSpecial {
		return special
	}
	a.giveArguments(callee, c, count)
	return result
}

func (a *analysis) giveArguments(callee *value, c call, count int, except ...int) {
	for i, argument := range c.arguments {
		if !slices.Contains(except, i) {
			path := callee.path.Then(surface.Step{Op: surface.Argument, Position: i, Count: count})
			a.give(argument, path, a.position(c.nodeOf(i)))
		}
	}
}

// callSpecial handles the calls through which a mod gets more of the API, or
// gets its own values back.
func (a *analysis) callSpecial(callee *value, c call, result values) (values, bool) {
	name := methodName(callee)
	if root := callee.path.Unnarrowed(); root.Op == surface.Root && root.Section == surface.Exports {
		name = root.Name
	}
	switch name {
	case surface.ResolveMethod:
		a.giveArguments(callee, c, result[0].path.Count)
		elements := a.elementsFor(c.argument(0), c.node)
		switch around := holder(c.node); {
		case around.Kind == tsgo.KindPropertyAccessExpression && around.Name().Text() == "then":
			a.field(result, "then", around.Name())
			return a.promiseOf(c.node, elements), true
		case around.Kind != tsgo.KindAwaitExpression:
			a.treat(result, surface.AsSettled, c.name)
		}
		return elements, true
	case testFunction:
		last := len(c.arguments) - 1
		a.giveArguments(callee, c, result[0].path.Count, last)
		a.callLater(c.argument(last), c.node, "test", a.singleton(apiKind, surface.NewPath(surface.Exports, surface.TestEngine)), a.on())
		return result, true
	}
	return a.callState(name, callee, c, result)
}

const testFunction = surface.TestingModule + ":test"
