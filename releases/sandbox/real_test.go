//go:build real && linux

package sandbox

import (
	"strings"
	"testing"

	"moddrift/internal/testsupport/realbuild"
)

func TestRealBuilds(t *testing.T) {
	const (
		harmless = "export function register(on) { on('tool.call', ($, e, next) => next(e)) }"
		passing  = "import { test, expect } from 'claude-code/testing'\ntest('adds', () => { expect(1 + 1).toBe(2) })\n"
		manifest = ".claude-plugin/plugin.json"
	)
	// The builds: one with no test command, the first that has it, and the newest.
	versions := []string{"2.1.259", "2.1.271", realbuild.Newest}
	cases := []struct {
		name, source string
		others       []string
		// want has the outcomes of validate, load and tests on each build.
		want [3]string
	}{
		{"a sound mod", harmless, []string{ownTest, passing}, [3]string{"pass none none", "pass pass pass", "pass pass pass"}},
		{"a failing test", harmless, []string{ownTest, strings.Replace(passing, "(2)", "(3)", 1)}, [3]string{"pass none none", "pass pass fail", "pass pass fail"}},
		{"a refused mod, in a marketplace, whose test loads nothing", "export function register(on) { on('tool.call', ($, e, next) => { const kept = $; return next(e) }) }",
			[]string{ownTest, passing, ".claude-plugin/marketplace.json", `{"name": "shop", "owner": {"name": "a"}, "plugins": [{"name": "mod", "source": "./"}]}`},
			[3]string{"fail none none", "fail fail pass", "fail fail pass"}},
		{"a register that throws", "export function register(on) { throw new Error('no') }", nil, [3]string{"pass none none", "pass fail none", "pass fail none"}},
		{"a required option", harmless, []string{manifest, `{"name": "mod", "userConfig": {"key": {"type": "string", "title": "t", "description": "d", "required": true, "sensitive": true}}}`},
			[3]string{"pass none none", "pass pass none", "pass pass none"}},
		{"a hook that needs the real engine", "export function register(on) { on('tool.describe', async ($, e, next) => { await $.store.get('a'); return next(e) }) }",
			nil, [3]string{"pass none none", "pass pass none", "pass pass none"}},
		{"a noun that the engine later claims", "export function register(on) { on('engine.create', async ($, e, next) => ({ ...(await next(e)), theme: { say: async () => 1 } })) }",
			nil, [3]string{"pass none none", "pass pass none", "pass fail none"}},
	}
	for i, version := range versions {
		t.Run(version, func(t *testing.T) {
			build := openBuild(t, realbuild.Tarball(t, version))
			for _, c := range cases {
				writeMod(t, c.source, c.others...)
				mod := copyMod(t)
				var outcomes, messages []string
				for _, step := range []string{"validate", "load", "tests"} {
					result, err := steps[step](build, t.Context(), mod)
					must(t, err)
					if outcomes, messages = append(outcomes, string(result.Outcome)), append(messages, result.Message); result.Outcome == Fail && result.Message == "" {
						t.Errorf("%s: %s failed with no message", c.name, step)
					}
				}
				if got := strings.Join(outcomes, " "); got != c.want[i] {
					t.Errorf("%s: got %s, want %s: %q", c.name, got, c.want[i], messages)
				}
			}
		})
	}
}
