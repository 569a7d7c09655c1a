package report

import (
	"bufio"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/fatih/color"
	"github.com/rivo/uniseg"

	"moddrift/drift"
	"moddrift/internal/files"
	"moddrift/internal/workspace"
)

// A Writer is where a report goes. Its first error comes out of Flush.
type Writer struct {
	*bufio.Writer
	inColour bool
}

func (out *Writer) line(parts ...string) {
	for _, part := range parts {
		_, _ = out.WriteString(part)
	}
	_ = out.WriteByte('\n')
}

func (out *Writer) paint(text string, attributes ...color.Attribute) string {
	if !out.inColour {
		return text
	}
	brush := color.New(attributes...)
	brush.EnableColor()
	return brush.Sprint(text)
}

func (out *Writer) bold(text string) string  { return out.paint(text, color.Bold) }
func (out *Writer) faint(text string) string { return out.paint(text, color.Faint) }

func (out *Writer) bySeverity(severity drift.Severity, text string) string {
	return out.paint(text, color.Bold, [...]color.Attribute{color.FgGreen, color.FgCyan, color.FgYellow, color.FgRed}[severity])
}

func isUnsafe(r rune) bool {
	return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == '\u2028' || r == '\u2029' || r == utf8.RuneError
}

// Plain makes someone else's text safe for a terminal or a CI log: one line,
// with no control characters, that no runner takes for a command.
func Plain(text string) string {
	text = strings.ReplaceAll(text, "##[", `##\[`)
	if strings.HasPrefix(strings.TrimSpace(text), "::") {
		text = strings.Replace(text, "::", `\::`, 1)
	}
	if !strings.ContainsFunc(text, isUnsafe) {
		return text
	}
	var plain strings.Builder
	for _, r := range text {
		switch {
		case r == '\t':
			plain.WriteByte(' ')
		case isUnsafe(r):
			plain.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		default:
			plain.WriteRune(r)
		}
	}
	return plain.String()
}

func where(at files.Position) string {
	return Plain(at.Source.Path) + ":" + strconv.Itoa(at.Line()) + ":" + strconv.Itoa(at.Column())
}

// How much of a long line is shown on each side of a position, in bytes.
const (
	shownBefore = 70
	shownAfter  = 90
)

// clip returns the part of a position's line that is worth showing.
func clip(at files.Position) (before, after string) {
	before, after = at.Around()
	if len(before) > 4*shownBefore || len(strings.TrimLeft(before, " \t")) > shownBefore {
		before = "…" + strings.ToValidUTF8(before[len(before)-shownBefore:], "")
	}
	if len(after) > shownAfter {
		after = strings.ToValidUTF8(after[:shownAfter], "") + "…"
	}
	return strings.TrimLeft(before, " \t"), after
}

// excerpt shows a source line, with a mark under what the position covers.
func (out *Writer) excerpt(at files.Position, severity drift.Severity) {
	before, after := clip(at)
	number := fmt.Sprintf("%6d", at.Line())
	out.line(out.faint(number+" | "), Plain(before+after))
	out.line(out.faint(strings.Repeat(" ", len(number))+" | "), strings.Repeat(" ", uniseg.StringWidth(Plain(before))),
		out.bySeverity(severity, strings.Repeat("^", max(1, uniseg.StringWidth(Plain(strings.ToValidUTF8(after[:min(at.Length, len(after))], "")))))))
}

// table aligns rows under a heading, which is the first row.
func (out *Writer) table(rows [][]string) {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i := range row {
			row[i] = Plain(row[i])
			widths[i] = max(widths[i], uniseg.StringWidth(row[i]))
		}
	}
	for n, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			line.WriteString(cell + strings.Repeat(" ", widths[i]-uniseg.StringWidth(cell)+2))
		}
		if text := strings.TrimRight(line.String(), " "); n == 0 {
			out.line(out.bold(text))
		} else {
			out.line(text)
		}
	}
}

func (out *Writer) problems(problems []workspace.Problem) {
	for _, problem := range problems {
		out.line(Plain(problem.Path), ": ", out.bySeverity(drift.Error, "not checked"), ": ", Plain(problem.Message))
	}
}

func (out *Writer) remote(plugins []workspace.Remote) {
	for _, plugin := range plugins {
		out.line(Plain(plugin.Path), ": not checked: the source of ", Plain(strconv.Quote(plugin.Name)), " is remote; check it in a clone of its own")
	}
}
