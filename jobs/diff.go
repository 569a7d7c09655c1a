package jobs

import (
	"context"
	"moddrift/drift"
	"moddrift/drift/compare"
	"moddrift/internal/lists"
	"moddrift/releases"
	"moddrift/surface"
)

// WordDiffs holds the words of each reworded comment.
type WordDiffs map[*compare.Change][]compare.Run

// A DiffResult is what Diff found.
type DiffResult struct {
	Outcome
	From, To releases.Build
	// History has both builds in it.
	History surface.History
	Reviews
	// Changes has the worst first.
	Changes []*compare.Change
	// Docs is nil unless it was asked for.
	Docs WordDiffs
}

// Diff lists what changed between two BUILDs.
func Diff(ctx context.Context, catalog *releases.Catalog, from, to string, withDocs bool) (d *DiffResult, err error) {
	d = &DiffResult{}
	if d.From, err = catalog.Resolve(ctx, from); err != nil {
		return nil, err
	}
	if d.To, err = catalog.Resolve(ctx, to); err != nil {
		return nil, err
	}
	d.History = catalog.History().With(d.From.Release).With(d.To.Release)
	d.Changes, d.Reviews = compare.Diff(d.History, d.From.Release, d.To.Release), reviewsBetween(d.History, d.From.Release, d.To.Release)
	if len(d.Changes) > 0 {
		d.Worst = d.Changes[0].Severity
	}
	// An advisory is about some mods only, and there is none here to hold it to.
	for _, advisory := range d.Advisories {
		d.Worst = max(d.Worst, min(advisory.Level(), drift.Warning))
	}
	if withDocs {
		d.Docs, err = wordDiffs(ctx, catalog, d.Changes, func(*compare.Change) [2]releases.Build { return [2]releases.Build{d.From, d.To} })
	}
	return d, err
}

func wordDiffs(ctx context.Context, catalog *releases.Catalog, changes []*compare.Change, sides func(*compare.Change) [2]releases.Build) (WordDiffs, error) {
	reworded := lists.Keep(changes, func(change *compare.Change) bool { return change.Rule == drift.DocChanged })
	var wanted []releases.Comment
	for _, change := range reworded {
		builds := sides(change)
		wanted = append(wanted, releases.Comment{Hash: change.Old.Doc, In: builds[0]}, releases.Comment{Hash: change.New.Doc, In: builds[1]})
	}
	texts, err := catalog.Comments(ctx, wanted)
	if err != nil {
		return nil, err
	}
	diffs := WordDiffs{}
	for _, change := range reworded {
		diffs[change] = compare.DiffWords(texts[change.Old.Doc], texts[change.New.Doc])
		change.Words = compare.ChangedWords(diffs[change])
	}
	return diffs, nil
}
