//go:build real

package main

import (
	"archive/tar"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/gzip"

	"moddrift/internal/testsupport/realbuild"
	"moddrift/releases/builds"
)

func snapshotOfBuild(t *testing.T, build string) string {
	t.Helper()
	stdout, stderr, code := moddrift(t, "snapshot", "--offline", build)
	if code != clean || stderr != "" {
		t.Fatalf("snapshot %s: exit status %d, %s", build, code, stderr)
	}
	return stdout
}

// unpackedExecutable takes the executable out of a tarball, without moddrift's own reader.
func unpackedExecutable(t *testing.T, tarball string) string {
	t.Helper()
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	packed, err := os.Open(tarball)
	check(err)
	defer func() { _ = packed.Close() }()
	unzipped, err := gzip.NewReader(packed)
	check(err)
	archive := tar.NewReader(unzipped)
	for entry := (&tar.Header{}); entry.Name != "package/claude"; check(err) {
		entry, err = archive.Next()
	}
	file, err := os.Create(filepath.Join(t.TempDir(), "claude"))
	check(err)
	_, err = io.Copy(file, archive)
	check(err)
	check(file.Close())
	return file.Name()
}

func TestRealBuildGivesOneSnapshotFromEverySource(t *testing.T) {
	tarball := realbuild.Tarball(t, "2.1.288")
	text := realbuild.Declarations(t, "2.1.288")
	isolate(t)
	// The hash is that of the file which this build writes when it loads a mod.
	written := builds.Written(text.Version, text.Main)
	if sum := fmt.Sprintf("%x", sha256.Sum256([]byte(written))); sum != "d0531eb1b9f9a05f5da139cdce07dacf59171a8608d8a3c262902f44c368ed5e" {
		t.Fatalf("the types folder is not the one that the build writes: %s", sum)
	}
	mod, bare := t.TempDir(), filepath.Join(t.TempDir(), "bare.d.ts")
	writeFile(t, filepath.Join(mod, builds.TypesFolder, builds.MainFile), written)
	writeFile(t, bare, text.Main)
	want := snapshotOfBuild(t, "2.1.288")
	for _, source := range []string{tarball, unpackedExecutable(t, tarball), mod, bare} {
		if snapshotOfBuild(t, source) != want {
			t.Errorf("%s differs from the shipped history", source)
		}
	}
}

func TestRealBuildsWithToolsGiveTheShippedBytes(t *testing.T) {
	tarballs := map[string]string{"2.1.323": realbuild.Tarball(t, "2.1.323"), "2.1.358": realbuild.Tarball(t, "2.1.358")}
	isolate(t)
	for version, tarball := range tarballs {
		if got := snapshotOfBuild(t, tarball); got != snapshotOfBuild(t, version) || !strings.Contains(got, `"toolList": "complete"`) {
			t.Errorf("%s differs from the shipped history", version)
		}
	}
}

func TestRealBuildWithNoDeclarationsIsRefused(t *testing.T) {
	tarball := realbuild.Tarball(t, "2.1.258")
	isolate(t)
	stdout, stderr, code := moddrift(t, "snapshot", tarball)
	if code != incomplete || stdout != "" || !strings.Contains(stderr, "embeds no mod declarations") {
		t.Errorf("exit status %d, %q", code, stderr)
	}
}
