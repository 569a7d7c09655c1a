package audit

import (
	"slices"
	"strings"

	"moddrift/internal/lists"
	"moddrift/mods/claudecode"
	"moddrift/mods/flow"
	"moddrift/surface"
)

// isOwn reports whether a hook hears only what concerns the mod itself.
func (a *auditor) isOwn(hook *claudecode.Hook) bool {
	plugins := a.matched(hook, surface.PluginField)
	return plugins != nil && lists.All(plugins, func(plugin string) bool { return plugin == a.name || !isLiteral(plugin) })
}

// readOthers looks for a hook that reaches into other mods.
func (a *auditor) readOthers(hook *claudecode.Hook) {
	for _, at := range hook.Skips {
		a.flag(actsOnOtherMods, Warning, at, "It calls next.to, which passes over other mods' hooks")
	}
	if hook.Event == surface.CreateEvent {
		a.readEngine(hook)
		return
	}
	isOwnValue := func(handover claudecode.Handover) bool { return handover.Values.Has(flow.Object) }
	named := a.matched(hook, surface.PluginField)
	for _, handover := range lists.Keep(slices.Concat(hook.Passes, hook.Answers), isOwnValue) {
		tested, _ := selected(surface.PluginField, testsAmong(handover.Conditions))
		named = lists.Union(named, tested)
	}
	others := lists.Keep(named, func(plugin string) bool { return plugin != a.name && isLiteral(plugin) })
	events := lists.Map(eventsOf(hook.Event, nil), func(name string) event { return known().Events[name] })
	changes := slices.ContainsFunc(slices.Concat(hook.Passes, hook.Answers), isOwnValue) || len(hook.Passes) == 0
	switch {
	case others != nil && changes:
		a.flag(actsOnOtherMods, Warning, hook.At, "It answers or changes "+shown(hook.Event)+" for the plugin "+shown(strings.Join(others, ", ")))
	case others != nil:
		a.flag(actsOnOtherMods, Notice, hook.At, "It hears "+shown(hook.Event)+" of the plugin "+shown(strings.Join(others, ", ")))
	case a.isOwn(hook) || !slices.ContainsFunc(events, func(e event) bool { return e.IsOthers }):
	case !lists.All(events, func(e event) bool { return e.IsOthers }):
		// A hook on * is flagged for that. It acts on other mods where it picks their events out.
		for _, handover := range lists.Keep(slices.Concat(hook.Passes, hook.Answers), isOwnValue) {
			if names := eventsOf(hook.Event, testsAmong(handover.Conditions)); len(names) == 1 && known().Events[names[0]].IsOthers {
				a.flag(actsOnOtherMods, Warning, handover.At, "It answers or changes "+names[0]+" for other mods", hook.At)
			}
		}
	case events[0].IsQuiet && (hook.Matchers != nil || len(hook.Inspections) > 0) && !changes: // it picks out its own element
	case changes:
		a.flag(actsOnOtherMods, Warning, hook.At, "It answers or changes "+shown(hook.Event)+" for other mods")
	default:
		a.flag(actsOnOtherMods, Warning, hook.At, "It hooks "+shown(hook.Event)+", and so hears what other mods do there")
	}
}

// readEngine lets a mod add a noun of its own to $, and flags taking one away or replacing one.
func (a *auditor) readEngine(hook *claudecode.Hook) {
	isEngines := func(noun string) bool {
		return slices.ContainsFunc(slices.Concat(known().Reach...), func(method string) bool { return strings.HasPrefix(method, noun+".") })
	}
	for _, answer := range hook.Answers {
		for _, engine := range answer.Values.Only(flow.Object) {
			l := a.trace.Layout("", engine)
			if l.Spreads == nil || engine.LeavesOut() {
				a.flag(actsOnOtherMods, Warning, answer.At, "It leaves a part of $ out, which other mods then lack", hook.At)
				a.can(Rewrites, "mod's $", nil, answer.At)
			}
			for _, noun := range l.Properties {
				extends := a.trace.Get(noun.Cell).Any(func(v *flow.Value) bool { return v.Kind == flow.Object && a.trace.Layout("", v).Spreads != nil })
				if isEngines(noun.Name) || extends {
					a.flag(actsOnOtherMods, Warning, noun.At, "It replaces $."+shown(noun.Name)+" for every mod", hook.At)
					a.can(Rewrites, "mod's $", nil, noun.At)
				}
			}
		}
	}
}
