package loading

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/lazy"
	"moddrift/surface"
)

// checkArguments is for the methods whose arguments the loader lists, and so must be able to read.
func (s *scan) checkArguments(in *script, method string, call *tsgo.Node) {
	s.methodCalls[call] = method
	first := argument(call, 0)
	switch method {
	case envGet, envSet:
		if _, isLiteral := in.literal(first); !isLiteral {
			s.report(envName, in.at(cmp.Or(first, call)), "The name in $.%s is not a string literal", method)
		}
	case stateGet, stateSet:
		s.checkStateCall(in, method, call)
	case renderMethod:
		_, hasPlugin := in.literal(field(first, "plugin"))
		component, _ := in.literal(field(first, surface.SiteField))
		if initial, _ := utf8.DecodeRuneInString(component); !hasPlugin || !unicode.IsLower(initial) {
			s.report(renderNames, in.at(cmp.Or(first, call)), "$.%s does not spell out a plugin and one of its components", method)
		}
	case appendMethod:
		written := field(field(first, "message"), "name")
		name, _ := in.literal(written)
		if row := rowSyntax().FindStringSubmatch(name); row != nil && s.plugin.name != "" && row[1] != s.plugin.name {
			s.report(rowName, in.at(written), "The row %q is not named after this plugin", name)
		}
	case compileMethod:
		s.checkWasm(in, call)
	}
}

var rowSyntax = lazy.Regexp(`^([\w-]+)\.[a-z][a-zA-Z0-9]*$`)

// checkWasm allows a literal path, and anything that may be bytes.
func (s *scan) checkWasm(in *script, call *tsgo.Node) {
	given := argument(call, 0)
	path, isLiteral := in.literal(given)
	switch file := in.file.Folder().Join(path); {
	case s.isFragment:
	case !isLiteral:
		written := given
		if declaration := in.declarationOf(given); declaration != nil && isConst(declaration) && len(in.declared[given.Text()]) == 1 {
			written = inner(declaration.Initializer())
		}
		if given == nil || isPrimitive(written) || written != nil && operatorOf(written) == tsgo.KindPlusToken {
			s.report(wasmPath, in.at(cmp.Or(given, call)), "The path in $.%s is not a string literal", compileMethod)
		}
	case !isRelative(path) || !strings.HasSuffix(path, ".wasm") || s.isOutside(file):
		s.report(wasmPath, in.at(given), "%q is not a relative path to a .wasm file of the plugin", path)
	case IsAbsent(file.Check()):
		s.report(wasmMissing, in.at(given), "There is no file %q", path)
	}
}
