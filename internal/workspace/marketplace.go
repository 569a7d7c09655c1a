package workspace

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

const marketplaceFile = ".claude-plugin/marketplace.json"

// A Remote is a marketplace's plugin whose code is elsewhere, and so was not checked.
type Remote struct {
	// Path is the marketplace's file.
	Path string `json:"file"`
	Name string `json:"name"`
}

// readMarketplace accounts for every plugin that a marketplace lists.
func (w *Workspace) readMarketplace(at walker) {
	file := at.folder.Join(marketplaceFile)
	if !file.IsThere() || w.seen[file.Path()] || w.isExcluded(file, false) || at.ignores.hides(file, false) {
		return
	}
	w.seen[file.Path()] = true
	var marketplace struct {
		Metadata struct {
			PluginRoot string `json:"pluginRoot"`
		} `json:"metadata"`
		Plugins []struct {
			Name   string         `json:"name"`
			Source jsontext.Value `json:"source"`
		} `json:"plugins"`
	}
	source, err := file.Read()
	if err == nil {
		err = json.Unmarshal([]byte(source.Text), &marketplace, jsontext.AllowDuplicateNames(true))
	}
	if err != nil {
		w.Problems = append(w.Problems, file.Problem(fmt.Errorf("cannot read its plugins (%w); fix it, or leave it out with --exclude", err)))
		return
	}
	for _, plugin := range marketplace.Plugins {
		var name string
		if json.Unmarshal(plugin.Source, &name) != nil && plugin.Source.Kind() == '{' || strings.Contains(name, ":") {
			w.Remote = append(w.Remote, Remote{file.Shown(), plugin.Name})
			continue
		}
		folder := at.folder.Join(name)
		if !strings.HasPrefix(name, ".") && !strings.Contains(name, "/") { // Claude Code puts only a bare name under pluginRoot
			folder = at.folder.Join(marketplace.Metadata.PluginRoot).Join(name)
		}
		if w.isExcluded(folder, true) {
			continue
		}
		if err := checkListed(name, folder); err != nil {
			w.Problems = append(w.Problems, file.Problem(fmt.Errorf("the source %q of plugin %q: %w", name, plugin.Name, err)))
		} else if isPlugin(folder) {
			w.links = append(w.links, link{folder, true, true, at}) // the walk may not come by it, as when it is built and ignored
		}
	}
}

func checkListed(source string, folder File) error {
	if _, err := folder.Real(); errors.Is(err, ErrOutside) {
		return err
	}
	if entries, _ := os.ReadDir(folder.Path()); source == "" || len(entries) == 0 { // a submodule that was not fetched is an empty folder
		return errors.New("its folder is missing or empty; fix the entry, fetch or build the folder, or leave it out with --exclude")
	}
	return nil
}
