package jobs

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/internal/files"
	"moddrift/internal/lists"
	"moddrift/internal/workspace"
)

// A FixMode says how far a check goes with the edits that would repair its findings.
type FixMode uint8

// The modes. All but the first try each edit in memory, and keep only those that pass a second check.
const (
	NoEdits FixMode = iota
	// ListEdits reports the files as they are, and gives each finding its edits.
	ListEdits
	// PreviewEdits reports what would be left after them.
	PreviewEdits
	// WriteEdits makes them, and reports what is left.
	WriteEdits
)

// Fixes are the edits that a check made, or would make.
type Fixes struct {
	IsDryRun bool
	// Findings are those that have gone, as they stood before. Each has its edits.
	Findings []drift.Finding
	Files    []EditedFile
}

// An EditedFile is a file's text before and after.
type EditedFile struct{ Path, Before, After string }

var errFixInstalled = errors.New("--fix does not edit installed plugins, which an update would overwrite: run it in the plugin's own folder")

// checkAndFix is checkAll, with as much repair as was asked for.
func (c *checker) checkAndFix(ctx context.Context) (results []result, problems []workspace.Problem, fixes *Fixes, err error) {
	c.judge.PlansRepairs = c.Fix != NoEdits && !c.IsInstalled
	if results, problems, err = c.checkAll(ctx); err != nil || c.Fix == NoEdits {
		return results, problems, nil, err
	}
	var plans []*plan
	if !c.IsInstalled {
		if plans, err = inParallel(ctx, c.groupsToFix(results), func(g *group) *plan { return g.plan(ctx) }); err != nil {
			return nil, nil, nil, err
		}
	}
	if c.Fix == ListEdits {
		annotate(results, plans, func(p *plan) []drift.Finding { return p.before })
		return results, problems, nil, nil
	}
	fixes = &Fixes{IsDryRun: c.Fix == PreviewEdits}
	var failures []workspace.Problem
	for _, p := range plans {
		if ctx.Err() == nil {
			failures = append(failures, p.carryOut(fixes)...)
		}
	}
	if fixes.Findings = drift.Sorted(fixes.Findings); len(fixes.Files)+len(failures) > 0 {
		results, problems, err = c.checkAll(ctx)
	}
	slices.SortFunc(fixes.Files, func(a, b EditedFile) int { return strings.Compare(a.Path, b.Path) })
	annotate(results, plans, func(p *plan) []drift.Finding { return p.after })
	return results, append(problems, failures...), fixes, err
}

// annotate gives findings the edits, and the reasons for having none, that the plans have for them.
func annotate(results []result, plans []*plan, findingsOf func(*plan) []drift.Finding) {
	type place struct {
		path, member string
		line, column int
		rule         *drift.Rule
	}
	placeOf := func(f drift.Finding) place {
		return place{f.At.Source.Path, f.Member, f.At.Line(), f.At.Column(), f.Rule}
	}
	planned := map[place]drift.Finding{}
	for _, p := range plans {
		for _, f := range findingsOf(p) {
			if known := planned[placeOf(f)]; f.Edits != nil || f.Unfixed != "" && known.Edits == nil {
				f.Edits = append(known.Edits, f.Edits...)
				planned[placeOf(f)] = f
			}
		}
	}
	for _, r := range results {
		for i, f := range r.findings {
			known := planned[placeOf(f)]
			if r.findings[i].Edits, r.findings[i].Unfixed = known.Edits, known.Unfixed; known.Edits != nil {
				delete(planned, placeOf(f)) // two mods that share a file both have the finding
			}
		}
	}
}

// carryOut writes a plan's files or, in a dry run, has later reads see them as written.
// A group's edits were checked together, so none is made if one of its files has changed since.
func (p *plan) carryOut(fixes *Fixes) (problems []workspace.Problem) {
	drafts := slices.SortedFunc(maps.Values(p.drafts), func(a, b *draft) int { return strings.Compare(a.Original.Path, b.Original.Path) })
	for _, d := range drafts {
		if now, err := d.file.Bytes(); err != nil || !slices.Equal(now, d.data) {
			return []workspace.Problem{d.file.Problem(errors.New("it changed while it was being checked, so it was not fixed; run check --fix again"))}
		}
	}
	isWritten := map[*files.Source]bool{}
	for _, d := range drafts {
		data, err := d.bytes()
		if err == nil && fixes.IsDryRun {
			d.file.SetDraft(data)
		} else if err == nil {
			err = d.file.Write(data)
		}
		if err != nil {
			problems = append(problems, d.file.Problem(err))
			break
		}
		isWritten[d.Original], fixes.Files = true, append(fixes.Files, EditedFile{d.Original.Path, d.Original.Text, d.Text()})
	}
	fixes.Findings = append(fixes.Findings, lists.Keep(p.fixed, func(f drift.Finding) bool {
		return len(isWritten) > 0 && lists.All(f.Edits, func(edit drift.Edit) bool { return isWritten[edit.At.Source] })
	})...)
	return problems
}
