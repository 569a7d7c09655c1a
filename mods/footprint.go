package mods

import (
	"slices"

	"moddrift/surface"
)

// A Footprint is what a mod hooks and calls.
type Footprint struct {
	Hooks []string
	Calls []string
}

// Footprint sums up the mod's uses, its tests aside.
func (a *Analysis) Footprint() Footprint {
	f := Footprint{Hooks: []string{}, Calls: slices.Concat([]string{}, a.Implied)}
	for _, use := range a.Uses {
		switch path := use.Path; {
		case use.Action == surface.Read && path.Op == surface.Root && path.Section == surface.Events:
			f.Hooks = append(f.Hooks, path.Name)
		case use.Action == surface.Invoke && path.Parent.IsMethod():
			f.Calls = append(f.Calls, path.Parent.MethodName())
		}
	}
	slices.Sort(f.Hooks)
	slices.Sort(f.Calls)
	// The copies have no room to spare, since they are kept until the report is out.
	return Footprint{slices.Clone(slices.Compact(f.Hooks)), slices.Clone(slices.Compact(f.Calls))}
}
