package loading

import (
	"slices"
	"strconv"
	"strings"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/lazy"
)

var (
	optionName = lazy.Regexp(`^[A-Za-z_]\w*$`)
	// optionTypes says what each type of option holds.
	optionTypes = map[string]shape{"string": aString, "number": aNumber, "boolean": aBoolean, "file": aString, "directory": aString}
	optionKeys  = map[string]shape{
		"type":  textThat("string, number, boolean, file or directory", func(text string) bool { return optionTypes[text].fits != nil }),
		"title": aString, "description": aString, "required": aBoolean, "multiple": aBoolean, "sensitive": aBoolean,
		"min": aNumber, "max": aNumber, "options": aListOfStrings,
		"default": {"a string, a number, true, false or a list of strings", func(value *tsgo.Node) bool {
			return aString.fits(value) || aNumber.fits(value) || aBoolean.fits(value) || aListOfStrings.fits(value)
		}},
	}
)

func (s *scan) checkUserConfig(in *script, config *tsgo.Node) {
	if config != nil && !anObject.fits(config) {
		s.report(userConfig, in.at(config), `"userConfig" is not an object`)
	}
	for _, property := range propertiesOf(config) {
		name, _ := keyOf(property)
		option, formsBefore := valueOf(property), len(s.forms)
		if !optionName().MatchString(name) {
			s.report(userConfig, in.at(property.Name()), "The option %q has more than letters, digits and _ in its name", name)
		}
		for _, key := range []string{"type", "title", "description"} {
			if field(option, key) == nil {
				s.report(userConfig, in.at(property.Name()), "The option %q has no %q", name, key)
			}
		}
		for _, part := range propertiesOf(option) {
			if key, _ := keyOf(part); optionKeys[key].fits == nil {
				s.report(userConfig, in.at(part.Name()), "An option takes no %q", key)
			}
		}
		if s.checkShapes(expression{in, option}, optionKeys, userConfig); len(s.forms) == formsBefore {
			s.checkChoices(in, option)
			s.checkDefault(in, option)
		}
	}
}

func isOn(option *tsgo.Node, key string) bool { return is(field(option, key), tsgo.KindTrueKeyword) }

func (s *scan) checkChoices(in *script, option *tsgo.Node) {
	choices, preset := field(option, "options"), field(option, "default")
	if choices == nil {
		return
	}
	distinct := map[string]bool{}
	for _, choice := range choices.Elements() {
		distinct[strings.ToLower(choice.Text())] = true
	}
	isPreset := func(choice *tsgo.Node) bool { return aString.fits(preset) && choice.Text() == preset.Text() }
	switch at := in.at(choices); {
	case field(option, "type").Text() != "string" || isOn(option, "multiple") || isOn(option, "sensitive"):
		s.report(userConfigOptions, at, `"options" is on a field that is not one plain string`)
	case len(distinct) == 0 || distinct[""] || len(distinct) < len(choices.Elements()):
		s.report(userConfigOptions, at, `"options" is empty, or has an empty or repeated value`)
	case (preset != nil || !isOn(option, "required")) && !slices.ContainsFunc(choices.Elements(), isPreset):
		s.report(userConfigOptions, at, `"options" does not hold the field's default`)
	}
}

func (s *scan) checkDefault(in *script, option *tsgo.Node) {
	preset, kind := field(option, "default"), field(option, "type").Text()
	number := func(value *tsgo.Node) float64 {
		parsed, _ := strconv.ParseFloat(in.quote(value), 64)
		return parsed
	}
	switch least, most := field(option, "min"), field(option, "max"); {
	case preset == nil || aString.fits(preset) && preset.Text() == "": // an empty one counts as unset
	case kind == "string" && isOn(option, "multiple") && aList.fits(preset):
	case !optionTypes[kind].fits(preset):
		s.report(userConfigDefault, in.at(preset), "The default of a %s option is not %s", kind, optionTypes[kind].name)
	case kind == "number" && (least != nil && number(preset) < number(least) || most != nil && number(preset) > number(most)):
		s.report(userConfigDefault, in.at(preset), "The default is outside the option's min and max")
	}
}
