//go:build real

package oracle

import (
	"maps"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/moddrift"
)

// contradictionIn says how a rename has left the declarations at odds with themselves, or is empty. That excuses
// nothing if the mod compiles once the new name is put wherever the compiler found the old. moddrift is not asked.
func (s subject) contradictionIn(declared program, name string, renamed map[*tsgo.Node]bool) string {
	if len(declared.with(s.respelled(name, renamed)).errors()) == 0 {
		return ""
	}
	if place := declared.splitRead(name); place != "" {
		return place + " reads a union whose arms now spell the field in two ways"
	}
	known := s.faultsOfDeclarations()
	for _, f := range declared.faultsOfDeclarations() {
		if !slices.ContainsFunc(known, func(old fault) bool { return old.place == f.place }) {
			return "the declarations do not compile: " + f.place + ": " + f.message
		}
	}
	return ""
}

// A fault is a compiler error in the declarations. A rename moves no line.
type fault struct{ place, message string }

func (p program) faultsOfDeclarations() (faults []fault) {
	for _, problem := range tsgo.Errors(p.checker, p.main) {
		faults = append(faults, fault{placeOf(p.main, problem.Pos()), problem.String()})
	}
	return faults
}

// splitRead is a place that reads a field from a union of which some arms have only the old name, and some only the new.
func (p program) splitRead(name string) (place string) {
	hasOnly := func(has, lacks string) func(*tsgo.Type) bool {
		return func(arm *tsgo.Type) bool {
			return p.checker.GetPropertyOfType(arm, has) != nil && p.checker.GetPropertyOfType(arm, lacks) == nil
		}
	}
	for _, file := range p.files {
		var visit func(node *tsgo.Node) bool
		visit = func(node *tsgo.Node) bool {
			var owner *tsgo.Node
			if node.Kind == tsgo.KindPropertyAccessExpression && node.Name().Text() == name {
				owner = node.Expression()
			} else if node.Kind == tsgo.KindBindingElement && isNamed(node.PropertyNameOrName(), name) {
				owner = node.Parent
			}
			if owner != nil {
				arms := p.checker.GetTypeAtLocation(owner).Distributed()
				if slices.ContainsFunc(arms, hasOnly(name, name+"Renamed")) && slices.ContainsFunc(arms, hasOnly(name+"Renamed", name)) {
					place = placeOf(file, tsgo.Start(file.Text(), node))
				}
			}
			return place != "" || node.ForEachChild(visit)
		}
		visit(file.AsNode())
	}
	return place
}

func isNamed(node *tsgo.Node, name string) bool {
	return node != nil && (node.Kind == tsgo.KindIdentifier || node.Kind == tsgo.KindStringLiteral) && node.Text() == name
}

// respelled is the mod with the new name at each reference to a renamed declaration.
func (s subject) respelled(name string, renamed map[*tsgo.Node]bool) map[string]string {
	sources := maps.Clone(s.sources)
	if strings.Contains(name, ".") { // an event, which types name too
		for path, text := range sources {
			sources[path] = strings.NewReplacer(name+`'`, name+`Renamed'`, name+`"`, name+`Renamed"`).Replace(text)
		}
		return sources
	}
	references := slices.SortedFunc(slices.Values(s.references), func(a, b reference) int { return b.offset() - a.offset() })
	for _, r := range references {
		if !slices.ContainsFunc(r.declarations, func(d *tsgo.Node) bool { return renamed[d] }) {
			continue
		}
		path, around := r.file.FileName()[1:], r.name.Parent
		spelling := strings.Replace(source(r.file.Text(), r.name), name, name+"Renamed", 1)
		if around.Kind == tsgo.KindShorthandPropertyAssignment || around.Kind == tsgo.KindBindingElement && around.PropertyName() == nil {
			spelling += ": " + name
		}
		sources[path] = replace(sources[path], r.name, spelling)
	}
	return sources
}
