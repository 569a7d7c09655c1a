package jobs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"moddrift/drift"
	"moddrift/internal/parallel"
	"moddrift/internal/workspace"
	"moddrift/releases"
	"moddrift/releases/sandbox"
	"moddrift/surface"
)

// A VerifyRequest says which mods to run on which real builds.
type VerifyRequest struct {
	Places
	// To are BUILDs. With none, each mod runs on its minimum and on the latest.
	To      []string
	Bisects bool
	// TimeLimit is for each step.
	TimeLimit time.Duration
	// Progress is told of each download and each run as it starts.
	Progress func(message string)
}

// A target is a build to run, and why.
type target struct {
	releases.Executable
	reason  string
	isProbe bool
}

type verifier struct {
	VerifyRequest
	executables *releases.Executables
	history     surface.History
	// published are the versions that a minimum or a bisection may choose.
	published []string
	problems  []workspace.Problem
}

// A candidate is a mod that is being verified.
type candidate struct {
	VerifiedMod
	prediction
	isLoneFile bool
	copied     *sandbox.Mod
	targets    []target
	// paths has the file that each version was run from, if the user named one.
	paths map[string]string
}

// Verify runs the validator, a load test and the mod's own tests on real builds.
func Verify(ctx context.Context, catalog *releases.Catalog, request VerifyRequest) (*VerifyResult, error) {
	if err := sandbox.CheckIsolation(); err != nil {
		return nil, err // before anything is downloaded
	}
	v := &verifier{VerifyRequest: request, history: catalog.History()}
	var err error
	if v.executables, err = catalog.Executables(); err != nil {
		return nil, err
	}
	targets, err := v.findTargets(ctx)
	if err != nil {
		return nil, err
	}
	candidates, err := v.findCandidates(ctx, targets)
	if err != nil {
		return nil, err
	}
	for _, c := range candidates {
		defer c.copied.Close()
	}
	v.runTargets(ctx, candidates)
	result := &VerifyResult{}
	for _, c := range candidates {
		if v.Bisects {
			v.bisect(ctx, c)
		}
		if result.Mods = append(result.Mods, c.VerifiedMod); slices.ContainsFunc(c.Runs, Run.Fails) {
			result.Worst = drift.Error
		}
	}
	result.Problems = v.problems
	return result, ctx.Err()
}

// findTargets returns the builds that every mod runs on.
func (v *verifier) findTargets(ctx context.Context) (targets []target, err error) {
	if len(v.To) == 0 {
		latest, err := v.executables.Default(ctx)
		return []target{{Executable: latest, reason: v.executables.Describe("latest", latest)}}, err
	}
	for _, name := range v.To {
		executable, findErr := v.executables.Find(ctx, name)
		if err = errors.Join(err, findErr); !slices.ContainsFunc(targets, func(t target) bool { return t.Executable == executable }) {
			targets = append(targets, target{Executable: executable, reason: v.executables.Describe(name, executable)})
		}
	}
	return targets, err
}

// findCandidates copies each mod. What the analysis cannot read is no problem here, since the build is the judge.
func (v *verifier) findCandidates(ctx context.Context, targets []target) ([]*candidate, error) {
	predicts := func(analysed) prediction { return prediction{} }
	if len(v.To) == 0 || v.Bisects {
		v.published = v.executables.Published(ctx)
		predicts = newPredictor(v.history, v.published).predict
	}
	all, problems, err := forMods(ctx, v.Places, false, func(m analysed) candidate {
		c := candidate{prediction: predicts(m), paths: map[string]string{}}
		c.Path, c.Name, c.targets = m.Path(), m.Name, v.targetsOf(c.prediction, targets)
		c.isLoneFile = c.Path != m.Folder.Shown()
		return c
	})
	if v.problems = problems; err != nil {
		return nil, err
	}
	var candidates []*candidate
	for _, c := range all {
		if c.isLoneFile {
			v.fail(c.Path, errors.New("a build cannot load a lone file; name the mod's folder"))
		} else if c.copied, err = sandbox.Copy(ctx, c.Path, v.executables.Folder()); err != nil {
			v.fail(c.Path, err)
		} else {
			candidates = append(candidates, &c)
		}
	}
	return candidates, nil
}

// targetsOf gives a mod its own builds, where the user named none.
func (v *verifier) targetsOf(p prediction, shared []target) []target {
	if len(v.To) > 0 {
		return shared
	}
	newest := shared[0]
	// A later build turns the mod off, so a failure there would be a false alarm.
	if p.maximum != "" && surface.CompareVersions(p.maximum, newest.Version) < 0 {
		newest = target{Executable: releases.Executable{Version: p.maximum}, reason: "maximum in engines"}
	}
	if p.minimum == "" || p.minimum == newest.Version {
		return []target{newest}
	}
	return []target{{Executable: releases.Executable{Version: p.minimum}, reason: p.minimumReason}, newest}
}

func (v *verifier) fail(path string, err error) {
	v.problems = append(v.problems, workspace.Problem{Path: path, Message: err.Error()})
}

// runTargets goes build by build, so that each is fetched once however small the cache is.
func (v *verifier) runTargets(ctx context.Context, candidates []*candidate) {
	var order []releases.Executable
	byExecutable := map[releases.Executable][]assignment{}
	for _, c := range candidates {
		for _, t := range c.targets {
			if byExecutable[t.Executable] == nil {
				order = append(order, t.Executable)
			}
			byExecutable[t.Executable] = append(byExecutable[t.Executable], assignment{c, t})
		}
	}
	for _, executable := range order {
		v.run(ctx, executable, byExecutable[executable])
	}
}

type assignment struct {
	mod    *candidate
	target target
}

var askBuild = [len(Steps)]func(*sandbox.Build, context.Context, *sandbox.Mod) (sandbox.Result, error){
	ValidateStep: (*sandbox.Build).Validate, LoadStep: (*sandbox.Build).Load, TestsStep: (*sandbox.Build).Test,
}

// run takes some mods through every step on one build. What cannot be run becomes a problem.
func (v *verifier) run(ctx context.Context, executable releases.Executable, assignments []assignment) {
	if ctx.Err() != nil {
		return
	}
	build, err := v.executables.Open(ctx, executable, func() { v.Progress("downloading Claude Code " + executable.Version) })
	if err != nil {
		for _, a := range assignments {
			v.fail(a.mod.Path, err)
		}
		return
	}
	defer build.Close()
	build.TimeLimit = v.TimeLimit
	label, subject := cmp.Or(build.Version, executable.Path), assignments[0].mod.Name
	if len(assignments) > 1 {
		subject = fmt.Sprint(len(assignments), " mods")
	}
	v.Progress("running " + subject + " on " + label)
	results := make([][len(Steps)]StepResult, len(assignments))
	parallel.Each(len(assignments)*len(Steps), func(i int) {
		mod, step := i/len(Steps), i%len(Steps)
		result, err := askBuild[step](build, ctx, assignments[mod].mod.copied)
		if errors.Is(err, sandbox.ErrTimeLimit) {
			err = fmt.Errorf("%w, which --timeout raises", err)
		}
		if err != nil {
			result = sandbox.Result{Outcome: sandbox.None, Message: err.Error()}
		}
		results[mod][step] = StepResult{result, err != nil}
	})
	for i, a := range assignments {
		for step, result := range results[i] {
			if result.IsUnfinished {
				v.fail(a.mod.Path, fmt.Errorf("%s on %s: %s", Step(step), label, result.Message))
			}
		}
		a.mod.add(Run{Version: build.Version, Reason: a.target.reason, IsProbe: a.target.isProbe, Results: results[i]}, executable.Path)
	}
}

func (c *candidate) add(run Run, path string) {
	c.Runs = append(c.Runs, run)
	slices.SortStableFunc(c.Runs, func(a, b Run) int { return surface.CompareVersions(a.Version, b.Version) })
	c.paths[run.Version] = path
}
