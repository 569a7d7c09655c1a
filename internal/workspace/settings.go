package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"moddrift/internal/files"
)

// settings are the parts of Claude Code's settings that decide which plugins run.
type settings struct {
	Enabled          map[string]jsontext.Value   `json:"enabledPlugins"`
	Marketplaces     map[string]knownMarketplace `json:"extraKnownMarketplaces"`
	Env              map[string]jsontext.Value   `json:"env"`
	DisablesAllHooks *bool                       `json:"disableAllHooks"`
	AllowsOnlyOwn    *bool                       `json:"allowManagedHooksOnly"`
}

// mergeSettings lets each override those before it, key by key.
func mergeSettings(all ...settings) settings {
	merged := settings{Enabled: map[string]jsontext.Value{}, Marketplaces: map[string]knownMarketplace{}, Env: map[string]jsontext.Value{}}
	for _, s := range all {
		maps.Copy(merged.Enabled, s.Enabled)
		maps.Copy(merged.Marketplaces, s.Marketplaces)
		maps.Copy(merged.Env, s.Env)
		merged.DisablesAllHooks, merged.AllowsOnlyOwn = cmp.Or(s.DisablesAllHooks, merged.DisablesAllHooks), cmp.Or(s.AllowsOnlyOwn, merged.AllowsOnlyOwn)
	}
	return merged
}

// enables is true only of the value true. A list of versions turns nothing on.
func (s settings) enables(id string) bool { return s.Enabled[id].Kind() == 't' }

func isSet(flag *bool) bool { return flag != nil && *flag }

// managedFolder is where an organisation puts its settings. Tests move it.
var managedFolder = func() string {
	switch runtime.GOOS {
	case "darwin":
		return "/Library/Application Support/ClaudeCode"
	case "windows":
		return `C:\Program Files\ClaudeCode`
	}
	return "/etc/claude-code"
}

// A machine is this one's Claude Code, as a session started in the working directory sees it.
type machine struct {
	home, here string
	// config is Claude Code's own folder.
	config string
	// settings are those of every scope, merged, and managed are the organisation's alone.
	settings, managed settings
	problems          []Problem
	warn              func(message string)
}

func readMachine(warn func(string)) (*machine, error) {
	here, err := workingDirectory()
	if err != nil {
		return nil, fmt.Errorf("cannot find the working directory: %w", err)
	}
	m := &machine{here: here, config: os.Getenv("CLAUDE_CONFIG_DIR"), warn: warn}
	if m.home, err = os.UserHomeDir(); err != nil && m.config == "" {
		return nil, fmt.Errorf("cannot find Claude Code's folder (%w): set CLAUDE_CONFIG_DIR", err)
	}
	m.config = m.absolute(cmp.Or(m.config, filepath.Join(m.home, ".claude")))
	user := m.readSettings(m.config, "settings.json")
	m.managed = m.readManaged()
	// Local settings hold for the whole repository, and shared ones only for their own folder.
	m.settings = mergeSettings(user, m.readSettings(here, ".claude", "settings.json"), m.readSettings(here, ".claude", "settings.local.json"),
		m.readSettings(cmp.Or(repositoryOf(here), here), ".claude", "settings.local.json"), m.managed)
	m.settings.Env = mergeSettings(user, m.managed).Env // a project may not say where plugins come from
	return m, nil
}

// readManaged takes the settings that a server delivered or, where there are none, the files.
func (m *machine) readManaged() settings {
	delivered := filepath.Join(m.config, "remote-settings.json")
	if keys := map[string]jsontext.Value{}; m.read(delivered, &keys) && len(keys) > 0 {
		return m.readSettings(delivered)
	}
	all := []settings{m.readSettings(managedFolder(), "managed-settings.json")}
	for _, part := range m.list(filepath.Join(managedFolder(), "managed-settings.d")) {
		if filepath.Ext(part) == ".json" {
			all = append(all, m.readSettings(part))
		}
	}
	return mergeSettings(all...)
}

func (m *machine) readSettings(path ...string) (s settings) {
	m.read(filepath.Join(path...), &s)
	return s
}

// read decodes one of Claude Code's own files, if it is there. One that cannot be
// read is a problem, since the plugins that it names would pass unseen.
func (m *machine) read(path string, into any) (isRead bool) {
	text, err := files.ReadPath(path, MaxFileSize)
	if isAbsent(err) || err == nil && strings.TrimSpace(text) == "" {
		return false
	}
	if err == nil {
		err = json.Unmarshal([]byte(text), into, jsontext.AllowDuplicateNames(true))
	}
	if err != nil {
		m.fail(path, fmt.Errorf("cannot read it (%w), so which plugins run is not known in full; fix it", err))
	}
	return err == nil
}

// list gives the paths of a folder's entries, in order, but for the hidden ones.
func (m *machine) list(folder string) (paths []string) {
	entries, err := os.ReadDir(folder)
	if err != nil && !isAbsent(err) {
		m.fail(folder, fmt.Errorf("cannot list it (%w), so which plugins run is not known in full", files.Cause(err)))
	}
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	return paths
}

func isAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

func (m *machine) fail(path string, err error) {
	if problem := (Problem{m.shown(path), err.Error()}); !slices.Contains(m.problems, problem) {
		m.problems = append(m.problems, problem)
	}
}

func (m *machine) shown(path string) string { return shownFrom(m.here, path) }

// variable prefers the settings' env to the environment, as Claude Code does.
func (m *machine) variable(name string) (value string) {
	if json.Unmarshal(m.settings.Env[name], &value) != nil {
		return os.Getenv(name)
	}
	return value
}

func (m *machine) absolute(path string) string { return resolve(m.here, m.withHome(path)) }

func (m *machine) withHome(path string) string {
	if path == "~" || strings.HasPrefix(filepath.ToSlash(path), "~/") {
		return filepath.Join(m.home, path[1:])
	}
	return path
}
