package mods

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"moddrift/internal/workspace"
)

const (
	listsEntry = `{"modules": ["./register.ts"]}`
	registers  = "export function register(on) {}\n"
)

// openFiles writes a plugin, and opens it.
func openFiles(t *testing.T, texts map[string]string) *Mod {
	folder := t.TempDir()
	for name, text := range texts {
		path := filepath.Join(folder, name)
		_ = os.MkdirAll(filepath.Dir(path), 0o755) // the write reports it
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	w, err := workspace.Find([]string{folder}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Close)
	return Open(w.Plugins[0])
}

// The rows without "type" are what 2.1.358 loads.
func TestImportsResolveAsTheEngineDoes(t *testing.T) {
	const refused = ""
	for _, c := range []struct{ statement, files, want string }{
		{"{ a } from './a'", "a.js a.d.ts", "a.js"},
		{"{ a } from './a'", "a.mts", "a.mts"},
		{"{ a } from './a'", "a.cts a.cjs", "a.cjs"},
		{"{ a } from './a'", "a.js a.jsx", "a.jsx"},
		{"{ a } from './a'", "a.js a/index.ts", "a/index.ts"},
		{"{ a } from './a/'", "a.ts a/index.js", "a.ts"},
		{"{ a } from '.'", "index.js", "index.js"},
		{"{ a } from './a'", "a/package.json a/main.js", refused},
		{"{ a } from './a'", "a.d.ts", refused},
		{"{ a } from './a.d'", "a.d.ts", "a.d.ts"},
		{"{ a } from './a.js'", "a.js a.ts", "a.js"},
		{"{ a } from './a.js'", "a.tsx a.d.ts", "a.tsx"},
		{"{ a } from './a.jsx'", "a.ts", refused},
		{"{ a } from './a.mjs'", "a.mts a.ts", "a.mts"},
		{"{ a } from './a.cjs'", "a.cts", "a.cts"},
		{"type { A } from './a'", "a.js a.d.ts", "a.d.ts"},
		{"{ type A } from './a.mjs'", "a.d.mts", "a.d.mts"},
		{"type { A } from './a'", "a/index.d.ts", "a/index.d.ts"},
	} {
		texts := map[string]string{workspace.HooksFile: listsEntry, "hooks/register.ts": "import " + c.statement + "\n" + registers}
		for name := range strings.FieldsSeq(c.files) {
			if texts["hooks/"+name] = "export {}"; strings.HasSuffix(name, ".json") {
				texts["hooks/"+name] = `{"main": "main.js"}`
			}
		}
		m, got := openFiles(t, texts), refused
		analysis := m.Analyse(false)
		for _, source := range analysis.Sources[1:] {
			got += strings.TrimPrefix(source.File.Name, "hooks/")
		}
		if got != c.want || len(m.Problems) > 0 || (len(analysis.Unread()) > 0) != (c.want == refused) {
			t.Errorf("import %s, among %s: read %q, want %q (%v)", c.statement, c.files, got, c.want, m.Problems)
		}
	}
}

func TestAnotherToolsHooksFileIsNoMod(t *testing.T) {
	for _, text := range []string{
		"", "null", "7", `[{"id": "deploy"}]`, "- id: deploy\n", "// a comment\n{}", `{"modules": {"a": 1}}`, `{"modules": ["auth", 1]}`,
		`{"run": "node_modules/a.js", "also": "src/modules/b.js",}`,
	} {
		if m := openFiles(t, map[string]string{workspace.HooksFile: text, "hooks/useThing.ts": "export const useThing = () => form.register()"}); m != nil {
			t.Errorf("%q was taken for a mod's: %v", text, m.Problems)
		}
	}
}

func TestBrokenHooksFileOfAModIsNamed(t *testing.T) {
	for _, texts := range []map[string]string{
		{workspace.HooksFile: "[]", workspace.ManifestFile: "{}"},
		{workspace.HooksFile: `{"modules": ["../dist/main.js",]}`},
		{workspace.HooksFile: `{modules: ['./main.mts']}`},
		{workspace.HooksFile: "", "hooks/main.ts": registers},
	} {
		if m := openFiles(t, texts); m == nil || len(m.Analyse(false).Unread()) == 0 {
			t.Errorf("%q passed in silence", texts)
		}
	}
}
