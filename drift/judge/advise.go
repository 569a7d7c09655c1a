package judge

import (
	"cmp"
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/internal/files"
	"moddrift/snapshots/advisories"
	"moddrift/surface"
)

// withAdvice adds the findings of the advisories that came after the scope's From, up to a target.
// A doc meets advisories through its wording, which is not read here.
func (j *Judge) withAdvice(findings []drift.Finding, subject Subject, scope Scope) []drift.Finding {
	if subject.Role == Doc || len(subject.Uses) == 0 || len(scope.Targets) == 0 {
		return findings
	}
	code, faults := j.indexOf(subject), slices.Clip(findings)
	for i, release := range j.History {
		// A file that is named as a build may be a second copy of a release.
		isRepeat := i > 0 && release.Version == j.History[i-1].Version
		if isRepeat || surface.CompareVersions(release.Version, scope.From.Version) <= 0 || targetsWith(scope, release.Version, "") == nil {
			continue
		}
		for _, advisory := range advisories.Affecting(release.Version, code.mayName) {
			targets := targetsWith(scope, release.Version, advisory.Until)
			for _, h := range fewest(code.hitsOf(advisory)) {
				// A notice adds nothing to a line that is already marked as broken.
				isMarked := func(f drift.Finding) bool { return f.Severity > drift.Notice && isOneLine(f.At, h.at) }
				if targets != nil && (h.severity > drift.Notice || !slices.ContainsFunc(faults, isMarked)) {
					findings = append(findings, h.finding(advisory, release.Version, targets))
				}
			}
		}
	}
	slices.SortStableFunc(findings, func(a, b drift.Finding) int { return a.At.Compare(b.At) })
	return findings
}

// targetsWith names the targets that have a change: those from its release on, and before any that undid it.
func targetsWith(scope Scope, release, until string) (labels []string) {
	for _, target := range scope.Targets {
		if surface.CompareVersions(target.Version, release) >= 0 && (until == "" || surface.CompareVersions(target.Version, until) < 0) {
			labels = append(labels, target.Label())
		}
	}
	return labels
}

// A hit is a place that an advisory picks out, and the advisory's name for the member there.
type hit struct {
	at       files.Position
	member   string
	severity drift.Severity
}

func (x *index) hitsOf(advisory advisories.Advisory) (hits []hit) {
	for _, condition := range advisory.Affects {
		if condition.IsForTests() != (x.Role == Test) {
			continue
		}
		severity, _ := drift.ParseSeverity(cmp.Or(condition.Severity, advisory.Severity)) // a test reads every advisory
		if x.Role == Test {
			severity = min(severity, drift.Warning)
		}
		for _, at := range x.imports(condition.Imports) {
			hits = append(hits, hit{at, "import", severity})
		}
		for _, use := range x.meeting(condition) {
			hits = append(hits, hit{use.At, condition.Uses.Member, severity})
		}
	}
	return hits
}

// fewest keeps one of the worst hits for each line or, where all are notices, the first alone.
func fewest(hits []hit) []hit {
	if hits == nil {
		return nil
	}
	slices.SortStableFunc(hits, func(a, b hit) int { return cmp.Or(cmp.Compare(b.severity, a.severity), a.at.Compare(b.at)) })
	worst := hits[0].severity
	if worst == drift.Notice {
		return hits[:1]
	}
	hits = slices.DeleteFunc(hits, func(h hit) bool { return h.severity < worst })
	return slices.CompactFunc(hits, func(a, b hit) bool { return isOneLine(a.at, b.at) })
}

func isOneLine(a, b files.Position) bool { return a.Source == b.Source && a.Line() == b.Line() }

func (h hit) finding(advisory advisories.Advisory, version string, targets []string) drift.Finding {
	return drift.Finding{
		At: h.at, Severity: h.severity, Rule: drift.BehaviourChanged, Member: h.member, Advisory: advisory.ID,
		Dating: drift.Dating{Version: version}, Targets: targets,
		Cause:  "Changed in " + version + ": " + strings.TrimSuffix(advisory.Summary, "."),
		Effect: drift.Differs, Remedy: strings.TrimSuffix(advisory.Remedy, "."),
	}
}

// Earliest is the first release, from a given one on, that has all the members which a mod needs.
// The mod was written no earlier, so its author has seen what changed up to there.
func (j *Judge) Earliest(subject Subject, from *surface.Release) *surface.Release {
	trial, earliest := j.trialOf(subject), slices.Index(j.History, from)
	for i, c := range j.claimsOf(subject.Uses, earliest) {
		// Judging on the latest bound so far spares most uses a look at every release.
		if c.on(earliest).outcome != drift.Misfits || c.nearestFit(earliest) < earliest {
			continue
		}
		if f, isFault := trial.assess(subject.Uses[i], c, earliest); isFault && f.severity == drift.Error {
			earliest = f.fit
		}
	}
	return j.History[earliest]
}
