//go:build real

package oracle

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/moddrift"
)

// A mutation is one edit to the declarations.
type mutation struct {
	kind       string
	isHarmless bool
	// word is the name or value that was edited, and target the member's declaration.
	word   string
	target *tsgo.Node
	// text is the whole file after the edit.
	text string
}

// A mutator edits a member, or returns no text if it does not apply to that one.
type mutator func(member *tsgo.Node, text string, random *rand.Rand) (edited, word string)

func replace(text string, node *tsgo.Node, with string) string {
	return text[:tsgo.Start(text, node)] + with + text[node.End():]
}

func source(text string, node *tsgo.Node) string { return text[tsgo.Start(text, node):node.End()] }

func addSibling(field string) mutator {
	return func(member *tsgo.Node, text string, _ *rand.Rand) (string, string) {
		return text[:member.Pos()] + "\n" + field + "\n" + text[member.Pos():], "addedByMutation"
	}
}

// unionOf is a member's union, written in place or as an alias.
func unionOf(member *tsgo.Node) *tsgo.Node {
	t := member.Type()
	if t != nil && t.Kind == tsgo.KindTypeReference {
		if alias := aliasNamed(t); alias != nil {
			t = alias.Type()
		}
	}
	if t == nil || t.Kind != tsgo.KindUnionType {
		return nil
	}
	return t
}

func aliasNamed(reference *tsgo.Node) *tsgo.Node {
	name := reference.AsTypeReferenceNode().TypeName
	for scope := reference; scope != nil && name.Kind == tsgo.KindIdentifier; scope = scope.Parent {
		if scope.Kind != tsgo.KindModuleBlock {
			continue
		}
		for _, statement := range scope.Statements() {
			if statement.Kind == tsgo.KindTypeAliasDeclaration && statement.Name().Text() == name.Text() {
				return statement
			}
		}
	}
	return nil
}

func armsOf(text string, union *tsgo.Node) (arms []string) {
	for _, arm := range union.AsUnionTypeNode().Types.Nodes {
		arms = append(arms, source(text, arm))
	}
	return arms
}

var breaking = map[string]mutator{
	"remove": func(member *tsgo.Node, text string, _ *rand.Rand) (string, string) {
		return replace(text, member, ""), member.Name().Text()
	},
	"rename": func(member *tsgo.Node, text string, _ *rand.Rand) (string, string) {
		return replace(text, member.Name(), "'"+member.Name().Text()+"Renamed'"), member.Name().Text()
	},
	"require a new field": addSibling("addedByMutation: string;"),
	"require an optional field": func(member *tsgo.Node, text string, random *rand.Rand) (string, string) {
		siblings := member.Parent.Members()
		sibling := siblings[random.IntN(len(siblings))]
		if sibling.Kind != tsgo.KindPropertySignature || sibling.QuestionToken() == nil || slices.Contains([]string{"undefined", "never"}, source(text, sibling.Type())) {
			return "", ""
		}
		return replace(text, sibling.QuestionToken(), ""), sibling.Name().Text()
	},
	"narrow a union": func(member *tsgo.Node, text string, random *rand.Rand) (string, string) {
		union := unionOf(member)
		if union == nil {
			return "", ""
		}
		arms := armsOf(text, union)
		gone := random.IntN(len(arms))
		word := member.Name().Text()
		if strings.ContainsAny(arms[gone][:1], `'"`) {
			word = strings.Trim(arms[gone], `'"`)
		}
		return replace(text, union, strings.Join(slices.Delete(arms, gone, gone+1), " | ")), word
	},
	"narrow a string": func(member *tsgo.Node, text string, _ *rand.Rand) (string, string) {
		if member.Kind != tsgo.KindPropertySignature || source(text, member.Type()) != "string" {
			return "", ""
		}
		return replace(text, member.Type(), "'one' | 'other'"), member.Name().Text()
	},
	"wrap in a Promise": func(member *tsgo.Node, text string, _ *rand.Rand) (string, string) {
		t := member.Type()
		if t.Kind == tsgo.KindFunctionType {
			t = t.Type()
		}
		if t.Kind == tsgo.KindTypePredicate {
			return "", ""
		}
		return replace(text, t, "Promise<"+source(text, t)+">"), member.Name().Text()
	},
}

var harmless = map[string]mutator{
	"add an optional field": addSibling("addedByMutation?: string;"),
	"add a brand":           addSibling("[Symbol.iterator]?: never;"),
	"reword a comment": func(member *tsgo.Node, text string, _ *rand.Rand) (string, string) {
		return replace(text, member, "/** Other words. */\n"+source(text, member)), ""
	},
	"reorder a union": func(member *tsgo.Node, text string, _ *rand.Rand) (string, string) {
		if union := unionOf(member); union != nil {
			arms := armsOf(text, union)
			slices.Reverse(arms)
			return replace(text, union, strings.Join(arms, " | ")), ""
		}
		return "", ""
	},
	"suggest values for a string": func(member *tsgo.Node, text string, _ *rand.Rand) (string, string) {
		if member.Kind != tsgo.KindPropertySignature || source(text, member.Type()) != "string" {
			return "", ""
		}
		return replace(text, member.Type(), "'one' | (string & {})"), ""
	},
	"add an overload": func(member *tsgo.Node, text string, _ *rand.Rand) (string, string) {
		if member.Type().Kind != tsgo.KindFunctionType || member.Kind != tsgo.KindPropertySignature || member.Type().Type().Kind != tsgo.KindTypeReference {
			return "", ""
		}
		return replace(text, member.Type(), "((a: 1, b: 2, c: 3, d: 4, e: 5) => number) & ("+source(text, member.Type())+")"), ""
	},
	"rename a type": func(member *tsgo.Node, text string, _ *rand.Rand) (string, string) {
		if member.Type().Kind != tsgo.KindTypeReference || aliasNamed(member.Type()) == nil {
			return "", ""
		}
		name := aliasNamed(member.Type()).Name().Text()
		return regexp.MustCompile(`\b`+name+`\b([^:?'"]|$)`).ReplaceAllString(text, name+"Renamed$1"), name
	},
}
