package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-pkgs/gitignore"

	"moddrift/internal/files"
)

// The files that make a folder a plugin.
const (
	ManifestFile = ".claude-plugin/plugin.json"
	HooksFile    = "hooks/hooks.json"
)

// A Workspace is what was found under some paths.
type Workspace struct {
	// Named are the paths that were asked for, and exist.
	Named   []Named
	Plugins []*Plugin
	// Scripts are source files that were named and are in no plugin.
	Scripts  []File
	Docs     []File
	Problems []Problem
	Remote   []Remote

	trees map[string]*Tree
	// seen and walked hold paths, since the paths that are named may be in trees that overlap.
	seen, walked map[string]bool
	links        []link
	excludes     *gitignore.Matcher
	showsIgnored bool
	// listings are the entries of marketplaces, by the folders that they list.
	listings map[string]files.Position
}

// Named is a path that was asked for.
type Named struct {
	File
	// Plugin is the path of the plugin that it stands for, if it is part of one's
	// code, or of a plugin or doc that a link under it leads to.
	Plugin string
}

// A Plugin is a folder that may hold a mod.
type Plugin struct {
	Folder File
	// Sources are its script files, but for those in plugins inside it.
	Sources []File
	// Beside are its README and its package.json, where it has them.
	Beside []File
	// Listing covers its entry in a marketplace, if it has one.
	Listing files.Position
	// Install is nil unless it was found as an installed plugin.
	Install *Install
}

var (
	sourceExtensions = []string{".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".cts"}
	docExtensions    = []string{".md", ".mdx", ".markdown"}
)

// IsSource reports whether Claude Code would load a file of that name.
func IsSource(name string) bool {
	return slices.Contains(sourceExtensions, strings.ToLower(path.Ext(name)))
}

func isDoc(name string) bool { return slices.Contains(docExtensions, strings.ToLower(path.Ext(name))) }

// Find walks the paths. It passes over node_modules, what git ignores, and the
// excludes, which are patterns in .gitignore syntax.
func Find(paths, excludes []string) (*Workspace, error) { return find(paths, excludes, false) }

// FindIgnoredToo is Find, with what git ignores.
func FindIgnoredToo(paths, excludes []string) (*Workspace, error) { return find(paths, excludes, true) }

func find(paths, excludes []string, showsIgnored bool) (*Workspace, error) {
	here, err := workingDirectory()
	if err != nil {
		return nil, fmt.Errorf("cannot find the working directory: %w", err)
	}
	w := &Workspace{showsIgnored: showsIgnored, trees: map[string]*Tree{}, seen: map[string]bool{}, walked: map[string]bool{}, listings: map[string]files.Position{}}
	var patterns []string
	for _, exclude := range excludes {
		pattern := filepath.ToSlash(exclude)
		if name, isInside := under(here, exclude); isInside {
			pattern = "/" + name // an absolute path, as a shell or a CI variable gives it
		}
		if rest, isHere := strings.CutPrefix(pattern, "./"); isHere {
			pattern = "/" + rest
		}
		patterns = append(patterns, pattern)
	}
	if patterns != nil {
		w.excludes = gitignore.New("")
		w.excludes.AddPatterns([]byte(hideParents(strings.Join(patterns, "\n"))), "")
	}
	for _, name := range paths {
		if name == "" {
			return nil, errors.New("a PATH is the empty string; name a folder, or . for this one")
		}
	}
	for _, name := range paths {
		if err := w.add(name, here); err != nil {
			w.Problems = append(w.Problems, Problem{filepath.ToSlash(name), files.Cause(err).Error()})
		}
	}
	w.followLinks()
	for _, plugin := range w.Plugins {
		plugin.Listing = w.listings[plugin.Folder.Path()]
	}
	w.seen, w.walked, w.links, w.listings = nil, nil, nil, nil // only the walk needs these, and they grow with it
	return w, nil
}

// Close lets go of the folders.
func (w *Workspace) Close() {
	for _, tree := range w.trees {
		_ = tree.root.Close()
	}
}

func (w *Workspace) add(name, here string) error {
	if !filepath.IsAbs(name) {
		name = filepath.Join(here, name)
	}
	if strings.HasSuffix(filepath.ToSlash(name), "/"+marketplaceFile) && exists(name) {
		name = filepath.Dir(filepath.Dir(name))
	}
	// The folder that the user names may be a link. A file that is one must stay inside.
	folder, base := name, "."
	if info, err := os.Stat(name); err != nil {
		return err
	} else if !info.IsDir() {
		folder, base = filepath.Dir(name), filepath.Base(name)
	}
	folder, err := filepath.EvalSymlinks(folder)
	if err != nil {
		return err
	}
	top := boundary(folder)
	if w.trees[top] == nil {
		tree, err := openTree(top, here)
		if err != nil {
			return err
		}
		w.trees[top] = tree
	}
	relative, err := filepath.Rel(top, filepath.Join(folder, base))
	if err != nil {
		return err
	}
	file := File{w.trees[top], filepath.ToSlash(relative)}
	isCode := IsSource(base) || base == path.Base(ManifestFile) || base == path.Base(HooksFile) || base == "package.json"
	named := Named{File: file}
	switch plugin, isInPlugin := enclosingPlugin(file); {
	case w.isExcluded(file, base == "."):
		return nil
	case isInPlugin && (isCode || base == "." && slices.Contains([]string{"hooks", ".claude-plugin"}, path.Base(file.Name))):
		if named.Plugin = plugin.Shown(); !w.seen[plugin.Path()] {
			w.walk(walker{folder: plugin, ignores: ignoresAbove(plugin), skipsDocs: true, named: len(w.Named)})
		}
	case base == ".":
		w.walk(walker{folder: file, ignores: ignoresAbove(file), named: len(w.Named)})
	case IsSource(base):
		w.Scripts = w.appendNew(w.Scripts, file)
	default:
		w.Docs = w.appendNew(w.Docs, file)
	}
	w.Named = append(w.Named, named)
	return nil
}

func (w *Workspace) appendNew(list []File, file File) []File {
	if w.seen[file.Path()] {
		return list
	}
	w.seen[file.Path()] = true
	return append(list, file)
}

func enclosingPlugin(file File) (File, bool) {
	for file.Name != "." {
		if file = file.Folder(); isPlugin(file) {
			return file, true
		}
	}
	return file, false
}

func isPlugin(folder File) bool { return isPluginFolder(folder.Path()) }

func isPluginFolder(path string) bool {
	return hasManifest(path) || exists(filepath.Join(path, HooksFile))
}

func (w *Workspace) isExcluded(file File, isFolder bool) bool {
	return w.excludes != nil && file.Shown() != "." && w.excludes.MatchPath(hideParents(file.Shown() + "/")[:len(file.Shown())], isFolder)
}

// hideParents keeps a pattern for hidden files, such as .*, from matching all of ../mod.
func hideParents(text string) string { return strings.ReplaceAll(text, "../", "^^/") }

// A walker is the state of a walk at one folder.
type walker struct {
	folder    File
	plugin    *Plugin
	ignores   ignores
	depth     int
	skipsDocs bool
	// named is the index of the path that the walk is for.
	named int
}

func (w *Workspace) walk(at walker) {
	entries, err := os.ReadDir(at.folder.Path())
	if at.depth++; err == nil && at.depth > maxDepth {
		err = fmt.Errorf("it is more than the limit of %d folders deep; leave it out with --exclude", maxDepth)
	}
	if err != nil {
		w.Problems = append(w.Problems, at.folder.Problem(files.Cause(err)))
		return
	}
	w.walked[at.folder.Path()] = w.walked[at.folder.Path()] || !at.skipsDocs
	has := func(name string) bool {
		return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == name })
	}
	if w.showsIgnored {
		at.ignores = ignores{}
	} else {
		at.ignores = at.ignores.inside(at.folder, has)
	}
	if has(path.Dir(marketplaceFile)) && !at.skipsDocs {
		w.readMarketplace(at)
	}
	// dist/** hides all of a plugin in dist, though not the folder. One that the user names is checked anyway.
	shows := func(name string) bool {
		file := at.folder.Join(name)
		return has(path.Dir(name)) && file.IsThere() && (at.depth == 1 || !at.ignores.hides(file, false) && !w.isExcluded(file, false))
	}
	if shows(HooksFile) || shows(ManifestFile) {
		if at.plugin = (&Plugin{Folder: at.folder}); !w.seen[at.folder.Path()] {
			w.seen[at.folder.Path()], w.Plugins = true, append(w.Plugins, at.plugin)
		}
		for _, entry := range entries {
			if name := entry.Name(); name == "package.json" || isDoc(name) && strings.HasPrefix(strings.ToLower(name), "readme.") {
				at.plugin.Beside = append(at.plugin.Beside, at.folder.Join(name))
			}
		}
	}
	for _, entry := range entries {
		file, name := at.folder.Join(entry.Name()), entry.Name()
		isLink := entry.Type()&fs.ModeSymlink != 0
		isFolder := entry.IsDir() || isLink && leadsToFolder(file)
		isWanted := isFolder || isDoc(name) && !at.skipsDocs || IsSource(name) && at.plugin != nil
		switch {
		case !isWanted || isClutter(name, isFolder) || w.isExcluded(file, isFolder) || at.ignores.hides(file, isFolder):
		case isLink && (isFolder || isDoc(name)):
			w.links = append(w.links, link{file, isFolder, false, at})
		case isFolder:
			inner := at
			inner.folder = file
			w.walk(inner)
		case isDoc(name):
			w.Docs = w.appendNew(w.Docs, file)
		default:
			at.plugin.Sources = append(at.plugin.Sources, file)
		}
	}
}

// isClutter knows what tools leave among a project's files: macOS's ._README.md,
// and the locks of Emacs and Word.
func isClutter(name string, isFolder bool) bool {
	if isFolder {
		return slices.Contains([]string{"node_modules", ".git", "__MACOSX", ".AppleDouble"}, name)
	}
	return strings.HasPrefix(name, "._") || strings.HasPrefix(name, ".#") || strings.HasPrefix(name, "~$")
}
