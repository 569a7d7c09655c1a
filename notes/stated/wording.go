package stated

import (
	"net/url"
	"slices"
	"strings"
	"unicode"

	"moddrift/internal/lazy"
	"moddrift/surface"
)

// How much text around a number can bear on it, in bytes.
const (
	widthBefore = 100
	widthAfter  = 32
)

func set(words string) map[string]bool {
	members := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		members[word] = true
	}
	return members
}

var (
	productWords = set("claude claudecode cc engine")
	// fillers may stand between a cue and its number. Any other word there is
	// taken for another product's name.
	fillers      = set("v ver version versions code cli build builds release releases on with against for in at under using the of as to and or is desktop app anthropic ai b strong td")
	testedWords  = set("tested retested verified written checked validated built confirmed reviewed developed compatibility")
	minimumWords = set("needs need requires require required requirement requirements minimum min least ≥ engines")
	// linkingWords may precede a number that only its suffix makes a minimum.
	linkingWords = set("from since use install have run runs works supports compatible only need needs")
	denials      = set("not never t yet")
)

var (
	openEnd   = lazy.Regexp("(?i)^[*_`\\])]{0,3}(?:\\+(?:[^0-9a-z]|$)|%2B|[\\s,(]+(?:or|and)\\s+(?:later|newer|higher|above|up|greater)\\b|\\s+onwards?\\b)")
	listGap   = lazy.Regexp("(?i)^[*_`\"']*(?: ?\\([^()\n]*\\))?(?:,? (?:and|to|through|&) |, ?| ?[-–/] ?|\r?\n\\s+- )[*_`\"']*v?$")
	camelHump = lazy.Regexp(`([a-z])([A-Z])`)
	atLeast   = strings.NewReplacer(">=", " ≥ ", "&gt;=", " ≥ ", "&ge;", " ≥ ", "≥", " ≥ ")
)

func isOpenEnded(after string) bool {
	return openEnd().MatchString(after[:min(len(after), widthAfter)])
}

// isOfAnother takes what follows the number in "2.1.300 of the vendor driver".
func isOfAnother(after string) bool {
	after, isOf := strings.CutPrefix(strings.TrimLeft(after[:min(len(after), widthAfter)], "*_` \r\n"), "of ")
	return isOf && !slices.ContainsFunc(wordsOf(after), func(word string) bool { return productWords[word] })
}

func continuesList(gap string) bool { return len(gap) < widthAfter && listGap().MatchString(gap) }

// lead is the words that lead up to a number, nearest first.
type lead struct {
	words []string
	// onLine is how many of them are on the number's line.
	onLine  int
	isBadge bool
}

func leadOf(text string, number Number) lead {
	before := text[max(0, number.Start-widthBefore):number.Start]
	for _, stop := range []string{". ", ".\n", ".\r", "; ", "\n\n", "\n\r\n", "|\n", "|\r"} {
		if at := strings.LastIndex(before, stop); at >= 0 {
			before = before[at+len(stop):]
		}
	}
	_, badge, isBadge := strings.Cut(before[strings.LastIndexAny(before, " \n(")+1:], "/badge/")
	if decoded, err := url.PathUnescape(badge); isBadge && err == nil {
		before = decoded
	}
	l := lead{words: wordsOf(before), isBadge: isBadge}
	l.onLine = len(wordsOf(before[strings.LastIndexByte(before, '\n')+1:]))
	slices.Reverse(l.words)
	return l
}

func wordsOf(text string) []string {
	text = strings.ToLower(camelHump().ReplaceAllString(atLeast.Replace(text), "$1 $2"))
	return strings.FieldsFunc(text, func(r rune) bool { return r != '≥' && !isEnglishLetter(r) })
}

func isEnglishLetter(r rune) bool { return r <= unicode.MaxASCII && unicode.IsLetter(r) }

// cue finds the nearest word that is not filler, and whether Claude Code is named on the way.
func (l lead) cue() (at int, isNamed, isAtLeast bool) {
	for ; at < len(l.words); at++ {
		switch word := l.words[at]; {
		case productWords[word]:
			isNamed = true
		case word == "≥":
			isAtLeast = true
		case !fillers[word]:
			return at, isNamed, isAtLeast
		}
	}
	return at, isNamed, isAtLeast
}

// classify fills in what the words around a number state, if anything.
func classify(text string, number Number, statement *Statement) bool {
	l := leadOf(text, number)
	at, isNamed, isAtLeast := l.cue()
	word := ""
	if at < len(l.words) {
		word = l.words[at]
	}
	if (word == "current" || word == "accurate") && at > 0 && l.words[at-1] == "as" {
		word = "verified"
	}
	isCue := testedWords[word] || minimumWords[word]
	// In "Node >= N" the word is another product, but in "works with N+" it is not.
	isOthers := at < l.onLine && !isCue && !linkingWords[word] && !slices.ContainsFunc(l.words[:at], isPreposition)
	if !isNamed && (isOthers || isOfAnother(text[number.End():]) || !CouldBeRelease(number.Version)) {
		return false
	}
	if isNamed && !isCue {
		// As in "tested on macOS with Claude Code N".
		if far := slices.IndexFunc(l.words[:l.onLine], func(word string) bool { return word == "tested" || word == "verified" }); far >= 0 {
			at, word = far, l.words[far]
		}
	}
	statement.IsLabel = l.onLine <= at+2
	switch {
	case isAtLeast || isOpenEnded(text[number.End():]) || minimumWords[word]:
		statement.Kind = Minimum
		return true
	case testedWords[word]:
		isDenied := slices.ContainsFunc(l.words[at+1:min(len(l.words), at+3)], func(word string) bool { return denials[word] })
		return !isDenied && (word != "built" && word != "written" || at > 0 && l.words[at-1] != "in")
	}
	return l.isBadge && isNamed
}

func isPreposition(word string) bool {
	return word == "on" || word == "with" || word == "in" || word == "to" || word == "for"
}

// CouldBeRelease reports whether a version is late enough to be a release with mods.
func CouldBeRelease(version string) bool {
	return surface.CompareVersions(version, surface.FirstDeclared) >= 0
}

// IsAnotherProducts reports whether the word just before a number is a name, and
// not Claude Code's, as in "Bun 2.4.0".
func IsAnotherProducts(text string, number Number) bool {
	before := strings.TrimRight(text[max(0, number.Start-widthAfter):number.Start], " v@*`")
	word := before[len(strings.TrimRightFunc(before, isEnglishLetter)):]
	rest := strings.TrimRight(before[:len(before)-len(word)], " ")
	isMidSentence := rest != "" && isEnglishLetter(rune(rest[len(rest)-1]))
	lower := strings.ToLower(word)
	return isMidSentence && word != lower && !productWords[lower] && !fillers[lower]
}
