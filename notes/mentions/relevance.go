package mentions

import (
	"slices"
	"strings"

	"moddrift/internal/files"
	"moddrift/notes/blocks"
	"moddrift/notes/known"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

// Relevance is how sure it is that a doc is about mods.
type Relevance uint8

// The degrees.
const (
	// Unrelated docs are not even parsed.
	Unrelated Relevance = iota
	// Possible is a doc with only a name that others have too, such as `ToolUse`.
	Possible
	// Likely is one with an event, a stated version or the word "mod".
	Likely
	// Sure takes something that only the mod API has, or two signs that agree.
	Sure
)

// signs are what a quick scan saw.
type signs struct{ particular, event, name, modWord, claude, sharedEvent, hookWord bool }

// RelevanceOf scans a doc's text as it is written. That is all that most docs cost.
func (f *Finder) RelevanceOf(source *files.Source, statesVersion bool) Relevance {
	page, seen := &blocks.Page{Text: source.Text}, signs{}
	for t := range page.Tokens(blocks.Between(0, len(page.Text)), true) {
		if f.noteSign(page, t, &seen); seen.particular || seen.event && statesVersion {
			return Sure
		}
	}
	text := page.Text
	seen.modWord = seen.modWord || blocks.ContainsAny(text, " mods ", "a mod ", "he mod ", "his mod ", "our mod ")
	seen.claude = seen.claude || strings.Contains(text, " claude ")
	seen.event = seen.event || seen.sharedEvent && blocks.ContainsAny(text, "ook", "vent", "on(") || len(f.titleTopics(source.Path)) > 0
	saysMods := seen.modWord || seen.claude && blocks.ContainsAny(text, "unction hook", "unction-hook", "unction Hook", "hooks module")
	switch {
	case seen.event && (saysMods || statesVersion), seen.name && saysMods, f.hasRetiredStep(text, seen.claude),
		blocks.ContainsAny(text, "render site", "Render site", "Render Site", "($, e"),
		saysMods && (statesVersion || seen.claude && namesClaudeMods(text)):
		return Sure
	case seen.event, saysMods, statesVersion, seen.hookWord:
		return Likely
	case seen.name, seen.sharedEvent:
		return Possible
	}
	return Unrelated
}

func namesClaudeMods(text string) bool {
	return blocks.ContainsAny(text, "Code mods", "Code Mods", "Claude Mods", "unction hook") ||
		blocks.HasName(text, "Code mod") || blocks.HasName(text, "Code Mod") || blocks.HasName(text, "Claude Mod")
}

// hasRetiredStep takes a command or a variable, but not a file, which could be anyone's.
func (f *Finder) hasRetiredStep(text string, namesClaude bool) bool {
	return (namesClaude || blocks.ContainsAny(text, "CLAUDE", " mod")) && slices.ContainsFunc(f.Retired(), func(advice *known.Advice) bool {
		return slices.ContainsFunc(advice.Retired, func(name string) bool { return !strings.Contains(name, ".") && blocks.HasName(text, name) })
	})
}

func (f *Finder) noteSign(page *blocks.Page, t blocks.Token, seen *signs) {
	noun, rest, isDotted := strings.Cut(t.Text, ".")
	before, after := page.ByteAt(t.Start-1), page.ByteAt(t.End)
	switch {
	case !isDotted:
		switch t.Text {
		case "mod", "mods", "Mod", "Mods", "MOD":
			// Not a variable, a folder or "go mod".
			isCode := strings.IndexByte("`/.({[", before) >= 0 || strings.IndexByte("`/(;[}", after) >= 0
			seen.modWord = seen.modWord || !isCode
		case "Claude", "claude":
			seen.claude = true
		case surface.Module:
			seen.claude, seen.particular = true, strings.HasSuffix(page.Text[:t.Start], "from '") || strings.HasSuffix(page.Text[:t.Start], `from "`)
		default:
			seen.name = seen.name || before == '`' && blocks.IsUpper(t.Text[0]) && blocks.HasHump(t.Text) && f.Capitalised(t.Text) != nil
		}
	case noun == "$":
		noun, method, hasMethod := strings.Cut(rest, ".")
		if f.IsOwnNoun(noun) {
			seen.particular = hasMethod && f.method(t.Text) != nil
			seen.hookWord = seen.hookWord || method != "" || before == '`'
		}
	case noun == surface.HookNext:
		// Anyone may call a variable next, so it takes two of its fields.
		outer, inner, _ := strings.Cut(rest, ".")
		next := f.Member(surface.Hook, noun)
		seen.hookWord = seen.hookWord || next != nil && inner != "" && lookup.On(f.History.Newest()).Has(next.Root.Dot(outer)) && next.Inventory().Names[inner]
	case strings.HasPrefix(t.Text, "e.props"):
		seen.hookWord = true
	case after != '(' && f.IsOwnNoun(noun):
		// An event that only answers a $ call has a name like store.get, which anyone may use.
		if event := f.Member(surface.Events, t.Text); event != nil && (!slices.Contains(nodeModules, noun) || !slices.Contains(nodeFunctions, rest)) {
			seen.event, seen.sharedEvent = seen.event || !event.Answers, true
		}
	}
}

// method finds the $.noun.method that a dotted name starts with.
func (f *Finder) method(name string) *known.Member {
	parts := strings.SplitN(name, ".", 4)
	if len(parts) < 3 || parts[0] != "$" || !f.IsOwnNoun(parts[1]) {
		return nil
	}
	return f.Member(surface.Methods, name[:len("$..")+len(parts[1])+len(parts[2])])
}
