package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/files"
	"moddrift/surface"
)

// engineType is the type of $.
const engineType = "EngineInterface"

// annotate lets a type speak for a value that the analysis has lost track of,
// and holds the program's own objects against it.
func (a *analysis) annotate(given values, annotation *tsgo.Node) values {
	isLost := len(given) > 0 && !slices.ContainsFunc(given, func(v *value) bool { return v.kind != unknownKind && !v.primitive.IsNullish() })
	isData := slices.ContainsFunc(given, func(v *value) bool {
		return v.kind == objectKind || v.kind == arrayKind || v.kind == promiseKind || v.kind == apiKind && v.path.Depth() > 0
	})
	if annotation == nil || !isLost && !isData {
		return given
	}
	typed := a.typed(a.frame.module, annotation, annotation, 0)
	if isLost && given.has(unknownKind) && len(typed) > 0 {
		return union(typed, derived(nil, given))
	}
	// The API leaves a tool's input and output untyped, so a cast says whose they are.
	if isCast(annotation.Parent) && given.has(apiKind) && len(typed) == 1 && typed[0].kind == apiKind && typed[0].path.Start().Section == surface.Tools {
		return union(given, typed)
	}
	if annotation.Parent.Kind == tsgo.KindParameter {
		// The caller's own objects are judged where they reach the API, if they do.
		if len(typed) == 1 && typed[0].kind == apiKind {
			saved := a.guards
			a.guards |= surface.Annotated
			a.give(slices.DeleteFunc(slices.Clone(given), func(v *value) bool { return v.kind != apiKind }), typed[0].path, a.position(annotation))
			a.guards = saved
		}
	} else if !isCast(annotation.Parent) && !a.isAnnotation {
		a.isAnnotation = true
		a.holdAgainst(given, typed, a.position(annotation), 0)
		a.isAnnotation = false
	}
	return given
}

func isCast(node *tsgo.Node) bool {
	return node.Kind == tsgo.KindAsExpression || node.Kind == tsgo.KindTypeAssertionExpression
}

func (a *analysis) holdAgainst(given, typed values, at files.Position, depth int) {
	if len(typed) != 1 || depth > maxTypeDepth {
		return
	}
	for _, v := range given {
		switch t := typed[0]; {
		case t.kind == apiKind && v.kind == objectKind && t.path != surface.Engine && t.path.Start().Section != surface.Elements:
			a.give(values{v}, t.path, at)
		case t.kind == arrayKind && v.kind == arrayKind:
			a.holdAgainst(a.get(v.items), a.get(t.items), at, depth+1)
		case t.kind == objectKind && v.kind == objectKind:
			for _, field := range t.parts {
				a.holdAgainst(a.ownField(values{v}, field.name), a.get(&field.cell), at, depth+1)
			}
		case t.kind == promiseKind:
			a.holdAgainst(union(values{v}, a.get(v.result)), a.get(t.result), at, depth+1)
		}
	}
}

// callAsAnnotated calls an uncalled function whose type says that the engine will.
func (a *analysis) callAsAnnotated(function *value) bool {
	annotation := function.node.FunctionLikeData().FullSignature
	for around := function.node.Parent; annotation == nil && (isWrapper(around) || around.Kind == tsgo.KindVariableDeclaration); around = around.Parent {
		annotation = around.Type()
	}
	if annotation == nil || annotation.Kind != tsgo.KindTypeReference && annotation.Kind != tsgo.KindImportType {
		return a.fragment != nil && a.callByConvention(function)
	}
	found, _ := a.typeNamed(a.frame.module, annotation)
	event, isLiteral := "", false
	if arguments := annotation.TypeArguments(); len(arguments) > 0 {
		event, isLiteral = literalType(arguments[0])
	}
	switch found.apiName {
	case "Register":
		a.register(values{function}, function.node)
	case "ClientModule":
		a.callLater(values{function}, function.node, "client", unknown, a.singleton(apiKind, surface.NewPath(surface.Hook, surface.HookClient)))
	case "Hook", "HookOf", "HookFor", "MatchedHook", "StreamHook":
		if !isLiteral {
			event = "*"
		}
		a.runHooks(values{function}, &value{path: surface.NewPath(surface.Events, event)}, function.node)
	default:
		return false
	}
	return true
}

// guessParameter is the value of an uncalled function's parameter.
func (a *analysis) guessParameter(parameter *tsgo.Node) values {
	if name := parameter.Name(); a.fragment != nil && name.Kind == tsgo.KindIdentifier && (name.Text() == "$" || name.Text() == surface.HookOn) {
		return a.byConvention(name)
	}
	return unknown
}

// recordQualifiedTypes records the API's types that are named without being imported.
func (a *analysis) recordQualifiedTypes(file *File) {
	for _, node := range file.qualified {
		if node.Kind == tsgo.KindQualifiedName && node.Parent.Kind != tsgo.KindTypeReference {
			continue
		}
		isDirect := node.Kind == tsgo.KindQualifiedName || node.AsImportTypeNode().Argument.Kind == tsgo.KindLiteralType
		if found, _ := a.typeNamed(a.frame.module, node); isDirect && found.apiName != "" {
			a.record(surface.Use{Path: surface.NewPath(surface.Exports, found.apiModule+":"+found.apiName), At: a.position(node)})
		}
	}
}
