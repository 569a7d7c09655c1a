package mentions

import (
	"slices"
	"strings"

	"moddrift/notes/blocks"
	"moddrift/notes/cues"
	"moddrift/notes/known"
	"moddrift/surface"
)

// scan finds the names in a sentence.
func (r *reader) scan(s *Sentence) {
	prose := func(stretch blocks.Span) {
		for t := range r.Tokens(stretch, s.Block.Kind == blocks.Paragraph) {
			if !r.scanMember(s, t) {
				r.scanWord(s, t)
			}
		}
	}
	done := s.Start
	for _, quote := range s.Quoted {
		prose(blocks.Between(done, quote.Start))
		if done = quote.End; isCommand(r.At(quote)) {
			continue
		}
		isCode := s.Block.Kind != blocks.Code && isSnippet(r.At(quote))
		if isCode {
			s.snippets = append(s.snippets, quote)
		}
		for t := range r.Tokens(quote, false) {
			if t.Quote = quote; !r.scanMember(s, t) && !isCode {
				r.scanWord(s, t)
			}
		}
	}
	prose(blocks.Between(done, s.End))
}

// scanMember reports whether the token names a top-level member.
func (r *reader) scanMember(s *Sentence, t blocks.Token) bool {
	first, rest, isDotted := strings.Cut(t.Text, ".")
	switch {
	case first == "$":
		r.scanMethod(s, t, rest)
		return true
	case r.ByteAt(t.Start-1) == '/' || r.ByteAt(t.Start-1) == '\\':
		if last := len(s.Mentions) - 1; last < 0 || s.Mentions[last].End < t.Start-2 {
			return true // part of a file's path
		}
		if !isDotted {
			return r.scanSibling(s, t)
		}
	}
	switch {
	case blocks.IsUpper(first[0]):
		return r.scanCapitalised(s, t, first, rest)
	case first == surface.HookNext && (isDotted || t.IsQuoted()), first == "catch" && t.IsQuoted() && r.ByteAt(t.Start-1) == '.':
		s.Topics = s.Topics.With(r.Member(surface.Hook, surface.HookNext))
		if isDotted && !t.IsQuoted() {
			s.snippets = append(s.snippets, t.Span)
		}
		return true
	case isDotted:
		return r.scanEvent(s, t)
	}
	return false
}

func (r *reader) mention(s *Sentence, t blocks.Token, m *known.Member, isDoubtful bool) {
	use := m.Use
	use.At = r.Position(t.Span)
	s.Mentions, s.Topics = append(s.Mentions, &Mention{t.Extent(), s.Place(), &use, m, isDoubtful}), s.Topics.With(m)
}

// scanMethod takes $.noun and $.noun.method.
func (r *reader) scanMethod(s *Sentence, t blocks.Token, name string) {
	noun, rest, _ := strings.Cut(name, ".")
	method, field, _ := strings.Cut(rest, ".")
	method, _, _ = strings.Cut(method, "-")
	isQuery := func() bool {
		return r.ByteAt(t.End) == '[' || cues.JSONPath.In(s.Around(t.Span))
	}
	if method == "" {
		if m := r.Member(surface.Nouns, "$."+noun); m != nil {
			r.mention(s, t, m, !r.isAboutMods() || isQuery())
		}
		return
	}
	name = noun + "." + method
	m := r.Member(surface.Methods, "$."+name)
	if m == nil {
		m = r.Member(surface.Events, name) // a test's $ raises events
	}
	if m != nil {
		r.mention(s, t, m, r.ByteAt(t.End) != '(' && isQuery())
	} else if field == "" && !isQuery() && !cues.JQuery.In(s.Around(t.Span)) {
		r.Unknown = append(r.Unknown, Unknown{"$." + name, t.Span, t.Extent(), s.Place()})
	}
}

// scanPlainBlock finds the methods in a block that is not code, such as a crib sheet or the validator's report.
func (r *reader) scanPlainBlock(p *Passage) {
	if p.IsModCode || r.Relevance != Sure || len(p.Scripts) == 0 || p.Scripts[0].Span != p.Span || !strings.Contains(r.At(p.Span), "$.") || cues.Failing.In(r.At(p.Span)) {
		return
	}
	for t := range r.Tokens(p.Span, true) {
		if m := r.method(t.Text); m != nil {
			use := m.Use
			use.At = r.Position(t.Span)
			r.Mentions = append(r.Mentions, &Mention{Span: t.Span, In: Place{Passage: p}, Use: &use, Member: m})
		}
	}
}

// scanSibling takes the set of $.store.get/set.
func (r *reader) scanSibling(s *Sentence, t blocks.Token) bool {
	if last := s.Mentions[len(s.Mentions)-1]; last.Member != nil {
		owner := last.Member.Name[:strings.LastIndexByte(last.Member.Name, '.')+1]
		if m := r.Member(last.Member.Section, owner+t.Text); m != nil {
			r.mention(s, t, m, last.IsDoubtful)
			return true
		}
	}
	return false
}

// nodeModules are Node's own, where a noun of the same name exists or may come.
var nodeModules = []string{"fs", "process", "http", "https", "net", "os", "path", "url", "crypto", "stream", "console"}

// nodeFunctions are the words that those modules have, or are commonly given by a package.
var nodeFunctions = []string{
	"abort", "access", "appendFile", "chdir", "chmod", "chown", "close", "connect", "copy", "copyFile", "cp", "createServer", "cwd",
	"env", "exists", "exit", "get", "glob", "kill", "link", "log", "lstat", "mkdir", "mkdtemp", "move", "open", "opendir", "read", "readFile", "readdir", "readlink", "realpath", "remove",
	"rename", "request", "resolve", "rm", "rmdir", "send", "stat", "symlink", "truncate", "unlink", "watch", "write", "writeFile",
}

// scanEvent takes noun.event, which is also how people shorten $.noun.method.
func (r *reader) scanEvent(s *Sentence, t blocks.Token) bool {
	noun, rest, _ := strings.Cut(t.Text, ".")
	event, fields, hasFields := strings.Cut(rest, ".")
	if !r.IsOwnNoun(noun) || r.ByteAt(t.Start-1) == '.' || r.ByteAt(t.Start-1) == '@' || r.ByteAt(t.End) == '/' && !blocks.IsNamePart(r.ByteAt(t.End+1)) {
		return false
	}
	name, isCalled := noun+"."+event, r.ByteAt(t.End) == '('
	m := r.Member(surface.Events, name)
	if m == nil || isCalled {
		if method := r.Member(surface.Methods, "$."+name); method != nil {
			m = method
		}
	}
	mayBeNodes := slices.Contains(nodeModules, noun) && (m == nil || !r.isAboutMods() || slices.Contains(nodeFunctions, event))
	isNodes := mayBeNodes && (isCalled || !r.isCalledAnEvent(s, t))
	switch {
	case m == nil:
		if t.Quote == t.Span && !hasFields && !isNodes && r.isAboutMods() && cues.AmongEvents.In(s.Around(t.Span)+s.Column(t.Start)) {
			r.Unknown = append(r.Unknown, Unknown{name, t.Span, t.Span, s.Place()})
		}
		return false
	case hasFields: // or a file, such as ui.render.png
		s.words = append(s.words, fieldOf(t, fields, m))
	default:
		r.mention(s, t, m, isNodes || !r.isAboutMods() && (isCalled || !t.IsQuoted()) || r.isNamedAsFile(s, t))
	}
	return true
}

// isCalledAnEvent reports whether the words next to a name say that it is an event.
func (r *reader) isCalledAnEvent(s *Sentence, t blocks.Token) bool {
	at := t.Extent()
	if last := len(s.Mentions) - 1; last >= 0 && !s.Mentions[last].IsDoubtful && s.Mentions[last].Member.Section == surface.Events {
		if cues.Listed.Joins(r.Text, s.Mentions[last].End, at.Start) {
			return true
		}
	}
	if s.Block.IsListed && cues.OnlyMarks.Joins(r.Text, s.Block.Start, at.Start) && strings.Contains(blocks.Lower(r.At(s.Passage.Title())), "event") {
		return true
	}
	return cues.EventBefore.In(s.Before(at.Start)) || cues.EventAfter.In(s.After(at.End)) ||
		strings.HasSuffix(strings.TrimRight(s.Before(t.Start), `'"`), "on(") || strings.HasPrefix(s.Column(t.Start), "event")
}

func (r *reader) isNamedAsFile(s *Sentence, t blocks.Token) bool {
	at := t.Extent()
	return strings.Contains(s.Text(), "file") && (cues.FileBefore.In(s.Before(at.Start)) || cues.FileAfter.In(s.After(at.End)))
}

// scanCapitalised takes render sites, elements and types. A name that is also a
// word of English must be marked as a name.
func (r *reader) scanCapitalised(s *Sentence, t blocks.Token, name, fields string) bool {
	isCoined := blocks.HasHump(name)
	isMarked := t.Quote == t.Span || t.IsQuoted() && (fields != "" || strings.IndexByte(`<'"`, r.ByteAt(t.Start-1)) >= 0 || r.ByteAt(t.End) == '(')
	if !r.isAboutMods() && (!isCoined || !isMarked) || r.ByteAt(t.Start-1) == '.' {
		return false
	}
	isLabel := !isCoined && !t.IsQuoted() && (s.Block.Kind == blocks.Heading || s.Block.Kind == blocks.TableRow) && r.standsAlone(s, t)
	if !isCoined && !isMarked && !isLabel && (t.IsQuoted() || !isBeforeKind(s.After(t.End))) {
		return false
	}
	m := r.Capitalised(name)
	switch {
	case m == nil:
		return false
	case fields != "":
		s.words = append(s.words, fieldOf(t, fields, m))
	case m.Section == surface.Exports && !isCoined:
		if isMarked {
			r.mention(s, t, m, !cues.AsType.In(s.Around(t.Span)))
		}
	default:
		r.mention(s, t, m, isLabel || !isCoined && r.isNamedAsOther(s, t))
	}
	return true
}

func isBeforeKind(after string) bool {
	after = strings.TrimLeft(after, "*_ ")
	return slices.ContainsFunc([]string{"element", "render site", "site", "props"}, func(kind string) bool { return strings.HasPrefix(after, kind) })
}

func (r *reader) isNamedAsOther(s *Sentence, t blocks.Token) bool {
	return cues.OtherAfter.In(s.After(t.Extent().End))
}

// standsAlone reports whether the token is all of a heading, or of a row's first cell.
func (r *reader) standsAlone(s *Sentence, t blocks.Token) bool {
	whole := s.Block.Span
	if s.Block.Kind == blocks.TableRow {
		whole = s.Block.Cells[0]
	}
	return whole.End-whole.Start < blocks.ContextWidth && strings.Trim(r.At(whole), ` *_?"'`) == t.Text && whole.Holds(t.Start)
}
