package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/surface"
)

// A test of a tag tells the program's own objects apart, as a reducer's does:
//
//	switch (action.type) { case 'reply': use(action.payload) }
//
// In each branch, the variable loses the objects that have another tag.

// ruledOut is the test that a value has failed, in a variable.
var ruledOut = &surface.Test{Check: surface.Equals, Field: "\x00tag"}

// maxRuledOut keeps a large table from crowding out what is known of external values.
const maxRuledOut = 12

// notRuledOut is a variable's values, without those that a test of a tag has ruled out here.
func (c *Context) notRuledOut(variable *Cell, held Values) Values {
	if variable.tested == nil {
		return held
	}
	return held.Without(func(v *Value) bool {
		for f, id := c.facts, variable.tested[v]; f != nil && id != nil; f = f.outer {
			if f.subject == id && f.test == ruledOut {
				return true
			}
		}
		return false
	})
}

// withTags adds to the outcome of "tag === literal" what it shows of the values that go with the tag.
func (a *Analysis) withTags(o outcome, tag *tsgo.Node, literals []surface.Literal) outcome {
	if len(literals) != 1 {
		return o
	}
	for _, variable := range a.tagged(Unwrap(tag)) {
		for _, v := range variable.cell.held {
			tags := variable.tagsOf(v)
			if tags.Literals() == nil || len(o.yes)+len(o.no) > maxRuledOut {
				continue
			}
			if !slices.Contains(tags.Literals(), literals[0]) {
				o.yes = append(slices.Clip(o.yes), variable.cell.ruleOut(v))
			} else if len(tags.Literals()) == 1 && !tags.Any(mayBeUnset) {
				o.no = append(slices.Clip(o.no), variable.cell.ruleOut(v))
			}
		}
	}
	return o
}

// mayBeUnset is true of the 'a' in "let kind; if (ok) kind = 'a'", since undefined is not followed.
func mayBeUnset(literal *Value) bool {
	around := Parent(literal.Node).Kind
	return around == tsgo.KindBinaryExpression || around == tsgo.KindReturnStatement
}

func (variable *Cell) ruleOut(v *Value) proof {
	if variable.tested == nil {
		variable.tested = map[*Value]*Identity{}
	}
	if variable.tested[v] == nil {
		variable.tested[v] = &Identity{}
	}
	return proof{subject: variable.tested[v], test: ruledOut, testKey: "ruled out"}
}

// A taggedVariable is one whose values each go with some tags.
type taggedVariable struct {
	cell   *Cell
	tagsOf func(v *Value) Values
}

// tagged finds the variables that go with a tag: action and payload go with action.type,
// and payload with the type of "{ type, payload }" or of "(type, payload)".
func (a *Analysis) tagged(tag *tsgo.Node) []taggedVariable {
	if tag.Kind == tsgo.KindPropertyAccessExpression {
		return a.taggedObjects(tag.Expression(), tag.Name().Text())
	}
	cell, declaration, owner := a.cellOf(tag)
	if cell == nil || cell.held.Literals() == nil {
		return nil
	}
	switch around := declaration.Parent; {
	case declaration.Kind == tsgo.KindParameter:
		return owner.taggedParameters(around, cell)
	case around.Kind == tsgo.KindObjectBindingPattern:
		name, _ := PlainName(declaration.PropertyNameOrName())
		if whole := around.Parent; whole.Kind == tsgo.KindVariableDeclaration && whole.Initializer() != nil { // const { type } = action
			if found := a.taggedObjects(whole.Initializer(), name); found != nil {
				return found
			}
		}
		return a.taggedParts(around, a.Get(owner.takenApart.get(around)), name)
	case declaration.Kind == tsgo.KindVariableDeclaration && declaration.Initializer() != nil && declaration.Initializer().Kind == tsgo.KindPropertyAccessExpression:
		return a.tagged(declaration.Initializer()) // const type = action.type
	}
	return nil
}

// taggedObjects is a variable that holds objects, and the constants that its function first takes from it.
func (a *Analysis) taggedObjects(name *tsgo.Node, tag string) []taggedVariable {
	name = Unwrap(name)
	cell, declaration, _ := a.cellOf(name)
	if cell == nil || !cell.held.Any(func(object *Value) bool { return a.tagOf(object, tag).Literals() != nil }) {
		return nil
	}
	found := []taggedVariable{{cell, func(object *Value) Values { return a.tagOf(object, tag) }}}
	if declaration.Kind != tsgo.KindParameter || declaration.Parent.Body().Kind != tsgo.KindBlock {
		return found
	}
	for _, statement := range declaration.Parent.Body().Statements() {
		if statement.Kind != tsgo.KindVariableStatement {
			continue
		}
		for _, part := range declarationsOf(statement.AsVariableStatement().DeclarationList) {
			switch from := part.Initializer(); {
			case from == nil:
			case part.Name().Kind == tsgo.KindObjectBindingPattern && IsNamed(Unwrap(from), name.Text()):
				found = append(found, a.taggedParts(part.Name(), cell.held, tag)...)
			case from.Kind == tsgo.KindPropertyAccessExpression && IsNamed(from.Expression(), name.Text()):
				found = append(found, a.taggedPart(part.Name(), from.Name().Text(), cell.held, tag)...)
			}
		}
	}
	return found
}

func (a *Analysis) taggedParts(pattern *tsgo.Node, objects Values, tag string) (found []taggedVariable) {
	for _, element := range pattern.Elements() {
		field, _ := PlainName(element.PropertyNameOrName())
		found = append(found, a.taggedPart(element.Name(), field, objects, tag)...)
	}
	return found
}

// taggedPart is a variable that holds one field of some objects.
func (a *Analysis) taggedPart(name *tsgo.Node, field string, objects Values, tag string) []taggedVariable {
	cell, _, _ := a.cellOf(name)
	if cell == nil || field == "" || field == tag {
		return nil
	}
	return []taggedVariable{{cell, func(v *Value) (tags Values) {
		for _, object := range objects {
			if a.OwnField(Values{object}, field).Any(v.isSame) {
				tags = tags.Plus(a.tagOf(object, tag))
			}
		}
		return tags
	}}}
}

// taggedParameters go with another parameter, since each call has its own frame.
func (f *Frame) taggedParameters(function *tsgo.Node, tag *Cell) (found []taggedVariable) {
	tagsOf := func(v *Value) Values {
		if v.Kind != External || v.Path.Depth() < 2 {
			return nil // what the host hands a hook is the same for every tag
		}
		return tag.held
	}
	for _, parameter := range function.Parameters() {
		if cell, _, _ := f.cellOf(parameter.Name()); cell != nil && cell != tag {
			found = append(found, taggedVariable{cell, tagsOf})
		}
	}
	return found
}

// tagOf is the values of an object's field, if it holds something worth telling apart.
func (a *Analysis) tagOf(object *Value, name string) Values {
	if object.Kind != Object || object.isEscaped || name == "" ||
		!slices.ContainsFunc(object.properties, func(p *Property) bool { return p.Cell.held.Any((*Value).isWorthFollowing) }) {
		return Anything
	}
	// An object whose tag is assigned is a piece of state, and holds each tag at some time.
	if l := a.Layout(name, object); len(l.Properties) == 1 && l.Properties[0].Role == Written && !l.IsOpen && l.Spreads == nil {
		return a.Get(l.Properties[0].Cell)
	}
	return Anything
}

// cellOf is the cell of a name that is never assigned again, with its declaration and its frame.
func (f *Frame) cellOf(name *tsgo.Node) (*Cell, *tsgo.Node, *Frame) {
	if name.Kind != tsgo.KindIdentifier {
		return nil, nil, nil
	}
	symbol, owner := f.resolve(name)
	if symbol == nil || len(symbol.Declarations) == 0 {
		return nil, nil, nil
	}
	offsets := f.assigned[name.Text()]
	if i, _ := slices.BinarySearch(offsets, owner.Scope.Pos()); i < len(offsets) && offsets[i] < owner.Scope.End() {
		return nil, nil, nil
	}
	return owner.variables.get(symbol), symbol.Declarations[0], owner
}

// noteTakenApart keeps the objects that a pattern such as { type, payload } is matched against.
func (a *Analysis) noteTakenApart(pattern *tsgo.Node, given Values) {
	if given.Has(Object) && len(tsgo.PatternElements(pattern)) > 1 {
		a.Put(obtain(&a.takenApart, pattern), given.Only(Object))
	}
}
