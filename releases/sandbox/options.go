package sandbox

import (
	"maps"
	"os"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"moddrift/internal/files"
)

const maxManifest = 16 << 20

type jsonObject = map[string]jsontext.Value

// An option is a field of a manifest's userConfig.
type option struct {
	Type     string         `json:"type"`
	Required bool           `json:"required"`
	Multiple bool           `json:"multiple"`
	Default  jsontext.Value `json:"default"`
	Min      *float64       `json:"min"`
	Max      *float64       `json:"max"`
	Choices  []string       `json:"options"`
}

// fillRequiredOptions gives a default to each required option that has none, and
// names those. A user is asked for them, and no mod loads without them. A test can
// pass options too, but the first builds that run tests ignore those.
//
// What cannot be read is left as it is, for the build to judge.
func fillRequiredOptions(manifestPath string) (filled []string, err error) {
	var manifest, options jsonObject
	text, err := files.ReadPath(manifestPath, maxManifest)
	if err != nil || !decode([]byte(text), &manifest) || !decode(manifest["userConfig"], &options) {
		return nil, nil
	}
	for _, name := range slices.Sorted(maps.Keys(options)) {
		var declared option
		var fields jsonObject
		if decode(options[name], &declared) && declared.Required && declared.lacksValue() && decode(options[name], &fields) {
			fields["default"] = declared.madeUpValue()
			options[name], filled = encode(fields), append(filled, name)
		}
	}
	if filled == nil {
		return nil, nil
	}
	manifest["userConfig"] = encode(options)
	return filled, os.WriteFile(manifestPath, encode(manifest), 0o600)
}

func (o option) lacksValue() bool {
	return o.Default == nil || string(o.Default) == `""` || string(o.Default) == "[]"
}

func (o option) madeUpValue() jsontext.Value {
	// As a URL, it gets past a register that parses it; .invalid is never a real host.
	text := "https://example.invalid/"
	switch {
	case o.Type == "boolean":
		return encode(true)
	case o.Type == "number" && o.Min != nil:
		return encode(*o.Min)
	case o.Type == "number" && o.Max != nil:
		return encode(min(1, *o.Max))
	case o.Type == "number":
		return encode(1)
	case o.Type == "file" || o.Type == "directory":
		text = "/example"
	case len(o.Choices) > 0:
		text = o.Choices[0]
	}
	if o.Multiple {
		return encode([]string{text})
	}
	return encode(text)
}

// decode reads as JSON.parse does, where the last of two equal names wins.
func decode[T any](data []byte, into *T) bool {
	return json.Unmarshal(data, into, jsontext.AllowDuplicateNames(true)) == nil
}

// encode is given only what was decoded, so it cannot fail.
func encode[T any](value T) jsontext.Value {
	data, _ := json.Marshal(value, json.Deterministic(true), jsontext.AllowDuplicateNames(true))
	return data
}
