package drift

import (
	"slices"
	"strconv"
	"strings"

	"moddrift/internal/lists"
	"moddrift/surface"
)

var kindPhrases = map[surface.Kind]string{
	surface.Object: "an object", surface.Array: "an array", surface.Promise: "a Promise",
	surface.Null: "null", surface.Undefined: "undefined", surface.Void: "nothing",
	surface.Any: "anything", surface.Generic: "anything", surface.Unmodelled: "unresolved",
}

func describeKind(t *surface.Type) string {
	if t.Kind == surface.Builtin {
		return "a " + t.Name
	}
	if phrase, ok := kindPhrases[t.Kind]; ok {
		return phrase
	}
	return "a " + string(t.Kind)
}

// DescribeKinds is "a string or an object".
func DescribeKinds(arms surface.Arms) string { return List(lists.Map(arms, describeKind), "or") }

// DescribeValues is "'ask', 'deny' or a number".
func DescribeValues(arms surface.Arms) string {
	return List(lists.Map(arms, func(t *surface.Type) string {
		if t.Literal != "" {
			return string(t.Literal)
		}
		return describeKind(t)
	}), "or")
}

// DescribeLimits is "10 s and 4 MiB".
func DescribeLimits(limits []surface.Limit) string {
	return List(lists.Map(limits, surface.Limit.String), "and")
}

const maxListed = 8

// List joins the distinct phrases, and counts the rest of a long list.
func List(all []string, conjunction string) string {
	var phrases []string
	for _, phrase := range all {
		if !slices.Contains(phrases, phrase) {
			phrases = append(phrases, phrase)
		}
	}
	if len(phrases) > maxListed {
		phrases = append(phrases[:maxListed-1], strconv.Itoa(len(phrases)-maxListed+1)+" more")
	}
	switch last := len(phrases) - 1; last {
	case -1:
		return "nothing"
	case 0:
		return phrases[0]
	default:
		return strings.Join(phrases[:last], ", ") + " " + conjunction + " " + phrases[last]
	}
}

// Count is "1 mod" or "2 mods".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
