package claudecode

import (
	"moddrift/mods/flow"
	"moddrift/surface"
	"strings"
)

// VersionRole knows the way to (await $.session.version()).version. On a release,
// base is the same text.
func (h *host) VersionRole(path *surface.Path) flow.VersionRole {
	if !path.IsUnder(surface.Methods) {
		return flow.NoVersionRole
	}
	name, method := "", surface.VersionMethod+"."
	for _, step := range path.Prefixes() {
		switch step.Op {
		case surface.Root:
			name = step.Name
		case surface.Field:
			name += "." + step.Name
		case surface.Narrow, surface.Await, surface.Call:
		default:
			return flow.NoVersionRole
		}
	}
	switch {
	case name == method+"version" || name == method+"base":
		return flow.VersionText
	case strings.HasPrefix(method, name+"."):
		return flow.LeadsToVersion
	case strings.HasPrefix(name+".", storeGet+"."):
		return flow.FromEarlierRun
	}
	return flow.NoVersionRole
}
