package notes

import (
	"iter"
	"slices"
	"strings"

	"moddrift/surface"
)

// A mention is one place where a doc names part of the API.
type mention struct {
	// span covers the whole code span that the name is in, if it is in one.
	span
	use surface.Use
	// member is nil for a field or a value.
	member *member
	// isDoubtful marks a name that is as likely something else, such as Node's.
	// It sets a topic, but is not judged.
	isDoubtful bool
}

// A word is a name without its path.
type word struct {
	span
	spelling
	// offset is where the name starts.
	offset int
	// under is the member that it was written after, as in Text.mono.
	under *member
	// isMethod is set by a leading dot or a call.
	isMethod bool
}

// A spelling is what decides which terms a word can be.
type spelling struct {
	name string
	// owner is the name before the dot, if there is one.
	owner string
	// isValue is set in quotes.
	isValue bool
}

// A token is a run of names joined by dots.
type token struct {
	span
	text string
	// quote is the code span that it is in. It is empty in plain prose.
	quote span
}

func (t token) isQuoted() bool { return t.quote.end > 0 }

func (t token) extent() span {
	if t.isQuoted() {
		return t.quote
	}
	return t.span
}

var nameParts = func() (table [256]bool) {
	for i := range table {
		c := byte(i)
		table[i] = isLower(c) || isUpper(c) || isDigit(c) || c == '_' || c == '$'
	}
	return table
}()

func isNamePart(c byte) bool { return nameParts[c] }

// tokens yields the dotted names in a span. A hyphen between letters joins too,
// so that part of a file name or a flag is not taken for a name.
func (p *page) tokens(in span, skipsPlainWords bool) iter.Seq[token] {
	return func(yield func(token) bool) {
		text := p.text[:in.end]
		for i := in.start; i < len(text); i++ {
			if !isNamePart(text[i]) || text[i] == '_' {
				continue
			}
			start := i
			for i < len(text) && isLower(text[i]) {
				i++
			}
			// Most of a doc is plain words between spaces, which name nothing.
			if start > 0 && text[start-1] == ' ' && i < len(text) && text[i] == ' ' && skipsPlainWords {
				continue
			}
			for i < len(text) && (isNamePart(text[i]) || (text[i] == '.' || text[i] == '-') && i+1 < len(text) && isNamePart(text[i+1])) {
				i++
			}
			name := strings.TrimRight(text[start:i], "_") // emphasis
			if !yield(token{span: span{start, start + len(name)}, text: name}) {
				return
			}
		}
	}
}

func (p *page) byteAt(offset int) byte {
	if offset < 0 || offset >= len(p.text) {
		return ' '
	}
	return p.text[offset]
}

// scan finds the names in a sentence.
func (r *reading) scan(in *block, s *sentence) {
	prose := func(stretch span) {
		for t := range r.tokens(stretch, in.kind == paragraph) {
			if !r.scanMember(in, s, t) {
				r.scanWord(in, s, t)
			}
		}
	}
	done := s.start
	for _, quote := range s.quoted {
		prose(span{done, quote.start})
		if done = quote.end; isCommand(r.at(quote)) {
			continue
		}
		isCode := in.kind != codeBlock && isSnippet(r.at(quote))
		if isCode {
			s.snippets = append(s.snippets, quote)
		}
		for t := range r.tokens(quote, false) {
			if t.quote = quote; !r.scanMember(in, s, t) && !isCode {
				r.scanWord(in, s, t)
			}
		}
	}
	prose(span{done, s.end})
}

func isPlainWord(text string) bool {
	for i := range len(text) {
		if !isLower(text[i]) {
			return false
		}
	}
	return true
}

// scanMember reports whether the token names a top-level member.
func (r *reading) scanMember(in *block, s *sentence, t token) bool {
	first, rest, isDotted := strings.Cut(t.text, ".")
	switch {
	case first == "$":
		r.scanMethod(s, t, rest)
		return true
	case r.byteAt(t.start-1) == '/' || r.byteAt(t.start-1) == '\\':
		if last := len(s.mentions) - 1; last < 0 || s.mentions[last].end < t.start-2 {
			return true // part of a file's path
		}
		if !isDotted {
			return r.scanSibling(s, t)
		}
	}
	switch {
	case isUpper(first[0]):
		return r.scanCapitalised(in, s, t, first, rest)
	case first == surface.HookNext && (isDotted || t.isQuoted()), first == "catch" && t.isQuoted() && r.byteAt(t.start-1) == '.':
		s.topics = s.topics.with(r.member(surface.Hook, surface.HookNext))
		if isDotted && !t.isQuoted() {
			s.snippets = append(s.snippets, t.span)
		}
		return true
	case isDotted:
		return r.scanEvent(in, s, t)
	}
	return false
}

func (r *reading) mention(s *sentence, t token, m *member, isDoubtful bool) {
	use := m.use
	use.At = r.position(t.start)
	s.mentions, s.topics = append(s.mentions, &mention{t.extent(), use, m, isDoubtful}), s.topics.with(m)
}

// scanMethod takes $.noun and $.noun.method.
func (r *reading) scanMethod(s *sentence, t token, name string) {
	noun, rest, _ := strings.Cut(name, ".")
	method, field, _ := strings.Cut(rest, ".")
	method, _, _ = strings.Cut(method, "-")
	isQuery := func() bool {
		return r.byteAt(t.end) == '[' || containsAny(r.around(s, t.span), "jsonpath", "json path", "json_")
	}
	if method == "" {
		if m := r.member(surface.Nouns, "$."+noun); m != nil {
			r.mention(s, t, m, !r.isAboutMods || isQuery())
		}
		return
	}
	name = noun + "." + method
	m := r.member(surface.Methods, "$."+name)
	if m == nil {
		m = r.member(surface.Events, name) // a test's $ raises events
	}
	if m != nil {
		r.mention(s, t, m, r.byteAt(t.end) != '(' && isQuery())
	} else if field == "" && !isQuery() && !strings.Contains(r.around(s, t.span), "jquery") && !r.isDenied(s, t.extent()) {
		r.noteUnknown("$."+name, t.start)
	}
}

// scanSibling takes the set of $.store.get/set.
func (r *reading) scanSibling(s *sentence, t token) bool {
	if last := s.mentions[len(s.mentions)-1]; last.member != nil {
		owner := last.member.name[:strings.LastIndexByte(last.member.name, '.')+1]
		if m := r.member(last.member.section, owner+t.text); m != nil {
			r.mention(s, t, m, last.isDoubtful)
			return true
		}
	}
	return false
}

// nodeModules are Node's own, where a noun of the same name exists or may come.
var nodeModules = []string{"fs", "process", "http", "https", "net", "os", "path", "url", "crypto", "stream", "console"}

// scanEvent takes noun.event, which is also how people shorten $.noun.method.
func (r *reading) scanEvent(in *block, s *sentence, t token) bool {
	noun, rest, _ := strings.Cut(t.text, ".")
	event, fields, hasFields := strings.Cut(rest, ".")
	if r.byteAt(t.start-1) == '.' || r.byteAt(t.start-1) == '@' || r.byteAt(t.end) == '/' && !isNamePart(r.byteAt(t.end+1)) {
		return false
	}
	name, isCalled := noun+"."+event, r.byteAt(t.end) == '('
	m := r.member(surface.Events, name)
	if m == nil || isCalled {
		if method := r.member(surface.Methods, "$."+name); method != nil {
			m = method
		}
	}
	isNodes := slices.Contains(nodeModules, noun) && (isCalled || !r.isCalledAnEvent(in, s, t))
	switch {
	case m == nil:
		if t.quote == t.span && !hasFields && !isNodes && r.isAboutMods && r.judge.IsOwnNoun(noun) && r.isAmongEvents(in, s, t) && !r.isDenied(s, t.span) {
			r.noteUnknown(name, t.start)
		}
		return false
	case hasFields: // or a file, such as ui.render.png
		s.words = append(s.words, fieldOf(t, fields, m))
	default:
		r.mention(s, t, m, isNodes || !r.isAboutMods && (isCalled || !t.isQuoted()) || r.isNamedAsFile(s, t))
	}
	return true
}

// isCalledAnEvent reports whether the words next to a name say that it is an event.
func (r *reading) isCalledAnEvent(in *block, s *sentence, t token) bool {
	at := t.extent()
	if last := len(s.mentions) - 1; last >= 0 && !s.mentions[last].isDoubtful && s.mentions[last].member.section == surface.Events {
		if end := s.mentions[last].end; end <= at.start && at.start-end < reach && listed.matches(r.text[end:at.start]) {
			return true
		}
	}
	return eventBefore.matches(r.before(s, at.start)) || eventAfter.matches(r.after(s, at.end)) ||
		strings.HasSuffix(strings.TrimRight(r.before(s, t.start), `'"`), "on(") || strings.HasPrefix(r.column(in, t.start), "event")
}

func (r *reading) isAmongEvents(in *block, s *sentence, t token) bool {
	return containsAny(r.around(s, t.span)+r.column(in, t.start), "event", "hook", "fires", "listen")
}

func (r *reading) isNamedAsFile(s *sentence, t token) bool {
	at := t.extent()
	return strings.HasSuffix(strings.TrimRight(r.before(s, at.start), " `"), " file") || strings.HasPrefix(strings.TrimLeft(r.after(s, at.end), " `"), "file")
}

// scanCapitalised takes render sites, elements and types. A name that is also a
// word of English must be marked as a name.
func (r *reading) scanCapitalised(in *block, s *sentence, t token, name, fields string) bool {
	isCoined := hasHump(name)
	isMarked := t.quote == t.span || t.isQuoted() && (fields != "" || strings.IndexByte(`<'"`, r.byteAt(t.start-1)) >= 0 || r.byteAt(t.end) == '(')
	if !r.isAboutMods && (!isCoined || !isMarked) || r.byteAt(t.start-1) == '.' {
		return false
	}
	isLabel := !isCoined && !t.isQuoted() && (in.kind == heading || in.kind == tableRow) && r.standsAlone(in, t)
	if !isCoined && !isMarked && !isLabel && (t.isQuoted() || !isBeforeKind(r.after(s, t.end))) {
		return false
	}
	m := r.capitalised(name)
	switch {
	case m == nil:
		return false
	case fields != "":
		s.words = append(s.words, fieldOf(t, fields, m))
	case m.section == surface.Exports && !isCoined:
		if isMarked {
			r.mention(s, t, m, !containsAny(r.around(s, t.span), "type", "import"))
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

func (r *reading) isNamedAsOther(s *sentence, t token) bool {
	return otherAfter.matches(r.after(s, t.extent().end))
}

// standsAlone reports whether the token is all of a heading, or of a row's first cell.
func (r *reading) standsAlone(in *block, t token) bool {
	whole := in.span
	if in.kind == tableRow {
		whole = in.cells[0]
	}
	return whole.end-whole.start < reach && strings.Trim(r.at(whole), ` *_?"'`) == t.text && whole.holds(t.start)
}

func fieldOf(t token, fields string, under *member) word {
	last := strings.LastIndexByte(fields, '.')
	w := word{span: t.extent(), spelling: spelling{name: fields[last+1:]}, under: under}
	if w.offset = t.end - len(w.name); last >= 0 {
		w.owner = fields[strings.LastIndexByte(fields[:last], '.')+1 : last]
	}
	return w
}

// scanWord keeps a token that is written as a field or a value would be.
func (r *reading) scanWord(in *block, s *sentence, t token) {
	before, after := r.byteAt(t.start-1), r.byteAt(t.end)
	isValue := (before == '\'' || before == '"') && after == before
	switch {
	case !r.isAboutMods || isDigit(t.text[0]):
		return
	case t.isQuoted() && !r.isKey(t, isValue):
		return
	case !t.isQuoted() && !(isLower(t.text[0]) && hasHump(t.text)) && !(isValue && before == '\'' && strings.Contains(t.text, "-")) && (in.header == nil || !r.standsAlone(in, t)):
		return
	}
	w := fieldOf(t, t.text, nil)
	w.isValue = isValue && r.byteAt(t.end+1) != ':'
	w.isMethod = w.owner == "" && t.isQuoted() && (before == '.' || after == '(')
	s.words = append(s.words, w)
}

// isKey reports whether a token in a code span is the whole of it, a string, or
// a key, as in { decision, decider?: 'user' } but not in git log --format.
func (r *reading) isKey(t token, isValue bool) bool {
	before := strings.TrimRight(r.text[max(t.quote.start, t.start-reach):t.start], " \t\r\n'\"")
	after := strings.TrimLeft(r.text[t.end:min(t.quote.end, t.end+reach)], " \t\r\n'\"?")
	opens := before == "" || before == "." || strings.IndexByte("{,;", before[len(before)-1]) >= 0 || strings.HasSuffix(before, "].") || strings.HasSuffix(before, ").")
	if isValue && before != "" {
		return opens || strings.IndexByte(":=|[", before[len(before)-1]) >= 0
	}
	return opens && (after == "" || strings.IndexByte(":,}=!([", after[0]) >= 0)
}
