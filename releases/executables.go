package releases

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"moddrift/internal/files"
	"moddrift/releases/builds"
	"moddrift/releases/npm"
	"moddrift/releases/sandbox"
	"moddrift/surface"
)

const (
	// StoreLimitVariable names how many MiB of executables the cache keeps.
	StoreLimitVariable = "MODDRIFT_EXECUTABLES_MIB"
	// DefaultStoreLimit, in MiB, holds about six.
	DefaultStoreLimit = 2048
)

// Executables turns a BUILD into something to run. Unlike Resolve, it needs no declarations.
type Executables struct {
	catalog *Catalog
	store   sandbox.Store
}

// An Executable is a build that can be run, and may have yet to be fetched.
type Executable struct {
	// Version is empty for a tarball, until that is opened.
	Version string
	// Path is empty for a published release.
	Path string
}

// Executables opens the part of the cache that holds them.
func (c *Catalog) Executables() (*Executables, error) {
	e := &Executables{catalog: c, store: sandbox.Store{Limit: DefaultStoreLimit << 20}}
	if setting := os.Getenv(StoreLimitVariable); setting != "" {
		limit, err := strconv.ParseUint(strings.TrimSpace(setting), 10, 32)
		if err != nil {
			return nil, fmt.Errorf("%s must be a number of MiB, such as %d, not %q", StoreLimitVariable, DefaultStoreLimit, setting)
		}
		e.store.Limit = int64(limit) << 20
	}
	if c.CacheFolder != "" {
		e.store.Folder = filepath.Join(c.CacheFolder, "executables", npm.ThisPlatform())
	}
	return e, nil
}

// Folder is where executables are kept.
func (e *Executables) Folder() string { return e.store.Folder }

// Find reads a BUILD. A types folder, a .d.ts or a snapshot stands for the release that it names.
func (e *Executables) Find(ctx context.Context, name string) (Executable, error) {
	kind, word, err := e.catalog.kindOf(name)
	switch {
	case err != nil:
		return Executable{}, err
	case kind == installedName:
		return installedExecutable(ctx)
	case kind == versionName:
		return Executable{Version: word}, nil
	case kind == tagName && word == "latest" && e.catalog.Offline:
		return e.newestHere(ctx)
	case kind == tagName:
		version, err := e.catalog.tagged(ctx, word)
		return Executable{Version: version}, err
	case isTarball(name):
		return Executable{Path: name}, nil
	}
	build, err := builds.Read(ctx, name)
	if err != nil || build.IsExecutable {
		return Executable{build.Version, name}, err
	}
	named, err := e.catalog.fromFile(build, name)
	if err != nil {
		return Executable{}, err
	}
	if !isVersion(named.Version) {
		return Executable{}, fmt.Errorf("%s is not an executable and names no release, so there is nothing to run: name a version, an executable or an npm tarball", name)
	}
	return Executable{Version: named.Version}, nil
}

// Default is the newest build, or the installed one on a machine with no npm.
func (e *Executables) Default(ctx context.Context) (Executable, error) {
	latest, err := e.Find(ctx, "latest")
	if errors.Is(err, npm.ErrMissing) {
		if latest, err = installedExecutable(ctx); err != nil {
			err = fmt.Errorf("%w, and %w", npm.ErrMissing, err)
		}
	}
	if err != nil {
		return latest, fmt.Errorf("cannot tell which release is the newest: %w. Name a build with --to", err)
	}
	return latest, nil
}

// Describe says, for people, how a BUILD came to be that executable. It is empty for a plain version.
func (e *Executables) Describe(name string, found Executable) string {
	switch kind, word, _ := e.catalog.kindOf(name); {
	case kind == versionName:
		return ""
	case kind == pathName:
		return name
	case found.Path != "":
		return "installed"
	case word == "latest" && e.catalog.Offline:
		return "newest here offline"
	default:
		return "npm's " + word
	}
}

func isTarball(path string) bool {
	file, err := files.OpenRegular(os.DirFS(filepath.Dir(path)), filepath.Base(path))
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	_, isTarball := builds.AsTarball(file)
	return isTarball
}

func installedExecutable(ctx context.Context) (Executable, error) {
	build, path, err := builds.ReadInstalled(ctx)
	return Executable{build.Version, path}, err
}

// newestHere is the newest executable on this machine.
func (e *Executables) newestHere(ctx context.Context) (Executable, error) {
	kept := e.kept()
	installed, err := installedExecutable(ctx)
	switch {
	case err == nil && (len(kept) == 0 || surface.CompareVersions(installed.Version, kept[len(kept)-1]) > 0):
		return installed, nil
	case len(kept) > 0:
		return Executable{Version: kept[len(kept)-1]}, nil
	}
	return Executable{}, fmt.Errorf("the cache has no executable, --offline forbids asking npm, and %w", err)
}

func (e *Executables) kept() []string {
	versions := e.store.Versions()
	slices.SortFunc(versions, surface.CompareVersions)
	return versions
}

// Published lists the releases with mods, oldest first: those of the history, and
// any others that npm has listed or the cache holds. It does without npm if that fails.
func (e *Executables) Published(ctx context.Context) []string {
	versions := e.kept()
	history := e.catalog.History()
	for _, release := range history {
		versions = append(versions, release.Version)
	}
	listing, _ := e.catalog.list(ctx, func(npm.Listing) bool { return true })
	for _, version := range listing.Versions {
		if !strings.Contains(version, "-") && surface.CompareVersions(version, e.catalog.shipped.History().Newest().Version) > 0 {
			versions = append(versions, version)
		}
	}
	slices.SortFunc(versions, surface.CompareVersions)
	return slices.Compact(versions)
}

// InReach leaves out the versions that only a download could give, when --offline forbids that.
func (e *Executables) InReach(versions []string) []string {
	if !e.catalog.Offline {
		return versions
	}
	installed, _ := builds.InstalledVersion()
	here := append(e.kept(), installed)
	return slices.DeleteFunc(slices.Clone(versions), func(version string) bool { return !slices.Contains(here, version) })
}

// Open makes an executable ready to run: from its path, the cache, the installed
// Claude Code or npm. Downloading is called before a download.
func (e *Executables) Open(ctx context.Context, executable Executable, downloading func()) (*sandbox.Build, error) {
	if executable.Path == "" {
		if build := e.store.Open(executable.Version); build != nil {
			return build, nil
		}
		executable.Path = installedPathOf(ctx, executable.Version)
	}
	if executable.Path == "" {
		build, err := e.download(ctx, executable.Version, downloading)
		if err != nil {
			return nil, fmt.Errorf("cannot fetch %s: %w", executable.Version, err)
		}
		return build, nil
	}
	build, err := sandbox.Open(ctx, executable.Path)
	if err == nil && build.Version == "" {
		build.Version = executable.Version
	}
	return build, err
}

// installedPathOf is empty unless the installed Claude Code is that version.
func installedPathOf(ctx context.Context, version string) string {
	if hint, _ := builds.InstalledVersion(); hint != version {
		return ""
	}
	if installed, err := installedExecutable(ctx); err == nil && installed.Version == version {
		return installed.Path
	}
	return ""
}

func (e *Executables) download(ctx context.Context, version string, downloading func()) (build *sandbox.Build, err error) {
	c := e.catalog
	switch {
	case surface.CompareVersions(version, surface.FirstDeclared) < 0:
		return nil, fmt.Errorf("it has no mods: name %s or later", surface.FirstDeclared)
	case c.Offline:
		return nil, errors.New("the cache does not have its executable, and --offline forbids asking npm; run once without it")
	case c.history.Find(version) == nil:
		listing, err := c.list(ctx, func(listing npm.Listing) bool { return slices.Contains(listing.Versions, version) })
		if err != nil {
			return nil, err
		}
		if !slices.Contains(listing.Versions, version) {
			return nil, errors.New("your npm registry has no such release" + c.neighbours(version))
		}
	}
	downloading()
	update, finish := c.Progress("Downloading Claude Code " + version)
	defer finish()
	err = npm.DownloadFor(ctx, npm.ThisPlatform(), version, update, func(tarball io.Reader) (err error) {
		build, err = e.store.Add(ctx, version, tarball, c.warnUncached)
		return err
	})
	return build, err
}

// Release is the API of an executable. One that is not in the history is read from the cache, where that saves a download.
func (e *Executables) Release(ctx context.Context, executable Executable) (*surface.Release, error) {
	if known := e.catalog.history.Find(executable.Version); known != nil {
		return known, nil
	}
	name := executable.Path
	if name == "" {
		if name = e.store.Path(executable.Version); !builds.IsWhole(name) {
			name = executable.Version
		}
	}
	build, err := e.catalog.Resolve(ctx, name)
	return build.Release, err
}
