package flow

import (
	"slices"
	"unicode"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/files"
	"moddrift/surface"
)

// A Fragment is code in a doc. It may be cut short, and may use $, e, on, next
// and elements without declaring them.
type Fragment struct {
	Text string
	// Extension says which language it is in: ".ts", ".tsx".
	Extension string
	Source    *files.Source
	// Locate maps an offset in Text to one in Source.
	Locate func(offset int) int
	// Input is the e that the text around it is about. Nil means any event's.
	Input *surface.Path
	// Has reports whether some release has a top-level member.
	Has func(surface.Key) bool
}

func (f *Fragment) isGlobal(name string) bool {
	return f.Has(surface.Key{Section: surface.Globals, Name: name})
}

func (f *Fragment) isExport(name string) bool {
	return f.Has(surface.Key{Section: surface.Exports, Name: surface.Module + ":" + name})
}

// Analyse returns the fragment's uses. Syntax errors are passed over.
func (f *Fragment) Analyse() (Result, error) {
	file, err := parse("/fragment"+f.Extension, f.Text, f.Source, f.Locate)
	if err != nil {
		return Result{}, err
	}
	a := newAnalysis(nil)
	a.fragment = f
	return a.settle(func() {
		m := a.run(file)
		a.context = context{frame: m.frame}
		if f.Input != nil {
			a.answerExits(m.frame.exits, a.freeNext())
		}
	})
}

// freeNext is the next, with its e, of the hook that a fragment is taken to be inside.
func (a *analysis) freeNext() *value {
	input := a.fragment.Input
	if input == nil {
		input = surface.NewPath(surface.Events, "*").Dot(surface.EventInput)
	}
	next := a.singleton(nextKind, input.Start())[0]
	next.parent = a.singleton(apiKind, input)[0]
	return next
}

// byConvention gives a free name the meaning that it has in a hook, or returns nil.
func (a *analysis) byConvention(node *tsgo.Node) values {
	switch name := node.Text(); {
	case name == "$":
		return a.engine()
	case name == surface.HookOn:
		return a.on()
	case name == surface.HookNext:
		return values{a.freeNext()}
	case name == surface.EventInput:
		return values{a.freeNext().parent}
	case unicode.IsUpper(rune(name[0])) && isDrawn(node):
		return a.read(a.root(node, surface.NewPath(surface.Elements, "")), name, node)
	}
	return nil
}

// isDrawn reports whether a name is a JSX tag, is called with props, or is passed to h.
func isDrawn(name *tsgo.Node) bool {
	switch around := name.Parent; around.Kind {
	case tsgo.KindJsxOpeningElement, tsgo.KindJsxSelfClosingElement:
		return true
	case tsgo.KindCallExpression:
		callee, arguments := around.Expression(), around.Arguments()
		return len(arguments) > 0 && (callee == name && arguments[0].Kind == tsgo.KindObjectLiteralExpression ||
			arguments[0] == name && callee.Kind == tsgo.KindIdentifier && callee.Text() == "h")
	}
	return false
}

// callByConvention runs an uncalled ($, e, next) function as a hook.
func (a *analysis) callByConvention(function *value) bool {
	var names []string
	for _, parameter := range parametersOf(function.node) {
		name, _ := plainName(parameter.Name())
		names = append(names, name)
	}
	isHook := slices.Equal(names, []string{"$", surface.EventInput, surface.HookNext}) ||
		slices.Equal(names, []string{"$", surface.EventInput}) && function.node.Name() == nil
	if isHook {
		next := a.freeNext()
		f := a.enter(function, call{node: function.node, name: function.node, arguments: []values{a.engine(), {next.parent}, {next}}})
		if a.fragment.Input != nil {
			a.answerExits(f.exits, next)
		}
	}
	return isHook
}
