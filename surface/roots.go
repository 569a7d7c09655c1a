package surface

import "strings"

// ElementsPath is the tables of elements of all surfaces.
var ElementsPath = NewPath(Elements, "")

// PathOf is the path of a top-level member. That of a render site is the render event's input there.
func PathOf(section Section, name string) *Path {
	switch section {
	case Methods, Nouns:
		path := Engine
		for _, part := range strings.SplitN(name, ".", 3)[1:] {
			path = path.Dot(part)
		}
		return path
	case Sites:
		return NewPath(Events, RenderEvent).Dot(EventInput).Select(SiteField, Quote(name))
	}
	return NewPath(section, name)
}

// Select extends the path by a test that a field has one of some values.
func (p *Path) Select(field string, values ...Literal) *Path {
	return p.Where(&Test{Field: field, Values: values})
}

// Argument extends the path by one argument of a call, however many that passes.
func (p *Path) Argument(position int) *Path {
	return p.Then(Step{Op: Argument, Position: position, Count: AnyCount})
}

// Result extends the path by what a call gives, however many arguments that passes.
func (p *Path) Result() *Path { return p.Then(Step{Op: Call, Count: AnyCount}) }

// IsRootOf reports whether the path is a top-level member of a section, with no step after it.
func (p *Path) IsRootOf(section Section) bool { return p.Op == Root && p.Section == section }

// IsUnder reports whether the path starts in a section.
func (p *Path) IsUnder(section Section) bool { return p.root.Section == section }

// Named is the member that a use names, or nil if it only does something with a
// value. A matcher's value names the site or the tool that it selects.
func (u *Use) Named() *Path {
	switch field := u.Path.Unnarrowed(); {
	case u.Action == Read || u.Action == Write || u.Action == Match && u.Value.Kind == "":
		return u.Path
	case u.Action == Match && (field.Name == SiteField || field.Name == ToolField):
		return field.Parent.Select(field.Name, u.Value.Literal)
	}
	return nil
}
