// Package tsgo opens the parts of typescript-go that moddrift uses. They are all
// internal, and only a module under typescript-go's own path may import them.
package tsgo

import (
	"context"
	"strings"
	"sync"
	"testing/fstest"

	"github.com/microsoft/typescript-go/internal/ast"
	"github.com/microsoft/typescript-go/internal/bundled"
	"github.com/microsoft/typescript-go/internal/checker"
	"github.com/microsoft/typescript-go/internal/compiler"
	"github.com/microsoft/typescript-go/internal/core"
	"github.com/microsoft/typescript-go/internal/parser"
	"github.com/microsoft/typescript-go/internal/scanner"
	"github.com/microsoft/typescript-go/internal/tsoptions"
	"github.com/microsoft/typescript-go/internal/tspath"
	"github.com/microsoft/typescript-go/internal/vfs/iovfs"
)

// options are those that Claude Code gives a mod.
func options() *core.CompilerOptions {
	return &core.CompilerOptions{
		Target: core.ScriptTargetES2023, Lib: []string{"lib.es2023.d.ts"}, Types: []string{},
		Module: core.ModuleKindESNext, ModuleResolution: core.ModuleResolutionKindBundler,
		Strict: core.TSTrue, SkipLibCheck: core.TSTrue, AllowJs: core.TSTrue, AllowImportingTsExtensions: core.TSTrue,
		Jsx: core.JsxEmitReact, JsxFactory: "h", JsxFragmentFactory: "Fragment", NoEmit: core.TSTrue,
	}
}

// Parse parses a file. Its name starts with a slash, and its extension says
// which language it is in.
func Parse(name, text string) *SourceFile {
	name = tspath.NormalizePath(name)
	return parser.ParseSourceFile(ast.SourceFileParseOptions{FileName: name, Path: tspath.Path(name)}, text, core.GetScriptKindFromFileName(name))
}

// host serves files that are already parsed, and parses each library file once.
type host struct {
	compiler.CompilerHost
	files map[string]*SourceFile
}

var libraries sync.Map

func (h host) GetSourceFile(options ast.SourceFileParseOptions) *SourceFile {
	if !bundled.IsBundled(options.FileName) {
		return h.files[options.FileName]
	}
	parse, _ := libraries.LoadOrStore(options.FileName, sync.OnceValue(func() *SourceFile { return h.CompilerHost.GetSourceFile(options) }))
	return parse.(func() *SourceFile)()
}

// NewChecker returns a type checker for the files and JavaScript's own library.
// It reads nothing from disk.
func NewChecker(files ...*SourceFile) *Checker {
	disk, parsed, names := fstest.MapFS{}, map[string]*SourceFile{}, []string{}
	for _, file := range files {
		disk[file.FileName()[1:]] = &fstest.MapFile{}
		parsed[file.FileName()] = file
		names = append(names, file.FileName())
	}
	program := compiler.NewProgram(compiler.ProgramOptions{
		Host:   host{compiler.NewCompilerHost("/", bundled.WrapFS(iovfs.From(disk, true)), bundled.LibPath(), nil, nil), parsed},
		Config: tsoptions.NewParsedCommandLine(options(), names, tspath.ComparePathsOptions{CurrentDirectory: "/", UseCaseSensitiveFileNames: true}),
	})
	program.BindSourceFiles()
	result, _ := checker.NewChecker(program, nil)
	return result
}

// Errors type-checks one file.
func Errors(c *Checker, file *SourceFile) []*Diagnostic {
	return c.GetDiagnostics(context.Background(), file)
}

// IsLibrary reports whether the file is part of JavaScript's own library.
func IsLibrary(file *SourceFile) bool { return bundled.IsBundled(file.FileName()) }

// IsGenericMappedType reports whether a mapped type's keys wait for a type argument.
func IsGenericMappedType(c *Checker, t *Type) bool {
	return t.ObjectFlags()&checker.ObjectFlagsMapped != 0 && t.ObjectFlags()&checker.ObjectFlagsInstantiated == 0 &&
		t.Alias() != nil && len(t.Alias().TypeArguments()) > 0 && len(c.GetPropertiesOfType(t)) == 0
}

// Start is the offset of a node's first token.
func Start(text string, node *Node) int { return scanner.SkipTrivia(text, node.Pos()) }

// DocComment is the text inside the last /** */ before a node.
func DocComment(node *Node) string {
	file := ast.GetSourceFileOfNode(node)
	trivia, last := file.Text()[node.Pos():Start(file.Text(), node)], ""
	for trivia != "" {
		var text string
		switch trivia = strings.TrimSpace(trivia); {
		case strings.HasPrefix(trivia, "/*"):
			if text, trivia, _ = strings.Cut(trivia[2:], "*/"); strings.HasPrefix(text, "*") {
				last = text[1:]
			}
		default:
			_, trivia, _ = strings.Cut(trivia, "\n")
		}
	}
	return last
}
