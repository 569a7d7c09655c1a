package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/surface"
)

// A context is what holds at one point of a run. Copying it saves it.
type context struct {
	frame  *frame
	guards surface.Guard
	facts  *fact
	locals *local
}

// A proof is one thing that the outcome of a test shows.
type proof struct {
	subject *identity
	test    *surface.Test
	testKey string
	// condition is the tested path and the test, if the branch stands or falls with it.
	condition *surface.Path
}

func prove(subject *value, test surface.Test) proof {
	return proof{subject: subject.identity, test: &test, testKey: test.Key()}
}

// A fact is a proof in force, in a list from the innermost outwards.
type fact struct {
	proof
	outer *fact
	count int
	when  []*surface.Path
}

// maxFacts keeps a function with thousands of early returns from taking quadratic time.
const maxFacts = 48

func (f *fact) with(proofs ...proof) *fact {
	for _, p := range proofs {
		next := &fact{proof: p, outer: f, count: 1, when: f.conditions()}
		if f != nil {
			next.count += f.count
		}
		if next.count > maxFacts {
			next.outer, next.count, next.when = f.outer, f.count, f.outer.conditions()
		}
		if p.condition != nil {
			next.when = append(next.when[:len(next.when):len(next.when)], p.condition)
		}
		f = next
	}
	return f
}

func (f *fact) conditions() []*surface.Path {
	if f == nil {
		return nil
	}
	return f.when
}

// since lists, outermost first, the proofs that f has and the other list lacks.
func (f *fact) since(other *fact) []proof {
	var proofs []proof
	for f != nil && f != other {
		if other != nil && other.count >= f.count {
			other = other.outer
			continue
		}
		proofs, f = append(proofs, f.proof), f.outer
	}
	slices.Reverse(proofs)
	return proofs
}

// refine narrows API values by the tests that they are known to have passed.
func (c *context) refine(given values) values {
	if c.facts == nil {
		return given
	}
	result := given
	for i, v := range given {
		if v.kind != apiKind {
			continue
		}
		if narrowed := c.facts.narrowAll(v); narrowed != v {
			if &result[0] == &given[0] {
				result = slices.Clone(given)
			}
			result[i] = narrowed
		}
	}
	return result
}

// narrowAll also narrows what a field was read from, for code that takes a value
// apart first and tests one of the parts later.
func (f *fact) narrowAll(v *value) *value {
	if v.parent != nil && (v.path.Op == surface.Field || v.path.Op == surface.Narrow) {
		if parent := f.narrowAll(v.parent); parent != v.parent {
			v = v.under(parent)
		}
	}
	return f.narrow(v)
}

// maxTests is how many tests narrow one value: the innermost, which say most.
const maxTests = 8

func (f *fact) narrow(v *value) *value {
	var about [maxTests]*fact
	count := 0
	for ; f != nil && count < maxTests; f = f.outer {
		if f.subject == v.identity {
			about[count], count = f, count+1
		}
	}
	for _, known := range slices.Backward(about[:count]) {
		v = v.narrowed(known.test, known.testKey)
	}
	return v
}

// maxAlternatives is the longest "a or b or c" that is kept track of.
const maxAlternatives = 48

// either is what holds if one of two lists of proofs does: what they share, and
// "x is a or b" where one has "x is a" and the other "x is b".
func either(left, right []proof) []proof {
	var both []proof
	for _, l := range left {
		for _, r := range right {
			switch {
			case l.subject != r.subject || len(l.test.Values)+len(r.test.Values) > maxAlternatives:
			case l.testKey == r.testKey:
				both = append(both, l)
			case l.test.Check == r.test.Check && (l.test.Check == surface.Equals || l.test.Check == surface.IsEvent) && !l.test.Negated && !r.test.Negated && l.test.Field == r.test.Field:
				test := &surface.Test{Field: l.test.Field, Check: l.test.Check, Values: slices.Compact(slices.Sorted(slices.Values(slices.Concat(l.test.Values, r.test.Values))))}
				joined := proof{subject: l.subject, test: test, testKey: test.Key()}
				if l.condition != nil && r.condition != nil {
					joined.condition = l.condition.Parent.Where(test)
				}
				if !slices.ContainsFunc(both, func(p proof) bool { return p.subject == l.subject && p.test.Field == test.Field }) {
					both = append(both, joined)
				}
			}
		}
	}
	return both
}

// oneOrOther is either, and also keeps unlike tests on one value, as in the
// failing of "r !== null && typeof r === 'object'".
func oneOrOther(left, right []proof) []proof {
	if both := either(left, right); both != nil || len(left) == 0 {
		return both
	}
	on := func(proofs []proof) (tests []*surface.Test) {
		for _, p := range proofs {
			if p.subject == left[0].subject && len(p.testKey) < maxOptionKey && p.test.Check != surface.IsEvent && len(tests) < maxTests {
				tests = append(tests, p.test)
			}
		}
		return tests
	}
	test := &surface.Test{Check: surface.Either, Options: [][]*surface.Test{on(left), on(right)}}
	if test.Options[0] == nil || test.Options[1] == nil {
		return nil
	}
	joined := proof{subject: left[0].subject, test: test, testKey: test.Key()}
	if left[0].condition != nil {
		joined.condition = left[0].condition.Parent.Where(test)
	}
	return []proof{joined}
}

// maxOptionKey keeps a long chain of unlike tests from nesting without end.
const maxOptionKey = 120

// A local is the values that a reassigned variable has at this point, which
// may be fewer than it ever has.
type local struct {
	name  string
	cell  *cell
	held  values
	outer *local
}

func (l *local) find(c *cell) *local {
	for l != nil && l.cell != c {
		l = l.outer
	}
	return l
}

const maxLocals = 64

// with also bounds the list: a variable that drops off has all its values again.
func (l *local) with(name string, c *cell, held values) *local {
	count := 0
	rest := l.filter(func(other *local) bool {
		count++
		return other.cell != c && count < maxLocals
	})
	return &local{name, c, held, rest}
}

func (l *local) filter(keep func(*local) bool) *local {
	if l == nil {
		return nil
	}
	isKept, outer := keep(l), l.outer.filter(keep)
	switch {
	case !isKept:
		return outer
	case outer == l.outer:
		return l
	}
	return &local{l.name, l.cell, l.held, outer}
}

// forget drops the variables that a statement assigns, for code that may run
// after any part of it.
func (a *analysis) forget(statement *tsgo.Node) {
	a.locals = a.locals.filter(func(l *local) bool {
		offsets := a.frame.file.assigned[l.name]
		i, _ := slices.BinarySearch(offsets, statement.Pos())
		return i == len(offsets) || offsets[i] >= statement.End()
	})
}

// join is what holds after one of two branches that both began at start.
func join(start, left, right context) context {
	joined := context{frame: start.frame, guards: start.guards, locals: left.locals}
	joined.facts = start.facts.with(either(left.facts.since(start.facts), right.facts.since(start.facts))...)
	if left.locals == right.locals {
		return joined
	}
	joined.locals = nil
	for l := left.locals; l != nil; l = l.outer {
		if r := right.locals.find(l.cell); r != nil {
			held := l.held
			if !slices.Equal(l.held, r.held) {
				held = union(left.refine(l.held), right.refine(r.held))
			}
			joined.locals = &local{l.name, l.cell, held, joined.locals}
		}
	}
	return joined
}
