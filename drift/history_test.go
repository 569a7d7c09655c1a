package drift_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"moddrift/drift"
	"moddrift/snapshots"
	"moddrift/surface"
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
		for _, change := range drift.Diff(history, history[i-1], history[i]) {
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
		isIt := func(change *drift.Change) bool {
			return c == [3]string{change.Version, change.Rule.ID, change.Path.String()}
		}
		at := slices.Index(history, history.Find(c[0]))
		if !slices.ContainsFunc(drift.Diff(history, history[at-1], history[at]), isIt) {
			t.Errorf("diff lacks %v", c)
		}
		if paths := drift.Find(history, c[2]); len(paths) != 1 || !slices.ContainsFunc(drift.Log(history, paths[0]).Changes, isIt) {
			t.Errorf("log lacks %v", c)
		}
	}
}

func TestLogAcceptsEveryNameThatDiffPrints(t *testing.T) {
	history := measuredHistory(t)
	for _, change := range drift.Diff(history, history[0], history.Newest()) {
		name := change.Path.String()
		if paths := drift.Find(history, name); len(paths) == 0 {
			t.Errorf("log does not know %s", name)
		}
	}
}

func TestShortNames(t *testing.T) {
	history := measuredHistory(t)
	for name, want := range map[string]string{
		"fs.readFile": "[fs.readFile]", "plugin.root": "[$.plugin.root]", "AbovePrompt": "[ui.render:e[component=AbovePrompt]]",
		"Backdrop.id": "[ui.render:e[component=Backdrop].props.id]", "Bash": "[tool:Bash]", "atom": "[claude-code:atom]",
		"tool.check.decider": "[tool.check:result.decider]", "decider": "[tool.check:result.decider]", "nothingOfTheKind": "[]",
	} {
		if got := fmt.Sprint(drift.Find(history, name)); got != want {
			t.Errorf("%s means %s, want %s", name, got, want)
		}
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
		for _, change := range drift.Compare(release.Surface, copied) {
			t.Errorf("%s: %s", release.Version, describe(change))
		}
	}
}
