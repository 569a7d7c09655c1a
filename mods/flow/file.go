package flow

import (
	"fmt"
	"strings"
	"unicode"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/files"
	"moddrift/internal/nesting"
)

// maxTreeDepth is far above what people write.
const maxTreeDepth = 5000

// A File is a parsed source file.
type File struct {
	// Name is the file's path, from a root that the loader chooses.
	Name   string
	Source *files.Source
	Tree   *tsgo.SourceFile
	// assigned lists the offsets at which each name is assigned after its declaration.
	assigned map[string][]int
	// qualified are the types written as import('x').T or X.T.
	qualified []*tsgo.Node
	// readsArguments has the functions that name "arguments".
	readsArguments table[*tsgo.Node, bool]
}

// A SyntaxError is the first thing in a file that does not parse.
type SyntaxError struct {
	At      files.Position
	Message string
}

func (e *SyntaxError) Error() string {
	return fmt.Sprintf("syntax error at line %d: %s", e.At.Line(), e.Message)
}

// Parse fails on a syntax error, since part of the file would go unchecked.
func Parse(name string, source *files.Source) (*File, error) {
	file, err := ParseLoosely(name, source)
	if err == nil && len(file.Tree.Diagnostics()) > 0 {
		problem := file.Tree.Diagnostics()[0]
		at := files.Position{Source: source, Offset: min(problem.Pos(), len(source.Text))}
		return nil, &SyntaxError{at, strings.TrimSuffix(problem.String(), ".")}
	}
	return file, err
}

// ParseLoosely passes over syntax errors.
func ParseLoosely(name string, source *files.Source) (_ *File, err error) {
	defer giveUp(&err)
	// Each level takes a byte at least, so most of a doc's samples are too short to need measuring.
	if len(source.Text) > nesting.Limit && nesting.IsTooDeep(source.Text, !strings.HasSuffix(name, "ts")) {
		return nil, fmt.Errorf("it nests more deeply than the limit of %d levels", nesting.Limit)
	}
	file := &File{Name: name, Source: source, Tree: tsgo.Parse(name, source.Text), assigned: map[string][]int{}}
	if !file.index() {
		return nil, fmt.Errorf("it has an expression or a statement more than the limit of %d levels deep", maxTreeDepth)
	}
	tsgo.BindSourceFile(file.Tree)
	return file, nil
}

// index walks the tree once, and reports whether it is within the depth limit.
func (f *File) index() bool {
	depth := 0
	var visit func(node *tsgo.Node) bool
	visit = func(node *tsgo.Node) bool {
		switch {
		case node.Kind == tsgo.KindIdentifier && tsgo.IsAssignmentTarget(node):
			f.assigned[node.Text()] = append(f.assigned[node.Text()], node.Pos())
		case IsNamed(node, "arguments"):
			f.readsArguments.set(tsgo.FindAncestor(node, hasOwnThis), true)
		case tsgo.IsLiteralImportTypeNode(node), node.Kind == tsgo.KindQualifiedName && node.Parent.Kind == tsgo.KindTypeReference:
			f.qualified = append(f.qualified, node)
		}
		depth++
		isTooDeep := depth > maxTreeDepth || node.ForEachChild(visit)
		depth--
		return isTooDeep
	}
	return !visit(f.Tree.AsNode())
}

func (f *File) isJavaScript() bool { return f.Tree.AsNode().Flags&tsgo.NodeFlagsJavaScriptFile != 0 }

// Position covers a node, as far as its first line goes. Of an object, a function
// or a file it covers the first token, since the parts have findings of their own.
func (f *File) Position(node *tsgo.Node) files.Position {
	start := tsgo.Start(f.Source.Text, node)
	text := f.Source.Text[start:max(start, node.End())]
	if node.Kind == tsgo.KindObjectLiteralExpression || isFrame(node) || tsgo.IsClassLike(node) {
		if end := strings.IndexFunc(text, func(r rune) bool { return !tsgo.IsIdentifierPart(r) }); end >= 0 {
			text = text[:max(end, 1)]
		}
	}
	text, _, _ = strings.Cut(text, "\n")
	text, _, _ = strings.Cut(text, "\r")
	return files.Position{Source: f.Source, Offset: start, Length: len(strings.TrimRightFunc(text, unicode.IsSpace))}
}

// IsInComment reports whether an offset lies between tokens, not in a string or JSX text.
func (f *File) IsInComment(offset int) bool {
	node := f.Tree.AsNode()
	for isDeeper := true; isDeeper; {
		isDeeper = node.ForEachChild(func(child *tsgo.Node) bool {
			// A reparsed node is made from a JSDoc comment, and lies inside it.
			isInside := child.Pos() <= offset && offset < child.End() && child.Flags&tsgo.NodeFlagsReparsed == 0
			if isInside {
				node = child
			}
			return isInside
		})
	}
	isText := node.LiteralLikeData() != nil || node.TemplateLiteralLikeData() != nil
	return node.Kind != tsgo.KindJsxText && (!isText || offset < tsgo.Start(f.Source.Text, node))
}

// PlainName reads a name that is not computed. The node may be nil.
func PlainName(name *tsgo.Node) (string, bool) {
	if name == nil || name.Kind == tsgo.KindComputedPropertyName {
		return "", false
	}
	return tsgo.TryGetTextOfPropertyName(name)
}

// IsNamed reports whether a node is the identifier with a name.
func IsNamed(node *tsgo.Node, name string) bool {
	return node.Kind == tsgo.KindIdentifier && node.Text() == name
}

// Unwrap skips parentheses and casts, inwards.
func Unwrap(node *tsgo.Node) *tsgo.Node { return tsgo.SkipOuterExpressions(node, tsgo.OEKAll) }

// Parent skips parentheses and casts, outwards.
func Parent(node *tsgo.Node) *tsgo.Node {
	return tsgo.FindAncestor(node.Parent, func(around *tsgo.Node) bool { return !tsgo.IsOuterExpression(around, tsgo.OEKAll) })
}
