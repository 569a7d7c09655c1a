package exact

import (
	"math"
	"regexp"
	"slices"
	"strings"
)

func callGlobal(name string, args []Value) Value {
	first := itemAt(args, 0)
	text, isPrimitive := toText(first)
	number := toNumber(first)
	switch {
	case first == nil:
		return nil
	case name == "Boolean":
		return Boolean(IsTruthy(first))
	case name == "Object.freeze":
		return first
	case name == "Array.isArray":
		array, isObject := first.(*object)
		return Boolean(isObject && array.isArray)
	case !isPrimitive:
		return nil
	}
	switch name {
	case "String":
		return Text(text)
	case "Number":
		return Number(number)
	case "parseInt", "Number.parseInt":
		// In parts.map(parseInt), the index is the radix.
		if radix := itemAt(args, 1); radix == Undefined || radix == Number(10) || radix == Number(0) {
			return leadingNumber(text, "0123456789")
		}
	case "parseFloat", "Number.parseFloat":
		return leadingNumber(text, "0123456789.")
	case "isNaN", "Number.isNaN":
		return Boolean(math.IsNaN(number) && (name == "isNaN" || first.typeOf() == "number"))
	case "isFinite", "Number.isFinite":
		return Boolean(!math.IsNaN(number-number) && (name == "isFinite" || first.typeOf() == "number"))
	case "Number.isInteger", "Number.isSafeInteger":
		return Boolean(first == Number(math.Trunc(number)))
	case "Math.sign":
		return operate("-", Boolean(number > 0), Boolean(number < 0))
	case "Math.max", "Math.min":
		if other, isNumber := itemAt(args, 1).(Number); isNumber && len(args) == 2 && name == "Math.max" {
			return max(Number(number), other)
		} else if isNumber && len(args) == 2 {
			return min(Number(number), other)
		}
	case "Intl.Collator":
		return &object{fields: map[string]Value{"compare": collator(itemAt(args, 1))}}
	case numericCompare:
		if other, isText := itemAt(args, 1).(Text); isText {
			return Number(strings.Compare(padNumbers(text), padNumbers(string(other))))
		}
	}
	return nil
}

// leadingNumber reads as much of a text as is a number: 2.1 of '2.1.319'.
func leadingNumber(text, digits string) Value {
	text = strings.TrimSpace(text)
	parts := strings.SplitN(text[:len(text)-len(strings.TrimLeft(text, digits))], ".", 3)
	if parts[0] == "" {
		return Number(math.NaN())
	}
	number := toNumber(Text(strings.Join(parts[:min(2, len(parts))], ".")))
	return Number(number)
}

// numericCompare is the function that orders '2.1.90' before '2.1.319'. No global has this name.
const numericCompare = "compare numerically"

// collator is the comparison that some options ask for, if it is the numeric one.
func collator(options Value) Value {
	if field(options, Text("numeric")) == Boolean(true) {
		return Global(numericCompare)
	}
	return nil
}

func padNumbers(text string) string {
	return regexp.MustCompile(`\d+`).ReplaceAllStringFunc(text, func(digits string) string {
		return strings.Repeat("0", max(0, 20-len(digits))) + digits
	})
}

func (m *Machine) callMethod(owner Value, name string, args []Value) Value {
	switch owner := owner.(type) {
	case Text:
		return callTextMethod(string(owner), name, args)
	case Number:
		if name == "toString" && len(args) == 0 {
			return operate("+", Text(""), owner)
		}
	case *pattern:
		if text, isPrimitive := toText(itemAt(args, 0)); isPrimitive && name == "test" {
			return Boolean(owner.MatchString(text))
		} else if isPrimitive && name == "exec" {
			return owner.exec(text)
		}
	case *object:
		if owner.isArray {
			return m.callArrayMethod(owner, name, args)
		}
	case *Foreign:
		switch name { // a promise is taken for its value, and never fails
		case "then":
			return m.call(itemAt(args, 0), owner)
		case "catch":
			return owner
		}
	}
	return m.call(field(owner, Text(name)), args...)
}

func (p *pattern) exec(text string) Value {
	bounds := p.FindStringSubmatchIndex(text)
	if bounds == nil {
		return Null
	}
	groups := &object{fields: map[string]Value{}}
	match := &object{isArray: true, fields: map[string]Value{"groups": groups}}
	for i, name := range p.SubexpNames() {
		var group Value = Undefined
		if bounds[2*i] >= 0 {
			group = Text(text[bounds[2*i]:bounds[2*i+1]])
		}
		match.items, groups.fields[name] = append(match.items, group), group
	}
	return match
}

func callTextMethod(text, name string, args []Value) Value {
	if slices.Contains(args, nil) {
		return nil
	}
	other, isText := itemAt(args, 0).(Text)
	search, isPattern := itemAt(args, 0).(*pattern)
	if isText {
		search = &pattern{regexp.MustCompile(regexp.QuoteMeta(strings.ToValidUTF8(string(other), ""))), name == "replaceAll"}
	}
	switch second := itemAt(args, 1); {
	case name == "toString":
		return Text(text)
	case name == "trim":
		return Text(strings.TrimSpace(text))
	case name == "toLowerCase":
		return Text(strings.ToLower(text))
	case name == "slice" || name == "substring":
		start, end := bounds(args, len(text))
		return Text(text[start:end])
	case name == "padStart":
		width := toNumber(itemAt(args, 0))
		if fill, isText := second.(Text); isText && len(fill) == 1 && width < maxLength {
			return Text(strings.Repeat(string(fill), max(0, int(width)-len(text))) + text)
		}
	case name == "split" && search != nil:
		parts := texts(search.Split(text, -1))
		_, end := bounds([]Value{Number(0), second}, len(parts))
		return arrayOf(parts[:end]...)
	case name == "match" && isPattern:
		if search.isGlobal && search.MatchString(text) {
			return arrayOf(texts(search.FindAllString(text, -1))...)
		}
		return search.exec(text)
	case (name == "replace" || name == "replaceAll") && search != nil:
		if replacement, isText := second.(Text); isText {
			return textOf(search.replace(text, string(replacement)))
		}
	case name == "localeCompare" && isText:
		if options := itemAt(args, 2); options != Undefined {
			compare, _ := collator(options).(Global)
			return callGlobal(string(compare), []Value{Text(text), other})
		}
		return Number(strings.Compare(text, string(other)))
	case isText && second == Undefined:
		return searchText(text, name, string(other))
	}
	return nil
}

func searchText(text, name, part string) Value {
	switch name {
	case "startsWith":
		return Boolean(strings.HasPrefix(text, part))
	case "endsWith":
		return Boolean(strings.HasSuffix(text, part))
	case "includes":
		return Boolean(strings.Contains(text, part))
	case "indexOf":
		return Number(strings.Index(text, part))
	case "lastIndexOf":
		return Number(strings.LastIndex(text, part))
	}
	return nil
}

func (p *pattern) replace(text, replacement string) string {
	if p.isGlobal {
		return p.ReplaceAllString(text, replacement)
	}
	if bounds := p.FindStringSubmatchIndex(text); bounds != nil {
		return text[:bounds[0]] + string(p.ExpandString(nil, replacement, text, bounds)) + text[bounds[1]:]
	}
	return text
}

// bounds reads the arguments of slice.
func bounds(args []Value, length int) (start, end int) {
	at := func(i, otherwise int) int {
		if itemAt(args, i) == Undefined {
			return otherwise
		}
		number := toNumber(args[i])
		if number < 0 {
			number += float64(length)
		}
		return min(max(int(toInt32(number)), 0), length)
	}
	start = at(0, 0)
	return start, max(start, at(1, length))
}

func (m *Machine) callArrayMethod(array *object, name string, args []Value) Value {
	items, first := array.items, itemAt(args, 0)
	if slices.Contains(args, nil) {
		return m.giveUp()
	}
	switch name {
	case "slice":
		start, end := bounds(args, len(items))
		return arrayOf(slices.Clone(items[start:end])...)
	case "at":
		start, _ := bounds(args[:min(1, len(args))], len(items))
		return itemAt(items, start)
	case "pop":
		array.items = items[:max(0, len(items)-1)]
		return itemAt(items, len(items)-1)
	case "shift":
		array.items = items[min(1, len(items)):]
		return itemAt(items, 0)
	case "push":
		if array.items = slices.Concat(items, args); len(array.items) <= maxLength {
			return Number(len(array.items))
		}
	case "includes":
		if !slices.Contains(items, nil) {
			return Boolean(slices.Contains(items, first))
		}
	case "join":
		if first == Undefined {
			first = Text(",")
		}
		var joined Value = Text("")
		for i, item := range items {
			if i > 0 {
				joined = operate("+", joined, first)
			}
			joined = operate("+", joined, item)
		}
		return joined
	case "entries":
		var entries []Value
		for i, item := range items {
			entries = append(entries, arrayOf(Number(i), item))
		}
		return arrayOf(entries...)
	case "reduce":
		if len(args) == 2 {
			total := args[1]
			for i, item := range items {
				total = m.call(first, total, item, Number(i), array)
			}
			return total
		}
	default:
		return m.callWithEach(array, name, first)
	}
	return m.giveUp()
}

// callWithEach serves the methods that hand each item to a function.
func (m *Machine) callWithEach(array *object, name string, function Value) Value {
	var results, passing []Value
	firstPassing := -1
	for i, item := range array.items {
		results = append(results, m.call(function, item, Number(i), array))
		if name != "map" && name != "forEach" && m.holds(results[i]) {
			if passing = append(passing, item); firstPassing < 0 {
				firstPassing = i
			}
		}
	}
	switch name {
	case "map":
		return arrayOf(results...)
	case "forEach":
		return Undefined
	case "filter":
		return arrayOf(passing...)
	case "find":
		return itemAt(passing, 0)
	case "findIndex":
		return Number(firstPassing)
	case "some":
		return Boolean(passing != nil)
	case "every":
		return Boolean(len(passing) == len(results))
	}
	return m.giveUp()
}
