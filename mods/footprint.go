package mods

import (
	"slices"
	"strings"

	"moddrift/surface"
)

// A Footprint is what a mod hooks and calls.
type Footprint struct {
	Hooks []string
	Calls []string
	// Reach is the highest among the calls that have a rating.
	Reach Reach
	// Unrated are the calls that have none, and so may reach further.
	Unrated []string
}

// Footprint sums up the mod's uses, its tests aside.
func (a *Analysis) Footprint() Footprint {
	f := Footprint{Hooks: []string{}, Calls: slices.Concat([]string{}, a.Implied), Unrated: []string{}}
	for _, use := range a.Uses {
		switch path := use.Path; {
		case use.Action == surface.Read && path.Op == surface.Root && path.Section == surface.Events:
			f.Hooks = append(f.Hooks, path.Name)
		case use.Action == surface.Invoke && path.Parent.IsMethod():
			f.Calls = append(f.Calls, path.Parent.MethodName())
		}
	}
	slices.Sort(f.Hooks)
	slices.Sort(f.Calls)
	f.Hooks, f.Calls = slices.Compact(f.Hooks), slices.Compact(f.Calls)
	for _, call := range f.Calls {
		if reach, isRated := ReachOf(call); isRated {
			f.Reach = max(f.Reach, reach)
		} else {
			f.Unrated = append(f.Unrated, call)
		}
	}
	return f
}

// Level is "L0" to "L3", or "unrated" where an unrated call could make it higher.
func (f Footprint) Level() string {
	if len(f.Unrated) > 0 && f.Reach < Network {
		return "unrated"
	}
	return f.Reach.String()
}

// A Reach is how far a call can affect the world.
type Reach uint8

// The levels.
const (
	Draws Reach = iota
	Reads
	Acts
	Network
)

func (r Reach) String() string { return "L" + string('0'+rune(r)) }

// Meaning describes the level.
func (r Reach) Meaning() string {
	return [...]string{"draws and remembers", "reads", "writes, runs programs or drives Claude", "reaches the network"}[r]
}

// ratings are model-labelled, from what each method's declaration says it does.
// Methods are rated one by one, so that a new one under an old noun is unrated.
var ratings = map[Reach]string{
	Draws: `audio.play audio.speak clock.after clock.every clock.now clock.sleep command.register prompt.paint session.redact
		session.surface session.surfaces session.version session.waitUntil state.get state.set store.delete store.get store.keys
		store.set theme.clear theme.set ui.ask ui.backdrop ui.blit ui.cancelNotify ui.close ui.focus ui.invalidate ui.log
		ui.notice ui.notify ui.open ui.panes ui.place ui.render ui.resolve ui.scroll ui.status ui.toast ui.view wasm.compile`,
	Reads: `agent.limits agent.list command.list config.list env.get fs.ancestors fs.exists fs.list fs.listDir fs.read
		fs.readFile fs.stat process.hookEnv prompt.compose prompt.media prompt.read session.cwd session.id session.identity
		session.info session.machine session.messages session.model session.repo session.root session.turnCount session.turns
		session.usage settings.read tool.check tool.list ui.selection vcs.detect vcs.diff vcs.list vcs.status`,
	Acts: `agent.call agent.register agent.spawn command.run config.set env.set fs.copy fs.remove fs.rename fs.write
		fs.writeFile model.classify model.complete model.fork model.stream process.close process.end process.open process.read
		process.run process.send process.signal process.spawn prompt.fill prompt.submit prompt.suggest session.append
		session.compact session.load session.send tool.call tool.register turn.abort ui.copy vcs.isolate vcs.release`,
	Network: `http.fetch http.stream mcp.call mcp.connect session.authorize telemetry.log telemetry.mark`,
}

// ReachOf rates a method such as $.fs.read.
func ReachOf(method string) (reach Reach, isRated bool) {
	for reach, methods := range ratings {
		if slices.Contains(strings.Fields(methods), strings.TrimPrefix(method, "$.")) {
			return reach, true
		}
	}
	return 0, false
}
