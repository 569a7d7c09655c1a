package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"moddrift/internal/files"
	"moddrift/internal/lists"
)

// A knownMarketplace is one that the user added, as known_marketplaces.json and settings have it.
type knownMarketplace struct {
	Source struct {
		Kind string `json:"source"`
		Path string `json:"path"`
	} `json:"source"`
	Location string `json:"installLocation"`
}

// A record is one install of a plugin in installed_plugins.json.
type record struct {
	Project string `json:"projectPath"`
	Folder  string `json:"installPath"`
}

// records are a plugin's installs. The first version of the file has one in place of a list.
type records []record

func (r *records) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if decoder.PeekKind() == '[' {
		return json.UnmarshalDecode(decoder, (*[]record)(r))
	}
	*r = make(records, 1)
	return json.UnmarshalDecode(decoder, &(*r)[0])
}

// A localMarketplace is what this machine has of a marketplace.
type localMarketplace struct {
	file, folder string
	// isInPlace is set for one that was added as a local folder, whose own plugins are never copied.
	isInPlace bool
	// entries are nil if its file is not there to read.
	entries map[string]entry
}

func (m *machine) pluginsFolder() string {
	return m.absolute(cmp.Or(m.variable("CLAUDE_CODE_PLUGIN_CACHE_DIR"), filepath.Join(m.config, "plugins")))
}

// seeds are read-only folders laid out as the plugins folder is, as in a container's image.
func (m *machine) seeds() []string {
	return lists.Map(slices.DeleteFunc(filepath.SplitList(m.variable("CLAUDE_CODE_PLUGIN_SEED_DIR")), func(path string) bool { return path == "" }), m.absolute)
}

// marketplacePlugins are those that enabledPlugins turns on. The remote ones have yet to be fetched.
func (m *machine) marketplacePlugins() (plugins []loaded, remote []Remote) {
	var installed struct {
		Plugins map[string]records `json:"plugins"`
	}
	m.read(filepath.Join(m.pluginsFolder(), "installed_plugins.json"), &installed)
	known, opened := m.knownMarketplaces(), map[string]localMarketplace{}
	for _, id := range slices.Sorted(maps.Keys(m.settings.Enabled)) {
		name, origin := splitID(id)
		if !m.settings.enables(id) || slices.Contains([]string{inline, skillsDir, synced, "builtin"}, origin) {
			continue
		}
		if _, isOpen := opened[origin]; !isOpen {
			opened[origin] = m.openMarketplace(known[origin])
		}
		marketplace := opened[origin]
		listed, isListed := marketplace.entries[name]
		if !isListed && marketplace.entries != nil {
			m.warn(id + " is enabled, but its marketplace does not list it, so Claude Code does not load it")
			continue
		}
		folder, isCopy := m.folderOf(id, installed.Plugins[id], marketplace, listed)
		switch {
		case folder == "" && isListed:
			remote = append(remote, Remote{m.shown(marketplace.file), id})
		case folder == "":
			m.warn(id + " is enabled, but neither it nor its marketplace is on this machine")
		case !exists(folder):
			m.fail(folder, errors.New("the folder of "+id+" is missing; install the plugin again, or disable it"))
		case strings.HasSuffix(folder, ".zip"):
			m.fail(folder, errArchive)
		default:
			plugins = append(plugins, loaded{Install{id, isCopy, listed.kind == "npm"}, folder, cmp.Or(readManifest(folder).Name, name), listed.at})
		}
	}
	m.warnOfOtherProjects(installed.Plugins)
	return plugins, remote
}

// folderOf is where a plugin's code is read from, or empty if it is not on this machine.
func (m *machine) folderOf(id string, installs records, marketplace localMarketplace, listed entry) (folder string, isCopy bool) {
	own := ""
	if listed.path != "" {
		own = filepath.Join(marketplace.folder, listed.path)
	}
	if own != "" && marketplace.isInPlace {
		return own, false
	}
	// Claude Code takes the first install that holds here, and adopts another project's if none does.
	recorded := ""
	if all := slices.Concat(lists.Keep(installs, m.holdsHere), installs); len(all) > 0 && all[0].Folder != "" {
		if recorded = resolve(m.pluginsFolder(), all[0].Folder); exists(recorded) {
			return recorded, true
		}
	}
	version := listed.version
	if recorded != "" {
		version = filepath.Base(recorded)
	} else if own != "" {
		version = cmp.Or(readManifest(own).Version, version)
	}
	// It copies a plugin from its marketplace's clone again when it has no other.
	return cmp.Or(m.seeded(id, version), own, recorded), true
}

func (m *machine) holdsHere(r record) bool {
	project := withoutLinks(r.Project)
	return r.Project == "" || project == m.here || project == repositoryOf(m.here)
}

// seeded finds a version of a plugin in the seeds, or else the last that they have.
func (m *machine) seeded(id, version string) string {
	name, origin := splitID(id)
	for _, seed := range m.seeds() {
		versions := m.list(filepath.Join(seed, "cache", origin, name))
		if i := slices.IndexFunc(versions, func(path string) bool { return filepath.Base(path) == version }); i >= 0 {
			return versions[i]
		} else if len(versions) > 0 {
			return versions[len(versions)-1]
		}
	}
	return ""
}

// knownMarketplaces has those that were fetched, those that settings name as a folder, and the seeds'.
func (m *machine) knownMarketplaces() map[string]knownMarketplace {
	const file = "known_marketplaces.json"
	known := map[string]knownMarketplace{}
	m.read(filepath.Join(m.pluginsFolder(), file), &known)
	for name, declared := range m.settings.Marketplaces {
		if _, isFetched := known[name]; !isFetched {
			known[name] = declared
		}
	}
	for _, seed := range slices.Backward(m.seeds()) { // the first seed wins
		var seeded map[string]knownMarketplace
		m.read(filepath.Join(seed, file), &seeded)
		for name := range seeded {
			// The location that it records is where the seed was built, not where it is now.
			if location := filepath.Join(seed, "marketplaces", name); exists(location) {
				known[name] = knownMarketplace{Location: location}
			}
		}
	}
	return known
}

func (m *machine) openMarketplace(known knownMarketplace) localMarketplace {
	marketplace := localMarketplace{isInPlace: known.Source.Kind == "directory" || known.Source.Kind == "file"}
	location := known.Location
	if marketplace.isInPlace {
		location = cmp.Or(known.Source.Path, location)
	}
	if location == "" {
		return marketplace
	}
	marketplace.folder = m.absolute(location)
	marketplace.file = filepath.Join(marketplace.folder, marketplaceFile)
	if info, err := os.Stat(marketplace.folder); err == nil && !info.IsDir() {
		marketplace.file = marketplace.folder
		if marketplace.folder = filepath.Dir(marketplace.file); filepath.Base(marketplace.folder) == ".claude-plugin" {
			marketplace.folder = filepath.Dir(marketplace.folder)
		}
	}
	text, err := files.ReadPath(marketplace.file, maxMarketplaceSize)
	if isAbsent(err) {
		return marketplace
	}
	var entries []entry
	if err == nil {
		entries, err = parseMarketplace(&files.Source{Path: m.shown(marketplace.file), Text: text})
	}
	if err != nil {
		m.fail(marketplace.file, fmt.Errorf("cannot read its plugins (%w); update the marketplace", err))
		return marketplace
	}
	marketplace.entries = map[string]entry{}
	for _, listed := range slices.Backward(entries) {
		marketplace.entries[listed.name] = listed
	}
	return marketplace
}

// maxMarketplaceSize is higher than a source file's, since a public marketplace lists thousands of plugins.
const maxMarketplaceSize = 64 << 20

// warnOfOtherProjects tells of plugins that run only elsewhere, which the same update reaches.
func (m *machine) warnOfOtherProjects(installed map[string]records) {
	var projects []string
	for id, installs := range installed {
		for _, install := range installs {
			if !m.settings.enables(id) && !m.holdsHere(install) && exists(install.Project) {
				projects = append(projects, install.Project)
			}
		}
	}
	if len(projects) > 0 {
		m.warn("other projects have plugins of their own; to see those, run this in " + strings.Join(lists.Union(projects), ", "))
	}
}
