package mods

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// This file reads ranges as node-semver does, which is what the engine uses. Go's semver
// libraries each take another grammar, and a range that the engine cannot read holds
// nothing back. Only releases are compared, so each term of a range is an interval.

type triple [3]int

var endless = triple{math.MaxInt}

func (t triple) compare(other triple) int { return slices.Compare(t[:], other[:]) }

func (t triple) String() string { return fmt.Sprintf("%d.%d.%d", t[0], t[1], t[2]) }

// after is the first version that does not share so many leading parts.
func (t triple) after(parts int) (next triple) {
	if parts == 0 {
		return endless
	}
	copy(next[:], t[:parts])
	next[parts-1]++
	return next
}

// An interval has the releases from one version up to, and without, another.
type interval struct {
	from, to triple
	// lower and upper spell the two ends, as the author did where that is possible.
	lower, upper string
}

func (i interval) holds(version triple) bool {
	return i.from.compare(version) <= 0 && version.compare(i.to) < 0
}

func (i interval) intersect(other interval) interval {
	if other.from.compare(i.from) > 0 {
		i.from, i.lower = other.from, other.lower
	}
	if other.to.compare(i.to) < 0 {
		i.to, i.upper = other.to, other.upper
	}
	return i
}

var grammar = sync.OnceValue(func() (g struct{ terms, hyphen, term, strayStar *regexp.Regexp }) {
	const (
		part    = `(0|[1-9]\d*|[xX*])`
		label   = `(?:0|[1-9]\d*|\d*[a-zA-Z-][a-zA-Z\d-]*)`
		version = `([v=]*)` + part + `(?:\.` + part + `(?:\.` + part + `(-` + label + `(?:\.` + label + `)*)?(?:\+[a-zA-Z\d-]+(?:\.[a-zA-Z\d-]+)*)?)?)?`
	)
	g.terms = regexp.MustCompile(`(?:[<>=~^] *)*[^ ]+`)
	g.hyphen = regexp.MustCompile(`^([v=]*[\dxX*]\S*) +- +(?:[v=]*(\d[\d.]*-\S*)|([v=]*[\dxX*]\S*))$`)
	g.strayStar = regexp.MustCompile(`^([<>]?=?v?\d+\.\d+\.\d[^*]*?)[<>]?=?\*([^*]*)$`) // ">=2.1.0*" is read without it
	g.term = regexp.MustCompile(`^(~>?|\^|[<>]?=?)` + version + `$`)
	return g
})

// parseRange gives one interval for each side of "||", or nil if the text is no range.
func parseRange(text string) []interval {
	var intervals []interval
	for alternative := range strings.SplitSeq(text, "||") {
		alternative = strings.Join(strings.Fields(alternative), " ")
		all := interval{to: endless}
		for _, term := range grammar().terms.FindAllString(grammar().hyphen.ReplaceAllString(alternative, ">=$1 <=$2$3"), -1) {
			one, isValid := parseTerm(term)
			if !isValid {
				return nil
			}
			all = all.intersect(one)
		}
		intervals = append(intervals, all)
	}
	return intervals
}

func parseTerm(text string) (_ interval, isValid bool) {
	match := grammar().term.FindStringSubmatch(grammar().strayStar.ReplaceAllString(strings.ReplaceAll(text, " ", ""), "$1$2"))
	if match == nil {
		return interval{}, false
	}
	operator, prefix, isPrerelease := match[1], match[2], match[6] != ""
	var first triple
	given := 0 // the parts before any wildcard
	for ; given < 3 && strings.Trim(match[3+given], "xX*") != ""; given++ {
		var err error
		if first[given], err = strconv.Atoi(match[3+given]); err != nil || first[given] >= 1<<53 {
			return interval{}, false
		}
	}
	next := first.after(given)
	switch {
	case operator == "~" || operator == "~>":
		next = first.after(min(given, 2))
	case operator == "^": // keeps the first part that is not zero
		next = first.after(min(given, cmp.Or(slices.IndexFunc(first[:], func(part int) bool { return part > 0 })+1, 3)))
	case given == 3 && prefix != "" && prefix != "v": // "==2.1" is a range, and "==2.1.0" is not
		return interval{}, false
	case given == 3 && isPrerelease: // it lies just below its release, and equals none
		next = first
	}
	switch operator {
	case ">=":
		return interval{from: first, to: endless, lower: text}, true
	case ">":
		return interval{from: next, to: endless, lower: text}, true
	case "<":
		return interval{to: first, upper: text}, true
	case "<=":
		return interval{to: next, upper: text}, true
	}
	return interval{first, next, ">=" + first.String(), "<" + next.String()}, true
}

// narrow is the part of a range that lies within another, which has no "||". It is empty
// if there is none. A side of "||" that loses nothing stays as it was written.
func narrow(text, within string) string {
	var kept []string
	limit, alternatives := parseRange(within)[0], strings.Split(text, "||")
	for i, old := range parseRange(text) {
		written := strings.TrimSpace(alternatives[i])
		switch both := old.intersect(limit); {
		case !both.holds(both.from):
		case both == old:
			kept = append(kept, alternatives[i])
		case written == "":
			kept = append(kept, within)
		default:
			kept = append(kept, strings.Replace(alternatives[i], written, strings.TrimSpace(both.lower+" "+both.upper), 1))
		}
	}
	if narrowed := strings.Join(kept, "||"); narrowed != text {
		return strings.TrimSpace(narrowed)
	}
	return text
}
