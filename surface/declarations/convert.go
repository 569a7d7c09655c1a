package declarations

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/surface"
)

// A reader turns the checker's types into the surface's.
type reader struct {
	checker *tsgo.Checker
	main    *tsgo.SourceFile
	module  *tsgo.Symbol
	// part says which part of the surface this reader is for.
	part     string
	table    surface.Table
	comments map[string]string

	converted map[*tsgo.Type]*surface.Type
	// pending holds the unnamed types being converted, with the name that each has
	// been given if it turned out to contain itself.
	pending map[*tsgo.Type]string
	// unnamed counts the types met since the outermost of those began.
	unnamed   int
	recursive int
	unions    []*tsgo.Type
	docs      map[*tsgo.Node]comment
}

// A generic type can expand without end, and a dispatcher can have an overload
// or a constraint for every event. Real members stay far below these limits.
const (
	maxUnnamedDepth   = 60
	maxUnnamedTypes   = 5000
	maxOverloads      = 32
	maxConstraintArms = 48
)

var (
	generic    = &surface.Type{Kind: surface.Generic}
	unmodelled = &surface.Type{Kind: surface.Unmodelled}
)

func newReader(main *tsgo.SourceFile, part string) *reader {
	return &reader{
		main: main, part: part, table: surface.Table{}, comments: map[string]string{},
		converted: map[*tsgo.Type]*surface.Type{}, docs: map[*tsgo.Node]comment{},
	}
}

// open gives the reader a checker for the main file and one more.
func (r *reader) open(other *tsgo.SourceFile) *reader {
	r.checker = tsgo.NewChecker(r.main, other)
	r.module, r.pending = r.checker.TryFindAmbientModule(surface.Module), map[*tsgo.Type]string{}
	return r
}

func ref(name string) *surface.Type { return &surface.Type{Kind: surface.Ref, Name: name} }

func (r *reader) convert(t *tsgo.Type) *surface.Type {
	if done, ok := r.converted[t]; ok {
		return done
	}
	if name, symbol := r.nameOf(t); name != "" {
		r.converted[t] = ref(name)
		outer, count := r.pending, r.unnamed
		r.pending = map[*tsgo.Type]string{}
		r.define(name, symbol, r.expand(t))
		r.pending, r.unnamed = outer, count
		return r.converted[t]
	}
	if name, isOpen := r.pending[t]; isOpen {
		if name == "" {
			r.recursive++
			name = "recursive " + r.part + " " + strconv.Itoa(r.recursive)
			r.pending[t] = name
		}
		return ref(name)
	}
	if len(r.pending) == 0 {
		r.unnamed = 0
	}
	if r.unnamed++; len(r.pending) > maxUnnamedDepth || r.unnamed > maxUnnamedTypes {
		return unmodelled
	}
	r.pending[t] = ""
	result := r.expand(t)
	if name := r.pending[t]; name != "" {
		r.define(name, nil, result)
		result = ref(name)
	}
	delete(r.pending, t)
	r.converted[t] = result
	return result
}

func (r *reader) define(name string, symbol *tsgo.Symbol, t *surface.Type) {
	member := &surface.Member{Type: t}
	if symbol != nil {
		member = r.describe(symbol, t)
		member.In = ""
	}
	r.set(surface.Types, name, member)
}

// nameOf names a type after the place that declares it, which keeps names the
// same from release to release. The symbol is the one whose comment is the type's.
func (r *reader) nameOf(t *tsgo.Type) (string, *tsgo.Symbol) {
	if alias := t.Alias(); alias != nil && len(alias.TypeArguments()) == 0 && r.isOwn(alias.Symbol()) {
		return qualifiedName(alias.Symbol().Declarations[0]), alias.Symbol()
	}
	symbol := t.Symbol()
	if t.Flags()&tsgo.TypeFlagsObject == 0 || !r.isOwn(symbol) || t.ObjectFlags()&tsgo.ObjectFlagsInstantiated != 0 {
		return "", nil
	}
	declaration := symbol.Declarations[0]
	switch {
	case t.ObjectFlags()&tsgo.ObjectFlagsInterface != 0 && len(r.checker.GetLocalTypeParametersOfClassOrInterfaceOrTypeAlias(symbol)) == 0:
		return qualifiedName(declaration), symbol
	case declaration.Kind == tsgo.KindTypeLiteral && isRowOfTable(declaration):
		return qualifiedName(declaration), nil
	}
	return "", nil
}

// isRowOfTable reports whether an object type is a property of a top-level type.
func isRowOfTable(literal *tsgo.Node) bool {
	if literal.Parent.Kind != tsgo.KindPropertySignature {
		return false
	}
	table := literal.Parent.Parent
	if table.Kind == tsgo.KindTypeLiteral {
		table = table.Parent
	}
	isTop := table.Kind == tsgo.KindInterfaceDeclaration || table.Kind == tsgo.KindTypeAliasDeclaration
	return isTop && len(table.TypeParameters()) == 0
}

func (r *reader) isOwn(symbol *tsgo.Symbol) bool {
	return symbol != nil && len(symbol.Declarations) > 0 && !isFromLibrary(symbol)
}

// qualifiedName joins the names of a node and the declarations around it.
func qualifiedName(node *tsgo.Node) string {
	var names []string
	for ; node != nil; node = node.Parent {
		name := node.Name()
		if name == nil || name.Kind != tsgo.KindIdentifier && name.Kind != tsgo.KindStringLiteral {
			continue
		}
		if text := strings.TrimPrefix(name.Text(), surface.Module+"/"); text != surface.Module {
			names = append(names, text)
		}
	}
	slices.Reverse(names)
	return strings.Join(names, ".")
}

var primitiveKinds = []struct {
	flags tsgo.TypeFlags
	kind  surface.Kind
}{
	{tsgo.TypeFlagsAny | tsgo.TypeFlagsUnknown, surface.Any},
	{tsgo.TypeFlagsString | tsgo.TypeFlagsStringMapping, surface.String},
	{tsgo.TypeFlagsNumber, surface.Number},
	{tsgo.TypeFlagsBoolean, surface.Boolean},
	{tsgo.TypeFlagsBigIntLike, surface.BigInt},
	{tsgo.TypeFlagsESSymbolLike, surface.Symbol},
	{tsgo.TypeFlagsNull, surface.Null},
	{tsgo.TypeFlagsUndefined, surface.Undefined},
	{tsgo.TypeFlagsVoid, surface.Void},
	{tsgo.TypeFlagsNever, surface.Never},
}

// expand converts a type's own structure, whether or not it has a name.
func (r *reader) expand(t *tsgo.Type) *surface.Type {
	flags := t.Flags()
	if flags&tsgo.TypeFlagsAny != 0 && t != r.checker.GetAnyType() {
		return unmodelled // the checker's stand-in for a type that it could not resolve
	}
	for _, primitive := range primitiveKinds {
		if flags&primitive.flags != 0 {
			return &surface.Type{Kind: primitive.kind}
		}
	}
	switch {
	case flags&(tsgo.TypeFlagsLiteral|tsgo.TypeFlagsTemplateLiteral) != 0:
		literal := literalOf(t)
		return &surface.Type{Kind: literal.Kind(), Literal: literal}
	case flags&tsgo.TypeFlagsUnion != 0:
		return r.union(t.Types())
	case flags&tsgo.TypeFlagsNonPrimitive != 0:
		return &surface.Type{Kind: surface.Object, Index: &surface.Type{Kind: surface.Any}}
	case flags&(tsgo.TypeFlagsObject|tsgo.TypeFlagsIntersection) != 0:
		return r.structure(t)
	case flags&tsgo.TypeFlagsInstantiable != 0:
		return r.bound(t)
	}
	return unmodelled
}

func literalOf(t *tsgo.Type) surface.Literal {
	if t.Flags()&tsgo.TypeFlagsTemplateLiteral != 0 {
		return surface.Literal("`" + strings.Join(t.AsTemplateLiteralType().Texts(), "*") + "`")
	}
	text := fmt.Sprint(t.AsLiteralType().Value())
	if t.IsStringLiteral() {
		return surface.Quote(text)
	}
	return surface.Literal(text)
}

// bound is what can be said of a type that depends on a caller's type argument.
func (r *reader) bound(t *tsgo.Type) *surface.Type {
	isLookup := t.Flags()&tsgo.TypeFlagsIndexedAccess != 0 && t.AsIndexedAccessType().ObjectType().Flags()&tsgo.TypeFlagsObject != 0
	if !t.IsTypeParameter() && !isLookup {
		return generic
	}
	constraint := r.checker.GetBaseConstraintOfType(t)
	switch {
	case constraint == nil || constraint.Flags()&(tsgo.TypeFlagsAnyOrUnknown|tsgo.TypeFlagsNever|tsgo.TypeFlagsInstantiableNonPrimitive) != 0:
		return generic
	case r.checker.IsTypeAssignableTo(constraint, r.checker.GetStringType()):
		// Such a constraint is the keys of a table that mods add to, like their state.
		return &surface.Type{Kind: surface.String}
	case len(constraint.Distributed()) > maxConstraintArms:
		return generic
	}
	return r.convert(constraint)
}
