package jobs

import (
	"fmt"
	"slices"
	"testing"

	"moddrift/releases/sandbox"
)

// search bisects releases 1.0.0, 1.0.1 and so on. Each has a letter in outcomes:
// p, f or n for what its load test gives, in upper case if it is asked for.
func search(outcomes string, p prediction) (turns string, probes int) {
	c := &candidate{paths: map[string]string{}}
	var untried []string
	run := func(version string, isProbe bool) {
		var at int
		_, _ = fmt.Sscanf(version, "1.0.%d", &at)
		none := StepResult{Result: sandbox.Result{Outcome: sandbox.None}}
		load := map[byte]sandbox.Outcome{'p': sandbox.Pass, 'f': sandbox.Fail, 'n': sandbox.None}[outcomes[at]|0x20]
		c.add(Run{Version: version, IsProbe: isProbe, Results: [3]StepResult{none, {Result: sandbox.Result{Outcome: load}}, none}}, "")
	}
	for i, letter := range outcomes {
		if version := fmt.Sprint("1.0.", i); letter < 'a' {
			run(version, false)
		} else {
			untried = append(untried, version)
		}
	}
	for version := nextProbe(c.Runs, p, untried); version != ""; version = nextProbe(c.Runs, p, untried) {
		untried = slices.DeleteFunc(untried, func(other string) bool { return other == version })
		run(version, true)
		probes++
	}
	for _, turn := range turnsOf(c.Runs, LoadStep) {
		turns += fmt.Sprintf("[%s %s %s]", turn.After, turn.Version, turn.Becomes)
	}
	return turns, probes
}

func TestBisection(t *testing.T) {
	for _, c := range []struct {
		name, outcomes string
		prediction
		want      string
		maxProbes int
	}{
		{"nothing fails", "PpppfppP", prediction{}, "", 0},
		{"no prediction", "PppppppppppfffffF", prediction{}, "[1.0.10 1.0.11 fail]", 4},
		{"a right prediction", "PppppppppppfffffF", prediction{likelyTurns: []string{"1.0.10", "1.0.11"}}, "[1.0.10 1.0.11 fail]", 2},
		{"a wrong prediction", "PppfffffffffffffF", prediction{likelyTurns: []string{"1.0.10", "1.0.11"}}, "[1.0.2 1.0.3 fail]", 5},
		{"a minimum that is too low", "FffppppP", prediction{}, "[1.0.2 1.0.3 pass]", 3},
		{"one build, which fails", "ppppppffF", prediction{likelyPasses: []string{"1.0.5"}, likelyTurns: []string{"1.0.5", "1.0.6"}}, "[1.0.5 1.0.6 fail]", 2},
		{"one old build, which fails", "Ffffpppp", prediction{}, "[1.0.3 1.0.4 pass]", 4},
		{"both ends fail", "FffpppppffF", prediction{}, "[1.0.2 1.0.3 pass][1.0.7 1.0.8 fail]", 7},
		{"a failure that nobody asked about", "ffppppffF", prediction{likelyPasses: []string{"1.0.0", "1.0.4"}}, "[1.0.5 1.0.6 fail]", 4},
		{"a build with no verdict", "PppnffF", prediction{}, "[1.0.2 1.0.4 fail]", 4},
		{"a mod that is simply broken", "FfffffffffffffffffffffffF", prediction{}, "", maxBlindProbes},
	} {
		if got, probes := search(c.outcomes, c.prediction); got != c.want || probes > c.maxProbes {
			t.Errorf("%s: got %q in %d probes, want %q in at most %d", c.name, got, probes, c.want, c.maxProbes)
		}
	}
}
