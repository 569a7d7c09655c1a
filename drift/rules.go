package drift

import "fmt"

// A Severity says how much a finding or a change matters. The zero value is none.
type Severity uint8

// The severities, least first.
const (
	Notice Severity = iota + 1
	Warning
	Error
)

var severityNames = [...]string{"none", "notice", "warning", "error"}

func (s Severity) String() string { return severityNames[s] }

// ParseSeverity is the inverse of String.
func ParseSeverity(name string) (Severity, error) {
	for severity := Notice; severity <= Error; severity++ {
		if name == severity.String() {
			return severity, nil
		}
	}
	return 0, fmt.Errorf("%q is not a severity: use error, warning or notice", name)
}

// A Rule is one kind of finding or change.
type Rule struct {
	ID      string
	Summary string
	// Example shows the rule at work, in a line or two.
	Example string
	// InCheck and InDiff say which commands report the rule.
	InCheck, InDiff bool
}

// Rules lists every rule, in the order that the docs have them.
var Rules []*Rule

type commands uint8

const (
	inCheck commands = 1 << iota
	inDiff
)

func rule(id string, where commands, summary, example string) *Rule {
	r := &Rule{id, summary, example, where&inCheck != 0, where&inDiff != 0}
	Rules = append(Rules, r)
	return r
}

// The rules about members.
var (
	Removed = rule("removed", inCheck|inDiff, "A member that earlier releases had is gone.",
		"await $.fs.readFile('NOTES.md') // became $.fs.read in 2.1.267")
	Added = rule("added", inDiff, "A member is new. That breaks only code that must supply it.",
		"$.process.hookEnv() // from 2.1.326")
	NotYet = rule("not-yet", inCheck, "A member or value comes only with a later release.",
		"on('ui.fault', hook) // on 2.1.288, one release too early")
	UnknownMember = rule("unknown-member", inCheck, "No release has this event or method, though its noun is Claude Code's own.",
		"await $.fs.readText('NOTES.md')")
	UnknownNoun = rule("unknown-noun", inCheck, "No release has this noun, and no plugin in sight adds it.",
		"await $.tally.add({ by: 1 }) // the plugin that adds tally is not checked out")
	TypeMissing = rule("type-missing", inCheck, "An imported type is not in this release. The mod runs, but does not compile.",
		"import type { DomProps } from 'claude-code'")
	ToolGone = rule("tool-gone", inCheck, "A built-in tool that the mod names is not in this release's list.",
		"on('tool.call', { tool: 'SomeFormerTool' }, hook)")
	Deprecated = rule("deprecated", inCheck|inDiff, "A member still works, but is marked as on its way out.",
		"<Text bold>main</Text> // deprecated in 2.1.299")
	Undeprecated = rule("undeprecated", inDiff, "A member is no longer marked as deprecated.",
		"<Text bold>main</Text> // in a diff from 2.1.299 back to 2.1.296")
)

// The rules about types and values.
var (
	KindChanged = rule("kind-changed", inCheck|inDiff, "A value is no longer of the kind that it is used as.",
		"const took = $.clock.now() - started // a Promise from 2.1.271")
	Widened = rule("widened", inDiff, "A value can be of more kinds. That breaks code that reads it.",
		"e.init.body.trim() // may be an object from 2.1.321")
	Narrowed = rule("narrowed", inDiff, "A value can be of fewer kinds. That breaks code that hands it over.",
		"$.ui.toast(undefined) // in a diff back to a release that takes only a string")
	ValueAdded = rule("value-added", inCheck|inDiff, "A union has a new case, which a switch over it may not handle.",
		"switch (e.props.placement) { case 'dock': /* ... */ }")
	UnhandledCase = rule("unhandled-case", inCheck, "A switch with no default handled every case at --from, and now misses one.",
		"switch (e.props.placement) { case 'dock': /* ... */ case 'inline': /* ... */ } // once there is a third")
	ValueRemoved = rule("value-removed", inDiff, "A union has lost a case.",
		"next.error.kind === 're-entry' // never true from 2.1.301")
	ValueRejected = rule("value-rejected", inCheck, "A value that the mod hands over, or matches on, is no longer accepted.",
		"on('ui.render', { component: 'SomeFormerSite' }, hook)")
	MayBeRejected = rule("may-be-rejected", inCheck, "A computed value goes where fewer values are accepted than at --from.",
		"$.ui.open({ id, placement: `${side}` }) // made up: placement goes from any string to a list")
	ValueGone = rule("value-gone", inCheck, "A comparison is with a case that is gone, so it is never true.",
		"if (next.error.kind === 're-entry') return next(e) // from 2.1.301")
	NowRequired = rule("now-required", inCheck|inDiff, "A field or argument that could be left out must be given.",
		"$.ui.open({}) // made up: id becomes required")
	NowOptional = rule("now-optional", inCheck|inDiff, "A field or argument that was always there may be absent.",
		"e.text.trim() // made up: text becomes optional")
	MissingRequired = rule("missing-required", inCheck, "An object that the mod builds lacks a field that is required.",
		"$.ui.mount({ component: 'AbovePrompt', props }) // props needs isCollapsed from 2.1.321")
	ArgumentsChanged = rule("arguments-changed", inCheck, "No overload takes this number of arguments.",
		"$.fs.read(path, { as: 'bytes' }) // on a release from before its second argument")
	NeverFits = rule("never-fits", inCheck, "No release takes this value, field, matcher or number of arguments, or has the field that is read.",
		"return { decision: 'maybe' } // from a tool.check hook")
	HookForm = rule("hook-form", inCheck, "An event that streams needs a generator hook, and any other a plain one.",
		"on('turn.step', async ($, e, next) => next(e)) // needs async function*")
)

// RefusedForm stands for all the load rules.
var RefusedForm = rule("refused-form", inCheck, "The loader refuses the way that something is written, or only the validator does.",
	"if (typeof $.ui.notify === 'function') notify($) // try/catch is the guard that loads")

// The rules about behaviour, and the doc comments that state it.
var (
	BehaviourChanged = rule("behaviour-changed", inCheck|inDiff, "A release changed what this code does, in a way that no type shows. An advisory says how.",
		"on('turn.start', hook) // also fires for subagents from 2.1.299")
	DocChanged = rule("doc-changed", inCheck|inDiff, "A member's doc comment was reworded. Some changes of behaviour show only there.",
		"on('ui.render', { component: 'AbovePrompt' }, hook) // one row per plugin from 2.1.323")
	LimitChanged = rule("limit-changed", inCheck|inDiff, "A limit that a member's doc comment states has changed.",
		"await $.fs.read(path) // made up: its size limit moves")
)

// The rules about what a mod or a doc says of itself, and about the check.
var (
	OutsideEngines = rule("outside-engines", inCheck, "The target is outside the mod's engines range. A release that enforces it turns an installed copy off.",
		`"engines": { "claude-code": ">=2.1.340" } // with --to 2.1.330`)
	EnginesIgnored = rule("engines-ignored", inCheck, "The manifest's engines is not in a form that Claude Code reads, so it holds no release back.",
		`"engines": { "claude-code": ">=2.1.323, <2.2" } // npm's ranges have no commas`)
	DeadFallback = rule("dead-fallback", inCheck, "A fallback works only on releases that the mod's engines range leaves out, so it can go.",
		"try { await $.theme.set(theme) } catch { await $.ui.backdrop(old) } // with engines >=2.1.323")
	WrongRelease = rule("wrong-release", inCheck, "A doc says that a member came or went in a release, and the history says otherwise.",
		"`$.process.hookEnv` was added in 2.1.300. <!-- it came in 2.1.326 -->")
	StaleLimit = rule("stale-limit", inCheck, "A doc gives a number that was a member's limit on another release.",
		"`Markdown` takes up to 10,000 characters. <!-- 100,000 from 2.1.290 -->")
	StaleList = rule("stale-list", inCheck, "A doc lists exactly the members or values that something had on one release, and the target has more.",
		"`$.process` has `run` and `spawn`. <!-- it has more from 2.1.326 -->")
	StaleCount = rule("stale-count", inCheck, "A doc gives a count that was exact on another release.",
		"A mod can draw on 15 render sites. <!-- true on 2.1.288 -->")
	StaleDenial = rule("stale-denial", inCheck, "A doc says that something does not exist, or is not on a surface, and the target has it.",
		"There is no `$.fs.remove`. <!-- it came in 2.1.333 -->")
	MinimumTooLow = rule("minimum-too-low", inCheck, "A README promises a release on which the mod beside it does not work.",
		"Needs Claude Code 2.1.287 or later. <!-- the mod hooks ui.fault, from 2.1.289 -->")
	UnusedIgnore = rule("unused-ignore", inCheck, "A moddrift-ignore comment accepts no finding, or lacks its member or reason.",
		"// moddrift-ignore $.ui.backdrop: kept for old builds")
	Unfollowed = rule("unfollowed", inCheck, "A value goes where moddrift cannot follow it, and something under it has broken since --from.",
		"handlers[name](e) // in a hook on an event that lost a field")
	Unmodelled = rule("unmodelled", inCheck|inDiff, "The member's type is one that moddrift cannot resolve, so it was not checked.",
		"$.fs.read(path) // made up: its declaration names a type that is not there")
)
