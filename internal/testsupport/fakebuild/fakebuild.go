// Package fakebuild makes small builds for tests, of an invented API.
package fakebuild

import (
	_ "embed"
	"strings"
	"testing"

	"moddrift/surface"
	"moddrift/surface/declarations"
)

// API is the declarations of the invented API.
//
//go:embed api.d.ts
var API string

// Tools declares its one built-in tool.
const Tools = `declare module 'claude-code' {
  interface BuiltinToolInputs { Saw: { plank: string; cuts?: number } }
  interface BuiltinToolResults { Saw: { pieces: number } }
}
`

// Edited is the API after replacements, given as old, new, old, new.
func Edited(t testing.TB, replacements ...string) string {
	t.Helper()
	text := API
	for i := 0; i < len(replacements); i += 2 {
		if !strings.Contains(text, replacements[i]) {
			t.Fatalf("the API has no %q", replacements[i])
		}
		text = strings.ReplaceAll(text, replacements[i], replacements[i+1])
	}
	return text
}

// Release resolves declarations, with the tools.
func Release(t testing.TB, version, main string) *surface.Release {
	t.Helper()
	resolved, err := declarations.Read(declarations.Text{Version: version, Main: main, Tools: Tools, ToolList: surface.CompleteTools})
	if err != nil {
		t.Fatal(err)
	}
	return &surface.Release{Surface: resolved.Surface}
}
