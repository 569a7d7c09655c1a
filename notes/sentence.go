package notes

import (
	"slices"
	"strings"

	"moddrift/notes/stated"
)

// A sentence is the unit that can speak of the past or make a claim. A table row
// is one, and so is a heading.
type sentence struct {
	span
	quoted []span
	// mentions are in order of position.
	mentions []*mention
	// words are the bare names that only a topic can give a meaning.
	words []word
	// snippets are the code spans that are analysed as code.
	snippets []span
	// releases are the versions that it names, but for what the doc was tested on.
	releases []stated.Number
	topics   topics
}

// mentionAt is the index of the first mention from an offset on.
func (s *sentence) mentionAt(offset int) int {
	at, _ := slices.BinarySearchFunc(s.mentions, offset, func(m *mention, offset int) int { return m.start - offset })
	return at
}

var abbreviations = []string{"e.g", "i.e", "vs", "cf", "ver"}

// wideStop ends a sentence in Chinese and Japanese. Its first byte is 0xe3.
const wideStop = "。"

var mayEndSentence = [256]bool{'.': true, '!': true, '?': true, sentenceBreak: true, 0xe3: true}

func (p *page) sentences(in *block) []*sentence {
	var all []*sentence
	start, first, next := in.start, 0, 0
	end := func(at int) {
		all = append(all, &sentence{span: span{start, at}, quoted: in.quoted[first:next]})
		start, first = at, next
	}
	for i := in.start; i < in.end && in.kind == paragraph; i++ {
		if !mayEndSentence[p.text[i]] {
			continue
		}
		for next < len(in.quoted) && in.quoted[next].end <= i {
			next++
		}
		if next < len(in.quoted) && in.quoted[next].holds(i) {
			continue
		}
		switch p.text[i] {
		case '.', '!', '?':
			if p.endsSentence(start, i, in.end) {
				end(i + 1)
			}
		case sentenceBreak:
			end(i + 1)
		default:
			if strings.HasPrefix(p.text[i:in.end], wideStop) {
				end(i + len(wideStop))
			}
		}
	}
	if next = len(in.quoted); start < in.end {
		end(in.end)
	}
	return all
}

func (p *page) endsSentence(start, stop, limit int) bool {
	after := strings.TrimLeft(p.text[stop+1:min(limit, stop+5)], `*_)"'`)
	if after == "" || after[0] > ' ' {
		return false
	}
	before := p.text[max(start, stop-4):stop]
	return !slices.Contains(abbreviations, before[strings.LastIndexAny(before, " (\n")+1:])
}

// contextWidth is how far before or after a name its wording is read, in bytes.
const contextWidth = 80

// before is the sentence's text just ahead of an offset.
func (p *page) before(s *sentence, offset int) string {
	return p.text[min(offset, max(s.start, offset-contextWidth)):offset]
}

// after is the sentence's text from an offset on.
func (p *page) after(s *sentence, offset int) string {
	return p.text[offset:max(offset, min(s.end, offset+contextWidth))]
}

// isJoined reports whether the short text between two offsets is a phrase.
func (p *page) isJoined(from, to int, by phrase) bool {
	return from <= to && to-from < contextWidth && by.matches(p.text[from:to])
}

// around is the text near a span, in lower case.
func (p *page) around(s *sentence, at span) string {
	return strings.ToLower(p.before(s, at.start) + " " + p.after(s, at.end))
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

func (b *block) cellAt(offset int) int { return firstEndingAfter(b.cells, offset) }

// column is the heading of the column that an offset is in, in lower case.
func (p *page) column(row *block, offset int) string {
	if row.header == nil {
		return ""
	}
	at := row.cellAt(offset)
	if at >= len(row.header.cells) {
		return ""
	}
	cell := row.header.cells[at]
	return strings.ToLower(strings.Trim(p.text[cell.start:min(cell.end, cell.start+contextWidth)], " *_`"))
}
