package lookup

import (
	"slices"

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
	var queue []Node
	for _, root := range roots {
		queue = append(queue, Node{root, v.Resolve(root).Arms})
	}
	for seen := map[*surface.Type]bool{}; len(queue) > 0; queue = queue[1:] {
		if visit(queue[0]) {
			queue = append(queue, v.below(queue[0], seen)...)
		}
	}
}

func (v *View) below(from Node, seen map[*surface.Type]bool) (nodes []Node) {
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
	objects := from.Arms.OfKind(surface.Object)
	tag, groups := GroupByTag(v, v, objects, objects)
	for _, arm := range from.Arms {
		if seen[arm] {
			continue
		}
		seen[arm] = true
		group := slices.IndexFunc(groups, func(g Group) bool { return slices.Contains(g.Old, arm) })
		for _, name := range arm.FieldNames() {
			owner := from.Path
			if group >= 0 && name != tag && !objects.Agree(name) {
				owner = owner.Select(tag, groups[group].Values...)
			}
			add(owner.Dot(name), arm.Fields[name].Type)
		}
		itemOp := surface.Item
		if arm.Kind == surface.Promise {
			itemOp = surface.Await
		}
		for i, t := range []*surface.Type{arm.Item, arm.Result, arm.Index} {
			if t != nil {
				add(from.Path.Then(surface.Step{Op: []surface.Op{itemOp, surface.Ending, surface.Entry}[i]}), t)
			}
		}
		for _, call := range arm.Calls {
			for i, parameter := range call.Parameters {
				add(from.Path.Argument(i), parameter.Type)
			}
			add(from.Path.Then(surface.Step{Op: surface.Call, Count: surface.AnyCount}), call.Result)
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
