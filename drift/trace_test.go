package drift_test

import (
	"testing"

	"moddrift/drift"
	"moddrift/snapshots"
	"moddrift/surface"
)

func TestTraceTellsKindsOfAbsenceApart(t *testing.T) {
	chain, err := snapshots.Shipped()
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		member, version string
		want            drift.State
	}{
		{"$.clock.now", "2.1.271", drift.State{Presence: drift.Present, Shape: "() => Promise<number>"}},
		{"Text.bold", "2.1.299", drift.State{Presence: drift.Present, Shape: "boolean | undefined", IsDeprecated: true}},
		{"$.theme.set(#1).backdrop.id", "2.1.323", drift.State{Presence: drift.Absent}},
		{"$.theme.set(#1).backdrop.id", "2.1.318", drift.State{Presence: drift.Ownerless}},
		{"tool:Bash", "2.1.322", drift.State{Presence: drift.Unlisted}},
	} {
		path, err := surface.ParseMember(c.member)
		if err != nil {
			t.Fatal(err)
		}
		if got := drift.Trace(surface.History{chain.History().Find(c.version)}, path)[0]; got != c.want {
			t.Errorf("%s on %s is %+v, want %+v", c.member, c.version, got, c.want)
		}
	}
}
