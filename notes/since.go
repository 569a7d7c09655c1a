package notes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/internal/stated"
	"moddrift/surface"
)

// A grip is how surely a version is said to be the one that added a member.
type grip uint8

const (
	// loose may date a behaviour: "Since N, X returns an object". It is wrong only
	// if the member did not exist then.
	loose grip = iota
	// detached may date a detail: "X takes bytes (added in N)". Any change to the
	// member in that release bears it out.
	detached
	// firm dates the member itself: "X was added in N".
	firm
)

// A claim says that some release added, or removed, one of its subjects.
type claim struct {
	release   stated.Number
	subjects  []*mention
	grip      grip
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

func (r *reading) claimAt(in *block, s *sentence, release stated.Number, fallback []*mention) claim {
	c := claim{release: release}
	lead, tail := r.before(s, release.Start), r.after(s, release.End())
	next := s.mentionAt(release.Start)
	if title := r.column(in, release.Start); sinceTitle.matches(title) {
		if next > 0 && isBareCell(lead) {
			c.subjects, c.grip = r.firstCellWithNames(in, s.mentions), detached
			if len(c.subjects) == 1 && r.fillsCell(in, c.subjects[0]) {
				c.grip = firm
			}
		}
		return c
	}
	if next < len(s.mentions) && s.mentions[next].start-release.End() < reach && addsAfter.matches(r.text[release.End():s.mentions[next].start]) {
		c.subjects, c.grip = s.mentions[next:], detached
		return c
	}
	cue := addedIn.find(lead)
	if cue == nil {
		cue = removedIn.find(lead)
		c.isRemoval = cue != nil
	}
	isRequirement := cue == nil
	if isRequirement {
		if cue = needs.find(lead); cue == nil {
			return c
		}
	}
	cueStart := release.Start - len(lead) + cue[0]
	isBare := strings.HasPrefix(strings.ToLower(lead[cue[0]:]), "since") && !clauseEnd.matches(tail)
	if next > 0 {
		last := s.mentions[next-1]
		if last.end <= cueStart && cueStart-last.end < reach && justLinked.matches(r.text[last.end:cueStart]) {
			if c.subjects = s.mentions[next-1 : next]; isRequirement {
				return c
			}
			if !isBare && next > 1 && s.mentions[next-2].member == nil && r.isFieldOf(s.mentions[next-2], last) {
				c.subjects, c.grip = s.mentions[next-2:next-1], firm
				return c
			}
			if !isBare && !partOf.matches(r.before(s, last.start)) && (c.isRemoval || r.opensClause(s, last) || !strings.HasPrefix(strings.ToLower(lead[cue[0]:]), "since")) {
				c.grip = firm
				return c
			}
		}
	}
	opener := strings.TrimRight(lead[:cue[0]], " \r\n*_")
	isAside := opener == "" || !isNamePart(opener[len(opener)-1]) && opener[len(opener)-1] != '`'
	switch c.subjects = s.mentions; {
	case c.isRemoval || isRequirement || containsAny(r.around(s, span{cueStart, release.End()}), "remov", "gone", "no longer", "renam", "replac", "instead", "not "):
		c.subjects = nil
	case len(s.mentions) == 0 && opener == "" && clauseEnd.matches(tail):
		c.subjects, c.grip = fallback, detached
	case isAside && !isBare:
		c.grip = detached
	}
	return c
}

// isFieldOf takes "the x prop of Y".
func (r *reading) isFieldOf(field, owner *mention) bool {
	return field.end <= owner.start && owner.start-field.end < reach && belongsTo.matches(r.text[field.end:owner.start])
}

// opensClause tells "X (since N)" from "it calls X since N".
func (r *reading) opensClause(s *sentence, m *mention) bool {
	before := strings.TrimRight(r.before(s, m.start), " \r\n`*_[")
	return before == "" || !isNamePart(before[len(before)-1]) || strings.HasPrefix(strings.TrimLeft(r.after(s, m.end), " `*_"), "(")
}

func isBareCell(lead string) bool {
	return strings.Trim(lead[strings.LastIndexByte(lead, '|')+1:], " v`*_") == ""
}

// firstCellWithNames is the mentions that say what a row is about.
func (r *reading) firstCellWithNames(row *block, mentions []*mention) []*mention {
	cell := row.cells[max(0, slices.IndexFunc(row.cells, func(cell span) bool { return cell.holds(mentions[0].start) }))]
	if end := slices.IndexFunc(mentions, func(m *mention) bool { return !cell.holds(m.start) }); end >= 0 {
		return mentions[:end]
	}
	return mentions
}

func (r *reading) fillsCell(row *block, m *mention) bool {
	return slices.ContainsFunc(row.cells, func(cell span) bool {
		return cell.holds(m.start) && m.end <= cell.end && strings.Trim(r.text[cell.start:m.start]+r.text[m.end:cell.end], " `*_[]()") == ""
	})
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
	case c.grip == loose || at == 0 || !fits[at-1] || c.release.Version == surface.Launch:
		return true // for most people, nothing came before the launch
	}
	return c.grip == detached && (m.member == nil || m.member.vocabularies()[at] != m.member.vocabularies()[at-1])
}

func (r *reading) refute(m *mention, c claim) {
	fits, history := r.judge.Fits(&m.use), r.judge.History
	name := cmp.Or(drift.Named(&m.use), m.use.Path).String()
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
	r.remark(c.release.Start, drift.WrongRelease, name, dating, r.labels, fmt.Sprintf("%s %s, not in %s.", name, fact, c.release.Version))
}
