package drift

import (
	"slices"

	"moddrift/surface"
)

// A Span is the newest unbroken run of releases that a mod works on.
type Span struct {
	// Min and Max are nil if no release fits. Max is also nil if the newest does.
	Min, Max *surface.Release
	// Below and Above are an error on the release just outside each end, if there
	// is one. Where nothing fits, Above is an error on the newest release.
	Below, Above *Finding
}

// Range finds the span of a mod. Only errors bound it.
func (j *Judge) Range(subject Subject) Span {
	errors := make([]*fault, len(j.History))
	claims := j.claimsOf(subject.Uses, true)
	for i, use := range subject.Uses {
		c := claims[i]
		for release, result := range j.timeline(c) {
			if result.outcome != misfits || errors[release] != nil {
				continue
			}
			if f, isFault := j.assess(subject, use, c, release); isFault && f.severity == Error && !j.isAccepted(subject, f) {
				errors[release] = &f
			}
		}
	}
	explain := func(release int) *Finding {
		if release < 0 || release >= len(errors) {
			return nil
		}
		finding := j.describe(*errors[release])
		finding.Targets = []string{j.History[release].Label()}
		return &finding
	}
	last := len(errors) - 1
	for last >= 0 && errors[last] != nil {
		last--
	}
	if last < 0 {
		return Span{Above: explain(len(errors) - 1)}
	}
	first := last
	for first > 0 && errors[first-1] == nil {
		first--
	}
	span := Span{Min: j.History[first], Below: explain(first - 1), Above: explain(last + 1)}
	if span.Above != nil {
		span.Max = j.History[last]
	}
	return span
}

func (j *Judge) isAccepted(subject Subject, f fault) bool {
	return slices.ContainsFunc(subject.Ignores, func(ignore Ignore) bool {
		return ignore.At.Source == f.use.At.Source && ignore.accepts(j.describe(f))
	})
}
