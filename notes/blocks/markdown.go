package blocks

import (
	"bytes"
	"path"
	"strings"

	"github.com/yuin/goldmark/ast"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"

	"moddrift/internal/files"
)

type pageBuilder struct {
	Page
	shown []byte
	// lists are the numbers of the lists that are open, and listCount is how many there have been.
	lists     []int
	listCount int
	header    *Block
}

// Parse divides a doc into blocks.
func Parse(source *files.Source) *Page {
	// A space in place of the CR keeps every offset, so an edit lands on the right bytes.
	written := strings.ReplaceAll(source.Text, "\r\n", " \n")
	b := &pageBuilder{shown: []byte(written)}
	front := b.frontmatter(written)
	b.blank(Span{0, front})
	root := parserFor(strings.EqualFold(path.Ext(source.Path), ".mdx")).Parse(text.NewReader(b.shown))
	copy(b.shown, written[:front])
	_ = ast.Walk(root, b.visit) // visit never fails
	b.findPastedCode(written)
	for _, block := range b.Blocks {
		if block.Kind == Code {
			block.Scripts = b.scriptsIn(written, block.Span, block.Language)
		}
	}
	b.Text = string(b.shown)
	page := b.Page
	return &page
}

// frontmatter makes a block of each line of it, and returns where it ends.
func (b *pageBuilder) frontmatter(source string) (end int) {
	var blocks []*Block
	for line := range strings.Lines(source) {
		start, trimmed := end, strings.TrimRight(line, " \t\r\n")
		switch end += len(line); {
		case start == 0 && trimmed != "---":
			return 0
		case start == 0:
		case trimmed == "---" || trimmed == "...":
			b.Blocks = blocks
			return end
		case len(blocks) == 0 && !strings.Contains(line, ":") && !strings.HasPrefix(line, "#"):
			return 0 // a rule, not frontmatter
		case len(blocks) > 0 && strings.HasPrefix(line, " "):
			blocks[len(blocks)-1].End = start + len(trimmed)
		case strings.HasPrefix(line, "title:"):
			blocks = append(blocks, &Block{Span: Span{start + len("title:"), start + len(trimmed)}, Kind: Heading})
		default:
			blocks = append(blocks, &Block{Span: Span{start, start + len(trimmed)}})
		}
	}
	return 0
}

func (b *pageBuilder) visit(node ast.Node, isEntering bool) (ast.WalkStatus, error) {
	if _, isList := node.(*ast.List); isList && isEntering {
		b.listCount++
		b.lists = append(b.lists, b.listCount)
	} else if isList {
		b.lists = b.lists[:len(b.lists)-1]
	}
	if !isEntering {
		return ast.WalkContinue, nil
	}
	switch node := node.(type) {
	case *ast.Paragraph, *ast.TextBlock:
		b.addProse(node, &Block{})
	case *ast.Heading:
		b.addProse(node, &Block{Kind: Heading, Level: node.Level})
	case *ast.HTMLBlock:
		if node.HasClosure() {
			node.Lines().Append(node.ClosureLine)
		}
		b.addProse(node, &Block{})
	case *ast.FencedCodeBlock:
		b.add(node, &Block{Kind: Code, Language: languageOf(string(node.Language(b.shown)))})
	case *ast.CodeBlock:
		b.add(node, &Block{Kind: Code})
	case *tables.TableHeader:
		b.header = b.addRow(node, nil)
	case *tables.TableRow:
		b.addRow(node, b.header)
	default:
		return ast.WalkContinue, nil
	}
	return ast.WalkSkipChildren, nil
}

// add joins a node's lines into a block, blanking the quote marks between them.
func (b *pageBuilder) add(node ast.Node, made *Block) bool {
	lines := node.Lines()
	if lines.Len() == 0 {
		return false
	}
	made.Span, made.IsListed = Span{lines.At(0).Start, lines.At(lines.Len() - 1).Stop}, len(b.lists) > 0
	if node.Parent().Kind() == ast.KindListItem && node.PreviousSibling() == nil {
		made.List = b.lists[len(b.lists)-1]
	}
	for i := 1; i < lines.Len(); i++ {
		b.blank(Span{lines.At(i - 1).Stop, lines.At(i).Start})
	}
	b.Blocks = append(b.Blocks, made)
	return true
}

func (b *pageBuilder) addProse(node ast.Node, made *Block) {
	if b.add(node, made) {
		made.Quoted = codeSpans(node, nil)
		b.hideMarkup(made)
	}
}

func (b *pageBuilder) addRow(node ast.Node, header *Block) *Block {
	row := &Block{Kind: TableRow, Header: header, IsListed: true}
	for cell := node.FirstChild(); cell != nil && cell.Lines().Len() > 0; cell = cell.NextSibling() {
		row.Cells = append(row.Cells, Span{cell.Lines().At(0).Start, cell.Lines().At(0).Stop})
		row.Quoted = codeSpans(cell, row.Quoted)
	}
	if len(row.Cells) > 0 {
		row.Span = Span{row.Cells[0].Start, row.Cells[len(row.Cells)-1].End}
		b.hideMarkup(row)
		// What follows the last cell is not shown, but may hold a comment.
		rest, _, _ := bytes.Cut(b.shown[row.End:], []byte("\n"))
		b.hideMarkup(&Block{Span: Span{row.End, row.End + len(rest)}})
		b.Blocks = append(b.Blocks, row)
	}
	return row
}

func codeSpans(node ast.Node, spans []Span) []Span {
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		first, hasFirst := child.FirstChild().(*ast.Text)
		last, hasLast := child.LastChild().(*ast.Text)
		if child.Kind() == ast.KindCodeSpan && hasFirst && hasLast && first.Segment.Start < last.Segment.Stop {
			spans = append(spans, Span{first.Segment.Start, last.Segment.Stop})
		}
	}
	return spans
}

func (b *pageBuilder) blank(s Span) {
	for i := s.Start; i < s.End; i++ {
		if c := b.shown[i]; c != '\n' && c != '\r' {
			b.shown[i] = ' '
		}
	}
}
