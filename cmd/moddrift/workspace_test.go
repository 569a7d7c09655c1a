//go:build unix

package main

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/go-json-experiment/json"

	"moddrift/internal/workspace"
)

// staleDoc has an error on 2.1.288, as needs289 has.
const staleDoc = "# A Claude Code mod\n\n```ts\n" + needs289 + "```\n"

// wantErrorsIn checks against 2.1.288, and requires one error in each of some files and no other.
func (m *machine) wantErrorsIn(arguments string, status int, files []string, patterns ...string) {
	m.Helper()
	var report struct {
		Findings []struct {
			File     string `json:"file"`
			Severity string `json:"severity"`
		} `json:"findings"`
	}
	m.must(json.Unmarshal([]byte(m.run("check --format json "+before289+" "+arguments, status, patterns...)), &report))
	var got []string
	for _, finding := range report.Findings {
		if finding.Severity == "error" {
			got = append(got, finding.File)
		}
	}
	m.same("files with errors, for check "+arguments, slices.Sorted(slices.Values(got)), files)
}

func entriesOf(mods ...string) (files []string) {
	for _, mod := range mods {
		files = append(files, mod+"/hooks/register.ts")
	}
	return files
}

func TestOneBrokenModIsNamedAndTheOthersAreChecked(t *testing.T) {
	const entry, hooks, manifest = "bad/hooks/register.ts", "bad/hooks/hooks.json", "bad/.claude-plugin/plugin.json"
	holding := func(text string) func(*machine, string) { return func(m *machine, file string) { m.write(file, text) } }
	pipe := func(m *machine, file string) { m.must(syscall.Mkfifo(m.path(file), 0o644)) }
	dangling := func(m *machine, file string) { m.link(file, "gone") }
	for name, c := range map[string]struct {
		file    string
		make    func(m *machine, file string)
		message string
	}{
		"syntax error":       {entry, holding("\nexport const register = (on => {"), "syntax error at line 2"},
		"oversized":          {entry, holding(harmless + strings.Repeat(" ", workspace.MaxFileSize)), "larger than the limit of 4 MiB"},
		"entry is a folder":  {entry, func(m *machine, file string) { m.write(file+"/x", "") }, "not a regular file"},
		"entry is a pipe":    {entry, pipe, "not a regular file"},
		"entry is a loop":    {entry, func(m *machine, file string) { m.link(file, "register.ts") }, "too many levels"},
		"hooks is a pipe":    {hooks, pipe, "not a regular file"},
		"hooks link is dead": {hooks, dangling, "leads nowhere"},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMachine(t)
			m.mod("bad", harmless)
			m.mod("good", needs289)
			m.remove(c.file)
			c.make(m, c.file)
			named := "^moddrift: " + c.file + ": .*" + c.message
			m.run("check "+before289, incomplete, named, "^good/hooks/register.ts:1:.*error", "!^bad +no break found")
			before := m.contents("bad")
			m.run("range --write --offline", incomplete, named, "good.*2.1.289")
			m.same("the broken mod", m.contents("bad"), before)
		})
	}
}

func TestModThatCannotLoadIsAFinding(t *testing.T) {
	const entry, hooks, manifest = "bad/hooks/register.ts", "bad/hooks/hooks.json", "bad/.claude-plugin/plugin.json"
	for name, c := range map[string]struct {
		file, text, message string
		// usesStatus is for a command that cannot describe code which it does not find.
		usesStatus int
	}{
		"missing entry":      {hooks, `{"modules": ["./gone.ts"]}`, `There is no file "./gone.ts"`, incomplete},
		"missing import":     {entry, "import { a } from './gone'\n" + harmless, `There is no file for "./gone"`, incomplete},
		"missing register":   {entry, "export default () => {}", "exports no register", incomplete},
		"broken hooks":       {hooks, "{\n\"modules\": [\"./register.ts\",]}", "not JSON", incomplete},
		"empty hooks":        {hooks, "", "not JSON", incomplete},
		"module is a number": {hooks, `{"modules": [1]}`, "not a list of strings", incomplete},
		"broken manifest":    {manifest, `{"name": }`, "not JSON", clean},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMachine(t)
			m.mod("bad", harmless)
			m.write(c.file, c.text)
			m.run("check "+before289, hasFinding, "^"+c.file+":.*error: .*"+c.message+".*refuses the whole module", "^bad +breaks")
			before := m.contents("bad")
			m.run("range --write --offline", hasFinding, "bad: no known release")
			m.same("the broken mod", m.contents("bad"), before)
			m.run("uses --offline", c.usesStatus)
		})
	}
}

func TestUnreadableFilesAreNamed(t *testing.T) {
	if os.Getuid() == 0 {
		t.Skip("root reads everything")
	}
	m := newMachine(t)
	m.mod("bad", harmless)
	m.mod("good", needs289)
	m.must(os.Chmod(m.path("bad/hooks/register.ts"), 0))
	m.must(os.Mkdir(m.path("closed"), 0))
	m.wantErrorsIn("", incomplete, entriesOf("good"), "bad/hooks/register.ts: permission denied", "closed: permission denied")
}

func TestPathWithNothingToCheckIsNotClean(t *testing.T) {
	m := newMachine(t)
	m.write("plain/hooks/hooks.json", `{"hooks": {}}`)
	for _, command := range []string{"check", "range", "uses", "stamp"} {
		m.run(command+" --offline", incomplete, `\.: there is no mod`)
	}
	m.mod("mod", needs289)
	m.wantErrorsIn("mod plain typo", incomplete, entriesOf("mod"), "plain: there is no mod", "typo: no such file")
	m.start("check", before289, "").expect(incomplete, "a PATH is the empty string")
	m.must(syscall.Mkfifo(m.path("pipe.md"), 0o644))
	deep := strings.Repeat("d/", 101)
	m.write(deep+"x.md", "")
	m.wantErrorsIn("", incomplete, entriesOf("mod"), "pipe.md: it is not a regular file", "limit of 100 folders deep")
}

func TestMonorepoIsWalkedAsGitSeesIt(t *testing.T) {
	m := newMachine(t)
	for _, folder := range []string{"a", "a/examples/b", "deep/er/c", "deep/out/x", "build/x", "node_modules/x", "a/node_modules/x", "old-1", "old-kept"} {
		m.mod(folder, needs289)
	}
	m.write(".gitignore", savedOnWindows("build/\n# a comment\n\nold-*\n!old-kept\ndist\n"))
	m.write("deep/.gitignore", "/out\n")
	m.write("built/hooks/hooks.json", `{"modules": ["../dist/main.js"]}`)
	m.write("built/dist/main.js", needs289)
	const built = "built/dist/main.js"
	m.wantErrorsIn("", hasFinding, slices.Concat(entriesOf("a/examples/b", "a"), []string{built}, entriesOf("deep/er/c", "old-kept")))
	m.wantErrorsIn("--exclude examples --exclude ./deep/ --exclude old-* --exclude dist", hasFinding, append(entriesOf("a"), built))
	m.wantErrorsIn("deep --exclude "+m.path("deep/er"), incomplete, nil, "there is no mod")
	m.wantErrorsIn("deep build/x", hasFinding, entriesOf("build/x", "deep/er/c"))
	m.wantErrorsIn("deep/er/c/hooks/register.ts deep/er/c deep ./deep/", hasFinding, entriesOf("deep/er/c"))
	m.remove(".git") // each path is then a tree of its own
	m.wantErrorsIn("deep deep/er/c", hasFinding, entriesOf("deep/er/c"))
}

func TestLinksInsideTheRepositoryAreFollowedOnce(t *testing.T) {
	m := newMachine(t)
	m.mod("packages/real", needs289)
	m.write("guide.md", staleDoc)
	m.link("mods/relative", "../packages/real")
	m.link("mods/absolute", m.path("packages/real"))
	m.link("docs/guide.md", "../guide.md")
	for link, target := range map[string]string{"mods/self": ".", "mods/top": "..", "above": "..", "packages/back": "../mods", "ping": "pong", "pong": "ping"} {
		m.link(link, target)
	}
	m.wantErrorsIn("", hasFinding, append([]string{"guide.md"}, entriesOf("packages/real")...))
	m.wantErrorsIn("mods", hasFinding, entriesOf("packages/real"))
	m.wantErrorsIn("docs", hasFinding, []string{"guide.md"})

	m.mod("loops", "import { register as add } from './a/shared.ts'\nexport const register = (on) => add(on)\n")
	m.write("loops/hooks/shared.ts", "import './a/shared.ts'\nimport './b/shared.ts'\n"+needs289)
	m.link("loops/hooks/a", m.path("loops/hooks"))
	m.link("loops/hooks/b", ".")
	m.wantErrorsIn("loops", hasFinding, []string{"loops/hooks/a/shared.ts"})
}

func TestNothingOutsideTheRepositoryIsRead(t *testing.T) {
	const secret = "../outside/secret.ts"
	const client = "export const register = (on) => { on('ui.render', ($, e) => $.ui.resolve(e).Client({ module: '../../" + secret + "' })) }"
	modules := func(name string) func(*machine) {
		return func(m *machine) {
			m.write("mod/hooks/hooks.json", fmt.Sprintf(`{"modules": [%q]}`, strings.ReplaceAll(name, "$ROOT", m.root)))
		}
	}
	source := func(text string) func(*machine) {
		return func(m *machine) { m.write("mod/hooks/register.ts", strings.ReplaceAll(text, "$ROOT", m.root)) }
	}
	linked := func(name, target string) func(*machine) {
		return func(m *machine) {
			m.remove(name)
			m.link(name, m.path(target))
		}
	}
	for name, arrange := range map[string]func(*machine){
		"modules":           modules("../../" + secret),
		"absolute modules":  modules("$ROOT/outside/secret.ts"),
		"import":            source("export * from '../../" + secret + "'"),
		"import, no ending": source("export * from '../../../outside/secret'"),
		"absolute import":   source("export * from '$ROOT/outside/secret.ts'"),
		"Client module":     source(client),
		"hooks in a manifest": func(m *machine) {
			m.write("mod/.claude-plugin/plugin.json", `{"hooks": "../../outside/mod/hooks/hooks.json"}`)
		},
		"linked entry":    linked("mod/hooks/register.ts", secret),
		"linked hooks":    linked("mod/hooks", "../outside/mod/hooks"),
		"linked manifest": linked("mod/.claude-plugin/plugin.json", "../outside/mod/.claude-plugin/plugin.json"),
		"linked mod":      linked("other", "../outside/mod"),
		"linked folder":   linked("others", "../outside"),
		"linked doc":      linked("guide.md", "../outside/guide.md"),
	} {
		t.Run(name, func(t *testing.T) {
			m := newMachine(t)
			m.mod("mod", harmless)
			m.mod("../outside/mod", needs289)
			m.write(secret, needs289+"export default (_, surface) => surface.isMotionReduced\n")
			m.write("../outside/guide.md", "Tested on Claude Code 2.1.300.\n\n"+staleDoc)
			arrange(m)
			outside := m.contents("../outside")
			const refusal = "outside the checked repository|not a path relative"
			m.run("check "+before289, incomplete, refusal, "!ui.fault|isMotionReduced")
			m.run("range --write --offline", incomplete, refusal)
			m.run("stamp --offline", incomplete, refusal)
			m.same("what is outside", m.contents("../outside"), outside)
		})
	}
}

func TestLinkedModIsCheckedWhenNamed(t *testing.T) {
	m := newMachine(t)
	m.mod("mod", harmless)
	m.mod("../outside", needs289)
	m.link("linked", "../outside")
	m.wantErrorsIn(". linked", hasFinding, entriesOf("../outside"))
	m.wantErrorsIn("--exclude linked/", clean, nil)
}

func TestContractsOutsideTheRepositoryProvideNothing(t *testing.T) {
	m := newMachine(t)
	const contract = "declare module 'claude-code' { interface EngineInterface { kettle: { boil(): void } } }\n"
	m.mod("mod", "export const register = (on) => { on('tool.call', ($) => $.kettle.boil()) }\n")
	m.write("../outside/index.d.ts", contract)
	m.write("inside/index.d.ts", contract)
	for _, manifest := range []string{`{"name": "mod", "types": "./../%s/index.d.ts"}`, `{"name": "mod", "dependencies": ["../../../%s"]}`} {
		for folder, status := range map[string]int{"inside": clean, "../outside": hasFinding} {
			m.write("mod/.claude-plugin/plugin.json", fmt.Sprintf(manifest, folder))
			m.run("check mod --offline --fail-on warning", status)
		}
	}
}

func TestRangeWriteChangesOnlyTheRange(t *testing.T) {
	m := newMachine(t)
	// In each manifest, «old|new» is the edit.
	manifests := []string{
		"{\n\t\"name\": \"é\\u00e9\",\n\t\"n\": 1.50«|,\n\t\"engines\": { \"claude-code\": \">=2.1.289\" }»\n}",
		"\ufeff{\r\n  \"name\": \"mod\",\r\n  \"engines\": {\r\n    \"node\": \"*\"«|,\r\n    \"claude-code\": \">=2.1.289\"»\r\n  }\r\n}\r\n\r\n",
		`{"name":"mod","x":{"engines":{"claude-code":"1"}},"engines" : {"claude\u002dcode" :  "«>=2.1.260|>=2.1.289»"}}`,
		`{"name": "mod", "engines": {"claude-code": "1"}, "engines": {"claude-code": "«|>=2.1.289»"}}`,
		`{"name": "mod", "engines": {"claude-code": "«>= 2.1.260|>=2.1.289» < 2.2"}}`,
		`{"name": "mod", "engines": {"claude-code": ">=2.1.340"}}`,
		`{"name": "mod", "engines": {"claude-code": ">=«2.1.287|2.1.289» <2.1.310 || >=2.1.323"}}`,
		`{"name": "mod", "engines": {"claude-code": "«^2.1.260|>=2.1.289 <3.0.0»"}}`,
		`{"name": "mod", "engines": «null|{ "claude-code": ">=2.1.289" }»}`,
	}
	edit := regexp.MustCompile(`«([^|]*)\|([^»]*)»`)
	name := func(i int) string { return fmt.Sprintf("mod%d/.claude-plugin/plugin.json", i) }
	for i, manifest := range manifests {
		m.mod(fmt.Sprint("mod", i), needs289)
		m.write(name(i), edit.ReplaceAllString(manifest, "$1"))
	}
	m.must(os.Chmod(m.path(name(0)), 0o600))
	m.must(os.Rename(m.path(name(1)), m.path("shared.json")))
	m.link(name(1), "../../shared.json")
	for range 2 {
		m.run("range --write --offline", clean)
		for i, manifest := range manifests {
			m.same(name(i), m.read(name(i)), edit.ReplaceAllString(manifest, "$2"))
		}
	}
	info, err := os.Stat(m.path(name(0)))
	m.must(err)
	m.same("the mode", info.Mode(), os.FileMode(0o600))
	m.same("the link's target", m.read("shared.json"), m.read(name(1)))

	m.mod("ended", "export const register = (on) => { on('tool.check', () => ({ decision: 'ask', decider: 'host' })) }\n")
	const ended = "ended/.claude-plugin/plugin.json"
	for flag, want := range map[string]string{"": ">=2.1.300", "--upper": ">=2.1.300 <=2.1.306"} {
		m.write(ended, `{ "name": "mod" }`)
		m.run("range ended --offline --write "+flag, clean)
		m.same("with "+flag, m.read(ended), `{ "name": "mod", "engines": { "claude-code": "`+want+`" } }`)
	}
	m.write(ended, `{"name": "mod", "engines": {"claude-code": "<2.1.280"}}`)
	m.run("range ended --offline --write", incomplete, "admits no release")
	m.write(ended, `{"name": "mod", "engines": {"claude-code": ">=2.1.303, <2.2"}}`)
	m.run("range ended --offline --write", incomplete, "cannot be narrowed")
	for format, want := range map[string]string{"text": `was "2.x", and is now ">=2.1.300 <3.0.0"`, "json": `"previous": "2.x"`} {
		m.write(ended, `{"name": "mod", "engines": {"claude-code": "2.x"}}`)
		m.run("range ended --offline --write --format "+format, clean, want)
	}
	m.remove(ended)
	m.run("range ended --offline --write", incomplete, "a mod needs it to state a range")
}

func TestOutputIsTheSameOnEveryRun(t *testing.T) {
	m := newMachine(t)
	for i := range 12 {
		m.mod(fmt.Sprint("mod", i), []string{needs289, harmless, "("}[i%3])
		m.write(fmt.Sprintf("mod%d/README.md", i), staleDoc)
	}
	usual := m.env
	for line, status := range map[string]int{
		"check " + before289: incomplete, "check --format sarif " + before289: incomplete, "range": incomplete,
		"uses --format json": incomplete, "diff 2.1.322 2.1.326 --all": hasFinding,
	} {
		var outputs []string
		for _, cores := range []string{"1", "4", "16"} {
			m.env = append(slices.Clone(usual), "GOMAXPROCS="+cores)
			p := m.start(strings.Fields(line + " --offline")...)
			outputs = append(outputs, p.expect(status)+p.stderr.String())
			m.same(line, outputs[len(outputs)-1], outputs[0])
		}
	}
}

func TestClutterIsPassedOver(t *testing.T) {
	m := newMachine(t)
	m.mod("mod", needs289)
	for _, name := range []string{"mod/._README.md", "mod/~$notes.md", "mod/hooks/._a.test.ts", "__MACOSX/a.md", "mod/.AppleDouble/README.md"} {
		m.write(name, "\x00\x05\x16\x07 claude-code (\n"+staleDoc)
	}
	m.link("mod/.#README.md", "user@host.1234")
	m.link("mod/hooks/.#a.test.ts", "user@host.1234")
	m.wantErrorsIn("", hasFinding, entriesOf("mod"))
}

func TestExcludesHaveGitsSyntax(t *testing.T) {
	m := newMachine(t)
	for _, folder := range []string{"a", "b", "mods/keep", "mods/drop", "../outside"} {
		m.mod(folder, needs289)
	}
	m.wantErrorsIn("--exclude [!a] --exclude mods/** --exclude !mods/keep --exclude !mods/keep/**", hasFinding, entriesOf("a", "mods/keep"))
	m.wantErrorsIn("--exclude b/** --exclude mods/**/", hasFinding, entriesOf("a"))
	m.wantErrorsIn("../outside --exclude .*", hasFinding, entriesOf("../outside"))
	m.wantErrorsIn("a ../outside --exclude ../outside", hasFinding, entriesOf("a"))
}

func TestEveryPluginOfAMarketplaceIsAccountedFor(t *testing.T) {
	m := newMachine(t)
	const file = ".claude-plugin/marketplace.json"
	list := func(more string) {
		m.write(file, savedOnWindows(`{"metadata": {"pluginRoot": "./plugins"}, "plugins": [{"name": "self", "source": "./"},
			{"name": "bare", "source": "bare"}, {"name": "built", "source": "./dist"}, {"name": "built too", "source": "./out/mod/"},
			{"name": "far", "source": {"source": "github", "repo": "owner/far"}}`+more+`]}`))
	}
	found := []string{"dist", "out/mod", "plugins/bare"}
	for _, folder := range append(found, "../outside") {
		m.mod(folder, needs289)
	}
	m.write(".gitignore", "dist/**\nout\n")
	list("")
	m.wantErrorsIn("", hasFinding, entriesOf(found...), `"notChecked": \[\s+\{\s+"file": "`+file+`",\s+"name": "far"\s+\}\s+\]`)
	m.run("check --to 2.1.358 "+file, clean, "^"+file+`: not checked: the source of "far" is remote`, "Checked 3 mods.* Not checked: 1 remote plugin")

	m.must(os.Mkdir(m.path("unfetched"), 0o755))
	for source, message := range map[string]string{`"./gone"`: "missing or empty", `"./unfetched"`: "missing or empty", "null": "missing", `"../outside"`: "outside the checked"} {
		list(`, {"name": "bad", "source": ` + source + `}`)
		m.wantErrorsIn("", incomplete, entriesOf(found...), "^moddrift: "+file+`: .* of plugin "bad": .*`+message)
	}
	list(`, {"name": "bad", "source": "./gone"}`)
	m.wantErrorsIn("--exclude gone --exclude out", hasFinding, entriesOf("dist", "plugins/bare"))
	list(",")
	m.run("check --offline", incomplete, file+": cannot read its plugins")
}
