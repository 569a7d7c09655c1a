package lookup

import (
	"slices"

	"moddrift/internal/lists"
	"moddrift/surface"
)

// A Node is a path, and the types that it leads to.
type Node struct {
	Path *surface.Path
	Arms surface.Arms
}

// Walk visits what lies under some paths, breadth first, and each declaration
// once. It goes below a node only if visit returns true.
func (v *View) Walk(visit func(Node) bool, roots ...*surface.Path) {
	v.walk(visit, func(string, *surface.Type) bool { return true }, roots...)
}

// walk is Walk, into those parts alone that are wanted. The name is empty for a part that is no field.
func (v *View) walk(visit func(Node) bool, isWanted func(name string, part *surface.Type) bool, roots ...*surface.Path) {
	var queue []Node
	for _, root := range roots {
		queue = append(queue, Node{root, v.Resolve(root).Arms})
	}
	for seen := map[*surface.Type]bool{}; len(queue) > 0; queue = queue[1:] {
		if visit(queue[0]) {
			queue = append(queue, v.below(queue[0], seen, isWanted)...)
		}
	}
}

func (v *View) below(from Node, seen map[*surface.Type]bool, isWanted func(string, *surface.Type) bool) (nodes []Node) {
	if !from.Arms.Any(func(arm *surface.Type) bool { return !seen[arm] }) {
		return nil
	}
	byKey := map[string]int{}
	add := func(path *surface.Path, t *surface.Type) {
		i, isKnown := byKey[path.Key()]
		if !isKnown {
			i, byKey[path.Key()], nodes = len(nodes), len(nodes), append(nodes, Node{Path: path})
		}
		nodes[i].Arms = v.addArms(nodes[i].Arms, t)
	}
	addStep := func(step surface.Step, t *surface.Type) {
		if t != nil && isWanted("", t) {
			add(from.Path.Then(step), t)
		}
	}
	var names []string
	for _, arm := range from.Arms {
		for name, field := range arm.Fields {
			if isWanted(name, field.Type) {
				names = append(names, name)
			}
		}
	}
	names = lists.Union(names)
	objects := from.Arms.OfKind(surface.Object)
	disputed := slices.DeleteFunc(slices.Clone(names), objects.Agree)
	var tag string
	var groups []Group
	if len(disputed) > 0 {
		tag, groups = GroupByTag(v, v, objects, objects)
	}
	for _, arm := range from.Arms {
		if seen[arm] {
			continue
		}
		seen[arm] = true
		own := from.Path
		if i := slices.IndexFunc(groups, func(g Group) bool { return slices.Contains(g.Old, arm) }); i >= 0 {
			own = own.Select(tag, groups[i].Values...)
		}
		for _, name := range names {
			if field := arm.Fields[name]; field != nil && name != tag && slices.Contains(disputed, name) {
				add(own.Dot(name), field.Type)
			} else if field != nil {
				add(from.Path.Dot(name), field.Type)
			}
		}
		if arm.Kind == surface.Promise {
			addStep(surface.Step{Op: surface.Await}, arm.Item)
		} else {
			addStep(surface.Step{Op: surface.Item}, arm.Item)
		}
		addStep(surface.Step{Op: surface.Ending}, arm.Result)
		addStep(surface.Step{Op: surface.Entry}, arm.Index)
		for _, call := range arm.Calls {
			for i, parameter := range call.Parameters {
				addStep(surface.Step{Op: surface.Argument, Position: i, Count: surface.AnyCount}, parameter.Type)
			}
			addStep(surface.Step{Op: surface.Call, Count: surface.AnyCount}, call.Result)
		}
	}
	return nodes
}

// Roots lists the paths of the top-level members that exist at run time on any of the releases.
func Roots(history ...*surface.Release) []*surface.Path {
	roots := []*surface.Path{surface.ElementsPath}
	for _, section := range []surface.Section{surface.Methods, surface.Events, surface.Hook, surface.Tools, surface.Globals} {
		for _, name := range surface.History(history).Names(section) {
			if name != surface.CreateEvent { // its result is all of $ again
				roots = append(roots, surface.PathOf(section, name))
			}
		}
	}
	return roots
}
