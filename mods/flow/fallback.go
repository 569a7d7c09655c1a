package flow

import (
	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/surface"
)

const maxFallbacks = 16

// chain notes that the reads on each side of a fallback have the other side's.
func (a *analysis) chain(left, right values) {
	a.fallBack(left, right)
	a.fallBack(right, left)
}

func (a *analysis) fallBack(given, others values) {
	var paths []*surface.Path
	for _, other := range others {
		if other.kind == apiKind {
			paths = append(paths, other.bare().path)
		}
	}
	if paths == nil {
		return
	}
	for _, v := range given {
		for ; v != nil && v.kind == apiKind && v.node != nil; v = v.parent {
			if v.isRead() && len(a.fallbacks[v.node]) < maxFallbacks {
				a.fallbacks[v.node] = append(a.fallbacks[v.node], paths...)
			}
			// What it was read from may be absent too only where that is tested, as in "a?.b ?? c".
			// A method that is absent throws before any fallback is reached.
			if (v.path.Op == surface.Field || v.path.Op == surface.Call) && (v.parent == nil || a.tested[v.parent.node] == 0) {
				break
			}
		}
	}
}

// olderShape is what "r.text ?? r" and "ok ? r.text : String(r)" mean: the right
// side is for the releases on which r has no such field.
func (a *analysis) olderShape(left, right *tsgo.Node) []proof {
	if left, right = unwrap(left), unwrap(right); right.Kind == tsgo.KindCallExpression && len(right.Arguments()) == 1 && isNamed(right.Expression(), "String") {
		right = unwrap(right.Arguments()[0])
	}
	if left.Kind != tsgo.KindPropertyAccessExpression || right.Kind != tsgo.KindIdentifier || !isNamed(unwrap(left.Expression()), right.Text()) {
		return nil
	}
	var proofs []proof
	for _, v := range a.eval(right) {
		if v.kind == apiKind {
			proofs = append(proofs, prove(v, surface.Test{Check: surface.Undeclared, Field: left.Name().Text()}))
		}
	}
	return proofs
}

func isNamed(node *tsgo.Node, name string) bool {
	return node.Kind == tsgo.KindIdentifier && node.Text() == name
}
