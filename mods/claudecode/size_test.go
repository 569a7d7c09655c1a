package claudecode

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"moddrift/internal/files"
	"moddrift/internal/testsupport/usetext"
	"moddrift/mods/flow"
	"moddrift/surface"
)

func repeat(n int, line func(i int) string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(line(i))
	}
	return text.String()
}

func inHook(top, body string) string {
	return top + "\nexport function register(on) { on('turn.start', async ($, e, next) => {\n" + body + "\n}) }"
}

// Each shape ends by calling $.fs.last, which the analysis must still reach.
var shapes = map[string]func(n int) string{
	"helpers that each call the next twice": func(n int) string {
		return inHook(repeat(n, func(i int) string { return fmt.Sprintf("function f%d(a) { f%d(a); f%d({ ...a }) }\n", i, i+1, i+1) })+
			fmt.Sprintf("function f%d(a) { a.api.fs.last() }", n), "f0({ api: $ })")
	},
	"helpers that all call each other": func(n int) string {
		return inHook(repeat(n, func(i int) string {
			return fmt.Sprintf("function f%d(a, v) { f%d(a, v.x%d); f%d(a, v); return a }\n", i, (i+1)%n, i%7, i*7%n)
		}), "f0($, e).fs.last()")
	},
	"a walk down many fields": func(n int) string {
		return inHook("function walk(v) {"+repeat(n, func(i int) string { return fmt.Sprintf("walk(v.f%d);", i) })+"}", "walk(e); $.fs.last()")
	},
	"objects that each hold the last twice": func(n int) string {
		return inHook("const o0 = {}\n"+repeat(n, func(i int) string { return fmt.Sprintf("const o%d = { a: o%d, b: o%d }\n", i+1, i, i) }), fmt.Sprintf("$.fs.last(o%d)", n))
	},
	"one state spread again and again": func(n int) string {
		return inHook("let state = {}\n"+repeat(n, func(i int) string {
			return fmt.Sprintf("function set%d(v) { state = { ...state, f%d: v }; return state.f%d }\n", i, i, i)
		}), repeat(n, func(i int) string { return fmt.Sprintf("set%d(e.text);", i) })+"$.fs.last(state)")
	},
	"early returns": func(n int) string {
		return inHook("", repeat(n, func(i int) string { return fmt.Sprintf("if (e.kind === 'k%d') return next(e)\n", i) })+"$.fs.last()")
	},
	"a long switch": func(n int) string {
		return inHook("", "switch (e.kind) {"+repeat(n, func(i int) string { return fmt.Sprintf("case 'k%d': $.ui.log(e.text)\n", i) })+"}\n$.fs.last()")
	},
	"a long condition": func(n int) string {
		return inHook("", "if (e.a"+repeat(n, func(i int) string { return fmt.Sprintf(" || e.kind === 'k%d'", i) })+") $.fs.last()")
	},
	"a large table": func(n int) string {
		return inHook("const table = {"+repeat(n, func(i int) string { return fmt.Sprintf("k%d: { n: %d, run: (a) => a },", i, i) })+"}",
			repeat(n, func(i int) string { return fmt.Sprintf("table.k%d.n;", i) })+"table[e.kind].run($).fs.last()")
	},
	"one helper with many callers": func(n int) string {
		return inHook("const safely = async (f) => { try { return await f() } catch {} }",
			repeat(n, func(i int) string { return fmt.Sprintf("await safely(() => $.ui.log('%d'));", i) })+"await safely(() => $.fs.last())")
	},
	"a minified bundle": func(n int) string {
		return inHook("var c={},m={"+repeat(n, func(i int) string {
			return fmt.Sprintf("%d:function(x,r){var a=r(%d),b=r(%d);x.f=function(t){return a.f(t)||b.f([t,{k:t}])},x.v=%d},", i, i/2, i/3, i)
		})+"};function r(i){return c[i]||(c[i]={},m[i](c[i],r)),c[i]}", "r(1).f(e.text); $.fs.last()")
	},
}

func analyse(text string) (work int, result Result, err error) {
	file, err := flow.Parse("/register.js", &files.Source{Text: text})
	if err != nil {
		return 0, result, err
	}
	result, err = Mod([]*flow.File{file}, func(*flow.File, string, files.Position, bool) *flow.File { return nil })
	return result.Steps, result, err
}

// Work is counted in steps, so that the test does not depend on the machine.
func TestWorkGrowsWithSize(t *testing.T) {
	for name, shape := range shapes {
		t.Run(name, func(t *testing.T) {
			small, _, _ := analyse(shape(300))
			large, result, err := analyse(shape(1200))
			if err != nil {
				t.Fatal(err)
			}
			// A $ that is passed inside an object, through hundreds of calls, may be lost on the way.
			reaches := strings.Contains(name, "the next twice") && slices.ContainsFunc(result.Lost, func(lost surface.Loss) bool { return lost.Path == surface.Engine })
			for _, use := range result.Uses {
				reaches = reaches || use.Path.String() == "$.fs.last"
			}
			// Past 400 calls a helper's callers share a frame, at a higher but fixed cost for each.
			if t.Logf("%d steps, then %d", small, large); !reaches || large > max(6*small, 6*len(shape(1200))) {
				t.Errorf("reached the last call: %v", reaches)
			}
		})
	}
}

// A budget that runs out loses a value, and the rest of the mod is still followed.
func TestBudgetLosesOnlyAValue(t *testing.T) {
	const own = "\nfunction words(reply) { return reply.trim() }; function verdict() { return { old: 1 } }"
	for name, c := range map[string][2]string{
		"passes": {"var v100", repeat(100, func(i int) string { return fmt.Sprintf("var v%d; v%d = v%d\n", i, i, i+1) }) + "v100 = e.a"},
		"values": {"const all = []", repeat(300, func(i int) string { return fmt.Sprintf("all.push(e.b%d);", i) }) + "all.push(e.a)"},
		"steps": {repeat(200, func(i int) string {
			return fmt.Sprintf("function f%d(v) { f%d(v); f%d([v]); f%d({ v }) }\n", i, i+1, i+1, i+1)
		}) + "function f200() {}", "f0(e.a)"},
	} {
		_, result, err := analyse(inHook(c[0]+own, c[1]+"; words(await $.fs.last()); return verdict()"))
		lines := strings.Split(strings.ReplaceAll(strings.Join(spell(t, result, err), "\n"), " #skimmed", ""), "\n")
		usetext.Check(t, name, lines, "lost turn.start.e.a; read $.fs.last()!.trim; write turn.start.result.old")
	}
}

func TestInputPastALimitIsRefused(t *testing.T) {
	for _, text := range []string{
		strings.Repeat("(", 100_000), strings.Repeat("[{a:", 100_000), strings.Repeat("!", 1_000_000) + "x",
		strings.Repeat("<a>\n", 1_000_000), strings.Repeat("(x) =>\n", 500_000) + "x", "x" + strings.Repeat(".x", 100_000),
		strings.Repeat("if (x) ", 100_000) + "x", "x" + strings.Repeat(" + x", 100_000),
	} {
		if _, _, err := analyse(text); err == nil || !strings.Contains(err.Error(), "the limit of") {
			t.Errorf("%.12s: got %v", text, err)
		}
	}
}

func FuzzAnalysis(f *testing.F) {
	for _, shape := range shapes {
		f.Add(shape(3))
	}
	f.Add(inHook("import { atom, update } from 'claude-code'; class A extends B { static x = 1; #y; get z() { return super.z } }; enum E { a }",
		"const { Box } = $.ui.resolve(e); l: for await (const [a = 1, ...b] of next(e)) yield* <Box {...a} key='k'>{b}<></></Box>; ({ a, b: [c] } = e as T)"))
	f.Add("on(")
	// The corpus, in pieces small enough to mutate well.
	names, _ := filepath.Glob("../../testdata/mods/*/hooks/*.ts*")
	for _, name := range names {
		data, _ := os.ReadFile(name)
		for piece := range strings.SplitSeq(string(data), "\n\n") {
			f.Add(piece)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		// A fragment is analysed even with syntax errors, which makes the oddest trees.
		fragment := Fragment{Text: text, Extension: ".tsx", Has: func(surface.Key) bool { return true }}
		fromFragment, fragmentErr := fragment.Analyse()
		_, fromMod, modErr := analyse(text)
		if err := errors.Join(fragmentErr, modErr); errors.Is(err, flow.ErrFault) {
			t.Fatal(err)
		}
		for _, use := range append(fromFragment.Uses, fromMod.Uses...) {
			if use.At.Source == nil || use.At.Offset+use.At.Length > len(text) || use.Path.String() == "" {
				t.Errorf("a use has no place or no name: %+v", use)
			}
		}
	})
}
