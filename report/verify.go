package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/internal/lists"
	"moddrift/jobs"
	"moddrift/releases/sandbox"
)

// VerifyFormats are the formats of verify.
var VerifyFormats = Formats[*jobs.VerifyResult]{"text": verifyText, "json": verifyJSON, "markdown": verifyMarkdown}

// How much text and Markdown show. JSON has all of it.
const (
	maxMessageLines  = 30
	maxMessageWidth  = 600
	maxChangesAtTurn = 10
)

func verifyText(out *Writer, v *jobs.VerifyResult) error {
	overview, detailed := overviewOf(v)
	if overview != nil {
		out.table(overview)
		out.line()
	}
	for _, mod := range detailed {
		if out.line(out.bold(Plain(verifiedName(mod)))); overview == nil {
			out.table(runRows(mod))
		}
		for _, note := range notesOf(mod) {
			out.line()
			out.line(out.bySeverity(note.severity, Plain(note.heading)))
			for _, line := range note.lines {
				out.line(out.faint("  | "), Plain(line))
			}
		}
		for _, turn := range turnsToRead(mod) {
			out.line()
			out.line(out.bold(Plain(turnHeading(turn))), " ", turnChangesIntro(turn))
			shown, more := shownChanges(turn)
			for _, change := range shown {
				out.change(change.Change, nil)
				if change.UsedAt != nil {
					out.line("          used at ", where(*change.UsedAt))
				}
			}
			if more != "" {
				out.line("  ", out.faint(Plain(more)))
			}
			for i, advisory := range worstAdvisoryFirst(turn.Advisories) {
				if i == 0 {
					out.line(turnAdvisoriesIntro)
				}
				out.advisory(advisory, false)
			}
		}
		if sentence := neverPassing(mod); sentence != "" {
			out.line("\n", sentence)
		}
		out.line()
	}
	out.problems(v.Problems)
	out.line(verifySummary(v))
	return nil
}

func verifyMarkdown(out *Writer, v *jobs.VerifyResult) error {
	out.line("## On real builds of Claude Code\n\n", verifySummary(v))
	overview, detailed := overviewOf(v)
	if overview != nil {
		out.line()
		out.markdownTable(overview)
	}
	for _, mod := range detailed {
		if out.line("\n### ", markdownText(verifiedName(mod))); overview == nil {
			out.line()
			out.markdownTable(runRows(mod))
		}
		for _, note := range notesOf(mod) {
			out.line("\n", markdownText(note.heading))
			// Nothing in an indented block can end it, as a fence could be ended.
			if len(note.lines) > 0 {
				out.line("\n    ", strings.Join(lists.Map(note.lines, Plain), "\n    "))
			}
		}
		for _, turn := range turnsToRead(mod) {
			out.line("\n**", markdownText(turnHeading(turn)), "** ", turnChangesIntro(turn))
			shown, more := shownChanges(turn)
			if len(shown) > 0 {
				out.line()
			}
			for _, change := range shown {
				out.changeItem(change.Change, usedAt(change), nil)
			}
			if more != "" {
				out.line("- ", markdownText(more))
			}
			for i, advisory := range worstAdvisoryFirst(turn.Advisories) {
				if i == 0 {
					out.line("\n", turnAdvisoriesIntro, "\n")
				}
				out.advisoryItem(advisory, false)
			}
		}
		if sentence := neverPassing(mod); sentence != "" {
			out.line("\n", sentence)
		}
	}
	if len(v.Problems) > 0 {
		out.line("\n### Not checked\n")
	}
	for _, problem := range v.Problems {
		out.line("- ", markdownCode(problem.Path), ": ", markdownText(problem.Message))
	}
	return nil
}

// overviewOf gives several mods one table of all their runs, and detail only where there is more to say.
// For one mod the table is nil.
func overviewOf(v *jobs.VerifyResult) (table [][]string, detailed []jobs.VerifiedMod) {
	mods := lists.Keep(v.Mods, func(mod jobs.VerifiedMod) bool { return len(mod.Runs) > 0 })
	if len(mods) < 2 {
		return nil, mods
	}
	table = [][]string{append([]string{"mod"}, runRows(mods[0])[0]...)}
	for _, mod := range mods {
		for _, row := range runRows(mod)[1:] {
			table = append(table, append([]string{verifiedName(mod)}, row...))
		}
	}
	return table, lists.Keep(mods, func(mod jobs.VerifiedMod) bool { return len(notesOf(mod))+len(mod.Turns)+len(mod.NeverPassing) > 0 })
}

func verifiedName(mod jobs.VerifiedMod) string {
	if mod.Path == "." {
		return mod.Name
	}
	return mod.Path
}

func versionOf(run jobs.Run) string { return cmp.Or(run.Version, "unversioned") }

func runRows(mod jobs.VerifiedMod) [][]string {
	rows := [][]string{slices.Concat([]string{"build"}, lists.Map(jobs.Steps[:], jobs.Step.String))}
	for _, run := range mod.Runs {
		row := []string{versionOf(run)}
		if run.Reason != "" {
			row[0] += " (" + run.Reason + ")"
		}
		for _, result := range run.Results {
			if result.IsUnfinished {
				row = append(row, "not checked")
			} else {
				row = append(row, string(result.Outcome))
			}
		}
		rows = append(rows, row)
	}
	return rows
}

// A runNote is what builds said in a step.
type runNote struct {
	severity drift.Severity
	heading  string
	lines    []string
}

// notesOf gives each message once, with every build that gave it. Of the builds
// that bisecting chose, only those at a turn are quoted.
func notesOf(mod jobs.VerifiedMod) (notes []runNote) {
	for _, step := range jobs.Steps {
		var results []sandbox.Result
		versions := map[sandbox.Result][]string{}
		for _, run := range mod.Runs {
			isAtTurn := slices.ContainsFunc(mod.Turns, func(turn jobs.Turn) bool { return turn.After == run.Version || turn.Version == run.Version })
			result := run.Results[step]
			// That a mod has no tests needs no saying. That a build could not load it for want of a command does.
			isWorthSaying := result.Outcome == sandbox.Fail || result.Outcome == sandbox.None && step != jobs.TestsStep && !result.IsUnfinished
			if isWorthSaying && (!run.IsProbe || isAtTurn) {
				if versions[result.Result] == nil {
					results = append(results, result.Result)
				}
				versions[result.Result] = append(versions[result.Result], versionOf(run))
			}
		}
		for _, result := range results {
			builds := strings.Join(versions[result], ", ")
			if result.Outcome == sandbox.Fail {
				notes = append(notes, runNote{drift.Error, fmt.Sprintf("%s fails on %s:", step, builds), messageLines(result.Message)})
			} else {
				notes = append(notes, runNote{drift.Notice, fmt.Sprintf("%s was not run on %s: %s.", step, builds, result.Message), nil})
			}
		}
	}
	return notes
}

func messageLines(message string) []string {
	lines := strings.Split(message, "\n")
	if more := len(lines) - maxMessageLines; more > 0 {
		lines = append(lines[:maxMessageLines], fmt.Sprintf("… and %s, which --format json has", drift.Count(more, "more line")))
	}
	for i, line := range lines {
		if len(line) > maxMessageWidth {
			lines[i] = strings.ToValidUTF8(line[:maxMessageWidth], "") + "…"
		}
	}
	return lines
}

func stepNames(steps []jobs.Step) string {
	return strings.Join(lists.Map(steps, jobs.Step.String), ", ")
}

func turnHeading(turn jobs.Turn) string {
	heading := fmt.Sprintf("The result turns to %s in %s, the release after %s (%s).", turn.Becomes, turn.Version, turn.After, stepNames(turn.Steps))
	if turn.Untried > 0 {
		heading = fmt.Sprintf("The result turns to %s after %s, by %s (%s); %s between them could not be tried.",
			turn.Becomes, turn.After, turn.Version, stepNames(turn.Steps), drift.Count(turn.Untried, "release"))
	}
	return heading
}

const turnAdvisoriesIntro = "What behaves differently there:"

// turnsToRead leaves out the rewordings for which a turn's advisories speak.
func turnsToRead(mod jobs.VerifiedMod) []jobs.Turn {
	return lists.Map(mod.Turns, func(turn jobs.Turn) jobs.Turn {
		turn.Changes = lists.Keep(turn.Changes, func(change jobs.TurnChange) bool { return !isReviewedRewording(change.Change) })
		return turn
	})
}

func turnChangesIntro(turn jobs.Turn) string {
	switch {
	case !turn.HasDiff:
		return "What changed there is not known."
	case len(turn.Changes) == 0:
		return "No name or type changed there, so the cause is in how the build loads or runs mods."
	case turn.Changes[0].UsedAt == nil:
		return "No change to the declarations there touches what the mod uses, so the cause may be in how the build loads or runs mods. The changes:"
	}
	return "What changed there, with what the mod uses first:"
}

// shownChanges has every change that touches the mod, and the worst of the rest.
func shownChanges(turn jobs.Turn) (shown []jobs.TurnChange, more string) {
	end := min(len(turn.Changes), maxChangesAtTurn)
	for end < len(turn.Changes) && turn.Changes[end].UsedAt != nil {
		end++
	}
	if end < len(turn.Changes) {
		more = fmt.Sprintf("and %d more, which moddrift diff %s %s --all lists", len(turn.Changes)-end, turn.After, turn.Version)
	}
	return turn.Changes[:end], more
}

func usedAt(change jobs.TurnChange) string {
	if change.UsedAt == nil {
		return ""
	}
	return " It is used at " + where(*change.UsedAt) + "."
}

func neverPassing(mod jobs.VerifiedMod) string {
	if len(mod.NeverPassing) == 0 {
		return ""
	}
	return "No build that was tried passes (" + stepNames(mod.NeverPassing) + "), so no turn was found. If you know of one that does, add it with --to."
}

func verifySummary(v *jobs.VerifyResult) string {
	var mods, runs, failed int
	for _, mod := range v.Mods {
		mods, runs = mods+min(1, len(mod.Runs)), runs+len(mod.Runs)
		for _, run := range mod.Runs {
			if run.Fails() {
				failed++
			}
		}
	}
	summary := fmt.Sprintf("%s of %s: %d failed", drift.Count(runs, "run"), drift.Count(mods, "mod"), failed)
	if len(v.Problems) > 0 {
		return summary + ", and not everything could be checked."
	}
	return summary + "."
}
