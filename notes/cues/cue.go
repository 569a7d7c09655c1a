package cues

import (
	"regexp"
	"strings"
	"sync"

	"moddrift/notes/blocks"
)

// A Cue is a pattern, or words of which one must be there, or both: the words then spare most
// texts the pattern. Case is ignored. A pattern is compiled only if a doc needs it.
type Cue struct {
	pattern  string
	words    []string
	once     sync.Once
	compiled *regexp.Regexp
}

// In reports whether the text has the cue.
func (c *Cue) In(text string) bool {
	if c.words != nil {
		if hasWord := blocks.ContainsAny(blocks.Lower(text), c.words...); !hasWord || c.pattern == "" {
			return hasWord
		}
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
