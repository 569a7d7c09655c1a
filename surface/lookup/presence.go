package lookup

import (
	"slices"

	"moddrift/surface"
)

// A Presence says whether a release has a member. diff, log, the page and the
// docs' claims all take it from here.
type Presence string

// A member came or went only where it is Present on one release and Absent on the next.
const (
	Present Presence = "present"
	Absent  Presence = "absent"
	// Ownerless is absent together with whatever would hold it.
	Ownerless Presence = "ownerless"
	// Unknown is in a tool that the release may have without listing it, or under a type that it leaves open.
	Unknown Presence = "unknown"
)

// Presence says whether the release declares the member at a path.
func (v *View) Presence(path *surface.Path) Presence {
	if v.Has(path) {
		return Present
	}
	if !v.ListsAllTools() && slices.ContainsFunc(path.Prefixes(), func(prefix *surface.Path) bool {
		return prefix.Section == surface.Tools || prefix.Op == surface.Narrow && prefix.Test.Field == surface.ToolField
	}) {
		return Unknown
	}
	if path.Op == surface.Root {
		return Absent
	}
	owner, holder := v.Resolve(path.Parent), v.Presence(path.Parent)
	switch {
	case holder == Unknown || holder == Present && owner.Arms.IsOpaque():
		return Unknown
	case path.IsMethod():
		return Absent
	case path.IsUnder(surface.Elements) && path.Depth() == 1 && path.Parent != path.Start() && !v.Has(path.Start().Dot(path.Name)):
		return Ownerless // Input[surface=mobile] is not there because no Input is
	case holder == Present && (path.Op != surface.Field || owner.Arms.Has(surface.Object) || owner.Arms.Has(surface.Function) || owner.Arms.Has(surface.Stream)):
		return Absent
	}
	return Ownerless
}

// Has reports whether the member is Present. Code can reach more than that: any
// key of a record, .length, and what lies behind a test that selects nothing.
func (v *View) Has(path *surface.Path) bool {
	switch at := v.Resolve(path); {
	case len(at.Arms) == 0 && !at.IsFound(): // a generic value has arms, though nothing is known of it
		return false
	case path.Op == surface.Root:
		return true
	case path.Op == surface.Field && len(at.Members) == 0:
		return false
	case path.Op == surface.Narrow && at.surfaces == nil && !v.canSelect(at, path.Test):
		return false
	}
	return v.Has(path.Parent)
}

// canSelect tells e[component=Pane] from e[nonsense=1].
func (v *View) canSelect(at Place, test *surface.Test) bool {
	if test.Field == surface.SiteField && len(test.Values) == 1 && v.Member(surface.Sites, test.Values[0].Text()) == nil {
		return false
	}
	isListedTool := func(name surface.Literal) bool { return v.Member(surface.Tools, name.Text()) != nil }
	// A tool's name may be any string, so e[tool=Bsh] needs a type that spells it, as the pattern of MCP tools would.
	needsSpelling := test.Field == surface.ToolField && v.ListsAllTools() && !slices.ContainsFunc(test.Values, isListedTool)
	return slices.ContainsFunc(at.Arms.Fields(test.Field), func(tag *surface.Member) bool {
		values := v.Arms(tag.Type).Where(func(t *surface.Type) bool { return !needsSpelling || t.Literal != "" })
		return slices.ContainsFunc(test.Values, values.Admits)
	})
}
