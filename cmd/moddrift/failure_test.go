//go:build unix

package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"moddrift/internal/testsupport/fakebuild"
)

var signals = []syscall.Signal{syscall.SIGINT, syscall.SIGKILL}

func TestDamagedCacheIsMadeAgain(t *testing.T) {
	for name, damage := range map[string]func(string) string{
		"cut": func(text string) string { return text[:len(text)/2] },
		"altered": func(text string) string {
			return text[:len(text)/2] + string([]byte{^text[len(text)/2]}) + text[len(text)/2+1:]
		},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMachine(t).withReleases()
			want := m.run("snapshot latest", clean)
			whole := m.contents("../cache")
			spoil := func(prefix string) {
				for name, text := range whole {
					if strings.HasPrefix(name, prefix) {
						m.write("../cache/"+name, damage(text))
					}
				}
			}
			spoil("history/")
			m.same("from the kept declarations", m.run("snapshot 9.0.3 --offline", clean), want)
			spoil("")
			m.run("snapshot 9.0.3 --offline", incomplete, "the cache does not have it")
			m.same("fetched again", m.run("snapshot latest", clean, "!moddrift:"), want)
			m.same("requests", m.npm.Requests(), []string{"view", third, "view", third})
			m.same("the release", m.contents("../cache/history"), only(whole, "history/"))
		})
	}
}

// only is the part of some contents that is under a folder.
func only(contents map[string]string, folder string) map[string]string {
	part := map[string]string{}
	for name, text := range contents {
		if inside, isUnder := strings.CutPrefix(name, folder); isUnder {
			part[inside] = text
		}
	}
	return part
}

func TestUnwritableCacheStopsOnlySync(t *testing.T) {
	m := newMachine(t).withReleases()
	m.write("../cache", "a file, which not even root can write inside")
	p := m.start("diff", first, second)
	p.expect(hasFinding, `count was removed`, "going on without the cache, which MODDRIFT_CACHE moves")
	m.same("lines of warning", strings.Count(p.stderr.String(), "\n"), 1)
	m.run("sync", incomplete, "cannot keep 9.0.1: point MODDRIFT_CACHE at a writable folder", "!added")
	m.wantEmpty("../tmp")
}

func TestFullDiskCorruptsNothing(t *testing.T) {
	m := newMachine(t).withReleases()
	m.mod("small", needs289)
	m.write("guide.md", "Tested on Claude Code 2.1.300.\n\nCall `$.fs.read`.\n")
	m.run("snapshot 2.1.287 --out kept.json", clean)
	m.write("build.tgz", string(fakebuild.Tarball(first, fakebuild.API)))
	before := m.contents(".")

	m.ulimit = "-f 0" // no file may grow
	m.run("range small --write --offline", incomplete, "^moddrift: small: cannot write .*plugin.json: file too large$")
	m.run("stamp guide.md --offline", incomplete, "cannot write .*guide.md: file too large$")
	m.run("snapshot 2.1.358 --out kept.json", incomplete, "cannot write kept.json: file too large$")
	m.run("snapshot build.tgz", incomplete, "build.tgz: cannot unpack it into the temporary folder, which TMPDIR moves: file too large")
	m.run("sync", incomplete, "point TMPDIR at a writable folder with room")
	m.same("the repository", m.contents("."), before)

	m.ulimit = "-f 16" // room for an invented build, but not for its entry in the history
	m.run("snapshot 9.0.1", clean, "file too large; going on without the cache")
	m.same("the cache", slices.DeleteFunc(slices.Sorted(maps.Keys(m.contents("../cache"))), func(name string) bool {
		return filepath.Dir(name) == "history" // an empty folder
	}), []string{"declarations/9.0.1.json.gz", "registry.json"})
	m.wantEmpty("../tmp")

	m.ulimit = ""
	m.run("snapshot 9.0.1 --offline", clean, "!moddrift:")
	m.env = append(m.env, "TMPDIR="+m.path("absent"))
	m.run("snapshot build.tgz", incomplete, "build.tgz: cannot unpack it into the temporary folder")
}

func TestSyncStoppedWhileNPMHangsLeavesNoProcess(t *testing.T) {
	for _, signal := range signals {
		t.Run(signal.String(), func(t *testing.T) {
			m := newMachine(t).withReleases()
			m.npm.Behave(t, second, fakebuild.Hangs)
			p := m.start("sync")
			m.await("npm", m.npm.IsHanging)
			m.must(p.Process.Signal(signal))
			if signal == syscall.SIGINT {
				p.expect(incomplete, "stopped before the job was done")
				m.wantEmpty("../tmp")
			} else {
				p.expect(-1)
			}
			m.npm.Behave(t, second, fakebuild.Works)
			m.run("sync", clean, "added 9.0.2", "added 9.0.3", "!added 9.0.1")
			m.same("requests", m.npm.Requests(), []string{"view", first, second, "view", second, third})
			m.wantEmpty("../tmp")
		})
	}
}

func TestSyncStoppedAtAnyStepEndsTheSame(t *testing.T) {
	for _, signal := range signals {
		t.Run(signal.String(), func(t *testing.T) {
			m := newMachine(t).withReleases()
			m.remove("../registry/9.0.1.tgz")
			m.run("sync", clean)
			want := m.contents("../cache")
			delete(want, "registry.json") // its members are in any order
			for _, step := range []string{
				"tmp/*", "cache/registry.json", "tmp/*/*.tgz", "cache/declarations", "cache/declarations/9.0.2*",
				"cache/history", "cache/history/*/9.0.2*", "cache/declarations/9.0.3*",
			} {
				m.remove("../cache")
				p := m.start("sync")
				m.await(step, func() bool { return m.has("../"+step) || m.has("../cache/history/*/9.0.3*") })
				_ = p.Process.Signal(signal) // it may have finished
				p.wait()
				m.run("sync", clean, "!moddrift:")
				got := m.contents("../cache")
				delete(got, "registry.json")
				m.same("the cache, after a stop at "+step, got, want)
				m.wantEmpty("../tmp")
			}
		})
	}
}

func (m *machine) has(pattern string) bool {
	names, _ := filepath.Glob(m.path(pattern))
	return len(names) > 0
}

func TestEditsStoppedAtAnyFileAreWholeOrNotMade(t *testing.T) {
	for command, edited := range map[string]string{"range --write": ".claude-plugin/plugin.json", "stamp": "README.md"} {
		for _, signal := range signals {
			t.Run(command+" "+signal.String(), func(t *testing.T) {
				m := newMachine(t)
				for i := range 20 {
					m.mod(fmt.Sprintf("mod%02d", i), needs289)
					m.write(fmt.Sprintf("mod%02d/README.md", i), "Tested on Claude Code 2.1.300.\n")
				}
				before := m.contents(".")
				m.run(command+" --offline", clean)
				after := m.contents(".")
				for i := 0; i < 20; i += 4 {
					for name, text := range before {
						if text != after[name] {
							m.write(name, text)
						}
					}
					p, watched := m.start(strings.Fields(command+" --offline")...), fmt.Sprintf("mod%02d/%s", i, edited)
					m.await(watched, func() bool {
						return m.has(filepath.Dir(watched)+"/.moddrift-*") || m.read(watched) != before[watched]
					})
					_ = p.Process.Signal(signal) // it may have finished
					p.wait()
					for name, text := range m.contents(".") {
						isLeftByKill := signal == syscall.SIGKILL && strings.Contains(name, ".moddrift-")
						if _, isKnown := before[name]; !isLeftByKill && (!isKnown || text != before[name] && text != after[name]) {
							t.Errorf("after a stop at %s, %s holds %q", watched, name, text)
						}
					}
					m.run(command+" --offline", clean)
					m.same("after the next run", m.contents("."), after)
				}
			})
		}
	}
}

func TestEightRunsShareOneCache(t *testing.T) {
	m := newMachine(t).withReleases()
	m.run("sync", clean)
	history, snapshot := m.contents("../cache/history"), m.run("snapshot latest", clean)
	m.remove("../cache")
	var syncs, snapshots []*process
	for range 4 {
		syncs, snapshots = append(syncs, m.start("sync")), append(snapshots, m.start("snapshot", "latest"))
	}
	for i := range 4 {
		syncs[i].expect(clean, "!moddrift:")
		m.same("a snapshot", snapshots[i].expect(clean, "!moddrift:"), snapshot)
	}
	m.run("sync", clean, "!added 9")
	m.same("the history", m.contents("../cache/history"), history)
	m.same("files in the cache", len(m.contents("../cache")), 7)
	m.wantEmpty("../tmp")
}

func TestOutputThatCannotBeWrittenIsNotSuccess(t *testing.T) {
	isolate(t)
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Skip("this system has no /dev/full")
	}
	defer func() { _ = full.Close() }()
	for _, line := range []string{"snapshot 2.1.358", "diff 2.1.357 2.1.358", "diff 2.1.357 2.1.358 --format json", "log ui.fault"} {
		var stderr strings.Builder
		if code := run(t.Context(), strings.Fields("moddrift "+line), streams{out: full, err: &stderr}); code != incomplete || !strings.Contains(stderr.String(), "no space left") {
			t.Errorf("%s: exit status %d, %q", line, code, stderr.String())
		}
	}
}
