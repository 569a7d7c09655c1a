//go:build real && integrations

// Package integrations tests what is built around the program: the action, the
// workflows, the packages and the guides. .ci/integrations installs the tools
// that these tests need, and runs them.
package integrations

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"moddrift/internal/files"
	"moddrift/internal/testsupport/realbuild"
)

// source is a repository of the working tree, clone a clone of it, and bin has
// the program that go install made there.
var source, clone, bin string

func TestMain(m *testing.M) {
	top, err := os.MkdirTemp("", "moddrift-integrations-")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(top) }()
	source, clone, bin = filepath.Join(top, "source"), filepath.Join(top, "clone"), filepath.Join(top, "bin")
	output, code := newShell("..").try(`
		mkdir "$1"
		git ls-files -z --cached --others --exclude-standard | tar --null --ignore-failed-read -T - -c | tar -x -C "$1"
		cd "$1" && git init -q -b main && git add -A && git commit -qm source
		git clone -q "file://$1" "$2" && cd "$2" && GOBIN=$3 go install ./cmd/moddrift`, source, clone, bin)
	if code != 0 {
		panic("cannot install from a clone: " + output)
	}
	m.Run()
}

// A shell runs scripts in a folder.
type shell struct {
	folder string
	env    []string
}

func newShell(folder string) shell {
	return shell{folder, os.Environ()}.with(
		"GITHUB_WORKSPACE=", "GITHUB_STEP_SUMMARY=", "CI_PROJECT_DIR=", "GIT_CONFIG_GLOBAL="+os.DevNull,
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com")
}

// newUser has an empty folder, an empty cache, and the stand-ins for npm and gh.
func newUser(t *testing.T) shell {
	state := filepath.Join(t.TempDir(), "gh.json")
	writeFile(t, state, "[]")
	return newShell(t.TempDir()).with(
		"PATH="+filepath.Join(source, "integrations/testdata/bin")+":"+os.Getenv("PATH"),
		"MODDRIFT_CACHE="+t.TempDir(), "CLAUDE_CONFIG_DIR="+t.TempDir(), "GH_STATE="+state,
		"VERSIONS="+realbuild.Newest, "BUILDS="+filepath.Dir(realbuild.Tarball(t, realbuild.Newest)))
}

func (s shell) with(variables ...string) shell {
	return shell{s.folder, append(s.env[:len(s.env):len(s.env)], variables...)}
}

func (s shell) withProgram() shell { return s.with("PATH=" + bin + ":" + s.get("PATH")) }

func (s shell) get(name string) (value string) {
	for _, variable := range s.env {
		if rest, isIt := strings.CutPrefix(variable, name+"="); isIt {
			value = rest
		}
	}
	return value
}

func (s shell) try(script string, args ...string) (output string, code int) {
	command := exec.Command("bash", append([]string{"-eo", "pipefail", "-c", script, "bash"}, args...)...)
	command.Dir, command.Env = s.folder, s.env
	data, err := command.CombinedOutput()
	if _, hasRun := errors.AsType[*exec.ExitError](err); err != nil && !hasRun {
		return fmt.Sprint(err), -1
	}
	return string(data), command.ProcessState.ExitCode()
}

// expect requires an exit status, and returns the output.
func (s shell) expect(t *testing.T, want int, script string, args ...string) string {
	t.Helper()
	output, code := s.try(script, args...)
	if code != want {
		t.Fatalf("%s\nexit status %d, want %d:\n%s", script, code, want, output)
	}
	return output
}

// writeMod writes a mod that works up to 2.1.306, and has an error from 2.1.307.
func (s shell) writeMod(t *testing.T, folder string) {
	writeFile(t, filepath.Join(s.folder, folder, "hooks/hooks.json"), `{"modules": ["./register.js"]}`)
	writeFile(t, filepath.Join(s.folder, folder, "hooks/register.js"),
		"export const register = (on) => on('tool.check', () => ({ decision: 'ask', decider: 'host' }))\n")
}

const breakage = "decider was removed in 2.1.307"

func requireParts(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("no %q in:\n%s", part, text)
		}
	}
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := files.WriteInFolder(path, []byte(text)); err != nil {
		t.Fatal(err)
	}
}

func readFile(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
