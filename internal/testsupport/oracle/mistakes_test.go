//go:build real

package oracle

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	tsgo "github.com/microsoft/typescript-go/moddrift"
	"golang.org/x/sync/errgroup"

	"moddrift/drift"
	"moddrift/internal/files"
	"moddrift/internal/testsupport/realbuild"
	"moddrift/jobs"
)

// A mistake edits a mod near one of its references to the API. It returns the node
// to replace and the text to put there, or no node if it does not apply.
type mistake func(r reference, all []reference, random *rand.Rand) (*tsgo.Node, string)

// renamed keeps the variable of { name }.
func renamed(r reference, name string) (*tsgo.Node, string) {
	switch around := r.name.Parent; {
	case r.name.Kind != tsgo.KindIdentifier || around.Kind == tsgo.KindImportSpecifier || name == r.name.Text():
		return nil, ""
	case around.Kind == tsgo.KindShorthandPropertyAssignment, around.Kind == tsgo.KindBindingElement && around.Name() == r.name:
		return r.name, name + ": " + r.name.Text()
	}
	return r.name, name
}

// callOf is the call of the method that a reference names, or nil.
func callOf(r reference) *tsgo.Node {
	if access := r.name.Parent; access.Kind == tsgo.KindPropertyAccessExpression && access.Parent.Kind == tsgo.KindCallExpression && access.Parent.Expression() == access {
		return access.Parent
	}
	return nil
}

// valueAt is what a field is given, a method is passed or a field is compared with, or nil.
func valueAt(r reference, random *rand.Rand) *tsgo.Node {
	switch around, call := r.name.Parent, callOf(r); {
	case around.Kind == tsgo.KindPropertyAssignment || around.Kind == tsgo.KindJsxAttribute:
		return around.Initializer()
	case call != nil && len(call.Arguments()) > 0:
		return call.Arguments()[random.IntN(len(call.Arguments()))]
	case around.Parent.Kind == tsgo.KindBinaryExpression && tsgo.IsEqualityOperator(around.Parent.AsBinaryExpression().OperatorToken.Kind):
		return around.Parent.AsBinaryExpression().Right
	}
	return nil
}

var mistakes = map[string]mistake{
	"misspell a name": func(r reference, _ []reference, random *rand.Rand) (*tsgo.Node, string) {
		name := r.name.Text()
		at := random.IntN(len(name))
		return renamed(r, name[:at+1]+name[at:])
	},
	"misplace a field": func(r reference, all []reference, random *rand.Rand) (*tsgo.Node, string) {
		if other := all[random.IntN(len(all))].name; other.Kind == tsgo.KindIdentifier {
			return renamed(r, other.Text())
		}
		return nil, ""
	},
	"leave a field out": func(r reference, _ []reference, _ *rand.Rand) (*tsgo.Node, string) {
		switch around := r.name.Parent; around.Kind {
		case tsgo.KindPropertyAssignment, tsgo.KindShorthandPropertyAssignment:
			return around, "...{}"
		case tsgo.KindJsxAttribute:
			return around, ""
		}
		return nil, ""
	},
	"give a wrong literal": func(r reference, _ []reference, random *rand.Rand) (*tsgo.Node, string) {
		if value := valueAt(r, random); value != nil && value.Kind == tsgo.KindStringLiteral {
			return value, "'" + value.Text() + "ish'"
		}
		return nil, ""
	},
	"give a wrong kind": func(r reference, _ []reference, random *rand.Rand) (*tsgo.Node, string) {
		other := []string{"7", "'text'", "true", "[1]", "({ of: 1 })"}[random.IntN(5)]
		if value := valueAt(r, random); value != nil && value.Parent.Kind == tsgo.KindBinaryExpression && strings.ContainsAny(other, "[{") {
			return nil, "" // nobody compares with a new object
		}
		if r.name.Parent.Kind == tsgo.KindJsxAttribute {
			other = "{" + other + "}"
		}
		return valueAt(r, random), other
	},
	"leave an argument out": func(r reference, _ []reference, _ *rand.Rand) (*tsgo.Node, string) {
		call := callOf(r)
		if call == nil || len(call.Arguments()) == 0 {
			return nil, ""
		}
		text, arguments := r.file.Text(), call.Arguments()
		return call, text[tsgo.Start(text, call):arguments[len(arguments)-1].Pos()] + ")"
	},
	"drop an await": func(r reference, _ []reference, _ *rand.Rand) (*tsgo.Node, string) {
		if call := callOf(r); call != nil && call.Parent.Kind == tsgo.KindAwaitExpression {
			return call.Parent, source(r.file.Text(), call)
		}
		return nil, ""
	},
}

// makeMistake returns a mod's sources with one mistake, its place, and what it is.
func makeMistake(random *rand.Rand, subjects []subject) (s subject, sources map[string]string, place, name, title string) {
	kind := slices.Sorted(maps.Keys(mistakes))[random.IntN(len(mistakes))]
	for {
		s = subjects[random.IntN(len(subjects))]
		r := s.references[random.IntN(len(s.references))]
		file, text := r.file.FileName()[1:], r.file.Text()
		if node, with := mistakes[kind](r, s.references, random); node != nil && !strings.Contains(file, ".test.") {
			sources = maps.Clone(s.sources)
			sources[file] = replace(text, node, with+strings.Repeat("\n", strings.Count(source(text, node), "\n")-strings.Count(with, "\n")))
			place = placeOf(r.file, tsgo.Start(text, node))
			return s, sources, place, r.name.Text(), fmt.Sprintf("%s at %s: %.60q for %.60q", kind, place, with, source(text, node))
		}
	}
}

// stoppersIn checks a copy of a mod with other sources, and returns its errors and warnings by place.
func stoppersIn(t *testing.T, mod string, sources map[string]string) (map[string]drift.Finding, error) {
	folder := t.TempDir()
	if err := os.CopyFS(filepath.Join(folder, mod), os.DirFS(mod)); err != nil {
		return nil, err
	}
	for name, text := range sources {
		if err := files.Write(filepath.Join(folder, name), []byte(text)); err != nil {
			return nil, err
		}
	}
	catalog, err := offline()
	if err != nil {
		return nil, err
	}
	checked, err := jobs.Check(t.Context(), catalog, jobs.CheckRequest{Places: jobs.Places{Paths: []string{folder}}, From: realbuild.Newest, To: []string{realbuild.Newest}})
	if err != nil {
		return nil, err
	}
	found := map[string]drift.Finding{}
	for _, f := range checked.Findings {
		if _, name, _ := strings.Cut(f.At.Source.Path, filepath.Base(folder)+"/"+mod); f.Severity > drift.Notice {
			found[fmt.Sprint(mod, name, ":", f.At.Line())] = f
		}
	}
	return found, nil
}

func TestMistakesInMods(t *testing.T) {
	text := realbuild.Declarations(t, realbuild.Newest)
	subjects := subjectsOf(t, text)
	var mutex sync.Mutex
	var findings, unproven int
	rejected, found := map[bool]int{}, map[bool]int{} // by whether the mistake is an omission
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, s := range subjects {
		stoppers, err := stoppersIn(t, s.name, s.sources)
		must(t, err)
		for place, f := range stoppers {
			t.Errorf("with no mistake, %s: %s", place, f.Message())
		}
	}
	for seed := *firstSeed; seed < *firstSeed+*mutations; seed++ {
		group.Go(func() error {
			s, sources, place, name, title := makeMistake(rand.New(rand.NewPCG(uint64(seed), 1)), subjects)
			stoppers, err := stoppersIn(t, s.name, sources)
			errors := s.with(sources).errors()
			mutex.Lock()
			defer mutex.Unlock()
			if len(errors) > 0 {
				isOmission := strings.HasPrefix(title, "leave ")
				if rejected[isOmission]++; len(stoppers) > 0 {
					found[isOmission]++
				} else {
					t.Logf("MISSED seed %d, %s: %.200v", seed, title, errors)
				}
			}
			// The compiler lets some mistakes through, such as a Promise in a template. Those are proved by their place.
			for at, f := range stoppers {
				isAtMistake := at == place || len(errors) > 0 && f.Rule == drift.RefusedForm || len(errors) > 0 && strings.Contains(f.Cause, " "+name+" ") || f.Origin.Source != nil && strings.HasSuffix(fmt.Sprint(f.Origin.Source.Path, ":", f.Origin.Line()), place)
				if findings++; errors[at] == "" && !isAtMistake {
					unproven++
					t.Logf("FALSE seed %d, %s: %s: %s", seed, title, at, f.Message())
				}
			}
			return err
		})
	}
	must(t, group.Wait())
	t.Logf("Of %d mistakes, those that the compiler rejects get an error or a warning for %d of %d slips and %d of %d omissions. Nothing proves %d of %d findings",
		*mutations, found[false], rejected[false], found[true], rejected[true], unproven, findings)
	// The compiler also rejects a matcher with a key left out, which is sound JavaScript.
	if found[false]*100 < rejected[false]*95 || found[true]*100 < rejected[true]*80 || unproven*100 >= max(1, findings) {
		t.Error("want at least 95% of slips and 80% of omissions found, and under 1% false")
	}
}
