package mods

import (
	"errors"
	"fmt"
	"strings"

	"moddrift/internal/files"
	"moddrift/internal/workspace"
	"moddrift/mods/flow"
	"moddrift/mods/loading"
	"moddrift/releases/builds"
)

// A loader reads and parses each file of a mod once.
type loader struct {
	mod    *Mod
	parsed map[workspace.File]parsed
	files  []*flow.File
	// isLoaded marks the files that the load rules have seen, whose missing imports are findings.
	isLoaded map[*flow.File]bool
	// resolved keeps the load rules and the analysis from each asking the disk.
	resolved map[wantedImport]workspace.File
}

type parsed struct {
	file *flow.File
	err  error
}

type wantedImport struct {
	folder     workspace.File
	specifier  string
	isTypeOnly bool
}

func newLoader(m *Mod) *loader {
	return &loader{mod: m, parsed: map[workspace.File]parsed{}, isLoaded: map[*flow.File]bool{}, resolved: map[wantedImport]workspace.File{}}
}

func (l *loader) fileOf(file *flow.File) workspace.File {
	return workspace.File{Tree: l.mod.Folder.Tree, Name: file.Name[1:]}
}

func (l *loader) resolve(folder workspace.File, specifier string, isTypeOnly bool) (file workspace.File, err error) {
	wanted := wantedImport{folder, specifier, isTypeOnly}
	file, isKnown := l.resolved[wanted]
	if !isKnown {
		if file, err = resolve(folder, specifier, isTypeOnly); err == nil {
			l.resolved[wanted] = file
		}
	}
	return file, err
}

// parse returns nil, and no error, for a copy of the declarations.
func (l *loader) parse(file workspace.File) (*flow.File, error) {
	known, isKnown := l.parsed[file]
	if isKnown {
		return known.file, known.err
	}
	// Through a link to a folder above it, a file has names without end.
	identity, _ := file.Real()
	known, isKnown = l.parsed[identity]
	if isKnown {
		return known.file, known.err
	}
	source, err := file.Read()
	if err == nil && !isCopyOfDeclarations(file, source) {
		if known.file, err = flow.Parse("/"+file.Name, source); err == nil {
			l.files = append(l.files, known.file)
		}
	}
	known.err = err
	l.parsed[identity] = known
	return known.file, err
}

func isCopyOfDeclarations(file workspace.File, source *files.Source) bool {
	return strings.HasSuffix(file.Name, ".d.ts") && (builds.WrittenBy(source.Text) != "" || strings.Contains(source.Text, "type EventOf "))
}

func (l *loader) entry(file workspace.File) *flow.File {
	entry, err := l.parse(file)
	switch {
	case !l.mod.isScript && (loading.IsAbsent(err) || !workspace.IsSource(file.Name) && !errors.Is(err, workspace.ErrOutside)):
		// A load rule says so.
	case err != nil:
		l.mod.fail(file, err)
	default:
		return entry
	}
	return nil
}

// load implements flow.Loader. Packages are not followed: a mod cannot import them.
func (l *loader) load(from *flow.File, specifier string, at files.Position, isTypeOnly bool) *flow.File {
	if !strings.HasPrefix(specifier, ".") && !strings.HasPrefix(specifier, "/") {
		return nil
	}
	target, err := l.resolve(l.fileOf(from).Folder(), specifier, isTypeOnly)
	if isRefused := loading.IsAbsent(err) && l.isLoaded[from]; err != nil && !isTypeOnly && !isRefused {
		l.mod.fail(l.fileOf(from), fmt.Errorf("line %d imports %q: %w", at.Line(), specifier, err))
	}
	if err != nil || !workspace.IsSource(target.Name) { // data, such as JSON
		return nil
	}
	file, err := l.parse(target)
	if err != nil {
		l.mod.fail(target, err)
	}
	return file
}
