//go:build linux

package sandbox

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"moddrift/internal/files"
	"moddrift/internal/testsupport/fakebuild"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openBuild(t *testing.T, path string) *Build {
	t.Helper()
	if err := CheckIsolation(); err != nil {
		t.Skip(err)
	}
	build, err := Open(t.Context(), path)
	must(t, err)
	t.Cleanup(build.Close)
	return build
}

func standIn(t *testing.T, defect string) *Build {
	t.Helper()
	path := filepath.Join(t.TempDir(), "claude")
	must(t, os.WriteFile(path, fakebuild.Runnable(t, "9.0.1", fakebuild.API, defect), 0o755))
	return openBuild(t, path)
}

// writeMod makes the folder "mod" in a new working directory. The other files are given as name, text.
func writeMod(t *testing.T, source string, others ...string) {
	t.Helper()
	t.Chdir(t.TempDir())
	all := append([]string{
		".claude-plugin/plugin.json", `{"name": "mod"}`, "hooks/hooks.json", `{"modules": ["./register.ts"]}`, "hooks/register.ts", source + "\n",
	}, others...)
	for pair := range slices.Chunk(all, 2) {
		must(t, files.WriteInFolder("mod/"+pair[0], []byte(pair[1])))
	}
}

func copyMod(t *testing.T) *Mod {
	t.Helper()
	mod, err := Copy(t.Context(), "mod")
	must(t, err)
	t.Cleanup(mod.Close)
	return mod
}

var steps = map[string]func(*Build, context.Context, *Mod) (Result, error){
	"validate": (*Build).Validate, "load": (*Build).Load, "tests": (*Build).Test,
}

const ownTest = "tests/own.test.ts"

func TestVerdicts(t *testing.T) {
	const refusal = "mod/hooks/register.ts:1: refused by 9.0.1"
	for _, c := range []struct {
		step, source, test, defect string
		want                       Result
	}{
		{step: "validate", want: Result{Outcome: Pass}},
		{step: "load", want: Result{Outcome: Pass}},
		{step: "tests", test: ownTest, want: Result{Outcome: Pass}},
		{step: "validate", source: "// validate: fail", want: Result{Fail, "hooks/hooks.json: modules: " + refusal}},
		{step: "load", source: "// load: fail", want: Result{Fail, "Error: " + refusal}},
		{step: "tests", source: "// tests: fail", test: ownTest, want: Result{Fail, ownTest + ":\n(fail) it works\n  Error: " + refusal}},
		{step: "tests", source: "// tests: fail", want: Result{None, "the mod has no tests that a build runs"}},
		{step: "load", defect: fakebuild.NoTestCommand, want: noTestCommand},
		{step: "tests", test: ownTest, defect: fakebuild.NoTestCommand, want: noTestCommand},
	} {
		build := standIn(t, c.defect)
		if c.test == "" {
			writeMod(t, c.source)
		} else {
			writeMod(t, c.source, c.test, "")
		}
		if got, err := steps[c.step](build, t.Context(), copyMod(t)); err != nil || got != c.want {
			t.Errorf("%+v: got %+v, %v", c, got, err)
		}
	}
}

func TestFailureToRunIsNoVerdict(t *testing.T) {
	sound, broken := standIn(t, fakebuild.Sound), standIn(t, fakebuild.LoadsNothing)
	for name, step := range steps {
		expect := func(build *Build, source, want string) {
			t.Helper()
			writeMod(t, source, ownTest, "")
			if got, err := step(build, t.Context(), copyMod(t)); err == nil || !strings.Contains(err.Error(), want) || got.Outcome != "" {
				t.Errorf("%s of %q: got %+v, %v; want an error with %q", name, source, got, err, want)
			}
		}
		expect(sound, "// "+name+": crash", "crashed (exit status 134)")
		expect(sound, "// "+name+": babble", "not one that moddrift knows")
		expect(sound, "// "+name+": flood", "more than the limit of 16 MiB")
		if name != "validate" {
			expect(broken, "", "does not load even an empty mod")
		}
	}
	must(t, os.WriteFile("other-system", fakebuild.Executable(fakebuild.MachO, nil), 0o755))
	if _, err := openBuild(t, "other-system").Load(t.Context(), copyMod(t)); err == nil || !strings.Contains(err.Error(), "must be a build for this system") {
		t.Errorf("got %v", err)
	}
}

// processesOf counts the processes that run an executable.
func processesOf(executable string) (count int) {
	links, _ := filepath.Glob("/proc/[0-9]*/exe")
	for _, link := range links {
		if target, _ := os.Readlink(link); target == executable {
			count++
		}
	}
	return count
}

func TestStoppedBuildLeavesNoProcess(t *testing.T) {
	build := standIn(t, fakebuild.Sound)
	writeMod(t, "// load: hang")
	ctx, interrupt := context.WithCancel(t.Context())
	go func() {
		for processesOf(build.executable) < 2 && ctx.Err() == nil {
			time.Sleep(5 * time.Millisecond)
		}
		interrupt()
	}()
	if _, err := build.Load(ctx, copyMod(t)); !errors.Is(err, context.Canceled) || processesOf(build.executable) > 0 {
		t.Errorf("got %v, and %d processes", err, processesOf(build.executable))
	}
	build.TimeLimit = 200 * time.Millisecond
	if _, err := build.Load(t.Context(), copyMod(t)); !errors.Is(err, ErrTimeLimit) || processesOf(build.executable) > 0 {
		t.Errorf("got %v, and %d processes", err, processesOf(build.executable))
	}
}

// seen is one kind of fact that the stand-in tells of its surroundings in a step.
func seen(t *testing.T, step, kind string) (facts []string) {
	t.Helper()
	result, err := steps[step](standIn(t, fakebuild.Sound), t.Context(), copyMod(t))
	must(t, err)
	for line := range strings.SplitSeq(strings.Replace(result.Message, "Error: ", "\n", 1), "\n") {
		if fact, isWanted := strings.CutPrefix(line, kind+" "); isWanted {
			facts = append(facts, fact)
		}
	}
	return facts
}

func same(t *testing.T, got []string, want ...string) {
	t.Helper()
	if difference := cmp.Diff(want, got); difference != "" {
		t.Errorf("(-want +got):\n%s", difference)
	}
}

func TestBuildHasNoNetworkAndNothingOfTheUsers(t *testing.T) {
	writeMod(t, "// load: tell")
	same(t, seen(t, "load", "interface"))
	var names []string
	for _, variable := range seen(t, "load", "env") {
		name, value, _ := strings.Cut(variable, "=")
		if names = append(names, name); name == "HOME" {
			if _, err := os.Stat(value); err == nil {
				t.Errorf("the home %s is still there", value)
			}
		}
	}
	same(t, names, "HOME", "TMPDIR", "CLAUDE_CODE_ENABLE_FUNCTION_HOOKS")
	if _, err := os.Stat("mod/written-by-the-build"); err == nil {
		t.Error("the build wrote into the mod itself")
	}
}

func TestWhatIsCopied(t *testing.T) {
	const tell = "// load: tell\n// tests: tell"
	others := []string{
		ownTest, "", "tests/other.test.ts", "import {\n  test,\n} from 'vitest'\n", ".git/config", "", "node_modules/a/index.js", "", "../outside/secret", "",
	}
	writeMod(t, tell, others...)
	inside, err := filepath.Abs("mod/hooks/hooks.json")
	must(t, err)
	for name, target := range map[string]string{"in": "hooks/hooks.json", "in-absolute": inside, "out": "../outside/secret", "out-folder": "../outside", "nowhere": "gone"} {
		must(t, os.Symlink(target, "mod/"+name))
	}
	both := []string{".claude-plugin/plugin.json", "hooks/hooks.json", "hooks/register.ts", "in", "in-absolute"}
	same(t, seen(t, "tests", "file"), append(both, ownTest)...)
	same(t, seen(t, "load", "file"), append(both, loadTestFile)...)

	writeMod(t, tell+"\nimport '../node_modules/a/index.js'", others...)
	if got := seen(t, "load", "file"); !slices.Contains(got, "node_modules/a/index.js") {
		t.Errorf("an imported package is not in %v", got)
	}
}

func TestOwnTestsSeeTheManifestAsWritten(t *testing.T) {
	const manifest = `{"userConfig": {"a": {"type": "string", "required": true}}}`
	writeMod(t, "// tests: tell", ".claude-plugin/plugin.json", manifest, ownTest, "")
	same(t, seen(t, "tests", "manifest"), manifest)
}

func TestRequiredOptionsGetAValue(t *testing.T) {
	for option, want := range map[string]string{
		`"type":"string"`:                     `"https://example.invalid/"`,
		`"default":"mine","type":"string"`:    `"mine"`,
		`"options":["x","y"],"type":"string"`: `"x"`,
		`"multiple":true,"type":"file"`:       `["/example"]`,
		`"min":3,"type":"number"`:             `3`,
		`"max":0.5,"type":"number"`:           `0.5`,
		`"type":"boolean"`:                    `true`,
	} {
		writeMod(t, "// load: tell", ".claude-plugin/plugin.json", `{"userConfig":{"a":{"required":true,`+option+`},"b":{"type":"string"}}}`)
		if got := seen(t, "load", "manifest")[0]; !strings.Contains(got, `"default":`+want) || strings.Count(got, "default") != 1 {
			t.Errorf("%s: got %s, want the default %s", option, got, want)
		}
	}
}

func TestTarballIsUnpackedForTheRunOnly(t *testing.T) {
	writeMod(t, "")
	tarball := fakebuild.Package("9.0.1", fakebuild.Runnable(t, "9.0.1", fakebuild.API, fakebuild.Sound))
	must(t, os.WriteFile("build.tgz", tarball, 0o644))
	must(t, os.WriteFile("short.tgz", tarball[:len(tarball)/2], 0o644))
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	build, mod := openBuild(t, "build.tgz"), copyMod(t)
	if result, err := build.Load(t.Context(), mod); err != nil || result.Outcome != Pass {
		t.Errorf("got %+v, %v", result, err)
	}
	build.Close()
	mod.Close()
	if _, err := Open(t.Context(), "short.tgz"); err == nil || !strings.Contains(err.Error(), "short.tgz: it is damaged or cut short") {
		t.Errorf("got %v", err)
	}
	if left, _ := os.ReadDir(temporary); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}
