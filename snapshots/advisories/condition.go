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
	// Inside is the event whose hook makes the use while it runs, and not from a timer or a Button.
	Inside string `yaml:"inside"`
	// When is a value that the code has tested on its way to the use, such as what next(e) gave.
	When *Pattern `yaml:"when"`
	// Imports stands in place of Uses, for the imports whose path ends so.
	Imports string `yaml:"imports"`
	// In is "tests" for a condition on a mod's tests, and empty for one on the code that ships.
	In string `yaml:"in"`
	// Severity is "notice" for a loose condition of an advisory that is otherwise a warning.
	Severity string `yaml:"severity"`
}

// IsForTests reports whether the condition is on a mod's tests.
func (c Condition) IsForTests() bool { return c.In == "tests" }

// A Pattern is a member, with what is done to it and its value if those matter:
//
//	turn.start
//	writes tool.check:result.decision = allow|ask
//	writes $.ui.toast(#2).timeoutMs > 60000
type Pattern struct {
	// Verb is empty for any use of the member.
	Verb   Verb
	Member string
	// Values are the alternatives after "=": literals, or kinds in brackets, as (number).
	Values []string
	// IsNegated is set by "!=", which any other value fits, a computed one included.
	IsNegated bool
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
	// Passes is handing the member's value on to another part of the API.
	Passes Verb = "passes"
)

// AsksForValue is false for a pattern that any use of the member's name fits.
func (p Pattern) AsksForValue() bool { return p.Values != nil || p.Comparison != "" }

// UnmarshalText reads a pattern as the files spell it.
func (p *Pattern) UnmarshalText(text []byte) (err error) {
	words := strings.Fields(string(text))
	if len(words) > 1 && slices.Contains([]Verb{Reads, Writes, Matches, Passes}, Verb(words[0])) {
		p.Verb, words = Verb(words[0]), words[1:]
	}
	switch {
	case len(words) == 1:
	case len(words) == 3 && (words[1] == "=" || words[1] == "!="):
		p.Values, p.IsNegated = strings.Split(words[2], "|"), words[1] == "!="
	case len(words) == 3 && (words[1] == "<" || words[1] == ">"):
		p.Comparison = words[1]
		p.Bound, err = strconv.ParseFloat(words[2], 64)
	default:
		return fmt.Errorf("%q is not [reads|writes|matches|passes] MEMBER [= A|B, != A|B, < N or > N]", text)
	}
	p.Member = words[0]
	return err
}
