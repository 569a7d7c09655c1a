package jobs

import (
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/internal/lists"
	"moddrift/internal/parallel"
	"moddrift/snapshots/advisories"
	"moddrift/surface"
)

// Reviews are what was written about some releases, beyond what their types show.
type Reviews struct {
	// Advisories has the oldest first.
	Advisories []Advisory
	// Additions has, by version, a few sentences on what is new.
	Additions map[string]string
	// Unreviewed are the releases of which nothing has been written yet.
	Unreviewed []string
}

// An Advisory is a change of behaviour, and the release that made it.
type Advisory struct {
	advisories.Advisory
	Version string
}

// Level is the advisory's severity.
func (a Advisory) Level() drift.Severity {
	severity, _ := drift.ParseSeverity(a.Severity) // a test reads every advisory
	return severity
}

func (a Advisory) isUndoneBy(release *surface.Release) bool {
	return a.Until != "" && surface.CompareVersions(a.Until, release.Version) <= 0
}

func reviewsOf(span surface.History) Reviews {
	reviews := Reviews{Additions: map[string]string{}, Unreviewed: unreviewedIn(span)}
	parsed := parallel.Map(span, func(release *surface.Release) advisories.Review {
		review, _ := advisories.Of(release.Version)
		return review
	})
	for i, release := range span {
		if i > 0 && release.Version == span[i-1].Version {
			continue
		}
		review := parsed[i]
		for _, advisory := range review.Advisories {
			reviews.Advisories = append(reviews.Advisories, Advisory{advisory, release.Version})
		}
		if review.Additions != "" {
			reviews.Additions[release.Version] = review.Additions
		}
	}
	return reviews
}

// reviewsBetween covers what differs between two releases, in either order, so it
// leaves out a change that was made and undone between them.
func reviewsBetween(history surface.History, a, b *surface.Release) Reviews {
	first, last := slices.Index(history, a), slices.Index(history, b)
	older, newer := history[min(first, last)], history[max(first, last)]
	// A file may be a second copy of the older release.
	span := slices.DeleteFunc(slices.Clone(history[min(first, last)+1:max(first, last)+1]), func(release *surface.Release) bool {
		return release.Version != "" && release.Version == older.Version
	})
	reviews := reviewsOf(span)
	reviews.Advisories = slices.DeleteFunc(reviews.Advisories, func(advisory Advisory) bool { return advisory.isUndoneBy(newer) })
	return reviews
}

// advisoriesAbout lists those on some members, or on anything under them, release by release.
func advisoriesAbout(span surface.History, paths ...*surface.Path) []Advisory {
	names := lists.Map(paths, (*surface.Path).String)
	versions := slices.Compact(lists.Map(span, func(release *surface.Release) string { return release.Version }))
	return slices.Concat(parallel.Map(versions, func(version string) []Advisory {
		found := advisories.Mentioning(version, func(member string) bool { return isAbout(member, names...) })
		return lists.Map(found, func(advisory advisories.Advisory) Advisory { return Advisory{advisory, version} })
	})...)
}

// about keeps the advisories on a member, or on anything under it.
func about(list []Advisory, path *surface.Path) []Advisory {
	name := path.String()
	return lists.Keep(list, func(advisory Advisory) bool {
		return slices.ContainsFunc(advisory.Members(), func(member string) bool { return isAbout(member, name) })
	})
}

// isAbout reports whether what an advisory says of one member is about any of some others.
func isAbout(member string, wholes ...string) bool {
	plain := member
	if strings.Contains(member, "=") {
		plain = withoutArms(member)
	}
	return slices.ContainsFunc(wholes, func(whole string) bool { return isWithin(member, whole) || isWithin(plain, whole) })
}

func unreviewedIn(span surface.History) (labels []string) {
	for _, release := range span {
		if advisories.IsUnreviewed(release.Version) {
			labels = append(labels, release.Label())
		}
	}
	return slices.Compact(labels)
}
