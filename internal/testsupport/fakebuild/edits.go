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
	{"($: EngineInterface, e: EventOf[N],", "(e: EventOf[N], $: EngineInterface,", "($: EngineInterface, id: number, e: EventOf[N],"},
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
	{"at: number", "at: bigint", "at: string", "at: number[]", "at?: number"},
	{"rooms: string[]", "rooms: [string, ...string[]]", "rooms: number[]", "rooms: string"},
	{"(room: string) => boolean", "(room: string) => Promise<boolean>", "(room: string) => 'yes' | 'no'", "() => boolean", "(room: Row) => boolean"},
	{"Promise<{ colour: string; coats: number }>", "Promise<{ colour: Row; coats: number }>", "Promise<{ coats: number }>", "Promise<string>"},
	{"N extends 'tap.run'", "N extends 'tap.run' | 'door.knock'", "N extends never"},
}

func draw(t *rapid.T) (picks []string) {
	for i, choice := range choices {
		picks = append(picks, rapid.SampledFrom(choice).Draw(t, fmt.Sprint("choice ", i)))
	}
	return picks
}

// Random draws a variation of the API, as the release with that number.
func Random(t *rapid.T, number int) *surface.Release {
	return variation(t, number, draw(t), rapid.Bool().Draw(t, "has tools"))
}

// OneEditApart draws two variations that differ in one place.
func OneEditApart(t *rapid.T) (old, new *surface.Release) {
	picks, edited := draw(t), rapid.IntRange(0, len(choices)-1).Draw(t, "edited")
	picks[0] = choices[0][0] // mods are written as ($, e, next)
	old = variation(t, 0, picks, true)
	picks[edited] = rapid.SampledFrom(choices[edited]).Filter(func(pick string) bool { return pick != picks[edited] }).Draw(t, "edit")
	return old, variation(t, 1, picks, true)
}

func variation(t *rapid.T, number int, picks []string, hasTools bool) *surface.Release {
	source := declarations.Text{Version: fmt.Sprint("1.0.", number), Main: API, ToolList: surface.CompleteTools}
	for i, choice := range choices {
		source.Main = strings.ReplaceAll(source.Main, choice[0], picks[i])
	}
	if hasTools {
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
