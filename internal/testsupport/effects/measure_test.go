//go:build real

package effects

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"text/template"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/google/go-cmp/cmp"

	"moddrift/internal/files"
	"moddrift/internal/testsupport/realbuild"
	"moddrift/releases/sandbox"
	"moddrift/snapshots"
	"moddrift/surface"
)

var update = flag.Bool("update", false, "rewrite snapshots/effects.tsv")

var (
	// The loader wants a literal argument for these, or they are no functions.
	notCalled = regexp.MustCompile(`^\$\.(env\.|state\.|wasm\.|plugin\.|ui\.render$)`)
	// These run as a mod loads, or are for the engine's own plugins.
	notHooked = regexp.MustCompile(`^(engine\.|plugin\.|telemetry\.|ui\.resolve$)`)
)

func TestEffectsAgreeWithTheNewestBuild(t *testing.T) {
	const path = "../../../snapshots/effects.tsv"
	measured := tableOf(realbuild.Newest, measure(t))
	if *update {
		must(t, files.WriteInFolder(path, []byte(measured)))
	}
	stored, err := os.ReadFile(path)
	must(t, err)
	if difference := cmp.Diff(string(stored), measured); difference != "" {
		t.Errorf("the build disagrees with effects.tsv; accept it with -update (-file +build):\n%s", difference)
	}
}

func measure(t *testing.T) (observations []observation) {
	chain, err := snapshots.Shipped()
	must(t, err)
	mod, err := sandbox.Copy(t.Context(), writeMod(t, chain.History().Find(realbuild.Newest).Surface))
	must(t, err)
	defer mod.Close()
	build, err := sandbox.Open(t.Context(), realbuild.Tarball(t, realbuild.Newest))
	must(t, err)
	defer build.Close()
	build.TimeLimit = 10 * time.Minute
	result, err := build.Test(t.Context(), mod)
	must(t, err)
	for line := range strings.Lines(result.Message) {
		if cells := strings.Split(strings.TrimSpace(line), "\t"); cells[0] == "measured" {
			observations = append(observations, observation{question{cells[1], cells[2]}, cells[3], cells[4:]})
		}
	}
	if len(observations) == 0 {
		t.Fatalf("nothing was measured: %.2000s", result.Message)
	}
	t.Logf("%d misfits tried beside a control that worked", len(observations))
	return observations
}

// writeMod adds to the mod in testdata the two files that depend on the build.
func writeMod(t *testing.T, snapshot *surface.Surface) string {
	folder := t.TempDir()
	must(t, os.CopyFS(folder, os.DirFS("testdata/mod")))
	var names struct{ Methods, Events, Streams []string }
	names.Methods = slices.DeleteFunc(slices.Clone(snapshot.Names(surface.Methods)), notCalled.MatchString)
	sections := map[surface.Section]map[string]*surface.Member{}
	for _, section := range []surface.Section{surface.Events, surface.Methods, surface.Elements, surface.Types} {
		sections[section] = map[string]*surface.Member{}
		for _, name := range snapshot.Names(section) {
			member := snapshot.Get(surface.Key{Section: section, Name: name})
			switch {
			case section != surface.Events:
			case notHooked.MatchString(name):
				continue
			case member.Type.Fields["chunk"] != nil:
				names.Streams = append(names.Streams, name)
			default:
				names.Events = append(names.Events, name)
			}
			sections[section][name] = member
		}
	}
	data, err := json.Marshal(sections, json.Deterministic(true))
	must(t, err)
	// The loader takes at most 1 MiB in a file.
	data = regexp.MustCompile(`,"(doc|in)":"[^"]*"`).ReplaceAll(data, nil)
	must(t, os.WriteFile(filepath.Join(folder, "hooks/snapshot.js"), append([]byte("export default "), data...), 0o600))
	var register strings.Builder
	must(t, template.Must(template.ParseFiles("testdata/register.js.tmpl")).Execute(&register, names))
	must(t, os.WriteFile(filepath.Join(folder, "hooks/register.js"), []byte(register.String()), 0o600))
	return folder
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
