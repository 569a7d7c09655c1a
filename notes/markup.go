package notes

import (
	"bytes"
	"regexp"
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

var (
	tag = regexp.MustCompile(`^</?([A-Za-z][\w.]*)(?:\s[^<>` + "`" + `]*)?/?>`)
	// breakingTags end a sentence, as the end of a block does in Markdown.
	breakingTags = []string{"tr", "li", "p", "dd", "summary", "div"}
)

var mayOpenMarkup = [256]bool{'<': true, '{': true, '%': true, '~': true, ']': true, '!': true, '[': true, ':': true}

// maxMarkup bounds the look ahead for a tag or a wikilink's target.
const maxMarkup = 300

// sentenceBreak stands in the page's text where a tag ended a sentence.
const sentenceBreak = '\f'

// hideMarkup blanks comments, addresses and tags outside a block's code spans,
// and takes <code> for a code span.
func (b *pageBuilder) hideMarkup(in *block) {
	var isUnclosed [len(enclosures)]bool // so that no search fails twice
	var tagged []span
	quoted, codeStart := in.quoted, -1
	for i := in.start; i < in.end; i++ {
		if !mayOpenMarkup[b.shown[i]] {
			continue
		}
		for len(quoted) > 0 && quoted[0].end <= i {
			quoted = quoted[1:]
		}
		if len(quoted) > 0 && quoted[0].holds(i) {
			i = quoted[0].end - 1
			continue
		}
		rest := b.shown[i:in.end]
		length, tagName := b.enclosed(rest, i, &isUnclosed), ""
		if length == 0 {
			length, tagName = markupAt(rest[:min(len(rest), maxMarkup)])
		}
		if length == 0 {
			continue
		}
		isClosing := rest[1] == '/'
		switch b.blank(span{i, i + length}); {
		case tagName == "code" && !isClosing:
			codeStart = i + length
		case tagName == "code" && codeStart >= 0 && codeStart < i:
			if len(in.quoted) == len(quoted) || in.quoted[len(in.quoted)-len(quoted)-1].end < codeStart {
				tagged = append(tagged, span{codeStart, i})
			}
			codeStart = -1
		case slices.Contains(breakingTags, tagName):
			b.shown[i] = sentenceBreak
		}
		i += length - 1
	}
	if tagged != nil {
		in.quoted = append(in.quoted, tagged...)
		slices.SortFunc(in.quoted, func(x, y span) int { return x.start - y.start })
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
			b.comments = append(b.comments, span{offset, offset + length})
		}
		return length
	}
	return 0
}

// markupAt is the length of the tag, address or aliased wikilink target that text starts with, or 0.
func markupAt(text []byte) (length int, tagName string) {
	switch {
	case text[0] == '<':
		if match := tag.FindSubmatch(text); match != nil {
			return len(match[0]), string(match[1])
		}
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
