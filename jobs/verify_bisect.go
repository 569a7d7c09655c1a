package jobs

import (
	"context"
	"fmt"
	"slices"

	"moddrift/releases"
	"moddrift/releases/sandbox"
	"moddrift/surface"
)

// maxFruitlessProbes ends a search in which builds cannot be fetched, or give no verdict.
const maxFruitlessProbes = 3

// bisect runs a mod on further builds, until each failure is next to a pass.
func (v *verifier) bisect(ctx context.Context, c *candidate) {
	untried := slices.DeleteFunc(slices.Clone(v.published), func(version string) bool {
		return slices.ContainsFunc(c.Runs, func(run Run) bool { return run.Version == version })
	})
	untried = v.executables.InReach(untried)
	for fruitless := 0; fruitless < maxFruitlessProbes && ctx.Err() == nil; {
		version := nextProbe(c.Runs, c.prediction, untried)
		if version == "" {
			break
		}
		untried = slices.DeleteFunc(untried, func(other string) bool { return other == version })
		probe, problems := target{releases.Executable{Version: version}, "bisecting", true}, len(v.problems)
		if v.run(ctx, probe.Executable, []assignment{{c, probe}}); len(v.problems) > problems {
			fruitless++
		}
	}
	for _, step := range Steps {
		if isNeverPassing(c.Runs, step) {
			c.NeverPassing = append(c.NeverPassing, step)
		}
		for _, found := range turnsOf(c.Runs, step) {
			c.addTurn(found, step)
		}
	}
	for i := range c.Turns {
		turn := &c.Turns[i]
		turn.Untried = len(between(v.published, turn.After, turn.Version))
		if err := v.explain(ctx, c, turn); err != nil {
			v.fail(c.Path, fmt.Errorf("cannot tell what changed in %s: %w", turn.Version, err))
		}
	}
}

// addTurn joins the steps that turn together.
func (c *candidate) addTurn(found Turn, step Step) {
	at := slices.IndexFunc(c.Turns, func(turn Turn) bool {
		return turn.After == found.After && turn.Version == found.Version && turn.Becomes == found.Becomes
	})
	if at < 0 {
		at, c.Turns = len(c.Turns), append(c.Turns, found)
	}
	c.Turns[at].Steps = append(c.Turns[at].Steps, step)
}

// nextProbe is the version to run next, or empty when the search is over.
func nextProbe(runs []Run, p prediction, untried []string) string {
	for _, step := range Steps {
		if isNeverPassing(runs, step) {
			if version := firstAmong(p.likelyPasses, untried); version != "" {
				return version
			}
			if version := lastResort(runs, untried); version != "" {
				return version
			}
		}
		for _, turn := range turnsOf(runs, step) {
			gap := between(untried, turn.After, turn.Version)
			// Where range is right, these two end the search.
			if version := firstAmong(p.likelyTurns, gap); version != "" {
				return version
			}
			if len(gap) > 0 {
				return gap[len(gap)/2]
			}
		}
	}
	return ""
}

// maxBlindProbes ends the search for a pass. A mod that is simply broken has none, and each try is a download.
const maxBlindProbes = 4

// lastResort is the newest release, if that has not been run, or else the middle of the widest stretch that has not.
func lastResort(runs []Run, untried []string) string {
	probes := slices.DeleteFunc(slices.Clone(runs), func(run Run) bool { return !run.IsProbe })
	if len(probes) >= maxBlindProbes || len(untried) == 0 {
		return ""
	}
	if newest := untried[len(untried)-1]; surface.CompareVersions(newest, runs[len(runs)-1].Version) > 0 {
		return newest
	}
	var widest []string
	for i := 1; i < len(runs); i++ {
		if gap := between(untried, runs[i-1].Version, runs[i].Version); len(gap) > len(widest) {
			widest = gap
		}
	}
	if len(widest) == 0 {
		return untried[len(untried)-1]
	}
	return widest[len(widest)/2]
}

// verdictsOf keeps the runs that have a place in the order of releases, and a pass or a failure in the step.
func verdictsOf(runs []Run, step Step) []Run {
	return slices.DeleteFunc(slices.Clone(runs), func(run Run) bool { return run.Version == "" || run.Results[step].Outcome == sandbox.None })
}

func isNeverPassing(runs []Run, step Step) bool {
	verdicts := verdictsOf(runs, step)
	return slices.ContainsFunc(verdicts, func(run Run) bool { return !run.IsProbe }) &&
		!slices.ContainsFunc(verdicts, func(run Run) bool { return run.Results[step].Outcome == sandbox.Pass })
}

// turnsOf finds each end of each stretch of failures that holds a build which was
// asked for. A failure that only a probe came across is not pursued.
func turnsOf(runs []Run, step Step) (turns []Turn) {
	verdicts := verdictsOf(runs, step)
	for start := 0; start < len(verdicts); start++ {
		end, isAskedFor := start, false
		for ; end < len(verdicts) && verdicts[end].Results[step].Outcome == sandbox.Fail; end++ {
			isAskedFor = isAskedFor || !verdicts[end].IsProbe
		}
		if isAskedFor && start > 0 {
			turns = append(turns, Turn{After: verdicts[start-1].Version, Version: verdicts[start].Version, Becomes: sandbox.Fail})
		}
		if isAskedFor && end < len(verdicts) {
			turns = append(turns, Turn{After: verdicts[end-1].Version, Version: verdicts[end].Version, Becomes: sandbox.Pass})
		}
		start = end
	}
	return turns
}

func between(versions []string, after, before string) []string {
	return slices.DeleteFunc(slices.Clone(versions), func(version string) bool {
		return surface.CompareVersions(version, after) <= 0 || surface.CompareVersions(version, before) >= 0
	})
}

func firstAmong(wanted, available []string) string {
	for _, version := range wanted {
		if slices.Contains(available, version) {
			return version
		}
	}
	return ""
}
