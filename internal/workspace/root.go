package workspace

import (
	"cmp"
	"os"
	"path/filepath"
)

// FromRoot returns a function that names a shown path from the root of its
// repository. checkout is the folder that a CI service names, or empty.
func FromRoot(checkout string) func(shown string) string {
	here, _ := workingDirectory()
	top, err := filepath.EvalSymlinks(checkout)
	if checkout == "" || err != nil {
		top = cmp.Or(repositoryOf(here), here)
	}
	return func(shown string) string {
		file := filepath.FromSlash(shown)
		if !filepath.IsAbs(file) {
			file = filepath.Join(here, file)
		}
		// actions/checkout may put the repository below the top. A submodule's files count as the outer repository's.
		root := repositoryOf(file)
		for outer := root; outer != ""; outer = repositoryOf(filepath.Dir(outer)) {
			if _, isInside := under(top, outer); isInside {
				root = outer
			}
		}
		if name, isInside := under(cmp.Or(root, top), file); isInside {
			return name
		}
		return shown
	}
}

// repositoryOf is empty for a path in none. A repository of dotfiles in the home folder does not count.
func repositoryOf(path string) string {
	return nearest(path, func(folder string) bool { return exists(filepath.Join(folder, ".git")) })
}

// boundary is the repository that a folder is in, else its plugin, else itself.
func boundary(folder string) string {
	return cmp.Or(repositoryOf(folder), nearest(folder, isPluginFolder), folder)
}

func nearest(path string, isIt func(folder string) bool) string {
	home, _ := os.UserHomeDir()
	for ; path != home && path != filepath.Dir(path); path = filepath.Dir(path) {
		if isIt(path) {
			return path
		}
	}
	return ""
}
