package judge

import (
	"slices"

	"moddrift/drift"
	"moddrift/internal/files"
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
	// OwnReads lists where the mod reads its own objects. It may be nil.
	OwnReads func() []surface.OwnRead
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
	m := &mender{trial: trial, Scope: scope}
	collected, from := collector{index: map[findingKey]int{}}, slices.Index(j.History, scope.From)
	for i, c := range j.claimsOf(subject.Uses, releases...) {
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
					notice.Repairs = m.mendDeprecated(subject.Uses[i], notice, target)
					collected.add(notice, j.History[target].Label())
				}
			}
		}
	}
	faults, refusals := withoutOverlap(withoutEchoes(faults), j.refusals(subject.Forms, releases))
	for _, r := range refusals {
		finding := j.findingOfRefusal(r)
		finding.Repairs = m.mendRefusal(r, finding)
		collected.add(finding, j.History[r.target].Label())
	}
	for i, finding := range trial.findingsOf(faults) {
		if j.PlansRepairs && collected.wouldKeep(finding) {
			finding.Repairs = m.mend(faults[i], finding)
		}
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

// claimsOf also works out, on any idle cores, the verdicts on some releases.
func (j *Judge) claimsOf(uses []*surface.Use, releases ...int) []*claim {
	return parallel.Map(uses, func(use *surface.Use) *claim {
		c := j.claimOf(use)
		if len(releases) > 2 {
			c.onAll()
		} else if len(releases) > 0 {
			c.on(releases[len(releases)-1])
		}
		return c
	})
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

func keyOf(finding drift.Finding) findingKey {
	key := findingKey{finding.At.Start(), finding.Rule, finding.Version}
	if finding.Rule == drift.NeverFits || finding.Rule == drift.UnknownMember || finding.Rule == drift.UnknownNoun {
		key.version = "" // no release made these so, and their version is just the first target
	}
	return key
}

func (c *collector) wouldKeep(finding drift.Finding) bool {
	i, isKnown := c.index[keyOf(finding)]
	return !isKnown || finding.Severity > c.findings[i].Severity
}

func (c *collector) add(finding drift.Finding, target string) {
	key := keyOf(finding)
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
	hasError, seen, spare := map[string]bool{}, map[topic]bool{}, map[string][]drift.Repair{}
	for _, f := range findings {
		hasError[f.Member] = hasError[f.Member] || f.Severity == drift.Error
	}
	kept := findings[:0]
	for _, f := range findings {
		if f.Severity != drift.Notice {
			kept = append(kept, f)
			continue
		}
		about := topic{f.Member, f.Comment != nil, f.IsReviewedRewording()}
		if !hasError[f.Member] && !seen[about] {
			kept = append(kept, f)
		} else if f.Repairs != nil {
			spare[f.Member] = append(spare[f.Member], f.Repairs...)
		}
		seen[about] = true
	}
	// The finding that speaks for the notices mends their places too.
	for i, f := range kept {
		if repairs := spare[f.Member]; repairs != nil && f.Comment == nil {
			kept[i].Repairs, spare[f.Member] = slices.Concat(f.Repairs, repairs), nil
		}
	}
	return kept
}
