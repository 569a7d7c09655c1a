package builds

import (
	"archive/tar"
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"

	"github.com/go-json-experiment/json"
	"github.com/klauspost/compress/gzip"

	"moddrift/internal/files"
	"moddrift/surface/declarations"
)

var (
	errSpool        = errors.New("cannot unpack it into the temporary folder, which TMPDIR moves")
	errTooLarge     = fmt.Errorf("it unpacks to more than the limit of %d MiB, so it is no build of Claude Code", maxExecutable>>20)
	errNoExecutable = errors.New("it holds no Claude Code executable: use the package of one platform, such as @anthropic-ai/claude-code-linux-x64")
)

// A real package has four entries, and a few blocks of padding after them.
const (
	maxEntries = 10_000
	maxPadding = 1 << 20
)

// WithTarball calls use with the executable in an npm package, and the version
// that the package states.
func WithTarball(ctx context.Context, packed io.Reader, use func(e *Executable, version string) error) error {
	// The table of files is at the executable's end and points backwards, so the
	// executable goes to disk, not to memory.
	spool, err := os.CreateTemp("", files.ScratchPattern())
	if err != nil {
		return fmt.Errorf("%w: %w", errSpool, files.Cause(err))
	}
	isUnlinked := os.Remove(spool.Name()) == nil // where that is allowed, not even a kill leaves it behind
	defer func() {
		_ = spool.Close()
		if !isUnlinked {
			_ = os.Remove(spool.Name())
		}
	}()
	size, version, err := unpackInto(ctx, packed, spool, errSpool)
	if err != nil {
		return err
	}
	executable, err := OpenExecutable(spool, size)
	if err != nil {
		return err
	}
	return use(executable, version)
}

// unpackInto tells a fault of the package from one of the file, for which it gives cannotWrite.
func unpackInto(ctx context.Context, packed io.Reader, file *os.File, cannotWrite error) (size int64, version string, err error) {
	size, version, err = unpack(cancellable{ctx, packed}, file)
	failedFile, _ := errors.AsType[*fs.PathError](err)
	switch {
	case failedFile != nil && failedFile.Path == file.Name():
		err = fmt.Errorf("%w: %w", cannotWrite, failedFile.Err)
	case errors.Is(err, errTooLarge), errors.Is(err, errNoExecutable):
	case err != nil:
		err = fmt.Errorf("it is damaged or cut short (%w); fetch it again", err)
	case size == 0:
		err = errNoExecutable
	}
	return size, version, err
}

func unpack(packed io.Reader, spool io.Writer) (size int64, version string, err error) {
	unzipped, err := gzip.NewReader(packed)
	if err != nil {
		return 0, "", err
	}
	limited := &io.LimitedReader{R: unzipped, N: maxExecutable}
	archive := tar.NewReader(limited)
	for range maxEntries {
		entry, err := archive.Next()
		switch {
		case limited.N == 0 || err == nil && entry.Size > limited.N:
			return 0, "", errTooLarge
		case errors.Is(err, io.EOF):
			return size, version, finish(unzipped)
		case err != nil:
		case entry.Name == "package/package.json":
			var manifest struct {
				Version string `json:"version"`
			}
			err = json.UnmarshalRead(io.LimitReader(archive, maxText), &manifest)
			version = manifest.Version
		case size == 0 && path.Dir(entry.Name) == "package" && (path.Base(entry.Name) == "claude" || path.Base(entry.Name) == "claude.exe"):
			size, err = copyExecutable(spool, archive)
		}
		if err != nil {
			return 0, "", err
		}
	}
	return 0, "", fmt.Errorf("it has more than the limit of %d entries", maxEntries)
}

// copyExecutable looks before it writes, so that a bomb of zeros fills no disk.
func copyExecutable(spool io.Writer, entry io.Reader) (int64, error) {
	buffered := bufio.NewReader(entry)
	if head, err := buffered.Peek(4); err == nil && !isExecutable(head) {
		return 0, errNoExecutable
	}
	return io.CopyBuffer(struct{ io.Writer }{spool}, struct{ io.Reader }{buffered}, make([]byte, 1<<20))
}

// finish reads to the very end, where gzip checks its CRC.
func finish(unzipped io.Reader) error {
	padding, err := io.Copy(io.Discard, io.LimitReader(unzipped, maxPadding))
	if padding == maxPadding {
		return errors.New("it goes on after its last entry")
	}
	return err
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
		if text, err = e.Declarations(); version == "" {
			version = e.version()
		}
		text.Version = version
		return err
	})
	return text, err
}
