package repair

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/drift"
	"moddrift/mods/flow"
)

// renameField gives a field, an element or an import its new name. A variable keeps its own.
func (s *script) renameField(name *tsgo.Node, r drift.Repair) ([]drift.Edit, error) {
	around := name.Parent
	switch {
	case !says(name, r.Old):
		return s.renameInType(name, r)
	case isField(around) && hasField(around.Parent, r.New):
		return nil, errors.New(r.New + " is given too")
	case isString(name): // x['old'], { 'old': 1 }, 'old' in x
		return s.rewrite(name, r.New), nil
	case !isIdentifier(r.New) && !isField(around):
		return nil, errUnknownForm
	}
	key := r.New
	if !isIdentifier(key) && around.Kind != tsgo.KindJsxAttribute {
		key = strconv.Quote(key)
	}
	switch around.Kind {
	case tsgo.KindShorthandPropertyAssignment: // { old }
		return []drift.Edit{s.before(name, key+": ")}, nil
	case tsgo.KindBindingElement: // const { old } = x
		if around.Parent.Kind != tsgo.KindObjectBindingPattern || around.PropertyNameOrName() != name {
			return nil, errUnknownForm
		} else if around.PropertyName() == nil {
			return []drift.Edit{s.before(name, key+": ")}, nil
		}
	case tsgo.KindImportSpecifier, tsgo.KindExportSpecifier:
		if around.PropertyName() == nil {
			return []drift.Edit{s.before(name, key+" as ")}, nil
		}
	case tsgo.KindPropertyAccessExpression:
		if around.Name() != name {
			return nil, errUnknownForm
		} else if tag := around.Parent; tag.Kind == tsgo.KindJsxOpeningElement { // <ui.Old></ui.Old>
			closing := tag.Parent.AsJsxElement().ClosingElement.TagName()
			if closing.Kind != tsgo.KindPropertyAccessExpression {
				return nil, errUnknownForm
			}
			return []drift.Edit{s.replace(name, key), s.replace(closing.Name(), key)}, nil
		}
	case tsgo.KindQualifiedName, tsgo.KindImportType:
	default:
		if !isField(around) && around.Kind != tsgo.KindPropertySignature || around.Name() != name {
			return nil, errUnknownForm
		}
	}
	return []drift.Edit{s.replace(name, key)}, nil
}

// renameInType is for Pick<Usage, 'old'> and import('claude-code').Old, whose use stands at the start of the type.
func (s *script) renameInType(first *tsgo.Node, r drift.Repair) (edits []drift.Edit, err error) {
	whole := tsgo.FindAncestor(first, func(node *tsgo.Node) bool { return node.Kind != tsgo.KindIdentifier && tsgo.IsTypeNode(node) })
	if whole == nil {
		return nil, errUnknownForm
	}
	names := find(whole, func(node *tsgo.Node) bool { return says(node, r.Old) })
	if len(names) != 1 {
		return nil, errUnknownForm
	}
	return s.renameField(names[0], r)
}

// rewrite changes a name, or what is between a string's quotes.
func (s *script) rewrite(name *tsgo.Node, text string) []drift.Edit {
	if isString(name) {
		return []drift.Edit{s.edit(s.start(name)+1, name.End()-1, text)}
	}
	return []drift.Edit{s.replace(name, text)}
}

func isIdentifier(name string) bool {
	return !strings.ContainsFunc(name, func(r rune) bool { return !tsgo.IsIdentifierPart(r) })
}

// isField is true of a part of an object literal, and of a JSX attribute.
func isField(node *tsgo.Node) bool {
	return node != nil && node.Parent != nil && (node.Parent.Kind == tsgo.KindObjectLiteralExpression || node.Kind == tsgo.KindJsxAttribute)
}

func hasField(object *tsgo.Node, name string) bool {
	return slices.ContainsFunc(object.Properties(), func(field *tsgo.Node) bool { return says(field.Name(), name) })
}

// renameMethod changes either word of $.noun.method, and then the argument as the recipe says.
func (s *script) renameMethod(name *tsgo.Node, r drift.Repair) (edits []drift.Edit, err error) {
	oldNoun, oldWord, _ := strings.Cut(r.Old, ".")
	newNoun, newWord, _ := strings.Cut(r.New, ".")
	access := name.Parent
	if oldNoun == newNoun && r.Recipe.IsPlainRename() {
		r.Old, r.New = oldWord, newWord
		return s.renameField(name, r)
	}
	if !says(name, oldWord) || access.Kind != tsgo.KindPropertyAccessExpression {
		return nil, errUnknownForm
	}
	noun := access.Expression()
	if noun.Kind != tsgo.KindPropertyAccessExpression || !says(noun.Name(), oldNoun) {
		return nil, errUnknownForm
	}
	if oldNoun != newNoun {
		edits = s.rewrite(noun.Name(), newNoun)
	}
	if oldWord != newWord {
		edits = append(edits, s.replace(name, newWord))
	}
	if r.Recipe.Wraps == "" {
		return edits, nil
	}
	wrapping, err := s.wrapArgument(access, r.Recipe.Wraps)
	return append(edits, wrapping...), err
}

// renameValue changes a string where it is written in place. One in a variable may have other work.
func (s *script) renameValue(value *tsgo.Node, r drift.Repair) ([]drift.Edit, error) {
	if !isString(value) || value.Text() != r.Old || flow.Parent(value).Kind == tsgo.KindVariableDeclaration {
		return nil, errUnknownForm
	}
	return s.rewrite(value, r.New), nil
}

// giveBothNames writes a form that works on both sides of a rename:
//
//	{ scene: name, id: name }
//	(e.props.scene ?? e.props.id)
//
// No one release's types have both names, so TypeScript is left alone.
func (s *script) giveBothNames(name *tsgo.Node, r drift.Repair) ([]drift.Edit, error) {
	around := name.Parent
	switch {
	case !s.isJavaScript() || !says(name, r.Old) || !isIdentifier(r.New):
	case around.Kind == tsgo.KindShorthandPropertyAssignment && !tsgo.IsAssignmentTarget(name):
		return []drift.Edit{s.before(name, r.New+": "+r.Old+", ")}, nil
	case around.Kind == tsgo.KindPropertyAssignment && isRepeatable(around.Initializer()) && !tsgo.IsAssignmentTarget(around.Parent):
		return []drift.Edit{s.before(name, r.New+": "+s.text(around.Initializer())+","+s.gapBefore(around))}, nil
	case around.Kind == tsgo.KindPropertyAccessExpression && isRepeatable(around) && isOnlyRead(around):
		current := s.Source.Text[s.start(around):s.start(name)] + r.New + " ?? "
		if takesAnyExpression(around) {
			return []drift.Edit{s.before(around, current)}, nil
		}
		return []drift.Edit{s.before(around, s.opening(around)+current), s.after(around, ")")}, nil
	}
	return nil, errors.New("it must work on releases before and after " + r.Since)
}

// isRepeatable is true of a literal, a variable and a.b.c, which give the same value twice.
func isRepeatable(node *tsgo.Node) bool {
	switch node.Kind {
	case tsgo.KindPropertyAccessExpression:
		return isRepeatable(node.Expression())
	case tsgo.KindIdentifier, tsgo.KindThisKeyword, tsgo.KindNumericLiteral, tsgo.KindTrueKeyword, tsgo.KindFalseKeyword, tsgo.KindNullKeyword:
		return true
	}
	return isString(node)
}

// isOnlyRead is false where parentheses would change what an access means: a.b = 1, a.b(), a?.b.c, <a.B />
func isOnlyRead(access *tsgo.Node) bool {
	switch around := access.Parent; around.Kind {
	case tsgo.KindDeleteExpression, tsgo.KindTaggedTemplateExpression, tsgo.KindJsxOpeningElement, tsgo.KindJsxSelfClosingElement:
		return false
	case tsgo.KindCallExpression:
		return around.Expression() != access
	}
	return !tsgo.IsAssignmentTarget(access) && !isInsideChain(access)
}

// isInsideChain is true of a?.b in a?.b.c, where an absent a also skips the c.
func isInsideChain(node *tsgo.Node) bool {
	around := node.Parent
	return node.Flags&around.Flags&tsgo.NodeFlagsOptionalChain != 0 && around.Expression() == node &&
		(around.Kind == tsgo.KindNonNullExpression || around.QuestionDotToken() == nil)
}

func takesAnyExpression(node *tsgo.Node) bool {
	return slices.Contains([]tsgo.Kind{
		tsgo.KindVariableDeclaration, tsgo.KindPropertyAssignment, tsgo.KindReturnStatement, tsgo.KindIfStatement, tsgo.KindTemplateSpan,
		tsgo.KindJsxExpression, tsgo.KindParenthesizedExpression, tsgo.KindArrayLiteralExpression, tsgo.KindCallExpression, tsgo.KindArrowFunction,
	}, node.Parent.Kind)
}
