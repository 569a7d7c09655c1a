package reference

import (
	"slices"
	"strings"

	"moddrift/internal/lists"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

// addShape starts the shape of each kind of member in the way that an author meets it.
func (b *Book) addShape(entry *Entry, t track) {
	build := &builder{Book: b, view: lookup.On(b.History[b.At]), folding: folding{room: roomBelow}}
	at, home := spot{track: t, path: entry.Path, isGiven: isGiven(entry.Path), name: entry.ShortName()}, t[t.home(b.At)]
	if entry.floor = entry.Facts.Lifetime.Since; len(b.Range) > 0 {
		entry.floor = b.History[b.Range[0]].Label()
	}
	switch {
	case (entry.Kind == Event || entry.Kind == Tool) && home.arms.Has(surface.Object):
		entry.Shape = build.partsOf(at)
	case entry.Kind == Noun:
		entry.Shape = build.methodsOf(at)
	case entry.Kind == Site:
		event := spot{track: b.trackOf(entry.Path.Start()), path: entry.Path.Start()}
		entry.Shape = &Shape{Kind: surface.Object, Fields: []*Field{build.namedPart(at, surface.EventInput), build.part(event, surface.EventResult)}}
		entry.Shape.Fields[0].Facts = Facts{Lifetime: entry.Facts.Lifetime}
	case entry.Kind == Type:
		self := &surface.Type{Kind: surface.Ref, Name: entry.Path.Name}
		if entry.Path.Section != surface.Types {
			self = home.members[0].Type
		}
		if target := build.view.Definition(self); target != nil {
			build.define(entry.ShortName(), self, at).isRoot = true
			self = target.Type
		}
		entry.Shape = build.shape(at, []*surface.Type{self})
	case entry.Path.Op == surface.Field && len(home.members) > 0 && len(home.arms) > 1 && slices.Equal(build.view.Arms(home.members[0].Type), home.arms):
		entry.Shape = build.shape(at, []*surface.Type{home.members[0].Type}) // with the names that its arms have
	default:
		entry.Shape = build.below(at)
	}
	if entry.Kind == Event || entry.Kind == Site {
		hook := build.view.Member(surface.Hook, surface.HookPrefix+entry.Path.Start().Name)
		entry.parameters = lists.Map(hook.Type.Calls[0].Parameters, func(p surface.Parameter) *surface.Type { return p.Type })
	}
	entry.Definitions, entry.LeftOut = build.finish(), build.leftOut
	if entry.Kind == Element {
		b.addSurfaces(entry)
	}
}

// addSurfaces marks the props that only some of an element's surfaces take.
func (b *Book) addSurfaces(entry *Entry) {
	functions := lookup.On(b.History[b.At]).Resolve(entry.Path).Arms
	if lists.All(functions, functions[0].Equal) {
		return
	}
	for _, call := range entry.Shape.Arms {
		call.eachPart(func(props *Shape) {
			for _, prop := range props.Fields {
				if on := b.surfacesOf(entry.Path.Argument(0).Dot(prop.Name)); len(on) < len(entry.Facts.Surfaces) {
					prop.Facts.Surfaces = on
				}
			}
		})
	}
}

// methodsOf describes a noun by the signatures of its methods, with the types in them only named.
func (b *builder) methodsOf(noun spot) *Shape {
	shape := &Shape{Kind: surface.Object}
	for _, method := range b.view.Names(surface.Methods) {
		if name, isOwn := strings.CutPrefix(method, noun.path.String()+"."); isOwn {
			at := noun.then(surface.Step{Op: surface.Field, Name: name}, b.trackOf(noun.path.Dot(name)))
			if at.depth = 2; b.holds(at.track, noun.track) {
				shape.Fields = append(shape.Fields, b.fieldAt(at, name))
			} else {
				b.leftOut++
			}
		}
	}
	return shape
}

// partsOf describes an event or a tool: what comes in, and then what goes out.
func (b *builder) partsOf(at spot) *Shape {
	names := b.homeOf(at.track).arms.FieldNames()
	slices.SortStableFunc(names, func(a, b string) int { return rank(a != surface.EventInput) - rank(b != surface.EventInput) })
	return &Shape{Kind: surface.Object, Fields: lists.Map(names, func(name string) *Field { return b.part(at, name) })}
}

func (b *builder) part(whole spot, name string) *Field {
	at := whole.then(surface.Step{Op: surface.Field, Name: name}, b.field(whole.track, name))
	at.isGiven = isGiven(at.path)
	return b.namedPart(at, name)
}

// namedPart gives a part a name if it has none, so that the hook's own line stays one line.
func (b *builder) namedPart(at spot, name string) *Field {
	before := len(b.definitions)
	title := identifier(name)
	if name == surface.EventInput {
		title = "Input"
	}
	d := b.define(title, nil, at)
	field := b.fieldAt(at, name)
	if i := slices.IndexFunc(b.definitions, func(other *definition) bool { return other.keepsName && other.Name == field.Shape.Name }); i >= 0 && field.Shape.Kind == surface.Ref {
		b.definitions = slices.Delete(b.definitions, before, before+1)
		return field
	}
	d.Shape, d.keepsName = field.Shape, true
	field.Shape = d.use()
	return field
}

// isGiven reports whether a mod ordinarily hands over what is at a path, rather than reads it.
func isGiven(path *surface.Path) bool {
	switch {
	case path.Op == surface.Root:
		return false
	case path.Op == surface.Argument:
		return !isGiven(path.Parent)
	case path.Op == surface.Field && path.Parent.Unnarrowed().IsRootOf(surface.Events):
		return path.Name != surface.EventInput
	}
	return isGiven(path.Parent)
}
