// Package lookup answers questions about a path on one release: what types it
// leads to (Resolve), whether it is there (Presence), and how to spell it.
package lookup

import (
	"slices"
	"strings"

	"moddrift/surface"
)

// A View is a surface that remembers what was looked up in it. An answer worked
// out through a view holds for any release that agrees on those look-ups, and
// since most releases change little, that spares most of the work.
type View struct {
	of       *surface.Surface
	lookups  []entry
	listings map[surface.Section][]string
}

type entry struct {
	key    surface.Key
	member *surface.Member
}

// On starts a view of a release. It is for one goroutine.
func On(release *surface.Release) *View { return &View{of: release.Surface} }

// Member is a top-level member, or nil.
func (v *View) Member(section surface.Section, name string) *surface.Member {
	key := surface.Key{Section: section, Name: name}
	for _, earlier := range v.lookups[max(0, len(v.lookups)-8):] {
		if earlier.key == key && earlier.member != nil {
			return earlier.member
		}
	}
	member := v.of.Get(key)
	v.lookups = append(v.lookups, entry{key, member})
	if member == nil && section == surface.Hook && strings.HasPrefix(name, surface.HookPrefix) {
		return surface.UsualHook
	}
	return member
}

// Names lists a section, in order.
func (v *View) Names(section surface.Section) []string {
	if v.listings == nil {
		v.listings = map[surface.Section][]string{}
	}
	if v.listings[section] == nil {
		v.listings[section] = v.of.Names(section)
	}
	return v.listings[section]
}

// ListsAllTools reports whether a tool that the release does not list is surely absent.
func (v *View) ListsAllTools() bool { return v.of.ToolList == surface.CompleteTools }

// HoldsFor reports whether another release would have given every answer so far.
func (v *View) HoldsFor(other *surface.Release) bool {
	for _, earlier := range v.lookups {
		if !other.Has(earlier.key, earlier.member) {
			return false
		}
	}
	for section, names := range v.listings {
		if !slices.Equal(names, other.Names(section)) {
			return false
		}
	}
	return v.of.ToolList == other.ToolList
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
