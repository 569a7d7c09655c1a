package flow

import (
	"strings"
	"testing"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/files"
	"moddrift/internal/testsupport/usetext"
	"moddrift/surface"
)

// A plainHost has two external values, x and hostVersion, and one module, "host".
type plainHost struct{ *Analysis }

func (h *plainHost) HasModule(specifier string) bool            { return specifier == "host" }
func (h *plainHost) Traits(*surface.Path) Traits                { return Traits{} }
func (h *plainHost) Give(Values, *surface.Path, files.Position) {}
func (h *plainHost) JSX(*tsgo.Node) Values                      { return nil }
func (h *plainHost) Annotate(given Values, _ *tsgo.Node) Values { return given }
func (h *plainHost) Adopt(*Value) bool                          { return false }
func (h *plainHost) Parameter(*tsgo.Node) Values                { return Anything }

func (h *plainHost) VersionRole(path *surface.Path) VersionRole {
	if path.Unnarrowed().Name == "hostVersion" {
		return VersionText
	}
	return NoVersionRole
}

func (h *plainHost) Global(name string, _ *tsgo.Node) Values {
	switch name {
	case "x":
		return h.Singleton(surface.NewPath(surface.Hook, "x"))
	case "hostVersion":
		version := h.Singleton(surface.NewPath(surface.Hook, name))
		h.MarkVersion(version[0])
		return version
	}
	return Anything
}

func (h *plainHost) Call(callee *Value, c Call) Values {
	return h.Child(callee, surface.Step{Op: surface.Call}, c.Callee)
}

// analyse runs a program. Its second file, which any import names, follows a "---".
func analyse(t *testing.T, source string) Result {
	t.Helper()
	var program []*File
	for text := range strings.SplitSeq(source, "---") {
		file, err := Parse("/file.ts", &files.Source{Text: text})
		if err != nil {
			t.Fatalf("%s: %v", source, err)
		}
		program = append(program, file)
	}
	h := &plainHost{}
	h.Analysis = New(h, func(*File, string, files.Position, bool) *File { return program[len(program)-1] })
	result, err := h.Settle(func() { h.Start(program[0]) })
	if err != nil {
		t.Fatalf("%s: %v", source, err)
	}
	return result
}

func check(t *testing.T, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		result := analyse(t, c[0])
		var lines []string
		for _, use := range result.Uses {
			lines = append(lines, usetext.Use(use))
		}
		for _, lost := range result.Lost {
			lines = append(lines, "lost "+usetext.Path(lost.Path))
		}
		usetext.Check(t, c[0], lines, c[1])
	}
}

func TestValuesAreFollowed(t *testing.T) {
	check(t, [][2]string{
		{`const a = x.a; a.b`, `read x.a; read x.a.b`},
		{`const { a: { b }, ...rest } = x; rest.c; rest.a.d`, `read x.a.b; read x.c; no .d`},
		{`let a, b; ({ a, z: [, b = 1] } = x); a.c; b.d`, `read x.a.c; read x.z[].d`},
		{`const [a, b] = [x.a, x.b]; b.c`, `read x.b.c; no x.a.c`},
		{`const k = 'a'; x[k + 'b']; x[` + "`${k}c`" + `]; x[other].d`, `read x.ab; read x.ac; read x[?].d`},
		{`let a = x.a; a = x.b; a.c`, `read x.b.c; no x.a.c`},
		{`let a = x.a; const set = () => { a = x.b }; set(); a.c`, `read x.a.c; read x.b.c`},
		{`let a; while (go) { a.c; a = x.b }`, `read x.b.c`},
		{`const o = { ...x, a: 1 }; o.a; o.b`, `read x.b; no x.a`},
		{`const o = { get a() { return x.a } }; o.a.b`, `read x.a.b`},
		{`enum E { A = 'a' }; x[E.A]`, `read x.a`},
		{`const id = (v) => v; id(x.a).c; id(x.b).d`, `read x.a.c; read x.b.d; no x.a.d`},
		{`const second = (...all) => all[1]; second(...[x.a, x.b]).c`, `read x.b.c; no x.a.c`},
		{`function f(a, b) { this.c; b.d }; f.bind(x.a, 1)(x.b)`, `read x.a.c; read x.b.d`},
		{`function never() { x.a }`, `read x.a`},
		{`class A { constructor(private v) {} get() { return this.v } }; class B extends A {}; new B(x).get().a`, `read x.a`},
		{`function* all() { yield* x.list }; for (const v of all()) v.a`, `read x.list[].a; treat x.list a stream`},
		{`async function f() { return x.get() }; (await f()).a`, `read x.get()!.a`},
		{`const [a, b] = await Promise.all([x.a(), x.b()]); b.c`, `read x.b()!.c; no x.a()!.c`},
		{`new Promise((resolve) => resolve(x)).then((v) => v.a)`, `read x.a`},
		{`new Map([['k', x]]).get('k').a`, `read x.a`},
		{`x.list.map((v) => v.a).forEach((v) => v.b)`, `read x.list.map; read x.list[].a.b`},
		{`for (const [k, v] of Object.entries({ a: x.b })) v[k]`, `read x.b.a`},
		{`structuredClone(x).a`, `read x.a`},
		{`{ const x = {}; x.a }`, `no x.a`},
		{`let v = x; while (v) v = v.up`, `read x.up #defaulted; no up.up`},
	})
}

func TestOrdinaryConstructsLoseNothing(t *testing.T) {
	for _, source := range []string{
		`class A { set v(v) { v.a } }; class B extends A {}; new B().v = x`,
		`const o = { get v() { return this.w }, set v(v) { this.w = v } }; o.v = x; o.v.a`,
		`class A { static get v() { return x } }; class B extends A {}; B.v.a`,
		`class A { static v; static { this.v = x } }; A.v.a`,
		`const k = 'v', s = Symbol(); class A { [k] = x; [s]() { return this.v } }; new A()[s]().a`,
		`function A(v) { this.v = v }; A.prototype.get = function () { return this.v }; new A(x).get().a`,
		`namespace N { export const v = x; export namespace M { export function f() { return v } } }; N.M.f().a`,
		`const o = Object.create(null); o.v = x; o.v.a`,
		`Object.defineProperty({}, 'v', { get: () => x }).v.a`,
		`Object.assign(x.b, { mine: x }); x.b.mine.a`,
		`Object.fromEntries(Object.entries(x).filter(([, v]) => v)).a`,
		`const copy = {}; for (const k in x) copy[k] = x[k]; copy.a`,
		`JSON.parse(JSON.stringify({ v: x })).v.a`,
		`const log = JSON.parse(text); log.all.push({ v: x }); JSON.stringify(log); log.all[0].v.a`,
		`function f() { return arguments[1] }; f(1, x).a`,
		`function f() { throw x }; try { f() } catch (v) { v.a }`,
		`const f = async () => { throw new Error('why', { cause: x }) }; f().catch((error) => error.cause.a)`,
		`for (const v of { *[Symbol.iterator]() { yield x } }) v.a`,
		`for (const v of { [Symbol.iterator]: () => ({ next: () => ({ value: x }) }) }) v.a`,
		`[x].values().next().value.a`,
		`const { promise, resolve } = Promise.withResolvers(); resolve(x); (await promise).a`,
		`globalThis.last = x; last.a`,
		`console.log(x, { x }); Object.is(x, x); new Intl.NumberFormat().format(x.a); JSON.stringify([x]); new Date(x.a)`,
	} {
		check(t, [][2]string{{source, `read x.a; no lost`}})
	}
}

func TestTheRestIsLost(t *testing.T) {
	check(t, [][2]string{
		{`other({ all: [x.a, new Map([[1, x.b]])] })`, `lost x.a; lost x.b`},
		{`other(() => x.a)`, `lost x.a`},
		{`new WeakRef(x.a); Object.getOwnPropertyDescriptors(x.b)`, `lost x.a; lost x.b`},
		{`'a.b'.split('.').reduce((o, k) => o[k], x)`, `lost x`},
	})
}

func TestValuesAreKeptApart(t *testing.T) {
	const apart = `read x.a.c; read x.b.d; no x.a.d; no x.b.c`
	const actions = `for (const action of [{ type: 'a', payload: x.a }, { type: 'b', payload: x.b }]) run(action); `
	for _, source := range []string{
		`const m = new Map([['a', x.a]]); m.set('b', x.b); m.get('a').c; m.get('b').d`,
		`const m = new Map(); m.set('a:' + id, x.a).set('b:' + id, x.b); m.get('a:' + id).c; m.get('b:' + id).d`,
		`const m = new Map(); const f = (k, v) => m.get(k) ?? m.set(k, v).get(k); f(id, x.a).c; f(id, x.b).d`,
		`const o = {}; const f = (k, v) => (o[k] ??= v); f(id, x.a).c; f(id, x.b).d`,
		`const o = {}; for (const [k, v] of Object.entries({ a: x.a, b: x.b })) o[k] = v; o.a.c; o.b.d`,
		actions + `function run(action) { switch (action.type) { case 'a': return action.payload.c; default: return action.payload.d } }`,
		actions + `function run(action) { const { payload } = action, type = action.type; type === 'a' ? payload.c : payload.d }`,
		`const m = new Map(), get = (k) => m.get(k); m.set('a:' + id, x.a).set('b:' + id, x.b); get('a:' + id).c; get('b:' + id).d`,
		actions + `function run({ type, payload }) { if (type === 'a') return payload.c; payload.d }`,
		`function run(type, v) { if (type === 'a') v.c; else v.d }; run('a', x.p.a); run('b', x.p.b)`,
		`[(v) => { v.c; return x.b }, (v) => v.d].reduce((v, f) => f(v), x.a)`,
	} {
		want := apart
		if strings.Contains(source, "x.p") {
			want = strings.ReplaceAll(apart, "x.", "x.p.")
		}
		check(t, [][2]string{{source, want}})
	}
}

func TestPromisesMustBeAwaited(t *testing.T) {
	const flagged = `treat x.a() a condition`
	check(t, [][2]string{
		{`JSON.stringify({ all: [{ at: x.a() }] })`, flagged},
		{`const at: number | null = x.a()`, flagged},
		{`let at: number; at = x.a()`, flagged},
		{`interface Row { at: number }; const rows: Row[] = [{ at: x.a() }]`, flagged},
		{`class A { at: number = 0 }; new A().at = x.a()`, flagged},
		{`function f(at: string) {}; f(x.a())`, flagged},
		{`const p = x.a(), q: Promise<number> = x.a(), r: unknown = x.a(); JSON.stringify({ at: await p })`, `no treat`},
	})
}

func TestImportsAreFollowed(t *testing.T) {
	check(t, [][2]string{
		{`import { f } from './m'; f(x) --- export const f = (v) => v.a`, `read x.a`},
		{`import f from './m'; f(x) --- export default function (v) { v.a }`, `read x.a`},
		{`import f from './m'; f(x) --- export default function named(v) { v.a }`, `read x.a`},
		{`import * as m from './m'; m.g(x) --- function f(v) { v.a }; export { f as g }`, `read x.a`},
		{`import * as m from './m'; Object.values(m).map((v) => v.c) --- export const { a, b } = x; export * from './m'`, `read x.a.c; read x.b.c`},
		{`import { a } from './m'; a.b --- export * from 'host'`, `read host:a.b`},
		{`import * as h from 'host'; h.a; let t: h.T, u: import('host').U`, `read host:a; read host:T; read host:U`},
		{`import { a } from './m'; a(x) --- export { a } from './m'`, `lost x`},
	})
}

func TestTestsNarrow(t *testing.T) {
	check(t, [][2]string{
		{`if (x.kind === 'a') x.b; else x.c`, `compare x.kind 'a'; read x{kind='a'}.b; read x{kind!='a'}.c`},
		{`function f() { if (x.kind !== 'a') return; x.b }; f(); x.c`, `read x{kind='a'}.b; read x.c`},
		{`if (x.kind === 'a' || x.kind === 'b') x.c`, `read x{kind='a' 'b'}.c`},
		{`switch (x.kind) { case 'a': case 'b': x.c; break; default: x.d }`, `read x{kind='a' 'b'}.c; read x{kind!='a'}{kind!='b'}.d`},
		{`const isA = (v) => v.kind === 'a'; if (isA(x)) x.b`, `read x{kind='a'}.b`},
		{`const { kind, b } = x; if (kind === 'a') b.c`, `read x{kind='a'}.b.c`},
		{`if (['a', 'b'].includes(x.kind)) x.c`, `read x{kind='a' 'b'}.c`},
		{`x.list.filter((v) => v.kind === 'a').map((v) => v.b)`, `read x.list[]{kind='a'}.b`},
	})
}

func TestGuardsAndTreatments(t *testing.T) {
	check(t, [][2]string{
		{`try { x.a } catch { x.b }; x.c`, `read x.a #caught; read x.b; read x.c`},
		{`async function f() { x.a }; try { f() } catch {}`, `read x.a; no #caught`},
		{`async function f() { x.a }; f().catch(() => {})`, `read x.a #caught`},
		{`x.a?.b; x.c?.d()`, `read x.a #defaulted; read x.a.b #defaulted; read x.c.d`},
		{`x.a ?? x.b`, `read x.a #defaulted or x{a=null undefined}.b; read x{a=null undefined}.b or x.a`},
		{`typeof x.a; 'b' in x`, `read x.a #probed; read x.b #probed`},
		{`x.a * 2; 'n' + x.b; [...x.c]; if (x.d()) {}`, `treat x.a a number; treat x.b text; treat x.c a list; treat x.d() a condition`},
		{`x.a = 1`, `write x.a`},
		{`other(x.a); other.b = x.b; other.includes(x.c)`, `lost x.a; lost x.b; no lost x.c`},
	})
}

func TestPositionsCoverWhatAUseIsAbout(t *testing.T) {
	for _, c := range [][2]string{
		{`x.naïve`, `naïve`},
		{`x[ /* why */ 'a' ]`, `'a'`},
		{`x.a(1, 2) * 2`, `a; x.a(1, 2)`},
		{"x.a( \r\n1) * 2", `x.a(`},
		{`x.a === "b"`, `"b"`},
	} {
		var covered []string
		for _, use := range analyse(t, c[0]).Uses {
			covered = append(covered, c[0][use.At.Offset:][:use.At.Length])
		}
		usetext.Check(t, c[0], covered, c[1])
	}
}

func TestBracketsInTextAreNoNesting(t *testing.T) {
	art := strings.Repeat(`\x1b[31m(`, 2000)
	check(t, [][2]string{{"const a = '" + art + "', b = `" + art + "` // " + art + "\nx.a", `read x.a`}})
}
