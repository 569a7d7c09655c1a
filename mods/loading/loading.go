// Package loading finds the forms for which Claude Code's loader or validator
// refuses a mod. It knows no release: which ones refuse a form is measured, by
// running the mods in the probes folder on real builds.
//
// The loader does not follow values. It goes by names and by how they are spelled,
// and so does this package. Where a detector is unsure, it stays silent.
package loading

import (
	"fmt"
	"slices"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/files"
	"moddrift/internal/workspace"
	"moddrift/surface"
)

// A Mod is what the rules look at.
type Mod struct {
	Folder workspace.File
	// Manifest is plugin.json, or nil. HookFiles are hooks.json and those that the manifest names.
	Manifest  *files.Source
	HookFiles []HookFile
	Entries   []workspace.File
	// IsLoneScript is true of a file that is checked without its plugin, whose folder is then unknown.
	IsLoneScript bool
	// Resolve finds the file that a relative import names.
	Resolve func(folder workspace.File, specifier string) (workspace.File, error)
	// Parse returns no tree for a file that cannot be read or parsed. Its caller reports that.
	Parse func(workspace.File) (*files.Source, *tsgo.SourceFile)
	// IsManaged reports whether the mod is meant for an organisation's tiers, which may do more.
	IsManaged func() bool
}

// A HookFile is a hooks.json.
type HookFile struct {
	File   workspace.File
	Source *files.Source
}

// A scan holds what has been learnt of one mod.
type scan struct {
	Mod
	forms   []surface.Form
	plugin  plugin
	scripts map[*tsgo.SourceFile]*script
	// linked are the scripts of the hooks module, entry first.
	linked []*script
	// isFragment is true of code in a doc, where a name may be declared out of sight.
	isFragment bool

	register      *tsgo.Node
	registrations []registration
	hooks         []*hook
	hookOf        map[*tsgo.Node]*hook
	// followed are the parameters that have been checked as holding on or $.
	followed map[parameter]bool
	// importedCalls are the calls that hand on to a function of another file.
	importedCalls map[*tsgo.Node][]expression
	// methodCalls has the noun.method of each call on $ that the loader reaches.
	methodCalls  map[*tsgo.Node]string
	state        stateUses
	firstExits   map[*tsgo.Node]int
	functionRuns map[*tsgo.Node]runs
}

func newScan(mod Mod) *scan {
	return &scan{
		Mod: mod, scripts: map[*tsgo.SourceFile]*script{}, hookOf: map[*tsgo.Node]*hook{}, followed: map[parameter]bool{},
		importedCalls: map[*tsgo.Node][]expression{}, firstExits: map[*tsgo.Node]int{}, functionRuns: map[*tsgo.Node]runs{},
		methodCalls: map[*tsgo.Node]string{},
	}
}

// Forms returns every form in the mod that some release may refuse.
func Forms(mod Mod) []surface.Form {
	s := newScan(mod)
	s.checkManifest()
	for _, file := range mod.HookFiles {
		s.checkHookFile(file)
	}
	// A second module is refused already, and its hooks are no duplicates of the first one's.
	if len(mod.Entries) > 0 {
		if entry := s.open(mod.Entries[0]); entry != nil {
			s.checkModule(entry)
		}
	}
	return s.found()
}

func (s *scan) checkModule(entry *script) {
	s.linked = s.link(entry)
	s.followRegister(entry)
	s.checkRegistrations()
	s.checkHooks()
	s.checkCreateHooks()
	for _, in := range s.linked {
		s.checkLibraryCalls(in)
		s.checkClients(in)
		s.checkHostGlobals(in)
		s.checkEarlyReads(in)
	}
	s.checkStateUses()
}

// found drops the repeats that come of reaching one place by two ways.
func (s *scan) found() []surface.Form {
	type key struct {
		rule string
		at   files.Position
	}
	seen := map[key]bool{}
	return slices.DeleteFunc(s.forms, func(form surface.Form) bool {
		isRepeat := seen[key{form.Rule, form.At}]
		seen[key{form.Rule, form.At}] = true
		return isRepeat
	})
}

func (s *scan) report(rule *Rule, at files.Position, fault string, args ...any) {
	s.forms = append(s.forms, rule.At(at, fmt.Sprintf(fault, args...)))
}

// reportIf notes a form that is at fault only on the releases for which holds is true.
func (s *scan) reportIf(holds func(*surface.Surface) bool, rule *Rule, at files.Position, member, fault string) {
	form := rule.At(at, fault)
	form.Member, form.Holds = member, holds
	s.forms = append(s.forms, form)
}
