package report

import (
	"strings"
	"testing"
)

// The expected hashes are those that the tests of github/codeql-action require.
func TestLineHashesAreGitHubs(t *testing.T) {
	const fourLines = "271789c17abda88f:1 54703d4cd895b18:1 180aee12dab6264:1 a23a3dc5e078b07b:1"
	for text, want := range map[string]string{
		"":                      "c129715d7a2bc9a3:1",
		" a\nb\n  \t\tc\n d":    fourLines,
		" a\r\nb\r  \t\tc\n d ": fourLines,
		strings.Repeat("Lorem ipsum dolor sit amet.\n", 10): "a7f2ff13bc495cf2:1 a7f2ff13bc495cf2:2 a7f2ff13bc495cf2:3",
	} {
		if got := strings.Join(lineHashes(text), " "); !strings.HasPrefix(got, want) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}
