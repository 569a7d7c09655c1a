package jobs

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"moddrift/internal/files"
	"moddrift/internal/workspace"
	"moddrift/mods/audit"
)

// A counterpart is a place that is audited, and the same place in the earlier version.
type counterpart struct{ now, old string }

// compareAudits fills in what each mod has added. Only that then decides the exit status.
func compareAudits(ctx context.Context, request AuditRequest, result *AuditResult) error {
	places, isFolder, cleanUp, err := findEarlier(ctx, request)
	defer cleanUp()
	if err != nil {
		return err
	}
	var earlier Places
	for _, place := range places {
		if _, err := os.Lstat(place.old); err == nil && !slices.Contains(earlier.Paths, place.old) {
			earlier.Paths = append(earlier.Paths, place.old)
		}
	}
	// What cannot be read of an earlier version makes more count as added, never less.
	old := &AuditResult{}
	if earlier.Paths != nil {
		if old, err = auditAll(ctx, AuditRequest{Places: earlier}); err != nil {
			return err
		}
	}
	if isFolder && len(old.Mods) == 0 {
		return fmt.Errorf("--against: there is no mod in %s; name the earlier version's folder", request.Against)
	}
	for i, before := range pairUp(result.Mods, old.Mods, places, isFolder) {
		mod := &result.Mods[i]
		if mod.Added, mod.IsNew = audit.Added(before, mod.Report), before == nil; len(mod.Added) > 0 {
			result.Worst = audit.Critical
		}
	}
	return nil
}

// findEarlier takes --against as a path if there is one of that name, and else as a git revision.
func findEarlier(ctx context.Context, request AuditRequest) (places []counterpart, isFolder bool, cleanUp func(), err error) {
	paths, cleanUp := request.Paths, func() {}
	if len(paths) == 0 {
		paths = []string{"."}
	}
	if _, err := os.Stat(request.Against); err == nil {
		for _, path := range paths {
			// A pull request could add a folder with the revision's name, and so supply its own earlier version.
			if workspace.IsRevision(ctx, path, request.Against) {
				return nil, false, cleanUp, fmt.Errorf("--against: %[1]s is both a path and a git revision; write ./%[1]s for the path, or %[1]s~0 for the revision", request.Against)
			}
			places = append(places, counterpart{path, request.Against})
		}
		return places, true, cleanUp, nil
	}
	if request.IsInstalled {
		return nil, false, cleanUp, fmt.Errorf("--against: there is no folder %s, and installed plugins have no git revision; name a folder", request.Against)
	}
	files.Sweep(os.TempDir())
	scratch, err := os.MkdirTemp("", files.ScratchPattern())
	if err != nil {
		return nil, false, cleanUp, fmt.Errorf("--against needs a temporary folder: %w", err)
	}
	cleanUp = func() { _ = os.RemoveAll(scratch) }
	for i, path := range paths {
		into := filepath.Join(scratch, strconv.Itoa(i))
		made := os.Mkdir(into, 0o700)
		old, err := workspace.ExportRevision(ctx, path, request.Against, into)
		if err = errors.Join(made, err); err != nil {
			return nil, false, cleanUp, fmt.Errorf("--against: %s is no folder, and cannot be read as a git revision (%w); name either, and fetch the revision if the clone is shallow", request.Against, err)
		}
		places = append(places, counterpart{path, old})
	}
	return places, false, cleanUp, nil
}

// pairUp finds each mod's earlier version: the one in the same place, or else a leftover one with the same name.
// A new mod therefore gains nothing by taking the name of one that is still there.
func pairUp(now, old []ModAudit, places []counterpart, isFolder bool) []*audit.Report {
	if len(now) == 1 && len(old) == 1 && (isFolder || now[0].Name == old[0].Name) {
		return []*audit.Report{old[0].Report}
	}
	paired, byFolder := make([]*audit.Report, len(now)), map[string]ModAudit{}
	for _, mod := range old {
		byFolder[mod.folder] = mod
	}
	for _, place := range places {
		from, to := realPath(place.now), realPath(place.old)
		for i, mod := range now {
			if inside, err := filepath.Rel(from, mod.folder); err == nil && paired[i] == nil && (filepath.IsLocal(inside) || !isFolder) {
				paired[i] = byFolder[filepath.Join(to, inside)].Report
				delete(byFolder, filepath.Join(to, inside))
			}
		}
	}
	byName := map[string]*audit.Report{}
	for _, mod := range old {
		if _, isLeft := byFolder[mod.folder]; isLeft {
			byName[mod.Name] = mod.Report
		}
	}
	for i, mod := range now {
		if paired[i] == nil {
			paired[i] = byName[mod.Name]
			delete(byName, mod.Name)
		}
	}
	return paired
}

func realPath(path string) string {
	path, _ = filepath.Abs(path)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}
