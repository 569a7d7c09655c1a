//go:build real && linux

package advisories

import (
	"flag"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"moddrift/internal/testsupport/realbuild"
	"moddrift/releases/sandbox"
	"moddrift/surface"
)

var runsAll = flag.Bool("witnesses", false, "run every witness, on its release and the one before, which fetches some thirty builds")

// routineBuilds are two that other tests fetch too. A witness marked "routine: yes" tells them apart.
var routineBuilds = [2]string{"2.1.288", realbuild.Newest}

// A trial is one witness on one build.
type trial struct {
	id       string
	witness  *txtar.Archive
	mustPass bool
}

// TestWitnesses runs testdata/ID.txtar, a mod and its test. The header says on which side of
// the change that passes. On the other it must fail at the check marked "witnessed", and not by
// accident. With "step: validate" there is no test, and to pass is to get no warning.
func TestWitnesses(t *testing.T) {
	trials := map[string][]trial{}
	each(t, func(a Advisory, history surface.History, release int) {
		witness, err := txtar.ParseFile(filepath.Join("testdata", a.ID+".txtar"))
		if err != nil || !*runsAll && !says(witness, "routine: yes") {
			return
		}
		sides := routineBuilds
		if *runsAll {
			sides = [2]string{history[release-1].Version, history[release].Version}
		}
		for i, side := range []string{"before", "after"} {
			trials[sides[i]] = append(trials[sides[i]], trial{a.ID, witness, says(witness, "passes: "+side)})
		}
	})
	for _, version := range slices.Sorted(maps.Keys(trials)) {
		t.Run(version, func(t *testing.T) {
			build, err := sandbox.Open(t.Context(), realbuild.Tarball(t, version))
			if err != nil {
				t.Fatal(err)
			}
			defer build.Close()
			for _, trial := range trials[version] {
				t.Run(trial.id, func(t *testing.T) { trial.run(t, build) })
			}
		})
	}
}

func says(witness *txtar.Archive, line string) bool {
	return strings.Contains(string(witness.Comment), "\n"+line+"\n")
}

var someWarning = regexp.MustCompile(`"warnings":\s*\[\s*[^\s\]]`)

func (w trial) run(t *testing.T, build *sandbox.Build) {
	mod := w.copy(t)
	if says(w.witness, "step: validate") {
		result, report, err := build.ValidateWithReport(t.Context(), mod)
		if err != nil || result.Outcome != sandbox.Pass || someWarning.MatchString(report) == w.mustPass {
			t.Errorf("want a pass with no warning: %v, got %v: %s", w.mustPass, err, report)
		}
		return
	}
	result, err := build.Test(t.Context(), mod)
	isWitnessed := result.Outcome == sandbox.Fail && strings.Contains(result.Message, "witnessed")
	if err != nil || w.mustPass && result.Outcome != sandbox.Pass || !w.mustPass && !isWitnessed {
		t.Errorf("want a pass: %v, got %s (%v): %s", w.mustPass, result.Outcome, err, result.Message)
	}
}

// copy gives the witness its manifests. Its first file is the module.
func (w trial) copy(t *testing.T) *sandbox.Mod {
	folder := t.TempDir()
	whole := &txtar.Archive{Files: append([]txtar.File{
		{Name: ".claude-plugin/plugin.json", Data: []byte(`{"name": "witness", "version": "1.0.0", "description": "A witness", "author": {"name": "moddrift"}}`)},
		{Name: "hooks/hooks.json", Data: []byte(`{"modules": ["./` + filepath.Base(w.witness.Files[0].Name) + `"]}`)},
	}, w.witness.Files...)}
	if err := txtar.Write(whole, folder); err != nil {
		t.Fatal(err)
	}
	mod, err := sandbox.Copy(t.Context(), folder)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(mod.Close)
	return mod
}
