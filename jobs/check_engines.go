package jobs

import (
	"moddrift/drift"
	"moddrift/mods"
	"moddrift/surface"
)

// enginesFindings are about the ranges in a mod's manifest and in its marketplace's entry.
func (c *checker) enginesFindings(m analysed) (findings []drift.Finding) {
	for _, engines := range []*mods.Engines{m.Engines, m.Listed} {
		if engines == nil {
			continue
		}
		f := drift.Finding{At: engines.At, Severity: drift.Warning, Member: `engines["claude-code"]`}
		if !engines.IsRange() {
			f.Rule, f.Targets = drift.EnginesIgnored, c.labels
			f.Effect, f.Cause = drift.Ignored, "Claude Code ignores this and loads the mod on every release, because "+engines.WhyIgnored
			findings = append(findings, f)
		}
		for _, target := range c.targets {
			if !engines.Admits(target.Version) {
				findings = append(findings, c.outsideEngines(f, m, engines == m.Listed, target))
			}
		}
	}
	return findings
}

func (c *checker) outsideEngines(f drift.Finding, m analysed, isInEntry bool, target *surface.Release) drift.Finding {
	f.Rule, f.Version, f.Targets = drift.OutsideEngines, target.Label(), []string{target.Label()}
	f.Cause, f.Remedy = target.Label()+" is outside this range, ", "See what moddrift range allows"
	switch {
	case !mods.EnforcesEngines(target.Version):
		f.Cause += "but it ignores engines and loads the mod all the same"
	case m.Install != nil && !m.Install.IsCopy:
		f.Cause += "but it loads the mod all the same, since that is read from a local folder"
	case isInEntry:
		f.Cause += "so it will not install or update a copy from this marketplace. One that is installed already still loads"
	case m.Install == nil:
		f.Cause += "so it turns an installed copy off. It still loads the mod from a local folder, and what breaks then is given as notices"
	case c.namedFrom != nil && m.IsOffOn(c.namedFrom.Version):
		f.Cause += "so it leaves the mod off, as " + c.namedFrom.Label() + " does"
	default:
		f.Cause += "so it turns the mod off"
		f.Severity, f.Effect, f.Remedy = drift.Error, drift.ModuleRefused, "Update the mod first, or see which release to pin with moddrift range --installed"
	}
	return f
}
