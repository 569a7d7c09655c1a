// Package declarations resolves a build's TypeScript declarations into a
// surface, with the real type checker.
package declarations

import (
	"fmt"
	"maps"
	"strings"

	tsgo "github.com/microsoft/typescript-go/moddrift"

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
	main := tsgo.Parse(mainFile, text.Main)
	if err := syntaxError(main, "declarations"); err != nil {
		return nil, err
	}
	reader := newReader(tsgo.NewChecker(main, tsgo.Parse(probeFile, probe)), main, surface.Table{}, map[string]string{})
	if err := reader.readAPI(); err != nil {
		return nil, err
	}
	toolList := surface.NoTools
	if text.Tools != "" {
		tools := tsgo.Parse(toolsFile, text.Tools)
		if err := syntaxError(tools, "tool declarations"); err != nil {
			return nil, err
		}
		// A checker of their own keeps the rest of the surface the same with and without them.
		if newReader(tsgo.NewChecker(main, tools), main, reader.table, reader.comments).readTools() {
			toolList = text.ToolList
		}
	}
	dropUnusedTypes(reader.table)
	return &Resolved{
		Surface:  &surface.Surface{Version: text.Version, ToolList: toolList, Members: reader.table},
		Comments: reader.comments,
	}, nil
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
