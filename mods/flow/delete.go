package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/files"
	"moddrift/surface"
)

// A deletion is "delete object.name", as it last ran. The name is empty if it is not known.
type deletion struct {
	name string
	pass int
	// within is the branch that the deletion stands in, or nil if it always runs.
	within *tsgo.Node
	source *files.Source
}

// evalDelete evaluates "delete operand".
func (a *Analysis) evalDelete(operand *tsgo.Node) {
	if operand = Unwrap(operand); !tsgo.IsAccessExpression(operand) {
		a.Eval(operand)
		return
	}
	receiver := a.evalReceiver(operand)
	var key Values
	if operand.Kind == tsgo.KindPropertyAccessExpression {
		key = a.Constant(operand.Name(), surface.Quote(operand.Name().Text()))
	} else {
		key = a.Eval(operand.AsElementAccessExpression().ArgumentExpression)
	}
	if external := receiver.Only(External); external != nil {
		a.guard(a.member(operand, external), surface.Probed)
	}
	a.deleteKeys(receiver, key, operand)
}

func (a *Analysis) deleteKeys(objects, key Values, node *tsgo.Node) {
	names := keyNames(key)
	if names == nil {
		names = []string{""}
	}
	for _, object := range objects.Only(Object) {
		// What matters is whether the object can get past the deletion, once it is made.
		within := tsgo.FindAncestor(node, func(around *tsgo.Node) bool {
			return isBranch(around) || isFrame(around) && object.Frame.outer == nil
		})
		if within != nil && (within.Kind == tsgo.KindSourceFile || object.At.Source == a.Source && covers(within, object.At.Offset)) {
			within = nil
		}
		// for (const k in o) if (o[k] === undefined) delete o[k] // goes by the value, and spares any name
		if within != nil && len(key) > 0 && !key.Any(func(k *Value) bool { return k.keyed != object || k.isInspected }) {
			continue
		}
		for _, name := range names {
			if d := (deletion{name, a.pass, within, a.Source}); !slices.Contains(object.deletions, d) {
				object.deletions = append(object.deletions, d)
			}
		}
	}
}

func covers(node *tsgo.Node, offset int) bool { return node.Pos() <= offset && offset < node.End() }

// isBranch reports whether a node may not run when the one around it does.
func isBranch(node *tsgo.Node) bool {
	if node.Parent == nil {
		return false
	}
	switch around := node.Parent; around.Kind {
	case tsgo.KindIfStatement, tsgo.KindConditionalExpression, tsgo.KindCaseBlock, tsgo.KindCatchClause:
		return true
	case tsgo.KindBinaryExpression:
		return tsgo.IsLogicalOrCoalescingBinaryOperator(around.AsBinaryExpression().OperatorToken.Kind)
	}
	return false
}

// applyDeletions hides the fields that this pass has certainly deleted by now.
func (l *Layout) applyDeletions(object *Value, pass int, hidden []string) []string {
	for _, d := range object.deletions {
		switch {
		case l.handedAt.Source == nil || d.pass != pass:
		case d.name != "" && (d.within == nil || d.source == l.handedAt.Source && covers(d.within, l.handedAt.Offset)):
			hidden = append(hidden, d.name)
		default:
			l.inDoubt = append(l.inDoubt, d.name)
		}
	}
	return hidden
}
