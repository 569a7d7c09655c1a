package exact

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	tsgo "github.com/microsoft/typescript-go/moddrift"
)

// A Value is one JavaScript value. Nil is one that is not known.
type Value interface {
	// typeOf is what JavaScript's typeof gives.
	typeOf() string
}

// The primitives.
type (
	// Text is a string. Versions are ASCII, so it is indexed by byte.
	Text string
	// Number is a number.
	Number float64
	// Boolean is true or false.
	Boolean bool
	nothing string
)

// The two values that stand for none.
const (
	Undefined nothing = "undefined"
	Null      nothing = "null"
)

// An object is a plain object or an array. What a regular expression matched has items and fields.
type object struct {
	isArray bool
	items   []Value
	fields  map[string]Value
}

type closure struct {
	node *tsgo.Node
	in   *scope
}

type pattern struct {
	*regexp.Regexp
	isGlobal bool
}

// A Global is one of JavaScript's own, such as "Math.max".
type Global string

// A Foreign object belongs to the rest of the program. Either function may be nil.
type Foreign struct {
	Field func(name string) Value
	Call  func() Value
}

func (Text) typeOf() string     { return "string" }
func (Number) typeOf() string   { return "number" }
func (Boolean) typeOf() string  { return "boolean" }
func (*object) typeOf() string  { return "object" }
func (*closure) typeOf() string { return "function" }
func (*pattern) typeOf() string { return "object" }
func (Global) typeOf() string   { return "function" }
func (*Foreign) typeOf() string { return "object" }

func (n nothing) typeOf() string {
	if n == Null {
		return "object"
	}
	return "undefined"
}

// Function is the value of a function that is written in some surroundings.
func Function(node *tsgo.Node, around Surroundings) Value {
	return &closure{node, &scope{around: around}}
}

// maxLength bounds texts and arrays, which a loop can double on each turn.
const maxLength = 1000

func arrayOf(items ...Value) Value {
	if len(items) > maxLength {
		return nil
	}
	return &object{isArray: true, items: items}
}

func textOf(text string) Value {
	if len(text) > maxLength {
		return nil
	}
	return Text(text)
}

func isNothing(v Value) bool { return v == Undefined || v == Null }

// IsTruthy reports whether JavaScript takes a known value as true.
func IsTruthy(v Value) bool {
	if n, isNumber := v.(Number); isNumber {
		return n != 0 && !math.IsNaN(float64(n))
	}
	return v != Text("") && v != Boolean(false) && !isNothing(v)
}

// toText is String(v), for a primitive.
func toText(v Value) (text string, isPrimitive bool) {
	switch v := v.(type) {
	case Text:
		return string(v), true
	case Number:
		return strconv.FormatFloat(float64(v), 'f', -1, 64), true
	case Boolean:
		return strconv.FormatBool(bool(v)), true
	case nothing:
		return string(v), true
	}
	return "", false
}

// toNumber is Number(v), for a primitive.
func toNumber(v Value) float64 {
	text, _ := toText(v)
	switch text = strings.TrimSpace(text); {
	case v == Boolean(true):
		return 1
	case v == Boolean(false) || v == Null || text == "":
		return 0
	}
	number, err := strconv.ParseFloat(text, 64)
	if err != nil {
		number = math.NaN()
	}
	return number
}

// operate is a binary operator that evaluates both its operands.
func operate(operator string, left, right Value) Value {
	_, isLeftGlobal := left.(Global) // Number.NaN and the like have a name, and no value here
	_, isRightGlobal := right.(Global)
	if left == nil || right == nil || isLeftGlobal || isRightGlobal {
		return nil
	}
	switch operator {
	case "===", "!==":
		return Boolean((left == right) == (operator == "==="))
	case "==", "!=":
		if isNothing(left) || isNothing(right) {
			return Boolean((isNothing(left) == isNothing(right)) == (operator == "=="))
		}
	}
	leftText, isLeftPrimitive := toText(left)
	rightText, isRightPrimitive := toText(right)
	isLeftText, isRightText := left == Text(leftText), right == Text(rightText)
	l := toNumber(left)
	r := toNumber(right)
	switch {
	case !isLeftPrimitive || !isRightPrimitive:
		return nil
	case operator == "+" && (isLeftText || isRightText):
		return textOf(leftText + rightText)
	case isLeftText && isRightText && strings.ContainsAny(operator, "<>="): // '2.1.90' > '2.1.319'
		l, r = float64(strings.Compare(leftText, rightText)), 0
	}
	if operation := numberOperations[operator]; operation != nil {
		return operation(l, r)
	}
	return nil
}

var numberOperations = map[string]func(l, r float64) Value{
	"+":  func(l, r float64) Value { return Number(l + r) },
	"-":  func(l, r float64) Value { return Number(l - r) },
	"*":  func(l, r float64) Value { return Number(l * r) },
	"/":  func(l, r float64) Value { return Number(l / r) },
	"%":  func(l, r float64) Value { return Number(math.Mod(l, r)) },
	"**": func(l, r float64) Value { return Number(math.Pow(l, r)) },
	"<":  func(l, r float64) Value { return Boolean(l < r) },
	">":  func(l, r float64) Value { return Boolean(l > r) },
	"<=": func(l, r float64) Value { return Boolean(l <= r) },
	">=": func(l, r float64) Value { return Boolean(l >= r) },
	"==": func(l, r float64) Value { return Boolean(l == r) },
	"!=": func(l, r float64) Value { return Boolean(l != r) },
	"|":  func(l, r float64) Value { return Number(toInt32(l) | toInt32(r)) },
	"<<": func(l, r float64) Value { return Number(toInt32(l) << (toInt32(r) & 31)) },
}

func toInt32(n float64) int32 {
	if math.IsNaN(n) || math.IsInf(n, 0) {
		return 0
	}
	return int32(int64(n))
}

// Item is list[index].
func Item(list Value, index int) Value { return field(list, Number(index)) }

// field is owner[key].
func field(owner, key Value) Value {
	name, isKnown := toText(key)
	if !isKnown {
		return nil
	}
	index, err := strconv.Atoi(name)
	switch owner := owner.(type) {
	case Text:
		if name == "length" {
			return Number(len(owner))
		} else if err == nil {
			return itemAt(characters(string(owner)), index)
		}
	case *object:
		switch value, isOwn := owner.fields[name]; {
		case isOwn:
			return value
		case !owner.isArray:
			return Undefined
		case name == "length":
			return Number(len(owner.items))
		case err == nil:
			return itemAt(owner.items, index)
		}
	case Global:
		return Global(string(owner) + "." + name)
	case *Foreign:
		if owner.Field != nil {
			return owner.Field(name)
		}
	}
	return nil
}

func itemAt(items []Value, index int) Value {
	if index < 0 || index >= len(items) {
		return Undefined
	}
	return items[index]
}

func characters(text string) []Value { return texts(strings.Split(text, "")) }

func texts(parts []string) (items []Value) {
	for _, part := range parts {
		items = append(items, Text(part))
	}
	return items
}
