package jobs

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"moddrift/drift"
	"moddrift/drift/judge"
	"moddrift/internal/workspace"
	"moddrift/mods"
	"moddrift/releases"
	"moddrift/surface"
)

// A RangeRequest says which mods to find the range of, and what to do with it.
type RangeRequest struct {
	Places
	// Writes narrows each manifest's range to the minimum, and WritesUpper to the maximum too.
	Writes, WritesUpper bool
}

// A RangeResult is what Range found. A mod that no release fits is an error, and so
// are installed mods that no one release suits, since they must run together.
type RangeResult struct {
	Outcome
	// Oldest and Newest are the ends of the history that was searched.
	Oldest, Newest string
	Mods           []ModRange
	Common         Common
	// Remote are a marketplace's plugins that are not here to judge.
	Remote      []workspace.Remote
	IsInstalled bool
}

// A ModRange is the releases on which no break was found in one mod.
type ModRange struct {
	ModInfo
	judge.Span
	// Written is the engines range that was left in the manifest, and Previous the one before, or nil.
	Written  string
	Previous *string
	Lost     int
	// Engines and Listed are the ranges in its manifest and in its marketplace's entry, or empty.
	Engines, Listed string
	// Suited are the runs of releases on which it has no error, and which those ranges admit.
	Suited []ReleaseRun
	// suits has the same by release. It is nil for a mod that was not checked in full.
	suits []bool
}

// Range finds each mod's minimum and maximum release.
func Range(ctx context.Context, catalog *releases.Catalog, request RangeRequest) (*RangeResult, error) {
	if request.Writes && request.IsInstalled {
		return nil, errors.New("--write does not change installed plugins: run it in the mod's own folder")
	}
	// "Or later" is about the newest release, so it must be known.
	newest, err := catalog.Default(ctx)
	history := catalog.History()
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil:
		catalog.Warn("could not learn which release is the newest, so ranges end at " + history.Newest().Version)
	case history.Find(newest.Version) == nil && newest.Version != "":
		history = history.With(newest.Release)
	}
	j, result := judge.New(history), &RangeResult{Oldest: history[0].Version, Newest: history.Newest().Version, IsInstalled: request.IsInstalled}
	w, err := request.find()
	if err != nil {
		return nil, err
	}
	defer w.Close()
	result.Mods, result.Problems, err = forModsIn(ctx, w, false, func(m analysed) ModRange {
		r := ModRange{ModInfo: m.info(), Lost: len(m.Lost)}
		if len(m.Problems) == 0 { // a range from part of a mod would be too wide
			r.Span = j.Range(m.subject(m.Uses, judge.Mod))
		}
		if request.Writes && r.Min != nil {
			r.write(m.Mod, request.WritesUpper)
		}
		r.holdToEngines(m.Mod, history)
		return r
	})
	result.Common, result.Remote = commonTo(result.Mods, history), w.Remote
	if slices.ContainsFunc(result.Mods, func(r ModRange) bool { return r.Min == nil }) || request.IsInstalled && result.Common.Closest != nil {
		result.Worst = drift.Error
	}
	return result, err
}

func (r *ModRange) holdToEngines(m *mods.Mod, history surface.History) {
	if m.Engines.IsRange() {
		r.Engines = m.Engines.Text
	}
	if m.Listed.IsRange() {
		r.Listed = m.Listed.Text
	}
	r.Engines = cmp.Or(r.Written, r.Engines)
	for i, fits := range r.Fits {
		version := history[i].Version
		isWrittenOut := r.Written != "" && surface.CompareVersions(version, r.Min.Version) < 0
		r.suits = append(r.suits, fits && m.Admits(version) && !isWrittenOut)
	}
	if r.suits != nil {
		r.Suited = runsOf(r.suits, history)
	}
}

func (r *ModRange) write(m *mods.Mod, withMaximum bool) {
	maximum := ""
	if withMaximum && r.Max != nil {
		maximum = r.Max.Version
	}
	if m.Engines.IsRange() {
		r.Previous = &m.Engines.Text
	}
	var err error
	if r.Written, err = m.NarrowEngines(r.Min.Version, maximum); err != nil {
		r.Written, r.Problems = "", append(r.Problems, workspace.Problem{Path: m.Path(), Message: err.Error()})
	}
}
