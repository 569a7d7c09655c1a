package compare

import (
	"slices"
	"strings"

	"github.com/sergi/go-diff/diffmatchpatch"

	"moddrift/internal/lazy"
)

// A Rewrite is a run of sentences that one text has where the other has different ones.
// One side is empty where sentences only came, or only went.
type Rewrite struct {
	Old, New []string
}

// DiffSentences lists the sentences that differ between two texts, in order. One that
// only moved, or was wrapped anew, is left out.
func DiffSentences(old, new string) []Rewrite {
	before, after := Sentences(old), Sentences(new)
	differ := diffmatchpatch.New()
	differ.DiffTimeout = 0 // a deadline would make the result depend on the machine
	left, right, lines := differ.DiffLinesToRunes(strings.Join(before, "\n")+"\n", strings.Join(after, "\n")+"\n")
	rewrites := []Rewrite{{}}
	for _, diff := range differ.DiffCharsToLines(differ.DiffMainRunes(left, right, false), lines) {
		last := &rewrites[len(rewrites)-1]
		switch diff.Type {
		case diffmatchpatch.DiffDelete:
			last.Old = append(last.Old, linesNotIn(diff.Text, after)...)
		case diffmatchpatch.DiffInsert:
			last.New = append(last.New, linesNotIn(diff.Text, before)...)
		case diffmatchpatch.DiffEqual:
			rewrites = append(rewrites, Rewrite{})
		}
	}
	return slices.DeleteFunc(rewrites, func(r Rewrite) bool { return len(r.Old)+len(r.New) == 0 })
}

func linesNotIn(text string, others []string) []string {
	return slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return line == "" || slices.Contains(others, line) })
}

var (
	// A blank line, a list's item, a table's row and a tag such as @example each start a sentence.
	blockStart = lazy.Regexp(`\n\s*\n|\n\s*([-*] |\|)|\s(@[a-z]+\b)`)
	// A sentence may start in lower case, with a name, so only "e.g." and "..." keep one going.
	sentenceEnd = lazy.Regexp(`[.!?]["')]?$`)
	notAnEnd    = lazy.Regexp(`(?:\.\.\.|\b(?:e\.g|i\.e|vs)\.)["')]?$`)
)

// Sentences splits a doc comment or Markdown into sentences, each on one line with single spaces.
func Sentences(text string) (sentences []string) {
	for block := range strings.SplitSeq(blockStart().ReplaceAllString(text, "\x00$1$2"), "\x00") {
		words, start := strings.Fields(block), 0
		for i, word := range words {
			if i == len(words)-1 || strings.ContainsAny(word, ".!?") && sentenceEnd().MatchString(word) && !notAnEnd().MatchString(word) {
				sentences, start = append(sentences, strings.Join(words[start:i+1], " ")), i+1
			}
		}
	}
	return sentences
}
