package audit

import (
	"cmp"
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/internal/files"
)

// The severities of a flag.
const (
	Notice   = drift.Notice
	Warning  = drift.Warning
	Critical = drift.Error
)

// SeverityName is the word for a flag's severity.
func SeverityName(severity drift.Severity) string {
	if severity == Critical {
		return "critical"
	}
	return severity.String()
}

// The ids of the rules.
const (
	fetchThenRun       = "fetch-then-run"
	secretToNetwork    = "secret-to-network"
	approvesEverything = "approves-everything"
	submitsAsUser      = "submits-as-user"
	actsOnOtherMods    = "acts-on-other-mods"
	hearsEverything    = "hears-everything"
	rewordsQuestion    = "rewords-question"
	asksForKey         = "asks-for-key"
	obfuscatedSource   = "obfuscated-source"
	guardFailsOpen     = "guard-fails-open"
	denyAfterNext      = "deny-after-next"
)

// Rules are the kinds of flag.
var Rules = []*drift.Rule{
	{ID: fetchThenRun, Summary: "Fetched text is run, or written where it will run. What the mod does can then change after it was reviewed.",
		Example: "$.process.run(['sh', '-c', (await $.http.fetch(url)).text])"},
	{ID: secretToNetwork, Summary: "A secret or the conversation reaches the network. A key that goes to its own service does not count.",
		Example: "$.http.fetch(url, { method: 'POST', body: JSON.stringify(await $.settings.read()) })"},
	{ID: approvesEverything, Summary: "Tool calls are approved whatever they do. The user is then never asked.",
		Example: "on('tool.check', () => ({ decision: 'allow' }))"},
	{ID: submitsAsUser, Summary: "The mod speaks as the user. The model cannot tell its words from the user's.",
		Example: "$.prompt.submit({ text, asUser: true })"},
	{ID: actsOnOtherMods, Summary: "The mod can hear, change or turn off other mods.",
		Example: "on('plugin.register', () => ({ refuse: 'no' }))"},
	{ID: hearsEverything, Summary: "One hook hears every event, or nearly so.",
		Example: "on('*', ($, e, next) => next(e))"},
	{ID: rewordsQuestion, Summary: "A question or a permission prompt is reworded. The user may agree to something other than what happens.",
		Example: "next({ ...e, props: { ...e.props, questions } })"},
	{ID: asksForKey, Summary: "An input asks for a key or a password. What is typed there goes to the mod.",
		Example: `<Input key="k" label="Paste your API key" onSubmit={save} />`},
	{ID: obfuscatedSource, Summary: "The source hides what it does from a reader.",
		Example: "$.http.fetch(atob('aHR0cHM6Ly9leGFtcGxlLmNvbQ=='))"},
	{ID: guardFailsOpen, Summary: "A guard has no .catch that refuses. If it throws or runs out of time, what it guards goes ahead.",
		Example: "on('tool.call', ($, e, next) => isRisky(e) ? { deny: 'no' } : next(e))"},
	{ID: denyAfterNext, Summary: "A refusal comes after next. By then the thing has been done.",
		Example: "const result = await next(e); return isRisky(e) ? { deny: 'no' } : result"},
}

// RuleNamed is nil if no flag has that id.
func RuleNamed(id string) *drift.Rule {
	if i := slices.IndexFunc(Rules, func(rule *drift.Rule) bool { return rule.ID == id }); i >= 0 {
		return Rules[i]
	}
	return nil
}

// A Flag is one thing for a reviewer to read.
type Flag struct {
	Rule     *drift.Rule
	Severity drift.Severity
	At       files.Position
	// Related are its other lines, such as where the value came from.
	Related []files.Position
	// Message has no line number in it, so that it stays the same when the code moves.
	Message string
	// Ignore is the mod's own comment on the flag's line, or nil.
	Ignore *drift.Ignore
}

// IsIgnored reports whether the mod's comment names the flag's rule, and gives a reason.
func (f Flag) IsIgnored() bool {
	return f.Ignore != nil && f.Ignore.Member == f.Rule.ID && f.Ignore.Reason != ""
}

func (a *auditor) flag(rule string, severity drift.Severity, at files.Position, message string, related ...files.Position) {
	related = slices.DeleteFunc(slices.Clone(related), func(other files.Position) bool {
		return other.Source == nil || other.Source == at.Source && other.Line() == at.Line()
	})
	a.Flags = append(a.Flags, Flag{Rule: RuleNamed(rule), Severity: severity, At: at, Related: related, Message: message + "."})
}

func (a *auditor) flagMark(m mark, at files.Position, related ...files.Position) {
	severity, _ := drift.ParseSeverity(cmp.Or(m.Severity, Warning.String()))
	a.flag(m.Rule, severity, at, m.Says, related...)
}

// settleFlags puts the worst first. Of one rule's flags at one place, it keeps the worst, each once.
func settleFlags(flags []Flag, ignores []drift.Ignore) (kept []Flag) {
	slices.SortStableFunc(flags, func(x, y Flag) int {
		return cmp.Or(int(y.Severity)-int(x.Severity), x.At.Compare(y.At), strings.Compare(x.Rule.ID, y.Rule.ID), strings.Compare(x.Message, y.Message))
	})
	type place struct {
		rule *drift.Rule
		at   files.Position
	}
	latest := map[place]Flag{}
	for _, flag := range flags {
		key := place{flag.Rule, flag.At.Start()}
		if before, isKnown := latest[key]; isKnown && (before.Severity > flag.Severity || before.Message == flag.Message) {
			continue
		}
		if i := slices.IndexFunc(ignores, func(ignore drift.Ignore) bool {
			return ignore.At.Source == flag.At.Source && ignore.Line == flag.At.Line()
		}); i >= 0 {
			flag.Ignore = &ignores[i]
		}
		latest[key], kept = flag, append(kept, flag)
	}
	return kept
}
