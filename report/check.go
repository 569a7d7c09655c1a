package report

import (
	"strings"

	"moddrift/drift"
	"moddrift/internal/lists"
	"moddrift/internal/workspace"
	"moddrift/jobs"
	"moddrift/releases"
)

// CheckFormats are the formats of check.
var CheckFormats = Formats[*Check]{
	"text": checkText, "json": checkJSON,
	"github": checkGitHub, "gitlab": checkGitLab, "markdown": checkMarkdown, "sarif": checkSARIF,
}

// Check is what check found, and how to show it.
type Check struct {
	*jobs.CheckResult
	// ShowsAll has text leave out no notice, table or row.
	ShowsAll bool
	// FailsOnNotices has text list every notice, since any may be why the check fails.
	FailsOnNotices bool
	// FromRoot turns a path from the working directory into one from its repository's root.
	FromRoot    func(path string) string
	ToolVersion string
}

type jsonFinding struct {
	At          jsonSpan       `json:",embed"`
	Severity    string         `json:"severity"`
	Rule        string         `json:"rule"`
	Member      string         `json:"member"`
	Version     string         `json:"version"`
	After       string         `json:"after,omitzero"`
	Targets     []string       `json:"targets"`
	Message     string         `json:"message"`
	Effect      drift.Effect   `json:"effect"`
	Replacement string         `json:"replacement,omitzero"`
	Edits       []jsonEdit     `json:"edits,omitempty"`
	Advisory    string         `json:"advisory,omitzero"`
	Words       int            `json:"words,omitzero"`
	Origin      *jsonPosition  `json:"origin,omitzero"`
	Related     []jsonPosition `json:"related,omitempty"`
	IsReviewed  bool           `json:"reviewed,omitzero"`
	Sentences   []jsonRewrite  `json:"sentences,omitempty"`
	Unfixed     string         `json:"unfixed,omitzero"`
	Shape       string         `json:"shape,omitzero"`
}

type jsonEdit struct {
	At   jsonSpan `json:",embed"`
	Text string   `json:"text"`
}

func findingJSON(f drift.Finding) jsonFinding {
	edits := lists.Map(f.Edits, func(edit drift.Edit) jsonEdit { return jsonEdit{spanJSON(edit.At), edit.Text} })
	converted := jsonFinding{spanJSON(f.At), f.Severity.String(), f.Rule.ID, f.Member, f.Version, f.After, f.Targets, f.Message(), f.Effect, f.Replacement, edits, f.Advisory, f.Words, nil, lists.Map(f.Related, positionJSON), false, nil, f.Unfixed, strings.Join(f.Shape, "\n")}
	if f.Origin.Source != nil {
		converted.Origin = new(positionJSON(f.Origin))
	}
	return converted
}

func checkJSON(out *Writer, c *Check) error {
	return writeJSON(out, struct {
		Schema   int                   `json:"schema"`
		Targets  []string              `json:"targets"`
		Origins  []string              `json:"targetOrigins"`
		Evidence []evidence            `json:"evidence"`
		Findings jsonList[jsonFinding] `json:"findings"`
		Checked  []jobs.Subject        `json:"checked"`
		Problems []jsonProblem         `json:"problems"`
		Remote   []workspace.Remote    `json:"notChecked"`
		Coverage *jobs.Coverage        `json:"coverage,omitzero"`
		Fixes    *jsonFixes            `json:"fix,omitzero"`
	}{
		schema, lists.Map(c.Targets, func(b releases.Build) string { return b.Label() }), lists.Map(c.Targets, func(b releases.Build) string { return b.Origin }),
		lists.Map(c.Targets, c.evidenceOf), c.findingsJSON, c.Subjects, problemsJSON(c.Problems), c.Remote, c.Coverage, fixesJSON(c.Fixes),
	})
}
