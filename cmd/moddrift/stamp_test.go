package main

import (
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestStampChangesOnlyTheVersion(t *testing.T) {
	isolate(t)
	const doc = "# Café 😀\n\nNeeds 2.1.300+.\n\nTested on Claude Code VERSION.\n\nSee `$.fs.read` on 2.1.300, and no final newline"
	inUTF16 := func(order unicode.Endianness) func(string) string {
		return func(text string) string {
			encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
			return encoded
		}
	}
	for name, save := range map[string]func(string) string{
		"CRLF with BOM": func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
		"Latin-1":       func(text string) string { return strings.ReplaceAll(text, "é", "\xe9") },
		"UTF-16 LE":     inUTF16(unicode.LittleEndian),
		"UTF-16 BE":     inUTF16(unicode.BigEndian),
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			writeFile(t, "guide.md", save(strings.Replace(doc, "VERSION", "2.1.300", 1)))
			if _, stderr, code := moddrift(t, "stamp", "--offline", "--to", "2.1.358"); code != clean {
				t.Fatalf("exit status %d: %s", code, stderr)
			}
			got, err := os.ReadFile("guide.md")
			if want := save(strings.Replace(doc, "VERSION", "2.1.358", 1)); err != nil || string(got) != want {
				t.Errorf("got %q (%v), want %q", got, err, want)
			}
		})
	}
}

func TestUnreadableDocIsNotClean(t *testing.T) {
	isolate(t)
	t.Chdir(t.TempDir())
	writeFile(t, "guide.md", "T\x00e\x00s\x00t\x00") // UTF-16 with no mark
	for _, command := range []string{"check", "stamp"} {
		if _, stderr, code := moddrift(t, command, "--offline"); code != incomplete || !strings.Contains(stderr, "guide.md: it is not text") {
			t.Errorf("%s: exit status %d: %s", command, code, stderr)
		}
	}
}
