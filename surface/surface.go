// Package surface is the model that everything else shares: what one build of
// Claude Code offers a mod (Surface, Type), how a mod reaches it (Path), and
// what the mod does there (Use).
package surface

import (
	"maps"
	"slices"
)

// A Surface is everything that one build offers a mod.
type Surface struct {
	// Version is empty for declarations that do not name their build.
	Version  string
	ToolList ToolList
	Members
}

// Members gives a surface's top-level members. It is an interface so that the
// history can decode only the ones that a run asks for.
type Members interface {
	// Get returns nil for a member that the surface lacks.
	Get(Key) *Member
	// Names is sorted, and not to be changed.
	Names(Section) []string
	// Place is the surface's own place in a history, or the zero Span if it is in none.
	Place() Span
	// GetWithSpan is Get, and the releases around this one that give the same.
	GetWithSpan(Key) (*Member, Span)
	// NamesSpan has the releases around this one for which Names gives the same.
	NamesSpan(Section) Span
	// MayAdd is false if no field of that name is new or changed since the release before.
	MayAdd(field string) bool
}

// A Key names a top-level member.
type Key struct {
	Section Section
	Name    string
}

// A Section is one table of a surface.
type Section string

// The sections, with a sample name from each.
const (
	Events   Section = "events"   // tool.call
	Nouns    Section = "nouns"    // $.fs
	Methods  Section = "methods"  // $.fs.read
	Hook     Section = "hook"     // next
	Sites    Section = "sites"    // Pane
	Elements Section = "elements" // terminal
	Tools    Section = "tools"    // Bash
	Exports  Section = "exports"  // claude-code/testing:test
	Globals  Section = "globals"  // URL
	Types    Section = "types"    // what a Ref points to
)

// Sections lists every section, in the order that a snapshot has them.
var Sections = []Section{Events, Nouns, Methods, Hook, Sites, Elements, Tools, Exports, Globals, Types}

// A ToolList says how far the Tools section can be trusted.
type ToolList string

// Only a complete list is evidence that a tool is absent.
const (
	NoTools       ToolList = "none"
	PartialTools  ToolList = "partial"
	CompleteTools ToolList = "complete"
)

// A Member is a named thing with a type: an event, a method, a field.
type Member struct {
	Type     *Type `json:"type"`
	Optional bool  `json:"optional,omitzero"`
	// TypeOnly marks an export that does not exist at run time.
	TypeOnly bool `json:"typeOnly,omitzero"`
	// Incidental marks a helper type that can be imported only because an
	// ambient module exports everything in it.
	Incidental bool `json:"incidental,omitzero"`
	// Answers marks the event that a $ call raises for itself.
	Answers    bool `json:"answers,omitzero"`
	Deprecated bool `json:"deprecated,omitzero"`
	// Successor is the name that the deprecation points to.
	Successor string `json:"successor,omitzero"`
	// Doc is a hash of the doc comment's words.
	Doc    string  `json:"doc,omitzero"`
	Limits []Limit `json:"limits,omitempty"`
	// In names the type that declares the member. It tells one change that many
	// paths share from many changes, and is never itself compared.
	In string `json:"in,omitzero"`
}

// A Span is a run of a history's releases that agree on something.
type Span struct {
	// History tells one history from another. The span is empty without one.
	History     *int
	First, Last int
}

// Covers reports whether another span lies within this one.
func (s Span) Covers(other Span) bool {
	return s.History != nil && s.History == other.History && s.First <= other.First && other.Last <= s.Last
}

// Overlap is what two spans of one history share.
func (s Span) Overlap(other Span) Span {
	return Span{s.History, max(s.First, other.First), min(s.Last, other.Last)}
}

// A Table holds members that are all in memory.
type Table map[Key]*Member

// Get implements Members.
func (t Table) Get(key Key) *Member { return t[key] }

// Place implements Members.
func (t Table) Place() Span { return Span{} }

// GetWithSpan implements Members.
func (t Table) GetWithSpan(key Key) (*Member, Span) { return t[key], Span{} }

// NamesSpan implements Members.
func (t Table) NamesSpan(Section) Span { return Span{} }

// MayAdd implements Members.
func (t Table) MayAdd(string) bool { return true }

// Names implements Members.
func (t Table) Names(section Section) []string {
	var names []string
	for key := range maps.Keys(t) {
		if key.Section == section {
			names = append(names, key.Name)
		}
	}
	slices.Sort(names)
	return names
}

// Label is the version, or a stand-in where the build does not name one.
func (s *Surface) Label() string {
	if s.Version == "" {
		return "unversioned"
	}
	return s.Version
}

// Unmodelled names the top-level members with a part that could not be resolved.
func (s *Surface) Unmodelled() []string {
	var hasUnmodelled func(t *Type) bool
	hasUnmodelled = func(t *Type) bool { return t.Kind == Unmodelled || slices.ContainsFunc(t.Parts(), hasUnmodelled) }
	var names []string
	for _, section := range Sections {
		for _, name := range s.Names(section) {
			if hasUnmodelled(s.Get(Key{section, name}).Type) {
				names = append(names, name)
			}
		}
	}
	return names
}
