//go:build real

package oracle

import (
	"flag"
	"slices"
	"testing"

	"moddrift/internal/testsupport/realbuild"
)

var everyWitness = flag.Bool("witnesses", false, "compile the witnesses, on both sides of each release that breaks something")

// A witness is the body of a register function that compiles on one release and not on the next.
var witnesses = []struct{ release, code string }{
	{"2.1.301", `on('tool.call', ($, e, next) => next(e)).catch(($, e, next) => ({ deny: String(next.error.cause) }))`},
	{"2.1.307", `on('tool.check', async ($, e, next) => { const r = await next(e); $.ui.log(String(r.decider)); return r })`},
	{"2.1.319", `on('turn.start', async ($, e, next) => { await $.ui.backdrop({ id: 'a' }); return next(e) })`},
	{"2.1.319", `on('ui.backdrop', ($, e, next) => next(e))`},
	{"2.1.321", `on('http.fetch', ($, e, next) => { e.init?.body?.trim(); return next(e) })`},
	{"2.1.323", `on('turn.start', async ($, e, next) => { await $.theme.set({ backdrop: { id: 'a' } }); return next(e) })`},
	{"2.1.323", `on('theme.set', ($, e, next) => { e.backdrop?.colorScheme; return next(e) })`},
	{"2.1.323", `on('ui.render', { component: 'Backdrop' }, ($, e, next) => { e.props.id; return next(e) })`},
	{"2.1.323", `on('ui.render', { component: 'Backdrop' }, ($, e, next) => { e.props.colorScheme; return next(e) })`},
	{"2.1.326", `on('theme.set', ($, e, next) => { e.backdrop?.image; return next(e) })`},
	{"2.1.327", `result('Bash').tailInputNote`},
	{"2.1.327", `result('Bash').tailInputPath`},
	{"2.1.333", `on('turn.start', async ($, e, next) => { await $.telemetry.log({ to: 'collector', event: 'a', attributes: {}, loggedAt: 'b' }); return next(e) })`},
	{"2.1.333", `field<'span', Parameters<EngineInterface['telemetry']['log']>[0]>()`},
	{"2.1.333", `const r = result('Projects'); if (r.method === 'project_info') r.local_file`},
	{"2.1.337", `field<'emulatorPreview', BuiltinToolResults['Artifact']>()`},
	{"2.1.339", `const r = result('Artifact'); if ('quickstart' in r) r.quickstart.start_kit?.repl_tool`},
	{"2.1.346", `const r = result('Read'); if (r.type === 'parts') r.pageTexts`},
}

const witnessPrelude = `import type { BuiltinToolResults, EngineInterface, On } from 'claude-code'
declare const on: On
declare function result<T extends keyof BuiltinToolResults>(tool: T): BuiltinToolResults[T]
type Keys<T> = T extends unknown ? keyof T : never
declare function field<K extends Keys<T>, T>(): void
`

// Every error that diff gives since launch is one that the compiler gives too.
func TestWitnesses(t *testing.T) {
	if !*everyWitness {
		t.Skip("needs 19 builds; run it with -witnesses")
	}
	history := shipped(t)
	for _, witness := range witnesses {
		before := history[slices.Index(history, history.Find(witness.release))-1].Version
		errorsOn := func(version string) map[string]string {
			return compile(realbuild.Declarations(t, version), map[string]string{"witness.ts": witnessPrelude + witness.code}).errors()
		}
		if errors := errorsOn(before); len(errors) > 0 {
			t.Errorf("%s\nfails on %s too: %v", witness.code, before, errors)
		}
		if len(errorsOn(witness.release)) == 0 {
			t.Errorf("%s\ncompiles on %s", witness.code, witness.release)
		}
	}
}
