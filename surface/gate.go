package surface

// A Gate says on which releases a piece of code runs, as far as the mod decides
// that itself: by testing the version, or by trying something first. The nil
// gate is open on all of them. Gates are immutable, and share their parts.
type Gate struct {
	Kind GateKind
	// Left and Right are the operands of AndGate and OrGate. NotGate has only Left.
	Left, Right *Gate
	// Passes answers a VersionGate for a version, unless the test cannot be read.
	Passes func(version string) (passes, isRead bool)
	// Attempt is what must fail for a FailureGate to open.
	Attempt *Attempt
}

// A GateKind is what a gate depends on.
type GateKind uint8

// The kinds of gate.
const (
	VersionGate GateKind = iota // if (patch >= 319) ...
	FailureGate                 // catch { ... }
	NotGate
	AndGate
	OrGate
)

// An Attempt is code whose failure something catches: a try, or what stands before a .catch.
type Attempt struct {
	// Uses are those that it holds, without those of the attempts inside it.
	Uses  []*Use
	Outer *Attempt
	// IsRetried is set where a loop goes on to another turn only if this one fails.
	IsRetried bool
}

// IsInside reports whether an attempt, which may be nil, is another or lies within it.
func (a *Attempt) IsInside(other *Attempt) bool {
	for a != nil && a != other {
		a = a.Outer
	}
	return a != nil
}

// And is open where both gates are.
func (g *Gate) And(other *Gate) *Gate {
	switch {
	case g == nil:
		return other
	case other == nil || g.startsFrom(other):
		return g
	case other.startsFrom(g):
		return other
	}
	return &Gate{Kind: AndGate, Left: g, Right: other}
}

// Or is open where either gate is. After both sides of a test, that is the gate from before it.
func (g *Gate) Or(other *Gate) *Gate {
	switch {
	case g == nil || other == nil || g.isOpposite(other):
		return nil
	case other.startsFrom(g):
		return g
	case g.startsFrom(other):
		return other
	case g.Kind == AndGate && other.Kind == AndGate && g.Left == other.Left:
		return g.Left.And(g.Right.Or(other.Right))
	}
	return &Gate{Kind: OrGate, Left: g, Right: other}
}

// Not is open where a gate, which is not nil, is shut.
func (g *Gate) Not() *Gate { return &Gate{Kind: NotGate, Left: g} }

func (g *Gate) isOpposite(other *Gate) bool {
	return g.Kind == NotGate && g.Left == other || other.Kind == NotGate && other.Left == g
}

// startsFrom reports whether the gate is another one, with or without one more condition.
func (g *Gate) startsFrom(other *Gate) bool {
	return g == other || g.Kind == AndGate && g.Left == other
}
