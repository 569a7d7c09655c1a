package builds

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"

	"moddrift/internal/files"
)

// AsTarball looks at a file's first bytes, and returns a reader of the whole file.
func AsTarball(file io.Reader) (whole io.Reader, isTarball bool) {
	buffered := bufio.NewReaderSize(file, 1<<20)
	head, _ := buffered.Peek(len(gzipMagic))
	return buffered, bytes.Equal(head, gzipMagic)
}

// Unpack writes the executable in an npm package to a new file, and returns the
// version that the package states. After an error the file is gone.
func Unpack(ctx context.Context, packed io.Reader, path string) (version string, err error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o755)
	if err == nil {
		_, version, err = unpackInto(ctx, packed, file, fmt.Errorf("cannot write %s", path))
		if err = cmp.Or(err, file.Close()); err != nil {
			_ = os.Remove(path)
		}
		return version, err
	}
	return "", fmt.Errorf("cannot write %s: %w", path, files.Cause(err))
}

// IsWhole reports whether a file is an executable of Claude Code that has not been cut short.
func IsWhole(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err == nil {
		_, err = OpenExecutable(file, info.Size())
	}
	return err == nil
}
