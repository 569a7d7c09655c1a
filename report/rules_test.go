package report

import (
	"flag"
	"os"
	"testing"

	"moddrift/internal/files"
)

var update = flag.Bool("update", false, "rewrite docs/rules.md")

func TestRulesPage(t *testing.T) {
	const path = "../docs/rules.md"
	if *update {
		if err := files.WriteInFolder(path, []byte(RulesPage())); err != nil {
			t.Fatal(err)
		}
	}
	if page, err := os.ReadFile(path); err != nil || string(page) != RulesPage() {
		t.Errorf("docs/rules.md is stale: run go test ./report -run TestRulesPage -update")
	}
}
