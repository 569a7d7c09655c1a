package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"moddrift/internal/files"
	"moddrift/internal/lists"
)

// An Install says how Claude Code comes to load a plugin.
type Install struct {
	// ID is its key in enabledPlugins, such as "clock@team" or "clock@skills-dir".
	ID string
	// IsCopy is set for a copy that Claude Code made, which its engines range can turn off.
	// A plugin that is read in place, from a local folder, loads whatever its range says.
	IsCopy bool
	// IsFromNPM is set where the range in package.json counts, if the manifest has none.
	IsFromNPM bool
}

// A loaded plugin is one that the settings turn on.
type loaded struct {
	Install
	folder string
	// name is its manifest's. Of two plugins with one name, only the first runs.
	name    string
	listing files.Position
}

// FindInstalled finds the plugins that a session started in the working directory would
// load. Claude Code runs only the plugin at the top of each, not the examples inside it.
func FindInstalled(excludes []string, warn func(message string)) (*Workspace, error) {
	m, err := readMachine(warn)
	if err != nil {
		return nil, err
	}
	fromMarketplaces, remote := m.marketplacePlugins()
	running := m.running(slices.Concat(m.namedPlugins(), fromMarketplaces, m.skillsPlugins(), m.syncedPlugins()))
	if len(running)+len(m.problems) == 0 {
		if _, err := os.Stat(m.config); err != nil {
			return nil, fmt.Errorf("cannot read Claude Code's folder (%w): set CLAUDE_CONFIG_DIR if it is elsewhere", err)
		}
		warn("there are no plugins in " + m.config + ", or in this project, that are turned on")
	}
	w, err := Find(lists.Map(running, func(l loaded) string { return l.folder }), excludes)
	if err != nil {
		return nil, err
	}
	byFolder := map[string]loaded{}
	for _, l := range slices.Backward(running) {
		byFolder[withoutLinks(l.folder)] = l
	}
	w.Plugins = lists.Keep(w.Plugins, func(plugin *Plugin) bool {
		l, isTop := byFolder[plugin.Folder.Path()]
		plugin.Install, plugin.Listing = &l.Install, l.listing
		return isTop
	})
	isBelowTop := func(problem Problem) bool {
		return slices.ContainsFunc(w.Named, func(named Named) bool {
			return strings.HasPrefix(problem.Path, named.Shown()+"/") || named.Shown() == "." && filepath.IsLocal(problem.Path)
		})
	}
	w.Problems = slices.Concat(m.problems, slices.DeleteFunc(w.Problems, isBelowTop))
	// The user named none of these folders, so one that holds no mod is no mistake.
	w.Named, w.Docs, w.Scripts, w.Remote = nil, nil, nil, remote
	return w, nil
}

// running takes plugins in order of precedence, and leaves out those that another
// of their name hides, or whose hooks the settings have all turned off.
func (m *machine) running(all []loaded) (running []loaded) {
	originOf := func(l loaded) string { _, origin := splitID(l.ID); return origin }
	isMarketplace := func(origin string) bool { return origin != inline && origin != skillsDir && origin != synced }
	onlyManaged, silenced := isSet(m.settings.DisablesAllHooks) || isSet(m.managed.AllowsOnlyOwn), 0
	origins := map[string]string{}
	for _, l := range all {
		first, isTaken := origins[l.name]
		if areBothListed := isMarketplace(first) && isMarketplace(originOf(l)); isTaken && !areBothListed {
			continue
		}
		if origins[l.name] = originOf(l); isSet(m.managed.DisablesAllHooks) || onlyManaged && !m.managed.enables(l.ID) {
			silenced++
		} else {
			running = append(running, l)
		}
	}
	if silenced > 0 {
		m.warn(fmt.Sprintf("disableAllHooks or allowManagedHooksOnly keeps mods from running, so %d of the enabled plugins were passed over", silenced))
	}
	return running
}

// The origins that are no marketplace, as the ids of plugins name them.
const (
	inline    = "inline"
	skillsDir = "skills-dir"
	synced    = "synced"
)

func splitID(id string) (name, origin string) {
	at := strings.LastIndexByte(id, '@')
	if at < 0 {
		return id, ""
	}
	return id[:at], id[at+1:]
}

// namedPlugins are those of CLAUDE_CODE_PLUGIN_DIRS, where a folder is a plugin or holds several.
func (m *machine) namedPlugins() []loaded {
	var folders []string
	for _, path := range filepath.SplitList(m.variable("CLAUDE_CODE_PLUGIN_DIRS")) {
		if path = m.withHome(strings.TrimSpace(path)); path == "" {
			continue
		}
		switch info, err := os.Stat(path); {
		case !filepath.IsAbs(path) || isAbsent(err):
			m.warn(fmt.Sprintf("CLAUDE_CODE_PLUGIN_DIRS names %q, which Claude Code passes over: it is not the absolute path of something that exists", path))
		case err == nil && !info.IsDir():
			m.fail(path, errArchive)
		case isPluginFolder(path):
			folders = append(folders, path)
		default:
			folders = append(folders, lists.Keep(m.list(path), hasManifest)...)
		}
	}
	// The organisation's word on a name holds against a copy from a folder.
	return lists.Keep(m.turnedOn(folders, inline), func(l loaded) bool {
		for id := range m.managed.Enabled {
			if name, origin := splitID(id); name == l.name && origin != inline {
				return false
			}
		}
		return true
	})
}

var errArchive = errors.New("it is a plugin in an archive; unpack it, and name the folder as a PATH")

// skillsPlugins includes the project's even before the user trusts the project, since they run from then on.
func (m *machine) skillsPlugins() []loaded {
	folders := slices.Concat(m.list(filepath.Join(m.config, "skills")), m.list(filepath.Join(m.here, ".claude", "skills")))
	return m.turnedOn(lists.Keep(folders, hasManifest), skillsDir)
}

// syncedPlugins are those of a claude.ai account, which are kept in a folder for each account.
func (m *machine) syncedPlugins() []loaded {
	var folders []string
	for _, account := range m.list(filepath.Join(m.pluginsFolder(), synced)) {
		folders = append(folders, lists.Keep(append(m.list(account), account), hasManifest)...)
	}
	return m.turnedOn(folders, synced)
}

// turnedOn is for plugins that run unless the settings, or else their own manifests, say otherwise.
func (m *machine) turnedOn(folders []string, origin string) (plugins []loaded) {
	for _, folder := range folders {
		manifest := readManifest(folder)
		name := cmp.Or(manifest.Name, filepath.Base(folder))
		id := name + "@" + origin
		if choice, isChosen := m.settings.Enabled[id]; isChosen && choice.Kind() != 'f' || !isChosen && manifest.DefaultEnabled.Kind() != 'f' {
			plugins = append(plugins, loaded{Install: Install{ID: id, IsCopy: origin == synced}, folder: folder, name: name})
		}
	}
	return plugins
}

type manifest struct {
	Name           string         `json:"name"`
	Version        string         `json:"version"`
	DefaultEnabled jsontext.Value `json:"defaultEnabled"`
}

// readManifest leaves what is wrong with a manifest for the check of the mod to say.
func readManifest(folder string) (m manifest) {
	_ = json.Unmarshal([]byte(readOrEmpty(folder, ManifestFile)), &m, jsontext.AllowDuplicateNames(true))
	return m
}

func hasManifest(folder string) bool { return exists(filepath.Join(folder, ManifestFile)) }

func withoutLinks(path string) string {
	target, _ := filepath.EvalSymlinks(path)
	return cmp.Or(target, path)
}
