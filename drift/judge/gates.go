package judge

import (
	"slices"

	"moddrift/drift"
	"moddrift/internal/files"
	"moddrift/surface"
)

// An opening says whether a gate lets code run on a release. Of two gates, "and"
// takes the lesser and "or" the greater.
type opening uint8

const (
	shut opening = iota
	// unread is behind a test of the version whose form could not be read.
	unread
	// ajar depends on something other than the release, such as a missing file.
	ajar
	open
)

// A trial is one subject being judged. It remembers what the subject's gates come to.
type trial struct {
	*Judge
	Subject
	byPlace  map[files.Position][]*surface.Use
	failures map[attemptOn]bool
	versions map[gateOn]opening
	behind   map[*surface.Attempt][]*surface.Use
}

type attemptOn struct {
	*surface.Attempt
	release int
}

type gateOn struct {
	*surface.Gate
	release int
}

func (j *Judge) trialOf(subject Subject) *trial {
	return &trial{j, subject, nil, map[attemptOn]bool{}, map[gateOn]opening{}, map[*surface.Attempt][]*surface.Use{}}
}

// openingFor says whether the gate of a use lets it run on a release.
func (t *trial) openingFor(use *surface.Use, release int) opening {
	if use.Gate == nil {
		return open
	}
	known := map[*surface.Gate]opening{}
	var visit func(*surface.Gate) opening
	visit = func(gate *surface.Gate) opening {
		result, isKnown := known[gate]
		if isKnown {
			return result
		}
		switch gate.Kind {
		case surface.VersionGate:
			result = t.versionOpening(gate, release)
		case surface.FailureGate:
			result = t.catchOpening(gate.Attempt, use, release)
		case surface.NotGate:
			result = [...]opening{shut: open, unread: unread, ajar: ajar, open: shut}[visit(gate.Left)]
		case surface.AndGate:
			result = min(visit(gate.Left), visit(gate.Right))
		case surface.OrGate:
			result = max(visit(gate.Left), visit(gate.Right))
		}
		known[gate] = result
		return result
	}
	result := visit(use.Gate)
	// A release that cannot tell its version leaves the mod with some default of its own.
	if result > unread && t.view(release).Member(surface.Methods, surface.VersionMethod) == nil {
		for gate := range known {
			if gate.Kind == surface.VersionGate {
				return unread
			}
		}
	}
	return result
}

func (t *trial) versionOpening(gate *surface.Gate, release int) opening {
	result, isKnown := t.versions[gateOn{gate, release}]
	if isKnown {
		return result
	}
	result = unread
	if version := t.History[release].Version; version != "" {
		if passes, isRead := gate.Passes(version); isRead && passes {
			result = open
		} else if isRead {
			result = shut
		}
	}
	t.versions[gateOn{gate, release}] = result
	return result
}

// catchOpening says whether a use runs that waits for an attempt to fail. A catch
// is also there for a missing file, so only a fallback is known not to.
func (t *trial) catchOpening(attempt *surface.Attempt, use *surface.Use, release int) opening {
	switch {
	case use.Attempt.IsInside(attempt): // if (!isOff) try { ... } catch { isOff = true }
		return ajar
	case t.fails(attempt, release):
		return open
	case onlyAsksVersion(attempt): // try { if (await isOld($)) return } catch {}
		return shut
	}
	c := t.claimOf(use)
	// A method often lives on beside the one that replaces it, so any release that has it will do.
	nearest := c.nearestFit(release)
	for other, result := range c.onAll() {
		if result.outcome == drift.Fits && (other == nearest || c.isCalled()) && t.fails(attempt, other) && t.hasCounterpart(attempt, c, release) {
			return shut
		}
	}
	return ajar
}

// onlyAsksVersion is true of an attempt that has no reason to fail but a release too old to be asked.
func onlyAsksVersion(attempt *surface.Attempt) bool {
	var methods []string
	for _, use := range attempt.Uses {
		if name := use.Path.MethodName(); name != "" {
			methods = append(methods, name)
		}
	}
	return slices.Equal(slices.Compact(methods), []string{surface.VersionMethod})
}

// fails reports whether a release makes something in an attempt throw.
func (t *trial) fails(attempt *surface.Attempt, release int) bool {
	key := attemptOn{attempt, release}
	if _, isKnown := t.failures[key]; !isKnown {
		t.failures[key] = false // two attempts may each set a flag that the other tests
		t.failures[key] = slices.ContainsFunc(attempt.Uses, func(use *surface.Use) bool { return t.throws(use, release) })
	}
	return t.failures[key]
}

// throws reports whether a use runs on a release, and fails there in a way that a catch sees.
func (t *trial) throws(use *surface.Use, release int) bool {
	c := t.claimOf(use)
	result := c.onAll()[release]
	if result.outcome != drift.Misfits || use.Action == surface.Compare || use.Guards&(surface.Probed|surface.Annotated) != 0 {
		return false
	}
	// An absent field reads as undefined, and it is the next step that throws, if anything does.
	if use.Action == surface.Read && result.problem == drift.Removed && !c.isCalled() && use.Guards&surface.Defaulted != 0 {
		return false
	}
	fit := c.nearestFit(release)
	return fit >= 0 && t.branchAt(use, release, fit) == runs && t.openingFor(use, release) != shut && !t.hasBothNames(use, c, release, fit)
}

// usesBehind lists the uses that run or not as an attempt goes: those of its catch,
// and those behind a flag that it sets.
func (t *trial) usesBehind(attempt *surface.Attempt) []*surface.Use {
	if uses, isKnown := t.behind[attempt]; isKnown {
		return uses
	}
	known := map[*surface.Gate]bool{nil: false}
	var depends func(*surface.Gate) bool
	depends = func(gate *surface.Gate) bool {
		if _, isKnown := known[gate]; !isKnown {
			known[gate] = gate.Attempt == attempt || depends(gate.Left) || depends(gate.Right)
		}
		return known[gate]
	}
	var uses []*surface.Use
	for _, use := range t.Uses {
		if depends(use.Gate) && !use.Attempt.IsInside(attempt) {
			uses = append(uses, use)
		}
	}
	t.behind[attempt] = uses
	return uses
}
