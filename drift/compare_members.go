package drift

import (
	"fmt"
	"slices"
	"strings"

	"moddrift/surface"
)

// compareMembers compares what one name refers to, in every arm that has it.
func (c *comparison) compareMembers(at spot, old, new []*surface.Member) {
	if len(old) == 0 || len(new) == 0 {
		c.reportPresence(at, old, new, false)
		return
	}
	for _, before := range old {
		i := slices.IndexFunc(new, func(m *surface.Member) bool { return m.In == before.In && m.Doc == before.Doc })
		if i < 0 {
			i = slices.IndexFunc(new, func(m *surface.Member) bool { return m.In == before.In })
		}
		if i < 0 && len(old) == 1 && len(new) == 1 {
			i = 0
		}
		if i >= 0 {
			c.compareComments(at, before, new[i])
		}
	}
	if at.path.Op == surface.Root && at.path.Name == surface.CreateEvent {
		// Its result is $ itself, which is compared method by method.
		input := at.then(surface.Step{Op: surface.Field, Name: surface.EventInput}, at.key)
		c.enqueue(input, typesOf(present(old[0].Type.Fields[surface.EventInput])), typesOf(present(new[0].Type.Fields[surface.EventInput])))
		return
	}
	// A generic type, or a table of functions, only restates what runs.
	if at.flow.isType && at.path.Op == surface.Root && (c.old.restates(old[0].Type) || c.new.restates(new[0].Type)) {
		return
	}
	c.enqueue(at, typesOf(old), typesOf(new))
}

func (v *view) restates(t *surface.Type) bool {
	var hasFunction func(t *surface.Type, depth int) bool
	hasFunction = func(t *surface.Type, depth int) bool {
		return slices.ContainsFunc(v.arms(nil, t), func(arm *surface.Type) bool {
			return arm.Kind == surface.Function || depth > 0 && slices.ContainsFunc(arm.Parts(), func(part *surface.Type) bool { return hasFunction(part, depth-1) })
		})
	}
	return t.Kind != surface.Ref || hasFunction(t, 2)
}

func typesOf(members []*surface.Member) []*surface.Type {
	types := make([]*surface.Type, len(members))
	for i, member := range members {
		types[i] = member.Type
	}
	return types
}

// reportPresence reports a member that only one side has.
//
//	e.props.id              // removed: it reads as undefined
//	$.ui.open({ id })       // a required title added: the call lacks it
func (c *comparison) reportPresence(at spot, old, new []*surface.Member, isRequired bool) {
	path := at.path
	change := Change{state: func(v *view) string { return fmt.Sprint(v.resolve(path).status == found) }}
	keys, name := []string{at.key}, path.Name
	if path.Op == surface.Narrow {
		name = path.Test.Values[0].Text()
	}
	for _, member := range slices.Concat(old, new) {
		if member.In != "" {
			keys = append(keys, member.In+"."+name)
		}
	}
	isChunk := path.Op == surface.Field && path.Depth() == 1 && path.Start().Section == surface.Events
	if len(old) > 0 {
		change.Rule, change.Old = Removed, old[0]
		if path.Op == surface.Root && path.Section == surface.Tools {
			at.flow.ceiling = Warning // a hook on it is idle, not broken
		}
		c.report(at, change, Error, Error, keys...)
		return
	}
	change.Rule, change.New = Added, new[0]
	switch {
	case isChunk:
		change.Detail = "its hooks must be generators"
		c.report(at, change, Error, Error, keys...)
	case isRequired:
		change.Detail = "required"
		c.report(at, change, Notice, Error, keys...)
	default:
		c.report(at, change, Notice, Notice, keys...)
	}
}

func (c *comparison) compareComments(at spot, old, new *surface.Member) {
	if old.Doc == new.Doc && old.Deprecated == new.Deprecated {
		return
	}
	path := at.path
	change := Change{Old: old, New: new}
	// Equal comments are one declaration, even under two names.
	key := old.Doc + new.Doc
	if old.Deprecated != new.Deprecated {
		change.state = func(v *view) string { return fmt.Sprint(isDeprecated(v.resolve(path))) }
		if change.Rule = Undeprecated; new.Deprecated {
			change.Rule, change.Replacement = Deprecated, new.Successor
			c.report(at, change, Warning, Warning, key+path.Name)
		} else {
			c.report(at, change, Notice, Notice, key+path.Name)
		}
		change.Replacement = ""
	}
	if went, came := ChangedLimits(old.Limits, new.Limits); len(went) > 0 {
		change.Rule, change.Detail = LimitChanged, "from "+DescribeLimits(went)+" to "+DescribeLimits(came)
		change.state = func(v *view) string {
			limits := limitsAt(v.resolve(path))
			return fmt.Sprint(slices.Contains(limits, went[0]), slices.Contains(limits, came[0]))
		}
		c.report(at, change, Notice, Notice, key)
	}
	if old.Doc != new.Doc {
		change.Rule, change.Detail = DocChanged, at.about
		change.state = func(v *view) string { return strings.Join(v.docsUnder(path), " ") }
		c.report(at, change, Notice, Notice, key)
	}
}

// docsUnder adds the comments of the named types that a value at a path can have.
func (v *view) docsUnder(path *surface.Path) []string {
	mark := len(v.lookups)
	if path.Parent != nil {
		v.resolve(path.Parent)
	}
	before := slices.Clone(v.lookups[mark:])
	inner := &view{Surface: v.Surface}
	docs := docsAt(inner.resolve(path))
	for _, passed := range inner.lookups {
		v.get(passed.key.Section, passed.key.Name)
		if member := passed.member; passed.key.Section == surface.Types && member != nil && member.Doc != "" &&
			!slices.Contains(before, passed) && !slices.Contains(docs, member.Doc) {
			docs = append(docs, member.Doc)
		}
	}
	return docs
}
