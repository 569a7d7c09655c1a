package claims

import (
	"slices"
	"strings"
	"unicode/utf8"

	"moddrift/notes/blocks"
	"moddrift/notes/cues"
	"moddrift/notes/mentions"
	"moddrift/surface"
)

// This file finds the ways in which a list is written. lists.go decides what one is a list of.

// A list is some names that a doc gives together.
type list struct {
	items []item
	in    mentions.Place
	form  listForm
}

type listForm uint8

const (
	// inLine is as in "`a`, `b` and `c`", or 'a' | 'b'.
	inLine listForm = iota
	// inBraces is the keys of an object.
	inBraces
	// downPage has a name at the start of each row, bullet, heading or line.
	downPage
)

type item struct {
	blocks.Span
	name string
	// isMarked is set in backticks or code.
	isMarked bool
}

func (r *reading) readLists(s *mentions.Sentence) {
	if s.Block.Kind != blocks.TableRow {
		r.readRuns(s.Span, s.Quoted, s.Place(), false)
	}
	quoted := s.Quoted
	for _, cell := range s.Block.Cells {
		count := 0
		for count < len(quoted) && quoted[count].Start < cell.End {
			count++
		}
		r.readRuns(cell, quoted[:count], s.Place(), false)
		quoted = quoted[count:]
	}
	r.readSoleMethod(s)
	for _, quote := range s.Quoted {
		if code := r.At(quote); strings.ContainsAny(code, ",|/ ") {
			r.readRuns(quote, nil, s.Place(), true)
			r.readShapes(quote, s.Place())
		}
	}
}

// maxAside is the longest remark in brackets that a list can go on after, in bytes.
const maxAside = 200

// readRuns finds names with only commas, bars, slashes and conjunctions between them.
func (r *reading) readRuns(in blocks.Span, quoted []blocks.Span, place mentions.Place, isCode bool) {
	// An aside within the run is read while the run is open, so it needs a buffer of its own.
	run, isJoined := r.spareItems[:0], false
	r.spareItems = nil
	defer func() { r.spareItems = run }()
	end := func() {
		if len(run) > 1 {
			r.readList(list{run, place, inLine})
		}
		run, isJoined = run[:0], false
	}
	add := func(next item) {
		// Names in backticks need nothing between them.
		if len(run) > 0 && !isJoined && (isCode || !next.isMarked || !run[len(run)-1].isMarked) {
			end()
		}
		run, isJoined = append(run, next), false
	}
	text := r.Text[:in.End]
	for i := in.Start; i < in.End; {
		c, next := text[i], i+1
		switch {
		case len(quoted) > 0 && i >= quoted[0].Start:
			if first, ok := r.firstName(quoted[0]); ok {
				add(item{quoted[0], first.name, true})
			} else {
				end()
			}
			next, quoted = max(i, quoted[0].End), quoted[1:]
		case blocks.IsNamePart(c):
			next = blocks.NameEnd(text, i)
			if word := text[i:next]; len(run) > 0 && cues.IsConjunction(word) {
				isJoined = true
			} else if !isJoined || word != "the" && word != "a" && word != "an" {
				add(item{blocks.Between(i, next), word, isCode})
			}
		case c == ',' || c == '|' || c == '/':
			isJoined = true
		case (c == '(' || strings.HasPrefix(text[i:], "（")) && len(run) > 0 && !isJoined:
			inside, after := asideAt(text, i)
			count := 0
			for count < len(quoted) && quoted[count].Start < inside.End {
				count++
			}
			if inside.End < inside.Start || count > 0 && quoted[count-1].End > inside.End {
				end()
				break
			}
			r.readRuns(inside, quoted[:count], place, isCode)
			next, quoted = after, quoted[count:]
		case c >= utf8.RuneSelf:
			if at := slices.IndexFunc(cues.WideConjunctions, func(word string) bool { return len(run) > 0 && strings.HasPrefix(text[i:], word) }); at >= 0 {
				next, isJoined = i+len(cues.WideConjunctions[at]), true
			} else {
				end()
			}
		case c > ' ' && strings.IndexByte("`'\"*?\\", c) < 0 && (c != '.' || !isJoined || next == in.End || !blocks.IsLower(text[next])):
			end()
		}
		i = next
	}
	end()
}

// asideAt is the inside of the round brackets, narrow or wide, that open at an offset. It ends before it starts if they do not close.
func asideAt(text string, opener int) (inside blocks.Span, after int) {
	if text[opener] == '(' {
		closer := closerOf(text, opener, maxAside)
		return blocks.Between(opener+1, closer), closer + 1
	}
	start := opener + len("（")
	closer := start + strings.Index(text[start:min(len(text), start+maxAside)], "）")
	return blocks.Between(start, closer), closer + len("）")
}

// closerOf finds the bracket that closes the one at an offset, or -1 if none does within reach.
func closerOf(text string, opener, reach int) int {
	depth := 0
	for i := opener; i < min(len(text), opener+reach); i++ {
		switch text[i] {
		case '(', '{', '[':
			depth++
		case ')', '}', ']':
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
}

var mayPrecedeName = [256]bool{' ': true, '\t': true, '`': true, '*': true, '\'': true, '"': true, '.': true, '<': true, '[': true}

// firstName is the name that a span starts with, marks aside.
func (r *reading) firstName(in blocks.Span) (item, bool) {
	start := in.Start
	for start < in.End && mayPrecedeName[r.Text[start]] {
		start++
	}
	end := blocks.NameEnd(r.Text[:in.End], start)
	return item{blocks.Between(start, end), r.Text[start:end], true}, end > start
}

// maxShape is the longest object that is read as a list of its keys, in bytes.
const maxShape = 2000

// readShapes finds objects that describe a type: { text, turnId }. One that is handed
// to a call is a sample, unless a "?" shows it to be a signature.
func (r *reading) readShapes(in blocks.Span, place mentions.Place) {
	const most = 8
	text := r.Text[:in.End]
	for i, count := in.Start, 0; count < most; i, count = i+1, count+1 {
		found := strings.IndexByte(text[i:], '{')
		if found < 0 {
			return
		}
		i += found
		closer := closerOf(text, i, maxShape)
		if closer < 0 {
			return
		}
		before := text[max(in.Start, i-blocks.ContextWidth):i]
		isArgument := strings.LastIndexByte(before, '(') > strings.LastIndexByte(before, ')')
		keys, isSignature := r.keysIn(blocks.Between(i+1, closer)), blocks.ContainsAny(text[i:closer+1], "?,", "?:", "? }", "?}")
		if len(keys) > 0 && isSignature || len(keys) > 1 && !isArgument {
			r.readList(list{keys, place, inBraces})
		}
	}
}

// keysIn lists an object's keys. It is nil if some are left out, or spread in.
func (r *reading) keysIn(in blocks.Span) (keys []item) {
	text, expectsKey := r.Text[:in.End], true
	for i := in.Start; i < in.End; i++ {
		switch c := text[i]; {
		case strings.HasPrefix(text[i:], "...") || strings.HasPrefix(text[i:], "…"):
			return nil
		case strings.HasPrefix(text[i:], "//"):
			i += strings.IndexByte(text[i:]+"\n", '\n') - 1
		case c == '(' || c == '{' || c == '[':
			i = max(i, closerOf(text, i, maxShape))
		case c == ',' || c == ';' || c == '\n':
			expectsKey = true
		case c == '|' || c == '*':
			expectsKey = false
		case blocks.IsNamePart(c):
			end := blocks.NameEnd(text, i)
			if expectsKey && text[i:end] != "readonly" {
				keys, expectsKey = append(keys, item{blocks.Between(i, end), text[i:end], true}), false
			}
			i = end - 1
		}
	}
	return keys
}

// readBlockLists finds the lists that run over several blocks, and those in code.
func (r *reading) readBlockLists() {
	type column struct {
		table *blocks.Block
		// index is a cell's, a list's number or a heading's level.
		index int
		kind  blocks.Kind
	}
	var lists []list
	open := map[column]int{}
	add := func(to column, p *mentions.Passage, text blocks.Span) {
		first, ok := r.firstName(text)
		if !ok || len(p.Sentences) == 0 {
			return
		}
		first.isMarked = r.ByteAt(first.Start-1) == '`' || r.ByteAt(first.Start-2) == '`'
		at, isOpen := open[to]
		if !isOpen {
			at, lists = len(lists), append(lists, list{make([]item, 0, longList), p.Sentences[0].Place(), downPage})
			open[to] = at
		}
		found := &lists[at].items
		*found = append(*found, first)
		// | `session.attach` / `session.detach` |
		for _, quote := range p.Quoted {
			last := (*found)[len(*found)-1]
			if next, ok := r.firstName(quote); ok && quote.Start > last.End && quote.End <= text.End && cues.Listed.Joins(r.Text, last.End, quote.Start) {
				*found = append(*found, next)
			}
		}
	}
	for i := range r.Passages {
		switch p := &r.Passages[i]; {
		case p.Kind == blocks.Code:
			r.readCodeLists(p)
			r.readDeclaredResults(p)
		case p.Kind == blocks.Heading:
			for deeper := p.Level + 1; deeper <= 6; deeper++ {
				delete(open, column{index: deeper, kind: p.Kind})
			}
			add(column{index: p.Level, kind: p.Kind}, p, p.Span)
		case p.Header != nil:
			// The first column may only number or group the rows.
			for index, cell := range p.Cells[:min(2, len(p.Cells))] {
				add(column{p.Header, index, p.Kind}, p, cell)
			}
		case p.List > 0:
			add(column{index: p.List}, p, p.Span)
		}
	}
	for _, found := range lists {
		if len(found.items) > 1 {
			r.readList(found)
		}
	}
}

func isScript(p *mentions.Passage) bool { return len(p.Scripts) > 0 && p.Scripts[0].IsLabelled }

// readCodeLists takes unions, declared types and declared methods from a script, and any list from other code.
func (r *reading) readCodeLists(p *mentions.Passage) {
	place, code := mentions.Place{Passage: p}, r.At(p.Span)
	if len(p.Sentences) > 0 {
		return
	}
	isReadWhole := !isScript(p) && !p.IsModCode || blocks.ContainsAny(code, "' |", `" |`, "| '", `| "`, "'|", `"|`)
	if isReadWhole {
		r.readRuns(p.Span, nil, place, true)
	}
	var starts []item
	for line, text := range blocks.Lines(r.Text, p.Span) {
		first, ok := r.firstName(line)
		if ok && (!isScript(p) || first.name[0] == '$' || strings.Contains(text, "Promise<") || strings.Contains(text, ": ") && strings.Contains(text, "=>")) {
			starts = append(starts, first)
		}
		switch comment := strings.Index(text, "// "); {
		case isReadWhole:
		case ok && first.name[0] == '$' && r.Member(surface.Nouns, first.name) != nil: // $.fs { read, write }
			r.readRuns(line, nil, place, true)
		case comment >= 0 && strings.Contains(text[comment:], " | "): // reason: clear | resume
			r.readRuns(blocks.Between(line.Start+comment+len("// "), line.End), nil, place, true)
		}
	}
	if len(starts) > 1 {
		r.readList(list{starts, place, downPage})
	}
	if blocks.ContainsAny(code, "?:", "?,", "interface ") || strings.Contains(code, "type ") && !p.IsModCode {
		r.readShapes(p.Span, place)
	}
}
