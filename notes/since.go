package notes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/notes/stated"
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

// A claim says that some release added, or removed, one of its subjects.
type claim struct {
	release   stated.Number
	subjects  []*mention
	dates     subjectKind
	isRemoval bool
}

// checkClaims holds a sentence's "added in N" against the history. fallback is
// what it is about if it names nothing itself.
func (r *reading) checkClaims(in *block, s *sentence, fallback []*mention) {
	for _, release := range s.releases {
		if surface.CompareVersions(release.Version, r.judge.History.Newest().Version) > 0 {
			continue
		}
		c := r.claimAt(in, s, release, fallback)
		c.subjects = slices.DeleteFunc(slices.Clone(c.subjects[:min(len(c.subjects), maxTopics)]), func(m *mention) bool { return m.isDoubtful && m.member != nil })
		if len(c.subjects) > 0 && !slices.ContainsFunc(c.subjects, func(m *mention) bool { return r.bearsOut(m, c) }) {
			r.refute(c.subjects[0], c)
		}
	}
}

// claimAt reads what a sentence says of a release. It has no subjects if that is nothing.
func (r *reading) claimAt(in *block, s *sentence, release stated.Number, fallback []*mention) claim {
	next, lead := s.mentionAt(release.Start), r.before(s, release.Start)
	switch {
	case sinceTitle.matches(r.column(in, release.Start)):
		return r.claimInColumn(in, s, release)
	case next < len(s.mentions) && r.isJoined(release.End(), s.mentions[next].start, addsAfter):
		return claim{release: release, subjects: s.mentions[next:], dates: aDetail}
	}
	cueAt := func(cue []int) span { return span{release.Start - len(lead) + cue[0], release.End()} }
	if cue := addedIn.find(lead); cue != nil {
		return r.claimOfAddition(s, release, cueAt(cue), fallback)
	}
	if cue := removedIn.find(lead); cue != nil {
		return claim{release: release, subjects: r.subjectOf(s, cueAt(cue)), dates: theMember, isRemoval: true}
	}
	if cue := needs.find(lead); cue != nil {
		return claim{release: release, subjects: r.subjectOf(s, cueAt(cue)), dates: aBehaviour}
	}
	if cue := bracketed.find(lead); cue != nil && r.byteAt(release.End()) == '+' {
		return claim{release: release, subjects: r.subjectOf(s, cueAt(cue)), dates: aBehaviour}
	}
	return claim{}
}

// subjectOf is the one name that a cue directly follows, or nothing. In "the x
// prop of Y was added" that is x, and in "support for Y was added" there is none.
func (r *reading) subjectOf(s *sentence, cue span) []*mention {
	last := s.mentionAt(cue.start) - 1
	switch {
	case last < 0 || !r.isJoined(s.mentions[last].end, cue.start, justLinked):
		return nil
	case last > 0 && s.mentions[last-1].member == nil && r.isJoined(s.mentions[last-1].end, s.mentions[last].start, belongsTo):
		return s.mentions[last-1 : last]
	case partOf.matches(r.before(s, s.mentions[last].start)):
		return nil
	}
	return s.mentions[last : last+1]
}

func (r *reading) claimOfAddition(s *sentence, release stated.Number, cue span, fallback []*mention) claim {
	isSince := strings.HasPrefix(strings.ToLower(r.at(cue)), "since")
	endsClause := clauseEnd.matches(r.after(s, cue.end))
	if subject := r.subjectOf(s, cue); subject != nil && (!isSince || endsClause && r.opensClause(s, subject[0])) {
		return claim{release: release, subjects: subject, dates: theMember}
	}
	opener := strings.TrimRight(r.before(s, cue.start), " \n*_")
	isAside := opener == "" || !isNamePart(opener[len(opener)-1]) && opener[len(opener)-1] != '`'
	switch {
	case containsAny(r.around(s, cue), "remov", "gone", "no longer", "renam", "replac", "instead", "not "):
		return claim{}
	case len(s.mentions) == 0 && opener == "" && endsClause:
		return claim{release: release, subjects: fallback, dates: aDetail}
	case isAside && (!isSince || endsClause):
		return claim{release: release, subjects: s.mentions, dates: aDetail}
	}
	return claim{release: release, subjects: s.mentions, dates: aBehaviour}
}

// claimInColumn reads a cell under "Since", which dates the row's first names.
func (r *reading) claimInColumn(row *block, s *sentence, release stated.Number) claim {
	lead := r.before(s, release.Start)
	if s.mentionAt(release.Start) == 0 || strings.Trim(lead[strings.LastIndexByte(lead, '|')+1:], " v`*_") != "" {
		return claim{}
	}
	first := s.mentions[0]
	cell := row.cells[min(row.cellAt(first.start), len(row.cells)-1)]
	c := claim{release: release, subjects: s.mentions[:s.mentionAt(cell.end)], dates: aDetail}
	if r.isJoined(cell.start, first.start, onlyMarks) && r.isJoined(first.end, cell.end, onlyMarks) {
		c.dates = theMember
	}
	return c
}

// opensClause tells "X (since N)" from "it calls X since N".
func (r *reading) opensClause(s *sentence, m *mention) bool {
	before := strings.TrimRight(r.before(s, m.start), " \r\n`*_[")
	return before == "" || !isNamePart(before[len(before)-1]) || strings.HasPrefix(strings.TrimLeft(r.after(s, m.end), " `*_"), "(")
}

func (r *reading) bearsOut(m *mention, c claim) bool {
	fits, history := r.judge.Fits(&m.use), r.judge.History
	at := r.indexOf(c.release.Version)
	// A number that no known release has may be the one that made the next one's changes.
	if history[at].Version != c.release.Version && at+1 < len(fits) && fits[at] != fits[at+1] && fits[at] == c.isRemoval {
		return true
	}
	switch {
	case !slices.Contains(fits, true):
		return true
	case c.isRemoval:
		return at == 0 || fits[at-1] && !fits[at] || m.member == nil && fits[at]
	case !fits[at]:
		return false
	case c.dates == aBehaviour || at == 0 || !fits[at-1] || c.release.Version == surface.Launch:
		return true // for most people, nothing came before the launch
	}
	return c.dates == aDetail && (m.member == nil || m.member.vocabularies()[at] != m.member.vocabularies()[at-1])
}

func (r *reading) refute(m *mention, c claim) {
	fits, history := r.judge.Fits(&m.use), r.judge.History
	name := cmp.Or(m.use.Named(), m.use.Path).String()
	if m.use.Action == surface.Compare {
		name += " " + string(m.use.Value.Literal)
	}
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
	r.warn(span{c.release.Start, c.release.End()}, drift.Finding{
		Rule: drift.WrongRelease, Member: name, Dating: dating, Targets: r.labels, Cause: fmt.Sprintf("%s %s, not in %s", name, fact, c.release.Version),
	})
}
