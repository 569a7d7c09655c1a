package report

import (
	"fmt"
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/internal/lists"
	"moddrift/jobs"
	"moddrift/notes/stated"
)

// StampFormats are the formats of stamp.
var StampFormats = Formats[*jobs.StampResult]{"text": stampText, "json": stampJSON}

// shownOf lists the findings that stamping passed over, or those that prevented it.
func shownOf(s jobs.FileStamp) []drift.Finding {
	return slices.DeleteFunc(slices.Clone(s.Findings), func(f drift.Finding) bool { return f.Severity == drift.Notice && s.Outcome != jobs.Stamped })
}

func stampText(out *Writer, s *jobs.StampResult) error {
	outcomes, verb := map[jobs.StampOutcome]int{}, "Stamped"
	if s.IsDryRun {
		verb = "Would stamp"
	}
	if s.Mods > 1 && len(s.Files) > 0 {
		out.table(stampRows(s, strings.ToLower(verb)))
		out.line()
	}
	for _, file := range s.Files {
		switch outcomes[file.Outcome]++; {
		case file.Outcome == jobs.Current && len(file.Records) == 0:
			continue
		case file.Outcome == jobs.Current:
			out.line(out.bold(Plain(file.Path)), ": already current")
		case file.Outcome == jobs.LeftAlone:
			out.line(out.bold(Plain(file.Path)), ": left alone: ", Plain(file.Reason))
		case s.IsDryRun:
			out.stampDiff(file, s.Target.Version)
		default:
			for _, statement := range file.Statements {
				out.line(out.bold(where(statement.At)), ": ", statement.Version, " -> ", Plain(s.Target.Version))
			}
		}
		for _, record := range file.Records {
			out.line("  kept as a record: ", where(record.At), ": ", record.Version)
		}
		for _, f := range shownOf(file) {
			label := f.Severity.String()
			if file.Outcome == jobs.Stamped {
				label = "passed over"
			}
			out.line("  ", out.bySeverity(f.Severity, label), ": ", where(f.At), ": ", Plain(f.Message()))
		}
		out.line()
	}
	out.problems(s.Problems)
	out.line(Plain(fmt.Sprintf("%s %s with %s: %d left alone, %d already current.", verb, drift.Count(outcomes[jobs.Stamped], "file"), s.Target, outcomes[jobs.LeftAlone], outcomes[jobs.Current])))
	if len(s.Files) == 0 {
		out.line("No file says what it was tested on. Add a line such as: Tested on Claude Code ", Plain(s.Target.Version))
	}
	return nil
}

func stampRows(s *jobs.StampResult, stamped string) [][]string {
	words := map[jobs.StampOutcome]string{jobs.Stamped: stamped, jobs.LeftAlone: "left alone", jobs.Current: "already current"}
	rows := [][]string{{"File", "Result", "Was tested on", "Errors", "Warnings", "Notices"}}
	for _, file := range s.Files {
		tested, found := "-", []string{"-", "-", "-"}
		if len(file.Statements) > 0 {
			tested = file.Statements[0].Version
		}
		if file.Outcome != jobs.Current { // whose findings are not gathered
			found = counts(drift.TallyOf(file.Findings))
		}
		rows = append(rows, append([]string{file.Path, words[file.Outcome], tested}, found...))
	}
	return rows
}

// stampDiff is a unified diff with no context.
func (out *Writer) stampDiff(file jobs.FileStamp, version string) {
	out.line(out.bold("--- " + Plain(file.Path)))
	out.line(out.bold("+++ " + Plain(file.Path)))
	for rest := file.Statements; len(rest) > 0; {
		number := rest[0].At.Line()
		before, after := rest[0].At.Around()
		old, start, done := before+after, rest[0].At.Offset-len(before), 0
		var changed strings.Builder
		for ; len(rest) > 0 && rest[0].At.Line() == number; rest = rest[1:] {
			changed.WriteString(old[done:rest[0].At.Offset-start] + version)
			done = rest[0].At.Offset - start + len(rest[0].Version)
		}
		out.line(out.faint(fmt.Sprintf("@@ -%d +%d @@", number, number)))
		out.line(out.bySeverity(drift.Error, Plain("-"+old)))
		out.line(out.bySeverity(0, Plain("+"+changed.String()+old[done:])))
	}
}

func stampJSON(out *Writer, s *jobs.StampResult) error {
	type version struct {
		Line   int    `json:"line"`
		Column int    `json:"column"`
		From   string `json:"from"`
	}
	type file struct {
		File     string            `json:"file"`
		Outcome  jobs.StampOutcome `json:"outcome"`
		Reason   string            `json:"reason,omitzero"`
		Versions []version         `json:"versions"`
		Records  []version         `json:"records"`
		Findings []jsonFinding     `json:"findings"`
	}
	return writeJSON(out, struct {
		Schema   int           `json:"schema"`
		Target   string        `json:"target"`
		IsDryRun bool          `json:"dryRun"`
		Files    []file        `json:"files"`
		Problems []jsonProblem `json:"problems"`
	}{schema, s.Target.Version, s.IsDryRun, lists.Map(s.Files, func(f jobs.FileStamp) file {
		place := func(s stated.Statement) version { return version{s.At.Line(), s.At.Column(), s.Version} }
		return file{f.Path, f.Outcome, f.Reason, lists.Map(f.Statements, place), lists.Map(f.Records, place), lists.Map(shownOf(f), findingJSON)}
	}), problemsJSON(s.Problems)})
}
