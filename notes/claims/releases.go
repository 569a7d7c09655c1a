package claims

import (
	"fmt"
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/notes/blocks"
	"moddrift/notes/cues"
	"moddrift/notes/mentions"
	"moddrift/surface"
)

// A subjectKind is what a version in a sentence may be dating.
type subjectKind uint8

const (
	// aBehaviour is as in "Since N, X returns an object". It is wrong only
	// if the member did not exist then.
	aBehaviour subjectKind = iota
	// aDetail is as in "X takes bytes (added in N)". Any change to the
	// member in that release bears it out.
	aDetail
	// theMember is as in "X was added in N".
	theMember
)

// A releaseClaim says that some release added, or removed, one of its subjects.
type releaseClaim struct {
	release   mentions.Release
	subjects  []*mentions.Mention
	dates     subjectKind
	isRemoval bool
}

// readReleases holds a sentence's "added in N" against the history. fallback is
// what it is about if it names nothing itself.
func (r *reading) readReleases(s *mentions.Sentence, fallback []*mentions.Mention) {
	for _, release := range s.Releases {
		if surface.CompareVersions(release.Version, r.History.Newest().Version) > 0 {
			continue
		}
		c := r.claimAt(s, release, fallback)
		c.subjects = slices.DeleteFunc(slices.Clone(c.subjects[:min(len(c.subjects), maxFarMembers)]), func(m *mentions.Mention) bool { return m.IsDoubtful && m.Member != nil })
		if len(c.subjects) > 0 && !slices.ContainsFunc(c.subjects, func(m *mentions.Mention) bool { return r.bearsOut(m, c) }) {
			r.refute(c.subjects[0], c)
		}
	}
}

// claimAt reads what a sentence says of a release. It has no subjects if that is nothing.
func (r *reading) claimAt(s *mentions.Sentence, release mentions.Release, fallback []*mentions.Mention) releaseClaim {
	next, lead := s.MentionAt(release.Start), s.Before(release.Start)
	switch {
	case cues.SinceColumn.In(s.Column(release.Start)):
		return r.claimInColumn(s, release)
	case next < len(s.Mentions) && cues.AddsAfter.Joins(r.Text, release.End(), s.Mentions[next].Start):
		return releaseClaim{release: release, subjects: s.Mentions[next:], dates: aDetail}
	}
	cueAt := func(cue []int) blocks.Span { return blocks.Between(release.Start-len(lead)+cue[0], release.End()) }
	if cue := cues.AddedIn.Find(lead); cue != nil {
		return r.claimOfAddition(s, release, cueAt(cue), fallback)
	}
	if cue := cues.RemovedIn.Find(lead); cue != nil {
		return releaseClaim{release: release, subjects: r.subjectOf(s, cueAt(cue)), dates: theMember, isRemoval: true}
	}
	if cue := cues.Needs.Find(lead); cue != nil {
		return releaseClaim{release: release, subjects: r.subjectOf(s, cueAt(cue)), dates: aBehaviour}
	}
	if cue := cues.Bracketed.Find(lead); cue != nil && r.ByteAt(release.End()) == '+' {
		return releaseClaim{release: release, subjects: r.subjectOf(s, cueAt(cue)), dates: aBehaviour}
	}
	return releaseClaim{}
}

// subjectOf is the one name that a cue directly follows, or nothing. In "the x
// prop of Y was added" that is x, and in "support for Y was added" there is none.
func (r *reading) subjectOf(s *mentions.Sentence, cue blocks.Span) []*mentions.Mention {
	last := s.MentionAt(cue.Start) - 1
	switch {
	case last < 0 || !cues.JustLinked.Joins(r.Text, s.Mentions[last].End, cue.Start):
		return nil
	case last > 0 && s.Mentions[last-1].Member == nil && cues.BelongsTo.Joins(r.Text, s.Mentions[last-1].End, s.Mentions[last].Start):
		return s.Mentions[last-1 : last]
	case cues.PartOf.In(s.Before(s.Mentions[last].Start)):
		return nil
	}
	return s.Mentions[last : last+1]
}

func (r *reading) claimOfAddition(s *mentions.Sentence, release mentions.Release, cue blocks.Span, fallback []*mentions.Mention) releaseClaim {
	isSince := strings.HasPrefix(strings.ToLower(r.At(cue)), "since")
	endsClause := cues.ClauseEnd.In(s.After(cue.End))
	if subject := r.subjectOf(s, cue); subject != nil && (!isSince || endsClause && r.opensClause(s, subject[0])) {
		return releaseClaim{release: release, subjects: subject, dates: theMember}
	}
	opener := strings.TrimRight(s.Before(cue.Start), " \n*_")
	isAside := opener == "" || !blocks.IsNamePart(opener[len(opener)-1]) && opener[len(opener)-1] != '`'
	switch {
	case cues.OfALoss.In(s.Around(cue)):
		return releaseClaim{}
	case len(s.Mentions) == 0 && opener == "" && endsClause:
		return releaseClaim{release: release, subjects: fallback, dates: aDetail}
	case isAside && (!isSince || endsClause):
		return releaseClaim{release: release, subjects: s.Mentions, dates: aDetail}
	}
	return releaseClaim{release: release, subjects: s.Mentions, dates: aBehaviour}
}

// claimInColumn reads a cell under "Since", which dates the row's first names.
func (r *reading) claimInColumn(s *mentions.Sentence, release mentions.Release) releaseClaim {
	lead := s.Before(release.Start)
	if s.MentionAt(release.Start) == 0 || strings.Trim(lead[strings.LastIndexByte(lead, '|')+1:], " v`*_") != "" {
		return releaseClaim{}
	}
	first := s.Mentions[0]
	cell := s.Block.Cells[min(s.Block.CellAt(first.Start), len(s.Block.Cells)-1)]
	c := releaseClaim{release: release, subjects: s.Mentions[:s.MentionAt(cell.End)], dates: aDetail}
	if cues.OnlyMarks.Joins(r.Text, cell.Start, first.Start) && cues.OnlyMarks.Joins(r.Text, first.End, cell.End) {
		c.dates = theMember
	}
	return c
}

// opensClause tells "X (since N)" from "it calls X since N".
func (r *reading) opensClause(s *mentions.Sentence, m *mentions.Mention) bool {
	before := strings.TrimRight(s.Before(m.Start), " \r\n`*_[")
	return before == "" || !blocks.IsNamePart(before[len(before)-1]) || strings.HasPrefix(strings.TrimLeft(s.After(m.End), " `*_"), "(")
}

func (r *reading) bearsOut(m *mentions.Mention, c releaseClaim) bool {
	fits, history := r.Fits(m.Use), r.History
	at := r.IndexOf(c.release.Version)
	// A number that no known release has may be the one that made the next one's changes.
	if history[at].Version != c.release.Version && at+1 < len(fits) && fits[at] != fits[at+1] && fits[at] == c.isRemoval {
		return true
	}
	switch {
	case !slices.Contains(fits, true):
		return true
	case c.isRemoval:
		return at == 0 || fits[at-1] && !fits[at] || m.Member == nil && fits[at]
	case !fits[at]:
		return false
	case c.dates == aBehaviour || at == 0 || !fits[at-1] || c.release.Version == surface.Launch:
		return true // for most people, nothing came before the launch
	}
	return c.dates == aDetail && (m.Member == nil || m.Member.Vocabularies()[at] != m.Member.Vocabularies()[at-1])
}

func (r *reading) refute(m *mentions.Mention, c releaseClaim) {
	fits, history := r.Fits(m.Use), r.History
	name := nameOf(m.Use)
	came := slices.Index(fits, true)
	dating := drift.DatingOf(history, came)
	fact := "was added " + dating.String()
	switch went := slices.Index(fits[came:], false); {
	case c.isRemoval && went < 0:
		fact = "is still in " + history.Newest().Label() + " and was removed in no release"
	case c.isRemoval:
		dating = drift.DatingOf(history, came+went)
		fact = "was removed " + dating.String()
	case came == 0:
		fact = "was added in " + dating.Version + " or earlier"
	}
	r.mistakes = append(r.mistakes, Mistake{blocks.Between(c.release.Start, c.release.End()), drift.Finding{
		Rule: drift.WrongRelease, Member: name, Dating: dating, Cause: fmt.Sprintf("%s %s, not in %s", name, fact, c.release.Version),
	}})
}
