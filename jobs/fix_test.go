package jobs

import (
	"os"
	"strings"
	"testing"

	"moddrift/releases"
)

func TestAFileThatChangedMeanwhileIsNotFixed(t *testing.T) {
	const mod = "export const register = (on) => on('session.start', async ($, e, next) => (await $.fs.readFile('a'), next(e)))\n"
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(t.TempDir())
	must(os.WriteFile("register.js", []byte(mod), 0o644))
	catalog, err := releases.Open(releases.Options{Offline: true, Warn: func(string) {}})
	must(err)
	c, err := newChecker(t.Context(), catalog, CheckRequest{Fix: WriteEdits, Places: Places{Paths: []string{"register.js"}}})
	must(err)
	defer c.workspace.Close()
	c.judge.PlansRepairs = true
	results, _, err := c.checkAll(t.Context())
	must(err)
	p := c.groupsToFix(results)[0].plan(t.Context())
	if len(p.fixed) != 1 {
		t.Fatalf("the plan mends %v", p.fixed)
	}

	must(os.WriteFile("register.js", []byte("// newer\n"+mod), 0o644))
	fixes := &Fixes{}
	problems := p.carryOut(fixes)
	data, err := os.ReadFile("register.js")
	must(err)
	if string(data) != "// newer\n"+mod || fixes.Findings != nil || len(problems) != 1 || !strings.Contains(problems[0].Message, "changed while") {
		t.Errorf("got %q, with the problems %v", data, problems)
	}
}
