package judge_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"moddrift/drift"
	"moddrift/drift/judge"
	"moddrift/internal/files"
	"moddrift/internal/lists"
	"moddrift/internal/testsupport/fakebuild"
	"moddrift/mods/claudecode"
	"moddrift/mods/flow"
	"moddrift/surface"
)

func subjectOf(t rapid.TB, mod string) judge.Subject {
	t.Helper()
	file, err := flow.Parse("/register.jsx", &files.Source{Path: "register.jsx", Text: mod})
	if err != nil {
		t.Fatalf("%s: %v", mod, err)
	}
	result, err := claudecode.Mod([]*flow.File{file}, func(*flow.File, string, files.Position, bool) *flow.File { return nil })
	if err != nil {
		t.Fatalf("%s: %v", mod, err)
	}
	return judge.Subject{Uses: result.Uses}
}

func inHook(code string) string {
	return "export const register = (on) => on('door.knock', async ($, e, next) => { " + code + " })"
}

// findingsAfter checks a line of a hook, once the invented API has had one edit.
func findingsAfter(t *testing.T, old, new, code string) []drift.Finding {
	t.Helper()
	history := surface.History{fakebuild.Release(t, "1.0.0", fakebuild.API), fakebuild.Release(t, "1.0.1", fakebuild.Edited(t, old, new))}
	j := judge.New(history)
	j.PlansRepairs = true
	return j.Check(subjectOf(t, inHook(code)), judge.Scope{From: history[0], Targets: history[1:]})
}

func spell(findings []drift.Finding) string {
	return strings.Join(lists.Map(findings, func(f drift.Finding) string {
		return strings.TrimSpace(fmt.Sprintf("%s %s %s at %s %s", f.Severity, f.Rule.ID, f.Member, f.At.Text(), f.Effect))
	}), "; ")
}

func TestVerdicts(t *testing.T) {
	const passOn = "$.house.paint('hall', await $.house.lastPaint())"
	for _, c := range []struct{ old, new, code, want string }{
		{"count: () => number", "", "$.house.count()", "error removed $.house.count at count throws"},
		{"code: string", "", "e.code", "error removed door.knock:e.code at code wrong-value"},
		{"code: string", "", "e.code ?? e.at", "notice removed door.knock:e.code at code"},
		{"code: string", "", "if (e.kind === 'front') e.bell", ""},
		{"at: number", "at: bigint", "e.at - 1", "error kind-changed door.knock:e.at at e.at wrong-value"},
		{"at: number", "at: bigint", "`${e.at}`", "notice kind-changed door.knock:e.at at at"},
		{"count: () => number", "count?: () => number", "$.house.count()", "notice now-optional $.house.count at count"},
		// A field is taken from a form, or the forms that have it become one.
		{"{ kind: 'back'; code", "{ code", "e.kind", "notice now-optional door.knock:e.kind at kind"},
		{"{ kind: 'front'; bell: boolean } | { kind: 'back'; code: string }", "{ kind: 'front' | 'back' }", "e.kind", ""},
		// A value that is passed on from one call to another.
		{"coats: number }>", "coats: string }>", passOn, "error kind-changed $.house.lastPaint().coats at await $.house.lastPaint() throws"},
		{"coats?: number", "coats?: 1 | 2", passOn, "warning may-be-rejected $.house.paint(#2).coats at await $.house.lastPaint()"},
		{"{ colour: string; coats", "{ coats", passOn, "error missing-required $.house.lastPaint().colour at await $.house.lastPaint() throws"},
		{"coats: number }>", "coats: number; wet: boolean }>", passOn, ""},
		// Arrays and callbacks.
		{"rooms: string[]", "rooms: [string, string]", "$.house.lock(['hall'])", "error value-rejected $.house.lock(#1) at ['hall'] throws"},
		{"rooms: string[]", "rooms: [string, string]", "$.house.lock(['hall', 'shed'])", ""},
		{"rooms: string[]", "rooms: [string, string]", "const all = ['hall']; all.push(e.code); $.house.lock(all)", ""},
		{"(room: string) => boolean", "(room: string) => number", "$.house.lock([], () => true)", "error value-rejected $.house.lock(#2)() at true throws"},
		{"(room: string) => boolean", "(room: string) => void", "$.house.lock([], () => true)", ""},
		{"(room: string) => boolean", "() => boolean", "$.house.lock([], (room) => true)", "error arguments-changed $.house.lock(#2) at ( throws"},
		{"(room: string) => boolean", "() => boolean", "$.house.lock([], () => true)", ""},
		// A hook's own parameters.
		{"($: EngineInterface, e: EventOf[N],", "(e: EventOf[N], $: EngineInterface,", "", "error arguments-changed door.knock at 'door.knock' wrong-value"},
		{"& Extra) =>", "& Extra, signal: { aborted: boolean }) =>", "", ""},
	} {
		if got := spell(findingsAfter(t, c.old, c.new, c.code)); got != c.want {
			t.Errorf("%s, after %q became %q:\ngot  %s\nwant %s", c.code, c.old, c.new, got, c.want)
		}
	}
}

func TestOnlyACertainRenameIsARepair(t *testing.T) {
	const paint = "$.house.paint('hall', { colour: 'red', coats: 2 })"
	for _, c := range []struct{ old, new, code, want string }{
		{"colour: string\n", "hue: string\n", paint, "colour to hue"}, // the comment is the same
		{"coats?: number", "coatsWanted?: number", paint, "coats to coatsWanted"},
		{"coats?: number", "layers?: number", paint, ""}, // only the type is
		{"coats?: number", "coatsWanted?: string", paint, ""},
		{"coats?: number", "", paint, "coats to "},
		{"bell: boolean", "noBell: boolean", "e.kind === 'front' && $.house.lock([String(e.bell)])", ""},
		{"count: () => number", "roomCount: () => number", "$.house.count()", "house.count to house.roomCount"},
		{"'loud' | 'urgent'", "'very-loud' | 'urgent'", "$.house.ring('loud')", "loud to very-loud"},
		{"'loud' | 'urgent'", "'quiet' | 'urgent'", "$.house.ring('loud')", ""},
	} {
		findings, got := findingsAfter(t, c.old, c.new, c.code), ""
		if len(findings) != 1 {
			t.Fatalf("%s: %s", c.new, spell(findings))
		}
		for _, r := range findings[0].Repairs {
			got += r.Old + " to " + r.New
		}
		if got != c.want {
			t.Errorf("after %q became %q: got %q, want %q", c.old, c.new, got, c.want)
		}
	}
}

func TestRangeEndsAtTheNearestErrors(t *testing.T) {
	without := fakebuild.Edited(t, "count: () => number", "")
	var history surface.History
	for i, text := range []string{fakebuild.API, without, fakebuild.API, fakebuild.API, without} {
		history = append(history, fakebuild.Release(t, fmt.Sprint("1.0.", i), text))
	}
	span := judge.New(history).Range(subjectOf(t, inHook("$.house.count()")))
	if got := fmt.Sprint(span.Min.Version, span.Below.Targets, span.Max.Version, span.Above.Targets); got != "1.0.2[1.0.1]1.0.3[1.0.4]" {
		t.Errorf("got %s", got)
	}
}

// In the first release the try fails, and in the last the method in the catch is gone, with no new name.
func TestACatchIsAFallbackOnlyForAMethodOfItsKind(t *testing.T) {
	oldest := strings.Replace(fakebuild.Edited(t, "ring: (tone: Tone) => void", ""), "ui: { resolve", "ui: { lookUp", 1)
	var history surface.History
	for i, text := range []string{oldest, fakebuild.API, fakebuild.Edited(t, "count: () => number", "")} {
		history = append(history, fakebuild.Release(t, fmt.Sprint("1.0.", i), text))
	}
	for code, want := range map[string]string{
		"try { $.house.ring('calm') } catch { $.house.count() }":            "",
		"try { $.ui.resolve(); $.house.rooms() } catch { $.house.count() }": "error removed $.house.count at count throws",
	} {
		findings := judge.New(history).Check(subjectOf(t, inHook(code)), judge.Scope{From: history[1], Targets: history[2:]})
		if got := spell(lists.Keep(findings, func(f drift.Finding) bool { return f.Rule == drift.Removed })); got != want {
			t.Errorf("%s: got %q, want %q", code, got, want)
		}
	}
}
