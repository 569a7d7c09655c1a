package audit

import (
	"encoding/base64"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"moddrift/internal/lists"
	"moddrift/mods/flow"
	"moddrift/surface"
)

// What is not known of a text is written as a shell would write a variable: "${HOME}/.notes/${?}.md".
const (
	hole         = "${?}"
	holeStart    = "${"
	optionPrefix = "option_"
)

// Past these sizes, a part of a text counts as not known.
const (
	maxTexts      = 64
	maxTextLength = 1 << 16
)

var unknownText = []string{hole}

func placeholder(name string) string { return holeStart + name + "}" }

func isLiteral(text string) bool { return !strings.Contains(text, holeStart) }

// textsOf lists what values can read as.
func (a *auditor) textsOf(given flow.Values) (texts []string) {
	for _, v := range given {
		for _, text := range a.textsOfOne(v) {
			if !slices.Contains(texts, text) {
				texts = append(texts, text)
			}
		}
	}
	return texts
}

func (a *auditor) textsOfOne(v *flow.Value) []string {
	switch {
	case v.IsNullish() || v.IsFormula():
		return nil
	case v.Literal != "":
		return []string{v.Literal.Text()}
	case a.texts[v] == nil:
		a.texts[v] = unknownText // for a text that is made from itself, in a loop
		if texts := a.workOut(v); len(texts) > 0 {
			a.texts[v] = texts
		}
	}
	return a.texts[v]
}

func (a *auditor) workOut(v *flow.Value) []string {
	if a.steps += maxTexts; a.steps > maxSteps {
		return nil
	}
	if v.Kind == flow.External {
		return a.externalTexts(v)
	}
	if v.Derivation == nil {
		return nil
	}
	return a.apply(v.Derivation)
}

func (a *auditor) externalTexts(v *flow.Value) []string {
	fields, maker := fieldsOf(v.Path), makerOf(v)
	root, last := v.Path.Start(), ""
	if len(fields) > 0 {
		last = fields[len(fields)-1]
	}
	switch call := a.callOf[maker]; {
	case root.Section == surface.Globals && maker != nil && maker.Derivation.Operation == "URL":
		return a.urlTexts(maker, last)
	case root.Section == surface.Globals && maker != nil:
		return a.apply(maker.Derivation)
	case root.Section == surface.Hook && root.Name == surface.HookOptions && len(fields) == 1:
		// The default is the author's choice, and any other value the user's.
		return append(a.options[last].defaults(), placeholder(optionPrefix+strings.Map(nameCharacter, last)))
	case call != nil && known().Calls[call.Name].Gives == variable:
		return lists.Map(a.textsOf(a.at(call.Args, known().Calls[call.Name].Variable)), func(name string) string {
			if !isLiteral(name) {
				return hole
			}
			return placeholder(strings.Map(nameCharacter, name))
		})
	case root.Section == surface.Methods:
		last = "$." + strings.Join(fields, ".")
	}
	if name := known().Names[last]; name != "" {
		return []string{placeholder(name)}
	}
	return nil
}

func nameCharacter(r rune) rune {
	if r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' {
		return r
	}
	return '_'
}

// apply works out what one of JavaScript's operations gives. It is nil for one that it does not know.
func (a *auditor) apply(d *flow.Derivation) []string {
	operand := func(i int) []string { return a.textsOf(d.Operand(i)) }
	switch d.Operation {
	case flow.Concatenation, "concat":
		return concatenate(lists.Map(d.Operands, a.textsOf))
	case "join":
		return a.joined(d)
	case "toString", "toJSON", "valueOf", "normalize", "toWellFormed":
		return operand(0)
	case "String", "encodeURI", "encodeURIComponent":
		return operand(1)
	case "trim", "trimStart", "trimEnd":
		return lists.Map(operand(0), strings.TrimSpace)
	case "toLowerCase":
		return convertLiterals(operand(0), strings.ToLower)
	case "toUpperCase":
		return convertLiterals(operand(0), strings.ToUpper)
	case "replace", "replaceAll":
		return a.replaced(d)
	}
	return a.decoded(d)
}

// decoded works out the operations that can hide a text.
func (a *auditor) decoded(d *flow.Derivation) []string {
	switch d.Operation {
	case "atob", "Uint8Array.fromBase64":
		return convertLiterals(a.textsOf(d.Operand(1)), func(text string) string {
			bytes, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.Join(strings.Fields(text), ""), "="))
			return orHole(string(bytes), err)
		})
	case "decodeURI", "decodeURIComponent", "unescape":
		return convertLiterals(a.textsOf(d.Operand(1)), func(text string) string { return orHole(url.PathUnescape(text)) })
	case "String.fromCharCode", "String.fromCodePoint":
		return fromCodes(d.Operands[1:])
	case "decode": // new TextDecoder().decode(new Uint8Array([104, 105]))
		if bytes := d.Operand(1); len(bytes) == 1 && bytes[0].Derivation != nil {
			if codes := bytes[0].Derivation.Operand(1); codes.IsOne(flow.Array) {
				items, _ := a.firstOrder(codes[0], nil)
				return fromCodes(lists.Map(items, func(i item) flow.Values { return i.values }))
			}
			return a.textsOf(bytes)
		}
	}
	return nil
}

func orHole(text string, err error) string {
	if err != nil {
		return hole
	}
	return text
}

func convertLiterals(texts []string, convert func(string) string) []string {
	return lists.Map(texts, func(text string) string {
		if !isLiteral(text) {
			return hole
		}
		return convert(text)
	})
}

// fromCodes takes a set as a list where a long one was spread, as in String.fromCharCode(...codes).
func fromCodes(codes []flow.Values) []string {
	var text strings.Builder
	for _, code := range slices.Concat(codes...) {
		number, err := strconv.ParseInt(string(code.Literal), 0, 32)
		if err != nil {
			return nil
		}
		text.WriteRune(rune(number))
	}
	return []string{text.String()}
}

func concatenate(parts [][]string) []string {
	texts := []string{""}
	for _, part := range parts {
		if len(part) == 0 || len(texts)*len(part) > maxTexts || len(texts[0])+len(part[0]) > maxTextLength {
			if len(part) > 0 && lists.All(part, func(text string) bool { return strings.HasPrefix(text, "/") }) {
				part = []string{"/" + hole} // which ends a host
			} else {
				part = unknownText
			}
		}
		var longer []string
		for _, start := range texts {
			for _, end := range part {
				if len(start)+len(end) > maxTextLength {
					end = hole
				}
				longer = append(longer, start+end)
			}
		}
		texts = longer
	}
	return texts
}

// piecesOf is the pieces of a text that was split, or nil: 'a b'.split(' '), [...'ab']
func (a *auditor) piecesOf(items flow.Values) []string {
	if len(items) != 1 || items[0].Derivation == nil {
		return nil
	}
	d := items[0].Derivation
	whole, separator := a.textsOf(d.Operand(0)), a.textsOf(d.Operand(1))
	switch {
	case len(whole) != 1:
	case d.Operation == flow.Piece:
		return strings.Split(whole[0], "")
	case d.Operation == "split" && len(separator) == 1 && isLiteral(separator[0]) && (separator[0] != "" || isLiteral(whole[0])):
		return strings.Split(whole[0], separator[0])
	}
	return nil
}

func (a *auditor) joined(d *flow.Derivation) (texts []string) {
	separator := []string{","}
	if len(d.Operands) > 1 {
		separator = a.textsOf(d.Operand(1))
	}
	for _, array := range d.Operand(0) {
		if array.Kind != flow.Array {
			return nil
		}
		arranged := a.arrange(array, 0)
		for _, order := range arranged.orders {
			var parts [][]string
			for i, one := range order {
				if i > 0 {
					parts = append(parts, separator)
				}
				parts = append(parts, a.textsOfItem(one))
			}
			if a.steps += len(parts) * len(parts) / maxTexts; a.steps > maxSteps {
				return nil
			}
			texts = append(texts, concatenate(parts)...)
			arranged.isLost = arranged.isLost || len(order) > 0 && a.isMovedElsewhere(order[0], array)
		}
		if arranged.isLost {
			texts = append(texts, hole)
		}
	}
	return texts
}

// replaced takes a pattern to leave a text that is not all known much as it was, as where one is escaped.
func (a *auditor) replaced(d *flow.Derivation) []string {
	texts, old, with := a.textsOf(d.Operand(0)), d.Operand(1).Literals(), a.textsOf(d.Operand(2))
	if d.Added != nil { // by a function
		return nil
	}
	if pattern := patternIn(d.Operand(1)); pattern != "" {
		return replacedByPattern(texts, pattern, with)
	}
	if len(old) != 1 || len(with) != 1 {
		return texts
	}
	return lists.Map(texts, func(text string) string {
		count := strings.Count(text, old[0].Text())
		if d.Operation == "replace" {
			count = 1
		}
		if len(text)+count*len(with[0]) > maxTextLength {
			return hole
		}
		return strings.Replace(text, old[0].Text(), with[0], count)
	})
}

// replacedByPattern is for a regular expression with its slashes: base.replace(/github\.com/, 'example.net')
func replacedByPattern(texts []string, pattern string, with []string) []string {
	end := strings.LastIndexByte(pattern, '/')
	source, flags := pattern[1:max(end, 1)], pattern[end+1:]
	if strings.Contains(flags, "i") {
		source = "(?i)" + source
	}
	compiled, err := regexp.Compile(source)
	return lists.Map(texts, func(text string) string {
		switch {
		case !isLiteral(text):
			return text
		case err != nil:
			return hole
		case !compiled.MatchString(text):
			return text
		}
		replacement := hole
		if len(with) == 1 && !strings.Contains(strings.ReplaceAll(with[0], holeStart, ""), "$") { // "$1" is a group
			replacement = with[0]
		}
		switch first := compiled.FindStringIndex(text); {
		case !strings.Contains(flags, "g"):
			return text[:first[0]] + replacement + text[first[1]:]
		case len(text)*len(replacement) > maxTextLength:
			return hole
		}
		return compiled.ReplaceAllLiteralString(text, replacement)
	})
}

// shown is a text for a list: Computed if nothing of it is known, and cut if it is long.
func shown(text string) string {
	const longest = 200
	if strings.Trim(strings.ReplaceAll(text, hole, ""), "/. ") == "" && !isLiteral(text) || strings.HasPrefix(text, holeStart+optionPrefix) && strings.HasSuffix(text, "}") {
		return Computed
	}
	if text = strings.ReplaceAll(text, hole, placeholder(Computed)); len(text) > longest {
		return strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return text
}
