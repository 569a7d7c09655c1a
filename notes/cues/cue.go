package cues

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A Cue is a pattern that ignores case, or a few words in lower case. It is tried
// only on the text next to a name, and compiled only if a doc needs it.
type Cue struct {
	pattern  string
	words    []string
	once     sync.Once
	compiled *regexp.Regexp
}

// In reports whether the text has the cue.
func (c *Cue) In(text string) bool {
	if c.words != nil {
		return slices.ContainsFunc(c.words, func(word string) bool { return strings.Contains(text, word) })
	}
	return c.regexp().MatchString(text)
}

// Find gives the start and end of a pattern's first match, or nil.
func (c *Cue) Find(text string) []int { return c.regexp().FindStringIndex(text) }

// maxGap is the longest text that can join two things, in bytes.
const maxGap = 80

// Joins reports whether the short text between two offsets is the cue.
func (c *Cue) Joins(text string, from, to int) bool {
	return from <= to && to-from < maxGap && c.In(text[from:to])
}

func (c *Cue) regexp() *regexp.Regexp {
	c.once.Do(func() { c.compiled = regexp.MustCompile("(?i)" + strings.ReplaceAll(c.pattern, " ", `(?:\s+)`)) })
	return c.compiled
}
