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

// tagged finds the variables that go with a tag: x for x.type, and payload for the type of "{ type, payload }" or "(type, payload)".
func (a *Analysis) tagged(tag *tsgo.Node) (found []taggedVariable) {
	if tag.Kind == tsgo.KindPropertyAccessExpression {
		if cell, _ := a.cellOf(Unwrap(tag.Expression())); cell != nil && cell.held.Has(Object) {
			found = append(found, taggedVariable{cell, func(object *Value) Values { return a.tagOf(object, tag.Name().Text()) }})
		}
		return found
	}
	cell, declaration := a.cellOf(tag)
	if cell == nil || cell.held.Literals() == nil {
		return nil
	}
	_, owner := a.resolve(tag)
	switch around := declaration.Parent; {
	case declaration.Kind == tsgo.KindParameter:
		for _, sibling := range around.Parameters() {
			if other, _ := owner.cellOf(sibling.Name()); other != nil && other != cell {
				found = append(found, taggedVariable{other, func(v *Value) Values {
					if v.Kind != External || v.Path.Depth() < 2 {
						return nil // an entry point of the host is the same for every tag
					}
					return cell.held
				}})
			}
		}
	case around.Kind == tsgo.KindObjectBindingPattern:
		name, _ := PlainName(declaration.PropertyNameOrName())
		for _, sibling := range around.Elements() {
			field, _ := PlainName(sibling.PropertyNameOrName())
			if other, _ := owner.cellOf(sibling.Name()); other != nil && other != cell && field != "" {
				found = append(found, taggedVariable{other, func(v *Value) (tags Values) {
					for _, object := range a.Get(owner.takenApart.get(around)) {
						if a.OwnField(Values{object}, field).Any(v.isSame) {
							tags = tags.Plus(a.tagOf(object, name))
						}
					}
					return tags
				}})
			}
		}
	}
	return found
}

// tagOf is the values of an object's field, if it holds something worth telling apart.
func (a *Analysis) tagOf(object *Value, name string) Values {
	if object.Kind != Object || object.isEscaped || object.isIrregular || name == "" ||
		!slices.ContainsFunc(object.properties, func(p *Property) bool { return p.Cell.held.Any((*Value).isWorthFollowing) }) {
		return Anything
	}
	// An object whose tag is assigned is a piece of state, and holds each tag at some time.
	if properties := a.Layout(name, object).Properties; len(properties) == 1 && properties[0].Role == Written {
		return a.Get(properties[0].Cell)
	}
	return Anything
}

// cellOf is the cell of a name that is never assigned again, and its declaration.
func (f *Frame) cellOf(name *tsgo.Node) (*Cell, *tsgo.Node) {
	if name.Kind != tsgo.KindIdentifier || f.assigned[name.Text()] != nil {
		return nil, nil
	}
	symbol, owner := f.resolve(name)
	if symbol == nil || len(symbol.Declarations) == 0 {
		return nil, nil
	}
	return owner.variables.get(symbol), symbol.Declarations[0]
}

// noteTakenApart keeps the objects that a pattern such as { type, payload } is matched against.
func (a *Analysis) noteTakenApart(pattern *tsgo.Node, given Values) {
	if given.Has(Object) && len(tsgo.PatternElements(pattern)) > 1 {
		a.Put(obtain(&a.takenApart, pattern), given.Only(Object))
	}
}
