package claudecode

import (
	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/files"
	"moddrift/mods/flow"
	"moddrift/surface"
)

// A Trace is what a mod hands to Claude Code, with the values themselves, so that
// each can be followed back to what it was made from.
type Trace struct {
	// Heap opens the mod's own objects and arrays.
	*flow.Heap
	*flow.Trace
	Calls []*Call
	// Drawn has a call for each element, whose one argument is its props.
	Drawn []*Call
	Hooks []*Hook
}

// A Call is one call of the API or of a host's global.
type Call struct {
	// Name is "$.noun.method", a global's or an element's name, or empty.
	Name   string
	Args   []flow.Values
	Result *flow.Value
	At     files.Position
	// Hook is the hook that makes the call or sets up its callback, or nil.
	Hook *Hook
	// Callback is where the function that makes the call was handed over, or nil in a hook itself.
	Callback *surface.Path
}

// A Hook is one registration, or its .catch handler.
type Hook struct {
	// Event is a pattern. It is "*" where IsComputed is set.
	Event      string
	IsComputed bool
	At         files.Position
	Matchers   flow.Values
	// Answers are what it returns, and Passes what it hands to next.
	Answers, Passes []Handover
	// Skips are its calls of next.to.
	Skips []files.Position
	// Texts are the children of the elements that it draws.
	Texts flow.Values
	// Inspections are those that it makes, with the functions that it calls.
	Inspections []flow.Inspection
	// MayEndSilently is set if it, or a function that it calls, may throw or return nothing.
	MayEndSilently bool
	// Frames are those of the hook's own functions.
	Frames []*flow.Frame
	Catch  *Hook

	inspectionsBefore int
}

// A Handover is one return of a hook, or one call of next.
type Handover struct {
	Values flow.Values
	At     files.Position
	// Conditions are the tests that hold there.
	Conditions []*surface.Path
	// IsAfterNext is set if next is sure to have been called before. The
	// contexts in which the values' properties were made have that as their mark.
	IsAfterNext bool
	// Inspections is how many of the hook's come before.
	Inspections int
}

// TracedMod is Mod, with a Trace in the result.
func TracedMod(entries []*flow.File, load flow.Loader) (Result, error) {
	var last *host
	result, err := settleMod(entries, func() *host {
		last = newHost(load)
		last.StartTracing()
		return last
	})
	last.BeFrugal() // reading the trace counts as work, and must not end an analysis that is over
	return result, err
}

// running is what some code was called for.
type running struct {
	hook     *Hook
	callback *surface.Path
	// call is the result of the call, or the element, that is being handed its arguments.
	call *flow.Value
}

// newTrace starts a pass's trace. Like all that follows, it does nothing unless the analysis traces.
func (h *host) newTrace() *Trace {
	if h.Trace == nil {
		return nil
	}
	h.Trace.Inspections, h.Trace.InPlace = nil, nil
	return &Trace{Heap: &h.Heap, Trace: h.Trace}
}

func nothingToUndo() {}

func (h *host) runAs(now running) (undo func()) {
	outer := h.running
	h.running = now
	return func() { h.running = outer }
}

func (h *host) traceCall(name string, callee, result *flow.Value, c flow.Call) (undo func()) {
	if h.Trace == nil {
		return nothingToUndo
	}
	var receiver flow.Values
	if path := callee.Path.Unnarrowed(); path.Start().Section == surface.Globals {
		if name = path.Name; path.Depth() > 0 {
			receiver = flow.Values{callee.Parent()}
			for _, argument := range c.Args { // params.append('key', key)
				h.NoteAdded(callee, argument)
			}
		}
	}
	h.NoteMade(result, c.Callee, name, append([]flow.Values{receiver}, c.Args...)...)
	if receiver == nil {
		h.found.Trace.Calls = append(h.found.Trace.Calls, &Call{name, c.Args, result, h.Position(c.Callee), h.running.hook, h.running.callback})
	}
	return h.runAs(running{h.running.hook, h.running.callback, result})
}

func (h *host) traceElement(element *flow.Value, props flow.Values, node *tsgo.Node) (undo func()) {
	if h.Trace == nil {
		return nothingToUndo
	}
	call := &Call{element.Path.Unnarrowed().Name, []flow.Values{props}, h.Make(node, "element", flow.Native), h.Position(node), h.running.hook, h.running.callback}
	h.found.Trace.Drawn = append(h.found.Trace.Drawn, call)
	return h.runAs(running{h.running.hook, h.running.callback, call.Result})
}

func (h *host) traceCallback(path *surface.Path) (undo func()) {
	if h.Trace == nil {
		return nothingToUndo
	}
	return h.runAs(running{h.running.hook, path, h.running.call})
}

// CallbackArgument is the operation of what a callback is passed. Its one operand is
// the Result of the call or the element that the callback was handed to.
const CallbackArgument = "callback"

func (h *host) traceArgument(argument *flow.Value) {
	if h.Trace != nil && h.running.call != nil {
		h.NoteMade(argument, h.Scope, CallbackArgument, flow.Values{h.running.call})
	}
}

func (h *host) jsxText(node *tsgo.Node) flow.Values {
	if h.Trace != nil {
		h.traceText(h.Constant(node, surface.Quote(node.AsJsxText().Text)))
	}
	return flow.AnyString
}

func (h *host) traceText(given flow.Values) {
	if hook := h.running.hook; hook != nil && len(hook.Texts) < maxGiveParts {
		hook.Texts = append(hook.Texts, given...)
	}
}

func (h *host) traceHook(event string, at files.Position, matchers flow.Values, isComputed bool) *Hook {
	if h.Trace == nil {
		return nil
	}
	hook := &Hook{Event: event, IsComputed: isComputed, At: at, Matchers: matchers}
	h.found.Trace.Hooks = append(h.found.Trace.Hooks, hook)
	return hook
}

func (hook *Hook) addCatch(at files.Position) *Hook {
	if hook == nil {
		return nil
	}
	hook.Catch = &Hook{Event: hook.Event, At: at, Matchers: hook.Matchers}
	return hook.Catch
}

func (h *host) traceRun(hook *Hook) (finish func()) {
	if hook == nil {
		return nothingToUndo
	}
	undo, silentEnds := h.runAs(running{hook: hook}), h.Trace.SilentEnds
	hook.inspectionsBefore = h.InspectionCount()
	return func() {
		hook.Inspections, hook.MayEndSilently = h.Trace.Inspections[hook.inspectionsBefore:], h.Trace.SilentEnds > silentEnds
		undo()
	}
}

func (n next) traceAnswer(exit flow.Exit) {
	if n.traced != nil {
		n.traced.Frames = append(n.traced.Frames, exit.Context.Frame)
		before := max(0, exit.Inspections-n.traced.inspectionsBefore)
		n.traced.Answers = append(n.traced.Answers, Handover{exit.Values, n.Position(exit.Node), exit.Context.Conditions(), exit.WasMarked, before})
	}
}

func (n next) tracePass(c flow.Call) {
	if n.traced != nil {
		n.traced.Passes = append(n.traced.Passes, Handover{Values: c.Arg(0), At: n.Position(c.Callee), Conditions: n.Conditions()})
		n.IsMarked = true
	}
}

func (n next) traceSkip(c flow.Call) {
	if n.traced != nil {
		n.traced.Skips = append(n.traced.Skips, n.Position(c.Callee))
	}
}
