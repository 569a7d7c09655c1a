package judge

import (
	"slices"

	"moddrift/drift"
	"moddrift/internal/files"
	"moddrift/internal/lists"
	"moddrift/internal/parallel"
	"moddrift/surface"
)

// A Subject is a mod, its tests, or a doc.
type Subject struct {
	Uses []*surface.Use
	// Forms are what some release may refuse to load.
	Forms []surface.Form
	// Lost are the places from which a value of the API could not be followed.
	Lost []surface.Loss
	// Imports are the paths by which the mod's TypeScript imports code, with their quotes.
	Imports []files.Position
	// Provided are the nouns and methods that plugins add, named without "$.".
	Provided []string
	Role     Role
	// Ignores keep the errors that they accept from bounding a range.
	Ignores []drift.Ignore
}

// A Role decides how hard a subject is judged.
type Role uint8

// The roles.
const (
	Mod Role = iota
	// Test files do not ship, so they get warnings at most.
	Test
	// Doc is silent on names that no release has, which are mostly not about Claude Code.
	Doc
)

// A Scope says which releases of the history to check against.
type Scope struct {
	// From is the release that the author last saw.
	From    *surface.Release
	Targets []*surface.Release
	// Promised releases are checked for what does not work, but give no notices.
	Promised []*surface.Release
	// Admitted are the releases in the mod's engines range, if it has one.
	Admitted []*surface.Release
}

// Check returns the subject's findings, in order of position.
func (j *Judge) Check(subject Subject, scope Scope) []drift.Finding {
	var releases []int
	for i, release := range j.History {
		if slices.Contains(scope.Targets, release) || slices.Contains(scope.Promised, release) {
			releases = append(releases, i)
		}
	}
	var faults []fault
	trial := j.trialOf(subject)
	collected, from := collector{index: map[findingKey]int{}}, slices.Index(j.History, scope.From)
	for i, c := range j.claimsOf(subject.Uses, len(releases) > 2) {
		if notice, isDead := trial.deadFallback(subject.Uses[i], c, scope.Admitted); isDead {
			for _, target := range scope.Targets {
				collected.add(notice, target.Label())
			}
		}
		for _, target := range releases {
			if f, isFault := trial.assess(subject.Uses[i], c, target); isFault {
				faults = append(faults, f)
			} else if slices.Contains(scope.Targets, j.History[target]) {
				for _, notice := range j.noticesOn(subject.Uses[i], c, from, target) {
					collected.add(notice, j.History[target].Label())
				}
			}
		}
	}
	faults, refusals := withoutOverlap(withoutEchoes(faults), j.refusals(subject.Forms, releases))
	for _, r := range refusals {
		collected.add(j.findingOfRefusal(r), j.History[r.target].Label())
	}
	for i, finding := range trial.findingsOf(faults) {
		collected.add(finding, j.History[faults[i].target].Label())
	}
	for _, lost := range subject.Lost {
		for _, target := range scope.Targets {
			if finding, matters := j.lossFinding(lost, from, slices.Index(j.History, target)); matters {
				collected.add(finding, target.Label())
			}
		}
	}
	slices.SortStableFunc(collected.findings, func(a, b drift.Finding) int { return a.At.Compare(b.At) })
	return j.withAdvice(oneNoticePerMember(collected.findings), subject, scope)
}

// claimsOf can also work out, on every core, the verdicts on all releases.
func (j *Judge) claimsOf(uses []*surface.Use, needsAll bool) []*claim {
	claims := lists.Map(uses, j.claimOf)
	if needsAll {
		parallel.Each(len(claims), func(i int) { claims[i].onAll() })
	}
	return claims
}

type findingKey struct {
	at      files.Position
	rule    *drift.Rule
	version string
}

// A collector makes one finding of the same fault on several targets, or
// reached by several paths.
type collector struct {
	findings []drift.Finding
	index    map[findingKey]int
}

func (c *collector) add(finding drift.Finding, target string) {
	key := findingKey{finding.At.Start(), finding.Rule, finding.Version}
	if finding.Rule == drift.NeverFits || finding.Rule == drift.UnknownMember || finding.Rule == drift.UnknownNoun {
		key.version = "" // no release made these so, and their version is just the first target
	}
	i, isKnown := c.index[key]
	if !isKnown {
		i, c.index[key] = len(c.findings), len(c.findings)
		c.findings = append(c.findings, finding)
	}
	if finding.Severity > c.findings[i].Severity {
		finding.Targets = c.findings[i].Targets
		c.findings[i] = finding
	}
	if !slices.Contains(c.findings[i].Targets, target) {
		c.findings[i].Targets = append(c.findings[i].Targets, target)
	}
}

// oneNoticePerMember also drops the notices on a member with an error, which says more.
// Rewordings are counted apart, so that one which reports leave out hides nothing.
func oneNoticePerMember(findings []drift.Finding) []drift.Finding {
	type topic struct {
		member                  string
		isRewording, isReviewed bool
	}
	hasError, seen := map[string]bool{}, map[topic]bool{}
	for _, f := range findings {
		hasError[f.Member] = hasError[f.Member] || f.Severity == drift.Error
	}
	return slices.DeleteFunc(findings, func(f drift.Finding) bool {
		if f.Severity != drift.Notice {
			return false
		}
		about := topic{f.Member, f.Comment != nil, f.IsReviewedRewording()}
		isRepeat := hasError[f.Member] || seen[about]
		seen[about] = true
		return isRepeat
	})
}
