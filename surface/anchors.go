package surface

// Anchors are the names at which analysis starts: where a mod first gets hold
// of the API. No rule depends on any name beyond these.

// Module is what a mod imports from.
const Module = "claude-code"

// TestingModule is what a mod's tests import from.
const TestingModule = Module + "/testing"

// The parts of an event's type.
const (
	EventInput  = "e"
	EventResult = "result"
	// EventChunk is present only in an event that streams.
	EventChunk = "chunk"
)

// The members of the Hook section.
const (
	HookOn      = "on"
	HookOptions = "options"
	// HookNext includes what a .catch handler's next adds.
	HookNext = "next"
	// NextEvent is the field of next that has the event's name, and NextIs the method that tests it.
	NextEvent = "event"
	NextIs    = "is"
	// HookGlobNext and HookStarNext are the next of a hook on noun.* and on *.
	// A mod writes all three the same, and so does a member's name.
	HookGlobNext = "next of a glob"
	HookStarNext = "next of every event"
	HookBudget   = "budget"
	// HookClient is the second parameter of a Client module.
	HookClient = "client"
)

// The fields whose value selects a member of another section.
const (
	ToolField    = "tool"
	SiteField    = "component"
	SurfaceField = "surface"
)

// PluginField is the key by which a matcher selects another plugin's render sites. An input need not have it.
const PluginField = "plugin"

// The parts of a tool's type.
const (
	ToolInput  = "input"
	ToolResult = "result"
	// ToolOutput is what a render site calls a tool's result.
	ToolOutput = "output"
)

// The members that give a mod further parts of the API.
const (
	// ResolveMethod returns the elements of the surface being drawn on.
	ResolveMethod = "$.ui.resolve"
	// VersionMethod is how a mod asks which build it runs on.
	VersionMethod = "$.session.version"
	// CreateEvent is where a mod adds nouns to $.
	CreateEvent = "engine.create"
	// RenderEvent is raised for every render site.
	RenderEvent = "ui.render"
	// EngineType is the type of $.
	EngineType = "EngineInterface"
	// TestEngine is the type of a test's own $.
	TestEngine = TestingModule + ":Engine"
)

// Launch is the release with which mods became public.
const Launch = "2.1.287"

// FirstDeclared is the first release that embeds its declarations.
const FirstDeclared = "2.1.259"
