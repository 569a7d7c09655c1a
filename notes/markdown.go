package notes

import (
	"bytes"
	"moddrift/internal/files"
	"path"
	"strings"

	"github.com/yuin/goldmark/ast"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
)

// A span is a range of bytes in the doc.
type span struct{ start, end int }

func (s span) holds(offset int) bool { return s.start <= offset && offset < s.end }

type blockKind uint8

const (
	paragraph blockKind = iota
	heading
	tableRow
	codeBlock
)

// A block is a run of text that Markdown does not divide further.
type block struct {
	span
	kind blockKind
	// level is a heading's. A title in the frontmatter has level 0.
	level    int
	language string
	// quoted are the insides of its code spans.
	quoted []span
	cells  []span
	// header is the first row of a later row's table.
	header *block
	// isListed is set inside a list or a table, which the block before introduces.
	isListed bool
}

// A page is a parsed doc. Its text is the source with all that a reader does not
// see turned into spaces, so an offset in one is the same offset in the other.
type page struct {
	text     string
	blocks   []*block
	comments []span
}

func (p *page) at(s span) string { return p.text[s.start:s.end] }

type pageBuilder struct {
	page
	shown     []byte
	listDepth int
	header    *block
}

func parsePage(source *files.Source) *page {
	b := &pageBuilder{shown: []byte(source.Text)}
	front := b.frontmatter(source.Text)
	b.blank(span{0, front})
	root := parserFor(strings.EqualFold(path.Ext(source.Path), ".mdx")).Parse(text.NewReader(b.shown))
	copy(b.shown, source.Text[:front])
	_ = ast.Walk(root, b.visit) // visit never fails
	b.text = string(b.shown)
	return &b.page
}

// frontmatter makes a block of each line of it, and returns where it ends.
func (b *pageBuilder) frontmatter(source string) (end int) {
	var blocks []*block
	for line := range strings.Lines(source) {
		start, trimmed := end, strings.TrimRight(line, " \t\r\n")
		switch end += len(line); {
		case start == 0 && trimmed != "---":
			return 0
		case start == 0:
		case trimmed == "---" || trimmed == "...":
			b.blocks = blocks
			return end
		case len(blocks) == 0 && !strings.Contains(line, ":") && !strings.HasPrefix(line, "#"):
			return 0 // a rule, not frontmatter
		case len(blocks) > 0 && strings.HasPrefix(line, " "):
			blocks[len(blocks)-1].end = start + len(trimmed)
		case strings.HasPrefix(line, "title:"):
			blocks = append(blocks, &block{span: span{start + len("title:"), start + len(trimmed)}, kind: heading})
		default:
			blocks = append(blocks, &block{span: span{start, start + len(trimmed)}})
		}
	}
	return 0
}

func (b *pageBuilder) visit(node ast.Node, isEntering bool) (ast.WalkStatus, error) {
	if _, isList := node.(*ast.List); isList && isEntering {
		b.listDepth++
	} else if isList {
		b.listDepth--
	}
	if !isEntering {
		return ast.WalkContinue, nil
	}
	switch node := node.(type) {
	case *ast.Paragraph, *ast.TextBlock:
		b.addProse(node, &block{})
	case *ast.Heading:
		b.addProse(node, &block{kind: heading, level: node.Level})
	case *ast.HTMLBlock:
		if node.HasClosure() {
			node.Lines().Append(node.ClosureLine)
		}
		b.addProse(node, &block{})
	case *ast.FencedCodeBlock:
		b.add(node, &block{kind: codeBlock, language: string(node.Language(b.shown))})
	case *ast.CodeBlock:
		b.add(node, &block{kind: codeBlock})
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
func (b *pageBuilder) add(node ast.Node, made *block) bool {
	lines := node.Lines()
	if lines.Len() == 0 {
		return false
	}
	made.span, made.isListed = span{lines.At(0).Start, lines.At(lines.Len() - 1).Stop}, b.listDepth > 0
	for i := 1; i < lines.Len(); i++ {
		b.blank(span{lines.At(i - 1).Stop, lines.At(i).Start})
	}
	b.blocks = append(b.blocks, made)
	return true
}

func (b *pageBuilder) addProse(node ast.Node, made *block) {
	if b.add(node, made) {
		made.quoted = codeSpans(node, nil)
		b.hideMarkup(made)
	}
}

func (b *pageBuilder) addRow(node ast.Node, header *block) *block {
	row := &block{kind: tableRow, header: header, isListed: true}
	for cell := node.FirstChild(); cell != nil && cell.Lines().Len() > 0; cell = cell.NextSibling() {
		row.cells = append(row.cells, span{cell.Lines().At(0).Start, cell.Lines().At(0).Stop})
		row.quoted = codeSpans(cell, row.quoted)
	}
	if len(row.cells) > 0 {
		row.span = span{row.cells[0].start, row.cells[len(row.cells)-1].end}
		b.hideMarkup(row)
		// What follows the last cell is not shown, but may hold a comment.
		rest, _, _ := bytes.Cut(b.shown[row.end:], []byte("\n"))
		b.hideMarkup(&block{span: span{row.end, row.end + len(rest)}})
		b.blocks = append(b.blocks, row)
	}
	return row
}

func codeSpans(node ast.Node, spans []span) []span {
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		first, hasFirst := child.FirstChild().(*ast.Text)
		last, hasLast := child.LastChild().(*ast.Text)
		if child.Kind() == ast.KindCodeSpan && hasFirst && hasLast && first.Segment.Start < last.Segment.Stop {
			spans = append(spans, span{first.Segment.Start, last.Segment.Stop})
		}
	}
	return spans
}

func (b *pageBuilder) blank(s span) {
	for i := s.start; i < s.end; i++ {
		if c := b.shown[i]; c != '\n' && c != '\r' {
			b.shown[i] = ' '
		}
	}
}
