// Package drift compares two surfaces, and judges a use against one. It is
// pure: it reads no file and parses no source.
package drift

import (
	"slices"

	"moddrift/surface"
)

// A view is a surface that remembers what was looked up in it. An answer worked
// out through a view holds for any release that agrees on those look-ups, and
// since most releases change little, that spares most of the work.
type view struct {
	*surface.Surface
	lookups  []lookup
	listings map[surface.Section][]string
}

type lookup struct {
	key    surface.Key
	member *surface.Member
}

func (v *view) get(section surface.Section, name string) *surface.Member {
	key := surface.Key{Section: section, Name: name}
	for _, earlier := range v.lookups[max(0, len(v.lookups)-8):] {
		if earlier.key == key {
			return earlier.member
		}
	}
	member := v.Get(key)
	v.lookups = append(v.lookups, lookup{key, member})
	return member
}

func (v *view) names(section surface.Section) []string {
	if v.listings == nil {
		v.listings = map[surface.Section][]string{}
	}
	if v.listings[section] == nil {
		v.listings[section] = v.Names(section)
	}
	return v.listings[section]
}

func (v *view) holdsFor(other *surface.Surface) bool {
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
	return v.ToolList == other.ToolList
}

// across answers one question for every release.
func across[T any](history surface.History, ask func(*view) T) []T {
	answers := make([]T, len(history))
	var last *view
	for i, release := range history {
		if last != nil && last.holdsFor(release.Surface) {
			answers[i] = answers[i-1]
			continue
		}
		last = &view{Surface: release.Surface}
		answers[i] = ask(last)
	}
	return answers
}

// runStart is where the run of releases up to the last, for which a test holds,
// begins. It looks no further back than that.
func runStart(history surface.History, test func(*view) bool) int {
	var last *view
	for i, release := range slices.Backward(history) {
		if last == nil || !last.holdsFor(release.Surface) {
			if last = (&view{Surface: release.Surface}); !test(last) {
				return i + 1
			}
		}
	}
	return 0
}

// arms adds a type's alternatives to a list, through references and unions.
func (v *view) arms(list []*surface.Type, t *surface.Type) []*surface.Type {
	switch t.Kind {
	case surface.Never:
	case surface.Ref:
		if target := v.get(surface.Types, t.Name); target != nil {
			return v.arms(list, target.Type)
		}
		return append(list, opaque)
	case surface.Union:
		for _, arm := range t.Arms {
			list = v.arms(list, arm)
		}
	default:
		if !slices.Contains(list, t) {
			return append(list, t)
		}
	}
	return list
}

// definition is the named type that t refers to, or nil.
func (v *view) definition(t *surface.Type) *surface.Member {
	if t.Kind != surface.Ref {
		return nil
	}
	return v.get(surface.Types, t.Name)
}

var (
	opaque    = &surface.Type{Kind: surface.Generic}
	undefined = &surface.Type{Kind: surface.Undefined}
	anyString = &surface.Type{Kind: surface.String}
	anyNumber = &surface.Type{Kind: surface.Number}
	anyObject = &surface.Type{Kind: surface.Object}
)

func isOpaque(t *surface.Type) bool  { return t.Kind.IsOpaque() }
func isNullish(t *surface.Type) bool { return t.Kind.IsNullish() }

func hasKind(arms []*surface.Type, kind surface.Kind) bool {
	return slices.ContainsFunc(arms, func(t *surface.Type) bool { return t.Kind == kind })
}

func admits(arms []*surface.Type, value surface.Literal) bool {
	return slices.ContainsFunc(arms, func(t *surface.Type) bool { return t.Admits(value) })
}

func keep[T any](list []T, test func(T) bool) []T {
	var kept []T
	for _, item := range list {
		if test(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
