// Package repair spells the judge's repairs as edits to a mod's source or to a doc. It
// refuses, with a reason that its author can read, wherever an edit could do harm.
// Whether the edited text is better is for the caller to find out, by checking it again.
package repair

import (
	"errors"
	"path"
	"sync"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/drift"
	"moddrift/internal/files"
	"moddrift/mods/flow"
)

// Code is the source files of a mod. Each is parsed when first needed.
type Code struct {
	sources func() []*files.Source
	// repairs are all that are being made in it.
	repairs []drift.Repair
	scripts map[string]*script
	namings map[string]naming
	typed   map[string]map[place][]place
	checker *tsgo.Checker
}

// NewCode takes every file that the mod or its tests import.
func NewCode(sources func() []*files.Source, repairs []drift.Repair) *Code {
	return &Code{
		sources: sync.OnceValue(sources), repairs: repairs,
		scripts: map[string]*script{}, namings: map[string]naming{}, typed: map[string]map[place][]place{},
	}
}

var errUnknownForm = errors.New("it is written in a form that moddrift does not edit")

// Edits makes a repair in a mod.
func (c *Code) Edits(r drift.Repair) (edits []drift.Edit, err error) {
	if r.Obstacle != "" {
		return nil, errors.New(r.Obstacle)
	}
	if r.Recipe.Values != nil && c.mayBeOverridden(r) {
		return nil, errors.New(r.Old + " may be overridden where this object is spread")
	}
	if edits, err = c.typeEdits(r); err != nil {
		return nil, err
	}
	for _, r.At = range append([]files.Position{r.At}, r.With...) {
		s, err := c.script(r.At.Source)
		if err != nil {
			return nil, err
		}
		more, err := s.edits(r)
		if err != nil {
			return nil, err
		}
		edits = append(edits, more...)
	}
	return edits, nil
}

func (c *Code) script(source *files.Source) (*script, error) {
	if c.scripts[source.Path] == nil {
		file, err := flow.Parse(path.Join("/", source.Path), source)
		if err != nil {
			return nil, err
		}
		c.scripts[source.Path] = &script{File: file, in: source}
	}
	return c.scripts[source.Path], nil
}

// A script is parsed code: a source file, or a sample that starts at some offset of a doc.
type script struct {
	*flow.File
	in     *files.Source
	offset int
}

func (s *script) edits(r drift.Repair) ([]drift.Edit, error) {
	node := s.nodeAt(r.At.Offset - s.offset)
	switch {
	case r.Kind == drift.AddAwait:
		return s.addAwait(node)
	case r.Kind == drift.DropField:
		return s.dropField(node, r.Old)
	case r.Kind == drift.RenameValue:
		return s.renameValue(node, r)
	case r.Kind == drift.RenameMethod:
		return s.renameMethod(node, r)
	case r.KeepsOld:
		return s.giveBothNames(node, r)
	case r.Recipe.MovesUp:
		return s.moveUp(node, r)
	case r.Recipe.Values != nil:
		return s.replaceValue(node, r)
	}
	return s.renameField(node, r)
}

// nodeAt is the innermost node that an offset lies in.
func (s *script) nodeAt(offset int) *tsgo.Node {
	var found *tsgo.Node
	var visit func(node *tsgo.Node) bool
	visit = func(node *tsgo.Node) bool {
		// A type in a JSDoc comment hangs on a node that it lies before.
		if node.End() <= offset || node.Pos() > offset && !s.isJavaScript() {
			return false
		}
		if node.ForEachChild(visit) {
			return true
		}
		if node.Pos() <= offset && s.start(node) <= offset {
			found = node
		}
		return found != nil
	}
	if !visit(s.Tree.AsNode()) {
		return s.Tree.AsNode()
	}
	return found
}

func (s *script) isJavaScript() bool {
	return s.Tree.AsNode().Flags&tsgo.NodeFlagsJavaScriptFile != 0
}

func (s *script) start(node *tsgo.Node) int { return tsgo.Start(s.Source.Text, node) }

func (s *script) text(node *tsgo.Node) string { return s.Source.Text[s.start(node):node.End()] }

func (s *script) edit(start, end int, text string) drift.Edit {
	return drift.Edit{At: files.Position{Source: s.in, Offset: s.offset + start, Length: end - start}, Text: text}
}

func (s *script) replace(node *tsgo.Node, text string) drift.Edit {
	return s.edit(s.start(node), node.End(), text)
}

func (s *script) before(node *tsgo.Node, text string) drift.Edit {
	return s.edit(s.start(node), s.start(node), text)
}

func (s *script) after(node *tsgo.Node, text string) drift.Edit {
	return s.edit(node.End(), node.End(), text)
}

// opening is a "(" to put before an expression. Where statements have no semicolons,
// one that began with it would call the line above.
func (s *script) opening(node *tsgo.Node) string {
	statement := tsgo.FindAncestor(node, func(around *tsgo.Node) bool { return around.Kind == tsgo.KindExpressionStatement })
	if statement == nil || s.start(statement) != s.start(node) || !statement.Parent.CanHaveStatements() {
		return "("
	}
	if statement.Parent.Statements()[0] == statement || s.Source.Text[statement.Pos()-1] == ';' {
		return "("
	}
	return ";("
}

// find lists the nodes under a root that pass a test.
func find(root *tsgo.Node, test func(*tsgo.Node) bool) (found []*tsgo.Node) {
	var visit func(node *tsgo.Node) bool
	visit = func(node *tsgo.Node) bool {
		if test(node) {
			found = append(found, node)
		}
		return node.ForEachChild(visit)
	}
	visit(root)
	return found
}

func isString(node *tsgo.Node) bool {
	return node.Kind == tsgo.KindStringLiteral || node.Kind == tsgo.KindNoSubstitutionTemplateLiteral
}

// says reports whether a node is an identifier or a string with some text.
func says(node *tsgo.Node, text string) bool {
	return node != nil && (node.Kind == tsgo.KindIdentifier || isString(node)) && node.Text() == text
}
