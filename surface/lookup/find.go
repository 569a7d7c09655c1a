package lookup

import (
	"cmp"
	"slices"
	"strings"

	"moddrift/internal/lists"
	"moddrift/internal/parallel"
	"moddrift/internal/typo"
	"moddrift/surface"
)

// Find returns the members that a name can mean, in any release: a whole member
// name, a short form such as fs.read or AbovePrompt, or a bare field name.
func Find(history surface.History, name string) []*surface.Path {
	name = strings.TrimSpace(name)
	if event := surface.NewPath(surface.Events, name); slices.Contains(Life(history, event), Present) {
		return []*surface.Path{event}
	}
	words := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(".: ()[]", r) })
	site, prop, hasProp := strings.Cut(name, ".")
	atSite := surface.PathOf(surface.Sites, site).String()
	if hasProp {
		atSite += ".props." + strings.TrimPrefix(prop, "props.")
	}
	inTests := surface.TestEngine + "." + strings.TrimPrefix(name, "$.") // $.ui.mount, which only the $ of a test has
	for _, spelling := range []string{name, "$." + name, atSite, "tool:" + name, surface.Module + ":" + name, surface.TestingModule + ":" + name, "globalThis." + name, inTests} {
		if path, err := surface.ParseMember(spelling); err == nil && slices.Contains(Life(history, path), Present) {
			if len(words) == 1 && !On(history.Newest()).Has(path) {
				others := lists.Keep(findField(history, words), func(other *surface.Path) bool { return other.String() != path.String() })
				return append([]*surface.Path{path}, others...) // span was an element, and is a field
			}
			return []*surface.Path{path}
		}
	}
	return findField(history, words)
}

// Life is a member's presence on each release.
func Life(history surface.History, path *surface.Path) []Presence {
	return Across(history, func(v *View) Presence { return v.Presence(path) })
}

// findField takes the words of a name such as decider or tool.check.decider.
func findField(history surface.History, words []string) (paths []*surface.Path) {
	if len(words) == 0 {
		return nil
	}
	type match struct {
		path       *surface.Path
		name       string
		declaredIn string
		life       []Presence
		age        int
	}
	field := words[len(words)-1]
	holders := lists.Keep(history, func(release *surface.Release) bool { return release.MayAdd(field) })
	matches := slices.Concat(parallel.Map(Roots(holders...), func(root *surface.Path) (matches []match) {
		search := fieldSearch{field: field, inline: map[*surface.Type]inlineFacts{}}
		isWanted := func(name string, part *surface.Type) bool { return name == field || search.leadsToField(part) }
		note := func(v *View, path *surface.Path) {
			if path.Op != surface.Field || path.Name != field || slices.ContainsFunc(matches, func(m match) bool { return m.path.Key() == path.Key() }) {
				return
			}
			if name := path.String(); lists.All(words, func(word string) bool { return strings.Contains(name, word) }) && v.Has(path) {
				life := Life(history, path)
				age := len(lists.Keep(life, func(p Presence) bool { return p == Present }))
				matches = append(matches, match{path, name, v.Resolve(path).Members[0].In, life, age})
			}
		}
		Across(holders, func(v *View) bool {
			search.view, search.named = v, map[string]bool{}
			v.walk(func(at Node) bool {
				note(v, at.Path)
				return at.Arms.Any(search.leadsToField)
			}, isWanted, root)
			return true
		})
		return matches
	})...)
	// Of the paths to one declaration, the longest lived and shortest stands for
	// the rest, but for one that lost the field while the other kept it.
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Or(b.age-a.age, a.path.Depth()-b.path.Depth()) })
	var kept []match
	for _, m := range matches {
		if !slices.ContainsFunc(kept, func(other match) bool {
			return other.name == m.name || m.declaredIn != "" && other.declaredIn == m.declaredIn && !disagree(m.life, other.life)
		}) {
			kept, paths = append(kept, m), append(paths, m.path)
		}
	}
	return paths
}

func disagree(a, b []Presence) bool {
	for i := range a {
		if a[i] == Present && b[i] == Absent || a[i] == Absent && b[i] == Present {
			return true
		}
	}
	return false
}

// mostSuggestions is how many near matches are worth reading.
const mostSuggestions = 5

// Suggest lists what a name that no release has may have been meant to be: the
// nearest spelling, and then the top-level members whose names hold it.
func Suggest(history surface.History, name string) (near []string) {
	newest := On(history.Newest())
	topLevel := slices.Concat(history.Names(surface.Methods), history.Names(surface.Events), history.Names(surface.Sites),
		newest.Resolve(surface.ElementsPath).Arms.FieldNames(), newest.Names(surface.Tools), newest.Names(surface.Exports))
	var fields []string
	newest.Walk(func(at Node) bool {
		if at.Path.Op == surface.Field {
			fields = append(fields, at.Path.String(), at.Path.Name)
		}
		return true
	}, Roots(history.Newest())...)
	candidates := lists.Union(topLevel, fields)
	for _, spelling := range []string{name, "$." + name, surface.Module + ":" + name, surface.TestingModule + ":" + name} {
		if meant, _ := typo.Nearest(spelling, candidates); meant != "" {
			near = append(near, meant)
			break
		}
	}
	_, word := typo.SplitLast(strings.ToLower(name))
	for _, candidate := range topLevel {
		if len(near) < mostSuggestions && len(word) > 2 && strings.Contains(strings.ToLower(candidate), word) && !slices.Contains(near, candidate) {
			near = append(near, candidate)
		}
	}
	return near
}
