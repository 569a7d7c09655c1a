//go:build unix

package main

import (
	"fmt"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
)

// More sources whose fate on the shipped history is known.
const (
	// The field came in 2.1.300, and went in 2.1.307.
	until306     = "export const register = (on) => { on('tool.check', () => ({ decision: 'ask', decider: 'host' })) }\n"
	neverWorks   = "export const register = (on) => { on('no.such-event', ($, e, next) => { const kept = $; return next(e) }) }\n"
	differsIn323 = "export const register = (on) => { on('ui.render', { component: 'Pane', requestId: 'theirs' }, ($, e, next) => next(e)) }\n"
)

const installedCopies = "../home/.claude/plugins/cache/team/"

func (m *machine) modWithEngines(folder, source, engines string) {
	m.mod(folder, source)
	if engines != "" {
		m.write(folder+"/.claude-plugin/plugin.json", fmt.Sprintf(`{"name": %q, "engines": {"claude-code": %q}}`, path.Base(folder), engines))
	}
}

// enable records copies as installed, and turns on those alone.
func (m *machine) enable(names ...string) {
	var enabled, installs []string
	for _, name := range names {
		enabled = append(enabled, fmt.Sprintf(`"%s@team": true`, name))
		installs = append(installs, fmt.Sprintf(`"%s@team": [{"scope": "user", "installPath": %q}]`, name, m.path(installedCopies+name)))
	}
	m.write("../home/.claude/settings.json", `{"enabledPlugins": {`+strings.Join(enabled, ", ")+`}}`)
	m.write("../home/.claude/plugins/installed_plugins.json", `{"version": 2, "plugins": {`+strings.Join(installs, ", ")+`}}`)
}

func (m *machine) installRelease(version string) {
	m.writeProgram("../versions/"+version, "Only its name is read.")
	m.remove("../bin/claude")
	m.link("../bin/claude", m.path("../versions/"+version))
}

func TestInstalledModsAreShownBeforeAndAfter(t *testing.T) {
	m := newMachine(t)
	m.installRelease("2.1.300")
	var names, rows []string
	for _, mod := range []struct{ name, source, engines, row string }{
		{"calm", harmless, "", "no break found +no break found"},
		{"capped", harmless, "<2.1.310", "no break found +turned off by its engines +1"},
		{"dated", until306, "", "no break found +broken by this update"},
		{"dead", neverWorks, "", "broken +already broken +"},
		{"eager", strings.Replace(needs289, "ui.fault", "process.open", 1), "", "broken +fixed by this update"},
		{"peer", differsIn323, "", "no break found +changed in behaviour"},
		{"worse", strings.Replace(until306, "{ on(", "{ on('session.start', ($) => { const kept = $ }); on(", 1), "", "broken +already broken, and more breaks"},
	} {
		m.modWithEngines(installedCopies+mod.name, mod.source, mod.engines)
		names, rows = append(names, mod.name), append(rows, mod.name+" +"+mod.row+".*"+mod.name+"@team\n")
	}
	// None of this runs.
	m.mod(installedCopies+"disabled", "(")
	m.mod(installedCopies+"calm/fixtures/broken", "(")
	m.write(installedCopies+"calm/README.md", staleDoc)
	m.write(installedCopies+"calm/hooks/a.test.ts", "import 'claude-code/testing'; (")
	m.link(installedCopies+"calm/data", m.path("."))
	m.write(installedCopies+"skills-only/.claude-plugin/plugin.json", `{"name": "skills-only"}`)
	m.enable(append(names, "skills-only")...)
	m.run("check --installed --to 2.1.358", hasFinding, `\AMod +On 2.1.300 +After updating to 2.1.358 .*\n`+strings.Join(rows, ""), "!skills-only|disabled|fixtures|README")
	m.run("check --installed --to 2.1.358 --format markdown", hasFinding, `(?s)\| capped \| no break found \| turned off by its engines \|.*### Errors`)
	m.run("check --installed --to 2.1.358 --to 2.1.306", hasFinding, `^dated +no break found +broken by this update +no break found`)

	m.enable("capped")
	m.run("check --installed --to 2.1.358 --format json", hasFinding, `"id": "capped@team"`, `"before": "runs",\s+"after": "off",\s+"change": "turned-off"`, `"fromReason": "the installed release"`)
	m.run("check --installed --to 2.1.322", clean, "ignores engines")
	m.run("check --installed --from 2.1.330 --to 2.1.358", clean, `^capped +off +already off`)
	m.modWithEngines(installedCopies+"capped", harmless, ">=2.1.340")
	m.run("check --installed --from 2.1.330 --to 2.1.358", clean, `^capped +off +turned on again`)

	m.remove("../bin/claude")
	m.run("check --installed --to 2.1.330", hasFinding, "cannot tell what the update changes.*--from", `^capped +turned off by its engines`)
	m.run("check --installed . --to 2.1.330", incomplete, "takes no PATH")
}

func TestEnginesTurnsOffOnlyACopy(t *testing.T) {
	m := newMachine(t)
	m.installRelease("2.1.300")
	m.run("check --installed --to 2.1.358", incomplete, "set CLAUDE_CONFIG_DIR")
	m.enable()
	m.run("check --installed --to 2.1.358", clean, "there are no plugins in")

	m.modWithEngines("../home/.claude/skills/local", until306, "<2.1.307")
	m.run("check --installed --to 2.1.358", hasFinding, `^local +no break found +broken by this update`, "error: tool.check:result.decider", "read from a local folder")
	m.remove("../home/.claude/skills")

	m.mod(installedCopies+"listed", harmless)
	m.mod(installedCopies+"packed", harmless)
	m.write(installedCopies+"packed/package.json", `{"engines": {"claude-code": "<2.1.340"}}`)
	m.write("../team/.claude-plugin/marketplace.json", `{"plugins": [
  {"name": "listed", "source": "./listed", "engines": {"claude-code": "<2.1.330"}},
  {"name": "packed", "source": {"source": "npm", "package": "packed"}}]}`)
	m.write("../home/.claude/plugins/known_marketplaces.json", fmt.Sprintf(`{"team": {"source": {"source": "git"}, "installLocation": %q}}`, m.path("../team")))
	m.enable("listed", "packed")
	m.run("check --installed --to 2.1.330", clean, `marketplace.json:2:71: warning: .*will not install or update`)
	m.run("check --installed --to 2.1.340", hasFinding, `^listed +no break found +no break found`, `^packed +no break found +turned off`)
	m.run("range --installed --offline", clean, `^listed +.* to 2.1.329 +<2.1.330 in its marketplace`, "The newest is 2.1.329")
	m.run("range --installed --offline --write", incomplete, "does not change installed plugins")
}

// wantCommon compares the JSON of what range finds to suit all the mods.
func (m *machine) wantCommon(status int, want string) {
	m.Helper()
	var got, wanted struct {
		Common map[string]any `json:"common"`
	}
	m.must(json.Unmarshal([]byte(m.run("range --offline --format json", status)), &got))
	m.must(json.Unmarshal([]byte(want), &wanted.Common))
	m.same("common", got, wanted)
}

func TestRangeFindsTheReleasesThatSuitAll(t *testing.T) {
	m := newMachine(t)
	m.mod("eager", needs289)
	m.mod("calm", harmless)
	m.wantCommon(clean, `{"min": "2.1.289", "max": null, "runs": [{"min": "2.1.289", "max": null}], "complete": true}`)

	m.modWithEngines("gapped", harmless, "<=2.1.303 || >=2.1.310")
	m.wantCommon(clean, `{"min": "2.1.310", "max": null, "runs": [{"min": "2.1.289", "max": "2.1.303"}, {"min": "2.1.310", "max": null}], "complete": true}`)
	m.mod("dated", until306)
	m.wantCommon(clean, `{"min": "2.1.300", "max": "2.1.303", "runs": [{"min": "2.1.300", "max": "2.1.303"}], "complete": true}`)
	m.run("range --offline", clean, `\AMod +Suits`, `^gapped +.* to 2.1.303, and 2.1.310 or later`, `^Releases that suit them all: 2.1.300 to 2.1.303. The newest is 2.1.303.`, "!^calm:")

	m.write(".claude-plugin/marketplace.json", `{"plugins": [{"name": "calm", "source": "./calm", "engines": {"claude-code": ">=2.1.320 <=2.1.330"}}]}`)
	const none = `"min": null, "max": null, "runs": [], "closest": {"version": "2.1.330", "loses": [{"path": "dated", "name": "dated"}]}`
	m.wantCommon(clean, `{`+none+`, "complete": true}`)
	m.run("range --offline", clean, `^No known release suits them all. 2.1.330 loses the fewest: dated.$`)
	m.mod("cut", "(")
	m.wantCommon(incomplete, `{`+none+`, "complete": false}`)
	m.run("range --offline", incomplete, `^cut +not checked`, "suits the 4 mods that could be checked")

	m.mod(installedCopies+"dated", until306)
	m.modWithEngines(installedCopies+"new", harmless, ">=2.1.330")
	m.enable("dated", "new")
	m.run("range --offline --installed", hasFinding, `loses the fewest: dated.$`)
}

func TestAMarketplacesRangeIsAPromise(t *testing.T) {
	m := newMachine(t)
	m.mod("eager", needs289)
	entry := func(engines string) {
		m.write(".claude-plugin/marketplace.json", `{"plugins": [{"name": "eager", "source": "./eager", "engines": {"claude-code": "`+engines+`"}}]}`)
	}
	entry(">=2.1.288")
	m.run("check --offline", hasFinding, `ui.fault .*\(on 2.1.288\)`)
	entry(">=2.1.289")
	m.run("check --offline --fail-on warning", clean)
	entry("=>2.1.289")
	m.run("check --offline", clean, `marketplace.json:1:\d+: warning: .*\[engines-ignored\]`)
}

func TestManyModsLeadWithOneTable(t *testing.T) {
	m := newVerifyingMachine(t, first)
	for name, source := range map[string]string{"calm": harmless, "dated": until306} {
		m.mod(name, source)
		m.write(name+"/README.md", "Tested on Claude Code 2.1.300.\n")
	}
	m.run("check --to 2.1.310", hasFinding, `\AMod +Result.*\ncalm +no break found.*\ndated +breaks.*\n\ndated/hooks`)
	m.run("stamp --to 2.1.310 --dry-run", hasFinding, `\AFile +Result.*\ncalm/README.md +would stamp +2.1.300 +0.*\ndated/README.md +left alone +2.1.300 +1`)
	m.run("verify --to "+first, clean, `\Amod +build +validate +load +tests\ncalm +9.0.1 +pass +pass +none\ndated +9.0.1 .*\n\n2 runs`)
	m.run("verify --format markdown --to "+first, clean, `^\| dated \| 9.0.1 \| pass \| pass \| none \|$`, "!###")

	for i := range 60 {
		m.mod(fmt.Sprint("calm", i), harmless)
	}
	page := m.run("check --to 2.1.310 --format markdown", hasFinding, `---\|\n\| dated \| breaks`, `(?s)And 12 more.*### Errors`)
	m.same("rows", len(regexp.MustCompile(`(?m)^\| (calm|dated)`).FindAllString(page, -1)), 50)
}
