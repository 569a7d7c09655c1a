package loading

import "strings"

// The names that the loader itself treats specially. On a release that lacks one,
// the rule about it has no span.
const (
	identityNoun    = "plugin"
	catchMethod     = "catch"
	envGet          = "env.get"
	envSet          = "env.set"
	stateGet        = "state.get"
	stateSet        = "state.set"
	renderMethod    = "ui.render"
	appendMethod    = "session.append"
	compileMethod   = "wasm.compile"
	resolveEvent    = "ui.resolve"
	telemetryEvents = "telemetry."
	collectorStream = "collector"
	permissionSite  = "PermissionRequest"
	clientElement   = "Client"
	// engineState is the plugin in a reference to the engine's own state.
	engineState     = "engine"
	gateKey         = "gate"
	lastingState    = "transcript"
	defaultContract = "types/index.d.ts"
)

var (
	stateLibrary = strings.Fields("atom derive memberOf read update")
	// laterTiers are those at which next.to may go on.
	laterTiers = strings.Fields("user append builtin core")
	// engineNames are the engine's own, in the chain of plugins.
	engineNames = strings.Fields("engine core managed")
)
