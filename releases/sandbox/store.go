package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"moddrift/internal/files"
	"moddrift/internal/lazy"
	"moddrift/releases/builds"
)

// A Store keeps executables between runs, each in a file named by its version.
//
// Runs share it with no lock. A file appears whole or not at all, and each run
// holds what it is using by a hard link of its own, so that another may evict it.
type Store struct {
	// Folder is empty where there is nowhere to keep anything.
	Folder string
	// Limit is how many bytes are kept. The least recently used go first.
	Limit int64
}

// Path is where a version is kept, if it is.
func (s Store) Path(version string) string { return filepath.Join(s.Folder, version) }

// Versions lists what is kept, the most recently used first.
func (s Store) Versions() (versions []string) {
	for _, info := range s.kept() {
		versions = append(versions, info.Name())
	}
	return versions
}

var versionName = lazy.Regexp(`^\d+\.\d+\.\d+(?:-[0-9a-z.]+)?$`)

func (s Store) kept() (kept []fs.FileInfo) {
	entries, _ := os.ReadDir(s.Folder)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() && versionName().MatchString(entry.Name()) {
			kept = append(kept, info)
		}
	}
	slices.SortFunc(kept, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	return kept
}

// Open returns nil for a version that is not kept, or is damaged.
func (s Store) Open(version string) *Build {
	path, err := realPath(s.Path(version))
	if s.Folder == "" || err != nil {
		return nil
	}
	build, err := newScratchBuild(s.Folder)
	if err != nil || os.Link(path, build.executable) != nil {
		build.executable = path // a store that is read-only, which no run evicts from
	}
	if build.Version = version; !builds.IsWhole(build.executable) {
		build.Close()
		return nil
	}
	_ = os.Chtimes(path, time.Time{}, time.Now())
	if build.executable != path {
		s.trim() // the limit may have been lowered
	}
	return build
}

// Add unpacks a version's tarball, and keeps the executable. If that cannot be
// kept, notKept is told why, and the build still runs.
func (s Store) Add(ctx context.Context, version string, tarball io.Reader, notKept func(error)) (*Build, error) {
	parent, unwritable := s.Folder, s.checkWritable()
	if unwritable != nil {
		parent = os.TempDir()
	}
	build, err := unpack(ctx, tarball, parent)
	if err != nil {
		return nil, err
	}
	if build.Version != version {
		build.Close()
		return nil, fmt.Errorf("npm delivered %q instead", build.Version)
	}
	if unwritable != nil {
		notKept(unwritable)
	} else if err := s.keep(build); err != nil {
		notKept(fmt.Errorf("cannot write %s: %w", s.Path(version), files.Cause(err)))
	}
	return build, nil
}

func (s Store) checkWritable() error {
	if s.Folder == "" {
		return errors.New("there is no folder for a cache")
	}
	if err := os.MkdirAll(s.Folder, 0o755); err != nil {
		return fmt.Errorf("cannot write %s: %w", s.Folder, files.Cause(err))
	}
	scratch, err := os.MkdirTemp(s.Folder, files.ScratchPattern())
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", s.Folder, files.Cause(err))
	}
	return os.Remove(scratch)
}

func (s Store) keep(build *Build) error {
	file, err := os.Open(build.executable)
	if err != nil {
		return err
	}
	// A link cannot replace a damaged file, but a rename can.
	spare := build.executable + ".kept"
	if err := cmp.Or(file.Sync(), file.Close(), os.Link(build.executable, spare)); err != nil {
		return err
	}
	defer s.trim()
	return os.Rename(spare, s.Path(build.Version))
}

func (s Store) trim() {
	var total int64
	for _, info := range s.kept() {
		if total += info.Size(); total > s.Limit {
			_ = os.Remove(s.Path(info.Name()))
		}
	}
}
