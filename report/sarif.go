package report

import (
	"net/url"
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/internal/files"
	"moddrift/internal/lists"
	"moddrift/internal/workspace"
	"moddrift/releases"
)

const sarifSchema = "https://json.schemastore.org/sarif-2.1.0.json"

var sarifLevels = [...]string{drift.Notice: "note", drift.Warning: "warning", drift.Error: "error"}

// A sarifReport gathers the results of one run.
type sarifReport struct {
	fromRoot      func(path string) string
	rules         []*drift.Rule
	results       []sarifResult
	notifications []sarifNotification
	seen          fingerprints
	lineHashes    map[*files.Source][]string
}

func newSARIF(fromRoot func(string) string, rules []*drift.Rule) *sarifReport {
	return &sarifReport{fromRoot: fromRoot, rules: rules, seen: fingerprints{}, lineHashes: map[*files.Source][]string{}}
}

func (s *sarifReport) add(f drift.Finding, message string, properties sarifProperties) {
	source := f.At.Source
	if s.lineHashes[source] == nil {
		s.lineHashes[source] = lineHashes(source.Text)
	}
	s.results = append(s.results, sarifResult{
		RuleID: f.Rule.ID, RuleIndex: slices.Index(s.rules, f.Rule), Level: sarifLevels[f.Severity],
		Message: sarifText(message), Locations: s.position(f.At), Related: slices.Concat(lists.Map(otherPlaces(f), s.position)...),
		Fingerprints: sarifFingerprints{s.lineHashes[source][f.At.Line()-1], s.seen.ofFinding(s.fromRoot(source.Path), f)},
		Fixes:        s.fixes(f),
		Properties:   properties,
	})
}

// addProblems takes what was not done to them, such as "checked".
func (s *sarifReport) addProblems(problems []workspace.Problem, done string) {
	for _, p := range problems {
		s.notifications = append(s.notifications, sarifNotification{"error", sarifText(Plain(p.Path + ": not " + done + ": " + p.Message)), s.place(p.Path, sarifRegion{})})
	}
}

func (s *sarifReport) write(out *Writer, tool, version string, isComplete bool, properties sarifProperties) error {
	return writeJSON(out, sarifLog{sarifSchema, "2.1.0", []sarifRun{{
		Tool:        sarifTool{sarifDriver{tool, version, lists.Map(s.rules, sarifRuleOf)}},
		Invocations: []sarifInvocation{{isComplete, s.notifications}},
		ColumnKind:  "utf16CodeUnits",
		Results:     s.results,
		Properties:  properties,
	}}})
}

func checkSARIF(out *Writer, c *Check) error {
	s := newSARIF(c.FromRoot, lists.Keep(drift.Rules, func(rule *drift.Rule) bool { return rule.InCheck }))
	for _, f := range c.worstFirst() {
		s.add(f, c.explain(f), sarifProperties{Member: Plain(f.Member), Version: f.Version, Targets: f.Targets})
	}
	s.addProblems(c.Problems, "checked")
	return s.write(out, "moddrift", c.ToolVersion, len(c.Problems) == 0, sarifProperties{Targets: lists.Map(c.Targets, releases.Build.Label), Summary: Plain(c.Summary())})
}

func sarifRuleOf(rule *drift.Rule) sarifRule {
	short, _, _ := strings.Cut(rule.Summary, ". ")
	help := sarifText(rule.Summary + " For example: " + rule.Example)
	help.Markdown = sarifBraces.Replace(ruleHelp(rule))
	return sarifRule{rule.ID, sarifText(strings.TrimSuffix(short, ".") + "."), sarifText(rule.Summary), help}
}

// In a message, {0} is a placeholder and [text](target) a link.
var (
	sarifBraces   = strings.NewReplacer("{", "{{", "}", "}}")
	sarifBrackets = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`)
)

func sarifText(text string) sarifMessage {
	if strings.Contains(text, "](") {
		text = sarifBrackets.Replace(text)
	}
	return sarifMessage{Text: sarifBraces.Replace(text)}
}

func (s *sarifReport) position(at files.Position) []sarifLocation {
	return s.place(at.Source.Path, sarifRegion{at.Line(), at.Column(), at.End().Line(), at.End().Column()})
}

func (s *sarifReport) place(file string, region sarifRegion) []sarifLocation {
	// What comes before a bare colon would be read as a scheme.
	uri := strings.ReplaceAll((&url.URL{Path: s.fromRoot(file)}).EscapedPath(), ":", "%3A")
	return []sarifLocation{{sarifPhysicalLocation{sarifArtifact{uri}, region}}}
}
