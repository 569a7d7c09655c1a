//go:build real

package oracle

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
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
	"moddrift/releases/builds"
	"moddrift/surface/declarations"
)

var (
	mutations = flag.Int("mutations", 300, "how many mutations to try")
	firstSeed = flag.Int("seed", 1, "the seed of the first mutation; each has the next")
)

// A subject is a mod, and the API members that it refers to.
type subject struct {
	name    string
	sources map[string]string
	program
	references []reference
}

func subjectsOf(t *testing.T, text declarations.Text) (subjects []subject) {
	declared := compile(text, nil)
	for _, mod := range allMods(t) {
		sources := sourcesIn(t, mod)
		p := declared.with(sources)
		subjects = append(subjects, subject{mod, sources, p, p.references()})
	}
	return subjects
}

type score struct {
	sync.Mutex
	byKind                     map[string]int
	breaking, errors, unproven int
	// byWorst counts the breaking mutations by their worst finding. Only an error stops a user by default.
	byWorst [drift.Error + 1]int
}

func TestMutationsOfRealDeclarations(t *testing.T) {
	text := realbuild.Declarations(t, realbuild.Newest)
	subjects := subjectsOf(t, text)
	total := &score{byKind: map[string]int{}}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for seed := *firstSeed; seed < *firstSeed+*mutations; seed++ {
		group.Go(func() error { return try(t, seed, text, subjects, total) })
	}
	must(t, group.Wait())
	t.Logf("%d mutations: %v", *mutations, total.byKind)
	worst := total.byWorst
	t.Logf("%d gave a compiler error. Found: %d, of which %d with an error. Not found: %d with only a notice, %d with nothing",
		total.breaking, worst[drift.Error]+worst[drift.Warning], worst[drift.Error], worst[drift.Notice], worst[0])
	t.Logf("%d of %d error findings are false", total.unproven, total.errors)
	if worst[0] > 0 || total.unproven*50 >= max(1, total.errors) {
		t.Error("want no break in silence, and under 2% false")
	}
}

// pick mutates a member that the mod refers to, since others could break nothing.
func pick(random *rand.Rand, subjects []subject) (subject, mutation) {
	for {
		s := subjects[random.IntN(len(subjects))]
		mutators, isHarmless := breaking, random.IntN(5) == 0
		if isHarmless {
			mutators = harmless
		}
		kind := slices.Sorted(maps.Keys(mutators))[random.IntN(len(mutators))]
		for range 50 {
			r := s.references[random.IntN(len(s.references))]
			member := r.declarations[random.IntN(len(r.declarations))]
			if member.Kind != tsgo.KindPropertySignature && member.Kind != tsgo.KindMethodSignature {
				continue
			}
			if edited, word := mutators[kind](member, tsgo.GetSourceFileOfNode(member).Text(), random); edited != "" {
				return s, mutation{kind, isHarmless, word, member, edited}
			}
		}
	}
}

// mutated is the declarations after a mutation.
func (s subject) mutated(text declarations.Text, m mutation) declarations.Text {
	if text.Version = ""; tsgo.GetSourceFileOfNode(m.target) == s.main {
		text.Main = m.text
	} else {
		text.Tools = m.text
	}
	return text
}

func try(t *testing.T, seed int, text declarations.Text, subjects []subject, total *score) error {
	s, m := pick(rand.New(rand.NewPCG(uint64(seed), 0)), subjects)
	text = s.mutated(text, m)
	title := fmt.Sprintf("seed %d, %s: %s, %s %s", seed, s.name, m.kind, m.target.Name().Text(), m.word)
	findings, err := findingsOn(t, text, s.name)
	if err != nil {
		return fmt.Errorf("%s: %w", title, err)
	}
	errors := compile(text, s.sources).errors()

	total.Lock()
	defer total.Unlock()
	total.byKind[m.kind]++
	if len(errors) > 0 {
		worst := drift.TallyOf(findings).Worst()
		total.breaking++
		if total.byWorst[worst]++; worst < drift.Warning {
			t.Logf("MISSED (worst finding: %s) %s: %v", worst, title, errors)
		}
	}
	for _, finding := range findings {
		if finding.Severity != drift.Error {
			continue
		}
		place := fmt.Sprint(finding.At.Source.Path, ":", finding.At.Line())
		if total.errors++; errors[place] == "" && !s.isWitness(m, finding) {
			total.unproven++
			t.Logf("FALSE %s: %s: %s", title, place, finding.Message())
		}
	}
	return nil
}

// checkOn checks a mod against some declarations.
func checkOn(t *testing.T, text declarations.Text, mod string, fix jobs.FixMode) (*jobs.CheckResult, error) {
	catalog, err := offline()
	if err != nil {
		return nil, err
	}
	folder := t.TempDir()
	for name, text := range map[string]string{builds.MainFile: text.Main, builds.ToolsFile: text.Tools} {
		if err := files.WriteInFolder(filepath.Join(folder, name), []byte(text)); err != nil {
			return nil, err
		}
	}
	return jobs.Check(t.Context(), catalog, jobs.CheckRequest{Places: jobs.Places{Paths: []string{mod}}, From: realbuild.Newest, To: []string{folder}, Fix: fix})
}

// findingsOn leaves out the notices that say nothing of a break.
func findingsOn(t *testing.T, text declarations.Text, mod string) ([]drift.Finding, error) {
	checked, err := checkOn(t, text, mod, jobs.NoEdits)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(checked.Findings, func(f drift.Finding) bool {
		return f.Severity == drift.Notice && !slices.Contains([]*drift.Rule{drift.Removed, drift.NowOptional, drift.NowRequired, drift.KindChanged, drift.MayBeRejected, drift.ValueRejected}, f.Rule)
	}), nil
}

// isWitness reports whether the mutation itself proves a finding on a line where
// the compiler is silent: the finding is about what was edited, and the checker
// does not resolve that place to some other member of the same name.
func (s subject) isWitness(m mutation, finding drift.Finding) bool {
	if m.isHarmless || !strings.Contains(finding.Message(), m.word) && !strings.Contains(finding.Message(), m.target.Name().Text()) {
		return false
	}
	return !slices.ContainsFunc(s.references, func(r reference) bool {
		return r.file.FileName()[1:] == finding.At.Source.Path && r.offset() == finding.At.Offset &&
			r.name.Text() == m.word && m.word == m.target.Name().Text() && !slices.Contains(r.declarations, m.target)
	})
}
