package judge

import (
	"slices"

	"moddrift/drift"
	"moddrift/drift/compare"
	"moddrift/internal/lists"
	"moddrift/surface"
)

type lossKey struct {
	path         string
	from, target int
}

// lossFinding warns of a value that the analysis could not follow, if something
// under it broke after the author last looked. Any other loss is only counted.
func (j *Judge) lossFinding(lost surface.Loss, from, target int) (drift.Finding, bool) {
	if from >= target {
		return drift.Finding{}, false
	}
	finding := j.losses.Get(lossKey{lost.Path.Key(), from, target}, func() drift.Finding {
		path := j.view(target).Plain(lost.Path)
		if path.Op == surface.Await {
			path = path.Parent // f() may have become a Promise, or stopped being one
		}
		breaks := lists.Keep(compare.Log(j.History[from:target+1], path), func(change *compare.Change) bool {
			return change.Severity == drift.Error && (change.Rule != drift.Removed || !j.view(target).Has(change.Path))
		})
		if len(breaks) == 0 {
			return drift.Finding{}
		}
		last := breaks[len(breaks)-1]
		finding := drift.Finding{
			Severity: drift.Warning, Rule: drift.Unfollowed, Member: last.Path.String(), Dating: last.Dating,
			Cause:  "moddrift could not follow " + path.String() + " from here, and " + last.Path.String() + " changed " + last.Dating.String() + ": " + last.Message(),
			Remedy: "Make sure that the mod does not depend on that",
		}
		if others := slices.Compact(lists.Map(breaks[:len(breaks)-1], func(change *compare.Change) string { return change.Path.String() })); len(others) > 0 {
			finding.Further = []string{"Also broken under it: " + drift.List(others, "and")}
		}
		return finding
	})
	finding.At = lost.At
	return finding, finding.Rule != nil
}
