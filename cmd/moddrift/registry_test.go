//go:build unix

package main

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"moddrift/internal/testsupport/fakebuild"
	"moddrift/releases/npm"
)

// withReleases gives the machine an npm with three releases. The second removes
// $.house.count, and the third rewords a comment. A mod calls that method.
func (m *machine) withReleases() *machine {
	m.install("npm")
	m.npm.Publish(m, first, fakebuild.Tarball(first, fakebuild.API))
	m.npm.Publish(m, second, fakebuild.Tarball(second, fakebuild.Edited(m, "count: () => number", "")))
	m.npm.Publish(m, third, fakebuild.Tarball(third, fakebuild.Edited(m, "count: () => number", "", "Paints a room", "Paints a cellar")))
	m.npm.Tag(m, "latest", third)
	m.mod("mod", "export const register = (on) => { on('door.knock', ($, e, next) => { $.house.count(); return next(e) }) }\n")
	return m
}

func (m *machine) ageListing(age time.Duration) {
	m.must(os.Chtimes(m.path("../cache/registry.json"), time.Time{}, time.Now().Add(-age)))
}

func TestLatestIsAskedOnceAnHourAndFetchedOnce(t *testing.T) {
	m := newMachine(t).withReleases()
	m.npm.Tag(t, "latest", first)
	m.run("check", clean, `against 9.0.1 \(npm's latest\)`, "!Downloading")
	m.npm.Tag(t, "latest", second)
	m.ageListing(50 * time.Minute)
	m.run("check", clean, `against 9.0.1`)
	m.same("requests", m.npm.Requests(), []string{"view", first})

	m.ageListing(61 * time.Minute)
	m.run("check", hasFinding, `\$.house.count was removed in 9.0.2`, `against 9.0.2 \(npm's latest\)`)
	m.ageListing(-24 * time.Hour) // the clock has been put back
	m.run("check", hasFinding)
	m.same("requests", m.npm.Requests(), []string{"view", first, "view", second, "view"})

	for _, folder := range m.npm.Folders() {
		m.same("where npm ran", filepath.Dir(folder), m.path("../tmp"))
	}
	m.wantEmpty("../tmp")
}

func TestStaleAnswerNeverStandsInForNPM(t *testing.T) {
	m := newMachine(t).withReleases()
	m.npm.Tag(t, "latest", first)
	m.run("check", clean)
	m.ageListing(2 * time.Hour)
	m.npm.Behave(t, "view", fakebuild.Fails)
	m.run("check", incomplete, `npm view failed.*code E503.*--to.*--offline.*\(9.0.1\)`, "!npm warn")
	asked := m.npm.Requests()
	m.run("check --offline", clean, `against 9.0.1 \(newest known offline\)`)
	m.run("check --offline --to 9.0.2", incomplete, "--offline forbids")
	m.run("sync --offline", incomplete, "--offline forbids")
	m.run("diff 2.1.322 2.1.323 --docs --offline", incomplete, "cannot fetch the text.*--offline forbids")
	m.same("requests", m.npm.Requests(), asked)
}

func TestWithNoNPMTheTargetIsTheInstalledBuild(t *testing.T) {
	m := newMachine(t)
	m.mod("mod", "export const register = (on) => { on('tool.call', ($, e, next) => next(e)) }\n")
	m.run("check", incomplete, "no npm on PATH, and there is no claude.*--to.*--offline")
	m.run("check --offline", clean, `\(newest known offline\)`)
	m.run("snapshot 9.0.1", incomplete, "cannot fetch 9.0.1: there is no npm on PATH")
	m.run("sync", incomplete, "there is no npm on PATH")
	m.writeProgram("../bin/claude", executable(fakebuild.ELF, first, fakebuild.API))
	m.run("check", clean, `against 9.0.1 \(installed\)`)
	m.run("check --offline", clean, `against 9.0.1 \(installed\)`)
	m.writeProgram("../bin/claude", executable(fakebuild.ELF, "2.1.260", fakebuild.API))
	m.run("check --offline", clean, `\(newest known offline\)`)
}

func TestTroubleWithNPMIsNamedAndLeavesNothing(t *testing.T) {
	m := newMachine(t).withReleases()
	m.npm.Behave(t, "view", fakebuild.Babbles)
	m.run("check", incomplete, "gave no list of versions")
	m.npm.Behave(t, "view", fakebuild.Works)
	m.run("snapshot 9.0.7", incomplete, "registry has no Claude Code 9.0.7")
	m.run("snapshot beta", incomplete, `"beta" is neither a file nor a tag.*: latest`)
	m.npm.Behave(t, third, fakebuild.Fails)
	m.run("check", incomplete, "cannot fetch 9.0.3: npm pack failed.*E503")
	m.npm.Behave(t, third, fakebuild.Babbles)
	m.run("check", incomplete, "cannot fetch 9.0.3: npm pack wrote no tarball")
	m.remove("../registry/9.0.2.tgz") // the listing in the cache still has it
	m.run("snapshot 9.0.2", incomplete, "lists it, but does not have its .*linux-x64", "!ETARGET")
	m.npm.Publish(t, second, fakebuild.Tarball(first, fakebuild.API))
	m.run("snapshot 9.0.2", incomplete, `npm delivered "9.0.1" instead`)
	m.npm.Publish(t, second, fakebuild.Tarball(second, fakebuild.API)[:500])
	m.run("snapshot 9.0.2", incomplete, "cannot fetch 9.0.2: it is damaged or cut short")

	m.npm.Behave(t, third, fakebuild.Hangs)
	usual := m.env
	m.env = append(slices.Clone(usual), npm.TimeoutVariable+"=300ms")
	m.run("check", incomplete, "npm pack did not answer in 300ms")
	m.wantEmpty("../tmp")
	m.same("the cache", slices.Sorted(maps.Keys(m.contents("../cache"))), []string{"registry.json"})

	m.env = append(slices.Clone(usual), "npm_config_pack_destination="+m.path("../home"))
	m.npm.Behave(t, third, fakebuild.Works)
	m.run("snapshot latest", clean, `"version": "9.0.3"`)
	m.wantEmpty("../home")
}

func TestChangeAcrossUnknownReleasesIsDatedBetweenThem(t *testing.T) {
	m := newMachine(t).withReleases()
	m.run("diff 9.0.1 9.0.3", hasFinding, `^ after 9.0.1, by 9.0.3 .*\s+error +\$.house.count was removed`)
	m.run("check", hasFinding, `\$.house.count was removed after 9.0.1, by 9.0.3`)
	m.run("sync", clean, "^added 9.0.2$", "!added 9.0.[13]")
	m.run("diff 9.0.1 9.0.3", hasFinding, `^ 9.0.2 .*\s+error +\$.house.count was removed`)

	inOrder := m.contents("../cache/history")
	m.remove("../cache")
	m.run("sync", clean)
	m.same("the history, whichever release came first", m.contents("../cache/history"), inOrder)
}

func TestSyncGoesOnWhereItFailed(t *testing.T) {
	m := newMachine(t).withReleases()
	m.npm.Publish(t, "2.1.258", nil) // too old to have declarations, so never asked for
	m.npm.Behave(t, second, fakebuild.Fails)
	m.run("sync", incomplete, "added 9.0.1", "added 9.0.3", "cannot fetch 9.0.2")
	m.npm.Behave(t, second, fakebuild.Works)
	asked := len(m.npm.Requests())
	m.run("sync --format json", clean, `"added": \[\s+"9.0.2"\s+\]`)
	m.run("sync", clean, "!added 9")
	m.same("requests", m.npm.Requests()[asked:], []string{"view", second, "view"})
	m.run("log $.house.count --offline", clean, `^ 9.0.2 \(2030-01-02\)\s+error +\$.house.count was removed`)
}

func TestSyncRefusesABuildThatItCannotRead(t *testing.T) {
	m := newMachine(t)
	m.install("npm")
	m.npm.Publish(t, first, fakebuild.Tarball(first, fakebuild.Edited(t, "EventOf", "Happenings")))
	m.npm.Tag(t, "latest", first)
	m.mod("mod", needs289)
	m.run("sync", incomplete, "9.0.1: .*EventOf.*a newer moddrift may read it")
	m.run("check", incomplete, "EventOf", "!removed")
	m.run("check --offline", clean, `against 2\.`)
}

func TestSyncExtendsAFolder(t *testing.T) {
	m := newMachine(t).withReleases()
	m.npm.Behave(t, third, fakebuild.Fails)
	m.run("sync --out history", incomplete, "added 9.0.2", "cannot fetch 9.0.3")
	m.npm.Behave(t, third, fakebuild.Works)
	m.run("sync --out history", clean, "added 9.0.3", "!added 9.0.2")
	resumed := m.contents("history")
	m.same("files", slices.Sorted(maps.Keys(resumed)), []string{"9.0.1.tsv", "9.0.2.tsv", "9.0.3.tsv"})
	if delta := resumed["9.0.2.tsv"]; !strings.Contains(delta, "methods\t$.house.count\t-\n") || strings.Contains(delta, "$.house.ring") {
		t.Errorf("a release must hold only its changes:\n%s", delta)
	}
	m.run("sync --out again", clean)
	m.same("a run in one go", m.contents("again"), resumed)

	m.remove("again/9.0.2.tsv")
	m.run("sync --out again", incomplete, "again lacks 9.0.2")
	m.write("history/9.0.2.tsv", strings.Replace(resumed["9.0.2.tsv"], "count", "mount", 1))
	m.run("sync --out history", incomplete, "9.0.2.tsv: its checksum does not match; remove that file")
}

func TestDocsFetchTheTextThatTheyShow(t *testing.T) {
	m := newMachine(t).withReleases()
	const words = `Paints a \[-room\.?-\] ?\{\+cellar`
	m.run("diff 9.0.2 9.0.3 --docs", clean, words)
	m.run("log $.house.paint --docs --offline", clean, words)
	m.same("requests", m.npm.Requests(), []string{"view", second, third})

	m.run("snapshot 9.0.2 --out 2.json", clean)
	m.run("snapshot 9.0.3 --out 3.json", clean)
	m.remove("../cache")
	m.run("diff 2.json 3.json", clean, "!cellar")
	m.run("diff 2.json 3.json --docs", clean, words)
	m.same("requests, two at once", slices.Sorted(slices.Values(m.npm.Requests()[3:])), []string{second, third, "view"})

	// The shipped history holds no text, and this registry has none of its releases.
	m.run("log AbovePrompt --docs", incomplete, `registry has no Claude Code 2\.1\.\d+`)
}

func TestNPMConfigurationNeverHidesARelease(t *testing.T) {
	m := newMachine(t).withReleases()
	m.tryNPMConfigurations("", true)
}

// tryNPMConfigurations runs on the stand-in and on each real npm, which keeps the stand-in honest.
func (m *machine) tryNPMConfigurations(common string, knowsMinimumAge bool) {
	m.must(os.Mkdir(m.path("../tmp/with space"), 0o755))
	m.env = append(m.env, "TMPDIR="+m.path("../tmp/with space"))
	configure := func(settings string) {
		m.write("../home/.npmrc", common+settings)
		m.remove("../cache")
	}
	configure("")
	m.npm.Tag(m, "latest", first)
	m.run("check", clean, `against 9.0.1 \(npm's latest\)`)
	// The user's own npm now has the old listing in its cache.
	view := exec.Command(m.path("../bin/npm"), "view", "@anthropic-ai/claude-code", "--json")
	view.Dir, view.Env = m.path("."), m.env
	m.must(view.Run())

	m.npm.Tag(m, "latest", second)
	for _, settings := range []string{"prefer-offline=true", "offline=true", "tag=gone\ndry-run=true\npack-destination=gone\njson=true"} {
		configure(settings)
		m.run("check", hasFinding, `against 9.0.2 \(npm's latest\)`)
	}
	configure("loglevel=silent")
	m.npm.Behave(m, "view", fakebuild.Fails)
	m.run("check", incomplete, "npm view failed.*E503")
	m.npm.Behave(m, "view", fakebuild.Works)

	const tooNew = "cannot fetch 9.0.2: it is newer than min-release-age or before"
	configure("before=2020-01-01")
	m.run("check", incomplete, tooNew, "!ETARGET")
	if knowsMinimumAge {
		configure("min-release-age=9000")
		m.run("check", incomplete, tooNew, "!ETARGET", "npm_config_min_release_age=0")
		m.env = append(m.env, "npm_config_min_release_age=0")
		m.run("check", hasFinding, "against 9.0.2")
	}
}
