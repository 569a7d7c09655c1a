package jobs

import (
	"slices"

	"moddrift/internal/lists"
	"moddrift/surface"
)

// Common says which releases suit several mods at once. A release suits a mod that has no
// error on it, and whose ranges admit it, in its manifest and in its marketplace's entry.
type Common struct {
	// Runs are the unbroken runs of releases that suit them all, oldest first.
	Runs []ReleaseRun
	// Where there is none, Closest is the newest of the releases that lose the fewest mods, and Loses are those.
	Closest *surface.Release
	Loses   []ModRange
	// Mods counts those that were checked in full. The others have no say.
	Mods int
}

// A ReleaseRun is the releases from one to another. Max is nil if the run reaches the newest.
type ReleaseRun struct{ Min, Max *surface.Release }

func commonTo(all []ModRange, history surface.History) Common {
	checked := lists.Keep(all, func(r ModRange) bool { return r.suits != nil })
	common := Common{Mods: len(checked)}
	if len(checked) == 0 {
		return common
	}
	losses := make([]int, len(history))
	for _, r := range checked {
		for i, suits := range r.suits {
			if !suits {
				losses[i]++
			}
		}
	}
	if common.Runs = runsOf(lists.Map(losses, func(lost int) bool { return lost == 0 }), history); common.Runs != nil {
		return common
	}
	fewest := slices.Min(losses)
	closest := history.Nearest(len(history), func(i int) bool { return losses[i] == fewest })
	common.Closest, common.Loses = history[closest], lists.Keep(checked, func(r ModRange) bool { return !r.suits[closest] })
	return common
}

func runsOf(suits []bool, history surface.History) (runs []ReleaseRun) {
	for i, release := range history {
		switch isInRun := i > 0 && suits[i-1]; {
		case suits[i] && !isInRun:
			runs = append(runs, ReleaseRun{Min: release})
		case !suits[i] && isInRun:
			runs[len(runs)-1].Max = history[i-1]
		}
	}
	return runs
}
