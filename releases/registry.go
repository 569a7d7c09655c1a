package releases

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"moddrift/releases/builds"
	"moddrift/releases/npm"
	"moddrift/snapshots"
	"moddrift/surface"
)

const (
	listingFile = "registry.json"
	listingLife = time.Hour
)

// list returns the registry's listing: from the cache if that is fresh and
// good enough, else from npm.
func (c *Catalog) list(ctx context.Context, isEnough func(npm.Listing) bool) (npm.Listing, error) {
	c.listingLock.Lock()
	defer c.listingLock.Unlock()
	if c.listing != nil {
		return *c.listing, nil
	}
	var listing npm.Listing
	data, age, err := c.cache.Read(listingFile)
	isFresh := c.Offline || 0 <= age && age < listingLife
	if err == nil && isFresh && json.Unmarshal(data, &listing) == nil && isEnough(listing) {
		return listing, nil
	}
	if c.Offline {
		return listing, ErrOffline
	}
	if listing, err = npm.List(ctx); err != nil {
		return listing, err
	}
	listing.Versions = slices.DeleteFunc(listing.Versions, func(version string) bool { return !isVersion(version) })
	slices.SortFunc(listing.Versions, surface.CompareVersions)
	c.listing = &listing
	if len(data) > 0 && !bytes.HasPrefix(data, []byte(`{"versions":[`)) { // the cache may be a folder with other uses
		err = fmt.Errorf("%s in %s is not moddrift's", listingFile, c.CacheFolder)
	} else if data, err = json.Marshal(listing); err == nil {
		err = c.cache.Write(listingFile, data)
	}
	c.warnUncached(err)
	return listing, nil
}

// ErrOffline is the failure to get what only npm has.
var ErrOffline = errors.New("the cache does not have it, and --offline forbids asking npm")

// isVersion keeps anything else out of file names and npm's command line.
func isVersion(text string) bool {
	match := versionSyntax().FindStringSubmatch(text)
	return match != nil && match[1] == text
}

func (c *Catalog) warnUncached(err error) {
	if err != nil && !c.hasLostCache.Swap(true) {
		c.Warn(err.Error() + "; going on without the cache, which MODDRIFT_CACHE moves")
	}
}

// tagged is the version that an npm tag names.
func (c *Catalog) tagged(ctx context.Context, tag string) (string, error) {
	listing, err := c.list(ctx, func(listing npm.Listing) bool { return isVersion(listing.Tags[tag]) })
	if err != nil {
		return "", fmt.Errorf("cannot look up the npm tag %q: %w", tag, err)
	}
	if !isVersion(listing.Tags[tag]) {
		return "", fmt.Errorf("%q is neither a file nor a tag in your npm registry, which has: %s",
			tag, strings.Join(slices.Sorted(maps.Keys(listing.Tags)), ", "))
	}
	return listing.Tags[tag], nil
}

func (c *Catalog) tag(ctx context.Context, tag string) (Build, error) {
	version, err := c.tagged(ctx, tag)
	if err != nil {
		return Build{}, err
	}
	build, err := c.version(ctx, version)
	build.Origin = "npm's " + tag
	return build, err
}

func (c *Catalog) version(ctx context.Context, version string) (Build, error) {
	release := c.history.Find(version)
	if release == nil {
		stored, err := c.fetch(ctx, version)
		if err == nil {
			release, err = c.add(stored)
		}
		if err != nil {
			return Build{}, err
		}
	}
	return c.known(release), nil
}

// fetch returns a published build's declarations, downloading them only once.
func (c *Catalog) fetch(ctx context.Context, version string) (stored snapshots.Declarations, err error) {
	if !isVersion(version) {
		return stored, fmt.Errorf("%q is not a version", version)
	}
	if stored, err := c.cache.Declarations(version); err == nil {
		return stored, nil
	}
	if surface.CompareVersions(version, surface.FirstDeclared) < 0 {
		return stored, fmt.Errorf("%s embeds no mod declarations: name %s or later", version, surface.FirstDeclared)
	}
	listing, err := c.list(ctx, func(listing npm.Listing) bool { return slices.Contains(listing.Versions, version) })
	if err == nil && c.Offline {
		err = ErrOffline
	}
	at := slices.Index(listing.Versions, version)
	switch {
	case err != nil && c.history.Find(version) != nil:
		return stored, fmt.Errorf("cannot fetch the text of %s's declarations: %w", version, err)
	case err != nil:
		return stored, fmt.Errorf("cannot fetch %s: %w%s", version, err, c.neighbours(version))
	case at < 0:
		return stored, fmt.Errorf("your npm registry has no Claude Code %s%s", version, c.neighbours(version))
	case at > 0:
		stored.Follows = listing.Versions[at-1]
	}
	stored.Published, _, _ = strings.Cut(listing.Time[version], "T")
	update, finish := c.showDownload(version)
	err = npm.Download(ctx, version, update, func(tarball io.Reader) (err error) {
		stored.Text, err = builds.ReadTarball(ctx, tarball)
		return err
	})
	finish()
	if err == nil && stored.Version != version {
		err = fmt.Errorf("npm delivered %q instead", stored.Version)
	}
	if err != nil {
		return stored, fmt.Errorf("cannot fetch %s: %w", version, err)
	}
	c.warnUncached(c.cache.PutDeclarations(stored))
	return stored, nil
}

// neighbours suggests the known releases on either side of a version.
func (c *Catalog) neighbours(version string) string {
	at := slices.Index(c.history, c.history.AtOrBefore(version))
	if at == len(c.history)-1 {
		return "; did you mean " + c.history[at].Version + ", the newest known here?"
	}
	return "; did you mean " + c.history[at].Version + " or " + c.history[at+1].Version + "?"
}
