package notes

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"moddrift/internal/files"
	"moddrift/mods/claudecode"
	"moddrift/mods/loading"
	"moddrift/surface"
)

// languages are what fences call JavaScript and TypeScript.
var languages = []string{"js", "javascript", "jsx", "mjs", "cjs", "ts", "typescript", "tsx", "mts", "cts", "typescriptreact", "javascriptreact"}

// isScript reports whether a block is JavaScript or TypeScript. One with no
// language is, if it calls on or a $ method.
func (r *reading) isScript(in *block) bool {
	if in.language != "" {
		name := strings.TrimLeft(strings.ToLower(in.language), "{.")
		return slices.Contains(languages, name[:strings.IndexAny(name+" ", " :{},[=")])
	}
	for t := range r.tokens(in.span, true) {
		if r.byteAt(t.end) == '(' && (strings.HasPrefix(t.text, "$.") && strings.Count(t.text, ".") == 2 || t.text == surface.HookOn) {
			return true
		}
	}
	return false
}

// keywords are those that can open a code span in JavaScript.
var keywords = strings.Fields("await const let var return if yield async function import export for while new void typeof type interface switch case throw try else")

// isCommand reports whether a code span is a line of shell: a plain word, then an argument.
func isCommand(text string) bool {
	first, rest, _ := strings.Cut(text[:min(len(text), contextWidth)], " ")
	return rest != "" && (first == "$" || first != "" && isPlainWord(first) && !slices.Contains(keywords, first)) && strings.IndexByte("=!({?:|&+<>*", rest[0]) < 0
}

// isSnippet reports whether a code span does more than name a member.
func isSnippet(text string) bool {
	if at := strings.IndexAny(text, "(<"); at >= 0 {
		inner := strings.TrimSpace(text[at+1:])
		isElement := text[at] == '<' && inner != "" && isUpper(inner[0]) && strings.Contains(inner, " ") || isUpper(text[0]) && strings.HasPrefix(inner, "{")
		if isElement || inner != ")" && containsAny(text, "$.", "$?.", "on(", "next(") {
			return true
		}
	}
	for _, free := range []string{surface.EventInput, surface.HookNext} {
		for _, access := range []string{free + ".", free + "?."} {
			if at := strings.Index(text, access); at == 0 || at > 0 && strings.IndexByte(" (!{[", text[at-1]) >= 0 {
				return true
			}
		}
	}
	return false
}

// A fragmentKey is all that decides what some code uses.
type fragmentKey struct {
	text     string
	input    *member
	isInline bool
}

// An analysis has positions that count from the start of its code, so that docs
// which share a sample share the work.
type analysis struct {
	uses    []*surface.Use
	members []*member
	// unknown are the uses of events and methods that no release has.
	unknown []*surface.Use
	forms   []surface.Form
	err     error
}

// elision is a line that stands for code left out, with any words about it.
var elision = regexp.MustCompile(`(?m)^[ \t]*(?:\.\.\.|…)(?:[,;]|[ \t][\w \t]*(?:\.\.\.|…))?[ \t]*(?://.*)?$`)

// withoutElisions blanks them, or the parser would end the block that they are in.
func withoutElisions(code string) string {
	if !containsAny(code, "...", "…") {
		return code
	}
	return elision.ReplaceAllStringFunc(code, func(line string) string { return strings.Repeat(" ", len(line)) })
}

func (c *Checker) analyse(key fragmentKey) analysis {
	fragment := claudecode.Fragment{Text: withoutElisions(key.text), Extension: ".tsx", Has: c.has}
	if !containsAny(key.text, "</", "/>") && !key.isInline {
		fragment.Extension = ".ts" // where <T>(x) is not a tag
	}
	if key.input != nil {
		fragment.Input = key.input.input()
	}
	result, err := fragment.Analyse()
	found := analysis{err: err}
	if err == nil && !key.isInline {
		found.forms = loading.FragmentForms(result.Fragment.Source, result.Fragment.Tree)
	}
	isAbridged := key.isInline || containsAny(key.text, "…", "... ", "...\n", "...\r", "...}", "...)", "...,")
	for _, use := range result.Uses {
		root := use.Path.Start()
		// A global may be Node's or a browser's, and abridged code leaves things out.
		if root.Section == surface.Globals || isAbridged && (use.Action == surface.Build || use.Action == surface.Invoke) || key.isInline && use.Action == surface.Handle {
			continue
		}
		m := c.memberOf(use)
		found.uses, found.members = append(found.uses, use), append(found.members, m)
		isNamed := use.Path.IsMethod() || use.Path == root && root.Section == surface.Events && !surface.IsGlob(root.Name)
		if m == nil && isNamed && use.Action == surface.Read && !slices.Contains(result.Provides, strings.TrimPrefix(use.Path.String(), "$.")) {
			found.unknown = append(found.unknown, use)
		}
	}
	return found
}

// readCode puts code through the analysis that mods get.
func (r *reading) readCode(code span, input *member, isInline bool) []*mention {
	key := fragmentKey{r.at(code), input, isInline}
	var found analysis
	if isInline {
		found = r.snippets.Get(key, func() analysis { return r.analyse(key) })
	} else {
		found = r.analyse(key)
	}
	if found.err != nil {
		r.Problems = append(r.Problems, fmt.Sprintf("the code at line %d: %v", r.position(code).Line(), found.err))
	}
	place := func(at files.Position) files.Position {
		if at.Source == nil {
			return at
		}
		at.Source, at.Offset = r.source, code.start+at.Offset
		return at
	}
	if len(found.forms) > 0 && !r.isCounterexample(code) {
		for _, form := range found.forms {
			form.At = place(form.At)
			r.forms = append(r.forms, form)
		}
	}
	mentions := make([]*mention, len(found.uses))
	for i, use := range found.uses {
		mentions[i] = &mention{span: code, use: *use, member: found.members[i]}
		placed := &mentions[i].use
		placed.At, placed.Origin, placed.Object = place(use.At), place(use.Origin), place(use.Object)
	}
	for _, use := range found.unknown {
		if !isInline || !use.Path.IsMethod() { // scanning the sentence finds those
			r.noteUnknown(use.Path.String(), span{code.start + use.At.Offset, code.start + use.At.End().Offset})
		}
	}
	return mentions
}

var callsItWrong = regexp.MustCompile(`(?i)[❌✗✘🚫⛔]|\b(?:refus\w+|reject(?:s|ed)|wrong|bad|invalid|incorrect|avoid|never|don['’]t|do not|fails?|(?:not|n['’]t) load)\b`)

// isCounterexample reports whether a block's comments, or the line before it, say that it shows what not to write.
func (r *reading) isCounterexample(code span) bool {
	const lookBack = 300
	before := strings.TrimSpace(r.source.Text[max(0, code.start-lookBack):code.start])
	before = strings.TrimSpace(before[:max(0, strings.LastIndexByte(before, '\n'))]) // without the fence
	lead := before[strings.LastIndexByte(before, '\n')+1:]
	for line := range strings.Lines(r.at(code)) {
		_, comment, _ := strings.Cut(line, "//")
		lead += " " + comment
	}
	return callsItWrong.MatchString(lead)
}

// isShape reports whether code is just an object, as in a sample of a result.
func isShape(code string) bool {
	code = strings.TrimSpace(code)
	return strings.HasPrefix(code, "{") && strings.HasSuffix(code, "}") && !strings.Contains(code, "(")
}
