package loading

import (
	"cmp"
	"slices"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/surface"
)

// stateUses are the module's reads and writes of state.
type stateUses struct {
	uses []stateUse
	// consts are the declarations that references were read from.
	consts []expression
}

// A stateUse is a reference, at the argument that gives it.
type stateUse struct {
	expression
	reference
	isWrite bool
}

// A reference is what can be read of { plugin, key, id }.
type reference struct {
	plugin, key *string
	hasID       bool
	// literals are the names of the fields that are written as literals.
	literals []string
}

// libraryFunction names the function of the state library that a call is of, if any.
func libraryFunction(in *script, call *tsgo.Node) string {
	if !isPlainCall(call) {
		return ""
	}
	declaration := in.declarationOf(inner(call.Expression()))
	if from := specifierOf(declaration); from != nil && from.Text() == surface.Module && slices.Contains(stateLibrary, originalName(declaration)) {
		return originalName(declaration)
	}
	return ""
}

// readsState is true of the library's functions that take $ first, and a source second.
func readsState(libraryFunction string) bool {
	return libraryFunction == "read" || libraryFunction == "update"
}

func (s *scan) checkStateCall(in *script, method string, call *tsgo.Node) {
	given := argument(call, 0)
	if isUnreadable := s.noteReferences(in, given, method == stateSet); isUnreadable != nil {
		s.reportIf(isUnreadable, stateReference, in.at(cmp.Or(given, call)), "", "The plugin and key in $."+method+" cannot be read from this file's literals")
	}
	if method == stateSet {
		s.checkLasts(in, argument(call, 2))
	}
}

// checkLibraryCalls looks at every call of the state library, whether or not a hook reaches it.
func (s *scan) checkLibraryCalls(in *script) {
	for _, statement := range in.importStatements() {
		if statement.Kind != tsgo.KindImportDeclaration || statement.ModuleSpecifier().Text() != surface.Module {
			continue
		}
		for _, name := range slices.DeleteFunc(slices.Clone(namesIn(statement)), isErased) {
			for _, read := range in.readsOf(name) {
				if call := callOf(read); call != nil && libraryFunction(in, call) != "" {
					s.checkLibraryCall(in, call, originalName(name))
				}
			}
		}
	}
}

func (s *scan) checkLibraryCall(in *script, call *tsgo.Node, function string) {
	source := call
	if readsState(function) {
		source = argument(call, 1)
	}
	if isUnreadable := s.noteReferences(in, source, function == "update"); isUnreadable != nil {
		s.reportIf(isUnreadable, stateSource, in.at(cmp.Or(source, call)), "", "The plugin and key of what "+function+" is given cannot be read from this file's literals")
	}
	if function == "update" {
		s.checkLasts(in, argument(call, 3))
	}
}

func (s *scan) checkLasts(in *script, options *tsgo.Node) {
	if lasts := field(options, "lasts"); lasts != nil {
		if text, _ := in.literal(lasts); text != lastingState {
			s.report(stateLasts, in.at(lasts), "lasts is not the literal %q", lastingState)
		}
	}
}

// noteReferences says on which releases the loader cannot tell which state a source stands for. It is nil if all can.
func (s *scan) noteReferences(in *script, source *tsgo.Node, isWrite bool) (isUnreadable func(*surface.Surface) bool) {
	reader := referenceReader{scan: s, in: in, seen: map[*tsgo.Node]bool{}}
	if !reader.source(source) {
		return needsOtherFields(reader.incomplete.literals)
	}
	for _, found := range reader.references {
		s.state.uses = append(s.state.uses, stateUse{expression{in, source}, found, isWrite})
	}
	s.state.consts = append(s.state.consts, reader.consts...)
	return nil
}

// A referenceReader follows one source through the consts of its file.
type referenceReader struct {
	*scan
	in         *script
	references []reference
	consts     []expression
	seen       map[*tsgo.Node]bool
	steps      int
	// incomplete is a reference that could be read, and has no plugin or no key.
	incomplete reference
}

// maxReferenceSteps stops a walk through spreads that multiply, or that lead in a circle.
const maxReferenceSteps = 1000

// source reads a reference, or what atom, memberOf or derive made of some.
func (r *referenceReader) source(node *tsgo.Node) (isReadable bool) {
	if r.seen[node] {
		return true
	}
	switch r.seen[node] = true; {
	case node == nil:
		return false
	case node.Kind == tsgo.KindIdentifier:
		if value := r.constant(node); !is(value, tsgo.KindObjectLiteralExpression) {
			return r.source(value)
		}
	case node.Kind == tsgo.KindCallExpression:
		switch first := argument(node, 0); libraryFunction(r.in, node) {
		case "atom", "memberOf":
			return r.source(first)
		case "derive":
			return is(first, tsgo.KindArrayLiteralExpression) && !slices.ContainsFunc(first.Elements(), func(item *tsgo.Node) bool { return !r.source(inner(item)) })
		}
		return false
	}
	var found reference
	if !r.object(node, &found) {
		return r.steps > maxReferenceSteps
	}
	if found.plugin == nil || found.key == nil {
		r.incomplete = found
		return false
	}
	if *found.plugin == engineState && *found.key == gateKey && !found.hasID {
		r.report(stateGate, r.in.at(node), "The id of one of the engine's gates is not a string literal")
	}
	r.references = append(r.references, found)
	return true
}

func (r *referenceReader) object(node *tsgo.Node, into *reference) (isReadable bool) {
	if r.steps++; r.steps > maxReferenceSteps {
		return false
	}
	if is(node, tsgo.KindIdentifier) {
		value := r.constant(node)
		r.consts = append(r.consts, expression{r.in, r.in.declarationOf(node)})
		return r.object(value, into)
	}
	for _, property := range propertiesOf(node) {
		key, isWritten := keyOf(property)
		text, isLiteral := r.in.literal(valueOf(property))
		if isLiteral {
			into.literals = append(into.literals, key)
		}
		switch {
		case isSpread(property):
			if !r.object(valueOf(property), into) {
				return false
			}
		case !isWritten || (key == "plugin" || key == "key") && !isLiteral:
			return false
		case key == "plugin":
			into.plugin = &text
		case key == "key":
			into.key = &text
		case key == "id":
			into.hasID = isLiteral
		}
	}
	return is(node, tsgo.KindObjectLiteralExpression)
}

// constant is what a const was given, or nil. A var at the top counts too, since bundlers write those.
func (r *referenceReader) constant(name *tsgo.Node) *tsgo.Node {
	declaration := r.in.declarationOf(name)
	if declaration == nil || !isConst(declaration) && (!isVar(declaration) || declaration != r.in.topLevel(name.Text())) {
		return nil
	}
	if isVar(declaration) {
		isTopLevel := func(other *tsgo.Node) bool {
			return other.Parent != declaration && scopeOf(other.Parent).Kind == tsgo.KindSourceFile
		}
		isAssigned := r.in.assigned[name.Text()] && slices.ContainsFunc(r.in.readsOf(declaration), tsgo.IsAssignmentTarget)
		if isAssigned || slices.ContainsFunc(r.in.declared[name.Text()], isTopLevel) {
			r.report(stateVarRebound, r.in.at(declaration.Name()), "The reference %s is a var that is declared twice or assigned to", name.Text())
		}
	}
	return inner(declaration.Initializer())
}

// checkStateUses runs once every use is known.
func (s *scan) checkStateUses() {
	checked := map[*tsgo.Node]bool{}
	for _, constant := range s.state.consts {
		if !checked[constant.node] {
			s.checkEscapes(constant.in, constant.node)
		}
		checked[constant.node] = true
	}
	s.checkStateMatchers()
	s.checkStateOwners()
}

// checkEscapes is for a reference's const. Whoever else gets hold of the object could change it.
func (s *scan) checkEscapes(in *script, declaration *tsgo.Node) {
	name := declaration.Name().Text()
	if exported := in.ownExports().locals[name]; exported != nil && declaration == in.topLevel(name) {
		s.report(stateConstEscapes, in.at(exported), "The state reference %s is exported", name)
	}
	for _, read := range in.readsOf(declaration) {
		if s.isUsedAsReference(in, read) {
			continue
		}
		var holds func(*surface.Surface) bool
		if method := s.methodCalls[around(read)]; method != "" {
			holds = isNoStandIn(methodPath(method), methodPath(stateGet), methodPath(stateSet))
		}
		s.reportIf(holds, stateConstEscapes, in.at(read), "", "The state reference "+name+" is used for something else here")
	}
}

func (s *scan) isUsedAsReference(in *script, read *tsgo.Node) bool {
	switch user := around(read); user.Kind {
	case tsgo.KindSpreadAssignment, tsgo.KindJsxSpreadAttribute:
		return true
	case tsgo.KindArrayLiteralExpression:
		return libraryFunction(in, around(user)) == "derive"
	case tsgo.KindCallExpression:
		function := libraryFunction(in, user)
		if readsState(function) {
			return argument(user, 1) == read
		}
		return argument(user, 0) == read && (function != "" || s.methodCalls[user] == stateGet || s.methodCalls[user] == stateSet)
	}
	return false
}

// checkStateMatchers is for on('state.set', { plugin: 'engine', key }, ...), in a mod that reads the engine's state.
func (s *scan) checkStateMatchers() {
	if !slices.ContainsFunc(s.state.uses, func(use stateUse) bool { return *use.plugin == engineState }) {
		return
	}
	for _, r := range s.registrations {
		plugin, _ := r.in.literal(field(r.matcher, "plugin"))
		key := field(r.matcher, "key")
		isComputed := key != nil && (is(key, tsgo.KindCallExpression, tsgo.KindPropertyAccessExpression, tsgo.KindBinaryExpression, tsgo.KindConditionalExpression, tsgo.KindTemplateExpression))
		if _, isLiteral := r.in.literal(key); r.event == stateSet && plugin == engineState && isComputed && !isLiteral {
			s.report(stateMatcher, r.in.at(key), "The matcher computes which of the engine's values it hears")
		}
	}
}

// checkStateOwners holds the uses to the manifest's name and to the types contract.
func (s *scan) checkStateOwners() {
	if s.plugin.name == "" || len(s.state.uses) == 0 {
		return
	}
	declared, isKnown := s.declaredState()
	reported := map[string]bool{}
	for _, use := range s.state.uses {
		at, name := use.in.at(use.node), *use.plugin+"."+*use.key
		switch isOwn := *use.plugin == s.plugin.name; {
		case !isOwn && use.isWrite:
			s.report(stateForeignWrite, at, "%s is written, and this plugin is named %s", name, s.plugin.name)
		case !isOwn || !isKnown || reported[name]:
		case !declared[*use.key]:
			reported[name] = true
			s.report(stateUndeclared, at, "The state %s is not declared", name)
		case s.plugin.contract == "":
			reported[name] = true
			s.report(stateDefaultContract, at, "The state %s is declared in a file that the manifest does not name", name)
		}
	}
}
