package flow

import (
	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/surface"
)

// A frame is one entry into a function, or a module's top level.
type frame struct {
	node   *tsgo.Node
	file   *File
	module *module
	// outer is the frame that the function was made in.
	outer     *frame
	variables table[*tsgo.Symbol, *cell]
	sites     table[site, *value]
	callees   map[calleeKey]*frame

	parameters             []*cell
	this, returned, yields cell
	// exits are this pass's returns and yields, for a hook to hand over.
	exits      []exit
	pass, runs int
	// depth counts the frames of the same function that this one runs inside.
	depth int
}

// An exit is one return or yield.
type exit struct {
	context
	node    *tsgo.Node
	given   values
	isYield bool
}

// lookUp finds what a name means at a node, and the function or file that declares it.
func lookUp(node *tsgo.Node, name string, meaning tsgo.SymbolFlags) (*tsgo.Symbol, *tsgo.Node) {
	for scope := node; scope != nil; scope = scope.Parent {
		if symbol := scope.Locals()[name]; symbol != nil && means(symbol, meaning) {
			for !isFrame(scope) {
				scope = scope.Parent
			}
			return symbol, scope
		}
		isNamedExpression := scope.Kind == tsgo.KindFunctionExpression || scope.Kind == tsgo.KindClassExpression
		if isNamedExpression && scope.Name() != nil && scope.Name().Text() == name {
			owner := scope.Parent
			for !isFrame(owner) {
				owner = owner.Parent
			}
			return scope.Symbol(), owner
		}
	}
	return nil, nil
}

func means(symbol *tsgo.Symbol, meaning tsgo.SymbolFlags) bool {
	if symbol.ExportSymbol != nil {
		symbol = symbol.ExportSymbol
	}
	return symbol.Flags&(meaning|tsgo.SymbolFlagsAlias) != 0
}

func isFrame(node *tsgo.Node) bool {
	return node.Kind == tsgo.KindSourceFile || tsgo.IsFunctionLike(node)
}

func (f *frame) of(owner *tsgo.Node) *frame {
	for f.node != owner && f.outer != nil {
		f = f.outer
	}
	return f
}

func (f *frame) variable(symbol *tsgo.Symbol) *cell {
	variable := f.variables.get(symbol)
	if variable == nil {
		variable = &cell{}
		f.variables.set(symbol, variable)
	}
	return variable
}

func (a *analysis) identifier(node *tsgo.Node) values {
	symbol, owner := lookUp(node, node.Text(), tsgo.SymbolFlagsValue)
	if symbol == nil {
		return a.free(node)
	}
	return a.refine(a.symbol(symbol, a.frame.of(owner)))
}

// symbol is the values of a name that a frame declares.
func (a *analysis) symbol(symbol *tsgo.Symbol, owner *frame) values {
	for _, declaration := range symbol.Declarations {
		switch declaration.Kind {
		case tsgo.KindFunctionDeclaration, tsgo.KindFunctionExpression, tsgo.KindClassDeclaration, tsgo.KindClassExpression:
			if tsgo.IsClassLike(declaration) || declaration.Body() != nil {
				return a.closure(declaration, owner)
			}
		case tsgo.KindImportSpecifier, tsgo.KindImportClause, tsgo.KindNamespaceImport:
			return a.imported(owner.module, declaration)
		}
	}
	variable := owner.variable(symbol)
	if local := a.locals.find(variable); local != nil && !variable.isShared {
		variable.readPass = a.pass
		return local.held
	}
	return a.get(variable)
}

// setVariable declares or assigns a name.
func (a *analysis) setVariable(node *tsgo.Node, given values) {
	name := node.Text()
	symbol, owner := lookUp(node, name, tsgo.SymbolFlagsValue)
	if symbol == nil {
		a.lose(given, node)
		return
	}
	frame := a.frame.of(owner)
	variable := frame.variable(symbol)
	if a.frame.file.assigned[name] == nil {
		a.put(variable, given)
		return
	}
	given = a.withVersion(given)
	if frame != a.frame && !variable.isShared {
		variable.isShared, a.isDirty = true, a.isDirty || variable.readPass == a.pass
	}
	a.put(variable, given)
	if frame == a.frame {
		a.locals = a.locals.with(name, variable, given)
	}
}

// withVersion marks a flag that is set behind a test of the version.
func (a *analysis) withVersion(given values) values {
	if a.guards&surface.VersionTested != 0 && len(given) == 1 && given[0].primitive == surface.Boolean {
		return union(given, fromVersion)
	}
	return given
}

// unwrap skips parentheses and casts.
func unwrap(node *tsgo.Node) *tsgo.Node {
	for isWrapper(node) {
		node = node.Expression()
	}
	return node
}

func isWrapper(node *tsgo.Node) bool {
	switch node.Kind {
	case tsgo.KindParenthesizedExpression, tsgo.KindAsExpression, tsgo.KindSatisfiesExpression, tsgo.KindNonNullExpression,
		tsgo.KindTypeAssertionExpression, tsgo.KindExpressionWithTypeArguments:
		return true
	}
	return false
}

// holder is the nearest node around this one that is not a parenthesis or a cast.
func holder(node *tsgo.Node) *tsgo.Node {
	for node = node.Parent; node.Parent != nil && isWrapper(node); {
		node = node.Parent
	}
	return node
}
