package flow

import (
	"slices"

	"moddrift/internal/files"
)

// A Layout is some objects with their spreads of other objects opened up.
type Layout struct {
	// Properties run from the last written to the first, without those that are hidden.
	Properties []*Property
	// Spreads are the external values that are spread in.
	Spreads Values
	// IsOpen is set if there may be fields that are not known.
	IsOpen bool
	// IsUntraced is set if code out of sight may have made or changed fields.
	IsUntraced bool
	// inDoubt are the fields that may have been deleted. An empty name is any field.
	inDoubt []string
	// handedAt is where the objects are handed over. Only there do deletions count.
	handedAt files.Position
	// widest is the largest set of spread values that has been opened.
	widest Values
	// Derived are the values of unknown shape that are spread in, where the analysis traces.
	Derived Values
}

// Layout lists the properties of objects that may have a name, or all if it is empty.
func (h *Heap) Layout(name string, objects ...*Value) (l Layout) {
	h.epoch++
	for _, object := range objects {
		h.open(&l, object, name, nil)
	}
	return l
}

// LayoutAt is what an object has when it is handed over at a place, without what has been deleted.
func (h *Heap) LayoutAt(object *Value, at files.Position) Layout {
	h.epoch++
	l := Layout{handedAt: at}
	h.open(&l, object, "", nil)
	return l
}

// MayLack reports whether a property may have been deleted or left out.
func (l *Layout) MayLack(p *Property) bool {
	return p.IsDoubtful || slices.Contains(l.inDoubt, p.Name) || slices.Contains(l.inDoubt, "")
}

// open goes through an object from last to first, and returns the names now hidden.
// That list is a stack: a spread writes only beyond the names that it was handed.
func (h *Heap) open(l *Layout, object *Value, name string, hidden []string) []string {
	// A value with no node may be shared by all analyses, and must not be marked.
	if object.Node == nil || object.Kind == Unknown || object.visited == h.epoch {
		return hidden
	}
	object.visited, object.readPass = h.epoch, h.pass
	if object.isEscaped {
		l.IsOpen, l.IsUntraced = true, true
	}
	hiddenOutside := len(hidden)
	hidden = l.applyDeletions(object, h.pass, hidden)
	deleted, properties := len(hidden), object.properties
	if name != "" && !object.isIrregular {
		properties = object.byName.get(name)
	}
	for _, p := range slices.Backward(properties) {
		switch h.Step(); {
		case p.Role == Spread:
			hidden = h.openSpread(l, p, name, hidden)
		case p.Role == Setter:
		case p.Role == Computed:
			l.Properties, l.IsOpen = append(l.Properties, p), true
		case (name == "" || p.Name == name) && !slices.Contains(hidden, p.Name):
			if l.Properties = append(l.Properties, p); p.Role != Assigned && len(hidden) < maxValues {
				hidden = append(hidden, p.Name)
			}
		}
		if name != "" && slices.Contains(hidden, name) {
			break
		}
	}
	if deleted > hiddenOutside { // in { a: 1, ...copy }, an a that was deleted from the copy hides nothing
		return slices.Concat(hidden[:hiddenOutside], hidden[deleted:])
	}
	return hidden
}

func (h *Heap) openSpread(l *Layout, p *Property, name string, hidden []string) []string {
	sources, inner := h.Get(p.Cell), hidden
	inner = append(inner, p.omitted...)
	// With "state = { ...state }" at many places, every one spreads the same set.
	if name != "" && slices.Contains(inner, name) || len(sources) > 1 && isPrefix(sources, l.widest) {
		return hidden
	}
	if len(sources) > len(l.widest) {
		l.widest = sources
	}
	l.IsOpen = l.IsOpen || len(sources) == 0 || sources.Has(Unknown)
	l.IsUntraced = l.IsUntraced || sources.IsUntraced()
	for _, source := range sources {
		if source.Kind == Unknown && source.Derivation != nil { // { ...defaults, ...JSON.parse(text) }
			l.Derived = l.Derived.Plus(Values{source})
		}
		if source.Kind == External {
			l.Spreads = l.Spreads.Plus(Values{source})
			if extras := h.extrasOf(source); extras != nil {
				h.open(l, extras, name, inner)
			}
		} else if after := h.open(l, source, name, inner); len(sources) == 1 && p.omitted == nil {
			hidden = after // only what is certain to be spread hides anything
		}
	}
	return hidden
}

// OwnField looks into the program's own objects, and records no use.
func (h *Heap) OwnField(given Values, name string) (held Values) {
	for _, object := range given.Only(Object) {
		for _, p := range h.Layout(name, object).Properties {
			if p.Role != Computed {
				held = held.Plus(h.Get(p.Cell))
			}
		}
	}
	return held
}
