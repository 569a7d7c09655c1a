package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/files"
	"moddrift/surface"
)

// A value stands for everything that one place in the program can make. Values
// are made once and kept across passes, so they compare by pointer.
type value struct {
	kind valueKind
	// node and at say where the value was made or read.
	node *tsgo.Node
	at   files.Position
	// isVersion marks what is worked out from the build's version.
	isVersion bool

	// A primitive.
	primitive surface.Kind
	literal   surface.Literal
	// keyOf is the property that a string from Object.keys names.
	keyOf *tsgo.Node
	// yes and no are what a boolean's being true or false would prove.
	yes, no []proof

	// An API value; path is also the event of a next or a registration.
	path     *surface.Path
	parent   *value
	identity *identity
	children table[childKey, *value]

	// A function or a class: the scope and the context that it was made in.
	frame *frame
	made  context
	// isBusy is set while it is being looked into, which ends a cycle.
	isBusy bool
	// instances are a class's.
	instances values

	// A container. items are what a loop gets, and result what await gets.
	items, keys, result *cell
	tuple               []*cell

	// An object, in the order written.
	parts []*part
	// byName holds the named parts, and isIrregular is set if there are others.
	byName      table[string, []*part]
	isIrregular bool
	classes     values
	readPass    int
	visited     int

	// A JavaScript global such as Math.max, or a module.
	name   string
	module *module
}

type valueKind uint8

const (
	unknownKind valueKind = iota
	primitiveKind
	apiKind
	objectKind
	arrayKind
	mapKind
	promiseKind
	generatorKind
	functionKind
	classKind
	namespaceKind
	globalKind
	regexpKind
	// elementKind is a drawn element, whose props have already been judged.
	elementKind
	onKind
	registrationKind
	nextKind
	atomKind
	// resolverKind is the resolve function of a new Promise.
	resolverKind
)

// values is a set. It is never changed in place. Empty means that nothing is known to flow.
type values []*value

var (
	unknown     = values{{kind: unknownKind}}
	fromVersion = values{{kind: unknownKind, isVersion: true}}
	anyString   = values{{kind: primitiveKind, primitive: surface.String}}
	anyNumber   = values{{kind: primitiveKind, primitive: surface.Number}}
	anyBoolean  = values{{kind: primitiveKind, primitive: surface.Boolean}}
	anyRegexp   = values{{kind: regexpKind}}
	anyElement  = values{{kind: elementKind}}
)

// Past these sizes a set stops growing, and holds overflow in place of the rest.
const (
	maxPrimitives = 192
	maxValues     = 256
)

var overflow = &value{kind: unknownKind}

// A collection builds a set.
type collection struct {
	values
	// index is made once a search of the list would cost more.
	index map[*value]bool
}

func (c *collection) add(added values) {
	if len(c.values) == 0 || isPrefix(c.values, added) {
		c.values, c.index = slices.Clip(added), nil
		return
	}
	if c.index == nil && len(c.values) > 16 && len(added) > 4 {
		c.index = make(map[*value]bool, 2*len(c.values))
		for _, v := range c.values {
			c.index[v] = true
		}
	}
	for _, v := range added {
		if c.has(v) {
			continue
		}
		if len(c.values) >= maxValues || len(c.values) >= maxPrimitives && v.kind == primitiveKind {
			if v = overflow; c.has(v) {
				continue
			}
		}
		if c.values = append(c.values, v); c.index != nil {
			c.index[v] = true
		}
	}
}

func (c *collection) has(v *value) bool {
	if c.index != nil {
		return c.index[v]
	}
	return slices.Contains(c.values, v)
}

func isPrefix(short, long values) bool {
	return len(short) <= len(long) && (&short[0] == &long[0] || slices.Equal(short, long[:len(short)]))
}

func union(a, b values) values {
	if len(b) == 0 {
		return a
	}
	c := collection{values: slices.Clip(a)}
	c.add(b)
	return c.values
}

// each maps every value to a set, and joins the sets.
func (given values) each(convert func(*value) values) values {
	var c collection
	for _, v := range given {
		c.add(convert(v))
	}
	return c.values
}

func (given values) has(kind valueKind) bool {
	return slices.ContainsFunc(given, func(v *value) bool { return v.kind == kind })
}

func (given values) hasVersion() bool {
	return slices.ContainsFunc(given, func(v *value) bool { return v.isVersion })
}

// literals is nil unless every value is a literal.
func (given values) literals() []surface.Literal {
	var literals []surface.Literal
	for _, v := range given {
		if v.literal == "" {
			return nil
		}
		if !slices.Contains(literals, v.literal) {
			literals = append(literals, v.literal)
		}
	}
	return literals
}

// derived is the result of an operation that the analysis does not follow.
func derived(result values, operands ...values) values {
	if slices.ContainsFunc(operands, values.hasVersion) {
		return union(result, fromVersion)
	}
	return result
}

// A cell holds everything that a variable, a field or a container ever held.
type cell struct {
	held     values
	readPass int
	// isShared is set once a function other than its own assigns a variable.
	isShared bool
}

func (a *analysis) get(c *cell) values {
	if c == nil {
		return nil
	}
	c.readPass = a.pass
	return c.held
}

// put asks for another pass if this one has already read less.
func (a *analysis) put(c *cell, added values) {
	before := len(c.held)
	if c.held = union(c.held, added); len(c.held) > before && c.readPass == a.pass {
		a.isDirty = true
	}
	if len(c.held) > maxValues {
		for _, v := range added {
			if v.kind == apiKind && v.node != nil && !slices.Contains(c.held, v) {
				a.lost = append(a.lost, Lost{v.at, v.path})
				break
			}
		}
	}
}

type site struct {
	node *tsgo.Node
	role string
}

// made returns the one value that this frame makes at a node.
func (a *analysis) made(node *tsgo.Node, role string, kind valueKind) *value {
	key := site{node, role}
	v := a.frame.sites.get(key)
	if v == nil {
		v = &value{kind: kind, node: node, at: a.position(node)}
		if kind != primitiveKind && kind != objectKind && kind != functionKind && kind != apiKind {
			v.items, v.keys, v.result = &cell{}, &cell{}, &cell{}
		}
		a.frame.sites.set(key, v)
	}
	return v
}

// constant is the same value in every frame, so that sets of literals stay small.
func (a *analysis) constant(node *tsgo.Node, literal surface.Literal) values {
	constants := a.frame.module.constants
	if constants[node] == nil {
		constants[node] = values{{kind: primitiveKind, primitive: literal.Kind(), literal: literal, node: node, at: a.position(node)}}
	}
	return constants[node]
}

func (a *analysis) arrayOf(node *tsgo.Node, role string, items values) values {
	array := a.made(node, "array "+role, arrayKind)
	a.put(array.items, items)
	return values{array}
}

func (a *analysis) tupleOf(node *tsgo.Node, role string, elements ...values) values {
	tuple := a.made(node, "tuple "+role, arrayKind)
	for i, element := range elements {
		if i == len(tuple.tuple) {
			tuple.tuple = append(tuple.tuple, &cell{})
		}
		a.put(tuple.tuple[i], element)
		a.put(tuple.items, element)
	}
	return values{tuple}
}

func (a *analysis) promiseOf(node *tsgo.Node, result values) values {
	promise := a.made(node, "promise", promiseKind)
	a.put(promise.result, a.await(result, node))
	return values{promise}
}
