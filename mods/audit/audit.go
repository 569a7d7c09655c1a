// Package audit says what a mod can do, and what in it a reviewer should read first.
//
// It runs nothing, and has no analysis of its own. It reads the trace that package
// claudecode keeps, and follows each value that a mod hands over back to where its
// content came in. What each member of the API does is in table.yaml.
package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/internal/files"
	"moddrift/internal/lists"
	"moddrift/internal/workspace"
	"moddrift/mods"
	"moddrift/mods/claudecode"
	"moddrift/mods/flow"
)

// Computed stands in a list for a host, a program, a path or a name that is not literal.
const Computed = "computed"

// A Report is what one mod can do.
type Report struct {
	mods.Footprint
	// Reach is the highest that has a rating, and ReachedBy the call, the ability or the part that sets it.
	Reach     Reach
	ReachedBy Place
	// Unrated are the calls that have no rating, and so may reach further.
	Unrated   []string
	Abilities []Ability
	Spends    []Spending
	// Each of these is sorted, and may hold Computed.
	Hosts, Programs, Paths, Variables []string
	// accesses say what is done with the paths and the variables.
	accesses []access
	Parts    []Part
	Flags    []Flag
	// Gaps say why the answer is partial, other than by a problem.
	Gaps     []Place
	Problems []workspace.Problem
}

// A Place is some words, and where they apply.
type Place struct {
	Text string
	At   files.Position
}

// A Spending is a call that uses up the user's plan or credit.
type Spending struct {
	Call, Trigger string
	At            files.Position
}

// A Reach is how far a mod can affect the world.
type Reach uint8

// The levels.
const (
	Draws Reach = iota
	Reads
	Acts
	Network
)

func (r Reach) String() string { return "L" + string('0'+rune(r)) }

// Meaning describes the level.
func (r Reach) Meaning() string {
	return [...]string{"draws and remembers", "reads", "writes, runs programs or drives Claude", "reaches the network"}[r]
}

// Level is "L0" to "L3", or "unrated" where an unrated call could make it higher.
func (r *Report) Level() string {
	if len(r.Unrated) > 0 && r.Reach < Network {
		return "unrated"
	}
	return r.Reach.String()
}

// IsPartial reports whether the mod may do more than the report says.
func (r *Report) IsPartial() bool { return len(r.Gaps)+len(r.Problems) > 0 }

// Worst is the highest severity among the flags, or zero.
func (r *Report) Worst() drift.Severity {
	if len(r.Flags) == 0 {
		return 0
	}
	return r.Flags[0].Severity
}

// Positions points to each place in the report, for a caller that moves them.
func (r *Report) Positions() []*files.Position {
	places := []*files.Position{&r.ReachedBy.At}
	for i := range r.Abilities {
		places = append(places, &r.Abilities[i].At)
	}
	for i := range r.Spends {
		places = append(places, &r.Spends[i].At)
	}
	for i := range r.Parts {
		places = append(places, &r.Parts[i].At)
	}
	for i := range r.Gaps {
		places = append(places, &r.Gaps[i].At)
	}
	for i := range r.Flags {
		f := &r.Flags[i]
		f.Related = slices.Clone(f.Related) // flags may share them
		places = append(places, &f.At)
		for j := range f.Related {
			places = append(places, &f.Related[j])
		}
	}
	return places
}

// An auditor works out one report.
type auditor struct {
	Report
	trace    *claudecode.Trace
	analysis *mods.Analysis
	// name is the mod's, and options are its userConfig fields.
	name    string
	options map[string]option
	callOf  map[*flow.Value]*claudecode.Call
	texts   map[*flow.Value][]string
	// kept is what the mod puts in files, variables and its store. It lasts from round to round.
	kept []deposit
	round
	// steps counts the work done, against maxSteps.
	steps int
}

// A round is one reading of every call.
type round struct {
	results  map[*claudecode.Call][]origin
	sendings []sending
}

const (
	// maxRounds is how many files in a row a value is followed through.
	maxRounds = 4
	maxSteps  = 3_000_000
)

// Module audits a mod's hooks module. The analysis must have been traced.
func Module(m *mods.Mod, analysis *mods.Analysis) *Report { return audit(m, analysis, nil) }

// Plugin audits the module, and the plugin's other parts too.
func Plugin(m *mods.Mod, analysis *mods.Analysis) *Report {
	parts, problems := readParts(m)
	report := audit(m, analysis, parts)
	for _, problem := range problems {
		if !slices.Contains(report.Problems, problem) {
			report.Problems = append(report.Problems, problem)
		}
	}
	return report
}

func audit(m *mods.Mod, analysis *mods.Analysis, parts []Part) (report *Report) {
	// One mod that trips the audit up must not take the others' reports with it.
	defer func() {
		if reason := recover(); reason != nil {
			report = &Report{Footprint: analysis.Footprint(), Parts: parts, Problems: []workspace.Problem{{Path: m.Path(), Message: fmt.Sprint(flow.ErrFault, ": ", reason)}}}
		}
	}()
	a := &auditor{
		trace: cmp.Or(analysis.Trace, &claudecode.Trace{Trace: &flow.Trace{}}), analysis: analysis, name: m.Name, options: readOptions(m),
		callOf: map[*flow.Value]*claudecode.Call{}, texts: map[*flow.Value][]string{},
	}
	for _, call := range slices.Concat(a.trace.Calls, a.trace.Drawn) {
		a.callOf[call.Result] = call
	}
	// A file may be read above the line that writes it, so the calls are read until nothing more is kept.
	for count, before := 0, -1; count < maxRounds && before < a.keptSize(); count++ {
		before = a.keptSize()
		a.Report, a.round = Report{Footprint: analysis.Footprint(), Parts: parts}, round{results: map[*claudecode.Call][]origin{}}
		a.rateCalls()
		a.readCalls()
		a.readHooks()
		a.runParts()
	}
	a.judgeSendings()
	a.readChanges()
	a.readInputs(m)
	a.readSources()
	a.noteGaps()
	a.Flags, a.Problems = settleFlags(a.Flags, analysis.Ignores), slices.Concat(m.Problems, analysis.Unread())
	a.Hosts, a.Programs, a.Paths, a.Variables = lists.Union(a.Hosts), lists.Union(a.Programs), lists.Union(a.Paths), lists.Union(a.Variables)
	a.Abilities, a.Spends = settleAbilities(a.Abilities), settleSpends(a.Spends)
	return new(a.Report) // a copy, which lets the analysis go
}

func (a *auditor) rateCalls() {
	for _, name := range a.Calls {
		if _, isRated := reachOf(name); !isRated {
			a.Unrated = append(a.Unrated, name)
		}
	}
	for _, call := range a.trace.Calls {
		if reach, isRated := reachOf(call.Name); isRated {
			a.raise(reach, call.Name, call.At)
		}
	}
}

func (a *auditor) raise(reach Reach, by string, at files.Position) {
	if reach > a.Reach {
		a.Reach, a.ReachedBy = reach, Place{by, at}
	}
}

func (a *auditor) gap(at files.Position, text string) { a.Gaps = append(a.Gaps, Place{text, at}) }

func (a *auditor) noteGaps() {
	for _, loss := range a.analysis.Lost {
		a.gap(loss.At, loss.Path.String()+" is not followed from here")
	}
	if a.steps > maxSteps {
		a.gap(files.Position{Source: a.analysis.Sources[0].Source}, "there are too many values to follow them all")
	}
	slices.SortStableFunc(a.Gaps, func(x, y Place) int { return x.At.Compare(y.At) })
	a.Gaps = slices.CompactFunc(a.Gaps, func(x, y Place) bool { return x.At.Start() == y.At.Start() })
}

func settleSpends(spends []Spending) []Spending {
	order := func(x, y Spending) int {
		return cmp.Or(strings.Compare(x.Call, y.Call), strings.Compare(x.Trigger, y.Trigger))
	}
	slices.SortStableFunc(spends, order)
	return slices.CompactFunc(spends, func(x, y Spending) bool { return order(x, y) == 0 })
}
