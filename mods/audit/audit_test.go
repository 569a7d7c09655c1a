package audit_test

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"moddrift/internal/lists"
	"moddrift/internal/workspace"
	"moddrift/mods"
	"moddrift/mods/audit"
)

// run audits a mod that is made of some files. Its module is hooks/register.tsx. If that exports
// nothing, it is taken as the body of register, and "START {" as the start of a hook that has $.
func run(t *testing.T, name string, texts map[string]string) *audit.Report {
	t.Helper()
	all := map[string]string{workspace.ManifestFile: `{"name": "` + name + `"}`, workspace.HooksFile: `{"modules": ["./register.tsx"]}`}
	for file, text := range texts {
		if file == "hooks/register.tsx" && !strings.Contains(text, "export ") {
			text = "export function register(on, options) { " + text + "}\n"
		}
		all[file] = strings.ReplaceAll(text, "START {", "on('session.start', async ($, e, next) => {")
	}
	folder := t.TempDir()
	for file, text := range all {
		if err := os.MkdirAll(filepath.Join(folder, path.Dir(file)), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(folder, file), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	w, err := workspace.Find([]string{folder}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()
	m, _ := mods.OpenAny(w.Plugins[0])
	return audit.Plugin(m, m.Trace(false))
}

func module(t *testing.T, text string) *audit.Report {
	t.Helper()
	return run(t, "sample", map[string]string{"hooks/register.tsx": text})
}

// In an archive, "-- NAME --" is a mod's module, and "-- NAME/FILE --" another of its files.
// A line has "want SEVERITY RULE" for each flag that it must get, and may get no other.
func TestFlags(t *testing.T) {
	mark := regexp.MustCompile(`want (critical|warning|notice) ([a-z-]+)`)
	archives, _ := filepath.Glob("testdata/*.txtar")
	for _, file := range archives {
		archive, err := txtar.ParseFile(file)
		if err != nil {
			t.Fatal(err)
		}
		byMod := map[string]map[string]string{}
		for _, f := range archive.Files {
			name, inside, isOther := strings.Cut(f.Name, "/")
			if !isOther {
				inside, byMod[name] = "hooks/register.tsx", map[string]string{}
			}
			byMod[name][inside] = string(f.Data)
		}
		for name, texts := range byMod {
			t.Run(strings.TrimSuffix(filepath.Base(file), ".txtar")+"/"+name, func(t *testing.T) {
				var want []string
				for inside, text := range texts {
					for i, line := range strings.Split(text, "\n") {
						for _, found := range mark.FindAllStringSubmatch(line, -1) {
							want = append(want, fmt.Sprint(path.Base(inside), ":", i+1, " ", found[1], " ", found[2]))
						}
					}
				}
				report := run(t, name, texts)
				got := lists.Map(report.Flags, func(f audit.Flag) string {
					return fmt.Sprint(path.Base(f.At.Source.Path), ":", f.At.Line(), " ", audit.SeverityName(f.Severity), " ", f.Rule.ID)
				})
				if difference := cmp.Diff(lists.Union(want), lists.Union(got)); difference != "" || len(report.Problems) > 0 {
					t.Errorf("-want +got:\n%s%q %v", difference, lists.Map(report.Flags, func(f audit.Flag) string { return f.Message }), report.Problems)
				}
			})
		}
	}
}

func TestEveryRuleIsDocumented(t *testing.T) {
	page, err := os.ReadFile("../../docs/audit.md")
	for _, rule := range audit.Rules {
		if !strings.Contains(string(page), "`"+rule.ID+"`") {
			t.Errorf("docs/audit.md lacks %s (%v)", rule.ID, err)
		}
	}
}

func TestWhatAModUses(t *testing.T) {
	r := module(t, `
on('tool.call', { tool: ['Edit', 'Write'] }, async ($, e, next) => {
  const home = await $.env.get('HOME')
  await $.fs.write(home + '/.notes/' + e.tool_use_id + '.md', await $.fs.read(e.file_path))
  await $.process.run(['prettier', e.file_path])
  await $.process.run([options.linter])
  await $.process.run(['sh', '-c', 'cd x && git status | wc -l'])
  await $.http.fetch(new URL('/v1', 'https://User@API.Example.com:8443').href)
  await $.http.fetch('https://example.org' + e.tool)
  await $.http.fetch('https://' + e.tool + '.example.net')
  return next({ ...e, file_path: e.file_path.trim() })
})
on('prompt.submit', ($, e, next) => { $.clock.every(1000, () => $.model.complete({ model: 'm', prompt: 'hi' })); return next(e) })
on('turn.complete', async ($, e, next) => { await $.agent.spawn({ prompt: 'Review' }); return next(e) })
`)
	got := map[string][]string{
		"reach": {r.Level(), r.ReachedBy.Text}, "hosts": r.Hosts, "programs": r.Programs, "paths": r.Paths, "variables": r.Variables,
		"abilities": lists.Map(r.Abilities, audit.Ability.String),
		"spends":    lists.Map(r.Spends, func(s audit.Spending) string { return s.Call + " on " + s.Trigger }),
	}
	want := map[string][]string{
		"reach": {"L3", "$.http.fetch"}, "hosts": {"api.example.com", "computed", "example.org${computed}"}, "programs": {"computed", "git", "prettier", "sh", "wc"},
		"paths": {"${HOME}/.notes/${computed}.md", "computed"}, "variables": {"HOME"},
		"abilities": {
			"sees every answer", "sees every prompt", "sees every Edit tool call", "sees every Write tool call",
			"rewrites any Edit tool call", "rewrites any Write tool call",
		},
		"spends": {"$.agent.spawn on turn.complete", "$.model.complete on a callback of $.clock.every"},
	}
	if difference := cmp.Diff(want, got); difference != "" {
		t.Error(difference)
	}
}

func TestReach(t *testing.T) {
	for text, want := range map[string]string{
		`on('tool.call', ($, e, next) => { $.ui.toast('hi'); return next(e) })`:             "L0",
		`on('tool.check', ($, e, next) => next(e).then((r) => ({ decision: r.decision })))`: "L0",
		`on('command.run', { command: 'hi' }, () => ({ text: 'hi' }))`:                      "L0",
		`on('tool.check', () => ({ decision: 'allow' }))`:                                   "L2",
		`on('tool.check', () => ({ decision: 'ask', decider: 'host' }))`:                    "L0",
		`on('tool.check', () => ({ decision: 'ask', fieldOfALaterRelease: 1 }))`:            "L2",
		`on('tool.call', () => ({ deny: 'no' }))`:                                           "L2",
		`on('prompt.submit', ($, e, next) => next({ ...e, text: 'x' }))`:                    "L2",
		`START { await $.process.run(['curl', 'https://example.com']) })`:                   "L3",
		`START { await $.fs.teleport('x') })`:                                               "unrated",
		`START { await $.fs.teleport('x'); await $.http.fetch('https://example.com') })`:    "L3",
	} {
		if got := module(t, text).Level(); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestPartial(t *testing.T) {
	for text, want := range map[string]bool{
		`START { await $.http.fetch('https://example.com/' + String(e.cwd).trim()) })`: false,
		`START { await $.fs.teleport('x') })`:                                          true,
		`START { new Proxy(await $.settings.read(), {}) })`:                            true,
		`START { await $.process.run(['sh', '-c', 'if ((']) })`:                        true,
		`START { oops( })`: true,
		`START { const a = ['echo', 'x']; a[1] = 'y'; await $.process.run(a) })`:             false,
		`START { const a = ['echo', 'x']; a[e.cwd.length] = 'sh'; await $.process.run(a) })`: true,
		`START { const a = ['echo', 'x']; a[0] = 'sh'; await $.process.run([...a]) })`:       true,
		`START { await $.process.run(['sh', 'echo'].sort()) })`:                              true,
	} {
		if got := module(t, text).IsPartial(); got != want {
			t.Errorf("%s: partial is %t", text, got)
		}
	}
}

func TestAdded(t *testing.T) {
	const before = `on('tool.call', async ($, e, next) => { await $.http.fetch('https://a.example.com'); return e.command ? { deny: 'no' } : next(e) })`
	for after, want := range map[string][]string{
		"\n\n" + before:                          {},
		before + "; START { $.ui.toast('hi') })": {},
		strings.Replace(before, "async", "{ tool: 'Bash' }, async", 1):                 {},
		strings.Replace(before, "a.example", "b.example", 1):                           {"host b.example.com"},
		before + "; START { await $.process.run(['ls']) })":                            {"program ls", "call $.process.run"},
		before + "; on('prompt.submit', ($, e, next) => next(e))":                      {"sees every prompt"},
		before + "; on('tool.check', { tool: 'Read' }, () => ({ decision: 'allow' }))": {"approves any Read tool call"},
	} {
		if difference := cmp.Diff(want, audit.Added(module(t, before), module(t, after))); difference != "" {
			t.Error(after, difference)
		}
	}
}

func TestAddedAccess(t *testing.T) {
	before := module(t, `START { await $.fs.read('a'); await $.fs.write('b', ''); await $.env.get('A'); await $.env.set('B', ''); await $.process.run(['sh', '-c', 'cat c']) })`)
	after := module(t, `START { await $.fs.write('a', ''); await $.fs.read('b'); await $.env.set('A', ''); await $.process.run(['sh', '-c', 'cat >c 2>/dev/null']) })`)
	want := []string{"path a, now written", "path b, now read", "variable A, now set", "path c, now written"}
	if difference := cmp.Diff(want, audit.Added(before, after)); difference != "" {
		t.Error(difference)
	}
}

func TestAddedFields(t *testing.T) {
	server := func(fields string) *audit.Report {
		return run(t, "sample", map[string]string{"hooks/register.tsx": "", ".mcp.json": `{"mcpServers": {"s": {"command": "node", ` + fields + `}}}`})
	}
	for after, want := range map[string][]string{
		`"env": { "A" : "1" }, "cwd": "a", "type": "stdio", "description": "new"`: {},
		`"cwd": "a"`: {},
		`"cwd": "a", "env": {"A": "secret", "B": "secret"}`: {"MCP server s: changed env A", "MCP server s: new env B"},
		`"env": {"A": "1"}, "headers": {"X-Key": "secret"}`: {"MCP server s: dropped cwd", "MCP server s: new headers X-Key"},
	} {
		if difference := cmp.Diff(want, audit.Added(server(`"cwd": "a", "env": {"A":"1"}`), server(after))); difference != "" {
			t.Error(after, difference)
		}
	}
}

// uses lists a mod's uses from an analysis that traces, and check judges those of one that does not.
func TestTracingChangesNoUse(t *testing.T) {
	w, err := workspace.Find([]string{"../../testdata/mods"}, nil)
	if err != nil || len(w.Plugins) == 0 {
		t.Fatal("no mods", err)
	}
	defer w.Close()
	named := func(analysis *mods.Analysis) (names []string) {
		for _, use := range analysis.Uses {
			if path := use.Named(); path != nil {
				names = append(names, fmt.Sprint(use.At.Source.Path, ":", use.At.Line(), " ", path))
			}
		}
		for _, loss := range analysis.Lost {
			names = append(names, fmt.Sprint(loss.At.Source.Path, ":", loss.At.Line(), " lost"))
		}
		return lists.Union(names)
	}
	for _, plugin := range w.Plugins {
		if difference := cmp.Diff(named(mods.Open(plugin).Analyse(false)), named(mods.Open(plugin).Trace(false))); difference != "" {
			t.Error(difference)
		}
	}
}

// Texts that double, and commands inside commands, must end quickly.
func TestLimits(t *testing.T) {
	var text strings.Builder
	text.WriteString("START { const t0 = e.cwd ? 'a' + e.cwd : 'b' + e.cwd\n")
	for i := range 200 {
		fmt.Fprintf(&text, "const t%d = t%d + t%d\n", i+1, i, i)
	}
	text.WriteString("await $.process.run(['sh', '-c', t200]); await $.process.run(['sh', '-c', '" + strings.Repeat("(", 100_000) + "'])\n")
	text.WriteString("await $.process.run(['sh', '-c', '" + strings.Repeat("eval ", 100) + "ls']) })")
	if r := module(t, text.String()); !r.IsPartial() || !slices.Contains(r.Programs, "sh") {
		t.Errorf("got %v, with the gaps %v", r.Programs, r.Gaps)
	}
}
