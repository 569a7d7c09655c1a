package report

import (
	"strings"

	"moddrift/drift"
)

// RulesPage is docs/rules.md.
func RulesPage() string {
	var page strings.Builder
	page.WriteString(`# Rules

<!-- Generated from drift/rules.go by: go test ./report -run TestRulesPage -update -->

Every finding of ` + "`check`" + ` and every change in ` + "`diff`" + ` names one of these rules. A rule has no fixed severity: that
depends on what the code does with the member.

| Rule | Reported by | Meaning |
|---|---|---|
`)
	for _, rule := range drift.Rules {
		page.WriteString("| [" + rule.ID + "](#" + rule.ID + ") | " + reporters(rule) + " | " + markdownText(rule.Summary) + " |\n")
	}
	for _, rule := range drift.Rules {
		page.WriteString("\n## " + rule.ID + "\n\n" + ruleHelp(rule))
	}
	return page.String()
}

func reporters(rule *drift.Rule) string {
	switch {
	case rule.InCheck && rule.InDiff:
		return "`check`, `diff`"
	case rule.InCheck:
		return "`check`"
	}
	return "`diff`"
}

// ruleHelp marks the example as text, so that a check of the docs passes over it.
func ruleHelp(rule *drift.Rule) string {
	return markdownText(rule.Summary) + "\n\n```text\n" + rule.Example + "\n```\n"
}
