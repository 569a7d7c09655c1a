package claudecode

import (
	"slices"
	"unicode"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/files"
	"moddrift/mods/flow"
	"moddrift/surface"
)

// A Fragment is code in a doc. It may be cut short, and may use $, e, on, next
// and elements without declaring them.
type Fragment struct {
	Text string
	// Extension says which language it is in: ".ts", ".tsx".
	Extension string
	// Input is the e that the text around it is about. Nil means any event's.
	Input *surface.Path
	// Has reports whether some release has a top-level member.
	Has func(surface.Key) bool
}

// A fragment is a Fragment being analysed, as if it stood inside a hook.
type fragment struct {
	Fragment
	hook      next
	nextValue flow.Values
}

// Analyse returns the fragment's uses, at offsets in its text. Syntax errors are passed over.
func (f Fragment) Analyse() (Result, error) {
	file, err := flow.ParseLoosely("/fragment"+f.Extension, &files.Source{Text: f.Text})
	if err != nil {
		return Result{}, err
	}
	input := f.Input
	if input == nil {
		input = surface.NewPath(surface.Events, "*").Dot(surface.EventInput)
	}
	result, err := settle([]*flow.File{file}, func() *host {
		h := newHost(func(*flow.File, string, files.Position, bool) *flow.File { return nil })
		hook := next{host: h, event: input.Start(), input: h.Singleton(input)[0]}
		h.fragment = &fragment{f, hook, hook.value(&flow.Value{Kind: flow.Native})}
		return h
	}, func(h *host) { h.fragment.takeExits(h.Exits) })
	result.Fragment = file
	return result, err
}

func (f *fragment) has(section surface.Section, name string) bool {
	return f.Has(surface.Key{Section: section, Name: name})
}

// takeExits takes what the code returns as a hook's result, if the event is known.
func (f *fragment) takeExits(exits []flow.Exit) {
	if f.Input != nil {
		f.hook.takeExits(exits)
	}
}

// byConvention gives a free name the meaning that it has in a hook, or returns nil.
func (f *fragment) byConvention(name string, node *tsgo.Node) flow.Values {
	switch h := f.hook.host; {
	case name == "$":
		return h.engine
	case name == surface.HookOn:
		return h.on
	case name == surface.HookNext:
		return f.nextValue
	case name == surface.EventInput:
		return flow.Values{f.hook.input}
	case unicode.IsUpper(rune(name[0])) && isDrawn(node):
		return h.Read(h.Root(node, allElements), name, node)
	}
	return nil
}

// isDrawn reports whether a name stands as Box does in <Box>, Box({}) or h(Box).
func isDrawn(name *tsgo.Node) bool {
	switch around := name.Parent; around.Kind {
	case tsgo.KindJsxOpeningElement, tsgo.KindJsxSelfClosingElement:
		return true
	case tsgo.KindCallExpression:
		callee, arguments := around.Expression(), around.Arguments()
		return len(arguments) > 0 && (callee == name && arguments[0].Kind == tsgo.KindObjectLiteralExpression || arguments[0] == name && flow.IsNamed(callee, "h"))
	}
	return false
}

// callByConvention runs an uncalled ($, e, next) function as a hook. A named
// function of ($, e) is more likely a helper, whose result is its own.
func (f *fragment) callByConvention(function *flow.Value) bool {
	var names []string
	for _, parameter := range flow.Parameters(function.Node) {
		name, _ := flow.PlainName(parameter.Name())
		names = append(names, name)
	}
	ofHook := []string{"$", surface.EventInput, surface.HookNext}
	isHook := slices.Equal(names, ofHook) || slices.Equal(names, ofHook[:2]) && function.Node.Name() == nil
	if h := f.hook.host; isHook {
		f.takeExits(h.Enter(function, flow.NewCall(function.Node, "", h.engine, flow.Values{f.hook.input}, f.nextValue)).Exits)
	}
	return isHook
}
