package workspace

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/git-pkgs/gitignore"
	"github.com/go-git/go-git/v5/plumbing/format/config"

	"moddrift/internal/files"
)

// A repository is what decides, beside its .gitignore files, what git ignores.
// It is read from git's files and git is not run, since a repository's
// configuration can make git run any program, and git may be absent.
type repository struct {
	top         File
	ignoresCase bool
	// tracked is sorted. Most walks never ask for it.
	tracked func() ([]string, error)
}

// ignores are the rules in force in one folder.
type ignores struct {
	*repository
	// lists are in rising order of rank.
	lists   []patternList
	matcher *gitignore.Matcher
}

type patternList struct{ folder, text string }

// ignoresAt starts the rules at the top of a repository, or of a tree that is none.
func ignoresAt(top File) ignores {
	r := &repository{top: top, tracked: func() ([]string, error) { return nil, nil }}
	if !top.Join(".git").IsThere() {
		return ignores{repository: r}
	}
	// In a worktree or a submodule, .git is a file that names the folder.
	gitFolder := top.Join(".git").Path()
	if named, isFile := strings.CutPrefix(readOrEmpty(gitFolder), "gitdir:"); isFile {
		gitFolder = resolve(top.Path(), strings.TrimSpace(named))
	}
	common := resolve(gitFolder, strings.TrimSpace(readOrEmpty(gitFolder, "commondir")))

	home, _ := os.UserHomeDir()
	personal := filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config")), "git")
	configs := []string{filepath.Join(personal, "config"), filepath.Join(home, ".gitconfig"), filepath.Join(common, "config")}
	if named := os.Getenv("GIT_CONFIG_GLOBAL"); named != "" {
		configs = []string{named, configs[2]}
	}
	settings := config.New()
	for _, path := range configs {
		_ = config.NewDecoder(strings.NewReader(readOrEmpty(path))).Decode(settings) // what came before an error stands
	}
	core, excludes := settings.Section("core"), filepath.Join(personal, "ignore")
	if core.HasOption("excludesFile") {
		excludes = resolve(top.Path(), core.Option("excludesFile"))
		if rest, isInHome := strings.CutPrefix(core.Option("excludesFile"), "~/"); isInHome {
			excludes = filepath.Join(home, rest)
		}
	}
	r.ignoresCase = strings.EqualFold(core.Option("ignoreCase"), "true")
	r.tracked = sync.OnceValues(func() ([]string, error) {
		names, err := readIndex(gitFolder, settings.Section("extensions").Option("objectFormat"))
		for i, name := range names {
			names[i] = r.fold(name)
		}
		slices.Sort(names)
		return names, err
	})
	return ignores{repository: r}.with(top, readOrEmpty(excludes)).with(top, readOrEmpty(common, "info", "exclude"))
}

func resolve(folder, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(folder, path)
}

// readOrEmpty passes over a file that it cannot read, as git does.
func readOrEmpty(path ...string) string {
	text, _ := files.ReadPath(filepath.Join(path...), MaxFileSize)
	return text
}

func (r *repository) fold(text string) string {
	if r.ignoresCase {
		return strings.ToLower(text)
	}
	return text
}

// nameOf names a file from the top, whose own name is empty.
func (r *repository) nameOf(file File) string {
	if file == r.top {
		return ""
	}
	return r.fold(strings.TrimPrefix(file.Name, r.top.Name+"/"))
}

func (i ignores) with(folder File, patterns string) ignores {
	if patterns == "" {
		return i
	}
	i.lists, i.matcher = append(slices.Clip(i.lists), patternList{i.nameOf(folder), i.fold(patterns)}), gitignore.New("")
	for _, list := range i.lists {
		i.matcher.AddPatterns([]byte(list.text), list.folder)
	}
	return i
}

// inside gives the rules for a folder's entries. A repository inside another has only its own.
func (i ignores) inside(folder File, has func(name string) bool) ignores {
	if i.repository == nil || has(".git") {
		i = ignoresAt(folder)
	}
	if !has(".gitignore") {
		return i
	}
	file := folder.Join(".gitignore")
	if _, err := os.Readlink(file.Path()); err == nil {
		return i // git follows no link here
	}
	patterns, _ := file.Bytes()
	return i.with(folder, string(patterns))
}

// ignoresAbove gives the rules that reach a folder from above. One that the
// user names is checked even if they ignore it, so then none do.
func ignoresAbove(folder File) ignores {
	i := inherited(folder)
	if i.matches(folder, true) {
		i.lists, i.matcher = nil, nil
	}
	return i
}

func inherited(folder File) ignores {
	if folder.Name == "." {
		return ignores{}
	}
	above := folder.Folder()
	return inherited(above).inside(above, func(name string) bool { return above.Join(name).IsThere() })
}

func (i ignores) matches(file File, isFolder bool) bool {
	return i.matcher != nil && i.matcher.MatchPath(i.nameOf(file), isFolder)
}

// hides reports whether git passes over a file or a folder: a pattern names it, and nothing in it is tracked.
func (i ignores) hides(file File, isFolder bool) bool {
	if !i.matches(file, isFolder) {
		return false
	}
	tracked, err := i.tracked()
	if err != nil {
		return false // more is then checked, never less
	}
	name := i.nameOf(file)
	_, isTracked := slices.BinarySearch(tracked, name)
	next, _ := slices.BinarySearch(tracked, name+"/")
	return !isTracked && (next == len(tracked) || !strings.HasPrefix(tracked[next], name+"/"))
}
