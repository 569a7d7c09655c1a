package snapshots

import (
	_ "embed"
	"strings"
	"sync"
)

// The places where a mod hands the engine a value.
const (
	InArgument = "argument" // of a $ method
	InResult   = "result"   // of a hook
	InInput    = "input"    // a rebuilt e, handed to next
	InChunk    = "chunk"    // that a streaming hook yields
	InProp     = "prop"     // of an element
	InMatcher  = "matcher"
)

// The ways in which a value can fail to fit.
const (
	UnknownField     = "unknown-field"
	UndefinedField   = "undefined-field" // an unknown field whose value is undefined
	WrongValue       = "wrong-value"     // a literal outside its union
	WrongKind        = "wrong-kind"      // a number for a string, or a string for anything else
	PromiseForValue  = "promise"         // a field that lacks its await
	MissingField     = "missing-field"
	TooFewArguments  = "too-few-arguments"
	TooManyArguments = "too-many-arguments"
)

// Two words of effects.tsv: the member that holds a default, and the effect of a
// misfit that got as far as a backend, which a build's test kit lacks.
const (
	AnyMember    = "*"
	UnseenEffect = "unseen"
)

//go:embed effects.tsv
var effectsFile string

var effects = sync.OnceValue(func() map[[3]string]string {
	table := map[[3]string]string{}
	for line := range strings.SplitSeq(effectsFile, "\n") {
		if cells := strings.Split(strings.TrimSpace(line), "\t"); len(cells) == 4 {
			table[[3]string(cells)] = cells[3]
		}
	}
	return table
})

// EffectOf says what the engine does with a misfit. The members are the candidates, most
// specific first: $.theme.set(#1).backdrop, $.theme.set(#1), $.theme.set. Where none was
// measured, the effect is that of most members, or empty if the place has no such misfit.
//
// Beside "throws", "hook-skipped", "tree-refused", "ignored", "never-matches" and "module-refused",
// it can be "wrong-value": the engine refuses nothing, and hands the value on.
func EffectOf(place, misfit string, members ...string) (effect string, isMeasured bool) {
	for _, member := range members {
		if effect = effects()[[3]string{place, member, misfit}]; effect == UnseenEffect {
			break
		} else if effect != "" {
			return effect, true
		}
	}
	return effects()[[3]string{place, AnyMember, misfit}], false
}
