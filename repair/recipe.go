package repair

import (
	"errors"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/drift"
	"moddrift/mods/flow"
)

// This file follows the recipes of advisories, for new forms that differ in more than a name.

// wrapArgument turns f(x) into f({ field: x }). What the old method did without an object, the new one may not.
func (s *script) wrapArgument(callee *tsgo.Node, field string) ([]drift.Edit, error) {
	call := callee.Parent
	if call.Kind != tsgo.KindCallExpression || call.Expression() != callee || len(call.Arguments()) != 1 || !s.isObject(call.Arguments()[0]) {
		return nil, errors.New("its argument may not be an object")
	}
	argument := call.Arguments()[0]
	if says(argument, field) {
		return []drift.Edit{s.before(argument, "{ "), s.after(argument, " }")}, nil
	}
	return []drift.Edit{s.before(argument, "{ "+field+": "), s.after(argument, " }")}, nil
}

// isObject is true of an object literal, and of a name that the file only declares as a constant one.
func (s *script) isObject(node *tsgo.Node) bool {
	if node = flow.Unwrap(node); node.Kind != tsgo.KindIdentifier {
		return node.Kind == tsgo.KindObjectLiteralExpression
	}
	declarations := s.declarationsOf(node.Text())
	return len(declarations) > 0 && !slices.ContainsFunc(declarations, func(d *tsgo.Node) bool {
		return d.Kind != tsgo.KindVariableDeclaration || d.Parent.Flags&tsgo.NodeFlagsConst == 0 ||
			d.Initializer() == nil || flow.Unwrap(d.Initializer()).Kind != tsgo.KindObjectLiteralExpression
	})
}

// declarationsOf lists whatever declares a variable of some name, in any scope.
func (s *script) declarationsOf(name string) []*tsgo.Node {
	return find(s.Tree.AsNode(), func(node *tsgo.Node) bool {
		switch node.Kind {
		case tsgo.KindVariableDeclaration, tsgo.KindParameter, tsgo.KindBindingElement, tsgo.KindFunctionDeclaration,
			tsgo.KindClassDeclaration, tsgo.KindImportSpecifier, tsgo.KindImportClause, tsgo.KindNamespaceImport:
			return says(node.Name(), name)
		}
		return false
	})
}

// replaceValue turns <Text old /> into <Text new="value" />, and { old: true } likewise.
func (s *script) replaceValue(name *tsgo.Node, r drift.Repair) ([]drift.Edit, error) {
	field := name.Parent
	if !says(name, r.Old) || field.Kind != tsgo.KindJsxAttribute && field.Kind != tsgo.KindPropertyAssignment {
		return nil, errUnknownForm
	}
	if slices.ContainsFunc(field.Parent.Properties(), isSpread) || hasField(field.Parent, r.New) {
		return nil, errors.New(r.New + " may be given too")
	}
	value, old := field.Initializer(), "true"
	if value != nil && value.Kind == tsgo.KindJsxExpression && value.Expression() != nil {
		old = s.text(value.Expression())
	} else if value != nil {
		old = s.text(value)
	}
	text, isListed := r.Recipe.Values[strings.ReplaceAll(old, `"`, "'")]
	switch {
	case !isListed || s.hasComment(field):
		return nil, errors.New("this value has no sure counterpart in " + r.New)
	case field.Kind == tsgo.KindPropertyAssignment:
		return append(s.rewrite(name, r.New), s.replace(value, strings.ReplaceAll(text, "'", s.quote()))), nil
	case strings.HasPrefix(text, "'"):
		return []drift.Edit{s.replace(field, r.New+"="+strings.ReplaceAll(text, "'", `"`))}, nil
	}
	return []drift.Edit{s.replace(field, r.New+"={"+text+"}")}, nil
}

// mayBeOverridden is true of the first old in these lines. Under a new name, it would no longer give way to the second.
//
//	const TITLE = { old: true }
//	<Text {...TITLE} old={false} />
func (c *Code) mayBeOverridden(r drift.Repair) bool {
	fieldOf := func(r drift.Repair) *tsgo.Node {
		if s, err := c.script(r.At.Source); err == nil && isField(s.nodeAt(r.At.Offset).Parent) {
			return s.nodeAt(r.At.Offset).Parent
		}
		return nil
	}
	own := fieldOf(r)
	return own != nil && own.Kind != tsgo.KindJsxAttribute && slices.ContainsFunc(c.repairs, func(other drift.Repair) bool {
		if other.Old != r.Old || other.At == r.At {
			return false
		}
		field := fieldOf(other)
		return field != nil && slices.ContainsFunc(field.Parent.Properties(), isSpread)
	})
}

func isSpread(field *tsgo.Node) bool {
	return field.Kind == tsgo.KindSpreadAssignment || field.Kind == tsgo.KindJsxSpreadAttribute
}

// quote is the mark that the file's first string has.
func (s *script) quote() string {
	for _, text := range find(s.Tree.AsNode(), func(node *tsgo.Node) bool { return node.Kind == tsgo.KindStringLiteral }) {
		if text.Parent.Kind != tsgo.KindJsxAttribute {
			return s.text(text)[:1]
		}
	}
	return "'"
}

// moveUp turns { holder: { old: x } } into { holder: {}, new: x }.
func (s *script) moveUp(name *tsgo.Node, r drift.Repair) ([]drift.Edit, error) {
	field := name.Parent
	if !says(name, r.Old) || !isField(field) || field.Parent.Parent.Kind != tsgo.KindPropertyAssignment {
		return nil, errors.New("the object that it must move to is not written around it")
	}
	holder := field.Parent.Parent
	if slices.ContainsFunc(holder.Parent.Properties(), isSpread) || hasField(holder.Parent, r.New) {
		return nil, errors.New(r.New + " may be given too")
	}
	edits, err := s.dropField(name, r.Old)
	if err != nil {
		return nil, err
	}
	value := r.Old
	if field.Kind == tsgo.KindPropertyAssignment {
		value = s.text(field.Initializer())
	} else if field.Kind != tsgo.KindShorthandPropertyAssignment {
		return nil, errUnknownForm
	}
	return append(edits, s.after(holder, ","+s.gapBefore(holder)+r.New+": "+value)), nil
}

// gapBefore is the line break and the indentation before a field that starts its line, or else a space.
func (s *script) gapBefore(field *tsgo.Node) string {
	before := s.Source.Text[:s.start(field)]
	line := strings.TrimRight(before, " \t")
	for _, ending := range []string{"\r\n", "\n", "\r"} {
		if strings.HasSuffix(line, ending) {
			return ending + before[len(line):]
		}
	}
	return " "
}
