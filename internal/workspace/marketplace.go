package workspace

import (
	"errors"
	"fmt"
	"os"
	"path"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"moddrift/internal/files"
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
	source, err := file.Read()
	var entries []entry
	if err == nil {
		entries, err = parseMarketplace(source)
	}
	if err != nil {
		w.Problems = append(w.Problems, file.Problem(fmt.Errorf("cannot read its plugins (%w); fix it, or leave it out with --exclude", err)))
		return
	}
	for _, listed := range entries {
		if listed.isRemote {
			w.Remote = append(w.Remote, Remote{file.Shown(), listed.name})
			continue
		}
		folder := at.folder.Join(listed.path)
		if w.isExcluded(folder, true) {
			continue
		}
		if err := checkListed(listed.source, folder); err != nil {
			w.Problems = append(w.Problems, file.Problem(fmt.Errorf("the source %q of plugin %q: %w", listed.source, listed.name, err)))
		} else if isPlugin(folder) {
			w.listings[withoutLinks(folder.Path())] = listed.at
			w.links = append(w.links, link{folder, true, true, at}) // the walk may not come by it, as when it is built and ignored
		}
	}
}

// An entry is one plugin in a marketplace's list.
type entry struct {
	name, version string
	// at covers its JSON.
	at files.Position
	// source is its folder as written, and path that folder from the marketplace's. Both are empty if it is remote.
	source, path string
	isRemote     bool
	// kind is the kind of a remote source, such as "github" or "npm".
	kind string
}

func parseMarketplace(source *files.Source) (entries []entry, err error) {
	var marketplace struct {
		Metadata struct {
			PluginRoot string `json:"pluginRoot"`
		} `json:"metadata"`
		Plugins []writtenEntry `json:"plugins"`
	}
	if err := json.Unmarshal([]byte(source.Text), &marketplace, jsontext.AllowDuplicateNames(true)); err != nil {
		return nil, err
	}
	for _, written := range marketplace.Plugins {
		e := entry{name: written.Name, at: files.Position{Source: source, Offset: written.start, Length: written.length}}
		var remote struct {
			Kind string `json:"source"`
		}
		// A field of another type is for Claude Code's validator to report.
		_, _, _ = json.Unmarshal(written.Version, &e.version), json.Unmarshal(written.Source, &e.source), json.Unmarshal(written.Source, &remote)
		switch {
		case written.Source.Kind() == '{' || strings.Contains(e.source, ":"):
			e.source, e.isRemote, e.kind = "", true, remote.Kind
		case !strings.HasPrefix(e.source, ".") && !strings.Contains(e.source, "/"): // Claude Code puts only a bare name under pluginRoot
			e.path = path.Join(marketplace.Metadata.PluginRoot, e.source)
		default:
			e.path = e.source
		}
		entries = append(entries, e)
	}
	return entries, nil
}

// A writtenEntry is an entry as the file has it, and where.
type writtenEntry struct {
	Name    string         `json:"name"`
	Version jsontext.Value `json:"version"`
	Source  jsontext.Value `json:"source"`

	start, length int
}

func (e *writtenEntry) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	value, err := decoder.ReadValue()
	if err != nil {
		return err
	}
	type fields writtenEntry // without this method
	e.start, e.length = int(decoder.InputOffset())-len(value), len(value)
	return json.Unmarshal(value, (*fields)(e), jsontext.AllowDuplicateNames(true))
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
