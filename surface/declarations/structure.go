package declarations

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/surface"
)

var libraryKinds = map[string]surface.Kind{
	"Promise": surface.Promise, "PromiseLike": surface.Promise,
	"AsyncGenerator": surface.Stream, "AsyncIterable": surface.Stream, "AsyncIterableIterator": surface.Stream,
	"Iterable": surface.Array,
}

// libraryName is the name of an interface of JavaScript's own, or empty.
func (r *reader) libraryName(t *tsgo.Type) string {
	if symbol := t.Symbol(); symbol != nil && symbol.Flags&tsgo.SymbolFlagsInterface != 0 && isFromLibrary(symbol) {
		return symbol.Name
	}
	return ""
}

func isFromLibrary(symbol *tsgo.Symbol) bool {
	return len(symbol.Declarations) > 0 && tsgo.IsLibrary(tsgo.GetSourceFileOfNode(symbol.Declarations[0]))
}

func intersected(t *tsgo.Type) []*tsgo.Type {
	if t.IsIntersection() {
		return t.Types()
	}
	return []*tsgo.Type{t}
}

// structure converts an object type or an intersection.
func (r *reader) structure(t *tsgo.Type) *surface.Type {
	if t.IsIntersection() && r.checker.IsTypeAssignableTo(t, r.checker.GetNeverType()) {
		return &surface.Type{Kind: surface.Never}
	}
	result := &surface.Type{Kind: surface.Object}
	for _, part := range intersected(t) {
		name := r.libraryName(part)
		switch {
		case part.Flags()&tsgo.TypeFlagsPrimitive != 0 && !slices.ContainsFunc(t.Types(), func(t *tsgo.Type) bool { return r.libraryName(t) != "" }):
			return r.convert(part) // a brand, or string & {}
		case part.Flags()&tsgo.TypeFlagsInstantiable != 0 || tsgo.IsGenericMappedType(r.checker, part):
			result.Index = generic
		case tsgo.IsTupleType(part) || r.checker.IsArrayLikeType(part):
			return r.array(part)
		case libraryKinds[name] != "":
			r.fillContainer(result, libraryKinds[name], r.checker.GetTypeArguments(part))
		case name == "Function":
			return generic
		case name != "":
			return &surface.Type{Kind: surface.Builtin, Name: name}
		}
	}
	r.fillFields(result, t)
	r.fillCalls(result, t)
	if result.Kind == surface.Object && result.Index == generic && len(result.Fields) == 0 {
		return generic
	}
	return result
}

func (r *reader) array(t *tsgo.Type) *surface.Type {
	result := &surface.Type{Kind: surface.Array, Item: generic}
	if item := r.checker.GetNumberIndexType(t); item != nil {
		result.Item = r.convert(item)
	}
	if tsgo.IsTupleType(t) {
		for _, flags := range t.TargetTupleType().ElementFlags() {
			if flags&tsgo.ElementFlagsRequired != 0 {
				result.MinItems++
			}
		}
	}
	return result
}

func (r *reader) fillContainer(result *surface.Type, kind surface.Kind, arguments []*tsgo.Type) {
	result.Kind, result.Item = kind, r.convert(arguments[0])
	if kind == surface.Stream {
		result.Result = r.convert(arguments[1])
	}
}

func (r *reader) fillFields(result *surface.Type, t *tsgo.Type) {
	for _, property := range r.properties(t) {
		if result.Fields == nil {
			result.Fields = map[string]*surface.Member{}
		}
		result.Fields[property.Name] = r.field(property)
	}
	for _, property := range sortedByName(r.checker.GetPropertiesOfType(t)) {
		if isNamed(property) && r.isExcluded(property) {
			result.Excludes = append(result.Excludes, property.Name)
		}
	}
	for _, index := range r.checker.GetIndexInfosOfType(t) {
		if index.KeyType().Flags()&tsgo.TypeFlagsStringLike != 0 && result.Index == nil {
			result.Index = r.convert(index.ValueType())
		}
	}
}

// properties lists, by name, the members that a value of the type can have.
func (r *reader) properties(t *tsgo.Type) []*tsgo.Symbol {
	return slices.DeleteFunc(sortedByName(r.checker.GetPropertiesOfType(t)), func(property *tsgo.Symbol) bool {
		return !isNamed(property) || r.isExcluded(property)
	})
}

// isNamed leaves out symbols and JavaScript's own methods.
func isNamed(property *tsgo.Symbol) bool {
	return !strings.HasPrefix(property.Name, tsgo.InternalSymbolNamePrefix) && !isFromLibrary(property)
}

func (r *reader) isExcluded(property *tsgo.Symbol) bool {
	return isOptional(property) && r.typeOf(property).Flags()&(tsgo.TypeFlagsNever|tsgo.TypeFlagsUndefined) != 0
}

func isOptional(symbol *tsgo.Symbol) bool { return symbol.Flags&tsgo.SymbolFlagsOptional != 0 }

// typeOf is a property's type, without the undefined that optionality adds.
func (r *reader) typeOf(property *tsgo.Symbol) *tsgo.Type {
	t := r.checker.GetTypeOfSymbol(property)
	if isOptional(property) {
		return r.defined(t)
	}
	return t
}

func (r *reader) defined(t *tsgo.Type) *tsgo.Type {
	if t.IsUnion() {
		return r.checker.RemoveMissingOrUndefinedType(t)
	}
	return t
}

func (r *reader) field(property *tsgo.Symbol) *surface.Member {
	member := r.describe(property, r.convert(r.typeOf(property)))
	member.Optional = isOptional(property)
	return member
}

var anyCall = []surface.Signature{{Parameters: []surface.Parameter{{Name: "args", Type: generic, Rest: true}}, Result: generic}}

func (r *reader) fillCalls(result *surface.Type, t *tsgo.Type) {
	signatures := slices.Concat(r.checker.GetCallSignatures(t), r.checker.GetConstructSignatures(t))
	if len(signatures) == 0 {
		return
	}
	result.Kind = surface.Function
	if len(signatures) > maxOverloads {
		result.Calls = anyCall
		return
	}
	for _, signature := range signatures {
		returned := r.convert(r.checker.GetReturnTypeOfSignature(signature))
		for _, symbols := range r.checker.GetExpandedParameters(signature, false) {
			call := surface.Signature{Result: returned}
			for _, symbol := range symbols {
				call.Parameters = append(call.Parameters, r.parameter(symbol))
			}
			result.Calls = append(result.Calls, call)
		}
	}
}

func (r *reader) parameter(symbol *tsgo.Symbol) surface.Parameter {
	parameter := surface.Parameter{
		Name:     symbol.Name,
		Optional: symbol.CheckFlags&tsgo.CheckFlagsOptionalParameter != 0,
		Rest:     symbol.CheckFlags&tsgo.CheckFlagsRestParameter != 0,
	}
	if node := symbol.ValueDeclaration; node != nil && node.Kind == tsgo.KindParameter {
		parameter.Optional = parameter.Optional || node.QuestionToken() != nil
		parameter.Rest = parameter.Rest || node.AsParameterDeclaration().DotDotDotToken != nil
	}
	t := r.checker.GetTypeOfSymbol(symbol)
	switch {
	case parameter.Rest:
		parameter.Type = r.array(t).Item
	case parameter.Optional:
		parameter.Type = r.convert(r.defined(t))
	default:
		parameter.Type = r.convert(t)
	}
	return parameter
}
