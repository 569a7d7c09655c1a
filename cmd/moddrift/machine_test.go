//go:build unix

package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"moddrift/internal/testsupport/fakebuild"
)

// patience only guards against a hang. Nothing is expected to come near it.
const patience = 2 * time.Minute

// A machine runs moddrift as a process, with a home, a cache, a temporary folder
// and a PATH of its own. Names are relative to its working directory, which is a
// repository; "../bin" is its PATH.
type machine struct {
	*testing.T
	root string
	npm  fakebuild.Registry
	env  []string
	// ulimit is the shell's arguments for a limit that runs are under.
	ulimit string
}

func newMachine(t *testing.T) *machine {
	t.Helper()
	t.Parallel()
	root, err := filepath.EvalSymlinks(t.TempDir())
	m := &machine{T: t, root: root, npm: fakebuild.Registry(filepath.Join(root, "registry"))}
	m.must(err)
	for _, folder := range []string{".git", "../home", "../tmp", "../registry"} {
		m.must(os.MkdirAll(m.path(folder), 0o755))
	}
	m.env = []string{
		"PATH=" + m.path("../bin"), "HOME=" + m.path("../home"), "TMPDIR=" + m.path("../tmp"),
		"MODDRIFT_CACHE=" + m.path("../cache"), fakebuild.RegistryVariable + "=" + string(m.npm),
		"GORACE=atexit_sleep_ms=0", "GOCOVERDIR=" + t.TempDir(),
	}
	m.install("moddrift")
	return m
}

func (m *machine) must(err error) {
	m.Helper()
	if err != nil {
		m.Fatal(err)
	}
}

func (m *machine) path(name string) string { return filepath.Join(m.root, "repo", name) }

// install puts the test binary on PATH, where its name decides what it acts as.
func (m *machine) install(name string) {
	self, err := os.Executable()
	m.must(err)
	m.link("../bin/"+name, self)
}

func (m *machine) write(name, text string) {
	writeFile(m, m.path(name), text)
}

func (m *machine) writeProgram(name, text string) {
	m.write(name, text)
	m.must(os.Chmod(m.path(name), 0o755))
}

func (m *machine) read(name string) string {
	m.Helper()
	data, err := os.ReadFile(m.path(name))
	m.must(err)
	return string(data)
}

func (m *machine) remove(name string) { m.must(os.RemoveAll(m.path(name))) }

func (m *machine) link(name, target string) {
	m.must(os.MkdirAll(filepath.Dir(m.path(name)), 0o755))
	m.must(os.Symlink(target, m.path(name)))
}

// contents maps the files under a folder to their text, and its empty folders to nothing.
func (m *machine) contents(folder string) map[string]string {
	texts := map[string]string{}
	m.must(fs.WalkDir(os.DirFS(m.path(folder)), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			texts[name] = m.read(folder + "/" + name)
		} else if inside, _ := os.ReadDir(m.path(folder + "/" + name)); len(inside) == 0 && name != "." {
			texts[name] = ""
		}
		return err
	}))
	return texts
}

func (m *machine) wantEmpty(folder string) {
	m.Helper()
	m.same("what is left in "+folder, slices.Sorted(maps.Keys(m.contents(folder))), []string(nil))
}

func (m *machine) same(what string, got, want any) {
	m.Helper()
	if difference := cmp.Diff(want, got); difference != "" {
		m.Errorf("%s (-want +got):\n%.3000s", what, difference)
	}
}

// Sources whose fate on the shipped history is known.
const (
	// ui.fault arrived in 2.1.289.
	needs289  = "export const register = (on) => { on('ui.fault', ($, e, next) => next(e)) }\n"
	harmless  = "export const register = (on) => { on('tool.call', ($, e, next) => next(e)) }\n"
	before289 = "--to=2.1.288"
)

func (m *machine) mod(folder, source string) {
	m.write(folder+"/.claude-plugin/plugin.json", fmt.Sprintf("{\n  \"name\": %q\n}\n", filepath.Base(folder)))
	m.write(folder+"/hooks/hooks.json", `{"modules": ["./register.ts"]}`)
	m.write(folder+"/hooks/register.ts", source)
}

// A process is a run that has been started.
type process struct {
	*exec.Cmd
	m              *machine
	stdout, stderr bytes.Buffer
	// family ends when the process and all that it started have, since each inherits the other end.
	family *os.File
}

func (m *machine) start(args ...string) *process {
	m.Helper()
	ctx, cancel := context.WithTimeout(m.Context(), patience)
	m.Cleanup(cancel)
	args = append([]string{m.path("../bin/moddrift")}, args...)
	if m.ulimit != "" {
		args = append([]string{"/bin/sh", "-c", "ulimit " + m.ulimit + ` && exec "$@"`, "sh"}, args...)
	}
	family, inherited, err := os.Pipe()
	m.must(err)
	p := &process{Cmd: exec.CommandContext(ctx, args[0], args[1:]...), m: m, family: family}
	p.Dir, p.Env, p.Stdout, p.Stderr, p.ExtraFiles = m.path("."), m.env, &p.stdout, &p.stderr, []*os.File{inherited}
	m.must(p.Start())
	m.must(inherited.Close())
	return p
}

// wait returns the exit status, and fails if the run has left a process behind.
func (p *process) wait() int {
	p.m.Helper()
	_ = p.Wait()
	p.m.must(p.family.SetDeadline(time.Now().Add(patience)))
	if _, err := io.ReadAll(p.family); err != nil {
		p.m.Errorf("%v left a process running: %v", p.Args[1:], err)
	}
	p.m.must(p.family.Close())
	return p.ProcessState.ExitCode()
}

// expect requires an exit status, and that each pattern matches the output or the
// errors. One that starts with ! must not. It returns the output.
func (p *process) expect(status int, patterns ...string) string {
	p.m.Helper()
	got := p.wait()
	all := p.stdout.String() + p.stderr.String()
	if got != status {
		p.m.Fatalf("%v: exit status %d, want %d\n%.3000s", p.Args[1:], got, status, all)
	}
	for _, pattern := range append(patterns, `!goroutine \d`) {
		if expression, isBarred := strings.CutPrefix(pattern, "!"); regexp.MustCompile("(?m)"+expression).MatchString(all) == isBarred {
			p.m.Errorf("%v: want %s in\n%.3000s", p.Args[1:], pattern, all)
		}
	}
	return p.stdout.String()
}

// run starts a command line, which is split at spaces, and expects its outcome.
func (m *machine) run(line string, status int, patterns ...string) string {
	m.Helper()
	return m.start(strings.Fields(line)...).expect(status, patterns...)
}

func (m *machine) await(what string, hasHappened func() bool) {
	m.Helper()
	for deadline := time.Now().Add(patience); !hasHappened(); time.Sleep(200 * time.Microsecond) {
		if time.Now().After(deadline) {
			m.Fatalf("gave up waiting for %s", what)
		}
	}
}
