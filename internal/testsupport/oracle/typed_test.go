//go:build real

package oracle

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/files"
	"moddrift/internal/testsupport/realbuild"
	"moddrift/surface/declarations"
)

// withExamples is the last build that the tests use which embeds example mods as files.
const withExamples = "2.1.288"

// stateOwner finds the name that an example expects its manifest to have.
var stateOwner = regexp.MustCompile(`plugin: ['"]([\w-]+)['"]`)

// allMods makes a folder of the corpus and a build's examples the working
// directory, and lists the mods in it.
func allMods(t *testing.T) []string {
	t.Helper()
	copyCorpus(t)
	examples := realbuild.Assets(t, withExamples, "*.ts*-*.txt")
	for asset, text := range examples {
		file := asset[:strings.LastIndex(asset, "-")]
		name, extension, _ := strings.Cut(file, ".")
		write := func(path, text string) { must(t, files.WriteInFolder(path, []byte(text))) }
		if extension == "d.ts" {
			write("example-"+strings.TrimSuffix(name, "-state")+"/types/index.d.ts", text)
			continue
		}
		manifest := `{"name": "example"}`
		if owner := stateOwner.FindStringSubmatch(text); owner != nil {
			manifest = `{"name": "` + owner[1] + `", "types": "./types/index.d.ts"}`
		}
		write("example-"+name+"/hooks/"+file, text)
		write("example-"+name+"/hooks/hooks.json", `{"modules": ["./`+file+`"]}`)
		write("example-"+name+"/.claude-plugin/plugin.json", manifest)
	}
	entries, err := os.ReadDir(".")
	must(t, err)
	var mods []string
	for _, entry := range entries {
		mods = append(mods, entry.Name())
	}
	if matches, _ := filepath.Glob("example-*"); len(matches) < 3 {
		t.Fatalf("%s embeds only these examples: %v", withExamples, matches)
	}
	return mods
}

// A program is a mod, as the type checker sees it.
type program struct {
	checker     *tsgo.Checker
	main, tools *tsgo.SourceFile
	files       []*tsgo.SourceFile
}

func compile(text declarations.Text, sources map[string]string) program {
	return program{main: tsgo.Parse("/claude-code.d.ts", text.Main), tools: tsgo.Parse("/tools.d.ts", text.Tools)}.with(sources)
}

// with is a program of other sources, on the same declarations.
func (p program) with(sources map[string]string) program {
	p.files = nil
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		p.files = append(p.files, tsgo.Parse("/"+name, sources[name]))
	}
	p.checker = tsgo.NewChecker(append([]*tsgo.SourceFile{p.main, p.tools}, p.files...)...)
	return p
}

func placeOf(file *tsgo.SourceFile, offset int) string {
	return fmt.Sprint(file.FileName()[1:], ":", 1+strings.Count(file.Text()[:offset], "\n"))
}

// errors maps each line that has a compiler error to its message.
func (p program) errors() map[string]string {
	errors := map[string]string{}
	for _, file := range p.files {
		for _, problem := range tsgo.Errors(p.checker, file) {
			errors[placeOf(file, problem.Pos())] = problem.String()
		}
	}
	return errors
}

// A reference is a name in running code that the checker resolves to the API.
type reference struct {
	file         *tsgo.SourceFile
	name         *tsgo.Node
	declarations []*tsgo.Node
}

func (r reference) offset() int { return tsgo.Start(r.file.Text(), r.name) }

func (p program) references() []reference {
	var references []reference
	for _, file := range p.files {
		var visit func(node *tsgo.Node) bool
		visit = func(node *tsgo.Node) bool {
			if tsgo.IsTypeNode(node) && node.Kind != tsgo.KindExpressionWithTypeArguments || node.Kind == tsgo.KindJsxClosingElement {
				return false
			}
			name, symbols := p.resolve(node)
			found := reference{file: file, name: name}
			for _, symbol := range symbols {
				for _, declaration := range symbol.Declarations {
					if in := tsgo.GetSourceFileOfNode(declaration); in == p.main || in == p.tools {
						found.declarations = append(found.declarations, declaration)
					}
				}
			}
			if found.declarations != nil {
				references = append(references, found)
			}
			return node.ForEachChild(visit)
		}
		visit(file.AsNode())
	}
	return references
}

// resolve finds the members that a node reads, imports or hands over.
func (p program) resolve(node *tsgo.Node) (name *tsgo.Node, symbols []*tsgo.Symbol) {
	switch node.Kind {
	case tsgo.KindPropertyAccessExpression, tsgo.KindPropertyAssignment, tsgo.KindShorthandPropertyAssignment, tsgo.KindMethodDeclaration, tsgo.KindJsxAttribute:
		return node.Name(), tsgo.FieldsNamedBy(p.checker, node.Name())
	case tsgo.KindBindingElement:
		if name := node.PropertyNameOrName(); name != nil {
			return name, tsgo.FieldsNamedBy(p.checker, name)
		}
	case tsgo.KindImportSpecifier:
		return node.PropertyNameOrName(), []*tsgo.Symbol{p.checker.SkipAlias(p.checker.GetSymbolAtLocation(node.Name()))}
	case tsgo.KindStringLiteral:
		// An event's name, where on takes it.
		if call := node.Parent; call.Kind == tsgo.KindCallExpression && len(call.Arguments()) > 1 && call.Arguments()[0] == node &&
			p.checker.TypeToString(p.checker.GetTypeAtLocation(call.Expression())) == "On" {
			events := p.checker.TryGetMemberInModuleExports("EventOf", p.checker.TryFindAmbientModule("claude-code"))
			if event := p.checker.GetPropertyOfType(p.checker.GetDeclaredTypeOfSymbol(events), node.Text()); event != nil {
				return node, []*tsgo.Symbol{event}
			}
		}
	}
	return nil, nil
}
