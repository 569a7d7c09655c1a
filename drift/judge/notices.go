package judge

import (
	"fmt"
	"slices"

	"moddrift/drift"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

type noticeKey struct{ from, target int }

// noticesOn are the findings on a use that still works: what is deprecated,
// reworded or wider than the author last saw.
func (j *Judge) noticesOn(use *surface.Use, c *claim, from, target int) []drift.Finding {
	named := use.Named()
	if named == nil && use.As != surface.AsCase && (use.Action != surface.Give || use.Value.From != nil && c.on(target).outcome != drift.Doubtful) {
		return nil
	}
	findings := slices.Clone(c.notices.get(noticeKey{from, target}, func() []drift.Finding {
		s := since{Judge: j, from: from, target: target}
		switch {
		case c.As == surface.AsCase:
			s.noteNewCases(c)
		case named == nil:
			s.noteComputedValue(c)
		case j.view(target).Resolve(named).IsFound():
			s.noteChanges(named, use.Action)
			s.findings = append(s.findings, s.rewording()...)
		}
		return s.findings
	}))
	for i := range findings {
		if findings[i].At = use.At; use.Guards&surface.Annotated != 0 {
			findings[i].Severity = drift.Notice
		}
	}
	return findings
}

// since gathers, into one finding, what has happened to a member between two releases.
type since struct {
	*Judge
	from, target int
	path         *surface.Path
	then, now    lookup.Place
	findings     []drift.Finding
}

func (s *since) lookAt(path *surface.Path) {
	s.path, s.then, s.now = path, s.view(s.from).Resolve(path), s.view(s.target).Resolve(path)
}

// date finds the release, from first on, since which the member has passed a test.
func (s *since) date(first int, test func(lookup.Place) bool) drift.Dating {
	at := first + lookup.Since(s.History[first:s.target+1], func(v *lookup.View) bool { return test(v.Resolve(s.path)) })
	return drift.DatingOf(s.History, min(s.target, at))
}

// note adds a sentence, of which the member is the subject. The first gives the finding its rule.
func (s *since) note(rule *drift.Rule, dating drift.Dating, format string, parts ...any) *drift.Finding {
	what, member := fmt.Sprintf(format, parts...), s.view(s.target).Plain(s.path).String()
	if s.findings == nil {
		s.findings = []drift.Finding{{Severity: drift.Notice, Rule: rule, Member: member, Dating: dating, Cause: member + " " + what}}
	} else {
		s.findings[0].Further = append(s.findings[0].Further, "It "+what)
	}
	return &s.findings[0]
}

// noteComputedValue warns of a value that moddrift cannot see, handed to a type that has narrowed.
func (s *since) noteComputedValue(c *claim) {
	result := c.on(s.target)
	isDoubtful := result.outcome == drift.Doubtful
	if s.from >= s.target || isDoubtful && c.on(s.from).outcome != drift.Fits || !isDoubtful && c.Value.Kind != "" {
		return
	}
	var dating drift.Dating
	if isDoubtful { // `#${id}`, where any string would do and now only some will
		s.lookAt(into(c.Path, result.why.Steps))
		dating = drift.DatingOf(s.History, 1+s.History.Nearest(s.target, func(i int) bool { return c.on(i).outcome != drift.Doubtful }))
	} else { // JSON.parse(text), where nothing that was accepted still is
		s.lookAt(c.Path)
		isApart := func(now lookup.Place) bool {
			return now.IsTyped() && s.then.IsTyped() && s.then.Arms.NonNullish() != nil && haveNoKindInCommon(s.then.Arms, now.Arms)
		}
		if !isApart(s.now) {
			return
		}
		dating = s.date(s.from, isApart)
	}
	what := fmt.Sprintf("changed from %s to %s %s, and this value is computed", drift.DescribeValues(s.then.Arms), drift.DescribeValues(s.now.Arms), dating)
	if isDoubtful && result.why.Lacks != nil {
		what = fmt.Sprintf("needs %s, which this value may lack since a change made %s", drift.List(result.why.Lacks, "and"), dating)
	}
	finding := s.note(drift.MayBeRejected, dating, "%s", what)
	finding.Severity, finding.Remedy = drift.Warning, "Make sure that it is still accepted"
}

func (s *since) noteChanges(path *surface.Path, action surface.Action) {
	if s.lookAt(s.view(s.target).Plain(path)); s.now.IsDeprecated() {
		dating := s.date(0, lookup.Place.IsDeprecated)
		finding := s.note(drift.Deprecated, dating, "was deprecated %s, and still works", dating)
		if s.from < s.target && !s.then.IsDeprecated() {
			finding.Severity = drift.Warning
		}
		if finding.Replacement = s.now.Members[0].Successor; finding.Replacement != "" {
			finding.Remedy = "Use " + finding.Replacement
		}
	}
	if s.from >= s.target || !s.then.IsFound() {
		return
	}
	if went, came := surface.ChangedLimits(s.then.Limits(), s.now.Limits()); went != nil {
		dating := s.date(s.from, func(at lookup.Place) bool { return slices.Contains(at.Limits(), came[0]) })
		s.note(drift.LimitChanged, dating, "had its stated limit changed from %s to %s %s", drift.DescribeLimits(went), drift.DescribeLimits(came), dating)
	}
	s.noteShape(action)
	if gained := gainedValues(s.then.Arms, s.now.Arms); action == surface.Read && gained != nil {
		dating, added := s.date(s.from, func(at lookup.Place) bool { return gainedValues(at.Arms, gained) == nil }), "added"
		if len(gained) > 1 {
			added = "the last of them added"
		}
		s.note(drift.ValueAdded, dating, "can also be %s, %s %s", drift.DescribeValues(gained), added, dating)
	}
}

// noteShape notes a value that has changed without breaking its use.
func (s *since) noteShape(action surface.Action) {
	// Forms that were merged, or that went as a whole, leave none without the field.
	hasFewerHolders := func(at lookup.Place) bool { return at.Holders < s.then.Holders && at.Others > s.then.Others }
	mayBeAbsent := func(at lookup.Place) bool {
		return hasFewerHolders(at) || at.Arms.MayBeNullish() && !s.then.Arms.MayBeNullish()
	}
	isRequired := func(at lookup.Place) bool { return !at.Arms.Has(surface.Undefined) }
	// A value that only gained a type, as a tool's result did when builds began to list tools, has not changed.
	isOfOtherKinds := func(at lookup.Place) bool { return s.then.IsTyped() && differInKind(s.then.Arms, at.Arms) }
	switch {
	case action == surface.Write:
		if hasFewerHolders(s.now) {
			dating := s.date(s.from, hasFewerHolders)
			s.note(drift.Removed, dating, "was removed from some of the forms that take it %s", dating)
		}
	case mayBeAbsent(s.now):
		dating := s.date(s.from, mayBeAbsent)
		s.note(drift.NowOptional, dating, "may be absent in more cases, a change made %s", dating)
	case s.path.IsUnder(surface.Exports) && isRequired(s.now) && !isRequired(s.then):
		dating := s.date(s.from, isRequired)
		s.note(drift.NowRequired, dating, "became required %s", dating)
	case isOfOtherKinds(s.now):
		dating := s.date(s.from, isOfOtherKinds)
		s.note(drift.KindChanged, dating, "changed from %s to %s %s", describeKinds(s.then.Arms), describeKinds(s.now.Arms), dating)
	}
}
