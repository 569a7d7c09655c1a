package jobs

import (
	"context"
	"slices"

	"moddrift/drift"
	"moddrift/internal/lists"
	"moddrift/internal/workspace"
	"moddrift/releases"
)

// A CheckRequest says what to check, and against what.
type CheckRequest struct {
	Places
	// To are BUILDs. With none it is the latest, and for a mod also what its engines admits.
	To []string
	// AlsoEngines holds a mod to what its engines admits even where there is a To.
	AlsoEngines bool
	// SkipsSentences leaves the text of reworded comments unread, which saves reading a build's declarations.
	SkipsSentences bool
	// From is the BUILD that notices count from. If it is empty, each mod and doc has its own.
	From string
	// FindsGaps also lists the events and methods that no doc mentions.
	FindsGaps bool
	// CountsRewordings makes findings of the comments that reviewed releases reworded.
	CountsRewordings bool
	// ListsReviewed puts them in the result's Reviewed, where they count for nothing.
	ListsReviewed bool
	// ShowsDocs counts them too, and fetches their sentences, as is otherwise done only for unreviewed releases.
	ShowsDocs bool
	Fix       FixMode
	// KeepsFiles keeps the whole text around each finding, and not just its lines.
	KeepsFiles bool
}

// A CheckResult is what Check found.
type CheckResult struct {
	Outcome
	Targets  []releases.Build
	Subjects []Subject
	Findings []drift.Finding
	// Reviewed are the rewordings that count for nothing, since their releases have been reviewed.
	Reviewed []Rewording
	// Unreviewed are the known releases, up to the newest target, that have not.
	Unreviewed []string
	Sentences  Sentences
	// Unread counts the members whose changed sentences were wanted, and could not be fetched.
	Unread int
	// Remote are a marketplace's plugins that are not here to check.
	Remote []workspace.Remote
	// IsInstalled is set where the subjects are the plugins on this machine.
	IsInstalled bool
	// Coverage is nil unless it was asked for.
	Coverage *Coverage
	// Fixes is nil unless edits were made or previewed. All else is then of what is left.
	Fixes *Fixes
}

// A SubjectKind tells mods from docs.
type SubjectKind string

// The kinds of subject.
const (
	ModKind SubjectKind = "mod"
	DocKind SubjectKind = "doc"
)

// A Subject is one mod or doc that was checked.
type Subject struct {
	Kind    SubjectKind `json:"kind"`
	Path    string      `json:"path"`
	Name    string      `json:"name,omitzero"`
	Version string      `json:"version,omitzero"`
	// From is the release that notices are counted from.
	From       string `json:"from"`
	FromReason string `json:"fromReason"`
	// Promised counts the releases that it was also held to, because Engines admits them.
	Engines  string `json:"engines,omitzero"`
	Promised int    `json:"enginesReleases,omitzero"`
	drift.Tally
	// Accepted counts the findings that ignore comments took out.
	Accepted int `json:"accepted"`
	// Lost counts the API values that the analysis could not follow.
	Lost       int  `json:"unfollowed"`
	IsComplete bool `json:"complete"`
	// ID is an installed mod's key in Claude Code's settings, and Updates has an entry for each target.
	ID      string   `json:"id,omitzero"`
	Updates []Update `json:"updates,omitempty"`
	// Doc is nil for a mod, and for a doc that could not be read.
	Doc *Freshness `json:"doc,omitzero"`
}

// Check finds what breaks in every mod and doc.
func Check(ctx context.Context, catalog *releases.Catalog, request CheckRequest) (*CheckResult, error) {
	if request.IsInstalled && request.Fix > ListEdits {
		return nil, errFixInstalled
	}
	c, err := newChecker(ctx, catalog, request)
	if err != nil {
		return nil, err
	}
	defer c.workspace.Close()
	c.holdsToEngines = request.AlsoEngines || len(request.To) == 0 && !request.IsInstalled
	results, problems, fixes, err := c.checkAndFix(ctx)
	if err != nil {
		return nil, err
	}
	checked := &CheckResult{Targets: c.builds, Remote: c.workspace.Remote, IsInstalled: request.IsInstalled, Fixes: fixes}
	for _, r := range results {
		r.subject.Tally, r.subject.IsComplete = drift.TallyOf(r.findings), len(r.problems) == 0
		checked.Subjects = append(checked.Subjects, r.subject)
	}
	if request.FindsGaps {
		checked.Coverage = c.coverage(results)
	}
	checked.Findings = drift.Sorted(slices.Concat(lists.Map(results, func(r result) []drift.Finding { return r.findings })...))
	checked.Reviewed = sortedRewordings(slices.Concat(lists.Map(results, func(r result) []Rewording { return r.reviewed })...))
	addShapes(checked.Findings, c.judge.History)
	checked.Outcome = Outcome{problems, drift.TallyOf(checked.Findings).Worst()}
	checked.Unreviewed = unreviewedIn(c.judge.History[:c.newestTarget()+1])
	if !request.SkipsSentences {
		checked.Sentences, checked.Unread = c.readComments(ctx, catalog, checked.Findings)
	}
	return checked, ctx.Err()
}
