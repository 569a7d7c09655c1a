package report

import (
	"strings"

	"moddrift/internal/lists"
)

// markdownEscapes also keeps text from mentioning a user or an issue, and from becoming maths.
var markdownEscapes = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "|", `\|`, "~", `\~`, "$", `\$`, "!", `\!`,
	"<", "&lt;", ">", "&gt;", "&", "&amp;", "@", "@<!-- -->", "#", "#<!-- -->", "://", `\://`, "www.", `www\.`,
)

// markdownText is text that stays text in a paragraph or a table cell.
func markdownText(text string) string { return markdownEscapes.Replace(Plain(text)) }

// markdownCode is a code span, for use outside tables.
func markdownCode(text string) string {
	text = Plain(text)
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}

func markdownRow(cells []string) string {
	return "| " + strings.Join(lists.Map(cells, markdownText), " | ") + " |"
}

// markdownTable is table, in Markdown.
func (out *Writer) markdownTable(rows [][]string) {
	out.line(markdownRow(rows[0]), "\n", strings.Repeat("|---", len(rows[0])), "|")
	for _, row := range rows[1:] {
		out.line(markdownRow(row))
	}
}
