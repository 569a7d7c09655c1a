// Package nesting measures JavaScript and TypeScript ahead of the parser, which
// recurses as deeply as its input nests. Go cannot recover from a stack overflow.
package nesting

import (
	"slices"
	"strings"

	"moddrift/internal/lazy"
)

// Limit is how deeply brackets, type arguments and JSX elements may nest.
const Limit = 1000

const (
	// maxOperators bounds what nests without brackets: "!!!x", "a => b => c".
	maxOperators = 20 * Limit
	// maxDoubtful bounds the brackets in text that the parser might read as code.
	// It has the stack for this many.
	maxDoubtful = 200 * Limit
)

// IsTooDeep reports whether source nests past the Limit. Brackets in strings,
// templates, comments, regular expressions and JSX text neither open nor close.
func IsTooDeep(source string, hasJSX bool) bool {
	s := scanner{rest: source, hasJSX: hasJSX}
	for s.rest != "" {
		s.code(0) // returns early at a stray closing bracket
	}
	return s.isTooDeep
}

type scanner struct {
	rest              string
	hasJSX, isTooDeep bool
	// Only a parser can be sure whether / and < are operators. A wrong guess could
	// hide code, so from the first guess on, the brackets in text count as doubtful.
	hasGuessed          bool
	operators, doubtful int
}

// goesOn checks the limits, and reports whether there is more to read.
func (s *scanner) goesOn(depth int) bool {
	if depth > Limit || s.operators > maxOperators || s.doubtful > maxDoubtful {
		s.isTooDeep, s.rest = true, ""
	}
	return s.rest != ""
}

func (s *scanner) take(length int) (taken string) {
	length = min(length, len(s.rest))
	taken, s.rest = s.rest[:length], s.rest[length:]
	return taken
}

// beforeOperand are the keywords after which / and < start a value.
var beforeOperand = strings.Fields("return yield await case default else do in of typeof void throw")

// typeParameters is what follows the < of "<T,>(x) => x" and "type F = <T>(x: T) => T".
var typeParameters = lazy.Regexp(`^(const )?\w+\s*(,|=|extends\s|>\s*\(\s*(\)\s*(=>|:)|\.\.\.|\w+\??:))`)

// code reads up to the bracket that closes this level.
func (s *scanner) code(depth int) {
	afterValue, word, angles := false, "", 0
	for s.goesOn(depth + angles) {
		if length := wordLength(s.rest); length > 0 {
			word = s.take(length)
			afterValue = !slices.Contains(beforeOperand, word)
			continue
		}
		c, endsValue := s.take(1)[0], false
		switch {
		case c <= ' ':
			continue
		case c == '/' && strings.HasPrefix(s.rest, "/"):
			s.text("\r\n", false)
			continue
		case c == '/' && strings.HasPrefix(s.rest, "*"):
			comment, rest, _ := strings.Cut(s.rest[1:], "*/")
			s.doubt(comment, strings.HasPrefix(comment, "*")) // the types in /** */ are parsed
			s.rest = rest
			continue
		case c == '/':
			if s.hasGuessed, s.operators, endsValue = true, 0, !afterValue; endsValue {
				for s.text("/[\r\n", true) == '[' && s.text("]\r\n", true) == ']' {
					continue // a class may hold a slash: /[/]/
				}
			}
		case c == '"' || c == '\'':
			s.text(string(c)+"\r\n", true)
			s.operators, endsValue = 0, true
		case c == '`':
			for endsValue = true; s.text("`$", true) == '$'; {
				if strings.HasPrefix(s.rest, "{") {
					s.take(1)
					s.code(depth + angles + 1)
				}
			}
		case c == '(' || c == '[' || c == '{':
			s.code(depth + angles + 1)
			endsValue = c != '{' && word != "if" && word != "while" && word != "for"
		case c == ')' || c == ']':
			return
		case c == '}':
			s.operators = 0
			return
		case c == ';':
			s.operators, angles = 0, 0
		case c == ',':
			s.operators = 0
		case c == '<' && strings.HasPrefix(s.rest, "<"), c == '=' && strings.HasPrefix(s.rest, ">"):
			s.take(1)
			s.operators++
		case c == '<' && s.hasJSX && !afterValue && !typeParameters().MatchString(s.rest[:min(len(s.rest), 200)]):
			s.hasGuessed, endsValue = true, true
			s.element(depth + angles + 1)
		case c == '<':
			if s.operators++; word != "" && wordLength(s.rest) > 0 {
				angles++ // Array<T, but not i < n
			}
		case c == '>':
			s.operators, angles = s.operators+1, max(0, angles-1)
		case c == '!' || c == '~' || c == '?':
			s.operators, endsValue = s.operators+1, c == '!' && afterValue // x! / 2
		case (c == '+' || c == '-') && strings.HasPrefix(s.rest, string(c)):
			s.take(1)
			endsValue = afterValue // i++ / 2
		}
		afterValue, word = endsValue, ""
	}
}

// element reads a JSX element, from after its <.
func (s *scanner) element(depth int) {
	for isInTag := true; isInTag && s.goesOn(depth); {
		switch c := s.text(`"'{/>`, false); {
		case c == '{':
			s.code(depth + 1)
		case c == '/' && strings.HasPrefix(s.rest, ">"):
			s.take(1)
			return
		case c == '"' || c == '\'':
			s.text(string(c), false)
		case c == '>':
			isInTag = false
		}
	}
	for s.goesOn(depth) {
		switch c := s.text("{<", false); {
		case c == '{':
			s.code(depth + 1)
		case strings.HasPrefix(s.rest, "/"):
			s.text(">", false)
			return
		default:
			s.element(depth + 1)
		}
	}
}

// text skips past the first of some bytes and returns it, or 0 at the end of the source.
func (s *scanner) text(ends string, hasEscapes bool) byte {
	length := 0
	for ; length < len(s.rest) && strings.IndexByte(ends, s.rest[length]) < 0; length++ {
		if hasEscapes && strings.HasPrefix(s.rest[length:], "\\\r\n") {
			length += 2
		} else if hasEscapes && s.rest[length] == '\\' {
			length++
		}
	}
	if s.doubt(s.take(length), false); s.rest == "" {
		return 0
	}
	return s.take(1)[0]
}

func (s *scanner) doubt(text string, mayBeParsed bool) {
	if mayBeParsed || s.hasGuessed {
		for _, opener := range []string{"(", "[", "{", "<", "!"} {
			s.doubtful += strings.Count(text, opener)
		}
	}
}

func wordLength(text string) int {
	for i := range len(text) {
		if c := text[i]; c < 0x80 && c != '_' && c != '$' && (c < '0' || c > '9') && (c|0x20 < 'a' || c|0x20 > 'z') {
			return i
		}
	}
	return len(text)
}
