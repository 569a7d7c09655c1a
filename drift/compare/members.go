package compare

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"moddrift/drift"
	"moddrift/internal/lists"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

// compareMembers compares what one name refers to, in every arm that has it.
func (c *comparison) compareMembers(at cursor, old, new []*surface.Member) {
	if len(old) == 0 || len(new) == 0 {
		c.reportPresence(at, old, new, false)
		return
	}
	for _, before := range old {
		i := slices.IndexFunc(new, func(m *surface.Member) bool { return m.In == before.In && m.Doc == before.Doc })
		if i < 0 {
			i = slices.IndexFunc(new, func(m *surface.Member) bool { return m.In == before.In || len(old) == 1 && len(new) == 1 })
		}
		if i >= 0 {
			c.compareComments(at, before, new[i], "")
		}
	}
	switch {
	case at.path.IsRootOf(surface.Events) && at.path.Name == surface.CreateEvent:
		// Its result is $ itself, which is compared method by method.
		input := at.then(surface.Step{Op: surface.Field, Name: surface.EventInput}, at.key)
		c.enqueue(input, typesOf(present(old[0].Type.Fields[surface.EventInput])), typesOf(present(new[0].Type.Fields[surface.EventInput])))
	case at.isType && at.path.Op == surface.Root && (repeatsTheAPI(c.old, old[0].Type) || repeatsTheAPI(c.new, new[0].Type)):
	default:
		c.enqueue(at, typesOf(old), typesOf(new))
	}
}

// repeatsTheAPI is true of an exported type that is generic, or a table of
// functions. What it describes is compared where it runs.
func repeatsTheAPI(v *lookup.View, t *surface.Type) bool {
	var hasFunction func(arms surface.Arms, depth int) bool
	hasFunction = func(arms surface.Arms, depth int) bool {
		return arms.Has(surface.Function) || depth > 0 && arms.Any(func(arm *surface.Type) bool { return hasFunction(v.Arms(arm.Parts()...), depth-1) })
	}
	return t.Kind != surface.Ref || hasFunction(v.Arms(t), 2)
}

func typesOf(members []*surface.Member) []*surface.Type {
	return lists.Map(members, func(member *surface.Member) *surface.Type { return member.Type })
}

// reportPresence reports a member that only one side has.
//
//	e.props.id              // removed: it reads as undefined
//	$.ui.open({ id })       // a required title added: the call lacks it
func (c *comparison) reportPresence(at cursor, old, new []*surface.Member, isRequired bool) {
	change := Change{Rule: drift.Added, state: func(v *lookup.View, path *surface.Path) string { return strconv.FormatBool(v.Has(path)) }}
	keys, name := []string{at.key}, at.path.Name
	if at.path.Op == surface.Narrow {
		name = at.path.Test.Values[0].Text()
	}
	for _, member := range slices.Concat(old, new) {
		if member.In != "" {
			keys = append(keys, member.In+"."+name)
		}
	}
	ifRead, ifGiven := drift.Notice, drift.Notice
	switch {
	case len(old) > 0:
		change.Rule, change.Old, ifRead, ifGiven = drift.Removed, old[0], drift.Error, drift.Error
		if at.path.IsRootOf(surface.Tools) {
			at.ceiling = drift.Warning // a hook on it is idle, not broken
		}
	case at.path.Op == surface.Field && at.path.Depth() == 1 && at.path.IsUnder(surface.Events) && c.old.Has(at.path.Parent): // the event's chunk
		change.Detail, ifRead, ifGiven = "its hooks must be generators", drift.Error, drift.Error
	case isRequired:
		change.Detail, ifGiven = "required", drift.Error
	}
	if len(new) > 0 {
		change.New = new[0]
	}
	c.report(at, change, ifRead, ifGiven, keys...)
}

// reportRequirement reports a member that must now be given, or may now be absent.
func (c *comparison) reportRequirement(at cursor, isRequired, isOptional bool) {
	state := func(v *lookup.View, path *surface.Path) string {
		place := v.Resolve(path)
		return fmt.Sprint(place.IsFound(), slices.Contains(place.Arms, surface.UndefinedType))
	}
	if isRequired {
		c.report(at, Change{Rule: drift.NowRequired, state: state}, drift.Notice, drift.Error)
	}
	if isOptional {
		c.report(at, Change{Rule: drift.NowOptional, state: state}, drift.Warning, drift.Notice)
	}
}

// compareComments reports a deprecation, a changed limit and a rewording. whose
// says so if the comment is not the member's own.
func (c *comparison) compareComments(at cursor, old, new *surface.Member, whose string) {
	key := old.Doc + new.Doc // equal comments are one declaration, even under two names
	if old.Deprecated != new.Deprecated {
		change, severity := Change{Rule: drift.Undeprecated, Old: old, New: new}, drift.Notice
		change.state = func(v *lookup.View, path *surface.Path) string { return fmt.Sprint(v.Resolve(path).IsDeprecated()) }
		if new.Deprecated {
			change.Rule, change.Replacement, severity = drift.Deprecated, new.Successor, drift.Warning
		}
		c.report(at, change, severity, severity, key+at.path.Name)
	}
	if old.Doc == new.Doc {
		return
	}
	if went, came := surface.ChangedLimits(old.Limits, new.Limits); len(went) > 0 {
		change := Change{Rule: drift.LimitChanged, Old: old, New: new, Detail: "from " + drift.DescribeLimits(went) + " to " + drift.DescribeLimits(came)}
		change.state = func(v *lookup.View, path *surface.Path) string {
			limits := v.Resolve(path).Limits()
			return fmt.Sprint(slices.Contains(limits, went[0]), slices.Contains(limits, came[0]))
		}
		c.report(at, change, drift.Notice, drift.Notice, key)
	}
	state := func(v *lookup.View, path *surface.Path) string { return strings.Join(docsAt(v, path), " ") }
	c.report(at, Change{Rule: drift.DocChanged, Old: old, New: new, Detail: whose, state: state}, drift.Notice, drift.Notice, key)
}

func docsAt(v *lookup.View, path *surface.Path) []string {
	return v.WithTypeComments(v.Resolve(path)).Docs()
}
