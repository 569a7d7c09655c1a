package main

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"moddrift/internal/testsupport/fakebuild"
	"moddrift/surface"
)

func TestLayOut(t *testing.T) {
	sides := [2]*surface.Release{fakebuild.Release(t, "9.0.1", fakebuild.API), fakebuild.Release(t, "9.0.3", fakebuild.API)}
	sides[1].Published = "2030-01-02"
	old := texts{Declarations: "/** Rings. It is heard in every room. */ ring: () => void", Guide: "Ring once. Then wait."}
	new := texts{Declarations: "/** Rings. It is heard in one room. */ ring: () => void", Guide: "Ring once. Knocking works too."}
	later := []texts{{Changelog: map[string][]string{
		"9.0.1": {"- Changed mods before"},
		"9.0.2": {"- Changed mods in a version that was never published"},
		"9.0.3": {"- Changed `$.house.ring`", "- Changed the model picker"},
	}}}
	want := `# 9.0.3 (2030-01-02), against 9.0.1

## Members

## Other comments
(ring)
  ~ It is heard in [-every-] {+one+} room.

## Changelog
- Changed mods in a version that was never published
- Changed ` + "`$.house.ring`" + `

## Guide
  - Then wait.
  + Knocking works too.
`
	if diff := cmp.Diff(want, string(layOut(sides, old, new, later))); diff != "" {
		t.Error(diff)
	}
}
