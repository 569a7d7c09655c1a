package main

import (
	"bytes"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/drift/compare"
	"moddrift/surface"
)

// A page is the text to read for one release.
type page struct {
	bytes.Buffer
	// shown holds the sentences on the page, since many members repeat one.
	shown map[string]bool
}

func layOut(sides [2]*surface.Release, old, new texts, later []texts) []byte {
	p := &page{shown: map[string]bool{}}
	fmt.Fprintf(&p.Buffer, "# %s (%s), against %s\n", sides[1].Version, sides[1].Published, sides[0].Version)
	p.WriteString("\n## Members\n")
	for _, change := range compare.Releases(sides[0], sides[1]) {
		p.member(change, old, new)
	}
	p.WriteString("\n## Other comments\n")
	p.otherComments(old.Declarations, new.Declarations)
	p.WriteString("\n## Changelog\n")
	p.changelog(sides[0].Version, sides[1].Version, later)
	p.WriteString("\n## Guide\n")
	p.WriteString(p.rewrites(old.Guide, new.Guide))
	return p.Bytes()
}

func (p *page) member(change *compare.Change, old, new texts) {
	switch {
	case change.Rule == drift.DocChanged:
		if lines := p.rewrites(old.Comments[change.Old.Doc], new.Comments[change.New.Doc]); lines != "" {
			fmt.Fprintf(&p.Buffer, "%s\n%s", change.Path, lines)
		}
	case change.Rule == drift.Added && change.New != nil:
		fmt.Fprintf(&p.Buffer, "%s %s\n%s", change.Path, change.Message(), p.rewrites("", new.Comments[change.New.Doc]))
	default:
		fmt.Fprintf(&p.Buffer, "%s %s\n", change.Path, change.Message())
	}
}

var (
	commentSyntax = regexp.MustCompile(`(?s)/\*\*(.*?)\*/\s*(?:(?:export|declare|readonly|type|interface|const|function) )*([\w$.'-]*)|(?m:((?:^[ \t]*//[^\n]*\n)+))`)
	margin        = regexp.MustCompile(`(?m)^[ \t]*(?:\*|//)(?: |$)`)
)

// otherComments shows what no member's path leads to, such as the file's head and the
// fields of a new type. It pairs comments by the name that follows them.
func (p *page) otherComments(old, new string) {
	before, after := commentsByName(old), commentsByName(new)
	for _, name := range slices.Sorted(maps.Keys(after)) {
		if before[name] == after[name] {
			continue
		}
		if lines := p.rewrites(before[name], after[name]); lines != "" {
			fmt.Fprintf(&p.Buffer, "(%s)\n%s", name, lines)
		}
	}
}

func commentsByName(declarations string) map[string]string {
	comments := map[string]string{}
	for _, match := range commentSyntax.FindAllStringSubmatch(declarations, -1) {
		comments[match[2]] += margin.ReplaceAllString(match[1]+match[3], "") + "\n\n"
	}
	return comments
}

// aboutMods errs on the wide side: an entry about a mod's reach may say only "plugin".
var aboutMods = regexp.MustCompile(`(?i)\bmods?\b|\$\.\w|function.hooks?|hooks? modules?|plugin (?:test|validate|types)|/plugin-types|plugin(?:'s|s')? (?:hooks?|panes?|bands?)|` +
	"`(?:ui|tool|turn|session|prompt|agent|command|classic|engine|model|http|process|plugin)\\.[a-zA-Z]+`")

// changelog takes in the versions between two releases too, which were never published.
func (p *page) changelog(after, upTo string, later []texts) {
	sections := map[string][]string{}
	for _, build := range slices.Backward(later) {
		maps.Copy(sections, build.Changelog)
	}
	if sections[upTo] == nil {
		p.WriteString("No later build holds it.\n")
	}
	for _, version := range slices.SortedFunc(maps.Keys(sections), surface.CompareVersions) {
		for _, entry := range sections[version] {
			if surface.CompareVersions(version, after) > 0 && surface.CompareVersions(version, upTo) <= 0 && aboutMods.MatchString(entry) {
				p.WriteString(entry + "\n")
			}
		}
	}
}

// rewrites words the sentences that differ and are not on the page yet. Where the two sides
// share most of their words, it shows them as one line, with [-old-] and {+new+}.
func (p *page) rewrites(old, new string) string {
	var lines strings.Builder
	for _, rewrite := range compare.DiffSentences(old, new) {
		went, came := p.unshown("-", rewrite.Old), p.unshown("+", rewrite.New)
		runs := compare.DiffWords(went, came)
		if 2*compare.ChangedWords(runs) < len(strings.Fields(went+" "+came)) {
			lines.WriteString("  ~" + inline(runs) + "\n")
			continue
		}
		if went != "" {
			lines.WriteString("  - " + went + "\n")
		}
		if came != "" {
			lines.WriteString("  + " + came + "\n")
		}
	}
	return lines.String()
}

func (p *page) unshown(side string, sentences []string) string {
	var fresh []string
	for _, sentence := range sentences {
		if !p.shown[side+sentence] {
			fresh, p.shown[side+sentence] = append(fresh, sentence), true
		}
	}
	return strings.Join(fresh, " ")
}

// contextWords is how many unchanged words are kept on each side of a change.
const contextWords = 18

func inline(runs []compare.Run) (line string) {
	for _, run := range runs {
		switch words := strings.Fields(run.Text); {
		case run.Removed:
			line += " [-" + run.Text + "-]"
		case run.Added:
			line += " {+" + run.Text + "+}"
		case len(words) > 2*contextWords+1:
			line += " " + strings.Join(slices.Concat(words[:contextWords], []string{"…"}, words[len(words)-contextWords:]), " ")
		default:
			line += " " + run.Text
		}
	}
	return line
}
