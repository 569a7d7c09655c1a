package jobs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"moddrift/drift"
	"moddrift/internal/files"
	"moddrift/internal/lists"
	"moddrift/internal/workspace"
	"moddrift/repair"
	"moddrift/surface"
)

// An attempt is a group with some repairs made in memory, and what a check then finds.
type attempt struct {
	*group
	// drafts are by the files' real paths. Through links, one may have several shown paths.
	drafts, byShownPath map[string]*draft
	results             []result
	findings            []drift.Finding
	// resultOf has, for each finding, the index of its result.
	resultOf []int
	problems []workspace.Problem
	// refused says why each repair that was wanted could not be spelled.
	refused map[repairKey]string
}

// A draft is a file, with the edits made to it so far.
type draft struct {
	repair.Draft
	file workspace.File
	// name is its real path.
	name string
	// data is the file as it was read, and present the text that the findings are of.
	data    []byte
	present *files.Source
}

func (d *draft) bytes() ([]byte, error) {
	return files.Spliced(d.data, lists.Map(d.Changes, func(c repair.Change) files.Splice { return c.Splice }))
}

// check checks the group as its drafts have it.
func (a *attempt) check(ctx context.Context) (err error) {
	for _, d := range a.drafts {
		if len(d.Changes) == 0 {
			continue
		}
		data, err := d.bytes()
		if err != nil {
			return err
		}
		d.present = &files.Source{Path: d.Original.Path, Text: d.Text()}
		d.file.SetDraft(data)
		defer d.file.SetDraft(nil)
	}
	a.results, a.problems, err = a.checkAll(ctx)
	a.findings, a.resultOf = nil, nil
	for i, r := range a.results {
		a.findings, a.resultOf = append(a.findings, r.findings...), append(a.resultOf, slices.Repeat([]int{i}, len(r.findings))...)
	}
	return err
}

// draftOf starts a draft of a source's file, if there is none yet.
func (a *attempt) draftOf(source *files.Source) (*draft, error) {
	if d := a.byShownPath[source.Path]; d != nil {
		return d, nil
	}
	file, isKnown := a.files[source.Path]
	if !isKnown {
		return nil, fmt.Errorf("%s is not among the files that were checked", source.Path)
	}
	target, err := file.Real()
	if err == nil && a.drafts[target.Path()] == nil {
		d := &draft{file: file, name: target.Path(), present: &files.Source{Path: source.Path}}
		if d.data, err = file.Bytes(); err == nil {
			d.present.Text, err = files.Decode(d.data)
		}
		if d.Original = d.present; err == nil {
			a.drafts[target.Path()] = d
		}
	}
	if err != nil {
		return nil, err
	}
	a.byShownPath[source.Path] = a.drafts[target.Path()]
	return a.drafts[target.Path()], nil
}

// maxRounds is far above the longest chain of changes to one member.
const maxRounds = 12

// repaired makes the wanted ones of the first repairs, then those that they bring to light, as
// when a method's new argument has since had a field renamed. It fails if the outcome is worse in any way.
func (a *attempt) repaired(ctx context.Context, roots []proposal, wanted map[repairKey]bool) (*attempt, error) {
	next, rootOf := a.fresh(), map[repairKey]int{}
	for i, root := range slices.Backward(roots) {
		rootOf[root.key] = i
	}
	for range maxRounds {
		proposals := lists.Keep(next.proposals(), func(p proposal) bool {
			// A minimum is too low only for the code as its author left it. An edit must not raise it.
			_, isRoot := rootOf[p.key]
			return wanted[p.key] || !isRoot && p.Kind != drift.RaiseEngines
		})
		if !next.make(proposals, rootOf) {
			return next, next.harmSince(a)
		}
		if err := next.check(ctx); err != nil {
			return nil, err
		}
	}
	return nil, errors.New("the edit does not end the finding")
}

// fresh is a copy of an attempt that has made no edit.
func (a *attempt) fresh() *attempt {
	next := *a
	next.drafts, next.byShownPath = map[string]*draft{}, map[string]*draft{}
	for name, d := range a.drafts {
		next.drafts[name] = new(*d)
	}
	return &next
}

// make makes those of some repairs that do not overlap, and reports whether there were any.
func (a *attempt) make(proposals []proposal, rootOf map[repairKey]int) bool {
	type owned struct {
		files.Splice
		owner int
	}
	// The range goes first, since it decides which releases the other edits must work on.
	slices.SortStableFunc(proposals, func(p, q proposal) int {
		if p.Kind == drift.RaiseEngines && q.Kind == drift.RaiseEngines {
			return surface.CompareVersions(q.New, p.New)
		}
		return int(p.Kind) - int(q.Kind)
	})
	speller, chosen, hasRaised := newSpeller(a, proposals), map[*draft][]owned{}, false
	a.refused = map[repairKey]string{}
	for _, p := range proposals {
		if hasRaised && p.Kind != drift.RaiseEngines {
			break
		}
		splices, err := speller.splicesOf(p)
		if err != nil {
			a.refused[p.key] = err.Error()
			continue
		}
		splices = slices.DeleteFunc(splices, func(s splice) bool {
			return slices.ContainsFunc(chosen[s.draft], func(other owned) bool { return other.Splice == s.Splice })
		})
		if slices.ContainsFunc(splices, func(s splice) bool {
			return slices.ContainsFunc(chosen[s.draft], func(other owned) bool { return other.Start < s.End && s.Start < other.End || other.Start == s.Start })
		}) {
			continue // it is proposed again in the next round
		}
		owner, isRoot := rootOf[p.key]
		if !isRoot {
			owner = a.nearestOwner(p.key)
		}
		for _, s := range splices {
			chosen[s.draft] = append(chosen[s.draft], owned{s.Splice, owner})
		}
		hasRaised = p.Kind == drift.RaiseEngines
	}
	for d, splices := range chosen {
		slices.SortFunc(splices, func(a, b owned) int { return cmp.Or(b.Start-a.Start, b.End-a.End) })
		for _, s := range slices.Compact(splices) {
			d.Make(s.Splice, s.owner)
		}
	}
	return len(chosen) > 0
}

// nearestOwner is the repair that most likely brought another to light: the nearest in its file, or else the first.
func (a *attempt) nearestOwner(key repairKey) int {
	var nearest []repair.Change
	for _, d := range a.drafts {
		nearest = append(nearest, d.Changes...)
	}
	distance := func(repair.Change) int { return 0 }
	if d := a.drafts[key.file]; len(d.Changes) > 0 {
		nearest, distance = d.Changes, func(c repair.Change) int { return max(c.Start-key.offset, key.offset-c.End, 0) }
	}
	return slices.MinFunc(nearest, func(x, y repair.Change) int { return cmp.Or(distance(x)-distance(y), x.Owner-y.Owner) }).Owner
}

// harmSince is the first error or warning, on any release, that an earlier attempt did not have. A
// member's new name may bring its advisories and its own deprecation with it, which the edit did not cause.
func (a *attempt) harmSince(earlier *attempt) error {
	for _, problem := range a.problems {
		if !slices.ContainsFunc(earlier.problems, func(old workspace.Problem) bool { return old.Path == problem.Path }) {
			return fmt.Errorf("after the edit, %s could not be checked: %s", problem.Path, problem.Message)
		}
	}
	type harm struct {
		path, member, target string
		rule                 *drift.Rule
		severity             drift.Severity
	}
	harmsOf := func(f drift.Finding) []harm {
		if f.Severity == drift.Notice || f.Severity == drift.Warning && (f.Rule == drift.BehaviourChanged || f.Rule == drift.Deprecated) {
			return nil
		}
		return lists.Map(f.Targets, func(target string) harm { return harm{f.At.Source.Path, f.Member, target, f.Rule, f.Severity} })
	}
	counts := map[harm]int{}
	for _, f := range earlier.findings {
		for _, h := range harmsOf(f) {
			counts[h]++
		}
	}
	for _, f := range a.findings {
		for _, h := range harmsOf(f) {
			if counts[h]--; counts[h] < 0 {
				return fmt.Errorf("the edit would give a new %s on %s: %s", f.Severity, h.target, f.Cause)
			}
		}
	}
	return nil
}
