package drift

import (
	"slices"

	"moddrift/surface"
)

// A place is where a path leads on one release.
type place struct {
	status status
	// arms are the types that a value there can have.
	arms []*surface.Type
	// members are the declarations that the last name in the path refers to.
	members []*surface.Member
	// holders counts the arms that declare the field which the path ends in.
	holders int
	// loose is set where the arms are the results of several overloads, of which
	// the caller gets only one.
	loose bool
	// builtin is set where the last name is one of JavaScript's own, like length.
	builtin bool
	// table is "$" or a noun, while the path is still inside $.
	table string
	// surfaces names each arm, at the Elements root.
	surfaces []string
	// tools are the tools that tests on the way have selected.
	tools []surface.Literal
}

type status uint8

const (
	// unknown is no evidence either way. It also follows a failure earlier in
	// the path, since the use at that step reports it.
	unknown status = iota
	found
	absent
	// wrongKind is a step that the value's kind does not have, like .trim on an object.
	wrongKind
	// ruledOut is a test that no arm passes.
	ruledOut
)

func (v *view) resolve(path *surface.Path) place {
	if path.Op == surface.Root {
		return v.root(path.Section, path.Name)
	}
	if path.Op == surface.Narrow && path.Test.Check == surface.IsEvent {
		return v.inputOf(path.Test.Values)
	}
	from := v.resolve(path.Parent)
	if from.table != "" && path.Op == surface.Field {
		return v.engineMember(from, path.Name)
	}
	if from.status != found {
		return place{table: from.table}
	}
	var to place
	switch path.Op {
	case surface.Narrow:
		return v.narrow(from, path.Test)
	case surface.Field:
		to = v.field(from, path.Name)
	case surface.Call, surface.Argument:
		to = v.call(from, path.Step)
	default:
		to = v.content(from, path.Op)
	}
	if to.status == found && !slices.ContainsFunc(to.arms, func(t *surface.Type) bool { return t.Kind != surface.Generic }) && to.members == nil && !to.builtin {
		to.status = unknown
	}
	if to.loose = to.loose || from.loose; path.Op != surface.Field || path.Parent.Unnarrowed().Op == surface.Root {
		to.tools = from.tools // on the way from a call or an event to its result
	}
	return to
}

// inputOf is the input of any event that the patterns select.
func (v *view) inputOf(patterns []surface.Literal) place {
	to := place{status: ruledOut}
	for _, pattern := range patterns {
		if input := v.resolve(surface.NewPath(surface.Events, pattern.Text()).Dot(surface.EventInput)); input.status == found {
			to.status, to.arms = found, append(to.arms, input.arms...)
		}
	}
	return to
}

func (v *view) root(section surface.Section, name string) place {
	var to place
	switch {
	case section == surface.Methods:
		return place{status: found, arms: []*surface.Type{anyObject}, table: name}
	case section == surface.Elements:
		for _, surfaceName := range v.names(section) {
			for _, table := range v.arms(nil, v.get(section, surfaceName).Type) {
				to.arms, to.surfaces = append(to.arms, table), append(to.surfaces, surfaceName)
			}
		}
		to.status = found
	case section == surface.Events && surface.IsGlob(name):
		to.status = absent
		for _, event := range v.names(section) {
			if surface.Selects(name, event) {
				to.status, to.arms, to.loose = found, v.arms(to.arms, v.get(section, event).Type), true
			}
		}
	default:
		if member := v.get(section, name); member != nil {
			v.enter(&to, member)
		} else if name == surface.HookGlobNext || name == surface.HookStarNext {
			return v.root(section, surface.HookNext)
		} else if section != surface.Tools || v.ToolList == surface.CompleteTools {
			to.status = absent
		}
	}
	return to
}

func (v *view) enter(to *place, member *surface.Member) {
	to.status = found
	to.arms = v.arms(to.arms, member.Type)
	if member.Optional {
		to.arms = v.arms(to.arms, undefined)
	}
	for _, described := range []*surface.Member{member, v.definition(member.Type)} {
		if described != nil && !slices.Contains(to.members, described) {
			to.members = append(to.members, described)
		}
	}
}

// engineMember steps from $ to a noun, or from a noun to a method. A method of
// an absent noun is itself absent, so that findings name the whole method.
func (v *view) engineMember(from place, name string) place {
	to, section := place{status: absent}, surface.Methods
	if from.table == surface.Engine.Name {
		to.table, section = from.table+"."+name, surface.Nouns
	}
	switch member := v.get(section, from.table+"."+name); {
	case member != nil:
		v.enter(&to, member)
	case slices.ContainsFunc(from.arms, isOpaque):
		return place{status: found, arms: from.arms}
	case surface.Object.HasBuiltin(name):
		return place{}
	}
	return to
}

func (v *view) field(from place, name string) place {
	var to place
	builtins, lacking, isOpen := 0, 0, false
	for _, arm := range from.arms {
		field := arm.Fields[name]
		if field != nil || slices.Contains(arm.Excludes, name) {
			to.holders++
		}
		switch {
		case isNullish(arm):
		case field != nil:
			v.enter(&to, field)
		case arm.Kind.HasBuiltin(name):
			builtins++
		case isOpaque(arm) || arm.Kind == surface.Builtin || arm.Index != nil && isOpaque(arm.Index):
			isOpen = true
		case arm.Index != nil:
			to.status, to.arms = found, v.arms(v.arms(to.arms, arm.Index), undefined)
		default:
			lacking++
		}
	}
	switch {
	case to.status == found && isOpen:
		to.arms = append(to.arms, opaque)
	case to.status == found && lacking > 0:
		to.arms = v.arms(to.arms, undefined)
	case to.status == found:
	case builtins > 0 && (lacking == 0 || from.loose):
		to = place{status: found, builtin: true, arms: []*surface.Type{builtinType(name)}}
	case builtins > 0:
		to.status = wrongKind
	case !isOpen:
		to.status = absent
	}
	if part := toolParts[name]; part != "" && from.tools != nil && slices.ContainsFunc(to.arms, isOpaque) && to.status == found {
		v.fillFromTools(&to, from.tools, part)
	}
	return to
}

// call steps to a function's result or to one of its arguments.
func (v *view) call(from place, step surface.Step) place {
	var to place
	overloads := 0
	for _, arm := range from.arms {
		for _, call := range arm.Calls {
			if !takes(call, step.Count) {
				continue
			}
			overloads++
			if step.Op == surface.Call {
				to.status, to.arms = found, v.arms(to.arms, call.Result)
			} else if parameter := call.At(step.Position); parameter != nil {
				to.status, to.arms = found, v.arms(to.arms, parameter.Type)
				if parameter.Optional {
					to.arms = v.arms(to.arms, undefined)
				}
			}
		}
	}
	to.loose = overloads > 1 && step.Op == surface.Call
	return to
}

func takes(call surface.Signature, count int) bool {
	return count == surface.AnyCount || count >= call.Required() && (count == 0 || call.At(count-1) != nil)
}

// content steps into an array, a stream, a promise or a record.
func (v *view) content(from place, op surface.Op) place {
	var to place
	for _, arm := range from.arms {
		var inner *surface.Type
		switch {
		case isOpaque(arm) || arm.Kind == surface.Builtin && op != surface.Await:
			inner = opaque
		case op == surface.Await && arm.Kind != surface.Promise:
			inner = arm
		case op == surface.Await || op != surface.Ending && (arm.Kind == surface.Array || arm.Kind == surface.Stream):
			inner = arm.Item
		case op == surface.Ending:
			inner = arm.Result
		case arm.Kind == surface.String:
			inner = anyString
		case op == surface.Entry && arm.Index != nil:
			inner = arm.Index
		case op == surface.Entry:
			for _, name := range arm.FieldNames() {
				to.status, to.loose, to.arms = found, true, v.arms(to.arms, arm.Fields[name].Type)
			}
		}
		if inner != nil {
			to.status, to.arms = found, v.arms(to.arms, inner)
		}
	}
	return to
}

func builtinType(name string) *surface.Type {
	if name == "length" {
		return anyNumber
	}
	return opaque
}
