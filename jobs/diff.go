package jobs

import (
	"context"
	"slices"

	"moddrift/drift"
	"moddrift/drift/compare"
	"moddrift/internal/lists"
	"moddrift/internal/parallel"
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
	// Changes has the worst first. Each needs Date before it is shown.
	Changes []*compare.Change
	// Docs is nil unless it was asked for.
	Docs WordDiffs
}

// Diff lists what changed between two BUILDs.
func Diff(ctx context.Context, catalog *releases.Catalog, fromName, toName string, withDocs bool) (d *DiffResult, err error) {
	d = &DiffResult{}
	if d.From, err = catalog.Resolve(ctx, fromName); err != nil {
		return nil, err
	}
	if d.To, err = catalog.Resolve(ctx, toName); err != nil {
		return nil, err
	}
	from, to := d.From.Release, d.To.Release
	d.History = catalog.History().With(from).With(to)
	parallel.Do(
		func() { d.Changes = compare.Sorted(compare.Releases(from, to)) },
		func() { decode(to); decode(from) },
		func() { d.Reviews = reviewsBetween(d.History, from, to) },
	)
	if len(d.Changes) > 0 {
		d.Worst = d.Changes[0].Severity
	}
	// An advisory is about some mods only, and there is none here to hold it to.
	for _, advisory := range d.Advisories {
		d.Worst = max(d.Worst, min(advisory.Level(), drift.Warning))
	}
	if withDocs {
		d.Date(d.Changes)
		d.Docs, err = wordDiffs(ctx, catalog, d.Changes, func(*compare.Change) [2]releases.Build { return [2]releases.Build{d.From, d.To} })
	}
	return d, err
}

// Date finds the release that made each of some changes. A long diff has thousands, of which text shows few.
func (d *DiffResult) Date(changes []*compare.Change) {
	compare.Date(changes, d.History, d.From.Release, d.To.Release)
}

// decode asks for a release's members from the end that a comparison reaches last, to have them ready.
func decode(release *surface.Release) {
	for _, section := range slices.Backward(surface.Sections) {
		for _, name := range slices.Backward(release.Names(section)) {
			release.Get(surface.Key{Section: section, Name: name})
		}
	}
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
