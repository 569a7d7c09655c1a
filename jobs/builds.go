package jobs

import (
	"context"
	"fmt"
	"moddrift/internal/files"
	"moddrift/jobs/typesfolder"
	"moddrift/releases"
	"moddrift/releases/builds"
	"moddrift/snapshots"
	"moddrift/surface"
	"os"
	"path/filepath"
	"regexp"
)

// A SyncResult lists the releases that Sync added.
type SyncResult struct {
	Outcome
	Added []string
}

// Sync adds the releases that the history lacks to a folder of it or, with none, to
// the cache. It tells of each as it comes.
func Sync(ctx context.Context, catalog *releases.Catalog, folder string, progress func(version string)) (*SyncResult, error) {
	result := &SyncResult{}
	added := func(release *surface.Release) {
		result.Added = append(result.Added, release.Version)
		progress(release.Version)
	}
	if folder != "" {
		return result, catalog.SyncFolder(ctx, folder, added)
	}
	return result, catalog.Sync(ctx, added)
}

// A TypesResult is what Types wrote, and what it left as it was.
type TypesResult struct {
	Outcome
	typesfolder.Result
	Build    releases.Build
	HasTools bool
}

// Types writes a BUILD's declarations into a folder.
func Types(ctx context.Context, catalog *releases.Catalog, name, folder string) (*TypesResult, error) {
	if folder == "" {
		return nil, fmt.Errorf("--out is empty: name a folder, such as %s", builds.TypesFolder)
	}
	build, err := catalog.Resolve(ctx, name)
	if err != nil {
		return nil, err
	}
	text, err := catalog.Declarations(ctx, build)
	if err != nil {
		return nil, err
	}
	laid, err := typesfolder.Write(folder, text)
	return &TypesResult{Result: laid, Build: build, HasTools: text.Tools != ""}, err
}

// Snapshot writes a BUILD's surface as JSON into a file or a folder. With neither, it returns the JSON.
func Snapshot(ctx context.Context, catalog *releases.Catalog, name, out string) ([]byte, error) {
	build, err := catalog.Resolve(ctx, name)
	if err != nil {
		return nil, err
	}
	data, err := snapshots.Encode(build.Surface)
	if err != nil || out == "" || out == "-" {
		return data, err
	}
	if info, err := os.Stat(out); err == nil && info.IsDir() || os.IsPathSeparator(out[len(out)-1]) {
		out = filepath.Join(out, filepath.Base(build.Label())+".json")
	}
	return nil, files.WriteOutput(out, data, isSnapshot)
}

// isSnapshot goes by the first fields too, since a damaged snapshot is mended by making it again.
func isSnapshot(text string) bool {
	if regexp.MustCompile(`^\{\s*"schema": *\d+,\s*"version":[^,]*,\s*"toolList"`).MatchString(text) {
		return true
	}
	_, err := snapshots.Decode([]byte(text))
	return err == nil
}
