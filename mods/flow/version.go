package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/mods/flow/exact"
	"moddrift/surface"
)

// The program is analysed once, for all versions of its host, so a test of the
// version cannot be answered here. What is worked out from the version carries a
// formula: the expression that it came from, and the frame that it ran in. A gate
// evaluates these later, for each version that it is asked about.

// A VersionRole is what an external value has to do with the host's version.
type VersionRole uint8

// The roles.
const (
	NoVersionRole VersionRole = iota
	// VersionText is the version itself, such as "1.2.3".
	VersionText
	// LeadsToVersion is an object or a function on the way to it.
	LeadsToVersion
	// FromEarlierRun was stored, and maybe by another version.
	FromEarlierRun
)

// versionWork keeps account of what the program does with the version.
type versionWork struct {
	hasVersion bool
	// versionSteps counts the formulas and the tests so far.
	versionSteps int
}

// MarkVersion says that an external value, and all that is read from it, describes the host's version.
func (w *versionWork) MarkVersion(v *Value) { v.IsVersion, w.hasVersion = true, true }

// IsFormula reports whether the value only says how the others in its set follow from the version.
func (v *Value) IsFormula() bool { return v.Kind == Unknown && v.IsVersion && v.Node != nil }

// withFormula gives the result of an expression its formula, if it has just been worked
// out from the version. stepsBefore is versionSteps from before it was evaluated.
func (a *Analysis) withFormula(node *tsgo.Node, given Values, stepsBefore int) Values {
	isNew := slices.Contains(given, fromVersion[0])
	// atLeast(parts, [2, 1, 319]) loops and returns true or false, and only the whole call tells which.
	isAnswer := (node.Kind == tsgo.KindCallExpression || node.Kind == tsgo.KindAwaitExpression) && a.versionSteps > stepsBefore &&
		given.Any(func(v *Value) bool { return v.Type == surface.Boolean || v.Type == surface.Number })
	if !isNew && !isAnswer {
		return given
	}
	a.versionSteps++
	formula := a.Make(node, "formula", Unknown)
	if formula.IsVersion, formula.Items.held = true, nil; !isNew {
		formula.Items.held = given // what to go by if the call cannot be evaluated
	}
	return given.Without(func(v *Value) bool { return v.Kind == Unknown && v.IsVersion }).Plus(Values{formula})
}

// withVersionGate gives a test of the version its gate. It is of the truth of
// one expression, or for a case of a switch, of whether two are equal.
func (a *Analysis) withVersionGate(o outcome, node, equals *tsgo.Node) outcome {
	if !o.isVersion {
		return o
	}
	a.versionSteps++
	frame, value := a.Frame, o.value
	gate := &surface.Gate{Kind: surface.VersionGate, Passes: func(version string) (passes, isRead bool) {
		a.BeFrugal() // following an import counts as work, and must not end an analysis that is over
		r := &reading{host: a.host, version: version, test: node, frame: frame}
		result := r.evaluate(node, frame)
		if equals == nil {
			// if (this.isNew), if (cache.get('isNew')): the analysis has followed what the machine cannot.
			if result == nil && !r.isTooEarly && value.Any(func(v *Value) bool { return v.IsFormula() && v.Node != node }) {
				result = r.valueOf(value)
			}
			return exact.IsTruthy(result), result != nil
		}
		other := r.evaluate(equals, frame)
		return result == other, result != nil && other != nil
	}}
	o.ifYes, o.ifNo = o.ifYes.And(gate), o.ifNo.And(gate.Not())
	return o
}
