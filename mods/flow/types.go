package flow

import (
	"slices"
	"strconv"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/surface"
)

const maxTypeDepth = 6

// typed makes the values that a type describes, as far as they are the API's.
// They belong to the annotation at "at", though the type may be in another module.
func (a *analysis) typed(m *module, node, at *tsgo.Node, depth int) values {
	if node == nil || depth > maxTypeDepth {
		return nil
	}
	a.step()
	inner := func(node *tsgo.Node) values { return a.typed(m, node, at, depth+1) }
	role := "type" + strconv.Itoa(node.Pos())
	switch node.Kind {
	case tsgo.KindParenthesizedType, tsgo.KindTypeOperator, tsgo.KindTypeAliasDeclaration, tsgo.KindJSTypeAliasDeclaration:
		return a.typed(m, node.Type(), at, depth)
	case tsgo.KindUnionType:
		return a.typedAll(m, node.AsUnionTypeNode().Types.Nodes, at, depth)
	case tsgo.KindIntersectionType:
		return nil // the program's own half would read as the API's
	case tsgo.KindArrayType:
		if items := inner(node.AsArrayTypeNode().ElementType); items != nil {
			return a.arrayOf(at, role, items)
		}
	case tsgo.KindTypeLiteral, tsgo.KindInterfaceDeclaration:
		return a.typedObject(m, node, at, depth)
	case tsgo.KindIndexedAccessType:
		access := node.AsIndexedAccessTypeNode()
		return a.typedMember(m, access.ObjectType, access.IndexType, at, depth)
	case tsgo.KindTypeReference, tsgo.KindImportType:
		found, name := a.typeNamed(m, node)
		arguments := node.TypeArguments()
		switch {
		case found.apiName != "":
			return a.typedByAPI(m, found, arguments, at, depth)
		case found.node != nil:
			return a.typed(found.module, found.node, at, depth+1)
		case len(arguments) == 0:
		case name == "Array" || name == "ReadonlyArray":
			return a.arrayOf(at, role, inner(arguments[0]))
		case name == "Promise":
			return a.promiseOf(at, inner(arguments[0]))
		case name == "Readonly" || name == "NonNullable" || name == "Awaited":
			return inner(arguments[0])
		case name == "Pick" || name == "Omit" || name == "Partial":
			// These lack required fields on purpose, so only tables of functions are taken as they are.
			whole := inner(arguments[0])
			if name == "Pick" && len(arguments) == 2 {
				a.recordPicked(whole, arguments[1], at)
			}
			return slices.DeleteFunc(slices.Clone(whole), func(v *value) bool {
				return v.kind != apiKind || v.path.Start().Section != surface.Methods && v.path.Start().Section != surface.Elements
			})
		}
	}
	return nil
}

// recordPicked records the fields that Pick<T, keys> names.
func (a *analysis) recordPicked(whole values, keys, at *tsgo.Node) {
	names := []*tsgo.Node{keys}
	if keys.Kind == tsgo.KindUnionType {
		names = keys.AsUnionTypeNode().Types.Nodes
	}
	for _, key := range names {
		if name, isLiteral := literalType(key); isLiteral && len(whole) == 1 && whole[0].kind == apiKind && whole[0].path.Start().Section == surface.Exports {
			a.record(surface.Use{Path: whole[0].path.Dot(name), At: a.position(at), Guards: surface.Annotated})
		}
	}
}

func (a *analysis) typedAll(m *module, nodes []*tsgo.Node, at *tsgo.Node, depth int) values {
	var all values
	for _, node := range nodes {
		typed := a.typed(m, node, at, depth+1)
		isNullish := node.Kind == tsgo.KindUndefinedKeyword || node.Kind == tsgo.KindLiteralType && node.AsLiteralTypeNode().Literal.Kind == tsgo.KindNullKeyword
		if typed == nil && !isNullish {
			return nil
		}
		all = union(all, typed)
	}
	return all
}

func (a *analysis) typedObject(m *module, node, at *tsgo.Node, depth int) values {
	var result values
	for _, member := range node.Members() {
		name, isPlain := plainName(member.Name())
		if !isPlain || member.Kind != tsgo.KindPropertySignature {
			continue
		}
		if typed := a.typed(m, member.Type(), at, depth+2); typed != nil {
			result = values{a.made(at, "type"+strconv.Itoa(node.Pos()), objectKind)}
			a.setPart(result[0], assigned, name, at, typed)
		}
	}
	return result
}

// typeNamed resolves a type's name to the API, or to its declaration.
func (a *analysis) typeNamed(m *module, node *tsgo.Node) (found binding, name string) {
	if node.Kind == tsgo.KindImportType {
		imported := node.AsImportTypeNode()
		if name, _ = plainName(imported.Qualifier); name == "" || imported.Argument.Kind != tsgo.KindLiteralType {
			return binding{}, ""
		}
		return a.declarationOf(a.bindingIn(m, imported.Argument.AsLiteralTypeNode().Literal, name), 0), name
	}
	typeName := node
	if node.Kind == tsgo.KindTypeReference {
		typeName = node.AsTypeReferenceNode().TypeName
	}
	if typeName.Kind == tsgo.KindIdentifier {
		return a.declarationOf(binding{module: m, node: typeName}, 0), typeName.Text()
	}
	qualified := typeName.AsQualifiedName()
	if name = qualified.Right.Text(); qualified.Left.Kind != tsgo.KindIdentifier {
		return binding{}, name
	}
	switch namespace := a.declarationOf(binding{module: m, node: qualified.Left}, 0); {
	case namespace.apiModule != "" && namespace.apiName == "":
		return binding{apiModule: namespace.apiModule, apiName: name}, name
	case namespace.module != nil && namespace.node == nil:
		return a.declarationOf(a.exported(namespace.module, name), 0), name
	}
	return binding{}, name
}

func (a *analysis) declarationOf(found binding, depth int) binding {
	if found.node == nil || found.node.Kind != tsgo.KindIdentifier {
		return found
	}
	symbol, _ := lookUp(found.node, found.node.Text(), tsgo.SymbolFlagsType)
	if symbol == nil && a.fragment != nil && a.fragment.isExport(found.node.Text()) {
		return binding{apiModule: surface.Module, apiName: found.node.Text()}
	}
	if symbol == nil || len(symbol.Declarations) == 0 || depth > maxTypeDepth {
		return binding{}
	}
	switch declaration := symbol.Declarations[0]; declaration.Kind {
	case tsgo.KindImportSpecifier, tsgo.KindImportClause, tsgo.KindNamespaceImport:
		return a.declarationOf(a.follow(found.module, declaration), depth+1)
	default:
		return binding{module: found.module, node: declaration}
	}
}

func literalType(node *tsgo.Node) (string, bool) {
	if node == nil || node.Kind != tsgo.KindLiteralType || node.AsLiteralTypeNode().Literal.Kind != tsgo.KindStringLiteral {
		return "", false
	}
	return node.AsLiteralTypeNode().Literal.Text(), true
}

// eventParts are the API's generic types and tables that stand for a part of an event.
var eventParts = map[string]string{
	"Args": surface.EventInput, "EventOf": surface.EventInput,
	"EventResult": surface.EventResult, "ResultOf": surface.EventResult, "Chunk": surface.EventChunk,
}

// typedByAPI starts a path at a type of the API.
func (a *analysis) typedByAPI(m *module, found binding, arguments []*tsgo.Node, at *tsgo.Node, depth int) values {
	first, isLiteral := "", false
	if len(arguments) > 0 {
		first, isLiteral = literalType(arguments[0])
	}
	selected := func(path *surface.Path, field string) *surface.Path {
		if isLiteral {
			return path.Where(&surface.Test{Field: field, Values: []surface.Literal{surface.Quote(first)}})
		}
		return path
	}
	render := surface.NewPath(surface.Events, surface.RenderEvent).Dot(surface.EventInput)
	path := surface.NewPath(surface.Exports, found.apiModule+":"+found.apiName)
	switch name := found.apiName; {
	case found.apiModule != surface.Module:
	case name == engineType || name == "CoreEngineInterface":
		return a.engine()
	case name == "On":
		return a.on()
	case name == "Frozen" && len(arguments) > 0:
		return a.typed(m, arguments[0], at, depth+1)
	case name == "Next" && isLiteral:
		next := a.made(at, "next type", nextKind)
		next.path = surface.NewPath(surface.Events, first)
		next.parent = a.root(at, next.path.Dot(surface.EventInput))
		return values{next}
	case eventParts[name] != "" && isLiteral:
		path = surface.NewPath(surface.Events, first).Dot(eventParts[name])
	case name == "RenderInput":
		path = selected(render, surface.SiteField)
	case name == "RenderPropsOf" && isLiteral:
		path = selected(render, surface.SiteField).Dot("props")
	case name == "Elements" || name == "ElementTable":
		path = selected(surface.NewPath(surface.Elements, ""), surface.SurfaceField)
	case name == "ClientSurface":
		path = surface.NewPath(surface.Hook, surface.HookClient)
	}
	return values{a.root(at, path)}
}

// toolParts are the API's tables of built-in tools.
var toolParts = map[string]string{"BuiltinToolInputs": surface.ToolInput, "BuiltinToolResults": surface.ToolResult}

// typedMember is T['name'].
func (a *analysis) typedMember(m *module, object, index, at *tsgo.Node, depth int) values {
	name, isLiteral := literalType(index)
	if object.Kind == tsgo.KindTypeReference || object.Kind == tsgo.KindImportType {
		found, _ := a.typeNamed(m, object)
		if part := toolParts[found.apiName]; part != "" && isLiteral {
			return values{a.root(at, surface.NewPath(surface.Tools, name).Dot(part))}
		}
		if isTable := found.apiName == "Elements" || found.apiName == "RenderPropsOf" || found.apiName == "EventOf" || found.apiName == "ResultOf"; isTable {
			return a.typedByAPI(m, found, []*tsgo.Node{index}, at, depth)
		}
	}
	return a.typed(m, object, at, depth+1).each(func(v *value) values {
		switch {
		case v.kind != apiKind:
			return a.ownField(values{v}, name)
		case isLiteral:
			return values{a.root(at, v.path.Dot(name))}
		case index.Kind == tsgo.KindNumberKeyword:
			return values{a.root(at, v.path.Then(surface.Step{Op: surface.Item}))}
		}
		return nil
	})
}
