package loading

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/moddrift"
)

// Some rules are applied only when code runs: a bad matcher under if (options.x) does
// no harm while x is off. This file tells what is sure to run as the mod loads, and
// with which values.

// runs says how often code is sure to run. Twice stands for more, too.
type runs struct {
	count    int
	isCaught bool
}

const twice = 2

func (r runs) isUncaught() bool { return r.count > 0 && !r.isCaught }

func (s *scan) runsOf(in *script, node *tsgo.Node) runs {
	result := runs{count: 1}
	for ; node.Parent != nil && result.count > 0; node = node.Parent {
		switch parent := node.Parent; {
		case tsgo.IsFunctionLike(parent):
			if node != parent.Body() {
				return runs{}
			}
			calls := s.runsOfFunction(in, parent)
			return runs{min(twice, result.count*calls.count), result.isCaught || calls.isCaught}
		case is(parent, tsgo.KindBlock, tsgo.KindSourceFile):
			if s.firstExit(in, parent) < node.Pos() {
				return runs{}
			}
		case parent.Kind == tsgo.KindForOfStatement && node == parent.Statement():
			result.count = min(twice, result.count*len(s.itemsOf(expression{in, parent.Expression()}, 0)))
			if ownNodes(node, tsgo.KindBreakStatement, tsgo.KindReturnStatement) != nil {
				result.count = min(1, result.count)
			}
		case parent.Kind == tsgo.KindTryStatement && node == parent.AsTryStatement().TryBlock:
			result.isCaught = true
		case !alwaysRuns(parent, node) && !s.isBranchTaken(in, parent, node):
			return runs{}
		}
	}
	return result
}

// alwaysRuns reports whether a child is evaluated whenever its parent is.
func alwaysRuns(parent, child *tsgo.Node) bool {
	switch parent.Kind {
	case tsgo.KindBinaryExpression:
		return !isShortCircuit(parent) || child == parent.AsBinaryExpression().Left
	case tsgo.KindConditionalExpression:
		return child == parent.AsConditionalExpression().Condition
	case tsgo.KindIfStatement, tsgo.KindForOfStatement:
		return child == parent.Expression()
	case tsgo.KindCallExpression, tsgo.KindPropertyAccessExpression, tsgo.KindElementAccessExpression:
		return parent.Flags&tsgo.NodeFlagsOptionalChain == 0 || child == parent.Expression()
	}
	return isWrapper(parent) || is(parent, tsgo.KindExpressionStatement, tsgo.KindReturnStatement, tsgo.KindExportAssignment,
		tsgo.KindVariableStatement, tsgo.KindVariableDeclarationList, tsgo.KindVariableDeclaration,
		tsgo.KindAwaitExpression, tsgo.KindVoidExpression, tsgo.KindPrefixUnaryExpression, tsgo.KindTypeOfExpression, tsgo.KindNewExpression,
		tsgo.KindObjectLiteralExpression, tsgo.KindPropertyAssignment, tsgo.KindShorthandPropertyAssignment, tsgo.KindSpreadAssignment,
		tsgo.KindArrayLiteralExpression, tsgo.KindSpreadElement, tsgo.KindTemplateExpression, tsgo.KindTemplateSpan)
}

// firstExit is where the first statement starts that may leave a block early.
func (s *scan) firstExit(in *script, block *tsgo.Node) int {
	if _, isKnown := s.firstExits[block]; !isKnown {
		s.firstExits[block] = block.End()
		for _, statement := range block.Statements() {
			if ownNodes(statement, tsgo.KindReturnStatement, tsgo.KindBreakStatement, tsgo.KindContinueStatement) != nil && !s.isSkipped(in, statement) {
				s.firstExits[block] = statement.Pos()
				break
			}
		}
	}
	return s.firstExits[block]
}

func (s *scan) runsOfFunction(in *script, function *tsgo.Node) runs {
	result, isKnown := s.functionRuns[function]
	switch {
	case function == s.register:
		return runs{count: 1}
	case isKnown || isAsync(function) || isGenerator(function): // what an async one throws, only a caller that awaits it sees
		return result
	}
	s.functionRuns[function] = runs{} // for a function that calls itself
	if list := listLoopedBy(function); list != nil {
		result = s.runsOf(in, around(function))
		result.count *= len(s.itemsOf(expression{in, list}, 0))
	}
	for _, call := range s.callsOf(in, function) {
		if each := s.runsOf(call.in, call.node); each.count > 0 {
			result = runs{result.count + each.count, result.isCaught || each.isCaught}
		}
	}
	result.count = min(twice, result.count)
	s.functionRuns[function] = result
	return result
}

// listLoopedBy returns the list in list.forEach(function), or nil.
func listLoopedBy(function *tsgo.Node) *tsgo.Node {
	call := around(function)
	if !isPlainCall(call) || argument(call, 0) != function {
		return nil
	}
	method := inner(call.Expression())
	if method.Kind != tsgo.KindPropertyAccessExpression || !slices.Contains([]string{"forEach", "map"}, method.Name().Text()) {
		return nil
	}
	return method.Expression()
}

// callsOf lists the calls of a function by its name.
func (s *scan) callsOf(in *script, function *tsgo.Node) []expression {
	calls, declaration := slices.Clone(s.importedCalls[function]), function
	if isFunctionLiteral(function) {
		declaration = around(function)
	}
	if functionIn(declaration) != function || !is(declaration.Name(), tsgo.KindIdentifier) {
		return calls
	}
	for _, read := range in.readsOf(declaration) {
		if call := callOf(read); call != nil {
			calls = append(calls, expression{in, call})
		}
	}
	return calls
}

// The limits on following names to their values keep cycles and wide tables cheap.
const (
	maxValueSteps = 6
	maxValues     = 16
)

// valuesOf follows names to what is written for them. An expression in a loop has a
// value for each turn. One that cannot be followed has none.
func (s *scan) valuesOf(of expression, steps int) (values []expression) {
	in, node := of.in, inner(of.node)
	switch {
	case node == nil || steps > maxValueSteps:
	case node.Kind == tsgo.KindIdentifier:
		if declaration := in.declarationOf(node); declaration != nil {
			values = s.valuesOfName(expression{in, declaration}, steps+1)
		} else if node.Text() == "undefined" {
			values = []expression{{in, node}}
		}
	case node.Kind == tsgo.KindPropertyAccessExpression:
		values = s.fieldsOf(s.valuesOf(expression{in, node.Expression()}, steps+1), node.Name().Text(), steps+1)
	default:
		values = []expression{{in, node}}
	}
	return values[:min(len(values), maxValues)]
}

func (s *scan) valuesOfName(declared expression, steps int) (values []expression) {
	in, declaration := declared.in, declared.node
	switch {
	case declaration == nil || steps > maxValueSteps:
	case declaration.Kind == tsgo.KindFunctionDeclaration:
		return []expression{declared}
	case specifierOf(declaration) != nil:
		return s.valuesOfName(s.exported(s.imported(in, specifierOf(declaration)), originalName(declaration)).expression, steps+1)
	case is(declaration.Name(), tsgo.KindIdentifier) && !isConst(rootOf(declaration)) && in.assigned[declaration.Name().Text()]:
	case declaration.Kind == tsgo.KindBindingElement: // const { pattern } of RULES
		if key := declaration.PropertyNameOrName(); declaration.Parent.Kind == tsgo.KindObjectBindingPattern && isPlain(declaration) && is(key, tsgo.KindIdentifier) {
			return s.fieldsOf(s.valuesOfName(expression{in, declaration.Parent.Parent}, steps), key.Text(), steps)
		}
	case declaration.Kind == tsgo.KindVariableDeclaration:
		if loop := declaration.Parent.Parent; is(loop, tsgo.KindForOfStatement) {
			return s.valuesOfAll(s.itemsOf(expression{in, loop.Expression()}, steps), steps)
		}
		return s.valuesOf(expression{in, declaration.Initializer()}, steps)
	case declaration.Kind == tsgo.KindParameter && declaration.Initializer() == nil && !isRest(declaration):
		function := declaration.Parent
		position := slices.Index(parameters(function), declaration)
		if list := listLoopedBy(function); list != nil && position == 0 {
			return s.valuesOfAll(s.itemsOf(expression{in, list}, steps), steps)
		}
		for _, call := range s.callsOf(in, function) {
			if len(values) < maxValues && position >= 0 && !hasSpread(call.node) && s.runsOf(call.in, call.node).isUncaught() {
				values = append(values, expression{call.in, argument(call.node, position)})
			}
		}
		return s.valuesOfAll(values, steps+1)
	}
	return nil
}

func (s *scan) valuesOfAll(all []expression, steps int) (values []expression) {
	for _, each := range all[:min(len(all), maxValues)] {
		values = append(values, s.valuesOf(each, steps+1)...)
	}
	return values
}

func (s *scan) fieldsOf(objects []expression, key string, steps int) []expression {
	var fields []expression
	for _, object := range objects {
		if isSpelledOut(object.node) {
			fields = append(fields, expression{object.in, field(object.node, key)})
		}
	}
	return s.valuesOfAll(fields, steps)
}

// itemsOf lists the items that a list is sure to have.
func (s *scan) itemsOf(list expression, steps int) (items []expression) {
	lists := s.valuesOf(list, steps+1)
	if len(lists) != 1 || lists[0].node.Kind != tsgo.KindArrayLiteralExpression {
		return nil
	}
	for _, item := range lists[0].node.Elements() {
		if item.Kind != tsgo.KindSpreadElement {
			items = append(items, expression{lists[0].in, item})
		}
	}
	return items
}
