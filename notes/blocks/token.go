package blocks

import (
	"iter"
	"strings"
)

// A Token is a run of names joined by dots.
type Token struct {
	Span
	Text string
	// Quote is the code span that it is in. It is empty in plain prose.
	Quote Span
}

// IsQuoted reports whether the token is in a code span.
func (t Token) IsQuoted() bool { return t.Quote.End > 0 }

// Extent is the token's code span, or else the token.
func (t Token) Extent() Span {
	if t.IsQuoted() {
		return t.Quote
	}
	return t.Span
}

// Tokens yields the dotted names in a span. A hyphen between letters joins too,
// so that part of a file name or a flag is not taken for a name. Most of a doc is
// plain words between spaces, which skipsPlainWords leaves out.
func (p *Page) Tokens(in Span, skipsPlainWords bool) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		text := p.Text[:in.End]
		for i := in.Start; i < len(text); i++ {
			if !IsNamePart(text[i]) || text[i] == '_' {
				continue
			}
			start := i
			for i < len(text) && IsLower(text[i]) {
				i++
			}
			if skipsPlainWords && start > 0 && text[start-1] == ' ' && i < len(text) && text[i] == ' ' {
				continue
			}
			i = NameEnd(text, i)
			name := strings.TrimRight(text[start:i], "_") // emphasis
			if !yield(Token{Span: Span{start, start + len(name)}, Text: name}) {
				return
			}
		}
	}
}

// NameEnd is where the dotted name that runs through an offset ends.
func NameEnd(text string, i int) int {
	for i < len(text) && (IsNamePart(text[i]) || (text[i] == '.' || text[i] == '-') && i+1 < len(text) && IsNamePart(text[i+1])) {
		i++
	}
	return i
}

// IsNamePart takes the ASCII bytes of a JavaScript name.
func IsNamePart(c byte) bool { return IsLower(c|0x20) || IsDigit(c) || c == '_' || c == '$' }

// IsUpper takes A to Z.
func IsUpper(c byte) bool { return c-'A' < 26 }

// IsLower takes a to z.
func IsLower(c byte) bool { return c-'a' < 26 }

// IsDigit takes 0 to 9.
func IsDigit(c byte) bool { return c-'0' < 10 }

// HasHump tells AbovePrompt and loggedAt from words of English.
func HasHump(name string) bool {
	for i := 1; i < len(name); i++ {
		if IsUpper(name[i]) && IsLower(name[i-1]) {
			return true
		}
	}
	return false
}

// Lower changes only ASCII letters, so offsets stay the same.
func Lower(text string) string {
	var lower strings.Builder
	done := 0
	for i := range len(text) {
		if IsUpper(text[i]) {
			lower.Grow(len(text) - done)
			lower.WriteString(text[done:i])
			lower.WriteByte(text[i] | 0x20)
			done = i + 1
		}
	}
	if done == 0 {
		return text
	}
	lower.WriteString(text[done:])
	return lower.String()
}

// ContainsAny reports whether one of the parts is in the text.
func ContainsAny(text string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}

// Occurrences yields each offset at which a name stands by itself, and not within a longer name or a path.
// It may be a shell's variable: $NAME.
func Occurrences(text, name string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for from := 0; name != ""; {
			found := strings.Index(text[from:], name)
			if found < 0 {
				return
			}
			start := from + found
			from = start + len(name)
			continues := start > 0 && (IsNamePart(text[start-1]) && text[start-1] != '$' || text[start-1] == '.' || text[start-1] == '-')
			if !continues && NameEnd(text, from) == from && !yield(start) {
				return
			}
		}
	}
}

// HasName reports whether a name has an occurrence.
func HasName(text, name string) bool {
	for range Occurrences(text, name) {
		return true
	}
	return false
}
