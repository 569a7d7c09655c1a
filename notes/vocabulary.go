package notes

import (
	"strconv"

	"moddrift/surface"
	"moddrift/surface/lookup"
)

// A term is a field, or one of its values, that prose may name without its path.
type term struct {
	path *surface.Path
	// value is empty for the field itself.
	value surface.Literal
}

// A vocabulary is what lies near one member on one release. Neighbouring releases
// share one exactly where nothing there changed, comments included.
type vocabulary struct {
	// terms has fields before values, and the shallowest first.
	terms map[string][]term
	caps  []capped
}

// capped is a member whose comment or type states numbers. Those of a type have no unit.
type capped struct {
	path   *surface.Path
	limits []surface.Limit
}

// nearby is where prose about a member starts, and how many fields down it can be taken to go without saying so.
func nearby(root *surface.Path) (start *surface.Path, depth int) {
	const usual = 3
	switch {
	case root.IsRootOf(surface.Events) && root.Name == surface.RenderEvent:
		return root.Dot(surface.EventInput), usual // its result is the elements, which prose names themselves
	case root.IsRootOf(surface.Events):
		return root, usual + 1 // e and result are not written
	case root.IsUnder(surface.Elements):
		return root, usual - 1 // or its children would bring every other element's props
	}
	return root, usual
}

func fieldCount(path *surface.Path) (count int) {
	for ; path != nil; path = path.Parent {
		if path.Op == surface.Field {
			count++
		}
	}
	return count
}

func vocabularyOf(v *lookup.View, root *surface.Path) *vocabulary {
	found, values := &vocabulary{terms: map[string][]term{}}, map[string][]term{}
	start, depth := nearby(root)
	deepest := fieldCount(start) + depth
	visit := func(at lookup.Node) bool {
		var limits []surface.Limit
		if at.Path == root || at.Path.Op == surface.Field {
			limits = v.Resolve(at.Path).Limits()
		}
		if at.Path.Op == surface.Field && at.Path != root {
			found.terms[at.Path.Name] = append(found.terms[at.Path.Name], term{path: at.Path})
		}
		for _, arm := range at.Arms {
			if value := arm.Literal; value.Kind() == surface.Number {
				limits = append(limits, numberOf(value))
			} else if value.Kind() == surface.String && !value.IsPattern() {
				values[value.Text()] = append(values[value.Text()], term{at.Path, value})
			}
		}
		if limits != nil {
			found.caps = append(found.caps, capped{at.Path, limits})
		}
		return fieldCount(at.Path) < deepest
	}
	if start != root {
		visit(lookup.Node{Path: root})
	}
	v.Walk(visit, start)
	for text, terms := range values {
		found.terms[text] = append(found.terms[text], terms...)
	}
	return found
}

func numberOf(literal surface.Literal) surface.Limit {
	value, _ := strconv.ParseFloat(string(literal), 64) // the snapshot's reader has checked it
	return surface.Limit{Value: value}
}
