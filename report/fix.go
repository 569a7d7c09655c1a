package report

import (
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"moddrift/drift"
	"moddrift/internal/lists"
	"moddrift/jobs"
)

// fixes lists what --fix mended and, in a dry run, shows the edits.
func (out *Writer) fixes(fixes *jobs.Fixes) {
	if fixes == nil || len(fixes.Files) == 0 {
		return
	}
	label := "fixed"
	if fixes.IsDryRun {
		label = "would fix"
		for _, file := range fixes.Files {
			out.unifiedDiff(file)
		}
		out.line()
	}
	for _, f := range fixes.Findings {
		out.line(out.bold(where(f.At)), ": ", out.bySeverity(0, label), ": ", Plain(f.Cause), ".", out.faint(" ["+f.Rule.ID+"]"))
	}
	out.line()
}

func (out *Writer) unifiedDiff(file jobs.EditedFile) {
	text := string(diff.Diff(Plain(file.Path), []byte(file.Before), Plain(file.Path), []byte(file.After)))
	for i, line := range strings.Split(strings.TrimSuffix(text, "\n"), "\n")[1:] {
		line = strings.Join(lists.Map(strings.Split(strings.TrimSuffix(line, "\r"), "\t"), Plain), "\t")
		switch {
		case i < 2:
			out.line(out.bold(line))
		case line[0] == '-':
			out.line(out.bySeverity(drift.Error, line))
		case line[0] == '+':
			out.line(out.bySeverity(0, line))
		default:
			out.line(line)
		}
	}
}

// fixSummary is the summary's sentence on --fix, or empty without it.
func fixSummary(fixes *jobs.Fixes) string {
	if fixes == nil {
		return ""
	}
	what := drift.Count(len(fixes.Findings), "finding") + " in " + drift.Count(len(fixes.Files), "file")
	switch {
	case len(fixes.Files) == 0:
		return " Nothing was fixed."
	case fixes.IsDryRun:
		return " That is what would be left after fixing " + what + "; nothing was written."
	}
	return " That is what is left after fixing " + what + "."
}

type jsonFixes struct {
	IsDryRun bool          `json:"dryRun"`
	Files    []string      `json:"files"`
	Fixed    []jsonFinding `json:"fixed"`
}

func fixesJSON(fixes *jobs.Fixes) *jsonFixes {
	if fixes == nil {
		return nil
	}
	return &jsonFixes{fixes.IsDryRun, lists.Map(fixes.Files, func(file jobs.EditedFile) string { return file.Path }), lists.Map(fixes.Findings, findingJSON)}
}

type (
	sarifFix struct {
		Description sarifMessage  `json:"description"`
		Changes     []sarifChange `json:"artifactChanges"`
	}
	sarifChange struct {
		Artifact     sarifArtifact      `json:"artifactLocation"`
		Replacements []sarifReplacement `json:"replacements"`
	}
	sarifReplacement struct {
		Deleted  sarifRegion  `json:"deletedRegion"`
		Inserted sarifContent `json:"insertedContent"`
	}
	sarifContent struct {
		Text string `json:"text"`
	}
)

// sarifFixes gives a finding's edits as one fix, with one change for each file. The edits are in order of file.
func (s *sarifReport) fixes(f drift.Finding) []sarifFix {
	if f.Edits == nil {
		return nil
	}
	var changes []sarifChange
	for _, edit := range f.Edits {
		place := s.position(edit.At)[0].Physical
		if len(changes) == 0 || changes[len(changes)-1].Artifact != place.Artifact {
			changes = append(changes, sarifChange{Artifact: place.Artifact})
		}
		last := &changes[len(changes)-1]
		last.Replacements = append(last.Replacements, sarifReplacement{place.Region, sarifContent{edit.Text}})
	}
	return []sarifFix{{sarifText("The edit that moddrift check --fix makes."), changes}}
}
