package flow

import (
	"slices"
	"unicode"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/surface"
)

// The names through which elements reach other code.
const (
	childrenProp  = "children"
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

func (a *analysis) jsx(node *tsgo.Node) values {
	opening := node
	var children values
	if node.Kind != tsgo.KindJsxSelfClosingElement {
		for _, child := range node.Children().Nodes {
			if child.Kind != tsgo.KindJsxText {
				given := a.eval(child)
				children = union(children, given)
				if node.Kind == tsgo.KindJsxFragment || !a.isComponent(node) {
					a.show(given, a.position(child))
				}
			}
		}
	}
	switch node.Kind {
	case tsgo.KindJsxFragment:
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
	if node.Kind == tsgo.KindJsxElement && tag.has(functionKind) {
		a.setPart(props, assigned, childrenProp, node, union(children, a.arrayOf(node, "", children)))
	}
	return a.create(tag, values{props}, name)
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

// isComponent reports whether a tag names one of the program's own functions,
// which may do anything with its children.
func (a *analysis) isComponent(element *tsgo.Node) bool {
	name := element.AsJsxElement().OpeningElement.TagName()
	if name.Kind != tsgo.KindIdentifier {
		return false
	}
	symbol, owner := lookUp(name, name.Text(), tsgo.SymbolFlagsValue)
	return symbol != nil && a.symbol(symbol, a.frame.of(owner)).has(functionKind)
}

// callH is h(tag, props, ...children), which JSX stands for.
func (a *analysis) callH(c call) values {
	tag, props := c.argument(0), withoutNullish(c.argument(1))
	var children values
	for i := 2; i < len(c.arguments); i++ {
		if children = union(children, c.arguments[i]); !tag.has(functionKind) {
			a.show(c.arguments[i], a.position(c.nodeOf(i)))
		}
	}
	if len(props) == 0 || tag.has(functionKind) {
		merged := a.made(c.node, "props", objectKind)
		if len(props) > 0 {
			a.setPart(merged, spread, "", c.node, props)
		}
		if len(children) > 0 && tag.has(functionKind) {
			a.setPart(merged, assigned, childrenProp, c.node, union(children, a.arrayOf(c.node, "", children)))
		}
		props = values{merged}
	}
	return a.create(tag, props, c.nodeOf(0))
}

// create makes an element from a tag: an API constructor, its name, or a function.
func (a *analysis) create(tags, props values, node *tsgo.Node) values {
	result := tags.each(func(tag *value) values {
		switch {
		case tag.literal.Kind() == surface.String:
			table := a.root(node, surface.NewPath(surface.Elements, ""))
			return a.read(table, tag.literal.Text(), node).each(func(element *value) values { return a.draw(element, props, node) })
		case tag.kind == apiKind && tag.path.Start().Section == surface.Globals:
			return anyElement
		case tag.kind == apiKind:
			return a.draw(tag, props, node)
		}
		return a.call(values{tag}, call{node: node, name: node, arguments: []values{props}})
	})
	return union(anyElement, slices.DeleteFunc(slices.Clone(result), func(v *value) bool { return v.kind == unknownKind }))
}

// draw hands props to an element.
func (a *analysis) draw(element *value, props values, node *tsgo.Node) values {
	a.record(surface.Use{Path: element.path.Then(surface.Step{Op: surface.Call, Count: surface.AnyCount}), Action: surface.Invoke, At: a.position(node)})
	a.give(props, element.path.Then(surface.Step{Op: surface.Argument, Count: surface.AnyCount}), a.position(node))
	if element.path.Unnarrowed().Name == clientElement {
		a.runClient(props, node)
	}
	return anyElement
}

// show records that API values are drawn as children, through any arrays.
func (a *analysis) show(children values, at surface.Position) {
	for seen := 0; seen < len(children); seen++ {
		switch v := children[seen]; v.kind {
		case arrayKind:
			children = union(children, a.get(v.items))
		case apiKind:
			a.record(surface.Use{Path: v.path, Action: surface.Treat, As: surface.AsDrawable, At: at, Origin: v.origin()})
		}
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
