package claudecode

import (
	"strconv"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/mods/flow"
	"moddrift/surface"
)

const maxTypeDepth = 6

// A typeReader makes the values that a type describes, as far as they are the API's.
type typeReader struct {
	*host
	// module is where the type being read is written.
	module *flow.Module
	// at is the annotation, which the values belong to.
	at    *tsgo.Node
	depth int
}

// inner reads a type within this one.
func (r typeReader) inner(node *tsgo.Node) flow.Values {
	r.depth++
	return r.read(node)
}

func (r typeReader) read(node *tsgo.Node) (typed flow.Values) {
	if node == nil || r.depth > maxTypeDepth {
		return nil
	}
	role := "type" + strconv.Itoa(node.Pos())
	// An intersection gives nothing, since the mod's own half would read as the API's.
	switch r.Step(); node.Kind {
	case tsgo.KindParenthesizedType, tsgo.KindTypeOperator, tsgo.KindTypeAliasDeclaration, tsgo.KindJSTypeAliasDeclaration:
		return r.read(node.Type())
	case tsgo.KindUnionType:
		// Usage | undefined is the API's, and Usage | Mine is not.
		for _, arm := range armsOf(node) {
			one := r.inner(arm)
			isNullish := arm.Kind == tsgo.KindUndefinedKeyword || arm.Kind == tsgo.KindLiteralType && arm.AsLiteralTypeNode().Literal.Kind == tsgo.KindNullKeyword
			if one == nil && !isNullish {
				return nil
			}
			typed = typed.Plus(one)
		}
	case tsgo.KindArrayType:
		if items := r.inner(node.AsArrayTypeNode().ElementType); items != nil {
			return r.ArrayOf(r.at, role, items)
		}
	case tsgo.KindTypeLiteral, tsgo.KindInterfaceDeclaration:
		r.depth++ // objects branch, so they count double
		for _, member := range node.Members() {
			if name, isPlain := flow.PlainName(member.Name()); isPlain && member.Kind == tsgo.KindPropertySignature {
				if field := r.inner(member.Type()); field != nil {
					typed = r.ObjectWith(r.at, role, name, field)
				}
			}
		}
	case tsgo.KindIndexedAccessType:
		return r.readMember(node.AsIndexedAccessTypeNode().ObjectType, node.AsIndexedAccessTypeNode().IndexType)
	case tsgo.KindTypeReference, tsgo.KindImportType:
		switch found, arguments := r.typeNamed(r.module, node), node.TypeArguments(); {
		case found.Name != "":
			return r.readAPIType(found, arguments...)
		case found.Node != nil:
			r.module = found.Module
			return r.inner(found.Node)
		case len(arguments) > 0:
			return r.readStandardType(found.Free, role, arguments)
		}
	}
	return typed
}

func (r typeReader) readStandardType(name, role string, arguments []*tsgo.Node) flow.Values {
	switch name {
	case "Array", "ReadonlyArray":
		return r.ArrayOf(r.at, role, r.inner(arguments[0]))
	case "Promise":
		return r.PromiseOf(r.at, r.inner(arguments[0]))
	case "Readonly", "NonNullable", "Awaited":
		return r.inner(arguments[0])
	case "Pick", "Omit", "Partial":
		whole := r.inner(arguments[0])
		if name == "Pick" && len(arguments) == 2 && whole.IsOne(flow.External) && whole[0].Path.Start().Section == surface.Exports {
			// Pick<Usage, 'cost'> stops compiling when the field goes.
			for _, key := range armsOf(arguments[1]) {
				if field, isLiteral := literalType(key); isLiteral {
					r.Record(surface.Use{Path: whole[0].Path.Dot(field), At: r.Position(r.at), Guards: surface.Annotated})
				}
			}
		}
		// These lack required fields on purpose, so only $ and the elements are taken as they are.
		return whole.Only(flow.External).Without(func(v *flow.Value) bool {
			return v.Path.Start().Section != surface.Methods && v.Path.Start().Section != surface.Elements
		})
	}
	return nil
}

func armsOf(node *tsgo.Node) []*tsgo.Node {
	if node.Kind == tsgo.KindUnionType {
		return node.AsUnionTypeNode().Types.Nodes
	}
	return []*tsgo.Node{node}
}

// literalType reads the first of some types, if it is a string literal.
func literalType(nodes ...*tsgo.Node) (string, bool) {
	if len(nodes) == 0 || nodes[0].Kind != tsgo.KindLiteralType || nodes[0].AsLiteralTypeNode().Literal.Kind != tsgo.KindStringLiteral {
		return "", false
	}
	return nodes[0].AsLiteralTypeNode().Literal.Text(), true
}

// eventParts are the API's generic types and tables that stand for a part of an event.
var eventParts = map[string]string{
	"Args": surface.EventInput, "EventOf": surface.EventInput,
	"EventResult": surface.EventResult, "ResultOf": surface.EventResult, "Chunk": surface.EventChunk,
}

// readAPIType starts a path at a type of the API. One that stands for a member
// starts there, so that Args<'turn.start'> has the same findings as that hook's e.
func (r typeReader) readAPIType(found flow.Binding, arguments ...*tsgo.Node) flow.Values {
	first, isLiteral := literalType(arguments...)
	selected := func(path *surface.Path, field string) *surface.Path {
		if isLiteral {
			return path.Where(&surface.Test{Field: field, Values: []surface.Literal{surface.Quote(first)}})
		}
		return path
	}
	path, event := found.Path(), surface.NewPath(surface.Events, first)
	render := surface.NewPath(surface.Events, surface.RenderEvent).Dot(surface.EventInput)
	switch name := found.Name; {
	case found.Specifier != surface.Module:
	case name == surface.EngineType || name == "CoreEngineInterface":
		return r.engine
	case name == "On":
		return r.on
	case name == "Frozen" && len(arguments) > 0:
		return r.inner(arguments[0])
	case name == "Next" && isLiteral:
		return next{host: r.host, event: event, input: r.Root(r.at, event.Dot(surface.EventInput))}.value(r.Make(r.at, "next type", flow.Native))
	case eventParts[name] != "" && isLiteral:
		path = event.Dot(eventParts[name])
	case name == "RenderInput":
		path = selected(render, surface.SiteField)
	case name == "RenderPropsOf" && isLiteral:
		path = selected(render, surface.SiteField).Dot("props")
	case name == "Elements" || name == "ElementTable":
		path = selected(allElements, surface.SurfaceField)
	case name == "ClientSurface":
		path = clientSurface
	}
	return r.valueAt(path)
}

func (r typeReader) valueAt(path *surface.Path) flow.Values { return flow.Values{r.Root(r.at, path)} }

// readMember reads T['name'] and T[number].
func (r typeReader) readMember(object, index *tsgo.Node) flow.Values {
	name, isLiteral := literalType(index)
	switch table := r.typeNamed(r.module, object); {
	case table.Name == "BuiltinToolInputs" && isLiteral:
		return r.valueAt(surface.NewPath(surface.Tools, name).Dot(surface.ToolInput))
	case table.Name == "BuiltinToolResults" && isLiteral:
		return r.valueAt(surface.NewPath(surface.Tools, name).Dot(surface.ToolResult))
	case table.Name == "Elements" || table.Name == "RenderPropsOf" || table.Name == "EventOf" || table.Name == "ResultOf":
		return r.readAPIType(table, index) // these take in brackets what the others take as an argument
	}
	return r.inner(object).Each(func(v *flow.Value) flow.Values {
		switch {
		case v.Kind != flow.External:
			return r.OwnField(flow.Values{v}, name)
		case isLiteral:
			return r.valueAt(v.Path.Dot(name))
		case index.Kind == tsgo.KindNumberKeyword:
			return r.valueAt(v.Path.Then(surface.Step{Op: surface.Item}))
		}
		return nil
	})
}
