package main

import (
	"path/filepath"
	"strings"
	"testing"

	"moddrift/internal/testsupport/fakebuild"
	"moddrift/releases/builds"
)

// These are kinds of rename that no release has made yet, so each has invented declarations.
func TestFixesOfInventedRenames(t *testing.T) {
	const (
		openCall   = "'tool.call': { tool: string; ticket: string; [argument: string]: unknown }"
		readsCall  = "on('tool.call', ($, e, next) => (console.log(e.%), next(e)))"
		atom       = "export const atom: (ref: { plugin: string; key: string; id?: string }, initial: number) => object"
		knockInput = "'door.knock': DoorInput"
	)
	isolate(t)
	for name, c := range map[string]struct {
		// The first release has declared in place of the usual text, and the second has to in place of from.
		usual, declared, from, to string
		// The mod has old for each %, and must have want there after --fix.
		top, hook, old, want string
		// left is part of what is reported then.
		left string
	}{
		"a field of an open object": {
			usual: "'tool.call': ToolCall", declared: openCall, from: "ticket:", to: "ticketId:",
			hook: readsCall, old: "ticket", want: "ticketId",
		},
		"a field of an open object that has no certain heir": {
			usual: "'tool.call': ToolCall", declared: openCall, from: "ticket:", to: "owner:",
			hook: readsCall, old: "ticket", want: "ticket",
		},
		"a matcher's key on an open object": {
			usual: "'tool.call': ToolCall", declared: openCall, from: "tool: string; ticket", to: "toolName: string; ticket",
			hook: "on('tool.call', { %: 'mcp__a__b' }, ($, e, next) => next(e))", old: "tool", want: "toolName",
		},
		"an event in the table of inputs alone": {
			from: knockInput, to: "'door.knockTwice': DoorInput",
			hook: "on('%', ($, e, next) => e.at > 1 ? { open: true } : next(e))", old: "door.knock", want: "door.knockTwice",
		},
		"the same, where the mod reads the result": {
			from: knockInput, to: "'door.knockTwice': DoorInput",
			hook: "on('%', async ($, e, next) => ({ open: !(await next(e)).open }))", old: "door.knock", want: "door.knock",
			left: "do not say what door.knockTwice gives",
		},
		"the same, where the mod spreads the result": {
			from: knockInput, to: "'door.knockTwice': DoorInput",
			hook: "on('%', async ($, e, next) => ({ ...(await next(e)), open: true }))", old: "door.knock", want: "door.knock",
			left: "do not say what door.knockTwice gives",
		},
		"an event whose result loses a field's type": {
			usual: "'house.paint': { value: { litres: number } } | { deny: string }\n    'door.knock': DoorResult",
			declared: "'house.paint': { value: { litres: number } } | { deny: string }\n'door.knock': DoorResult\n" +
				"'door.knockTwice': { [N in keyof DoorResult]: Missing[N] }",
			from: knockInput, to: "'door.knockTwice': DoorInput",
			hook: "on('%', async ($, e, next) => ({ ...(await next(e)) }))", old: "door.knock", want: "door.knock",
			left: "do not say what door.knockTwice gives",
		},
		"a field that only one form of a result renames": {
			usual: "'tap.run': { total: number }\n    'tool.call': { result: unknown }", declared: "'tap.run': { total: number }\n'tool.call': { text: string } | { text: string; isError: true }",
			from: "{ text: string } |", to: "{ plainText: string } |",
			hook: "on('tool.call', ($, e) => (e.tool === 'a' ? { %: 'done' } : { text: 'no', isError: true }))", old: "text", want: "plainText",
		},
		"the same, where the new field is no heir": {
			usual: "'tap.run': { total: number }\n    'tool.call': { result: unknown }", declared: "'tap.run': { total: number }\n'tool.call': { text: string } | { text: string; isError: true }",
			from: "{ text: string } |", to: "{ code: number } |",
			hook: "on('tool.call', () => ({ %: 'done' }))", old: "text", want: "text", left: "missing-required",
		},
		"the method of on's result": {
			from: "{ catch: (", to: "{ catchError: (",
			hook: "on('door.knock', ($, e, next) => next(e)).%(() => ({ open: false }))", old: "catch", want: "catchError",
		},
		"a method that takes a state reference": {
			usual: "    house: {", declared: "state: { get: (ref: object) => void; set: (ref: object, value: number) => void }\nhouse: {", from: "; set: (", to: "; setValue: (",
			top:  "const COUNT = { plugin: 'case', key: 'count' }",
			hook: "on('door.knock', ($, e, next) => ($.state.get(COUNT), $.state.%(COUNT, 1), next(e)))", old: "set", want: "setValue", left: "state-undeclared",
		},
		"a field of a state reference": {
			usual: "export const keep: <T>(value: T) => T", declared: atom, from: "key: string", to: "stateKey: string",
			top: "import { atom } from 'claude-code'\nconst count = atom({ plugin: 'case', %: 'count' }, 0)", old: "key", want: "stateKey",
		},
		"the same, where the loader cannot read it": {
			usual: "export const keep: <T>(value: T) => T", declared: atom, from: "key: string", to: "stateKey: string",
			top: "import { atom } from 'claude-code'\nconst count = atom({ plugin: 'case', %: String(1) }, 0)", old: "stateKey", want: "stateKey",
			left: "refused-form state-source",
		},
		"a noun that an import still needs": {
			usual: "export const keep: <T>(value: T) => T", declared: "export const read: ($: { house: unknown }) => void", from: "    house: {", to: "    myHouse: {",
			top:  "import { read } from 'claude-code'",
			hook: "on('door.knock', ($, e, next) => ($.%.paint('hall'), next(e)))", old: "house", want: "house",
			left: "still needs the old noun",
		},
		"the noun of the plugin's own facts": {
			usual: "    house: {", declared: "plugin: {\n/** Its name. */\nname: string }\nhouse: {", from: "plugin: {\n", to: "thisPlugin: {\n",
			hook: "on('door.knock', ($, e, next) => ({ open: true, note: $.%.name }))", old: "plugin", want: "thisPlugin",
		},
	} {
		t.Run(name, func(t *testing.T) {
			first, second := t.TempDir(), t.TempDir()
			declarations := fakebuild.API
			if c.usual != "" {
				declarations = fakebuild.Edited(t, c.usual, c.declared)
			}
			writeFile(t, filepath.Join(first, builds.MainFile), declarations)
			writeFile(t, filepath.Join(second, builds.MainFile), strings.Replace(declarations, c.from, c.to, 1))
			modWith := func(word string) map[string]string {
				return map[string]string{"hooks/register.js": strings.ReplaceAll(c.top+"\nexport function register(on) {\n"+c.hook+"\n}\n", "%", word)}
			}
			mod := fixCase{args: []string{"check", "--from", first, "--to", second}, before: modWith(c.old)}
			mod.lay(t, asWritten)
			report, _ := mod.run(t, "--fix")
			same(t, "files", modWith(c.want), mod.onDisk(t))
			if left := report.left(); !strings.Contains(left, c.left) || c.left == "" && left != "" {
				t.Errorf("want %q left, got %q", c.left, left)
			}
		})
	}
}
