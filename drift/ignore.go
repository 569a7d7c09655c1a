package drift

import (
	"moddrift/internal/files"
	"slices"
	"strings"
	"unicode"
)

// IgnoreMarker starts a comment that accepts a finding.
const IgnoreMarker = "moddrift-ignore"

// An Ignore is a comment that accepts a finding:
//
//	// moddrift-ignore $.ui.backdrop: only old builds get here
//
// It applies to its own line or, if it stands alone, to the next line of text.
type Ignore struct {
	At             files.Position
	Line           int
	Member, Reason string
}

// FindIgnores lists a source's ignore comments.
func FindIgnores(source *files.Source, isInComment func(offset int) bool) []Ignore {
	var ignores []Ignore
	for from := 0; ; {
		found := strings.Index(source.Text[from:], IgnoreMarker)
		if found < 0 {
			return ignores
		}
		at := files.Position{Source: source, Offset: from + found, Length: len(IgnoreMarker)}
		from = at.Offset + len(IgnoreMarker)
		before, after := at.Around()
		before = strings.TrimRight(before, " \t")
		opener := strings.TrimRight(before, "/*<!-{")
		if opener == before || !isInComment(at.Offset) {
			continue // a mention, not the start of a comment
		}
		ignore := parseIgnore(after[len(IgnoreMarker):])
		if ignore.At, ignore.Line = at, at.Line(); strings.Trim(opener, " \t>") == "" {
			ignore.Line = nextLineOfText(source, at.Offset+len(after))
		}
		ignores = append(ignores, ignore)
	}
}

func parseIgnore(text string) Ignore {
	for _, closer := range []string{"*/", "-->"} {
		text, _, _ = strings.Cut(text, closer)
	}
	words := strings.Fields(strings.TrimLeft(text, ": \t"))
	if len(words) == 0 {
		return Ignore{}
	}
	return Ignore{Member: strings.Trim(words[0], ":,`'\""), Reason: strings.TrimLeft(strings.Join(words[1:], " "), ":-–— ")}
}

func nextLineOfText(source *files.Source, offset int) int {
	for line := range strings.Lines(source.Text[offset:]) {
		text := strings.Trim(line, " \t\r\n>")
		if text != "" && !strings.HasPrefix(text, "//") && !strings.HasPrefix(strings.TrimLeft(text, "/*<!-{ "), IgnoreMarker) {
			break
		}
		offset += len(line)
	}
	return files.Position{Source: source, Offset: offset}.Line()
}

func wordsOf(member string) []string {
	return strings.FieldsFunc(member, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' })
}

// Accepts takes the member's whole name, or any of its words in order.
func (ignore Ignore) Accepts(finding Finding) bool {
	if ignore.Reason == "" || finding.At.Source != ignore.At.Source || finding.At.Line() != ignore.Line {
		return false
	}
	wanted, have := wordsOf(ignore.Member), wordsOf(finding.Member)
	for _, word := range wanted {
		at := slices.Index(have, word)
		if at < 0 {
			return false
		}
		have = have[at+1:]
	}
	return len(wanted) > 0
}

// Accept takes out the findings that ignore comments accept, and adds one for
// each comment that accepts none.
func Accept(findings []Finding, ignores []Ignore, targets []string) (kept []Finding, accepted int) {
	type line struct {
		source *files.Source
		number int
	}
	byLine, isUsed := map[line][]int{}, make([]bool, len(ignores))
	for i, ignore := range ignores {
		key := line{ignore.At.Source, ignore.Line}
		byLine[key] = append(byLine[key], i)
	}
	kept = slices.DeleteFunc(findings, func(finding Finding) bool {
		if len(ignores) == 0 {
			return false
		}
		for _, i := range byLine[line{finding.At.Source, finding.At.Line()}] {
			if ignores[i].Accepts(finding) {
				isUsed[i], accepted = true, accepted+1
				return true
			}
		}
		return false
	})
	for i, ignore := range ignores {
		if isUsed[i] {
			continue
		}
		finding := Finding{At: ignore.At, Severity: Warning, Rule: UnusedIgnore, Member: ignore.Member, Dating: Dating{Version: targets[0]}, Targets: targets}
		finding.Cause, finding.Remedy = "This moddrift-ignore for "+ignore.Member+" accepts no finding", "Remove it"
		if ignore.Reason == "" {
			finding.Cause, finding.Remedy = "This moddrift-ignore needs a member and a reason, as in: moddrift-ignore $.fs.read: why it is safe", ""
		}
		kept = append(kept, finding)
	}
	return kept, accepted
}
