// Package witness writes small mods that use one member in each ordinary way.
// If a change to that member really breaks mods, it breaks one of these.
package witness

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"moddrift/internal/lists"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

// Mods are written for one release, and reach as far along the path as that allows.
func Mods(release *surface.Release, path *surface.Path) []string {
	w, steps := writer{lookup.On(release)}, path.Prefixes()
	root, rest := steps[0], steps[1:]
	hook := func(event, matcher string, bodies []string) []string {
		star := ""
		if w.Has(surface.NewPath(surface.Events, event).Dot(surface.EventChunk)) {
			star = "*"
		}
		return each(bodies, "export function register(on, options) { on('"+event+"', "+matcher+"async function"+star+" ($, e, next) { @ }) }")
	}
	matcher := func() string { // takes the test at the start of the rest
		if len(rest) == 0 || rest[0].Op != surface.Narrow {
			return ""
		}
		test := rest[0].Test
		root, rest = rest[0], rest[1:]
		return fmt.Sprintf("{ %s: %s }, ", test.Field, test.Values[0])
	}
	event := root.Name
	switch root.Section {
	case surface.Events:
		if len(rest) == 0 || !w.Has(rest[0]) {
			return hook(event, "", []string{""})
		}
		if root, rest = rest[0], rest[1:]; root.Name == surface.EventInput {
			selector := matcher()
			return hook(event, selector, w.read("e", root, rest))
		}
		verb := map[string]string{surface.EventResult: "return @", surface.EventChunk: "yield @"}[root.Name]
		return hook(event, "", append(each(w.give(w.Resolve(root).Arms, rest), verb), ""))
	case surface.Elements:
		selector := matcher()
		return hook(surface.RenderEvent, selector, w.read("(await $.ui.resolve(e))", root, rest))
	case surface.Tools:
		value := map[string]string{surface.ToolInput: "e", surface.ToolResult: "(await next(e)).result"}[rest[0].Name]
		return hook("tool.call", "{ tool: '"+root.Name+"' }, ", w.read(value, rest[0], rest[1:]))
	case surface.Exports:
		module, name, _ := strings.Cut(root.Name, ":")
		return each(hook("*", "", w.read(name, root, rest)), "import { "+name+" } from '"+module+"'; @")
	}
	if event, isHook := strings.CutPrefix(root.Name, surface.HookPrefix); isHook {
		return hook(event, "", []string{""})
	}
	name, _, _ := strings.Cut(root.Name, " of ")
	return slices.Concat(hook("*", "", w.read(name, root, rest)), hook(w.Names(surface.Events)[0], "", w.read(name, root, rest)))
}

// each puts each piece of code in place of the @ in a template.
func each(pieces []string, template string) []string {
	return lists.Map(pieces, func(piece string) string { return strings.Replace(template, "@", piece, 1) })
}

type writer struct{ *lookup.View }

// read gives statements that go on from an expression, which is at a path, along the rest.
func (w writer) read(value string, at *surface.Path, rest []*surface.Path) []string {
	arms := w.Resolve(at).Arms
	if len(rest) == 0 {
		ways := []string{"@", "@ - 1", "`${@}`", "@.trim()", "[...@]", "@.then(() => {})", "@()", "if (@) return", "for await (const _ of @);"}
		for _, name := range arms.FieldNames() {
			ways = append(ways, "@["+strconv.Quote(name)+"]")
		}
		return lists.Map(ways, func(way string) string { return strings.Replace(way, "@", value, 1) })
	}
	step, item := rest[0], fmt.Sprint("item", len(rest))
	switch step.Op {
	case surface.Field:
		return w.read(value+"."+step.Name, step, rest[1:])
	case surface.Await:
		return w.read("(await "+value+")", step, rest[1:])
	case surface.Entry:
		return w.read(value+"[Math.random()]", step, rest[1:])
	case surface.Item:
		return each(w.read(item, step, rest[1:]), "for await (const "+item+" of "+value+") { @ }")
	case surface.Ending:
		return w.read("(yield* "+value+")", step, rest[1:])
	case surface.Narrow:
		return each(w.read(item, step, rest[1:]), fmt.Sprintf("const %[1]s = %s; if (%[1]s.%[3]s === %s) { @ }", item, value, step.Test.Field, step.Test.Values[0]))
	}
	var statements []string
	for _, call := range arms.Overloads() {
		arguments := func(count int) []string {
			return lists.Map(call.Parameters[:count], func(p surface.Parameter) string { return w.sample(w.Arms(p.Type), 0) })
		}
		callWith := func(arguments ...string) string { return value + "(" + strings.Join(arguments, ", ") + ")" }
		if step.Op == surface.Call {
			statements = append(statements, w.read(callWith(arguments(call.Required())...), step, rest[1:])...)
			continue
		}
		if statements = append(statements, callWith(arguments(call.Required())...)); step.Position < len(call.Parameters) {
			passed := arguments(max(call.Required(), step.Position+1))
			passed[step.Position] = "@"
			statements = append(statements, each(w.give(w.Arms(call.At(step.Position).Type), rest[1:]), callWith(passed...))...)
		}
	}
	return statements
}

// give gives expressions of some types, which hold what the rest of a path leads to.
func (w writer) give(arms surface.Arms, rest []*surface.Path) (values []string) {
	for _, arm := range arms {
		if values = append(values, w.sample(surface.Arms{arm}, 0)); arm.Kind == surface.Boolean {
			values = append(values, "false")
		}
		if len(rest) == 0 {
			continue
		}
		switch step := rest[0]; {
		case step.Op == surface.Narrow && arm.Declares(step.Test.Field) && w.Arms(arm.Fields[step.Test.Field].Type).Admits(step.Test.Values[0]):
			tagged := arm.Map(func(t *surface.Type) *surface.Type { return t })
			tagged.Fields[step.Test.Field].Type = &surface.Type{Kind: step.Test.Values[0].Kind(), Literal: step.Test.Values[0]}
			values = append(values, w.give(surface.Arms{tagged}, rest[1:])...)
		case step.Op == surface.Field && arm.Declares(step.Name):
			values = append(values, each(w.give(w.Arms(arm.Fields[step.Name].Type), rest[1:]), w.object(arm, step.Name, 0))...)
		case step.Op == surface.Entry && arm.Index != nil:
			values = append(values, each(w.give(w.Arms(arm.Index), rest[1:]), "({ someKey: @ })")...)
		case step.Op == surface.Item && arm.Item != nil:
			values = append(values, each(w.give(w.Arms(arm.Item), rest[1:]), "[@]")...)
		case step.Op == surface.Await && arm.Item != nil:
			values = append(values, each(w.give(w.Arms(arm.Item), rest[1:]), "Promise.resolve(@)")...)
		case step.Op == surface.Call && arm.Calls != nil:
			values = append(values, each(w.give(w.Arms(arm.Calls[0].Result), rest[1:]), "() => @")...)
		case step.Op == surface.Argument && arm.Calls != nil:
			parameter := fmt.Sprint("given", len(rest))
			values = append(values, each(w.read(parameter, step, rest[1:]), "("+strings.Repeat("_, ", step.Position)+parameter+") => { @ }")...)
		}
	}
	return values
}

// sample is the least value of the first arm that has any.
func (w writer) sample(arms surface.Arms, depth int) string {
	if len(arms) == 0 || depth > 6 {
		return "undefined"
	}
	arm := append(arms.NonNullish(), arms...)[0]
	switch arm.Kind {
	case surface.Object:
		return w.object(arm, "", depth)
	case surface.Array:
		return "[" + strings.Repeat(w.sample(w.Arms(arm.Item), depth+1)+", ", arm.MinItems) + "]"
	case surface.Promise:
		return "Promise.resolve(" + w.sample(w.Arms(arm.Item), depth+1) + ")"
	}
	plain := map[surface.Kind]string{
		surface.String: "'any text'", surface.Number: "17", surface.BigInt: "17n", surface.Boolean: "true", surface.Null: "null",
		surface.Undefined: "undefined", surface.Void: "undefined", surface.Function: "() => {}",
	}
	return cmp.Or(string(arm.Literal), plain[arm.Kind], "'anything'")
}

// object has the required fields, and an @ as the value of the one that is named.
func (w writer) object(arm *surface.Type, open string, depth int) string {
	var fields []string
	for _, name := range arm.FieldNames() {
		if name == open {
			fields = append(fields, strconv.Quote(name)+": @")
		} else if arm.Requires(name) {
			fields = append(fields, strconv.Quote(name)+": "+w.sample(w.Arms(arm.Fields[name].Type), depth+1))
		}
	}
	return "({ " + strings.Join(fields, ", ") + " })"
}
