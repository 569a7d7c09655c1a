package snapshots_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"pgregory.net/rapid"

	"moddrift/drift/compare"
	"moddrift/internal/testsupport/fakebuild"
	"moddrift/snapshots"
	"moddrift/surface"
)

func need[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// releases.tsv holds facts that were measured on the builds, apart from moddrift.
func TestShippedHistoryHasTheMeasuredFacts(t *testing.T) {
	history := need(snapshots.Shipped()).History()
	for _, want := range strings.Split(strings.TrimSpace(string(need(os.ReadFile("testdata/releases.tsv")))), "\n")[1:] {
		r := history.Find(strings.Fields(want)[0])
		if r == nil {
			t.Fatalf("the history lacks %s", want)
		}
		tools := map[bool]string{true: "yes", false: "no"}[r.ToolList == surface.CompleteTools]
		got := fmt.Sprintf("%s\t%s\t%d\t%d\t%s\t%s", r.Version, r.Published, len(r.Names(surface.Events)), len(r.Names(surface.Methods)), tools, r.Digest)
		if got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
		if names := r.Unmodelled(); names != nil {
			t.Errorf("%s has unresolved types in %v", r.Version, names)
		}
		if next := r.Get(surface.Key{Section: surface.Hook, Name: surface.HookNext}); next.Type.Fields["signal"] == nil {
			t.Errorf("%s has no next.signal", r.Version)
		}
	}
}

// The bounds are for each release, since the daily sync adds releases without end.
func TestShippedHistoryGrowsSlowly(t *testing.T) {
	const largest, mean = 1_000_000, 100_000
	names, total := need(filepath.Glob("history/*.tsv")), 0
	for _, name := range names {
		size := int(need(os.Stat(name)).Size())
		if total += size; size > largest {
			t.Errorf("%s takes %d bytes", name, size)
		}
	}
	if total == 0 || total > mean*len(names) {
		t.Errorf("%d releases take %d bytes", len(names), total)
	}
}

func TestSnapshotsFitTheirSchemaAndReadBack(t *testing.T) {
	schema := need(jsonschema.NewCompiler().Compile("snapshot.schema.json"))
	history := need(snapshots.Shipped()).History()
	for _, release := range []*surface.Release{history[0], history.Newest(), fakebuild.Release(t, "", fakebuild.API)} {
		data := need(snapshots.Encode(release.Surface))
		if err := schema.Validate(need(jsonschema.UnmarshalJSON(bytes.NewReader(data)))); err != nil {
			t.Errorf("%s: %v", release.Label(), err)
		}
		if again := need(snapshots.Encode(need(snapshots.Decode(data)))); !bytes.Equal(data, again) {
			t.Errorf("%s changes when read and written again", release.Label())
		}
	}
}

// Each JSON file in testdata/formats is api.d.ts as some moddrift stored it. None of them is ever rewritten.
func TestStoredSnapshotsStillOpenWhole(t *testing.T) {
	names := need(filepath.Glob("testdata/formats/*.json"))
	if len(names) != snapshots.Schema {
		t.Fatalf("there are %d stored formats, and the current one is %d", len(names), snapshots.Schema)
	}
	declared := string(need(os.ReadFile("testdata/formats/api.d.ts")))
	for _, name := range names {
		stored := need(snapshots.Decode(need(os.ReadFile(name))))
		for _, change := range compare.Releases(&surface.Release{Surface: stored}, fakebuild.Release(t, "", declared)) {
			t.Errorf("%s: %s %s", name, change.Rule.ID, change.Path)
		}
	}
}

func TestHistoryGivesBackWhatWentIn(t *testing.T) {
	fakebuild.Seeded(t, func(t *rapid.T) {
		chain := snapshots.NewChain()
		var want []string
		for i := range rapid.IntRange(1, 4).Draw(t, "releases") {
			release := fakebuild.Random(t, i)
			release.Reworded = map[string]int{"0123456789": i + 1}
			delta := need(chain.Delta(release))
			want = append(want, string(need(snapshots.Encode(release.Surface))))
			if difference := cmp.Diff(want[i], string(need(snapshots.Encode(need(chain.Branch(delta)).Surface)))); difference != "" {
				t.Fatalf("as a branch: %s", difference)
			}
			if err := chain.Append(delta); err != nil {
				t.Fatal(err)
			}
			release.Reworded = nil
			if again := need(chain.Delta(release)); bytes.Count(again, []byte("\n")) != 2 {
				t.Fatalf("an unchanged release stores more than its header:\n%s", again)
			}
		}
		for i, release := range chain.History() {
			if difference := cmp.Diff(want[i], string(need(snapshots.Encode(release.Surface)))); difference != "" || release.Reworded["0123456789"] != i+1 {
				t.Fatalf("release %d: %v %s", i, release.Reworded, difference)
			}
		}
	})
}
