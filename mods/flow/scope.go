package flow

import (
	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/surface"
)

// A Frame is one entry into a function, or a module's top level. It lasts across passes.
type Frame struct {
	*Module
	// Scope is the function, the class or the file that the frame runs.
	Scope *tsgo.Node
	// outer is the frame that the function was made in.
	outer      *Frame
	variables  table[*tsgo.Symbol, *Cell]
	sites      table[site, *Value]
	callees    table[calleeKey, *Frame]
	takenApart table[*tsgo.Node, *Cell]

	parameters             []*Cell
	this, returned, yields Cell
	// thrown is what the frame or its calls throw or reject with, plain errors aside.
	thrown Cell
	// arguments is only kept for a function that names it.
	arguments *Cell
	// isTrunk is set unless the frame is a top level, or runs on an allowance.
	isTrunk bool
	// Exits are the returns and yields of the latest run.
	Exits []Exit
	endings
	// runs counts the runs in lastPass.
	lastPass, runs int
	// depth counts the frames of the same function that this one runs inside.
	depth int
}

// An Exit is one return or yield, and what holds there.
type Exit struct {
	Context Context
	Node    *tsgo.Node
	Values  Values
	IsYield bool
	// WasMarked is the context's mark before the expression ran, and Inspections the count of those after it.
	WasMarked   bool
	Inspections int
}

type site struct {
	node *tsgo.Node
	role string
	kind Kind
}

// Make returns the one value of a kind that this frame makes at a node. The role
// tells apart several of one kind.
func (f *Frame) Make(node *tsgo.Node, role string, kind Kind) *Value {
	v := obtain(&f.sites, site{node, role, kind})
	if v.Node == nil {
		v.Kind, v.Node, v.At, v.Frame = kind, node, f.Position(node), f
		if f.analysis.spend(valueCost); kind != Primitive && kind != Object && kind != Function && kind != External {
			cells := new([3]Cell)
			v.Items, v.Keys, v.Result = &cells[0], &cells[1], &cells[2]
		}
	}
	return v
}

// lookUp finds what a name means, and the scope that declares it. The binder's
// own resolver does not give the scope, and passes over a script's top level.
func lookUp(name *tsgo.Node, meaning tsgo.SymbolFlags) (*tsgo.Symbol, *tsgo.Node) {
	text := name.Text()
	for scope := name; scope != nil; scope = scope.Parent {
		if symbol := scope.Locals()[text]; symbol != nil && symbol.CombinedLocalAndExportSymbolFlags()&(meaning|tsgo.SymbolFlagsAlias) != 0 {
			return symbol, scope
		}
		// const f = function again() { again() }
		if (scope.Kind == tsgo.KindFunctionExpression || scope.Kind == tsgo.KindClassExpression) && scope.Name() != nil && scope.Name().Text() == text {
			return scope.Symbol(), scope.Parent
		}
	}
	return nil, nil
}

func isFrame(node *tsgo.Node) bool {
	return node.Kind == tsgo.KindSourceFile || tsgo.IsFunctionLike(node)
}

func hasOwnThis(node *tsgo.Node) bool { return isFrame(node) && node.Kind != tsgo.KindArrowFunction }

// resolve finds a variable, and the frame that holds it. The symbol is nil for a free name.
func (f *Frame) resolve(name *tsgo.Node) (*tsgo.Symbol, *Frame) {
	symbol, scope := lookUp(name, tsgo.SymbolFlagsValue)
	for scope = tsgo.FindAncestor(scope, isFrame); f.Scope != scope && f.outer != nil; {
		f = f.outer
	}
	return symbol, f
}

// variable is the values of a name that a frame declares.
func (a *Analysis) variable(symbol *tsgo.Symbol, owner *Frame) Values {
	for _, declaration := range symbol.Declarations {
		switch declaration.Kind {
		case tsgo.KindFunctionDeclaration, tsgo.KindFunctionExpression, tsgo.KindClassDeclaration, tsgo.KindClassExpression:
			// These can be used above their line. A function with no body is only an overload.
			if !tsgo.IsClassLike(declaration) && declaration.Body() == nil {
				continue
			}
			if owner.assigned[symbol.Name] != nil { // function f() {}; f = wrap(f)
				return a.closure(declaration, owner).Plus(a.Get(obtain(&owner.variables, symbol)))
			}
			return a.closure(declaration, owner)
		case tsgo.KindImportSpecifier, tsgo.KindImportClause, tsgo.KindNamespaceImport:
			return owner.imported(declaration)
		}
	}
	variable := obtain(&owner.variables, symbol)
	all := a.Get(variable)
	if local := a.locals.find(variable); local != nil && !variable.isShared {
		return a.notRuledOut(variable, local.held)
	}
	return a.notRuledOut(variable, all)
}

// setVariable declares or assigns a name.
func (a *Analysis) setVariable(name *tsgo.Node, given Values) {
	symbol, owner := a.resolve(name)
	if symbol == nil {
		a.Put(obtain(&a.assignedGlobals, name.Text()), given)
		return
	}
	variable := obtain(&owner.variables, symbol)
	if a.assigned[name.Text()] != nil {
		if a.hasVersion && isTakenFromList(name) {
			given = a.withFormula(name, given, a.versionSteps)
		}
		if owner == a.Frame {
			a.locals = a.locals.with(name.Text(), variable, given)
		} else {
			a.share(variable) // let last; const note = (x) => { last = x }
		}
		// let startedAt: number; startedAt = api.now()
		if declaration := symbol.ValueDeclaration; declaration != nil && declaration.Kind == tsgo.KindVariableDeclaration && declaration.Name() != name {
			a.settledFor(given, owner.Module, declaration.Type(), name, 0)
		}
	}
	a.Put(variable, given)
}

// share notes that any call may change a variable.
func (h *Heap) share(variable *Cell) {
	if !variable.isShared {
		variable.isShared, h.isDirty = true, h.isDirty || variable.readPass == h.pass
	}
}

// assign stores into a name, a field or a pattern, in a declaration or an assignment.
func (a *Analysis) assign(target *tsgo.Node, given Values) {
	switch target = Unwrap(target); target.Kind {
	case tsgo.KindIdentifier:
		a.setVariable(target, given)
	case tsgo.KindPropertyAccessExpression:
		a.setNamed(a.Eval(target.Expression()), Assigned, target.Name(), given)
	case tsgo.KindElementAccessExpression:
		key := target.AsElementAccessExpression().ArgumentExpression
		a.setKeyed(a.Eval(target.Expression()), Assigned, a.Eval(key), key, given)
	case tsgo.KindVariableDeclarationList: // for (const item of list)
		for _, declaration := range declarationsOf(target) {
			a.assign(declaration.Name(), given)
		}
	case tsgo.KindArrayBindingPattern, tsgo.KindArrayLiteralExpression:
		a.Treat(given, surface.AsList, target)
		for i, element := range target.Elements() {
			if tsgo.RestIndicator(element) != nil {
				a.assignElement(element, a.ArrayOf(element, "", a.itemsOf(given, element)))
			} else {
				a.assignElement(element, a.itemAt(given, i, element))
			}
		}
	case tsgo.KindObjectBindingPattern, tsgo.KindObjectLiteralExpression:
		var taken []string
		a.noteTakenApart(target, given)
		for _, element := range tsgo.PatternElements(target) {
			name := element.PropertyNameOrName()
			if tsgo.RestIndicator(element) != nil {
				// const { a, ...rest } = x
				rest := a.Make(element, "", Object)
				a.Set(rest, Spread, "", element, given).omitted = taken
				a.assignElement(element, Values{rest})
			} else if text, isPlain := PlainName(name); isPlain {
				taken = append(taken, text)
				a.assignElement(element, a.Field(given, text, name))
			} else if name != nil && name.Kind == tsgo.KindComputedPropertyName {
				key := a.Eval(name.Expression())
				if names := keyNames(key); len(names) == 1 {
					taken = append(taken, names[0])
				}
				a.assignElement(element, a.keyed(given, key, name))
			}
		}
	}
}

// assignElement stores into one element of a pattern, which may have a default.
func (a *Analysis) assignElement(element *tsgo.Node, given Values) {
	switch element.Kind {
	case tsgo.KindBindingElement:
		if element.Name() != nil { // a hole, as in [, b], has none
			a.assign(element.Name(), a.orDefault(given, element.Initializer()))
		}
	case tsgo.KindShorthandPropertyAssignment: // ({ a = 1 } = x)
		a.assign(element.Name(), a.orDefault(given, element.AsShorthandPropertyAssignment().ObjectAssignmentInitializer))
	case tsgo.KindPropertyAssignment: // ({ a: b } = x)
		a.assignElement(element.Initializer(), given)
	case tsgo.KindBinaryExpression: // [a = 1] = x
		a.assign(element.AsBinaryExpression().Left, a.orDefault(given, element.AsBinaryExpression().Right))
	case tsgo.KindSpreadElement, tsgo.KindSpreadAssignment:
		a.assign(element.Expression(), given)
	default:
		a.assign(element, given)
	}
}

func (a *Analysis) orDefault(given Values, fallback *tsgo.Node) Values {
	if fallback == nil {
		return given
	}
	other := a.Eval(fallback)
	a.guard(given, surface.Defaulted)
	a.noteFallback(given, other)
	return notReplaced(given, surface.Test{Check: surface.Equals, Values: []surface.Literal{"undefined"}}).Plus(other)
}

// notReplaced narrows external values to those that a fallback does not replace:
//
//	const body = e.init.body ?? '' // never undefined, so what is no string is an object
func notReplaced(given Values, isReplaced surface.Test) Values {
	isReplaced.Negated = true
	return given.Each(func(v *Value) Values {
		if v.Kind == External && v.Path.Unnarrowed().Op == surface.Field {
			v = v.Where(&isReplaced)
		}
		return Values{v}
	})
}
