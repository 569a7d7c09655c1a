package loading

import (
	"errors"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/files"
)

// readJSON gives a file's object as a syntax tree, which has the places of its values.
// If the file holds no object, that is a form of the rule, and the result has no node.
func (s *scan) readJSON(source *files.Source, rule *Rule) expression {
	var value jsontext.Value
	err := json.Unmarshal([]byte(source.Text), &value, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	if syntax, isBroken := errors.AsType[*jsontext.SyntacticError](err); isBroken {
		s.report(rule, files.Position{Source: source, Offset: min(int(syntax.ByteOffset), len(source.Text))}, "The file is not JSON (%v)", syntax.Err)
		return expression{}
	}
	if value.Kind() != '{' {
		s.report(rule, files.Position{Source: source}, "The file holds no object")
		return expression{}
	}
	tree := tsgo.Parse("/file.json", source.Text)
	return expression{&script{source: source, tree: tree}, tree.Statements.Nodes[0].Expression()}
}

// A shape is what a JSON value must be.
type shape struct {
	name string
	fits func(value *tsgo.Node) bool
}

func ofKinds(name string, kinds ...tsgo.Kind) shape {
	return shape{name, func(value *tsgo.Node) bool { return is(value, kinds...) }}
}

var (
	aString  = ofKinds("a string", tsgo.KindStringLiteral)
	aNumber  = ofKinds("a number", tsgo.KindNumericLiteral, tsgo.KindPrefixUnaryExpression)
	aBoolean = ofKinds("true or false", tsgo.KindTrueKeyword, tsgo.KindFalseKeyword)
	anObject = ofKinds("an object", tsgo.KindObjectLiteralExpression)
	aList    = ofKinds("a list", tsgo.KindArrayLiteralExpression)

	aListOfStrings = shape{"a list of strings", func(value *tsgo.Node) bool { return aList.fits(value) && all(value.Elements(), aString.fits) }}
)

func textThat(name string, holds func(text string) bool) shape {
	return shape{name, func(value *tsgo.Node) bool { return aString.fits(value) && holds(value.Text()) }}
}

func all(values []*tsgo.Node, holds func(*tsgo.Node) bool) bool {
	return !slices.ContainsFunc(values, func(value *tsgo.Node) bool { return !holds(value) })
}

// checkShapes holds each field that an object has to its shape.
func (s *scan) checkShapes(object expression, shapes map[string]shape, rule *Rule) {
	for key, wanted := range shapes {
		if value := field(object.node, key); value != nil && !wanted.fits(value) {
			s.report(rule, object.in.at(value), "%q is not %s", key, wanted.name)
		}
	}
}
