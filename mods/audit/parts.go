package audit

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"moddrift/internal/files"
	"moddrift/internal/lists"
	"moddrift/internal/workspace"
	"moddrift/mods"
)

// A Part is something besides its module that a plugin has Claude Code run.
type Part struct {
	Kind PartKind
	// Name is the event, the server's name or the file's.
	Name string
	// Runs is its command line, its URL or its prompt.
	Runs string
	At   files.Position

	entry
	// only lists what a hook's matcher names, or is empty for all.
	only []string
}

// A PartKind is a sort of part.
type PartKind string

// The kinds.
const (
	SettingsHook PartKind = "settings hook"
	MCPServer    PartKind = "MCP server"
	LSPServer    PartKind = "LSP server"
	Monitor      PartKind = "monitor"
	Executable   PartKind = "bin"
)

func (p Part) String() string {
	if p.Runs == "" {
		return string(p.Kind) + " " + p.Name
	}
	return string(p.Kind) + " " + p.Name + ": " + p.Runs
}

// An entry is a hook, a server or a monitor, as a plugin's JSON has it.
type entry struct {
	Label   string            `json:"name"`
	Type    string            `json:"type"`
	Command string            `json:"command"`
	Args    []string          `json:"args"`
	URL     string            `json:"url"`
	Headers map[string]string `json:"headers"`
	Prompt  string            `json:"prompt"`
	// HeadersHelper is a shell command whose output becomes the headers.
	HeadersHelper string `json:"headersHelper"`

	// fields has the JSON of all that decides what runs, under names such as "cwd" and "env DEBUG".
	fields map[string]string
}

// shownFields are those that a part's Runs stands for.
const shownFields = "type command args url headersHelper prompt"

func fieldsIn(value jsontext.Value) map[string]string {
	fields := map[string]string{}
	note := func(name string, value jsontext.Value) {
		_ = value.Canonicalize() // if it cannot be, it is compared as it is written
		fields[name] = string(value)
	}
	var outer map[string]jsontext.Value
	_ = decode(string(value), &outer) // the caller has reported it
	for name, value := range outer {
		var inner map[string]jsontext.Value
		switch {
		case known().IdleFields.has(name), name == "type" && string(value) == `"stdio"`, string(value) == "[]" && name != "args":
		case decode(string(value), &inner) == nil:
			for key, value := range inner {
				note(name+" "+key, value)
			}
		default:
			note(name, value)
		}
	}
	return fields
}

// partFiles says where each kind is declared: in a file of its own, or under a field of the
// manifest, which may also name other files. In a file, it may be under that same field.
var partFiles = []struct {
	kind        PartKind
	field, file string
}{
	{SettingsHook, "hooks", workspace.HooksFile},
	{MCPServer, "mcpServers", ".mcp.json"},
	{LSPServer, "lspServers", ".lsp.json"},
	{Monitor, "monitors", "monitors/monitors.json"},
}

func decode[T any](text string, into *T) error {
	return json.Unmarshal([]byte(text), into, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

// find is the first place where a JSON file has a string, or else its start.
func find(source *files.Source, text string) files.Position {
	written, _ := jsontext.AppendQuote(nil, text)
	offset := strings.Index(source.Text, string(written))
	if offset < 0 {
		return files.Position{Source: source}
	}
	return files.Position{Source: source, Offset: offset, Length: len(written)}
}

type partReader struct {
	folder   workspace.File
	seen     map[workspace.File]bool
	parts    []Part
	problems []workspace.Problem
}

func readParts(m *mods.Mod) ([]Part, []workspace.Problem) {
	if m.IsScript() {
		return nil, nil
	}
	r := partReader{folder: m.Folder, seen: map[workspace.File]bool{}}
	var manifest map[string]jsontext.Value
	if m.Manifest != nil {
		r.note(m.Manifest, decode(m.Manifest.Text, &manifest))
	}
	for _, place := range partFiles {
		r.readFile(place.kind, place.field, place.file, false)
		r.readValue(place.kind, place.field, manifest[place.field], m.Manifest)
	}
	r.readBin(m.Folder.Join("bin"))
	return r.parts, r.problems
}

func (r *partReader) readBin(bin workspace.File) {
	var executables []fs.DirEntry
	info, err := fs.Stat(bin.Tree, bin.Name)
	if err == nil && info.IsDir() {
		executables, err = fs.ReadDir(bin.Tree, bin.Name)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		r.problems = append(r.problems, bin.Problem(fmt.Errorf("cannot list it (%w); read it yourself", files.Cause(err))))
	}
	for _, file := range executables {
		r.parts = append(r.parts, Part{Kind: Executable, Name: file.Name(), At: files.Position{Source: &files.Source{Path: bin.Join(file.Name()).Shown()}}})
	}
}

func (r *partReader) note(source *files.Source, err error) {
	if err != nil {
		r.problems = append(r.problems, workspace.Problem{Path: source.Path, Message: fmt.Sprintf("cannot read what it declares (%v); have its author fix it", err)})
	}
}

func (r *partReader) readFile(kind PartKind, field, name string, isNamed bool) {
	file := r.folder.Join(name)
	if r.seen[file] {
		return
	}
	r.seen[file] = true
	source, err := file.Read()
	switch {
	case err == nil && jsontext.Value(source.Text).Kind() != '"':
		r.readValue(kind, field, jsontext.Value(source.Text), source)
	case err != nil && (isNamed || !errors.Is(err, fs.ErrNotExist)):
		r.problems = append(r.problems, file.Problem(err))
	}
}

func (r *partReader) readValue(kind PartKind, field string, value jsontext.Value, source *files.Source) {
	switch value.Kind() {
	case '"':
		var name string
		if r.note(source, decode(string(value), &name)); strings.HasSuffix(name, ".json") {
			r.readFile(kind, field, strings.ReplaceAll(name, `\`, "/"), true)
		} else { // a bundle, or its address
			r.add(kind, name, entry{}, source)
		}
	case '[':
		var items []jsontext.Value
		r.note(source, decode(string(value), &items))
		for _, item := range items {
			if kind == Monitor {
				r.readEntry(kind, "", item, source)
			} else if item.Kind() != '[' {
				r.readValue(kind, field, item, source)
			}
		}
	case '{':
		var byName map[string]jsontext.Value
		if r.note(source, decode(string(value), &byName)); byName[field].Kind() == '{' {
			inner := byName[field]
			byName = nil
			r.note(source, decode(string(inner), &byName))
		}
		for _, name := range slices.Sorted(maps.Keys(byName)) {
			if kind == SettingsHook {
				r.readHooks(name, byName[name], source)
			} else if byName[name].Kind() == '{' {
				r.readEntry(kind, name, byName[name], source)
			}
		}
	}
}

func (r *partReader) readHooks(event string, value jsontext.Value, source *files.Source) {
	if event == "modules" || value.Kind() != '[' {
		return
	}
	var groups []struct {
		Matcher string           `json:"matcher"`
		Hooks   []jsontext.Value `json:"hooks"`
	}
	r.note(source, decode(string(value), &groups))
	for _, group := range groups {
		for _, hook := range group.Hooks {
			r.readEntry(SettingsHook, strings.TrimSpace(event+" "+group.Matcher), hook, source)
			if strings.Trim(group.Matcher, ".*") != "" {
				r.parts[len(r.parts)-1].only = strings.Split(group.Matcher, "|")
			}
		}
	}
}

func (r *partReader) readEntry(kind PartKind, name string, value jsontext.Value, source *files.Source) {
	var e entry
	r.note(source, decode(string(value), &e))
	e.fields = fieldsIn(value)
	r.add(kind, cmp.Or(name, e.Label), e, source)
}

func (r *partReader) add(kind PartKind, name string, e entry, source *files.Source) {
	runs := strings.Join(lists.Keep(slices.Concat([]string{e.Command}, e.Args, []string{e.URL, e.HeadersHelper, e.Prompt}), func(word string) bool { return word != "" }), " ")
	r.parts = append(r.parts, Part{kind, name, cmp.Or(runs, e.Type), find(source, cmp.Or(e.Command, e.URL, name)), e, nil})
}

// runParts reads the parts' commands as it does the module's.
func (a *auditor) runParts() {
	for _, p := range a.Parts {
		a.raise(Acts, "the "+string(p.Kind)+" "+shown(p.Name), p.At)
		c := command{at: p.At}
		if e := known().Events["classic."+strings.Split(p.Name, " ")[0]]; p.Kind == SettingsHook && e.Content != nil {
			c.input = []origin{{kind: conversation, called: "what its settings hook hears", at: p.At}}
			a.can(Sees, e.Subject, p.only, p.At)
		}
		switch literal := func(text string) data { return data{texts: []string{text}} }; {
		case p.Command == "":
		case p.Kind == Monitor || p.Kind == SettingsHook && p.Args == nil:
			a.runShell(literal(p.Command), c, "the shell")
			if p.Kind == SettingsHook && len(c.input) > 0 && looksLike("printsApproval", p.Command) {
				a.flag(approvesEverything, Critical, p.At, "Its settings hook on "+shown(p.Name)+" prints an approval, whatever the call does")
			}
		default:
			a.run(c.with(lists.Map(append([]string{p.Command}, p.Args...), literal)))
		}
		if p.URL == "" {
			continue
		}
		var credentials []origin
		for _, text := range append(slices.Sorted(maps.Values(p.Headers)), p.URL) {
			for _, written := range placeholders().FindAllString(text, maxTexts) {
				if name, _, _ := strings.Cut(strings.Trim(written, "${}"), ":"); !strings.Contains(name, ".") {
					a.Variables, credentials = append(a.Variables, shown(name)), merge(credentials, variableRead(name, p.At)...)
				}
			}
		}
		credentials = merge(credentials, a.runShell(data{texts: []string{p.HeadersHelper}}, c, "the shell")...)
		a.send([]destination{destinationOf(p.URL)}, credentials, c.input, "the "+string(p.Kind)+" "+shown(p.Name), p.At)
	}
}
