package lookup

import (
	"slices"

	"moddrift/surface"
)

// A fieldSearch tells which types hold a field of one name, however deep. A walk builds
// a path for every part, so it is spared those that do not.
type fieldSearch struct {
	field string
	view  *View
	// inline holds for every release, and named only for the view's.
	inline map[*surface.Type]inlineFacts
	named  map[string]bool
}

// inlineFacts are what a type says by itself, without following its names.
type inlineFacts struct {
	hasField bool
	names    []string
}

func (s *fieldSearch) factsOf(t *surface.Type) inlineFacts {
	switch {
	case t.Kind == surface.Ref:
		return inlineFacts{names: []string{t.Name}}
	case t.Kind.IsPrimitive():
		return inlineFacts{}
	}
	facts, isKnown := s.inline[t]
	if !isKnown {
		facts.hasField = t.Declares(s.field)
		t.EachPart(func(part **surface.Type) {
			if !facts.hasField {
				inner := s.factsOf(*part)
				facts.hasField, facts.names = inner.hasField, append(facts.names, inner.names...)
			}
		})
		s.inline[t] = facts
	}
	return facts
}

func (s *fieldSearch) leadsToField(t *surface.Type) bool {
	var entered []string // while a name is being looked into, a cycle back to it adds nothing
	var leads func(*surface.Type) bool
	leads = func(t *surface.Type) bool {
		facts := s.factsOf(t)
		return facts.hasField || slices.ContainsFunc(facts.names, func(name string) bool {
			if _, isKnown := s.named[name]; !isKnown {
				s.named[name], entered = false, append(entered, name)
				definition := s.view.Member(surface.Types, name)
				s.named[name] = definition != nil && leads(definition.Type)
			}
			return s.named[name]
		})
	}
	if !leads(t) {
		return false
	}
	for _, name := range entered {
		if !s.named[name] { // it may lead there through the cycle after all
			delete(s.named, name)
		}
	}
	return true
}
