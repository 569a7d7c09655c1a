package repair

import (
	_ "embed"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/mods/flow"
)

//go:embed effectless.txt
var effectless string

// mayHaveEffect reports whether working out an expression or a field could change anything.
// A function in it is not run, unless a call is handed it, and no such call is listed.
func (s *script) mayHaveEffect(node *tsgo.Node) bool {
	switch node.Kind {
	case tsgo.KindArrowFunction, tsgo.KindFunctionExpression, tsgo.KindMethodDeclaration, tsgo.KindGetAccessor:
		return node.Parent.Kind == tsgo.KindCallExpression
	case tsgo.KindCallExpression, tsgo.KindNewExpression:
		if !s.isEffectless(flow.Unwrap(node.Expression())) {
			return true
		}
	case tsgo.KindAwaitExpression: // awaiting a promise from elsewhere holds back the code after it
		if flow.Unwrap(node.Expression()).Kind != tsgo.KindCallExpression {
			return true
		}
	case tsgo.KindYieldExpression, tsgo.KindDeleteExpression, tsgo.KindTaggedTemplateExpression, tsgo.KindClassExpression, tsgo.KindSpreadElement,
		tsgo.KindJsxElement, tsgo.KindJsxSelfClosingElement, tsgo.KindJsxFragment:
		return true
	case tsgo.KindIdentifier, tsgo.KindPropertyAccessExpression, tsgo.KindElementAccessExpression:
		if tsgo.IsAssignmentTarget(node) { // count++
			return true
		}
	}
	return node.ForEachChild(s.mayHaveEffect)
}

// isEffectless looks a callee up in the list.
func (s *script) isEffectless(callee *tsgo.Node) bool {
	isListed := func(name string) bool { return slices.Contains(strings.Split(effectless, "\n"), name) }
	isGlobal := func(node *tsgo.Node) bool {
		return node.Kind == tsgo.KindIdentifier && s.declarationsOf(node.Text()) == nil
	}
	if callee.Kind != tsgo.KindPropertyAccessExpression {
		return isGlobal(callee) && isListed(callee.Text())
	}
	owner, method := flow.Unwrap(callee.Expression()), "."+callee.Name().Text()
	return isListed(method) || isGlobal(owner) && isListed(owner.Text()+method) ||
		owner.Kind == tsgo.KindPropertyAccessExpression && isListed("$."+owner.Name().Text()+method)
}
