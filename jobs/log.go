package jobs

import (
	"context"
	"moddrift/drift/compare"
	"moddrift/internal/lists"
	"moddrift/releases"
	"moddrift/surface"
	"moddrift/surface/lookup"
	"slices"
	"strings"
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
	reviews, paths := reviewsOf(history), lookup.Find(history, name)
	l = &LogResult{History: history, Advisories: about(reviews.Advisories, paths...), Unreviewed: reviews.Unreviewed}
	for _, path := range paths {
		l.Lives = append(l.Lives, Life{path, lookup.Life(history, path), compare.Log(history, path), about(l.Advisories, path)})
	}
	if l.Lives == nil {
		return nil, unknownMember(history, name)
	}
	if withDocs {
		l.Docs, err = wordDiffs(ctx, catalog, l.Changes(), func(change *compare.Change) [2]releases.Build {
			at := slices.Index(history, history.Find(change.Version))
			return [2]releases.Build{{Release: history[at-1]}, {Release: history[at]}}
		})
	}
	return l, err
}

// about keeps the advisories on some members, or on anything under them.
func about(advisories []Advisory, paths ...*surface.Path) []Advisory {
	return lists.Keep(advisories, func(advisory Advisory) bool {
		return slices.ContainsFunc(advisory.Members(), func(member string) bool {
			return slices.ContainsFunc(paths, func(path *surface.Path) bool { return isAbout(member, path.String()) })
		})
	})
}

// isAbout reports whether what an advisory says of one member is about another.
func isAbout(member, whole string) bool {
	return isWithin(member, whole) || strings.Contains(member, "=") && isWithin(withoutArms(member), whole)
}

// Changes lists those of every member.
func (l *LogResult) Changes() []*compare.Change {
	return slices.Concat(lists.Map(l.Lives, func(life Life) []*compare.Change { return life.Changes })...)
}
