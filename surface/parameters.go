package surface

// A hook's parameters are told apart by what they are for, not by their types,
// which the other sections hold. A surface lists them, under HookOf(event), only
// where they are not the usual ($, e, next).

// HookPrefix starts the name of an event's hook in the Hook section.
const HookPrefix = "hook of "

// The stand-ins for what a hook is passed.
var (
	EngineParameter = &Type{Kind: Builtin, Name: "$ object"}
	InputParameter  = &Type{Kind: Builtin, Name: "hook's input"}
	NextParameter   = &Type{Kind: Builtin, Name: "next function"}
)

// UsualHook is ($, e, next) => ..., which is how every mod is read.
var UsualHook = HookTaking(EngineParameter, InputParameter, NextParameter)

// HookTaking describes a hook by what it is passed.
func HookTaking(types ...*Type) *Member {
	call := Signature{Result: OpaqueType}
	for _, t := range types {
		call.Parameters = append(call.Parameters, Parameter{Name: "_", Type: t})
	}
	return &Member{Type: &Type{Kind: Function, Calls: []Signature{call}}}
}
