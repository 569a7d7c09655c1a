package notes

import "strings"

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
	if !r.isAboutMods || isDigit(t.text[0]) {
		return
	}
	isCoined := isLower(t.text[0]) && hasHump(t.text) || isValue && before == '\'' && strings.Contains(t.text, "-")
	if t.isQuoted() && !r.isKey(t, isValue) || !t.isQuoted() && !isCoined && (in.header == nil || !r.standsAlone(in, t)) {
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
	before := strings.TrimRight(r.text[max(t.quote.start, t.start-contextWidth):t.start], " \t\r\n'\"")
	after := strings.TrimLeft(r.text[t.end:min(t.quote.end, t.end+contextWidth)], " \t\r\n'\"?")
	opens := before == "" || before == "." || strings.IndexByte("{,;", before[len(before)-1]) >= 0 || strings.HasSuffix(before, "].") || strings.HasSuffix(before, ").")
	if isValue && before != "" {
		return opens || strings.IndexByte(":=|[", before[len(before)-1]) >= 0
	}
	return opens && (after == "" || strings.IndexByte(":,}=!([", after[0]) >= 0)
}
