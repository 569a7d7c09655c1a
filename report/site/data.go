package site

import (
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"moddrift/drift"
	"moddrift/report"
	"moddrift/surface"
)

// pageData is all that the page knows. page/data.js has the same types. What
// repeats is stored once, and referred to by its index.
type pageData struct {
	Launch   string    `json:"launch"`
	Releases []release `json:"releases"`
	// Spanning holds what only a diff across several releases reports.
	Spanning []datedChange `json:"spanning"`
	Verdicts []verdict     `json:"verdicts"`
	Members  []member      `json:"members"`
	Lives    [][]run       `json:"lives"`
}

type release struct {
	Version   string `json:"version"`
	Published string `json:"published"`
	// After is set where releases that the history lacks came just before.
	After string `json:"after,omitzero"`
	// Upgrade is the diff from the release before, and Downgrade the diff back to it.
	Upgrade   []change `json:"upgrade"`
	Downgrade []change `json:"downgrade"`
}

type change struct {
	Verdict int `json:"verdict"`
	// Members are the paths that lead to the change, the one that diff prints first.
	Members []int `json:"members"`
}

type datedChange struct {
	At     int    `json:"at"`
	Change change `json:"change"`
}

// A verdict is what diff says of a member.
type verdict struct {
	Rule     string `json:"rule"`
	Severity string `json:"severity"`
	Detail   string `json:"detail,omitzero"`
	Text     string `json:"text"`
}

// A step holds the diffs between two releases, both ways.
type step struct{ upgrade, downgrade []*drift.Change }

func stepBetween(history surface.History, before, after *surface.Release) step {
	return step{drift.Diff(history, before, after), drift.Diff(history, after, before)}
}

func (s step) both() []*drift.Change { return slices.Concat(s.upgrade, s.downgrade) }

func collect(history surface.History) pageData {
	steps := make([]step, len(history))
	inParallel(len(history)-1, func(i int) { steps[i+1] = stepBetween(history, history[i], history[i+1]) })
	spans := longSpans(history)
	index := indexMembers(history, steps, spans)
	data := pageData{Launch: surface.Launch}
	data.Members, data.Lives = index.trace(history)
	for i, m := range data.Members {
		addAliases(history, steps, index.paths[i], data.Lives[m.Life])
	}

	var verdicts pool[verdict]
	encode := func(changes []*drift.Change) []change {
		encoded := make([]change, len(changes))
		for i, c := range changes {
			encoded[i].Verdict = verdicts.add(verdict{c.Rule.ID, c.Severity.String(), report.Plain(c.Detail), report.Plain(report.Describe(c))})
			for _, path := range pathsOf(c) {
				encoded[i].Members = append(encoded[i].Members, index.names.indexes[nameOf(path)])
			}
		}
		return encoded
	}
	for i, r := range history {
		data.Releases = append(data.Releases, release{r.Label(), r.Published, drift.DatingOf(history, i).After, encode(steps[i].upgrade), encode(steps[i].downgrade)})
	}
	spanning := unreported(history, steps, spans)
	for i, encoded := range encode(spanning) {
		data.Spanning = append(data.Spanning, datedChange{madeAt(history, spanning[i]), encoded})
	}
	data.Verdicts = verdicts.values
	return data
}

func pathsOf(c *drift.Change) []*surface.Path { return slices.Concat([]*surface.Path{c.Path}, c.Also) }

func inParallel(count int, do func(i int)) {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range count {
		group.Go(func() error { do(i); return nil })
	}
	_ = group.Wait() // no job returns an error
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
