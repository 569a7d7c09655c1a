// Package flow follows the API through a program, without any declarations, and
// reports each use of it.
//
// It is an abstract interpreter. It runs the program on sets of values, entering
// each call separately, and repeats until no set grows. Values that come from the
// API carry the path that reached them.
package flow

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/files"
	"moddrift/surface"
)

// A Loader finds the file that an import names. It returns nil for one that
// cannot be read, and keeps account of that itself.
type Loader func(from *File, specifier string, at files.Position, isOptional bool) *File

// A Result is what a program does with the API.
type Result struct {
	Uses []*surface.Use
	// Lost lists the API values that went where the analysis could not follow.
	Lost []Lost
	// Provides lists the nouns, and the noun.method names, that the program adds to $.
	Provides []string
	// Implied lists the $ methods that are called on the program's behalf.
	Implied []string
	// WithoutRegister lists the entries that export nothing to start from.
	WithoutRegister []*File
}

// Lost is one place where an API value left the analysis' sight.
type Lost struct {
	At   files.Position
	Path *surface.Path
}

// Limits that keep the work in proportion to the program's size.
const (
	maxPasses = 60
	// Calls are entered separately until they have cost this many times the
	// program's size, or one function has been entered this often.
	entryCostFactor = 12
	maxEntries      = 400
	// stepsPerByte bounds one pass, should all else fail to.
	stepsPerByte = 100
	// maxUses bounds memory.
	maxUses  = 1_500_000
	minSteps = 2_000_000
)

type analysis struct {
	context
	load    Loader
	modules map[*File]*module
	// fragment is set for a doc's code, whose $, e, on and next are free.
	fragment *Fragment

	pass            int
	isDirty         bool
	steps, allSteps int
	size            int
	spent           int
	entries         map[*tsgo.Node]int
	active          map[*tsgo.Node]*frame
	called          map[*tsgo.Node]int
	// functions are all the closures so far, in the order that they were made.
	functions []*value
	roots     map[string]*value
	stored    map[string]*cell
	epoch     int

	findings
}

// findings are what one pass has recorded. Only the last pass's are kept.
type findings struct {
	uses            []recorded
	lost            []Lost
	provides        []string
	implied         []string
	withoutRegister []*File
	tested          map[*tsgo.Node]surface.Guard
	fallbacks       map[*tsgo.Node][]*surface.Path
	// isAnnotation is set while a value is held against its type annotation.
	isAnnotation bool
}

type recorded struct {
	*surface.Use
	node         *tsgo.Node
	isAnnotation bool
}

type tooComplex struct{}

// Mod analyses a mod, from the register function of each entry.
func Mod(entries []*File, load Loader) (Result, error) {
	return newAnalysis(load).mod(entries)
}

func (a *analysis) mod(entries []*File) (Result, error) {
	return a.settle(func() {
		for _, entry := range entries {
			m := a.run(entry)
			a.context = context{frame: m.frame}
			register := a.export(m, "register")
			if a.exported(m, "register") == (binding{}) && a.exported(m, "default") == (binding{}) {
				a.withoutRegister = append(a.withoutRegister, entry)
			} else if len(register) == 0 || register.has(unknownKind) {
				register = union(register, a.export(m, "default"))
				if register = union(register, a.ownField(register, "register")); !register.has(functionKind) {
					a.lose(a.on(), entry.tree.AsNode())
				}
			}
			a.register(register, entry.tree.AsNode())
		}
	})
}

// Tests analyses a mod's test files.
func Tests(files []*File, load Loader) (Result, error) {
	a := newAnalysis(load)
	return a.settle(func() {
		for _, file := range files {
			a.run(file)
		}
	})
}

func newAnalysis(load Loader) *analysis {
	return &analysis{
		load: load, modules: map[*File]*module{}, entries: map[*tsgo.Node]int{}, active: map[*tsgo.Node]*frame{},
		called: map[*tsgo.Node]int{}, roots: map[string]*value{}, stored: map[string]*cell{},
	}
}

// settle repeats a run until it finds nothing new.
func (a *analysis) settle(run func()) (result Result, err error) {
	defer giveUp(&err)
	hasSettledOnce := false
	for a.pass = 1; a.pass <= maxPasses; a.pass++ {
		a.isDirty, a.steps = false, 0
		a.findings = findings{uses: a.uses[:0], tested: map[*tsgo.Node]surface.Guard{}, fallbacks: map[*tsgo.Node][]*surface.Path{}}
		run()
		// Until then, a function may only seem to have no caller.
		if hasSettledOnce = hasSettledOnce || !a.isDirty; hasSettledOnce {
			a.runUncalled()
		}
		if !a.isDirty {
			return a.result(), nil
		}
	}
	return Result{}, fmt.Errorf("its values still spread after the limit of %d passes", maxPasses)
}

var errFault = errors.New("moddrift failed on it, which is a fault in moddrift; leave it out with --exclude, and report this")

// giveUp turns a panic into the error of one mod, so that the others are still checked.
func giveUp(err *error) {
	switch reason := recover(); reason {
	case nil:
	case tooComplex{}:
		*err = fmt.Errorf("following its values passes the limit of %d steps for each byte of source, or of %d uses; check its source, not a bundle", stepsPerByte, maxUses)
	default:
		_, stack, _ := strings.Cut(string(debug.Stack()), "\npanic(")
		*err = fmt.Errorf("%w: %v in %s", errFault, reason, sourceLine.FindAllString(stack, 4))
	}
}

var sourceLine = regexp.MustCompile(`\w+\.go:\d+`)

func (a *analysis) step() {
	a.allSteps++
	if a.steps++; a.steps > minSteps+stepsPerByte*a.size || len(a.uses) > maxUses {
		panic(tooComplex{})
	}
}

func (a *analysis) result() Result {
	result := Result{Provides: distinct(a.provides), Implied: distinct(a.implied), WithoutRegister: a.withoutRegister}
	reached := map[files.Position]bool{}
	if slices.ContainsFunc(a.uses, func(use recorded) bool { return use.isAnnotation }) {
		for _, use := range a.uses {
			reached[use.At] = reached[use.At] || !use.isAnnotation
		}
	}
	for _, use := range a.uses {
		// An annotation speaks only for values that were not followed to the API itself.
		if use.isAnnotation && reached[use.At] {
			continue
		}
		if use.node != nil {
			use.Guards |= a.tested[use.node]
			use.Or = a.fallbacks[use.node]
		}
		result.Uses = append(result.Uses, use.Use)
	}
	slices.SortStableFunc(a.lost, func(x, y Lost) int { return x.At.Compare(y.At) })
	result.Lost = slices.CompactFunc(a.lost, func(x, y Lost) bool { return x.At == y.At })
	return result
}

func sortedKeys[T any](table map[string]T) []string { return slices.Sorted(maps.Keys(table)) }

func distinct(names []string) []string {
	slices.Sort(names)
	return slices.Compact(names)
}

// record adds a use, under the guards and tests that hold here.
func (a *analysis) record(use surface.Use) *recorded {
	a.step()
	use.Guards |= a.guards
	if when := a.facts.conditions(); use.When == nil {
		use.When = when
	} else if len(when) > 0 {
		use.When = slices.Concat(use.When, when)
	}
	a.uses = append(a.uses, recorded{Use: &use, isAnnotation: a.isAnnotation})
	return &a.uses[len(a.uses)-1]
}

// treat records that the API values among these are used as a kind.
func (a *analysis) treat(given values, as surface.Treatment, node *tsgo.Node) {
	for _, v := range given {
		if v.kind == apiKind && v.path.Op != surface.Root {
			a.record(surface.Use{Path: v.path, Action: surface.Treat, As: as, At: a.position(node), Origin: v.origin()})
		}
	}
}

// lose records that the API values among these cannot be followed further.
func (a *analysis) lose(given values, node *tsgo.Node) {
	for _, v := range given {
		if v.path != nil && v.path.Start().Section != surface.Globals {
			a.lost = append(a.lost, Lost{a.position(node), v.path})
		}
	}
}

func (a *analysis) position(node *tsgo.Node) files.Position { return a.frame.file.position(node) }
