//go:build linux

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/go-json-experiment/json"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
	"golang.org/x/sync/errgroup"

	"moddrift/snapshots"
	"moddrift/surface"
)

// parseNotes reads and parses every note, on all cores, and does nothing else.
func parseNotes(parent string) {
	parser := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser()
	var group errgroup.Group
	group.SetLimit(runtime.NumCPU())
	for _, name := range need(filepath.Glob(filepath.Join(parent, "*", "*.md"))) {
		group.Go(func() error {
			parser.Parse(text.NewReader(need(os.ReadFile(name))))
			return nil
		})
	}
	check(group.Wait())
}

// withTenTimesTheReleases builds a moddrift whose history goes on, playing the
// real one backwards and forwards, so that each release changes as much as a real one.
func withTenTimesTheReleases() string {
	chain := need(snapshots.Shipped())
	real, overlay := chain.History(), map[string]string{}
	for i := range 9 * len(real) {
		period := 2 * (len(real) - 1)
		from := (len(real) + i) % period
		replayed := *real[min(from, period-from)].Surface
		replayed.Version = fmt.Sprint("2.2.", i)
		delta := need(chain.Delta(&surface.Release{Surface: &replayed}))
		check(chain.Append(delta))
		name := replayed.Version + snapshots.DeltaExtension
		write(at("inputs", "history", name), string(delta))
		overlay[need(filepath.Abs(filepath.Join("snapshots", "history", name)))] = at("inputs", "history", name)
	}
	write(at("inputs", "overlay.json"), string(need(json.Marshal(map[string]map[string]string{"Replace": overlay}))))
	output("go", "build", "-overlay", at("inputs", "overlay.json"), "-o", at("moddrift-long"), "./cmd/moddrift")
	return at("moddrift-long")
}
