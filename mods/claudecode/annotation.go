package claudecode

import (
	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/files"
	"moddrift/mods/flow"
	"moddrift/surface"
)

// Annotate lets a type speak for a value that the analysis has lost track of,
// and holds the mod's own objects against it.
func (h *host) Annotate(given flow.Values, annotation *tsgo.Node) flow.Values {
	if annotation == nil {
		return given
	}
	isLost := given.Has(flow.Unknown) && !given.Any(func(v *flow.Value) bool { return v.Kind != flow.Unknown && !v.IsNullish() })
	isData := given.Any(func(v *flow.Value) bool {
		return v.Kind == flow.Object || v.Kind == flow.Array || v.Kind == flow.Promise || v.Kind == flow.External && v.Path.Depth() > 0
	})
	if !isLost && !isData {
		return given
	}
	typed, at := typeReader{h, h.Module, annotation, 0}.read(annotation), h.Position(annotation)
	switch around := annotation.Parent; {
	case isLost && len(typed) > 0:
		// export function describe(usage: SessionUsage), which nothing here calls
		if h.Trace != nil {
			return typed.Plus(given) // what it was made from still counts
		}
		return typed.From(given)
	case tsgo.IsAssertionExpression(around):
		// e.input as BuiltinToolInputs['Bash']: the API leaves it untyped, so the cast says whose it is.
		if given.Has(flow.External) && typed.IsOne(flow.External) && typed[0].Path.Start().Section == surface.Tools {
			return given.Plus(typed)
		}
	case around.Kind == tsgo.KindParameter:
		// The caller's own objects are judged where they reach the API, if they do.
		if typed.IsOne(flow.External) {
			saved := h.Guards
			h.Guards |= surface.Annotated
			h.Give(given.Only(flow.External), typed[0].Path, at)
			h.Guards = saved
		}
	case !h.IsTentative:
		if typed.IsOne(flow.External) && typed[0].Path.Start().Section == surface.Exports {
			h.Give(given.Without(func(v *flow.Value) bool { return !v.IsCallResult() }), typed[0].Path, at) // const usage: SessionUsage = $.session.usage()
		}
		// const request: ModelRequest = { ... } speaks only if the object is not followed to the API itself.
		h.IsTentative = true
		h.holdAgainst(given, typed, at, 0)
		h.IsTentative = false
	}
	return given
}

// holdAgainst gives objects to the API's types within a type, such as { rows: Row[] }.
func (h *host) holdAgainst(given, typed flow.Values, at files.Position, depth int) {
	if len(typed) != 1 || depth > maxTypeDepth {
		return
	}
	for _, v := range given {
		switch t := typed[0]; {
		case t.Kind == flow.External && v.Kind == flow.Object && t.Path != surface.Engine && t.Path.Start().Section != surface.Elements:
			h.Give(flow.Values{v}, t.Path, at) // a stand-in for $ or for the elements is partial on purpose
		case t.Kind == flow.Array && v.Kind == flow.Array:
			h.holdAgainst(h.Get(v.Items), h.Get(t.Items), at, depth+1)
		case t.Kind == flow.Object && v.Kind == flow.Object:
			for _, field := range h.Layout("", t).Properties {
				h.holdAgainst(h.OwnField(flow.Values{v}, field.Name), h.Get(field.Cell), at, depth+1)
			}
		case t.Kind == flow.Promise:
			h.holdAgainst(flow.Values{v}.Plus(h.Get(v.Result)), h.Get(t.Result), at, depth+1)
		}
	}
}

// Adopt calls an uncalled function whose type says that Claude Code will:
//
//	export const guard: Hook<'tool.call'> = ($, e, next) => ...
func (h *host) Adopt(function *flow.Value) bool {
	node, functions := function.Node, flow.Values{function}
	annotation := node.FunctionLikeData().FullSignature // a JSDoc @type
	for around := node.Parent; annotation == nil && (tsgo.IsOuterExpression(around, tsgo.OEKAll) || around.Kind == tsgo.KindVariableDeclaration); around = around.Parent {
		annotation = around.Type()
	}
	if annotation == nil || annotation.Kind != tsgo.KindTypeReference && annotation.Kind != tsgo.KindImportType {
		return h.fragment != nil && h.fragment.callByConvention(function)
	}
	switch h.typeNamed(h.Module, annotation).Name {
	case "Register":
		h.register(functions, node)
	case "ClientModule":
		h.callLater(functions, node, "client", flow.Anything, h.Singleton(clientSurface))
	case "Hook", "HookOf", "HookFor", "MatchedHook", "StreamHook":
		event, isLiteral := literalType(annotation.TypeArguments()...)
		if !isLiteral {
			event = "*"
		}
		(&registration{host: h, event: surface.NewPath(surface.Events, event)}).run(functions, node, nil)
	default:
		return false
	}
	return true
}

// Parameter guesses only in a doc, where "function show($) {...}" can mean nothing else.
func (h *host) Parameter(name *tsgo.Node) flow.Values {
	if h.fragment != nil && (flow.IsNamed(name, "$") || flow.IsNamed(name, surface.HookOn)) {
		return h.fragment.byConvention(name.Text(), name)
	}
	return flow.Anything
}

// typeNamed also takes a doc to have imported the API's types that it names.
func (h *host) typeNamed(module *flow.Module, node *tsgo.Node) flow.Binding {
	found := module.TypeNamed(node)
	if h.fragment != nil && found.Free != "" && h.fragment.has(surface.Exports, surface.Module+":"+found.Free) {
		return flow.Binding{Specifier: surface.Module, Name: found.Free}
	}
	return found
}
