package notes

import (
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/drift/judge"
	"moddrift/notes/claims"
	"moddrift/notes/mentions"
	"moddrift/surface"
)

// Findings judges the doc, which its author last saw on a release. A name or a claim is stale
// where it held on some release and not on a target, unless the doc tells it as history.
func (d *Doc) Findings(from *surface.Release) []drift.Finding {
	if d.read.Relevance == mentions.Unrelated {
		return nil
	}
	c := d.checker
	findings := slices.Concat(d.judgeNames(from), d.judgeUnknown())
	isUndated := len(d.Statements) == 0 && d.OnlyVersion.Source == nil && from.Version == surface.Launch
	read, mistakes := c.reader.Read(d.read, slices.Index(c.History, from), isUndated)
	for _, claim := range read {
		if finding, isStale := d.judgeClaim(claim); isStale {
			findings = append(findings, finding)
		}
	}
	for _, mistake := range mistakes {
		f := mistake.Finding
		f.At, f.Severity, f.Targets = d.read.Position(mistake.At), drift.Warning, c.labels
		findings = append(findings, f)
	}
	return oncePerLine(findings)
}

// judgeNames has the mentions judged as a mod's uses are.
func (d *Doc) judgeNames(from *surface.Release) (findings []drift.Finding) {
	c, all := d.checker, d.read.Mentions
	subject := judge.Subject{Role: judge.Doc, Forms: d.read.Forms, Uses: make([]*surface.Use, 0, len(all))}
	for _, m := range all {
		if !m.IsDoubtful {
			subject.Uses = append(subject.Uses, m.Use)
		}
	}
	if len(subject.Uses)+len(subject.Forms) == 0 {
		return nil
	}
	judged := c.Check(subject, judge.Scope{From: from, Targets: c.Targets})
	if len(judged) == 0 {
		return nil
	}
	offsetOf := func(m *mentions.Mention, offset int) int { return m.Use.At.Offset - offset }
	all = slices.SortedStableFunc(slices.Values(all), func(a, b *mentions.Mention) int { return offsetOf(a, b.Use.At.Offset) })
	for _, f := range judged {
		first, _ := slices.BinarySearchFunc(all, f.At.Offset, offsetOf)
		last, _ := slices.BinarySearchFunc(all, f.At.Offset+1, offsetOf)
		here := all[first:last]
		if len(here) > 0 && here[0].In.Sentence != nil {
			f.Effect, f.Consequence = "", "" // prose does not run
		}
		if f.Severity > drift.Notice && len(here) > 0 {
			stance := mentions.Disowned
			for _, m := range here {
				stance = min(stance, d.stanceOn(m, f))
			}
			if stance == mentions.Disowned {
				continue
			} else if stance == mentions.Doubted {
				f.Severity, f.Edits, f.Repairs = f.Severity-1, nil, nil
			}
		}
		if f.Severity > drift.Notice || d.read.Relevance >= mentions.Likely {
			findings = append(findings, f)
		}
	}
	return findings
}

// stanceOn is how the doc means a name that has a finding.
func (d *Doc) stanceOn(m *mentions.Mention, f drift.Finding) mentions.Stance {
	c := d.checker
	if releases := d.read.ReleasesAt(m.In, m.Use.At.Offset); len(releases) > 0 {
		target := c.Targets[max(0, slices.Index(c.labels, f.Targets[len(f.Targets)-1]))]
		if c.isHistory(c.Fits(m.Use), releases, slices.Index(c.History, target)) {
			return mentions.Disowned
		}
	}
	s := m.In.Sentence
	if s == nil {
		return mentions.Asserted
	}
	// "The old X is now Y" leaves no doubt.
	stance := s.StanceOn(m.Span)
	if stance == mentions.Doubted && slices.ContainsFunc(s.Mentions, func(other *mentions.Mention) bool { return other.Member != nil && other.Member.Name == f.Replacement }) {
		return mentions.Disowned
	}
	return stance
}

// isHistory reports whether one of the releases is one at which something held, or stopped holding.
// "Since N" is no history for a target from N on: it promises the present.
func (c *Checker) isHistory(holds []bool, releases []mentions.Release, target int) bool {
	return slices.ContainsFunc(releases, func(release mentions.Release) bool {
		at := c.IndexOf(release.Version)
		if holds[at] {
			return !release.IsOpenEnded || target < at
		}
		return at > 0 && holds[at-1]
	})
}

func (d *Doc) judgeClaim(claim claims.Claim) (f drift.Finding, isStale bool) {
	c := d.checker
	var labels []string
	for _, release := range c.Targets {
		target := slices.Index(c.History, release)
		if claim.Holds[target] || c.isHistory(claim.Holds, d.read.ReleasesAt(claim.In, claim.At.Start), target) {
			continue
		}
		if labels = append(labels, release.Label()); isStale {
			continue
		}
		nearest := c.History.Nearest(target, func(release int) bool { return claim.Holds[release] })
		if nearest < 0 {
			return f, false
		}
		changed := claims.ChangeBetween(nearest, target)
		if f, isStale = claim.Explain(target, changed), true; f.Version == "" {
			f.Dating = drift.DatingOf(c.History, changed)
		}
	}
	f.At, f.Severity, f.Targets = d.read.Position(claim.At), claim.Severity, labels
	return f, isStale
}

// judgeUnknown warns of a slip in an event's or a method's name.
func (d *Doc) judgeUnknown() (findings []drift.Finding) {
	c := d.checker
	for _, unknown := range d.read.Unknown {
		meant := c.MeantBy(unknown.Name)
		if s := unknown.In.Sentence; meant != "" && (s == nil || s.StanceOn(unknown.Extent) == mentions.Asserted) {
			findings = append(findings, drift.Finding{
				At: d.read.Position(unknown.At), Severity: drift.Warning, Rule: drift.UnknownMember, Member: unknown.Name, Dating: drift.Dating{Version: c.labels[0]},
				Targets: c.labels, Replacement: meant, Cause: unknown.Name + " is in no known release", Remedy: "Did you mean " + meant + "?",
			})
		}
	}
	return findings
}

// oncePerLine gives a line one finding for each member, however often it names it. That one
// takes over the others' edits. A notice of an advisory adds nothing to a line that is marked already.
func oncePerLine(findings []drift.Finding) (kept []drift.Finding) {
	type key struct {
		line                      int
		member, targets, advisory string
		rule                      *drift.Rule
	}
	if !slices.ContainsFunc(findings, func(f drift.Finding) bool { return f.Severity > drift.Notice }) {
		return findings
	}
	slices.SortStableFunc(findings, func(a, b drift.Finding) int { return a.At.Offset - b.At.Offset })
	isMarked, seen := map[int]bool{}, map[key]int{}
	for _, f := range findings {
		isMarked[f.At.Line()] = isMarked[f.At.Line()] || f.Severity > drift.Notice
	}
	for _, f := range findings {
		if f.Severity == drift.Notice {
			if f.Advisory == "" || !isMarked[f.At.Line()] {
				kept = append(kept, f)
			}
			continue
		}
		k := key{f.At.Line(), f.Member, strings.Join(f.Targets, " "), f.Advisory, f.Rule}
		if f.Advisory != "" {
			k.member = ""
		}
		if first, isRepeat := seen[k]; !isRepeat {
			seen[k], kept = len(kept), append(kept, f)
		} else if whole := &kept[first]; whole.At.Offset != f.At.Offset {
			whole.Edits, whole.Repairs = slices.Concat(whole.Edits, f.Edits), slices.Concat(whole.Repairs, f.Repairs)
		}
	}
	return kept
}
