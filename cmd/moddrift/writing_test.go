//go:build unix

package main

import (
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"moddrift/internal/files"
	"moddrift/internal/testsupport/fakebuild"
	"moddrift/report"
)

func TestOutputReplacesOnlyEarlierOutput(t *testing.T) {
	m := newMachine(t)
	m.mod("mod", needs289)
	const out = "out/index.html"
	lines := []string{"site --out out", "snapshot 2.1.259 --out " + out}
	for _, format := range report.CheckFormats.Names() {
		for _, target := range []string{"2.1.288", "2.1.358"} {
			lines = append(lines, "check mod --fail-on never --from 2.1.358 --to "+target+" --report "+format+"="+out)
		}
	}
	m.run(lines[0]+" --offline", clean) // only once, since it is slow
	m.same("the page may be replaced", files.CheckOutput(m.path(out), isPage), nil)
	for _, line := range lines[1:] {
		m.write(out, "") // as mktemp leaves it
		m.run(line+" --offline", clean)
		want := m.read(out)
		m.write(out, savedOnWindows(want))
		m.run(line+" --offline", clean)
		m.same(line, m.read(out) == want, true)
	}
	for _, mine := range []string{
		"<!doctype html>\n<title>Claude Code mod API history</title>\n", `{"schema": 1, "version": "1.0.0"}`, "# Notes\n\n## moddrift: what it found\n",
		`[{"description": "d", "check_name": "no-eval", "fingerprint": "0"}]`, `{"runs": [{"tool": {"driver": {"name": "other"}}}]}`,
	} {
		m.write(out, mine)
		for _, line := range lines[:3] {
			m.run(line+" --offline", incomplete, "cannot write out/index.html: it holds something other")
			m.same(line, m.read(out), mine)
		}
	}
	m.write("x.d.ts", fakebuild.API)
	m.run("snapshot x.d.ts --out x.d.ts", incomplete, "cannot write x.d.ts")
	m.same("the input", m.read("x.d.ts"), fakebuild.API)
	m.link("dead.json", "gone")
	m.run("snapshot x.d.ts --out dead.json", incomplete, "a link that leads nowhere")
}

func TestSyncAndTheCacheReplaceNothingOfTheUsers(t *testing.T) {
	m := newMachine(t).withReleases()
	m.write("../cache/registry.json", `{"mine": 1}`)
	m.run("sync --out history", clean, "registry.json in .* is not moddrift's")
	m.same("the file in the cache", m.read("../cache/registry.json"), `{"mine": 1}`)
	m.write("data/9.0.1.tsv", "mine")
	m.run("sync --out data", incomplete, "9.0.1.tsv.*name another folder")
	m.same("the folder", m.contents("data"), map[string]string{"9.0.1.tsv": "mine"})
}

func TestOutputToAStreamIsAddedToIt(t *testing.T) {
	m := newMachine(t)
	m.mod("mod", harmless)
	m.run("snapshot 2.1.259 --out /dev/stdout", clean, `"version": "2.1.259"`)
	m.run("snapshot 2.1.259 --out /dev/null", clean)
	shell := exec.Command("/bin/sh", "-c", "{ echo earlier; moddrift check --offline --report json=/dev/stdout; } >log")
	shell.Dir, shell.Env = m.path("."), m.env
	m.must(shell.Run())
	if log := m.read("log"); !strings.HasPrefix(log, "earlier\n{") || !strings.Contains(log, "\nChecked 1 mod") {
		t.Error(log)
	}
}

func TestEditKeepsOwnerModeAndLinks(t *testing.T) {
	const manifest, line = "mod/.claude-plugin/plugin.json", "range --write --offline"
	for _, isLinked := range []bool{false, true} {
		t.Run("", func(t *testing.T) {
			m := newMachine(t)
			m.mod("mod", needs289)
			// The edit takes the file past 512 bytes.
			m.write(manifest, `{"name": "`+strings.Repeat("a", 490)+`"}`)
			if isLinked {
				m.must(os.Link(m.path(manifest), m.path("other.json")))
			}
			if os.Getuid() == 0 {
				m.must(os.Chown(m.path(manifest), 1234, 5678))
			}
			identity := func() []uint32 {
				var stat syscall.Stat_t
				m.must(syscall.Stat(m.path(manifest), &stat))
				return []uint32{stat.Uid, stat.Gid, uint32(stat.Mode), uint32(stat.Nlink)} //nolint:unconvert // the types differ by system
			}
			before := m.contents(".")
			m.must(os.Chmod(m.path(manifest), 0o444))
			m.run(line, incomplete, "plugin.json: it is read-only")
			m.must(os.Chmod(m.path(manifest), 0o660))
			want := identity()
			m.ulimit = "-f 1"
			if sh, _ := exec.Command("/bin/sh", "-c", "echo $BASH_VERSION").Output(); len(sh) > 1 {
				m.ulimit = "-f 0" // some versions of bash count in larger blocks
			}
			m.run(line, incomplete, "file too large")
			m.same("after the failures", m.contents("."), before)

			m.ulimit = ""
			m.run(line, clean)
			m.same("owner, group, mode and links", identity(), want)
			m.same("files", len(m.contents(".")), len(before))
			m.same("is edited", strings.Contains(m.read(manifest), ">=2.1.289"), true)
		})
	}
}
