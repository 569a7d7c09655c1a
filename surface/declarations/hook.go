package declarations

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/surface"
)

// probe asks the checker what on takes for each event, as a mod's call does, so
// that the helper types in between may be renamed freely.
const probe = `
declare const __on: import('claude-code').On
type __OnByEvent = { [P in keyof import('claude-code').EventOf]: typeof __on<P> }
`

// registration is on's signature for the event without a matcher, or nil.
func (r *reader) registration(event string) *tsgo.Signature {
	table := r.checker.GetDeclaredTypeOfSymbol(r.checker.GetGlobalSymbol("__OnByEvent", tsgo.SymbolFlagsType, nil))
	return r.call(r.checker.GetTypeOfPropertyOfType(table, event))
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

func (r *reader) readHook() {
	r.set(surface.Hook, surface.HookOn, &surface.Member{Type: r.convert(r.exported("On"))})
	r.set(surface.Hook, surface.HookNext, &surface.Member{Type: r.sharedNext()})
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

// sharedNext is what next has on every event: what two unrelated events agree on.
func (r *reader) sharedNext() *surface.Type {
	plain := slices.DeleteFunc(r.table.Names(surface.Events), func(event string) bool {
		return r.chunkOf(event) != nil || event == surface.CreateEvent
	})
	if len(plain) == 0 {
		return unmodelled
	}
	return commonPart(r.next(plain[0]), r.next(plain[len(plain)-1]))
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
	if next := r.lastParameter(r.call(hook)); next != nil {
		return r.convert(next)
	}
	return unmodelled
}

// commonPart keeps what two types agree on, and makes the rest Generic.
func commonPart(a, b *surface.Type) *surface.Type {
	switch {
	case a.Equal(b):
		return a
	case a.Kind != b.Kind || !slices.Equal(a.FieldNames(), b.FieldNames()) || len(a.Calls) != len(b.Calls):
		return generic
	case a.Kind == surface.Array || a.Kind == surface.Promise:
		return &surface.Type{Kind: a.Kind, Item: commonPart(a.Item, b.Item)}
	case a.Kind != surface.Object && a.Kind != surface.Function:
		return generic
	}
	common := &surface.Type{Kind: a.Kind, Fields: map[string]*surface.Member{}}
	for name, field := range a.Fields {
		copied := *field
		copied.Type = commonPart(field.Type, b.Fields[name].Type)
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
