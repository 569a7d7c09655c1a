package flow

import (
	"slices"
	"unicode"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/files"
	"moddrift/surface"
)

// The names through which elements reach other code.
const (
	childrenProp  = "children"
	fragmentTag   = "Fragment"
	clientElement = "Client"
	clientModule  = "module"
	clientProps   = "props"
	// clientTable is the field of a Client module's surface that holds its elements.
	clientTable = "elements"
)

// elementsFor is the table that $.ui.resolve gives for an input.
func (a *analysis) elementsFor(input values, node *tsgo.Node) values {
	table := surface.NewPath(surface.Elements, "")
	if surfaces := a.ownField(input, surface.SurfaceField).literals(); surfaces != nil && !input.has(apiKind) {
		table = table.Where(&surface.Test{Field: surface.SurfaceField, Values: surfaces})
	} else if len(input) == 1 && input[0].kind == apiKind {
		for path := input[0].path; path.Op == surface.Narrow; path = path.Parent {
			if path.Test.Field == surface.SurfaceField {
				table = table.Where(path.Test)
			}
		}
	}
	elements := a.root(node, table)
	if len(input) == 1 && input[0].kind == apiKind {
		elements.identity = input[0].identity.field("\x00elements")
	}
	return values{elements}
}

func isElement(v *value) bool { return v.kind == apiKind && isElementPath(v.path) }

func isElementPath(path *surface.Path) bool {
	root := path.Start()
	if root.Section == surface.Elements {
		return path.Depth() == 1
	}
	return root.Section == surface.Hook && root.Name == surface.HookClient && path.Depth() == 2 && path.Unnarrowed().Parent.Unnarrowed().Name == clientTable
}

// A child is what one expression between an element's tags can be.
type child struct {
	given values
	at    files.Position
}

func (a *analysis) jsx(node *tsgo.Node) values {
	var children []child
	if node.Kind != tsgo.KindJsxSelfClosingElement {
		for _, inner := range node.Children().Nodes {
			if inner.Kind != tsgo.KindJsxText {
				children = append(children, child{a.eval(inner), a.position(inner)})
			} else if !inner.AsJsxText().ContainsOnlyTriviaWhiteSpaces {
				children = append(children, child{anyString, a.position(inner)})
			}
		}
	}
	opening := node
	switch node.Kind {
	case tsgo.KindJsxFragment:
		a.showAll(children, propsOf(surface.NewPath(surface.Globals, fragmentTag)))
		return anyElement
	case tsgo.KindJsxElement:
		opening = node.AsJsxElement().OpeningElement
	}
	name := opening.TagName()
	var tag values
	switch {
	case name.Kind == tsgo.KindJsxNamespacedName:
	case name.Kind == tsgo.KindIdentifier && name.Text() != "" && unicode.IsLower(rune(name.Text()[0])):
		tag = a.constant(name, surface.Quote(name.Text()))
	default:
		tag = a.eval(name)
	}
	props := a.object(opening, opening.Attributes().Properties())
	a.giveKey(props, name)
	return a.create(tag, values{props}, children, name)
}

// JSX lets any tag have a key, whatever its props.
const keyAttribute = "key"

var anyElementAttributes = surface.NewPath(surface.Globals, "JSX").Dot("IntrinsicAttributes")

func (a *analysis) giveKey(props *value, tag *tsgo.Node) {
	whole := surface.Use{Path: anyElementAttributes, Action: surface.Build, Value: surface.Value{Kind: surface.Object}, At: a.position(tag)}
	for _, p := range a.layoutOf(props, keyAttribute).parts {
		whole.Value.Fields = []string{keyAttribute}
		a.record(surface.Use{Path: anyElementAttributes.Dot(keyAttribute), Action: surface.Write, At: p.at})
		a.give(a.get(&p.cell), anyElementAttributes.Dot(keyAttribute), p.at)
	}
	a.record(whole)
}

// callH is h(tag, props, ...children), which JSX stands for.
func (a *analysis) callH(c call) values {
	var children []child
	for i := 2; i < len(c.arguments); i++ {
		children = append(children, child{c.arguments[i], a.position(c.nodeOf(i))})
	}
	props := withoutNullish(c.argument(1))
	if len(props) == 0 {
		props = values{a.made(c.node, "no props", objectKind)}
	}
	return a.create(c.argument(0), props, children, c.nodeOf(0))
}

// create makes an element from a tag: an API constructor, its name, or a function.
func (a *analysis) create(tags, props values, children []child, node *tsgo.Node) values {
	draw := func(element *value) values {
		a.showAll(children, propsOf(element.path))
		return a.draw(element, props, node)
	}
	result := tags.each(func(tag *value) values {
		switch {
		case tag.literal.Kind() == surface.String:
			return a.read(a.root(node, surface.NewPath(surface.Elements, "")), tag.literal.Text(), node).each(draw)
		case tag.kind == apiKind:
			return draw(tag)
		}
		return a.call(values{tag}, call{node: node, name: node, arguments: []values{a.withChildren(props, children, node)}})
	})
	return union(anyElement, slices.DeleteFunc(slices.Clone(result), func(v *value) bool { return v.kind == unknownKind }))
}

// withChildren is the props that one of the program's own components gets.
func (a *analysis) withChildren(props values, children []child, node *tsgo.Node) values {
	if children == nil {
		return props
	}
	var all values
	for _, one := range children {
		all = union(all, one.given)
	}
	merged := a.made(node, "props", objectKind)
	a.setPart(merged, spread, "", node, props)
	a.setPart(merged, assigned, childrenProp, node, union(all, a.arrayOf(node, childrenProp, all)))
	return values{merged}
}

func propsOf(element *surface.Path) *surface.Path {
	return element.Then(surface.Step{Op: surface.Argument, Count: surface.AnyCount})
}

// draw hands props to an element.
func (a *analysis) draw(element *value, props values, node *tsgo.Node) values {
	a.give(props, propsOf(element.path), a.position(node))
	if element.path.Start().Section != surface.Globals {
		a.record(surface.Use{Path: element.path.Then(surface.Step{Op: surface.Call, Count: surface.AnyCount}), Action: surface.Invoke, At: a.position(node)})
	}
	if element.path.Unnarrowed().Name == clientElement {
		a.runClient(props, node)
	}
	return anyElement
}

func (a *analysis) showAll(children []child, props *surface.Path) {
	if children != nil {
		path := props.Dot(childrenProp)
		for _, one := range children {
			a.show(one.given, path, one.at)
		}
	}
}

// show hands over children, through any arrays. h has always drawn more kinds of
// child than the types admitted, so one that is admitted only later is no error.
func (a *analysis) show(children values, path *surface.Path, at files.Position) {
	for seen := 0; seen < len(children); seen++ {
		use := surface.Use{Path: path, Action: surface.Give, At: at, Guards: surface.Defaulted}
		switch v := children[seen]; v.kind {
		case arrayKind:
			children = union(children, a.get(v.items))
			continue
		case apiKind:
			use.Value.From, use.Origin = v.path, v.origin()
		case primitiveKind:
			use.Value.Kind = v.primitive
		default:
			continue
		}
		a.record(use)
	}
}

// runClient runs the module that a Client element names.
func (a *analysis) runClient(props values, node *tsgo.Node) {
	for _, name := range a.ownField(props, clientModule) {
		if name.literal.Kind() != surface.String || name.node == nil || a.load == nil {
			a.lost = append(a.lost, Lost{a.position(node), surface.NewPath(surface.Hook, surface.HookClient)})
			continue
		}
		if name.module == nil {
			name.module = &module{}
			if file := a.load(a.fileOf(name), name.literal.Text(), name.at, false); file != nil {
				name.module = a.run(file)
			}
		}
		if name.module.frame != nil {
			client := a.export(a.run(name.module.frame.file), "default")
			a.callLater(client, node, "client", a.ownField(props, clientProps), a.singleton(apiKind, surface.NewPath(surface.Hook, surface.HookClient)))
		}
	}
}

func (a *analysis) fileOf(v *value) *File {
	for file := range a.modules {
		if file.Source == v.at.Source {
			return file
		}
	}
	return a.frame.file
}
