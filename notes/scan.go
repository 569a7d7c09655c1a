package notes

import (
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
	use.At = r.position(t.span)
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
		r.noteUnknown("$."+name, t.span)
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

// nodeFunctions are the words that those modules have, or are commonly given by a package.
var nodeFunctions = strings.Fields(`abort access appendFile chdir chmod chown close connect copy copyFile cp createServer cwd
	env exists exit get glob kill link log lstat mkdir mkdtemp move open opendir read readFile readdir readlink realpath remove
	rename request resolve rm rmdir send stat symlink truncate unlink watch write writeFile`)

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
	mayBeNodes := slices.Contains(nodeModules, noun) && (m == nil || !r.isAboutMods || slices.Contains(nodeFunctions, event))
	isNodes := mayBeNodes && (isCalled || !r.isCalledAnEvent(in, s, t))
	switch {
	case m == nil:
		if t.quote == t.span && !hasFields && !isNodes && r.isAboutMods && r.judge.IsOwnNoun(noun) && r.isAmongEvents(in, s, t) && !r.isDenied(s, t.span) {
			r.noteUnknown(name, t.span)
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
		if r.isJoined(s.mentions[last].end, at.start, listed) {
			return true
		}
	}
	if in.isListed && r.isJoined(in.start, at.start, onlyMarks) && strings.Contains(strings.ToLower(r.at(r.heading)), "event") {
		return true
	}
	return eventBefore.matches(r.before(s, at.start)) || eventAfter.matches(r.after(s, at.end)) ||
		strings.HasSuffix(strings.TrimRight(r.before(s, t.start), `'"`), "on(") || strings.HasPrefix(r.column(in, t.start), "event")
}

func (r *reading) isAmongEvents(in *block, s *sentence, t token) bool {
	return containsAny(r.around(s, t.span)+r.column(in, t.start), "event", "hook", "fires", "listen")
}

func (r *reading) isNamedAsFile(s *sentence, t token) bool {
	at := t.extent()
	return strings.HasSuffix(strings.TrimRight(r.before(s, at.start), " `"), " file") || fileAfter.matches(r.after(s, at.end))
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
	return whole.end-whole.start < contextWidth && strings.Trim(r.at(whole), ` *_?"'`) == t.text && whole.holds(t.start)
}
