// Package lookup answers questions about a path on one release: what types it
// leads to (Resolve), whether it is there (Presence), and how to spell it.
package lookup

import (
	"math"
	"slices"
	"strings"

	"moddrift/surface"
)

// A View is a surface that knows how far its answers reach. An answer worked out
// through a view holds for any release that agrees on what was looked up, and
// since most releases change little, that spares most of the work.
type View struct {
	of *surface.Surface
	// agreeing are the releases that would have given every answer so far.
	agreeing surface.Span
}

// On starts a view of a release. It is for one goroutine.
func On(release *surface.Release) *View { return new(viewOf(release.Surface)) }

func viewOf(s *surface.Surface) View {
	return View{s, surface.Span{History: s.Place().History, Last: math.MaxInt}}
}

// Member is a top-level member, or nil.
func (v *View) Member(section surface.Section, name string) *surface.Member {
	member, span := v.of.GetWithSpan(surface.Key{Section: section, Name: name})
	v.agreeing = v.agreeing.Overlap(span)
	if member == nil && section == surface.Hook && strings.HasPrefix(name, surface.HookPrefix) {
		return surface.UsualHook
	}
	return member
}

// Names lists a section, in order.
func (v *View) Names(section surface.Section) []string {
	v.agreeing = v.agreeing.Overlap(v.of.NamesSpan(section))
	return v.of.Names(section)
}

// ListsAllTools reports whether a tool that the release does not list is surely absent.
func (v *View) ListsAllTools() bool { return v.of.ToolList == surface.CompleteTools }

// HoldsFor reports whether another release would have given every answer so far.
func (v *View) HoldsFor(other *surface.Release) bool {
	return v.agreeing.Covers(other.Place()) && v.of.ToolList == other.ToolList
}

// Across answers one question for every release.
func Across[Answer any](history surface.History, ask func(*View) Answer) []Answer {
	answers := make([]Answer, len(history))
	var last *View
	for i, release := range history {
		if last != nil && last.HoldsFor(release) {
			answers[i] = answers[i-1]
			continue
		}
		last = On(release)
		answers[i] = ask(last)
	}
	return answers
}

// Since is the index of the release from which a test holds, up to the last one.
// It looks no further back than that.
func Since(history surface.History, test func(*View) bool) int {
	var last *View
	for i, release := range slices.Backward(history) {
		if last == nil || !last.HoldsFor(release) {
			if last = On(release); !test(last) {
				return i + 1
			}
		}
	}
	return 0
}

// Arms lists the alternatives of some types, through references and unions.
func (v *View) Arms(types ...*surface.Type) surface.Arms { return v.addArms(nil, types...) }

func (v *View) addArms(list surface.Arms, types ...*surface.Type) surface.Arms {
	for _, t := range types {
		switch t.Kind {
		case surface.Never:
		case surface.Ref:
			if target := v.Definition(t); target != nil {
				list = v.addArms(list, target.Type)
			} else {
				list = append(list, surface.OpaqueType)
			}
		case surface.Union:
			list = v.addArms(list, t.Arms...)
		default:
			if !slices.Contains(list, t) {
				list = append(list, t)
			}
		}
	}
	return list
}

// Definition is the named type that t refers to, or nil.
func (v *View) Definition(t *surface.Type) *surface.Member {
	if t.Kind != surface.Ref {
		return nil
	}
	return v.Member(surface.Types, t.Name)
}
