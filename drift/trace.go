package drift

import (
	"slices"

	"moddrift/surface"
)

// A Presence says whether a release has a member.
type Presence string

// Only Present on one release and Absent on another make a difference of its own.
const (
	Present Presence = "present"
	Absent  Presence = "absent"
	// Ownerless is absent together with whatever would hold it.
	Ownerless Presence = "ownerless"
	// Unlisted is in a tool, on a release that does not list them all.
	Unlisted Presence = "unlisted"
)

// A State is a member as one release has it.
type State struct {
	Presence Presence
	// Shape is its type in TypeScript's notation, with objects left closed.
	Shape        string
	IsDeprecated bool
}

// Trace gives the state of the member at a path on each release. It compares
// nothing, so unlike Log it is cheap enough to run for every member.
func Trace(history surface.History, path *surface.Path) []State {
	return across(history, func(v *view) State {
		at := v.resolve(path)
		switch {
		case v.declares(path, at):
			return State{Present, v.shape(at.arms, shapeDepth), isDeprecated(at)}
		case v.isUnlisted(path):
			return State{Presence: Unlisted}
		case v.couldHold(path):
			return State{Presence: Absent}
		}
		return State{Presence: Ownerless}
	})
}

// DeclaredIn names the type that declares the member at a path, or is empty.
func DeclaredIn(release *surface.Release, path *surface.Path) string {
	if members := (&view{Surface: release.Surface}).resolve(path).members; len(members) > 0 {
		return members[0].In
	}
	return ""
}

// declares is stricter than resolve, which also lets a path through a record
// with any key, or through a test that tells no arms apart.
func (v *view) declares(path *surface.Path, at place) bool {
	switch {
	case len(at.arms) == 0 && at.status != found: // a generic value has arms, though nothing is known of it
		return false
	case path.Op == surface.Root:
		return true
	case path.Op == surface.Field && len(at.members) == 0:
		return false
	case path.Op == surface.Narrow && at.surfaces == nil && !slices.ContainsFunc(fieldsNamed(at.arms, path.Test.Field), func(tag *surface.Member) bool {
		return slices.ContainsFunc(path.Test.Values, func(value surface.Literal) bool { return admits(v.arms(nil, tag.Type), value) })
	}):
		return false
	}
	return v.declares(path.Parent, v.resolve(path.Parent))
}

func (v *view) couldHold(path *surface.Path) bool {
	if path.Op == surface.Root || path.IsMethod() {
		return true
	}
	if root := path.Start(); root.Section == surface.Elements && path.Depth() == 1 && path.Parent != root &&
		v.resolve(root.Dot(path.Name)).status != found {
		return false // one surface's element comes with the element itself
	}
	owner := v.resolve(path.Parent)
	return v.declares(path.Parent, owner) &&
		(path.Op != surface.Field || hasKind(owner.arms, surface.Object) || hasKind(owner.arms, surface.Function) || hasKind(owner.arms, surface.Stream))
}
