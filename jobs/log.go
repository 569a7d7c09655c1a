package jobs

import (
	"context"
	"fmt"
	"moddrift/drift/compare"
	"moddrift/internal/lists"
	"moddrift/releases"
	"moddrift/surface"
	"moddrift/surface/lookup"
	"slices"
)

// A LogResult is the history of each member that a name can mean.
type LogResult struct {
	Outcome
	History surface.History
	Lives   []Life
	// Docs is nil unless it was asked for.
	Docs WordDiffs
}

// A Life is one member's history.
type Life struct {
	Path *surface.Path
	// Presence has an entry for each release.
	Presence []lookup.Presence
	Changes  []*compare.Change
}

// Log follows a member through the history.
func Log(ctx context.Context, catalog *releases.Catalog, name string, withDocs bool) (l *LogResult, err error) {
	history := catalog.History()
	l = &LogResult{History: history}
	for _, path := range lookup.Find(history, name) {
		l.Lives = append(l.Lives, Life{path, lookup.Life(history, path), compare.Log(history, path)})
	}
	if l.Lives == nil {
		hint := "put it in single quotes if it has a $, and run moddrift sync if it is new"
		if near := lookup.Suggest(history, name); near != "" {
			hint = "did you mean " + near + "?"
		}
		return nil, fmt.Errorf("no known release has a member %q: %s", name, hint)
	}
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
