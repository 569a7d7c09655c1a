package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/drift/compare"
	"moddrift/internal/lists"
	"moddrift/jobs"
	"moddrift/snapshots/advisories"
	"moddrift/surface"
)

// A topic is one section of the release notes that diff and log print.
type topic int

// The topics, in order.
const (
	breaking topic = iota
	mayBreak
	behaviour
	additions
	other
	reworded
	topicCount
)

var topicTitles = [topicCount]string{"Breaks mods", "May break some mods", "Behaves differently", "New", "Other changes", "Reworded doc comments"}

func topicOf(change *compare.Change) topic {
	switch {
	case change.Severity == drift.Error:
		return breaking
	case change.Severity == drift.Warning:
		return mayBreak
	case change.Rule == drift.Added || change.Rule == drift.ValueAdded:
		return additions
	case change.Rule == drift.DocChanged:
		return reworded
	}
	return other
}

func isReviewedRewording(change *compare.Change) bool {
	return change.Rule == drift.DocChanged && !advisories.IsUnreviewed(change.Version)
}

// releaseNotes are changes and reviews, sorted for reading.
type releaseNotes struct {
	history surface.History
	docs    jobs.WordDiffs
	// date is called on the changes whose releases are needed.
	date func([]*compare.Change)
	// isUndoing is set where the changes lead back to an older release.
	isUndoing bool
	topics    [topicCount]struct {
		changes    []*compare.Change
		advisories []jobs.Advisory
		// prose is by version.
		prose map[string]string
	}
	// leftOut counts the rewordings that a review accounts for.
	leftOut int
}

// add sorts what changed into topics. A reviewed release's rewordings are left out, unless all is asked for, or their words.
func (n *releaseNotes) add(changes []*compare.Change, reviews jobs.Reviews, showsAll bool) *releaseNotes {
	for _, change := range changes {
		t := topicOf(change)
		n.topics[t].changes = append(n.topics[t].changes, change)
	}
	all := n.topics[reworded].changes
	var shown []*compare.Change
	isUnreviewed := func(release *surface.Release) bool { return advisories.IsUnreviewed(release.Label()) }
	if showsAll = showsAll || n.docs != nil; showsAll || len(all) > 0 && slices.ContainsFunc(n.history, isUnreviewed) {
		n.date(all)
		shown = lists.Keep(all, func(change *compare.Change) bool { return showsAll || !isReviewedRewording(change) })
	}
	slices.SortStableFunc(shown, func(a, b *compare.Change) int { return b.Words - a.Words })
	n.topics[reworded].changes, n.leftOut = shown, len(all)-len(shown)
	slices.SortStableFunc(n.topics[additions].changes, func(a, b *compare.Change) int { return prominence(a) - prominence(b) })
	n.topics[behaviour].advisories = worstAdvisoryFirst(reviews.Advisories)
	if !n.isUndoing {
		n.topics[additions].prose = reviews.Additions
	}
	return n
}

func worstAdvisoryFirst(list []jobs.Advisory) []jobs.Advisory {
	return slices.SortedStableFunc(slices.Values(list), func(a, b jobs.Advisory) int { return int(b.Level()) - int(a.Level()) })
}

// prominence puts first what readers look for first: new events and methods.
func prominence(change *compare.Change) int {
	switch path := change.Path; {
	case change.Rule == drift.Added && (path.IsMethod() || path.Op == surface.Root && path.Section == surface.Events):
		return 0
	case path.Start().Section == surface.Exports || path.Start().Section == surface.Tools:
		return 2
	}
	return 1
}

func (n *releaseNotes) count(t topic) int {
	return len(n.topics[t].changes) + len(n.topics[t].advisories)
}

// tally is empty if there is nothing to list.
func (n *releaseNotes) tally() string {
	nouns := [topicCount][2]string{
		{"breaking change", ""}, {"change", " that may break a mod"}, {"change", " of behaviour"}, {"addition", ""}, {"other change", ""}, {"reworded comment", ""},
	}
	var counts []string
	for t := range topicCount {
		if count := n.count(t); count > 0 {
			counts = append(counts, drift.Count(count, nouns[t][0])+nouns[t][1])
		}
	}
	return strings.Join(counts, ", ")
}

// A releasePart is what one release did under one topic.
type releasePart struct {
	heading    string
	prose      string
	advisories []jobs.Advisory
	changes    []*compare.Change
}

// byRelease splits a topic, newest first, with at most limit of its changes.
func (n *releaseNotes) byRelease(t topic, limit int) (ordered []*releasePart) {
	parts := map[string]*releasePart{}
	partOf := func(version string) *releasePart {
		if parts[version] == nil {
			parts[version] = &releasePart{heading: n.headingOf(version)}
		}
		return parts[version]
	}
	for version, prose := range n.topics[t].prose {
		partOf(version).prose = strings.TrimSpace(prose)
	}
	for _, advisory := range n.topics[t].advisories {
		part := partOf(advisory.Version)
		part.advisories = append(part.advisories, advisory)
	}
	shown := n.topics[t].changes[:min(limit, len(n.topics[t].changes))]
	n.date(shown)
	for _, change := range shown {
		part := partOf(change.Version)
		part.changes = append(part.changes, change)
	}
	for _, version := range slices.SortedFunc(maps.Keys(parts), func(a, b string) int { return cmp.Or(surface.CompareVersions(b, a), strings.Compare(a, b)) }) {
		ordered = append(ordered, parts[version])
	}
	return ordered
}

// headingOf is such as "2.1.307 (2026-10-22)".
func (n *releaseNotes) headingOf(label string) string {
	at := slices.IndexFunc(n.history, func(release *surface.Release) bool { return release.Label() == label })
	heading := strings.TrimPrefix(drift.DatingOf(n.history, at).String(), "in ")
	if date := n.history[at].Published; date != "" {
		heading += " (" + date + ")"
	}
	if n.isUndoing {
		return "Undoing " + heading
	}
	return heading
}

// foldedLines is how many of the lesser changes of a topic are shown in folded text.
const foldedLines = 10

// writeText leaves out the headings of releases if the notes are of just one.
func (n *releaseNotes) writeText(out *Writer, isOneRelease, folds bool) {
	for t := range topicCount {
		limit := len(n.topics[t].changes)
		if folds && t > behaviour && (t != reworded || n.docs == nil) && limit > foldedLines+1 {
			limit = foldedLines
		}
		parts := n.byRelease(t, limit)
		if len(parts) == 0 {
			continue
		}
		title := topicTitles[t]
		if n.count(t) > 0 { // else it has only prose
			title += fmt.Sprintf(" (%d)", n.count(t))
		}
		out.line(out.bold(title))
		for _, part := range parts {
			if !isOneRelease {
				out.line(" ", Plain(part.heading))
			}
			if part.prose != "" {
				out.line("  ", Plain(part.prose))
			}
			for _, advisory := range part.advisories {
				out.advisory(advisory, n.isUndoing)
			}
			for _, change := range part.changes {
				out.change(change, n.docs)
			}
		}
		if folded := len(n.topics[t].changes) - limit; folded > 0 {
			out.line(out.faint(fmt.Sprintf("  and %d more, which --all lists", folded)))
		}
		out.line()
	}
}

func (n *releaseNotes) writeMarkdown(out *Writer, isOneRelease bool) {
	for t := range topicCount {
		for i, part := range n.byRelease(t, len(n.topics[t].changes)) {
			if i == 0 {
				out.line("\n## ", topicTitles[t])
			}
			if !isOneRelease {
				out.line("\n### ", markdownText(part.heading))
			}
			if part.prose != "" {
				out.line("\n", markdownProse(part.prose))
			}
			if len(part.advisories)+len(part.changes) > 0 {
				out.line()
			}
			for _, advisory := range part.advisories {
				out.advisoryItem(advisory, n.isUndoing)
			}
			for _, change := range part.changes {
				out.changeItem(change, "", n.docs)
			}
		}
	}
}
