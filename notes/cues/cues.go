// Package cues is the one table of the wording that decides how a doc means a name, a
// list or a number. The rules are about English. A few words of other languages are
// here where missing them would raise a false alarm. A space in a pattern is any white space.
package cues

const (
	// marks can stand between a name and the next word.
	marks = "[\\s`*_'\"\\[\\]]*"
	// kinds are what people call a member.
	kinds = `(?:event|hook|method|call|field|prop|option|element|site|render site|type|value|kind|api|noun|namespace|function|component)s?`
	// joined parts the names of a list.
	joined = `(?:,|/|,? and|,? n?or)`
	// others are further names after the one at hand, and earlier are those before it.
	others      = "(?:" + joined + marks + "[\\w$.()]+`" + marks + ")*"
	earlier     = "(?:" + marks + "[\\w$.()]+" + marks + joined + ")*"
	auxiliaries = `(?:(?:was|were|is|are|has|have|had|been|got|now|since|later|long|also|then)\s+)`
	product     = `(?:(?:claude code|cc|version|release|build|engine)` + marks + `)*v?$`
	went        = `(?:removed|renamed|replaced|gone|dropped|deprecated|deleted|retired|withdrawn|obsolete|superseded|discontinued|taken (?:out|away))`
	takeUp      = `(?:use|call|hook|write|pass|rely on|reach for)`
	not         = `(?:\s+not|n['’]t)`
)

// What a name is.
var (
	EventBefore = Cue{pattern: `\b(?:hook|hooks|hooking|hook on|events?:?|listen (?:for|to))` + marks + `$`}
	EventAfter  = Cue{pattern: `^` + marks + others + `(?:events?|hooks?|fires)\b`}
	AmongEvents = Cue{words: []string{"event", "hook", "fires", "listen"}}
	Listed      = Cue{pattern: `^` + marks + joined + marks + `$`}
	ProperNoun  = Cue{pattern: `(?-i:[a-z] +[A-Z]\w+)(?:'s)? +` + "`$"}
	FileBefore  = Cue{pattern: " file[\\s`]*$"}
	FileAfter   = Cue{pattern: `^` + marks + `file\b`}
	OtherAfter  = Cue{pattern: `^` + marks + `(?:tool|key|button|menu|tab|folder|class|mode)\b`}
	AsType      = Cue{words: []string{"type", "import"}}
	JSONPath    = Cue{words: []string{"jsonpath", "json path", "json_"}}
	JQuery      = Cue{words: []string{"jquery"}}
	OfAHook     = Cue{words: []string{"budget", "hook ", "hooks ", "handler"}}
	OnlyMarks   = Cue{pattern: `^` + marks + `$`}
	// Failing is in a plain block that shows a name failing, or a move from it.
	Failing = Cue{pattern: `error|\b(?:no|not|unknown|undefined|cannot|missing|was|old|gone|now)\b|n['’]t|remov|renam|replac|refus|fail|deprecat|->|=>|[→❌✗✘]`}
	// Elision is a line that stands for code left out, with any words about it.
	Elision = Cue{pattern: `^(?:\.\.\.|…)(?:[,;]|\s[\w\s]*(?:\.\.\.|…))?\s*(?://.*\s*)?$`}
)

// That a name is not, or no longer, to be used. These silence a finding.
var (
	DisownedBefore = Cue{pattern: `\b(?:there(?: is|['’]s| was) no|no longer (?:has|have|takes?|accepts?|returns?)|formerly|(?:the|an?) (?:former|` + went + `)|` +
		`renamed(?: from)?|removed|dropped|deleted|used to be|was called|(?:migrat|mov|switch)\w* (?:away )?(?:from|off)|avoid(?: using| calling)?|stop (?:using|calling)|` +
		`(?:do` + not + `|must not|should` + not + `|never|no longer) ` + takeUp + `)(?: the)?(?: old)?` + earlier + marks + `$`}
	DisownedAfter = Cue{pattern: `^` + marks + others + `(?:` + kinds + ` )?(?:` +
		`(?:[(|:—–,-][(|:—–,\s-]*(?:which )?` + auxiliaries + `*|(?:which )?` + auxiliaries + `+)` + went + `|` +
		went + ` (?:in|since)|renamed to|replaced by|` +
		`[(|:—–,\s-]*(?:which )?` + auxiliaries + `*(?:became|went away|disappeared|used to|no longer (?:exists?|works?|available|supported|there)|no more|(?:is|are)` + not + ` (?:available|supported|there) any ?more|(?:does|do|did)` + not + ` exist|never existed))\b|` +
		`^` + marks + `(?:(?:is|are) (?:refused|rejected)[,.;)]|(?:→|->|=>)\s*` + "`" + `[\w$]+\.)|^[^.;|]{0,24}(?:削除されま|廃止|已(?:被)?(?:移除|删除|废弃)|wurde entfernt|제거되)`}
	// Negated disowns a name only if EndsPhrase follows: "X, not Y." but not "with no Y call pending".
	Negated    = Cue{pattern: `(?:\b(?:no|not|never|previously|replace[sd]?|instead of|in place of|rather than)|` + not + ` ` + takeUp + `)(?: the old)?` + marks + `$`}
	EndsPhrase = Cue{pattern: `^` + marks + `(?:` + kinds + marks + `)?(?:$|[.,;:()|/—–]|(?:and|or|nor|but|so|as|with|by|to|for|in|on|at|any ?more|here|now|yet|which|since|because|when|if|use|call)\b)`}
	// AtRunTime undoes DisownedAfter: "X is dropped when the session ends".
	AtRunTime    = Cue{pattern: `^\s+(?:when|whenever|once|if|unless|while|as soon as|at the|on each|(?:after|by) (?:a|the next|each))\b`}
	FormerColumn = Cue{pattern: `^(?:old|before|was|former|previous|removed|legacy|wrong|don't|instead of)\b`}
	// Counterexample is looked for in a block's comments and the line before it.
	Counterexample = Cue{pattern: `[❌✗✘🚫⛔]|\b(?:refus\w+|reject(?:s|ed)|wrong|bad|invalid|incorrect|avoid|never|don['’]t|do not|fails?|(?:not|n['’]t) load)\b`}
	// Dismissed says of a set-up step that it is not needed, or only on old builds.
	Dismissed = Cue{pattern: `\b(?:no longer|any ?more|(?:not|\w+n['’]t) (?:be )?(?:need|require|necessary|have to|exist)\w*|no need|needs? no|no flag|obsolete|retired|unnecessary|redundant|harmless|` +
		`(?:older|earlier|old|previous|pre-?release|early[\s-]access|preview) (?:builds?|versions?|releases?|clis?|claude code)|(?:was|were) (?:needed|required)|` +
		`(?:remove|delete|drop|unset) (?:it|the (?:flag|variable|line)))\b|nicht mehr|ältere|ya no|não (?:é|precisa) mais|plus (?:nécessaire|besoin)|больше не|不再|不需要|无需|無需|旧版|舊版|不要(?:です|に|。)|必要(?:は)?(?:ありません|ない)|以前の|더 이상|필요 ?없`}
	// Ignored dismisses a step too, but for Unless: "the mod is ignored unless X is set".
	Ignored = Cue{pattern: `\b(?:(?:is|are|be|now|gets?|simply|silently) ignored|ignores|does nothing|no effect|(?:on|enabled|load) by default)\b|[(|:—]\s*ignored\b`}
	Unless  = Cue{pattern: `\b(?:unless|without|until|otherwise|if (?:\w+ ){0,4}(?:not|off|unset|missing))\b|` + not + ` (?:\w+ )?(?:on|enabled|load) by default`}
	// UsedTo tells a behaviour as history.
	UsedTo = Cue{pattern: `\b(?:used to|no longer|any ?more|formerly|previously|originally|at first|back then|(?:older|earlier) (?:builds?|versions?|releases?))\b`}
)

// That a name may be meant as a thing of the past. These lower a finding's severity.
var (
	OldBefore = Cue{pattern: `\b(?:old|older|legacy|earlier|previous|original|early)` + marks + `$`}
	// OfAMove is earlier in the clause: "we dropped our use of X".
	OfAMove = Cue{pattern: `\b(?:dropped|removed|stopped|migrated|moved off|got rid)\b[^.,;|]*$`}
	// PastTense after OldBefore leaves no doubt: "the old X took a path".
	PastTense = Cue{pattern: `^` + marks + `(?:` + kinds + ` )?(?:was|were|had|did|took|gave|drew|wrote|ran|made|\w{3,}ed)\b`}
	// StillWorks takes the doubt away again.
	StillWorks = Cue{pattern: `\bstill (?:works?|runs?|exists?|(?:is )?(?:there|available|supported|fine))\b|\bworks fine\b|\bbut works\b`}
)

// What a version beside a name means.
var (
	// A version that is open-ended promises the present.
	OpenBefore = Cue{pattern: `(?:(?:^|[,(;|:]|available|works?|exists?)\s*from|\b(?:since|needs?|requires?|starting (?:with|in|at)|at least|minimum|seit|ab|desde|depuis)|>=|≥)[\s:*_` + "`" + `]*` + product}
	OpenAfter  = Cue{pattern: `^` + marks + `(?:\+|,? ?\(?(?:or|and) (?:later|newer|higher|above|up)\b|onwards?\b|oder (?:neuer|höher)|以降|以上|及以上|或更|이상)`}
	// A version that something was tested on dates nothing: it may have changed since.
	TestedColumn = Cue{words: []string{"tested", "verified", "checked"}}
	TestedAbroad = Cue{pattern: `getestet|geprüft|testé|vérifié|probado|testado|verificado|провер|動作確認|検証|测试|測試|验证|테스트`}
	SinceColumn  = Cue{pattern: `^(?:since|added|introduced|new in|available (?:since|from)|first)`}
	NeedsColumn  = Cue{pattern: `^(?:needs|requires|min)`}
	// ChangeHeading passes its version down to its section.
	ChangeHeading = Cue{pattern: `^\W*(?:claude code )?v?\d|\b(?:before|until|migrat|upgrad|chang|remov|renam|new in|older|earlier)`}
)

// When a member came or went. The first four end just before a version.
var (
	AddedIn    = Cue{pattern: `\b(?:(?:added|introduced|new|arrived|landed|appeared|shipped) (?:in|with)|(?:available|present|exists?|existed) (?:since|from|as of)|added|since)[\s:*_` + "`" + `]*` + product}
	RemovedIn  = Cue{pattern: `\b(?:removed|dropped) in` + marks + product}
	Needs      = Cue{pattern: `\b(?:needs?|requires?)` + marks + product}
	Bracketed  = Cue{pattern: `\(` + product}
	JustLinked = Cue{pattern: `^` + marks + `(?:` + kinds + `)?[\s(,:|*_—–-]*(?:(?:which|was|were|is|are|has|have|been|first|only)\s+)*$`}
	PartOf     = Cue{pattern: `\b(?:of|to|for|on|in|from|by|with)(?: the| an?)?` + marks + `$`}
	BelongsTo  = Cue{pattern: `^` + marks + `(?:` + kinds + ` )?(?:of|on|in|for)(?: the)?` + marks + `$`}
	ClauseEnd  = Cue{pattern: `^` + marks + `(?:$|[.;)|])`}
	AddsAfter  = Cue{pattern: `^` + marks + `(?:added|adds|introduced|introduces)(?: the)?` + marks + `$`}
	OfALoss    = Cue{words: []string{"remov", "gone", "no longer", "renam", "replac", "instead", "not ", "ignor"}}
)

// negations are parts of words, one of which each of the next cues needs.
var negations = []string{"no", "n't", "n’t", "never", "neither", "lack", "missing", "kein", "nicht", "pas de", "没", "沒", "ない", "ません", "不存在"}

// That something does not exist.
var (
	// NoSuch and DoesNotExist can only be about the API.
	NoSuch       = Cue{words: negations, pattern: `\b(?:there(?: is|['’]s| are)(?: still| currently)? no|there (?:is|are)` + not + ` an?y?|no such|gibt (?:es )?kein\w*|no (?:hay|existe)|pas de)(?: ` + kinds + `)?(?: (?:as|called|named))?` + earlier + marks + `$`}
	DoesNotExist = Cue{words: negations, pattern: `^` + marks + others + `(?:` + kinds + ` )?(?:(?:does|do)` + not + `(?: yet)? exist|(?:is|are)` + not + ` (?:yet )?(?:an? (?:real )?` + kinds + `|(?:available|exposed|implemented|supported)(?: yet|\s*[.,;|]|\s*$)|in the api|part of)|` +
		`(?:is|are) missing(?: from|[.,;])|gibt es nicht|existiert nicht|は(?:まだ)?(?:存在しません|存在しない|ありません)|不存在)`}
	// HasNo may also be about one occasion, or about the author's own mod.
	HasNo = Cue{words: negations, pattern: `(?:\b(?:(?:has|have|carries|carry|takes?|offers?|exposes?|provides?|gives?|gets?|accepts?)(?: you)? no|lacks?(?: an?)?|(?:(?:does|do)` + not + `|never) (?:have|has|carry|carries|take|offer|expose|provide|include|accept|support)s?(?: an?y?)?|can(?:not|['’]t))|` +
		`(?:^|[|:;(—–-])` + marks + `(?:no|neither)|没有|沒有)(?: ` + kinds + `)?` + earlier + marks + `$`}
	// NoField denies a field in plain words. "With no timeout option, it…" is about one call, and so is "pass no…".
	NoField = Cue{words: []string{"option", "field", "param", "argument", "prop"}, pattern: `(?:\b(?:has|have|takes?|accepts?|offers?|exposes?|carries|there(?: is|['’]s| are))(?: still| currently)? no|` +
		`, with no|[|;:(—–]\s*no) (?:[a-z]+(?:,? n?or |, |/))*[a-z]+ (?:option|field|parameter|param|argument|prop)s?\b`}
	ArgumentLast = Cue{pattern: `(?:option|parameter|param|argument)s?$`}
	ExistsAfter  = Cue{pattern: `^` + marks + `(?:` + kinds + ` )?exists?\b`}
	NounAfter    = Cue{pattern: `^` + marks + `(?:noun|namespace)\b`}
	OneOccasion  = Cue{pattern: `\b(?:when|whenever|if|unless|while|whose|that|which|main|some|case)\b`}
	OwnMod       = Cue{pattern: `\b(?:(?:this|the|my|our) (?:mod|plugin)|we|i)\b[^.;]*$|\b(?:uses|calls|hooks|makes|needs)\b[^.;]*$`}
	// NoCell is the whole of a cell that says no.
	NoCell = Cue{pattern: `^` + marks + `(?:(?:no|none|n/a|never|not \w+|nein|non|não|нет)\b.*|[-–—✗✘✕✖❌×🚫⛔].?|なし|否|不支持|:x:)` + marks + `$`}
)

// What a method gives. Gives comes after its name and parameters, and TypeEnds after the type.
var (
	Gives = Cue{pattern: `^` + marks + `(?:=>|:|->|→|(?:(?:always|now|just|still) )?(?:returns|resolves(?: to| with)?|gives)(?: an?\b)?(?: plain)?)` + marks}
	// GivesWord spares most names the pattern.
	GivesWord = Cue{words: []string{"=>", "->", "→", "returns", "resolves", "gives"}}
	TypeEnds  = Cue{pattern: "^>?(?:[`*]+\\s*(?:$|[|.;(—–-])|\\s*(?:$|[.;]|//))"}
)

// On which surfaces an element is. These stand before or after the surfaces' names.
var (
	OnlyOn    = Cue{pattern: `\b(?:only|nur|solo|seulement)(?:\s+(?:on|in|im|for|by|be|the|an?|available|supported|exists?|works?|draws?|drawn|renders?))*` + marks + `$|仅(?:限|在)?\s*$`}
	OnlyAfter = Cue{pattern: `^` + marks + `(?:['’]s )?(?:(?:surfaces?|apps?) )?(?:-?only\b|alone\b|のみ|専用)`}
	NotOn     = Cue{pattern: `(?:\b(?:not|never|except|but|unavailable|unsupported|missing|absent|refused|nothing)|n['’]t)(?:\s+(?:on|in|for|from|by|the|yet|available|supported|exist|work|draws?|drawn|renders?|be used))+` + marks + `$|\bexcept` + marks + `$`}
	// AddsNext is as in "the terminal adds Raster".
	AddsNext  = Cue{words: []string{"add", "also"}, pattern: `^` + marks + `(?:(?:surface|table) )?(?:adds|also (?:has|gets|offers))\b`}
	LacksNext = Cue{pattern: `^` + marks + `(?:(?:surfaces?|apps?|table) )?(?:(?:has|have|gets?|draws?|offers?|(?:,\s*)?there (?:is|are)) (?:no|neither)|lacks?|(?:does|do)` + not + `|can(?:not|['’]t)|refuses?)\b`}
)

// Whether a list or a count is meant as the whole.
var (
	SomeBefore = Cue{pattern: `(?:\b(?:such as|e\.g|for (?:example|instance)|includes?|including|like|among|some of|examples?|mainly|mostly|usually|common(?:ly)?|typical(?:ly)?|most useful|at least|z\. ?b|par ex[e]mple|por e[jx]emplo|` +
		`(?:this|the|my|our) (?:mod|plugin) (?:only )?(?:uses|calls|hooks|needs|handles)|(?:we|i|it) (?:only )?(?:uses?|calls?|hooks?))\b|例えば|例如|比如|например)[^.;|]*$`}
	SomeAfter    = Cue{pattern: `^` + marks + `(?:\(\))?[,/|、\s\\]*` + marks + `(?:\.\.\.|…|etc\b|usw\b|(?:and|or|among|plus) (?:\w+ ){0,2}(?:more|others?|so on)\b|for example|(?:` + kinds + ` )?also\b|など|等|등)`}
	SomeTitle    = Cue{pattern: `\b(?:some|examples?|common|useful|selected|partial|main|used|uses)\b|主な|主要|常用`}
	WholeList    = Cue{pattern: `(?:\b(?:either|one of|only|just|exactly|is|are|be|has|offers)|[:=：])` + marks + `$`}
	ResultBefore = Cue{pattern: `(?:\b(?:returns|resolves(?: to| with)?|gives|carries)|→|->|=>)` + marks + `$`}
	SoleBefore   = Cue{pattern: `\b(?:only|just|single|one|sole)(?: (?:has|offers|method|verb|call|is))*[\s:,]*` + marks + `$`}
	WhenBefore   = Cue{pattern: `\b(?:when|whenever|if|unless|while)\b[^.;,|]*$`}
	WholeCount   = Cue{pattern: `(?:\b(?:the|all|its|has|have|are|of|offers|exposes|defines|declares|provides|raises|lists|only|exactly)|^|[:(|])` + marks + `$`}
	RoughCount   = Cue{pattern: `(?:\b(?:over|about|around|roughly|nearly|some|than|least|most|up to|first|last|next|other|remaining|these|those|top|uses?|hooks?|calls?|adds?|added|gained)|[~≈+<>])` + marks + `$`}
	// Thousands are the spellings that people use and the declarations do not: 10k, 10 000.
	Thousands = Cue{pattern: `^\d{1,3}(?:k|(?:[\s\x{a0}\x{2009}\x{202f}]\d00)+)\b`}
	// Bound makes a number beside a member its limit.
	Bound = Cue{pattern: `\b(?:limit|cap|max|most|up to|over|under|than|exceed|budget|time[sd]? ?out|default|within|beyond|past|truncat|cut|allow|gets?|has|holds?|takes?|accepts?)`}
)

// Parts of a doc that record the past.
var (
	ChangelogName = Cue{pattern: `(?:^|/)(?:(?:[\w-]+[._-])?change-?_? ?logs?(?:[._-][^/]*)?|release[\s_-]?notes?[^/]*)(?:\.\w+)?$|(?:^|/)(?:changelogs?|\.changeset|release[_-]notes)/[^/]*$`}
	// A file with a LogName is a changelog only if it has a LogEntry as a heading.
	LogName          = Cue{pattern: `(?:^|/)(?:changes|history|news|releases)(?:\.\w+)?$`}
	LogEntry         = Cue{pattern: `^\W*(?:(?:version|release|[\w-]+) )?v?\d+[.-]\d+|^\W*unreleased`}
	ChangelogHeading = Cue{pattern: `^\W*(?:change ?log|release notes|(?:version|release|revision) history)\W*$`}
)

// IsConjunction takes a word that joins the last two names of a list.
func IsConjunction(word string) bool {
	switch word {
	case "and", "or", "nor", "plus", "und", "oder", "sowie", "et", "ou", "y", "o", "e", "ve", "veya":
		return true
	}
	return false
}

// WideConjunctions do that in other scripts. Of two that start alike, the longer is first.
var WideConjunctions = []string{"или", "и", "或者", "或", "以及", "和", "与", "與", "及", "または", "および", "と", "や", "か", "및", "또는", "와", "과", "、", "，", "・", "·", "／", "•"}

// Numbers are the words for a count.
var (
	Units = []string{"zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
		"eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"}
	Tens = []string{2: "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"}
)

// CountFillers may stand between a number and what it counts.
var CountFillers = []string{"render", "rendering", "hook", "hookable", "settings", "engine", "core", "built-in", "different", "distinct", "named", "possible", "top-level", "api", "jsx", "$"}

// IsNegation takes a word in lower case. The t is that of "don't".
func IsNegation(word string) bool {
	switch word {
	case "no", "not", "t", "never", "cannot", "nor", "neither", "none", "without", "lack", "lacks", "missing", "kein", "keine", "keinen", "nicht", "pas":
		return true
	}
	return false
}

// MayBeNumber turns most words away before Units and Tens are searched.
func MayBeNumber(word string) bool {
	switch word[:min(len(word), 3)] {
	case "two", "thr", "fou", "fiv", "six", "sev", "eig", "nin", "ten", "ele", "twe", "thi", "fif", "for":
		return true
	}
	return false
}
