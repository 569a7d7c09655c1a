package report

import (
	"slices"

	"moddrift/drift"
	"moddrift/mods/audit"
)

// addedRule is for what --against lists, which is no flag.
var addedRule = &drift.Rule{ID: "added", Summary: "The new version can do something that the old one could not.", Example: "host api.example.com"}

func auditSARIF(out *Writer, a *Audit) error {
	s := newSARIF(a.FromRoot, append(slices.Clone(audit.Rules), addedRule))
	s.addProblems(a.Problems, "audited")
	for _, mod := range a.worstFirst() {
		for _, f := range mod.Flags {
			message := f.Message
			if f.Ignore != nil {
				message += " The mod's own comment says: " + ignoreText(f)
			}
			s.add(drift.Finding{At: f.At, Related: f.Related, Rule: f.Rule, Severity: f.Severity, Member: message}, Plain(message), sarifProperties{})
		}
		for _, added := range mod.Added {
			message := mod.Name + " has added: " + added
			s.add(drift.Finding{At: mod.Start, Rule: addedRule, Severity: audit.Critical, Member: message}, Plain(message), sarifProperties{})
		}
		if len(mod.Gaps) > 0 {
			gap := mod.Gaps[0]
			s.notifications = append(s.notifications, sarifNotification{"warning", sarifText(Plain("The answer for " + mod.Name + " is partial: " + gap.Text)), s.position(gap.At)})
		}
	}
	return s.write(out, "moddrift audit", a.ToolVersion, len(a.Problems) == 0, sarifProperties{Summary: Plain(a.summary())})
}
