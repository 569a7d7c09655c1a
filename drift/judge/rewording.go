package judge

import (
	"fmt"
	"slices"

	"moddrift/drift"
	"moddrift/internal/lists"
	"moddrift/snapshots/advisories"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

// rewording is the notice on a member whose doc comment has changed, if it has. It is a
// finding of its own, since reports leave it out where a review has said what it means.
func (s *since) rewording() []drift.Finding {
	if s.from >= s.target || !s.then.IsFound() {
		return nil
	}
	docsOn := func(v *lookup.View) []string { return v.Resolve(s.path).Docs() }
	// A comment must have gone, since a new arm brings new ones.
	isRewordedSince := func(release int) bool {
		now := s.now.Docs()
		return now != nil && !lists.All(docsOn(s.view(release)), func(doc string) bool { return slices.Contains(now, doc) })
	}
	start, comment := s.from, &drift.CommentChange{Path: s.path, From: s.History[s.from], To: s.History[s.target]}
	isUnreviewed := func(release *surface.Release) bool { return advisories.IsUnreviewed(release.Version) }
	if i := slices.IndexFunc(s.History[s.from+1:s.target+1], isUnreviewed); i >= 0 && isRewordedSince(s.from+i) {
		start += i
		comment.UnreviewedAfter = s.History[start]
	} else if s.SkipsReviewed || !isRewordedSince(s.from) {
		return nil
	}
	words, largest := drift.Rewording(s.History[start:s.target+1], docsOn)
	member, size := s.view(s.target).Plain(s.path).String(), ""
	if words > 0 {
		size = "(" + drift.Count(words, "word") + ") "
		if s.target > start+1 {
			size = "(" + drift.Count(words, "word") + "), most of all "
		}
	}
	f := drift.Finding{Severity: drift.Notice, Rule: drift.DocChanged, Member: member, Dating: drift.DatingOf(s.History, start+largest), Words: words, Comment: comment}
	if f.Cause = fmt.Sprintf("%s had its doc comment reworded %s%s", member, size, f.Dating); advisories.IsUnreviewed(f.Version) {
		f.Cause += ", which is unreviewed"
	}
	return []drift.Finding{f}
}
