package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/files"
	"moddrift/surface"
)

// eventInput is a hook's e, narrowed by its matcher.
func (a *analysis) eventInput(registration *value, node *tsgo.Node) *value {
	e := a.root(node, registration.path.Dot(surface.EventInput))
	for _, matched := range registration.yes {
		if matched.condition == nil {
			e = e.narrowed(matched.test, matched.testKey)
			continue
		}
		// A nested matcher narrows a field, wherever the hook reads it.
		subject := e.identity
		for _, step := range matched.condition.Prefixes()[2:] {
			if step.Op == surface.Field {
				subject = subject.field(step.Name)
			}
		}
		a.facts = a.facts.with(proof{subject: subject, test: matched.test, testKey: matched.testKey})
	}
	return e
}

// match records a matcher's uses, and returns the tests that it implies. A test
// on a nested field has that field's path as its condition.
func (a *analysis) match(matchers values, event *surface.Path, at files.Position) []proof {
	var proofs []proof
	for _, matcher := range matchers {
		switch matcher.kind {
		case objectKind:
			found := a.matchObject(matcher, event.Dot(surface.EventInput), 0)
			if len(matchers) == 1 {
				proofs = found
			}
		case unknownKind:
			a.lost = append(a.lost, Lost{at, event})
		}
	}
	return proofs
}

func (a *analysis) matchObject(matcher *value, path *surface.Path, depth int) []proof {
	parts := a.layoutOf(matcher, "").parts
	slices.Reverse(parts)
	alternatives := func(p *part) values {
		return a.get(&p.cell).each(func(v *value) values {
			if v.kind == arrayKind {
				return a.get(v.items)
			}
			return values{v}
		})
	}
	var own, nested []proof
	for _, p := range parts {
		if literals := alternatives(p).literals(); literals != nil && p.role == property {
			test := &surface.Test{Field: p.name, Values: literals}
			own = append(own, proof{test: test, testKey: test.Key()})
		}
	}
	for _, p := range parts {
		if p.role == computed {
			continue
		}
		owner := path
		for _, sibling := range own {
			if sibling.test.Field != p.name {
				owner = owner.Where(sibling.test)
			}
		}
		field := owner.Dot(p.name)
		a.record(surface.Use{Path: field, Action: surface.Match, At: p.at})
		for _, v := range alternatives(p) {
			if v.kind == objectKind && depth < maxGiveDepth {
				nested = append(nested, a.matchObject(v, field, depth+1)...)
			} else if v.literal != "" && !v.primitive.IsNullish() {
				use := surface.Use{Path: field, Action: surface.Match, Value: surface.Value{Kind: v.primitive, Literal: v.literal}}
				use.At, use.Origin = placeOf(v, p.at)
				a.record(use)
			}
		}
	}
	for i := range own {
		if depth > 0 {
			own[i].condition = path
		}
	}
	return append(own, nested...)
}
