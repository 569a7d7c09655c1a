package reference

import (
	"cmp"
	"slices"

	"moddrift/internal/lists"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

// A builder turns the tracks under one member into shapes.
type builder struct {
	*Book
	view *lookup.View
	folding
	// leftOut counts the parts that only some releases of the range have.
	leftOut int
}

// A spot is where in the member a shape is being built.
type spot struct {
	track
	path *surface.Path
	// isGiven is set where the mod hands the value over, and clear where it reads it.
	isGiven bool
	// depth counts the objects and callbacks above. What is at depth 0 is never folded.
	depth int
	// name is what a shape here is called, if it needs a name and has none.
	name string
}

func (s spot) with(t track) spot {
	s.track = t
	return s
}

func (s spot) then(step surface.Step, t track) spot {
	s.track, s.path = t, s.path.Then(step)
	switch step.Op {
	case surface.Field:
		s.name = step.Name
	case surface.Call:
		s.name += " result"
	}
	return s
}

func (b *builder) homeOf(t track) era { return t[t.home(b.At)] }

// holds reports whether a part is there on every release of the range that has its owner.
func (b *builder) holds(part, owner track) bool { return b.coverage(part) == b.coverage(owner) }

// manyForms is the number of objects in a union from which only what they have in common is spelled out.
const manyForms = 13

// shape describes a place, which the release spells with some types.
func (b *builder) shape(at spot, spelled []*surface.Type) *Shape {
	if len(spelled) == 1 && isSimple(spelled[0]) && b.Range == nil { // most fields, which have nothing inside to date
		return &Shape{Kind: spelled[0].Kind, Literal: spelled[0].Literal}
	}
	parts, union := b.withTreeNamed(at, flatten(nil, spelled)), b.homeOf(at.track).arms
	var forms, partial []*Shape
	claimed := map[*surface.Type]bool{}
	add := func(part *surface.Type, own track) {
		for _, state := range own {
			for _, arm := range state.arms {
				if b.inRange(state) > 0 && (part.Literal == "" || arm.Literal != "") { // 'a' does not stand for string
					claimed[arm] = true
				}
			}
		}
		if own.home(b.At) < 0 { // a name for never
			return
		}
		// A mod must cope with whatever any release of the range gives it, but may hand over only what all take.
		if at.isGiven && !b.holds(own, at.track) {
			b.leftOut++
			partial = append(partial, &Shape{Kind: part.Kind, Literal: part.Literal, Name: part.Name, Lifetime: b.lifetimeOf(own)})
			return
		}
		form := b.arm(at.with(own), part, union)
		if forms = append(forms, form); form.Kind != surface.Union {
			form.Lifetime = b.lifetimeOf(own)
		}
	}
	isOneObject := func(t *surface.Type) bool {
		arms := b.view.Arms(t)
		return len(arms) == 1 && arms[0].Kind == surface.Object
	}
	hasManyForms := len(parts.Where(isOneObject)) >= manyForms
	if hasManyForms {
		forms = append(forms, b.commonForm(at.with(at.keeping(func(arms surface.Arms) surface.Arms { return arms.OfKind(surface.Object) }))))
		parts = parts.Where(func(t *surface.Type) bool { return !b.view.Arms(t).Has(surface.Object) })
	}
	for _, part := range b.withShortNamesOpened(parts) {
		arms := b.view.Arms(part)
		isWhole := part.Kind == surface.Ref && len(parts.NonNullish()) == 1 && !hasManyForms
		add(part, at.keeping(func(other surface.Arms) surface.Arms {
			if isWhole && !arms.MayBeNullish() {
				return other.NonNullish()
			}
			return counterparts(arms, union, other)
		}))
	}
	for _, state := range slices.Backward(at.track) { // what only earlier releases of the range have
		for _, arm := range state.arms {
			if b.inRange(state) > 0 && !claimed[arm] && !arm.Kind.IsOpaque() && state.last < b.At && (arm.Kind != surface.Object || len(union) < manyForms) {
				own := at.keeping(func(other surface.Arms) surface.Arms { return counterpart(arm, state.arms, other) })
				if at.isGiven || !own.has(b.At) {
					add(arm, own)
				}
			}
		}
	}
	if forms == nil && partial != nil {
		return &Shape{Kind: surface.Never, Arms: partial}
	}
	return unionOf(forms)
}

// tree is the type of what a render hook returns, or nil.
func (b *builder) tree() *surface.Type {
	if event := b.view.Member(surface.Events, surface.RenderEvent); event != nil && event.Type.Declares(surface.EventResult) {
		return event.Type.Fields[surface.EventResult].Type
	}
	return nil
}

// withTreeNamed gives a drawn tree its name back where a union has taken it apart, as that of children has.
func (b *builder) withTreeNamed(at spot, parts surface.Arms) surface.Arms {
	if at.depth == 0 && at.path.Op == surface.Root || len(parts) < manyForms || b.tree() == nil || b.tree().Kind != surface.Ref {
		return parts
	}
	nodes := flatten(nil, []*surface.Type{b.view.Definition(b.tree()).Type})
	others := parts.Where(func(t *surface.Type) bool { return !nodes.Any(t.Equal) })
	if len(others)+len(nodes) > len(parts) {
		return parts
	}
	return append(surface.Arms{b.tree()}, others...)
}

// flatten lists the distinct parts of some types, through unions but not through names.
func flatten(parts surface.Arms, types []*surface.Type) surface.Arms {
	for _, t := range types {
		if t.Kind == surface.Union {
			parts = flatten(parts, t.Arms)
		} else if t.Kind != surface.Never && !slices.ContainsFunc(parts, t.Equal) {
			parts = append(parts, t)
		}
	}
	return parts
}

// fewValues is how many values are quicker to read than their name and its definition.
const fewValues = 8

func (b *builder) withShortNamesOpened(parts surface.Arms) (opened surface.Arms) {
	for _, part := range parts {
		if arms := b.view.Arms(part); len(arms) <= fewValues && lists.All(arms, isSimple) {
			opened = flatten(opened, arms)
		} else {
			opened = append(opened, part)
		}
	}
	return opened
}

func isSimple(t *surface.Type) bool {
	return t.Kind.IsPrimitive() || t.Kind.IsNullish() || t.Kind.IsOpaque()
}

func unionOf(all []*Shape) *Shape {
	var forms []*Shape
	for _, form := range all { // two arrays may differ only in what is not shown
		if form.Kind != surface.Array || !slices.ContainsFunc(forms, func(other *Shape) bool { return other.Kind == form.Kind && oneLine(other) == oneLine(form) }) {
			forms = append(forms, form)
		}
	}
	slices.SortStableFunc(forms, func(a, b *Shape) int { return rank(a.Kind.IsNullish()) - rank(b.Kind.IsNullish()) })
	switch len(forms) {
	case 0:
		return &Shape{Kind: surface.Never}
	case 1:
		forms[0].Lifetime = Lifetime{}
		return forms[0]
	}
	return &Shape{Kind: surface.Union, Arms: forms}
}

func rank(isLater bool) int {
	if isLater {
		return 1
	}
	return 0
}

// below describes a place as its own declaration spells it.
func (b *builder) below(at spot) *Shape {
	home := b.homeOf(at.track)
	if home.last >= b.At {
		return b.shape(at, home.types)
	}
	// The names in it are an earlier release's, and may be recursive, so they are only named.
	then := lookup.On(b.History[home.last])
	return unionOf(lists.Map(flatten(nil, home.types), func(t *surface.Type) *Shape {
		if t.Kind == surface.Ref {
			return &Shape{Kind: surface.Builtin, Name: identifier(t.Name)}
		}
		return b.arm(at.with(at.keeping(func(other surface.Arms) surface.Arms { return counterparts(then.Arms(t), home.arms, other) })), t, home.arms)
	}))
}

// arm describes one part of a union.
func (b *builder) arm(at spot, t *surface.Type, union surface.Arms) *Shape {
	switch t.Kind {
	case surface.Ref:
		return b.named(at, t)
	case surface.Object:
		if objects := union.OfKind(surface.Object); len(objects) > 1 {
			if tag := b.tagOf(objects); tag != "" && t.Requires(tag) {
				at.path = at.path.Select(tag, lists.Map(b.view.Arms(t.Fields[tag].Type), func(value *surface.Type) surface.Literal { return value.Literal })...)
			}
		}
		return b.unnamed(at, t)
	}
	shape := &Shape{Kind: t.Kind, Literal: t.Literal, Name: t.Name}
	b.fill(shape, at, t, t.FieldNames())
	return shape
}

func (b *builder) tagOf(objects surface.Arms) string {
	tag, _ := lookup.GroupByTag(b.view, b.view, objects, objects)
	return tag
}

// fill adds a type's parts to its shape, and of its fields those named.
func (b *builder) fill(shape *Shape, at spot, t *surface.Type, fields []string) {
	content := func(op surface.Op, of func(*surface.Type) *surface.Type) *Shape {
		if of(t) == nil {
			return nil
		}
		inner := at.then(surface.Step{Op: op}, b.content(at.track, of))
		if op == surface.Entry {
			inner.depth++
		}
		return b.below(inner)
	}
	itemOp := surface.Item
	if t.Kind == surface.Promise {
		itemOp = surface.Await
	}
	shape.Item = content(itemOp, func(t *surface.Type) *surface.Type { return t.Item })
	shape.Result = content(surface.Ending, func(t *surface.Type) *surface.Type { return t.Result })
	shape.Calls = b.calls(at)
	b.addFields(shape, at, fields)
	shape.Index = content(surface.Entry, func(t *surface.Type) *surface.Type { return t.Index })
}

func (b *builder) addFields(shape *Shape, at spot, names []string) {
	for _, name := range names {
		inner := at.then(surface.Step{Op: surface.Field, Name: name}, b.field(at.track, name))
		if inner.depth++; b.holds(inner.track, at.track) {
			shape.Fields = append(shape.Fields, b.fieldAt(inner, name))
		} else {
			b.leftOut++
		}
	}
	// What a reader must know comes first: the tag, then whatever is required.
	slices.SortStableFunc(shape.Fields, func(a, b *Field) int {
		return cmp.Or(rank(a.IsOptional)-rank(b.IsOptional), rank(a.IsOptional || a.Shape.Literal == "")-rank(b.IsOptional || b.Shape.Literal == ""))
	})
	if at.isGiven {
		shape.Conflicts = b.conflicts(at)
	}
}

func (b *builder) fieldAt(at spot, name string) *Field {
	field := b.fieldHead(at, name)
	field.Shape = b.below(at)
	return field
}

// fieldHead is a field without its shape.
func (b *builder) fieldHead(at spot, name string) *Field {
	field := &Field{Name: name, Member: at.path.String(), Facts: b.factsOf(at.track)}
	b.dateReplacement(&field.Facts, at.path)
	if at.isGiven {
		field.IsOptional = !b.anyInRange(at.track, func(e era) bool { return !e.isOptional })
	} else {
		field.IsOptional = b.anyInRange(at.track, func(e era) bool { return e.isOptional })
	}
	return field
}

// conflicts finds the fields that a mod can neither pass nor leave out on the whole range.
func (b *builder) conflicts(at spot) (fields []*Field) {
	var required []string
	for _, state := range at.track {
		if b.inRange(state) > 0 && len(state.arms) == 1 {
			required = lists.Union(required, state.arms[0].Lacking(func(string) bool { return false }))
		}
	}
	for _, name := range required {
		if own := b.field(at.track, name); !b.holds(own, at.track) {
			fields = append(fields, &Field{Name: name, Member: at.path.Dot(name).String(), Facts: b.factsOf(own)})
		}
	}
	return fields
}

// commonForm stands for many objects, such as the inputs of all render sites, by the fields that all have.
func (b *builder) commonForm(at spot) *Shape {
	objects := b.homeOf(at.track).arms
	shape, tag := &Shape{Kind: surface.Object}, b.tagOf(objects)
	if tag == "" && at.depth > 0 {
		shape.Folded = at.path.String()
		return shape
	}
	for _, name := range objects.FieldNames() {
		inner := at.then(surface.Step{Op: surface.Field, Name: name}, b.field(at.track, name))
		inner.depth, inner.isGiven = at.depth+1, at.isGiven || name == tag // a mod selects by the tag
		if !b.holds(inner.track, at.track) {
			b.leftOut++
			continue
		}
		field := b.fieldHead(inner, name)
		field.IsOptional = field.IsOptional || len(objects.Fields(name)) < len(objects)
		if tag != "" && len(b.homeOf(inner.track).arms.OfKind(surface.Object)) > 3 {
			sample := b.view.Arms(objects.Where(func(t *surface.Type) bool { return t.Declares(name) })[0].Fields[tag].Type)[0]
			field.Shape = &Shape{Kind: surface.Object, Folded: at.path.Select(tag, sample.Literal).String(), FoldedNames: []string{"differs by " + tag}}
			field.Facts = Facts{Lifetime: field.Facts.Lifetime}
		} else {
			field.Shape = b.below(inner)
		}
		shape.Fields = append(shape.Fields, field)
	}
	return shape
}

func (b *builder) calls(at spot) (calls []Call) {
	peers := overloadsOf(b.homeOf(at.track).arms)
	for _, call := range peers {
		own := at.keeping(func(other surface.Arms) surface.Arms {
			candidates := overloadsOf(other)
			if i := closest(call, peers, candidates, overloadLikeness); i >= 0 {
				return surface.Arms{{Kind: surface.Function, Calls: candidates[i : i+1]}}
			}
			return nil
		})
		if own.home(b.At) >= 0 && b.holds(own, at.track) {
			calls = append(calls, b.call(at.with(own), call))
		} else {
			b.leftOut++
		}
	}
	return calls
}

// call describes the one overload that each era of the track has.
func (b *builder) call(at spot, signature surface.Signature) Call {
	call := Call{Lifetime: b.lifetimeOf(at.track), Parameters: []*Field{}}
	switch {
	case at.depth > 1: // one of many methods, as in the testing kit's $
		at.depth = aside
	case at.isGiven: // what a callback is passed is less the point than what the call itself takes
		at.depth++
	}
	for i, parameter := range signature.Parameters {
		inner := at.with(b.step(at.track, func(from era, to *era) {
			if taking := from.arms[0].Calls[0].At(i); taking != nil {
				to.types, to.isOptional = []*surface.Type{taking.Type}, taking.Optional
			}
		}))
		if inner.path, inner.isGiven, inner.name = at.path.Argument(i), !at.isGiven, parameter.Name; !b.holds(inner.track, at.track) && parameter.Optional {
			b.leftOut++
			continue
		}
		field := b.fieldAt(inner, parameter.Name)
		field.IsRest = parameter.Rest
		call.Parameters = append(call.Parameters, field)
	}
	result := at.then(surface.Step{Op: surface.Call, Count: surface.AnyCount}, b.content(at.track, func(t *surface.Type) *surface.Type { return t.Calls[0].Result }))
	if at.path.MethodName() == surface.ResolveMethod {
		call.Result = &Shape{Kind: surface.Object, Folded: string(surface.Elements), FoldedNames: []string{"the elements of e." + surface.SurfaceField}}
	} else {
		call.Result = b.below(result)
	}
	return call
}
