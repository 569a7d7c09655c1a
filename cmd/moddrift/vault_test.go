package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
	"golang.org/x/sync/errgroup"

	"moddrift/snapshots"
	"moddrift/surface"
)

const (
	vaultNotes = 5000
	noteSize   = 8 << 10
)

// writeNote makes a note about mods, with a member in every paragraph, a table,
// and two code samples that no other note shares.
func writeNote(random *rand.Rand, number int, methods, events []string) string {
	pick := func(from []string) string { return from[random.IntN(len(from))] }
	words := strings.Fields("the a mod draws when each session starts and keeps its own state so that **nothing** is lost while you work on [[Another note]] with care")
	sentence := func() string {
		parts := make([]string, 8+random.IntN(10))
		for i := range parts {
			parts[i] = pick(words)
		}
		return strings.Join(parts, " ") + ". "
	}
	var note strings.Builder
	fmt.Fprintf(&note, "---\ntested_on: 2.1.306\ntags: [mods]\n---\n# Note %d\n\n", number)
	for section := 0; note.Len() < noteSize; section++ {
		fmt.Fprintf(&note, "## Part %d\n\n", section)
		fmt.Fprintf(&note, "%sCall `%s` with `%s`. %s%s\n\n", sentence(), pick(methods), pick([]string{"id", "text", "path", "npm test"}), sentence(), sentence())
		fmt.Fprintf(&note, "- %s\n- Hook `%s` within %d s. %s\n\n", sentence(), pick(events), 1+random.IntN(30), sentence())
		switch section {
		case 1, 4:
			fmt.Fprintf(&note, "```ts\non('%s', async ($, e, next) => {\n  const seen%d = await %s()\n  $.ui.log(`saw ${seen%[2]d}`)\n  return next(e)\n})\n```\n\n", pick(events), number, pick(methods))
		case 2:
			fmt.Fprintf(&note, "| Call | Does |\n|---|---|\n| `%s` | %s |\n| `%s` | %s |\n\n", pick(methods), sentence(), pick(methods), sentence())
		}
	}
	return note.String()
}

// BenchmarkVault reports check's time on a vault as a multiple of the time that
// goldmark takes just to read and parse it, both on every core.
func BenchmarkVault(b *testing.B) {
	chain, err := snapshots.Shipped()
	if err != nil {
		b.Fatal(err)
	}
	newest, random, folder := chain.History().Newest(), rand.New(rand.NewPCG(1, 2)), b.TempDir()
	methods, events := newest.Names(surface.Methods), newest.Names(surface.Events)
	paths := make([]string, vaultNotes)
	for i := range paths {
		paths[i] = filepath.Join(folder, fmt.Sprint(i%50), fmt.Sprint("note-", i, ".md"))
		writeFile(b, paths[i], writeNote(random, i, methods, events))
	}
	b.Setenv("MODDRIFT_CACHE", b.TempDir())
	b.Chdir(folder)
	defer debug.SetGCPercent(debug.SetGCPercent(400)) // as main does, for both sides
	parser := goldmark.New(goldmark.WithExtensions(extension.GFM)).Parser()
	var parsing, checking time.Duration
	for b.Loop() {
		start := time.Now()
		var group errgroup.Group
		group.SetLimit(runtime.GOMAXPROCS(0))
		for _, path := range paths {
			group.Go(func() error {
				data, err := os.ReadFile(path)
				parser.Parse(text.NewReader(data))
				return err
			})
		}
		if err := group.Wait(); err != nil {
			b.Fatal(err)
		}
		parsed := time.Now()
		if stdout, stderr, _ := moddrift(b, "check", "--offline", "--to", newest.Version); !strings.Contains(stdout, fmt.Sprint(vaultNotes, " docs")) {
			b.Fatal(stderr)
		}
		parsing, checking = parsing+parsed.Sub(start), checking+time.Since(parsed)
	}
	b.ReportMetric(parsing.Seconds()/float64(b.N), "s/parse")
	b.ReportMetric(checking.Seconds()/float64(b.N), "s/check")
	b.ReportMetric(float64(checking)/float64(parsing), "x")
}
