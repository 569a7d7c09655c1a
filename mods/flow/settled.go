package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/surface"
)

// TreatAsData records that values are stored or serialised, with all that they hold.
// A promise among them would become "{}".
func (a *Analysis) TreatAsData(given Values, node *tsgo.Node) {
	for i := 0; i < len(given) && i < maxValues; i++ {
		switch v := given[i]; v.Kind {
		case External:
			a.treatAsSettled(Values{v}, node)
		case Array:
			given = given.Plus(a.Get(v.Items))
		case Object:
			for _, p := range a.Layout("", v).Properties {
				given = given.Plus(a.Get(p.Cell))
			}
		}
	}
}

// treatAsSettled is for the results of external calls that were not awaited.
func (a *Analysis) treatAsSettled(given Values, node *tsgo.Node) {
	a.Treat(given.Without(func(v *Value) bool { return !v.IsCallResult() }), surface.AsSettled, node)
}

// annotate gives values, which come from a node, to a variable, a parameter or a result with a type.
func (a *Analysis) annotate(given Values, annotation, node *tsgo.Node) Values {
	a.settledFor(given, a.Module, annotation, node, 0)
	return a.host.Annotate(given, annotation)
}

const maxSettledDepth = 4

// settledFor records that values are no promises, where a type says so:
//
//	const startedAt: number = api.now()
func (a *Analysis) settledFor(given Values, in *Module, annotation, node *tsgo.Node, depth int) {
	if annotation == nil || depth > maxSettledDepth || !given.Any(func(v *Value) bool {
		return v.Kind == Object || v.Kind == Array || v.IsCallResult()
	}) {
		return
	}
	if given.Has(External) && in.excludesPromise(annotation, 0) {
		a.treatAsSettled(given, node)
	}
	switch annotation.Kind {
	case tsgo.KindTypeReference:
		if found := in.TypeNamed(annotation); found.Node != nil {
			a.settledFor(given.Without(isExternal), found.Module, found.Node, node, depth+1)
		}
	case tsgo.KindTypeAliasDeclaration, tsgo.KindJSTypeAliasDeclaration:
		a.settledFor(given, in, annotation.Type(), node, depth+1)
	case tsgo.KindArrayType:
		a.settledFor(a.Flatten(given.Only(Array)), in, annotation.AsArrayTypeNode().ElementType, node, depth+1)
	case tsgo.KindTypeLiteral, tsgo.KindInterfaceDeclaration:
		for _, member := range annotation.Members() {
			if name, isPlain := PlainName(member.Name()); isPlain && member.Kind == tsgo.KindPropertySignature {
				for _, p := range a.Layout(name, given.Only(Object)...).Properties {
					at := node
					if p.At.Source == a.Source {
						at = p.Node
					}
					a.settledFor(a.heldBy([]*Property{p}), in, member.Type(), at, depth+1)
				}
			}
		}
	}
}

// settledForField is settledFor, where a class declares the type of an instance's field.
func (a *Analysis) settledForField(given Values, instance *Value, name string, node *tsgo.Node) {
	if !given.Any((*Value).IsCallResult) {
		return
	}
	for _, class := range instance.Classes.Only(Class) {
		for _, member := range class.Node.Members() {
			if text, _ := PlainName(member.Name()); text == name && member.Kind == tsgo.KindPropertyDeclaration && member.Name() != node {
				a.settledFor(given, class.Frame.Module, member.Type(), node, 0)
			}
		}
	}
}

// excludesPromise reports whether a type certainly takes no promise.
func (m *Module) excludesPromise(annotation *tsgo.Node, depth int) bool {
	if annotation == nil || depth > maxSettledDepth {
		return false
	}
	switch annotation.Kind {
	case tsgo.KindNumberKeyword, tsgo.KindStringKeyword, tsgo.KindBooleanKeyword, tsgo.KindUndefinedKeyword, tsgo.KindLiteralType, tsgo.KindArrayType:
		return true
	case tsgo.KindUnionType:
		return !slices.ContainsFunc(annotation.AsUnionTypeNode().Types.Nodes, func(arm *tsgo.Node) bool { return !m.excludesPromise(arm, depth+1) })
	case tsgo.KindParenthesizedType, tsgo.KindTypeOperator, tsgo.KindTypeAliasDeclaration, tsgo.KindJSTypeAliasDeclaration:
		return m.excludesPromise(annotation.Type(), depth+1)
	case tsgo.KindTypeLiteral, tsgo.KindInterfaceDeclaration:
		return slices.ContainsFunc(annotation.Members(), func(member *tsgo.Node) bool {
			name, _ := PlainName(member.Name())
			return member.Kind == tsgo.KindPropertySignature && member.QuestionToken() == nil && !surface.Promise.HasBuiltin(name)
		})
	case tsgo.KindTypeReference:
		found := m.TypeNamed(annotation)
		return found.Free == "Array" || found.Free == "ReadonlyArray" || found.Node != nil && found.Module.excludesPromise(found.Node, depth+1)
	}
	return false
}
