package main

import (
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// TestRealBreakages has a small mod for each kind that an update is known to have broken.
// Each must get an error or a warning at the line to edit, and nowhere else.
func TestRealBreakages(t *testing.T) {
	isolate(t)
	inRegister := func(body string) string {
		return "-- hooks/register.js --\nexport function register(on) {\n" + body + "\n}\n"
	}
	inHook := func(body string) string {
		return inRegister("on('session.start', async ($, e, next) => {\n" + body + "\nreturn next(e) })")
	}
	inTest := func(body string) string {
		return inHook("") + "-- band.test.ts --\nimport { expect, test } from 'claude-code/testing'\ntest('band', async ($, on) => {\n" + body + "\n})\n"
	}
	for _, c := range []struct{ name, from, to, files string }{
		{"file methods renamed", "2.1.266", "2.1.267", inHook("await $.fs.readFile('NOTES.md') // want error")},
		{"the clock became a promise", "2.1.270", "2.1.271", inHook("const took = 5000 - $.clock.now() // want error\n$.ui.log(`${took}`)")},
		{"a completion became an object", "2.1.278", "2.1.280",
			inHook("const verdict = await $.model.complete({ model: 'haiku', prompt: 'Safe?' })\n$.ui.log(verdict.trim()) // want error")},
		{"an event too new", "2.1.284", "2.1.284", inRegister("on('session.append', { door: 'note' }, ($, e, next) => next(e)) // want error")},
		{"a minimum too low", "2.1.289", "2.1.289",
			inRegister("on('ui.fault', ($, e, next) => next(e))") + "-- README.md --\nNeeds Claude Code 2.1.287 or later. <!-- want error -->\n"},
		{"a prop too new", "2.1.296", "2.1.296",
			inRegister("on('ui.render', { component: 'Spinner' }, ($, e) =>\n$.ui.resolve(e).Text({ mono: true, children: 'a' })) // want error")},
		{"subagents start turns", "2.1.296", "2.1.299", inRegister("let turns = 0\non('turn.start', ($, e, next) => (turns++, next(e))) // want warning")},
		{"a kind of failure removed", "2.1.300", "2.1.301", inRegister("on('tool.call', ($, e, next) => next(e)).catch(($, e, next) =>\n" +
			"next.error.kind === 're-entry' // want flag\n&& next.error.cause ? next(e) : { deny: 'no' }) // want flag")},
		{"a verdict's field removed", "2.1.306", "2.1.307", inRegister("on('tool.check', () => ({ decision: 'ask', decider: 'person' })) // want flag")},
		{"a short-lived method removed", "2.1.318", "2.1.319", inHook("await $.ui.backdrop({ id: 'sea' }) // want error")},
		{"a required prop added", "2.1.319", "2.1.321", inTest("await $.ui.mount({ plugin: 'case', surface: 'terminal', component: 'AbovePrompt',\n" +
			"props: { hasSurvey: false, isWorking: false, maxRows: 4, bodyColumns: 80, scroll: { offset: 0, bodyRows: 4 }, view: {} } }) // want warning")},
		{"a backdrop's fields renamed", "2.1.322", "2.1.323",
			inHook("await $.theme.set({ backdrop: {\nid: 'sea', // want error\ncolorScheme: 'dark', // want error\n} })")},
		{"a row for each plugin", "2.1.322", "2.1.323", inRegister("on('ui.render', { component: 'AbovePrompt' }, async ($, e, next) => // want warning\n" +
			"$.ui.resolve(e).Box({ flexDirection: 'row', children: [await next(e), 'mine'] }))")},
		{"another mod's pane", "2.1.322", "2.1.323", inRegister("on('ui.render', { component: 'Pane', requestId: 'theirs' }, ($, e, next) => next(e)) // want warning")},
		{"a test's stand-in for the band", "2.1.322", "2.1.323",
			inTest("on('ui.render', { component: 'AbovePrompt' }, () => ({ type: 'Text', children: ['beneath'] })) // want warning")},
		{"an import that ends in .ts", "2.1.322", "2.1.323", "-- hooks/register.ts --\nimport { hook } from './hook.ts' // want warning\n" +
			"export function register(on: any) { on('turn.complete', hook) }\n-- hooks/hook.ts --\nexport function hook($: any, e: any, next: any) { return next(e) }\n"},
		{"a method too new", "2.1.322", "2.1.322", inHook("await $.process.hookEnv() // want error")},
		{"a body that may be bytes", "2.1.319", "2.1.321",
			inRegister("on('http.fetch', ($, e, next) => // want warning\ne.init?.body?.includes('key') ? { deny: 'no' } : next(e)) // want flag")},
		{"a picture backdrop removed", "2.1.325", "2.1.326", inHook("await $.theme.set({ backdrop: { image: { source: 'sea.png' } } }) // want error")},
		{"a record's time removed", "2.1.332", "2.1.333",
			inHook("await $.telemetry.log({ to: 'collector', event: 'ran', attributes: {}, loggedAt: 'noon' }) // want flag")},
	} {
		t.Run(c.name, func(t *testing.T) {
			header := "from: " + c.from + "\nto: " + c.to + "\nbehaviour: judged\n"
			runCase(t, txtar.Parse([]byte(header+c.files)), strings.Clone)
		})
	}
}
