//go:build real && integrations

package integrations

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	guideBlock  = regexp.MustCompile("(?ms)^(````?)(sh|text)\n(.*?)^````?\n\n")
	failingLine = regexp.MustCompile(`(?m)^(.*?) +# exits with (\d)$`)
)

// TestGuides follows each guide in an empty folder. Every sh block must run as
// it says, and every line of a text block must be in the output before it.
func TestGuides(t *testing.T) {
	guides, _ := filepath.Glob(filepath.Join(source, "docs/guides/*.md"))
	if len(guides) == 0 {
		t.Fatal("there are no guides")
	}
	for _, guide := range guides {
		t.Run(filepath.Base(guide), func(t *testing.T) {
			user, output := newUser(t).withProgram(), ""
			for _, block := range guideBlock.FindAllStringSubmatch(readFile(t, guide)+"\n", -1) {
				if block[2] == "sh" {
					output = user.expect(t, 0, failingLine.ReplaceAllString(block[3], `code=0; $1 || code=$$?; test $$code = $2`))
				} else {
					requireParts(t, output, strings.Split(block[3], "\n")...)
				}
			}
			if output == "" {
				t.Error("its last command printed nothing")
			}
		})
	}
}

func TestTheGuideShowsTheReadyWorkflow(t *testing.T) {
	_, workflow, _ := strings.Cut(readFile(t, source, "integrations/github-workflow.yml"), "\nname: ")
	requireParts(t, readFile(t, source, "docs/guides/ci-for-a-mod.md"), "\nname: "+workflow+"EOF\n")
}
