package jobs

import (
	"io"
	"path"
	"strings"

	"moddrift/internal/files"
	"moddrift/internal/lazy"
	"moddrift/internal/workspace"
	"moddrift/notes"
	"moddrift/notes/stated"
	"moddrift/releases/builds"
)

// A fileStatement is a version that one of the mod's files states.
type fileStatement struct {
	stated.Statement
	File workspace.File
	// IsEvidence is set for a pin or a copy of the declarations. It shows what
	// the author had, and is not a line to edit.
	IsEvidence bool
}

var pin = lazy.Regexp(`"@anthropic-ai/claude-code"\s*:\s*"([=v^~>\s]*)(\d+\.\d+\.\d+)`)

// statements lists the versions that the mod says it was tested on or needs, the
// most deliberate first: its manifest, README and source, then pins and copies.
func (m analysed) statements() []fileStatement {
	var statements []fileStatement
	add := func(file workspace.File, found []stated.Statement) {
		for _, statement := range found {
			statements = append(statements, fileStatement{Statement: statement, File: file})
		}
	}
	if m.Manifest != nil {
		add(m.Folder.Join(workspace.ManifestFile), stated.Find(m.Manifest))
	}
	for _, file := range m.Beside {
		if path.Base(file.Name) == "package.json" {
			continue
		}
		if source, err := file.Read(); err == nil {
			add(file, notes.Statements(source))
		}
	}
	for _, source := range m.Sources {
		add(source.File, stated.Find(source.Source))
	}
	return append(statements, m.evidence()...)
}

func (m analysed) evidence() []fileStatement {
	var statements []fileStatement
	for _, file := range m.Beside {
		if path.Base(file.Name) != "package.json" {
			continue
		}
		source, err := file.Read()
		if err != nil {
			continue
		}
		if span := pin().FindStringSubmatchIndex(source.Text); span != nil {
			statement := stated.Statement{Version: source.Text[span[4]:span[5]], At: files.Position{Source: source, Offset: span[4]}}
			if strings.ContainsAny(source.Text[span[2]:span[3]], "^~>") {
				statement.Kind = stated.Minimum
			}
			statements = append(statements, fileStatement{statement, file, true})
		}
	}
	for _, file := range m.Scripts {
		if !strings.HasSuffix(file.Name, ".d.ts") {
			continue
		}
		head := &files.Source{Path: file.Shown(), Text: strings.TrimPrefix(firstBytes(file), "\ufeff")}
		if version := builds.WrittenBy(head.Text); version != "" {
			statements = append(statements, fileStatement{stated.Statement{Version: version, At: files.Position{Source: head}}, file, true})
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
