package builds

import (
	"archive/tar"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"

	"github.com/go-json-experiment/json"
	"github.com/klauspost/compress/gzip"

	"moddrift/internal/files"
	"moddrift/surface/declarations"
)

// WithTarball calls use with the executable in an npm package, and the version
// that the package states.
func WithTarball(ctx context.Context, packed io.Reader, use func(e *Executable, version string) error) error {
	// The table of files is at the executable's end and points backwards, so the
	// executable goes to disk, not to memory.
	spool, err := os.CreateTemp("", files.ScratchPattern())
	if err != nil {
		return fmt.Errorf("cannot unpack it: %w; point TMPDIR at a writable folder", err)
	}
	isUnlinked := os.Remove(spool.Name()) == nil // where that is allowed, not even a kill leaves it behind
	defer func() {
		_ = spool.Close()
		if !isUnlinked {
			_ = os.Remove(spool.Name())
		}
	}()
	size, version, err := unpack(cancellable{ctx, packed}, spool)
	if err != nil {
		return fmt.Errorf("cannot unpack it: %w", err)
	}
	if size == 0 {
		return errors.New("it holds no Claude Code executable: use the package of one platform, such as @anthropic-ai/claude-code-linux-x64")
	}
	executable, err := OpenExecutable(spool, size)
	if err != nil {
		return err
	}
	return use(executable, version)
}

func unpack(packed io.Reader, spool io.Writer) (size int64, version string, err error) {
	unzipped, err := gzip.NewReader(packed)
	if err != nil {
		return 0, "", err
	}
	limited := &io.LimitedReader{R: unzipped, N: maxExecutable}
	for archive := tar.NewReader(limited); ; {
		entry, err := archive.Next()
		switch {
		case errors.Is(err, io.EOF):
			_, err = io.Copy(io.Discard, limited) // gzip checks its CRC at the very end
			return size, version, err
		case limited.N == 0 || err == nil && entry.Size > limited.N:
			return 0, "", fmt.Errorf("it unpacks to more than the limit of %d MiB", maxExecutable>>20)
		case err != nil:
		case entry.Name == "package/package.json":
			var manifest struct {
				Version string `json:"version"`
			}
			err = json.UnmarshalRead(io.LimitReader(archive, maxText), &manifest)
			version = manifest.Version
		case size == 0 && path.Dir(entry.Name) == "package" && (path.Base(entry.Name) == "claude" || path.Base(entry.Name) == "claude.exe"):
			size, err = io.CopyBuffer(struct{ io.Writer }{spool}, struct{ io.Reader }{archive}, make([]byte, 1<<20))
		}
		if err != nil {
			return 0, "", err
		}
	}
}

type cancellable struct {
	ctx context.Context
	io.Reader
}

func (c cancellable) Read(buffer []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.Reader.Read(buffer)
}

// ReadTarball reads the declarations in an npm package.
func ReadTarball(ctx context.Context, packed io.Reader) (text declarations.Text, err error) {
	err = WithTarball(ctx, packed, func(e *Executable, version string) error {
		if text, err = e.declarations(); version == "" {
			version = e.version()
		}
		text.Version = version
		return err
	})
	return text, err
}
