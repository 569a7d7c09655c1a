package blocks

import "strings"

// maxPasted is how far, in bytes, an open bracket is followed.
const maxPasted = 8 << 10

// findPastedCode makes code blocks of JavaScript that has no fence, as in a saved web
// page. Markdown takes it for paragraphs, lists and indented code, which it replaces.
func (b *pageBuilder) findPastedCode(written string) {
	kept, taken := make([]*Block, 0, len(b.Blocks)), 0
	keep := func(whole *Block, part Span) {
		if part == whole.Span {
			kept = append(kept, whole)
		} else if part.Start < part.End && whole.Kind != TableRow {
			rest := *whole
			rest.Span, rest.Quoted = part, whole.Quoted[firstEndingAfter(whole.Quoted, part.Start):firstEndingAfter(whole.Quoted, part.End)]
			if len(rest.Quoted) > 0 && rest.Quoted[0].Start < part.Start {
				rest.Quoted = rest.Quoted[1:]
			}
			kept = append(kept, &rest)
		}
	}
	for _, block := range b.Blocks {
		if block.Kind == Paragraph {
			tried := taken
			for at, line := range Lines(written, block.Span) {
				if at.Start < tried || !opensCode(line) || AnyHolds(b.Comments, at.Start) || AnyHolds(block.Quoted, at.Start) {
					continue
				}
				code := Span{at.Start, pastedEnd(written, at.Start, block.End)}
				if tried = code.End; ContainsAny(written[code.Start:code.End], "$.", "on(", "next(") {
					keep(block, Span{max(block.Start, taken), code.Start})
					b.showAsCode(written, code)
					kept, taken = append(kept, &Block{Span: code, Kind: Code, IsListed: block.IsListed, Language: "tsx"}), code.End
				}
			}
		}
		keep(block, Span{max(block.Start, taken), block.End})
	}
	b.Blocks = kept
}

// showAsCode brings back what was hidden as markup, such as JSX, but not a quotation's marks.
func (b *pageBuilder) showAsCode(written string, code Span) {
	copy(b.shown[code.Start:], written[code.Start:code.End])
	if strings.Contains(written[strings.LastIndexByte(written[:code.Start], '\n')+1:code.Start], ">") {
		for at, line := range Lines(written, code) {
			b.blank(Span{at.Start, at.End - len(strings.TrimLeft(line, "> "))})
		}
	}
}

// opensCode takes a line that starts as a statement does, and does not end as a sentence does.
func opensCode(line string) bool {
	line = strings.TrimLeft(line, " \t>")
	switch line[:NameEnd(line, 0)] {
	case "on", "export", "import", "const", "let", "await", "return", "async", "function", "if":
	default:
		if !strings.HasPrefix(line, "$.") {
			return false
		}
	}
	line, _, _ = strings.Cut(line, " //")
	line = strings.TrimSpace(line)
	syntax := strings.IndexAny(line, "({=")
	const longestLead = 4 // export default async function name(
	return syntax > 0 && !strings.Contains(line[:syntax], "`") && strings.Count(line[:syntax], " ") <= longestLead &&
		strings.IndexByte("{([,;)}]>'\"", line[len(line)-1]) >= 0
}

// pastedEnd follows code to the line where its brackets are closed and no statement comes next.
// Where they never are, it ends with the paragraph.
func pastedEnd(written string, start, paragraphEnd int) int {
	depth, end := 0, -1
	for at, line := range Lines(written, Span{start, min(len(written), start+maxPasted)}) {
		switch trimmed := strings.Trim(line, " \t>"); {
		case trimmed == "" || strings.HasPrefix(trimmed, "//"):
			continue
		case hasAnyPrefix(trimmed, "```", "~~~", "# ", "## ") || depth <= 0 && !opensCode(line):
		default:
			if depth += bracketsOpened(line); depth <= 0 {
				end = at.End
			}
			continue
		}
		break
	}
	if end < 0 {
		return paragraphEnd
	}
	return end
}

// bracketsOpened is negative for a line that closes more than it opens.
func bracketsOpened(line string) (count int) {
	for i := 0; i < len(line); i++ {
		switch c := line[i]; c {
		case '(', '[', '{':
			count++
		case ')', ']', '}':
			count--
		case '\'', '"', '`':
			i += 1 + strings.IndexByte(line[i+1:], c)
		case '/':
			if strings.HasPrefix(line[i:], "//") {
				return count
			}
		}
	}
	return count
}
