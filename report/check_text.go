package report

import (
	"fmt"
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/internal/files"
	"moddrift/internal/lists"
	"moddrift/jobs"
	"moddrift/releases"
)

const shownRewordings = 20

func checkText(out *Writer, c *Check) error {
	out.fixes(c.Fixes)
	rewordings, folded := 0, 0
	if c.leadsWithTable() {
		out.modTable(c)
	}
	for _, group := range byAdvisory(c.Findings) {
		finding := *group[0]
		if finding.Rule == drift.DocChanged {
			rewordings++
		}
		_, hasSentences := c.Sentences[finding.Comment]
		mayFold := finding.Severity == drift.Notice && !c.ShowsAll && !c.FailsOnNotices && !hasSentences
		if mayFold && (c.IsInstalled || finding.Rule == drift.DocChanged && rewordings > shownRewordings) {
			folded += len(group)
		} else {
			if c.Fixes != nil && finding.Unfixed != "" {
				finding.Further = append(slices.Clip(finding.Further), "Not fixed: "+finding.Unfixed)
			}
			out.finding(finding, group[1:], c.onTargets(finding))
			out.sentences(c.Sentences[finding.Comment])
		}
	}
	if folded > 0 {
		out.line(out.faint("--all lists " + drift.Count(folded, "more notice") + "."))
	}
	if drift.TallyOf(c.Findings).Notices > 0 {
		out.line()
	}
	out.remote(c.Remote)
	if out.problems(c.Problems); len(c.Problems)+len(c.Remote) > 0 {
		out.line()
	}
	out.coverage(c.Coverage)
	if mods := c.subjectsOf(jobs.ModKind); c.isOneSoundMod() {
		out.line(Plain(c.nameOf(mods[0]) + ": " + resultOf(mods[0]) + ", and no notice since " + c.sinceOf(mods[0]) + "."))
	} else {
		if !c.leadsWithTable() {
			out.modTable(c)
		}
		out.docTable(c)
	}
	out.line(out.bySeverity(max(drift.TallyOf(c.Findings).Worst(), drift.Severity(min(1, len(c.Problems)))*drift.Error), Plain(c.Summary())))
	return nil
}

// isOneSoundMod is true of a mod, with at most its README, about which tables would have nothing to say.
func (c *Check) isOneSoundMod() bool {
	docs := lists.Keep(c.Subjects, func(s jobs.Subject) bool { return s.Doc != nil && s.Doc.IsRelevant })
	return !c.ShowsAll && !c.IsInstalled && len(c.Findings)+len(c.Problems) == 0 && len(c.subjectsOf(jobs.ModKind)) == 1 && len(docs) <= 1
}

// finding takes one line for a notice, and shows the source for anything worse.
func (out *Writer) finding(f drift.Finding, alike []*drift.Finding, targets string) {
	out.line(out.bold(where(f.At)), ": ", out.bySeverity(f.Severity, f.Severity.String()), ": ", Plain(f.Message()), Plain(targets), out.faint(" ["+f.Rule.ID+"]"))
	point := func(words string, at files.Position) {
		before, after := clip(at)
		out.line(out.faint("       = "+words+" "+where(at)+": "), Plain(before+after))
	}
	if f.Severity > drift.Notice {
		defer out.line()
		out.excerpt(f.At, f.Severity)
		for _, line := range f.Shape {
			out.line(out.faint("       = shape: "), Plain(line))
		}
		for _, at := range otherPlaces(f) {
			point("see", at)
		}
	}
	for _, other := range alike {
		point("also at", other.At)
	}
}

// onTargets says which releases a finding is for, unless that is just the one target.
func (c *Check) onTargets(f drift.Finding) string {
	if len(c.Targets) == 1 {
		return onTargets(f, c.Targets[0].Label())
	}
	return onTargets(f, "")
}

func onTargets(f drift.Finding, onlyTarget string) string {
	switch last := len(f.Targets) - 1; {
	case last == 0 && f.Targets[0] == onlyTarget:
		return ""
	case last < 3:
		return " (on " + strings.Join(f.Targets, ", ") + ")"
	default:
		return fmt.Sprintf(" (on %d releases, %s to %s)", last+1, f.Targets[0], f.Targets[last])
	}
}

func (c *Check) subjectsOf(kind jobs.SubjectKind) []jobs.Subject {
	return slices.DeleteFunc(slices.Clone(c.Subjects), func(s jobs.Subject) bool { return s.Kind != kind })
}

func (c *Check) sinceOf(mod jobs.Subject) string {
	since := mod.From + " (" + mod.FromReason + ")"
	if mod.Promised > 0 {
		since += "; also held to the " + drift.Count(mod.Promised, "release") + " in " + mod.Engines
	}
	return since
}

func (c *Check) nameOf(s jobs.Subject) string {
	if c.IsInstalled || s.Path == "." {
		return strings.TrimSpace(s.Name + " " + s.Version)
	}
	return s.Path
}

// resultOf is a subject's outcome in a word or two.
func resultOf(s jobs.Subject) string {
	switch {
	case s.Errors > 0:
		return "breaks"
	case !s.IsComplete:
		return "not checked"
	case s.Warnings > 0:
		return "needs a look"
	}
	return "no break found"
}

// Summary says in a sentence or two what was checked against what, and the outcome.
func (c *Check) Summary() string {
	what := drift.Count(len(c.subjectsOf(jobs.ModKind)), "mod") + " and " + drift.Count(len(c.subjectsOf(jobs.DocKind)), "doc")
	if c.IsInstalled {
		what = drift.Count(len(c.Subjects), "installed mod")
	}
	summary := fmt.Sprintf("Checked %s against %s: %s.", what, strings.Join(lists.Map(c.Targets, releases.Build.String), " and "), drift.TallyOf(c.Findings))
	summary += fixSummary(c.Fixes) + " " + c.evidenceText()
	lost, accepted := 0, 0
	for _, subject := range c.Subjects {
		lost, accepted = lost+subject.Lost, accepted+subject.Accepted
	}
	if accepted > 0 {
		summary += " Comments accepted " + drift.Count(accepted, "more finding") + "."
	}
	if lost > 0 {
		summary += " Could not follow " + drift.Count(lost, "API value") + ", which moddrift uses lists."
	}
	if len(c.Remote) > 0 {
		summary += " Not checked: " + drift.Count(len(c.Remote), "remote plugin") + "."
	}
	if len(c.Problems) > 0 {
		summary += " Not complete: " + drift.Count(len(c.Problems), "problem") + "."
	}
	return summary
}
