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
	v := validator{s, map[string]bool{}}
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
	// grounded is false while a name's arms are being followed, and true after.
	grounded map[string]bool
}

func (v validator) check(t *surface.Type) error {
	if t == nil {
		return errors.New("a type is missing")
	}
	if t.Kind == surface.Ref {
		return v.follow(t)
	}
	for _, part := range t.Parts() {
		if err := v.check(part); err != nil {
			return err
		}
	}
	return nil
}

// follow goes through references and unions, which must end in real types.
func (v validator) follow(t *surface.Type) error {
	if t == nil {
		return errors.New("a type is missing")
	}
	for _, arm := range t.Arms {
		if err := v.follow(arm); err != nil {
			return err
		}
	}
	if t.Kind != surface.Ref {
		return nil
	}
	target := v.Get(surface.Key{Section: surface.Types, Name: t.Name})
	done, seen := v.grounded[t.Name]
	switch {
	case target == nil:
		return fmt.Errorf("there is no type %s", t.Name)
	case done:
		return nil
	case seen:
		return fmt.Errorf("%s is defined as itself", t.Name)
	}
	v.grounded[t.Name] = false
	err := v.follow(target.Type)
	v.grounded[t.Name] = true
	return err
}
