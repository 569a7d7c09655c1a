// Package workspace finds the files under the checked paths, and keeps every
// read inside the repository that they are in.
package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"moddrift/internal/files"
)

// Limits on what is checked, far above real use.
const (
	MaxFileSize = 4 << 20
	maxDepth    = 100
)

// A Tree is a folder that nothing may leave, by a path or by a link. Names in it
// are relative and use slashes.
type Tree struct {
	root *os.Root
	// folder is the tree's, and here the working directory. Both are absolute.
	folder, here string
	drafts       drafts
}

// Open implements fs.FS.
func (t *Tree) Open(name string) (fs.File, error) { return within(t, name, t.root.FS().Open) }

// Stat implements fs.StatFS. Without it fs.Stat would open a pipe, and wait for ever.
func (t *Tree) Stat(name string) (fs.FileInfo, error) {
	return within(t, name, func(name string) (fs.FileInfo, error) { return fs.Stat(t.root.FS(), name) })
}

// within also follows a link that os.Root refuses though it ends inside, such as an absolute one.
func within[T any](t *Tree, name string, access func(name string) (T, error)) (T, error) {
	result, err := access(name)
	if escapes(err) {
		if target, err := (File{t, name}).Real(); err == nil {
			return access(target.Name)
		}
	}
	return result, err
}

// escapes reads the message, since os.Root does not export its error.
func escapes(err error) bool {
	return err != nil && strings.Contains(files.Cause(err).Error(), "path escapes")
}

// A File is a name in a tree.
type File struct {
	Tree *Tree
	Name string
}

// A Problem is something that could not be checked.
type Problem struct {
	Path    string
	Message string
}

// ErrNotRegular says that a name leads to a folder, a pipe or the like.
var ErrNotRegular = errors.New("it is not a regular file")

// ErrOutside says that a name leads out of its tree.
var ErrOutside = errors.New("it is outside the checked repository, or behind a link that leads outside; check a folder that holds both")

// Shown is the file's path from the working directory, with slashes.
func (f File) Shown() string { return shownFrom(f.Tree.here, f.Path()) }

func shownFrom(here, path string) string {
	shown, err := filepath.Rel(here, path)
	if err != nil {
		shown = path // on another drive
	}
	return filepath.ToSlash(shown)
}

// Path is the file's absolute path.
func (f File) Path() string { return filepath.Join(f.Tree.folder, filepath.FromSlash(f.Name)) }

// Join names a file from this one, which is a folder.
func (f File) Join(relative string) File { return File{f.Tree, path.Join(f.Name, relative)} }

// Folder holds the file.
func (f File) Folder() File { return File{f.Tree, path.Dir(f.Name)} }

// Real is the file's name with no link in it. It fails for one that is outside the tree.
func (f File) Real() (File, error) {
	target, err := filepath.EvalSymlinks(f.Path())
	if err != nil {
		return f, files.Cause(err)
	}
	name, isInside := under(f.Tree.folder, target)
	if !isInside {
		return f, ErrOutside
	}
	return File{f.Tree, name}, nil
}

// under names a path from a folder that it is in, or is.
func under(folder, path string) (name string, isInside bool) {
	name, err := filepath.Rel(folder, path)
	return filepath.ToSlash(name), err == nil && filepath.IsLocal(name)
}

// IsThere is true even of a link that leads nowhere.
func (f File) IsThere() bool { return exists(f.Path()) }

// Problem says why the file could not be checked.
func (f File) Problem(err error) Problem { return Problem{f.Shown(), err.Error()} }

// Check fails unless the name leads to a regular file inside the tree.
func (f File) Check() error {
	info, err := fs.Stat(f.Tree, f.Name)
	if err == nil && !info.Mode().IsRegular() {
		return ErrNotRegular
	}
	return f.explain(files.Cause(err))
}

// Bytes reads the file as it is, or its draft.
func (f File) Bytes() ([]byte, error) {
	if data, isDrafted := f.Tree.drafts.of(f); isDrafted {
		return data, nil
	}
	data, err := files.ReadBytes(f.Tree, f.Name, MaxFileSize)
	return data, f.explain(err)
}

func (f File) explain(err error) error {
	if err != nil && (f.Name == ".." || strings.HasPrefix(f.Name, "../") || escapes(err)) {
		return ErrOutside
	}
	return err
}

// Open opens a regular file.
func (f File) Open() (fs.File, error) { return files.OpenRegular(f.Tree, f.Name) }

// Read reads the file as text.
func (f File) Read() (*files.Source, error) {
	data, err := f.Bytes()
	if err != nil {
		return nil, err
	}
	text, err := files.Decode(data)
	return &files.Source{Path: f.Shown(), Text: text}, err
}

// Write replaces a file that exists in the tree.
func (f File) Write(data []byte) error {
	if err := f.Check(); err != nil {
		return fmt.Errorf("cannot write %s: %w", f.Shown(), err)
	}
	return files.Write(f.Path(), data)
}

func workingDirectory() (string, error) {
	here, err := os.Getwd()
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(here)
}

func openTree(folder, here string) (*Tree, error) {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, err
	}
	return &Tree{root: root, folder: folder, here: here}, nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
