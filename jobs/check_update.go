package jobs

import (
	"context"
	"slices"

	"moddrift/drift"
	"moddrift/drift/judge"
	"moddrift/internal/lists"
	"moddrift/releases"
	"moddrift/releases/builds"
	"moddrift/surface"
)

// An Update is what going to one target does to an installed mod.
type Update struct {
	To string `json:"to"`
	// Before is empty where the installed release is not known.
	Before State  `json:"before,omitzero"`
	After  State  `json:"after"`
	Change Change `json:"change"`
}

// A State is how a mod fares on one release.
type State string

// The states.
const (
	Runs   State = "runs"
	Broken State = "broken"
	// Off is for an installed copy that its engines range keeps from loading.
	Off State = "off"
	// Unchecked is for a mod with no error in the part that could be read.
	Unchecked State = "not-checked"
)

// A Change sums up an update of one mod.
type Change string

// The changes.
const (
	Breaks        Change = "breaks"
	AlreadyBroken Change = "already-broken"
	BreaksFurther Change = "breaks-further"
	Fixed         Change = "fixed"
	TurnedOff     Change = "turned-off"
	AlreadyOff    Change = "already-off"
	TurnedOn      Change = "turned-on"
	// BehavesDifferently is for code that an advisory picks out, and MayDiffer for an advisory's notice.
	BehavesDifferently Change = "behaviour-changed"
	MayDiffer          Change = "behaviour-may-differ"
	NewWarnings        Change = "new-warnings"
	NotChecked         Change = "not-checked"
	NoChange           Change = "none"
)

// countFromInstalled makes the installed release the one that an update starts from.
func (c *checker) countFromInstalled(ctx context.Context, catalog *releases.Catalog) {
	name := "installed"
	if version, _ := builds.InstalledVersion(); catalog.History().Find(version) != nil {
		name = version // which spares reading the executable
	}
	build, err := catalog.Resolve(ctx, name)
	if err != nil {
		catalog.Warn("cannot tell what the update changes, only what breaks after it: " + err.Error() + ". Name the release that you run with --from")
		return
	}
	c.namedFrom, c.fromBuild = build.Release, build
}

// updatesOf compares an installed mod before and after, for each target.
func (c *checker) updatesOf(m analysed, from *surface.Release) []Update {
	on := func(release *surface.Release) (State, []drift.Finding) {
		findings := c.judge.Check(m.subject(m.Uses, judge.Mod), judge.Scope{From: from, Targets: []*surface.Release{release}})
		findings, _ = drift.Accept(findings, m.Ignores, nil)
		switch {
		case m.IsOffOn(release.Version):
			return Off, findings
		case drift.TallyOf(findings).Errors > 0:
			return Broken, findings
		case len(m.Problems) > 0:
			return Unchecked, findings
		}
		return Runs, findings
	}
	var before State
	var known []drift.Finding
	if c.namedFrom != nil {
		before, known = on(c.namedFrom)
	}
	return lists.Map(c.targets, func(target *surface.Release) Update {
		after, findings := on(target)
		added := lists.Keep(findings, func(f drift.Finding) bool {
			return !slices.ContainsFunc(known, func(old drift.Finding) bool { return old.At.Start() == f.At.Start() && old.Severity >= f.Severity })
		})
		advised := lists.Keep(findings, func(f drift.Finding) bool { return f.Rule == drift.BehaviourChanged })
		return Update{target.Label(), before, after, changeOf(before, after, drift.TallyOf(added), drift.TallyOf(advised))}
	})
}

// changeOf takes the findings that the update adds, and those that come from advisories.
func changeOf(before, after State, added, advised drift.Tally) Change {
	switch {
	case after == Off && before == Off:
		return AlreadyOff
	case after == Off:
		return TurnedOff
	case after == Broken && before != Broken:
		return Breaks
	case after == Broken && added.Errors > 0:
		return BreaksFurther
	case after == Broken:
		return AlreadyBroken
	case after == Unchecked:
		return NotChecked
	case before == Broken:
		return Fixed
	case before == Off:
		return TurnedOn
	case advised.Warnings > 0:
		return BehavesDifferently
	case added.Warnings > 0:
		return NewWarnings
	case advised.Notices > 0:
		return MayDiffer
	}
	return NoChange
}
