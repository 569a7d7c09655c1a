package jobs

import (
	"context"
	"errors"
	"moddrift/drift"
	"moddrift/drift/compare"
	"moddrift/releases"
)

// WordDiffs holds the words of each reworded comment.
type WordDiffs map[*compare.Change][]compare.Run

// A DiffResult is what Diff found.
type DiffResult struct {
	Outcome
	From, To releases.Build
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
	d.Changes = compare.Diff(catalog.History().With(d.From.Release).With(d.To.Release), d.From.Release, d.To.Release)
	if len(d.Changes) > 0 {
		d.Worst = d.Changes[0].Severity
	}
	if withDocs {
		d.Docs, err = wordDiffs(ctx, catalog, d.Changes, func(*compare.Change) [2]releases.Build { return [2]releases.Build{d.From, d.To} })
	}
	return d, err
}

// wordDiffs reads only the builds that have a comment's text which is not yet at hand.
func wordDiffs(ctx context.Context, catalog *releases.Catalog, changes []*compare.Change, sides func(*compare.Change) [2]releases.Build) (WordDiffs, error) {
	diffs, texts := WordDiffs{}, map[string]string{"": ""}
	for _, change := range changes {
		if change.Rule != drift.DocChanged {
			continue
		}
		for side, doc := range []string{change.Old.Doc, change.New.Doc} {
			if _, isKnown := texts[doc]; isKnown {
				continue
			}
			comments, err := catalog.Comments(ctx, sides(change)[side])
			if err != nil {
				return nil, err
			}
			if _, isKnown := comments[doc]; !isKnown {
				return nil, errors.New(sides(change)[side].Origin + " has comments that its release does not: name the build itself for --docs")
			}
			for doc, text := range comments {
				texts[doc] = text
			}
		}
		diffs[change] = compare.DiffWords(texts[change.Old.Doc], texts[change.New.Doc])
		change.Words = compare.ChangedWords(diffs[change])
	}
	return diffs, nil
}
