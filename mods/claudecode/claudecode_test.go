package claudecode

import (
	"slices"
	"strings"
	"testing"

	"moddrift/internal/files"
	"moddrift/internal/testsupport/usetext"
	"moddrift/mods/flow"
	"moddrift/surface"
)

func parse(t *testing.T, text string) *flow.File {
	t.Helper()
	file, err := flow.Parse("/register.tsx", &files.Source{Text: text})
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return file
}

// spell lists all that a result holds. "at" lines give the text that each use covers.
func spell(t *testing.T, result Result, err error) (lines []string) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	for _, use := range result.Uses {
		lines = append(lines, usetext.Use(use), "at "+use.At.Source.Text[use.At.Offset:][:use.At.Length])
	}
	for _, lost := range result.Lost {
		lines = append(lines, "lost "+usetext.Path(lost.Path))
	}
	if result.WithoutRegister != nil {
		lines = append(lines, "without register")
	}
	return append(lines, "provides "+strings.Join(result.Provides, ","), "implies "+strings.Join(result.Implied, ","))
}

// check analyses each source inside a template, at its @. A second file, which any import names, follows a "---".
func check(t *testing.T, template string, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		source, other, _ := strings.Cut(c[0], "---")
		imported := parse(t, other)
		result, err := Mod([]*flow.File{parse(t, strings.Replace(template, "@", source, 1))}, func(*flow.File, string, files.Position, bool) *flow.File { return imported })
		usetext.Check(t, c[0], spell(t, result, err), c[1])
	}
}

const (
	inRegister = "export function register(on, options) { @ }"
	inOneHook  = "import { atom, read, update, derive } from 'claude-code'; export const register = (on) => on('ev', async ($, e, next) => { @ })"
)

func TestEntries(t *testing.T) {
	check(t, "@", [][2]string{
		{`export default (on, options) => { on('a', () => {}); options.b }`, `read a; read options.b`},
		{`export default { register(on) { on('a', () => {}) } }`, `read a`},
		{`export const register = JSON.parse('')`, `lost on`},
		{`export const other = 1`, `without register`},
	})
}

func TestRegistrations(t *testing.T) {
	check(t, inRegister, [][2]string{
		{`on('a', ($, e) => { e.b; return { c: 1 } })`, `read a; handle a function; read a.e.b; build a.result {c}; give a.result.c 1`},
		{`on('a', async function* ($, e, next) { for await (const c of next(e)) yield { d: c.b } })`, `handle a stream; give a.chunk.d a.chunk.b`},
		{`on('a', { tool: 'Bash', b: 1 }, async ($, e, next) => (await next(e)).c)`, `match a.e{tool='Bash'}.b 1; read a{tool='Bash'}.result.c`},
		{`on('a', { b: { kind: ['k', 'l'] } }, ($, e) => { e.b.c })`, `match a.e.b.kind 'l'; read a.e.b{kind='k' 'l'}.c`},
		{`on('a', () => {}).catch(($, e, next) => { next.error })`, `read on().catch; read next.error`},
		{`try { on('a', ($) => { $.b.c() }) } catch {}`, `read a #caught; read $.b.c`},
		{`on(name(), ($) => { $.b.c() }); on('a', JSON.parse(''), () => {})`, `lost on; read $.b.c; lost a`},
		{`on('*', ($, e, next) => { if (next.is('a', e)) e.b })`, `read next of every event.is; read *.e{='a'}.b; no handle`},
		{`on('engine.create', async ($, e, next) => ({ ...(await next(e)), mine: { add() {} } })); on('mine.add', () => ({ a: 1 }))`, `provides mine,mine.add; write claude-code:NounEventResult.a`},
	})
}

func TestCalls(t *testing.T) {
	check(t, inOneHook, [][2]string{
		{`$.a.b('c', { d: [true] })`, `read $.a.b; call $.a.b(); give $.a.b(0) 'c'; build $.a.b(1) {d}; give $.a.b(1).d[] true; at b; at 'c'; at {; at d`},
		{`$.a.b(async (v) => v.c, e.d.f)`, `read $.a.b(0)(0).c; give $.a.b(1) ev.e.d.f; at async; at e.d.f`},
		{`$.a.b(() => ({ c: 1 }), async () => 'd')`, `give $.a.b(0)().c 1; give $.a.b(1)() promise; give $.a.b(1)()! 'd'`},
		{`$.a.b({ kind: 'k', c: 1 })`, `write $.a.b(0){kind='k'}.c`},
		{`$.store.keys(); $.a.b.call(null, 1)`, `call $.store.keys(); give $.a.b(0) 1`},
		{`$.a?.b(); $[name]`, `read $.a.b #defaulted; lost $`},
		{`return next(e)`, `no give`},
		{`return next.to({ ...e, a: 1 }, 'tier')`, `write ev.e.a; give next.to(1) 'tier'`},
		{`(await next(e).result).a`, `read claude-code:HookStream.result; read ev.result.a`},
		{`$.fs.copy('a', 'b'); $.model.complete({ prompt })`, `implies $.fs.read,$.fs.write`},
		{`$.model.complete(request)`, `implies $.model.fork`},
	})
}

func TestWhatIsHandedOver(t *testing.T) {
	check(t, inOneHook, [][2]string{
		{`return Object.assign(await next(e), { a: 1 })`, `write ev.result.a; no lost`},
		{`return { get a() { return 1 } }`, `give ev.result.a 1`},
		{`$.a.b(JSON.parse(e.c).map((name) => ({ name })))`, `write $.a.b(0)[].name; no lost`},
		{`const o = { a: 1, b: 2 }; delete o.a; return { ...o }`, `build ev.result {b}; no result.a`},
		{`const o = { a: 1 }; $.a.b(o); delete o.a; $.a.c(o)`, `write $.a.b(0).a; no $.a.c(0).a`},
		{`const o = { a: 1 }; if (e.b) { delete o.a; $.a.b(o) }; $.a.c(o)`, `no $.a.b(0).a; lost $.a.c(0).a`},
		{`return Object.fromEntries(Object.entries({ a: 1 }).filter(([k]) => k !== 'a'))`, `lost ev.result.a; no write`},
		{`const o = { a: 1 }; for (const k in o) if (o[k] === undefined) delete o[k]; return o`, `write ev.result.a`},
		{`const o = { a: 1, b: 2 }; delete o.a; return Object.fromEntries(Object.entries(o))`, `write ev.result.b; no result.a`},
		{`return new WeakRef({ a: 1 }).deref()`, `lost ev.result`},
		{`const o = {}; Object.defineProperties(o, e.a); $.a.b({ o })`, `lost $.a.b(0).o`},
		{`$.store.set('k', { at: $.a.b() })`, `treat $.a.b() a condition`},
		{`Buffer.from('a').b.c`, `read Buffer; no Buffer.from`},
	})
}

func TestCounts(t *testing.T) {
	for source, want := range map[string]int{
		`$.a.b([])`: 0, `$.a.b([1, 2])`: 2, `$.a.b([1, ...e.c])`: -1, `$.a.b([1].concat(e.c))`: -1,
		`const a = []; $.a.b(a); a.push(1)`: -1, `const a = []; a[0] = 1; $.a.b(a)`: -1, `const a = []; JSON.parse('')(a); $.a.b(a)`: -1,
		`$.a.b((a, { b }, _c, d = 1, ...f) => {})`: 2, `$.a.b((_a, b, c?) => {})`: 2,
	} {
		result, _ := Mod([]*flow.File{parse(t, strings.Replace(inOneHook, "@", source, 1))}, nil)
		got := -1
		for _, use := range result.Uses {
			if usetext.Path(use.Path) == "$.a.b(0)" && (use.Value.IsCounted || use.Value.Kind == surface.Function) {
				got = use.Value.Count
			}
			if use.Action == surface.Handle && use.Value.Count != 3 {
				t.Errorf("the hook takes %d arguments", use.Value.Count)
			}
		}
		if got != want {
			t.Errorf("%s: got %d, want %d", source, got, want)
		}
	}
}

func TestState(t *testing.T) {
	check(t, inOneHook, [][2]string{
		{`$.store.set('k', e.a); (await $.store.get('k')).b; (await $.store.get('l')).c`, `read ev.e.a!.b; no ev.e.a!.c; no $.store.set(1)`},
		{`$.state.set({ key: 'k' }, e.a); (await $.state.get({ key: 'k' })).value.b`, `read ev.e.a.b`},
		{`const a = atom({ key: 'k' }, null); update($, a, () => e.a); (await read($, a)).b`, `read ev.e.a!.b; implies $.state.get,$.state.set`},
		{`(await read($, derive([atom({ key: 'k' }, e.a)], (a) => a.b))).c`, `read ev.e.a.b!.c`},
	})
}

func TestElements(t *testing.T) {
	check(t, strings.Replace(inOneHook, "@", "const { Box, Client } = $.ui.resolve(e); @", 1), [][2]string{
		{`<Box a="b" c>{[e.d]}</Box>`, `read elements.Box; give elements.Box(0).a 'b'; give elements.Box(0).c true; give elements.Box(0).children ev.e.d #defaulted; at Box`},
		{`h('Text', { a: 1 }, 'b')`, `read h; write elements.Text(0).a; give elements.Text(0).children string #defaulted`},
		{`<Box key="k" />`, `write elements.Box(0).key or JSX.IntrinsicAttributes.key`},
		{`const Row = (p) => Box({ a: p.b }); <Row b={1} />`, `give elements.Box(0).a 1`},
		{`if (e.surface === 'terminal') $.ui.resolve(e).Image`, `read elements{surface='terminal'}.Image`},
		{`<Client module="./view.js" props={{ a: e.a }} /> --- export default (p, s) => s.elements.Text({ b: p.a.c })`, `give client.elements.Text(0).b ev.e.a.c`},
		{`<Client module={name()} />`, `lost client`},
	})
}

func TestAnnotations(t *testing.T) {
	check(t, "import type { Args, BuiltinToolInputs, EngineInterface, Hook, Next, Usage } from 'claude-code'; @", [][2]string{
		{`function f($: EngineInterface, u: Usage | null) { $.a.b(); u.c }`, `call $.a.b(); read claude-code:Usage.c`},
		{`interface Mine { all: Args<'a'>[] }; function f(m: Mine) { m.all[0].b }`, `read a.e.b`},
		{`function f(next: Next<'a'>) { next({ b: 1 }) }`, `write a.e.b`},
		{`const f: Hook<'a'> = ($, e) => ({ b: e.c })`, `give a.result.b a.e.c`},
		{`const f: Hook<'a'> = ($, e) => { (e.input as BuiltinToolInputs['Bash']).b }`, `read Bash.input.b`},
		{`const u: Usage = { a: 1 }`, `write claude-code:Usage.a`},
		{`const f: Hook<'a'> = ($) => { const u: Usage = { a: 1 }; $.b.c(u) }`, `write $.b.c(0).a; no Usage.a`},
		{`function f(u: Pick<Usage, 'a'>, v: Usage & Mine) { v.b }`, `read claude-code:Usage.a #annotated; no Usage.b`},
	})
}

func TestTests(t *testing.T) {
	const source = `import { test } from 'claude-code/testing'; test('t', { plugins: [{ register(on) { on('a', () => {}) } }] }, ($, on) => { $.b.c(); on('d', () => {}) })`
	result, err := Tests([]*flow.File{parse(t, source)}, nil)
	usetext.Check(t, source, spell(t, result, err), `read a; call claude-code/testing:Engine.b.c(); read d`)
}

func TestFragments(t *testing.T) {
	has := func(key surface.Key) bool { return key.Name == "claude-code:Usage" }
	for _, c := range [][2]string{
		{`$.abc.def(e.b, mine.c`, `call $.abc.def(); read a.e.b; no read mine; at def; at e.b`},
		{`return { b: 1 }`, `write a.result.b`},
		{`const f = ($, e, next) => ({ b: 1 })`, `write a.result.b`},
		{`function helper($, e) { $.b.c(); return { d: 1 } }`, `call $.b.c(); no a.result`},
		{`<Box b={1} />; Other.c`, `write elements.Box(0).b; no Other`},
		{`function f(u: Usage) { u.b }`, `read claude-code:Usage.b`},
	} {
		result, err := Fragment{Text: c[0], Extension: ".tsx", Input: surface.NewPath(surface.Events, "a").Dot(surface.EventInput), Has: has}.Analyse()
		usetext.Check(t, c[0], spell(t, result, err), c[1])
	}
}

func TestDeclaredNouns(t *testing.T) {
	file := parse(t, `interface EngineInterface { a: 1 }; declare module 'claude-code' { interface EngineInterface { b: 1; 'c': 2 }; interface Other { d: 1 } }`)
	if got := DeclaredNouns(file); !slices.Equal(got, []string{"b", "c"}) {
		t.Errorf("got %v", got)
	}
}
