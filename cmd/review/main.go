// Review lays out, for a maintainer who writes advisories, what a release changed in words:
// its doc comments, its changelog and its authoring guide. That text is Anthropic's, so
// never commit the output.
//
//	go run ./cmd/review -out DIR [-tarballs DIR] FIRST [LAST]
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"moddrift/snapshots"
	"moddrift/surface"
)

func main() {
	out := flag.String("out", filepath.Join(os.TempDir(), "moddrift-review"), "the folder for VERSION.txt, and for the text taken out of each build")
	tarballs := flag.String("tarballs", "", "a folder of npm tarballs, named *-VERSION.tgz; any other build is downloaded")
	flag.Parse()
	if err := run(context.Background(), library{*tarballs, filepath.Join(*out, "texts")}, *out, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "review:", err)
		os.Exit(2)
	}
}

// lookAhead is how many later builds are searched for a release's changelog, which its own build lacks.
const lookAhead = 6

func run(ctx context.Context, builds library, out string, versions []string) error {
	if len(versions) == 0 || len(versions) > 2 {
		return errors.New("name a release, or the first and the last of several")
	}
	shipped, err := snapshots.Shipped()
	if err != nil {
		return err
	}
	history := shipped.History()
	first, last := slices.Index(history, history.Find(versions[0])), slices.Index(history, history.Find(versions[len(versions)-1]))
	if first < 1 || last < first {
		return fmt.Errorf("name releases from %s to %s, the older first; moddrift sync adds a newer one to the history", history[1].Version, history.Newest().Version)
	}
	needed := history[first-1 : min(len(history), last+1+lookAhead)]
	texts, err := builds.readAll(ctx, needed)
	if err != nil {
		return err
	}
	var group errgroup.Group
	group.SetLimit(atOnce)
	for i := 1; i <= last-first+1; i++ {
		group.Go(func() error {
			path := filepath.Join(out, needed[i].Version+".txt")
			defer fmt.Println(path)
			return os.WriteFile(path, layOut([2]*surface.Release{needed[i-1], needed[i]}, texts[i-1], texts[i], texts[i+1:]), 0o644)
		})
	}
	return group.Wait()
}
