package workspace

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"strings"
)

// A link is a symbolic link to a folder or a doc, or a folder that a marketplace lists, and the walk that met it.
type link struct {
	File
	isFolder, isListed bool
	from               walker
}

var errLinkLeaves = errors.New("it is a link that leads outside the checked repository; name its target as a PATH too, or leave it out with --exclude")

func leadsToFolder(link File) bool {
	info, err := os.Stat(link.Path())
	return err == nil && info.IsDir()
}

// followLinks runs last, so that what the walks found by its own name is checked once.
func (w *Workspace) followLinks() {
	for i := 0; i < len(w.links); i++ { // following one may find more
		l := w.links[i]
		plugins, docs := len(w.Plugins), len(w.Docs)
		if err := w.follow(l); err != nil && !w.seen[l.Path()] {
			w.seen[l.Path()], w.Problems = true, append(w.Problems, l.Problem(err))
		}
		if named := &w.Named[l.from.named]; len(w.Plugins) > plugins {
			named.Plugin = cmp.Or(named.Plugin, w.Plugins[plugins].Folder.Shown())
		} else if len(w.Docs) > docs {
			named.Plugin = cmp.Or(named.Plugin, w.Docs[docs].Shown())
		}
	}
}

func (w *Workspace) follow(l link) error {
	path, _ := filepath.EvalSymlinks(l.Path())
	_, isLoop := under(path, l.Path())
	if l.isListed && w.seen[path] || !l.isListed && (isLoop || w.walked[path] || !l.isFolder && w.seen[path]) {
		return nil
	}
	target, err := l.Real()
	switch {
	case errors.Is(err, ErrOutside) && (l.from.skipsDocs || strings.Contains(l.Name, ".claude-plugin/")):
		return nil // only a mod's code matters here, and an import that leaves is reported
	case errors.Is(err, ErrOutside):
		return errLinkLeaves
	case err != nil:
		return errors.New("it is a link that leads nowhere; fix it, or leave it out with --exclude")
	case w.isExcluded(target, l.isFolder):
	case !l.isFolder:
		w.Docs = w.appendNew(w.Docs, target)
	case !l.from.skipsDocs:
		w.walk(walker{folder: target, ignores: ignoresAbove(target), named: l.from.named})
	}
	return nil
}
