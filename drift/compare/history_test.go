package compare_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"moddrift/drift"
	"moddrift/drift/compare"
	"moddrift/snapshots"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

// measuredHistory leaves out releases newer than those that the expectations are for.
func measuredHistory(t *testing.T) surface.History {
	t.Helper()
	chain, err := snapshots.Shipped()
	if err != nil {
		t.Fatal(err)
	}
	history := chain.History()
	return history[:slices.Index(history, history.Find("2.1.358"))+1]
}

// Each of these has a witness in internal/testsupport/oracle that the compiler rejects.
func TestTheErrorsSinceLaunch(t *testing.T) {
	history := measuredHistory(t)
	var got []string
	for i := slices.Index(history, history.Find(surface.Launch)) + 1; i < len(history); i++ {
		for _, change := range compare.Diff(history, history[i-1], history[i]) {
			if change.Severity == drift.Error {
				got = append(got, change.Version+" "+describe(change)[len("error "):])
			}
		}
	}
	want := []string{
		"2.1.301 removed next.error.cause",
		"2.1.307 removed tool.check:result.decider",
		"2.1.319 removed $.ui.backdrop $.theme.set",
		"2.1.319 removed ui.backdrop theme.set",
		"2.1.321 widened http.fetch:e.init.body",
		"2.1.323 removed $.theme.set(#1).backdrop.colorScheme overrideColorScheme, beside backdrop",
		"2.1.323 removed $.theme.set(#1).backdrop.id scene",
		"2.1.323 added $.theme.set(#1).backdrop.scene",
		"2.1.323 removed ui.render:e[component=Backdrop].props.colorScheme overrideColorScheme",
		"2.1.323 removed ui.render:e[component=Backdrop].props.id scene",
		"2.1.326 removed $.theme.set(#1).backdrop.image",
		"2.1.327 removed tool:Bash:result.tailInputNote",
		"2.1.327 removed tool:Bash:result.tailInputPath",
		"2.1.333 removed $.telemetry.log(#1).loggedAt",
		"2.1.333 removed $.telemetry.log(#1).span",
		"2.1.333 removed tool:Projects:result[method=project_info].local_file",
		"2.1.337 removed tool:Artifact:result.emulatorPreview",
		"2.1.339 removed tool:Artifact:result.quickstart.start_kit.repl_tool",
		"2.1.346 removed tool:Read:result[type=parts].pageTexts",
	}
	if difference := cmp.Diff(want, got); difference != "" {
		t.Error(difference)
	}
}

func TestReportedBreakagesShowInDiffAndLog(t *testing.T) {
	history := measuredHistory(t)
	for _, c := range [][3]string{
		{"2.1.267", "removed", "$.fs.readFile"}, {"2.1.267", "removed", "$.fs.writeFile"}, {"2.1.267", "removed", "$.fs.listDir"},
		{"2.1.271", "kind-changed", "$.clock.now()"}, {"2.1.280", "kind-changed", "$.model.complete()"},
		{"2.1.285", "added", "session.append"}, {"2.1.289", "added", "ui.fault"}, {"2.1.299", "added", "Text.mono"},
		{"2.1.299", "doc-changed", "turn.start"}, {"2.1.299", "added", "turn.start:e.agentId"},
		{"2.1.301", "value-removed", "next.error.kind"}, {"2.1.301", "removed", "next.error.cause"},
		{"2.1.307", "removed", "tool.check:result.decider"}, {"2.1.317", "added", "$.ui.backdrop"}, {"2.1.319", "removed", "$.ui.backdrop"},
		{"2.1.321", "added", "ui.render:e[component=AbovePrompt].props.isCollapsed"}, {"2.1.321", "widened", "http.fetch:e.init.body"},
		{"2.1.323", "removed", "$.theme.set(#1).backdrop.id"}, {"2.1.323", "removed", "ui.render:e[component=Backdrop].props.colorScheme"},
		{"2.1.323", "doc-changed", "ui.render:e[component=AbovePrompt]"}, {"2.1.326", "added", "$.process.hookEnv"},
		{"2.1.326", "removed", "$.theme.set(#1).backdrop.image"}, {"2.1.333", "removed", "$.telemetry.log(#1).loggedAt"},
	} {
		isIt := func(change *compare.Change) bool {
			return c == [3]string{change.Version, change.Rule.ID, change.Path.String()}
		}
		at := slices.Index(history, history.Find(c[0]))
		if !slices.ContainsFunc(compare.Diff(history, history[at-1], history[at]), isIt) {
			t.Errorf("diff lacks %v", c)
		}
		if paths := lookup.Find(history, c[2]); len(paths) != 1 || !slices.ContainsFunc(compare.Log(history, paths[0]), isIt) {
			t.Errorf("log lacks %v", c)
		}
	}
}

func TestLogAcceptsEveryNameThatDiffPrints(t *testing.T) {
	history := measuredHistory(t)
	for _, change := range compare.Diff(history, history[0], history.Newest()) {
		name := change.Path.String()
		if paths := lookup.Find(history, name); len(paths) == 0 {
			t.Errorf("log does not know %s", name)
		}
	}
}

func TestThePartsOfANewEventBreakNothing(t *testing.T) {
	history := measuredHistory(t)
	for _, name := range []string{"tool.check:e", "tool.check:result"} {
		if first := compare.Log(history, lookup.Find(history, name)[0])[0]; first.Rule != drift.Added || first.Severity != drift.Notice {
			t.Errorf("log %s starts with %s", name, describe(first))
		}
	}
}

// What diff says came or went, the one source of presence must say too.
func TestChangesAgreeWithPresence(t *testing.T) {
	history := measuredHistory(t)
	for i := 1; i < len(history); i++ {
		before, after := lookup.On(history[i-1]), lookup.On(history[i])
		for _, change := range compare.Diff(history, history[i-1], history[i]) {
			got := [2]lookup.Presence{before.Presence(change.Path), after.Presence(change.Path)}
			if change.Rule == drift.Added && got != [2]lookup.Presence{lookup.Absent, lookup.Present} ||
				change.Rule == drift.Removed && got != [2]lookup.Presence{lookup.Present, lookup.Absent} {
				t.Errorf("%s: %s, but it goes from %s to %s", change.Version, describe(change), got[0], got[1])
			}
		}
	}
}

// A user who is told that a field was removed looks it up by its bare name.
func TestLogOfABareNameShowsEveryRemoval(t *testing.T) {
	history := measuredHistory(t)
	for i := slices.Index(history, history.Find(surface.Launch)) + 1; i < len(history); i++ {
		for _, change := range compare.Diff(history, history[i-1], history[i]) {
			if change.Rule != drift.Removed || change.Severity != drift.Error || change.Path.Op != surface.Field || change.Path.IsMethod() {
				continue
			}
			if !slices.ContainsFunc(lookup.Find(history, change.Path.Name), func(path *surface.Path) bool {
				life := lookup.Life(history, path)
				return life[i-1] == lookup.Present && life[i] != lookup.Present
			}) {
				t.Errorf("log %s does not show %s going in %s", change.Path.Name, change.Path, change.Version)
			}
		}
	}
}

func TestEveryFieldThatTookANewTypeIsNamed(t *testing.T) {
	history := measuredHistory(t)
	widened := 0
	for _, change := range compare.Diff(history, history.Find("2.1.296"), history.Find("2.1.299")) {
		if change.Rule == drift.Widened && strings.HasPrefix(change.Path.String(), "Box.") {
			widened++
		}
	}
	if widened != 17 {
		t.Errorf("%d props of Box were widened, want 17", widened)
	}
}

func TestARealBuildDoesNotDifferFromItself(t *testing.T) {
	history := measuredHistory(t)
	for _, release := range []*surface.Release{history[0], history.Find(surface.Launch), history.Newest()} {
		data, _ := snapshots.Encode(release.Surface)
		copied, err := snapshots.Decode(data)
		if err != nil {
			t.Fatal(err)
		}
		for _, change := range compare.Releases(release, &surface.Release{Surface: copied}) {
			t.Errorf("%s: %s", release.Version, describe(change))
		}
	}
}
