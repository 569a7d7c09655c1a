package drift

import (
	"slices"
	"strings"

	"moddrift/surface"
)

// Walk visits the named members under a path, breadth first, each declaration
// once, with the literal values that it can have.
func Walk(release *surface.Release, root *surface.Path, visit func(path *surface.Path, values []surface.Literal)) {
	(&walker{view: &view{Surface: release.Surface}, seen: map[*surface.Type]bool{}, visit: visit}).walk([]*surface.Path{root})
}

type walker struct {
	*view
	seen  map[*surface.Type]bool
	visit func(*surface.Path, []surface.Literal)
}

type stop struct {
	path *surface.Path
	arms []*surface.Type
}

func (w *walker) walk(roots []*surface.Path) {
	var queue []stop
	for _, root := range roots {
		queue = append(queue, stop{root, w.resolve(root).arms})
	}
	for i := 0; i < len(queue); i++ {
		var values []surface.Literal
		for _, arm := range queue[i].arms {
			if arm.Literal != "" && !arm.Literal.IsPattern() {
				values = append(values, arm.Literal)
			}
		}
		w.visit(queue[i].path, values)
		queue = append(queue, w.below(queue[i])...)
	}
}

func (w *walker) below(from stop) []stop {
	var stops []stop
	byKey := map[string]int{}
	add := func(path *surface.Path, t *surface.Type) {
		if t == nil {
			return
		}
		i, isKnown := byKey[path.Key()]
		if !isKnown {
			i, byKey[path.Key()], stops = len(stops), len(stops), append(stops, stop{path: path})
		}
		stops[i].arms = w.arms(stops[i].arms, t)
	}
	objects := keep(from.arms, func(t *surface.Type) bool { return t.Kind == surface.Object })
	tag, groups := (&comparison{old: w.view, new: w.view}).groupByTag(objects, objects, fieldNames(objects, nil))
	for _, arm := range from.arms {
		if w.seen[arm] {
			continue
		}
		w.seen[arm] = true
		for _, name := range arm.FieldNames() {
			owner := from.path
			if i := slices.IndexFunc(groups, func(g armGroup) bool { return slices.Contains(g.old, arm) }); i >= 0 && name != tag && !isUniform(objects, name) {
				owner = owner.Where(selecting(tag, groups[i].tags...))
			}
			add(owner.Dot(name), arm.Fields[name].Type)
		}
		op := surface.Item
		if arm.Kind == surface.Promise {
			op = surface.Await
		}
		for step, t := range []*surface.Type{arm.Item, arm.Result, arm.Index} {
			if t != nil {
				add(from.path.Then(surface.Step{Op: []surface.Op{op, surface.Ending, surface.Entry}[step]}), t)
			}
		}
		for _, call := range arm.Calls {
			for i, parameter := range call.Parameters {
				add(from.path.Then(surface.Step{Op: surface.Argument, Position: i, Count: surface.AnyCount}), parameter.Type)
			}
			add(from.path.Then(surface.Step{Op: surface.Call, Count: surface.AnyCount}), call.Result)
		}
	}
	return stops
}

// Roots lists the paths of a release's top-level members that exist at run time.
func Roots(release *surface.Release) []*surface.Path {
	roots := []*surface.Path{surface.NewPath(surface.Elements, "")}
	for _, name := range release.Names(surface.Methods) {
		roots = append(roots, MethodPath(name))
	}
	for _, section := range []surface.Section{surface.Events, surface.Hook, surface.Tools, surface.Globals} {
		for _, name := range release.Names(section) {
			if name != surface.CreateEvent {
				roots = append(roots, surface.NewPath(section, name))
			}
		}
	}
	return roots
}

// Find returns the members that a name can mean, in any release: a whole member
// name, a short form such as fs.read or AbovePrompt, or a bare field name.
func Find(history surface.History, name string) []*surface.Path {
	name = strings.TrimSpace(name)
	exists := func(path *surface.Path) bool {
		return slices.Contains(across(history, func(v *view) bool {
			at := v.resolve(path)
			return at.status == found && !at.builtin && (path.Op != surface.Narrow || path.Test.Field != surface.SiteField || v.get(surface.Sites, path.Test.Values[0].Text()) != nil)
		}), true)
	}
	if event := surface.NewPath(surface.Events, name); exists(event) {
		return []*surface.Path{event}
	}
	site, prop, hasProp := strings.Cut(name, ".")
	atSite := SitePath(site).String()
	if hasProp {
		atSite += ".props." + strings.TrimPrefix(prop, "props.")
	}
	for _, spelling := range []string{name, "$." + name, atSite, "tool:" + name, surface.Module + ":" + name, surface.TestingModule + ":" + name, "globalThis." + name} {
		if path, err := surface.ParseMember(spelling); err == nil && exists(path) {
			return []*surface.Path{path}
		}
	}
	return findField(history, name)
}

// findField takes a name such as decider or tool.check.decider.
func findField(history surface.History, name string) []*surface.Path {
	words := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(".: ()[]", r) })
	if len(words) == 0 {
		return nil
	}
	field := words[len(words)-1]
	var paths []*surface.Path
	known := map[string]bool{}
	holders, walked := map[*surface.Member]bool{}, map[surface.Key]bool{}
	for _, release := range slices.Backward(history) {
		if !release.MayAdd(field) || !hasNewHolder(release, field, holders, walked) {
			continue
		}
		w := &walker{view: &view{Surface: release.Surface}, seen: map[*surface.Type]bool{}}
		w.visit = func(path *surface.Path, _ []surface.Literal) {
			if path.Op != surface.Field || path.Name != field {
				return
			}
			member := path.String()
			if !known[member] && !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(member, word) }) {
				known[member], paths = true, append(paths, path)
			}
		}
		w.walk(Roots(release))
	}
	return paths
}

// hasNewHolder reports whether a top-level member of the release, not walked
// before, has a field of that name. It spares walking most releases.
func hasNewHolder(release *surface.Release, field string, holders map[*surface.Member]bool, walked map[surface.Key]bool) bool {
	var holds func(t *surface.Type) bool
	holds = func(t *surface.Type) bool { return t.Fields[field] != nil || slices.ContainsFunc(t.Parts(), holds) }
	isNew := false
	for _, section := range surface.Sections {
		for _, name := range release.Names(section) {
			key := surface.Key{Section: section, Name: name}
			if section == surface.Exports || walked[key] {
				continue
			}
			member := release.Get(key)
			if _, isKnown := holders[member]; !isKnown {
				holders[member] = holds(member.Type)
			}
			if holders[member] {
				walked[key], isNew = true, true
			}
		}
	}
	return isNew
}

// Suggest is the member that a name which no release has is most likely a slip for.
func Suggest(history surface.History, name string) string {
	var candidates []string
	for _, section := range []surface.Section{surface.Methods, surface.Events, surface.Sites} {
		for _, release := range history {
			candidates = append(candidates, release.Names(section)...)
		}
	}
	w := &walker{view: &view{Surface: history.Newest().Surface}, seen: map[*surface.Type]bool{}}
	w.visit = func(path *surface.Path, _ []surface.Literal) {
		if path.Op == surface.Field {
			candidates = append(candidates, path.String(), path.Name)
		}
	}
	w.walk(Roots(history.Newest()))
	slices.Sort(candidates)
	candidates = slices.Compact(candidates)
	if near := Nearest(name, candidates); near != "" {
		return near
	}
	return Nearest("$."+name, candidates)
}
