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

// Name is the member's name without the tests that select nothing, or empty if
// the path is nothing that a release declares, such as .length or Math.
func (j *Judge) Name(path *surface.Path) string {
	return j.names.get(path.Key(), func() string {
		last := len(j.History) - 1
		at := j.viewOf(last).resolve(path)
		if at.status == absent {
			if earlier := nearestFit(j.timeline(j.claim(&surface.Use{Path: path})), last); earlier >= 0 {
				last, at = earlier, j.viewOf(earlier).resolve(path)
			}
		}
		if _, _, isNamed := splitName(path); !isNamed && (at.builtin || at.status != found) {
			return ""
		}
		return j.viewOf(last).plain(path).String()
	})
}

// plain drops the tests that remove no arm, such as a matcher on a plain string.
func (v *view) plain(path *surface.Path) *surface.Path {
	if path.Op == surface.Root {
		return path
	}
	if path.Op == surface.Narrow && path.Test.Check == surface.IsEvent {
		return surface.NewPath(surface.Events, path.Test.Values[0].Text()).Dot(surface.EventInput)
	}
	parent := v.plain(path.Parent)
	if path.Op == surface.Narrow {
		if !path.Test.Selects() {
			return parent
		}
		before, after := v.resolve(parent), v.resolve(parent.Then(path.Step))
		namesTool := path.Test.Field == surface.ToolField && before.tools == nil && !hasKind(before.arms, surface.Function) &&
			parent.Start().Section == surface.Events
		if !namesTool && !slices.ContainsFunc(before.arms, func(t *surface.Type) bool { return t.Kind == surface.Object && !slices.Contains(after.arms, t) }) {
			return parent
		}
	}
	return parent.Then(path.Step)
}
