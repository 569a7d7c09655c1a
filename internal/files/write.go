package files

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// WriteOutput is WriteInFolder for a path that the user names. See CheckOutput.
func WriteOutput(path string, data []byte, isEarlierOutput func(text string) bool) error {
	if err := CheckOutput(path, isEarlierOutput); err != nil {
		return err
	}
	return WriteInFolder(path, data)
}

// maxOutput is far above the size of anything that moddrift writes.
const maxOutput = 256 << 20

// CheckOutput refuses a path where a write would destroy something. Only a blank
// file, or earlier output of the same kind, may be replaced.
func CheckOutput(path string, isEarlierOutput func(text string) bool) error {
	info, err := os.Stat(path)
	if _, linkErr := os.Readlink(path); err != nil && linkErr == nil {
		return cannotWrite(path, errors.New("it is a link that leads nowhere; remove it, or name another path"))
	}
	if err != nil || info.IsDir() || isStream(path, info) {
		return nil // there is nothing to lose, and the write says what else is wrong
	}
	text, err := ReadPath(path, maxOutput)
	if err == nil && strings.TrimSpace(text) != "" && !isEarlierOutput(text) {
		err = errors.New("it holds something other than this command's earlier output; move it away, or name another path")
	}
	return cannotWrite(path, cmp.Or(err, checkWritable(path, info)))
}

// isStream is true of a device, a pipe, and a name such as /dev/stdout even when
// the shell has pointed it at a file. A rename would destroy or bypass those.
func isStream(path string, info fs.FileInfo) bool {
	return !info.Mode().IsRegular() || path == "/dev/stdout" || path == "/dev/stderr" ||
		strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/self/fd/")
}

// CheckWritable fails where Write would refuse a file that exists.
func CheckWritable(path string) error {
	info, err := os.Stat(path)
	if err == nil {
		err = checkWritable(path, info)
	}
	return Cause(err)
}

// checkWritable is needed because a rename ignores the file's permissions, as root does too.
func checkWritable(path string, info fs.FileInfo) error {
	if info.Mode()&0o200 == 0 {
		return errors.New("it is read-only; make it writable if it should change")
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return file.Close()
}

// WriteInFolder is Write, after making the file's folder.
func WriteInFolder(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return cannotWrite(path, err)
	}
	return Write(path, data)
}

// Write replaces a file whole or not at all. It keeps the owner, mode and hard
// links, writes through a symbolic link, and refuses a read-only file.
func Write(path string, data []byte) error { return cannotWrite(path, write(path, data)) }

func cannotWrite(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", path, Cause(err))
}

func write(path string, data []byte) error {
	old, err := os.Stat(path)
	switch {
	case err != nil:
		return renameOver(path, data, nil)
	case isStream(path, old):
		return writeStream(path, old, data)
	}
	if err := checkWritable(path, old); err != nil {
		return err
	}
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return err
	}
	if !hasOtherNames(path, old) {
		if err := renameOver(path, data, old); !errors.Is(err, errOtherOwner) {
			return err
		}
	}
	return overwrite(path, data)
}

func writeStream(path string, info fs.FileInfo, data []byte) error {
	// Opened again, a standard stream would have a second position, and later output would land on this.
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if own, err := stream.Stat(); err == nil && os.SameFile(own, info) {
			_, err = stream.Write(data)
			return err
		}
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return cmp.Or(err, file.Close())
}

var errOtherOwner = errors.New("a new file cannot be given to the old one's owner")

// renameOver makes a new file like the old one, which may be nil, and puts it in its place.
func renameOver(path string, data []byte, old fs.FileInfo) error {
	Sweep(filepath.Dir(path))
	partial, err := os.CreateTemp(filepath.Dir(path), ScratchPattern())
	if err != nil {
		return err
	}
	mode := fs.FileMode(0o644)
	if old != nil {
		if mode = old.Mode(); copyOwner(partial, old) != nil {
			err = errOtherOwner
		}
	}
	if err = cmp.Or(err, fill(partial, data), partial.Chmod(mode), partial.Close()); err == nil {
		err = os.Rename(partial.Name(), path)
	}
	if err != nil {
		_ = os.Remove(partial.Name())
	}
	return err
}

// overwrite writes into the file itself, which cannot be atomic. So the old text
// is first copied beside it, under a name that Sweep spares after a kill.
func overwrite(path string, data []byte) error {
	old, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // fill has synced it
	backup, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".moddrift-backup-*")
	if err != nil {
		return err
	}
	if err = cmp.Or(fill(backup, old), backup.Close()); err == nil {
		if err = fill(file, data); err != nil && fill(file, old) != nil {
			return fmt.Errorf("%w; its old text is in %s", Cause(err), backup.Name())
		}
	}
	_ = os.Remove(backup.Name())
	return err
}

// fill truncates last, so that on a full disk the old text still has its room.
func fill(file *os.File, data []byte) error {
	if _, err := file.WriteAt(data, 0); err != nil {
		return err
	}
	return cmp.Or(file.Truncate(int64(len(data))), file.Sync())
}
