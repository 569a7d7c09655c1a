package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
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
				return nil, "", err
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
