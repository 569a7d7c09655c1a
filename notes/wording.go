package notes

import (
	"regexp"
	"sync"
)

// A phrase is English that decides how a name is meant. It is tried only on the
// few words next to a name, and compiled only if a doc needs it.
type phrase struct{ compiled func() *regexp.Regexp }

func newPhrase(expression string) phrase {
	return phrase{sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("(?i)" + expression) })}
}

func (p phrase) matches(text string) bool { return p.compiled().MatchString(text) }

// find gives the start and end of the first match, or nil.
func (p phrase) find(text string) []int { return p.compiled().FindStringIndex(text) }

const (
	// marks can stand between a name and the next word.
	marks = "[\\s`*_'\"\\[\\]]*"
	// kinds are what people call a member.
	kinds = `(?:event|hook|method|call|field|prop|option|element|site|render site|type|value|kind|api)s?`
	// others are further names in a list with the one at hand.
	others      = "(?:(?:,|/|,? and|,? or)" + marks + "[\\w$.()]+`" + marks + ")*"
	auxiliaries = `(?:(?:was|were|is|are|has|have|been|now|since|later)\s+)`
	product     = `(?:(?:claude code|cc|version|release|build|engine)` + marks + `)*v?$`
)

// What a name is.
var (
	eventBefore = newPhrase(`\b(?:hook|hooks|hooking|hook on|events?:?|listen (?:for|to))` + marks + `$`)
	eventAfter  = newPhrase(`^` + marks + others + `(?:events?|hooks?|fires)\b`)
	listed      = newPhrase(`^` + marks + `(?:,|/|,? and|,? or)` + marks + `$`)
	properNoun  = newPhrase(`(?-i:[a-z] +[A-Z]\w+)(?:'s)? +` + "`$")
	fileAfter   = newPhrase(`^` + marks + `file\b`)
	otherAfter  = newPhrase(`^` + marks + `(?:tool|key|button|menu|tab|folder|class|mode)\b`)
)

// That a name is not, or no longer, to be used.
var (
	deniedBefore = newPhrase(`(?:\b(?:there(?: is|'s| was) no|no longer (?:has|have|takes?|accepts?|returns?)|formerly|(?:the |an )(?:old|older|former|removed|legacy|deprecated)|` +
		`renamed(?: from)?|used to be|was called|(?:migrat\w+|mov\w+) (?:away )?(?:from|off))|(?:\bdo not|\bdon't|\bmust not|\bnever) (?:use|call|hook|write|pass))` + marks + `$`)
	// negated is about a name only if that ends the phrase: "X, not Y." but not "with no Y call pending".
	negated     = newPhrase(`(?:\b(?:no|not|never|previously|replace[sd]|instead of|in place of)|(?:\bnot|n't) (?:use|call|hook|write|pass))` + marks + `$`)
	endsPhrase  = newPhrase(`^` + marks + `(?:` + kinds + marks + `)?(?:$|[.,;:()|/—–]|(?:and|or|nor|but|so|as|with|by|to|for|in|on|at|any ?more|here|now|yet|which|since|because|when|if|use|call)\b)`)
	deniedAfter = newPhrase(`^` + marks + others + `(?:` + kinds + ` )?(?:` +
		`(?:[(|:—–,-][(|:—–,\s-]*(?:which )?` + auxiliaries + `*|(?:which )?` + auxiliaries + `+)(?:removed|renamed|replaced|gone|dropped|deprecated)|` +
		`(?:removed|dropped|deprecated) (?:in|since)|renamed to|replaced by|` +
		`[(|:—–,\s-]*(?:which )?` + auxiliaries + `*(?:became|no longer (?:exists?|works?|available)|(?:does|do|did)(?: not|n't) exist|never existed))\b|` +
		`^` + marks + `(?:is|are) (?:refused|rejected)[,.;)]`)
	// conditional tells what happens at run time from what happened to the API.
	conditional  = newPhrase(`^\s+(?:when|whenever|once|if|unless|while|as soon as|at the|on each|(?:after|by) (?:a|the next|each))\b`)
	testedColumn = newPhrase(`tested|verified|checked`)
	openEnded    = newPhrase(`\b(?:since|from|needs?|requires?|later|newer)\b|\d\+`)
	formerColumn = newPhrase(`^(?:old|before|was|former|previous|removed|legacy|wrong|don't|instead of)\b`)
)

// When a member came or went. Each ends just before a version.
var (
	addedIn    = newPhrase(`\b(?:(?:added|introduced|new|arrived|landed|appeared|shipped) (?:in|with)|(?:available|present|exists?|existed) (?:since|from|as of)|added|since)[\s:*_` + "`" + `]*` + product)
	removedIn  = newPhrase(`\b(?:removed|dropped) in` + marks + product)
	needs      = newPhrase(`\b(?:needs?|requires?)` + marks + product)
	bracketed  = newPhrase(`\(` + product)
	justLinked = newPhrase(`^` + marks + `(?:` + kinds + `)?[\s(,:|*_—–-]*(?:(?:which|was|were|is|are|has|have|been|first|only)\s+)*$`)
	partOf     = newPhrase(`\b(?:of|to|for|on|in|from|by|with)(?: the| an?)?` + marks + `$`)
	belongsTo  = newPhrase(`^` + marks + `(?:` + kinds + ` )?(?:of|on|in|for)(?: the)?` + marks + `$`)
	onlyMarks  = newPhrase(`^` + marks + `$`)
	clauseEnd  = newPhrase(`^` + marks + `(?:$|[.;)|])`)
	addsAfter  = newPhrase(`^` + marks + `(?:added|adds|introduced|introduces)(?: the)?` + marks + `$`)
	sinceTitle = newPhrase(`^(?:since|added|introduced|new in|available (?:since|from)|first)`)
)

// Parts of a doc that record the past.
var (
	changelogName = newPhrase(`(?:^|/)(?:(?:[\w-]+[._-])?change-?_? ?logs?(?:[._-][^/]*)?|changes|history|news|releases|release[ _-]?notes?[^/]*)(?:\.\w+)?$|(?:^|/)(?:changelogs?|\.changeset|release[_-]notes)/[^/]*$`)
	changelogHead = newPhrase(`^\W*(?:change ?log|release notes|(?:version|release|revision) history)\W*$`)
	changeHead    = newPhrase(`^\W*(?:claude code )?v?\d|\b(?:before|until|migrat|upgrad|chang|remov|renam|new in|older|earlier)`)
	boundWords    = newPhrase(`\b(?:limit|cap|max|most|up to|over|under|than|exceed|budget|time[sd]? ?out|default|within|beyond|past|truncat|cut|allow|gets?|has|holds?|takes?|accepts?)`)
)
