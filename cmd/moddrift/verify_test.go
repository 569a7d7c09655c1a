//go:build linux

package main

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/go-json-experiment/json"

	"moddrift/internal/testsupport/fakebuild"
	"moddrift/releases"
	"moddrift/releases/npm"
	"moddrift/releases/sandbox"
)

// newVerifyingMachine has an npm with stand-in builds of these versions, the last of them latest.
func newVerifyingMachine(t *testing.T, versions ...string) *machine {
	if err := sandbox.CheckIsolation(); err != nil {
		t.Skip(err)
	}
	m := newMachine(t)
	m.install("npm")
	for _, version := range versions {
		m.publishRunnable(version, fakebuild.API, fakebuild.Sound)
		m.npm.Tag(t, "latest", version)
	}
	return m
}

func (m *machine) publishRunnable(version, api, defect string) {
	m.npm.Publish(m, version, fakebuild.Package(version, fakebuild.Runnable(m, version, api, defect)))
}

func (m *machine) executablesFolder() string { return "../cache/executables/" + npm.ThisPlatform() }

func (m *machine) wantExecutables(versions ...string) {
	m.Helper()
	m.same("cached executables", slices.Sorted(maps.Keys(m.contents(m.executablesFolder()))), versions)
}

// wantRuns runs verify, and compares its runs, each as "mod version validate load tests".
func (m *machine) wantRuns(flags string, status int, want ...string) {
	m.Helper()
	var verified struct {
		Runs []struct{ Mod, Version, Validate, Load, Tests string }
	}
	m.must(json.Unmarshal([]byte(m.run("verify --format json "+flags, status)), &verified, json.MatchCaseInsensitiveNames(true)))
	var got []string
	for _, r := range verified.Runs {
		got = append(got, strings.Join([]string{r.Mod, r.Version, r.Validate, r.Load, r.Tests}, " "))
	}
	m.same("runs", got, want)
}

func TestVerifyTakesEachMinimumAndLatest(t *testing.T) {
	m := newVerifyingMachine(t, "2.1.287", "2.1.289", "2.1.299", "2.1.323", first)
	m.mod("capped", harmless)
	m.write("capped/.claude-plugin/plugin.json", `{"name": "capped", "engines": {"claude-code": ">=2.1.289 <2.1.324"}}`)
	m.mod("engines", harmless+"// tests: fail 9.0.1\n")
	m.write("engines/.claude-plugin/plugin.json", `{"name": "engines", "engines": {"claude-code": ">=2.1.297"}}`)
	m.write("engines/a.test.ts", "")
	m.mod("plain", harmless)
	m.mod("ranged", needs289)
	m.mod("stated", harmless)
	m.write("stated/README.md", "Requires Claude Code 2.1.323 or later.\n")
	m.wantRuns("", hasFinding,
		"capped 2.1.289 pass pass none", "capped 2.1.323 pass pass none",
		"engines 2.1.299 pass pass pass", "engines 9.0.1 pass pass fail", "plain 2.1.287 pass pass none", "plain 9.0.1 pass pass none",
		"ranged 2.1.289 pass pass none", "ranged 9.0.1 pass pass none", "stated 2.1.323 pass pass none", "stated 9.0.1 pass pass none")
	requests := m.npm.Requests()
	m.same("requests", slices.Sorted(slices.Values(requests)), []string{"2.1.287", "2.1.289", "2.1.299", "2.1.323", first, "view"})

	m.run("verify plain --offline", clean, `^2.1.287 \(first public release\) +pass +pass +none$`, `^9.0.1 \(newest here offline\)`,
		"^moddrift: running plain on 2.1.287$", "^2 runs of 1 mod: 0 failed.$")
	m.run("verify plain --offline --to 2.1.300 --to 2.1.299", incomplete, "cannot fetch 2.1.300: the cache does not have its executable", "^2.1.299 +pass")
	m.same("requests when offline", m.npm.Requests(), requests)
	m.wantEmpty("../tmp")
}

func TestVerifyTakesEveryFormOfBuild(t *testing.T) {
	m := newVerifyingMachine(t, first)
	m.mod("mod", harmless)
	m.writeProgram("../own/claude", string(fakebuild.Runnable(t, second, fakebuild.API, fakebuild.NoTestCommand)))
	m.write("../own/build.tgz", string(fakebuild.Package(third, fakebuild.Runnable(t, third, fakebuild.API, fakebuild.Sound))))
	m.writeProgram("../home/.local/bin/claude", string(fakebuild.Runnable(t, "9.0.4", fakebuild.API, fakebuild.Sound)))
	m.write("../own/named.d.ts", "// Written by Claude Code 9.0.1.\n"+fakebuild.API)
	m.wantRuns("--to installed --to ../own/build.tgz --to ../own/claude --to ../own/named.d.ts --to v9.0.1", clean,
		"mod 9.0.1 pass pass none", "mod 9.0.2 pass none none", "mod 9.0.3 pass pass none", "mod 9.0.4 pass pass none")
	m.run("verify --to ../own/claude", clean, "load was not run on 9.0.2: this build has no test command")
	m.wantExecutables(first)

	m.write("../own/plain.d.ts", fakebuild.API)
	m.writeProgram("../own/script", "#!/bin/sh\necho >ran\n")
	m.run("verify --to ../own/plain.d.ts", incomplete, "is not an executable and names no release")
	m.run("verify --to ../own/script", incomplete, "it is not a build")
	m.run("verify --to 9.9.9", incomplete, "your npm registry has no such release")
	m.run("verify --to 2.1.100", incomplete, "it has no mods")
	m.run("verify --timeout 0s", incomplete, "--timeout must be above zero")
	m.write("../lone.ts", harmless)
	m.run("verify --to latest ../lone.ts", incomplete, "cannot load a lone file")
	m.run("verify --to latest ../own", incomplete, "there is no mod here")
	m.wantEmpty("../tmp")
}

func TestVerifyBisects(t *testing.T) {
	m := newVerifyingMachine(t, first, second, third)
	later := fakebuild.Edited(t, "count: () => number", "", "Paints a room", "Paints a cellar")
	for _, version := range []string{"9.0.4", "9.0.5"} {
		m.publishRunnable(version, later, fakebuild.Sound)
	}
	m.mod("mod", "export const register = (on) => { on('door.knock', ($, e, next) => { $.house.count(); return next(e) }) }\n"+
		"// load: fail 9.0.4 9.0.5\n// validate: fail 9.0.4 9.0.5\n")
	m.run("check --to 9.0.1", clean) // so that the history has these members
	m.run("verify --to 9.0.1 --to 9.0.5", hasFinding, "!turns")
	m.run("verify --to 9.0.1 --to 9.0.5 --bisect --offline", hasFinding, `turns to fail after 9.0.1, by 9.0.5 \(validate, load\); 3 releases between them could not be tried`)
	m.run("verify --to 9.0.1 --to 9.0.5 --bisect", hasFinding, `^9.0.3 \(bisecting\) +pass +pass`, "!^9.0.2",
		`turns to fail in 9.0.4, the release after 9.0.3 \(validate, load\)\..*\n  error   \$.house.count was removed.*\n +used at mod/hooks/register.ts:1:\d+\n  notice .*reworded`)
	m.run("verify --to 9.0.1 --to 9.0.5 --bisect --offline --format json", hasFinding, `"after": "9.0.3",\s+"version": "9.0.4",\s+"becomes": "fail"`, `"usedAt": \{`)
	m.run("verify --to 9.0.1 --to 9.0.5 --bisect --offline --format markdown", hasFinding, "^- `\\$.house.count` was removed. It is used at")

	m.mod("mod", harmless+"// load: fail\n")
	m.run("verify --to 9.0.5 --bisect --offline", hasFinding, `No build that was tried passes \(load\)`)
}

func TestVerifyBisectsFromWhatRangePredicts(t *testing.T) {
	m := newVerifyingMachine(t, "2.1.306", "2.1.307", "2.1.358")
	m.mod("mod", "export const register = (on) => { on('tool.check', () => ({ decision: 'ask', decider: 'host' })) }\n// load: fail 2.1.307 2.1.358\n")
	m.run("verify --to latest --bisect", hasFinding, `turns to fail in 2.1.307, the release after 2.1.306 \(load\)\..*\n.*decider was removed.*\n +used at`,
		`^What behaves differently there:\n.*\[behaviour-changed\]`)
	m.same("requests", m.npm.Requests(), []string{"view", "2.1.358", "2.1.306", "2.1.307"})
}

func TestVerifyKeepsABuildsMessageAsText(t *testing.T) {
	m := newVerifyingMachine(t, first)
	m.mod("mod", harmless+"// load: shout\n")
	m.run("verify --to latest", hasFinding, "!\x1b", `!^\s*::`, `^  \| Error: \\x1b\[31m<img`)
	m.run("verify --to latest --format markdown", hasFinding, "!\x1b", `!^\s*::`, "\n\n    Error: .*<img src=x> @someone ```\n    \\\\::error")
	m.run("verify --to latest --format json", hasFinding, "!\x1b", `"load": "Error: \\u001b`)
}

func TestVerifyNeverTakesAFailureToRunForAVerdict(t *testing.T) {
	m := newVerifyingMachine(t, first, second)
	m.mod("crash", harmless+"// load: crash\n")
	m.wantRuns("crash --to latest", incomplete, "crash 9.0.2 pass none none")
	m.run("verify crash --to latest", incomplete, "pass +not checked +none", "load on 9.0.2: the build crashed", "not everything could be checked")
	m.npm.Behave(t, first, fakebuild.Fails)
	m.wantRuns("crash --to 9.0.1", incomplete)

	m.mod("hang", harmless+"// load: hang\n")
	m.run("verify hang --to latest --timeout 300ms", incomplete, "load on 9.0.2: it was stopped at the time limit of 300ms, which --timeout raises")
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGKILL} {
		hanging := m.start("verify", "hang", "--to", "latest")
		m.await("the build to hang", func() bool {
			marks, _ := filepath.Glob(m.path("../tmp/*/hanging"))
			return len(marks) > 0
		})
		m.must(hanging.Process.Signal(signal))
		if status := hanging.wait(); signal == os.Interrupt { // which fails if a process is left
			m.same("status", status, incomplete)
			m.wantEmpty("../tmp")
		}
	}
	m.run("verify crash --to latest", incomplete)
	m.wantEmpty("../tmp")
	m.wantExecutables(second)
}

func TestVerifyKeepsExecutablesUnderTheLimit(t *testing.T) {
	m := newVerifyingMachine(t, first, second, third)
	m.mod("mod", harmless)
	size := len(fakebuild.Runnable(t, first, fakebuild.API, fakebuild.Sound))
	setLimit := func(setting string) { m.env = append(m.env, releases.StoreLimitVariable+"="+setting) }
	setLimit(strconv.Itoa(2*size>>20 + 1))
	for _, version := range []string{first, second, first, third} {
		m.run("verify --to "+version, clean)
	}
	m.wantExecutables(first, third)

	m.must(os.Truncate(m.path(m.executablesFolder()+"/"+third), int64(size/2)))
	m.run("verify --to 9.0.3", clean, "downloading")
	m.run("verify --to 9.0.3", clean, "!downloading")

	// Each run evicts what the other is using.
	setLimit("0")
	one, other := m.start("verify", "--to", first, "--to", second, "--to", third), m.start("verify", "--to", third, "--to", first, "--to", second)
	one.expect(clean, "3 runs")
	other.expect(clean, "3 runs")
	m.wantExecutables()

	m.remove("../cache/executables")
	m.write("../cache/executables", "")
	m.run("verify --to 9.0.1", clean, "going on without the cache")
	setLimit("2GB")
	m.run("verify", incomplete, "must be a number of MiB")
	m.wantEmpty("../tmp")
}

func TestVerifyRefusesWhereTheNetworkCannotBeCutOff(t *testing.T) {
	m := newVerifyingMachine(t, first)
	m.mod("mod", harmless)
	// The kernel refuses a user namespace to a process whose own user is not mapped.
	refused := exec.Command(m.path("../bin/moddrift"), "verify")
	refused.Dir, refused.Env, refused.SysProcAttr = m.path("."), m.env, &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWUSER}
	output, _ := refused.CombinedOutput()
	if refused.ProcessState.ExitCode() != incomplete || !strings.Contains(string(output), "cannot cut the network off") || !strings.Contains(string(output), "sysctl") {
		t.Errorf("%v: %s", refused.ProcessState, output)
	}
	m.same("requests", len(m.npm.Requests()), 0)
}
