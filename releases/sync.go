package releases

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"moddrift/drift"
	"moddrift/drift/compare"
	"moddrift/internal/files"
	"moddrift/releases/npm"
	"moddrift/snapshots"
	"moddrift/surface"
	"moddrift/surface/declarations"
)

// Sync adds to the cache every release that the history lacks. Each is stored
// as it comes, so a run that is stopped loses at most one download.
func (c *Catalog) Sync(ctx context.Context, added func(*surface.Release)) error {
	missing, err := c.missingFrom(ctx, c.history)
	if err != nil {
		return err
	}
	var failures []error
	for _, version := range missing {
		stored, err := c.fetchWithPredecessor(ctx, version)
		var release *surface.Release
		if err == nil {
			release, err = c.add(stored)
		}
		if err == nil && !c.isKept(version) {
			return fmt.Errorf("cannot keep %s: point MODDRIFT_CACHE at a writable folder with room", version)
		}
		if err == nil {
			added(release)
			c.recountAfter(version)
		} else if failures = append(failures, err); ctx.Err() != nil {
			break
		}
	}
	return errors.Join(failures...)
}

func (c *Catalog) isKept(version string) bool {
	_, err := c.cache.Declarations(version)
	return err == nil
}

// recountAfter makes the next release again if it was fetched first, when there
// was no text to count its reworded words against.
func (c *Catalog) recountAfter(version string) {
	for _, release := range c.history {
		if release.Follows != version || c.shipped.History().Find(release.Version) != nil {
			continue
		}
		if stored, err := c.cache.Declarations(release.Version); err == nil {
			_, _ = c.add(stored) // the entry that is there lacks only the counts
		}
	}
}

// SyncFolder is Sync for a folder of deltas, such as the one that moddrift ships.
func (c *Catalog) SyncFolder(ctx context.Context, folder string, added func(*surface.Release)) error {
	existing, err := snapshots.Open(os.DirFS(folder))
	if err != nil {
		return fmt.Errorf("%s: %w; remove that file and the ones after it if they are a damaged history, or else name another folder", folder, err)
	}
	missing, err := c.missingFrom(ctx, existing.History())
	if err != nil || len(missing) == 0 {
		return err
	}
	if history := existing.History(); len(history) > 0 && surface.CompareVersions(missing[0], history.Newest().Version) < 0 {
		return fmt.Errorf("%s lacks %s, and each file builds on the one before: remove the later ones, and run this again", folder, missing[0])
	}
	for _, version := range missing {
		stored, err := c.fetchWithPredecessor(ctx, version)
		if err != nil {
			return err
		}
		release, delta, err := c.resolve(stored, existing)
		if err == nil {
			// The history lacks this release, so a file of its name is someone else's.
			path := filepath.Join(folder, version+snapshots.DeltaExtension)
			err = errors.Join(existing.Append(delta), files.WriteOutput(path, delta, func(string) bool { return false }))
		}
		if err != nil {
			return err
		}
		added(release)
	}
	return nil
}

func (c *Catalog) missingFrom(ctx context.Context, history surface.History) ([]string, error) {
	if c.Offline {
		return nil, errors.New("sync asks npm for new releases, which --offline forbids")
	}
	listing, err := c.list(ctx, func(npm.Listing) bool { return false })
	if err != nil {
		return nil, fmt.Errorf("cannot list the releases: %w", err)
	}
	return slices.DeleteFunc(slices.Clone(listing.Versions), func(version string) bool {
		return history.Find(version) != nil || surface.CompareVersions(version, surface.FirstDeclared) < 0
	}), nil
}

// fetchWithPredecessor also caches the release before, for counting reworded words.
func (c *Catalog) fetchWithPredecessor(ctx context.Context, version string) (snapshots.Declarations, error) {
	stored, err := c.fetch(ctx, version)
	if err == nil && stored.Follows != "" && surface.CompareVersions(stored.Follows, surface.FirstDeclared) >= 0 {
		if _, err := c.fetch(ctx, stored.Follows); ctx.Err() != nil {
			return stored, ctx.Err() // the next run will have the counts
		} else if err != nil {
			c.Warn(fmt.Sprintf("%s will have no counts of reworded words: %v", version, err))
		}
	}
	return stored, err
}

// add puts a fetched release into the history and the cache.
func (c *Catalog) add(stored snapshots.Declarations) (*surface.Release, error) {
	_, delta, err := c.resolve(stored, c.shipped)
	if err != nil {
		return nil, err
	}
	release, err := c.shipped.Branch(delta)
	if err != nil {
		return nil, err
	}
	c.warnUncached(c.cache.PutRelease(c.shipped, release.Version, delta))
	c.history = slices.DeleteFunc(slices.Clone(c.history), func(known *surface.Release) bool { return known.Version == release.Version }).With(release)
	return release, nil
}

func (c *Catalog) resolve(stored snapshots.Declarations, base *snapshots.Chain) (*surface.Release, []byte, error) {
	resolved, err := c.read(stored.Text)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w; a newer moddrift may read it", stored.Version, err)
	}
	release := &surface.Release{
		Surface: resolved.Surface, Published: stored.Published, Follows: stored.Follows,
		Digest: digest(stored.Main), Reworded: c.rewordedSince(stored.Follows, resolved),
	}
	delta, err := base.Delta(release)
	return release, delta, err
}

// rewordedSince counts the changed words of each comment, if the earlier text is at hand.
func (c *Catalog) rewordedSince(version string, now *declarations.Resolved) map[string]int {
	stored, err := c.cache.Declarations(version)
	if err != nil {
		return nil
	}
	before, err := declarations.Read(stored.Text)
	if err != nil {
		return nil
	}
	counts := map[string]int{}
	for _, change := range compare.Releases(&surface.Release{Surface: before.Surface}, &surface.Release{Surface: now.Surface}) {
		if change.Rule == drift.DocChanged && change.New.Doc != "" {
			counts[change.New.Doc] = compare.ChangedWords(compare.DiffWords(before.Comments[change.Old.Doc], now.Comments[change.New.Doc]))
		}
	}
	return counts
}
