package mods

import (
	"io"
	"path"
	"regexp"
	"strings"

	"moddrift/internal/files"
	"moddrift/internal/workspace"
	"moddrift/notes"
	"moddrift/notes/stated"
	"moddrift/releases/builds"
)

// A Statement is a version that one of the mod's files states.
type Statement struct {
	stated.Statement
	File workspace.File
	// IsEvidence is set for a pin or a copy of the declarations. It shows what
	// the author had, and is not a line to edit.
	IsEvidence bool
}

var pin = regexp.MustCompile(`"@anthropic-ai/claude-code"\s*:\s*"([=v^~>\s]*)(\d+\.\d+\.\d+)`)

// Statements lists the versions that the mod says it was tested on or needs, the
// most deliberate first: its manifest, README and source, then pins and copies.
func (m *Mod) Statements(analysis *Analysis) []Statement {
	var statements []Statement
	add := func(file workspace.File, found []stated.Statement) {
		for _, statement := range found {
			statements = append(statements, Statement{Statement: statement, File: file})
		}
	}
	if m.manifest != nil {
		add(m.Folder.Join(workspace.ManifestFile), stated.Find(m.manifest))
	}
	for _, file := range m.beside {
		if path.Base(file.Name) == "package.json" {
			continue
		}
		if source, err := file.Read(); err == nil {
			add(file, notes.Statements(source))
		}
	}
	for _, source := range analysis.Sources {
		add(source.File, stated.Find(source.Source))
	}
	return append(statements, m.evidence()...)
}

func (m *Mod) evidence() []Statement {
	var statements []Statement
	for _, file := range m.beside {
		if path.Base(file.Name) != "package.json" {
			continue
		}
		source, err := file.Read()
		if err != nil {
			continue
		}
		if span := pin.FindStringSubmatchIndex(source.Text); span != nil {
			statement := stated.Statement{Version: source.Text[span[4]:span[5]], At: files.Position{Source: source, Offset: span[4]}}
			if strings.ContainsAny(source.Text[span[2]:span[3]], "^~>") {
				statement.Kind = stated.Minimum
			}
			statements = append(statements, Statement{statement, file, true})
		}
	}
	for _, file := range m.sources {
		if !strings.HasSuffix(file.Name, ".d.ts") {
			continue
		}
		head := &files.Source{Path: file.Shown(), Text: strings.TrimPrefix(firstBytes(file), "\ufeff")}
		if version := builds.WrittenBy(head.Text); version != "" {
			statements = append(statements, Statement{stated.Statement{Version: version, At: files.Position{Source: head}}, file, true})
		}
	}
	return statements
}

func firstBytes(file workspace.File) string {
	opened, err := file.Open()
	if err != nil {
		return ""
	}
	defer func() { _ = opened.Close() }()
	head, _ := io.ReadAll(io.LimitReader(opened, 200))
	return string(head)
}
