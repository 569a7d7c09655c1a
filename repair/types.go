package repair

import (
	"errors"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/drift"
	"moddrift/internal/files"
	"moddrift/internal/lists"
	"moddrift/surface"
)

// This file keeps a mod compiling after a rename, by carrying the new name into its types.

// typeEdits are the edits that a rename needs in types. It fails where one type
// would have to describe both the places that take the new name and some that do not.
func (c *Code) typeEdits(r drift.Repair) (edits []drift.Edit, err error) {
	if r.KeepsOld || r.Kind != drift.RenameField && r.Kind != drift.RenameValue && r.Kind != drift.RenameMethod || !r.Recipe.IsPlainRename() {
		return nil, nil
	}
	if r.Kind == drift.RenameMethod {
		if edits, err = c.methodInTypes(r); err != nil {
			return nil, err
		}
		_, r.Old, _ = strings.Cut(r.Old, ".")
		_, r.New, _ = strings.Cut(r.New, ".")
	}
	named := c.typesNaming(r.Old)
	for _, key := range named.keys {
		// Hook<'tool.check'>, Pick<SessionUsage, 'cost'>
		if r.Kind == drift.RenameValue && r.IsName && isString(key.Node) || slices.Contains(r.Types, importedName(ownerOfKey(key.Node))) {
			edits = append(edits, key.rewrite(key.Node, r.New)...)
		}
	}
	if isHeldBack := func(other drift.Repair) bool { return other.Old == r.Old && other.New == r.New && other.Obstacle != "" }; edits != nil && slices.ContainsFunc(c.repairs, isHeldBack) {
		return nil, errSharedType
	}
	if r.Kind == drift.RenameValue || !named.hasOwnField {
		return edits, nil
	}
	own, err := c.ownFieldEdits(r)
	return append(edits, own...), err
}

// methodInTypes renames either word of a method, wherever a type names it.
func (c *Code) methodInTypes(r drift.Repair) (edits []drift.Edit, err error) {
	oldNoun, oldWord, _ := strings.Cut(r.Old, ".")
	newNoun, newWord, _ := strings.Cut(r.New, ".")
	for _, word := range c.typesNaming(oldWord).keys {
		noun := nounBefore(word.Node)
		if !says(noun, oldNoun) {
			continue
		}
		if newNoun != oldNoun {
			if word.Parent.Parent.Kind == tsgo.KindUnionType { // the other methods may stay under the old noun
				return nil, errSharedType
			}
			edits = append(edits, word.rewrite(noun, newNoun)...)
		}
		if newWord != oldWord {
			edits = append(edits, word.rewrite(word.Node, newWord)...)
		}
	}
	return edits, nil
}

// nounBefore is the fs of these, given their read, or else nil:
//
//	EngineInterface['fs']['read']    Pick<EngineInterface['fs'], 'read'>    typeof $.fs.read
func nounBefore(word *tsgo.Node) *tsgo.Node {
	if word.Parent.Kind == tsgo.KindQualifiedName {
		if owner := word.Parent.AsQualifiedName().Left; owner.Kind == tsgo.KindQualifiedName && says(owner.AsQualifiedName().Left, surface.Engine.Name) {
			return owner.AsQualifiedName().Right
		}
	} else if owner := ownerOfKey(word); owner != nil && owner.Kind == tsgo.KindIndexedAccessType {
		if access := owner.AsIndexedAccessTypeNode(); access.IndexType.Kind == tsgo.KindLiteralType && importedName(access.ObjectType) == surface.EngineType {
			return access.IndexType.AsLiteralTypeNode().Literal
		}
	}
	return nil
}

var errSharedType = errors.New("a type in the mod would have to describe both the old name and the new")

// A place is a node of a script.
type place struct {
	*script
	*tsgo.Node
}

// A naming is where the mod's types have some name.
type naming struct {
	// keys are the strings in types, and the words after a dot.
	keys []place
	// hasOwnField is set if a type of the mod's declares a field of that name.
	hasOwnField bool
}

func (c *Code) typesNaming(name string) naming {
	named, isKnown := c.namings[name]
	if isKnown {
		return named
	}
	for _, source := range c.sources() {
		if !strings.Contains(source.Text, name) {
			continue
		}
		s, err := c.script(source)
		if err != nil {
			continue // the check has said so
		}
		for _, node := range find(s.Tree.AsNode(), func(node *tsgo.Node) bool { return says(node, name) }) {
			if node.Parent.Kind == tsgo.KindLiteralType || node.Parent.Kind == tsgo.KindQualifiedName && node.Parent.AsQualifiedName().Right == node {
				named.keys = append(named.keys, place{s, node})
			}
			named.hasOwnField = named.hasOwnField || isSignature(node.Parent) && node.Parent.Name() == node
		}
	}
	c.namings[name] = named
	return named
}

func isSignature(node *tsgo.Node) bool {
	return node.Kind == tsgo.KindPropertySignature || node.Kind == tsgo.KindMethodSignature
}

// ownerOfKey is the T of T['key'] and of Pick<T, 'key' | 'other'>, or nil.
func ownerOfKey(key *tsgo.Node) *tsgo.Node {
	around := key.Parent.Parent
	if around.Kind == tsgo.KindUnionType {
		around = around.Parent
	}
	switch {
	case !isString(key):
	case around.Kind == tsgo.KindIndexedAccessType:
		return around.AsIndexedAccessTypeNode().ObjectType
	case around.Kind == tsgo.KindTypeReference && len(around.TypeArguments()) == 2:
		return around.TypeArguments()[0]
	}
	return nil
}

// importedName is the name of a type in the module that has it. It is empty for one of the mod's own, and for nil.
func importedName(t *tsgo.Node) string {
	if t == nil {
		return ""
	}
	names := find(t, func(node *tsgo.Node) bool { return node.Kind == tsgo.KindIdentifier })
	if len(names) != 1 {
		return ""
	}
	if local := tsgo.GetSourceFileOfNode(t).Locals[names[0].Text()]; local != nil && local.Declarations[0].Kind == tsgo.KindImportSpecifier {
		return local.Declarations[0].PropertyNameOrName().Text()
	} else if local != nil {
		return ""
	}
	return names[0].Text()
}

// ownFieldEdits renames the field of the mod's own type through which a place is typed:
//
//	function describe(usage: { cost: number }) { return usage.cost }
//
// The compiler is asked, without Claude Code's declarations, which other places that field types.
func (c *Code) ownFieldEdits(r drift.Repair) (edits []drift.Edit, err error) {
	isAt := func(at files.Position, p place) bool {
		return at.Source.Path == p.in.Path && at.Offset == p.start(p.Node)
	}
	isRenamedBy := func(p place, r drift.Repair) bool {
		return r.Obstacle == "" && (isAt(r.At, p) || slices.ContainsFunc(r.With, func(at files.Position) bool { return isAt(at, p) }))
	}
	for field, typed := range c.typedPlaces(r.Old) {
		if !slices.ContainsFunc(typed, func(p place) bool { return isRenamedBy(p, r) }) {
			continue
		}
		if !lists.All(typed, func(p place) bool {
			return slices.ContainsFunc(c.repairs, func(other drift.Repair) bool { return isRenamedBy(p, other) })
		}) {
			return nil, errSharedType
		}
		edits = append(edits, field.rewrite(field.Name(), r.New)...)
	}
	return edits, nil
}

// typedPlaces lists, for each of the mod's declarations of a field, the places that read or give it.
func (c *Code) typedPlaces(name string) map[place][]place {
	if c.typed[name] != nil {
		return c.typed[name]
	}
	scripts := map[*tsgo.SourceFile]*script{}
	var trees []*tsgo.SourceFile
	for _, source := range c.sources() {
		if s, err := c.script(source); err == nil {
			scripts[s.Tree], trees = s, append(trees, s.Tree)
		}
	}
	if c.checker == nil {
		c.checker = tsgo.NewChecker(trees...)
	}
	c.typed[name] = map[place][]place{}
	for _, tree := range trees {
		for _, node := range find(tree.AsNode(), func(node *tsgo.Node) bool { return says(node, name) }) {
			for _, field := range tsgo.FieldsNamedBy(c.checker, node) {
				for _, declaration := range field.Declarations {
					if in := scripts[tsgo.GetSourceFileOfNode(declaration)]; in != nil && isSignature(declaration) {
						c.typed[name][place{in, declaration}] = append(c.typed[name][place{in, declaration}], place{scripts[tree], node})
					}
				}
			}
		}
	}
	return c.typed[name]
}
