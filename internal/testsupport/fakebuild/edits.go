package fakebuild

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"moddrift/surface"
	"moddrift/surface/declarations"
)

// choices are the places where Random varies the API: each as it is, then what else it can be.
var choices = [][]string{
	{"note?: string", "note: string", "note?: number", "note?: string | { text: string }", "remark?: string"},
	{"'calm' | 'loud' | 'urgent'", "'calm' | 'loud'", "'calm' | 'loud' | 'urgent' | 'shy'", "string"},
	{"count: () => number", "count: () => Promise<number>", "count: (room?: string) => number", "count: (room: string) => number", ""},
	{"ring: (tone: Tone) => void", "ring: (tone: Tone | null) => void", "ring: { (tone: Tone): void; (tone: Tone, times: number): boolean }"},
	{"bell: boolean", "bell?: boolean", "bell: true", "bell: boolean; mat: string"},
	{"Dries within 10 seconds", "Dries within 20 seconds", "It dries within 10,000 ms", "@deprecated use `coats`; dries within 10 seconds"},
	{"Shed: { tools: string[] }", "Shed: { tools: [string, string] }", "Shed: { tools: string }", "Barn: { hay: number }"},
	{"phone: { Label: Element<LabelProps> }", "phone: { Label: Element<LabelProps>; Frame: Element<{ width: number }> }", ""},
	{"dim?: boolean", "dim?: boolean; mono?: boolean", "dim: boolean"},
	{"rows?: Row[]", "rows: Row[]", "rows?: Row[]; parent?: Row"},
	{"origin: Origin", "origin: string"},
}

// Random draws a variation of the API, as the release with that number.
func Random(t *rapid.T, number int) *surface.Release {
	text := API
	for i, choice := range choices {
		text = strings.ReplaceAll(text, choice[0], rapid.SampledFrom(choice).Draw(t, fmt.Sprint("choice ", i)))
	}
	source := declarations.Text{Version: fmt.Sprint("1.0.", number), Main: text, ToolList: surface.CompleteTools}
	if rapid.Bool().Draw(t, "has tools") {
		source.Tools = Tools
	}
	resolved, err := declarations.Read(source)
	if err != nil {
		t.Fatal(err)
	}
	return &surface.Release{Surface: resolved.Surface}
}

// Seeded makes a package's property tests try the same cases on every run,
// unless -rapid.seed says otherwise.
func Seeded(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		if err := seed.Value.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}
