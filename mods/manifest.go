package mods

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"moddrift/internal/files"
	"moddrift/internal/lazy"
	"moddrift/internal/workspace"
	"moddrift/mods/loading"
)

const engineName = "claude-code"

// manifest is the part of plugin.json that matters here.
type manifest struct {
	Name         jsontext.Value `json:"name"`
	Version      jsontext.Value `json:"version"`
	Types        jsontext.Value `json:"types"`
	Hooks        oneOrMore      `json:"hooks"`
	Dependencies oneOrMore      `json:"dependencies"`
}

type hooksConfig struct {
	Modules oneOrMore      `json:"modules"`
	Hooks   jsontext.Value `json:"hooks"`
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

// readJSON decodes as JSON.parse does, where the last of two equal names wins. It returns
// a nil source for a file that is not there. What is wrong with the text is for the load rules to say.
func readJSON[T any](file workspace.File, into *T) (source *files.Source, isMalformed bool, err error) {
	source, err = file.Read()
	switch {
	case errors.Is(err, fs.ErrNotExist) && file.IsThere():
		return nil, false, errors.New("it is a link that leads nowhere; fix it")
	case errors.Is(err, fs.ErrNotExist):
		return nil, false, nil
	case err != nil:
		return nil, false, err
	}
	return source, json.Unmarshal([]byte(source.Text), into, jsontext.AllowDuplicateNames(true)) != nil, nil
}

// readManifests finds the mod's entries. A plugin that names none, and does not try to, is no mod.
func (m *Mod) readManifests() (isMod bool) {
	var parsed manifest
	file := m.Folder.Join(workspace.ManifestFile)
	source, isMalformed, err := readJSON(file, &parsed)
	if m.Manifest = source; err != nil {
		m.fail(file, err)
	}
	isMod = isMalformed && strings.Contains(source.Text, `"hooks"`)
	configs := []workspace.File{m.Folder.Join(workspace.HooksFile)}
	var inline []hooksConfig
	for _, hooks := range parsed.Hooks {
		var written hooksConfig
		if name, isText := textOf(hooks); isText {
			config := m.Folder.Join(strings.ReplaceAll(name, `\`, "/"))
			if isMod = isMod || !config.IsThere(); !slices.Contains(configs, config) {
				configs = append(configs, config)
			}
		} else if json.Unmarshal(hooks, &written, jsontext.AllowDuplicateNames(true)) == nil {
			inline = append(inline, written)
		}
	}
	for _, config := range configs {
		isMod = m.readHookFile(config) || isMod
	}
	// The engine ignores these. The author is told so, and what else is wrong with them.
	for _, hooks := range inline {
		m.addEntries(hooks, file, m.Folder)
	}
	if source != nil && !isMalformed {
		m.adopt(parsed, source)
	}
	return isMod || len(m.entries) > 0 || len(m.Problems) > 0
}

func (m *Mod) readHookFile(file workspace.File) (isMod bool) {
	var hooks hooksConfig
	source, isMalformed, err := readJSON(file, &hooks)
	if err != nil {
		m.fail(file, err)
	}
	if source == nil || m.Manifest == nil && !m.looksLikeMod(source.Text) {
		return false
	}
	m.hookFiles = append(m.hookFiles, loading.HookFile{File: file, Source: source})
	m.addEntries(hooks, file, file.Folder())
	return isMalformed || len(hooks.Modules) > 0 || hooks.Hooks == nil && m.looksLikeMod(source.Text)
}

var (
	listsScript     = lazy.Regexp(`\bmodules["']?\s*:[\s\[]*["'][^"'\n]*\.[cm]?[jt]sx?\b`)
	exportsRegister = lazy.Regexp(`\bexport\s+(?:(?:async\s+)?function\s+|const\s+|\{[^}]*\b)register\b`)
)

// looksLikeMod is for a folder with no plugin.json, where hooks/hooks.json may be another
// tool's. It does not parse the text, since a mod's broken file must still be reported.
func (m *Mod) looksLikeMod(hooks string) bool {
	return listsScript().MatchString(hooks) || slices.ContainsFunc(m.Scripts, func(file workspace.File) bool {
		if file.Folder() != m.Folder.Join(workspace.HooksFile).Folder() {
			return false
		}
		source, err := file.Read()
		return err == nil && exportsRegister().MatchString(source.Text)
	})
}

func (m *Mod) addEntries(hooks hooksConfig, config, base workspace.File) {
	for _, module := range hooks.Modules {
		name, _ := textOf(module)
		if name = strings.ReplaceAll(name, `\`, "/"); path.IsAbs(name) {
			m.fail(config, fmt.Errorf("the module %s is not a path relative to this file; make it one", name))
		} else if name != "" {
			m.entries = append(m.entries, base.Join(name))
		}
	}
}

func (m *Mod) adopt(parsed manifest, source *files.Source) {
	if name, _ := textOf(parsed.Name); name != "" {
		m.Name = name
	}
	m.Version, _ = textOf(parsed.Version)
	m.contract, _ = textOf(parsed.Types)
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
	m.Engines = readEngines(whole(source))
}
