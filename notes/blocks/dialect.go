package blocks

import (
	"bytes"
	"slices"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

var (
	markdownParser = sync.OnceValue(func() parser.Parser { return newParser(false) })
	mdxParser      = sync.OnceValue(func() parser.Parser { return newParser(true) })
)

func parserFor(isMDX bool) parser.Parser {
	if isMDX {
		return mdxParser()
	}
	return markdownParser()
}

// newParser reads CommonMark's blocks, tables and code spans. Emphasis and links
// change no word, so they are left unparsed.
func newParser(isMDX bool) parser.Parser {
	return parser.NewParser(
		parser.WithBlockParsers(
			util.Prioritized(parser.NewSetextHeadingParser(), 100),
			util.Prioritized(parser.NewThematicBreakParser(), 200),
			util.Prioritized(shallow{parser.NewListParser()}, 300),
			util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(shallow{indentedParser{isMDX}}, 450),
			util.Prioritized(parser.NewCodeBlockParser(), 500),
			util.Prioritized(parser.NewATXHeadingParser(), 600),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
			util.Prioritized(shallow{parser.NewBlockquoteParser()}, 800),
			util.Prioritized(commentParser{parser.NewHTMLBlockParser()}, 900),
			util.Prioritized(parser.NewParagraphParser(), 1000),
		),
		parser.WithInlineParsers(util.Prioritized(parser.NewCodeSpanParser(), 100)),
		parser.WithParagraphTransformers(util.Prioritized(extension.NewTableParagraphTransformer(), 200)),
	)
}

// maxNesting keeps parsing linear: each line is offered to every open container.
const maxNesting = 32

// shallow opens no container below maxNesting. What is deeper is read as text.
type shallow struct{ parser.BlockParser }

func (s shallow) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	depth := 0
	for above := parent; above != nil; above = above.Parent() {
		depth++
	}
	if depth > maxNesting {
		return nil, parser.NoChildren
	}
	return s.BlockParser.Open(parent, reader, pc)
}

// commentParser opens an HTML block only for a comment, so that the Markdown
// inside <details> or an MDX component is still read as Markdown.
type commentParser struct{ parser.BlockParser }

func (c commentParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if line, _ := reader.PeekLine(); !bytes.HasPrefix(bytes.TrimLeft(line, " \t"), []byte("<!--")) {
		return nil, parser.NoChildren
	}
	return c.BlockParser.Open(parent, reader, pc)
}

// indentedParser reads indented lines as Markdown, not as code, where they are
// the body of a component or an admonition. MDX has no indented code at all.
type indentedParser struct{ isMDX bool }

type indented struct{ ast.BaseBlock }

var kindIndented = ast.NewNodeKind("Indented")

func (*indented) Kind() ast.NodeKind              { return kindIndented }
func (n *indented) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

var bodyOpeners = []string{"<", "!!! ", "??? ", "???+ ", `=== "`}

func (p indentedParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	before, followsText := parent.LastChild().(*ast.Paragraph)
	isBody := p.isMDX && pc.LastOpenedBlock().Node != parent.LastChild() || p.isMDX && !followsText
	if followsText && before.Lines().Len() > 0 {
		last := before.Lines().At(before.Lines().Len() - 1)
		line := bytes.TrimSpace(last.Value(reader.Source()))
		isBody = isBody || !bytes.HasPrefix(line, []byte("</")) &&
			slices.ContainsFunc(bodyOpeners, func(opener string) bool { return bytes.HasPrefix(line, []byte(opener)) })
	}
	if !isBody || !skipIndent(reader) {
		return nil, parser.NoChildren
	}
	return &indented{}, parser.HasChildren
}

func (indentedParser) Continue(_ ast.Node, reader text.Reader, _ parser.Context) parser.State {
	if line, _ := reader.PeekLine(); util.IsBlank(line) || skipIndent(reader) {
		return parser.Continue | parser.HasChildren
	}
	return parser.Close
}

func skipIndent(reader text.Reader) bool {
	line, _ := reader.PeekLine()
	width, padding := util.IndentPosition(line, reader.LineOffset(), 4)
	if width < 0 || util.IsBlank(line) {
		return false
	}
	reader.AdvanceAndSetPadding(width, padding)
	return true
}

func (indentedParser) Trigger() []byte                             { return nil }
func (indentedParser) Close(ast.Node, text.Reader, parser.Context) {}
func (indentedParser) CanInterruptParagraph() bool                 { return true }
func (indentedParser) CanAcceptIndentedLine() bool                 { return true }
