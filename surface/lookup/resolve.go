package lookup

import (
	"slices"

	"moddrift/surface"
)

// follow takes a path's last step.
func (v *View) follow(path *surface.Path) Place {
	switch {
	case path.Op == surface.Root:
		return v.root(path.Section, path.Name)
	case path.Op == surface.Narrow && path.Test.Check == surface.IsEvent:
		return v.inputOf(path.Test.Values)
	}
	from := v.Resolve(path.Parent)
	if from.owner != "" && path.Op == surface.Field {
		return v.engineMember(from, path.Name)
	}
	if !from.IsFound() {
		return Place{owner: from.owner}
	}
	var to Place
	switch path.Op {
	case surface.Narrow:
		return v.Narrow(from, path.Test)
	case surface.Field:
		to = v.field(from, path.Name)
	case surface.Call, surface.Argument:
		to = v.call(from, path.Step)
	default:
		to = v.content(from, path.Op)
	}
	if to.IsFound() && to.Members == nil && !to.IsBuiltin && len(to.Arms.OfKind(surface.Generic)) == len(to.Arms) {
		to.Status = Undecided
	}
	if to.IsOneOf = to.IsOneOf || from.IsOneOf; path.Op != surface.Field || path.Parent.Unnarrowed().Op == surface.Root {
		to.tools = from.tools // (await $.tool.call({ tool: 'Bash' })).result is Bash's
	}
	return to
}

// inputOf is e under if (next.is('tool.call', e)): whatever it was, it is now such an event's input.
func (v *View) inputOf(patterns []surface.Literal) Place {
	to := Place{Status: RuledOut}
	for _, pattern := range patterns {
		if input := v.Resolve(surface.NewPath(surface.Events, pattern.Text()).Dot(surface.EventInput)); input.IsFound() {
			v.add(&to, input.Arms...)
		}
	}
	return to
}

var anyObject = &surface.Type{Kind: surface.Object}

func (v *View) root(section surface.Section, name string) (to Place) {
	switch {
	case section == surface.Methods:
		return Place{Status: Found, Arms: surface.Arms{anyObject}, owner: name}
	case section == surface.Elements:
		for _, surfaceName := range v.Names(section) {
			for _, table := range v.Arms(v.Member(section, surfaceName).Type) {
				to.Arms, to.surfaces = append(to.Arms, table), append(to.surfaces, surfaceName)
			}
		}
		to.Status = Found
	case section == surface.Events && surface.IsGlob(name):
		to.Status = Missing
		for _, event := range v.Names(section) {
			if surface.Selects(name, event) {
				v.add(&to, v.Member(section, event).Type)
				to.IsOneOf = true
			}
		}
	default:
		if member := v.Member(section, name); member != nil {
			v.enter(&to, member)
		} else if name == surface.HookGlobNext || name == surface.HookStarNext {
			return v.root(section, surface.HookNext)
		} else if section != surface.Tools || v.ListsAllTools() {
			to.Status = Missing
		}
	}
	return to
}

// add makes types among those that a place can have.
func (v *View) add(to *Place, types ...*surface.Type) {
	to.Status, to.Arms, to.types = Found, v.addArms(to.Arms, types...), append(to.types, types...)
}

func (v *View) enter(to *Place, member *surface.Member) {
	if v.add(to, member.Type); member.Optional {
		v.add(to, surface.UndefinedType)
	}
	for _, described := range []*surface.Member{member, v.Definition(member.Type)} {
		if described != nil && !slices.Contains(to.Members, described) {
			to.Members = append(to.Members, described)
		}
	}
}

// engineMember steps from $ to a noun, or from a noun to a method. A method of
// a missing noun is itself missing, so that findings name the whole method.
func (v *View) engineMember(from Place, name string) Place {
	to, section := Place{Status: Missing}, surface.Methods
	if from.owner == surface.Engine.Name {
		to.owner, section = from.owner+"."+name, surface.Nouns
	}
	switch member := v.Member(section, from.owner+"."+name); {
	case member != nil:
		v.enter(&to, member)
	case from.Arms.IsOpaque():
		return Place{Status: Found, Arms: from.Arms}
	case surface.Object.HasBuiltin(name):
		return Place{}
	}
	return to
}

func (v *View) field(from Place, name string) (to Place) {
	builtins, lacking, isOpen := 0, 0, false
	for _, arm := range from.Arms {
		field := arm.Fields[name]
		if field != nil || slices.Contains(arm.Excludes, name) {
			to.Holders++
		} else if arm.Kind == surface.Object {
			to.Others++
		}
		switch {
		case arm.Kind.IsNullish():
		case field != nil:
			v.enter(&to, field)
		case arm.Kind.HasBuiltin(name):
			builtins++
		case arm.Kind.IsOpaque() || arm.Kind == surface.Builtin || arm.Index != nil && arm.Index.Kind.IsOpaque():
			isOpen = true
		case arm.Index != nil:
			v.add(&to, arm.Index, surface.UndefinedType)
		default:
			lacking++
		}
	}
	switch {
	case to.IsFound() && isOpen:
		to.Arms = append(to.Arms, surface.OpaqueType)
	case to.IsFound() && lacking > 0: // result.deny, where only one form of result has it
		v.add(&to, surface.UndefinedType)
	case to.IsFound():
	case builtins > 0 && (lacking == 0 || from.IsOneOf):
		to = Place{Status: Found, IsBuiltin: true, Arms: surface.Arms{builtinType(name)}}
	case builtins > 0: // body.trim(), where body is a string or an object
		to.Status = WrongKind
	case !isOpen:
		to.Status = Missing
	}
	if part := toolParts[name]; part != "" && from.tools != nil && to.IsFound() && to.Arms.IsOpaque() {
		to.Arms, to.IsOneOf = nil, true
		for _, tool := range from.tools {
			to.Arms = append(to.Arms, v.toolPart(tool, part)...)
		}
	}
	return to
}

// call steps to a function's result or to one of its arguments.
func (v *View) call(from Place, step surface.Step) (to Place) {
	overloads := 0
	for _, call := range from.Arms.Overloads() {
		if !call.Takes(step.Count) {
			continue
		}
		if overloads++; step.Op == surface.Call {
			v.add(&to, call.Result)
		} else if parameter := call.At(step.Position); parameter != nil {
			if v.add(&to, parameter.Type); parameter.Optional {
				v.add(&to, surface.UndefinedType)
			}
		}
	}
	to.IsOneOf = overloads > 1 && step.Op == surface.Call
	return to
}

// content steps into an array, a stream, a promise or a record.
func (v *View) content(from Place, op surface.Op) (to Place) {
	for _, arm := range from.Arms {
		switch {
		case arm.Kind.IsOpaque() || arm.Kind == surface.Builtin && op != surface.Await:
			v.add(&to, surface.OpaqueType)
		case op == surface.Await && arm.Kind != surface.Promise:
			v.add(&to, arm)
		case op == surface.Await || op != surface.Ending && (arm.Kind == surface.Array || arm.Kind == surface.Stream):
			v.add(&to, arm.Item)
		case op == surface.Ending:
			if arm.Result != nil {
				v.add(&to, arm.Result)
			}
		case arm.Kind == surface.String:
			v.add(&to, surface.StringType)
		case op == surface.Entry && arm.Index != nil:
			v.add(&to, arm.Index)
		case op == surface.Entry: // e.props[name] is any one of the fields
			for _, name := range arm.FieldNames() {
				v.add(&to, arm.Fields[name].Type)
				to.IsOneOf = true
			}
		}
	}
	return to
}

func builtinType(name string) *surface.Type {
	if name == "length" {
		return surface.NumberType
	}
	return surface.OpaqueType
}
