package site

import (
	"fmt"
	"slices"

	"moddrift/drift"
	"moddrift/drift/compare"
	"moddrift/drift/reference"
	"moddrift/internal/parallel"
	"moddrift/report"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

type member struct {
	Name string `json:"name"`
	// Owner is the index of the member that holds this one, which comes earlier.
	Owner *int `json:"owner,omitzero"`
	// Section is set on the members that the page lists under a heading.
	Section surface.Section `json:"section,omitzero"`
	Life    int             `json:"life"`
	Article *article        `json:"article,omitzero"`
	// Replacement is a member's name, or else the words of a deprecation.
	Replacement string `json:"replacement,omitzero"`
}

// A run is the state of a member from one release until the next run.
type run struct {
	From         int             `json:"from"`
	Presence     lookup.Presence `json:"presence"`
	Shape        string          `json:"shape,omitzero"`
	IsDeprecated bool            `json:"isDeprecated,omitzero"`
	Surfaces     string          `json:"surfaces,omitzero"`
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

// indexMembers lists what the newest release has, and what earlier ones lost.
func indexMembers(history surface.History, diffs [][]*compare.Change) *memberIndex {
	index, newest := &memberIndex{}, history.Newest()
	for _, root := range lookup.Roots(newest) {
		index.addTree(newest, root)
	}
	for _, section := range []surface.Section{surface.Events, surface.Sites, surface.Exports} {
		for _, name := range newest.Names(section) {
			switch member, path := newest.Get(surface.Key{Section: section, Name: name}), surface.PathOf(section, name); {
			case section != surface.Events && !member.TypeOnly:
				index.addTree(newest, path)
			case !member.Incidental:
				index.add(path)
			}
		}
	}
	for i, changes := range diffs {
		for _, change := range changes {
			if change.Rule == drift.Removed && !change.Old.TypeOnly {
				index.addTree(history[i-1], change.Path)
			}
		}
	}
	return index
}

func (x *memberIndex) addTree(release *surface.Release, root *surface.Path) {
	x.add(root)
	lookup.On(release).Walk(func(at lookup.Node) bool {
		// A walk also passes places that can hold no value, such as the entries of an empty record.
		isListed := nesting(at.Path) <= maxNesting && lookup.On(release).Has(at.Path)
		if isListed {
			x.add(at.Path)
		}
		return isListed
	}, root)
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
	name := report.Plain(path.String())
	if i, isKnown := x.names.indexes[name]; isKnown {
		return i
	}
	added := member{Name: name, Section: sectionOf(path)}
	// $ and the table of elements hold too much to be read as members.
	if owner := path.Parent; owner != nil && (owner.Depth() > 0 || !owner.IsUnder(surface.Methods) && !owner.IsUnder(surface.Elements)) {
		added.Owner = new(x.add(owner))
	}
	i := x.names.add(name)
	if i == len(x.members) { // else its owner has the same name, as a promise and its value do
		x.members, x.paths = append(x.members, added), append(x.paths, path)
	}
	return i
}

// addNamed adds the members of an advisory, but for those that no release declares, such as a key of a record.
func (x *memberIndex) addNamed(history surface.History, names []string) (indexes []int) {
	for _, name := range names {
		if path, err := surface.ParseMember(name); err == nil && slices.Contains(lookup.Life(history, path), lookup.Present) {
			indexes = append(indexes, x.add(path))
		}
	}
	return indexes
}

func sectionOf(path *surface.Path) surface.Section {
	switch section := path.Start().Section; {
	case section == surface.Elements:
		if path.Op == surface.Field && path.Parent.Op == surface.Root {
			return section
		}
	case path.Op == surface.Root, path.IsMethod() && path.Op == surface.Field:
		return section
	case reference.SiteOf(path) != "":
		return surface.Sites
	}
	return ""
}

// trace follows every member through the history. Most share their life with others.
func (x *memberIndex) trace(history surface.History) (lives [][]run) {
	type keyed struct {
		life []run
		key  string
	}
	var distinct pool[string]
	for i, k := range parallel.Map(x.paths, func(path *surface.Path) keyed {
		life := runsOf(history, path)
		return keyed{life, fmt.Sprint(life)}
	}) {
		if x.members[i].Life = distinct.add(k.key); x.members[i].Life == len(lives) {
			lives = append(lives, k.life)
		}
	}
	return lives
}

func runsOf(history surface.History, path *surface.Path) (runs []run) {
	states := lookup.Across(history, func(v *lookup.View) run {
		state := run{Presence: v.Presence(path)}
		if at := v.Resolve(path); state.Presence == lookup.Present {
			state.Shape, state.IsDeprecated, state.Surfaces = report.Plain(v.Signature(at)), at.IsDeprecated(), surfacesWith(v, path)
		}
		return state
	})
	for i, state := range states {
		if i == 0 || state != states[i-1] {
			state.From = i
			runs = append(runs, state)
		}
	}
	return runs
}
