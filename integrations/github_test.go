//go:build real && integrations

package integrations

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"moddrift/internal/testsupport/realbuild"
	"moddrift/releases/sandbox"
)

func TestAction(t *testing.T) {
	caches := t.TempDir()
	t.Run("keeps one issue up to date", func(t *testing.T) {
		user := newUser(t)
		user.writeMod(t, ".")
		writeFile(t, user.get("GH_STATE"), `[{"number": 1, "open": true, "tag": "moddrift", "body": "a person's"}]`)
		day := func(latest string, want int) *job {
			t.Helper()
			j := newJob(t, user.with("VERSIONS="+latest), caches)
			j.runAction(t, want, map[string]string{"issue": "true"})
			return j
		}
		day("2.1.306", 0)
		user.threads(t, 1)

		broken := day("2.1.307", 1)
		requireParts(t, broken.log, "::error file=hooks/register.js,line=1,", breakage)
		requireParts(t, readFile(t, broken.get("GITHUB_STEP_SUMMARY")), breakage)
		requireParts(t, user.threads(t, 2)[1].Body, breakage, "against 2.1.307", "/actions/runs/7")
		if slices.Contains(broken.used, "actions/setup-go") {
			t.Error("the binary was built a second time")
		}

		day("2.1.358", 1)
		day("", 2) // the registry is down
		if issue := user.threads(t, 2)[1]; !issue.IsOpen || !strings.Contains(issue.Body, "against 2.1.358") {
			t.Fatalf("%+v", issue)
		}

		user.expect(t, 0, `sed -i "s/, decider: 'host'//" hooks/register.js`)
		day("2.1.358", 0)
		if issue := user.threads(t, 2)[1]; !issue.IsOpen || !strings.Contains(issue.Body, "(behaviour-changed)") {
			t.Fatalf("the ask still means something else: %+v", issue)
		}

		user.expect(t, 0, `echo '// Tested on Claude Code 2.1.358.' >>hooks/register.js`)
		day("2.1.358", 0)
		if issues := user.threads(t, 2); issues[1].IsOpen || issues[0] != (thread{IsOpen: true, Body: "a person's"}) {
			t.Fatalf("%+v", issues)
		}
	})

	t.Run("opens the issue for a change of behaviour", func(t *testing.T) {
		user := newUser(t)
		user.writeMod(t, ".")
		writeFile(t, filepath.Join(user.folder, "hooks/register.js"), "export function register(on) { on('turn.start', ($, e, next) => next(e)) }\n")
		inputs := map[string]string{"issue": "true", "from": "2.1.296", "to": "2.1.299"}
		newJob(t, user, caches).runAction(t, 0, inputs)
		issue := user.threads(t, 1)[0]
		requireParts(t, issue.Title+issue.Body, "behaves differently", "(behaviour-changed)")

		inputs["from"] = "2.1.299"
		newJob(t, user, caches).runAction(t, 0, inputs)
		if user.threads(t, 1)[0].IsOpen {
			t.Error("the issue is still open")
		}
	})

	t.Run("takes inputs as text", func(t *testing.T) {
		const odd = `--a b* "$(touch ran)"`
		user := newUser(t)
		user.writeMod(t, odd)
		user.writeMod(t, "mods/left out")
		user.writeMod(t, "mods/second")
		j := newJob(t, user, caches)
		j.runAction(t, 0, map[string]string{
			"paths": odd + "\r\n\n  mods\n", "to": "2.1.306\n2.1.323", "from": "2.1.300", "exclude": "left out", "fail-on": "never", "sarif-file": "out/a b.sarif",
		})
		requireParts(t, j.log, "Checked 2 mods", "2.1.306 (built-in history) and 2.1.323", "file="+odd)
		requireParts(t, readFile(t, user.folder, "out/a b.sarif"), breakage)
		user.expect(t, 0, "test ! -e ran")
		user.threads(t, 0)
	})

	t.Run("verifies on real builds", func(t *testing.T) {
		if err := sandbox.CheckIsolation(); err != nil {
			t.Skip(err)
		}
		user := newUser(t)
		user.writeMod(t, "mod")
		writeFile(t, filepath.Join(user.folder, "mod/hooks/register.js"), "export function register(on) { throw new Error('not today') }\n")
		writeFile(t, filepath.Join(user.folder, "mod/.claude-plugin/plugin.json"), `{"name": "mod"}`)
		writeFile(t, filepath.Join(user.folder, "docs/notes.md"), "Notes.\n")
		inputs := map[string]string{"paths": "mod\ndocs", "to": "latest", "issue": "true"}
		newJob(t, user, caches).runAction(t, 0, inputs)

		inputs["verify"], inputs["verify-paths"] = "true", "mod"
		j := newJob(t, user, caches)
		j.runAction(t, 1, inputs)
		for _, page := range []string{j.log, readFile(t, j.get("GITHUB_STEP_SUMMARY")), user.threads(t, 1)[0].Body} {
			requireParts(t, page, "| pass | fail | none |", "not today")
		}
		user.expect(t, 0, `test ! -e "$1/moddrift/cache/executables"`, j.get("RUNNER_TEMP"))

		inputs["verify"] = "yes"
		newJob(t, user, caches).runAction(t, 2, inputs)
	})

	t.Run("keeps a release that it had to download", func(t *testing.T) {
		user := newUser(t)
		user.writeMod(t, ".")
		// No published release is sure to be newer than the history, so one is relabelled.
		builds := t.TempDir()
		user.expect(t, 0, `cd "$2" && tar -xzf "$1" && sed -i "s/\"$3\"/\"9.0.0\"/" package/package.json
			tar -c package | gzip -1 >anthropic-ai-claude-code-linux-x64-9.0.0.tgz`, realbuild.Tarball(t, realbuild.Newest), builds, realbuild.Newest)
		newJob(t, user.with("VERSIONS=9.0.0", "BUILDS="+builds), caches).runAction(t, 1, nil)
		again := newJob(t, user.with("VERSIONS=9.0.0", "BUILDS="+os.DevNull), caches)
		again.runAction(t, 1, nil)
		requireParts(t, again.log, "against 9.0.0")
	})
}

func TestHistoryWorkflowKeepsOnePullRequest(t *testing.T) {
	realbuild.Tarball(t, "2.1.323")
	steps := readYAML[struct {
		Jobs map[string]struct{ Steps []step }
	}](t, ".github/workflows/history.yml").Jobs["sync"].Steps
	// The program is built already, the project's tests expect the whole history, and nothing was measured.
	steps = slices.DeleteFunc(steps, func(s step) bool {
		return strings.HasPrefix(s.Run, "go ") || strings.Contains(s.Uses, "download-artifact")
	})
	user, origin := newUser(t).withProgram(), filepath.Join(t.TempDir(), "origin")
	user.expect(t, 0, `git clone -q "$1" "$2" && cd "$2/snapshots/history"
		ls *.tsv | sort -V | sed -n '/^2.1.323.tsv$/,$p' | xargs git rm -q && git commit -qm older`, source, origin)
	day := func(versions string) {
		t.Helper()
		user.folder = t.TempDir()
		user.expect(t, 0, `git clone -q "$1" .`, origin)
		if j := newJob(t, user.with("VERSIONS="+versions), ""); j.run(t, steps) != 0 {
			t.Fatal(j.log)
		}
	}
	day("2.1.322")
	user.threads(t, 0)
	day("2.1.322 2.1.323")
	day("2.1.322 2.1.323")
	proposal := user.threads(t, 1)[0]
	requireParts(t, proposal.Title+proposal.Body, "up to Claude Code 2.1.323", "from 2.1.322 to 2.1.323", "## Breaks mods", "# Left to review", "docs/writing-advisories.md")
	if changed := user.expect(t, 0, `git -C "$1" diff --name-only main new-history`, origin); changed != "snapshots/history/2.1.323.tsv\n" || len(proposal.Body) > 1<<16 {
		t.Errorf("%d bytes of notes for:\n%s", len(proposal.Body), changed)
	}
}
