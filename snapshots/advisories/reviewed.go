package advisories

import (
	"io/fs"

	"moddrift/surface"
)

// IsUnreviewed reports whether a release still awaits its review. Those up to the
// launch need none, since no public mod is older. A build with no version always does.
func IsUnreviewed(version string) bool {
	if surface.CompareVersions(version, surface.Launch) <= 0 {
		return false
	}
	_, err := fs.Stat(files, version+".yaml")
	return err != nil
}
