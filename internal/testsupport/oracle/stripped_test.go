package oracle

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/surface"
)

func TestTypesMakeNoDifferenceToRuntimeUses(t *testing.T) {
	history := shipped(t)
	copyCorpus(t)
	runtimeUses := func() (uses []string) {
		for _, mod := range usesIn(t, ".") {
			for _, use := range mod.Uses {
				// Only a type names a tool by itself.
				if !isExportedType(history.Newest(), use.Member) && !strings.HasPrefix(use.Member, "tool:") {
					uses = append(uses, fmt.Sprint(use.At.Source.Path, ":", use.At.Line(), ":", use.At.Column(), " ", use.Member))
				}
			}
		}
		return uses
	}
	typed := runtimeUses()
	for name, text := range sourcesIn(t, ".") {
		must(t, os.WriteFile(name, []byte(withoutTypes(name, text)), 0o644))
	}
	if difference := cmp.Diff(typed, runtimeUses()); difference != "" {
		t.Errorf("(-typed +stripped):\n%s", difference)
	}
	t.Logf("%d runtime uses", len(typed))
	if len(typed) < 1000 {
		t.Errorf("found only %d uses", len(typed))
	}
}

func isExportedType(release *surface.Release, member string) bool {
	path, err := surface.ParseMember(member)
	if err != nil || path.Start().Section != surface.Exports || path.Start().Name == surface.TestEngine && path.Parent != nil {
		return false
	}
	return release.Get(surface.Key{Section: surface.Exports, Name: path.Start().Name}).TypeOnly
}

// withoutTypes blanks out the types, so that everything else stays where it is.
func withoutTypes(name, text string) string {
	blanked := []byte(text)
	blank := func(from, to int) {
		for i := from; i < to; i++ {
			if blanked[i] != '\n' {
				blanked[i] = ' '
			}
		}
	}
	var visit func(node *tsgo.Node) bool
	visit = func(node *tsgo.Node) bool {
		declaresType := slices.Contains([]tsgo.Kind{tsgo.KindInterfaceDeclaration, tsgo.KindTypeAliasDeclaration, tsgo.KindModuleDeclaration}, node.Kind)
		switch {
		case declaresType, node.Kind == tsgo.KindImportDeclaration && node.ImportClause() != nil && node.ImportClause().IsTypeOnly():
			blank(tsgo.Start(text, node), node.End())
			return false
		case node.Kind == tsgo.KindAsExpression || node.Kind == tsgo.KindSatisfiesExpression:
			blank(node.Expression().End(), node.End())
		case node.Kind == tsgo.KindVariableDeclaration || node.Kind == tsgo.KindParameter || node.Kind == tsgo.KindPropertyDeclaration || tsgo.IsFunctionLike(node):
			if annotation := node.Type(); annotation != nil {
				blank(strings.LastIndex(text[:annotation.Pos()], ":"), annotation.End())
				if arrow := strings.Index(text[annotation.End():], "=>"); node.Kind == tsgo.KindArrowFunction {
					// No line break may come before an arrow.
					blank(annotation.End(), annotation.End()+arrow+2)
					copy(blanked[strings.LastIndex(text[:annotation.Pos()], ":"):], "=>")
				}
			}
		}
		return node.ForEachChild(func(child *tsgo.Node) bool { return !tsgo.IsTypeNode(child) && visit(child) })
	}
	visit(tsgo.Parse("/"+name, text).AsNode())
	return string(blanked)
}
