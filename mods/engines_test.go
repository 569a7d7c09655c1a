package mods

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"moddrift/internal/files"
	"moddrift/internal/workspace"
	"moddrift/surface"
)

var manifestSeeds = []string{
	`{}`, `{ }`, `[]`, `null`, `{"name": "a",}`, "{\r\n\t\"name\": \"a\"\r\n}\r\n", `{"engines": {}}`, `{"engines": null}`, `{"engines": []}`,
	`{"engines": {"node": "*", "claude-code": ">=2.1.300 <3"}}`, `{"engines": {"claude-code": ["1"]}}`, `{"engines": {"claude-code": null}}`,
	`{"engines": {"claude-code": "1"}, "engines": {}}`, `{"engines": {"claude-code": "1", "claude-code": "2"}}`, `{"a": ["engines", {"engines": 1}]}`,
	`{"engines/claude-code": 1, "": {"": "engines"}}`, `{"hooks": [{"modules": ["./a.ts", 1]}, "./hooks/hooks.json", "../x"]}`,
	`{"dependencies": ["a@b", {"name": "c"}, 1], "types": "../t.d.ts", "version": 1}`,
}

// FuzzSetEngine holds the edit against the standard library's reading of the manifest.
func FuzzSetEngine(f *testing.F) {
	for _, seed := range manifestSeeds {
		f.Add(seed)
	}
	const value = `">=9.0.1"`
	f.Fuzz(func(t *testing.T, text string) {
		edited, err := setEngine(text, value)
		var want, got map[string]any
		if json.Unmarshal([]byte(text), &want) != nil || want == nil {
			return // such a manifest is refused before any edit
		}
		engines, isObject := want["engines"].(map[string]any)
		if !isObject {
			engines = map[string]any{}
		}
		engines[engineName], want["engines"] = ">=9.0.1", engines
		if err != nil || json.Unmarshal([]byte(edited), &got) != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%s became %s (%v)", text, edited, err)
		}
		if again, _ := setEngine(edited, value); again != edited {
			t.Errorf("a second edit made %s of %s", again, edited)
		}
	})
}

// FuzzManifest requires that no manifest makes a mod vanish, and that a range is shown where it stands.
func FuzzManifest(f *testing.F) {
	for _, seed := range manifestSeeds {
		f.Add(seed)
	}
	folder := f.TempDir()
	write := func(t testing.TB, name, text string) {
		path := filepath.Join(folder, name)
		_ = os.MkdirAll(filepath.Dir(path), 0o755) // the write reports it
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	write(f, workspace.HooksFile, `{"modules": ["./register.ts"]}`)
	w, err := workspace.Find([]string{folder}, nil)
	if err != nil {
		f.Fatal(err)
	}
	f.Cleanup(w.Close)
	f.Fuzz(func(t *testing.T, text string) {
		write(t, workspace.ManifestFile, text)
		m := Open(w.Plugins[0])
		if m == nil {
			t.Fatal("the mod was passed over")
		}
		isInManifest := func(form surface.Form) bool { return form.At.Source == m.Manifest }
		isRefused := slices.ContainsFunc(m.Analyse(false).Forms, isInManifest)
		if decoded, _ := files.Decode([]byte(text)); !json.Valid([]byte(decoded)) && len(m.Problems) == 0 && !isRefused {
			t.Error("broken JSON was accepted")
		}
		if m.Engines.IsRange() {
			var shown string
			at := m.Engines.At
			if err := json.NewDecoder(strings.NewReader(at.Source.Text[at.Offset:])).Decode(&shown); err != nil || shown != m.Engines.Text {
				t.Errorf("the range %q is shown at %q", m.Engines.Text, at.Source.Text[at.Offset:])
			}
		}
	})
}
