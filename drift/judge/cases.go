package judge

import (
	"slices"

	"moddrift/drift"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

// noteNewCases warns of a switch with no default that had a case for every value
// when its author last saw it. One that always left some out means to.
func (s *since) noteNewCases(c *claim) {
	if s.from >= s.target {
		return
	}
	unhandled := func(at lookup.Place) surface.Arms {
		return at.Arms.NonNullish().Where(func(t *surface.Type) bool { return !slices.Contains(c.Value.Fields, string(t.Literal)) })
	}
	s.lookAt(c.Path)
	if !s.then.IsTyped() || !s.now.IsTyped() || unhandled(s.then) != nil || unhandled(s.now) == nil {
		return
	}
	dating := s.date(s.from, func(at lookup.Place) bool { return unhandled(at) != nil })
	finding := s.note(drift.UnhandledCase, dating, "can also be %s, a change made %s", drift.DescribeValues(unhandled(s.now)), dating)
	finding.Severity, finding.Effect = drift.Warning, drift.NeverMatches
	finding.Consequence, finding.Remedy = "this switch no longer handles every case", "Add a case, or a default"
}
