package judge

import (
	"slices"

	"moddrift/drift"
	"moddrift/internal/files"
	"moddrift/internal/lists"
	"moddrift/surface"
)

// This file makes one finding of the faults that one edit would mend.

// withoutEchoes keeps one fault for a rename or a misspelling. { id: 'dusk' } both has
// a field that is not known and lacks one that is, and the place to edit is the name.
func withoutEchoes(faults []fault) []fault {
	type object struct {
		at     files.Position
		target int
	}
	lacking, isNamed := map[object]fault{}, map[object]bool{}
	for _, f := range faults {
		if f.Action == surface.Build {
			lacking[object{f.use.Object, f.target}] = f
		}
	}
	for i, f := range faults {
		if at := (object{f.use.Object, f.target}); f.Action == surface.Write && lacking[at].claim != nil {
			faults[i].lacking, faults[i].severity, isNamed[at] = lacking[at].claim, max(f.severity, lacking[at].severity), true
		}
	}
	return slices.DeleteFunc(faults, func(f fault) bool { return f.Action == surface.Build && isNamed[object{f.use.Object, f.target}] })
}

// findingsOf makes one finding of all that the result of one call breaks:
//
//	const now = $.clock.now()
//	started = now; took = now - before
func (t *trial) findingsOf(faults []fault) []drift.Finding {
	type cause struct {
		call   files.Position
		target int
	}
	findings, byCause := lists.Map(faults, t.findingOf), map[cause][]int{}
	for i, f := range faults {
		if t.Role != Doc && f.severity > drift.Notice && f.use.Origin.Source != nil && t.isOfWholeResult(f) &&
			!slices.ContainsFunc(t.Ignores, func(ignore drift.Ignore) bool { return ignore.Accepts(findings[i]) }) {
			byCause[cause{f.use.Origin, f.target}] = append(byCause[cause{f.use.Origin, f.target}], i)
		}
	}
	for cause, indexes := range byCause {
		places := lists.Map(indexes, func(i int) files.Position { return findings[i].At })
		slices.SortFunc(places, files.Position.Compare)
		if places = slices.CompactFunc(places, func(a, b files.Position) bool { return a.Start() == b.Start() }); len(places) < 2 {
			continue
		}
		// A missing await goes at the call. Anything else is shown where it first throws, or else first goes wrong.
		weight := func(i int) int {
			if faults[i].Action == surface.Read {
				return 2*int(faults[i].severity) + 1
			}
			return 2 * int(faults[i].severity)
		}
		whole := findings[slices.MaxFunc(indexes, func(a, b int) int { return weight(a) - weight(b) })]
		if whole.Remedy == awaitIt {
			whole.At, whole.Origin = cause.call, files.Position{}
			whole.Effect, whole.Consequence = drift.WrongValue, drift.Count(len(places), "use")+" of it throw or give a wrong value"
		}
		whole.Related = lists.Keep(places, func(at files.Position) bool { return at.Start() != whole.At.Start() })
		for _, i := range indexes {
			findings[i] = whole // the collector keeps one
		}
	}
	return findings
}

// isOfWholeResult reports whether a fault comes of what kind of value a call gives, and not of one field of it.
func (t *trial) isOfWholeResult(f fault) bool {
	value := f.Path
	switch {
	case f.Value.From != nil:
		value = f.Value.From
	case f.Action == surface.Read && f.Path.Op == surface.Field:
		value = f.Path.Parent
	}
	if value = value.Unnarrowed(); value.Op == surface.Await {
		return f.rule == drift.KindChanged && value.Parent.Unnarrowed().Op == surface.Call
	}
	return value.Op == surface.Call && (f.rule == drift.KindChanged || t.view(f.target).Resolve(value).Arms.Has(surface.Promise))
}
