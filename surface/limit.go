package surface

import (
	"moddrift/internal/lazy"
	"moddrift/internal/lists"
	"slices"
	"strconv"
	"strings"
)

// A Limit is a quantity that a doc comment, or a doc, states.
type Limit struct {
	Value float64 `json:"value"`
	Unit  string  `json:"unit"`
}

// A StatedLimit is a limit and the bytes of the text that state it.
type StatedLimit struct {
	Limit
	Start, End int
}

type unit struct {
	name, base string
	scale      float64
	spellings  string
}

var units = []unit{
	{"ms", "ms", 1, "ms msec millisecond milliseconds"},
	{"s", "ms", 1e3, "s sec secs second seconds"},
	{"min", "ms", 60e3, "min mins minute minutes"},
	{"h", "ms", 3600e3, "h hour hours"},
	{"days", "ms", 86400e3, "day days"},
	{"bytes", "bytes", 1, "byte bytes"},
	{"KB", "bytes", 1e3, "kb"},
	{"KiB", "bytes", 1 << 10, "kib"},
	{"MB", "bytes", 1e6, "mb"},
	{"MiB", "bytes", 1 << 20, "mib"},
	{"GB", "bytes", 1e9, "gb"},
	{"GiB", "bytes", 1 << 30, "gib"},
	{"characters", "characters", 1, "char chars character characters"},
	{"pixels", "pixels", 1, "px pixel pixels"},
}

// counted are things whose number a comment may cap. Each is its own unit.
const counted = "tokens lines rows columns cells entries items files nodes levels keys values names paths links " +
	"layers colors options messages calls elements children frames times blocks questions hooks plugins tools"

var unitBySpelling = func() map[string]unit {
	table := map[string]unit{}
	for _, u := range units {
		for spelling := range strings.FieldsSeq(u.spellings) {
			table[spelling] = u
		}
	}
	for name := range strings.FieldsSeq(counted) {
		table[name] = unit{name: name, base: name, scale: 1}
	}
	return table
}()

var quantity = lazy.Regexp(`^(\d{1,3}(?:[,_]\d{3})+|\d+(?:\.\d+)?)[ \x{a0}-]?([A-Za-z]+)\b`)

var withoutSeparators = strings.NewReplacer(",", "", "_", "")

// FindLimits returns the quantities in text, however they are spelled:
// "10 s", "10-second", "10,000 ms", "4MiB".
func FindLimits(text string) []StatedLimit {
	var found []StatedLimit
	for i := 0; i < len(text); i++ {
		if !isDigit(text[i]) || i > 0 && continuesWord(text[i-1]) {
			continue
		}
		match := quantity().FindStringSubmatch(text[i:min(len(text), i+48)])
		if match == nil {
			continue
		}
		u, known := unitBySpelling[strings.ToLower(match[2])]
		value, err := strconv.ParseFloat(withoutSeparators.Replace(match[1]), 64)
		if known && err == nil {
			found = append(found, StatedLimit{Limit{value, u.name}, i, i + len(match[0])})
			i += len(match[0]) - 1
		}
	}
	return found
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func continuesWord(c byte) bool {
	return isDigit(c) || c == '.' || c == '_' || c == '#' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

// InBaseUnit makes limits comparable: 10 s and 10,000 ms give the same value.
func (l Limit) InBaseUnit() Limit {
	if u, known := unitBySpelling[strings.ToLower(l.Unit)]; known {
		return Limit{l.Value * u.scale, u.base}
	}
	return l
}

func (l Limit) String() string { return strconv.FormatFloat(l.Value, 'f', -1, 64) + " " + l.Unit }

// ChangedLimits returns the limits that went and the ones that took their place:
// those of the same unit. A limit that is only added or dropped is a rewording.
func ChangedLimits(old, new []Limit) (went, came []Limit) {
	only := func(these, others []Limit) []Limit {
		return lists.Keep(these, func(limit Limit) bool {
			return !slices.ContainsFunc(others, func(other Limit) bool { return other.InBaseUnit() == limit.InBaseUnit() })
		})
	}
	matched := func(these, others []Limit) []Limit {
		return lists.Keep(these, func(limit Limit) bool {
			return slices.ContainsFunc(others, func(other Limit) bool { return other.InBaseUnit().Unit == limit.InBaseUnit().Unit })
		})
	}
	went, came = only(old, new), only(new, old)
	return matched(went, came), matched(came, went)
}
