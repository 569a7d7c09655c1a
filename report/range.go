package report

import (
	"cmp"
	"strings"

	"moddrift/drift"
	"moddrift/drift/judge"
	"moddrift/internal/lists"
	"moddrift/internal/workspace"
	"moddrift/jobs"
	"moddrift/surface"
)

// RangeFormats are the formats of range.
var RangeFormats = Formats[*jobs.RangeResult]{"text": rangesText, "json": rangesJSON}

func rangesText(out *Writer, ranges *jobs.RangeResult) error {
	isMany := len(ranges.Mods) > 1 || len(ranges.Mods) == 1 && ranges.IsInstalled
	if isMany {
		out.table(rangeRows(ranges))
		out.line()
		out.common(ranges)
		out.line()
	}
	for _, r := range ranges.Mods {
		if isMany && r.Below == nil && r.Above == nil && r.Lost == 0 && r.Written == "" {
			continue // its row says all
		}
		out.line(out.bold(Plain(rangedName(ranges, r))), ": ", describeSpan(r.Span))
		for _, bound := range []*drift.Finding{r.Below, r.Above} {
			if bound != nil {
				out.line("  not ", bound.Targets[0], ": ", where(bound.At), ": ", Plain(bound.Message()))
				out.excerpt(bound.At, drift.Error)
			}
		}
		if !isMany && r.Min != nil && r.Suited == nil {
			out.line("  its engines range admits none of those releases, so an installed copy is turned off")
		}
		if r.Lost > 0 {
			out.line("  could not follow ", drift.Count(r.Lost, "API value"), ", which moddrift uses lists")
		}
		switch {
		case r.Written == "":
		case r.Previous == nil:
			out.line(`  engines["claude-code"] was not set, and is now "`, Plain(r.Written), `"`)
		case *r.Previous == r.Written:
			out.line(`  engines["claude-code"] stays "`, Plain(r.Written), `"`)
		default:
			out.line(`  engines["claude-code"] was "`, Plain(*r.Previous), `", and is now "`, Plain(r.Written), `"`)
		}
		out.line()
	}
	out.remote(ranges.Remote)
	out.problems(ranges.Problems)
	out.line("Judged ", drift.Count(len(ranges.Mods), "mod"), " on the known releases from ", ranges.Oldest, " to ", ranges.Newest, ".")
	return nil
}

func rangedName(ranges *jobs.RangeResult, r jobs.ModRange) string {
	if r.Path == "." || ranges.IsInstalled {
		return r.Name
	}
	return r.Path
}

func rangeRows(ranges *jobs.RangeResult) [][]string {
	rows := [][]string{{"Mod", "Suits", "Its engines"}}
	for _, r := range ranges.Mods {
		suited, engines := describeRuns(r.Suited), r.Engines
		if r.Fits == nil {
			suited = "not checked"
		}
		if r.Listed != "" && r.Listed != r.Engines {
			engines = strings.TrimPrefix(engines+"; "+r.Listed+" in its marketplace", "; ")
		}
		rows = append(rows, []string{rangedName(ranges, r), suited, cmp.Or(engines, "-")})
	}
	return rows
}

// common says which release to pin.
func (out *Writer) common(ranges *jobs.RangeResult) {
	common, them := ranges.Common, "them all"
	if !isCommonComplete(ranges) {
		them = "the " + drift.Count(common.Mods, "mod") + " that could be checked"
	}
	pin := common.Closest
	switch {
	case common.Mods == 0:
		out.line("No mod could be checked in full, so no release is known to suit them.")
		return
	case pin != nil:
		names := lists.Map(common.Loses, func(r jobs.ModRange) string { return rangedName(ranges, r) })
		out.line(out.bySeverity(drift.Error, "No known release suits "+them+"."), " ", pin.Version, " loses the fewest: ", Plain(strings.Join(names, ", ")), ".")
	default:
		pin = common.Runs[len(common.Runs)-1].Max
		newest := ranges.Newest
		if pin != nil {
			newest = pin.Version
		}
		out.line(out.bold("Releases that suit "+them+": "+describeRuns(common.Runs)+"."), " The newest is ", newest, ".")
	}
	if pin != nil && surface.CompareVersions(pin.Version, surface.Launch) < 0 {
		out.line("That is before ", surface.Launch, ", with which mods became public.")
	}
}

func isCommonComplete(ranges *jobs.RangeResult) bool {
	return len(ranges.Problems)+len(ranges.Remote) == 0
}

func describeSpan(r judge.Span) string {
	switch {
	case r.Min == nil && r.Above == nil:
		return "not checked"
	case r.Min == nil:
		return describeRuns(nil)
	}
	return describeRun(jobs.ReleaseRun{Min: r.Min, Max: r.Max})
}

func describeRuns(runs []jobs.ReleaseRun) string {
	return cmp.Or(strings.Join(lists.Map(runs, describeRun), ", and "), "no known release")
}

func describeRun(r jobs.ReleaseRun) string {
	switch r.Max {
	case nil:
		return r.Min.Version + " or later"
	case r.Min:
		return r.Min.Version + " only"
	}
	return r.Min.Version + " to " + r.Max.Version
}

type jsonReleaseRun struct {
	Min *string `json:"min"`
	Max *string `json:"max"`
}

func releaseRunJSON(run jobs.ReleaseRun) jsonReleaseRun {
	return jsonReleaseRun{versionJSON(run.Min), versionJSON(run.Max)}
}

func versionJSON(release *surface.Release) *string {
	if release == nil {
		return nil
	}
	return &release.Version
}

type jsonCommon struct {
	// Newest is the last of Runs. Its ends are null if there is none.
	Newest     jsonReleaseRun   `json:",embed"`
	Runs       []jsonReleaseRun `json:"runs"`
	Closest    *jsonClosest     `json:"closest,omitzero"`
	IsComplete bool             `json:"complete"`
}

type jsonClosest struct {
	Version string        `json:"version"`
	Loses   []jsonLostMod `json:"loses"`
}

type jsonLostMod struct {
	Path string `json:"path"`
	Name string `json:"name"`
}

func commonJSON(ranges *jobs.RangeResult) jsonCommon {
	common := jsonCommon{Runs: lists.Map(ranges.Common.Runs, releaseRunJSON), IsComplete: isCommonComplete(ranges)}
	if len(common.Runs) > 0 {
		common.Newest = common.Runs[len(common.Runs)-1]
	}
	if closest := ranges.Common.Closest; closest != nil {
		common.Closest = &jsonClosest{closest.Version, lists.Map(ranges.Common.Loses, func(r jobs.ModRange) jsonLostMod { return jsonLostMod{r.Path, r.Name} })}
	}
	return common
}

func rangesJSON(out *Writer, ranges *jobs.RangeResult) error {
	type jsonRange struct {
		Path       string           `json:"path"`
		Name       string           `json:"name"`
		Min        *string          `json:"min"`
		Max        *string          `json:"max"`
		MinSetBy   *jsonFinding     `json:"minSetBy"`
		MaxSetBy   *jsonFinding     `json:"maxSetBy"`
		Written    string           `json:"written,omitzero"`
		Previous   *string          `json:"previous,omitzero"`
		Lost       int              `json:"unfollowed"`
		IsComplete bool             `json:"complete"`
		Suits      []jsonReleaseRun `json:"suits"`
	}
	bound := func(finding *drift.Finding) *jsonFinding {
		if finding == nil {
			return nil
		}
		return new(findingJSON(*finding))
	}
	return writeJSON(out, struct {
		Schema   int                `json:"schema"`
		Oldest   string             `json:"oldest"`
		Newest   string             `json:"newest"`
		Mods     []jsonRange        `json:"mods"`
		Problems []jsonProblem      `json:"problems"`
		Remote   []workspace.Remote `json:"notChecked"`
		Common   jsonCommon         `json:"common"`
	}{schema, ranges.Oldest, ranges.Newest, lists.Map(ranges.Mods, func(r jobs.ModRange) jsonRange {
		return jsonRange{r.Path, r.Name, versionJSON(r.Min), versionJSON(r.Max), bound(r.Below), bound(r.Above), r.Written, r.Previous, r.Lost, len(r.Problems) == 0, lists.Map(r.Suited, releaseRunJSON)}
	}), problemsJSON(ranges.Problems), ranges.Remote, commonJSON(ranges)})
}
