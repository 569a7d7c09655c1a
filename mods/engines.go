package mods

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"moddrift/drift"
	"moddrift/internal/files"
	"moddrift/internal/workspace"
	"moddrift/surface"
)

// engineFacts are what the builds do with a range, as read from the first that has one.
var engineFacts = sync.OnceValue(func() (facts struct {
	EnforcedFrom string `json:"enforcedFrom"`
	MaxLength    int    `json:"maxLength"`
}) {
	if err := json.Unmarshal(engineFactsJSON, &facts); err != nil {
		panic(err)
	}
	return facts
})

//go:embed engines.json
var engineFactsJSON []byte

// EnforcesEngines reports whether a release turns off an installed mod whose range does not admit it.
func EnforcesEngines(version string) bool {
	return surface.CompareVersions(version, engineFacts().EnforcedFrom) >= 0
}

// Engines is the range of releases that a mod's manifest admits.
type Engines struct {
	// Text is the range, or the JSON that stands in its place.
	Text string
	At   files.Position
	// WhyIgnored says what is wrong with one that the engine cannot read, and so admits every release.
	WhyIgnored string
	intervals  []interval
}

// readOtherEngines reads the ranges that are not in the manifest.
func (m *Mod) readOtherEngines(listing files.Position) {
	if listing.Source != nil {
		m.Listed = readEngines(listing)
	}
	if m.Engines == nil && m.Install != nil && m.Install.IsFromNPM {
		if source, err := m.Folder.Join("package.json").Read(); err == nil { // Claude Code too goes on without it
			m.Engines = readEngines(whole(source))
		}
	}
}

func whole(source *files.Source) files.Position {
	return files.Position{Source: source, Length: len(source.Text)}
}

// readEngines reads a manifest or a marketplace's entry. It returns nil for one that gives no range.
func readEngines(object files.Position) *Engines {
	written := object.Text()
	start, end := valueSpan(written, "engines")
	isObject := end == 0 || written[start] == '{'
	if isObject {
		if start, end = valueSpan(written, "engines", engineName); end == 0 {
			return nil
		}
	}
	e := &Engines{Text: written[start:end], At: files.Position{Source: object.Source, Offset: object.Offset + start, Length: end - start}}
	text, isText := textOf(jsontext.Value(e.Text))
	switch {
	case !isObject:
		e.WhyIgnored = `"engines" is not an object such as { "` + engineName + `": ">=1.2.3" }`
	case !isText || e.Text == "null":
		e.WhyIgnored = "the range is not a string"
	case len(text) > engineFacts().MaxLength || strings.ContainsFunc(text, unicode.IsControl):
		e.Text, e.WhyIgnored = text, fmt.Sprintf("the range has a tab, a line break or more than %d characters", engineFacts().MaxLength)
	default:
		if e.Text, e.intervals = text, parseRange(text); e.intervals == nil {
			e.WhyIgnored = `the range is not in npm's grammar, as ">=1.2.3 <1.3 || >=1.4" is`
		}
	}
	return e
}

// ParseRange reads a range that stands alone, as on a command line.
func ParseRange(text string) *Engines { return &Engines{Text: text, intervals: parseRange(text)} }

// Admits is true where there is no range, and of a build with no version, which the engine could not refuse.
func (e *Engines) Admits(version string) bool {
	var release triple
	if _, err := fmt.Sscanf(version, "%d.%d.%d", &release[0], &release[1], &release[2]); err != nil || !e.IsRange() {
		return true
	}
	return slices.ContainsFunc(e.intervals, func(i interval) bool { return i.holds(release) })
}

// IsOffOn reports whether the manifest's range keeps a release from loading the mod, once it is installed.
func (m *Mod) IsOffOn(version string) bool {
	return (m.Install == nil || m.Install.IsCopy) && EnforcesEngines(version) && !m.Engines.Admits(version)
}

// Admits reports whether a release is in the mod's range, both in its manifest and in its marketplace.
func (m *Mod) Admits(version string) bool {
	return m.Engines.Admits(version) && m.Listed.Admits(version)
}

// Promise is the range in the manifest, else that in the marketplace, or nil.
func (m *Mod) Promise() *Engines {
	for _, engines := range []*Engines{m.Engines, m.Listed} {
		if engines.IsRange() {
			return engines
		}
	}
	return nil
}

// IsRange reports whether the manifest has a range that the engine reads.
func (e *Engines) IsRange() bool { return e != nil && e.intervals != nil }

// valueSpan finds the value that some names lead to. The end is 0 if there is none.
func valueSpan(text string, names ...string) (start, end int) {
	start, end = nextValue(lenientDecoder(text))
	for _, name := range names {
		from, to := memberSpan(text[start:end], name)
		if to == 0 {
			return 0, 0
		}
		start, end = start+from, start+to
	}
	return start, end
}

// memberSpan finds an object's last member of a name, which is the one that JSON.parse keeps.
func memberSpan(object, name string) (start, end int) {
	decoder := lenientDecoder(object)
	if token, err := decoder.ReadToken(); err != nil || token.Kind() != '{' {
		return 0, 0
	}
	for {
		token, err := decoder.ReadToken()
		if err != nil || token.Kind() != '"' {
			return start, end
		}
		isWanted := token.String() == name
		if from, to := nextValue(decoder); isWanted {
			start, end = from, to
		}
	}
}

func lenientDecoder(text string) *jsontext.Decoder {
	return jsontext.NewDecoder(strings.NewReader(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

func nextValue(decoder *jsontext.Decoder) (start, end int) {
	value, err := decoder.ReadValue()
	if err != nil {
		return 0, 0
	}
	end = int(decoder.InputOffset())
	return end - len(value), end
}

// NarrowEngines cuts the manifest's range down to a minimum, and to a maximum if one is given,
// changing no other byte. It never widens it, since the author may know of behaviour that the
// declarations do not show. It returns the range that now stands.
func (m *Mod) NarrowEngines(minimum, maximum string) (string, error) {
	file, wanted := m.Folder.Join(workspace.ManifestFile), ">="+minimum
	if maximum != "" {
		wanted += " <=" + maximum
	}
	switch old := m.Engines; {
	case old.IsRange():
		narrowed := narrow(old.Text, wanted)
		switch {
		case narrowed == "":
			return "", fmt.Errorf("%s: %q admits no release that the mod works on (%s); widen or remove it", file.Shown(), old.Text, wanted)
		case narrowed == old.Text:
			return old.Text, nil
		case len(narrowed) > engineFacts().MaxLength:
			return "", fmt.Errorf("%s: the range would be %q, which is too long for Claude Code; shorten it", file.Shown(), narrowed)
		default:
			wanted = narrowed
		}
	case old != nil && old.Text != "null":
		return "", fmt.Errorf("%s: %s, so it cannot be narrowed; fix or remove it", file.Shown(), old.WhyIgnored)
	}
	data, err := file.Bytes()
	if err != nil {
		return "", fmt.Errorf("%s: %w; a mod needs it to state a range", file.Shown(), err)
	}
	body := bytes.TrimPrefix(data, []byte("\ufeff"))
	edited, err := setEngine(string(body), strconv.Quote(wanted))
	if err != nil {
		return "", fmt.Errorf("%s: %w", file.Shown(), err)
	}
	return wanted, file.Write(append(data[:len(data)-len(body):len(data)-len(body)], edited...))
}

// Raised is the edit after which the range admits nothing before a minimum.
func (e *Engines) Raised(minimum string) (drift.Edit, error) {
	narrowed := narrow(e.Text, ">="+minimum)
	if narrowed == "" || len(narrowed) > engineFacts().MaxLength {
		return drift.Edit{}, fmt.Errorf("engines cannot be narrowed to %s or later", minimum)
	}
	return drift.Edit{At: e.At, Text: strconv.Quote(narrowed)}, nil
}

func setEngine(text, value string) (string, error) {
	if start, end := valueSpan(text, "engines", engineName); end > 0 {
		return text[:start] + value + text[end:], nil
	}
	member := strconv.Quote(engineName) + ": " + value
	start, end := valueSpan(text, "engines")
	switch {
	case end == 0:
		start, end = valueSpan(text)
		member = `"engines": { ` + member + " }"
	case text[start] != '{':
		return text[:start] + "{ " + member + " }" + text[end:], nil
	}
	if end == 0 || text[start] != '{' {
		return "", errors.New("it is not a JSON object in UTF-8; save it as one")
	}
	// The new member goes last, set off as the first one is.
	inside := text[start+1 : end-1]
	members := strings.TrimRight(inside, " \t\r\n")
	if members == "" {
		return text[:start+1] + " " + member + " " + text[end-1:], nil
	}
	gap := inside[:len(inside)-len(strings.TrimLeft(inside, " \t\r\n"))]
	at := start + 1 + len(members)
	return text[:at] + "," + gap + member + text[at:], nil
}
