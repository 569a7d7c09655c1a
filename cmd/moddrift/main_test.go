package main

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/rogpeppe/go-internal/testscript"

	"moddrift/internal/testsupport/fakebuild"
)

var update = flag.Bool("update", false, "rewrite the expected output in the scripts")

func TestMain(m *testing.M) {
	fakebuild.ActAsNPM()
	testscript.Main(m, map[string]func(){"moddrift": main})
}

// TestScripts runs the transcripts in testdata/script. They see no npm and no
// claude, unless they put a stand-in in $WORK/bin.
func TestScripts(t *testing.T) {
	repository, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script", UpdateScripts: *update, RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			own := filepath.SplitList(env.Getenv("PATH"))[0]
			env.Setenv("PATH", filepath.Join(env.WorkDir, "bin")+string(os.PathListSeparator)+own)
			env.Setenv("MODDRIFT_CACHE", filepath.Join(env.WorkDir, ".cache"))
			env.Setenv("REPOSITORY", repository)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": expectStatus},
	})
}

// expectStatus is "status N moddrift ARGS...": run it, and require that exit status.
func expectStatus(ts *testscript.TestScript, _ bool, args []string) {
	got := "exit status 0"
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		got = err.Error()
	}
	if got != "exit status "+args[0] {
		ts.Fatalf("got %s, want %s", got, args[0])
	}
}

// moddrift runs the program in this process.
func moddrift(t testing.TB, args ...string) (stdout, stderr string, code int) {
	t.Helper()
	var out, err bytes.Buffer
	code = run(t.Context(), append([]string{"moddrift"}, args...), streams{out: &out, err: &err})
	return out.String(), err.String(), code
}

// offlineJSON runs a command that must finish its job, and decodes its report.
func offlineJSON[Report any](t testing.TB, args ...string) (report Report, code int) {
	t.Helper()
	stdout, stderr, code := moddrift(t, append(args, "--offline", "--format", "json")...)
	if code == incomplete {
		t.Fatalf("moddrift %v: %s", args, stderr)
	}
	if err := json.Unmarshal([]byte(stdout), &report); err != nil {
		t.Fatal(err)
	}
	return report, code
}

// isolate keeps a test from the user's cache, npm and Claude Code.
func isolate(t *testing.T) {
	t.Helper()
	for _, variable := range []string{"MODDRIFT_CACHE", "PATH", "HOME"} {
		t.Setenv(variable, t.TempDir())
	}
}

func writeFile(t testing.TB, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}
