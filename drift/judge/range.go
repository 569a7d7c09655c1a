package judge

import (
	"slices"

	"moddrift/drift"
	"moddrift/surface"
)

// A Span is the newest unbroken run of releases on which a mod has no error.
type Span struct {
	// Min and Max are nil if no release fits. Max is also nil if the newest does.
	Min, Max *surface.Release
	// Below and Above are an error on the release just outside each end, if there
	// is one. Where nothing fits, Above is an error on the newest release.
	Below, Above *drift.Finding
}

// Range finds the span of a mod.
func (j *Judge) Range(subject Subject) Span {
	errors, trial := make([]*fault, len(j.History)), j.trialOf(subject)
	for i, c := range j.claimsOf(subject.Uses, true) {
		for release, result := range c.onAll() {
			if result.outcome != drift.Misfits || errors[release] != nil {
				continue
			}
			if f, isFault := trial.assess(subject.Uses[i], c, release); isFault && f.severity == drift.Error && !j.isAccepted(subject, f) {
				errors[release] = &f
			}
		}
	}
	errorOn := func(release int) *drift.Finding {
		if release < 0 || release >= len(errors) {
			return nil
		}
		finding := j.findingOf(*errors[release])
		finding.Targets = []string{j.History[release].Label()}
		return &finding
	}
	last := j.History.Nearest(len(errors), func(release int) bool { return errors[release] == nil })
	if last < 0 {
		return Span{Above: errorOn(len(errors) - 1)}
	}
	first := last
	for first > 0 && errors[first-1] == nil {
		first--
	}
	span := Span{Min: j.History[first], Below: errorOn(first - 1), Above: errorOn(last + 1)}
	if span.Above != nil {
		span.Max = j.History[last]
	}
	return span
}

func (j *Judge) isAccepted(subject Subject, f fault) bool {
	return slices.ContainsFunc(subject.Ignores, func(ignore drift.Ignore) bool {
		return ignore.At.Source == f.use.At.Source && ignore.Accepts(j.findingOf(f))
	})
}
