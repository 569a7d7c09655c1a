package mods_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"moddrift/internal/testsupport/probes"
	"moddrift/internal/workspace"
	"moddrift/mods"
	"moddrift/mods/loading"
	"moddrift/snapshots"
	"moddrift/snapshots/loadrules"
	"moddrift/surface"
)

func formsOf(t *testing.T, probe *probes.Probe) ([]surface.Form, []workspace.Problem) {
	t.Helper()
	folder := filepath.Join(t.TempDir(), "probe")
	if err := probe.Write(folder); err != nil {
		t.Fatal(err)
	}
	found, err := workspace.Find([]string{folder}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer found.Close()
	mod := mods.Open(found.Plugins[0])
	if mod == nil {
		t.Fatal("it is not taken for a mod")
	}
	return mod.Analyse(false).Forms, mod.Problems
}

// The detectors and the spans together must say of each probe what each real build said.
func TestProbesGetTheVerdictsOfRealBuilds(t *testing.T) {
	chain, err := snapshots.Shipped()
	if err != nil {
		t.Fatal(err)
	}
	recorded := probes.Recorded()
	for _, probe := range probes.All() {
		t.Run(probe.Name, func(t *testing.T) {
			forms, problems := formsOf(t, probe)
			if probe.Rule != probes.Loadable && !slices.ContainsFunc(forms, func(form surface.Form) bool { return form.Rule == probe.Rule }) {
				t.Errorf("its rule is not among %v", forms)
			}
			// Nothing is read past a syntax error, nor outside the repository.
			if len(problems) > 0 && probe.Rule != loading.Syntax.ID && !strings.HasSuffix(probe.Name, ".outside") {
				t.Errorf("it is not checked in full: %v", problems)
			}
			if len(recorded[probe.Name]) == 0 {
				t.Error("no build was asked about it; docs/loading.md says how to")
			}
			for version, want := range recorded[probe.Name] {
				got, by := loadrules.Nobody, surface.Form{}
				for _, form := range forms {
					if refuser := loadrules.Shipped().RefuserOf(form, chain.History().Find(version).Surface); refuser != loadrules.Nobody && got != loadrules.Loader {
						got, by = refuser, form
					}
				}
				if got != want {
					t.Errorf("%s: refused by %s, want %s (%s: %s)", version, got, want, by.Rule, by.Fault)
				}
			}
		})
	}
}

func TestEachRuleIsRefusedOnSomeRelease(t *testing.T) {
	spans := loadrules.Shipped().Spans
	for _, rule := range loading.Rules {
		if !slices.ContainsFunc(spans[rule.ID], func(span loadrules.Span) bool { return span.Refuser != loadrules.Nobody }) {
			t.Errorf("%s has no probe, or was not measured; docs/loading.md says how to", rule.ID)
		}
	}
	if len(spans) != len(loading.Rules) {
		t.Errorf("%d rules have spans, and there are %d", len(spans), len(loading.Rules))
	}
}
