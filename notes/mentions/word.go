package mentions

import (
	"strings"

	"moddrift/notes/blocks"
	"moddrift/notes/known"
)

// A word is a name without its path.
type word struct {
	blocks.Span
	spelling
	// offset is where the name starts.
	offset int
	// under is the member that it was written after, as in Text.mono.
	under *known.Member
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

func fieldOf(t blocks.Token, fields string, under *known.Member) word {
	last := strings.LastIndexByte(fields, '.')
	w := word{Span: t.Extent(), spelling: spelling{name: fields[last+1:]}, under: under}
	if w.offset = t.End - len(w.name); last >= 0 {
		w.owner = fields[strings.LastIndexByte(fields[:last], '.')+1 : last]
	}
	return w
}

// scanWord keeps a token that is written as a field or a value would be.
func (r *reader) scanWord(s *Sentence, t blocks.Token) {
	before, after := r.ByteAt(t.Start-1), r.ByteAt(t.End)
	isValue := (before == '\'' || before == '"') && after == before
	if !r.isAboutMods() || blocks.IsDigit(t.Text[0]) {
		return
	}
	isCoined := blocks.IsLower(t.Text[0]) && blocks.HasHump(t.Text) || isValue && before == '\'' && strings.Contains(t.Text, "-")
	if t.IsQuoted() && !r.isKey(t, isValue) || !t.IsQuoted() && !isCoined && (s.Block.Header == nil || !r.standsAlone(s, t)) {
		return
	}
	w := fieldOf(t, t.Text, nil)
	w.isValue = isValue && r.ByteAt(t.End+1) != ':'
	w.isMethod = w.owner == "" && t.IsQuoted() && (before == '.' || after == '(')
	s.words = append(s.words, w)
}

// isKey reports whether a token in a code span is the whole of it, a string, or
// a key, as in { decision, decider?: 'user' } but not in git log --format.
func (r *reader) isKey(t blocks.Token, isValue bool) bool {
	before := strings.TrimRight(r.Text[max(t.Quote.Start, t.Start-blocks.ContextWidth):t.Start], " \t\r\n'\"")
	after := strings.TrimLeft(r.Text[t.End:min(t.Quote.End, t.End+blocks.ContextWidth)], " \t\r\n'\"?")
	opens := before == "" || before == "." || strings.IndexByte("{,;", before[len(before)-1]) >= 0 || strings.HasSuffix(before, "].") || strings.HasSuffix(before, ").")
	if isValue && before != "" {
		return opens || strings.IndexByte(":=|[", before[len(before)-1]) >= 0
	}
	return opens && (after == "" || strings.IndexByte(":,}=!([", after[0]) >= 0)
}
