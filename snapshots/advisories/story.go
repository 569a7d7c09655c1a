package advisories

import (
	"fmt"
	"slices"
	"strings"
)

// A Story is the wording by which a sentence tells how things were before a change:
//
//	subagent*|teammate* + not ~ raise*|not ~ fire* + !also
//
// Each part between " + " must be there, in one of its forms between "|", or with "!" in none.
// A form is whole words. "~" stands for a few other words, or none. "*" ends a word in any way, and implies "~".
type Story struct{ parts []storyPart }

type storyPart struct {
	isBarred bool
	// forms hold runs of words, with the spaces around them, between which "~" stood.
	forms [][]string
}

// UnmarshalText reads a story as the files spell it.
func (s *Story) UnmarshalText(text []byte) error {
	for written := range strings.SplitSeq(string(text), " + ") {
		written, isBarred := strings.CutPrefix(written, "!")
		part := storyPart{isBarred: isBarred}
		for form := range strings.SplitSeq(written, "|") {
			var runs []string
			for run := range strings.SplitSeq(strings.ReplaceAll(strings.ReplaceAll(form, "* ~ ", "* "), "* ", "* ~ "), " ~ ") {
				words := string(WordsOf(run))
				if words == " " || strings.ContainsAny(strings.TrimSuffix(run, "*"), "*~!") {
					return fmt.Errorf("%q: %q is not words", text, run)
				}
				if strings.HasSuffix(run, "*") {
					words = words[:len(words)-1]
				}
				runs = append(runs, words)
			}
			part.forms = append(part.forms, runs)
		}
		s.parts = append(s.parts, part)
	}
	if s.parts[0].isBarred {
		return fmt.Errorf("%q starts with a part that must not be there", text)
	}
	return nil
}

// Words are a text's words in lower case, each between single spaces.
type Words string

// WordsOf drops marks and punctuation, and spells every negation "not", so that
// "doesn't", "no" and "never" are alike. A dot or a comma inside a name or a number stays.
func WordsOf(text string) Words {
	isLetter := func(i int) bool {
		return i < len(text) && (text[i]|0x20-'a' < 26 || text[i]-'0' < 10 || text[i] == '_' || text[i] == '$')
	}
	words := append(make([]byte, 0, len(text)+2), ' ')
	for i := 0; i < len(text); i++ {
		if !isLetter(i) {
			continue
		}
		start := len(words)
		for ; isLetter(i) || isLetter(i+1) && (text[i] == '.' || text[i] == ',' && text[i+1] <= '9'); i++ {
			if words = append(words, text[i]); text[i]-'A' < 26 {
				words[len(words)-1] |= 0x20
			}
		}
		switch word := words[start:]; string(word) {
		case "no", "never", "without", "nor", "neither", "none":
			words = append(words[:start], "not"...)
		case "cannot":
			words = append(words[:start], "can not"...)
		case "t": // doesn't, can't
			if before, isShort := strings.CutSuffix(string(words[:start]), "n "); isShort {
				if strings.HasSuffix(before, " ca") {
					before += "n"
				}
				words = append(words[:len(before)], " not"...)
			}
		}
		words = append(words, ' ')
	}
	return Words(words)
}

// IsToldIn reports whether a sentence has the story's wording.
func (s Story) IsToldIn(words Words) bool {
	for _, part := range s.parts {
		if slices.ContainsFunc(part.forms, func(runs []string) bool { return hasRuns(string(words), runs, len(words)) }) == part.isBarred {
			return false
		}
	}
	return true
}

// maxSkipped is how much "~" can stand for, in bytes.
const maxSkipped = 32

// hasRuns reports whether the first run starts within reach, and each other one soon after the last.
func hasRuns(text string, runs []string, reach int) bool {
	for from := 0; len(runs) > 0; from++ {
		found := strings.Index(text[from:min(len(text), reach+len(runs[0]))], runs[0])
		if found < 0 {
			return false
		}
		if from += found; hasRuns(text[from+len(runs[0])-1:], runs[1:], maxSkipped) {
			break
		}
	}
	return true
}

// Keywords are words of which a text that tells the story has at least one, at the start of a word.
func (s Story) Keywords() (keywords []string) {
	for _, runs := range s.parts[0].forms {
		keyword, _, _ := strings.Cut(strings.Fields(runs[0])[0], ",") // 10,000
		if !slices.Contains(keywords, keyword) {
			keywords = append(keywords, keyword)
		}
	}
	return keywords
}
