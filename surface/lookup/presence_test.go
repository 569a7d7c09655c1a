package lookup_test

import (
	"fmt"
	"testing"

	"moddrift/snapshots"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

func shipped(t *testing.T) surface.History {
	t.Helper()
	chain, err := snapshots.Shipped()
	if err != nil {
		t.Fatal(err)
	}
	return chain.History()
}

func TestPresenceAndSignature(t *testing.T) {
	history := shipped(t)
	for _, c := range []struct{ member, version, want string }{
		{"$.clock.now", "2.1.271", "present () => Promise<number>"},
		{"Text.bold", "2.1.299", "present boolean | undefined"},
		{"$.theme.set(#1).backdrop.id", "2.1.323", "absent"},
		{"$.theme.set(#1).backdrop.id", "2.1.318", "ownerless"},
		{"tool:Bash", "2.1.322", "unknown"},
		{"tool:NoSuchTool", "2.1.358", "absent"},
		{"turn.start:e[nonsense=1]", "2.1.358", "absent"},
		{"ui.render:e[component=Nonsense]", "2.1.358", "absent"},
		{"turn.start:e.text.length", "2.1.358", "ownerless"},
		{"on(#3)(#1)", "2.1.358", "unknown"}, // a hook's $, under a type that is now generic
	} {
		path, err := surface.ParseMember(c.member)
		if err != nil {
			t.Fatal(err)
		}
		v := lookup.On(history.Find(c.version))
		got := string(v.Presence(path))
		if v.Has(path) {
			got += " " + v.Signature(v.Resolve(path))
		}
		if got != c.want {
			t.Errorf("%s on %s is %q, want %q", c.member, c.version, got, c.want)
		}
	}
}

func TestShortNames(t *testing.T) {
	history := shipped(t)
	for name, want := range map[string]string{
		"fs.readFile": "[fs.readFile]", "plugin.root": "[$.plugin.root]", "AbovePrompt": "[ui.render:e[component=AbovePrompt]]",
		"Backdrop.id": "[ui.render:e[component=Backdrop].props.id]", "Bash": "[tool:Bash]", "atom": "[claude-code:atom]",
		"tool.check.decider": "[tool.check:result.decider]", "decider": "[tool.check:result.decider]",
		"loggedAt":         "[telemetry.log:e[to=collector].loggedAt $.telemetry.log(#1).loggedAt]",
		"nothingOfTheKind": "[]", "turn.start:e[nonsense=1]": "[]",
	} {
		if got := fmt.Sprint(lookup.Find(history, name)); got != want {
			t.Errorf("%s means %s, want %s", name, got, want)
		}
	}
}
