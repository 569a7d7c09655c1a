package jobs

import (
	"slices"

	"moddrift/drift"
	"moddrift/drift/reference"
	"moddrift/surface"
)

// addShapes gives each finding the line or two of its target's API that the repair needs.
func addShapes(findings []drift.Finding, history surface.History) {
	type question struct {
		rule                        *drift.Rule
		member, replacement, target string
	}
	answers := map[question][]string{}
	for i, f := range findings {
		if len(f.Targets) == 0 {
			continue
		}
		q := question{f.Rule, f.Member, f.Replacement, f.Targets[len(f.Targets)-1]}
		if _, isKnown := answers[q]; !isKnown {
			answers[q] = nil
			if at := slices.IndexFunc(history, func(r *surface.Release) bool { return r.Label() == q.target }); at >= 0 {
				answers[q] = shapeFor(f, history[at])
			}
		}
		findings[i].Shape = answers[q]
	}
}

// shapeFor describes a finding's replacement or, if the member is still there, the member.
func shapeFor(f drift.Finding, target *surface.Release) []string {
	isAboutShape := slices.Contains([]*drift.Rule{
		drift.KindChanged, drift.ValueAdded, drift.UnhandledCase, drift.ValueRejected, drift.MayBeRejected, drift.ValueGone,
		drift.NowRequired, drift.NowOptional, drift.MissingRequired, drift.ArgumentsChanged, drift.NeverFits, drift.HookForm,
	}, f.Rule)
	if !isAboutShape && f.Replacement == "" {
		return nil
	}
	path, err := surface.ParseMember(f.Member)
	if err != nil {
		return nil
	}
	if f.Replacement != "" && f.Rule != drift.KindChanged { // there the replacement is a field of the new shape
		if replacement := reference.ReplacementOf(target, path, f.Replacement); replacement != nil {
			return reference.Brief(target, replacement)
		}
	}
	if isAboutShape {
		return reference.Brief(target, path)
	}
	return nil
}
