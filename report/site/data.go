package site

import (
	"strings"

	"moddrift/drift"
	"moddrift/drift/compare"
	"moddrift/drift/reference"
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
	Lines    []line    `json:"lines"`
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
	// Replacement is the member that the verdict's text names as such.
	Replacement *int `json:"replacement,omitzero"`
}

// A verdict is what diff says of a member, or an advisory's summary.
type verdict struct {
	Rule     string `json:"rule"`
	Severity string `json:"severity"`
	Text     string `json:"text"`
	Remedy   string `json:"remedy,omitzero"`
	Until    string `json:"until,omitzero"`
	// Names is the word in the text that is a replacement's name.
	Names string `json:"names,omitzero"`
}

func collect(history surface.History) pageData {
	diffs := make([][]*compare.Change, len(history))
	reviews := make([]advisories.Review, len(history))
	parallel.Each(len(history), func(i int) {
		if reviews[i], _ = advisories.Of(history[i].Version); i > 0 {
			diffs[i] = compare.Diff(history, history[i-1], history[i])
		}
	})
	data, index := pageData{Launch: surface.Launch}, indexMembers(history, diffs)
	var verdicts pool[verdict]
	for i, r := range history {
		review := reviews[i]
		entry := release{r.Label(), r.Published, drift.DatingOf(history, i).After, advisories.IsUnreviewed(r.Version), review.Additions, nil}
		for _, a := range review.Advisories {
			said := verdict{drift.BehaviourChanged.ID, a.Severity, a.Summary, a.Remedy, a.Until, ""}
			entry.Changes = append(entry.Changes, change{verdicts.add(said), index.addNamed(history, a.Members()), nil})
		}
		for _, c := range diffs[i] {
			if c.Rule != drift.DocChanged || entry.IsUnreviewed {
				said := verdict{Rule: c.Rule.ID, Severity: c.Severity.String(), Text: c.Predicate(report.Plain, report.Plain)}
				listed := change{Members: lists.Map(append([]*surface.Path{c.Path}, c.Also...), index.add)}
				if c.Replacement != "" {
					if path := reference.ReplacementOf(r, c.Path, c.Replacement); path != nil {
						said.Names, _, _ = strings.Cut(report.Plain(c.Replacement), ", ")
						listed.Replacement = new(index.add(path))
					}
				}
				listed.Verdict = verdicts.add(said)
				entry.Changes = append(entry.Changes, listed)
			}
		}
		data.Releases = append(data.Releases, entry)
	}
	data.Verdicts = verdicts.values
	data.Lines = index.addArticles(history)
	data.Lives = index.trace(history)
	index.addReplacements(history, data.Lives)
	data.Members = index.members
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
