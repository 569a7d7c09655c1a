package flow

import (
	"maps"
	"slices"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/files"
	"moddrift/surface"
)

// A Loader finds the file that an import names. It returns nil for one that
// cannot be read, and keeps account of that itself.
type Loader func(from *File, specifier string, at files.Position, isOptional bool) *File

// A Module is a file, as one analysis runs it.
type Module struct {
	*File
	analysis      *Analysis
	top           *Frame
	constants     map[*tsgo.Node]Values
	exports       map[string]*tsgo.Symbol
	defaultExport Cell
	targets       map[importKey]*File
	// isResolving holds the names that are being looked for, which ends a cycle of imports.
	isResolving map[string]bool
}

type importKey struct {
	node      *tsgo.Node
	specifier string
}

// Start runs a file, and leaves the analysis at its top level.
func (a *Analysis) Start(file *File) { a.Context = Context{Frame: a.run(file).top} }

// run runs a file's top level, once in each pass.
func (a *Analysis) run(file *File) *Module {
	m := a.modules[file]
	if m == nil {
		m = &Module{File: file, analysis: a, constants: map[*tsgo.Node]Values{}, targets: map[importKey]*File{}, isResolving: map[string]bool{}}
		if m.top = (&Frame{Module: m, Scope: file.Tree.AsNode()}); file.Tree.ExternalModuleIndicator != nil {
			m.exports = file.Tree.Symbol.Exports
		}
		a.modules[file] = m
		a.addFile(file)
	}
	if m.top.lastPass == a.pass {
		return m
	}
	saved := a.Context
	a.Context, m.top.lastPass, m.top.Exits = Context{Frame: m.top}, a.pass, nil
	for _, statement := range file.Tree.Statements.Nodes {
		m.link(statement)
	}
	// import('host').T and Host.T name an export without importing it.
	for _, node := range file.qualified {
		if found := m.TypeNamed(node); found.Name != "" {
			a.Record(surface.Use{Path: found.Path(), At: m.Position(node)})
		}
	}
	a.block(file.Tree.Statements.Nodes)
	a.Context = saved
	return m
}

// Constant is the same value in every frame, so that sets of literals stay small.
func (m *Module) Constant(node *tsgo.Node, literal surface.Literal) Values {
	if m.constants[node] == nil {
		m.constants[node] = Values{{Kind: Primitive, Type: literal.Kind(), Literal: literal, Node: node, At: m.Position(node), Frame: m.top}}
	}
	return m.constants[node]
}

func hasSpecifier(node *tsgo.Node) bool {
	return node.Kind == tsgo.KindImportDeclaration || node.Kind == tsgo.KindJSImportDeclaration || node.Kind == tsgo.KindExportDeclaration
}

// link runs the file that a statement imports, or records what it imports from the host.
func (m *Module) link(statement *tsgo.Node) {
	if !hasSpecifier(statement) {
		return
	}
	node := statement.ModuleSpecifier()
	specifier, isPlain := PlainName(node)
	if names, isTypeOnly := importedNames(statement); m.analysis.host.HasModule(specifier) {
		for _, name := range names {
			m.analysis.Record(surface.Use{Path: Binding{Specifier: specifier, Name: name.Text()}.Path(), At: m.Position(name)})
		}
	} else if isPlain {
		// A missing file of types breaks nothing at run time.
		m.Import(node, specifier, isTypeOnly)
	}
}

func importedNames(statement *tsgo.Node) (names []*tsgo.Node, isTypeOnly bool) {
	var list *tsgo.Node
	if statement.Kind == tsgo.KindExportDeclaration {
		list, isTypeOnly = statement.AsExportDeclaration().ExportClause, statement.IsTypeOnly()
	} else if clause := statement.ImportClause(); clause != nil {
		list, isTypeOnly = clause.AsImportClause().NamedBindings, clause.IsTypeOnly()
	}
	if list == nil || list.Kind != tsgo.KindNamedImports && list.Kind != tsgo.KindNamedExports {
		return nil, isTypeOnly
	}
	allTypes := len(list.Elements()) > 0 // import { type A, type B }
	for _, specifier := range list.Elements() {
		names, allTypes = append(names, specifier.PropertyNameOrName()), allTypes && specifier.IsTypeOnly()
	}
	return names, isTypeOnly || allTypes
}

// Import runs the module that a specifier at a node names. It returns nil if there is none.
func (m *Module) Import(node *tsgo.Node, specifier string, isOptional bool) *Module {
	key := importKey{node, specifier}
	if _, isKnown := m.targets[key]; !isKnown {
		m.targets[key] = m.analysis.load(m.File, specifier, m.Position(node), isOptional)
	}
	if m.targets[key] == nil {
		return nil
	}
	return m.analysis.run(m.targets[key])
}

// A Binding is what a name leads to, through any imports. The zero Binding is nothing.
type Binding struct {
	// Specifier is a module of the host, and Name one of its exports, or empty for the whole.
	Specifier, Name string
	// Module is one of the program's, and Node a name or a declaration in it, or nil for the whole.
	Module *Module
	Node   *tsgo.Node
	// Free is a name that nothing declares.
	Free string
}

// Path is the path of one of the host's exports.
func (b Binding) Path() *surface.Path {
	return surface.NewPath(surface.Exports, b.Specifier+":"+b.Name)
}

// follow takes an import, or an export in braces, one file further.
func (m *Module) follow(declaration *tsgo.Node) Binding {
	switch specifier := tsgo.FindAncestor(declaration, hasSpecifier).ModuleSpecifier(); {
	case specifier == nil: // export { a as b }
		return Binding{Module: m, Node: declaration.PropertyNameOrName()}
	case declaration.Kind == tsgo.KindImportClause: // import a from
		return m.bindingIn(specifier, "default")
	case declaration.Kind == tsgo.KindImportSpecifier || declaration.Kind == tsgo.KindExportSpecifier:
		return m.bindingIn(specifier, declaration.PropertyNameOrName().Text())
	default: // * as a
		return m.bindingIn(specifier, "")
	}
}

func (m *Module) bindingIn(node *tsgo.Node, name string) Binding {
	specifier, isPlain := PlainName(node)
	if !isPlain {
		return Binding{}
	}
	if m.analysis.host.HasModule(specifier) {
		return Binding{Specifier: specifier, Name: name}
	}
	target := m.Import(node, specifier, true)
	if target == nil || name == "" {
		return Binding{Module: target}
	}
	return target.exported(name)
}

func (m *Module) exported(name string) (found Binding) {
	if m.isResolving[name] {
		return found
	}
	m.analysis.Step()
	m.isResolving[name] = true
	defer delete(m.isResolving, name)
	if symbol := m.exports[name]; symbol != nil {
		switch declaration := symbol.Declarations[0]; {
		case declaration.Kind == tsgo.KindExportSpecifier || declaration.Kind == tsgo.KindNamespaceExport:
			return m.follow(declaration)
		case declaration.Name() != nil:
			return Binding{Module: m, Node: declaration.Name()}
		default: // export default ...
			return Binding{Module: m, Node: declaration}
		}
	}
	// After "export * from", the host seems to export any name, so the program's own files go first.
	if stars := m.exports[tsgo.InternalSymbolNameExportStar]; stars != nil {
		for _, star := range stars.Declarations {
			if inner := m.bindingIn(star.ModuleSpecifier(), name); inner.Module != nil {
				return inner
			} else if inner.Specifier != "" {
				found = inner
			}
		}
	}
	return found
}

// HasExport reports whether the module exports a name.
func (m *Module) HasExport(name string) bool { return m.exported(name) != Binding{} }

// Export is what the module exports under a name.
func (m *Module) Export(name string) Values { return m.analysis.valuesOf(m.exported(name)) }

func (m *Module) imported(declaration *tsgo.Node) Values {
	if key := "\x00" + declaration.Name().Text(); !m.isResolving[key] {
		m.isResolving[key] = true
		defer delete(m.isResolving, key)
		if found := m.follow(declaration); found != (Binding{}) {
			return m.analysis.valuesOf(found)
		}
	}
	return Anything
}

func (a *Analysis) valuesOf(found Binding) Values {
	switch m := found.Module; {
	case found.Name != "":
		return a.Singleton(found.Path())
	case found.Specifier != "":
		// import * as host from 'host'
		namespace := a.Singleton(surface.NewPath(surface.Exports, found.Specifier))
		namespace[0].Kind, namespace[0].OnField = Native, func(name string, node *tsgo.Node) (Values, bool) {
			path := Binding{Specifier: found.Specifier, Name: name}.Path()
			a.RecordRead(path, node, nil)
			return a.Singleton(path), true
		}
		return namespace
	case m == nil:
	case found.Node == nil:
		return Values{m.top.Make(m.top.Scope, "", Namespace)}
	case found.Node.Kind == tsgo.KindExportAssignment:
		return a.Get(&m.defaultExport)
	case found.Node.Kind == tsgo.KindFunctionDeclaration || found.Node.Kind == tsgo.KindClassDeclaration:
		return a.closure(found.Node, m.top)
	case found.Node.Kind == tsgo.KindIdentifier:
		if symbol, owner := m.top.resolve(found.Node); symbol != nil {
			return a.variable(symbol, owner)
		}
	}
	return nil
}

// TypeNamed resolves T, Namespace.T or import('x').T to its declaration, or to the
// host. Any other node gives nothing.
func (m *Module) TypeNamed(node *tsgo.Node) (found Binding) {
	switch {
	case node.Kind == tsgo.KindTypeReference:
		return m.TypeNamed(node.AsTypeReferenceNode().TypeName)
	case node.Kind == tsgo.KindIdentifier:
		found = Binding{Module: m, Node: node}
	case tsgo.IsLiteralImportTypeNode(node):
		if name, isPlain := PlainName(node.AsImportTypeNode().Qualifier); isPlain {
			found = m.bindingIn(node.AsImportTypeNode().Argument.AsLiteralTypeNode().Literal, name)
		}
	case node.Kind == tsgo.KindQualifiedName:
		namespace, name := m.TypeNamed(node.AsQualifiedName().Left), node.AsQualifiedName().Right.Text()
		if namespace.Specifier != "" && namespace.Name == "" {
			found = Binding{Specifier: namespace.Specifier, Name: name}
		} else if namespace.Module != nil && namespace.Node == nil {
			found = namespace.Module.exported(name)
		}
	}
	// Each turn follows one import. They may go round in a circle.
	for turns := 0; found.Node != nil && found.Node.Kind == tsgo.KindIdentifier; turns++ {
		symbol, _ := lookUp(found.Node, tsgo.SymbolFlagsType)
		if symbol == nil || len(symbol.Declarations) == 0 || turns > maxImportChain {
			return Binding{Free: found.Node.Text()}
		}
		found.Node = symbol.Declarations[0]
		if kind := found.Node.Kind; kind == tsgo.KindImportSpecifier || kind == tsgo.KindImportClause || kind == tsgo.KindNamespaceImport {
			found = found.Module.follow(found.Node)
		}
	}
	return found
}

const maxImportChain = 6

// defineNamespace runs TypeScript's "namespace Name { export ... }", which makes an object.
func (a *Analysis) defineNamespace(node *tsgo.Node) {
	if a.exec(node.Body()); node.Name().Kind != tsgo.KindIdentifier || node.Flags&tsgo.NodeFlagsAmbient != 0 {
		return
	}
	symbol, owner := a.resolve(node.Name())
	if symbol == nil || node.Symbol() == nil {
		return // it holds only types
	}
	a.Put(obtain(&owner.variables, symbol), Values{a.Make(symbol.Declarations[0], "namespace", Object)})
	namespace, exports := a.variable(symbol, owner), node.Symbol().Exports
	for _, name := range slices.Sorted(maps.Keys(exports)) {
		if local := node.Locals()[name]; local != nil && len(local.Declarations) > 0 {
			a.setField(namespace, Assigned, name, local.Declarations[0], a.variable(local, a.Frame))
		}
	}
}
