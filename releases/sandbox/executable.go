package sandbox

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"moddrift/internal/files"
	"moddrift/releases/builds"
)

// Open takes the path of an executable for this system, or of an npm tarball that
// holds one. A tarball is unpacked into a scratch folder, which Close removes.
func Open(ctx context.Context, path string) (*Build, error) {
	build, err := open(ctx, path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, files.Cause(err))
	}
	return build, nil
}

func open(ctx context.Context, path string) (*Build, error) {
	file, err := files.OpenRegular(os.DirFS(filepath.Dir(path)), filepath.Base(path))
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	if tarball, isTarball := builds.AsTarball(file); isTarball {
		return unpack(ctx, tarball, os.TempDir())
	}
	executable, err := realPath(path)
	return &Build{TimeLimit: DefaultTimeLimit, executable: executable}, err
}

// unpack puts a tarball's executable in a new scratch folder under parent.
func unpack(ctx context.Context, tarball io.Reader, parent string) (*Build, error) {
	build, err := newScratchBuild(parent)
	if err != nil {
		return nil, err
	}
	if build.Version, err = builds.Unpack(ctx, tarball, build.executable); err != nil {
		build.Close()
		return nil, err
	}
	return build, nil
}

func newScratchBuild(parent string) (*Build, error) {
	files.Sweep(parent)
	scratch, err := newScratchFolderIn(parent)
	return &Build{TimeLimit: DefaultTimeLimit, executable: filepath.Join(scratch, "claude"), scratch: scratch}, err
}

// Close removes the build's scratch folder.
func (b *Build) Close() {
	if b.scratch != "" {
		_ = os.RemoveAll(b.scratch)
	}
}
