// Package declarations resolves a build's TypeScript declarations into a
// surface, with the real type checker.
package declarations

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"strings"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/parallel"
	"moddrift/surface"
)

// Text is the declarations of one build.
type Text struct {
	Version string
	// Main declares the API. It has no "Written by" line.
	Main string
	// Tools declares the built-in tools, as far as ToolList says.
	Tools    string
	ToolList surface.ToolList
}

// Resolved is a surface, and what was learned on the way that it does not keep.
type Resolved struct {
	*surface.Surface
	// Comments maps a member's Doc hash to the comment's words.
	Comments map[string]string
}

const (
	mainFile  = "/claude-code.d.ts"
	toolsFile = "/tools.d.ts"
	probeFile = "/probe.d.ts"
)

// Read resolves the declarations. It fails on any that it does not recognise,
// since an empty surface would read as the removal of everything.
func Read(text Text) (*Resolved, error) {
	var main, tools *tsgo.SourceFile
	parallel.Do(func() { main = tsgo.Parse(mainFile, text.Main) }, func() {
		tools = tsgo.Parse(toolsFile, text.Tools)
		tsgo.NewChecker() // parses JavaScript's own library meanwhile
	})
	if err := errors.Join(syntaxError(main, "declarations"), syntaxError(tools, "tool declarations")); err != nil {
		return nil, err
	}
	// A checker works on one core, so each part has its own. That also keeps the
	// rest of the surface the same with and without the tools.
	probed := tsgo.Parse(probeFile, probe)
	api, exports, builtIn := newReader(main, "api"), newReader(main, "exports"), newReader(main, "tools")
	var apiErr, exportsErr error
	parallel.Do(
		func() { apiErr = api.open(probed).read(api.readAPI) },
		func() { exportsErr = exports.open(probed).read(exports.readExports) },
		func() { builtIn.open(tools).readTools() },
	)
	if err := cmp.Or(apiErr, exportsErr); err != nil {
		return nil, err
	}
	table, result := surface.Table{}, &Resolved{Comments: map[string]string{}}
	for _, part := range []*reader{builtIn, exports, api} {
		maps.Copy(table, part.table)
		maps.Copy(result.Comments, part.comments)
	}
	if len(table.Names(surface.Events)) == 0 || len(table.Names(surface.Methods)) == 0 {
		return nil, errors.New("the declarations resolve to no events or no $ methods, so their layout is not one that this moddrift knows")
	}
	dropUnusedTypes(table)
	result.Surface = &surface.Surface{Version: text.Version, ToolList: surface.NoTools, Members: table}
	if len(table.Names(surface.Tools)) > 0 {
		result.ToolList = text.ToolList
	}
	return result, nil
}

func syntaxError(file *tsgo.SourceFile, what string) error {
	problems := file.Diagnostics()
	if len(problems) == 0 {
		return nil
	}
	line := 1 + strings.Count(file.Text()[:problems[0].Pos()], "\n")
	return fmt.Errorf("the %s have a syntax error at line %d (%s); they may be cut short", what, line, problems[0])
}

func dropUnusedTypes(table surface.Table) {
	used := map[string]bool{}
	var visit func(t *surface.Type)
	visit = func(t *surface.Type) {
		if t.Kind == surface.Ref && !used[t.Name] {
			used[t.Name] = true
			visit(table[surface.Key{Section: surface.Types, Name: t.Name}].Type)
		}
		for _, part := range t.Parts() {
			visit(part)
		}
	}
	for key, member := range table {
		if key.Section != surface.Types {
			visit(member.Type)
		}
	}
	maps.DeleteFunc(table, func(key surface.Key, _ *surface.Member) bool { return key.Section == surface.Types && !used[key.Name] })
}
