package audit

import (
	"maps"
	"slices"
	"strings"

	"moddrift/internal/lists"
)

// Added lists what a mod can do that an earlier version could not. For a new mod, old is nil.
func Added(old, now *Report) []string {
	if old == nil {
		old = &Report{}
	}
	added := []string{}
	add := func(label string, before, after []string) {
		for _, item := range after {
			if !slices.Contains(before, item) && !slices.Contains(added, label+item) {
				added = append(added, label+item)
			}
		}
	}
	flags := func(r *Report) []string {
		return lists.Map(r.Flags, func(f Flag) string { return f.Rule.ID + " (" + SeverityName(f.Severity) + "): " + f.Message })
	}
	spends := func(r *Report) []string {
		return lists.Map(r.Spends, func(s Spending) string { return s.Call + ", on " + s.Trigger })
	}
	add("flag ", flags(old), flags(now))
	if now.Reach > old.Reach {
		added = append(added, "reach "+now.Reach.String()+", from "+old.Reach.String())
	}
	add("", nil, lists.Map(lists.Keep(now.Abilities, func(b Ability) bool {
		return !slices.ContainsFunc(old.Abilities, func(before Ability) bool { return before.covers(b) })
	}), Ability.String))
	add("spends usage with ", spends(old), spends(now))
	add("host ", old.Hosts, now.Hosts)
	add("program ", old.Programs, now.Programs)
	add("path ", old.Paths, now.Paths)
	add("variable ", old.Variables, now.Variables)
	for _, now := range now.accesses {
		if !slices.Contains(old.accesses, now) && !slices.Contains(added, now.subject) {
			add("", nil, []string{now.subject + ", now " + now.done})
		}
	}
	// Drawing something else is no new power.
	add("call ", old.Calls, lists.Keep(now.Calls, func(name string) bool {
		reach, isRated := reachOf(name)
		return reach > Draws || !isRated
	}))
	add("", lists.Map(old.Parts, Part.String), lists.Map(now.Parts, Part.String))
	for _, part := range now.Parts {
		add(string(part.Kind)+" "+part.Name+": ", nil, part.changedFields(old.Parts))
	}
	if len(now.Gaps) > 0 && len(old.Gaps) == 0 {
		added = append(added, "code that could not be followed")
	}
	return added
}

// changedFields names the fields in which a part differs from its earlier self. It gives no value, since one may be a secret.
func (p Part) changedFields(earlier []Part) (changes []string) {
	earlier = lists.Keep(earlier, func(other Part) bool { return other.String() == p.String() })
	if slices.ContainsFunc(earlier, func(other Part) bool { return maps.Equal(other.fields, p.fields) }) {
		return nil
	}
	var before map[string]string
	if earlier != nil {
		before = earlier[0].fields
	}
	for _, name := range lists.Union(slices.Collect(maps.Keys(p.fields)), slices.Collect(maps.Keys(before))) {
		switch was, is := before[name], p.fields[name]; {
		case was == is, earlier == nil && slices.Contains(strings.Fields(shownFields), name):
		case was == "":
			changes = append(changes, "new "+shown(name))
		case is != "":
			changes = append(changes, "changed "+shown(name))
		case !strings.Contains(name, " "): // a hook without its "if" runs more often, but a variable less adds nothing
			changes = append(changes, "dropped "+shown(name))
		}
	}
	return changes
}
