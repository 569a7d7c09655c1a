package declarations

import (
	"fmt"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/surface"
)

// requiredExports are in every build, and are where reading starts.
var requiredExports = []string{"EventOf", "ResultOf", "EngineInterface", "RenderPropsOf", "Elements", "On", "Register"}

// read does some work, if the layout is the one that it expects.
func (r *reader) read(work func()) error {
	if !slices.ContainsFunc(r.module.Declarations, func(node *tsgo.Node) bool { return tsgo.GetSourceFileOfNode(node) == r.main }) {
		return fmt.Errorf("these are not Claude Code's mod declarations: they declare no module '%s'", surface.Module)
	}
	for _, name := range requiredExports {
		if t := r.exported(name); t == nil || t.Flags()&tsgo.TypeFlagsAny != 0 {
			return fmt.Errorf("the declarations do not export a readable %s, so their layout is not one that this moddrift knows", name)
		}
	}
	work()
	return nil
}

func (r *reader) readAPI() {
	r.readMethods()
	r.readEvents()
	r.readHook()
	r.readTable(surface.Sites, r.exported("RenderPropsOf"))
	r.readTable(surface.Elements, r.exported("Elements"))
	r.readGlobals()
}

// exported is the type that the main module exports under the name, or nil.
func (r *reader) exported(name string) *tsgo.Type {
	symbol := r.checker.TryGetMemberInModuleExports(name, r.module)
	if symbol == nil {
		return nil
	}
	return r.checker.GetDeclaredTypeOfSymbol(r.checker.SkipAlias(symbol))
}

func (r *reader) set(section surface.Section, name string, member *surface.Member) {
	r.table[surface.Key{Section: section, Name: name}] = member
}

func (r *reader) readTable(section surface.Section, table *tsgo.Type) {
	for _, property := range r.properties(table) {
		r.set(section, property.Name, r.field(property))
	}
}

func (r *reader) readMethods() {
	for _, noun := range r.properties(r.exported("EngineInterface")) {
		t := r.typeOf(noun)
		methods := r.properties(t)
		kind := surface.Object
		if t.Flags()&(tsgo.TypeFlagsAnyOrUnknown|tsgo.TypeFlagsInstantiable) != 0 {
			kind = surface.Unmodelled
		}
		member := r.describe(noun, &surface.Type{Kind: kind})
		member.Optional = noun.Flags&tsgo.SymbolFlagsOptional != 0
		r.set(surface.Nouns, "$."+noun.Name, member)
		for _, method := range methods {
			r.set(surface.Methods, "$."+noun.Name+"."+method.Name, r.field(method))
		}
	}
}

func (r *reader) readEvents() {
	results, ownEvents := r.exported("ResultOf"), r.exported("OpEventOf")
	for _, event := range r.properties(r.exported("EventOf")) {
		parts := map[string]*surface.Member{
			surface.EventInput:  {Type: r.convert(r.typeOf(event))},
			surface.EventResult: {Type: unmodelled},
		}
		if result := r.checker.GetPropertyOfType(results, event.Name); result != nil {
			parts[surface.EventResult] = r.describe(result, r.convert(r.checker.GetTypeOfSymbol(result)))
		}
		if chunk := r.chunkOf(event.Name); chunk != nil {
			parts[surface.EventChunk] = &surface.Member{Type: r.convert(chunk)}
		}
		member := r.describe(event, &surface.Type{Kind: surface.Object, Fields: parts})
		member.Answers = ownEvents != nil && r.checker.GetPropertyOfType(ownEvents, event.Name) != nil
		r.set(surface.Events, event.Name, member)
		r.readHookParameters(event.Name, r.typeOf(event))
	}
}

func (r *reader) readTools() {
	if r.module == nil {
		return
	}
	inputs, results := r.exported("BuiltinToolInputs"), r.exported("BuiltinToolResults")
	if inputs == nil {
		return
	}
	for _, tool := range r.properties(inputs) {
		parts := map[string]*surface.Member{surface.ToolInput: {Type: r.convert(r.typeOf(tool))}}
		if results != nil {
			if result := r.checker.GetPropertyOfType(results, tool.Name); result != nil {
				parts[surface.ToolResult] = r.field(result)
			}
		}
		r.set(surface.Tools, tool.Name, r.describe(tool, &surface.Type{Kind: surface.Object, Fields: parts}))
	}
}

func (r *reader) readGlobals() {
	var globals []*tsgo.Symbol
	var visit func(node *tsgo.Node) bool
	visit = func(node *tsgo.Node) bool {
		switch {
		case tsgo.IsGlobalScopeAugmentation(node):
			for name := range node.Symbol().Exports {
				if symbol := r.checker.GetGlobalSymbol(name, tsgo.SymbolFlagsAll, nil); symbol != nil {
					globals = append(globals, symbol)
				}
			}
		case node.Kind == tsgo.KindModuleDeclaration || node.Kind == tsgo.KindModuleBlock:
			node.ForEachChild(visit)
		}
		return false
	}
	r.main.AsNode().ForEachChild(visit)
	for _, symbol := range sortedByName(globals) {
		r.set(surface.Globals, symbol.Name, r.export(symbol))
	}
}

func (r *reader) readExports() {
	for _, module := range sortedByName(r.checker.GetAmbientModules()) {
		name := strings.Trim(module.Name, `"`)
		for _, symbol := range sortedByName(r.checker.GetExportsOfModule(module)) {
			member := r.export(symbol)
			member.Incidental = member.TypeOnly && !slices.ContainsFunc(symbol.Declarations, func(node *tsgo.Node) bool {
				return node.ModifierFlags()&tsgo.ModifierFlagsExport != 0 || node.Kind == tsgo.KindExportSpecifier
			})
			r.set(surface.Exports, name+":"+symbol.Name, member)
		}
	}
}

// export describes a value, a type or a namespace of them.
func (r *reader) export(symbol *tsgo.Symbol) *surface.Member {
	symbol = r.checker.SkipAlias(symbol)
	var t *surface.Type
	switch {
	case symbol.Flags&tsgo.SymbolFlagsModule != 0:
		t = &surface.Type{Kind: surface.Object, Fields: map[string]*surface.Member{}}
		for _, inner := range sortedByName(r.checker.GetExportsOfModule(symbol)) {
			t.Fields[inner.Name] = r.export(inner)
		}
	case symbol.Flags&tsgo.SymbolFlagsValue != 0:
		t = r.convert(r.checker.GetTypeOfSymbol(symbol))
	default:
		t = r.exportedType(r.checker.GetDeclaredTypeOfSymbol(symbol))
	}
	member := r.describe(symbol, t)
	member.TypeOnly = symbol.Flags&tsgo.SymbolFlagsValue == 0
	member.In = ""
	return member
}

// exportedType leaves out the parts of a type that only lists the events again,
// such as a table of all hooks. The Events section already holds those facts.
func (r *reader) exportedType(t *tsgo.Type) *surface.Type {
	events := r.exported("EventOf")
	isEvent := func(name string) bool {
		return strings.Contains(name, ".") && r.checker.GetPropertyOfType(events, name) != nil
	}
	for _, arm := range t.Distributed() {
		if arm.IsStringLiteral() && (isEvent(literalOf(arm).Text()) || surface.IsGlob(literalOf(arm).Text())) {
			return generic
		}
	}
	if t.Flags()&(tsgo.TypeFlagsObject|tsgo.TypeFlagsIntersection) != 0 &&
		slices.ContainsFunc(r.checker.GetPropertiesOfType(t), func(p *tsgo.Symbol) bool { return isEvent(p.Name) }) {
		return generic
	}
	return r.convert(t)
}

func sortedByName(symbols []*tsgo.Symbol) []*tsgo.Symbol {
	return slices.SortedFunc(slices.Values(symbols), func(a, b *tsgo.Symbol) int { return strings.Compare(a.Name, b.Name) })
}
