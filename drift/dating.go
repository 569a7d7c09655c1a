package drift

import (
	"slices"
	"strconv"
	"strings"

	"moddrift/surface"
	"moddrift/surface/lookup"
)

// A Dating says which release made a change.
type Dating struct {
	// Version is the first known release with the change.
	Version string
	// After is set where unknown releases came just before Version, any of which
	// may have made the change. It is the last known release without it.
	After string
}

// String reads on from a verb: "removed in 2.1.307", "removed after 2.1.358, by 2.1.365".
func (d Dating) String() string {
	if d.After != "" {
		return "after " + d.After + ", by " + d.Version
	}
	return "in " + d.Version
}

// DatingOf dates a change that the release at an index is the first to have.
func DatingOf(history surface.History, index int) Dating {
	release := history[index]
	dating := Dating{Version: release.Label()}
	if index == 0 {
		return dating
	}
	if before := history[index-1]; !areNeighbours(before, release) {
		dating.After = before.Label()
	}
	return dating
}

func areNeighbours(before, release *surface.Release) bool {
	if before.Version == release.Version || before.Version != "" && before.Version == release.Follows {
		return true
	}
	if base, _, isPrerelease := strings.Cut(before.Version, "-"); isPrerelease {
		return base == release.Version
	}
	patchAt := strings.LastIndexByte(before.Version, '.') + 1
	patch, err := strconv.Atoi(before.Version[patchAt:])
	return err == nil && before.Version[:patchAt]+strconv.Itoa(patch+1) == release.Version
}

// Rewording adds up the words that each release after the first changed in some
// comments, given by their hashes, and finds the release that changed the most.
func Rewording(history surface.History, docsOn func(*lookup.View) []string) (total, largest int) {
	docs, most := lookup.Across(history, docsOn), -1
	for i := 1; i < len(docs); i++ {
		words := 0
		for _, doc := range docs[i] {
			if !slices.Contains(docs[i-1], doc) {
				words += history[i].Reworded[doc]
			}
		}
		if total += words; words >= most && !slices.Equal(docs[i-1], docs[i]) {
			most, largest = words, i
		}
	}
	return total, largest
}
