package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/files"
	"moddrift/surface"
)

// A Result is what a program does with external values.
type Result struct {
	Uses     []*surface.Use
	Lost     []surface.Loss
	OwnReads OwnReads
	// Steps is the work that it took, in a unit that no machine changes.
	Steps int
}

// A Log is what one pass has recorded. Only the last pass's is kept.
type Log struct {
	uses     []logged
	lost     []surface.Loss
	ownReads OwnReads
	// A read may be guarded after it is recorded, as in "const a = x.a; if (a) ...".
	// These hold such guards and fallbacks, by the node of the read.
	guarded   map[*tsgo.Node]surface.Guard
	fallbacks map[*tsgo.Node][]*surface.Path
	// choices are the gates behind which a frame picks values that were made elsewhere.
	choices map[choice]*surface.Gate
	// IsTentative marks the uses being recorded as stand-ins, which are dropped
	// if their place also gets a use that is not one.
	IsTentative bool
	// During is copied into each use.
	During string
}

type logged struct {
	*surface.Use
	read                     *tsgo.Node
	isTentative, isInAttempt bool
}

func (l *Log) result(steps int) Result {
	// Places are compared by their starts: "x.a" and "x.a.b" are one place.
	isCertain := map[files.Position]bool{}
	if slices.ContainsFunc(l.uses, func(use logged) bool { return use.isTentative }) {
		for _, use := range l.uses {
			if !use.isTentative {
				isCertain[use.At.Start()] = true
			}
		}
	}
	var uses []*surface.Use
	for _, use := range l.uses {
		if use.read != nil {
			use.Guards, use.Or = use.Guards|l.guarded[use.read], l.fallbacks[use.read]
		}
		if !use.isTentative || !isCertain[use.At.Start()] {
			uses = append(uses, use.Use)
		}
	}
	return Result{uses, distinctLosses(l.lost), l.ownReads, steps}
}

// Record adds a use, under the guards and tests that hold here.
func (a *Analysis) Record(use surface.Use) {
	if a.spend(useCost); a.deadline != 0 {
		use.Guards |= surface.Skimmed
	}
	use.Guards, use.When, use.Gate = use.Guards|a.Guards, a.facts.conditions(), a.gate.And(use.Gate)
	use.During = a.During
	// A use from the last pass is done with, unless an attempt lists it, so this one takes its memory.
	var kept *surface.Use
	if n := len(a.uses); n < cap(a.uses) && !a.uses[:n+1][n].isInAttempt {
		kept = a.uses[:n+1][n].Use
	}
	if kept == nil {
		kept = new(surface.Use)
	}
	*kept = use
	a.joinAttempt(kept)
	a.uses = append(a.uses, logged{Use: kept, isInAttempt: a.attempt != nil, isTentative: a.IsTentative})
}

// RecordRead adds the read of a member at a node, which later code may guard.
// The owner, which may be nil, is the value that it is read from.
func (a *Analysis) RecordRead(path *surface.Path, node *tsgo.Node, owner *Value) {
	a.Record(surface.Use{Path: path, At: a.Position(node), Origin: owner.Origin()})
	a.uses[len(a.uses)-1].read = node
}

// Treat records that the external values among these are used as a kind.
func (a *Analysis) Treat(given Values, as surface.Treatment, node *tsgo.Node) {
	for _, v := range given {
		if v.Kind == External && v.Path.Op != surface.Root {
			a.Record(surface.Use{Path: v.Path, Action: surface.Treat, As: as, At: a.Position(node), Origin: v.Origin()})
		}
	}
}

// guard notes that the reads which gave these values allow for an absent member.
func (l *Log) guard(given Values, guard surface.Guard) {
	for _, v := range given {
		if v.isRead() {
			l.guarded[v.Node] |= guard
		}
	}
}

const maxFallbacks = 16

// noteFallback notes that each side of "x.a ?? x.b" stands in for the other.
func (l *Log) noteFallback(left, right Values) {
	l.addFallbacks(left, right)
	l.addFallbacks(right, left)
}

func (l *Log) addFallbacks(given, others Values) {
	var paths []*surface.Path
	for _, other := range others.Only(External) {
		paths = append(paths, other.unnarrowed().Path)
	}
	for _, v := range given {
		for ; paths != nil && v != nil && v.Kind == External && v.Node != nil; v = v.parent {
			if v.isRead() && len(l.fallbacks[v.Node]) < maxFallbacks {
				l.fallbacks[v.Node] = append(l.fallbacks[v.Node], paths...)
			}
			// The fallback covers a too in "x.a?.b ?? c". In "x.a.b ?? c" and
			// "x.a() ?? c", an absent a throws before the fallback is reached.
			if (v.Path.Op == surface.Field || v.Path.Op == surface.Call) && (v.parent == nil || l.guarded[v.parent.Node] == 0) {
				break
			}
		}
	}
}
