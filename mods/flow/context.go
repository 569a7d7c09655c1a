package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/surface"
)

// A Context is what holds at one point of a run. Copying it saves it.
type Context struct {
	*Frame
	Guards surface.Guard
	facts  *fact
	locals *local
	passage
}

// Assume takes it that an external value passes a test, from here on.
func (c *Context) Assume(subject *Identity, test *surface.Test) {
	c.facts = c.facts.with(proof{subject: subject, test: test, testKey: test.Key()})
}

// Inherit adds the tests that held where a function or a property was made:
//
//	if (isNew) options.scene = 'sea' // still behind the test when options is handed over
func (c *Context) Inherit(made Context) {
	c.Pass(made.gate)
	c.facts = c.facts.with(made.facts.since(c.facts)...)
}

// A proof is one thing that the outcome of a test shows of an external value.
type proof struct {
	subject *Identity
	test    *surface.Test
	testKey string
	// condition is the tested path and the test, if the branch runs only when it passes.
	condition *surface.Path
}

func prove(subject *Value, test surface.Test) proof {
	return proof{subject: subject.Identity, test: &test, testKey: test.Key()}
}

// retested is the proof of another test on the same value.
func (p proof) retested(test *surface.Test) proof {
	if p.test, p.testKey = test, test.Key(); p.condition != nil {
		p.condition = p.condition.Parent.Where(test)
	}
	return p
}

// A fact is a proof in force, in a list from the innermost outwards. Nil is the empty list.
type fact struct {
	proof
	outer *fact
	count int
	when  []*surface.Path
}

// Limits that keep a function with thousands of early returns from taking quadratic time.
const (
	maxFacts = 48
	// maxTests is how many tests narrow one value, before those that are alike are made one.
	maxTests = 8
	// maxAlternatives is the longest "a or b or c" that is kept.
	maxAlternatives = 48
	// maxOptionKey keeps a long chain of unlike tests from nesting without end.
	maxOptionKey = 120
	maxLocals    = 64
)

func (f *fact) with(proofs ...proof) *fact {
	for _, p := range proofs {
		if f != nil && f.count == maxFacts {
			f = f.outer // the new proof takes the innermost one's place
		}
		next := &fact{proof: p, outer: f, count: 1, when: f.conditions()}
		if f != nil {
			next.count += f.count
		}
		if p.condition != nil {
			next.when = append(slices.Clip(next.when), p.condition)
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
func (f *fact) since(other *fact) (proofs []proof) {
	for f != nil && f != other {
		if other != nil && other.count >= f.count {
			other = other.outer
		} else {
			proofs, f = append(proofs, f.proof), f.outer
		}
	}
	slices.Reverse(proofs)
	return proofs
}

// Refine narrows external values by the tests that they are known to have passed.
func (c *Context) Refine(given Values) Values {
	result := given
	for i, v := range given {
		if c.facts == nil || v.Kind != External {
			continue
		}
		if narrowed := c.facts.narrow(v); narrowed != v {
			if &result[0] == &given[0] {
				result = slices.Clone(given)
			}
			result[i] = narrowed
		}
	}
	return result
}

func (f *fact) narrow(v *Value) *Value {
	// What a field was read from is narrowed too, for code that takes a value apart first:
	//	const { kind, text } = x; if (kind === 'a') use(text)
	if v.parent != nil && (v.Path.Op == surface.Field || v.Path.Op == surface.Narrow) {
		if parent := f.narrow(v.parent); parent != v.parent {
			v = v.withParent(parent)
		}
	}
	about := make([]proof, 0, maxTests)
	for ; f != nil; f = f.outer {
		if f.subject == v.Identity {
			about = append(about, f.proof)
		}
	}
	if len(about) > maxTests {
		about = shortened(about)
	}
	for _, known := range slices.Backward(about) {
		v = v.narrowed(known.test, known.testKey)
	}
	return v
}

// shortened makes one test of x.kind !== 'a' and x.kind !== 'b'. If there are still too
// many, it keeps those that tell a value's kind, and of the rest the first, which are the innermost.
func shortened(proofs []proof) (kept []proof) {
	excluded := map[string]int{}
	for _, p := range proofs {
		i, isKnown := excluded[p.test.Field]
		switch excludes := p.test.Check == surface.Equals && p.test.Negated; {
		case excludes && isKnown:
			test := *p.test
			test.Values = slices.Concat(p.test.Values, kept[i].test.Values)
			kept[i] = proof{subject: p.subject, test: &test, testKey: test.Key()}
		case len(kept) >= maxTests && p.test.Field != "" && (p.test.Check == surface.Truthy || p.test.Negated && !excludes):
		case excludes:
			excluded[p.test.Field] = len(kept)
			fallthrough
		default:
			kept = append(kept, p)
		}
	}
	return kept
}

// either is what holds if one of two lists of proofs does.
func either(left, right []proof) (both []proof) {
	for _, l := range left {
		for _, r := range right {
			switch {
			case l.subject != r.subject || len(l.test.Values)+len(r.test.Values) > maxAlternatives:
			case l.testKey == r.testKey:
				both = append(both, l)
			case l.test.Check != r.test.Check || l.test.Field != r.test.Field || l.test.Negated || r.test.Negated:
			case slices.ContainsFunc(both, func(p proof) bool { return p.subject == l.subject && p.test.Field == l.test.Field }):
			case l.test.Check == surface.Equals || l.test.Check == surface.IsEvent:
				// x.kind === 'a' || x.kind === 'b'
				test, joined := *l.test, l
				test.Values = slices.Compact(slices.Sorted(slices.Values(slices.Concat(l.test.Values, r.test.Values))))
				if r.condition == nil {
					joined.condition = nil
				}
				both = append(both, joined.retested(&test))
			}
		}
	}
	return both
}

// eitherUnlike is either, and failing that keeps unlike tests on one value, as in
// the else of "r !== null && typeof r === 'object'".
func eitherUnlike(left, right []proof) []proof {
	if both := either(left, right); both != nil || len(left) == 0 {
		return both
	}
	testsIn := func(proofs []proof) (tests []*surface.Test) {
		for _, p := range proofs {
			if p.subject == left[0].subject && len(p.testKey) < maxOptionKey && p.test.Check != surface.IsEvent && len(tests) < maxTests {
				tests = append(tests, p.test)
			}
		}
		return tests
	}
	if l, r := testsIn(left), testsIn(right); l != nil && r != nil {
		return []proof{left[0].retested(&surface.Test{Check: surface.Either, Options: [][]*surface.Test{l, r}})}
	}
	return nil
}

// A local is the values that a reassigned variable has at this point, which may
// be fewer than it ever has. After "let r = await f(); r = r.text", r is only the text.
type local struct {
	name  string
	cell  *Cell
	held  Values
	outer *local
}

func (l *local) find(c *Cell) *local {
	for l != nil && l.cell != c {
		l = l.outer
	}
	return l
}

// with also bounds the list: a variable that drops off has all its values again.
func (l *local) with(name string, c *Cell, held Values) *local {
	count := 0
	return &local{name, c, held, l.filter(func(other *local) bool {
		count++
		return other.cell != c && count < maxLocals
	})}
}

func (l *local) filter(keep func(*local) bool) *local {
	if l == nil {
		return nil
	}
	switch isKept, outer := keep(l), l.outer.filter(keep); {
	case !isKept:
		return outer
	case outer != l.outer:
		return &local{l.name, l.cell, l.held, outer}
	}
	return l
}

// without is the context for code that may run after any part of a statement, such
// as a catch or a loop's next turn. What the statement assigns has all its values again.
func (c Context) without(statement *tsgo.Node) Context {
	c.locals = c.locals.filter(func(l *local) bool {
		offsets := c.assigned[l.name]
		i, _ := slices.BinarySearch(offsets, statement.Pos())
		return i == len(offsets) || offsets[i] >= statement.End()
	})
	return c
}

// join is what holds after one of two branches that both began in this context.
func (c Context) join(left, right Context) Context {
	c.facts = c.facts.with(either(left.facts.since(c.facts), right.facts.since(c.facts))...)
	c.gate, c.IsMarked = left.gate.Or(right.gate), left.IsMarked && right.IsMarked
	if c.locals = left.locals; left.locals == right.locals {
		return c
	}
	c.locals = nil
	for l := left.locals; l != nil; l = l.outer {
		if r := right.locals.find(l.cell); r != nil {
			held := l.held
			if !slices.Equal(l.held, r.held) {
				// Each branch's tests end here, so its values take them along.
				held = left.Refine(l.held).Plus(right.Refine(r.held))
			}
			c.locals = &local{l.name, l.cell, held, c.locals}
		}
	}
	return c
}
