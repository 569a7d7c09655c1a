package known

import (
	"strconv"
	"strings"

	"moddrift/surface"
	"moddrift/surface/lookup"
)

// A Term is a field, or one of its values, that prose may name without its path.
type Term struct {
	Path *surface.Path
	// Value is empty for the field itself.
	Value surface.Literal
}

// A Vocabulary is what lies near one member on one release. Neighbouring releases
// share one exactly where nothing there changed, comments included.
type Vocabulary struct {
	// Terms has fields before values, and the shallowest first.
	Terms map[string][]Term
	Caps  []Capped
}

// Capped is a member whose comment or type states numbers. Those of a type have no unit.
type Capped struct {
	Path   *surface.Path
	Limits []surface.Limit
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

// walkNear visits the places that prose about a member can mean, the shallowest first.
func walkNear(v *lookup.View, root *surface.Path, visit func(lookup.Node)) {
	start, depth := nearby(root)
	if start != root {
		visit(lookup.Node{Path: root})
	}
	deepest := fieldCount(start) + depth
	v.Walk(func(at lookup.Node) bool {
		visit(at)
		return fieldCount(at.Path) < deepest
	}, start)
}

func vocabularyOf(v *lookup.View, root *surface.Path) *Vocabulary {
	found, values := &Vocabulary{Terms: map[string][]Term{}}, map[string][]Term{}
	walkNear(v, root, func(at lookup.Node) {
		var limits []surface.Limit
		if at.Path == root || at.Path.Op == surface.Field {
			limits = v.Resolve(at.Path).Limits()
		}
		if at.Path.Op == surface.Field && at.Path != root {
			found.Terms[at.Path.Name] = append(found.Terms[at.Path.Name], Term{Path: at.Path})
		}
		for _, arm := range at.Arms {
			if value := arm.Literal; value.Kind() == surface.Number {
				limits = append(limits, numberOf(value))
			} else if isWord(arm) {
				values[value.Text()] = append(values[value.Text()], Term{at.Path, value})
			}
		}
		if limits != nil {
			found.Caps = append(found.Caps, Capped{at.Path, limits})
		}
	})
	for text, terms := range values {
		found.Terms[text] = append(found.Terms[text], terms...)
	}
	return found
}

// FieldCalled has, for each release, the member's own field that a plain word stands for, or nil:
// tools for "tool", and timeoutMs for "timeout".
func (m *Member) FieldCalled(word string) []*surface.Path {
	return m.called.Get(word, func() []*surface.Path {
		deepest, capitalised := fieldCount(m.Root)+1, strings.ToUpper(word[:1])+word[1:]
		if m.Section == surface.Events || m.Section == surface.Sites {
			deepest++ // e, result or props
		}
		isCalled := func(node lookup.Node) bool {
			name := node.Path.Name
			rest, starts := strings.CutPrefix(name, word)
			return node.Path.Op == surface.Field && node.Path != m.Root && fieldCount(node.Path) <= deepest &&
				(starts && (rest == "" || rest == "s" || rest[0] < 'a') || strings.HasSuffix(name, capitalised))
		}
		return lookup.Across(m.history, func(v *lookup.View) (first *surface.Path) {
			walkNear(v, m.Root, func(node lookup.Node) {
				if first == nil && isCalled(node) {
					first = node.Path
				}
			})
			return first
		})
	})
}

func numberOf(literal surface.Literal) surface.Limit {
	value, _ := strconv.ParseFloat(string(literal), 64) // the snapshot's reader has checked it
	return surface.Limit{Value: value}
}
