package report

import (
	"slices"

	"moddrift/drift"
	"moddrift/internal/files"
	"moddrift/internal/lists"
	"moddrift/internal/workspace"
	"moddrift/mods/audit"
)

// addedRule is for what --against lists, which is no flag.
var addedRule = &drift.Rule{ID: "added", Summary: "The new version can do something that the old one could not.", Example: "host api.example.com"}

func auditSARIF(out *Writer, a *Audit) error {
	rules := append(slices.Clone(audit.Rules), addedRule)
	places, seen, hashes := &Check{FromRoot: a.FromRoot}, fingerprints{}, map[*files.Source][]string{}
	result := func(rule *drift.Rule, severity drift.Severity, at files.Position, message string) sarifResult {
		if hashes[at.Source] == nil {
			hashes[at.Source] = lineHashes(at.Source.Text)
		}
		return sarifResult{
			RuleID: rule.ID, RuleIndex: slices.Index(rules, rule), Level: sarifLevels[severity], Message: sarifText(Plain(message)), Locations: places.sarifPosition(at),
			Fingerprints: sarifFingerprints{hashes[at.Source][at.Line()-1], seen.ofFinding(a.FromRoot(at.Source.Path), drift.Finding{At: at, Rule: rule, Member: message})},
		}
	}
	var results []sarifResult
	notifications := lists.Map(a.Problems, func(p workspace.Problem) sarifNotification {
		return sarifNotification{"error", sarifText(Plain(p.Path + ": not audited: " + p.Message)), places.sarifPlace(p.Path, sarifRegion{})}
	})
	for _, mod := range a.worstFirst() {
		for _, f := range mod.Flags {
			message := f.Message
			if f.Ignore != nil {
				message += " The mod's own comment says: " + ignoreText(f)
			}
			r := result(f.Rule, f.Severity, f.At, message)
			r.Related = slices.Concat(lists.Map(f.Related, places.sarifPosition)...)
			results = append(results, r)
		}
		for _, added := range mod.Added {
			results = append(results, result(addedRule, audit.Critical, mod.Start, mod.Name+" has added: "+added))
		}
		if len(mod.Gaps) > 0 {
			gap := mod.Gaps[0]
			notifications = append(notifications, sarifNotification{"warning", sarifText(Plain("The answer for " + mod.Name + " is partial: " + gap.Text)), places.sarifPosition(gap.At)})
		}
	}
	return writeJSON(out, sarifLog{sarifSchema, "2.1.0", []sarifRun{{
		Tool:        sarifTool{sarifDriver{"moddrift audit", a.ToolVersion, lists.Map(rules, sarifRuleOf)}},
		Invocations: []sarifInvocation{{len(a.Problems) == 0, notifications}},
		ColumnKind:  "utf16CodeUnits",
		Results:     results,
		Properties:  sarifProperties{Summary: Plain(a.summary())},
	}}})
}
