package judge

import (
	"slices"

	"moddrift/drift"
	"moddrift/internal/files"
	"moddrift/internal/lists"
	"moddrift/internal/parallel"
	"moddrift/snapshots/loadrules"
	"moddrift/surface"
)

// A Span is the newest unbroken run of releases on which a mod has no error.
type Span struct {
	// Min and Max are nil if no release fits. Max is also nil if the newest does.
	Min, Max *surface.Release
	// Below and Above are an error on the release just outside each end, if there
	// is one. Where nothing fits, Above is an error on the newest release.
	Below, Above *drift.Finding
	// Fits says, for each release of the history, whether the mod has no error there. It has the earlier runs too.
	Fits []bool
}

// Range finds the span of a mod.
func (j *Judge) Range(subject Subject) Span {
	// An error is worded only if it sets a bound, or an ignore comment may accept it.
	errors, trial := make([]func() drift.Finding, len(j.History)), j.trialOf(subject)
	claims := j.claimsOf(subject.Uses)
	parallel.Each(len(claims), func(i int) { claims[i].onAll() })
	for i, c := range claims {
		for release, result := range c.onAll() {
			if result.outcome != drift.Misfits || errors[release] != nil {
				continue
			}
			if f, isFault := trial.assess(subject.Uses[i], c, release); isFault && f.severity == drift.Error {
				errors[release] = subject.unlessAccepted(f.use.At, func() drift.Finding { return j.findingOf(f) })
			}
		}
	}
	for _, form := range subject.Forms {
		for release := range j.History {
			if errors[release] == nil && j.refuserOf(form, release) == loadrules.Loader {
				errors[release] = subject.unlessAccepted(form.At, func() drift.Finding { return j.findingOfRefusal(refusal{form, loadrules.Loader, release}) })
			}
		}
	}
	errorOn := func(release int) *drift.Finding {
		if release < 0 || release >= len(errors) {
			return nil
		}
		finding := errors[release]()
		finding.Targets = []string{j.History[release].Label()}
		return &finding
	}
	fits := lists.Map(errors, func(finding func() drift.Finding) bool { return finding == nil })
	last := j.History.Nearest(len(errors), func(release int) bool { return fits[release] })
	if last < 0 {
		return Span{Above: errorOn(len(errors) - 1), Fits: fits}
	}
	first := last
	for first > 0 && errors[first-1] == nil {
		first--
	}
	span := Span{Min: j.History[first], Below: errorOn(first - 1), Above: errorOn(last + 1), Fits: fits}
	if span.Above != nil {
		span.Max = j.History[last]
	}
	return span
}

// unlessAccepted returns nil for a finding that an ignore comment accepts.
func (s Subject) unlessAccepted(at files.Position, finding func() drift.Finding) func() drift.Finding {
	if slices.ContainsFunc(s.Ignores, func(ignore drift.Ignore) bool { return ignore.At.Source == at.Source && ignore.Accepts(finding()) }) {
		return nil
	}
	return finding
}
