package loading

import (
	"strings"

	"moddrift/internal/files"
	"moddrift/surface"
)

// A Rule is a family of forms that builds accept or refuse together. Forms that
// any release treats differently need a rule each.
type Rule struct {
	ID string
	// Summary says what is refused, and Remedy what loads.
	Summary, Remedy      string
	skipsHook, hidesCode bool
}

// Rules lists every rule, in the order of the docs.
var Rules []*Rule

func rule(id, summary, remedy string) *Rule {
	Rules = append(Rules, &Rule{ID: id, Summary: summary, Remedy: remedy})
	return Rules[len(Rules)-1]
}

// costsOneHook marks a rule for which the loader skips the hook, and keeps the module.
func (r *Rule) costsOneHook() *Rule {
	r.skipsHook = true
	return r
}

// hidingCode marks a rule whose form may keep the analysis from some of the mod's code.
func (r *Rule) hidingCode() *Rule {
	r.hidesCode = true
	return r
}

// At makes a form of the rule.
func (r *Rule) At(at files.Position, fault string) surface.Form {
	return surface.Form{Rule: r.ID, At: at, Fault: fault, Remedy: strings.TrimSuffix(r.Remedy, "."), SkipsHook: r.skipsHook, HidesCode: r.hidesCode}
}

// How $ is handled.
var (
	dollarAsValue = rule("dollar-as-value", "`$` stored, taken apart, returned or put in an object",
		"Write $.noun.method(...) where it is needed, or pass a closure such as path => $.fs.read(path).")
	dollarMemberAsValue = rule("dollar-member-as-value", "a noun or a method tested, stored, or reached with `?.` or `[]`",
		"Call it as $.noun.method(...). For a method that a release may lack, put the call in try/catch.")
	dollarToUnknownFunction = rule("dollar-to-unknown-function", "`$` handed to a method, a nested function or a computed one",
		"Hand it to a function that is declared at the top of the file, and call that by its name.")
	dollarAcrossImport = rule("dollar-across-import", "`$` handed to an imported function",
		"Declare the function in the hook's own file.")
	dollarToImportedExpression = rule("dollar-to-imported-expression", "`$` handed to an arrow function or function expression outside the hook's file",
		"Declare it as function name($) { ... }.")
	dollarParameter = rule("dollar-parameter", "`$` received by a pattern, a rest parameter or `arguments`; a default in a hook's parameters",
		"Use plain parameters, as in ($, e, next).")
	dollarShadowed = rule("dollar-shadowed", "the name that holds `$` declared again inside its function",
		"Give the inner one another name.")
	nestedHookNames = rule("nested-hook-names", "a hook inside a hook, with the same names for `$` or `next`",
		"Give the inner hook's parameters other names.")
	functionNameReused = rule("function-name-reused", "the name of a hook or helper declared again anywhere in its file",
		"Rename one of the two.")
	nextRenamed = rule("next-renamed", "`next` given another name, or `next.to` not called with a literal tier such as `'core'`",
		`Write next(e) or next.to(e, "tier"), or pass next as an argument.`)
	nextShadowed = rule("next-shadowed", "the name that holds `next` declared again inside its hook",
		"Give the inner one another name.")
	nextToUnmanaged = rule("next-to-unmanaged", "`next.to` in a mod that a user installs",
		"Call next(e). If an organisation installs this mod, set its tier with tier(...) in one of its tests.")
)

// How hooks are registered.
var (
	registerMissing = rule("register-missing", "no `register` function of the entry's own",
		"Write export function register(on) { ... } in this file.").hidingCode()
	onAsValue = rule("on-as-value", "`on` stored, tested, or handed to anything but a top-level function",
		"Call it, or hand it to a function that is declared at the top of a file.")
	onShadowed = rule("on-shadowed", "the name that holds `on` declared again inside its function",
		"Give the inner one another name.")
	throughReexport = rule("through-reexport", "a hook or helper imported through a file that re-exports it",
		"Import it from the file that declares it.")
	onArguments = rule("on-arguments", "`on` or `.catch` with a spread, or too few or too many arguments",
		"Write on(event, hook) or on(event, matcher, hook), with at most one .catch(handler).")
	registrationKept = rule("registration-kept", "the result of `on` stored, read, or returned from a nested function",
		"Make the call a statement of its own, as in name => { on(...) }, with at most one .catch(handler).")
	eventNotLiteral = rule("event-not-literal", "an event name that is not a string literal",
		"Write the name in the call, with one call for each event.")
	eventPattern = rule("event-pattern", "a pattern that is not `noun.event`, `noun.*` or `*`, or the negation of the first two",
		`Write "noun.event", "noun.*" or "*".`)
	eventUnknown = rule("event-unknown", "an event that the release lacks, whatever guards it, and when negated",
		"No test guards an event's name: remove the hook, or require a release that has the event.")
	eventUnprovided = rule("event-unprovided", "a glob or a noun that neither the release nor the mod provides",
		`Fix the name, or list the plugin that provides it under "dependencies".`)
	hookNotNamed = rule("hook-not-named", "a hook that is made by a call, or declared inside a function",
		"Write the hook in the call, or name a function that is declared at the top of a file.")
	hookTwice = rule("hook-twice", "two hooks on one event with no matcher, or on one glob, even in different branches",
		"Join them into one hook, or give an event's hooks a matcher each.")
	hookRepeated = rule("hook-repeated", "a loop or helper that runs one such `on` twice",
		"Register it once, or give it a matcher.")
	hookNotGenerator = rule("hook-not-generator", "a plain function on an event that streams",
		"Write async function* ($, e, next) { return yield* next(e) }.")
	hookIsGenerator = rule("hook-is-generator", "an async generator on any other event, or on a glob",
		"Write a plain or async function.")
	telemetryStream = rule("telemetry-stream", "a telemetry hook that does not name the collector in a literal matcher",
		`Write { to: "collector" } in the call.`)
	matcherValue = rule("matcher-value", "a matcher that is no object, or holds a function, `undefined` or an instance",
		"Use an object of strings, numbers, booleans, null, regular expressions and lists; test anything else in the hook.")
	matcherSize = rule("matcher-size", "a matcher over 8 levels deep or with over 256 values",
		"Match on less, and test the rest in the hook.")
	matcherRegexState = rule("matcher-regex-state", "a matcher's regular expression with the `g` or `y` flag",
		"Drop the flag.")
	matcherRegexNested = rule("matcher-regex-nested", "a matcher's regular expression that repeats a group which ends in a quantifier",
		"Test the expression in the hook, where any is allowed.")
	matcherResolveKey = rule("matcher-resolve-key", "a `ui.resolve` matcher on more than the surface and component",
		"Match on surface and component alone.")
	matcherEngineSite = rule("matcher-engine-site", "a `ui.render` matcher on the permission dialog",
		"Hook a site that mods may draw.")
)

// How a mod adds nouns to $.
var (
	createValueEscapes = rule("create-value-escapes", "what `next(e)` gives at `engine.create`, used other than as `$` may be, spread or returned",
		createRemedy)
	createCatch = rule("create-catch", "`.catch` on an `engine.create` hook",
		"Remove the .catch.")
	createSpelling = rule("create-spelling", "an `engine.create` hook in any but one spelling",
		createRemedy)
	createWithholds = rule("create-withholds", "an `engine.create` hook that leaves a noun out, in a mod that a user installs",
		"Spread all that next(e) gives into the result.").costsOneHook()
	createReplaces = rule("create-replaces", "a mod's own noun that the release has too",
		"Rename the noun.").costsOneHook()
	createByGlob = rule("create-by-glob", "a noun added by a hook on a glob",
		`Add it in a hook on "engine.create".`).costsOneHook()
	createNounValue = rule("create-noun-value", "a noun that is not an object of functions",
		"Write noun: { method() { ... } }.").costsOneHook()
)

const createRemedy = "Write async ($, e, next) => { const beneath = await next(e); return { ...beneath, noun: { ... } } }, in one hook."

// Arguments that must be written out.
var (
	envName = rule("env-name", "a variable's name in `$.env` that is not a string literal",
		"Write the name in the call.")
	stateReference = rule("state-reference", "a state reference whose `plugin` and `key` are not literals of the same file",
		stateRemedy)
	stateSource = rule("state-source", "the same, in a call of the state library",
		stateRemedy)
	stateGate = rule("state-gate", "a reference with `plugin: 'engine', key: 'gate'` and without a literal `id`",
		"Write the id in the reference.")
	stateConstEscapes = rule("state-const-escapes", "a reference's `const` that is exported, read or passed elsewhere",
		"Use it only as a reference or in a spread, or write the reference in the call.")
	stateVarRebound = rule("state-var-rebound", "a reference's `var` that is declared twice or assigned",
		"Make it a const.")
	stateLasts = rule("state-lasts", "a `lasts` option that is not the literal",
		`Write lasts: "transcript" in the call, or leave it out.`)
	stateMatcher = rule("state-matcher", "a computed `state.set` matcher, in a mod that reads the engine's state",
		"Write the matcher's plugin and key as literals.")
	stateUndeclared = rule("state-undeclared", "a mod's own state that the manifest's `types` file does not declare",
		`Declare it in interface PluginState, in the file that the manifest's "types" names.`)
	stateDefaultContract = rule("state-default-contract", "state declared in `types/index.d.ts`, which the manifest does not name",
		`Add "types": "./types/index.d.ts" to the manifest.`)
	stateForeignWrite = rule("state-foreign-write", "a write to another plugin's state",
		"Write only under the manifest's name; hook state.set to change what another plugin writes.")
	renderNames = rule("render-names", "`$.ui.render` without a literal `plugin` and `component`",
		"Write both as string literals, the component with a small first letter.")
	rowName = rule("row-name", "a `$.session.append` row named after another plugin",
		"Start the name with the manifest's name and a dot.")
	wasmPath = rule("wasm-path", "a `$.wasm.compile` path that is not a literal, relative `.wasm` path",
		`Write it in the call, as in "./code.wasm".`)
	wasmMissing = rule("wasm-missing", "a `.wasm` file that is not there",
		"Add the file, or fix the path.")
	clientModule = rule("client-module", "a call or element named `Client` without a literal, relative `module`",
		`Write module: "./file.tsx" after any spread. Whatever else is called Client needs another name.`)
	clientFile = rule("client-file", "a `Client` module that is not there, or has no one component",
		"Name the file exactly, and give it a default export.").hidingCode()
)

const stateRemedy = `Write { plugin: "name", key: "name" } in the call, or in a const of the same file.`

// Files and imports.
var (
	// Syntax is exported for the errors that come from the parser.
	Syntax = rule("syntax", "code that does not parse, such as JSX or types in a `.js` file",
		"Fix it; JSX needs a .jsx or .tsx file, and types a .ts or .tsx file.")
	jsxKey = rule("jsx-key", "a JSX `key` after a spread, or with no value",
		"Put key={...} before the spread.")
	usingCompiled = rule("using-compiled", "`using` in a TypeScript or JSX file",
		"Use try/finally, or move the code to a .js file.")
	importPackage = rule("import-package", "an import of a package or of `node:`, even an unused one",
		`Import the mod's own files by a relative path, bundle the package, or write "import type".`)
	importMissing = rule("import-missing", "a module or import that is not there, or is outside the plugin",
		`Add the file inside the plugin's folder, or fix the path. Only "import type" finds a .d.ts.`).hidingCode()
	importNotCode = rule("import-not-code", "an import of JSON, Markdown or other data",
		"Export the data from a script, or read the file with $.fs.")
	importDynamic = rule("import-dynamic", "`import()`",
		"Use an import declaration.")
	importAwaits = rule("import-awaits", "a top-level `await` in an imported file",
		"Move it into a function, or into the entry.")
	importUnexported = rule("import-unexported", "an import of a name that the file does not export as a value",
		`Export it, or write "import type" for a type.`)
	importUnknownName = rule("import-unknown-name", "the same, from `claude-code`",
		`Write "import type" for a type. Globals need no import.`)
	hostGlobal = rule("host-global", "`require`, `process` and the like, in code that runs as the mod loads",
		"A mod has no globals of Node or a browser: use $ inside a hook.")
	readEarly = rule("read-early", "a top-level `const`, `let` or class that is read above its declaration",
		"Move the declaration up.")
	fileTooLarge = rule("file-too-large", "a file over 1 MiB, or a module over 8 MiB",
		"Split the file, or move data out of the code.")
)

// The manifest and hooks.json.
var (
	hooksFile = rule("hooks-file", "a `hooks.json` that is not JSON, or whose `modules` is not a list of one path",
		`Write { "modules": ["./register.js"] }.`).hidingCode()
	hooksFileSurface = rule("hooks-file-surface", "`surface` in `hooks.json`",
		"Remove it, and give the path as the Client element's module.")
	manifestField = rule("manifest-field", "a `plugin.json` that is not JSON, or a wrong `version`, `dependencies` or path",
		"Fix it.")
	manifestDetails = rule("manifest-details", "a wrong `author`, `description`, `homepage`, `keywords`, `license` or `repository`",
		"Fix it, or remove the field.")
	manifestHooksMissing = rule("manifest-hooks-missing", "a `hooks` file that is not there",
		"Add the file, or fix the path.")
	manifestName = rule("manifest-name", "no `name`, or one with a space",
		`Give a name such as "my-mod".`)
	manifestNameEngine = rule("manifest-name-engine", "a name that the engine uses for itself",
		"Choose another name.")
	manifestNameReserved = rule("manifest-name-reserved", "a name that could pass for one of Anthropic's",
		"Choose another name.")
	userConfig = rule("user-config", "a `userConfig` field with a wrong name, key or type",
		`Write each as name: { "type", "title", "description" }.`)
	userConfigOptions = rule("user-config-options", "`options` on anything but one plain string, or without a default among them",
		`Use "options" on a string field, with a "default" that is one of them.`)
	userConfigDefault = rule("user-config-default", "a default that does not fit its own field",
		"Give a default of the field's type, within its min and max.")
	contract = rule("contract", "a `types` file that is missing, imports, or holds more than exported types",
		"Keep only export type, export interface and declare module 'claude-code' in it.")
)
