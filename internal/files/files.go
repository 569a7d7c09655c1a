// Package files reads text within a limit and writes files atomically.
package files

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ReadBytes reads a regular file of at most limit bytes.
func ReadBytes(folder fs.FS, name string, limit int64) ([]byte, error) {
	file, err := OpenRegular(folder, name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return nil, Cause(err)
	}
	if info.Size() > limit {
		return nil, fmt.Errorf("it is larger than the limit of %d MiB", limit>>20)
	}
	data := make([]byte, info.Size())
	_, err = io.ReadFull(file, data)
	return data, Cause(err)
}

// OpenRegular refuses anything but a regular file, since opening a pipe would wait for ever.
func OpenRegular(folder fs.FS, name string) (fs.File, error) {
	info, err := fs.Stat(folder, name)
	if err != nil {
		return nil, Cause(err)
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	file, err := folder.Open(name)
	return file, Cause(err)
}

// ReadText is ReadBytes, decoded.
func ReadText(folder fs.FS, name string, limit int64) (string, error) {
	data, err := ReadBytes(folder, name, limit)
	if err != nil {
		return "", err
	}
	return Decode(data)
}

// ReadPath is ReadText for a path of the operating system.
func ReadPath(path string, limit int64) (string, error) {
	return ReadText(os.DirFS(filepath.Dir(path)), filepath.Base(path), limit)
}

// Decode turns UTF-8, or UTF-16 with a byte order mark, into text without the mark.
func Decode(data []byte) (string, error) {
	text, _, err := transform.Bytes(newDecoder(), data)
	return string(text), err
}

func newDecoder() transform.Transformer { return unicode.BOMOverride(unicode.UTF8.NewDecoder()) }

// Cause drops the operation and path from an error, for a caller that names the
// file itself. An error that has since been explained keeps its explanation.
func Cause(err error) error {
	switch bare := err.(type) { //nolint:errorlint // unwrapping would drop the explanation
	case *fs.PathError:
		return bare.Err
	case *os.LinkError:
		return bare.Err
	}
	return err
}
