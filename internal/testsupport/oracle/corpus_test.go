package oracle

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"moddrift/internal/workspace"
	"moddrift/jobs"
	"moddrift/releases"
	"moddrift/snapshots"
	"moddrift/surface"
)

const corpus = "../../../testdata/mods"

func shipped(t *testing.T) surface.History {
	t.Helper()
	chain, err := snapshots.Shipped()
	must(t, err)
	return chain.History()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// copyCorpus makes a scratch copy of the mods the working directory.
func copyCorpus(t *testing.T) {
	t.Helper()
	folder := t.TempDir()
	must(t, os.CopyFS(folder, os.DirFS(corpus)))
	t.Chdir(folder)
}

// sourcesIn maps each script under a folder to its text.
func sourcesIn(t *testing.T, folder string) map[string]string {
	t.Helper()
	sources := map[string]string{}
	must(t, filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		if err == nil && workspace.IsSource(path) {
			var data []byte
			data, err = os.ReadFile(path)
			sources[filepath.ToSlash(path)] = string(data)
		}
		return err
	}))
	return sources
}

// offline knows the built-in history alone.
func offline() (*releases.Catalog, error) {
	return releases.Open(releases.Options{Offline: true, Warn: func(string) {}})
}

func usesIn(t *testing.T, folder string) []jobs.ModUses {
	t.Helper()
	catalog, err := offline()
	must(t, err)
	uses, err := jobs.Uses(t.Context(), catalog, jobs.Places{Paths: []string{folder}})
	must(t, err)
	if len(uses.Problems) > 0 {
		t.Fatal(uses.Problems)
	}
	return uses.Mods
}
