package probes

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"moddrift/releases/sandbox"
	"moddrift/snapshots/loadrules"
)

// madeUpSurvey has a release for each mark of a rule's history: L where both refuse, l where only
// the loader does, V where only the validator does. The first three cannot run a test.
func madeUpSurvey(histories map[string]string, count int, asked map[string]bool) Survey {
	survey := Survey{}
	for i := range count {
		survey.Versions = append(survey.Versions, fmt.Sprint("1.0.", i))
	}
	survey.Ask = func(_ context.Context, version string, probe *Probe, step Step) (sandbox.Outcome, error) {
		index := slices.Index(survey.Versions, version)
		asked[version] = true
		switch mark := histories[probe.Rule][index : index+1]; {
		case step == Load && index < 3:
			return sandbox.None, nil
		case strings.Contains(map[Step]string{Load: "Ll", Validate: "LV"}[step], mark):
			return sandbox.Fail, nil
		}
		return sandbox.Pass, nil
	}
	return survey
}

func TestExtendFindsEachFlip(t *testing.T) {
	histories := map[string]string{
		"early":  "LL..........................",
		"moving": ".....VVVVLLLLLLLLLLLLLLLLL..",
		"late":   "...................LLLLLLLLL",
		"quiet":  "llllllllllllllllllllllllllll",
	}
	var all []*Probe
	for rule := range histories {
		all = append(all, &Probe{Rule: rule})
	}
	table := &loadrules.Table{}
	if err := madeUpSurvey(histories, 25, map[string]bool{}).Extend(t.Context(), table, all); err != nil {
		t.Fatal(err)
	}
	asked := map[string]bool{}
	if err := madeUpSurvey(histories, 27, asked).Extend(t.Context(), table, all); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(map[string]bool{"1.0.25": true, "1.0.26": true}, asked); diff != "" {
		t.Errorf("extending ran more or less than the new releases:\n%s", diff)
	}
	want := "sampled 1.0.0 sampled 1.0.12 sampled 1.0.24 sampled 1.0.25 sampled 1.0.26 " +
		"early 1.0.0 loader early 1.0.2 nobody late 1.0.0 nobody late 1.0.19 loader " +
		"moving 1.0.0 nobody moving 1.0.5 validator moving 1.0.9 loader moving 1.0.26 nobody quiet 1.0.0 loader"
	if _, got, _ := strings.Cut(table.String(), "\n"); strings.Join(strings.Fields(got), " ") != want {
		t.Errorf("got:\n%s\nwant: %s", got, want)
	}
}
