package site

import (
	"fmt"

	"moddrift/drift"
	"moddrift/report"
	"moddrift/surface"
)

type member struct {
	Name string `json:"name"`
	// Owner is the index of the member that holds this one, which comes earlier.
	Owner *int `json:"owner,omitzero"`
	// Section is set on the members that the page lists under a heading.
	Section surface.Section `json:"section,omitzero"`
	Life    int             `json:"life"`
}

// A run is the state of a member from one release until the next run.
type run struct {
	From         int            `json:"from"`
	Presence     drift.Presence `json:"presence"`
	Shape        string         `json:"shape,omitzero"`
	IsDeprecated bool           `json:"isDeprecated,omitzero"`
}

// A memberIndex numbers members by name.
type memberIndex struct {
	names   pool[string]
	members []member
	paths   []*surface.Path
}

// maxNesting is how many fields deep a member is listed even if it never
// changed. Below that, a few shared types repeat under thousands of paths.
const maxNesting = 4

// indexMembers lists what the newest release has, what earlier ones lost, and every path that a change names.
func indexMembers(history surface.History, steps []step, spans []*drift.Change) *memberIndex {
	index, newest := &memberIndex{}, history.Newest()
	for _, root := range drift.Roots(newest) {
		index.addTree(newest, root)
	}
	for _, name := range newest.Names(surface.Events) {
		index.add(surface.NewPath(surface.Events, name))
	}
	for _, name := range newest.Names(surface.Sites) {
		index.addTree(newest, drift.SitePath(name))
	}
	for _, name := range newest.Names(surface.Exports) {
		switch export := newest.Get(surface.Key{Section: surface.Exports, Name: name}); {
		case !export.TypeOnly:
			index.addTree(newest, surface.NewPath(surface.Exports, name))
		case !export.Incidental:
			index.add(surface.NewPath(surface.Exports, name))
		}
	}
	for i, step := range steps {
		for _, change := range step.upgrade {
			if change.Rule == drift.Removed && !change.Old.TypeOnly {
				index.addTree(history[i-1], change.Path)
			}
		}
		index.addChanged(step.both())
	}
	index.addChanged(spans)
	return index
}

func (x *memberIndex) addChanged(changes []*drift.Change) {
	for _, change := range changes {
		for _, path := range pathsOf(change) {
			x.add(path)
		}
	}
}

func (x *memberIndex) addTree(release *surface.Release, root *surface.Path) {
	x.add(root)
	drift.Walk(release, root, func(path *surface.Path, _ []surface.Literal) {
		// A walk also passes places that can hold no value, such as the entries of an empty record.
		if nesting(path) <= maxNesting && drift.Trace(surface.History{release}, path)[0].Presence == drift.Present {
			x.add(path)
		}
	})
}

func nesting(path *surface.Path) int {
	fields := 0
	for ; path != nil && !path.IsMethod(); path = path.Parent {
		if path.Op == surface.Field || path.Op == surface.Argument {
			fields++
		}
	}
	return fields
}

// add returns the index of the member at a path, after listing it and its owners.
func (x *memberIndex) add(path *surface.Path) int {
	name := nameOf(path)
	if i, isKnown := x.names.indexes[name]; isKnown {
		return i
	}
	added := member{Name: name, Section: sectionOf(path)}
	// $ and the table of elements hold too much to be read as members.
	if owner := path.Parent; owner != nil && (owner.Depth() > 0 || owner.Start().Section != surface.Methods && owner.Start().Section != surface.Elements) {
		added.Owner = new(x.add(owner))
	}
	i := x.names.add(name)
	if i == len(x.members) { // else its owner has the same name, as a promise and its value do
		x.members, x.paths = append(x.members, added), append(x.paths, path)
	}
	return i
}

func nameOf(path *surface.Path) string { return report.Plain(path.String()) }

func sectionOf(path *surface.Path) surface.Section {
	switch section := path.Start().Section; {
	case section == surface.Elements:
		if path.Op == surface.Field && path.Parent.Op == surface.Root {
			return section
		}
	case path.Op == surface.Root, path.IsMethod() && path.Op == surface.Field:
		return section
	case path.Op == surface.Narrow && len(path.Test.Values) == 1 && path.Key() == drift.SitePath(path.Test.Values[0].Text()).Key():
		return surface.Sites
	}
	return ""
}

// trace follows every member through the history. Most share their life with others.
func (x *memberIndex) trace(history surface.History) (members []member, lives [][]run) {
	traced := make([][]run, len(x.paths))
	inParallel(len(traced), func(i int) { traced[i] = runsOf(drift.Trace(history, x.paths[i])) })
	var distinct pool[string]
	for i, life := range traced {
		if x.members[i].Life = distinct.add(fmt.Sprintf("%#v", life)); x.members[i].Life == len(lives) {
			lives = append(lives, life)
		}
	}
	return x.members, lives
}

func runsOf(states []drift.State) []run {
	var runs []run
	for i, state := range states {
		if i == 0 || state != states[i-1] {
			runs = append(runs, run{i, state.Presence, report.Plain(state.Shape), state.IsDeprecated})
		}
	}
	return runs
}
