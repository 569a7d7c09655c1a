package flow

import (
	"slices"
)

// A layout is an object with its spreads of other objects opened up.
type layout struct {
	parts []*part
	// spreads are the API values spread into it.
	spreads values
	// isOpen is set if it may have fields that are not known.
	isOpen bool
	// widest is the largest set of spread values that has been opened.
	widest values
}

// layoutOf lists an object's parts: all of them, or those that may have one name.
func (a *analysis) layoutOf(object *value, name string) layout {
	return a.layoutOfAll(values{object}, name)
}

func (a *analysis) layoutOfAll(objects values, name string) layout {
	a.epoch++
	var l layout
	for _, object := range objects {
		a.open(&l, object, name, nil)
	}
	return l
}

// open goes through the parts from last to first, and returns the names now hidden.
func (a *analysis) open(l *layout, object *value, name string, hidden []string) []string {
	// Values without parts may be shared by all analyses, and must not be marked.
	if object.node == nil || object.visited == a.epoch {
		return hidden
	}
	object.visited, object.readPass = a.epoch, a.pass
	parts := object.parts
	if name != "" && !object.isIrregular {
		parts = object.byName.get(name)
	}
	for _, p := range slices.Backward(parts) {
		a.step()
		switch {
		case p.role == spread:
			hidden = a.openSpread(l, p, name, hidden)
		case p.role == computed:
			l.parts, l.isOpen = append(l.parts, p), true
		case (name == "" || p.name == name) && !slices.Contains(hidden, p.name):
			if l.parts = append(l.parts, p); p.role != assigned && len(hidden) < maxValues {
				hidden = append(hidden[:len(hidden):len(hidden)], p.name)
			}
		}
		if name != "" && slices.Contains(hidden, name) {
			break
		}
	}
	return hidden
}

func (a *analysis) openSpread(l *layout, p *part, name string, hidden []string) []string {
	sources, inner := a.get(&p.cell), hidden
	if p.omitted != nil {
		inner = slices.Concat(hidden, p.omitted)
	}
	if name != "" && slices.Contains(inner, name) {
		return hidden
	}
	// In "state = { ...state }" at many places, every one spreads the same set.
	if len(sources) > 1 && len(l.widest) >= len(sources) && isPrefix(sources, l.widest) {
		return hidden
	}
	if len(sources) > len(l.widest) {
		l.widest = sources
	}
	l.isOpen = l.isOpen || len(sources) == 0 || sources.has(unknownKind)
	for _, source := range sources {
		if source.kind == apiKind {
			l.spreads = union(l.spreads, values{source})
		} else if after := a.open(l, source, name, inner); len(sources) == 1 && p.omitted == nil {
			hidden = after
		}
	}
	return hidden
}
