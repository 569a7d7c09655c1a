package tsgo

import (
	"github.com/microsoft/typescript-go/internal/ast"
	"github.com/microsoft/typescript-go/internal/checker"
)

// FieldsNamedBy finds the field that a name reads or gives, in each arm of its owner's type.
// The name may be any node, and gives nothing unless it stands as in x.name, x['name'] or { name }.
func FieldsNamedBy(c *Checker, name *Node) (fields []*Symbol) {
	var owner *Type
	switch around := name.Parent; {
	case name.Kind != ast.KindIdentifier && name.Kind != ast.KindStringLiteral:
	case around.Kind == ast.KindPropertyAccessExpression && around.Name() == name,
		around.Kind == ast.KindElementAccessExpression && name.Kind == ast.KindStringLiteral && around.Expression() != name:
		owner = c.GetTypeAtLocation(around.Expression())
	case around.Kind == ast.KindBindingElement:
		if around.Parent.Kind == ast.KindObjectBindingPattern && around.AsBindingElement().DotDotDotToken == nil && around.PropertyNameOrName() == name {
			owner = c.GetTypeAtLocation(around.Parent)
		}
	case around.Kind == ast.KindPropertyAssignment, around.Kind == ast.KindShorthandPropertyAssignment,
		around.Kind == ast.KindMethodDeclaration, around.Kind == ast.KindJsxAttribute:
		if around.Name() == name && !ast.IsClassLike(around.Parent) {
			owner = c.GetContextualType(around.Parent, checker.ContextFlagsIgnoreNodeInferences)
		}
	}
	if owner == nil {
		return nil
	}
	for _, arm := range owner.Distributed() {
		if field := c.GetPropertyOfType(c.GetApparentType(arm), name.Text()); field != nil {
			fields = append(fields, field)
		}
	}
	return fields
}
