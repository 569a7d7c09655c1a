package notes

import (
	"iter"
	"strings"
)

// A token is a run of names joined by dots.
type token struct {
	span
	text string
	// quote is the code span that it is in. It is empty in plain prose.
	quote span
}

func (t token) isQuoted() bool { return t.quote.end > 0 }

func (t token) extent() span {
	if t.isQuoted() {
		return t.quote
	}
	return t.span
}

var nameParts = func() (table [256]bool) {
	for i := range table {
		c := byte(i)
		table[i] = isLower(c) || isUpper(c) || isDigit(c) || c == '_' || c == '$'
	}
	return table
}()

func isNamePart(c byte) bool { return nameParts[c] }

// tokens yields the dotted names in a span. A hyphen between letters joins too,
// so that part of a file name or a flag is not taken for a name. Most of a doc is
// plain words between spaces, which skipsPlainWords leaves out.
func (p *page) tokens(in span, skipsPlainWords bool) iter.Seq[token] {
	return func(yield func(token) bool) {
		text := p.text[:in.end]
		for i := in.start; i < len(text); i++ {
			if !isNamePart(text[i]) || text[i] == '_' {
				continue
			}
			start := i
			for i < len(text) && isLower(text[i]) {
				i++
			}
			if start > 0 && text[start-1] == ' ' && i < len(text) && text[i] == ' ' && skipsPlainWords {
				continue
			}
			for i < len(text) && (isNamePart(text[i]) || (text[i] == '.' || text[i] == '-') && i+1 < len(text) && isNamePart(text[i+1])) {
				i++
			}
			name := strings.TrimRight(text[start:i], "_") // emphasis
			if !yield(token{span: span{start, start + len(name)}, text: name}) {
				return
			}
		}
	}
}

func (p *page) byteAt(offset int) byte {
	if offset < 0 || offset >= len(p.text) {
		return ' '
	}
	return p.text[offset]
}

func isPlainWord(text string) bool {
	for i := range len(text) {
		if !isLower(text[i]) {
			return false
		}
	}
	return true
}

func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// hasHump tells AbovePrompt and loggedAt from words of English.
func hasHump(name string) bool {
	for i := 1; i < len(name); i++ {
		if isUpper(name[i]) && isLower(name[i-1]) {
			return true
		}
	}
	return false
}
