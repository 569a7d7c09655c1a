package sandbox

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"moddrift/internal/files"
	"moddrift/releases/builds"
)

// Open takes the path of an executable for this system, or of an npm tarball that
// holds one. A tarball is unpacked into a scratch folder, which Close removes.
func Open(ctx context.Context, path string) (*Build, error) {
	build := &Build{TimeLimit: DefaultTimeLimit}
	if err := build.open(ctx, path); err != nil {
		build.Close()
		return nil, fmt.Errorf("%s: %w", path, files.Cause(err))
	}
	return build, nil
}

func (b *Build) open(ctx context.Context, path string) error {
	file, err := files.OpenRegular(os.DirFS(filepath.Dir(path)), filepath.Base(path))
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	tarball, isTarball := builds.AsTarball(file)
	if !isTarball {
		b.executable, err = realPath(path)
		return err
	}
	if b.scratch, err = newScratchFolder(); err != nil {
		return err
	}
	b.executable = filepath.Join(b.scratch, "claude")
	_, err = builds.Unpack(ctx, tarball, b.executable)
	return err
}

// Close removes what Open unpacked.
func (b *Build) Close() {
	if b.scratch != "" {
		_ = os.RemoveAll(b.scratch)
	}
}
