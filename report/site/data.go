package site

import (
	"moddrift/drift"
	"moddrift/drift/compare"
	"moddrift/internal/lists"
	"moddrift/internal/parallel"
	"moddrift/report"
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
	After string `json:"after,omitzero"`
	// Changes are the diff from the release before.
	Changes []change `json:"changes"`
}

type change struct {
	Verdict int `json:"verdict"`
	// Members are the paths that lead to the change, the one that diff prints first.
	Members []int `json:"members"`
}

// A verdict is what diff says of a member.
type verdict struct {
	Rule     string `json:"rule"`
	Severity string `json:"severity"`
	Text     string `json:"text"`
}

func collect(history surface.History) pageData {
	diffs := make([][]*compare.Change, len(history))
	parallel.Each(len(history)-1, func(i int) { diffs[i+1] = compare.Diff(history, history[i], history[i+1]) })
	data, index := pageData{Launch: surface.Launch}, indexMembers(history, diffs)
	var verdicts pool[verdict]
	for i, r := range history {
		changes := lists.Map(diffs[i], func(c *compare.Change) change {
			return change{verdicts.add(verdict{c.Rule.ID, c.Severity.String(), report.Plain(c.Message())}), lists.Map(append([]*surface.Path{c.Path}, c.Also...), index.add)}
		})
		data.Releases = append(data.Releases, release{r.Label(), r.Published, drift.DatingOf(history, i).After, changes})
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
