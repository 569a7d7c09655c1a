package site

import (
	"moddrift/drift"
	"moddrift/drift/compare"
	"moddrift/internal/lists"
	"moddrift/internal/parallel"
	"moddrift/report"
	"moddrift/snapshots/advisories"
	"moddrift/surface"
)

// pageData is all that the page knows. page/data.js has the same types. What
// repeats is stored once, and referred to by its index.
type pageData struct {
	Launch   string    `json:"launch"`
	Releases []release `json:"releases"`
	Verdicts []verdict `json:"verdicts"`
	Members  []member  `json:"members"`
	Lives    [][]run   `json:"lives"`
}

type release struct {
	Version   string `json:"version"`
	Published string `json:"published"`
	// After is set where releases that the history lacks came just before.
	After        string `json:"after,omitzero"`
	IsUnreviewed bool   `json:"isUnreviewed,omitzero"`
	// Additions is the review's few sentences on what is new.
	Additions string `json:"additions,omitzero"`
	// Changes are the advisories, and the diff from the release before. A reviewed release has no rewordings.
	Changes []change `json:"changes"`
}

type change struct {
	Verdict int `json:"verdict"`
	// Members are the paths that lead to the change, the one that diff prints first. An advisory may have none.
	Members []int `json:"members"`
}

// A verdict is what diff says of a member, or an advisory's summary.
type verdict struct {
	Rule     string `json:"rule"`
	Severity string `json:"severity"`
	Text     string `json:"text"`
	Remedy   string `json:"remedy,omitzero"`
	Until    string `json:"until,omitzero"`
}

func collect(history surface.History) pageData {
	diffs := make([][]*compare.Change, len(history))
	parallel.Each(len(history)-1, func(i int) { diffs[i+1] = compare.Diff(history, history[i], history[i+1]) })
	data, index := pageData{Launch: surface.Launch}, indexMembers(history, diffs)
	var verdicts pool[verdict]
	for i, r := range history {
		review, _ := advisories.Of(r.Version)
		entry := release{r.Label(), r.Published, drift.DatingOf(history, i).After, advisories.IsUnreviewed(r.Version), review.Additions, nil}
		for _, a := range review.Advisories {
			said := verdict{drift.BehaviourChanged.ID, a.Severity, a.Summary, a.Remedy, a.Until}
			entry.Changes = append(entry.Changes, change{verdicts.add(said), index.addNamed(history, a.Members())})
		}
		for _, c := range diffs[i] {
			if c.Rule != drift.DocChanged || entry.IsUnreviewed {
				said := verdict{Rule: c.Rule.ID, Severity: c.Severity.String(), Text: c.Predicate(report.Plain, report.Plain)}
				entry.Changes = append(entry.Changes, change{verdicts.add(said), lists.Map(append([]*surface.Path{c.Path}, c.Also...), index.add)})
			}
		}
		data.Releases = append(data.Releases, entry)
	}
	data.Verdicts = verdicts.values
	data.Members, data.Lives = index.trace(history)
	return data
}

// A pool numbers distinct values in the order that they come.
type pool[T comparable] struct {
	values  []T
	indexes map[T]int
}

func (p *pool[T]) add(value T) int {
	if p.indexes == nil {
		p.indexes = map[T]int{}
	}
	if _, isKnown := p.indexes[value]; !isKnown {
		p.indexes[value], p.values = len(p.values), append(p.values, value)
	}
	return p.indexes[value]
}
