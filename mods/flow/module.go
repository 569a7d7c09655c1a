package flow

import (
	"strings"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/surface"
)

// A module is a file, as one analysis runs it.
type module struct {
	frame     *frame
	constants map[*tsgo.Node]values
	// exports maps a name to its declaration's name, its specifier or its assignment.
	exports map[string]*tsgo.Node
	// stars are the specifiers of "export * from".
	stars         []*tsgo.Node
	targets       map[*tsgo.Node]*File
	defaultExport cell
	namespace     *value
	pass          int
	isResolving   map[string]bool
}

// run runs a file's top level, once in each pass.
func (a *analysis) run(file *File) *module {
	m := a.modules[file]
	if m == nil {
		m = &module{constants: map[*tsgo.Node]values{}, exports: map[string]*tsgo.Node{}, targets: map[*tsgo.Node]*File{}, isResolving: map[string]bool{}}
		m.frame = &frame{node: file.tree.AsNode(), file: file, module: m}
		m.namespace = &value{kind: namespaceKind, module: m}
		m.listExports()
		a.modules[file], a.size = m, a.size+len(file.tree.Text())
	}
	if m.pass == a.pass {
		return m
	}
	m.pass, m.frame.exits = a.pass, nil
	saved := a.context
	a.context = context{frame: m.frame}
	statements := file.tree.Statements.Nodes
	for _, statement := range statements {
		a.link(statement)
	}
	a.recordQualifiedTypes(file)
	a.block(statements)
	a.context = saved
	return m
}

func (m *module) listExports() {
	var declare func(name *tsgo.Node)
	declare = func(name *tsgo.Node) {
		if name == nil {
			return
		}
		if !tsgo.IsBindingPattern(name) {
			m.exports[name.Text()] = name
			return
		}
		for _, element := range name.Elements() {
			declare(element.Name())
		}
	}
	for _, statement := range m.frame.file.tree.Statements.Nodes {
		switch flags := statement.ModifierFlags(); {
		case statement.Kind == tsgo.KindExportAssignment, flags&tsgo.ModifierFlagsDefault != 0:
			m.exports["default"] = statement
		case statement.Kind == tsgo.KindExportDeclaration:
			m.listClause(statement)
		case flags&tsgo.ModifierFlagsExport == 0:
		case statement.Kind == tsgo.KindVariableStatement:
			for _, declaration := range declarationsOf(statement.AsVariableStatement().DeclarationList) {
				declare(declaration.Name())
			}
		default:
			declare(statement.Name())
		}
	}
}

func (m *module) listClause(statement *tsgo.Node) {
	switch clause := statement.AsExportDeclaration().ExportClause; {
	case clause == nil:
		m.stars = append(m.stars, statement.ModuleSpecifier())
	case clause.Kind == tsgo.KindNamespaceExport:
		m.exports[clause.Name().Text()] = clause
	default:
		for _, specifier := range clause.Elements() {
			m.exports[specifier.Name().Text()] = specifier
		}
	}
}

func declarationsOf(list *tsgo.Node) []*tsgo.Node {
	return list.AsVariableDeclarationList().Declarations.Nodes
}

func isAPIModule(specifier string) bool {
	return specifier == surface.Module || strings.HasPrefix(specifier, surface.Module+"/")
}

func isImport(node *tsgo.Node) bool {
	return node.Kind == tsgo.KindImportDeclaration || node.Kind == tsgo.KindJSImportDeclaration
}

// link runs the file that a statement imports, or records what it imports from the API.
func (a *analysis) link(statement *tsgo.Node) {
	if !isImport(statement) && statement.Kind != tsgo.KindExportDeclaration {
		return
	}
	specifier, isPlain := plainName(statement.ModuleSpecifier())
	if !isPlain {
		return
	}
	names, isTypeOnly := importedNames(statement)
	if !isAPIModule(specifier) {
		a.target(a.frame.module, statement.ModuleSpecifier(), isTypeOnly)
		return
	}
	for _, name := range names {
		a.record(surface.Use{Path: surface.NewPath(surface.Exports, specifier+":"+name.Text()), At: a.position(name)})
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
	allTypes := len(list.Elements()) > 0
	for _, specifier := range list.Elements() {
		names, allTypes = append(names, specifier.PropertyNameOrName()), allTypes && specifier.IsTypeOnly()
	}
	return names, isTypeOnly || allTypes
}

// target is the module that a specifier names, or nil.
func (a *analysis) target(from *module, specifier *tsgo.Node, isOptional bool) *module {
	file, isKnown := from.targets[specifier]
	if text, isPlain := plainName(specifier); !isKnown && isPlain && a.load != nil {
		file = a.load(from.frame.file, text, from.frame.file.position(specifier), isOptional)
		from.targets[specifier] = file
	}
	if file == nil {
		return nil
	}
	return a.run(file)
}

// A binding is what an imported name leads to: a name in the API, a node in a
// module, or a whole module where the name and the node are empty.
type binding struct {
	apiModule, apiName string
	module             *module
	node               *tsgo.Node
}

// follow takes an import, or an export from another file, one file further.
func (a *analysis) follow(m *module, declaration *tsgo.Node) binding {
	statement := declaration
	for !isImport(statement) && statement.Kind != tsgo.KindExportDeclaration {
		statement = statement.Parent
	}
	name := ""
	switch declaration.Kind {
	case tsgo.KindImportClause:
		name = "default"
	case tsgo.KindImportSpecifier, tsgo.KindExportSpecifier:
		name = declaration.PropertyNameOrName().Text()
	}
	specifier := statement.ModuleSpecifier()
	if specifier == nil {
		return binding{module: m, node: declaration.PropertyNameOrName()}
	}
	return a.bindingIn(m, specifier, name)
}

func (a *analysis) bindingIn(m *module, specifier *tsgo.Node, name string) binding {
	if text, _ := plainName(specifier); isAPIModule(text) {
		return binding{apiModule: text, apiName: name}
	}
	target := a.target(m, specifier, true)
	if target == nil || name == "" {
		return binding{module: target}
	}
	return a.exported(target, name)
}

func (a *analysis) exported(m *module, name string) binding {
	if m.isResolving[name] {
		return binding{}
	}
	a.step()
	m.isResolving[name] = true
	defer delete(m.isResolving, name)
	if node := m.exports[name]; node != nil {
		if node.Kind == tsgo.KindExportSpecifier || node.Kind == tsgo.KindNamespaceExport {
			return a.follow(m, node)
		}
		return binding{module: m, node: node}
	}
	var fromAPI binding
	for _, specifier := range m.stars {
		if found := a.bindingIn(m, specifier, name); found.module != nil {
			return found
		} else if found.apiModule != "" {
			fromAPI = found
		}
	}
	return fromAPI
}

func (a *analysis) imported(m *module, declaration *tsgo.Node) values {
	if key := "\x00" + declaration.Name().Text(); !m.isResolving[key] {
		m.isResolving[key] = true
		defer delete(m.isResolving, key)
		if found := a.follow(m, declaration); found != (binding{}) {
			return a.valuesOf(found)
		}
	}
	return unknown
}

func (a *analysis) export(m *module, name string) values { return a.valuesOf(a.exported(m, name)) }

func (a *analysis) valuesOf(found binding) values {
	switch m := found.module; {
	case found.apiName != "":
		return a.singleton(apiKind, surface.NewPath(surface.Exports, found.apiModule+":"+found.apiName))
	case found.apiModule != "":
		namespace := a.singleton(namespaceKind, surface.NewPath(surface.Exports, found.apiModule))
		namespace[0].name = found.apiModule
		return namespace
	case m == nil:
		return nil
	case found.node == nil:
		return values{m.namespace}
	case found.node.Kind == tsgo.KindExportAssignment:
		return a.get(&m.defaultExport)
	case found.node.Kind == tsgo.KindFunctionDeclaration || found.node.Kind == tsgo.KindClassDeclaration:
		return a.closure(found.node, m.frame)
	case found.node.Kind == tsgo.KindIdentifier:
		if symbol, _ := lookUp(found.node, found.node.Text(), tsgo.SymbolFlagsValue); symbol != nil {
			return a.symbol(symbol, m.frame)
		}
	}
	return nil
}

// namespaceMember reads a name from "import * as".
func (a *analysis) namespaceMember(namespace *value, name string, node *tsgo.Node) values {
	if namespace.module != nil {
		return a.export(namespace.module, name)
	}
	member := a.valuesOf(binding{apiModule: namespace.name, apiName: name})
	a.record(surface.Use{Path: member[0].path, At: a.position(node)}).node = node
	return member
}
