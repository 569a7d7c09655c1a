package workspace

import (
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
		t.Fatal(err)
	}
}

// docsUnder also lists each plugin's folder.
func docsUnder(t *testing.T, path string) (names []string) {
	t.Helper()
	w, err := Find([]string{path}, nil)
	if err != nil || w.Problems != nil {
		t.Fatal(err, w)
	}
	defer w.Close()
	for _, doc := range w.Docs {
		names = append(names, doc.Shown())
	}
	for _, plugin := range w.Plugins {
		names = append(names, plugin.Folder.Shown())
	}
	slices.Sort(names)
	return names
}

// indexOf lays names out as version 2 of git's index does.
func indexOf(names ...string) string {
	index := "DIRC\x00\x00\x00\x02" + string(binary.BigEndian.AppendUint32(nil, uint32(len(names))))
	for _, name := range names {
		index += strings.Repeat("\x00", 62) + name + strings.Repeat("\x00", 8-(62+len(name))%8)
	}
	return index
}

func TestWalkPassesOverWhatGitIgnores(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	t.Chdir(t.TempDir())
	for name := range strings.FieldsSeq("a.md b.md docs/keep.md docs/drop.md out/new.md out/mod/hooks/hooks.json out/copy/hooks/hooks.json") {
		write(t, name, "")
	}
	index := indexOf("a.md", "out/mod/hooks/hooks.json")
	for _, c := range []struct{ patterns, index, path, want string }{
		{"out\ndocs/**\n!docs/keep.md", index, ".", "a.md b.md docs/keep.md out/mod"},
		{"out/**/\n[!a].md\n/docs", index, ".", "a.md out/mod out/new.md"},
		{"*\n!*/\n!keep.md", index, ".", "a.md docs/keep.md out/mod"},
		{"out", index, "out", "out/copy out/mod out/new.md"},
		{"*", index[:100], ".", "a.md b.md docs/drop.md docs/keep.md out/copy out/mod out/new.md"},
	} {
		write(t, ".gitignore", c.patterns)
		write(t, ".git/index", c.index)
		if got := strings.Join(docsUnder(t, c.path), " "); got != c.want {
			t.Errorf("%q: got %s, want %s", c.patterns, got, c.want)
		}
	}
}

func FuzzIndex(f *testing.F) {
	f.Add([]byte(indexOf("a.md", "b/c.md")))
	f.Add([]byte("DIRC\x00\x00\x00\x04\x00\x00\x00\x02" + strings.Repeat(strings.Repeat("\x00", 63)+"a\x00", 2)))
	f.Fuzz(func(t *testing.T, data []byte) {
		if names, err := appendEntries(nil, data, 20); err == nil && len(names) != int(binary.BigEndian.Uint32(data[8:])) {
			t.Errorf("read %d names", len(names))
		}
	})
}
