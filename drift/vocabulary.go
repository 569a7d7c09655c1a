package drift

import (
	"strconv"

	"moddrift/surface"
)

// A Term is a field, or one of its values, that prose may name without its path.
type Term struct {
	Path *surface.Path
	// Value is empty for the field itself.
	Value surface.Literal
}

// A Vocabulary holds the terms under one member on one release: fields before
// values, and the shallowest first.
type Vocabulary struct{ Terms map[string][]Term }

// A Cap is a number that a member's comment or type states.
type Cap struct {
	Path *surface.Path
	// Limits have no unit where they are the values of a type.
	Limits []surface.Limit
}

// nearby is how many fields deep prose can be taken to reach without saying so.
const nearby = 3

// reachOf is how many fields under a path count as near it.
func reachOf(path *surface.Path) int {
	switch {
	case path.Op == surface.Root && path.Section == surface.Events:
		return nearby + 1 // e and result are not written
	case path.Start().Section == surface.Elements:
		return nearby - 1 // or its children would bring every other element's props
	}
	return nearby
}

// startOf leaves out the tree that a render hook returns: its parts belong to
// the elements, which prose names themselves.
func startOf(root *surface.Path) *surface.Path {
	if root.Op == surface.Root && root.Section == surface.Events && root.Name == surface.RenderEvent {
		return root.Dot(surface.EventInput)
	}
	return root
}

// walkNearby visits a member and what lies just under it.
func (v *view) walkNearby(root *surface.Path, visit func(stop)) {
	w := &walker{view: v, seen: map[*surface.Type]bool{}}
	start := startOf(root)
	if start != root {
		visit(stop{path: root})
	}
	deepest := fieldCount(start) + reachOf(start)
	for queue := []stop{{start, v.resolve(start).arms}}; len(queue) > 0; queue = queue[1:] {
		if visit(queue[0]); fieldCount(queue[0].path) < deepest {
			queue = append(queue, w.below(queue[0])...)
		}
	}
}

func fieldCount(path *surface.Path) int {
	count := 0
	for ; path != nil; path = path.Parent {
		if path.Op == surface.Field {
			count++
		}
	}
	return count
}

func (v *view) vocabulary(root *surface.Path) *Vocabulary {
	terms, values := map[string][]Term{}, map[string][]Term{}
	v.walkNearby(root, func(at stop) {
		if at.path.Op == surface.Field && at.path != root {
			terms[at.path.Name] = append(terms[at.path.Name], Term{Path: at.path})
		}
		for _, arm := range at.arms {
			if value := arm.Literal; value.Kind() == surface.String && !value.IsPattern() {
				values[value.Text()] = append(values[value.Text()], Term{at.path, value})
			}
		}
	})
	for text, found := range values {
		terms[text] = append(terms[text], found...)
	}
	return &Vocabulary{terms}
}

// VocabularyOn lists the terms under a member on one release.
func VocabularyOn(release *surface.Release, root *surface.Path) *Vocabulary {
	return (&view{Surface: release.Surface}).vocabulary(root)
}

// Vocabularies lists them on every release. Neighbours share one Vocabulary
// exactly where nothing under the member changed, comments included.
func Vocabularies(history surface.History, root *surface.Path) []*Vocabulary {
	return across(history, func(v *view) *Vocabulary { return v.vocabulary(root) })
}

func (v *view) caps(root *surface.Path) []Cap {
	var caps []Cap
	v.walkNearby(root, func(at stop) {
		var limits []surface.Limit
		if at.path == root || at.path.Op == surface.Field {
			limits = limitsAt(v.resolve(at.path))
		}
		if limits = append(limits, numbersOf(at.arms)...); len(limits) > 0 {
			caps = append(caps, Cap{at.path, limits})
		}
	})
	return caps
}

func numbersOf(arms []*surface.Type) []surface.Limit {
	var numbers []surface.Limit
	for _, arm := range arms {
		if arm.Literal.Kind() == surface.Number {
			value, _ := strconv.ParseFloat(string(arm.Literal), 64)
			numbers = append(numbers, surface.Limit{Value: value})
		}
	}
	return numbers
}

// CapsOn lists the numbers stated at and under a member on one release.
func CapsOn(release *surface.Release, root *surface.Path) []Cap {
	return (&view{Surface: release.Surface}).caps(root)
}

// Caps lists them on every release.
func Caps(history surface.History, root *surface.Path) [][]Cap {
	return across(history, func(v *view) []Cap { return v.caps(root) })
}

// Has reports whether the member at a path is on one release.
func Has(release *surface.Release, path *surface.Path) bool {
	at := (&view{Surface: release.Surface}).resolve(path)
	return at.status == found && !at.builtin
}

// Fits reports, for each release, whether a use works there.
func (j *Judge) Fits(use *surface.Use) []bool {
	timeline := j.timeline(j.claim(use))
	works := make([]bool, len(timeline))
	for i, result := range timeline {
		works[i] = result.outcome == fits || result.outcome == unread
	}
	return works
}

// ElementNames holds every element that some release has.
func ElementNames(history surface.History) map[string]bool {
	names := map[string]bool{}
	across(history, func(v *view) bool {
		for _, table := range v.root(surface.Elements, "").arms {
			for name := range table.Fields {
				names[name] = true
			}
		}
		return true
	})
	return names
}
