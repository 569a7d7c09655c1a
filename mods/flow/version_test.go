package flow

import (
	"strings"
	"testing"

	"moddrift/surface"
)

// answers spells, for 1.2.9, 1.2.10 and 1.10.0, whether the one test that x.a is behind lets it run.
func answers(t *testing.T, source string) string {
	t.Helper()
	for _, use := range analyse(t, "const version = hostVersion; "+source).Uses {
		if use.Path.Name != "a" {
			continue
		}
		gate, words := use.Gate, map[bool]string{true: "y", false: "n"}
		if gate != nil && gate.Kind == surface.NotGate {
			gate, words = gate.Left, map[bool]string{true: "n", false: "y"}
		}
		if gate == nil || gate.Kind != surface.VersionGate {
			return "not one test"
		}
		var spelled strings.Builder
		for _, version := range []string{"1.2.9", "1.2.10", "1.10.0"} {
			if passes, isRead := gate.Passes(version); isRead {
				spelled.WriteString(words[passes])
			} else {
				spelled.WriteString("?")
			}
		}
		return spelled.String()
	}
	return "no use"
}

func TestVersionTestsAreRead(t *testing.T) {
	for _, c := range [][2]string{
		{`if (Number(version.split('.')[2]) >= 10) x.a`, "nyn"},
		{`if (parseInt(version.split('.').pop(), 10) < 10) x.a`, "yny"},
		{`if (+version.split('.').at(-1) === 9) x.a`, "ynn"},
		{`const [, minor, patch = 0] = version.split('.').map(Number); if (minor * 1000 + patch > 2009) x.a`, "nyy"},
		{`const [major, minor, patch] = version.split(/[.-]/).map((n) => parseInt(n, 10) || 0); const ok = major > 1 || minor > 2 || patch >= 10; if (ok) x.a`, "nyy"},
		{`const m = /^(\d+)\.(\d+)\.(?<patch>\d+)/.exec(version); if (Number(m?.groups.patch ?? 0) > 9) x.a`, "nyn"},
		{`const RE = /\d+/g; if (version.match(RE).map(Number)[1] > 2) x.a`, "nny"},
		{`if (/^1\.2\.\d$/.test(version)) x.a`, "ynn"},
		{`if (version.startsWith('1.2.')) x.a`, "yyn"},
		{`if (['1.2.9', '1.10.0'].includes(version)) x.a`, "yny"},
		{`if (version === '1.2.10') x.a`, "nyn"},
		{`if (version >= '1.2.10') x.a`, "yyn"},
		{`if (version.localeCompare('1.2.10', undefined, { numeric: true }) >= 0) x.a`, "nyy"},
		{`if (new Intl.Collator('en', { numeric: true }).compare(version, '1.2.10') < 0) x.a`, "ynn"},
		{`let v = version; v = v.replace(/^1\./, ''); if (parseFloat(v) >= 10) x.a`, "nny"},
		{`let v = ''; const set = () => { v = version.slice(4) }; set(); if (v === '10') x.a`, "nyn"},
		{`switch (version.split('.')[1]) { case '10': x.a }`, "nny"},
		{`const key = (v) => v.split('.').map((n) => n.padStart(5, '0')).join(''); if (key(version) >= key('1.2.10')) x.a`, "nyy"},
		{`const rank = (v) => v.split('.').reduce((n, part) => n * 1e3 + Number(part), 0); if (rank(version) >= rank('1.2.10')) x.a`, "nyy"},
		{`function compare(a, b) { const [l, r] = [a, b].map((v) => v.split('.').map(Number))
			for (let i = 0; i < Math.max(l.length, r.length); i += 1) { const d = (l[i] ?? 0) - (r[i] ?? 0); if (d) return Math.sign(d) }
			return 0 }
		  if (compare(version, '1.2.10') >= 0) x.a`, "nyy"},
		{`const parse = (v) => { const m = v.match(/(\d+)\.(\d+)\.(\d+)/); return m ? { minor: +m[2], patch: +m[3] } : null }
		  const isOlder = ({ minor, patch }, least) => minor !== least.minor ? minor < least.minor : patch < least.patch
		  if (isOlder(parse(version), { minor: 2, patch: 10 })) x.a`, "ynn"},
		{`async function isNew() { try { return Number((await version).split('.')[1]) > 2 } catch { return false } }; if (await isNew()) x.a`, "nny"},
		{`let cached; function patch() { if (cached === undefined) cached = Number(version.split('.')[2]); return cached }; if (patch() > 9) x.a`, "nyn"},
		{`const state = { patch: 0 }; const use = () => { if (state.patch > 9) x.a }; state.patch = +version.split('.')[2]; use()`, "nyn"},
		{`class A { set() { this.isNew = version.endsWith('0') } use() { if (this.isNew) x.a } }; const o = new A(); o.set(); o.use()`, "nyy"},
		{`let isNew = false; if (version.endsWith('9')) isNew = true; if (isNew) x.a`, "ynn"},
		{`import { isNew } from './m'; if (!isNew(version)) x.a --- const LEAST = '10'; export const isNew = (v) => v.split('.')[1] === LEAST`, "yyn"},
		{`let minor = 0; const set = () => { [, minor] = version.split('.').map(Number) }; set(); if (minor > 2) x.a`, "nny"},
		{`let asked; const patch = () => (asked ??= Promise.resolve(version).then((v) => +v.split('.')[2])); if ((await patch()) > 9) x.a`, "nyn"},
		{`const sum = (v) => { let n = 0; v.split('.').forEach((part) => { n += +part }); return n }; if (sum(version) > 12) x.a`, "nyn"},
		// What cannot be read gives no answer, and neither does what never ends.
		{`if (satisfies(version, '>=1.2.10')) x.a`, "???"},
		{`if (Number(version.split('.')[2]) > x.least) x.a`, "???"},
		{`const f = (v) => { while (true) v += v; return v > 1 }; if (f(version)) x.a`, "???"},
		{`const f = (v) => f(v) || v > 1; if (f(version)) x.a`, "???"},
	} {
		if got := answers(t, c[0]); got != c[1] {
			t.Errorf("%s\ngot %s, want %s", c[0], got, c[1])
		}
	}
}
