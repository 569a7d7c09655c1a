package drift

import (
	"slices"
	"strconv"
	"strings"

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

// describeKinds leaves out null and undefined, unless there is nothing else.
func describeKinds(arms []*surface.Type) string {
	if present := keep(arms, func(t *surface.Type) bool { return !isNullish(t) }); len(present) > 0 {
		arms = present
	}
	return either(arms, describeKind)
}

func describeArms(arms []*surface.Type) string {
	return either(arms, func(t *surface.Type) string {
		if t.Literal != "" {
			return string(t.Literal)
		}
		return describeKind(t)
	})
}

func either(arms []*surface.Type, describe func(*surface.Type) string) string {
	var phrases []string
	for _, arm := range arms {
		if phrase := describe(arm); !slices.Contains(phrases, phrase) {
			phrases = append(phrases, phrase)
		}
	}
	return list(phrases, "or")
}

const maxListed = 8

func list(phrases []string, conjunction string) string {
	if len(phrases) > maxListed {
		phrases = append(phrases[:maxListed-1:maxListed-1], strconv.Itoa(len(phrases)-maxListed+1)+" more")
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

func describeParameters(functions []*surface.Type) string {
	var overloads []string
	for _, function := range functions {
		for _, call := range function.Calls {
			names := make([]string, len(call.Parameters))
			for i, parameter := range call.Parameters {
				if names[i] = parameter.Name; parameter.Optional {
					names[i] += "?"
				}
			}
			overloads = append(overloads, "("+strings.Join(names, ", ")+")")
		}
	}
	return list(slices.Compact(overloads), "or")
}

// DescribeLimits lists limits in a phrase.
func DescribeLimits(limits []surface.Limit) string {
	phrases := make([]string, len(limits))
	for i, limit := range limits {
		phrases[i] = limit.String()
	}
	return list(phrases, "and")
}

// ChangedLimits returns the limits that went and the ones that took their place:
// those of the same unit. A limit that is only added or dropped is a rewording.
func ChangedLimits(old, new []surface.Limit) (went, came []surface.Limit) {
	only := func(these, others []surface.Limit) []surface.Limit {
		return keep(these, func(limit surface.Limit) bool {
			return !slices.ContainsFunc(others, func(other surface.Limit) bool { return other.InBaseUnit() == limit.InBaseUnit() })
		})
	}
	matched := func(these, others []surface.Limit) []surface.Limit {
		return keep(these, func(limit surface.Limit) bool {
			return slices.ContainsFunc(others, func(other surface.Limit) bool { return other.InBaseUnit().Unit == limit.InBaseUnit().Unit })
		})
	}
	went, came = only(old, new), only(new, old)
	return matched(went, came), matched(came, went)
}

func arguments(count int) string {
	if count == 1 {
		return "1 argument"
	}
	return strconv.Itoa(count) + " arguments"
}
