package workspace

import (
	"path/filepath"
	"slices"
	"strings"
)

// PathsForEdit are the paths to check when a file has changed: its plugin's code, and
// the file itself if it is a doc. They are nil for a file that no check of a plugin reads.
func PathsForEdit(file string) []string {
	if !IsSource(file) && !isDoc(file) && !strings.EqualFold(filepath.Ext(file), ".json") {
		return nil
	}
	folder := nearest(filepath.Dir(file), isPluginFolder)
	name, isInside := under(folder, file)
	if folder == "" || !isInside || slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool { return isClutter(part, true) }) {
		return nil
	}
	// Either manifest stands for the plugin's code, without the docs around it.
	paths := []string{filepath.Join(folder, HooksFile)}
	if hasManifest(folder) {
		paths[0] = filepath.Join(folder, ManifestFile)
	}
	if isDoc(file) && exists(file) {
		paths = append(paths, file)
	}
	return paths
}
