// Package builds takes the declarations out of a build of Claude Code, in any
// form that one comes in, without running it.
package builds

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"moddrift/internal/files"
	"moddrift/internal/lazy"
	"moddrift/snapshots"
	"moddrift/surface"
	"moddrift/surface/declarations"
)

// Limits, several times the size of the largest real build.
const (
	maxText       = 32 << 20
	maxExecutable = 1 << 30
)

// Where a types folder keeps its parts.
const (
	TypesFolder = ".claude-plugin/types"
	MainFile    = "claude-code/index.d.ts"
	ToolsFile   = "claude-code-tools/index.d.ts"
)

// A Build is what a path held: declarations, or else a snapshot.
type Build struct {
	declarations.Text
	Snapshot *surface.Surface
	// IsExecutable is set for a bare executable, whose assets carry no checksum.
	IsExecutable bool
}

var (
	gzipMagic        = []byte{0x1f, 0x8b}
	executableMagics = [][]byte{[]byte("\x7fELF"), []byte("MZ"), {0xcf, 0xfa, 0xed, 0xfe}, {0xca, 0xfe, 0xba, 0xbe}}
)

// Read reads a types folder, a mod that has one, a .d.ts, an executable, an npm
// tarball or a snapshot. What a file is shows in its content, not its name.
func Read(ctx context.Context, path string) (Build, error) {
	build, err := read(ctx, path)
	if err != nil {
		return Build{}, fmt.Errorf("%s: %w", path, files.Cause(err))
	}
	return build, nil
}

func read(ctx context.Context, path string) (build Build, err error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return build, err
	case info.IsDir():
		return readFolder(path)
	case !info.Mode().IsRegular():
		return build, errors.New("it is not a regular file; save it to one first")
	}
	file, err := os.Open(path)
	if err != nil {
		return build, err
	}
	defer func() { _ = file.Close() }()
	buffered := bufio.NewReaderSize(file, 1<<20)
	head, _ := buffered.Peek(4)
	switch {
	case bytes.HasPrefix(head, gzipMagic):
		build.Text, err = ReadTarball(ctx, buffered)
	case isExecutable(head):
		var executable *Executable
		if executable, err = OpenExecutable(file, info.Size()); err == nil {
			if build.Text, err = executable.Declarations(); err == nil {
				build.Version, build.IsExecutable = executable.version(), true
			}
		}
	default:
		return readText(path)
	}
	return build, err
}

func isExecutable(head []byte) bool {
	return slices.ContainsFunc(executableMagics, func(magic []byte) bool { return bytes.HasPrefix(head, magic) })
}

// npm's placeholder script names the module too, but declares nothing.
var moduleDeclaration = lazy.Regexp(`declare\s+module\s+['"]` + surface.Module + `['"]`)

func readText(path string) (build Build, err error) {
	text, err := files.ReadPath(path, maxText)
	switch {
	case err != nil:
	case snapshots.LooksLikeSnapshot(text):
		build.Snapshot, err = snapshots.Decode([]byte(text))
	case !moduleDeclaration().MatchString(text):
		err = errors.New("it is not a build: expected Claude Code's .d.ts, its executable, its npm tarball, or a snapshot")
	default:
		build.Version, build.Main = splitVersionLine(text)
	}
	return build, err
}

func readFolder(path string) (Build, error) {
	for _, inner := range []string{TypesFolder, ".", "types", ".."} {
		types := filepath.Join(path, inner)
		main := filepath.Join(types, MainFile)
		if _, err := os.Stat(main); err != nil || inner == ".." && !sameFile(filepath.Dir(main), path) {
			continue
		}
		build, err := readText(main)
		if err != nil {
			return build, fmt.Errorf("%s: %w", MainFile, err)
		}
		tools, err := files.ReadPath(filepath.Join(types, ToolsFile), maxText)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return build, fmt.Errorf("%s: %w", ToolsFile, err)
		}
		// The engine lists only the tools that are registered on that machine.
		if tools != "" {
			_, build.Tools = splitVersionLine(tools)
			build.ToolList = surface.PartialTools
		}
		return build, nil
	}
	return Build{}, fmt.Errorf("it has no %s/%s; load the mod in Claude Code once, or name a version instead", TypesFolder, MainFile)
}

func sameFile(a, b string) bool {
	left, leftErr := os.Stat(a)
	right, rightErr := os.Stat(b)
	return leftErr == nil && rightErr == nil && os.SameFile(left, right)
}

var versionLine = lazy.Regexp(`^// Written by Claude Code v?(\d+\.\d+\.\d+(?:-[\w.]*\w)?)[^\n]*\n`)

// WrittenBy is the version in the first line of a copy of the declarations, if any.
func WrittenBy(text string) string {
	if match := versionLine().FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}

// splitVersionLine undoes Written, and any change of line endings.
func splitVersionLine(text string) (version, rest string) {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	return WrittenBy(text), strings.TrimRight(text[len(versionLine().FindString(text)):], "\n") + "\n"
}

// Written is the file that a build writes for these declarations.
func Written(version, text string) string {
	if version == "" {
		return text + "\n"
	}
	return "// Written by Claude Code " + version + ".\n" + text + "\n"
}
