package notes

import (
	"slices"
	"strings"

	"moddrift/notes/stated"
	"moddrift/surface"
)

// IsChangelog reports whether a file is, by its name, a record of the past.
func IsChangelog(path string) bool {
	return containsAny(strings.ToLower(path), "change", "history", "news", "release") && changelogName.matches(path)
}

// present lists the blocks outside any section that is a changelog.
func (p *page) present() []*block {
	var blocks []*block
	var changelog *block
	for _, b := range p.blocks {
		if b.kind == heading && (changelog == nil || b.level <= changelog.level) {
			if changelog = nil; b.end-b.start < contextWidth && changelogHead.matches(p.at(b.span)) {
				changelog = b
			}
		}
		if changelog == nil {
			blocks = append(blocks, b)
		}
	}
	return blocks
}

// maxReleases keeps the work on each name constant.
const maxReleases = 16

// releasesIn lists the releases that a stretch names. What the doc was tested on
// is not among them: that says when it was true, and it may no longer be.
func (r *reading) releasesIn(in span) []stated.Number {
	var releases []stated.Number
	for _, number := range stated.Numbers(r.at(in)) {
		number.Start += in.start
		if !r.isTestedAt[number.Start] && stated.CouldBeRelease(number.Version) && !stated.IsAnotherProducts(r.text, number) && len(releases) < maxReleases {
			releases = append(releases, number)
		}
	}
	return releases
}

// indexOf places a version in the history, at the release in force then.
func (c *Checker) indexOf(version string) int {
	return c.indexes.Get(version, func() int { return slices.Index(c.judge.History, c.judge.History.AtOrBefore(version)) })
}

// isDated reports whether one of the releases is one at which the use worked, or stopped working.
func (r *reading) isDated(use *surface.Use, releases []stated.Number) bool {
	if len(releases) == 0 {
		return false
	}
	fits := r.judge.Fits(use)
	return slices.ContainsFunc(releases, func(release stated.Number) bool {
		at := r.indexOf(release.Version)
		return fits[at] || at > 0 && fits[at-1]
	})
}

// isDenied reports whether the doc itself says that a name is gone or wrong.
func (r *reading) isDenied(s *sentence, name span) bool {
	after := r.after(s, name.end)
	if denial := deniedAfter.find(after); denial != nil && !conditional.matches(after[denial[1]:]) {
		return true
	}
	before := r.before(s, name.start)
	return deniedBefore.matches(before) || negated.matches(before) && endsPhrase.matches(after)
}

// A place is where a use stands, kept to decide later whether a finding there is
// about the past. Most uses get no finding, so most are never asked about.
type place struct {
	*mention
	block *block
	// sentence is nil in a code block.
	sentence *sentence
	// inherited are the releases that a heading, a table's header or a lead-in names.
	inherited []stated.Number
}

func (r *reading) isPast(at place) bool {
	if r.isDated(&at.use, at.inherited) {
		return true
	}
	if at.sentence == nil {
		return r.isDated(&at.use, r.releasesIn(r.stanza(at.block, at.use.At.Offset)))
	}
	return r.isDated(&at.use, at.sentence.releases) || r.isDenied(at.sentence, at.span) || formerColumn.matches(r.column(at.block, at.start))
}

// maxStanza is how far up, in bytes, a comment in code can date a line.
const maxStanza = 600

// stanza is a line of code with the comment that heads it: the nearest above, if
// no blank line comes between.
func (r *reading) stanza(in *block, offset int) span {
	low, high := max(in.start, offset-maxStanza), min(in.end, offset+maxStanza)
	start := low + strings.LastIndexByte(r.text[low:offset], '\n') + 1
	line := span{start, offset + strings.IndexByte(r.text[offset:high]+"\n", '\n')}
	for start > low {
		above := span{low + strings.LastIndexByte(r.text[low:start-1], '\n') + 1, start}
		text := strings.TrimSpace(r.at(above))
		if strings.HasPrefix(text, "//") || strings.HasPrefix(text, "/*") {
			if len(r.releasesIn(line)) == 0 {
				return above
			}
			break
		}
		if start = above.start; text == "" {
			break
		}
	}
	return line
}
