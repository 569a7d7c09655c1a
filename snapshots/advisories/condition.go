package advisories

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Condition picks out the uses that a change reaches. All its parts must hold.
type Condition struct {
	// Uses is the use that gets the finding.
	Uses Pattern `yaml:"uses"`
	// Has and Lacks ask about the keys beside that use: those of the hook's matcher, or of
	// the object that the use writes or builds. Each key of Has is there, and none of Lacks.
	Has   []Pattern `yaml:"has"`
	Lacks []Pattern `yaml:"lacks"`
	// With and Unless ask about the whole mod. It has a use for each of With, and none for any of Unless.
	With   []Pattern `yaml:"with"`
	Unless []Pattern `yaml:"unless"`
	// Foreign is a member to which the mod never hands the use's value, as it would its own pane's id.
	Foreign *Pattern `yaml:"foreign"`
	// In is "tests" for a condition on a mod's tests, and empty for one on the code that ships.
	In string `yaml:"in"`
}

// A Pattern is a member, with what is done to it and its value if those matter:
//
//	turn.start
//	writes tool.check:result.decision = allow|ask
//	writes $.ui.toast(#2).timeoutMs > 60000
type Pattern struct {
	// Verb is empty for any use of the member.
	Verb   Verb
	Member string
	// Values are the alternatives after "=".
	Values []string
	// Comparison is "<" or ">" where the value is held to Bound: a number's size, or the length of a text or a list.
	Comparison string
	Bound      float64
}

// A Verb is what code does with a member.
type Verb string

// The verbs.
const (
	Reads   Verb = "reads"
	Writes  Verb = "writes"
	Matches Verb = "matches"
)

// UnmarshalText reads a pattern as the files spell it.
func (p *Pattern) UnmarshalText(text []byte) (err error) {
	words := strings.Fields(string(text))
	if len(words) > 1 && slices.Contains([]Verb{Reads, Writes, Matches}, Verb(words[0])) {
		p.Verb, words = Verb(words[0]), words[1:]
	}
	switch {
	case len(words) == 1:
	case len(words) == 3 && words[1] == "=":
		p.Values = strings.Split(words[2], "|")
	case len(words) == 3 && (words[1] == "<" || words[1] == ">"):
		p.Comparison = words[1]
		p.Bound, err = strconv.ParseFloat(words[2], 64)
	default:
		return fmt.Errorf("%q is not [reads|writes|matches] MEMBER [= A|B, < N or > N]", text)
	}
	p.Member = words[0]
	return err
}
