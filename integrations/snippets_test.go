//go:build real && integrations

package integrations

import (
	"strings"
	"testing"
)

func TestGitLabJob(t *testing.T) {
	job := readYAML[map[string]struct {
		Script    []string
		Artifacts struct{ Reports struct{ CodeQuality string } }
	}](t, "integrations/gitlab-ci.yml")["moddrift"]
	user := newUser(t)
	user = user.with("CI_PROJECT_DIR="+user.folder, "MODDRIFT_REPOSITORY=file://"+source, "MODDRIFT_REF=main", "TMPDIR="+t.TempDir())
	user.writeMod(t, ".")
	script := strings.Join(job.Script, "\n")
	requireParts(t, user.expect(t, 1, script), breakage)
	requireParts(t, readFile(t, user.folder, job.Artifacts.Reports.CodeQuality), breakage, `"severity": "major"`)
	// The second pipeline has the binary, and builds nothing.
	requireParts(t, user.expect(t, 1, "go() { exit 9; }\n"+script), breakage)
}

func TestPreCommitHooks(t *testing.T) {
	for _, id := range []string{"moddrift", "moddrift-system"} {
		t.Run(id, func(t *testing.T) {
			user := newUser(t).with("PRE_COMMIT_HOME=" + t.TempDir())
			if id == "moddrift-system" {
				user = user.withProgram()
			}
			// pre-commit moves GOPATH, which would mean compiling every dependency again.
			user = user.with("GOMODCACHE=" + strings.TrimSpace(user.expect(t, 0, "go env GOMODCACHE")))
			user.writeMod(t, ".")
			user.expect(t, 0, `git init -q
				echo "repos: [{repo: '$1', rev: '$(git -C "$1" rev-parse HEAD)', hooks: [{id: $2}]}]" >.pre-commit-config.yaml
				pre-commit install && git add -A`, source, id)
			requireParts(t, user.expect(t, 1, "git commit -m breaks"), breakage)
			user.expect(t, 0, `sed -i "s/, decider: 'host'//" hooks/register.js && git add -A && git commit -m works`)
		})
	}
}
