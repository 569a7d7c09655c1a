// Package mods finds mods and turns their source into uses of the API.
package mods

import (
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/internal/files"
	"moddrift/internal/workspace"
	"moddrift/mods/claudecode"
	"moddrift/mods/flow"
	"moddrift/mods/loading"
	"moddrift/surface"
)

// A Mod is a plugin with a hooks module.
type Mod struct {
	Folder        workspace.File
	Name, Version string
	// Engines is nil if the manifest gives no range.
	Engines *Engines
	// Listed is the range in its marketplace's entry, or nil. Outside it, Claude Code will not install or update the mod.
	Listed       *Engines
	Dependencies []string
	// Install is nil unless it was found as an installed plugin.
	Install *workspace.Install
	// Problems are the parts that could not be read.
	Problems []workspace.Problem
	// Manifest is nil if there is none that can be read.
	Manifest *files.Source
	// Scripts are all its source files, imported or not. Beside are its README and package.json.
	Scripts, Beside []workspace.File

	entries   []workspace.File
	hookFiles []loading.HookFile
	contract  string
	isScript  bool
}

// Open reads a plugin's manifests. It returns nil for a plugin that is no mod.
func Open(plugin *workspace.Plugin) *Mod {
	if m, isMod := OpenAny(plugin); isMod {
		return m
	}
	return nil
}

// OpenAny is Open for any plugin. One that is no mod has no entries.
func OpenAny(plugin *workspace.Plugin) (m *Mod, isMod bool) {
	m = &Mod{Folder: plugin.Folder, Name: filepath.Base(plugin.Folder.Path()), Scripts: plugin.Sources, Beside: plugin.Beside, Install: plugin.Install}
	if isMod = m.readManifests(); isMod {
		m.readOtherEngines(plugin.Listing)
	}
	return m, isMod
}

// OpenScript takes a lone source file as a mod's entry.
func OpenScript(file workspace.File) *Mod {
	return &Mod{Folder: file.Folder(), Name: path.Base(file.Name), entries: []workspace.File{file}, isScript: true}
}

// Path is the mod's folder, or its lone file, from the working directory.
func (m *Mod) Path() string {
	if m.isScript {
		return m.entries[0].Shown()
	}
	return m.Folder.Shown()
}

// IsScript reports whether the mod is a lone source file.
func (m *Mod) IsScript() bool { return m.isScript }

// Entries are the modules that Claude Code loads first.
func (m *Mod) Entries() []workspace.File { return m.entries }

func (m *Mod) fail(file workspace.File, err error) {
	if problem := file.Problem(err); !slices.Contains(m.Problems, problem) {
		m.Problems = append(m.Problems, problem)
	}
}

// An Analysis is what a mod does with the API.
type Analysis struct {
	claudecode.Result
	// TestUses are those in files that only the mod's tests load.
	TestUses []*surface.Use
	// Forms are what some release may refuse to load.
	Forms   []surface.Form
	Ignores []drift.Ignore
	// Imports are the paths by which its TypeScript files import code.
	Imports []files.Position
	// Sources are the files that were read, entries first.
	Sources []Source
}

// A Source is a file of the mod, and its text.
type Source struct {
	File workspace.File
	*files.Source
}

// Analyse follows the mod from its entries, and from its tests if asked.
// What it cannot read is added to the mod's Problems.
func (m *Mod) Analyse(withTests bool) *Analysis { return m.analyse(claudecode.Mod, withTests) }

// Trace is Analyse, with a Trace in the result unless the analysis failed.
func (m *Mod) Trace(withTests bool) *Analysis { return m.analyse(claudecode.TracedMod, withTests) }

func (m *Mod) analyse(run func([]*flow.File, flow.Loader) (claudecode.Result, error), withTests bool) *Analysis {
	l := newLoader(m)
	forms := m.forms(l)
	var entries []*flow.File
	for _, entry := range m.entries {
		if file := l.entry(entry); file != nil {
			entries = append(entries, file)
		}
	}
	result, err := run(entries, l.load)
	if err != nil {
		m.fail(m.entries[0], err)
	}
	for _, entry := range result.WithoutRegister {
		if m.isScript && len(m.Problems) == 0 { // in a plugin, a load rule says so
			m.fail(l.fileOf(entry), errors.New("it exports no register function, so no hook can be found; Claude Code needs \"export function register(on)\""))
		}
	}
	analysis := &Analysis{Result: result, Forms: forms}
	for _, file := range l.files {
		analysis.Imports = append(analysis.Imports, loading.TypedImports(file.Source, file.Tree)...)
	}
	if withTests {
		m.addTests(analysis, l)
	}
	for _, file := range l.files {
		analysis.Sources = append(analysis.Sources, Source{l.fileOf(file), file.Source})
		analysis.Ignores = append(analysis.Ignores, drift.FindIgnores(file.Source, file.IsInComment)...)
		analysis.Provides = append(analysis.Provides, claudecode.DeclaredNouns(file)...)
	}
	analysis.Provides = append(analysis.Provides, m.declaredNouns(l)...)
	return analysis
}

func isTest(file workspace.File) bool {
	name := path.Base(file.Name)
	return strings.Contains(name, ".test.") || strings.Contains(name, ".spec.")
}

func (m *Mod) addTests(analysis *Analysis, l *loader) {
	shipped := map[*files.Source]bool{}
	for _, file := range l.files {
		shipped[file.Source] = true
	}
	for _, file := range m.Scripts {
		if !isTest(file) {
			continue
		}
		// A test for another runner may use that runner's syntax and imports.
		if source, err := file.Read(); err == nil && !strings.Contains(source.Text, surface.Module) {
			continue
		}
		if test := l.entry(file); test != nil {
			result, err := claudecode.Tests([]*flow.File{test}, l.load)
			if err != nil {
				m.fail(file, err)
			}
			analysis.TestUses = append(analysis.TestUses, slices.DeleteFunc(result.Uses, func(use *surface.Use) bool { return shipped[use.At.Source] })...)
			analysis.OwnReads = append(analysis.OwnReads, result.OwnReads...)
		}
	}
}

// declaredNouns reads the mod's own contract, and those that the engine has
// laid beside it for its dependencies.
func (m *Mod) declaredNouns(l *loader) []string {
	var contracts []workspace.File
	if m.contract != "" {
		contracts = append(contracts, m.Folder.Join(m.contract))
	}
	for _, dependency := range m.Dependencies {
		contracts = append(contracts, m.Folder.Join(path.Join(".claude-plugin/types", dependency, "index.d.ts")))
	}
	var nouns []string
	for _, contract := range contracts {
		if file, _ := l.parse(contract); file != nil { // without it, its nouns get a warning
			nouns = append(nouns, claudecode.DeclaredNouns(file)...)
		}
	}
	return nouns
}
