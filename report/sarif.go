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

func checkSARIF(out *Writer, c *Check) error {
	rules := slices.DeleteFunc(slices.Clone(drift.Rules), func(rule *drift.Rule) bool { return !rule.InCheck })
	seen, hashes := fingerprints{}, map[*files.Source][]string{}
	result := func(f drift.Finding) sarifResult {
		source := f.At.Source
		if hashes[source] == nil {
			hashes[source] = lineHashes(source.Text)
		}
		r := sarifResult{
			RuleID: f.Rule.ID, RuleIndex: slices.Index(rules, f.Rule), Level: sarifLevels[f.Severity],
			Message: sarifText(c.explain(f)), Locations: c.sarifPosition(f.At),
			Fingerprints: sarifFingerprints{hashes[source][f.At.Line()-1], seen.ofFinding(c.FromRoot(source.Path), f)},
			Fixes:        c.sarifFixes(f),
			Properties:   sarifProperties{Member: Plain(f.Member), Version: f.Version, Targets: f.Targets},
		}
		for _, at := range otherPlaces(f) {
			r.Related = append(r.Related, c.sarifPosition(at)...)
		}
		return r
	}
	notification := func(p workspace.Problem) sarifNotification {
		return sarifNotification{"error", sarifText(Plain(p.Path + ": not checked: " + p.Message)), c.sarifPlace(p.Path, sarifRegion{})}
	}
	return writeJSON(out, sarifLog{sarifSchema, "2.1.0", []sarifRun{{
		Tool:        sarifTool{sarifDriver{"moddrift", c.ToolVersion, lists.Map(rules, sarifRuleOf)}},
		Invocations: []sarifInvocation{{len(c.Problems) == 0, lists.Map(c.Problems, notification)}},
		ColumnKind:  "utf16CodeUnits",
		Results:     lists.Map(c.worstFirst(), result),
		Properties:  sarifProperties{Targets: lists.Map(c.Targets, releases.Build.Label), Summary: Plain(c.Summary())},
	}}})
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

func (c *Check) sarifPosition(at files.Position) []sarifLocation {
	return c.sarifPlace(at.Source.Path, sarifRegion{at.Line(), at.Column(), at.End().Line(), at.End().Column()})
}

func (c *Check) sarifPlace(file string, region sarifRegion) []sarifLocation {
	// What comes before a bare colon would be read as a scheme.
	uri := strings.ReplaceAll((&url.URL{Path: c.FromRoot(file)}).EscapedPath(), ":", "%3A")
	return []sarifLocation{{sarifPhysicalLocation{sarifArtifact{uri}, region}}}
}
