package surface

import (
	"slices"

	"golang.org/x/mod/semver"

	"moddrift/internal/lists"
)

// A Release is a surface and its place in time.
type Release struct {
	*Surface
	// Published is a date, or empty for a build that was read from a file.
	Published string
	// Follows is the release published just before this one, if that is known.
	Follows string
	// Digest is the SHA-256 of the build's declarations, if that is known.
	Digest string
	// Reworded maps the hash of a comment, as this release words it, to how many
	// of its words this release changed.
	Reworded map[string]int
}

// A History is the known releases, oldest first.
type History []*Release

// Find returns the release with that version, or nil.
func (h History) Find(version string) *Release {
	if i := slices.IndexFunc(h, func(r *Release) bool { return r.Version == version }); i >= 0 {
		return h[i]
	}
	return nil
}

// Newest is the last release.
func (h History) Newest() *Release { return h[len(h)-1] }

// AtOrBefore returns the newest release that is not newer than the version,
// or the oldest release if all are.
func (h History) AtOrBefore(version string) *Release {
	return h[max(0, h.countUpTo(version)-1)]
}

// With returns a history that also holds the release. One with no version is
// taken to be the newest.
func (h History) With(release *Release) History {
	if slices.Contains(h, release) {
		return h
	}
	return slices.Insert(slices.Clone(h), h.countUpTo(release.Version), release)
}

func (h History) countUpTo(version string) int {
	count, _ := slices.BinarySearchFunc(h, version, func(r *Release, version string) int {
		if CompareVersions(r.Version, version) <= 0 {
			return -1
		}
		return 1
	})
	return count
}

// CompareVersions orders versions by semver, with anything else last.
func CompareVersions(a, b string) int {
	left, right := "v"+a, "v"+b
	if semver.IsValid(left) != semver.IsValid(right) {
		return semver.Compare(right, left) // the library puts anything else first
	}
	return semver.Compare(left, right)
}

// Nearest finds the release nearest to a target for which something holds, or -1.
// An earlier one comes first, since that is what the author had.
func (h History) Nearest(target int, holds func(release int) bool) int {
	for i := target - 1; i >= 0; i-- {
		if holds(i) {
			return i
		}
	}
	for i := target; i < len(h); i++ {
		if holds(i) {
			return i
		}
	}
	return -1
}

// Names lists, in order, the members of a section that any release has.
func (h History) Names(section Section) []string {
	var all, last []string
	for _, release := range h {
		if names := release.Names(section); !slices.Equal(names, last) {
			all, last = lists.Union(all, names), names
		}
	}
	return all
}
