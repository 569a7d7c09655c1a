package jobs

import (
	"slices"

	"moddrift/drift/judge"
	"moddrift/notes/stated"
	"moddrift/surface"
)

// A prediction is what the analysis expects of a mod on real builds.
type prediction struct {
	// minimum is empty if no release is known to suit the mod.
	minimum, minimumReason string
	// maximum is the last release that its engines admits, if that leaves a later one out.
	maximum string
	// likelyPasses are where to look for a build that passes, the likeliest first.
	likelyPasses []string
	// likelyTurns are the releases on each side of each end of its range.
	likelyTurns []string
	uses        []usedMember
}

type predictor struct {
	judge     *judge.Judge
	published []string
}

func newPredictor(history surface.History, published []string) predictor {
	return predictor{judge.New(history), published}
}

func (p predictor) predict(m analysed) prediction {
	var span judge.Span
	if len(m.Problems) == 0 { // a range from part of a mod would be too wide
		span = p.judge.Range(m.subject(m.Uses, judge.Mod))
	}
	result := prediction{uses: usedMembers(p.judge, m.Uses)}
	result.minimum, result.minimumReason = p.minimum(m, span)
	result.maximum = p.maximum(m)
	for _, statement := range m.statements() {
		if statement.Kind == stated.Tested && !statement.IsSuperseded {
			result.likelyPasses = append(result.likelyPasses, statement.Version)
			break
		}
	}
	if span.Above != nil && span.Max != nil {
		result.likelyPasses = append(result.likelyPasses, span.Max.Version)
		result.likelyTurns = append(result.likelyTurns, span.Max.Version, span.Above.Targets[0])
	}
	if span.Below != nil {
		result.likelyTurns = append(result.likelyTurns, span.Min.Version, span.Below.Targets[0])
	}
	result.likelyPasses = append(result.likelyPasses, publicMinimum(span), result.minimum)
	return result
}

// minimum takes the mod's word, in its engines or else its text, before what range finds.
func (p predictor) minimum(m analysed, span judge.Span) (version, reason string) {
	if m.Engines.IsRange() && !m.Engines.Admits("0.0.1") {
		return p.oldest(m.Engines.Admits), "minimum in engines"
	}
	for _, statement := range m.statements() {
		if statement.Kind == stated.Minimum {
			return p.oldest(func(version string) bool { return surface.CompareVersions(version, statement.Version) >= 0 }), "minimum in " + statement.File.Shown()
		}
	}
	version = publicMinimum(span)
	if span.Min == nil || version != span.Min.Version {
		return version, "first public release"
	}
	return version, "minimum by range"
}

func (p predictor) maximum(m analysed) string {
	if !m.Engines.IsRange() || m.Engines.Admits(p.published[len(p.published)-1]) {
		return ""
	}
	for _, version := range slices.Backward(p.published) {
		if m.Engines.Admits(version) {
			return version
		}
	}
	return ""
}

// publicMinimum leaves out the releases before mods were launched, for which nobody writes one.
func publicMinimum(span judge.Span) string {
	isBeforeLaunch := func(release *surface.Release) bool {
		return release != nil && surface.CompareVersions(release.Version, surface.Launch) < 0
	}
	if span.Min == nil || isBeforeLaunch(span.Min) && !isBeforeLaunch(span.Max) {
		return surface.Launch
	}
	return span.Min.Version
}

func (p predictor) oldest(suits func(version string) bool) string {
	if i := slices.IndexFunc(p.published, suits); i >= 0 {
		return p.published[i]
	}
	return ""
}
