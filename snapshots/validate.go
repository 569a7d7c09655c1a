package snapshots

import (
	"errors"
	"fmt"
	"slices"

	"moddrift/surface"
)

// validate checks what the rest of moddrift takes for granted: no type is
// missing, every reference has a target, and no name is defined as itself.
func validate(s *surface.Surface) error {
	if !slices.Contains([]surface.ToolList{surface.NoTools, surface.PartialTools, surface.CompleteTools}, s.ToolList) {
		return fmt.Errorf("toolList is %q", s.ToolList)
	}
	for _, section := range surface.Sections {
		for _, name := range s.Names(section) {
			if member := s.Get(surface.Key{Section: section, Name: name}); member == nil || member.Type == nil {
				return fmt.Errorf("%s in %s has no type", name, section)
			}
		}
	}
	v := validator{s, map[string]int{}}
	for _, section := range surface.Sections {
		for _, name := range s.Names(section) {
			if err := v.check(s.Get(surface.Key{Section: section, Name: name}).Type); err != nil {
				return fmt.Errorf("%s in %s: %w", name, section, err)
			}
		}
	}
	return nil
}

type validator struct {
	*surface.Surface
	// arms counts each name's arms once they have been followed, and is 0 until then.
	arms map[string]int
}

// maxArms bounds a union, counted through the names in it. Sixty unions that each
// hold the next twice would otherwise take for ever to walk.
const maxArms = 100_000

func (v validator) check(t *surface.Type) error {
	if t == nil {
		return errors.New("a type is missing")
	}
	if t.Kind == surface.Ref {
		_, err := v.follow(t)
		return err
	}
	for _, part := range t.Parts() {
		if err := v.check(part); err != nil {
			return err
		}
	}
	return nil
}

// follow goes through references and unions, which must end in real types, and counts those.
func (v validator) follow(t *surface.Type) (count int, err error) {
	switch {
	case t == nil:
		return 0, errors.New("a type is missing")
	case t.Kind == surface.Ref:
		return v.followName(t.Name)
	}
	for _, arm := range t.Arms {
		more, err := v.follow(arm)
		if err != nil {
			return 0, err
		}
		if count += more; count > maxArms {
			return 0, fmt.Errorf("a union has more than the limit of %d arms", maxArms)
		}
	}
	return max(1, count), nil
}

func (v validator) followName(name string) (count int, err error) {
	target := v.Get(surface.Key{Section: surface.Types, Name: name})
	count, seen := v.arms[name]
	switch {
	case target == nil:
		return 0, fmt.Errorf("there is no type %s", name)
	case count > 0:
		return count, nil
	case seen:
		return 0, fmt.Errorf("%s is defined as itself", name)
	}
	v.arms[name] = 0
	v.arms[name], err = v.follow(target.Type)
	return v.arms[name], err
}
