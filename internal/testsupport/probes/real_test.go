//go:build real

package probes

import (
	"slices"
	"testing"

	"moddrift/internal/testsupport/realbuild"
	"moddrift/releases/sandbox"
	"moddrift/snapshots/loadrules"
	"moddrift/surface"
)

// One probe for each kind of verdict, and two for rules that moved between the builds.
var sample = []string{
	"loads.base", "dollar-member-as-value.typeof-method", "matcher-regex-state.regex-g", "state-undeclared.state-undeclared",
	"dollar-across-import.import-fn", "create-spelling.assign",
}

func TestRealBuildsSayWhatIsRecorded(t *testing.T) {
	if err := sandbox.CheckIsolation(); err != nil {
		t.Fatal(err)
	}
	builds, recorded := &Builds{}, Recorded()
	defer builds.Close()
	probes := slices.DeleteFunc(All(), func(probe *Probe) bool { return !slices.Contains(sample, probe.Name) })
	if len(probes) != len(sample) {
		t.Fatalf("only %d of the sample are probes", len(probes))
	}
	for _, version := range []string{surface.Launch, realbuild.Newest} {
		for _, probe := range probes {
			got, err := Survey{Ask: builds.Ask}.Refuser(t.Context(), version, probe)
			if err != nil {
				t.Fatal(err)
			}
			if spanned := loadrules.Shipped().Refuser(probe.Rule, version); got != recorded[probe.Name][version] || got != spanned {
				t.Errorf("%s on %s: refused by %s; recorded is %s, and the spans say %s", probe.Name, version, got, recorded[probe.Name][version], spanned)
			}
		}
	}
}
