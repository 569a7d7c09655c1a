package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/mods/flow/exact"
	"moddrift/surface"
)

// A reading evaluates formulas for one version, once the analysis is over.
type reading struct {
	host    Host
	machine exact.Machine
	version string
	// test is what is being answered, in its frame.
	test  *tsgo.Node
	frame *Frame
	// isTooEarly is set if the test reads what is only assigned after it.
	isTooEarly bool
	// inHand are the formulas being evaluated. In v = v.trim(), the second v is the one from before.
	inHand Values
}

func (r *reading) evaluate(node *tsgo.Node, in *Frame) exact.Value {
	return r.machine.Evaluate(node, r.surroundings(in))
}

func (r *reading) surroundings(in *Frame) exact.Surroundings {
	return func(name *tsgo.Node) exact.Value {
		symbol, owner := in.resolve(name)
		switch {
		case symbol == nil && name.Text() == "undefined":
			return exact.Undefined
		case symbol == nil && standardGlobals[name.Text()].IsOne(Standard):
			return exact.Global(name.Text())
		case symbol == nil || len(symbol.Declarations) == 0:
			return nil
		}
		declaration := symbol.Declarations[len(symbol.Declarations)-1]
		if declaration.Kind == tsgo.KindFunctionDeclaration {
			return exact.Function(declaration, r.surroundings(owner))
		}
		if tsgo.FindAncestor(declaration, hasSpecifier) != nil {
			return r.valueOf(owner.imported(declaration))
		}
		variable := owner.variables.get(symbol)
		if variable == nil || slices.ContainsFunc(in.assigned[name.Text()], func(at int) bool { return r.isAfterTest(in.File, at) }) {
			return nil
		}
		if !variable.held.Any(isChanged) {
			if declared := r.declared(declaration, owner); declared != nil {
				return declared
			}
		}
		return r.valueOf(variable.held)
	}
}

// declared evaluates a name from its declaration, which keeps the parts of a list apart:
//
//	const [major, minor, patch] = version.split('.').map(Number)
func (r *reading) declared(declaration *tsgo.Node, owner *Frame) exact.Value {
	whole := declaration
	for whole.Kind == tsgo.KindBindingElement {
		whole = whole.Parent.Parent
	}
	var given exact.Value
	switch {
	case tsgo.FindAncestor(whole, isFrame) != owner.Scope || whole.Kind != tsgo.KindVariableDeclaration && whole.Kind != tsgo.KindParameter:
		return nil
	case owner.isAssigned(declaration):
		return nil
	case whole.Kind == tsgo.KindParameter:
		if i := slices.Index(Parameters(owner.Scope), whole); whole != declaration && i >= 0 && i < len(owner.parameters) {
			given = r.valueOf(owner.parameters[i].held)
		}
	case whole.Initializer() != nil:
		given = r.evaluate(whole.Initializer(), owner)
	}
	if given == nil {
		return nil
	}
	return r.machine.Destructure(whole.Name(), given, declaration.Name().Text(), r.surroundings(owner))
}

// isAssigned reports whether anything in reach of a declaration assigns to its name.
func (f *Frame) isAssigned(declaration *tsgo.Node) bool {
	return slices.ContainsFunc(f.assigned[declaration.Name().Text()], func(at int) bool { return f.Scope.Pos() <= at && at < f.Scope.End() })
}

// isChanged is true of an object or an array that is no longer as it was made.
func isChanged(v *Value) bool {
	return v.isResized || slices.ContainsFunc(v.properties, func(p *Property) bool { return p.Role == Assigned })
}

// isAfterTest reports whether a place follows the test, in the same function. What
// is assigned there is not yet known to it: if (!version) version = await ask()
func (r *reading) isAfterTest(file *File, at int) bool {
	isAfter := file == r.frame.File && r.test.End() <= at && at < r.frame.Scope.End() && r.frame.outer != nil
	r.isTooEarly = r.isTooEarly || isAfter
	return isAfter
}

// valueOf picks the one value that a set stands for. What comes from the version is
// taken over the rest, which is what the variable held before the version was known.
func (r *reading) valueOf(given Values) exact.Value {
	if given.Any(func(v *Value) bool { return v.Kind == External && r.host.VersionRole(v.Path) == FromEarlierRun }) {
		return nil
	}
	given = given.Without(func(v *Value) bool { return slices.Contains(r.inHand, v) })
	for _, isCandidate := range []func(*Value) bool{
		(*Value).IsFormula,
		func(v *Value) bool { return v.IsVersion },
		holdsVersion,
		func(*Value) bool { return true },
	} {
		var agreed exact.Value
		for _, v := range given {
			if !isCandidate(v) {
				continue
			}
			one := r.oneValue(v)
			if one == nil || agreed != nil && one != agreed && v.Kind != External {
				return nil
			}
			agreed = one
		}
		if agreed != nil {
			return agreed
		}
	}
	return nil
}

// isTakenFromList is true of minor in [major, minor] = parts.
func isTakenFromList(name *tsgo.Node) bool {
	return name.Parent.Kind == tsgo.KindArrayLiteralExpression && name.Parent.Parent.Kind == tsgo.KindBinaryExpression && tsgo.IsAssignmentTarget(name)
}

func holdsVersion(v *Value) bool {
	return v.Kind == Promise && v.Result.held.hasVersion() || v.Kind == Array && v.Items.held.hasVersion() || slices.ContainsFunc(v.properties, func(p *Property) bool { return p.Cell.held.hasVersion() })
}

func (r *reading) oneValue(v *Value) exact.Value {
	r.inHand = append(r.inHand, v)
	defer func() { r.inHand = r.inHand[:len(r.inHand)-1] }()
	switch {
	case v.IsFormula() && isTakenFromList(v.Node):
		list := v.Node.Parent
		return exact.Item(r.evaluate(list.Parent.AsBinaryExpression().Right, v.Frame), slices.Index(list.Elements(), v.Node))
	case v.IsFormula():
		if result := r.evaluate(v.Node, v.Frame); result != nil || !v.Items.held.hasVersion() {
			return result
		}
		return r.valueOf(v.Items.held)
	case v.Type == surface.String && v.Literal != "":
		return exact.Text(v.Literal.Text())
	case v.Literal != "" || v.Kind == Array && !v.isResized:
		return r.evaluate(v.Node, v.Frame)
	case v.Kind == Promise:
		return r.valueOf(v.Result.held)
	case v.Kind == External:
		return r.external(v.Path)
	case v.IsClosure():
		return exact.Function(v.Node, r.surroundings(v.Frame))
	case v.Kind == Standard:
		return exact.Global(v.name)
	case v.Kind == Namespace:
		return &exact.Foreign{Field: func(name string) exact.Value { return r.valueOf(v.Frame.Export(name)) }}
	case v.Kind == Object && !v.isIrregular:
		return &exact.Foreign{Field: func(name string) exact.Value {
			var held Values
			for _, p := range v.byName.get(name) {
				if r.isAfterTest(p.Made.File, p.Node.Pos()) {
					return nil
				}
				held = held.Plus(p.Cell.held)
			}
			return r.valueOf(held)
		}}
	}
	return nil
}

// external is the version's text, or a step on the way to it. Any other external value is not known.
func (r *reading) external(path *surface.Path) exact.Value {
	switch r.host.VersionRole(path) {
	case VersionText:
		return exact.Text(r.version)
	case LeadsToVersion:
		return &exact.Foreign{
			Field: func(name string) exact.Value { return r.external(path.Dot(name)) },
			Call:  func() exact.Value { return r.external(path.Then(surface.Step{Op: surface.Call})) },
		}
	}
	return nil
}
