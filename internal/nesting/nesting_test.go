package nesting

import (
	"strings"
	"testing"
)

// In each source, @ stands for a piece that is repeated past the limit.
func TestOnlyCodeNests(t *testing.T) {
	for _, c := range []struct {
		source, piece string
		isTooDeep     bool
	}{
		{`a = '@'`, `\x1b[31m#`, false},
		{`a = "\"@"`, `({`, false},
		{"a = 'x\\\r\n@'", `(`, false},
		{"a = `${b}$@`", "[\n", false},
		{"a = `${`@`}`", `(`, false},
		{"// @\nb", `(`, false},
		{"/* @ */", "{\n", false},
		{`a = /[/]@/`, `\(`, false},
		{`if (a) /@/.test(b)`, `[(]`, false},
		{`return <a b="@">it's {c} @<d/>@</a>`, `[(`, false},
		{`a = <>@</>`, `<b>(</b>`, false},
		{`@`, "type F = <T>(x: T) => T\n", false},
		{`@`, "a = b < c\n", false},
		{`a = [@]`, "b<<c,", false},

		{`@`, `(`, true},
		{`@`, `[")]",`, true},
		{`@`, `(/*)*/`, true},
		{`@`, `(/[)]/,`, true},
		{`@`, "`}${", true},
		{`@`, `<a>)`, true},
		{`@`, `<a b={`, true},
		{`type A = @`, `B<C, `, true},
		{`a = /'/; @`, `(`, true},
		{`a = b / @ / c`, `(`, true},
		{`a = b++ / @ / c`, `(`, true},
		{`a = <b>it's</b>; @`, `(`, true},
		{"a = '\\\\'; // `\n@", `(`, true},
		{`))) @`, `(`, true},
	} {
		source := strings.ReplaceAll(c.source, "@", strings.Repeat(c.piece, Limit+1))
		if got := IsTooDeep(source, true); got != c.isTooDeep {
			t.Errorf("%q with %q: got %v", c.source, c.piece, got)
		}
	}
}

func TestTextThatMayBeCodeHasALimitToo(t *testing.T) {
	deep := strings.Repeat("(", maxDoubtful+1)
	for source, want := range map[string]bool{`a = {} / @ / 2`: true, `/** @ */`: true, `a = '@'`: false} {
		if got := IsTooDeep(strings.ReplaceAll(source, "@", deep), false); got != want {
			t.Errorf("%q: got %v", source, got)
		}
	}
}
