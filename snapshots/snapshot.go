// Package snapshots stores surfaces: one as a JSON snapshot, and many as a
// history in which each release holds only its changes.
package snapshots

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"moddrift/surface"
)

// Schema is the version of the snapshot format. Every later moddrift opens
// every earlier version.
const Schema = 1

type section = map[string]*surface.Member

type snapshot struct {
	Schema   int              `json:"schema"`
	Version  *string          `json:"version"`
	ToolList surface.ToolList `json:"toolList"`
	Events   section          `json:"events"`
	Nouns    section          `json:"nouns"`
	Methods  section          `json:"methods"`
	Hook     section          `json:"hook"`
	Sites    section          `json:"sites"`
	Elements section          `json:"elements"`
	Tools    section          `json:"tools"`
	Exports  section          `json:"exports"`
	Globals  section          `json:"globals"`
	Types    section          `json:"types"`
}

func (s *snapshot) sections() map[surface.Section]*section {
	return map[surface.Section]*section{
		surface.Events: &s.Events, surface.Nouns: &s.Nouns, surface.Methods: &s.Methods, surface.Hook: &s.Hook,
		surface.Sites: &s.Sites, surface.Elements: &s.Elements, surface.Tools: &s.Tools,
		surface.Exports: &s.Exports, surface.Globals: &s.Globals, surface.Types: &s.Types,
	}
}

// Encode gives the same bytes for the same surface.
func Encode(s *surface.Surface) ([]byte, error) {
	file := snapshot{Schema: Schema, ToolList: s.ToolList}
	if s.Version != "" {
		file.Version = &s.Version
	}
	for name, members := range file.sections() {
		*members = section{}
		for _, member := range s.Names(name) {
			(*members)[member] = s.Get(surface.Key{Section: name, Name: member})
		}
	}
	data, err := json.Marshal(file, json.Deterministic(true), jsontext.WithIndent("  "))
	return append(data, '\n'), err
}

// Decode reads a snapshot, and refuses one that is damaged.
func Decode(data []byte) (*surface.Surface, error) {
	var file snapshot
	err := json.Unmarshal(data, &file, json.WithUnmarshalers(json.UnmarshalFunc(decodeMember)))
	switch {
	case file.Schema > Schema:
		return nil, fmt.Errorf("the snapshot has format %d and this moddrift reads up to %d: update moddrift", file.Schema, Schema)
	case err == nil && (file.Schema < 1 || len(file.Events) == 0 || len(file.Methods) == 0):
		return nil, errors.New("this JSON is not a moddrift snapshot: it needs a schema, events and methods")
	}
	table := surface.Table{}
	for name, members := range file.sections() {
		if err == nil && *members == nil {
			err = fmt.Errorf("it has no %s", name)
		}
		for member, value := range *members {
			table[surface.Key{Section: name, Name: member}] = value
		}
	}
	result := &surface.Surface{ToolList: file.ToolList, Members: table}
	if file.Version != nil {
		result.Version = *file.Version
	}
	if err == nil {
		err = validate(result)
	}
	if err != nil {
		return nil, fmt.Errorf("the snapshot is damaged (%w): make it again with moddrift snapshot", err)
	}
	return result, nil
}

func decodeMember(text []byte, member *surface.Member) error {
	d := newDecoder(bytes.Clone(text), func(string) *surface.Type { return nil })
	*member = *d.member()
	return d.finish()
}

// LooksLikeSnapshot tells JSON from declarations.
func LooksLikeSnapshot(text string) bool { return strings.HasPrefix(strings.TrimSpace(text), "{") }
