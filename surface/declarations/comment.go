package declarations

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/lazy"
	"moddrift/surface"
)

// A comment is the words of a doc comment, joined by single spaces.
type comment string

var (
	example   = lazy.Regexp(`@example\b(?:[^@]|\S@)*`)
	successor = lazy.Regexp("(?i)\\b(?:use|hook|answer|call|read|prefer) `([$\\w.]+)(?:\\(\\))?`")
)

// describe makes the member for a symbol, with the facts that its comments state.
func (r *reader) describe(symbol *tsgo.Symbol, t *surface.Type) *surface.Member {
	member := &surface.Member{Type: t}
	var comments []string
	deprecations := 0
	for i, declaration := range symbol.Declarations {
		if i == 0 && tsgo.GetSourceFileOfNode(declaration) == r.main {
			member.In = qualifiedName(declaration.Parent)
		}
		own := string(r.commentOn(declaration))
		if _, reason, isDeprecated := strings.Cut(own, "@deprecated"); isDeprecated {
			deprecations++
			if match := successor().FindStringSubmatch(reason); match != nil {
				member.Successor = match[1]
			}
		}
		for _, text := range append([]string{own}, r.overloadComments(declaration)...) {
			if text != "" && !slices.Contains(comments, text) {
				comments = append(comments, text)
			}
		}
	}
	member.Deprecated = deprecations > 0 && deprecations == len(symbol.Declarations)
	if len(comments) > 0 {
		r.addCommentFacts(member, strings.Join(comments, " "))
	}
	return member
}

func (r *reader) addCommentFacts(member *surface.Member, text string) {
	sum := sha256.Sum256([]byte(text))
	member.Doc = hex.EncodeToString(sum[:5])
	r.comments[member.Doc] = text
	if strings.Contains(text, "@example") {
		text = example().ReplaceAllString(text, "")
	}
	for _, stated := range surface.FindLimits(text) {
		if !slices.Contains(member.Limits, stated.Limit) {
			member.Limits = append(member.Limits, stated.Limit)
		}
	}
}

// overloadComments are those on the call signatures of a declaration's type.
func (r *reader) overloadComments(declaration *tsgo.Node) []string {
	if declaration.Kind != tsgo.KindPropertySignature && declaration.Kind != tsgo.KindTypeAliasDeclaration {
		return nil
	}
	var comments []string
	if literal := declaration.Type(); literal != nil && literal.Kind == tsgo.KindTypeLiteral {
		for _, member := range literal.Members() {
			if member.Kind == tsgo.KindCallSignature || member.Kind == tsgo.KindIndexSignature {
				comments = append(comments, string(r.commentOn(member)))
			}
		}
	}
	return comments
}

func (r *reader) commentOn(declaration *tsgo.Node) comment {
	if declaration.Kind == tsgo.KindVariableDeclaration {
		declaration = declaration.Parent.Parent
	}
	if known, ok := r.docs[declaration]; ok || declaration.Flags&tsgo.NodeFlagsHasJSDoc == 0 {
		return known
	}
	var words []string
	for line := range strings.Lines(tsgo.DocComment(declaration)) {
		line = strings.TrimSpace(line)
		if line == "*" || strings.HasPrefix(line, "* ") {
			line = line[1:]
		}
		words = append(words, strings.Fields(line)...)
	}
	r.docs[declaration] = comment(strings.Join(words, " "))
	return r.docs[declaration]
}
