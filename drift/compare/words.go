package compare

import (
	"strings"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// A Run is a stretch of words that two texts share, or that only one has.
type Run struct {
	Text           string
	Removed, Added bool
}

// DiffWords compares two texts word by word.
func DiffWords(old, new string) []Run {
	differ := diffmatchpatch.New()
	differ.DiffTimeout = 0 // a deadline would make the result depend on the machine
	asLines := func(text string) string { return strings.Join(append(strings.Fields(text), ""), "\n") }
	left, right, words := differ.DiffLinesToRunes(asLines(old), asLines(new))
	var runs []Run
	for _, diff := range differ.DiffCharsToLines(differ.DiffMainRunes(left, right, false), words) {
		runs = append(runs, Run{
			Text:    strings.Join(strings.Fields(diff.Text), " "),
			Removed: diff.Type == diffmatchpatch.DiffDelete, Added: diff.Type == diffmatchpatch.DiffInsert,
		})
	}
	return runs
}

// ChangedWords counts the words that were removed or added.
func ChangedWords(runs []Run) int {
	count := 0
	for _, run := range runs {
		if run.Removed || run.Added {
			count += len(strings.Fields(run.Text))
		}
	}
	return count
}
