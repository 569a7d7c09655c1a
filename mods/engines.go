package mods

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/Masterminds/semver/v3"
	"github.com/go-json-experiment/json/jsontext"

	"moddrift/internal/files"
	"moddrift/internal/workspace"
)

// Engines is the range of releases that a mod's manifest admits.
type Engines struct {
	Text        string
	At          files.Position
	constraints *semver.Constraints
}

// Admits is true of a build with no version, which the engine could not refuse.
func (e *Engines) Admits(version string) bool {
	parsed, err := semver.NewVersion(version)
	if err != nil {
		return true
	}
	release, _ := parsed.SetPrerelease("")
	return e.constraints.Check(&release)
}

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

// parseRange reads a range as npm does, where the empty one admits everything.
func parseRange(text string) (*semver.Constraints, error) {
	return semver.NewConstraint(cmp.Or(strings.TrimSpace(strings.ToLower(text)), "*"))
}

var comparator = regexp.MustCompile(`(<=?|>=?|!=|\^|~>?|\s-\s|)\s*v?((\d+)(?:\.(\d+))?(\.\d+)?[\w.*+-]*)`)

// upperBound is the ceiling that the author has set, however it is spelled, or empty.
func upperBound(text string) string {
	var bound string
	for _, match := range comparator.FindAllStringSubmatch(text[strings.LastIndex(text, "|")+1:], -1) {
		operator, version, hasMinor, hasPatch := strings.TrimSpace(match[1]), match[2], match[4] != "", match[5] != ""
		major, _ := strconv.Atoi(match[3])
		minor, _ := strconv.Atoi(match[4])
		switch {
		case strings.HasPrefix(operator, "<"):
			bound = operator + version
		case strings.HasPrefix(operator, ">") || operator == "!=":
		case operator == "-" || operator == "" && hasPatch:
			bound = "<=" + version
		case operator == "^" || !hasMinor:
			bound = fmt.Sprintf("<%d.0.0", major+1)
		default:
			bound = fmt.Sprintf("<%d.%d.0", major, minor+1)
		}
	}
	return bound
}

// WriteEngines sets the minimum in the manifest's engines, and the maximum if
// one is given, changing no other byte. It returns the range that now stands.
func (m *Mod) WriteEngines(minimum, maximum string) (string, error) {
	wanted := ">=" + minimum
	if maximum != "" {
		wanted += " <=" + maximum
	} else if m.Engines != nil {
		wanted = strings.TrimSpace(wanted + " " + upperBound(m.Engines.Text))
	}
	file := m.Folder.Join(workspace.ManifestFile)
	if constraints, err := parseRange(wanted); err != nil || !(&Engines{constraints: constraints}).Admits(minimum) {
		return "", fmt.Errorf("%s: the range would be %q, which admits no release; raise or remove its upper bound", file.Shown(), wanted)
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
	if edited == string(body) {
		return wanted, nil
	}
	return wanted, file.Write(append(data[:len(data)-len(body):len(data)-len(body)], edited...))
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
