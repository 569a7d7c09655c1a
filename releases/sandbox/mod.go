package sandbox

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"moddrift/internal/files"
	"moddrift/internal/lazy"
	"moddrift/internal/workspace"
)

// Limits on what is copied, far above any real mod.
const (
	maxModBytes = 512 << 20
	maxModFiles = 50_000
)

// A Mod is a mod that has been copied, ready for any number of builds.
type Mod struct {
	scratch string
	// whole has the mod's own tests, and forLoading has the load test in their place.
	whole, forLoading modCopy
	hasTests          bool
	// madeUpOptions are the required options that the load test gives a value.
	madeUpOptions []string
}

type modCopy struct{ folder, original string }

func (c modCopy) path(name string) string { return filepath.Join(c.folder, filepath.FromSlash(name)) }

func (c modCopy) withOwnPaths(text string) string {
	inside := c.original + "/"
	if c.original == "." {
		inside = ""
	}
	return strings.NewReplacer(c.folder+"/", inside, c.folder, c.original).Replace(text)
}

// Copy copies the mod in a folder, without any of the folders to leave out that
// are inside it. Close removes the copy.
func Copy(ctx context.Context, folder string, leaveOut ...string) (*Mod, error) {
	files.Sweep(os.TempDir())
	scratch, err := newScratchFolder()
	if err != nil {
		return nil, err
	}
	mod := &Mod{scratch: scratch}
	if err := mod.copyFrom(ctx, folder, leaveOut); err != nil {
		mod.Close()
		return nil, fmt.Errorf("cannot copy %s: %w", folder, err)
	}
	return mod, nil
}

// Close removes the copy.
func (m *Mod) Close() { _ = os.RemoveAll(m.scratch) }

func (m *Mod) copyFrom(ctx context.Context, folder string, leaveOut []string) error {
	resolved, err := realPath(folder)
	if err != nil {
		return files.Cause(err)
	}
	// No read through the root can leave the folder, whatever its links say.
	root, err := os.OpenRoot(resolved)
	if err != nil {
		return files.Cause(err)
	}
	defer func() { _ = root.Close() }()
	// A mod with no manifest is named after its folder.
	name, original := filepath.Base(resolved), filepath.ToSlash(filepath.Clean(folder))
	m.whole = modCopy{filepath.Join(m.scratch, "whole", name), original}
	m.forLoading = modCopy{filepath.Join(m.scratch, "load", name), original}
	c := copier{Mod: m, from: root}
	for _, other := range leaveOut {
		if other, err := realPath(other); err == nil {
			c.leaveOut = append(c.leaveOut, other)
		}
	}
	if err := c.copyFolder(ctx, "."); err != nil {
		return err
	}
	for i := 0; c.needsPackages && i < len(c.packageFolders); i++ {
		if err := c.copyFolder(ctx, c.packageFolders[i]); err != nil {
			return err
		}
	}
	return m.addLoadTest()
}

type copier struct {
	*Mod
	from        *os.Root
	leaveOut    []string
	size, count int
	// A mod cannot import a package by name, so node_modules, which can be huge,
	// is copied only if the mod has a path into one.
	packageFolders []string
	needsPackages  bool
}

var (
	testFile = lazy.Regexp(`\.test\.[cm]?[jt]sx?$`)
	// A build would fail such a test for its import alone.
	otherTestRunner = lazy.Regexp(`(?m)^(?:import\b.*|\})\s*from\s*['"](?:vitest|bun:test|node:test|@jest/globals)['"]`)
)

func (c *copier) copyFolder(ctx context.Context, start string) error {
	return fs.WalkDir(c.from.FS(), start, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case ctx.Err() != nil:
			return ctx.Err()
		case entry.IsDir() && name != start && entry.Name() == "node_modules":
			c.packageFolders = append(c.packageFolders, name)
			return fs.SkipDir
		case entry.IsDir() && name != start && c.isLeftOut(name):
			return fs.SkipDir
		case entry.IsDir():
			err = errors.Join(os.MkdirAll(c.whole.path(name), 0o700), os.MkdirAll(c.forLoading.path(name), 0o700))
		case entry.Type() == fs.ModeSymlink:
			err = c.copyLink(name)
		case entry.Type().IsRegular():
			err = c.copyFile(name, entry)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", name, files.Cause(err))
		}
		return nil
	})
}

// isLeftOut is also true of moddrift's own scratch folders, since the temporary folder may be in the mod.
func (c *copier) isLeftOut(folder string) bool {
	name := path.Base(folder)
	return name == ".git" || strings.HasPrefix(name, ".moddrift-") || slices.Contains(c.leaveOut, filepath.Join(c.from.Name(), folder))
}

// copyLink keeps a link to a place in the mod. Any other is left out: a build refuses to load through it too.
func (c *copier) copyLink(name string) error {
	target, err := filepath.EvalSymlinks(filepath.Join(c.from.Name(), name))
	if err == nil {
		target, err = filepath.Rel(c.from.Name(), target)
	}
	if err != nil || !filepath.IsLocal(target) {
		return nil
	}
	if target, err = filepath.Rel(path.Dir(name), target); err != nil {
		return err
	}
	if err := os.Symlink(target, c.whole.path(name)); err != nil || c.noteTest(name) {
		return err
	}
	return os.Symlink(target, c.forLoading.path(name))
}

func (c *copier) copyFile(name string, entry fs.DirEntry) error {
	info, err := entry.Info()
	if err != nil {
		return err
	}
	c.size += int(info.Size())
	if c.count++; c.size > maxModBytes || c.count > maxModFiles {
		return fmt.Errorf("the mod is over the limit of %d MiB or %d files; give it a folder of its own", maxModBytes>>20, maxModFiles)
	}
	data, err := c.from.ReadFile(name)
	if err != nil {
		return err
	}
	if testFile().MatchString(name) && otherTestRunner().Match(data) {
		return nil
	}
	if workspace.IsSource(name) || name == workspace.ManifestFile || path.Base(name) == path.Base(workspace.HooksFile) {
		c.needsPackages = c.needsPackages || bytes.Contains(data, []byte("node_modules/"))
	}
	mode := info.Mode().Perm() | 0o600
	if err := os.WriteFile(c.whole.path(name), data, mode); err != nil || c.noteTest(name) {
		return err
	}
	return os.WriteFile(c.forLoading.path(name), data, mode)
}

func (c *copier) noteTest(name string) (isTest bool) {
	isTest = testFile().MatchString(name)
	c.hasTests = c.hasTests || isTest
	return isTest
}
