package drift

import (
	"fmt"
	"slices"
	"strings"

	"moddrift/surface"
)

// An explanation is the part of a finding that does not depend on its position.
type explanation struct {
	member  string
	dating  Dating
	message string
}

// describe words a fault: what changed, when, what the engine does, what to do.
func (j *Judge) describe(f fault) Finding {
	key := fmt.Sprint(f.claim.key, f.rule.ID, f.fit, f.use.Guards, f.severity)
	if f.fit < 0 {
		key += j.History[f.target].Label()
	}
	words := j.words.get(key, func() explanation { return j.explain(f) })
	finding := Finding{At: f.use.At, Severity: f.severity, Rule: f.rule, Member: words.member, Dating: words.dating, Message: words.message}
	if origin := f.use.Origin; origin.Source != nil && (origin.Source != f.use.At.Source || origin.Line() != f.use.At.Line()) {
		finding.Origin = origin
	}
	return finding
}

func (j *Judge) explain(f fault) explanation {
	if f.fit < 0 {
		return j.explainUnknown(f)
	}
	// The change lies between the release that fits and the nearest that does not.
	timeline, broken := j.timeline(f.claim), f.fit
	for timeline[broken].outcome != misfits {
		if f.isTooNew() {
			broken--
		} else {
			broken++
		}
	}
	s := story{fault: f, works: j.viewOf(f.fit), fails: j.viewOf(broken), dating: DatingOf(j.History, max(f.fit, broken)), missing: timeline[broken].missing}
	s.member = s.works.plain(f.use.Path).String()
	what, remedy := s.tell()
	return explanation{s.member, s.dating, sentences(what+", so "+s.effect(), remedy)}
}

func (j *Judge) explainUnknown(f fault) explanation {
	member, target := f.use.Path.String(), j.viewOf(f.target)
	result := explanation{member: member, dating: Dating{Version: target.Label()}}
	switch f.rule {
	case Unmodelled:
		result.message = sentences(member+" has a type in "+target.Label()+" that moddrift cannot resolve, so its use was not checked", "Update moddrift")
	case UnknownNoun:
		result.message = sentences(member+" is under a noun that no release has and no plugin here adds",
			"If a plugin adds it, list that under dependencies and check the two together")
	default:
		remedy := ""
		if near := Nearest(member, target.names(f.use.Path.Start().Section)); near != "" {
			remedy = "Did you mean " + near + "?"
		}
		result.message = sentences(member+" is in no known release, so "+story{fault: f}.effect(), remedy)
	}
	return result
}

func sentences(parts ...string) string {
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	for i, part := range parts {
		if !strings.HasSuffix(part, "?") {
			parts[i] += "."
		}
	}
	return strings.Join(parts, " ")
}

// A story is a fault, with the releases on either side of the change.
type story struct {
	fault
	works, fails    *view
	dating          Dating
	member, missing string
}

func (s *story) tell() (what, remedy string) {
	use, when := s.use, s.dating.String()
	switch {
	case s.rule == KindChanged:
		return s.tellKind()
	case s.rule == MissingRequired && s.isTooNew():
		return fmt.Sprintf("%s requires %s before %s", s.member, s.missing, s.dating.Version), "Add it"
	case s.rule == MissingRequired:
		object := s.member
		s.member += "." + strings.Split(s.missing, ",")[0]
		return fmt.Sprintf("%s began to require %s %s", object, s.missing, when), "Add it, or spread the value that the mod was given"
	case s.rule == ArgumentsChanged && s.isTooNew():
		return fmt.Sprintf("%s takes %s only from %s", s.member, arguments(use.Path.Count), s.dating.Version), s.requireIt()
	case s.rule == ArgumentsChanged:
		return fmt.Sprintf("%s stopped taking %s %s", s.member, arguments(use.Path.Count), when),
			"It takes " + describeParameters(s.fails.resolve(use.Path.Parent).arms)
	case s.rule == HookForm && (use.Value.Kind == surface.Stream) == s.isTooNew():
		return fmt.Sprintf("%s began to stream %s", s.member, when), "Its hook is an async generator from then on, and a plain function before"
	case s.rule == HookForm:
		return fmt.Sprintf("%s stopped streaming %s", s.member, when), "Its hook is a plain function from then on, and an async generator before"
	case use.Value.Kind != "" || use.Value.From != nil || use.Action == surface.Build:
		return s.tellValue()
	}
	other := replacement(s.works, s.fails, use.Path)
	if s.isTooNew() {
		if other != "" {
			return s.member + " was only added " + when, s.requireIt() + "; before that it was probably " + other
		}
		return s.member + " was only added " + when, s.requireIt()
	}
	if other == "" {
		return s.member + " was removed " + when, "Nothing new in that release looks like a replacement: remove it"
	}
	return s.member + " was removed " + when, "Likely replacement: " + other
}

func (s *story) requireIt() string {
	if s.severity != Error {
		return ""
	}
	return "Require " + s.dating.Version + " or later"
}

func (s *story) tellValue() (what, remedy string) {
	use := s.use
	value := string(use.Value.Literal)
	switch {
	case use.Value.From != nil:
		value = "every value of " + s.works.plain(use.Value.From).String()
	case value == "":
		value = describeArms([]*surface.Type{{Kind: use.Value.Kind}})
	}
	then, now := s.works.resolve(use.Path).arms, s.fails.resolve(use.Path).arms
	if use.Action != surface.Give && use.Value.Literal.Kind() == surface.String && use.Path.Unnarrowed().Op == surface.Field {
		field := use.Path.Unnarrowed()
		s.member = s.works.plain(field.Parent).Where(&surface.Test{Field: field.Name, Values: []surface.Literal{use.Value.Literal}}).String()
	}
	name := s.works.plain(use.Path).String()
	switch {
	case s.isTooNew():
		return fmt.Sprintf("%s can be %s only from %s", name, value, s.dating.Version), s.requireIt()
	case s.rule == ToolGone:
		return fmt.Sprintf("The tool %s was removed %s", value, s.dating), ""
	}
	remedy = "It can be " + describeArms(now)
	if gained := keep(now, func(t *surface.Type) bool { return t.Literal != "" && !admits(then, t.Literal) }); len(gained) == 1 {
		remedy = "Likely replacement: " + string(gained[0].Literal)
	}
	return fmt.Sprintf("%s can no longer be %s, a change made %s", name, value, s.dating), remedy
}

func (s *story) tellKind() (what, remedy string) {
	subject := s.use.Path
	switch {
	case s.use.Value.From != nil && !slices.EqualFunc(s.works.resolve(s.use.Value.From).arms, s.fails.resolve(s.use.Value.From).arms, sameKind):
		subject = s.use.Value.From
	case s.use.Action == surface.Read || s.use.Action == surface.Write || s.use.Action == surface.Invoke:
		subject = subject.Parent
	}
	s.member = s.works.plain(subject).String()
	then, now := s.works.resolve(subject).arms, s.fails.resolve(subject).arms
	if s.isTooNew() {
		return fmt.Sprintf("%s is %s before %s, not %s", s.member, describeKinds(now), s.dating.Version, describeKinds(then)), s.requireIt()
	}
	what = fmt.Sprintf("%s changed from %s to %s %s", s.member, describeKinds(then), describeKinds(now), s.dating)
	switch fields := s.fails.fieldsOfKind(now, then); {
	case hasKind(now, surface.Promise) && !hasKind(then, surface.Promise):
		remedy = "Await it"
	case slices.ContainsFunc(then, func(t *surface.Type) bool { return !isNullish(t) && hasKind(now, t.Kind) }):
		remedy = "Test its type first"
	case len(fields) > 0:
		remedy = "Likely replacement: its field " + fields[0]
	}
	return what, remedy
}

func sameKind(a, b *surface.Type) bool { return a.Kind == b.Kind }

// fieldsOfKind lists the required fields that hold what the whole value used to be.
func (v *view) fieldsOfKind(arms, before []*surface.Type) []string {
	var names []string
	for _, arm := range arms {
		for _, name := range arm.FieldNames() {
			field := arm.Fields[name]
			if values := v.arms(nil, field.Type); !field.Optional && len(values) == 1 && values[0].Literal == "" && hasKind(before, values[0].Kind) {
				names = append(names, name)
			}
		}
	}
	return names
}

// effect is what happens at run time.
func (s story) effect() string {
	use, root := s.use, s.use.Path.Start()
	isRead := use.Action == surface.Read
	switch {
	case use.Guards&surface.Probed != 0 && s.severity == Notice:
		return "this test is false"
	case use.Guards&surface.VersionTested != 0:
		return "this fails unless the test of the version keeps it from running"
	case len(use.Or) > 0 && s.severity == Notice:
		return "only its fallback is left"
	case s.rule == TypeMissing, use.Guards&surface.Annotated != 0:
		return "this does not compile, though it runs"
	case root.Section == surface.Events && use.Path == root, root.Section == surface.Exports && use.Path == root:
		return "Claude Code refuses the whole module"
	case use.Action == surface.Match:
		return "the matcher never selects it"
	case use.Action == surface.Compare:
		return "this comparison is never true"
	case isRead && s.severity == Notice:
		return "it reads as undefined"
	case isCalled(use) && use.Guards&surface.Caught != 0:
		return "the call throws and the catch hides it"
	case isCalled(use), isRead && root.Section == surface.Globals, isRead && root.Section == surface.Elements, s.rule == KindChanged && use.Action == surface.Invoke:
		return "this throws and the hook is skipped"
	case s.rule == KindChanged:
		return "this throws or gives a wrong value"
	case isRead:
		return "it reads as undefined"
	case root.Section == surface.Elements:
		return "Claude Code refuses the whole tree"
	case use.Action == surface.Write:
		return "Claude Code ignores the field, or refuses the value"
	}
	return "Claude Code may refuse it"
}
