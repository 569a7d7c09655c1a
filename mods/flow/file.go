package flow

import (
	"fmt"
	"strings"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/files"
	"moddrift/internal/nesting"
	"moddrift/surface"
)

// maxTreeDepth is far above what people write.
const maxTreeDepth = 5000

// A File is a parsed source file.
type File struct {
	// Name is the file's path, from a root that the loader chooses.
	Name   string
	Source *files.Source
	// Nouns are those that the file declares on $, as a plugin's contract does.
	Nouns []string

	tree *tsgo.SourceFile
	// locate maps an offset in the parsed text to the source.
	locate func(offset int) int
	// assigned lists where each name is assigned to after its declaration.
	assigned map[string][]int
	// qualified are the types written as import('x').T or X.T.
	qualified []*tsgo.Node
}

// Parse fails on a syntax error, since part of the file would go unchecked.
func Parse(name string, source *files.Source) (*File, error) {
	file, err := parse(name, source.Text, source, func(offset int) int { return offset })
	if err != nil {
		return nil, err
	}
	if problems := file.tree.Diagnostics(); len(problems) > 0 {
		at := files.Position{Source: source, Offset: min(problems[0].Pos(), len(source.Text))}
		return nil, fmt.Errorf("syntax error at line %d: %s", at.Line(), strings.TrimSuffix(problems[0].String(), "."))
	}
	return file, nil
}

func parse(name, text string, source *files.Source, locate func(int) int) (_ *File, err error) {
	defer giveUp(&err)
	if nesting.IsTooDeep(text, !strings.HasSuffix(name, "ts")) {
		return nil, fmt.Errorf("it nests more deeply than the limit of %d levels", nesting.Limit)
	}
	file := &File{Name: name, Source: source, tree: tsgo.Parse(name, text), locate: locate, assigned: map[string][]int{}}
	if !file.survey() {
		return nil, fmt.Errorf("it has an expression or a statement more than the limit of %d levels deep", maxTreeDepth)
	}
	tsgo.BindSourceFile(file.tree)
	return file, nil
}

// survey walks the tree once, and reports whether it is within the depth limit.
func (f *File) survey() bool {
	depth := 0
	var visit func(node *tsgo.Node) bool
	visit = func(node *tsgo.Node) bool {
		switch node.Kind {
		case tsgo.KindIdentifier:
			if tsgo.IsAssignmentTarget(node) {
				f.assigned[node.Text()] = append(f.assigned[node.Text()], node.Pos())
			}
			return false
		case tsgo.KindImportType, tsgo.KindQualifiedName:
			f.qualified = append(f.qualified, node)
		case tsgo.KindInterfaceDeclaration:
			f.noteNouns(node)
		}
		depth++
		isTooDeep := depth > maxTreeDepth || node.ForEachChild(visit)
		depth--
		return isTooDeep
	}
	return !visit(f.tree.AsNode())
}

func (f *File) noteNouns(declaration *tsgo.Node) {
	block := declaration.Parent
	if declaration.Name().Text() != engineType || block.Kind != tsgo.KindModuleBlock || block.Parent.Name().Text() != surface.Module {
		return
	}
	for _, member := range declaration.Members() {
		if name, isPlain := plainName(member.Name()); isPlain {
			f.Nouns = append(f.Nouns, name)
		}
	}
}

// plainName reads a name that is not computed.
func plainName(name *tsgo.Node) (string, bool) {
	if name == nil {
		return "", false
	}
	switch name.Kind {
	case tsgo.KindIdentifier, tsgo.KindPrivateIdentifier, tsgo.KindStringLiteral, tsgo.KindNumericLiteral, tsgo.KindNoSubstitutionTemplateLiteral:
		return name.Text(), true
	}
	return "", false
}

func (f *File) position(node *tsgo.Node) files.Position {
	return files.Position{Source: f.Source, Offset: f.locate(tsgo.Start(f.tree.Text(), node))}
}

// IsInComment reports whether an offset lies between tokens, not in a string or JSX text.
func (f *File) IsInComment(offset int) bool {
	node := f.tree.AsNode()
	for isDeeper := true; isDeeper; {
		isDeeper = node.ForEachChild(func(child *tsgo.Node) bool {
			isInside := child.Pos() <= offset && offset < child.End() && child.Flags&tsgo.NodeFlagsReparsed == 0
			if isInside {
				node = child
			}
			return isInside
		})
	}
	isText := node.LiteralLikeData() != nil || node.TemplateLiteralLikeData() != nil
	return node.Kind != tsgo.KindJsxText && (!isText || offset < tsgo.Start(f.tree.Text(), node))
}
