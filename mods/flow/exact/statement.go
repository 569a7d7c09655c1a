package exact

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/moddrift"
)

// A scope holds the variables of one block or one call.
type scope struct {
	variables map[string]Value
	outer     *scope
	around    Surroundings
}

func (s *scope) inner() *scope { return &scope{outer: s, around: s.around} }

func (s *scope) declare(name string, given Value) {
	if s.variables == nil {
		s.variables = map[string]Value{}
	}
	s.variables[name] = given
}

// find returns the scope that declares a name, or nil.
func (s *scope) find(name string) *scope {
	for ; s != nil; s = s.outer {
		if _, isDeclared := s.variables[name]; isDeclared {
			break
		}
	}
	return s
}

// A jump is a break, a continue or a return, on its way out. The zero jump is none.
type jump struct {
	kind  tsgo.Kind
	value Value
}

func (m *Machine) enter(function *closure, args []Value) Value {
	in, body := function.in.inner(), function.node.Body()
	if !m.step() || body == nil || tsgo.GetFunctionFlags(function.node)&tsgo.FunctionFlagsGenerator != 0 {
		return nil
	}
	m.bindAll(function.node.Parameters(), args, in)
	if body.Kind != tsgo.KindBlock {
		return m.eval(body, in)
	}
	if left := m.exec(body, in); left.kind == tsgo.KindReturnStatement {
		return left.value
	}
	return Undefined
}

// bind declares a name, or the names in a pattern.
func (m *Machine) bind(target *tsgo.Node, given Value, in *scope) {
	switch target.Kind {
	case tsgo.KindIdentifier:
		in.declare(target.Text(), given)
	case tsgo.KindArrayBindingPattern:
		m.bindAll(target.Elements(), m.itemsOf(given), in)
	case tsgo.KindObjectBindingPattern:
		for _, element := range target.Elements() {
			var part Value
			if name, isPlain := tsgo.TryGetTextOfPropertyName(element.PropertyNameOrName()); isPlain && tsgo.RestIndicator(element) == nil {
				part = field(given, Text(name))
			}
			m.bindElement(element, part, in)
		}
	}
}

// bindAll binds parameters, or the elements of an array pattern.
func (m *Machine) bindAll(elements []*tsgo.Node, items []Value, in *scope) {
	for i, element := range elements {
		switch {
		case element.Name() == nil: // [, minor]
		case tsgo.RestIndicator(element) != nil:
			m.bind(element.Name(), arrayOf(slices.Clone(items[min(i, len(items)):])...), in)
		default:
			m.bindElement(element, itemAt(items, i), in)
		}
	}
}

func (m *Machine) bindElement(element *tsgo.Node, given Value, in *scope) {
	if given == Undefined {
		given = m.eval(element.Initializer(), in)
	}
	m.bind(element.Name(), given, in)
}

func (m *Machine) exec(node *tsgo.Node, in *scope) jump {
	if node == nil || !m.step() {
		return jump{}
	}
	switch node.Kind {
	case tsgo.KindBlock:
		return m.execBlock(node.Statements(), in.inner())
	case tsgo.KindExpressionStatement:
		m.eval(node.Expression(), in)
	case tsgo.KindVariableStatement:
		m.exec(node.AsVariableStatement().DeclarationList, in)
	case tsgo.KindVariableDeclarationList:
		for _, declaration := range node.AsVariableDeclarationList().Declarations.Nodes {
			m.bindElement(declaration, Undefined, in)
		}
	case tsgo.KindIfStatement:
		if m.holds(m.eval(node.Expression(), in)) {
			return m.exec(node.AsIfStatement().ThenStatement, in)
		}
		return m.exec(node.AsIfStatement().ElseStatement, in)
	case tsgo.KindReturnStatement:
		return jump{node.Kind, m.eval(node.Expression(), in)}
	case tsgo.KindBreakStatement, tsgo.KindContinueStatement: // a label has already ended the run
		return jump{kind: node.Kind}
	case tsgo.KindForStatement, tsgo.KindWhileStatement, tsgo.KindForOfStatement:
		return m.execLoop(node, in.inner())
	case tsgo.KindTryStatement: // whatever throws ends the run, so the catch is never reached
		m.tries++
		left := m.exec(node.AsTryStatement().TryBlock, in)
		if m.tries--; node.AsTryStatement().FinallyBlock != nil {
			m.giveUp()
		}
		return left
	case tsgo.KindFunctionDeclaration:
	default:
		m.giveUp()
	}
	return jump{}
}

func (m *Machine) execBlock(statements []*tsgo.Node, in *scope) jump {
	for _, statement := range statements {
		if statement.Kind == tsgo.KindFunctionDeclaration && statement.Name() != nil {
			in.declare(statement.Name().Text(), &closure{statement, in})
		}
	}
	for _, statement := range statements {
		if left := m.exec(statement, in); left.kind != 0 {
			return left
		}
	}
	return jump{}
}

func (m *Machine) execLoop(node *tsgo.Node, in *scope) jump {
	goesOn := m.startLoop(node, in)
	for turn := 0; m.step() && goesOn(turn); turn++ {
		switch left := m.exec(node.Statement(), in); left.kind {
		case tsgo.KindReturnStatement:
			return left
		case tsgo.KindBreakStatement:
			return jump{}
		}
	}
	return jump{}
}

// startLoop returns a function that prepares a turn, and reports whether there is one.
func (m *Machine) startLoop(node *tsgo.Node, in *scope) func(turn int) bool {
	switch node.Kind {
	case tsgo.KindWhileStatement:
		return func(int) bool { return m.holds(m.eval(node.Expression(), in)) }
	case tsgo.KindForStatement:
		loop := node.AsForStatement()
		m.exec(loop.Initializer, in)
		return func(turn int) bool {
			if turn > 0 {
				m.eval(loop.Incrementor, in)
			}
			return loop.Condition == nil || m.holds(m.eval(loop.Condition, in))
		}
	}
	items, target := m.itemsOf(m.eval(node.Expression(), in)), node.Initializer()
	if target.Kind != tsgo.KindVariableDeclarationList {
		m.giveUp()
	}
	return func(turn int) bool {
		if turn == len(items) {
			return false
		}
		for _, declaration := range target.AsVariableDeclarationList().Declarations.Nodes {
			m.bind(declaration.Name(), items[turn], in)
		}
		return true
	}
}
