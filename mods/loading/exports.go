package loading

import (
	tsgo "github.com/microsoft/typescript-go/moddrift"
)

// exports are the values that a file exports.
type exports struct {
	// named holds a declaration, an export specifier, a namespace, or a default export's expression.
	named map[string]*tsgo.Node
	// locals are the file's own names that are exported, under whatever name.
	locals map[string]*tsgo.Node
	// stars are the paths in export * from "path".
	stars []*tsgo.Node
}

func (in *script) ownExports() *exports {
	if in.exports != nil {
		return in.exports
	}
	own := &exports{named: map[string]*tsgo.Node{}, locals: map[string]*tsgo.Node{}}
	for _, statement := range in.tree.Statements.Nodes {
		switch flags := statement.ModifierFlags(); {
		case isErased(statement):
		case statement.Kind == tsgo.KindExportDeclaration:
			in.addListed(own, statement)
		case statement.Kind == tsgo.KindExportAssignment:
			value := inner(statement.Expression())
			if own.named["default"] = value; value.Kind == tsgo.KindIdentifier {
				own.locals[value.Text()] = value
			}
		case flags&tsgo.ModifierFlagsDefault != 0:
			own.named["default"] = statement
		case flags&tsgo.ModifierFlagsExport == 0:
		case statement.Kind == tsgo.KindVariableStatement:
			for _, declaration := range ownNodes(statement, tsgo.KindVariableDeclaration, tsgo.KindBindingElement) {
				own.addDeclared(declaration)
			}
		default:
			own.addDeclared(statement)
		}
	}
	in.exports = own
	return own
}

func (own *exports) addDeclared(declaration *tsgo.Node) {
	if name := declaration.Name(); is(name, tsgo.KindIdentifier) {
		own.named[name.Text()], own.locals[name.Text()] = declaration, name
	}
}

func (in *script) addListed(own *exports, statement *tsgo.Node) {
	from := statement.ModuleSpecifier()
	if statement.AsExportDeclaration().ExportClause == nil {
		own.stars = append(own.stars, from)
	}
	for _, name := range namesIn(statement) {
		switch {
		case isErased(name):
		case from != nil:
			own.named[name.Name().Text()] = name
		case in.topLevel(originalName(name)) != nil: // or else it is a type
			own.named[name.Name().Text()], own.locals[originalName(name)] = name, name
		}
	}
}

// An export is where an imported name leads. With no node, and not absent, it leads out of sight.
type export struct {
	expression
	isAbsent, isReexported bool
}

// exported follows a name to its declaration, through any re-exports.
func (s *scan) exported(in *script, name string) export {
	return s.followExport(in, name, map[*tsgo.Node]bool{})
}

func (s *scan) followExport(in *script, name string, followed map[*tsgo.Node]bool) export {
	if in == nil {
		return export{}
	}
	own := in.ownExports()
	switch node := own.named[name]; {
	case is(node, tsgo.KindExportSpecifier) && node.Parent.Parent.ModuleSpecifier() != nil:
		if followed[node] {
			return export{}
		}
		followed[node] = true
		found := s.followExport(s.imported(in, node.Parent.Parent.ModuleSpecifier()), originalName(node), followed)
		// If it is absent there, the fault is the re-export's.
		return export{expression: found.expression, isReexported: true}
	case is(node, tsgo.KindExportSpecifier):
		return export{expression: expression{in, in.topLevel(originalName(node))}}
	case is(node, tsgo.KindIdentifier):
		return export{expression: expression{in, in.topLevel(node.Text())}}
	case node != nil:
		return export{expression: expression{in, node}}
	}
	isAbsent := true
	for _, star := range own.stars {
		if name == "default" || followed[star] {
			continue
		}
		followed[star] = true
		found := s.followExport(s.imported(in, star), name, followed)
		if found.node != nil {
			return export{expression: found.expression, isReexported: true}
		}
		isAbsent = isAbsent && found.isAbsent
	}
	return export{isAbsent: isAbsent}
}

// functionIn returns the function that a declaration gives, if the loader takes it as
// one: function f() {}, or const f = () => {}. A let, or const f = wrap(...), is none.
func functionIn(declaration *tsgo.Node) *tsgo.Node {
	switch {
	case declaration.Kind == tsgo.KindFunctionDeclaration || isFunctionLiteral(declaration):
		return declaration
	case isConst(declaration) && isFunctionLiteral(inner(declaration.Initializer())):
		return inner(declaration.Initializer())
	}
	return nil
}

// functionNamed finds the function that a hook or a helper names. Where the loader
// would not, it reports a form of the rule, and the result has no node.
func (s *scan) functionNamed(in *script, name *tsgo.Node, rule *Rule) expression {
	text, declaration := name.Text(), in.declarationOf(name)
	refuse := func(fault string) expression {
		s.report(rule, in.at(name), "%s %s", text, fault)
		return expression{}
	}
	switch {
	case s.isFragment && (declaration == nil || specifierOf(declaration) != nil):
		return expression{}
	case declaration == nil || declaration != in.topLevel(text):
		return refuse("is not declared at the top of the file")
	case in.assigned[text]:
		return refuse("is assigned to, somewhere in the file")
	}
	for _, other := range in.declared[text] {
		if other.Parent != declaration {
			s.report(functionNameReused, in.at(other), "%s is also the name of a hook or helper", text)
			break
		}
	}
	found := export{expression: expression{in, declaration}}
	if specifier := specifierOf(declaration); specifier != nil {
		if found = s.exported(s.imported(in, specifier), originalName(declaration)); found.node == nil {
			return expression{} // the import is at fault
		}
	}
	if found.isReexported {
		s.report(throughReexport, in.at(name), "%s is imported through a re-export", text)
	}
	if found.node = functionIn(found.node); found.node == nil {
		return refuse("is neither a function declaration nor a const with a function written in it")
	}
	return found.expression
}
