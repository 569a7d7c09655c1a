package jobs

import (
	"cmp"
	"slices"
	"strings"

	"moddrift/surface"
)

// Coverage is what the docs leave out of one release.
type Coverage struct {
	Target string `json:"target"`
	// Total counts its events and methods.
	Total int `json:"total"`
	// Missing is newest first.
	Missing []Gap `json:"missing"`
}

// A Gap is an event or a method that no doc mentions.
type Gap struct {
	Member string `json:"member"`
	// Version added it, or is the oldest known release.
	Version  string `json:"version"`
	IsOldest bool   `json:"orEarlier,omitzero"`
}

// coverage lists the newest target's events and methods that no doc mentions. A
// $ call and the event that it raises for itself count as one.
func (c *checker) coverage(results []result) *Coverage {
	mentioned := map[string]bool{}
	for _, r := range results {
		for _, key := range r.mentioned {
			mentioned[key.Name] = true
		}
	}
	history, last := c.judge.History, c.newestTarget()
	target := history[last]
	isOwnEvent := func(name string) bool {
		event := target.Get(surface.Key{Section: surface.Events, Name: name})
		return event != nil && event.Answers && target.Get(surface.Key{Section: surface.Methods, Name: "$." + name}) != nil
	}
	coverage := &Coverage{Target: target.Label()}
	for _, section := range []surface.Section{surface.Events, surface.Methods} {
		for _, name := range target.Names(section) {
			if isOwnEvent(name) {
				continue
			}
			coverage.Total++
			if event := strings.TrimPrefix(name, "$."); mentioned[name] || isOwnEvent(event) && mentioned[event] {
				continue
			}
			first := last
			for first > 0 && history[first-1].Get(surface.Key{Section: section, Name: name}) != nil {
				first--
			}
			coverage.Missing = append(coverage.Missing, Gap{Member: name, Version: history[first].Label(), IsOldest: first == 0})
		}
	}
	slices.SortFunc(coverage.Missing, func(a, b Gap) int {
		return cmp.Or(surface.CompareVersions(b.Version, a.Version), strings.Compare(a.Member, b.Member))
	})
	return coverage
}

// newestTarget is an index into the judge's history.
func (c *checker) newestTarget() int {
	last := len(c.judge.History) - 1
	for !slices.Contains(c.targets, c.judge.History[last]) {
		last--
	}
	return last
}
