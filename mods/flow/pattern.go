package flow

import (
	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/surface"
)

// bind declares a name, or takes a value apart by a pattern.
func (a *analysis) bind(target *tsgo.Node, given values) {
	switch target.Kind {
	case tsgo.KindIdentifier:
		a.setVariable(target, given)
	case tsgo.KindObjectBindingPattern:
		for _, element := range target.Elements() {
			var field values
			if element.AsBindingElement().DotDotDotToken == nil {
				field = a.named(given, element.PropertyNameOrName())
			} else {
				field = a.rest(given, element, target.Elements())
			}
			a.bind(element.Name(), a.orDefault(field, element.Initializer()))
		}
	case tsgo.KindArrayBindingPattern:
		a.treat(given, surface.AsList, target)
		for i, element := range target.Elements() {
			switch {
			case element.Kind != tsgo.KindBindingElement || element.Name() == nil:
			case element.AsBindingElement().DotDotDotToken != nil:
				a.bind(element.Name(), a.arrayOf(element, "", a.itemsOf(given, element)))
			default:
				a.bind(element.Name(), a.orDefault(a.itemAt(given, i, element), element.Initializer()))
			}
		}
	}
}

func (a *analysis) orDefault(given values, fallback *tsgo.Node) values {
	if fallback == nil {
		return given
	}
	other := a.eval(fallback)
	a.mark(given, surface.Defaulted)
	a.chain(given, other)
	return union(given, other)
}

func (a *analysis) itemAt(given values, index int, node *tsgo.Node) values {
	return given.each(func(v *value) values {
		if index < len(v.tuple) {
			return a.get(v.tuple[index])
		}
		return a.itemsOf(values{v}, node)
	})
}

// assign stores into any expression that can stand left of an equals sign.
func (a *analysis) assign(target *tsgo.Node, given values) {
	switch target = unwrap(target); target.Kind {
	case tsgo.KindIdentifier:
		a.setVariable(target, given)
	case tsgo.KindPropertyAccessExpression:
		a.setField(a.eval(target.Expression()), []string{target.Name().Text()}, target.Name(), given)
	case tsgo.KindElementAccessExpression:
		key := target.AsElementAccessExpression().ArgumentExpression
		a.setField(a.eval(target.Expression()), texts(a.eval(key)), key, given)
	case tsgo.KindBinaryExpression:
		withDefault := target.AsBinaryExpression()
		a.assign(withDefault.Left, a.orDefault(given, withDefault.Right))
	case tsgo.KindArrayLiteralExpression:
		a.treat(given, surface.AsList, target)
		for i, element := range target.Elements() {
			if element.Kind == tsgo.KindSpreadElement {
				a.assign(element.Expression(), a.arrayOf(element, "", a.itemsOf(given, element)))
			} else {
				a.assign(element, a.itemAt(given, i, element))
			}
		}
	case tsgo.KindObjectLiteralExpression:
		for _, property := range target.Properties() {
			switch property.Kind {
			case tsgo.KindPropertyAssignment:
				a.assign(property.Initializer(), a.named(given, property.Name()))
			case tsgo.KindShorthandPropertyAssignment:
				fallback := property.AsShorthandPropertyAssignment().ObjectAssignmentInitializer
				a.assign(property.Name(), a.orDefault(a.named(given, property.Name()), fallback))
			case tsgo.KindSpreadAssignment:
				a.assign(property.Expression(), given)
			}
		}
	}
}
