package main

import (
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/go-json-experiment/json"
	"golang.org/x/sync/errgroup"

	"moddrift/releases/builds"
	"moddrift/releases/npm"
	"moddrift/surface"
	"moddrift/surface/declarations"
)

// atOnce is how many builds are in hand together. Each takes some 300 MB of the temporary folder.
const atOnce = 6

// The texts of one build that say how mods behave.
type texts struct {
	Declarations string
	// Comments maps a member's Doc hash to the comment's words.
	Comments  map[string]string
	Guide     string
	Changelog map[string][]string
}

// A library unpacks each build once, and keeps its texts in a folder.
type library struct{ tarballs, kept string }

func (l library) readAll(ctx context.Context, releases surface.History) ([]texts, error) {
	if err := os.MkdirAll(l.kept, 0o755); err != nil {
		return nil, err
	}
	all := make([]texts, len(releases))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(atOnce)
	for i, release := range releases {
		group.Go(func() (err error) {
			if all[i], err = l.read(ctx, release.Version); err != nil {
				return fmt.Errorf("%s: %w", release.Version, err)
			}
			return nil
		})
	}
	return all, group.Wait()
}

func (l library) read(ctx context.Context, version string) (t texts, err error) {
	path := filepath.Join(l.kept, version+".json")
	if data, err := os.ReadFile(path); err == nil && json.Unmarshal(data, &t) == nil {
		return t, nil
	}
	err = l.withTarball(ctx, version, func(tarball io.Reader) error {
		return builds.WithTarball(ctx, tarball, func(e *builds.Executable, _ string) (err error) {
			t, err = textsOf(e)
			return err
		})
	})
	if err != nil {
		return t, err
	}
	data, err := json.Marshal(t)
	if err != nil {
		return t, err
	}
	return t, os.WriteFile(path, data, 0o644)
}

func (l library) withTarball(ctx context.Context, version string, use func(io.Reader) error) error {
	paths, _ := filepath.Glob(filepath.Join(l.tarballs, "*-"+version+".tgz"))
	if l.tarballs == "" || len(paths) == 0 {
		return npm.Download(ctx, version, func(int64) {}, use)
	}
	file, err := os.Open(paths[0])
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	return use(file)
}

// A build embeds the Markdown of many skills. The guide's files are those that speak of a mod's code.
var guideWords = regexp.MustCompile(`\$\.ui\.`)

func textsOf(e *builds.Executable) (texts, error) {
	text, err := e.Declarations()
	if err != nil {
		return texts{}, err
	}
	resolved, err := declarations.Read(text)
	if err != nil {
		return texts{}, err
	}
	t := texts{Declarations: text.Main, Comments: resolved.Comments, Changelog: e.Changelog()}
	pages, err := e.Assets("*.md*")
	for _, name := range slices.Sorted(maps.Keys(pages)) {
		if guideWords.MatchString(pages[name]) {
			t.Guide += pages[name] + "\n\n"
		}
	}
	return t, err
}
