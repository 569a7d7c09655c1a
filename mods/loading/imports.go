package loading

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/files"
	"moddrift/internal/workspace"
	"moddrift/surface"
)

const (
	maxFileBytes   = 1 << 20
	maxModuleBytes = 8 << 20
)

// link checks the files that an entry imports, and returns them, entry first.
func (s *scan) link(entry *script) []*script {
	linked, isLinked, size := []*script{entry}, map[*script]bool{entry: true}, 0
	for i := 0; i < len(linked); i++ {
		in := linked[i]
		s.checkSize(in, size)
		size += len(in.source.Text)
		s.checkSyntax(in, in == entry)
		for _, statement := range in.importStatements() {
			if target := s.imported(in, statement.ModuleSpecifier()); target != nil && !isLinked[target] {
				linked, isLinked[target] = append(linked, target), true
			}
		}
	}
	for _, in := range linked {
		if !in.isChecked {
			s.checkImportedNames(in)
		}
		in.isChecked = true
	}
	return linked
}

func (s *scan) checkSize(in *script, sizeBefore int) {
	switch size, at := len(in.source.Text), (files.Position{Source: in.source}); {
	case size > maxFileBytes:
		s.report(fileTooLarge, at, "The file has %d bytes, and the limit is %d", size, maxFileBytes)
	case sizeBefore <= maxModuleBytes && sizeBefore+size > maxModuleBytes:
		s.report(fileTooLarge, at, "With this file the module is over the limit of %d bytes", maxModuleBytes)
	}
}

// importStatements are the imports and re-exports that outlive compiling. One that
// is unused stays, unless each name in it is marked as a type.
func (in *script) importStatements() (statements []*tsgo.Node) {
	for _, statement := range in.tree.Statements.Nodes {
		if !is(statement, tsgo.KindImportDeclaration, tsgo.KindExportDeclaration) || !is(statement.ModuleSpecifier(), tsgo.KindStringLiteral) {
			continue
		}
		names := namesIn(statement)
		if !isErased(statement) && (len(names) == 0 || slices.ContainsFunc(names, isValueName)) && !isErasedClause(statement) {
			statements = append(statements, statement)
		}
	}
	return statements
}

// TypedImports are the paths in those statements, if the file is TypeScript.
func TypedImports(source *files.Source, tree *tsgo.SourceFile) (paths []files.Position) {
	in := &script{source: source, tree: tree}
	if strings.HasSuffix(strings.TrimSuffix(source.Path, "x"), "ts") {
		for _, statement := range in.importStatements() {
			paths = append(paths, in.at(statement.ModuleSpecifier()))
		}
	}
	return paths
}

func isErasedClause(statement *tsgo.Node) bool {
	return statement.Kind == tsgo.KindImportDeclaration && statement.ImportClause() != nil && isErased(statement.ImportClause())
}

func isValueName(name *tsgo.Node) bool { return !isErased(name) }

// namesIn lists the parts of an import or export that each give one name.
func namesIn(statement *tsgo.Node) (names []*tsgo.Node) {
	var list *tsgo.Node
	if statement.Kind == tsgo.KindExportDeclaration {
		list = statement.AsExportDeclaration().ExportClause
	} else if clause := statement.ImportClause(); clause != nil {
		if list = clause.AsImportClause().NamedBindings; clause.Name() != nil {
			names = append(names, clause)
		}
	}
	switch {
	case is(list, tsgo.KindNamedImports, tsgo.KindNamedExports):
		return append(names, list.Elements()...)
	case list != nil:
		return append(names, list)
	}
	return names
}

// originalName is what the other file calls a name. It is empty for a namespace.
func originalName(name *tsgo.Node) string {
	switch name.Kind {
	case tsgo.KindImportClause:
		return "default"
	case tsgo.KindImportSpecifier, tsgo.KindExportSpecifier:
		return name.PropertyNameOrName().Text()
	}
	return ""
}

// specifierOf is the path in the import that declares a name. It is nil for any other declaration.
func specifierOf(declaration *tsgo.Node) *tsgo.Node {
	if !is(declaration, tsgo.KindImportClause, tsgo.KindImportSpecifier, tsgo.KindNamespaceImport) {
		return nil
	}
	for !is(declaration, tsgo.KindImportDeclaration) {
		declaration = declaration.Parent
	}
	if specifier := declaration.ModuleSpecifier(); is(specifier, tsgo.KindStringLiteral) {
		return specifier
	}
	return nil
}

func isRelative(specifier string) bool {
	first, _, _ := strings.Cut(specifier, "/")
	return first == "." || first == ".."
}

// isOutside reports whether a file is beyond the plugin's folder.
func (s *scan) isOutside(file workspace.File) bool {
	isAbove := file.Name == ".." || strings.HasPrefix(file.Name, "../")
	return !s.IsLoneScript && (isAbove || s.Folder.Name != "." && !strings.HasPrefix(file.Name+"/", s.Folder.Name+"/"))
}

// imported is nil for the engine's own module, and for an import that leads to no script.
func (s *scan) imported(in *script, specifier *tsgo.Node) *script {
	text := specifier.Text()
	target, isKnown := in.imports[text]
	if isKnown || text == surface.Module || s.isFragment {
		return target
	}
	in.imports[text] = nil
	if !isRelative(text) {
		s.report(importPackage, in.at(specifier), "%q is not one of the mod's own files", text)
		return nil
	}
	switch file, err := s.Resolve(in.file.Folder(), text); {
	case s.isOutside(file):
		s.report(importMissing, in.at(specifier), "%q is outside the plugin's folder", text)
	case IsAbsent(err):
		s.report(importMissing, in.at(specifier), "There is no file for %q", text)
	case err != nil:
	case !workspace.IsSource(file.Name):
		s.report(importNotCode, in.at(specifier), "%s is not a script", path.Base(file.Name))
	default:
		in.imports[text] = s.open(file)
	}
	return in.imports[text]
}

// IsAbsent reports whether an error says that no file has a name, and not that one could not be read.
func IsAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, workspace.ErrNotRegular)
}

func (s *scan) checkImportedNames(in *script) {
	for _, statement := range in.importStatements() {
		specifier := statement.ModuleSpecifier()
		for _, name := range namesIn(statement) {
			original := originalName(name)
			if original == "" || isErased(name) {
				continue
			}
			if specifier.Text() == surface.Module {
				key := surface.Key{Section: surface.Exports, Name: surface.Module + ":" + original}
				s.reportIf(func(release *surface.Surface) bool {
					member := release.Get(key)
					return member == nil || member.TypeOnly
				}, importUnknownName, in.at(name), key.Name, surface.Module+" exports no value named "+original)
			} else if s.exported(s.imported(in, specifier), original).isAbsent {
				s.report(importUnexported, in.at(name), "%q exports no value named %s", specifier.Text(), original)
			}
		}
	}
}
