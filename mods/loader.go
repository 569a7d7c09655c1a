package mods

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/files"
	"moddrift/internal/workspace"
	"moddrift/mods/flow"
	"moddrift/releases/builds"
)

// A loader reads and parses each file of a mod once.
type loader struct {
	mod      *Mod
	resolver tsgo.Resolver
	parsed   map[workspace.File]parsed
	files    []*flow.File
}

type parsed struct {
	file *flow.File
	err  error
}

// treeName stands for the tree's folder. Being one level down, the resolver sees
// an import that climbs out of the tree, instead of stopping it at the root.
const treeName = "tree"

// mounted shows a tree as the folder treeName.
type mounted struct{ tree fs.FS }

func (m mounted) inside(name string) string {
	if name == treeName {
		return "."
	}
	if rest, ok := strings.CutPrefix(name, treeName+"/"); ok {
		return rest
	}
	return ".." // which no fs.FS accepts
}

func (m mounted) Open(name string) (fs.File, error) {
	// The resolver reads a package.json whole, whatever its size.
	if info, err := m.Stat(name); err == nil && info.Size() > workspace.MaxFileSize {
		return nil, fs.ErrInvalid
	}
	return files.OpenRegular(m.tree, m.inside(name))
}

func (m mounted) Stat(name string) (fs.FileInfo, error) { return fs.Stat(m.tree, m.inside(name)) }

func newLoader(m *Mod) *loader {
	return &loader{mod: m, resolver: tsgo.NewResolver(mounted{m.Folder.Tree}), parsed: map[workspace.File]parsed{}}
}

func (l *loader) fileOf(file *flow.File) workspace.File { return l.named(file.Name) }

func (l *loader) named(name string) workspace.File {
	return workspace.File{Tree: l.mod.Folder.Tree, Name: mounted{}.inside(name[1:])}
}

// parse returns nil, and no error, for a copy of the declarations.
func (l *loader) parse(file workspace.File) (*flow.File, error) {
	// Through a link to a folder above it, a file has names without end.
	identity, _ := file.Real()
	known, isKnown := l.parsed[identity]
	if isKnown {
		return known.file, known.err
	}
	source, err := file.Read()
	if err == nil && !isCopyOfDeclarations(file, source) {
		if known.file, err = flow.Parse("/"+treeName+"/"+file.Name, source); err == nil {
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
	case errors.Is(err, fs.ErrNotExist):
		l.mod.fail(file, errors.New(`the mod's "modules" names it, but it is not there; build the mod first, or fix the path`))
	case !workspace.IsSource(file.Name) && !errors.Is(err, workspace.ErrOutside):
		l.mod.fail(file, errors.New(`the mod's "modules" names it, but it is not a script; fix the path`))
	case err != nil:
		l.mod.fail(file, err)
	default:
		return entry
	}
	return nil
}

// load implements flow.Loader. Packages are not followed: a mod cannot import them.
func (l *loader) load(from *flow.File, specifier string, at files.Position, isOptional bool) *flow.File {
	if !strings.HasPrefix(specifier, ".") && !strings.HasPrefix(specifier, "/") {
		return nil
	}
	// The file that is named comes first, as it does for the engine. TypeScript
	// would take a .d.ts or a .ts beside it instead.
	exact := l.fileOf(from).Folder().Join(specifier)
	exactErr := exact.Check()
	target := exact
	switch {
	case path.IsAbs(specifier):
		exactErr = workspace.ErrOutside
	case exactErr == nil && !workspace.IsSource(exact.Name):
		return nil // data, such as JSON
	case exactErr != nil:
		if resolved := l.resolver.Resolve(specifier, from.Name); resolved != "" {
			target, exactErr = l.named(resolved), nil
		}
	}
	if exactErr != nil {
		if !errors.Is(exactErr, workspace.ErrOutside) {
			exactErr = fmt.Errorf("%w; add the file, or fix the path", exactErr)
		}
		if !isOptional {
			l.mod.fail(l.fileOf(from), fmt.Errorf("line %d imports %q: %w", at.Line(), specifier, exactErr))
		}
		return nil
	}
	file, err := l.parse(target)
	if err != nil {
		l.mod.fail(target, err)
	}
	return file
}
