package loading

import (
	"cmp"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/files"
	"moddrift/surface"
)

// checkContract is for the file that the manifest's "types" names. It is copied into
// other mods' programs, so it must stand alone and hold nothing but types.
func (s *scan) checkContract(named files.Position) {
	file := s.Folder.Join(s.plugin.contract)
	if IsAbsent(file.Check()) {
		s.report(contract, named, "There is no file %q", s.plugin.contract)
		return
	}
	in := s.open(file)
	if in == nil {
		return
	}
	for _, statement := range in.tree.Statements.Nodes {
		isExportedType := is(statement, tsgo.KindTypeAliasDeclaration, tsgo.KindInterfaceDeclaration) && statement.ModifierFlags()&tsgo.ModifierFlagsExport != 0
		isTypeList := statement.Kind == tsgo.KindExportDeclaration && statement.IsTypeOnly() && statement.ModuleSpecifier() == nil
		if !isExportedType && !isTypeList && !addsToEngine(statement) && statement.Kind != tsgo.KindEmptyStatement {
			s.report(contract, in.at(statement), "The types contract holds %s", in.quote(statement))
		}
	}
}

// addsToEngine is true of declare module 'claude-code' { ... }.
func addsToEngine(statement *tsgo.Node) bool {
	return statement.Kind == tsgo.KindModuleDeclaration && is(statement.Name(), tsgo.KindStringLiteral) &&
		statement.Name().Text() == surface.Module && statement.Body() != nil
}

// declaredState lists the keys in interface PluginState { name: { key: ... } }. The
// validator reads the text, so a named type in place of the inner braces declares none.
func (s *scan) declaredState() (keys map[string]bool, isKnown bool) {
	file := s.Folder.Join(cmp.Or(s.plugin.contract, defaultContract))
	if IsAbsent(file.Check()) {
		return nil, s.plugin.contract == ""
	}
	in := s.open(file)
	if in == nil {
		return nil, false
	}
	keys = map[string]bool{}
	for _, statement := range in.tree.Statements.Nodes {
		if !addsToEngine(statement) {
			continue
		}
		for _, declaration := range ownNodes(statement, tsgo.KindInterfaceDeclaration) {
			for _, plugin := range declaration.Members() {
				if name, _ := keyOf(plugin); name != s.plugin.name || !isNamed(declaration.Name(), "PluginState") || plugin.Type() == nil {
					continue
				}
				for _, object := range ownNodes(plugin.Type(), tsgo.KindTypeLiteral) {
					for _, member := range object.Members() {
						key, _ := keyOf(member)
						keys[key] = true
					}
				}
			}
		}
	}
	return keys, true
}
