package reference

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"moddrift/internal/lists"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

// Spelled out in full, a method such as $.session.messages runs to hundreds of lines,
// and a recursive type never ends. So each object is spelled once, the nearest first,
// and what does not fit is folded into a pointer to the member that shows it.

const (
	// roomBelow is how many fields are spelled out beyond the member's own.
	roomBelow = 70
	// largestBelow is the most fields that one shape below the member's own may have.
	largestBelow = 45
	// aside is a depth at which everything is folded. No author writes a drawn tree by hand.
	aside = 100
)

type folding struct {
	room        int
	definitions []*definition
	// waiting are those not yet spelled out, the nearest first.
	waiting []*definition
	// paidFor are the forms of the named types that have been given room.
	paidFor surface.Arms
}

type definition struct {
	Definition
	// of is a reference or an object.
	of   *surface.Type
	uses []*Shape
	// keepsName is set where the name tells the reader something, as one that can be imported does.
	keepsName bool
	// isRoot is set on the type that is itself being described.
	isRoot bool
	at     spot
	open   func()
}

func (d *definition) use() *Shape {
	shape := &Shape{Kind: surface.Ref, Name: d.Name}
	d.uses = append(d.uses, shape)
	return shape
}

func (b *builder) define(name string, of *surface.Type, at spot) *definition {
	isTaken := func(name string) bool {
		return slices.ContainsFunc(b.definitions, func(d *definition) bool { return d.Name == name })
	}
	unique := name
	for n := 2; isTaken(unique); n++ {
		unique = name + strconv.Itoa(n)
	}
	d := &definition{Definition: Definition{Name: unique}, of: of, at: at}
	b.definitions = append(b.definitions, d)
	return d
}

// schedule spells a definition out at once if it is the member's own, and else leaves that to finish.
func (b *builder) schedule(d *definition, open func()) {
	if d.open = open; d.at.depth == 0 {
		open()
	} else {
		b.waiting = append(b.waiting, d)
	}
}

// named describes a place that the release gives a name to.
func (b *builder) named(at spot, ref *surface.Type) *Shape {
	if i := slices.IndexFunc(b.definitions, func(d *definition) bool { return ref.Equal(d.of) }); i >= 0 {
		return b.definitions[i].use()
	}
	if class, isGlobal := strings.CutPrefix(ref.Name, "global."); isGlobal && at.depth > 0 {
		return &Shape{Kind: surface.Builtin, Name: class} // AbortSignal needs no introduction
	}
	if ref.Equal(b.tree()) {
		at.depth = aside
	}
	d := b.define(identifier(ref.Name), ref, at)
	if export := exportOf(ref.Name); b.History[b.At].Get(export) != nil {
		d.keepsName = true
		if lists.All(b.Range, func(i int) bool { return b.History[i].Get(export) != nil }) {
			d.at.path, d.IsImported = surface.PathOf(export.Section, export.Name), !b.History[b.At].Get(export).Incidental // easier to type than the way here
		}
	}
	b.schedule(d, func() {
		b.paidFor = append(b.paidFor, b.view.Arms(ref)...)
		d.Shape = b.shape(at.with(b.widened(at.track, ref)), []*surface.Type{b.view.Definition(ref).Type})
	})
	return d.use()
}

// widened adds, to the track of a named type, the releases that have the type elsewhere
// but not here. Another place may share the definition, and be older than this one.
func (b *builder) widened(t track, ref *surface.Type) track {
	earlier := track(nil).across(b.History, 0, t[0].first-1, func(v *lookup.View) (era, bool) {
		return era{arms: v.Arms(ref)}, v.Definition(ref) != nil
	})
	return append(earlier, t...)
}

// exportOf turns testing.Engine into the import claude-code/testing:Engine.
func exportOf(typeName string) surface.Key {
	if module, name, isQualified := strings.Cut(typeName, "."); isQualified {
		return surface.Key{Section: surface.Exports, Name: surface.Module + "/" + module + ":" + name}
	}
	return surface.Key{Section: surface.Exports, Name: surface.Module + ":" + typeName}
}

// identifier makes a type's name of RenderPropsOf.Pane, testing.Engine or a field's name.
func identifier(name string) string {
	if module, rest, isQualified := strings.Cut(name, "."); isQualified && module == strings.ToLower(module) {
		name = rest
	}
	words := strings.FieldsFunc(name, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if len(words) == 0 {
		return "Shape"
	}
	return strings.Join(lists.Map(words, func(word string) string { return strings.ToUpper(word[:1]) + word[1:] }), "")
}

// fewFields is the size of an object that is quicker to read again than to look up.
const fewFields = 2

// unnamed describes an object that is written in place. It gets a name only if it turns up twice.
func (b *builder) unnamed(at spot, t *surface.Type) *Shape {
	if weight(t) > fewFields {
		if i := slices.IndexFunc(b.definitions, func(d *definition) bool {
			return t.Equal(d.of) && d.at.isGiven == at.isGiven && d.at.track[0].first <= at.track[0].first
		}); i >= 0 {
			return b.definitions[i].use()
		}
	}
	d := b.define(identifier(at.name), t, at)
	open := func() {
		d.Shape = &Shape{Kind: surface.Object}
		own, shared := b.splitProps(at, t)
		if b.fill(d.Shape, at, t, own); shared != nil {
			d.Shape.Shared = b.sharedProps(at, t, shared)
		}
	}
	if weight(t) <= fewFields || slices.Contains(b.paidFor, t) {
		open()
	} else {
		b.schedule(d, open)
	}
	return d.use()
}

// splitProps keeps apart the props that an element has from a declaration which most elements share.
func (b *builder) splitProps(at spot, t *surface.Type) (own, shared []string) {
	if !at.path.IsUnder(surface.Elements) || at.path.Depth() != 2 {
		return t.FieldNames(), nil
	}
	elements := b.view.Resolve(surface.ElementsPath).Arms.FieldNames()
	props := lists.Map(elements, func(name string) surface.Arms { return b.view.Resolve(surface.ElementsPath.Dot(name).Argument(0)).Arms })
	for _, name := range t.FieldNames() {
		sharers := lists.Keep(props, func(arms surface.Arms) bool {
			return slices.ContainsFunc(arms.Fields(name), func(m *surface.Member) bool { return m.In != "" && m.In == t.Fields[name].In })
		})
		if len(sharers) > 2 && 2*len(sharers) > len(elements) {
			shared = append(shared, name)
		} else {
			own = append(own, name)
		}
	}
	return own, shared
}

func (b *builder) sharedProps(at spot, t *surface.Type, names []string) *Shape {
	d := b.define(identifier(t.Fields[names[0]].In), nil, at)
	d.keepsName, d.Shape = true, &Shape{Kind: surface.Object}
	b.addFields(d.Shape, at, names)
	d.Shape.Conflicts = nil // the element's own props have them
	return d.use()
}

// weight counts the fields that are written inside a type, and so about its lines.
func weight(t *surface.Type) int {
	fields := len(t.Fields)
	t.EachPart(func(part **surface.Type) { fields += weight(*part) })
	return fields
}

// finish spells out what there is room for, and returns the definitions that need their names.
func (b *builder) finish() (kept []Definition) {
	for len(b.waiting) > 0 {
		// What is written in place has no name to look it up by, so it goes first.
		next := max(0, slices.IndexFunc(b.waiting, func(d *definition) bool { return d.of.Kind != surface.Ref && d.at.depth <= b.waiting[0].at.depth }))
		d := b.waiting[next]
		b.waiting = slices.Delete(b.waiting, next, next+1)
		arms, lines := b.view.Arms(d.of), 0
		for _, arm := range arms {
			lines += len(arm.Fields)
		}
		size := lines
		if target := b.view.Definition(d.of); target != nil {
			size = weight(target.Type)
		}
		if d.at.depth < aside && (size <= min(b.room, largestBelow) || size <= 2*fewFields && b.room > -roomBelow/3) {
			b.room -= max(1, min(lines, size))
			d.open()
		} else {
			d.Shape = b.folded(d, arms)
		}
	}
	// A definition that is written in place may be all that another holds, so the later go first.
	for _, d := range slices.Backward(b.definitions) {
		switch {
		case d.isRoot:
		case len(d.uses) == 1 && !d.keepsName:
			life := d.uses[0].Lifetime
			*d.uses[0] = *d.Shape
			d.uses[0].Lifetime = life
		default:
			kept = append(kept, d.Definition)
		}
	}
	slices.Reverse(kept)
	return kept
}

func (b *builder) folded(d *definition, arms surface.Arms) *Shape {
	shape := &Shape{Kind: surface.Union, Folded: d.at.path.String()}
	if len(arms) == 1 {
		shape.Kind = arms[0].Kind
		shape.FoldedNames = lists.Keep(arms.FieldNames(), func(name string) bool { return b.Range == nil || b.holds(b.field(d.at.track, name), d.at.track) })
	}
	return shape
}
