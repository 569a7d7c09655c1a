package drift

import (
	"maps"

	"moddrift/surface"
)

// withToolInputs gives an open tool call the fields of the selected tools. A
// tool that the release does not list leaves the call open, and so unknown.
func (v *view) withToolInputs(arms []*surface.Type, tools []surface.Literal) []*surface.Type {
	var result []*surface.Type
	for _, arm := range arms {
		if arm.Index == nil || arm.Fields[surface.ToolField] == nil {
			result = append(result, arm)
			continue
		}
		for _, tool := range tools {
			if !admits(v.arms(nil, arm.Fields[surface.ToolField].Type), tool) {
				continue
			}
			for _, input := range v.toolPart(tool, surface.ToolInput) {
				if input.Kind != surface.Object {
					result = append(result, arm)
					continue
				}
				call := &surface.Type{Kind: surface.Object, Fields: maps.Clone(arm.Fields), Index: input.Index}
				maps.Copy(call.Fields, input.Fields)
				named := *arm.Fields[surface.ToolField]
				named.Type = &surface.Type{Kind: surface.String, Literal: tool}
				call.Fields[surface.ToolField] = &named
				result = append(result, call)
			}
		}
	}
	return result
}

// toolParts are the fields that the API leaves untyped, and that hold a part of the tool beside them.
var toolParts = map[string]string{surface.ToolInput: surface.ToolInput, surface.ToolResult: surface.ToolResult, surface.ToolOutput: surface.ToolResult}

func (v *view) fillFromTools(to *place, tools []surface.Literal, part string) {
	to.arms, to.loose = nil, true
	for _, tool := range tools {
		to.arms = append(to.arms, v.toolPart(tool, part)...)
	}
}

func (v *view) toolPart(tool surface.Literal, part string) []*surface.Type {
	if member := v.get(surface.Tools, tool.Text()); member != nil && member.Type.Fields[part] != nil {
		return v.arms(nil, member.Type.Fields[part].Type)
	}
	return []*surface.Type{opaque}
}
