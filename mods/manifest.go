package mods

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"moddrift/internal/files"
	"moddrift/internal/workspace"
)

const engineName = "claude-code"

// manifest is the part of plugin.json that matters here.
type manifest struct {
	Name         string         `json:"name"`
	Version      jsontext.Value `json:"version"`
	Types        string         `json:"types"`
	Hooks        oneOrMore      `json:"hooks"`
	Dependencies oneOrMore      `json:"dependencies"`
}

type hooksConfig struct {
	Modules oneOrMore `json:"modules"`
}

// oneOrMore is a JSON array, or one value in place of an array of it.
type oneOrMore []jsontext.Value

func (o *oneOrMore) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if decoder.PeekKind() == '[' {
		return json.UnmarshalDecode(decoder, (*[]jsontext.Value)(o))
	}
	value, err := decoder.ReadValue()
	if *o = nil; value.Kind() != 'n' {
		*o = oneOrMore{value.Clone()}
	}
	return err
}

func textOf(value jsontext.Value) (text string, isText bool) {
	err := json.Unmarshal(value, &text)
	return text, err == nil
}

// readJSON decodes as JSON.parse does, where the last of two equal names wins.
// It returns a nil source for a file that is not there.
func readJSON[T any](file workspace.File, into *T) (*files.Source, error) {
	source, err := file.Read()
	if errors.Is(err, fs.ErrNotExist) {
		if file.IsThere() {
			return nil, errors.New("it is a link that leads nowhere; fix it")
		}
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal([]byte(source.Text), into, jsontext.AllowDuplicateNames(true))
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		at := files.Position{Source: source, Offset: min(int(syntax.ByteOffset), len(source.Text))}
		return source, fmt.Errorf("invalid JSON at line %d (%w); fix it", at.Line(), syntax.Err)
	}
	if semantic, ok := errors.AsType[*json.SemanticError](err); ok {
		return source, fmt.Errorf("the value at %q is of the wrong type; fix it", "/"+strings.TrimPrefix(string(semantic.JSONPointer), "/"))
	}
	return source, err
}

// readManifests finds the mod's entries. A plugin that names none is no mod.
func (m *Mod) readManifests() {
	var parsed manifest
	file := m.Folder.Join(workspace.ManifestFile)
	source, manifestErr := readJSON(file, &parsed)
	configs := []workspace.File{m.Folder.Join(workspace.HooksFile)}
	for _, hooks := range parsed.Hooks {
		var inline hooksConfig
		if name, isText := textOf(hooks); isText {
			config := m.Folder.Join(strings.ReplaceAll(name, `\`, "/"))
			if !config.IsThere() {
				m.fail(file, fmt.Errorf(`"hooks" names %s, which is not there; add the file, or fix the path`, name))
			} else if !slices.Contains(configs, config) {
				configs = append(configs, config)
			}
		} else if json.Unmarshal(hooks, &inline, jsontext.AllowDuplicateNames(true)) == nil {
			m.addEntries(inline, file, m.Folder)
		}
	}
	for _, config := range configs {
		var hooks hooksConfig
		written, err := readJSON(config, &hooks)
		if source == nil && written != nil && !m.looksLikeMod(written.Text) {
			continue
		}
		if err != nil {
			m.fail(config, err)
		}
		m.addEntries(hooks, config, config.Folder())
	}
	if manifestErr != nil && (len(m.entries) > 0 || source == nil || strings.Contains(source.Text, `"hooks"`)) {
		m.fail(file, manifestErr)
	}
	if manifestErr == nil && source != nil && len(m.entries) > 0 {
		m.adopt(parsed, source)
	}
}

var (
	listsScript     = regexp.MustCompile(`\bmodules["']?\s*:[\s\[]*["'][^"'\n]*\.[cm]?[jt]sx?\b`)
	exportsRegister = regexp.MustCompile(`\bexport\s+(?:(?:async\s+)?function\s+|const\s+|\{[^}]*\b)register\b`)
)

// looksLikeMod is for a folder with no plugin.json, where hooks/hooks.json may be another
// tool's. It does not parse the text, since a mod's broken file must still be reported.
func (m *Mod) looksLikeMod(hooks string) bool {
	return listsScript.MatchString(hooks) || slices.ContainsFunc(m.Scripts, func(file workspace.File) bool {
		if file.Folder() != m.Folder.Join(workspace.HooksFile).Folder() {
			return false
		}
		source, err := file.Read()
		return err == nil && exportsRegister.MatchString(source.Text)
	})
}

func (m *Mod) addEntries(hooks hooksConfig, config, base workspace.File) {
	for _, module := range hooks.Modules {
		name, isText := textOf(module)
		switch name = strings.ReplaceAll(name, `\`, "/"); {
		case !isText:
			m.fail(config, errors.New(`"modules" must list paths; fix it`))
		case path.IsAbs(name):
			m.fail(config, fmt.Errorf("the module %s is not a path relative to this file; make it one", name))
		default:
			m.entries = append(m.entries, base.Join(name))
		}
	}
}

func (m *Mod) adopt(parsed manifest, source *files.Source) {
	if m.Manifest = source; parsed.Name != "" {
		m.Name = parsed.Name
	}
	m.Version, _ = textOf(parsed.Version)
	m.contract = parsed.Types
	for _, dependency := range parsed.Dependencies {
		name, isText := textOf(dependency)
		if !isText {
			var named struct {
				Name string `json:"name"`
			}
			_ = json.Unmarshal(dependency, &named) // one with no name provides nothing
			name = named.Name
		}
		name, _, _ = strings.Cut(name, "@")
		m.Dependencies = append(m.Dependencies, name)
	}
	m.Engines = readEngines(source)
}
