package declarations

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/lists"
	"moddrift/surface"
)

// probe asks the checker what on takes for each event, as a mod's call does, so
// that the helper types in between may be renamed freely. It also declares "any
// tool", so that a tool call resolves as it does for a real one, without them.
const probe = `
declare const __on: import('claude-code').On
type __Event = keyof import('claude-code').EventOf
type __Glob<E> = E extends ` + "`${infer Noun}.${string}` ? `${Noun}.*`" + ` : never
type __OnByEvent = { [P in __Event]: typeof __on<P> }
type __OnByGlob = { [P in __Glob<__Event> | '*']: typeof __on<P> }
declare module 'claude-code' {
  interface BuiltinToolInputs { [tool: string]: { [argument: string]: unknown } }
}
`

// registration is on's signature for an event or a glob, without a matcher, or nil.
func (r *reader) registration(event string) *tsgo.Signature {
	name := "__OnByEvent"
	if surface.IsGlob(event) {
		name = "__OnByGlob"
	}
	table := r.checker.GetDeclaredTypeOfSymbol(r.checker.GetGlobalSymbol(name, tsgo.SymbolFlagsType, nil))
	// A signature that is still generic did not take the pattern.
	if signature := r.call(r.checker.GetTypeOfPropertyOfType(table, event)); signature != nil && len(signature.TypeParameters()) == 0 {
		return signature
	}
	return nil
}

// call is a function's first signature, or nil.
func (r *reader) call(function *tsgo.Type) *tsgo.Signature {
	if function == nil {
		return nil
	}
	if calls := r.checker.GetCallSignatures(function); len(calls) > 0 {
		return calls[0]
	}
	return nil
}

// lastParameter is the type of a signature's last parameter, or nil.
func (r *reader) lastParameter(signature *tsgo.Signature) *tsgo.Type {
	if signature == nil || len(signature.Parameters()) == 0 {
		return nil
	}
	return r.checker.GetTypeOfSymbol(signature.Parameters()[len(signature.Parameters())-1])
}

// chunkOf is what the event's hooks yield, or nil if they are not generators.
func (r *reader) chunkOf(event string) *tsgo.Type {
	hook := r.call(r.lastParameter(r.registration(event)))
	if hook == nil {
		return nil
	}
	for _, part := range intersected(r.checker.GetReturnTypeOfSignature(hook)) {
		if libraryKinds[r.libraryName(part)] == surface.Stream {
			return r.checker.GetTypeArguments(part)[0]
		}
	}
	return nil
}

// readHookParameters records what an event's hooks are passed, unless it is ($, e, next).
func (r *reader) readHookParameters(event string, input *tsgo.Type) {
	hook := r.call(r.lastParameter(r.registration(event)))
	if hook == nil {
		return
	}
	hasFieldsOf := func(t, other *tsgo.Type) bool { // e is a read-only copy of the input's type
		return lists.All(r.checker.GetPropertiesOfType(other), func(p *tsgo.Symbol) bool { return r.checker.GetPropertyOfType(t, p.Name) != nil })
	}
	var passed []*surface.Type
	for i, parameter := range hook.Parameters() {
		switch t := r.checker.GetTypeOfSymbol(parameter); {
		case r.call(t) != nil:
			passed = append(passed, surface.NextParameter)
		case hasFieldsOf(t, r.exported("EngineInterface")), i == 0 && event == surface.CreateEvent: // $ is not made yet
			passed = append(passed, surface.EngineParameter)
		case hasFieldsOf(t, input) && !slices.Contains(passed, surface.InputParameter):
			passed = append(passed, surface.InputParameter)
		default:
			passed = append(passed, &surface.Type{Kind: surface.Builtin, Name: "new parameter"})
		}
	}
	if member := surface.HookTaking(passed...); !member.Type.Equal(surface.UsualHook.Type) {
		r.set(surface.Hook, surface.HookPrefix+event, member)
	}
}

func (r *reader) readHook() {
	r.set(surface.Hook, surface.HookOn, &surface.Member{Type: r.convert(r.exported("On"))})
	r.readNext()
	if options := r.lastParameter(r.call(r.exported("Register"))); options != nil {
		r.set(surface.Hook, surface.HookOptions, &surface.Member{Type: r.convert(options)})
	}
	if budget := r.exported("HookBudget"); budget != nil {
		r.set(surface.Hook, surface.HookBudget, &surface.Member{Type: r.convert(budget)})
	}
	if client := r.lastParameter(r.call(r.exported("ClientModule"))); client != nil {
		r.set(surface.Hook, surface.HookClient, &surface.Member{Type: r.convert(client)})
	}
}

// readNext keeps what next has on every event: what two unrelated events agree on.
func (r *reader) readNext() {
	plain := slices.DeleteFunc(r.table.Names(surface.Events), func(event string) bool {
		return r.chunkOf(event) != nil || event == surface.CreateEvent || !strings.Contains(event, ".")
	})
	if len(plain) == 0 {
		r.set(surface.Hook, surface.HookNext, &surface.Member{Type: unmodelled})
		return
	}
	first, last := plain[0], plain[len(plain)-1]
	r.set(surface.Hook, surface.HookNext, &surface.Member{Type: commonPart(r.next(first), r.next(last))})
	globOf := func(event string) *surface.Type {
		noun, _, _ := strings.Cut(event, ".")
		return r.next(noun + ".*")
	}
	// Before there were globs, no such hook could be typed.
	if glob := globOf(last); glob.Kind == surface.Function {
		r.set(surface.Hook, surface.HookGlobNext, &surface.Member{Type: commonPart(globOf(first), glob)})
		r.set(surface.Hook, surface.HookStarNext, &surface.Member{Type: commonPart(r.next("*"), glob)})
	}
}

// next is the next of the event's .catch handler, or of its hook if it has none.
func (r *reader) next(event string) *surface.Type {
	registration := r.registration(event)
	if registration == nil {
		return unmodelled
	}
	hook := r.lastParameter(registration)
	catch := r.checker.GetTypeOfPropertyOfType(r.checker.GetReturnTypeOfSignature(registration), "catch")
	if handler := r.lastParameter(r.call(catch)); handler != nil {
		hook = handler
	}
	var next *tsgo.Type
	if call := r.call(hook); call != nil {
		for _, parameter := range call.Parameters() {
			if t := r.checker.GetTypeOfSymbol(parameter); next == nil && r.call(t) != nil {
				next = t
			}
		}
	}
	if next == nil {
		return unmodelled
	}
	// What calling it takes and gives is in each event's own entry.
	result := &surface.Type{Kind: surface.Function, Calls: anyCall}
	r.fillFields(result, next)
	return result
}

// commonPart keeps what two types agree on, and makes the rest Generic.
func commonPart(a, b *surface.Type) *surface.Type {
	switch {
	case a.Equal(b):
		return a
	case a.Kind != b.Kind || len(a.Calls) != len(b.Calls) || a.Kind == surface.Object && !slices.Equal(a.FieldNames(), b.FieldNames()):
		return generic
	case a.Kind == surface.Array || a.Kind == surface.Promise:
		return &surface.Type{Kind: a.Kind, Item: commonPart(a.Item, b.Item)}
	case a.Kind != surface.Object && a.Kind != surface.Function:
		return generic
	}
	common := &surface.Type{Kind: a.Kind, Fields: map[string]*surface.Member{}}
	for name, field := range a.Fields {
		copied := *field
		if other := b.Fields[name]; other != nil {
			copied.Type = commonPart(field.Type, other.Type)
		}
		common.Fields[name] = &copied
	}
	for i, call := range a.Calls {
		parameters := slices.Clone(call.Parameters)
		for j := range parameters {
			if other := b.Calls[i].At(j); other != nil && parameters[j].Type.Equal(other.Type) {
				continue
			}
			parameters[j].Type = generic
		}
		common.Calls = append(common.Calls, surface.Signature{Parameters: parameters, Result: commonPart(call.Result, b.Calls[i].Result)})
	}
	return common
}
