package jobs

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/internal/lists"
	"moddrift/internal/workspace"
	"moddrift/mods"
	"moddrift/notes/stated"
	"moddrift/releases"
	"moddrift/surface"
)

// A StampResult is what Stamp did, or would do.
type StampResult struct {
	// Outcome is about the files that were behind.
	Outcome
	Target   releases.Build
	IsDryRun bool
	// Files are those that state a tested version.
	Files []FileStamp
	// Mods counts the mods that were checked.
	Mods int
}

// A StampOutcome is what became of a file.
type StampOutcome string

// The outcomes.
const (
	Stamped   StampOutcome = "stamped"
	LeftAlone StampOutcome = "left-alone"
	// Current files name the target already, or a later release.
	Current StampOutcome = "current"
)

// A FileStamp is one file's part.
type FileStamp struct {
	Path    string
	Outcome StampOutcome
	Reason  string
	// Statements are the versions that are older than the target, in order.
	Statements []stated.Statement
	// Records are the older tested versions that tell of one occasion, and never move.
	Records []stated.Statement
	// Findings are those of the file, and of the mod that it speaks for.
	Findings []drift.Finding
}

// A stampable file states a tested version, on behalf of itself or of mods.
type stampable struct {
	standing, records []stated.Statement
	// subjects must all be clean.
	subjects []result
}

// A StampRequest says what to check, and what to do where that is clean.
type StampRequest struct {
	CheckRequest
	IsDryRun bool
	// HasReadAdvisories passes over the warnings that a mod's code behaves differently. They count from
	// the tested version, so a stamp ends them, and only the author can tell that they are dealt with.
	HasReadAdvisories bool
}

// Stamp moves each file's standing "tested on" version to the one target, where check is clean.
func Stamp(ctx context.Context, catalog *releases.Catalog, request StampRequest) (*StampResult, error) {
	request.KeepsFiles = true // for the versions that they state
	c, err := newChecker(ctx, catalog, request.CheckRequest)
	if err != nil {
		return nil, err
	}
	defer c.workspace.Close()
	if len(c.builds) != 1 || c.builds[0].Version == "" {
		return nil, errors.New("stamp needs one build that names its version: give --to once")
	}
	results, problems, err := c.checkAll(ctx)
	if err != nil {
		return nil, err
	}
	stamps := &StampResult{Outcome: Outcome{Problems: problems}, Target: c.builds[0], IsDryRun: request.IsDryRun}
	stamps.Mods = len(lists.Keep(results, func(r result) bool { return r.subject.Kind == ModKind }))
	files := stampables(results)
	for _, file := range slices.SortedFunc(maps.Keys(files), func(a, b workspace.File) int { return strings.Compare(a.Shown(), b.Shown()) }) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		stamp := files[file].plan(file, stamps.Target.Version, request.HasReadAdvisories)
		switch {
		case stamp.Outcome != Stamped:
		case speaksForUncheckedMod(c.workspace, file):
			stamp.Outcome, stamp.Reason = LeftAlone, "the mod beside it was not checked: name its folder"
		case !slices.ContainsFunc(files[file].subjects, func(r result) bool { return r.subject.Kind == ModKind || r.namesAPI }):
			stamp.Outcome, stamp.Reason = LeftAlone, "it names nothing of the mod API, so nothing in it was checked"
		}
		if stamp.Outcome == Stamped && !request.IsDryRun {
			if err := stated.Rewrite(file, stamp.Statements, stamps.Target.Version); err != nil {
				stamps.Problems = append(stamps.Problems, file.Problem(err))
				continue
			}
		}
		unread := lists.Keep(stamp.Findings, func(f drift.Finding) bool { return !request.HasReadAdvisories || !isAdvisoryWarning(f) })
		stamps.Files, stamps.Worst = append(stamps.Files, stamp), max(stamps.Worst, drift.TallyOf(unread).Worst())
	}
	return stamps, nil
}

// stampables gathers the tested versions by file. A README's are those that its
// reading as a doc found, which leaves out samples and changelogs.
func stampables(results []result) map[workspace.File]stampable {
	files, modsIn := map[workspace.File]stampable{}, map[workspace.File][]result{}
	for _, r := range results {
		isMod := r.subject.Kind == ModKind
		if isMod {
			modsIn[r.file] = append(modsIn[r.file], r)
		}
		byFile := map[workspace.File][]stated.Statement{}
		for _, statement := range r.versions {
			if !statement.IsEvidence && (!isMod || !isReadme(statement.File)) {
				byFile[statement.File] = append(byFile[statement.File], statement.Statement)
			}
		}
		for file, statements := range byFile {
			entry := stampable{subjects: append(files[file].subjects, r)}
			entry.standing, entry.records = stated.ToStamp(statements)
			if isReadme(file) {
				entry.subjects = append(entry.subjects, modsIn[file.Folder()]...)
			}
			if len(entry.standing)+len(entry.records) > 0 {
				files[file] = entry
			}
		}
	}
	return files
}

func speaksForUncheckedMod(w *workspace.Workspace, file workspace.File) bool {
	return isReadme(file) && mods.Open(&workspace.Plugin{Folder: file.Folder()}) != nil &&
		!slices.ContainsFunc(w.Plugins, func(plugin *workspace.Plugin) bool { return plugin.Folder == file.Folder() })
}

func (s stampable) plan(file workspace.File, version string, hasReadAdvisories bool) FileStamp {
	isCurrent := func(statement stated.Statement) bool { return surface.CompareVersions(statement.Version, version) >= 0 }
	stamp := FileStamp{Path: file.Shown(), Outcome: Stamped}
	stamp.Statements, stamp.Records = slices.DeleteFunc(s.standing, isCurrent), slices.DeleteFunc(s.records, isCurrent)
	if len(stamp.Statements) == 0 {
		if len(s.standing) > 0 || len(stamp.Records) == 0 {
			stamp.Outcome = Current
			return stamp
		}
		stamp.Outcome, stamp.Reason = LeftAlone, `it has no one standing statement, such as "Tested on Claude Code `+version+`" on a line of its own under the title, or in the comment at the top of a script`
	}
	for _, r := range s.subjects {
		stamp.Findings = append(stamp.Findings, r.findings...)
		subject := "it"
		if r.subject.Kind == ModKind {
			subject = "its mod"
		}
		if slices.ContainsFunc(r.findings, func(f drift.Finding) bool { return f.Severity >= drift.Warning && !isAdvisoryWarning(f) }) {
			stamp.Outcome, stamp.Reason = LeftAlone, subject+" has "+drift.TallyOf(r.findings).String()
		} else if len(r.problems) > 0 {
			stamp.Outcome, stamp.Reason = LeftAlone, subject+" could not be checked in full"
		}
	}
	if count := len(lists.Keep(stamp.Findings, isAdvisoryWarning)); count > 0 && !hasReadAdvisories && stamp.Outcome == Stamped {
		stamp.Outcome = LeftAlone
		stamp.Reason = "a stamp would end " + drift.Count(count, "warning") + " that behaviour has changed: read what changed, then pass --advisories-read"
	}
	return stamp
}

// isAdvisoryWarning takes only those on code, which have an effect. One on a doc marks words that are untrue, and they must be rewritten.
func isAdvisoryWarning(f drift.Finding) bool {
	return f.Rule == drift.BehaviourChanged && f.Severity == drift.Warning && f.Effect != ""
}
