package flow

import (
	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/surface"
)

// block runs statements, and reports whether the run can go on after them.
func (a *analysis) block(statements []*tsgo.Node) bool {
	goesOn := true
	for _, statement := range statements {
		goesOn = a.exec(statement) && goesOn
	}
	return goesOn
}

func (a *analysis) exec(node *tsgo.Node) bool {
	if node == nil {
		return true
	}
	a.step()
	switch node.Kind {
	case tsgo.KindBlock, tsgo.KindModuleBlock:
		return a.block(node.Statements())
	case tsgo.KindExpressionStatement:
		a.eval(node.Expression())
	case tsgo.KindVariableStatement:
		a.declare(node.AsVariableStatement().DeclarationList)
	case tsgo.KindReturnStatement:
		if expression := node.Expression(); expression != nil {
			a.leave(expression, a.eval(expression))
		}
		return false
	case tsgo.KindThrowStatement:
		a.eval(node.Expression())
		return false
	case tsgo.KindBreakStatement, tsgo.KindContinueStatement:
		return false
	case tsgo.KindIfStatement:
		branches := node.AsIfStatement()
		return a.branch(a.test(branches.Expression), func() bool { return a.exec(branches.ThenStatement) }, func() bool { return a.exec(branches.ElseStatement) })
	case tsgo.KindSwitchStatement:
		return a.execSwitch(node)
	case tsgo.KindTryStatement:
		return a.execTry(node)
	case tsgo.KindForStatement, tsgo.KindForOfStatement, tsgo.KindForInStatement, tsgo.KindWhileStatement, tsgo.KindDoStatement, tsgo.KindLabeledStatement:
		a.execLoop(node)
	case tsgo.KindFunctionDeclaration:
		if node.Body() != nil {
			a.closure(node, a.frame)
		}
	case tsgo.KindClassDeclaration:
		a.defineClass(node)
	case tsgo.KindEnumDeclaration:
		a.defineEnum(node)
	case tsgo.KindExportAssignment:
		a.put(&a.frame.module.defaultExport, a.eval(node.Expression()))
	case tsgo.KindModuleDeclaration:
		a.exec(node.Body())
	}
	return true
}

func (a *analysis) declare(list *tsgo.Node) {
	for _, declaration := range declarationsOf(list) {
		var given values
		if initializer := declaration.Initializer(); initializer != nil {
			given = a.annotate(a.eval(initializer), declaration.Type())
		} else if declaration.Flags&tsgo.NodeFlagsAmbient != 0 {
			given = a.annotate(unknown, declaration.Type())
		}
		a.bind(declaration.Name(), given)
	}
}

// leave returns from the current function.
func (a *analysis) leave(node *tsgo.Node, given values) {
	if function := a.frame.node; tsgo.IsFunctionLike(function) && function.Type() != nil {
		a.annotate(given, function.Type())
	}
	a.put(&a.frame.returned, a.withVersion(given))
	a.frame.exits = append(a.frame.exits, exit{context: a.context, node: node, given: given})
}

// branch runs both sides of a test, each with what its outcome proves.
func (a *analysis) branch(outcome outcome, then, otherwise func() bool) bool {
	start := a.context
	a.assume(outcome, true)
	thenGoesOn, afterThen := then(), a.context
	a.context = start
	a.assume(outcome, false)
	otherwiseGoesOn := otherwise()
	switch {
	case thenGoesOn && otherwiseGoesOn:
		a.context = join(start, afterThen, a.context)
	case thenGoesOn:
		a.context = afterThen
	}
	return thenGoesOn || otherwiseGoesOn
}

func (a *analysis) execLoop(node *tsgo.Node) {
	var condition, incrementor *tsgo.Node
	var each func()
	switch node.Kind {
	case tsgo.KindForStatement:
		loop := node.AsForStatement()
		if condition, incrementor = loop.Condition, loop.Incrementor; loop.Initializer != nil && loop.Initializer.Kind == tsgo.KindVariableDeclarationList {
			a.declare(loop.Initializer)
		} else {
			a.eval(loop.Initializer)
		}
	case tsgo.KindWhileStatement:
		condition = node.Expression()
	case tsgo.KindDoStatement:
		incrementor = node.Expression()
	case tsgo.KindForOfStatement, tsgo.KindForInStatement:
		items, target := a.loopItems(node), node.Initializer()
		each = func() {
			if target.Kind != tsgo.KindVariableDeclarationList {
				a.assign(target, items)
			} else if declarations := declarationsOf(target); len(declarations) > 0 {
				a.bind(declarations[0].Name(), items)
			}
		}
	}
	a.forget(node)
	start := a.context
	if each != nil {
		each()
	}
	if condition != nil {
		a.assume(a.test(condition), true)
	}
	a.exec(node.Statement())
	a.context = start
	a.eval(incrementor)
	a.context = start
}

func (a *analysis) loopItems(loop *tsgo.Node) values {
	source := loop.Expression()
	given := a.eval(source)
	switch {
	case loop.Kind == tsgo.KindForInStatement:
		return a.keysOf(given, source)
	case loop.AsForInOrOfStatement().AwaitModifier != nil:
		a.treat(given, surface.AsStream, source)
		return a.itemsOf(given, source).each(func(v *value) values {
			if v.kind == promiseKind {
				return a.get(v.result)
			}
			return values{v}
		})
	}
	return a.iterate(given, source)
}

func (a *analysis) execSwitch(node *tsgo.Node) bool {
	subject := a.subjectOf(node.Expression())
	clauses := node.AsSwitchStatement().CaseBlock.AsCaseBlock().Clauses.Nodes
	outcomes, unmatched := make([]outcome, len(clauses)), outcome{}
	for i, clause := range clauses {
		if clause.Kind == tsgo.KindCaseClause {
			if subject.isConstantTrue() {
				outcomes[i] = a.test(clause.Expression())
			} else {
				outcomes[i] = a.equality(subject, a.subjectOf(clause.Expression()), true)
			}
			unmatched.yes = append(unmatched.yes, outcomes[i].no...)
			unmatched.isVersion = unmatched.isVersion || outcomes[i].isVersion
		}
	}
	start := a.context
	fallsThrough := false
	for i, clause := range clauses {
		above := a.context
		if a.context = start; clause.Kind == tsgo.KindDefaultClause {
			outcomes[i] = unmatched
		}
		if a.assume(outcomes[i], true); fallsThrough {
			guards := a.guards
			a.context = join(start, above, a.context)
			a.guards = guards
		}
		fallsThrough = a.block(clause.Statements())
	}
	a.context = start
	a.forget(node)
	return true
}

func (a *analysis) execTry(node *tsgo.Node) bool {
	statement, start := node.AsTryStatement(), a.context
	if statement.CatchClause != nil {
		a.guards |= surface.Caught
	}
	goesOn := a.exec(statement.TryBlock)
	a.guards = a.guards&^surface.Caught | start.guards&surface.Caught
	if clause := statement.CatchClause; clause != nil {
		afterTry := a.context
		a.context = start
		a.forget(statement.TryBlock)
		if caught := clause.AsCatchClause().VariableDeclaration; caught != nil {
			a.bind(caught.Name(), unknown)
		}
		switch catchGoesOn := a.exec(clause.AsCatchClause().Block); {
		case catchGoesOn && goesOn:
			a.context = join(start, afterTry, a.context)
		case catchGoesOn:
			goesOn = true
		default:
			a.context = afterTry
		}
	}
	if statement.FinallyBlock != nil {
		after := a.context
		a.context = start
		a.forget(node)
		goesOn = a.exec(statement.FinallyBlock) && goesOn
		a.context = after
		a.forget(statement.FinallyBlock)
	}
	return goesOn
}
