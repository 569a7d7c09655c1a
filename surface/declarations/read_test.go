package declarations_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"moddrift/internal/testsupport/fakebuild"
	"moddrift/snapshots"
	"moddrift/surface"
	"moddrift/surface/declarations"
)

func TestTypes(t *testing.T) {
	for written, want := range map[string]string{
		"'b' | 1 | 'a' | null | true":             `["'a'","'b'","1","null","true"]`,
		"'red' | (string & {})":                   `"string"`,
		"string & { brand: 1 }":                   `"string"`,
		"`mcp__${string}`":                        "\"`mcp__*`\"",
		"readonly [number, number, number?]":      `{"kind":"array","item":["number","undefined"],"minItems":2}`,
		"Promise<Uint8Array>":                     `{"kind":"promise","item":{"kind":"builtin","name":"Uint8Array"}}`,
		"AsyncGenerator<string, number>":          `{"kind":"stream","item":"string","result":"number"}`,
		"Record<string, Row>":                     `{"kind":"object","index":"#Row"}`,
		"Partial<Record<'a', 1>>":                 `{"kind":"object","fields":{"a":{"type":"1","optional":true}}}`,
		"Partial<Record<'a', never>>":             `{"kind":"object","excludes":["a"]}`,
		"Tone extends string ? 'yes' : 'no'":      `"'yes'"`,
		"<T>(x: T, ...rest: 1[]) => T":            `{"kind":"function","calls":[{"parameters":[{"name":"x","type":"generic"},{"name":"rest","type":"1","rest":true}],"result":"generic"}]}`,
		"Nowhere":                                 `"unmodelled"`,
		"Record<'k', 'a'> & Record<'k', 'b'> | 1": `"1"`,
	} {
		release := fakebuild.Release(t, "", fakebuild.Edited(t, "count: () => number", "count: "+written))
		got, _ := json.Marshal(release.Get(surface.Key{Section: surface.Methods, Name: "$.house.count"}).Type, json.Deterministic(true))
		if string(got) != want {
			t.Errorf("%s\n got %s\nwant %s", written, got, want)
		}
	}
}

func TestTypesThatNeverEnd(t *testing.T) {
	release := fakebuild.Release(t, "", fakebuild.Edited(t,
		"count: () => number", "tree: Tree<string>; deep: Deep<string>",
		"type Origin", "type Tree<T> = { leaf: T; left?: Tree<T> }; type Deep<T> = { a: Deep<T[]>; b: Deep<[T]> }; type Origin"))
	if got := strings.Join(release.Unmodelled(), " "); !strings.Contains(got, "$.house.deep") || strings.Contains(got, "tree") || strings.Contains(got, "paint") {
		t.Errorf("unresolved: %s", got)
	}
}

func TestSnapshotsHoldFactsOnly(t *testing.T) {
	encode := func(text string) []byte {
		data, err := snapshots.Encode(fakebuild.Release(t, "1.0.0", text).Surface)
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	plain := encode(fakebuild.API)
	moved := encode("\n\n" + fakebuild.Edited(t, "'calm' | 'loud'", "'loud' | 'calm'", "a room. */", "a\n * room.\n */", "open: boolean; note?: string", "note?: string; open: boolean"))
	if !bytes.Equal(plain, moved) {
		t.Error("moving lines, reordering and rewrapping change the snapshot")
	}
	if bytes.Contains(plain, []byte("Dries")) || !bytes.Contains(plain, []byte(`"unit": "MiB"`)) {
		t.Error("want a comment's limits, and none of its words")
	}
}

func TestUnknownLayoutsAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"declare module 'other' {}":                                                    "declare no module 'claude-code'",
		fakebuild.API[:len(fakebuild.API)/2]:                                           "syntax error at line",
		fakebuild.Edited(t, "EventOf", "EventTable"):                                   "do not export a readable EventOf",
		fakebuild.Edited(t, "EventOf = OpEventOf & {", "EventOf = {}; type Other = {"): "no events",
	} {
		if _, err := declarations.Read(declarations.Text{Main: text}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
