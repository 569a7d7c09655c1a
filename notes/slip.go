package notes

import (
	"strings"

	"github.com/agnivade/levenshtein"

	"moddrift/drift"
	"moddrift/surface"
)

// noteUnknown warns of an event or a method that no release has, if it is a near
// miss under one of Claude Code's own nouns. Any other is not about Claude Code.
func (r *reading) noteUnknown(name string, offset int) {
	if meant := r.slips.get(name, func() string { return r.slipFor(name) }); meant != "" {
		r.remark(offset, drift.UnknownMember, name, drift.Dating{Version: r.labels[0]}, r.labels, name+" is in no known release. Did you mean "+meant+"?")
	}
}

func (c *Checker) slipFor(name string) string {
	event, isMethod := strings.CutPrefix(name, "$.")
	noun, word, _ := strings.Cut(event, ".")
	if len(word) < 3 || len(word) > reach || !c.judge.IsOwnNoun(noun) || c.member(surface.Events, event) != nil || c.isOnTestEngine(noun, word) {
		return ""
	}
	section, owner := surface.Events, name[:len(name)-len(word)]
	if isMethod {
		section = surface.Methods
	}
	var near []string
	for _, target := range c.targets {
		for _, candidate := range target.Names(section) {
			if other, isSibling := strings.CutPrefix(candidate, owner); isSibling && isSlip(word, other, isMethod) {
				near = append(near, candidate)
			}
		}
	}
	return drift.Nearest(name, near)
}

func (c *Checker) isOnTestEngine(noun, method string) bool {
	return drift.Has(c.judge.History.Newest(), surface.NewPath(surface.Exports, surface.TestEngine).Dot(noun).Dot(method))
}

// isSlip allows one wrong letter, two in a long word, or two letters swapped. A
// method may also have a word too many, as readText has for read.
func isSlip(word, meant string, isMethod bool) bool {
	if rest, isLonger := strings.CutPrefix(word, meant); isLonger && isMethod && rest != "" && isUpper(rest[0]) {
		return true
	}
	word, meant = strings.ToLower(word), strings.ToLower(meant)
	for i := 1; i < len(word); i++ {
		if word[:i-1]+word[i:i+1]+word[i-1:i]+word[i+1:] == meant {
			return true
		}
	}
	// Among words of three letters, one letter makes another word: get, set.
	return max(len(word), len(meant)) > 3 && levenshtein.ComputeDistance(word, meant) <= 1+len(meant)/8
}
