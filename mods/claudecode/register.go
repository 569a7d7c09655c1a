package claudecode

import (
	"slices"
	"strconv"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/files"
	"moddrift/mods/flow"
	"moddrift/surface"
)

var onPath = surface.NewPath(surface.Hook, surface.HookOn)

// register calls a plugin's register(on, options).
func (h *host) register(functions flow.Values, node *tsgo.Node) {
	h.callLater(functions, node, "register", h.on, h.Singleton(surface.NewPath(surface.Hook, surface.HookOptions)))
}

// A registration is one call of on, for one event or glob.
type registration struct {
	*host
	event *surface.Path
	// matched is what the matcher lets its hooks take for granted.
	matched []matched
	// attempt holds the uses of its hooks, if a .catch answers for them.
	attempt *surface.Attempt
	// at ties the registration's uses together, as their Object.
	at files.Position
	// traced is nil unless the analysis traces.
	traced *Hook
}

// matched is a test that a matcher makes on e, or on the object that some fields lead to.
type matched struct {
	fields []string
	test   *surface.Test
}

// callOn is on(pattern, hook) or on(pattern, matcher, hook).
func (h *host) callOn(c flow.Call) flow.Values {
	var matchers flow.Values
	patterns, hooks := c.Arg(0), c.Arg(1)
	if len(c.Args) > 2 {
		matchers, hooks = hooks, c.Arg(2)
	}
	if len(hooks) == 0 || hooks.Has(flow.Unknown) {
		h.Lose(h.on, c.ArgNode(len(c.Args)-1))
	}
	if len(patterns) == 0 {
		patterns = flow.Anything
	}
	at := h.Position(c.ArgNode(0))
	return patterns.Each(func(pattern *flow.Value) flow.Values {
		// A hook on an event that cannot be told still runs, for its uses of $.
		r := &registration{host: h, event: surface.NewPath(surface.Events, "*")}
		if !matchers.Has(flow.Unknown) {
			r.at = at
		}
		if pattern.Literal.Kind() == surface.String {
			r.event = surface.NewPath(surface.Events, pattern.Literal.Text())
			h.Record(surface.Use{Path: r.event, At: at, Origin: pattern.At, Object: r.at})
		} else {
			h.LosePath(onPath, at)
		}
		for _, matcher := range matchers.Only(flow.Object) {
			// Of several matchers, it is not known which one holds.
			if tests := r.match(matcher, r.event.Dot(surface.EventInput), nil); len(matchers) == 1 {
				r.matched = tests
			}
		}
		if matchers.Has(flow.Unknown) {
			h.LosePath(r.event, h.Position(c.ArgNode(1)))
		}
		for _, hook := range hooks {
			if hook.IsClosure() && !surface.IsGlob(r.event.Name) {
				form := surface.Value{Kind: surface.Function, Count: hook.NeededArguments()}
				if hook.IsGenerator() {
					form.Kind = surface.Stream
				}
				h.Record(surface.Use{Path: r.event, Action: surface.Handle, Value: form, At: at})
			}
		}
		result, saved := h.Make(c.Node, "on "+r.event.Name, flow.Native), h.Context
		result.Path, result.OnMethod = r.event, r.callCatch
		h.LeaveAttempts() // a try around on() has long ended when the hook runs
		if flow.HasCatchHandler(c.Node) {
			h.Guards, r.attempt = h.Guards|surface.Handled, h.Try(c.Node)
		}
		r.traced = h.traceHook(r.event.Name, at, matchers, pattern.Literal == "")
		r.run(hooks, c.Node, r.traced)
		h.Context = saved
		return flow.Values{result}
	})
}

// callCatch is on(...).catch(handler). The handler is called like a hook.
func (r *registration) callCatch(name string, c flow.Call) (flow.Values, bool) {
	r.Record(surface.Use{Path: onPath.Result().Dot(name), At: r.Position(c.Callee), Object: r.at})
	saved := r.Context
	if r.LeaveAttempts(); r.attempt != nil {
		r.Catch(r.attempt)
	}
	r.run(c.Arg(0), c.Node, r.traced.addCatch(r.Position(c.Callee)))
	r.Context = saved
	return nil, true
}

// match records a matcher's uses, and returns the tests that it makes.
func (r *registration) match(matcher *flow.Value, path *surface.Path, fields []string) []matched {
	properties := r.Layout("", matcher).Properties
	slices.Reverse(properties)
	// { tool: ['Edit', 'Write'] } matches either.
	alternatives := func(p *flow.Property) flow.Values { return r.Flatten(r.Get(p.Cell)) }
	var tests []*surface.Test
	var all []matched
	for _, p := range properties {
		if literals := alternatives(p).Literals(); literals != nil && p.Role == flow.Written {
			test := &surface.Test{Field: p.Name, Values: literals}
			tests, all = append(tests, test), append(all, matched{fields, test})
		}
	}
	for _, p := range properties {
		if p.Role == flow.Computed {
			continue
		}
		// In { tool: 'Bash', command: 'ls' }, command is looked for in Bash's input.
		field := narrowed(path, tests, p.Name).Dot(p.Name)
		r.Record(surface.Use{Path: field, Action: surface.Match, At: p.At, Object: r.at})
		for _, v := range alternatives(p) {
			if v.Kind == flow.Object && len(fields) < maxGiveDepth {
				all = append(all, r.match(v, field, append(slices.Clip(fields), p.Name))...)
			} else if v.Literal != "" && !v.IsNullish() {
				r.Record(primitiveUse(v, surface.Use{Path: field, Action: surface.Match, At: p.At, Object: r.at}))
			}
		}
	}
	return all
}

// run calls hooks as Claude Code does, and takes what they return.
func (r *registration) run(hooks flow.Values, node *tsgo.Node, traced *Hook) {
	defer r.enter(r.event.Name)()
	defer r.traceRun(traced)()
	saved := r.Context
	event, e := r.event, r.Root(node, r.event.Dot(surface.EventInput))
	for _, m := range r.matched {
		if m.fields == nil {
			if e = e.Where(m.test); m.test.Field == surface.ToolField {
				event = event.Where(m.test) // the tool decides the result too
			}
			continue
		}
		// { origin: { kind: 'user' } } narrows e.origin, wherever the hook reads it.
		subject := e.Identity
		for _, field := range m.fields {
			subject = subject.Field(field)
		}
		r.Assume(subject, m.test)
	}
	n := next{r.host, event, e, traced}
	args := []flow.Values{r.engine, {e}, n.value(r.Make(node, "next "+event.Key(), flow.Native))}
	for i, hook := range hooks {
		if c := flow.NewCall(node, "hook "+r.event.Name+strconv.Itoa(i), args...); hook.IsClosure() {
			n.takeExits(r.Enter(hook, c).Exits)
		} else {
			answer := r.Await(r.Invoke(flow.Values{hook}, c), node)
			n.traceAnswer(flow.Exit{Context: r.Context, Node: node, Values: answer, Inspections: r.InspectionCount()})
			n.take(answer, surface.EventResult, node)
		}
	}
	r.Context = saved
}

// enter notes whose hook is running, and returns the function that undoes that.
func (h *host) enter(event string) (leave func()) {
	outer := h.During
	h.During = event
	return func() { h.During = outer }
}
