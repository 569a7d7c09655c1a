package jobs

import (
	"context"
	"slices"

	"moddrift/drift/compare"
	"moddrift/internal/lists"
	"moddrift/internal/parallel"
	"moddrift/releases"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

// A LogResult is the history of each member that a name can mean.
type LogResult struct {
	Outcome
	History surface.History
	Lives   []Life
	// Advisories are those of all the lives, each once.
	Advisories []Advisory
	Unreviewed []string
	// Docs is nil unless it was asked for.
	Docs WordDiffs
}

// A Life is one member's history.
type Life struct {
	Path *surface.Path
	// Presence has an entry for each release.
	Presence   []lookup.Presence
	Changes    []*compare.Change
	Advisories []Advisory
}

// Log follows a member through the history.
func Log(ctx context.Context, catalog *releases.Catalog, name string, withDocs bool) (l *LogResult, err error) {
	history := catalog.History()
	paths := lookup.Find(history, name)
	if paths == nil {
		return nil, unknownMember(history, name)
	}
	l = &LogResult{History: history, Advisories: advisoriesAbout(history, paths...), Unreviewed: unreviewedIn(history)}
	l.Lives = parallel.Map(paths, func(path *surface.Path) Life {
		return Life{path, lookup.Life(history, path), compare.Log(history, path), about(l.Advisories, path)}
	})
	if withDocs {
		l.Docs, err = wordDiffs(ctx, catalog, l.Changes(), func(change *compare.Change) [2]releases.Build {
			at := slices.Index(history, history.Find(change.Version))
			return [2]releases.Build{{Release: history[at-1]}, {Release: history[at]}}
		})
	}
	return l, err
}

// Changes lists those of every member.
func (l *LogResult) Changes() []*compare.Change {
	return slices.Concat(lists.Map(l.Lives, func(life Life) []*compare.Change { return life.Changes })...)
}
