package mentions

import (
	"slices"
	"strings"

	"moddrift/notes/blocks"
	"moddrift/notes/cues"
	"moddrift/notes/stated"
)

// A Release is a version that a doc names.
type Release struct {
	stated.Number
	// IsOpenEnded is set where it stands for itself and all later ones: "since N", "N or later", "N+".
	IsOpenEnded bool
}

// maxReleases keeps the work on each name constant.
const maxReleases = 16

// releasesIn lists the releases that a stretch names. What the doc was tested on
// is not among them: that says when it was true, and it may no longer be.
func (r *reader) releasesIn(in blocks.Span) []Release {
	return releasesIn(r.Page, in, r.statements)
}

func releasesIn(page *blocks.Page, in blocks.Span, statements []stated.Statement) (releases []Release) {
	for _, number := range stated.Numbers(page.At(in)) {
		if number.Start += in.Start; len(releases) == maxReleases {
			break
		}
		before, after := page.Text[max(in.Start, number.Start-blocks.ContextWidth):number.Start], page.Opening(blocks.Between(number.End(), in.End))
		if isTested(number, before, statements) || !stated.CouldBeRelease(number.Version) || stated.IsAnotherProducts(page.Text, number) {
			continue
		}
		// "From A to B" ends, and B then dates the sentence.
		releases = append(releases, Release{number, cues.OpenBefore.In(before) || cues.OpenAfter.In(after)})
	}
	return releases
}

// isTested also takes the doc's tested version where it is cited in brackets, as in "(types 2.1.N, line 40)".
func isTested(number stated.Number, before string, statements []stated.Statement) bool {
	at, isStated := slices.BinarySearchFunc(statements, number.Start, func(s stated.Statement, offset int) int { return s.At.Offset - offset })
	if isStated {
		return statements[at].Kind == stated.Tested
	}
	isCited := strings.LastIndexAny(before, "([") > strings.LastIndexAny(before, ")]")
	return isCited && len(statements) > 0 && statements[0].Kind == stated.Tested && statements[0].Version == number.Version
}

// releasesOf also reads what a column or another language says of a version.
func (r *reader) releasesOf(s *Sentence) (releases []Release) {
	for _, release := range r.releasesIn(s.Span) {
		column := s.Column(release.Start)
		if !cues.TestedColumn.In(column) && !cues.TestedAbroad.In(s.Before(release.Start)+s.After(release.Start)) {
			release.IsOpenEnded = release.IsOpenEnded || cues.SinceColumn.In(column) || cues.NeedsColumn.In(column)
			releases = append(releases, release)
		}
	}
	return releases
}

// ReleasesAt lists the releases that can date what stands at an offset.
func (d *Doc) ReleasesAt(in Place, offset int) []Release {
	if in.Sentence != nil {
		return slices.Concat(in.Passage.Releases, in.Sentence.Releases)
	}
	line, comment := d.Stanza(in.Passage.Block, offset)
	own := releasesIn(d.Page, line, nil)
	if own == nil {
		own = releasesIn(d.Page, comment, nil)
	}
	return slices.Concat(in.Passage.Releases, own)
}

// maxStanza is how far up, in bytes, a comment in code can speak for a line.
const maxStanza = 600

// Stanza is a line of code, and the comment that heads it: the nearest above, if no blank line comes between.
func (d *Doc) Stanza(in *blocks.Block, offset int) (line, comment blocks.Span) {
	low, high := max(in.Start, offset-maxStanza), min(in.End, offset+maxStanza)
	start := low + strings.LastIndexByte(d.Text[low:offset], '\n') + 1
	rest, _, _ := strings.Cut(d.Text[offset:high], "\n")
	line = blocks.Between(start, offset+len(rest))
	for start > low {
		above := blocks.Between(low+strings.LastIndexByte(d.Text[low:start-1], '\n')+1, start)
		text := strings.TrimSpace(d.At(above))
		if strings.HasPrefix(text, "//") || strings.HasPrefix(text, "/*") || strings.HasPrefix(text, "# ") {
			return line, above
		}
		if start = above.Start; text == "" {
			break
		}
	}
	return line, blocks.Span{}
}
