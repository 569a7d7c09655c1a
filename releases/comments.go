package releases

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"moddrift/surface/declarations"
)

// A Comment is the hash of a doc comment, and a build that has its words.
type Comment struct {
	Hash string
	In   Build
}

// buildsAtOnce lets the two sides of a change download together.
const buildsAtOnce = 2

// Comments maps hashes to their words. It reads a build only for a comment that
// no earlier one had. With an error, it still returns the words that it found.
func (c *Catalog) Comments(ctx context.Context, wanted []Comment) (texts map[string]string, failure error) {
	texts, wanted = map[string]string{"": ""}, slices.Clone(wanted)
	// Offline a failure costs nothing, and the cache may have the other builds.
	for failure == nil || c.Offline {
		wanted = slices.DeleteFunc(wanted, func(comment Comment) bool { _, isKnown := texts[comment.Hash]; return isKnown })
		batch := nextBuilds(wanted)
		if len(batch) == 0 {
			break
		}
		found, failures := make([]map[string]string, len(batch)), make([]error, len(batch))
		var group sync.WaitGroup
		for i, comment := range batch {
			group.Go(func() { found[i], failures[i] = c.commentsBeside(ctx, comment) })
		}
		group.Wait()
		for i, comment := range batch {
			maps.Copy(texts, found[i])
			if failure = cmp.Or(failure, failures[i]); failures[i] != nil {
				wanted = slices.DeleteFunc(wanted, func(other Comment) bool { return other.In.Release == comment.In.Release })
			}
		}
	}
	return texts, failure
}

// nextBuilds picks the first comments that differ both in their words and in their builds.
func nextBuilds(wanted []Comment) (batch []Comment) {
	for _, comment := range wanted {
		isCovered := func(other Comment) bool { return other.Hash == comment.Hash || other.In.Version == comment.In.Version }
		if len(batch) < buildsAtOnce && !slices.ContainsFunc(batch, isCovered) {
			batch = append(batch, comment)
		}
	}
	return batch
}

// AllComments maps the hash of each of a build's comments to its words.
func (c *Catalog) AllComments(ctx context.Context, build Build) (map[string]string, error) {
	text, err := c.Declarations(ctx, build)
	if err != nil {
		return nil, err
	}
	resolved, err := declarations.Read(text)
	if err != nil {
		return nil, err
	}
	return resolved.Comments, nil
}

// commentsBeside reads all the comments of the build that has one.
func (c *Catalog) commentsBeside(ctx context.Context, comment Comment) (map[string]string, error) {
	texts, err := c.AllComments(ctx, comment.In)
	if err != nil {
		return nil, err
	}
	if _, isThere := texts[comment.Hash]; !isThere {
		return nil, errors.New(cmp.Or(comment.In.Origin, comment.In.Label()) + " has comments that its release does not: name the build itself for --docs")
	}
	return texts, nil
}

// showDownload starts a display, once no other download has the terminal's one line for it.
func (c *Catalog) showDownload(version string) (update func(bytes int64), finish func()) {
	var show func(int64)
	var hide func()
	update = func(bytes int64) {
		if show == nil && c.display.TryLock() {
			show, hide = c.Progress("Downloading Claude Code " + version)
		}
		if show != nil {
			show(bytes)
		}
	}
	update(0)
	return update, func() {
		if show != nil {
			hide()
			c.display.Unlock()
		}
	}
}
