package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// InstalledPlugins lists the folders of the plugins installed on this machine,
// and names the folder that it looked in.
func InstalledPlugins() (folders []string, cache string, err error) {
	config := os.Getenv("CLAUDE_CONFIG_DIR")
	if config == "" {
		home, err := os.UserHomeDir()
		if err != nil {
			return nil, "", fmt.Errorf("cannot find Claude Code's folder (%w): set CLAUDE_CONFIG_DIR", err)
		}
		config = filepath.Join(home, ".claude")
	}
	if _, err := os.Stat(config); err != nil {
		return nil, "", fmt.Errorf("cannot read Claude Code's folder (%w): set CLAUDE_CONFIG_DIR if it is elsewhere", err)
	}
	cache = filepath.Join(config, "plugins", "cache")
	folders = []string{cache}
	for range 3 { // marketplace, plugin, version
		var inner []string
		for _, folder := range folders {
			entries, err := os.ReadDir(folder)
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return nil, "", fmt.Errorf("cannot list the installed plugins: %w", err)
			}
			for _, entry := range entries {
				path := filepath.Join(folder, entry.Name())
				if info, err := os.Stat(path); err == nil && info.IsDir() && !exists(filepath.Join(path, ".orphaned_at")) {
					inner = append(inner, path)
				}
			}
		}
		folders = inner
	}
	return folders, cache, nil
}

// FindInstalled is Find for the folders of installed plugins. Claude Code runs
// only the plugin at the top of each, not the examples and fixtures inside it.
func FindInstalled(folders, excludes []string) (*Workspace, error) {
	w, err := Find(folders, excludes)
	if err != nil {
		return nil, err
	}
	isTop := func(shown string) bool {
		return slices.ContainsFunc(w.Named, func(named Named) bool { return named.Shown() == shown })
	}
	isBelowTop := func(problem Problem) bool {
		return slices.ContainsFunc(w.Named, func(named Named) bool { return strings.HasPrefix(problem.Path, named.Shown()+"/") })
	}
	w.Plugins = slices.DeleteFunc(w.Plugins, func(plugin *Plugin) bool { return !isTop(plugin.Folder.Shown()) })
	w.Docs, w.Remote, w.Problems = nil, nil, slices.DeleteFunc(w.Problems, isBelowTop)
	return w, nil
}
