package lookup

import (
	"maps"

	"moddrift/surface"
)

// withToolInputs gives an open tool call the fields of the selected tools, so that
// under { tool: 'Bash' } there is an e.command. A tool that the release does not
// list leaves the call open, and so unknown.
func (v *View) withToolInputs(arms surface.Arms, tools []surface.Literal) (calls surface.Arms) {
	for _, arm := range arms {
		name := arm.Fields[surface.ToolField]
		if arm.Index == nil || name == nil {
			calls = append(calls, arm)
			continue
		}
		for _, tool := range tools {
			if !v.Arms(name.Type).Admits(tool) {
				continue
			}
			for _, input := range v.toolPart(tool, surface.ToolInput) {
				if input.Kind != surface.Object {
					calls = append(calls, arm)
					continue
				}
				call, named := &surface.Type{Kind: surface.Object, Fields: maps.Clone(arm.Fields), Index: input.Index}, *name
				maps.Copy(call.Fields, input.Fields)
				named.Type = &surface.Type{Kind: surface.String, Literal: tool}
				call.Fields[surface.ToolField] = &named
				calls = append(calls, call)
			}
		}
	}
	return calls
}

// toolParts are the fields that the API leaves untyped, and that hold a part of the tool beside them.
var toolParts = map[string]string{surface.ToolInput: surface.ToolInput, surface.ToolResult: surface.ToolResult, surface.ToolOutput: surface.ToolResult}

func (v *View) toolPart(tool surface.Literal, part string) surface.Arms {
	if member := v.Member(surface.Tools, tool.Text()); member != nil && member.Type.Declares(part) {
		return v.Arms(member.Type.Fields[part].Type)
	}
	return surface.Arms{surface.OpaqueType}
}
