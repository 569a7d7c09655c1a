package stated

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"moddrift/internal/files"
	"moddrift/internal/lazy"
	"moddrift/internal/workspace"
)

var (
	// plainWords are all that a standing statement may add to its cue and fillers. Any other
	// word ties it to one occasion, as in "Tested on N with the slow disk".
	plainWords = set("last latest currently current accurate this it was has been mod plugin page guide doc document skill later newer status note p em i br sub small li")
	// ownHeadings are those under which a text still speaks of itself.
	ownHeadings = set("compatibility compatible requirements prerequisites install installation installing setup status version versions tested supported support about overview")

	date    = lazy.Regexp(`(?i)\b20\d\d(?:\b|_)|_20\d\d`)
	image   = lazy.Regexp(`!\[[^\]]*\]\([^)]*\)|<img\b[^>]*>`)
	heading = lazy.Regexp(`^(?:#{1,6}\s|<h[1-6])`)
	comment = lazy.Regexp(`^(?:$|//|/\*|\*|#!|import\b)`)
)

// markStanding finds the tested versions that speak for the whole source. They are at its
// head, in a footer or under a heading such as "Compatibility", and are a badge or a line
// that says nothing else. "Verified on N" under "Known bugs" records one observation.
func markStanding(source *files.Source, statements []Statement) {
	if !slices.ContainsFunc(statements, isCurrent) {
		return
	}
	isCode, isJSON := workspace.IsSource(source.Path), path.Ext(source.Path) == ".json"
	isOwn, isFrontmatter, isFenced, headings, start, previous := true, false, false, 0, 0, ""
	for len(statements) > 0 {
		written, rest, _ := strings.Cut(source.Text[start:], "\n")
		next, _, _ := strings.Cut(rest, "\n")
		line, next := strings.TrimSpace(written), strings.TrimSpace(next)
		switch {
		case isCode:
			isOwn = isOwn && comment().MatchString(line)
			if strings.HasPrefix(line, "//") && !strings.HasPrefix(next, "//") {
				next = "" // a comment's sentence does not run on into code
			}
		case line == "---" && (start == 0 || isFrontmatter):
			isFrontmatter = start == 0
		case strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~"):
			isFenced = !isFenced
		case isFenced || isFrontmatter:
		case line == "---" && previous == "": // a footer, if one line is left
			isOwn = isOwn || !strings.Contains(strings.TrimSpace(rest), "\n")
		case heading().MatchString(line) || line != "" && len(next) > 2 && strings.Trim(next, "=-") == "":
			headings++
			isTitle := headings == 1 && !strings.HasPrefix(line, "##")
			isOwn = isTitle || slices.ContainsFunc(wordsOf(line), func(word string) bool { return ownHeadings[word] })
		}
		end, count := start+len(written)+1, 0
		for count < len(statements) && statements[count].At.Offset < end {
			count++
		}
		if count > 0 && isOwn && !isDated(previous) && !isDated(next) {
			isKey := isFrontmatter || isJSON
			markLine(written, start, statements[:count], isKey, isKey || !runsInto(previous, line) && !runsInto(line, next))
		}
		statements, start, previous = statements[count:], end, line
	}
}

// isDated takes a line such as "tested_at: 2026-10-04", which a newer version would make false.
func isDated(line string) bool {
	return date().MatchString(line) && slices.ContainsFunc(wordsOf(line), func(word string) bool { return testedWords[word] })
}

// runsInto reports whether a sentence is wrapped from one line to the next.
func runsInto(line, next string) bool {
	next = strings.TrimLeft(next, "/> ")
	return line != "" && !heading().MatchString(line) && next != "" && 'a' <= next[0] && next[0] <= 'z' &&
		(isEnglishLetter(rune(line[len(line)-1])) || strings.ContainsAny(line[len(line)-1:], ",:0123456789"))
}

// maxStandingLine is ample for a row of badges.
const maxStandingLine = 4096

// markLine takes the statements of one line, which starts at an offset.
func markLine(line string, start int, statements []Statement, isKey, standsAlone bool) {
	if len(line) > maxStandingLine {
		return
	}
	rest := image().ReplaceAllString(line, "")
	for i := range statements {
		s, at := &statements[i], statements[i].At.Offset-start
		if s.Kind != Tested {
			continue
		}
		s.IsKey, s.IsStanding = isKey, standsAlone && saysNothingElse(line, statements)
		for _, span := range image().FindAllStringIndex(line, -1) {
			// A badge that links to its release's page would come apart from it.
			if badge := line[span[0]:span[1]]; span[0] <= at && at < span[1] {
				s.IsStanding = strings.Contains(badge, "/badge/") && !strings.Contains(rest, s.Version) && !date().MatchString(strings.ReplaceAll(badge, "%20", " "))
				for _, number := range Numbers(badge) { // the alt text repeats it
					if offset := start + span[0] + number.Start; number.Version == s.Version && offset != s.At.Offset {
						s.repeats = append(s.repeats, offset)
					}
				}
			}
		}
	}
}

// saysNothingElse allows a minimum beside the one tested version, but no date, link, list or remark.
func saysNothingElse(line string, statements []Statement) bool {
	tested := 0
	for _, s := range statements {
		if line = strings.Replace(line, s.Version, "", 1); s.Kind == Tested {
			tested++
		}
	}
	isNested := line[0] <= ' ' && strings.HasPrefix(strings.TrimSpace(line), "- ")
	words := wordsOf(line)
	hasCue := slices.ContainsFunc(words, func(word string) bool { return testedWords[word] || word == "current" || word == "accurate" })
	return tested == 1 && hasCue && !isNested && !strings.ContainsAny(line, "[0123456789") &&
		!strings.ContainsFunc(line, func(r rune) bool { return unicode.IsLetter(r) && !isEnglishLetter(r) }) &&
		!slices.ContainsFunc(words, func(word string) bool {
			return !plainWords[word] && !fillers[word] && !productWords[word] && !testedWords[word] && !minimumWords[word]
		})
}

// ToStamp parts one file's tested versions into its standing statement, wherever that is
// repeated, and records. Standing statements that disagree are a log, unless one is a key.
func ToStamp(statements []Statement) (standing, records []Statement) {
	first := slices.IndexFunc(statements, func(s Statement) bool { return s.IsStanding })
	disagrees := func(s Statement) bool { return s.IsStanding && s.Version != statements[first].Version }
	isLog := slices.ContainsFunc(statements, func(s Statement) bool { return disagrees(s) && s.IsKey == statements[first].IsKey })
	for _, s := range statements {
		switch {
		case s.Kind != Tested:
		case !s.IsStanding || isLog || disagrees(s):
			records = append(records, s)
		default:
			standing = append(standing, s)
			for _, s.At.Offset = range s.repeats {
				standing = append(standing, s)
			}
		}
	}
	slices.SortFunc(standing, func(a, b Statement) int { return a.At.Compare(b.At) })
	return slices.CompactFunc(standing, func(a, b Statement) bool { return a.At == b.At }), records
}
