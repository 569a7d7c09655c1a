package blocks

import (
	"bytes"
	"slices"
)

// An enclosure is markup whose content is not part of what the doc says.
type enclosure struct {
	opener, closer []byte
	isComment      bool
}

var enclosures = [...]enclosure{
	{[]byte("<!--"), []byte("-->"), true},
	{[]byte("{/*"), []byte("*/}"), true},
	{[]byte("%%"), []byte("%%"), true},
	{[]byte("~~"), []byte("~~"), false},  // struck out
	{[]byte("]("), []byte(")"), false},   // a link's address
	{[]byte("![["), []byte("]]"), false}, // an embedded file
	{[]byte("<script"), []byte("</script>"), false},
	{[]byte("<del>"), []byte("</del>"), false},
}

// breakingTags end a sentence, as the end of a block does in Markdown.
var breakingTags = []string{"tr", "li", "p", "dd", "summary", "div"}

var mayOpenMarkup = [256]bool{'<': true, '{': true, '%': true, '~': true, ']': true, '!': true, '[': true, ':': true}

// maxMarkup bounds the look ahead for a tag or a wikilink's target.
const maxMarkup = 300

// sentenceBreak stands in the page's text where a tag ended a sentence.
const sentenceBreak = '\f'

// hideMarkup blanks comments, addresses and tags outside a block's code spans,
// and takes <code> for a code span.
func (b *pageBuilder) hideMarkup(in *Block) {
	var isUnclosed [len(enclosures)]bool // so that no search fails twice
	var tagged []Span
	quoted, codeStart := in.Quoted, -1
	for i := in.Start; i < in.End; i++ {
		if !mayOpenMarkup[b.shown[i]] {
			continue
		}
		for len(quoted) > 0 && quoted[0].End <= i {
			quoted = quoted[1:]
		}
		if len(quoted) > 0 && quoted[0].Holds(i) {
			i = quoted[0].End - 1
			continue
		}
		rest := b.shown[i:in.End]
		length, tagName := b.enclosed(rest, i, &isUnclosed), ""
		if length == 0 {
			length, tagName = markupAt(rest[:min(len(rest), maxMarkup)])
		}
		if length == 0 {
			continue
		}
		isClosing := rest[1] == '/'
		switch b.blank(Span{i, i + length}); {
		case tagName == "code" && !isClosing:
			codeStart = i + length
		case tagName == "code" && codeStart >= 0 && codeStart < i:
			if len(in.Quoted) == len(quoted) || in.Quoted[len(in.Quoted)-len(quoted)-1].End < codeStart {
				tagged = append(tagged, Span{codeStart, i})
			}
			codeStart = -1
		case slices.Contains(breakingTags, tagName):
			b.shown[i] = sentenceBreak
		}
		i += length - 1
	}
	if tagged != nil {
		in.Quoted = append(in.Quoted, tagged...)
		slices.SortFunc(in.Quoted, func(x, y Span) int { return x.Start - y.Start })
	}
}

// enclosed is the length of the enclosure that text starts with, or 0.
func (b *pageBuilder) enclosed(text []byte, offset int, isUnclosed *[len(enclosures)]bool) int {
	for kind, e := range &enclosures {
		if text[0] != e.opener[0] || isUnclosed[kind] || !bytes.HasPrefix(text, e.opener) {
			continue
		}
		inside := bytes.Index(text[len(e.opener):], e.closer)
		if isUnclosed[kind] = inside < 0; inside < 0 {
			return 0
		}
		length := len(e.opener) + inside + len(e.closer)
		if e.isComment {
			b.Comments = append(b.Comments, Span{offset, offset + length})
		}
		return length
	}
	return 0
}

// markupAt is the length of the tag, address or aliased wikilink target that text starts with, or 0.
func markupAt(text []byte) (length int, tagName string) {
	switch {
	case text[0] == '<':
		return tagAt(text)
	case bytes.HasPrefix(text, []byte("[[")):
		if end := 2 + bytes.IndexAny(text[2:], "[]|\n"); text[end] == '|' {
			return end + 1, ""
		}
	case bytes.HasPrefix(text, []byte("://")):
		if end := bytes.IndexAny(text, " \t\r\n`|<>)"); end >= 0 {
			return len(bytes.TrimRight(text[:end], ".,")), ""
		}
		return len(text), ""
	}
	return 0, ""
}

// tagAt is the length and name of the HTML or JSX tag that text starts with, or 0.
func tagAt(text []byte) (length int, name string) {
	end := 1 + bytes.IndexAny(text[1:], "<>`")
	if text[end] != '>' {
		return 0, ""
	}
	inside := bytes.TrimSuffix(bytes.TrimPrefix(text[1:end], []byte("/")), []byte("/"))
	size := 0
	for size < len(inside) && (IsNamePart(inside[size]) && inside[size] != '$' || inside[size] == '.') {
		size++
	}
	if size == 0 || !IsLower(inside[0]|0x20) || size < len(inside) && inside[size] > ' ' {
		return 0, ""
	}
	return end + 1, string(inside[:size])
}
