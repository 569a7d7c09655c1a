// Package releases turns a BUILD argument into a release, from the shipped
// history, the user's cache, the registry or a file.
package releases

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"moddrift/internal/lazy"
	"moddrift/internal/nesting"
	"moddrift/releases/builds"
	"moddrift/releases/npm"
	"moddrift/snapshots"
	"moddrift/surface"
	"moddrift/surface/declarations"
)

// Options configure a catalog.
type Options struct {
	Offline bool
	// CacheFolder is empty where there is nowhere to keep a cache.
	CacheFolder string
	// Progress starts the display of one download.
	Progress func(label string) (update func(bytes int64), finish func())
	// Warn reports trouble that the run can do without.
	Warn func(message string)
}

// A Catalog knows the published releases.
type Catalog struct {
	Options
	shipped *snapshots.Chain
	cache   snapshots.Cache
	history surface.History
	listing *npm.Listing
	// hasLostCache is set once the user has been told that the cache cannot be written.
	hasLostCache atomic.Bool
	// Builds are fetched two at once, and share the listing and the display of progress.
	listingLock, display sync.Mutex
}

// A Build is a release, and how the run came by it.
type Build struct {
	*surface.Release
	// Origin is for people: "built-in history", "npm's latest", a path.
	Origin string
	// text is set for a build that was read from a file.
	text *declarations.Text
}

func (b Build) String() string { return b.Label() + " (" + b.Origin + ")" }

// Open loads the shipped history and the releases in the cache.
func Open(options Options) (*Catalog, error) {
	shipped, err := snapshots.Shipped()
	if err != nil {
		return nil, fmt.Errorf("the built-in history is damaged (%w): build moddrift again from a clean checkout", err)
	}
	c := &Catalog{Options: options, shipped: shipped, cache: snapshots.Cache(options.CacheFolder), history: shipped.History()}
	for _, version := range c.cache.Versions() {
		if c.history.Find(version) != nil {
			continue
		}
		if release, err := c.cache.Release(shipped, version); err == nil {
			c.history = c.history.With(release)
		} else if stored, err := c.cache.Declarations(version); err == nil {
			// The entry is damaged, or another moddrift made it. One that cannot
			// be made again is fetched, and fails, when it is asked for.
			_, _ = c.add(stored)
		}
	}
	return c, nil
}

// History is every published release that is known here.
func (c *Catalog) History() surface.History { return c.history }

var (
	versionSyntax = lazy.Regexp(`(?i)^(?:v|=)?(\d+\.\d+\.\d+(?:-[0-9a-z.]+)?)(?: \(claude code\))?$`)
	tagSyntax     = lazy.Regexp(`(?i)^[a-z][a-z0-9_-]*$`)
)

// A nameKind is one of the forms of a BUILD.
type nameKind int

const (
	pathName nameKind = iota
	installedName
	versionName
	tagName
)

// kindOf also returns a version or a tag as npm spells it.
func (c *Catalog) kindOf(name string) (kind nameKind, word string, err error) {
	word = strings.ToLower(strings.TrimSpace(name))
	_, statErr := os.Lstat(name)
	match := versionSyntax().FindStringSubmatch(word)
	switch {
	case word == "installed":
		return installedName, word, nil
	case match != nil && (statErr != nil || c.history.Find(match[1]) != nil):
		return versionName, match[1], nil
	case word == "latest" || statErr != nil && tagSyntax().MatchString(word):
		return tagName, word, nil
	case statErr != nil && !strings.ContainsAny(name, `/\`):
		err = fmt.Errorf("%q is not a version (such as %s), an npm tag, \"installed\" or a file that exists", name, c.history.Newest().Version)
	}
	return pathName, word, err
}

// Resolve reads a BUILD: a version, an npm tag, "installed", or a path.
func (c *Catalog) Resolve(ctx context.Context, name string) (Build, error) {
	switch kind, word, err := c.kindOf(name); {
	case err != nil:
		return Build{}, err
	case kind == installedName:
		return c.installed(ctx)
	case kind == versionName:
		return c.version(ctx, word)
	case kind == tagName && word == "latest" && c.Offline:
		return c.newestHere(ctx), nil
	case kind == tagName:
		return c.tag(ctx, word)
	}
	build, err := builds.Read(ctx, name)
	if err != nil {
		return Build{}, err
	}
	return c.fromFile(build, name)
}

// Default is the build to check against when the user names none. It fails
// rather than let a daily job stay green on an old release.
func (c *Catalog) Default(ctx context.Context) (Build, error) {
	build, err := c.Resolve(ctx, "latest")
	if errors.Is(err, npm.ErrMissing) {
		if build, err = c.installed(ctx); err != nil {
			err = fmt.Errorf("%w, and %w", npm.ErrMissing, err)
		}
	}
	if err != nil {
		return build, fmt.Errorf("cannot tell which release is the newest: %w. Name one with --to, or pass --offline to use the newest known here (%s)",
			err, c.history.Newest().Version)
	}
	return build, nil
}

func (c *Catalog) known(release *surface.Release) Build {
	if c.shipped.History().Find(release.Version) != nil {
		return Build{Release: release, Origin: "built-in history"}
	}
	return Build{Release: release, Origin: "from npm"}
}

func (c *Catalog) newestHere(ctx context.Context) Build {
	newest := Build{Release: c.history.Newest(), Origin: "newest known offline"}
	version, isInstalled := builds.InstalledVersion()
	if !isInstalled || version != "" && surface.CompareVersions(version, newest.Version) <= 0 {
		return newest
	}
	installed, err := c.installed(ctx)
	if err != nil {
		c.Warn("passed over the installed Claude Code: " + err.Error())
	} else if surface.CompareVersions(installed.Version, newest.Version) > 0 {
		return installed
	}
	return newest
}

func (c *Catalog) installed(ctx context.Context) (Build, error) {
	build, path, err := builds.ReadInstalled(ctx)
	if err != nil {
		return Build{}, err
	}
	if known := c.history.Find(build.Version); known != nil && known.Digest == digest(build.Main) {
		return Build{Release: known, Origin: "installed", text: &build.Text}, nil
	}
	result, err := c.fromFile(build, path)
	result.Origin = "installed"
	return result, err
}

func (c *Catalog) fromFile(build builds.Build, path string) (Build, error) {
	result := Build{Release: &surface.Release{Surface: build.Snapshot}, Origin: path}
	if build.Snapshot == nil {
		result.Digest = digest(build.Main)
		if known := c.history.Find(build.Version); build.IsExecutable && known != nil && known.Digest != result.Digest {
			return Build{}, fmt.Errorf("%s: its declarations are not those published in %s, so it is damaged or altered; fetch it again, or name that version", path, build.Version)
		}
		for _, known := range slices.Backward(c.history) {
			if build.Version == "" && known.Digest == result.Digest {
				build.Version = known.Version
			}
		}
		resolved, err := c.read(build.Text)
		if err != nil {
			return Build{}, fmt.Errorf("%s: %w", path, err)
		}
		result.Surface, result.text = resolved.Surface, &build.Text
	}
	if known := c.history.Find(result.Version); known != nil {
		result.Published, result.Follows = known.Published, known.Follows
	}
	return result, nil
}

// read resolves declarations, and says what it could not model.
func (c *Catalog) read(text declarations.Text) (*declarations.Resolved, error) {
	if nesting.IsTooDeep(text.Main, false) || nesting.IsTooDeep(text.Tools, false) {
		return nil, fmt.Errorf("the declarations nest more deeply than the limit of %d levels", nesting.Limit)
	}
	resolved, err := declarations.Read(text)
	if err != nil {
		return nil, err
	}
	if names := resolved.Unmodelled(); len(names) > 0 {
		c.Warn(fmt.Sprintf("%s declares types that moddrift cannot resolve, so these are unknown there, in whole or part: %s",
			resolved.Label(), strings.Join(names, ", ")))
	}
	return resolved, nil
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}

// Declarations is a build's text, which is fetched if it is not in the cache.
func (c *Catalog) Declarations(ctx context.Context, build Build) (declarations.Text, error) {
	if build.text != nil {
		return *build.text, nil
	}
	if build.Version == "" {
		return declarations.Text{}, fmt.Errorf("%s is a snapshot with no version, and a snapshot holds no text: name the build itself", build.Origin)
	}
	stored, err := c.fetch(ctx, build.Version)
	return stored.Text, err
}
