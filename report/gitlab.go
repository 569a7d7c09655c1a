package report

import "moddrift/drift"

// A gitlabIssue is one entry of a Code Quality report.
type gitlabIssue struct {
	Description string         `json:"description"`
	CheckName   string         `json:"check_name"`
	Fingerprint string         `json:"fingerprint"`
	Severity    string         `json:"severity"`
	Location    gitlabLocation `json:"location"`
}

type gitlabLocation struct {
	Path  string      `json:"path"`
	Lines gitlabLines `json:"lines"`
}

type gitlabLines struct {
	Begin int `json:"begin"`
}

var gitlabSeverities = [...]string{drift.Notice: "info", drift.Warning: "minor", drift.Error: "major"}

func checkGitLab(out *Writer, c *Check) error {
	var issues []gitlabIssue
	seen := fingerprints{}
	for _, problem := range c.Problems {
		file := c.FromRoot(problem.Path)
		issues = append(issues, gitlabIssue{
			Description: Plain("Not checked: " + problem.Message), CheckName: notChecked, Fingerprint: seen.of(notChecked, file),
			Severity: "critical", Location: gitlabLocation{file, gitlabLines{1}},
		})
	}
	for _, f := range c.worstFirst() {
		file := c.FromRoot(f.At.Source.Path)
		issues = append(issues, gitlabIssue{
			Description: c.explain(f), CheckName: f.Rule.ID, Fingerprint: seen.ofFinding(file, f),
			Severity: gitlabSeverities[f.Severity], Location: gitlabLocation{file, gitlabLines{f.At.Line()}},
		})
	}
	return writeJSON(out, issues)
}
