package judge

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"moddrift/internal/files"
	"moddrift/internal/lists"
	"moddrift/internal/parallel"
	"moddrift/snapshots/advisories"
	"moddrift/surface"
)

// An index answers an advisory's questions about one subject.
type index struct {
	Subject
	// byName has each use under the last name in its path.
	byName map[string][]*surface.Use
	// names holds every name on the way to a use.
	names map[string]bool
}

func (j *Judge) indexOf(subject Subject) *index {
	x := &index{Subject: subject, byName: map[string][]*surface.Use{}, names: map[string]bool{}}
	for _, use := range subject.Uses {
		name := lastName(use.Path)
		x.byName[name] = append(x.byName[name], use)
		for _, event := range j.eventsUnderGlob(use.Path) {
			// A hook on every event is there to watch, so only what it reads and writes can be affected.
			if x.names[event] = true; name == use.Path.Start().Name && strings.HasSuffix(name, ".*") && name[0] != '!' {
				x.byName[event] = append(x.byName[event], use)
			}
		}
		for step := use.Path; step != nil; step = step.Parent {
			if step.Name != "" {
				x.names[step.Name] = true
			}
		}
	}
	for name := range x.names {
		if strings.ContainsFunc(name, endsName) { // turn.start, claude-code/testing:test
			for word := range strings.FieldsFuncSeq(name, endsName) {
				x.names[word] = true
			}
		}
	}
	return x
}

// eventsUnderGlob lists the events that a path starts from, if it starts at a glob.
func (j *Judge) eventsUnderGlob(path *surface.Path) []string {
	glob := path.Start().Name
	if !path.IsUnder(surface.Events) || !surface.IsGlob(glob) {
		return nil
	}
	return j.globs.Get(glob, func() []string {
		return lists.Keep(j.History.Names(surface.Events), func(event string) bool { return surface.Selects(glob, event) })
	})
}

func lastName(path *surface.Path) string {
	for path.Name == "" && path.Parent != nil {
		path = path.Parent
	}
	return path.Name
}

func endsName(r rune) bool { return !unicode.IsLetter(r) }

// mayName is false for most members that the subject does not use, and is quicker than find.
func (x *index) mayName(member string) bool {
	for part := range strings.SplitSeq(member, "]") {
		part, _, _ = strings.Cut(part, "[")
		for word := range strings.FieldsFuncSeq(part, endsName) {
			if !x.names[word] && word != "tool" && word != "globalThis" { // these two can be a section's prefix
				return false
			}
		}
	}
	return true
}

// meeting lists the uses that a condition picks out.
func (x *index) meeting(c advisories.Condition) []*surface.Use {
	if c.Uses.Member == "" {
		return nil
	}
	isUsed := func(p advisories.Pattern) bool { return len(x.find(p)) > 0 }
	uses := x.find(c.Uses)
	if len(uses) == 0 || !lists.All(c.With, isUsed) || slices.ContainsFunc(c.Unless, isUsed) {
		return nil
	}
	return lists.Keep(uses, func(use *surface.Use) bool {
		isBeside := func(key advisories.Pattern) bool { return x.isBeside(use, key) }
		// With a computed matcher, or an object with a spread in it, any key may be there.
		areKeysKnown := use.Object.Source != nil && use.Value.Spreads == nil
		return lists.All(c.Has, isBeside) && (c.Lacks == nil || areKeysKnown && !slices.ContainsFunc(c.Lacks, isBeside)) &&
			(c.Foreign == nil || x.isNeverGiven(use.Value.Literal, *c.Foreign)) &&
			(c.Inside == "" || c.Inside == use.During) && (c.When == nil || followsTest(use, patternPath(c.When.Member)))
	})
}

func (x *index) imports(ending string) []files.Position {
	return lists.Keep(x.Imports, func(at files.Position) bool {
		return ending != "" && strings.HasSuffix(strings.Trim(at.Text(), `'"`), ending)
	})
}

// followsTest reports whether a use stands behind a test of some value, or of a part of it:
//
//	const ran = await next(e)
//	if (ran.text.includes(secret)) return { deny: 'no' }
//
// A test for the very field that the use writes is left out, as that hands on what is there:
//
//	if (ran.deny) return { deny: 'no' }
func followsTest(use *surface.Use, value *surface.Path) bool {
	return slices.ContainsFunc(use.When, func(tested *surface.Path) bool {
		isEcho := !tested.Test.Negated && cmp.Or(tested.Test.Field, lastName(tested)) == lastName(use.Path)
		return !isEcho && slices.ContainsFunc(tested.Prefixes(), func(prefix *surface.Path) bool { return leadsTo(prefix, value) })
	})
}

// isBeside looks for a key in the matcher or the object that a use belongs to.
func (x *index) isBeside(use *surface.Use, key advisories.Pattern) bool {
	return use.Object.Source != nil && slices.ContainsFunc(x.byName[key.Member], func(other *surface.Use) bool {
		return other.Object == use.Object && hasValue(other.Value, key)
	})
}

// isNeverGiven is false where the mod hands the member that value, or one that it computes:
//
//	on('ui.render', { requestId: 'mine' }, draw) ... $.ui.open({ id: 'mine' })
func (x *index) isNeverGiven(value surface.Literal, to advisories.Pattern) bool {
	path := patternPath(to.Member)
	return value != "" && !slices.ContainsFunc(x.byName[lastName(path)], func(use *surface.Use) bool {
		return use.Action == surface.Give && leadsTo(use.Path, path) && (use.Value.Literal == "" || use.Value.Literal == value)
	})
}

var verbActions = map[advisories.Verb][]surface.Action{
	advisories.Reads:   {surface.Read, surface.Compare},
	advisories.Writes:  {surface.Write, surface.Give, surface.Build},
	advisories.Matches: {surface.Match, surface.Compare},
}

// find lists the uses that a pattern describes.
func (x *index) find(p advisories.Pattern) (found []*surface.Use) {
	path := patternPath(p.Member)
	if p.Verb == advisories.Passes {
		return lists.Keep(x.Uses, func(use *surface.Use) bool { return use.Value.From != nil && leadsTo(use.Value.From, path) })
	}
	add := func(use *surface.Use) {
		if (p.Verb == "" || slices.Contains(verbActions[p.Verb], use.Action)) && use.Guards&surface.Annotated == 0 {
			found = append(found, use)
		}
	}
	for _, use := range x.byName[lastName(path)] {
		// A field that is written has a use for its name and one for its value. Only one is wanted.
		isAboutValue := use.Value.Kind != "" && use.Action != surface.Build || use.Action == surface.Give || use.Action == surface.Treat
		if isAboutValue == p.AsksForValue() && hasValue(use.Value, p) && leadsTo(use.Path, path) {
			add(use)
		}
	}
	// ui.render:e[component=Pane] is also named by { component: 'Pane' }, and by e.component === 'Pane'.
	if path.Op == surface.Narrow && !p.AsksForValue() {
		for _, use := range x.byName[path.Test.Field] {
			isTest := use.Action == surface.Match || use.Action == surface.Compare
			if isTest && slices.Contains(path.Test.Values, use.Value.Literal) && leadsTo(use.Path, path.Parent.Dot(path.Test.Field)) {
				add(use)
			}
		}
	}
	return found
}

var patternPaths parallel.Memo[string, *surface.Path]

func patternPath(member string) *surface.Path {
	return patternPaths.Get(member, func() *surface.Path {
		path, err := surface.ParseMember(member)
		if err != nil {
			panic(err) // a test reads every advisory
		}
		return path
	})
}

// leadsTo reports whether a use's path takes a pattern's steps, and makes each of its selections.
func leadsTo(path, pattern *surface.Path) bool {
	event := pattern.Start().Name
	for ; path != nil && pattern != nil; path, pattern = path.Parent, pattern.Parent {
		var made, wanted []*surface.Test
		path, made = lastStep(path)
		pattern, wanted = lastStep(pattern)
		// A hook's next is written the same whatever was hooked.
		name, _, _ := strings.Cut(path.Name, " of ")
		if path.IsRootOf(surface.Events) && surface.Selects(name, event) {
			name = event // on('tool.*', ...) is a hook on tool.call too
		}
		// Under if (next.is('tool.check', e)), it is not.
		if slices.ContainsFunc(made, func(test *surface.Test) bool {
			isSelected := func(value surface.Literal) bool { return surface.Selects(value.Text(), event) }
			return test.Check == surface.IsEvent && slices.ContainsFunc(test.Values, isSelected) == test.Negated
		}) {
			return false
		}
		if path.Op != pattern.Op || name != pattern.Name || path.Section != pattern.Section || path.Position != pattern.Position {
			return false
		}
		for _, want := range wanted {
			if !slices.ContainsFunc(made, func(test *surface.Test) bool { return selectsSome(test, want) }) {
				return false
			}
		}
	}
	return path == nil && pattern == nil
}

// lastStep passes over the tests and awaits at a path's end, and returns the tests.
func lastStep(path *surface.Path) (step *surface.Path, tests []*surface.Test) {
	for ; path.Op == surface.Narrow || path.Op == surface.Await; path = path.Parent {
		if path.Op == surface.Narrow {
			tests = append(tests, path.Test)
		}
	}
	return path, tests
}

func selectsSome(test, want *surface.Test) bool {
	return test.Selects() && test.Field == want.Field &&
		slices.ContainsFunc(test.Values, func(value surface.Literal) bool { return slices.Contains(want.Values, value) })
}

func hasValue(value surface.Value, p advisories.Pattern) bool {
	if p.Comparison == "" {
		isListed := value.Literal != "" && slices.Contains(p.Values, value.Literal.Text()) || slices.Contains(p.Values, "("+string(value.Kind)+")")
		return p.Values == nil || isListed != p.IsNegated
	}
	size, err := strconv.ParseFloat(string(value.Literal), 64)
	switch {
	case value.IsCounted:
		size = float64(value.Count)
	case value.Literal != "" && value.Kind == surface.String:
		size = float64(utf8.RuneCountInString(value.Literal.Text()))
	case err != nil:
		return false
	}
	return p.Comparison == ">" && size > p.Bound || p.Comparison == "<" && size < p.Bound
}
