package jobs

import (
	"context"
	"slices"

	"moddrift/drift"
	"moddrift/internal/lists"
	"moddrift/internal/workspace"
	"moddrift/releases"
	"moddrift/releases/builds"
)

// An EditResult is what stops a mod from working after an edit. It is empty if nothing does.
type EditResult struct {
	// Folder is the mod's.
	Folder   string
	Errors   []drift.Finding
	Problems []workspace.Problem
	// Target is the release that it was checked against, and Running the user's, if that is known.
	Target, Running string
}

// CheckEdit checks the mod that an edited file is part of. It runs after every edit of any
// file, so it opens the catalog only for a plugin's, and reads no executable.
func CheckEdit(ctx context.Context, openCatalog func() (*releases.Catalog, error), file string) (*EditResult, error) {
	paths := workspace.PathsForEdit(file)
	if paths == nil {
		return &EditResult{}, nil
	}
	catalog, err := openCatalog()
	if err != nil {
		return nil, err
	}
	result := &EditResult{Running: builds.RunningVersion(), Target: catalog.History().Newest().Version}
	if result.Running != "" {
		result.Target = catalog.History().AtOrBefore(result.Running).Version
	}
	checked, err := Check(ctx, catalog, CheckRequest{Places: Places{Paths: paths}, To: []string{result.Target}, AlsoEngines: true, SkipsSentences: true})
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(checked.Subjects, func(s Subject) bool { return s.Kind == ModKind }); i >= 0 { // a plugin need not be a mod
		result.Folder, result.Problems = checked.Subjects[i].Path, checked.Problems
		result.Errors = lists.Keep(checked.Findings, func(f drift.Finding) bool { return f.Severity == drift.Error })
	}
	return result, nil
}
