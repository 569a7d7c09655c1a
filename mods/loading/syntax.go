package loading

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/files"
	"moddrift/surface"
)

// checkSyntax finds what TypeScript's parser lets through, and the loader's do not.
func (s *scan) checkSyntax(in *script, isEntry bool) {
	if types := in.tree.JSDiagnostics(); len(types) > 0 {
		s.report(Syntax, files.Position{Source: in.source, Offset: types[0].Pos(), Length: types[0].Len()}, "A JavaScript file holds TypeScript")
	}
	for _, name := range in.redeclared {
		s.report(Syntax, in.at(name), "%s is declared twice", name.Text())
	}
	if in.isCompiled {
		s.checkAssignedConsts(in)
	}
	hasJSX := false
	for _, node := range in.notable {
		switch node.Kind {
		case tsgo.KindCallExpression:
			if node.Expression().Kind == tsgo.KindImportKeyword {
				s.report(importDynamic, in.at(node), "It calls import()")
			}
		case tsgo.KindJsxOpeningElement, tsgo.KindJsxSelfClosingElement, tsgo.KindJsxOpeningFragment:
			if !in.isCompiled && !hasJSX {
				s.report(Syntax, in.at(node), "A JavaScript file holds JSX")
			}
			hasJSX = true
			s.checkKey(in, node)
		case tsgo.KindBinaryExpression:
			s.report(Syntax, in.at(node), "?? is mixed with || or && without brackets")
		case tsgo.KindRegularExpressionLiteral:
			if tsgo.IsBrokenRegExp(node.Text()) {
				s.report(Syntax, in.at(node), "The regular expression is not valid")
			}
		case tsgo.KindDecorator:
			if !in.isCompiled {
				s.report(Syntax, in.at(node), "A JavaScript file holds a decorator")
			}
		case tsgo.KindVariableDeclarationList:
			if in.isCompiled {
				s.report(usingCompiled, in.at(node), "using is compiled to an import of the runtime's own helpers")
			}
		case tsgo.KindAwaitExpression, tsgo.KindForOfStatement:
			if function := functionAround(node); function == nil && !isEntry {
				s.report(importAwaits, in.at(node), "An imported file awaits at its top level")
			} else if function != nil && !isAsync(function) {
				s.report(Syntax, in.at(node), "await is in a function that is not async")
			}
		}
	}
}

// mixesCoalescing is true of a ?? b || c.
func mixesCoalescing(binary *tsgo.Node) bool {
	mixes := func(one, other *tsgo.Node) bool {
		return operatorOf(one) == tsgo.KindQuestionQuestionToken &&
			(operatorOf(other) == tsgo.KindBarBarToken || operatorOf(other) == tsgo.KindAmpersandAmpersandToken)
	}
	return mixes(binary, binary.Parent) || mixes(binary.Parent, binary)
}

// checkAssignedConsts is for the compiler, which refuses what JavaScript would only throw for.
func (s *scan) checkAssignedConsts(in *script) {
	for name := range in.assigned {
		for _, read := range in.read[name] {
			if !tsgo.IsAssignmentTarget(read) {
				continue
			}
			if declaration := in.declarationOf(read); declaration != nil && isConst(rootOf(declaration)) {
				s.report(Syntax, in.at(read), "The const %s is assigned to", name)
			}
		}
	}
}

// checkKey is for <Row {...props} key={id} />. The compiler warns of it, and a warning fails the load.
func (s *scan) checkKey(in *script, element *tsgo.Node) {
	if element.Kind == tsgo.KindJsxOpeningFragment {
		return
	}
	isAfterSpread := false
	for _, attribute := range element.Attributes().Properties() {
		switch key, _ := keyOf(attribute); {
		case attribute.Kind == tsgo.KindJsxSpreadAttribute:
			isAfterSpread = true
		case key == "key" && attribute.Initializer() == nil:
			s.report(jsxKey, in.at(attribute), "key has no value")
		case key == "key" && isAfterSpread:
			s.report(jsxKey, in.at(attribute), "key comes after a spread")
		}
	}
}

// hostGlobals are names that authors bring along from Node, Bun or a browser. Only
// hooks have a $.
var hostGlobals = strings.Fields("require process module exports __dirname __filename Buffer Bun global setImmediate window document localStorage fetch $")

// checkHostGlobals finds a name that is sure to throw a ReferenceError as the mod loads.
func (s *scan) checkHostGlobals(in *script) {
	for _, name := range hostGlobals {
		index := slices.IndexFunc(in.read[name], func(read *tsgo.Node) bool {
			return in.declarationOf(read) == nil && around(read).Kind != tsgo.KindTypeOfExpression &&
				(!in.isCompiled || !isInlined(read)) && s.runsOf(in, read).isUncaught()
		})
		// The mod may have defined it, as in globalThis.process = { env: {} }.
		mayDefine := func(other *script) bool { return other.read["globalThis"] != nil }
		if index < 0 || slices.ContainsFunc(s.linked, mayDefine) {
			continue
		}
		s.reportIf(func(release *surface.Surface) bool {
			return release.Get(surface.Key{Section: surface.Globals, Name: name}) == nil
		},
			hostGlobal, in.at(in.read[name][index]), "globalThis."+name, name+" is not defined as the mod loads")
	}
}

// checkEarlyReads finds a name that is sure to be read before its line has run, as in
// "const box = new Box(SIZE)" above "const SIZE = 8".
func (s *scan) checkEarlyReads(in *script) {
	for key, name := range in.scopes {
		declaration := rootOf(name.Parent)
		if key.scope.Kind != tsgo.KindSourceFile || isVar(declaration) || !is(declaration, tsgo.KindVariableDeclaration, tsgo.KindClassDeclaration) {
			continue
		}
		for _, read := range in.read[key.name] {
			if read.Pos() >= declaration.Pos() {
				break
			}
			// "export default a" above a's line is left out: a compiler may move it.
			if functionAround(read) == nil && around(read).Kind != tsgo.KindExportAssignment &&
				in.declarationOf(read) == name.Parent && s.runsOf(in, read).isUncaught() {
				s.report(readEarly, in.at(read), "%s is read before it is declared", key.name)
			}
		}
	}
}

// isInlined reports whether the compiler may put a constant in place of a read.
func isInlined(global *tsgo.Node) bool {
	last := global
	for memberOn(last) != nil {
		last = memberOn(last)
	}
	return strings.HasPrefix(global.Text(), "__") ||
		last != global && slices.Contains([]string{"NODE_ENV", "BUN_ENV", "browser", "main"}, last.Name().Text())
}
