package claudecode

import (
	"unicode"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/files"
	"moddrift/mods/flow"
	"moddrift/surface"
)

const childrenProp = "children"

var (
	// allElements is the element tables of all surfaces.
	allElements = surface.NewPath(surface.Elements, "")
	// clientSurface is the second parameter of a Client module.
	clientSurface = surface.NewPath(surface.Hook, surface.HookClient)
	// JSX lets any tag have a key, whatever its props.
	anyElementsAttributes = surface.NewPath(surface.Globals, "JSX").Dot("IntrinsicAttributes")
	anyElementsKey        = anyElementsAttributes.Dot("key")
	// drawn is any element whose props have been handed over.
	drawn = flow.Values{{Kind: flow.Native}}
)

// resolveElements is $.ui.resolve(e), which gives the elements of the surface being drawn on.
func (h *host) resolveElements(c flow.Call, result flow.Values) flow.Values {
	input, path := c.Arg(0), allElements
	if input.IsOne(flow.External) {
		// if (e.surface === 'terminal') $.ui.resolve(e)
		for known := input[0].Path; known.Op == surface.Narrow; known = known.Parent {
			if known.Test.Field == surface.SurfaceField {
				path = path.Where(known.Test)
			}
		}
	} else if surfaces := h.OwnField(input, surface.SurfaceField).Literals(); surfaces != nil && !input.Has(flow.External) {
		path = path.Where(&surface.Test{Field: surface.SurfaceField, Values: surfaces})
	}
	table := flow.Values{h.Root(c.Node, path)}
	if input.IsOne(flow.External) {
		// One e has one table, so a test on the table of one call holds for another's.
		table[0].Identity = input[0].Identity.Field("\x00elements")
	}
	// Some releases return a promise and some do not, so the code says which it counts on.
	switch around := flow.Parent(c.Node); {
	case around.Kind == tsgo.KindPropertyAccessExpression && around.Name().Text() == "then":
		h.Field(result, "then", around.Name())
		return h.PromiseOf(c.Node, table)
	case around.Kind != tsgo.KindAwaitExpression:
		h.Treat(result, surface.AsSettled, c.Callee)
	}
	return table
}

// isElement reports whether a path is a member of a resolved table, or of a Client module's surface.elements.
func isElement(path *surface.Path) bool {
	if path.Start().Section == surface.Elements {
		return path.Depth() == 1
	}
	return path.Start() == clientSurface && path.Depth() == 2 && path.Unnarrowed().Parent.Unnarrowed().Name == "elements"
}

func isKeyAttribute(p *flow.Property) bool {
	return p.Name == anyElementsKey.Name && p.Node.Parent.Kind == tsgo.KindJsxAttribute
}

// A child is what one expression between an element's tags can be.
type child struct {
	values flow.Values
	at     files.Position
}

func (h *host) JSX(node *tsgo.Node) flow.Values {
	var children []child
	if node.Kind != tsgo.KindJsxSelfClosingElement {
		for _, inner := range node.Children().Nodes {
			if inner.Kind != tsgo.KindJsxText {
				children = append(children, child{h.Eval(inner), h.Position(inner)})
			} else if !inner.AsJsxText().ContainsOnlyTriviaWhiteSpaces {
				children = append(children, child{h.jsxText(inner), h.Position(inner)})
			}
		}
	}
	switch node.Kind {
	case tsgo.KindJsxFragment:
		h.giveChildren(children, surface.NewPath(surface.Globals, "Fragment"))
		return drawn
	case tsgo.KindJsxElement:
		node = node.AsJsxElement().OpeningElement
	}
	name := node.TagName()
	var tag flow.Values
	if name.Kind == tsgo.KindIdentifier && name.Text() != "" && unicode.IsLower(rune(name.Text()[0])) {
		tag = h.Constant(name, surface.Quote(name.Text())) // <box> is h('box')
	} else if name.Kind != tsgo.KindJsxNamespacedName {
		tag = h.Eval(name)
	}
	props := h.EvalObject(node, node.Attributes().Properties())
	attributes := surface.Use{Path: anyElementsAttributes, Action: surface.Build, Value: surface.Value{Kind: surface.Object}, At: h.Position(name)}
	for _, p := range h.Layout(anyElementsKey.Name, props...).Properties {
		attributes.Value.Fields = []string{anyElementsKey.Name}
		h.Record(surface.Use{Path: anyElementsKey, Action: surface.Write, At: p.At})
		h.Give(h.Get(p.Cell), anyElementsKey, p.At)
	}
	h.Record(attributes)
	return h.create(tag, props, children, name)
}

// callFactory is h(tag, props, ...children), which JSX stands for.
func (h *host) callFactory(c flow.Call) flow.Values {
	var children []child
	for i := 2; i < len(c.Args); i++ {
		children = append(children, child{c.Args[i], h.Position(c.ArgNode(i))})
	}
	props := c.Arg(1).Without((*flow.Value).IsNullish)
	if len(props) == 0 {
		props = flow.Values{h.Make(c.Node, "no props", flow.Object)}
	}
	return h.create(c.Arg(0), props, children, c.ArgNode(0))
}

// create makes an element from a tag: one of the API's, its name, or the mod's own component.
func (h *host) create(tags, props flow.Values, children []child, node *tsgo.Node) flow.Values {
	draw := func(element *flow.Value) flow.Values {
		h.giveChildren(children, element.Path)
		return h.draw(element, props, node)
	}
	return drawn.Plus(tags.Each(func(tag *flow.Value) flow.Values {
		switch {
		case tag.Literal.Kind() == surface.String:
			return h.Read(h.Root(node, allElements), tag.Literal.Text(), node).Each(draw)
		case tag.Kind == flow.External:
			return draw(tag)
		}
		return h.Invoke(flow.Values{tag}, flow.NewCall(node, "", h.withChildren(props, children, node)))
	}).Without(func(v *flow.Value) bool { return v.Kind == flow.Unknown }))
}

// withChildren is the props that one of the mod's own components gets. Its
// children may be one child or an array of them.
func (h *host) withChildren(props flow.Values, children []child, node *tsgo.Node) flow.Values {
	if children == nil {
		return props
	}
	var all flow.Values
	for _, one := range children {
		all = all.Plus(one.values)
	}
	h.Set(h.Make(node, "props", flow.Object), flow.Spread, "", node, props)
	return h.ObjectWith(node, "props", childrenProp, all.Plus(h.ArrayOf(node, childrenProp, all)))
}

// draw hands props to an element.
func (h *host) draw(element *flow.Value, props flow.Values, node *tsgo.Node) flow.Values {
	defer h.traceElement(element, props, node)()
	h.Give(props, element.Path.Argument(0), h.Position(node))
	if element.Path.Start().Section != surface.Globals {
		h.Record(surface.Use{Path: element.Path.Result(), Action: surface.Invoke, At: h.Position(node)})
	}
	if element.Path.Unnarrowed().Name == "Client" {
		h.runClient(props, node)
	}
	return drawn
}

func (h *host) giveChildren(children []child, element *surface.Path) {
	for _, one := range children {
		h.giveChild(one, element.Argument(0))
	}
}

// giveChild hands over a child, through any arrays. h has always drawn more kinds
// of child than the types admitted, so one that is admitted only later is no error.
func (h *host) giveChild(one child, props *surface.Path) {
	h.traceText(one.values)
	for i := 0; i < len(one.values); i++ {
		switch v := one.values[i]; v.Kind {
		case flow.Array:
			one.values = one.values.Plus(h.Get(v.Items))
		case flow.Object:
			if h.OwnField(flow.Values{v}, "type").Literals() != nil { // { type: 'Text', props }, a node built by hand
				h.Give(flow.Values{v}, props.Dot(childrenProp), one.at)
			}
		case flow.Unknown:
			if (flow.Values{v}).IsUntraced() {
				h.LosePath(props.Dot(childrenProp), one.at)
			}
		case flow.External, flow.Primitive:
			value := surface.Value{Kind: v.Type, From: v.Path}
			h.Record(surface.Use{Path: props.Dot(childrenProp), Action: surface.Give, Value: value, At: one.at, Origin: v.Origin(), Guards: surface.Defaulted})
		}
	}
}

// runClient runs the module that <Client module="./view.js" props={...} /> names.
func (h *host) runClient(props flow.Values, node *tsgo.Node) {
	for _, name := range h.OwnField(props, "module") {
		if name.Literal.Kind() != surface.String {
			h.LosePath(clientSurface, h.Position(node))
		} else if module := name.Frame.Import(name.Node, name.Literal.Text(), false); module != nil {
			h.callLater(module.Export("default"), node, "client", h.OwnField(props, "props"), h.Singleton(clientSurface))
		}
	}
}
