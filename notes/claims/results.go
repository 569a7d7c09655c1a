package claims

import (
	"fmt"
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/notes/blocks"
	"moddrift/notes/cues"
	"moddrift/notes/known"
	"moddrift/notes/mentions"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

// A result is what a doc says that a method gives.
type result struct {
	// Prose and an arrow may speak of the awaited value, and then set neither.
	isPromise, isDirect bool
	// kind is empty for a type that is not a primitive.
	kind surface.Kind
}

// readResult takes "`$.a.b` resolves to a string", and a signature beside a method's name.
func (r *reading) readResult(s *mentions.Sentence) {
	for i, m := range s.Mentions {
		if m.Member == nil || m.Member.Section != surface.Methods || m.IsDoubtful {
			continue
		}
		rest := blocks.Between(m.Use.At.End().Offset, s.End)
		if next := slices.IndexFunc(s.Mentions[i+1:], func(m *mentions.Mention) bool { return m.Member != nil && m.Member.Section == surface.Methods }); next >= 0 {
			rest.End = max(rest.Start, s.Mentions[i+1+next].Start)
		}
		r.claimResult(m.Member, rest, s.Place())
	}
}

// readDeclaredResults takes the lines of a block that declare methods: now: () => number
func (r *reading) readDeclaredResults(p *mentions.Passage) {
	for line, text := range blocks.Lines(r.Text, p.Span) {
		if name, ok := r.firstName(line); ok && blocks.ContainsAny(text, "=>", "):", "->", "→") {
			if method := r.methodNear(name.name, p); method != nil {
				r.claimResult(method, blocks.Between(name.End, line.End), mentions.Place{Passage: p})
			}
		}
	}
}

// methodNear finds a method by its full name, or by its last under a noun that the text before a block speaks of.
func (r *reading) methodNear(name string, p *mentions.Passage) *known.Member {
	near := mentions.Place{Passage: p}.Setting()
	for _, entry := range r.Sets().BySpelling[name] {
		isOfNoun := func(m *known.Member) bool { return strings.HasPrefix(m.Name+".", entry.Set.Member+".") }
		if entry.Set.Kind == known.Methods && (name[0] == '$' || slices.ContainsFunc(slices.Concat(near[mentions.InLeadIn], near[mentions.InHeading]), isOfNoun)) {
			return r.Member(surface.Methods, entry.Set.Member+"."+entry.Name)
		}
	}
	return nil
}

// resultIn reads the text that follows a method's name.
func (r *reading) resultIn(rest blocks.Span) (said result, at blocks.Span) {
	const between = " \n`*|:?\\"
	text := strings.TrimLeft(r.At(rest), between)
	hasParameters := strings.HasPrefix(text, "(")
	if hasParameters {
		text = text[closerOf(text, 0, maxAside)+1:]
	}
	text, start := text[:min(len(text), blocks.ContextWidth)], rest.End-len(text)
	if hasArrow := hasParameters && blocks.ContainsAny(text, "=>", ":"); !hasArrow && !cues.GivesWord.In(text[:min(len(text), len("` always resolves"))]) {
		return said, at
	}
	cue := cues.Gives.Find(text)
	if cue == nil || !hasParameters && strings.Contains(text[:cue[1]], ":") {
		return said, at
	}
	isSignature := blocks.ContainsAny(text[:cue[1]], "=>", ":")
	text, start = blocks.Lower(text[cue[1]:]), start+cue[1]
	word := text[:blocks.NameEnd(text, 0)]
	at = blocks.Between(start, start+len(word))
	if said.isPromise = word == "promise"; said.isPromise {
		text = strings.TrimPrefix(text[len(word):], "<")
		word = text[:blocks.NameEnd(text, 0)]
	}
	// "returns nothing when…" and string[] are not the whole of the result.
	if cues.TypeEnds.In(text[len(word):]) {
		said.kind = primitiveNamed(word)
	}
	said.isDirect = isSignature && !said.isPromise && said.kind != ""
	return said, at
}

func primitiveNamed(word string) surface.Kind {
	switch kind := surface.Kind(word); kind {
	case surface.String, surface.Number, surface.Boolean:
		return kind
	case surface.Void, surface.Undefined, "nothing":
		return surface.Void
	}
	return ""
}

func (r *reading) claimResult(method *known.Member, rest blocks.Span, in mentions.Place) {
	said, at := r.resultIn(rest)
	if said == (result{}) {
		return
	}
	holds := r.resultHolds.Get(resultKey{method, said}, func() []bool {
		return lookup.Across(r.History, func(v *lookup.View) bool {
			return slices.ContainsFunc(v.Resolve(method.Root).Arms.Overloads(), func(call surface.Signature) bool { return said.fits(v, v.Arms(call.Result)) })
		})
	})
	// A method that a target lacks has a finding of its own.
	if slices.Contains(holds, true) && !slices.ContainsFunc(r.Targets, func(target *surface.Release) bool { return !lookup.On(target).Has(method.Root) }) {
		r.claims = append(r.claims, Claim{at, in, holds, drift.Warning, func(target, changed int) drift.Finding {
			v := lookup.On(r.History[target])
			return drift.Finding{
				Rule: drift.KindChanged, Member: method.Name + "()", Further: []string{"It is " + v.Signature(v.Resolve(method.Root))},
				Cause: fmt.Sprintf("This is not what %s gives on %s. That changed %s", method.Name, r.History[target].Label(), r.dating(changed)),
			}
		}})
	}
}

type resultKey struct {
	method *known.Member
	said   result
}

func (said result) fits(v *lookup.View, given surface.Arms) bool {
	promises := given.OfKind(surface.Promise)
	if said.isPromise && len(promises) == 0 || said.isDirect && len(promises) > 0 {
		return false
	}
	if len(promises) > 0 {
		given = v.Arms(promises[0].Item)
	}
	return said.kind == "" || given.IsOpaque() || given.Any(func(arm *surface.Type) bool {
		return arm.Kind == said.kind || said.kind == surface.Void && arm.Kind == surface.Undefined
	})
}
