package main

import (
	"fmt"
	"strings"
	"testing"

	"moddrift/internal/testsupport/fakebuild"
)

// Tomorrow's breaks must be found by today's code, so these are of an API that
// no release has: one edit to it, one line of a hook, and the finding in full.
func TestBreaksInAnInventedAPI(t *testing.T) {
	isolate(t)
	const gainedSide = "\nnotice value-added: door.knock:e.kind can also be 'side', added in 9.0.1."
	for _, c := range []struct{ old, new, code, want string }{
		{" | 'urgent'", "", `$.house.ring('urgent')`,
			"error value-rejected: $.house.ring(#1) can no longer be 'urgent', a change made in 9.0.1, so this probably throws, and then the hook is skipped. It can be 'calm' or 'loud'."},
		{"'urgent'", "'shrill'", `return { open: true, tone: 'urgent' }`, "error value-rejected: door.knock:result.tone can no longer be 'urgent', " +
			"a change made in 9.0.1, so Claude Code probably passes the wrong value on unchecked. Likely replacement: 'shrill'."},
		{"coats?: number", "coats: number", `$.house.paint('hall', { colour: 'red' })`,
			"error missing-required: $.house.paint(#2) began to require coats in 9.0.1, so this probably throws, and then the hook is skipped. Add it, or spread the value that the mod was given."},
		{"coats?: number", "coats: number", `$.house.paint('hall', { colour: 'red', ...JSON.parse(e.code) })`, ""},
		{"count: () =>", "count: (room: string) =>", `$.house.count()`, "error arguments-changed: $.house.count() stopped taking 0 arguments in 9.0.1, " +
			"so this probably throws, and then the hook is skipped. It takes (room)."},
		{"colour: string", "colour: 'red' | 'blue'", "$.house.paint('hall', { colour: `#${e.at}` })", "warning may-be-rejected: $.house.paint(#2).colour " +
			"changed from a string to 'blue' or 'red' in 9.0.1, and this value is computed. Make sure that it is still accepted."},
		{"at: number", "at: { ms: number }", `$.house.paint(String(e.at - 1))`, "error kind-changed: door.knock:e.at changed from a number to an object " +
			"in 9.0.1, so this throws or gives a wrong value. Likely replacement: its field ms."},
		{"count: () => number", "count: () => Promise<number>", `if ($.house.count()) return next(e)`,
			"error kind-changed: $.house.count() changed from a number to a Promise in 9.0.1, so this throws or gives a wrong value. Await it."},
		{"kind: 'back'", "kind: 'side'", `if (e.kind === 'back') $.house.paint(e.code)`, "warning value-gone: door.knock:e.kind can no longer be 'back', " +
			"a change made in 9.0.1, so this comparison is never true. Likely replacement: 'side'." + gainedSide},
		{"kind: 'back'", "kind: 'side'", `on('door.knock', { kind: 'back' }, (_, knock) => knock.code)`, "error value-rejected: door.knock:e.kind can no longer " +
			"be 'back', a change made in 9.0.1, so the matcher never selects it. Likely replacement: 'side'."},
		{"code: string", "code?: string", `return { open: e.code === '1' }`, ""},
		{"10 seconds", "20 s", `$.house.paint('hall', { colour: 'red' })`,
			"notice doc-changed: $.house.paint(#2).colour had its doc comment reworded in 9.0.1, which is unreviewed.\n" +
				"notice limit-changed: $.house.paint(#2).colour had its stated limit changed from 10 s to 20 s in 9.0.1."},
	} {
		t.Run(c.code, func(t *testing.T) {
			t.Chdir(t.TempDir())
			writeFile(t, "old.d.ts", "// Written by Claude Code 9.0.0.\n"+fakebuild.API)
			writeFile(t, "new.d.ts", "// Written by Claude Code 9.0.1.\n"+fakebuild.Edited(t, c.old, c.new))
			writeFile(t, "mod.js", "export const register = (on) => on('door.knock', async ($, e, next) => {\n"+c.code+"\n})")
			report, _ := offlineJSON[checkReport](t, "check", "mod.js", "--from", "old.d.ts", "--to", "new.d.ts")
			var got []string
			for _, f := range report.Findings {
				got = append(got, fmt.Sprint(f.Severity, " ", f.Rule, ": ", f.Message))
			}
			if strings.Join(got, "\n") != c.want {
				t.Errorf("got  %s\nwant %s", strings.Join(got, "\n"), c.want)
			}
		})
	}
}
