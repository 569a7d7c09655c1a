package jobs

import (
	"context"
	"fmt"
	"slices"

	"moddrift/drift"
	"moddrift/drift/judge"
	"moddrift/internal/workspace"
	"moddrift/mods"
	"moddrift/notes/stated"
	"moddrift/report"
	"moddrift/surface"
)

// Options say what a check is against.
type Options struct {
	// Published is every known release.
	Published surface.History
	Targets   []report.Build
	// From is nil unless the user named it.
	From *report.Build
	// HoldsToEngines also checks each mod on every release that its engines range admits.
	HoldsToEngines bool
	// IsInstalled is set for other people's plugins, of which only what runs is checked.
	IsInstalled bool
	// FindsGaps also lists the events and methods that no doc mentions.
	FindsGaps bool
}

type checker struct {
	Options
	judge   *judge.Judge
	targets []*surface.Release
	labels  []string
}

// A result is one mod's or doc's part of the report.
type result struct {
	subject  report.Subject
	findings []drift.Finding
	problems []workspace.Problem
	said
}

func newChecker(options Options) *checker {
	c, history := &checker{Options: options}, options.Published
	if options.From != nil {
		history = history.With(options.From.Release)
	}
	for _, target := range options.Targets {
		history = history.With(target.Release)
		c.targets, c.labels = append(c.targets, target.Release), append(c.labels, target.Label())
	}
	c.judge = judge.New(history)
	return c
}

// Check checks every mod and doc in the workspace.
func Check(ctx context.Context, w *workspace.Workspace, options Options) (*report.Check, error) {
	c := newChecker(options)
	results, err := c.checkAll(ctx, w)
	if err != nil {
		return nil, err
	}
	checked := &report.Check{Targets: options.Targets, Problems: w.Problems, Remote: w.Remote, IsInstalled: options.IsInstalled}
	var found []string
	for _, r := range results {
		r.subject.Tally, r.subject.IsComplete = report.TallyOf(r.findings), len(r.problems) == 0
		checked.Subjects = append(checked.Subjects, r.subject)
		checked.Findings = append(checked.Findings, r.findings...)
		checked.Problems = append(checked.Problems, r.problems...)
		found = append(found, r.subject.Path)
	}
	if !options.IsInstalled {
		checked.Problems = append(checked.Problems, nothingUnder(w, found, "mod or Markdown file")...)
	}
	if options.FindsGaps {
		checked.Coverage = c.coverage(results)
	}
	checked.Sort()
	return checked, nil
}

// from picks the release that an author last saw, and says why that one.
func (c *checker) from(statement stated.Statement, isStated bool) (*surface.Release, string) {
	switch {
	case c.From != nil:
		return c.From.Release, "--from"
	case !isStated:
		return c.Published.AtOrBefore(surface.Launch), "the launch release, as it names none"
	case statement.Kind == stated.Tested:
		return c.Published.AtOrBefore(statement.Version), fmt.Sprintf("tested on, %s:%d", statement.At.Source.Path, statement.At.Line())
	}
	return c.Published.AtOrBefore(statement.Version), fmt.Sprintf("its minimum, %s:%d", statement.At.Source.Path, statement.At.Line())
}

func (c *checker) checkMod(m analysed) result {
	r := result{subject: report.Subject{Kind: report.ModKind, Path: m.Path(), Name: m.Name, Version: m.Version, Lost: len(m.Lost)}, problems: m.Problems}
	scope := judge.Scope{}
	scope.From, r.subject.FromReason = c.from(stated.Best(c.statements(m)))
	r.subject.From = scope.From.Label()
	var turnedOff []*surface.Release
	for _, target := range c.targets {
		if m.Engines.Admits(target.Version) || !mods.EnforcesEngines(target.Version) {
			scope.Targets = append(scope.Targets, target)
		} else {
			turnedOff = append(turnedOff, target)
		}
	}
	if len(m.TestUses) > 0 {
		r.findings = c.judge.Check(m.subject(m.TestUses, judge.Test), scope)
	}
	if c.HoldsToEngines && m.Engines.IsRange() {
		scope.Promised = slices.DeleteFunc(slices.Clone(c.Published), func(release *surface.Release) bool { return !m.Engines.Admits(release.Version) })
		r.subject.Engines, r.subject.Promised = m.Engines.Text, len(scope.Promised)
	}
	r.findings = append(r.findings, c.judge.Check(m.subject(m.Uses, judge.Mod), scope)...)
	// Where an installed copy is turned off, a break reaches only those who load the mod from a folder.
	if len(turnedOff) > 0 {
		for _, f := range c.judge.Check(m.subject(m.Uses, judge.Mod), judge.Scope{From: scope.From, Targets: turnedOff}) {
			isKnown := func(known drift.Finding) bool { return known.At == f.At && known.Rule == f.Rule }
			if f.Severity > drift.Notice && !slices.ContainsFunc(r.findings, isKnown) {
				f.Severity = drift.Notice
				r.findings = append(r.findings, f)
			}
		}
	}
	r.findings, r.subject.Accepted = drift.Accept(r.findings, m.Ignores, c.labels)
	r.findings = append(r.findings, c.enginesFindings(m.Engines)...)
	return r
}

func (c *checker) enginesFindings(engines *mods.Engines) (findings []drift.Finding) {
	if engines == nil {
		return nil
	}
	f := drift.Finding{At: engines.At, Severity: drift.Warning, Member: `engines["claude-code"]`}
	if !engines.IsRange() {
		f.Rule, f.Targets = drift.EnginesIgnored, c.labels
		f.Effect, f.Cause = drift.Ignored, "Claude Code ignores this and loads the mod on every release, because "+engines.WhyIgnored
		return []drift.Finding{f}
	}
	for _, target := range c.targets {
		if !engines.Admits(target.Version) {
			effect := "but it ignores engines and loads the mod all the same"
			if mods.EnforcesEngines(target.Version) {
				effect = "so it turns an installed copy off. It still loads the mod from a local folder, and what breaks then is given as notices"
			}
			f.Rule, f.Version, f.Targets = drift.OutsideEngines, target.Label(), []string{target.Label()}
			f.Cause, f.Remedy = target.Label()+" is outside this range, "+effect, "See what moddrift range allows"
			findings = append(findings, f)
		}
	}
	return findings
}

// statements puts the lowest release that engines admits before any minimum in prose.
func (c *checker) statements(m analysed) []stated.Statement {
	var statements []stated.Statement
	if c.From != nil {
		return nil
	}
	if !m.Engines.Admits("0.0.1") {
		if i := slices.IndexFunc(c.Published, func(release *surface.Release) bool { return m.Engines.Admits(release.Version) }); i >= 0 {
			statements = append(statements, stated.Statement{Kind: stated.Minimum, Version: c.Published[i].Version, At: m.Engines.At})
		}
	}
	for _, statement := range m.statements() {
		statements = append(statements, statement.Statement)
	}
	return statements
}
