package advisories

import (
	"strings"
	"sync"

	"moddrift/surface"
)

// IsUnreviewed reports whether a release still awaits its review. Those up to the
// launch need none, since no public mod is older. A build with no version always does.
func IsUnreviewed(version string) bool {
	return !reviewed()[version] && surface.CompareVersions(version, surface.Launch) > 0
}

var reviewed = sync.OnceValue(func() map[string]bool {
	versions := map[string]bool{}
	entries, _ := files.ReadDir(".")
	for _, entry := range entries {
		versions[strings.TrimSuffix(entry.Name(), ".yaml")] = true
	}
	return versions
})
