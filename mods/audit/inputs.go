package audit

import (
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"moddrift/mods"
	"moddrift/mods/claudecode"
)

// An option is one field of a manifest's userConfig.
type option struct {
	Title     string         `json:"title"`
	Default   jsontext.Value `json:"default"`
	Sensitive bool           `json:"sensitive"`
}

func (o option) defaults() []string {
	var text string
	if json.Unmarshal(o.Default, &text) != nil || text == "" {
		return nil
	}
	return []string{text}
}

func readOptions(m *mods.Mod) map[string]option {
	var manifest struct {
		UserConfig map[string]option `json:"userConfig"`
	}
	if m.Manifest != nil && strings.Contains(m.Manifest.Text, "userConfig") {
		_ = decode(m.Manifest.Text, &manifest) // Claude Code loads no mod whose options are malformed
	}
	return manifest.UserConfig
}

func asksKey(text string) bool {
	return looksLike("asksForKey", text) && !looksLike("mentionsOnly", text)
}

// keyRequest is the words with which an input or a question asks for a key, or empty.
func (a *auditor) keyRequest(call *claudecode.Call) string {
	requests := func(text string) bool { return asksKey(text) && looksLike("request", text) }
	r, isInput := known().Elements[call.Name]
	if !isInput {
		r = known().Calls[call.Name]
	}
	// A label need only name a key. A sentence must ask for one: "This command reads a password. Allow it?" does not.
	for _, text := range a.textsOf(a.at(call.Args, r.Question)) {
		if isInput && asksKey(text) || requests(text) {
			return strings.TrimSpace(text)
		}
	}
	labels := func(text string) bool { return requests(text) || asksKey(text) && len(strings.Fields(text)) <= 3 }
	if isInput && call.Hook != nil {
		if texts := a.textsOf(call.Hook.Texts); slices.ContainsFunc(texts, labels) {
			return strings.Join(strings.Fields(texts[slices.IndexFunc(texts, labels)]), " ")
		}
	}
	return ""
}

// typedInto is the origin of what the user answers. The call may be nil.
func (a *auditor) typedInto(call *claudecode.Call) []origin {
	if call == nil {
		return nil
	}
	if request := a.keyRequest(call); request != "" {
		return []origin{{kind: key, name: request, called: `the answer to "` + shown(request) + `"`, at: call.At}}
	}
	return nil
}

func (a *auditor) typedIntoAny() (origins []origin) {
	for _, element := range a.trace.Drawn {
		origins = merge(origins, a.typedInto(element)...)
	}
	return origins
}

func (a *auditor) readInputs(m *mods.Mod) {
	for _, call := range slices.Concat(a.trace.Drawn, a.trace.Calls) {
		if request := a.keyRequest(call); request != "" {
			a.flag(asksForKey, Warning, call.At, `It asks the user for a secret: "`+shown(request)+`"`)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(a.options)) {
		if o := a.options[name]; !o.Sensitive && asksKey(o.Title) {
			a.flag(asksForKey, Notice, find(m.Manifest, name), "Its option "+shown(name)+" asks for a secret, and is not marked sensitive")
		}
	}
}
