package jobs

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/drift/compare"
	"moddrift/internal/files"
	"moddrift/internal/lists"
	"moddrift/releases"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

// Sentences holds what changed in each reworded comment whose text could be had.
type Sentences map[*drift.CommentChange][]compare.Rewrite

// A Rewording is a notice at one of its places. A mod has dozens, which it shares with most others.
type Rewording struct {
	At     files.Position
	notice *drift.Finding
}

// Finding is the notice, at its place.
func (r Rewording) Finding() drift.Finding {
	finding := *r.notice
	finding.At = r.At
	return finding
}

// sortedRewordings keeps once what a file that two mods share gives twice.
func sortedRewordings(all []Rewording) []Rewording {
	order := func(a, b Rewording) int {
		return cmp.Or(a.At.Compare(b.At), strings.Compare(a.notice.Cause, b.notice.Cause))
	}
	slices.SortFunc(all, order)
	return slices.CompactFunc(all, func(a, b Rewording) bool { return order(a, b) == 0 })
}

type rewordingKey struct {
	comment *drift.CommentChange
	targets string
}

// setAsideReviewed takes out the rewordings that need no reading: whatever they mean for a mod, an advisory says.
func (c *checker) setAsideReviewed(r *result) {
	if c.CountsRewordings || c.ShowsDocs {
		return
	}
	for _, f := range lists.Keep(r.findings, drift.Finding.IsReviewedRewording) {
		notice := c.rewordings.Get(rewordingKey{f.Comment, strings.Join(f.Targets, " ")}, func() *drift.Finding { return new(f) })
		r.reviewed = append(r.reviewed, Rewording{f.At, notice})
	}
	// The copy has no room to spare, since it is kept until the report is out.
	r.findings = append([]drift.Finding(nil), slices.DeleteFunc(r.findings, drift.Finding.IsReviewedRewording)...)
}

// readComments finds the changed sentences of the unreviewed rewordings or, if asked, of
// all. The verdict does not rest on them, so those that cannot be fetched are only counted.
func (c *checker) readComments(ctx context.Context, catalog *releases.Catalog, findings []drift.Finding) (sentences Sentences, unread int) {
	type sides struct{ old, new []string }
	var wanted []releases.Comment
	want := func(release *surface.Release, path *surface.Path) []string {
		hashes := lookup.On(release).Resolve(path).Docs()
		for _, hash := range hashes {
			wanted = append(wanted, releases.Comment{Hash: hash, In: c.buildOf(release)})
		}
		return hashes
	}
	changes := map[*drift.CommentChange]sides{}
	for _, f := range findings {
		if _, isSeen := changes[f.Comment]; f.Comment == nil || isSeen {
			continue
		}
		old := f.Comment.UnreviewedAfter
		if c.ShowsDocs {
			old = f.Comment.From
		}
		if old != nil {
			changes[f.Comment] = sides{want(old, f.Comment.Path), want(f.Comment.To, f.Comment.Path)}
		}
	}
	texts, err := catalog.Comments(ctx, wanted)
	if err != nil && ctx.Err() == nil && (!catalog.Offline || c.ShowsDocs) {
		catalog.Warn("going on without the text of reworded comments: " + err.Error())
	}
	isKnown := func(hash string) bool { _, isKnown := texts[hash]; return isKnown }
	textOf := func(hashes []string) string {
		return strings.Join(lists.Map(hashes, func(hash string) string { return texts[hash] }), "\n\n")
	}
	sentences, missing := Sentences{}, map[string]bool{}
	for comment, hashes := range changes {
		if lists.All(hashes.old, isKnown) && lists.All(hashes.new, isKnown) {
			sentences[comment] = compare.DiffSentences(textOf(hashes.old), textOf(hashes.new))
		} else {
			missing[comment.Path.String()] = true
		}
	}
	return sentences, len(missing)
}

// buildOf prefers a build that the user named, which may be a file with its own text.
func (c *checker) buildOf(release *surface.Release) releases.Build {
	for _, build := range append(slices.Clip(c.builds), c.fromBuild) {
		if build.Release == release {
			return build
		}
	}
	return releases.Build{Release: release}
}
