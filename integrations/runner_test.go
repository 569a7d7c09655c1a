//go:build real && integrations

package integrations

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"go.yaml.in/yaml/v3"
)

type step struct {
	ID, If, Uses, Run string
	With, Env         map[string]string
}

func readYAML[Document any](t *testing.T, path string) (document Document) {
	if err := yaml.Unmarshal([]byte(readFile(t, source, path)), &document); err != nil {
		t.Fatal(err)
	}
	return document
}

// A job runs steps as GitHub's runner does, as far as these workflows need.
type job struct {
	shell
	// caches is a folder that outlives the job, with a folder for each key.
	caches string
	values map[string]string
	log    string
	// used lists the other actions that ran.
	used []string
}

func newJob(t *testing.T, s shell, caches string) *job {
	temp := t.TempDir()
	return &job{
		shell: s.with("RUNNER_TEMP="+temp, "GITHUB_WORKSPACE="+s.folder, "GITHUB_RUN_ID=7",
			"GITHUB_SERVER_URL=https://github.example", "GITHUB_REPOSITORY=owner/repository",
			"GITHUB_OUTPUT="+temp+"/output", "GITHUB_PATH="+temp+"/path", "GITHUB_STEP_SUMMARY="+temp+"/summary"),
		caches: caches, values: map[string]string{"runner.temp": temp, "github.token": "token"},
	}
}

var expression = regexp.MustCompile(`\$\{\{ (.*?) \}\}`)

func (j *job) expand(text string) string {
	return expression.ReplaceAllStringFunc(text, func(match string) string { return j.values[expression.FindStringSubmatch(match)[1]] })
}

// holds evaluates comparisons that are joined by &&.
func (j *job) holds(condition string) bool {
	value := func(operand string) string {
		if operand[0] == '\'' {
			return strings.Trim(operand, "'")
		}
		return j.values[operand]
	}
	return condition == "" || !slices.ContainsFunc(strings.Split(condition, " && "), func(comparison string) bool {
		words := strings.Fields(comparison)
		return (value(words[0]) == value(words[2])) != (words[1] == "==")
	})
}

// run returns the exit status of the first step that fails.
func (j *job) run(t *testing.T, steps []step) int {
	for _, s := range steps {
		if !j.holds(s.If) {
			continue
		}
		if s.Uses != "" {
			j.use(t, s)
			continue
		}
		if expression.MatchString(s.Run) {
			t.Errorf("an expression's text would be run in: %s", s.Run)
		}
		stepShell := j.shell
		for name, value := range s.Env {
			stepShell = stepShell.with(name + "=" + j.expand(value))
		}
		writeFile(t, j.get("GITHUB_OUTPUT"), "")
		output, code := stepShell.try(s.Run)
		if j.log += output; code != 0 {
			return code
		}
		for line := range strings.Lines(readFile(t, j.get("GITHUB_OUTPUT"))) {
			name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
			j.values["steps."+s.ID+".outputs."+name] = value
		}
	}
	return 0
}

// use acts for the cache actions. The checkout and Go are already here.
func (j *job) use(t *testing.T, s step) {
	name, _, _ := strings.Cut(s.Uses, "@")
	j.used = append(j.used, name)
	path, key, outputs := j.expand(s.With["path"]), j.expand(s.With["key"]), "steps."+s.ID+".outputs."
	const copyFolder = `mkdir -p "$(dirname "$2")" && test ! -e "$2" && cp -a "$1" "$2"`
	switch name {
	case "actions/cache/save":
		j.expect(t, 0, copyFolder, path, filepath.Join(j.caches, key))
	case "actions/cache/restore":
		j.values[outputs+"cache-primary-key"] = key
		if found, _ := filepath.Glob(filepath.Join(j.caches, key) + "*"); found != nil {
			j.expect(t, 0, copyFolder, found[0], path)
			if j.values[outputs+"cache-matched-key"] = filepath.Base(found[0]); filepath.Base(found[0]) == key {
				j.values[outputs+"cache-hit"] = "true"
			}
		}
	}
}

func (j *job) runAction(t *testing.T, want int, inputs map[string]string) {
	t.Helper()
	j.runActionIn(t, ".", want, inputs)
}

// runActionIn runs the action in a folder of the repository, and leaves each output in the values as "outputs.NAME".
func (j *job) runActionIn(t *testing.T, folder string, want int, inputs map[string]string) {
	t.Helper()
	j.shell = j.with("GITHUB_ACTION_PATH=" + filepath.Join(clone, folder))
	action := readYAML[struct {
		Outputs map[string]struct{ Value string }
		Inputs  map[string]struct{ Default string }
		Runs    struct{ Steps []step }
	}](t, filepath.Join(folder, "action.yml"))
	given := map[string]string{}
	for name, input := range action.Inputs {
		given[name] = j.expand(input.Default)
	}
	maps.Copy(given, inputs)
	for name, value := range given {
		j.values["inputs."+name] = value
	}
	if code := j.run(t, action.Runs.Steps); code != want {
		t.Fatalf("exit status %d, want %d:\n%s", code, want, j.log)
	}
	for name, output := range action.Outputs {
		j.values["outputs."+name] = j.expand(output.Value)
	}
}

// A thread is an issue or a pull request of the stand-in for gh.
type thread struct {
	IsOpen bool   `json:"open"`
	Title  string `json:"title"`
	Body   string `json:"body"`
}

func (s shell) threads(t *testing.T, want int) (threads []thread) {
	t.Helper()
	data, err := os.ReadFile(s.get("GH_STATE"))
	if err == nil {
		err = json.Unmarshal(data, &threads)
	}
	if err != nil || len(threads) != want {
		t.Fatalf("want %d threads, got %s: %v", want, data, err)
	}
	return threads
}
