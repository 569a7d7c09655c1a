//go:build real

package claudecode

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"moddrift/internal/testsupport/usetext"
	"moddrift/surface"
)

var (
	seed     = flag.Uint64("seed", 1, "what the generated programs are drawn from")
	programs = flag.Int("programs", 600, "how many programs to generate")
)

// A generator writes a hook that takes one value through some pieces of JavaScript.
type generator struct {
	*rand.Rand
	pieces map[string][]string
	lines  []string
}

// add appends a piece of a kind, which makes the next variable from the last.
func (g *generator) add(kind string) {
	n := len(g.lines)
	names := strings.NewReplacer("IN", fmt.Sprint("v", n-1), "OUT", fmt.Sprint("v", n), "%", fmt.Sprint("_", n))
	g.lines = append(g.lines, names.Replace(g.pieces[kind][g.IntN(len(g.pieces[kind]))]))
}

// program either reads from an API value at the end, or hands its own object to the API.
func (g *generator) program() string {
	source := []string{"e.f1", "await $.api.get()", "{ f1: { f2: 1 } }", "{ f3: 'text' }"}[g.IntN(4)]
	isOwn := source[0] == '{'
	g.lines = []string{"const v0 = " + source}
	for range 1 + g.IntN(3) {
		switch choice := g.IntN(5); {
		case choice == 0 && isOwn:
			g.add("copy")
		case choice < 3:
			g.add("carry")
		default:
			g.add("wrap")
			for range g.IntN(3) {
				g.add("list")
			}
			g.add("unwrap")
		}
	}
	end := "v%d.f4.f5"
	if isOwn {
		end = "$.api.put(v%d)"
	}
	g.lines = append(g.lines, fmt.Sprintf(end, len(g.lines)-1))
	return "export function register(on) { on('ev', async ($, e) => {\n" + strings.Join(g.lines, ";\n") + "\n}) }"
}

// plainPath spells a path as the recorder does, with no tests and no awaits.
func plainPath(path *surface.Path) string {
	plain := path.Start()
	for _, step := range path.Prefixes()[1:] {
		if step.Op != surface.Narrow && step.Op != surface.Await {
			plain = plain.Then(step.Step)
		}
	}
	return usetext.Path(plain)
}

// Whatever API path a program touches under Node is a use, or lies under a recorded loss.
func TestNothingIsLostSilently(t *testing.T) {
	table, err := os.ReadFile("testdata/carriers.txt")
	if err != nil {
		t.Fatal(err)
	}
	g := &generator{Rand: rand.New(rand.NewPCG(*seed, 0)), pieces: map[string][]string{}}
	for line := range strings.Lines(string(table)) {
		kind, piece, _ := strings.Cut(strings.TrimSpace(line), " ")
		g.pieces[kind] = append(g.pieces[kind], piece)
	}
	folder, sources, arguments := t.TempDir(), []string{}, []string{"testdata/recorder.mjs"}
	for i := range *programs {
		sources, arguments = append(sources, g.program()), append(arguments, filepath.Join(folder, fmt.Sprint(i, ".mjs")))
		if err := os.WriteFile(arguments[i+1], []byte(sources[i]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	output, err := exec.Command("node", arguments...).Output()
	runs := slices.Collect(strings.Lines(string(output)))
	if err != nil || len(runs) != len(sources) {
		t.Fatalf("node ran %d of %d programs: %v", len(runs), len(sources), err)
	}
	var followed, lost, silent int
	for i, source := range sources {
		var run struct {
			Touched []string `json:"touched"`
			Error   string   `json:"error"`
		}
		if err := json.Unmarshal([]byte(runs[i]), &run); err != nil || len(run.Touched) == 0 {
			t.Fatalf("%s\ntouched nothing: %s %v", source, run.Error, err)
		}
		_, result, err := analyse(source)
		if err != nil {
			t.Fatalf("%s\n%v", source, err)
		}
		unused := slices.DeleteFunc(run.Touched, func(path string) bool {
			return slices.ContainsFunc(result.Uses, func(use *surface.Use) bool { return plainPath(use.Path) == path })
		})
		missed := slices.IndexFunc(unused, func(path string) bool {
			return !slices.ContainsFunc(result.Lost, func(loss surface.Loss) bool { return strings.HasPrefix(path+".", plainPath(loss.Path)+".") })
		})
		switch {
		case missed >= 0:
			silent++
			t.Errorf("%s\ntouches %s, which is neither a use nor lost", source, unused[missed])
		case len(unused) > 0:
			lost++
		default:
			followed++
		}
	}
	t.Logf("of %d programs, %d were followed, %d had a recorded loss, and %d a silent one", len(sources), followed, lost, silent)
}
