package judge

import (
	"cmp"
	"slices"

	"moddrift/drift"
	"moddrift/internal/files"
	"moddrift/snapshots/loadrules"
	"moddrift/surface"
)

// A refusal is a form that a target's loader or validator refuses.
type refusal struct {
	surface.Form
	by     loadrules.Refuser
	target int
}

func (j *Judge) refuserOf(form surface.Form, release int) loadrules.Refuser {
	return loadrules.Shipped().RefuserOf(form, j.History[release].Surface)
}

func (j *Judge) refusals(forms []surface.Form, targets []int) (refusals []refusal) {
	for _, form := range forms {
		for _, target := range targets {
			if by := j.refuserOf(form, target); by != loadrules.Nobody {
				refusals = append(refusals, refusal{form, by, target})
			}
		}
	}
	return refusals
}

// withoutOverlap keeps one finding where a use and a form are about the same name, as in
// on('too.new'). The use's says more, but a guard can soften it, and none helps with the loader.
func withoutOverlap(faults []fault, refusals []refusal) ([]fault, []refusal) {
	type place struct {
		source       *files.Source
		line, target int
	}
	naming := map[place][]int{}
	for i, r := range refusals {
		if key := (place{r.At.Source, r.At.Line(), r.target}); r.Member != "" {
			naming[key] = append(naming[key], i)
		}
	}
	if len(naming) == 0 {
		return faults, refusals
	}
	faults = slices.DeleteFunc(faults, func(f fault) (isSoftened bool) {
		at := f.use.At
		for _, i := range naming[place{at.Source, at.Line(), f.target}] {
			if r := &refusals[i]; r.At.Offset <= at.Offset && at.Offset < r.At.Offset+r.At.Length {
				if isSoftened = f.severity < drift.Error; !isSoftened {
					r.by = loadrules.Nobody
				}
			}
		}
		return isSoftened
	})
	return faults, slices.DeleteFunc(refusals, func(r refusal) bool { return r.by == loadrules.Nobody })
}

// findingOfRefusal dates a refusal by the unbroken run of releases, around the target, that share it.
func (j *Judge) findingOfRefusal(r refusal) drift.Finding {
	finding := drift.Finding{At: r.At, Severity: drift.Error, Rule: drift.RefusedForm, Member: cmp.Or(r.Member, r.Rule), Cause: r.Fault, Remedy: r.Remedy}
	switch {
	case r.by == loadrules.Validator:
		finding.Severity, finding.Effect, finding.Consequence = drift.Warning, drift.ValidateFails, "claude plugin validate fails"
	case r.SkipsHook:
		finding.Effect, finding.Consequence = drift.HookSkipped, "Claude Code skips the hook that adds the mod's nouns"
	default:
		finding.Effect, finding.Consequence = drift.ModuleRefused, "Claude Code refuses the whole module"
	}
	first, after := j.runOfRefusal(r)
	finding.Dating = drift.DatingOf(j.History, first)
	switch {
	case after < len(j.History):
		finding.Dating = drift.DatingOf(j.History, after)
		if finding.Consequence += " before " + finding.Version; j.refuserOf(r.Form, after) == loadrules.Nobody {
			finding.Further = []string{"Or require " + finding.Version + " or later"}
		}
	case first > 0:
		finding.Consequence += " from " + finding.Version
	}
	return finding
}

// runOfRefusal is the first release of that run, and the one after its last.
func (j *Judge) runOfRefusal(r refusal) (first, after int) {
	first, after = r.target, r.target
	for first > 0 && j.refuserOf(r.Form, first-1) == r.by {
		first--
	}
	for after < len(j.History) && j.refuserOf(r.Form, after) == r.by {
		after++
	}
	return first, after
}
