package report

import (
	"cmp"
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/internal/lists"
	"moddrift/internal/workspace"
)

// CheckFormats are the formats of check.
var CheckFormats = Formats[*Check]{
	"text": checkText, "json": checkJSON,
	"github": checkGitHub, "gitlab": checkGitLab, "markdown": checkMarkdown, "sarif": checkSARIF,
}

// Check is what check found.
type Check struct {
	Targets  []Build
	Subjects []Subject
	Findings []drift.Finding
	Problems []workspace.Problem
	Remote   []workspace.Remote
	// IsInstalled is set where the subjects are the plugins on this machine.
	IsInstalled bool
	// ShowsAll unfolds the least reworded comments in text.
	ShowsAll bool
	// Coverage is nil unless it was asked for.
	Coverage *Coverage
	// FromRoot turns a path from the working directory into one from its repository's root.
	FromRoot    func(path string) string
	ToolVersion string
}

// A SubjectKind tells mods from docs.
type SubjectKind string

// The kinds of subject.
const (
	ModKind SubjectKind = "mod"
	DocKind SubjectKind = "doc"
)

// A Subject is one mod or doc that was checked.
type Subject struct {
	Kind    SubjectKind `json:"kind"`
	Path    string      `json:"path"`
	Name    string      `json:"name,omitzero"`
	Version string      `json:"version,omitzero"`
	// From is the release that notices are counted from.
	From       string `json:"from"`
	FromReason string `json:"fromReason"`
	// Promised counts the releases that it was also held to, because Engines admits them.
	Engines  string `json:"engines,omitzero"`
	Promised int    `json:"enginesReleases,omitzero"`
	Tally
	// Accepted counts the findings that ignore comments took out.
	Accepted int `json:"accepted"`
	// Lost counts the API values that the analysis could not follow.
	Lost       int  `json:"unfollowed"`
	IsComplete bool `json:"complete"`
	// Doc is nil for a mod, and for a doc that could not be read.
	Doc *Freshness `json:"doc,omitzero"`
}

// A Tally counts findings by severity.
type Tally struct {
	Errors   int `json:"errors"`
	Warnings int `json:"warnings"`
	Notices  int `json:"notices"`
}

// TallyOf counts findings.
func TallyOf(findings []drift.Finding) Tally {
	var counts [drift.Error + 1]int
	for _, finding := range findings {
		counts[finding.Severity]++
	}
	return Tally{counts[drift.Error], counts[drift.Warning], counts[drift.Notice]}
}

func (t Tally) String() string {
	return drift.Count(t.Errors, "error") + ", " + drift.Count(t.Warnings, "warning") + ", " + drift.Count(t.Notices, "notice")
}

// Worst is the highest severity that was counted, or zero.
func (t Tally) Worst() drift.Severity {
	return drift.Severity(max(0, slices.Index([]bool{t.Errors+t.Warnings+t.Notices == 0, t.Errors+t.Warnings == 0, t.Errors == 0, true}, true)))
}

// Sort puts errors and warnings first, by position, and then notices, with the
// most reworded comment first. A file that two mods share is reported once.
func (c *Check) Sort() {
	order := func(a, b drift.Finding) int {
		if isNotice := a.Severity == drift.Notice; isNotice != (b.Severity == drift.Notice) {
			return int(b.Severity) - int(a.Severity)
		}
		return cmp.Or(noticeWords(b)-noticeWords(a), a.At.Compare(b.At), int(b.Severity)-int(a.Severity), strings.Compare(a.Message(), b.Message()))
	}
	slices.SortStableFunc(c.Findings, order)
	c.Findings = slices.CompactFunc(c.Findings, func(a, b drift.Finding) bool { return order(a, b) == 0 && slices.Equal(a.Targets, b.Targets) })
}

func noticeWords(finding drift.Finding) int {
	if finding.Severity != drift.Notice {
		return 0
	}
	return finding.Words
}

type jsonFinding struct {
	At          jsonSpan      `json:",embed"`
	Severity    string        `json:"severity"`
	Rule        string        `json:"rule"`
	Member      string        `json:"member"`
	Version     string        `json:"version"`
	After       string        `json:"after,omitzero"`
	Targets     []string      `json:"targets"`
	Message     string        `json:"message"`
	Effect      drift.Effect  `json:"effect"`
	Replacement string        `json:"replacement,omitzero"`
	Edits       []jsonEdit    `json:"edits,omitempty"`
	Words       int           `json:"words,omitzero"`
	Origin      *jsonPosition `json:"origin,omitzero"`
}

type jsonEdit struct {
	At   jsonSpan `json:",embed"`
	Text string   `json:"text"`
}

func findingJSON(f drift.Finding) jsonFinding {
	edits := lists.Map(f.Edits, func(edit drift.Edit) jsonEdit { return jsonEdit{spanJSON(edit.At), edit.Text} })
	converted := jsonFinding{spanJSON(f.At), f.Severity.String(), f.Rule.ID, f.Member, f.Version, f.After, f.Targets, f.Message(), f.Effect, f.Replacement, edits, f.Words, nil}
	if f.Origin.Source != nil {
		converted.Origin = new(positionJSON(f.Origin))
	}
	return converted
}

func checkJSON(out *Writer, c *Check) error {
	return writeJSON(out, struct {
		Schema   int                `json:"schema"`
		Targets  []string           `json:"targets"`
		Origins  []string           `json:"targetOrigins"`
		Findings []jsonFinding      `json:"findings"`
		Checked  []Subject          `json:"checked"`
		Problems []jsonProblem      `json:"problems"`
		Remote   []workspace.Remote `json:"notChecked"`
		Coverage *Coverage          `json:"coverage,omitzero"`
	}{
		schema, lists.Map(c.Targets, func(b Build) string { return b.Label() }), lists.Map(c.Targets, func(b Build) string { return b.Origin }),
		lists.Map(c.Findings, findingJSON), c.Subjects, problemsJSON(c.Problems), c.Remote, c.Coverage,
	})
}
