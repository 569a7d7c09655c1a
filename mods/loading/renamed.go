package loading

import (
	"slices"

	"moddrift/internal/lists"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

// The loader treats a few members specially. Where a release declares one under another name,
// a mod must write that name, so the rules go by the declarations.

// needsOtherFields holds on the releases where a state reference needs more than the fields that are written as literals.
func needsOtherFields(literals []string) func(*surface.Surface) bool {
	return func(s *surface.Surface) bool {
		path := surface.NewPath(surface.Exports, surface.Module+":atom").Argument(0)
		return !lookup.On(&surface.Release{Surface: s}).Resolve(path).Arms.Any(func(arm *surface.Type) bool {
			return len(arm.Fields) > 0 && !arm.Lacks(func(name string) bool { return slices.Contains(literals, name) })
		})
	}
}

// isNoIdentityFact holds unless a release has no $.plugin, and declares a member that is no function in its place.
func isNoIdentityFact(member string) func(*surface.Surface) bool {
	return func(s *surface.Surface) bool {
		v := lookup.On(&surface.Release{Surface: s})
		fact := v.Resolve(surface.PathOf(surface.Methods, member))
		return v.Member(surface.Nouns, "$."+identityNoun) != nil || !fact.IsTyped() || fact.Arms.Has(surface.Function)
	}
}

// isNoStandIn holds unless a release declares the member that is written, and lacks one of those that the loader knows there.
func isNoStandIn(written *surface.Path, known ...*surface.Path) func(*surface.Surface) bool {
	return func(s *surface.Surface) bool {
		v := lookup.On(&surface.Release{Surface: s})
		return !v.Has(written) || lists.All(known, v.Has)
	}
}

func methodPath(name string) *surface.Path { return surface.PathOf(surface.Methods, "$."+name) }

// afterOn is the path of on(...).name.
func afterOn(name string) *surface.Path {
	return surface.NewPath(surface.Hook, surface.HookOn).Result().Dot(name)
}
