// Package realbuild gives tests published builds of Claude Code. Those tests
// have the build tag "real", and need npm. Nothing from a build is committed.
package realbuild

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"testing"

	"moddrift/internal/files"
	"moddrift/releases/builds"
	"moddrift/releases/npm"
	"moddrift/surface/declarations"
)

// Newest is the newest build that the tests use.
const Newest = "2.1.358"

// folder keeps the tarballs between runs.
func folder() string {
	if named := os.Getenv("MODDRIFT_TEST_BUILDS"); named != "" {
		return named
	}
	return filepath.Join(os.TempDir(), "moddrift-test-builds")
}

// Tarball is the path of a build's npm package for Linux, downloaded if need be.
func Tarball(t testing.TB, version string) string {
	t.Helper()
	path, err := Fetch(t.Context(), version)
	if err != nil {
		t.Fatalf("cannot fetch Claude Code %s: %v", version, err)
	}
	return path
}

// Fetch is Tarball, outside a test.
func Fetch(ctx context.Context, version string) (string, error) {
	path := filepath.Join(folder(), "anthropic-ai-claude-code-linux-x64-"+version+".tgz")
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	return path, npm.Download(ctx, version, func(int64) {}, func(tarball io.Reader) error {
		data, err := io.ReadAll(tarball)
		if err != nil {
			return err
		}
		return files.WriteInFolder(path, data)
	})
}

// Declarations are a build's.
func Declarations(t testing.TB, version string) declarations.Text {
	t.Helper()
	build, err := builds.Read(t.Context(), Tarball(t, version))
	if err != nil {
		t.Fatal(err)
	}
	return build.Text
}

// Assets are the embedded files whose names match a pattern, such as "reference-*".
func Assets(t testing.TB, version, pattern string) (texts map[string]string) {
	t.Helper()
	tarball, err := os.Open(Tarball(t, version))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = tarball.Close() }()
	err = builds.WithTarball(t.Context(), tarball, func(e *builds.Executable, _ string) (err error) {
		texts, err = e.Assets(pattern)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return texts
}
