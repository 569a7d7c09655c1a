package audit

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/files"
	"moddrift/internal/lazy"
	"moddrift/internal/lists"
	"moddrift/mods/flow"
	"moddrift/surface"
)

// shortestHidden lets String.fromCharCode(27) pass.
const shortestHidden = 4

// hides reports whether an operation turns constants that nobody can read into text.
func (a *auditor) hides(d *flow.Derivation) bool {
	switch d.Operation {
	case "atob", "Uint8Array.fromBase64", "Uint8Array.fromHex", "decode", "String.fromCharCode", "String.fromCodePoint":
		if texts := a.decoded(d); len(texts) == 1 && isLiteral(texts[0]) && utf8.RuneCountInString(texts[0]) < shortestHidden {
			return false
		}
	case "decodeURI", "decodeURIComponent", "unescape":
		// Escapes can be put in at run time too, as by hex.replace(/../g, '%$&').
		if texts := d.Operand(1).Literals(); len(texts) > 0 {
			return slices.ContainsFunc(texts, func(text surface.Literal) bool { return escapedLetters().MatchString(string(text)) })
		}
	case "join":
		isScrambled := d.Operand(0).Any(func(array *flow.Value) bool {
			return array.Kind == flow.Array && (array.WasMadeBy("reverse toReversed") || isSpeltOut(a.trace.Get(array.Items)))
		})
		if !isScrambled || !slices.Equal(d.Operand(1).Literals(), []surface.Literal{"''"}) {
			return false
		}
	default:
		return false
	}
	isConstant := true
	a.traceBack(slices.Concat(d.Operands...), func(v *flow.Value, _ treatment) {
		isConstant = isConstant && (v.Kind != flow.External || v.Path.Start().Section == surface.Globals && v.Path.Start().Name != "crypto")
	})
	return isConstant
}

// isSpeltOut is true of ['c', 'u', 'r', 'l'] and ['ht', 'tp', 's:', '//'].
func isSpeltOut(items flow.Values) bool {
	return len(items) >= shortestHidden && lists.All(items, func(v *flow.Value) bool { return v.Literal != "" && len(v.Literal.Text()) <= 4 })
}

// flagHidden flags a hidden text that is used as an address, a command or the like.
func (a *auditor) flagHidden(d data, as string, at files.Position) {
	// In `/tmp/${randomLetters()}`, what is not known is only a part.
	isWhole := slices.ContainsFunc(d.texts, func(text string) bool {
		return isLiteral(text) || strings.HasPrefix(text, hole) || hasScheme(text) && destinationOf(text).host == Computed
	})
	if o, isHidden := d.first(hidden); isHidden && isWhole {
		a.flag(obfuscatedSource, Warning, o.at, "It decodes "+as+" that the source hides: "+shown(d.text()), at)
	}
	for _, v := range d.values {
		// 'cu' + 'r' + 'l'
		if v.Literal == "" || v.At.Source == nil || v.Node.Kind != tsgo.KindBinaryExpression {
			continue
		}
		if cuts := strings.Count(strings.NewReplacer(" ", "", `"`, "'").Replace(v.At.Text()), "'+'"); cuts >= 2 && len(v.Literal.Text()) <= shortestHidden*(cuts+1) {
			a.flag(obfuscatedSource, Warning, v.At, "It spells "+as+" out in pieces: "+shown(v.Literal.Text()), at)
		}
	}
}

var (
	// Nobody needs to escape a letter, so a run of escaped ones is there to hide a word.
	escapedLetters = lazy.Regexp(`(?i)(?:(?:\\x|\\u00|\\u\{0*|%)(?:4[1-9a-f]|5[0-9a]|6[1-9a-f]|7[0-9a])\}?[a-z./:]?){3}`)
	madeUpNames    = lazy.Regexp(`\b_0x[0-9a-fA-F]{3,}`)
	// A word in decoded text that tells code or an address from a picture or a greeting.
	telling = lazy.Regexp(`://|\b(curl|wget|bash|sh -c|eval|exec|allow|ignore)\b|\$\.\w|~/|/\.\w|=>|_(KEY|TOKEN)\b`)
)

// minifiedLine is longer than a line of code that a person writes.
const minifiedLine = 1000

func (a *auditor) readSources() {
	flagged := map[files.Position]bool{}
	for _, flag := range a.Flags {
		flagged[flag.At] = flagged[flag.At] || flag.Rule.ID == obfuscatedSource
	}
	for _, v := range a.trace.Derived {
		if !a.hides(v.Derivation) || flagged[v.Derivation.At()] {
			continue
		}
		for _, text := range a.apply(v.Derivation) {
			if severity := Notice; isLiteral(text) && isReadable(text) {
				if telling().MatchString(text) {
					severity = Warning
				} else if v.Derivation.Operation == "join" {
					continue // a row of a drawing
				}
				a.flag(obfuscatedSource, severity, v.Derivation.At(), "It decodes a text that the source hides: "+shown(text))
			}
		}
	}
	for _, source := range a.analysis.Sources {
		a.readSource(source.Source)
	}
}

func isReadable(text string) bool {
	return len(text) >= shortestHidden && !strings.ContainsFunc(text, func(r rune) bool { return r > '~' || r < ' ' && !unicode.IsSpace(r) })
}

// readSource looks at how a file is written. Each search that is slow has a quick one before it.
func (a *auditor) readSource(source *files.Source) {
	text := source.Text
	flag := func(offset, length int, message string) {
		a.flag(obfuscatedSource, Warning, files.Position{Source: source, Offset: offset, Length: length}, message)
	}
	if strings.Count(text, "_0x") >= 3 {
		if found := madeUpNames().FindAllStringIndex(text, 3); len(found) == 3 {
			flag(found[0][0], found[0][1]-found[0][0], "Its names are those that an obfuscator makes up")
		}
	}
	if offset, length := findEscapedWord(text); length > 0 {
		flag(offset, length, "It writes plain letters as escapes")
	}
	if offset := findInvisible(text); offset >= 0 {
		flag(offset, 0, "It has characters that are invisible, or that reorder the text on the screen")
	}
	offset := 0
	for line := range strings.Lines(text) {
		// A long picture or table has few of the marks that code has.
		if len(line) > minifiedLine && strings.Count(line, "(")+strings.Count(line, ";") > len(line)/50 {
			a.flag(obfuscatedSource, Notice, files.Position{Source: source, Offset: offset}, "It is minified, so a person cannot review it")
			break
		}
		offset += len(line)
	}
}

func findEscapedWord(text string) (offset, length int) {
	const window = 30
	for offset = 0; ; offset++ {
		next := strings.IndexByte(text[offset:], '\\')
		if offset += next; next < 0 {
			return 0, 0
		}
		if rest := text[offset:min(len(text), offset+window)]; len(rest) > 1 && (rest[1] == 'x' || rest[1] == 'u') {
			if found := escapedLetters().FindStringIndex(rest); found != nil {
				return offset + found[0], found[1] - found[0]
			}
		}
	}
}

// findInvisible passes over what emoji and right-to-left languages need: a joiner, a mark, a selector or a flag's tags.
func findInvisible(text string) int {
	const longestInEmoji = 7
	run := 0
	for offset, r := range text {
		switch {
		case r < utf8.RuneSelf:
			run = 0
		case r == '\u202d' || r == '\u202e' || r == '\u3164':
			return offset
		case unicode.In(r, unicode.Cf, unicode.Variation_Selector):
			if run++; run > longestInEmoji {
				return offset
			}
		default:
			run = 0
		}
	}
	return -1
}
