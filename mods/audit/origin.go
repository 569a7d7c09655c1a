package audit

import (
	"cmp"
	"slices"
	"strings"

	"moddrift/internal/files"
	"moddrift/mods/claudecode"
	"moddrift/mods/flow"
	"moddrift/surface"
)

// An origin is where some content came in.
type origin struct {
	kind kind
	// name is a variable's, a file's path, or some words.
	name string
	// called is how a message names it.
	called string
	at     files.Position
	// heardAt is the pattern of the hook that it came in by, if it did.
	heardAt string
	treatment
}

// A treatment is what was done to content on its way.
type treatment struct {
	// extractedBy is the pattern that picked out a part of it.
	extractedBy string
	// isEscaped is set if characters were replaced or encoded, as is done to quote a text.
	isEscaped bool
}

// A kind is a sort of content.
type kind string

const (
	fetched      kind = "fetched"
	conversation kind = "conversation"
	// A key opens one service, which its name may tell. A keyring may hold any number.
	key     kind = "key"
	keyring kind = "keyring"
	// What is private is the user's own, but neither a secret nor the bulk of the conversation.
	private kind = "private"
	// hidden is a constant that the source has in code.
	hidden kind = "hidden"
	// In the table, these two say that the kind depends on which is read.
	variable kind = "variable"
	settings kind = "settings"
)

func (k kind) isSensitive() bool { return k != fetched && k != hidden }

// data is something that a mod hands over: what it can read as, and where its content came from.
type data struct {
	values  flow.Values
	texts   []string
	origins []origin
}

func (a *auditor) dataOf(given flow.Values) data {
	return data{given, a.textsOf(given), a.originsOf(given)}
}

func (d data) first(k kind) (origin, bool) {
	if i := slices.IndexFunc(d.origins, func(o origin) bool { return o.kind == k }); i >= 0 {
		return d.origins[i], true
	}
	return origin{}, false
}

func (d data) isLike(pattern string) bool {
	return slices.ContainsFunc(d.texts, func(text string) bool { return looksLike(pattern, text) })
}

// text is the first that it can read as.
func (d data) text() string {
	if len(d.texts) == 0 {
		return hole
	}
	return d.texts[0]
}

func merge(list []origin, added ...origin) []origin {
	const most = 64 // of one kind: more would only repeat the flag
	for _, o := range added {
		alike := 0
		for _, other := range list {
			if other == o {
				alike = most
			} else if other.kind == o.kind {
				alike++
			}
		}
		if alike < most {
			list = append(slices.Clip(list), o)
		}
	}
	return list
}

// traceBack visits everything that values are made from, as far as the values that came from outside.
func (a *auditor) traceBack(given flow.Values, visit func(*flow.Value, treatment)) {
	type step struct {
		*flow.Value
		treatment
	}
	var queue []step
	seen := map[step]bool{}
	add := func(values flow.Values, t treatment) {
		for _, v := range values {
			if next := (step{v, t}); v.Literal == "" && !seen[next] {
				seen[next], queue = true, append(queue, next)
			}
		}
	}
	add(given, treatment{})
	for ; len(queue) > 0 && a.steps <= maxSteps; queue = queue[1:] {
		a.steps++
		v, t := queue[0].Value, queue[0].treatment
		visit(v, t)
		maker := v
		if v.Kind == flow.External {
			if isMetadata(v.Path) {
				continue
			}
			maker = makerOf(v)
		}
		add(a.contentsOf(v), t)
		if maker == nil || maker.Derivation == nil {
			continue
		}
		if add(maker.Derivation.Added, t); v.Kind != flow.External || v.Path.Start().Section == surface.Globals {
			add(carried(maker.Derivation, t))
		}
	}
}

// contentsOf leaves out the fields that a copy has replaced or left behind: const { answer, ...figures } = e
func (a *auditor) contentsOf(v *flow.Value) flow.Values {
	if v.Kind != flow.Object {
		return a.trace.Contents(v)
	}
	l := a.trace.Layout("", v)
	held := l.Derived.Plus(l.Spreads.Without(func(spread *flow.Value) bool {
		content := known().Events[spread.Path.Start().Name].Content
		return spread.Path.Depth() == 1 && content != nil && content[0] != "all" && !strings.Contains(content[0], ".") && a.trace.Layout(content[0], v).Spreads == nil
	}))
	for _, p := range l.Properties {
		held = held.Plus(a.trace.Get(p.Cell)).Plus(p.Keys())
	}
	return held
}

// isRunningTotal is true of a number that is worked out from itself, as a hash is: hash = hash * 31 + code
func isRunningTotal(d *flow.Derivation) bool {
	parts := []*flow.Derivation{d}
	for i := 0; i < min(len(parts), maxTexts); i++ {
		for _, v := range slices.Concat(parts[i].Operands...) {
			if v.Derivation == d {
				return true
			} else if v.Derivation != nil && v.Derivation.Operation == flow.Arithmetic && !slices.Contains(parts, v.Derivation) {
				parts = append(parts, v.Derivation)
			}
		}
	}
	return false
}

// carried lists the operands whose content is in an operation's result.
func carried(d *flow.Derivation, t treatment) (flow.Values, treatment) {
	switch d.Operation {
	case "digest", "sign", "toFixed", "toPrecision", "Date":
		return nil, t
	case "replace", "replaceAll": // text.replaceAll(secret, '***') holds no secret
		t.isEscaped = true
		return d.Operand(0).Plus(d.Operand(2)), t
	case flow.Arithmetic:
		if isRunningTotal(d) {
			return nil, t
		}
	case "split":
		return d.Operand(0), t
	case "encodeURIComponent", "btoa":
		t.isEscaped = true
	case "match", "matchAll", "exec":
		t.extractedBy = cmp.Or(t.extractedBy, patternIn(d.Operand(0)), patternIn(d.Operand(1)), hole)
	}
	return slices.Concat(d.Operands...), t
}

// patternIn is the source of a regular expression among some values, with its slashes.
func patternIn(given flow.Values) string {
	for _, v := range given {
		if v.Derivation != nil && v.Derivation.Operation == flow.Pattern {
			return v.Derivation.At().Text()
		}
	}
	return ""
}

// makerOf is the result of the nearest call that an external value comes from, or nil.
func makerOf(v *flow.Value) *flow.Value {
	for v != nil && v.Derivation == nil {
		v = v.Parent()
	}
	return v
}

// fieldsOf lists the names along a path.
func fieldsOf(path *surface.Path) (fields []string) {
	for _, step := range path.Prefixes() {
		if step.Op == surface.Field {
			fields = append(fields, step.Name)
		}
	}
	return fields
}

func isMetadata(path *surface.Path) bool {
	last := path.Unnarrowed()
	if last.Op != surface.Field {
		return false
	}
	return last.Name == "length" || last.Name == "size" || path.Start().Section != surface.Globals && known().Metadata.has(last.Name)
}

func (a *auditor) originsOf(given flow.Values) (origins []origin) {
	a.traceBack(given, func(v *flow.Value, t treatment) {
		for _, o := range a.originsOfOne(v) {
			o.treatment = treatment{cmp.Or(o.extractedBy, t.extractedBy), o.isEscaped || t.isEscaped}
			origins = merge(origins, o)
		}
	})
	return origins
}

func (a *auditor) originsOfOne(v *flow.Value) []origin {
	if d := v.Derivation; d != nil && a.hides(d) {
		return []origin{{kind: hidden, at: d.At()}}
	}
	if v.Kind != flow.External || isMetadata(v.Path) {
		return nil
	}
	if v.Path.Start().Section == surface.Events {
		return a.heard(v)
	}
	// In (await $.fs.read(path)).unknownMethod(), the call that counts is the first.
	for maker := makerOf(v); maker != nil; maker = makerOf(maker.Parent()) {
		if d := maker.Derivation; d.Operation == claudecode.CallbackArgument {
			return a.typedInto(a.callOf[d.Operand(0)[0]])
		}
		if call := a.callOf[maker]; call != nil && call.Name != "" {
			if r := known().Calls[call.Name]; r.Gives == settings {
				return a.settingRead(call, r, fieldsOf(v.Path)[len(fieldsOf(maker.Path)):])
			}
			return a.resultOf(call)
		}
	}
	return nil
}

// heard is the origin of a part of an event's input or result.
func (a *auditor) heard(v *flow.Value) []origin {
	fields := fieldsOf(v.Path)[1:]
	if len(fields) > 0 && known().Metadata.has(fields[0]) {
		return nil // e.usage.cacheTokens
	}
	place, tests := strings.Join(fields, "."), testsOn(v.Path)
	for _, name := range eventsOf(v.Path.Start().Name, tests) {
		e := known().Events[name]
		holds := func(content string) bool {
			return content == "all" || place == "" || strings.HasPrefix(place+".", content+".") || strings.HasPrefix(content, place+".")
		}
		if !slices.ContainsFunc(e.Content, holds) {
			continue
		}
		o := origin{kind: conversation, called: "what it hears at " + v.Path.Start().Name, at: v.At, heardAt: v.Path.Start().Name}
		only, _ := selected(e.By, tests)
		switch isResult := fieldsOf(v.Path)[0] != surface.EventInput; {
		case a.areOwnTools(only) && !isResult:
			return nil // what the model passes to the mod's own tool is meant for it
		case e.Subject == "" && e.IsOthers:
			return merge(a.typedIntoAny(), origin{kind: private, called: "what is typed into an input", at: v.At})
		case len(fields) > 0 && known().Details.has(fields[len(fields)-1]), e.Subject == "" && len(fields) < 2:
			o.kind = private
		}
		return []origin{o}
	}
	return nil
}

// settingRead is the origin of the settings, or of the part of them that some fields lead to.
func (a *auditor) settingRead(call *claudecode.Call, r roles, fields []string) []origin {
	if keys := a.textsOf(a.at(call.Args, r.Setting)); len(keys) == 1 && isLiteral(keys[0]) {
		fields = append(keys[:1:1], fields...)
	}
	switch {
	case len(fields) == 0:
		return []origin{{kind: keyring, called: "the settings", at: call.At}}
	case len(fields) > 1 && fields[0] == "env":
		return variableRead(fields[1], call.At)
	case looksLike("secretSetting", fields[0]):
		return []origin{{kind: keyring, called: "the setting " + fields[0], at: call.At}}
	case looksLike("plainSetting", fields[0]):
		return nil
	}
	return []origin{{kind: private, called: "the setting " + fields[0], at: call.At}}
}

func variableRead(name string, at files.Position) []origin {
	switch {
	case !isLiteral(name):
		return []origin{{kind: keyring, called: "variables of the environment", at: at}}
	case looksLike("secretName", name) && !looksLike("plainName", name):
		return []origin{{kind: key, name: name, called: "the variable " + shown(name), at: at}}
	}
	return nil
}
