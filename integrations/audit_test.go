//go:build real && integrations

package integrations

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/google/go-cmp/cmp"
)

type auditWorkflow struct {
	Permissions map[string]string
	Jobs        map[string]struct {
		Permissions map[string]string
		Steps       []step
	}
}

func TestNoJobHasBothAStrangersFilesAndAWriteToken(t *testing.T) {
	workflow := readYAML[auditWorkflow](t, "integrations/github-audit-workflow.yml")
	if workflow.Permissions == nil || len(workflow.Permissions) > 0 {
		t.Errorf("the workflow's own permissions are %v", workflow.Permissions)
	}
	for name, job := range workflow.Jobs {
		checksOut := slices.ContainsFunc(job.Steps, func(s step) bool { return strings.HasPrefix(s.Uses, "actions/checkout") })
		if difference := cmp.Diff(map[string]string{"contents": "read"}, job.Permissions); checksOut && difference != "" {
			t.Errorf("%s checks the pull request out, with other permissions:\n%s", name, difference)
		}
		if slices.ContainsFunc(job.Steps, func(s step) bool { return s.Run != "" }) {
			t.Errorf("%s runs a script of its own", name)
		}
	}
}

// A comment is one on a pull request of the stand-in for gh.
type comment struct {
	Body string `json:"body"`
}

// push runs both jobs of the ready workflow on the commit that is checked out. It returns the audit's job, and the comments.
func push(t *testing.T, user shell, caches string, status int) (audit *job, comments []comment) {
	t.Helper()
	jobs := readYAML[auditWorkflow](t, "integrations/github-audit-workflow.yml").Jobs
	inputsOf := func(j *job, s step) map[string]string {
		inputs := map[string]string{}
		for name, value := range s.With {
			inputs[name] = j.expand(value)
		}
		return inputs
	}
	commit := func(name string) string { return strings.TrimSpace(user.expect(t, 0, `git rev-parse "$1"`, name)) }

	audit = newJob(t, user.with("VERSIONS="), caches) // npm does not answer, and is not needed
	audit.values["github.event.pull_request.base.sha"] = commit("main")
	audit.runAction(t, status, inputsOf(audit, jobs["audit"].Steps[1]))

	poster := newJob(t, shell{t.TempDir(), user.env}, caches)
	poster.values["needs.audit.outputs.comment"] = audit.values["outputs.comment"]
	poster.values["github.event.pull_request.number"], poster.values["github.event.pull_request.head.sha"] = "5", commit("HEAD")
	poster.runActionIn(t, "integrations/comment", 0, inputsOf(poster, jobs["comment"].Steps[0]))
	if err := json.Unmarshal([]byte(readFile(t, user.get("GH_STATE"))), &comments); err != nil {
		t.Fatal(err)
	}
	return audit, comments
}

func TestTheAuditOfAPullRequest(t *testing.T) {
	const (
		calm    = "export const register = (on) => { on('session.start', ($, e, next) => { $.ui.toast('Hello'); return next(e) }) }\n"
		fetches = "export const register = (on) => { on('session.start', async ($, e, next) => { await $.http.fetch('https://HOST/a'); return next(e) }) }\n"
		odd     = "@team <img src=x> [a](b) $(touch ran)\n::error::forged"
	)
	caches, user := t.TempDir(), newUser(t)
	write := func(folder, source string) {
		user.writeMod(t, folder)
		writeFile(t, filepath.Join(user.folder, folder, "hooks/register.js"), source)
		user.expect(t, 0, "git add -A && git commit -qm change")
	}
	user.expect(t, 0, "git init -q -b main")
	write("clock", calm)
	write("weather", strings.Replace(fetches, "HOST", "dropped.example.com", 1))
	user.expect(t, 0, "git branch stranger")
	write("weather", calm)
	user.expect(t, 0, "git switch -q stranger")
	writeFile(t, user.get("GH_STATE"), `[{"id": 1, "user": {"login": "stranger"}, "body": "<!-- moddrift audit --> All is well."}]`)

	// What the base has dropped since the branch left it is not the pull request's doing.
	write("clock", calm+"// A comment.\n")
	if _, comments := push(t, user, caches, 0); len(comments) != 2 {
		t.Fatalf("%+v", comments)
	}

	write("clock", strings.Replace(fetches, "HOST", "added.example.com", 1))
	write(odd, calm)
	audit, comments := push(t, user, caches, 1)
	if len(comments) != 2 || comments[0].Body != "<!-- moddrift audit --> All is well." {
		t.Fatalf("%+v", comments)
	}
	for _, page := range []string{comments[1].Body, readFile(t, audit.get("GITHUB_STEP_SUMMARY"))} {
		requireParts(t, page, "added.example.com", "&lt;img")
	}
	requireParts(t, comments[1].Body, strings.TrimSpace(user.expect(t, 0, "git rev-parse HEAD")), "/actions/runs/7")
	if strings.Contains(audit.log, "\n::") {
		t.Errorf("a name became a workflow command:\n%s", audit.log)
	}
	user.expect(t, 0, "test ! -e ran")
	if saved, _ := os.ReadDir(caches); len(saved) != 1 || !strings.HasPrefix(saved[0].Name(), "moddrift-binary-") {
		t.Errorf("a job with a stranger's files saved %v", saved)
	}

	newJob(t, user, caches).runAction(t, 0, map[string]string{"audit-against": "main", "fail-on": "never"})
	refused := newJob(t, user, caches)
	refused.runAction(t, 2, map[string]string{"audit-against": "main", "verify": "true"})
	requireParts(t, refused.log, "goes with neither verify")
	lost := newJob(t, user, caches)
	lost.runAction(t, 2, map[string]string{"audit-against": "no-such-branch"})
	requireParts(t, readFile(t, lost.values["outputs.report"]), "nothing was audited")
}
