package claudecode

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/mods/flow"
	"moddrift/surface"
)

// The functions that are more than a path.
const (
	stateGet = "$.state.get"
	stateSet = "$.state.set"
	storeGet = "$.store.get"
	storeSet = "$.store.set"
	// library starts the names of the state library's functions.
	library      = surface.Module + ":"
	testFunction = surface.TestingModule + ":test"
)

// ownArguments lists the arguments that hold the mod's own data, which no release's types constrain.
var ownArguments = map[string][]int{
	stateSet: {1}, storeSet: {1},
	library + "atom": {1}, library + "memberOf": {0}, library + "derive": {0, 1}, library + "read": {0, 1}, library + "update": {0, 1, 2},
}

// implied lists the calls that Claude Code counts a function as making too.
// They belong in a footprint, and play no part in judging.
var implied = map[string][]string{
	"$.fs.copy": {"$.fs.read", "$.fs.write"}, "$.fs.rename": {"$.fs.read", "$.fs.write"}, "$.fs.remove": {"$.fs.write"},
	"$.http.stream": {"$.http.fetch"}, "$.model.stream": {"$.model.complete"},
	"$.process.open": {"$.process.spawn"}, "$.process.send": {"$.process.spawn"}, "$.process.end": {"$.process.spawn"},
	"$.process.read": {"$.process.spawn"}, "$.process.signal": {"$.process.spawn"}, "$.process.close": {"$.process.spawn"},
	library + "read": {stateGet}, library + "update": {stateGet, stateSet},
}

// Call calls a function of the API, and hands over the arguments.
func (h *host) Call(callee *flow.Value, c flow.Call) flow.Values {
	if isElement(callee.Path) {
		return h.draw(callee, c.Arg(0), c.Callee)
	}
	// In $.tool.call({ tool: 'Bash' }), the tool also decides the result.
	if tools := h.OwnField(c.Arg(0), surface.ToolField).Literals(); tools != nil && callee.Path.Start().Section != surface.Globals {
		callee = callee.Where(&surface.Test{Field: surface.ToolField, Values: tools})
	}
	count := len(c.Args)
	if c.HasSpread {
		count = surface.AnyCount
	}
	result := h.Child(callee, surface.Step{Op: surface.Call, Count: count}, c.Callee)
	if result == nil {
		return nil
	}
	h.Record(surface.Use{Path: result[0].Path, Action: surface.Invoke, At: h.Position(c.Callee)})
	name := callee.Path.MethodName()
	if root := callee.Path.Unnarrowed(); root.Section == surface.Exports {
		name = root.Name
	}
	h.found.Implied = append(h.found.Implied, implied[name]...)
	defer h.traceCall(name, callee, result[0], c)()
	// controller.abort(e) gives e back as signal.reason.
	if root := callee.Path.Start(); root.Section == surface.Globals && !slices.Contains(harmlessHostGlobals, root.Name) {
		for i, argument := range c.Args {
			h.Lose(argument.Without((*flow.Value).IsClosure), c.ArgNode(i))
		}
	}
	if last := len(c.Args) - 1; name == testFunction {
		// test('name', async ($, on) => ...)
		h.giveArguments(callee, c, count, last)
		h.callLater(c.Arg(last), c.Node, "test", h.Singleton(surface.NewPath(surface.Exports, surface.TestEngine)), h.on)
		return result
	}
	// The methods of the mod's own noun get what they are called with.
	if callee.Path.IsMethod() && name != "" {
		method := callee.Path.Unnarrowed()
		h.Invoke(h.OwnField(h.Get(h.ownNouns.at(surface.Literal(method.Parent.Unnarrowed().Name))), method.Name), c)
	}
	switch h.giveArguments(callee, c, count, ownArguments[name]...); name {
	case surface.VersionMethod:
		h.MarkVersion(result[0])
	case surface.ResolveMethod:
		return h.resolveElements(c, result)
	case "$.model.complete", "$.model.stream":
		if mayFork(flow.Unwrap(c.ArgNode(0))) {
			h.found.Implied = append(h.found.Implied, "$.model.fork")
		}
	}
	return h.callState(name, c, result)
}

func (h *host) giveArguments(callee *flow.Value, c flow.Call, count int, except ...int) {
	for i, argument := range c.Args {
		if !slices.Contains(except, i) {
			h.Give(argument, callee.Path.Then(surface.Step{Op: surface.Argument, Position: i, Count: count}), h.Position(c.ArgNode(i)))
		}
	}
}

// mayFork is true unless a request is written out in place, with no "from".
func mayFork(request *tsgo.Node) bool {
	return request.Kind != tsgo.KindObjectLiteralExpression || slices.ContainsFunc(request.Properties(), func(property *tsgo.Node) bool {
		name, isPlain := flow.PlainName(property.Name())
		return !isPlain || name == "from"
	})
}
