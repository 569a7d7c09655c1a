package mentions

import (
	"fmt"
	"slices"
	"strings"

	"moddrift/internal/files"
	"moddrift/mods/claudecode"
	"moddrift/mods/loading"
	"moddrift/notes/blocks"
	"moddrift/notes/cues"
	"moddrift/notes/known"
	"moddrift/surface"
)

// scanCode analyses a block's scripts, if they are a mod's. neighbours are the block and those on either side.
func (r *reader) scanCode(p *Passage, about *Setting, neighbours []Passage) {
	for _, script := range p.Scripts {
		isMods := r.isAboutMods() && (r.hasModSign(script) || script.IsLabelled && r.isBesideMember(about, neighbours) && !isOtherLibrarys(r.At(script.Span)))
		if !isMods {
			continue
		}
		if p.IsModCode = true; script.Span == p.Span && isShape(r.At(p.Span)) {
			p.Quoted = []blocks.Span{p.Span}
			r.scanProse(p)
			continue
		}
		for _, m := range r.readCode(script.Span, about.input(), Place{Passage: p}) {
			r.Mentions, p.Topics = append(r.Mentions, m), p.Topics.With(m.Member)
		}
	}
}

// hasModSign looks for something that only a mod writes. Where nothing says that
// the text is a script, that must be a call, since an error message has names too.
func (r *reader) hasModSign(script blocks.Script) bool {
	code := r.At(script.Span)
	if blocks.ContainsAny(code, "($, e", "from '"+surface.Module, `from "`+surface.Module) {
		return true
	}
	if script.IsLabelled && r.Relevance == Sure && blocks.ContainsAny(code, "e.props.", "next(e)", "...e,", "$?.") {
		return true
	}
	for t := range r.Tokens(script.Span, true) {
		isCalled := r.ByteAt(t.End) == '('
		if t.Text == surface.HookOn && isCalled && r.ByteAt(t.Start-1) != '.' {
			event := strings.TrimLeft(r.Opening(blocks.Between(t.End, script.End)), "('\"` \n")
			if noun, _, isDotted := strings.Cut(event, "."); isDotted && r.IsOwnNoun(noun) && (r.Relevance == Sure || r.Member(surface.Events, event[:blocks.NameEnd(event, 0)]) != nil) {
				return true
			}
		} else if name, isDollar := strings.CutPrefix(t.Text, "$."); isDollar && (isCalled || script.IsLabelled) {
			// A misspelt method is a sign only in a doc that is surely about mods: jQuery has $.ui too.
			if noun, _, hasMethod := strings.Cut(name, "."); r.method(t.Text) != nil || hasMethod && r.Relevance == Sure && r.IsOwnNoun(noun) {
				return true
			}
		}
	}
	return false
}

// isBesideMember reports whether the heading or the prose next to a block names a member.
func (r *reader) isBesideMember(about *Setting, neighbours []Passage) bool {
	// Other libraries have a Text and a Box too.
	isSign := func(m *known.Member) bool {
		return r.Relevance == Sure || m.Section != surface.Elements && m.Section != surface.Exports
	}
	for i := range neighbours {
		if p := &neighbours[i]; p.Kind != blocks.Code && slices.ContainsFunc(p.Topics, isSign) {
			return true
		}
	}
	return slices.ContainsFunc(about[InHeading], isSign)
}

// isOtherLibrarys takes code with an import of a package, or what only React and HTML have.
func isOtherLibrarys(code string) bool {
	for _, from := range []string{" from '", ` from "`, "require('", `require("`} {
		if _, specifier, isImport := strings.Cut(code, from); isImport && !strings.HasPrefix(specifier, ".") {
			return true
		}
	}
	return blocks.ContainsAny(code, "<div", "<span", "className=", "onClick=", "useState(", "useEffect(", "React.")
}

// isShape reports whether code is just an object, as in a sample of a result.
func isShape(code string) bool {
	code = strings.TrimSpace(code)
	return strings.HasPrefix(code, "{") && strings.HasSuffix(code, "}") && !strings.Contains(code, "(")
}

// keywords are those that can open a code span in JavaScript.
var keywords = []string{"await", "const", "let", "var", "return", "if", "yield", "async", "function", "import", "export", "for", "while",
	"new", "void", "typeof", "type", "interface", "switch", "case", "throw", "try", "else"}

// isCommand reports whether a code span is a line of shell: a plain word, then an argument.
func isCommand(text string) bool {
	first, rest, _ := strings.Cut(text[:min(len(text), blocks.ContextWidth)], " ")
	isPlain := first != "" && !strings.ContainsFunc(first, func(c rune) bool { return c < 'a' || c > 'z' })
	return rest != "" && (first == "$" || isPlain && !slices.Contains(keywords, first)) && strings.IndexByte("=!({?:|&+<>*\n", rest[0]) < 0
}

// isSnippet reports whether a code span does more than name a member.
func isSnippet(text string) bool {
	if at := strings.IndexAny(text, "(<"); at >= 0 {
		inner := strings.TrimSpace(text[at+1:])
		isElement := text[at] == '<' && inner != "" && blocks.IsUpper(inner[0]) && strings.Contains(inner, " ") || blocks.IsUpper(text[0]) && strings.HasPrefix(inner, "{")
		if isElement || inner != ")" && blocks.ContainsAny(text, "$.", "$?.", "on(", "next(") {
			return true
		}
	}
	for _, access := range []string{surface.EventInput + ".", surface.EventInput + "?.", surface.HookNext + ".", surface.HookNext + "?."} {
		if at := strings.Index(text, access); at == 0 || at > 0 && strings.IndexByte(" (!{[", text[at-1]) >= 0 {
			return true
		}
	}
	return false
}

// A fragmentKey is all that decides what some code uses.
type fragmentKey struct {
	text     string
	input    *known.Member
	isInline bool
}

// An analysis has positions that count from the start of its code, so that docs
// which share a code span share the work.
type analysis struct {
	uses    []*surface.Use
	members []*known.Member
	// unknown are the uses of events and methods that no release has.
	unknown []*surface.Use
	forms   []surface.Form
	err     error
}

// withoutElisions blanks the lines that stand for code left out, or the parser would end the block that they are in.
func withoutElisions(code string) string {
	if !blocks.ContainsAny(code, "...", "…") {
		return code
	}
	var kept strings.Builder
	kept.Grow(len(code))
	for line := range strings.Lines(code) {
		if start := strings.TrimLeft(line, " \t"); (strings.HasPrefix(start, "...") || strings.HasPrefix(start, "…")) && cues.Elision.In(start) {
			line = strings.Repeat(" ", len(line)-1) + "\n"
		}
		kept.WriteString(line)
	}
	return kept.String()
}

func (f *Finder) analyse(key fragmentKey) analysis {
	fragment := claudecode.Fragment{Text: withoutElisions(key.text), Extension: ".tsx", Has: f.Has}
	if !blocks.ContainsAny(key.text, "</", "/>") && !key.isInline {
		fragment.Extension = ".ts" // where <T>(x) is not a tag
	}
	if key.input != nil {
		fragment.Input = key.input.Input()
	}
	result, err := fragment.Analyse()
	found := analysis{uses: make([]*surface.Use, 0, len(result.Uses)), members: make([]*known.Member, 0, len(result.Uses)), err: err}
	if err == nil && !key.isInline {
		found.forms = loading.FragmentForms(result.Fragment.Source, result.Fragment.Tree)
	}
	isAbridged := key.isInline || blocks.ContainsAny(key.text, "…", "... ", "...\n", "...\r", "...}", "...)", "...,")
	for _, use := range result.Uses {
		root := use.Path.Start()
		// A global may be Node's or a browser's, and abridged code leaves things out.
		if root.Section == surface.Globals || isAbridged && (use.Action == surface.Build || use.Action == surface.Invoke) || key.isInline && use.Action == surface.Handle {
			continue
		}
		m := f.MemberOf(use)
		found.uses, found.members = append(found.uses, use), append(found.members, m)
		isNamed := use.Path.IsMethod() || use.Path == root && root.Section == surface.Events && !surface.IsGlob(root.Name)
		if m == nil && isNamed && use.Action == surface.Read && !slices.Contains(result.Provides, strings.TrimPrefix(use.Path.String(), "$.")) {
			found.unknown = append(found.unknown, use)
		}
	}
	return found
}

// readCode puts code through the analysis that mods get.
func (r *reader) readCode(code blocks.Span, input *known.Member, in Place) []*Mention {
	key := fragmentKey{r.At(code), input, in.Sentence != nil}
	var found analysis
	if key.isInline {
		key.text = strings.Clone(key.text) // or the memo would keep the doc
		found = r.snippets.Get(key, func() analysis { return r.analyse(key) })
	} else {
		found = r.analyse(key)
	}
	if found.err != nil {
		r.Problems = append(r.Problems, fmt.Sprintf("the code at line %d: %v", r.Position(code).Line(), found.err))
	}
	place := func(at files.Position) files.Position {
		if at.Source != nil {
			at.Source, at.Offset = r.Source, code.Start+at.Offset
		}
		return at
	}
	if len(found.forms) > 0 && !r.isCounterexample(code) {
		for _, form := range found.forms {
			form.At = place(form.At)
			r.Forms = append(r.Forms, form)
		}
	}
	for _, use := range found.unknown {
		if !key.isInline || !use.Path.IsMethod() { // scanning the sentence finds those
			r.Unknown = append(r.Unknown, Unknown{use.Path.String(), blocks.Between(code.Start+use.At.Offset, code.Start+use.At.End().Offset), code, in})
		}
	}
	all, mentions := make([]Mention, len(found.uses)), make([]*Mention, len(found.uses))
	for i, use := range found.uses {
		if key.isInline {
			use = new(*use) // other docs share it
		}
		use.At, use.Origin, use.Object = place(use.At), place(use.Origin), place(use.Object)
		all[i], mentions[i] = Mention{Span: code, In: in, Use: use, Member: found.members[i]}, &all[i]
	}
	return mentions
}

// isCounterexample reports whether a block's comments, or the line before it, say that it shows what not to write.
func (r *reader) isCounterexample(code blocks.Span) bool {
	const lookBack = 300
	before := strings.TrimSpace(r.Source.Text[max(0, code.Start-lookBack):code.Start])
	before = strings.TrimSpace(before[:max(0, strings.LastIndexByte(before, '\n'))]) // without the fence
	lead := []string{before[strings.LastIndexByte(before, '\n')+1:]}
	for line := range strings.Lines(r.At(code)) {
		_, comment, _ := strings.Cut(line, "//")
		lead = append(lead, comment)
	}
	return slices.ContainsFunc(lead, cues.Counterexample.In)
}
