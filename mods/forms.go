package mods

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/files"
	"moddrift/internal/lazy"
	"moddrift/internal/workspace"
	"moddrift/mods/flow"
	"moddrift/mods/loading"
	"moddrift/surface"
)

// forms applies the load rules, to the trees that the analysis reads too.
func (m *Mod) forms(l *loader) []surface.Form {
	var unparsed []surface.Form
	forms := loading.Forms(loading.Mod{
		Folder: m.Folder, Manifest: m.Manifest, HookFiles: m.hookFiles, Entries: m.entries, IsLoneScript: m.isScript,
		Resolve: func(folder workspace.File, specifier string) (workspace.File, error) {
			return l.resolve(folder, specifier, false)
		},
		Parse: func(file workspace.File) (*files.Source, *tsgo.SourceFile) {
			parsed, err := l.parse(file)
			if syntax, isSyntax := errors.AsType[*flow.SyntaxError](err); isSyntax && !m.isContract(file) {
				unparsed = append(unparsed, loading.Syntax.At(syntax.At, "The file does not parse ("+syntax.Message+")"))
			}
			if parsed == nil {
				return nil, nil
			}
			l.isLoaded[parsed] = true
			return parsed.Source, parsed.Tree
		},
		IsManaged: sync.OnceValue(m.isManaged),
	})
	return append(forms, slices.CompactFunc(unparsed, func(a, b surface.Form) bool { return a.At == b.At })...)
}

// isContract reports whether a file is only declarations, which the loader does not read.
func (m *Mod) isContract(file workspace.File) bool {
	return file == m.Folder.Join(m.contract) || strings.HasSuffix(file.Name, ".d.ts")
}

var setsManagedTier = lazy.Regexp("\\btier\\(\\s*['\"`](?:prepend|append)\\b")

// isManaged goes by the mod's tests, since nothing else in a mod says which tier it is installed in.
func (m *Mod) isManaged() bool {
	return m.isScript || slices.ContainsFunc(m.Scripts, func(file workspace.File) bool {
		if !isTest(file) {
			return false
		}
		source, err := file.Read()
		return err == nil && setsManagedTier().MatchString(source.Text)
	})
}

// Unread are the forms that hide some of the mod's code. check and range report them as
// findings. To a job that describes the mod, they are why its answer is not complete.
func (a *Analysis) Unread() (problems []workspace.Problem) {
	for _, form := range a.Forms {
		if form.HidesCode {
			problems = append(problems, workspace.Problem{Path: form.At.Source.Path, Message: fmt.Sprintf("line %d: %s. %s", form.At.Line(), form.Fault, form.Remedy)})
		}
	}
	return problems
}
