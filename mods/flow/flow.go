// Package flow follows values through a JavaScript or TypeScript program, and
// records each use of those that come from outside it. It needs no declarations.
//
// It is an abstract interpreter. It runs the program on sets of values, entering
// each call separately, and repeats until no set grows. An external value carries
// the path that reached it. What lies outside the program is a [Host]'s to say.
package flow

import (
	"errors"
	"fmt"
	"regexp"
	"runtime/debug"
	"strings"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/files"
	"moddrift/surface"
)

// A Host is the environment that a program runs in. It hands the program
// external values, and values of its own with a [Behaviour].
type Host interface {
	// HasModule reports whether an import names one of the host's modules.
	HasModule(specifier string) bool
	// Global evaluates a name that neither the program nor JavaScript declares.
	Global(name string, node *tsgo.Node) Values
	// Traits says how the external value at a path differs from plain data.
	Traits(path *surface.Path) Traits
	// VersionRole says what the external value at a path has to do with the host's version.
	VersionRole(path *surface.Path) VersionRole
	// Call calls an external function.
	Call(callee *Value, c Call) Values
	// Give takes the values that the program stores at an external path.
	Give(given Values, path *surface.Path, at files.Position)
	// JSX evaluates an element, to which JavaScript itself gives no meaning.
	JSX(node *tsgo.Node) Values
	// Annotate returns values as a type annotation, which may be nil, leaves them.
	Annotate(given Values, annotation *tsgo.Node) Values
	// Adopt is offered each function that nothing calls, and reports whether the
	// host called it. If not, it runs with what Parameter guesses.
	Adopt(function *Value) bool
	Parameter(name *tsgo.Node) Values
}

// Traits are what must be known of an external value without its type.
type Traits struct {
	// A namespace only groups methods, or other namespaces.
	IsNamespace, IsMethod bool
	// HasNoBuiltins is set where a method named "keys" or "find" is not JavaScript's.
	HasNoBuiltins bool
	// NeedsKnownKey is set where the members differ so much that value[key] loses the value.
	NeedsKnownKey bool
}

// An Analysis is one program being run.
type Analysis struct {
	// Context is the point that the run has reached.
	Context
	Heap
	versionWork
	attempts table[attemptSite, *keptAttempt]
	host     Host
	load     Loader
	modules  map[*File]*Module
	calls    calls
	// singletons are the values that are the same wherever they are met.
	singletons map[string]*Value
	// assignedGlobals holds what the program itself stores in globalThis.
	assignedGlobals table[string, *Cell]
	// outOfSight holds Untraced, by name, once the program has stored its values in an unknown one.
	outOfSight table[string, *Cell]
	// escaped are the functions that went out of sight in this pass.
	escaped        []escapedFunction
	hasSettledOnce bool
	// Trace is nil unless the analysis traces.
	Trace *Trace
}

// New returns an analysis that has run nothing yet.
func New(host Host, load Loader) *Analysis {
	return &Analysis{host: host, load: load, modules: map[*File]*Module{}, singletons: map[string]*Value{}}
}

// Settle repeats a run of the program until it finds nothing new.
func (a *Analysis) Settle(run func()) (_ Result, err error) {
	defer giveUp(&err)
	for a.pass = 1; ; a.pass++ {
		a.isDirty, a.steps, a.escaped, a.spilled = false, 0, nil, nil
		a.Log = Log{uses: a.uses[:0], ownReads: a.ownReads[:0], guarded: map[*tsgo.Node]surface.Guard{}, fallbacks: map[*tsgo.Node][]*surface.Path{}}
		a.isLastPass = a.isOutOfPasses()
		run()
		// Until the values have settled, a function may only seem to have no caller.
		if a.hasSettledOnce = a.hasSettledOnce || !a.isDirty || a.isFrugal && a.pass > 2; a.hasSettledOnce {
			a.runUncalled()
		}
		if !a.isDirty || a.isLastPass {
			return a.result(a.allSteps), nil
		}
	}
}

// ErrFault is a panic in the analysis.
var ErrFault = errors.New("moddrift failed on it, which is a fault in moddrift; leave it out with --exclude, and report this")

// giveUp turns a panic into the error of one program, so that the others are still checked.
func giveUp(err *error) {
	switch reason := recover(); reason {
	case nil:
	case ErrOverBudget:
		*err = ErrOverBudget
	default:
		_, stack, _ := strings.Cut(string(debug.Stack()), "\npanic(")
		*err = fmt.Errorf("%w: %v in %s", ErrFault, reason, regexp.MustCompile(`\w+\.go:\d+`).FindAllString(stack, 4))
	}
}
