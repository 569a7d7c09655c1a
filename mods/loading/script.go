package loading

import (
	"path"
	"slices"
	"sort"
	"strings"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/files"
	"moddrift/internal/workspace"
)

// A script is a source file, with its names indexed in one pass.
type script struct {
	file   workspace.File
	source *files.Source
	tree   *tsgo.SourceFile
	// isCompiled is true of TypeScript and JSX. The loader scans what it compiles them to.
	isCompiled bool

	// declared and read list a name's identifiers, in the order of the text.
	declared, read map[string][]*tsgo.Node
	assigned       map[string]bool
	scopes         map[scopedName]*tsgo.Node
	// redeclared are names that their scope already has.
	redeclared []*tsgo.Node
	// notable are the few nodes that some rule looks for all over a file.
	notable []*tsgo.Node

	imports map[string]*script
	exports *exports
	// isChecked keeps a file that several modules import from being checked again.
	isChecked bool
}

type scopedName struct {
	scope *tsgo.Node
	name  string
}

// An expression is a node, with the script that gives its names their meaning.
type expression struct {
	in   *script
	node *tsgo.Node
}

// open returns nil for a file that cannot be read or parsed.
func (s *scan) open(file workspace.File) *script {
	source, tree := s.Parse(file)
	if tree == nil {
		return nil
	}
	if s.scripts[tree] == nil {
		s.scripts[tree] = newScript(file, source, tree)
	}
	return s.scripts[tree]
}

func newScript(file workspace.File, source *files.Source, tree *tsgo.SourceFile) *script {
	in := &script{
		file: file, source: source, tree: tree, isCompiled: !strings.HasSuffix(path.Ext(tree.FileName()), "js"),
		declared: map[string][]*tsgo.Node{}, read: map[string][]*tsgo.Node{}, assigned: map[string]bool{},
		scopes: map[scopedName]*tsgo.Node{}, imports: map[string]*script{},
	}
	var visit func(node *tsgo.Node) bool
	visit = func(node *tsgo.Node) bool {
		switch {
		case node.Kind == tsgo.KindIdentifier:
			in.index(node)
			return false
		case isErased(node) || in.isCompiled && isDead(node):
			return false
		case isNotable(node):
			in.notable = append(in.notable, node)
		}
		return node.ForEachChild(visit)
	}
	visit(tree.AsNode())
	return in
}

// isErased reports whether a node is only there for the type checker.
func isErased(node *tsgo.Node) bool {
	switch node.Kind {
	case tsgo.KindInterfaceDeclaration, tsgo.KindTypeAliasDeclaration, tsgo.KindJSTypeAliasDeclaration, tsgo.KindJSImportDeclaration,
		tsgo.KindTypeParameter, tsgo.KindIndexSignature, tsgo.KindJsxClosingElement:
		return true
	case tsgo.KindImportClause, tsgo.KindImportSpecifier, tsgo.KindExportDeclaration, tsgo.KindExportSpecifier:
		return node.IsTypeOnly()
	case tsgo.KindFunctionDeclaration, tsgo.KindMethodDeclaration, tsgo.KindConstructor:
		return node.Body() == nil
	case tsgo.KindVariableStatement, tsgo.KindClassDeclaration, tsgo.KindEnumDeclaration, tsgo.KindModuleDeclaration:
		return node.ModifierFlags()&tsgo.ModifierFlagsAmbient != 0
	}
	return tsgo.IsTypeNode(node) && !isWrapper(node)
}

// isDead reports whether the compiler drops a node, as it does the branch of if (false).
func isDead(node *tsgo.Node) bool {
	isConstant := func(test *tsgo.Node, kind tsgo.Kind) bool { return inner(test).Kind == kind }
	switch parent := node.Parent; {
	case parent == nil:
	case parent.Kind == tsgo.KindIfStatement && node != parent.Expression():
		if node == parent.AsIfStatement().ThenStatement {
			return isConstant(parent.Expression(), tsgo.KindFalseKeyword)
		}
		return isConstant(parent.Expression(), tsgo.KindTrueKeyword)
	case operatorOf(parent) == tsgo.KindAmpersandAmpersandToken:
		return isConstant(parent.AsBinaryExpression().Left, tsgo.KindFalseKeyword)
	}
	return false
}

// isDiscarded reports whether the compiler drops a read that has no effect, as in void $.
func isDiscarded(name *tsgo.Node) bool {
	for node := around(name); ; node = around(node) {
		switch operatorOf(node) {
		case tsgo.KindVoidExpression, tsgo.KindTypeOfExpression, tsgo.KindPrefixUnaryExpression, tsgo.KindArrayLiteralExpression,
			tsgo.KindCommaToken, tsgo.KindEqualsEqualsEqualsToken, tsgo.KindExclamationEqualsEqualsToken:
		default:
			return node.Kind == tsgo.KindExpressionStatement
		}
	}
}

func isNotable(node *tsgo.Node) bool {
	switch node.Kind {
	case tsgo.KindCallExpression:
		return node.Expression().Kind == tsgo.KindImportKeyword || clientProps(node) >= 0
	case tsgo.KindJsxOpeningElement, tsgo.KindJsxSelfClosingElement, tsgo.KindJsxOpeningFragment, tsgo.KindAwaitExpression, tsgo.KindDecorator,
		tsgo.KindRegularExpressionLiteral:
		return true
	case tsgo.KindBinaryExpression:
		return mixesCoalescing(node)
	case tsgo.KindForOfStatement:
		return node.AsForInOrOfStatement().AwaitModifier != nil
	case tsgo.KindVariableDeclarationList:
		return node.Flags&tsgo.NodeFlagsUsing != 0
	}
	return false
}

// index files an identifier as a declaration, as a read, or not at all, like the b of a.b.
func (in *script) index(name *tsgo.Node) {
	parent, text := name.Parent, name.Text()
	switch parent.Kind {
	case tsgo.KindShorthandPropertyAssignment:
	case tsgo.KindLabeledStatement, tsgo.KindBreakStatement, tsgo.KindContinueStatement, tsgo.KindExportSpecifier, tsgo.KindJsxNamespacedName:
		return
	case tsgo.KindJsxOpeningElement, tsgo.KindJsxSelfClosingElement:
		if text == "" || 'a' <= text[0] && text[0] <= 'z' {
			return
		}
	default:
		if parent.Name() == name {
			in.declare(name)
			return
		}
		if is(parent, tsgo.KindBindingElement, tsgo.KindImportSpecifier) && parent.PropertyName() == name {
			return
		}
	}
	if tsgo.IsAssignmentTarget(name) {
		in.assigned[text] = true
	}
	if !in.isCompiled || !isDiscarded(name) {
		in.read[text] = append(in.read[text], name)
	}
}

func (in *script) declare(name *tsgo.Node) {
	scope := scopeOf(name.Parent)
	if scope == nil {
		return
	}
	key := scopedName{scope, name.Text()}
	if earlier := in.scopes[key]; earlier != nil && in.clash(earlier.Parent, name.Parent, scope) {
		in.redeclared = append(in.redeclared, name)
	}
	// (on, options) => { const options = ... }
	if received := in.scopes[scopedName{scope.Parent, key.name}]; received != nil && scope.Kind == tsgo.KindBlock &&
		rootOf(received.Parent).Kind == tsgo.KindParameter && in.clash(received.Parent, name.Parent, scope) {
		in.redeclared = append(in.redeclared, name)
	}
	in.scopes[key] = name
	in.declared[key.name] = append(in.declared[key.name], name)
}

// clash reports whether two declarations of one name in one scope are a syntax error.
func (in *script) clash(first, second, scope *tsgo.Node) bool {
	isLexical := func(declaration *tsgo.Node) bool {
		switch declaration = rootOf(declaration); declaration.Kind {
		case tsgo.KindVariableDeclaration:
			return !isVar(declaration)
		case tsgo.KindClassDeclaration:
			return true
		case tsgo.KindFunctionDeclaration, tsgo.KindImportSpecifier, tsgo.KindImportClause, tsgo.KindNamespaceImport:
			return !in.isCompiled && scope.Kind == tsgo.KindSourceFile
		}
		return false
	}
	mayMerge := func(declaration *tsgo.Node) bool {
		return in.isCompiled && is(declaration, tsgo.KindModuleDeclaration, tsgo.KindImportSpecifier, tsgo.KindImportClause)
	}
	return (isLexical(first) || isLexical(second)) && !mayMerge(first) && !mayMerge(second)
}

// rootOf climbs from a part of a pattern to its variable declaration or parameter.
func rootOf(declaration *tsgo.Node) *tsgo.Node {
	for declaration.Kind == tsgo.KindBindingElement {
		declaration = declaration.Parent.Parent
	}
	return declaration
}

// scopeOf is nil for a node that has a name and declares no variable, such as a property.
func scopeOf(declaration *tsgo.Node) *tsgo.Node {
	switch declaration = rootOf(declaration); declaration.Kind {
	case tsgo.KindFunctionExpression, tsgo.KindClassExpression:
		return declaration
	case tsgo.KindParameter:
		return declaration.Parent
	case tsgo.KindVariableDeclaration, tsgo.KindFunctionDeclaration, tsgo.KindClassDeclaration, tsgo.KindEnumDeclaration, tsgo.KindModuleDeclaration,
		tsgo.KindImportClause, tsgo.KindImportSpecifier, tsgo.KindNamespaceImport, tsgo.KindImportEqualsDeclaration:
	default:
		return nil
	}
	for scope := declaration.Parent; ; scope = scope.Parent {
		switch scope.Kind {
		case tsgo.KindSourceFile, tsgo.KindModuleBlock, tsgo.KindClassStaticBlockDeclaration:
			return scope
		case tsgo.KindBlock, tsgo.KindCaseBlock, tsgo.KindCatchClause, tsgo.KindForStatement, tsgo.KindForInStatement, tsgo.KindForOfStatement:
			if !isVar(declaration) || tsgo.IsFunctionLike(scope.Parent) {
				return scope
			}
		}
	}
}

// declarationOf returns the node that declares the name which an identifier reads, or nil.
func (in *script) declarationOf(name *tsgo.Node) *tsgo.Node {
	if !is(name, tsgo.KindIdentifier) || in.declared[name.Text()] == nil {
		return nil
	}
	for scope := name.Parent; scope != nil; scope = scope.Parent {
		if declared := in.scopes[scopedName{scope, name.Text()}]; declared != nil {
			return declared.Parent
		}
	}
	return nil
}

// topLevel returns the node that declares a name at the top of the file, or nil.
func (in *script) topLevel(name string) *tsgo.Node {
	if declared := in.scopes[scopedName{in.tree.AsNode(), name}]; declared != nil {
		return declared.Parent
	}
	return nil
}

// readsOf lists the reads of one declaration's name, and not those of a namesake.
func (in *script) readsOf(declaration *tsgo.Node) []*tsgo.Node {
	reads := slices.Clone(within(scopeOf(declaration), in.read[declaration.Name().Text()]))
	return slices.DeleteFunc(reads, func(read *tsgo.Node) bool { return in.declarationOf(read) != declaration })
}

// within narrows a list of identifiers to those inside a node.
func within(node *tsgo.Node, names []*tsgo.Node) []*tsgo.Node {
	from := sort.Search(len(names), func(i int) bool { return names[i].Pos() >= node.Pos() })
	to := sort.Search(len(names), func(i int) bool { return names[i].Pos() >= node.End() })
	return names[from:to]
}

// literal reads a string literal. The compiler puts one in place of an enum's member, too.
func (in *script) literal(node *tsgo.Node) (text string, isLiteral bool) {
	node = inner(node)
	if is(node, tsgo.KindPropertyAccessExpression) {
		if enum := in.declarationOf(inner(node.Expression())); is(enum, tsgo.KindEnumDeclaration) {
			for _, member := range enum.Members() {
				if key, _ := keyOf(member); key == node.Name().Text() {
					node = inner(member.Initializer())
					break
				}
			}
		}
	}
	if is(node, tsgo.KindStringLiteral, tsgo.KindNoSubstitutionTemplateLiteral) {
		return node.Text(), true
	}
	return "", false
}

// at covers a node, as far as its first line goes.
func (in *script) at(node *tsgo.Node) files.Position {
	start := min(tsgo.Start(in.tree.Text(), node), node.End())
	length := node.End() - start
	if lineEnd := strings.IndexAny(in.source.Text[start:node.End()], "\r\n"); lineEnd >= 0 {
		length = lineEnd
	}
	return files.Position{Source: in.source, Offset: start, Length: length}
}

// quote spells a node for a message, cut short.
func (in *script) quote(node *tsgo.Node) string {
	const limit = 60
	at := in.at(node)
	text := in.source.Text[at.Offset : at.Offset+min(at.Length, limit)]
	if at.Offset+len(text) < node.End() {
		return strings.ToValidUTF8(strings.TrimSpace(text), "") + "..."
	}
	return text
}
