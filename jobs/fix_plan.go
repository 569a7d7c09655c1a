package jobs

import (
	"context"
	"maps"
	"slices"

	"moddrift/drift"
	"moddrift/internal/lists"
)

// A plan is the edits to one group that have passed a second check.
type plan struct {
	drafts map[string]*draft
	// before and after are the findings on either side of the edits, each with its Edits or its
	// reason for having none. fixed are those of the first that were repaired.
	before, after, fixed []drift.Finding
}

// maxTriedAlone is the most places with one cause that are tried one by one when they fail together.
// It keeps the number of checks from growing with the size of a file.
const maxTriedAlone = 8

// plan finds the most repairs that can be made with no new error. It tries all at once, which
// mostly works, and otherwise halves them until it has those that do harm.
func (g *group) plan(ctx context.Context) *plan {
	start := &attempt{group: g, drafts: map[string]*draft{}, byShownPath: map[string]*draft{}}
	if start.check(ctx) != nil {
		return &plan{}
	}
	roots := start.proposals()
	best, allowed, harms := start, map[repairKey]bool{}, map[repairKey]string{}
	var try func(batches [][]proposal)
	try = func(batches [][]proposal) {
		batch, wanted := slices.Concat(batches...), maps.Clone(allowed)
		for _, p := range batch {
			wanted[p.key] = true
		}
		outcome, harm := start.repaired(ctx, roots, wanted)
		switch {
		case harm == nil:
			best, allowed = outcome, wanted
		case ctx.Err() != nil:
		case len(batches) > 1:
			try(batches[:len(batches)/2])
			try(batches[len(batches)/2:])
		case len(batch) > 1 && len(batch) <= maxTriedAlone:
			try(slices.Collect(slices.Chunk(batch, 1)))
		default:
			for _, p := range batch {
				harms[p.key] = harm.Error()
			}
		}
	}
	// One repair can clear the way for another, and a second run must find nothing to do.
	for count := -1; count < len(allowed); {
		count = len(allowed)
		if left := lists.Keep(roots, func(p proposal) bool { return !allowed[p.key] }); left != nil {
			try(byCause(left))
		}
	}
	maps.DeleteFunc(harms, func(key repairKey, _ string) bool { return allowed[key] })
	maps.Copy(harms, best.refused)
	return planOf(start, best, roots, harms)
}

// byCause batches the repairs that make the same change.
func byCause(proposals []proposal) (batches [][]proposal) {
	index := map[repairKey]int{}
	for _, p := range proposals {
		cause := repairKey{kind: p.Kind, old: p.Old}
		if _, isKnown := index[cause]; !isKnown {
			index[cause], batches = len(batches), append(batches, nil)
		}
		batches[index[cause]] = append(batches[index[cause]], p)
	}
	return batches
}

func planOf(start, end *attempt, roots []proposal, reasons map[repairKey]string) *plan {
	withReasons := func(a *attempt) []drift.Finding {
		findings := slices.Clone(a.findings)
		for i := range findings {
			findings[i].Edits = nil
		}
		for _, p := range a.proposals() {
			if reason := reasons[p.key]; reason != "" {
				findings[p.finding].Unfixed = reason
			}
		}
		return findings
	}
	p := &plan{drafts: end.drafts, before: withReasons(start), after: withReasons(end)}
	for _, name := range slices.Sorted(maps.Keys(end.drafts)) {
		d := end.drafts[name]
		for _, change := range d.Changes {
			f := &p.before[roots[change.Owner].finding]
			f.Edits = append(f.Edits, d.Edit(change))
		}
	}
	// One edit can mend several findings, and is listed under the first.
	isLeft, isMended := map[repairKey]bool{}, map[int]bool{}
	for _, left := range end.proposals() {
		isLeft[left.key] = true
	}
	for _, root := range roots {
		isMended[root.finding] = isMended[root.finding] || !isLeft[root.key]
	}
	maps.DeleteFunc(p.drafts, func(_ string, d *draft) bool { return len(d.Changes) == 0 })
	for i, f := range p.before {
		if isMended[i] || f.Edits != nil {
			f.Unfixed = ""
			p.fixed = append(p.fixed, f)
		}
	}
	return p
}
