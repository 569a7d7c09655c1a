package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/lists"
	"moddrift/surface"
)

// block runs statements, and reports whether the run can go on after them.
// Those after a return still run, since they may declare functions.
func (a *Analysis) block(statements []*tsgo.Node) bool {
	goesOn := true
	for _, statement := range statements {
		goesOn = a.exec(statement) && goesOn
	}
	return goesOn
}

func (a *Analysis) exec(node *tsgo.Node) bool {
	if node == nil {
		return true
	}
	switch a.Step(); node.Kind {
	case tsgo.KindBlock, tsgo.KindModuleBlock:
		return a.block(node.Statements())
	case tsgo.KindExpressionStatement:
		a.Eval(node.Expression())
		return a.afterCall(node.Expression())
	case tsgo.KindVariableStatement:
		a.declare(node.AsVariableStatement().DeclarationList)
	case tsgo.KindReturnStatement:
		if node.Expression() != nil {
			a.leave(node.Expression())
		} else {
			a.plain = append(a.plain, a.Context)
		}
		return false
	case tsgo.KindThrowStatement:
		a.throws = true
		a.Put(&a.thrown, worthCatching(a.Eval(node.Expression())))
		return false
	case tsgo.KindBreakStatement, tsgo.KindContinueStatement:
		return false
	case tsgo.KindIfStatement:
		branches := node.AsIfStatement()
		return a.branch(a.test(branches.Expression), func() bool { return a.exec(branches.ThenStatement) }, func() bool { return a.exec(branches.ElseStatement) })
	case tsgo.KindSwitchStatement:
		a.execSwitch(node)
	case tsgo.KindTryStatement:
		return a.execTry(node)
	case tsgo.KindForStatement, tsgo.KindForOfStatement, tsgo.KindForInStatement, tsgo.KindWhileStatement, tsgo.KindDoStatement, tsgo.KindLabeledStatement:
		a.execLoop(node)
	case tsgo.KindFunctionDeclaration:
		if node.Body() != nil {
			a.closure(node, a.Frame)
		}
	case tsgo.KindClassDeclaration:
		a.defineClass(node)
	case tsgo.KindEnumDeclaration:
		a.setVariable(node.Name(), a.EvalObject(node, node.Members()))
	case tsgo.KindExportAssignment:
		a.Put(&a.defaultExport, a.Eval(node.Expression()))
	case tsgo.KindModuleDeclaration:
		a.defineNamespace(node)
	}
	return true
}

func declarationsOf(list *tsgo.Node) []*tsgo.Node {
	return list.AsVariableDeclarationList().Declarations.Nodes
}

func (a *Analysis) declare(list *tsgo.Node) {
	for _, declaration := range declarationsOf(list) {
		given := a.Eval(declaration.Initializer())
		if declaration.Initializer() == nil && declaration.Flags&tsgo.NodeFlagsAmbient != 0 {
			given = Anything // declare const x: T
		}
		a.assign(declaration.Name(), a.annotate(given, declaration.Type(), declaration.Name()))
	}
}

// branch runs both sides of a test, each with what its outcome proves.
func (a *Analysis) branch(o outcome, then, otherwise func() bool) bool {
	start := a.Context
	passed, failed := start.after(o), start.after(o.negated())
	a.Context = passed
	thenGoesOn, afterThen := then(), a.Context
	a.Context = failed
	otherGoesOn := otherwise()
	turnsNoneAway := thenGoesOn && otherGoesOn && afterThen.gate == passed.gate && a.gate == failed.gate
	goesOn := a.merge(start, afterThen, thenGoesOn, otherGoesOn)
	if turnsNoneAway {
		a.gate = start.gate
	}
	return goesOn
}

// merge ends two branches, of which the second has just run. If only one goes
// on, its tests stay in force: that is what "if (!ok) return" is for.
func (a *Analysis) merge(start, first Context, firstGoesOn, secondGoesOn bool) bool {
	if firstGoesOn && secondGoesOn {
		a.Context = start.join(first, a.Context)
	} else if firstGoesOn {
		a.Context = first
	}
	return firstGoesOn || secondGoesOn
}

// execLoop runs a body once. The next pass brings what a turn assigns round to the top.
func (a *Analysis) execLoop(node *tsgo.Node) {
	var condition, afterBody, target *tsgo.Node
	var items Values
	switch node.Kind {
	case tsgo.KindForStatement:
		loop := node.AsForStatement()
		if condition, afterBody = loop.Condition, loop.Incrementor; loop.Initializer != nil && loop.Initializer.Kind == tsgo.KindVariableDeclarationList {
			a.declare(loop.Initializer)
		} else {
			a.Eval(loop.Initializer)
		}
	case tsgo.KindWhileStatement:
		condition = node.Expression()
	case tsgo.KindDoStatement:
		afterBody = node.Expression()
	case tsgo.KindForOfStatement, tsgo.KindForInStatement:
		items, target = a.loopItems(node), node.Initializer()
	}
	start := a.without(node)
	if a.Context = start; target != nil {
		a.assign(target, items)
	} else if condition != nil {
		passed := a.test(condition)
		a.Context = a.after(passed)
	}
	a.exec(node.Statement())
	a.Context = start
	a.Eval(afterBody)
	a.Context = start
}

func (a *Analysis) loopItems(loop *tsgo.Node) Values {
	source := loop.Expression()
	switch {
	case loop.Kind == tsgo.KindForInStatement:
		return a.keysOf(a.Eval(source), source)
	case loop.AsForInOrOfStatement().AwaitModifier == nil:
		return a.iterate(a.Eval(source), source)
	}
	// for await (const text of [read('a'), read('b')])
	return a.itemsOf(a.evalAs(source, surface.AsStream), source).Each(func(v *Value) Values {
		if v.Kind == Promise {
			return a.Await(Values{v}, source)
		}
		return Values{v}
	})
}

func (a *Analysis) execSwitch(node *tsgo.Node) {
	subject := a.operand(node.Expression())
	clauses := node.AsSwitchStatement().CaseBlock.AsCaseBlock().Clauses.Nodes
	// The default may stand anywhere, so all the cases are tested before any runs.
	outcomes, unmatched := make([]outcome, len(clauses)), outcome{}
	var candidates Values
	for i, clause := range clauses {
		switch {
		case clause.Kind == tsgo.KindDefaultClause:
		case subject.node.Kind == tsgo.KindTrueKeyword: // switch (true) { case x.kind === 'a':
			outcomes[i] = a.test(clause.Expression())
		default:
			candidate := a.operand(clause.Expression())
			outcomes[i] = a.withVersionGate(a.equality(subject, candidate, true), subject.node, candidate.node)
			candidates = candidates.Plus(candidate.value)
		}
		outcomes[i].ifYes = unmatched.ifYes.And(outcomes[i].ifYes) // only the first case that matches runs
		unmatched.yes, unmatched.ifYes = append(unmatched.yes, outcomes[i].no...), unmatched.ifYes.And(outcomes[i].ifNo)
	}
	if !subject.isTypeOf && !slices.ContainsFunc(clauses, func(clause *tsgo.Node) bool { return clause.Kind == tsgo.KindDefaultClause }) {
		a.recordCases(subject, candidates.Literals())
	}
	start, fallsThrough := a.Context, false
	for i, clause := range clauses {
		if clause.Kind == tsgo.KindDefaultClause {
			outcomes[i] = unmatched
		}
		above, own := a.Context, start.after(outcomes[i])
		if a.Context = own; fallsThrough { // case 'a': case 'b':
			a.Context = start.join(above, own)
		}
		fallsThrough = a.block(clause.Statements())
	}
	a.Context = start.without(node)
}

// recordCases records the cases of a switch with no default, which a new one would pass through.
func (a *Analysis) recordCases(subject operand, cases []surface.Literal) {
	for _, v := range subject.value.Only(External) {
		if cases != nil {
			value := surface.Value{Fields: lists.Map(cases, func(literal surface.Literal) string { return string(literal) })}
			a.Record(surface.Use{Path: v.Path, Action: surface.Treat, As: surface.AsCase, Value: value, At: a.Position(subject.node), Origin: v.Origin()})
		}
	}
}

func (a *Analysis) execTry(node *tsgo.Node) bool {
	statement, start := node.AsTryStatement(), a.Context
	var attempt *surface.Attempt
	if statement.CatchClause != nil {
		a.Guards, attempt = a.Guards|surface.Caught, a.Try(node)
		attempt.IsRetried = isRetried(node)
	}
	goesOn := a.exec(statement.TryBlock)
	// The try ends here, but a test of the version that returned early still holds.
	a.Guards, a.attempt, a.chain = start.Guards, start.attempt, start.chain
	if statement.CatchClause != nil {
		clause, afterTry := statement.CatchClause.AsCatchClause(), a.Context
		a.Context = start.without(statement.TryBlock)
		if a.Catch(attempt); clause.VariableDeclaration != nil {
			a.assign(clause.VariableDeclaration.Name(), a.caughtAt(statement.CatchClause))
		}
		if goesOn = a.merge(start, afterTry, goesOn, a.exec(clause.Block)); !goesOn {
			a.Context = afterTry
		}
	}
	if statement.FinallyBlock != nil {
		after := a.Context
		a.Context = start.without(node)
		goesOn = a.exec(statement.FinallyBlock) && goesOn
		a.Context = after.without(statement.FinallyBlock)
	}
	return goesOn
}
